//! Campaigns, run as a user runs them.

mod apalache;
mod corpus;
mod faults;
mod generic;
mod input;
mod libraries;
mod machines;
mod mishaps;
mod settings;
mod shards;
mod tlc;
mod workbench;
