//! A finding: one cause of disagreement, reduced and blamed.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Cause, Kind};
use crate::corpus::{Record, StoredCall};
use crate::known::Recognition;
use crate::{CheckerName, Corpus};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(from = "String", into = "String")]
#[strum(serialize_all = "snake_case")]
pub enum Blame {
    #[strum(transparent)]
    Checker(CheckerName),
    /// The parser that TLC and Apalache share.
    Sany,
    Library,
    Evaluator,
    /// The stock tool answers rightly: the fault shows only on a warm worker or in a batch.
    Worker,
}

impl From<String> for Blame {
    fn from(name: String) -> Blame {
        let mut others = [Blame::Sany, Blame::Library, Blame::Evaluator, Blame::Worker].into_iter();
        let other = others.find(|other| other.to_string() == name);
        other.unwrap_or_else(|| Blame::Checker(name.into()))
    }
}

impl From<Blame> for String {
    fn from(blame: Blame) -> String {
        blame.to_string()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Evidence {
    OtherChecker,
    SelfContradiction,
    EvaluatorOnly,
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
    pub expected: String,
    pub actual: String,
    /// Why the blame falls where it does, in sentences.
    pub reasoning: Vec<String>,
    /// The reduced entry, under the id and index of the entry that it came from. A pair has none if its typed side has no value.
    pub record: Option<Record>,
    /// The arguments on which a pair differs.
    pub call: Option<StoredCall>,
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
    /// The id of the closed defect that has come back.
    pub regression_of: Option<String>,
    /// Where either is reported.
    pub references: Vec<String>,
    pub count: u32,
    pub expression: String,
    /// The ways to the checker that the fault needs.
    pub ways: Vec<String>,
    pub nodes: usize,
    pub expected: String,
    pub actual: String,
    pub dir: PathBuf,
}

impl Finding {
    pub fn summary(&self, count: u32, corpus: &Corpus, recognition: Recognition) -> FindingSummary {
        FindingSummary {
            id: self.id.clone(),
            blame: self.blame,
            evidence: self.evidence,
            kind: self.cause.symptom.kind,
            known: recognition.known,
            regression_of: recognition.regression_of,
            references: recognition.references,
            count,
            expression: self.expression.clone(),
            ways: (self.record.iter())
                .flat_map(|record| record.entry.ways.clone())
                .collect(),
            nodes: self.nodes,
            expected: self.expected.clone(),
            actual: self.actual.clone(),
            dir: corpus.finding_folder(&self.id),
        }
    }
}
