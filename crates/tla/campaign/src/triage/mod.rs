//! Turns disagreements into findings, within a share of the campaign's time.
//!
//! A disagreement that an existing finding explains is only counted. Any other is reduced on a
//! warm worker, and if its cause is new, it is confirmed on the stock tool before it is reported.

mod blame;
mod case;
mod explain;
mod finding;
mod lab;
mod pair;
mod reproducer;
mod standing;
mod symptom;
mod workers;

use std::time::{Duration, Instant};

use case::Case;
pub use explain::{Explanation, explain};
pub use finding::{Blame, Cause, Evidence, Finding, FindingSummary};
use gainsay_tla_generate::reduce::Reducer;
use gainsay_tla_syntax::Name;
pub use lab::Lab;
use parking_lot::Mutex;
use reproducer::Reproducer;
pub use reproducer::plain_text;
use rustc_hash::{FxHashMap, FxHashSet};
pub use symptom::{Kind, Symptom};
pub use workers::Workers;

use crate::corpus::Disagreement;
use crate::run::Campaign;
use crate::{CheckerName, Error};

const TIME_SHARE: f64 = 0.12;
/// Triage may run this far ahead of its share, so that the first findings come early.
const HEAD_START: Duration = Duration::from_secs(120);
/// Disagreements looked at together, whose repairs make one batch.
const ROUND: u32 = 40;

pub struct Triage<'a, 'c> {
    campaign: &'a Campaign<'c>,
    lanes: usize,
    findings: Mutex<Vec<Finding>>,
    /// One lane at a time works on a checker's disagreements, so no cause is confirmed twice.
    /// Each holds the entries and findings for which a repair has failed.
    desks: [Mutex<FxHashSet<(String, String)>>; CheckerName::ALL.len()],
    pairs: Mutex<FxHashMap<Name, standing::Standing>>,
}

impl<'a, 'c> Triage<'a, 'c> {
    pub(crate) fn new(campaign: &'a Campaign<'c>, lanes: usize) -> Result<Triage<'a, 'c>, Error> {
        let findings = campaign
            .ledger
            .lock()
            .store
            .findings()?
            .into_iter()
            .map(|(finding, _)| finding);
        let findings = Mutex::new(findings.collect());
        Ok(Triage {
            campaign,
            lanes,
            findings,
            desks: Default::default(),
            pairs: Mutex::default(),
        })
    }

    /// Works on pending disagreements for as long as triage is within its share of the time.
    pub fn take_turn(&self, workers: &mut Workers) -> Result<(), Error> {
        for checker in self.campaign.launches.keys() {
            if let Some(mut desk) = self.desks[*checker as usize].try_lock() {
                while self.has_time() && self.timed_round(*checker, &mut desk, workers)? {}
            }
        }
        Ok(())
    }

    /// Once there are no more entries to send, all the time that is left may go to triage.
    pub fn finish(&self, workers: &mut Workers) -> Result<(), Error> {
        for checker in self.campaign.launches.keys() {
            let mut desk = self.desks[*checker as usize].lock();
            while self.timed_round(*checker, &mut desk, workers)? {}
        }
        Ok(())
    }

    fn has_time(&self) -> bool {
        let plan = self.campaign.plan;
        let horizon = (plan.started.elapsed() + HEAD_START).min(plan.time.unwrap_or(Duration::MAX));
        let allowed = TIME_SHARE * self.lanes as f64 * horizon.as_secs_f64();
        self.campaign.ledger.lock().summary.triage_seconds < allowed
    }

    fn timed_round(
        &self,
        checker: CheckerName,
        tried: &mut FxHashSet<(String, String)>,
        workers: &mut Workers,
    ) -> Result<bool, Error> {
        let started = Instant::now();
        let outcome = self.round(checker, tried, workers);
        self.campaign.ledger.lock().summary.triage_seconds += started.elapsed().as_secs_f64();
        outcome
    }

    /// Settles at least one pending disagreement, and tells whether there was any.
    fn round(
        &self,
        checker: CheckerName,
        tried: &mut FxHashSet<(String, String)>,
        workers: &mut Workers,
    ) -> Result<bool, Error> {
        let pending = self.campaign.ledger.lock().store.pending(checker, ROUND)?;
        let mut reducer = Reducer::new(self.campaign.library);
        let (is_any, mut cases) = (!pending.is_empty(), Vec::new());
        reducer.needs_agreement = false;
        for disagreement in pending {
            let is_current = |case: &Case| {
                reducer
                    .admit((&case.entry).into())
                    .is_some_and(|now| now.expected == case.entry.expected)
            };
            match Case::load(disagreement.clone(), self.campaign.library)
                .ok()
                .filter(is_current)
            {
                Some(case) => cases.push(case),
                None => {
                    let mut ledger = self.campaign.ledger.lock();
                    let id = &disagreement.record.id;
                    ledger.notify(format!(
                        "note: the pending entry {id} is dropped, since the library has changed"
                    ));
                    ledger.dismiss(&disagreement)?;
                }
            }
        }
        reducer.needs_agreement = !cases.iter().any(|case| self.is_overridden(&case.entry));
        let is_explained = self.explain_by_repair(&cases, tried, &mut reducer, workers)?;
        if let Some((case, _)) = cases
            .iter()
            .zip(is_explained)
            .find(|(_, is_explained)| !is_explained)
        {
            tried.retain(|(entry, _)| *entry != case.disagreement.record.id);
            self.investigate(case, &mut reducer, workers)?;
        }
        Ok(is_any)
    }

    /// A case belongs to a finding with its symptom if it passes once the parts that have what
    /// the finding needs are replaced by their values.
    fn explain_by_repair(
        &self,
        cases: &[Case],
        tried: &mut FxHashSet<(String, String)>,
        reducer: &mut Reducer,
        workers: &mut Workers,
    ) -> Result<Vec<bool>, Error> {
        let findings = self.findings.lock().clone();
        let mut is_explained = vec![false; cases.len()];
        let (mut suspects, mut repairs) = (Vec::new(), Vec::new());
        // A sample is reduced all the same, since a new defect can hide behind a known one.
        for (position, case) in cases
            .iter()
            .enumerate()
            .filter(|(_, case)| !case.is_sampled())
        {
            for finding in &findings {
                let pair = (case.disagreement.record.id.clone(), finding.id.clone());
                if !tried.contains(&pair)
                    && let Some(repair) = case.repaired(&finding.cause, reducer)
                {
                    suspects.push((position, finding, pair));
                    repairs.push(repair);
                }
            }
        }
        let Some(checker) = cases.first().map(|case| case.disagreement.checker) else {
            return Ok(is_explained);
        };
        let answers = workers.answers(checker, &repairs)?;
        for (((position, finding, pair), repair), answer) in
            suspects.into_iter().zip(&repairs).zip(answers)
        {
            if !answer.is_right(&repair.expected) {
                tried.insert(pair);
            } else if !std::mem::replace(&mut is_explained[position], true) {
                self.file(finding, &[&cases[position].disagreement])?;
            }
        }
        Ok(is_explained)
    }

    fn investigate(
        &self,
        case: &Case,
        reducer: &mut Reducer,
        workers: &mut Workers,
    ) -> Result<(), Error> {
        let (case, reduced) = case.reduce(reducer, workers)?;
        let cause = case.cause(&reduced, reducer);
        let is_same = |known: &&Finding| {
            let (own, other) = (&known.cause, &cause);
            own.checker == other.checker
                && own.symptom == other.symptom
                && own.needs.is_subset(&other.needs)
        };
        let known = self
            .findings
            .lock()
            .iter()
            .filter(|known| known.blame != Blame::Worker)
            .find(is_same)
            .cloned();
        if let Some(known) = known {
            return self.file(&known, &[&case.disagreement]);
        }
        match blame::confirm(self.campaign.lab(), &case, &reduced, reducer, workers)? {
            Some((finding, reproducer)) => {
                self.file(&self.enter(finding, &reproducer)?, &[&case.disagreement])
            }
            None => self.campaign.ledger.lock().dismiss(&case.disagreement),
        }
    }

    /// Writes the folder of a new finding. Gives the earlier finding with its id, if there is one.
    fn enter(&self, finding: Finding, reproducer: &Reproducer) -> Result<Finding, Error> {
        let mut findings = self.findings.lock();
        if let Some(earlier) = findings.iter().find(|earlier| earlier.id == finding.id) {
            return Ok(earlier.clone());
        }
        reproducer.write(self.campaign.lab(), &finding)?;
        findings.push(finding.clone());
        Ok(finding)
    }

    /// Counts one more case of a finding.
    fn file(&self, finding: &Finding, cases: &[&Disagreement]) -> Result<(), Error> {
        let campaign = self.campaign;
        let recognition = (campaign.plan.signatures).recognise(finding, campaign.library);
        let summary = finding.summary(1, campaign.corpus, recognition);
        campaign.ledger.lock().file(summary, finding, cases)
    }
}
