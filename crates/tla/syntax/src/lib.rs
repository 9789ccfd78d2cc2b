//! TLA+ from text to tree and back. Nothing here resolves a name or opens a file.

mod operator;
mod tree;

pub use operator::{Category, Op, Origin};
pub use tree::*;
