//! What the TLA+ and F* halves of gainsay share. Nothing here knows either language or does I/O.

mod budget;
mod diagnostic;
mod integer;
mod random;
mod source;

pub use budget::{Budget, Exhausted};
pub use diagnostic::{Diagnostic, Severity};
pub use integer::Integer;
pub use random::Random;
pub use source::{Place, SourceId, Sources, Span};
