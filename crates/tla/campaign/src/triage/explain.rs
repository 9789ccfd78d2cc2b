//! Triage of one stored entry or finding, on the jars at hand, with its reasoning. It changes
//! nothing in the corpus.

use std::collections::BTreeMap;
use std::path::PathBuf;

use gainsay_tla_checkers::tlc::Tlc;
use gainsay_tla_checkers::{Answer, Linkage, Naming, Stop, Tool};
use gainsay_tla_generate::Entry;
use gainsay_tla_generate::reduce::Reducer;
use parking_lot::Mutex;

use super::{Blame, Case, Finding, Lab, Symptom, Workers, blame, pair, plain_text};
use crate::corpus::{Disagreement, Kept, Record};
use crate::tools::Lineup;
use crate::{CheckerName, Corpus, Error};

pub struct Explanation {
    /// What was tried and what came of it, a line each.
    pub lines: Vec<String>,
    /// What is wrong with these jars and this library; none if all is well or fixed.
    pub findings: Vec<Finding>,
}

pub fn explain(
    corpus: &Corpus,
    id: &str,
    jars: &[(Tool, PathBuf)],
    stop: &Stop,
) -> Result<Explanation, Error> {
    let Kept { record, finding } = corpus.find(id)?;
    let library = &corpus.library(jars)?.library;
    let copied = library.copied();
    let lab = Lab {
        corpus,
        library,
        linkage: &Linkage::new(library, Naming::Plain),
        copies: &Linkage::new(&copied, Naming::Plain),
        lineup: &Lineup::new(corpus, None, jars, stop)?,
    };
    let blamed = finding.as_ref().and_then(|finding| finding.cause.checker);
    let mut explanation = match (&finding, record) {
        (Some(finding), _) if blamed.is_none() => of_pair(lab, finding)?,
        (_, record) => of_entry(
            lab,
            &record.ok_or_else(|| Error::input(format!("{id} has no entry")))?,
            blamed,
        )?,
    };
    if let Some(finding) = finding {
        let state = match explanation.findings.is_empty() {
            true if finding.blame == Blame::Worker => {
                "needs a warm worker, so the stock tool cannot show it"
            }
            true => "is fixed",
            false => "still shows",
        };
        explanation
            .lines
            .push(format!("{} {state} here.", finding.id));
    }
    Ok(explanation)
}

fn of_pair(lab: Lab, finding: &Finding) -> Result<Explanation, Error> {
    let mut reducer = Reducer::new(lab.library);
    let call = finding.call.as_ref().map(|call| call.load()).transpose()?;
    let differing = call.filter(|call| pair::differs(call, lab.library, &mut reducer.oracle));
    let examined = differing
        .map(|call| pair::examine(lab, (0, 0), &call, &mut reducer.oracle))
        .transpose()?;
    let findings = examined
        .flatten()
        .map(|(finding, _)| finding)
        .into_iter()
        .collect();
    Ok(Explanation {
        lines: vec![finding.expression.clone()],
        findings,
    })
}

/// Asks every checker that has a jar, and investigates a wrong answer of any, or of `blamed` alone.
fn of_entry(lab: Lab, record: &Record, blamed: Option<CheckerName>) -> Result<Explanation, Error> {
    let needed = blamed.unwrap_or(CheckerName::Tlc);
    if !lab
        .lineup
        .names()
        .any(|name| blamed.is_none_or(|blamed| blamed == name))
    {
        return Err(Error::unable(needed.how_to_get()));
    }
    let tlc = lab.lineup.launches.get(&CheckerName::Tlc);
    let tlc = tlc.map(|launch| Mutex::new(Tlc::new(launch.clone(), lab.linkage)));
    let mut workers = Workers::new(lab, tlc.as_ref());
    let entry = record.entry.load(lab.library)?;
    let mut lines = vec![
        plain_text(lab.linkage, &entry.expression, &entry.variables),
        format!("Expected: {}.", entry.expected),
    ];
    let mut findings = Vec::new();
    for (&checker, identity) in &lab.lineup.identities {
        let replay = workers
            .suits(checker, &entry)
            .then(|| workers.replay(checker, &entry))
            .transpose()?;
        let Some(replay) = replay.flatten() else {
            lines.push(format!("{checker} need not answer this entry."));
            continue;
        };
        lines.push(format!(
            "Stock {checker} {} gives {}.",
            identity.version, replay.answer
        ));
        if blamed.is_some_and(|blamed| blamed != checker) {
            continue;
        }
        if Symptom::of(checker, &replay.answer, &entry.expected).is_some() {
            findings.extend(investigate(
                lab,
                record,
                &entry,
                (checker, replay.answer),
                &mut workers,
            )?);
        } else if !replay.answer.is_conclusive() && blamed.is_some() {
            return Err(Error::unable(format!("{checker} gives {}", replay.answer)));
        }
    }
    Ok(Explanation { lines, findings })
}

fn investigate(
    lab: Lab,
    record: &Record,
    entry: &Entry,
    (checker, stock): (CheckerName, Answer),
    workers: &mut Workers,
) -> Result<Option<Finding>, Error> {
    // A reduction compares warm answers, which are worded as the first warm answer is.
    let is_wrong = |answer: &_| Symptom::of(checker, answer, &entry.expected).is_some();
    let answer = workers
        .answer(checker, entry)?
        .filter(is_wrong)
        .unwrap_or(stock);
    let record = record.derived(entry, &BTreeMap::from([(checker, answer)]));
    let case = Case::load(
        Disagreement {
            record,
            checker,
            rank: 0,
        },
        lab.library,
    )?;
    let mut reducer = Reducer::new(lab.library);
    reducer.needs_agreement = reducer.admit(entry.into()).is_some();
    let case = case.reduce(&mut reducer, workers)?;
    Ok(blame::confirm(lab, &case, &mut reducer, workers)?.map(|(finding, _)| finding))
}
