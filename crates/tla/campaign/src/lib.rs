//! Campaigns against TLA+ checkers: settings, libraries, the corpus, scheduling and triage.

mod config;
pub mod corpus;
mod error;
pub mod known;
pub mod library;
pub mod report;
mod run;
pub mod tools;
mod triage;

pub use config::Config;
pub use corpus::Corpus;
pub use error::Error;
pub use run::{CheckerSummary, Event, Plan, Shard, Summary, run};
pub use tools::CheckerName;
pub use triage::{
    Blame, Cause, Evidence, Explanation, Finding, FindingSummary, Kind, Symptom, explain,
    plain_text,
};
