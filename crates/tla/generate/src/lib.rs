//! Generates TLA+ expressions whose values are known, and reduces them. No I/O happens here.

mod builder;
mod call;
pub mod draw;
mod entry;
mod generator;
mod library;
pub mod literal;
pub mod measure;
mod oracle;
mod productions;
pub mod reduce;
mod settings;
pub mod shape;
pub mod sites;

pub use call::Call;
pub use entry::{Entry, Route, Variable, called_names};
pub use generator::{Generated, Generator, Unreachable};
pub use library::{Export, Library, Link};
pub use oracle::{Oracle, RecursiveSide, Sides, suits_tlc};
pub use productions::names as production_names;
pub use settings::Settings;
