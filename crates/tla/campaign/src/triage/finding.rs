//! A finding: one cause of disagreement, reduced and blamed.

use std::collections::BTreeSet;
use std::path::PathBuf;

use gainsay_tla_checkers::Answer;
use gainsay_tla_generate::Entry;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Kind, Symptom};
use crate::corpus::{Record, StoredCall};
use crate::known::Recognition;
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
    pub nodes: usize,
    pub expected: String,
    pub actual: String,
    pub dir: PathBuf,
}

impl Cause {
    /// Whether the stock tool's answer shows this cause's symptom.
    pub(super) fn is_borne_out_by(&self, stock: &Answer, entry: &Entry) -> bool {
        let symptom = self
            .checker
            .and_then(|checker| Symptom::of(checker, stock, &entry.expected));
        symptom.is_some_and(|symptom| self.symptom.is_borne_out_by(&symptom))
    }

    /// The same cause has the same id in every run and corpus.
    pub fn id(&self, blame: Blame) -> String {
        let checker = self
            .checker
            .map(|checker| checker.to_string())
            .unwrap_or_default();
        // A faulty pair may be unequal on some arguments and undefined on others.
        let kind = self
            .checker
            .map(|_| self.symptom.kind.to_string())
            .unwrap_or_default();
        let parts = [checker, kind, self.symptom.gist.clone()];
        let parts: Vec<String> = parts
            .into_iter()
            .chain(self.needs.iter().cloned())
            .collect();
        format!(
            "{blame}-{}",
            hex::encode(&Sha256::digest(parts.join("\n"))[..4])
        )
    }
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
            nodes: self.nodes,
            expected: self.expected.clone(),
            actual: self.actual.clone(),
            dir: corpus.finding_folder(&self.id),
        }
    }
}
