//! Known defects as data: signatures, and the findings that they recognise.
//!
//! Nothing here is stored in a corpus. A finding is matched whenever it is shown, so a new
//! signature applies to an old corpus.

mod file;
mod matching;
mod names;
mod pattern;
#[cfg(test)]
mod tests;
mod types;
mod view;

pub(crate) use file::is_web_address;
use file::{Signature, Status};
use gainsay_tla_checkers::Answer;
use gainsay_tla_generate::Library;
use matching::Matcher;
use view::View;

use crate::config::read_toml;
use crate::{Blame, CheckerName, Config, Corpus, Error, Finding, FindingSummary};

const SHIPPED: [(&str, &str); 2] = [
    (
        "signatures/apalache.toml",
        include_str!("../../../../../signatures/apalache.toml"),
    ),
    (
        "signatures/tlc.toml",
        include_str!("../../../../../signatures/tlc.toml"),
    ),
];

/// Signatures in the order in which they are tried. By default there are none.
#[derive(Clone, Debug, Default)]
pub struct Signatures(Vec<Signature>);

/// What the signatures say about a finding.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recognition {
    /// The id of the first open signature that matches.
    pub known: Option<String>,
    /// Failing that, the id of the first closed one.
    pub regression_of: Option<String>,
    pub references: Vec<String>,
}

impl Signatures {
    /// Those of `known_defects`, and then the shipped ones whose ids these have not taken.
    pub fn load(config: &Config) -> Result<Signatures, Error> {
        let mut own = Vec::new();
        for listed in &config.tables.workflow.inputs.known_defects {
            let path = config.folder.join(listed.get_ref());
            let text = read_toml(&path).map_err(|cause| {
                let message = format!("cannot read {}: {cause}", path.display());
                let help = "paths in `known_defects` start from this file's folder";
                config.error(listed, message, help)
            })?;
            file::read(
                &path.display().to_string(),
                &text,
                config.generic_name(),
                &mut own,
            )?;
        }
        let mut shipped = Vec::new();
        for (name, text) in SHIPPED {
            file::read(name, text, None, &mut shipped)?;
        }
        shipped.retain(|signature| own.iter().all(|other| other.id != signature.id));
        own.append(&mut shipped);
        Ok(Signatures(own))
    }

    /// The findings of a corpus, each with its count over all runs, the most frequent first.
    pub fn summaries(&self, corpus: &Corpus) -> Result<Vec<FindingSummary>, Error> {
        let findings = corpus.store()?.findings()?;
        let library = match findings.is_empty() || self.0.is_empty() {
            true => Library::default(),
            false => corpus.library(&[])?.library,
        };
        let summary = |(finding, count): &(Finding, u32)| {
            finding.summary(*count, corpus, self.recognise(finding, &library))
        };
        Ok(findings.iter().map(summary).collect())
    }

    /// A finding that cannot be compared, because its entry is too large or the library no longer
    /// has its operators, stays new.
    pub fn recognise(&self, finding: &Finding, library: &Library) -> Recognition {
        let Some(signature) = self.first_match(finding, library) else {
            return Recognition::default();
        };
        let id_if = |status| (signature.status == status).then(|| signature.id.clone());
        Recognition {
            known: id_if(Status::Open),
            regression_of: id_if(Status::Closed),
            references: signature.references.clone(),
        }
    }

    fn first_match(&self, finding: &Finding, library: &Library) -> Option<&Signature> {
        let checker = match finding.blame {
            Blame::Checker(checker) => checker,
            Blame::Sany => CheckerName::Tlc,
            // Signatures describe the defects of checkers.
            _ => return None,
        };
        let record = finding.record.as_ref()?;
        let message = match record.answers.get(&checker).map(Answer::from) {
            Some(Answer::Error(message) | Answer::Crash(message)) => message,
            _ => String::new(),
        };
        let kind = finding.cause.symptom.kind;
        let mut candidates: Vec<&Signature> = self.0.iter().collect();
        candidates.retain(|signature| signature.covers(checker, kind, &message));
        if candidates.is_empty() {
            return None;
        }
        candidates.sort_by_key(|signature| signature.status);
        let entry = record.entry.load(library).ok()?;
        let view = View::new(&entry, &library.typed)?;
        candidates.into_iter().find(|signature| {
            let occurs = |pattern| Matcher::new(&view, &entry, &library.typed).occurs(pattern);
            signature.patterns.iter().any(occurs)
        })
    }
}
