//! Apalache's type system.

mod term;

pub use term::{Row, Type};
