//! F* source text to trees. Types, propositions and terms share one grammar, and a declaration
//! that cannot be read costs only itself.

mod lexer;
mod name;
pub mod operator;
mod parser;
mod tree;

pub use lexer::suffix_of;
pub use name::Name;
pub use parser::{parse_expression, parse_module};
pub use tree::*;
