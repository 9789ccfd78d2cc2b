//! Apalache's type system: Hindley-Milner inference with rows, and a few overloaded forms.

mod aliases;
mod definition;
mod display;
mod expression;
mod inference;
mod limits;
mod operation;
mod overloading;
mod parse;
mod parts;
mod specification;
mod term;
mod unify;

pub use aliases::expand_aliases;
pub use parse::ParseError;
pub use parts::{PartTypes, infer_parts};
pub use specification::{Typing, infer, infer_reachable};
pub use term::{Row, Type};
