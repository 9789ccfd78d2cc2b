//! Turns disagreements into findings, within a share of the campaign's time.
//!
//! A disagreement that an existing finding explains is only counted. Any other is reduced on a
//! warm worker, and if its cause is new, it is confirmed on the stock tool before it is reported.

mod blame;
mod case;
mod cause;
mod explain;
mod finding;
mod lab;
mod pair;
mod reproducer;
mod standing;
mod symptom;
mod workers;

use std::cell::LazyCell;
use std::time::{Duration, Instant};

use case::Case;
pub use cause::Cause;
pub use explain::{Explanation, explain};
pub use finding::{Blame, Evidence, Finding, FindingSummary};
use gainsay_tla_generate::Entry;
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

const TIME_SHARE: f64 = 0.18;
/// Triage may run this far ahead of its share, so that the first findings come early.
const HEAD_START: Duration = Duration::from_secs(120);
/// Disagreements looked at together, whose repairs make one batch.
const ROUND: u32 = 40;

pub struct Triage<'a, 'c> {
    campaign: &'a Campaign<'c>,
    lanes: usize,
    findings: Mutex<Vec<Finding>>,
    desks: Vec<Mutex<Desk>>,
    /// The causes that have ended a worker in this run.
    costly: Mutex<Vec<Cause>>,
    pairs: Mutex<FxHashMap<Name, standing::Standing>>,
}

/// One lane at a time works on a checker's disagreements, so no cause is confirmed twice.
struct Desk {
    checker: CheckerName,
    /// The pending entries and the findings for which a repair has been tried.
    tried: FxHashSet<(String, String)>,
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
        let desk = |checker| {
            Mutex::new(Desk {
                checker,
                tried: FxHashSet::default(),
            })
        };
        Ok(Triage {
            campaign,
            lanes,
            findings,
            desks: campaign.lab.lineup.names().map(desk).collect(),
            costly: Mutex::default(),
            pairs: Mutex::default(),
        })
    }

    /// Works on pending disagreements for as long as triage is within its share of the time.
    pub fn take_turn(&self, workers: &mut Workers) -> Result<(), Error> {
        for desk in &self.desks {
            if let Some(mut desk) = desk.try_lock() {
                while self.has_time() && self.timed_round(&mut desk, workers)? {}
            }
        }
        Ok(())
    }

    /// Once there are no more entries to send, all the time that is left may go to triage.
    pub fn finish(&self, workers: &mut Workers) -> Result<(), Error> {
        for desk in &self.desks {
            let mut desk = desk.lock();
            while self.timed_round(&mut desk, workers)? {}
        }
        Ok(())
    }

    fn has_time(&self) -> bool {
        let plan = self.campaign.plan;
        let horizon = (plan.started.elapsed() + HEAD_START).min(plan.time.unwrap_or(Duration::MAX));
        let allowed = TIME_SHARE * self.lanes as f64 * horizon.as_secs_f64();
        self.campaign.ledger.lock().summary.triage_seconds < allowed
    }

    /// Settles at least one pending disagreement, and tells whether there was any.
    fn timed_round(&self, desk: &mut Desk, workers: &mut Workers) -> Result<bool, Error> {
        let started = Instant::now();
        let pending = self
            .campaign
            .ledger
            .lock()
            .store
            .pending(desk.checker, ROUND)?;
        if pending.is_empty() {
            return Ok(false);
        }
        let outcome = self.round(pending, desk, workers);
        self.campaign.ledger.lock().summary.triage_seconds += started.elapsed().as_secs_f64();
        outcome.map(|()| true)
    }

    fn round(
        &self,
        pending: Vec<Disagreement>,
        desk: &mut Desk,
        workers: &mut Workers,
    ) -> Result<(), Error> {
        let reducer = &mut Reducer::new(self.campaign.lab.library);
        let cases = self.current_cases(pending, reducer)?;
        reducer.needs_agreement = !cases.iter().any(|case| self.is_overridden(&case.entry));
        let is_explained = self.explain_by_repair(&cases, desk, reducer, workers)?;
        if let Some(position) = is_explained.iter().position(|is| !is) {
            let case = &cases[position];
            desk.tried
                .retain(|(entry, _)| *entry != case.disagreement.record.id);
            self.investigate(case, reducer, workers)?;
        }
        Ok(())
    }

    /// Drops those that mean something else now than when they were stored.
    fn current_cases(
        &self,
        pending: Vec<Disagreement>,
        reducer: &mut Reducer,
    ) -> Result<Vec<Case>, Error> {
        reducer.needs_agreement = false;
        let mut cases = Vec::new();
        for disagreement in pending {
            let case = Case::load(disagreement.clone(), reducer.library)
                .ok()
                .filter(|case| {
                    let now = reducer.admit((&case.entry).into());
                    now.is_some_and(|now| now.expected == case.entry.expected)
                });
            if case.is_none() {
                let (mut ledger, id) = (self.campaign.ledger.lock(), &disagreement.record.id);
                ledger.notify(format!(
                    "note: the pending entry {id} is dropped, since the library has changed"
                ));
                ledger.dismiss(&disagreement)?;
            }
            cases.extend(case);
        }
        Ok(cases)
    }

    /// The findings whose causes fit the case.
    fn suspects(&self, case: &Case) -> Vec<Finding> {
        let traits = cause::traits(case.checker(), &case.entry, self.campaign.lab.library);
        let fits =
            |known: &&Finding| known.blame != Blame::Worker && known.cause.fits(case, &traits);
        self.findings.lock().iter().filter(fits).cloned().collect()
    }

    /// A case belongs to a finding that fits it if it passes once the parts that have what the
    /// finding needs are replaced by their values.
    fn explain_by_repair(
        &self,
        cases: &[Case],
        desk: &mut Desk,
        reducer: &mut Reducer,
        workers: &mut Workers,
    ) -> Result<Vec<bool>, Error> {
        let mut is_explained = vec![false; cases.len()];
        let (mut suspects, mut repairs) = (Vec::new(), Vec::new());
        for (position, case) in cases.iter().enumerate() {
            let fitting = self.suspects(case);
            if let Some(named) = fitting
                .iter()
                .find(|finding| finding.cause.is_named_by(case))
            {
                is_explained[position] = true;
                self.file_case(named, case)?;
                continue;
            }
            // A sample is reduced all the same, since a new defect can hide behind a known one.
            for finding in fitting.into_iter().filter(|_| !case.is_sampled()) {
                let pair = (case.disagreement.record.id.clone(), finding.id.clone());
                if desk.tried.insert(pair)
                    && let Some(repair) = finding.cause.repaired(case, reducer)
                    && workers.suits(desk.checker, &repair)
                {
                    suspects.push((position, finding));
                    repairs.push(repair);
                }
            }
        }
        let answers = workers.answers(desk.checker, &repairs)?;
        for (((position, finding), repair), answer) in suspects.iter().zip(&repairs).zip(answers) {
            if answer.is_right(&repair.expected)
                && !std::mem::replace(&mut is_explained[*position], true)
            {
                let disagreement = &cases[*position].disagreement;
                desk.tried
                    .retain(|(entry, _)| *entry != disagreement.record.id);
                self.file_case(finding, &cases[*position])?;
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
        let reduced = case.reduce(reducer, workers)?;
        if let Some(known) = self.suspects(&reduced).first() {
            return self.file_case(known, case);
        }
        match blame::confirm(self.campaign.lab, &reduced, reducer, workers)? {
            Some((finding, reproducer)) => self.file_case(&self.enter(finding, &reproducer)?, case),
            None => self.campaign.ledger.lock().dismiss(&case.disagreement),
        }
    }

    /// Writes the folder of a new finding. Gives the earlier finding with its id, if there is one.
    fn enter(&self, finding: Finding, reproducer: &Reproducer) -> Result<Finding, Error> {
        let mut findings = self.findings.lock();
        if let Some(earlier) = findings.iter().find(|earlier| earlier.id == finding.id) {
            return Ok(earlier.clone());
        }
        reproducer.write(self.campaign.lab, &finding)?;
        findings.push(finding.clone());
        Ok(finding)
    }

    fn file_case(&self, finding: &Finding, case: &Case) -> Result<(), Error> {
        let (mut costly, cause) = (self.costly.lock(), &finding.cause);
        if case.symptom.ends_the_worker() && !cause.needs.is_empty() && !costly.contains(cause) {
            costly.push(cause.clone());
        }
        self.file(finding, &[&case.disagreement])
    }

    /// Whether the entry has all that is needed by a finding that has cost this run a worker.
    pub fn would_end_a_worker(&self, checker: CheckerName, entry: &Entry) -> bool {
        let costly = self.costly.lock();
        let mut own = costly.iter().filter(|cause| cause.checker == Some(checker));
        let traits = LazyCell::new(|| cause::traits(checker, entry, self.campaign.lab.library));
        own.any(|cause| cause.is_within(&traits))
    }

    /// Counts one more case of a finding.
    fn file(&self, finding: &Finding, cases: &[&Disagreement]) -> Result<(), Error> {
        let campaign = self.campaign;
        let recognition = (campaign.plan.signatures).recognise(finding, campaign.lab.library);
        let summary = finding.summary(1, campaign.lab.corpus, recognition);
        campaign.ledger.lock().file(summary, finding, cases)
    }
}
