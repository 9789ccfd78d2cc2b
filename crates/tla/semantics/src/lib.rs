//! The meaning of TLA+: modules and names, types, values and the evaluator. No I/O happens here.

mod definitions;
pub mod evaluate;
pub mod modules;
pub mod portability;
mod spec;
pub mod types;
mod value;

pub use definitions::Definitions;
pub use spec::Spec;
pub use value::{InfiniteSet, Value};
