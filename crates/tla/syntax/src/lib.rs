//! TLA+ from text to tree and back. Nothing here resolves a name or opens a file.

mod annotation;
mod children;
mod lexer;
pub mod limits;
mod module;
mod operator;
mod parser;
mod printer;
mod symbol;
mod tree;

pub use module::*;
pub use operator::{Category, Op, Origin};
pub use parser::{parse_expression, parse_module};
pub use printer::{Notation, Printer};
pub use symbol::{Fixity, SYMBOLS, Symbol};
pub use tree::*;
