//! Tests that folds equal the recursive operators that they replace. No I/O happens here.
//!
//! Wherever two of a thing stand in an array, the recursive side's comes first.

mod chain;
mod compare;
mod config;
mod constants;
mod draw;
mod enumerate;
mod hints;
mod report;
mod schedule;
mod search;
mod self_test;
mod shrink;
mod signature;
mod suite;
mod typed;

pub use config::{Setting, read_config};
pub use report::{Report, Status, Witness};
pub use self_test::SelfTest;
pub use suite::{Root, Suite};
