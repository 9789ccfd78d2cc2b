//! What F* files mean: their modules and types, their contracts, and the values of their terms.
//! Nothing here reads a file or a clock.

mod bulk;
mod contents;
pub mod contract;
mod elaborate;
pub mod evaluate;
pub mod extract;
mod index;
mod library;
mod modules;
mod precedes;
pub mod primitive;
pub mod program;
pub mod quantifier;
pub mod reach;
mod rewrite;
mod scope;
pub mod term;
mod unfold;

pub use elaborate::SYNTAX_ERROR;
pub use modules::{Loader, ModuleFiles, ModuleFinder, SourceFile};
