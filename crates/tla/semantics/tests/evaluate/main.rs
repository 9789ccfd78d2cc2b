//! The evaluator, through its public interface.

mod cases;
mod choices;
mod library;
mod orders;
mod outside;
mod session;
mod state;
mod symbolic;
