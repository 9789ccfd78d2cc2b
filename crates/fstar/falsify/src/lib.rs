//! Tests F* contracts: builds inputs that satisfy a precondition, runs the definition on them, and
//! shrinks what fails. A result depends on the seed and the settings, and on no clock.

mod axioms;
mod batch;
mod byproducts;
mod campaign;
mod catalog;
mod counterexample;
mod coverage;
mod fitting;
mod maker;
mod mutate;
mod pool;
mod premise;
mod rig;
mod samples;
mod search;
mod shrink;
mod simplify;
mod tally;
mod target;
mod totality;
mod world;

pub use axioms::{is_axiom, stand_ins_meet_axioms};
pub use campaign::{Settings, test};
pub use counterexample::Counterexample;
pub use rig::evaluate;
pub use samples::{Call, Sample, valid_inputs};
pub use tally::{Report, Status};
