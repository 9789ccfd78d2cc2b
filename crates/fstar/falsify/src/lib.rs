//! Tests F* contracts: builds inputs that satisfy a precondition, runs the definition on them, and
//! shrinks what fails. A result depends on the seed and the settings, and on no clock.

mod axioms;
mod campaign;
mod counterexample;
mod search;
mod shrink;
mod target;
mod world;

pub use axioms::{is_axiom, stand_ins_meet_axioms};
pub use campaign::{Report, Sample, Settings, Status, test, valid_inputs};
pub use counterexample::Counterexample;
pub use world::{Call, evaluate};
