//! One disagreement under investigation, and its reduction.

use std::time::{Duration, Instant};

use gainsay_tla_checkers::{Answer, apalache, tlc};
use gainsay_tla_generate::reduce::{Candidate, Reducer};
use gainsay_tla_generate::sites::{is_literal, sites};
use gainsay_tla_generate::{Entry, Library};
use rustc_hash::FxHashSet;

use super::{Kind, Symptom, Workers};
use crate::corpus::Disagreement;
use crate::{CheckerName, Error};

/// After this long, a reduction takes no further step.
const MOST_TIME: Duration = Duration::from_secs(30);
/// The same where each step costs a warm worker.
const MOST_COSTLY_TIME: Duration = Duration::from_secs(12);

#[derive(Clone)]
pub struct Case {
    pub disagreement: Disagreement,
    pub entry: Entry,
    pub symptom: Symptom,
}

impl Case {
    pub fn load(disagreement: Disagreement, library: &Library) -> Result<Case, Error> {
        let Disagreement {
            record, checker, ..
        } = &disagreement;
        let entry = record.entry.load(library)?;
        let symptom = record
            .answers
            .get(checker)
            .and_then(|answer| Symptom::of(*checker, &answer.into(), &entry.expected));
        let damaged = || {
            Error::input(format!(
                "the corpus lacks the wrong answer to entry {}",
                record.id
            ))
        };
        Ok(Case {
            symptom: symptom.ok_or_else(damaged)?,
            entry,
            disagreement,
        })
    }

    pub fn checker(&self) -> CheckerName {
        self.disagreement.checker
    }

    /// Ever fewer of the cases with one symptom.
    pub fn is_sampled(&self) -> bool {
        !self.symptom.ends_the_worker()
            && self.disagreement.rank >= 8
            && self.disagreement.rank.is_power_of_two()
    }

    /// The case with the smallest entry found. A wrong value, of a part or of a plain use of
    /// parts, can make what surrounds it fail in any way. So if there is one, that is the case.
    pub fn reduce(&self, reducer: &mut Reducer, workers: &mut Workers) -> Result<Case, Error> {
        let reduced = self.smallest(reducer, workers)?;
        if reduced.symptom.kind == Kind::Hang || reduced.entry.machine().is_some() {
            return Ok(reduced);
        }
        let mut parts = Vec::new();
        if !reduced.symptom.is_wrong_answer() {
            let inner = sites(&reduced.entry.expression).into_iter().skip(1);
            let inner = inner.filter(|site| !is_literal(site));
            parts.extend(inner.filter_map(|site| reducer.part(&reduced.entry, site)));
        }
        let failing = self.failing(parts, workers)?;
        if let Some(part) = failing.iter().rfind(|part| part.symptom.is_wrong_answer()) {
            return part.reduce(reducer, workers);
        }
        let uses = self.failing(reducer.plainest_uses(&reduced.entry), workers)?;
        let is_root = |plain: &&Case| {
            plain.symptom.is_wrong_answer() || plain.symptom.is_like(&reduced.symptom)
        };
        match uses.iter().find(is_root) {
            Some(plain) => plain.descend(reducer, workers),
            None => Ok(reduced),
        }
    }

    fn failing(&self, mut entries: Vec<Entry>, workers: &mut Workers) -> Result<Vec<Case>, Error> {
        entries.retain(|entry| workers.suits(self.checker(), entry));
        let answers = workers.answers(self.checker(), &entries)?;
        let cases = entries.into_iter().zip(answers);
        Ok(Vec::from_iter(
            cases.filter_map(|(entry, answer)| self.with(entry, &answer)),
        ))
    }

    /// The same case on another entry, if that fails too.
    fn with(&self, entry: Entry, answer: &Answer) -> Option<Case> {
        Some(Case {
            symptom: Symptom::of(self.checker(), answer, &entry.expected)?,
            entry,
            disagreement: self.disagreement.clone(),
        })
    }

    fn alike(&self, entry: Entry, answer: &Answer) -> Option<Case> {
        self.with(entry, answer)
            .filter(|other| other.symptom.is_like(&self.symptom))
    }

    /// The library's definitions are reduced too, unless they must stay about as they are.
    fn smallest(&self, reducer: &mut Reducer, workers: &mut Workers) -> Result<Case, Error> {
        let smallest = self.descend(reducer, workers)?;
        let unfolded = match self.checker() {
            _ if self.symptom.ends_the_worker() => None,
            CheckerName::Apalache => reducer.unfolded(&smallest.entry),
            _ => reducer.unfolded_for_tlc(&smallest.entry),
        };
        let Some(unfolded) = unfolded.filter(|entry| workers.suits(self.checker(), entry)) else {
            return Ok(smallest);
        };
        let answer = workers.answer(self.checker(), &unfolded)?;
        let Some(unfolded) = answer.and_then(|answer| smallest.alike(unfolded, &answer)) else {
            return Ok(smallest);
        };
        let unfolded = unfolded.descend(reducer, workers)?;
        let is_plainer = unfolded.entry.nodes() <= 3 * smallest.entry.nodes() + 10;
        Ok(if is_plainer { unfolded } else { smallest })
    }

    fn descend(&self, reducer: &mut Reducer, workers: &mut Workers) -> Result<Case, Error> {
        let time = match self.symptom.ends_the_worker() {
            true => MOST_COSTLY_TIME,
            false => MOST_TIME,
        };
        let (mut seen, deadline) = (FxHashSet::default(), Instant::now() + time);
        let mut case = self.clone();
        while Instant::now() < deadline
            && let Some(smaller) = case.step(&mut seen, reducer, workers)?
        {
            case = smaller;
        }
        Ok(case)
    }

    /// How many candidates to send at once.
    fn batch_size(&self) -> usize {
        match self.checker() {
            // Every candidate that fails costs a warm worker, so none is sent after the first.
            _ if self.symptom.ends_the_worker() => 1,
            CheckerName::Tlc if tlc::fits_a_batch(&self.entry) => 12,
            // An entry that fails makes Apalache run its batch again.
            CheckerName::Apalache if apalache::batch_route(&self.entry).is_some() => 3,
            _ => 1,
        }
    }

    fn step(
        &self,
        seen: &mut FxHashSet<String>,
        reducer: &mut Reducer,
        workers: &mut Workers,
    ) -> Result<Option<Case>, Error> {
        let mut candidates = reducer.candidates(&self.entry).into_iter();
        loop {
            let unseen = candidates
                .by_ref()
                .filter(|candidate| !seen.contains(&candidate.key()));
            let admitted = unseen.filter_map(|candidate| reducer.admit(candidate));
            let suitable = admitted.filter(|entry| workers.suits(self.checker(), entry));
            let batch: Vec<Entry> = suitable.take(self.batch_size()).collect();
            if batch.is_empty() {
                return Ok(None);
            }
            let answers = workers.answers(self.checker(), &batch)?;
            for (candidate, answer) in batch.into_iter().zip(answers) {
                seen.insert(Candidate::from(&candidate).key());
                if let Some(smaller) = self.alike(candidate, &answer) {
                    return Ok(Some(smaller));
                }
            }
        }
    }
}
