//! Generates TLA+ expressions and state machines whose meaning is known, and reduces them. No I/O happens here.

mod builder;
mod call;
pub mod draw;
mod entry;
mod failure;
mod generator;
mod library;
pub mod literal;
pub mod machine;
pub mod measure;
pub mod nesting;
mod oracle;
mod productions;
pub mod recursion;
pub mod reduce;
mod route;
mod settings;
pub mod shape;
pub mod sites;

pub use call::Call;
pub use entry::{Entry, Expected, Variable, called_names};
pub use generator::{Generated, Generator, Unreachable};
pub use library::{Export, Library, Link};
pub use oracle::{Oracle, RecursiveSide, Sides, suits_tlc};
pub use productions::names as production_names;
pub use route::{Route, Way};
pub use settings::{Family, Kind, Settings};
