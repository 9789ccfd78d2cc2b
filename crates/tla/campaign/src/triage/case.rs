//! One disagreement under investigation: its reduction, its cause, and its repair.

use std::collections::BTreeSet;
use std::iter::successors;
use std::time::{Duration, Instant};

use gainsay_tla_checkers::Answer;
use gainsay_tla_generate::reduce::{Candidate, Reducer, constructs};
use gainsay_tla_generate::sites::{is_literal, sites};
use gainsay_tla_generate::{Entry, Library};
use gainsay_tla_syntax::Expr;
use rustc_hash::FxHashSet;

use super::workers::suits;
use super::{Cause, Kind, Symptom, Workers};
use crate::corpus::Disagreement;
use crate::{CheckerName, Error};

/// After this long, a reduction takes no further step.
const MOST_TIME: Duration = Duration::from_secs(30);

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

    /// The case as it should be reported, and its reduced entry. A part with a wrong value can make
    /// what surrounds it fail in any way, so if there is one, that part is the case.
    pub fn reduce(
        &self,
        reducer: &mut Reducer,
        workers: &mut Workers,
    ) -> Result<(Case, Entry), Error> {
        let reduced = self.smallest(reducer, workers)?;
        if matches!(self.symptom.kind, Kind::WrongValue | Kind::Hang) {
            return Ok((self.clone(), reduced));
        }
        let inner = sites(&reduced.expression)
            .into_iter()
            .skip(1)
            .filter(|site| !is_literal(site));
        let mut parts: Vec<Entry> = inner
            .filter_map(|site| reducer.part(&reduced, site))
            .collect();
        parts.retain(|part| suits(self.checker(), reducer.library, part));
        let answers = workers.answers(self.checker(), &parts)?;
        let symptoms = parts.into_iter().zip(answers).filter_map(|(part, answer)| {
            let symptom = Symptom::of(self.checker(), &answer, &part.expected)?;
            (symptom.kind == Kind::WrongValue).then_some((part, symptom))
        });
        match symptoms.last() {
            Some((entry, symptom)) => Case {
                entry,
                symptom,
                ..self.clone()
            }
            .reduce(reducer, workers),
            None => Ok((self.clone(), reduced)),
        }
    }

    /// The smallest entry found that fails in the same way. Apalache inlines the library anyway,
    /// so for it the definitions are reduced too.
    fn smallest(&self, reducer: &mut Reducer, workers: &mut Workers) -> Result<Entry, Error> {
        let smallest = self.descend(self.entry.clone(), reducer, workers)?;
        if self.checker() == CheckerName::Apalache
            && let Some(unfolded) = reducer.unfolded(&smallest)
            && workers
                .answer(self.checker(), &unfolded)?
                .is_some_and(|answer| self.fails_alike(&unfolded, &answer))
        {
            let unfolded = self.descend(unfolded, reducer, workers)?;
            return Ok(if unfolded.nodes() <= 3 * smallest.nodes() + 10 {
                unfolded
            } else {
                smallest
            });
        }
        Ok(smallest)
    }

    fn fails_alike(&self, entry: &Entry, answer: &Answer) -> bool {
        Symptom::of(self.checker(), answer, &entry.expected).as_ref() == Some(&self.symptom)
    }

    fn descend(
        &self,
        mut entry: Entry,
        reducer: &mut Reducer,
        workers: &mut Workers,
    ) -> Result<Entry, Error> {
        let size = match self.checker() {
            // Every candidate that fails costs a warm worker, so none is sent after the first.
            _ if self.symptom.ends_the_worker() => 1,
            CheckerName::Tlc => 12,
            // An entry that fails makes Apalache run its batch again.
            CheckerName::Apalache => 3,
        };
        let (mut seen, deadline) = (FxHashSet::default(), Instant::now() + MOST_TIME);
        while Instant::now() < deadline
            && let Some(smaller) = self.step(&entry, size, &mut seen, reducer, workers)?
        {
            entry = smaller;
        }
        Ok(entry)
    }

    fn step(
        &self,
        entry: &Entry,
        size: usize,
        seen: &mut FxHashSet<String>,
        reducer: &mut Reducer,
        workers: &mut Workers,
    ) -> Result<Option<Entry>, Error> {
        let library = reducer.library;
        let mut candidates = reducer.candidates(entry).into_iter();
        loop {
            let unseen = candidates
                .by_ref()
                .filter(|candidate| !seen.contains(&candidate.key()));
            let admitted = unseen.filter_map(|candidate| reducer.admit(candidate));
            let batch: Vec<Entry> = admitted
                .filter(|entry| suits(self.checker(), library, entry))
                .take(size)
                .collect();
            if batch.is_empty() {
                return Ok(None);
            }
            let answers = workers.answers(self.checker(), &batch)?;
            for (candidate, answer) in batch.into_iter().zip(answers) {
                seen.insert(Candidate::from(&candidate).key());
                if self.fails_alike(&candidate, &answer) {
                    return Ok(Some(candidate));
                }
            }
        }
    }

    pub fn cause(&self, reduced: &Entry, reducer: &Reducer) -> Cause {
        let needs = reducer
            .innermost(reduced)
            .into_iter()
            .flat_map(|site| self.constructs(site, reducer.library));
        Cause {
            checker: Some(self.checker()),
            symptom: self.symptom.clone(),
            needs: needs.map(str::to_owned).collect(),
        }
    }

    /// Apalache inlines the library, so to it a call is no more than what its definition uses. It
    /// also rewrites some constructs into others before it looks at them.
    fn constructs(&self, expr: &Expr, library: &Library) -> BTreeSet<&'static str> {
        match self.checker() {
            CheckerName::Tlc => constructs(expr, library, false),
            CheckerName::Apalache => constructs(expr, library, true)
                .into_iter()
                .map(lowered)
                .collect(),
        }
    }

    /// The entry without what `cause` needs, if it has that and the same symptom.
    pub fn repaired(&self, cause: &Cause, reducer: &mut Reducer) -> Option<Entry> {
        if cause.checker != Some(self.checker()) || cause.symptom != self.symptom {
            return None;
        }
        let library = reducer.library;
        let is_suspect = |expr: &Expr| {
            self.constructs(expr, library)
                .iter()
                .any(|own| cause.needs.contains(*own))
        };
        let present = self.constructs(&self.entry.expression, library);
        if !cause
            .needs
            .iter()
            .all(|need| present.contains(need.as_str()))
        {
            return None;
        }
        let repairs = successors(reducer.repaired(&self.entry, &is_suspect), |entry| {
            reducer.repaired(entry, &is_suspect)
        });
        repairs
            .take(self.entry.nodes())
            .last()
            .filter(|repair| suits(self.checker(), library, repair))
    }
}

/// What Apalache's preprocessing turns a construct into.
fn lowered(construct: &'static str) -> &'static str {
    match construct {
        r"\cap" | r"\" => r"{x \in S : P}",
        r"\X" | "[a : S]" => r"{e : x \in S}",
        r"\notin" => r"\in",
        "/=" => "=",
        "CASE" => "IF",
        _ => construct,
    }
}
