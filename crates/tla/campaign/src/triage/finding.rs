//! A finding: one cause of disagreement, reduced and blamed.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Kind, Symptom};
use crate::corpus::Record;
use crate::{CheckerName, Corpus};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Blame {
    Tlc,
    Apalache,
    Library,
    Evaluator,
    /// The stock tool answers rightly: the fault shows only on a warm worker or in a batch.
    Worker,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Evidence {
    OtherChecker,
    SelfContradiction,
    EvaluatorOnly,
}

/// What tells one finding from another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cause {
    /// Whose answers were wrong; none for a pair that our evaluator finds unequal.
    pub checker: Option<CheckerName>,
    pub symptom: Symptom,
    /// The operators and forms without which the reduced entry passes.
    pub needs: BTreeSet<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub id: String,
    pub cause: Cause,
    pub blame: Blame,
    pub evidence: Evidence,
    /// The reduced entry with plain names, and with its variables' values in a LET around it.
    pub expression: String,
    pub nodes: usize,
    /// What was expected and what came instead, in a sentence.
    pub outcome: String,
    /// The reduced entry, under the id and index of the entry that it came from. A pair has none if its typed side has no value.
    pub record: Option<Record>,
}

/// A finding as `run` and `list` show it.
#[derive(Clone, Debug, Serialize)]
pub struct FindingSummary {
    pub id: String,
    pub blame: Blame,
    pub evidence: Evidence,
    pub kind: Kind,
    /// The id of the known defect that it is.
    pub known: Option<String>,
    pub count: u32,
    pub expression: String,
    pub nodes: usize,
    pub outcome: String,
    pub dir: PathBuf,
}

impl Cause {
    /// The same cause has the same id in every run and corpus.
    pub fn id(&self, blame: Blame) -> String {
        let checker = self
            .checker
            .map(|checker| checker.to_string())
            .unwrap_or_default();
        let parts =
            [&checker, &self.symptom.kind.to_string(), &self.symptom.gist].map(String::clone);
        let parts: Vec<String> = parts
            .into_iter()
            .chain(self.needs.iter().cloned())
            .collect();
        format!(
            "{blame}-{}",
            &format!("{:x}", Sha256::digest(parts.join("\n")))[..8]
        )
    }
}

impl Finding {
    pub fn summary(&self, count: u32, corpus: &Corpus) -> FindingSummary {
        FindingSummary {
            id: self.id.clone(),
            blame: self.blame,
            evidence: self.evidence,
            kind: self.cause.symptom.kind,
            known: None,
            count,
            expression: self.expression.clone(),
            nodes: self.nodes,
            outcome: self.outcome.clone(),
            dir: corpus.finding_folder(&self.id),
        }
    }
}
