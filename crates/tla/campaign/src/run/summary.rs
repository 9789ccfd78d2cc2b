//! The counts of one invocation, which are also its JSON.

use std::collections::BTreeMap;

use gainsay_tla_checkers::Answer;
use gainsay_tla_generate::{Entry, Expected, Export, Library};
use serde::Serialize;

use crate::tools::{Identity, Lineup};
use crate::{CheckerName, FindingSummary};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Summary {
    pub seed: u64,
    pub seconds: f64,
    pub entries: u64,
    /// Answered by every checker in use.
    pub aggregated: u64,
    /// Disagreements in the corpus that have not been triaged.
    pub pending: u32,
    /// Summed over the lanes.
    pub triage_seconds: f64,
    pub checkers: BTreeMap<CheckerName, CheckerSummary>,
    /// Left out for want of a jar.
    pub absent: Vec<CheckerName>,
    pub findings: Vec<FindingSummary>,
}

/// The counts after `inconclusive` are of the compared entries.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CheckerSummary {
    pub version: String,
    pub sha256: String,
    pub compared: u64,
    pub timeouts: u64,
    pub inconclusive: u64,
    pub mean_nodes: f64,
    pub with_library_call: u64,
    pub through_variables: u64,
    pub machines: u64,
    pub planted_errors: u64,
    /// By the operator's own name, or by `Module!Op` where two modules share it.
    pub operators: BTreeMap<&'static str, u64>,
}

impl Summary {
    pub(super) fn new(seed: u64, library: &Library, lineup: &Lineup) -> Summary {
        let checker = |(name, identity): (&CheckerName, &Identity)| {
            let operators = library
                .exports
                .iter()
                .map(|export| (export.label.as_str(), 0))
                .collect();
            let (version, sha256) = (identity.version.clone(), identity.sha256.clone());
            (
                *name,
                CheckerSummary {
                    version,
                    sha256,
                    operators,
                    ..CheckerSummary::default()
                },
            )
        };
        Summary {
            seed,
            checkers: lineup.identities.iter().map(checker).collect(),
            absent: lineup.absent.clone(),
            ..Summary::default()
        }
    }
}

impl CheckerSummary {
    pub(super) fn count(&mut self, entry: &Entry, exports: &[&Export], answer: &Answer) {
        match answer {
            Answer::Timeout => self.timeouts += 1,
            Answer::Inconclusive(_) => self.inconclusive += 1,
            _ => {
                self.compared += 1;
                self.mean_nodes += (entry.nodes() as f64 - self.mean_nodes) / self.compared as f64;
                self.with_library_call += u64::from(!exports.is_empty());
                self.through_variables += u64::from(!entry.variables.is_empty());
                self.machines += u64::from(entry.expected.behaviour().is_some());
                self.planted_errors += u64::from(entry.expected == Expected::Failure);
                for export in exports {
                    *self.operators.entry(export.label.as_str()).or_default() += 1;
                }
            }
        }
    }
}
