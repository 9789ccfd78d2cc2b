//! Campaigns, run as a user runs them.

mod apalache;
mod corpus;
mod faults;
mod libraries;
mod settings;
mod tlc;
mod workbench;
