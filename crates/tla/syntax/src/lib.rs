//! TLA+ from text to tree and back. Nothing here resolves a name or opens a file.

mod children;
mod module;
mod operator;
mod printer;
mod symbol;
mod tree;

pub use module::*;
pub use operator::{Category, Op, Origin};
pub use printer::Printer;
pub use symbol::{Fixity, SYMBOLS, Symbol};
pub use tree::*;
