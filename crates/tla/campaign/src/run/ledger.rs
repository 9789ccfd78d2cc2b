//! The aggregator: hands out indices, compares the answers, and keeps the counts and the corpus.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Instant;

use gainsay_tla_checkers::Answer;
use gainsay_tla_generate::{Expected, Generated, Library};
use rustc_hash::FxHashMap;

use super::coverage::Table;
use super::{Plan, Shard, Summary};
use crate::corpus::{Disagreement, Progress, Record, Store};
use crate::report::Timeline;
use crate::triage::Symptom;
use crate::{CheckerName, Error, Finding, FindingSummary};

pub struct Ledger {
    pub store: Store,
    pub summary: Summary,
    /// What the lanes have been given, of which `done` is in the store.
    taken: Progress,
    done: Progress,
    entries_left: u64,
    shard: Option<Shard>,
    /// The indices that may still be given out.
    open: Range<u64>,
    symptoms_met: FxHashMap<(CheckerName, Symptom), u32>,
    notices: Vec<String>,
    timeline: Timeline,
}

/// An entry on its way through a lane.
pub struct Row {
    pub index: u64,
    pub generated: Generated,
    pub is_sent: bool,
    pub answers: BTreeMap<CheckerName, Answer>,
}

impl Ledger {
    pub(super) fn new(
        store: Store,
        mut summary: Summary,
        plan: &Plan,
        corpus_limit: Option<u64>,
    ) -> Result<Ledger, Error> {
        let seeds = store.seeds()?;
        let held: u64 = seeds.iter().map(|(_, progress)| progress.count()).sum();
        let room = corpus_limit.map_or(u64::MAX, |limit| limit.saturating_sub(held));
        let done = seeds
            .into_iter()
            .find(|(seed, _)| *seed == summary.seed)
            .unwrap_or_default()
            .1;
        summary.pending = store.pending_count()?;
        // Shards share the limit, so for them it is one on the indices.
        let limit = plan.max_entries.unwrap_or(u64::MAX);
        let (entries_left, end) = match plan.shard {
            Some(_) => (room, limit),
            None => (room.min(limit), u64::MAX),
        };
        let full =
            format!("note: the corpus has had {held} entries, which is its `workflow.max_entries`");
        Ok(Ledger {
            store,
            summary,
            taken: done.clone(),
            done,
            entries_left,
            shard: plan.shard,
            open: 0..end,
            symptoms_met: FxHashMap::default(),
            timeline: Timeline::default(),
            notices: (room == 0).then_some(full).into_iter().collect(),
        })
    }

    /// At most `count` indices that no lane has had; none once the limit is reached.
    pub(super) fn take(&mut self, count: u64) -> Range<u64> {
        let free = loop {
            let gap = self.taken.gap_from(self.open.start);
            let own = self
                .shard
                .map_or(gap.clone(), |shard| shard.stretch_from(gap.start));
            self.open.start = own.start;
            if own.start == gap.start {
                break own.start..own.end.min(gap.end).min(self.open.end);
            }
        };
        let count = count
            .min(self.entries_left)
            .min(free.end.saturating_sub(free.start));
        let indices = free.start..free.start + count;
        self.entries_left -= count;
        self.taken.add(indices.clone());
        indices
    }

    /// `rows` have consecutive indices.
    pub(super) fn add(&mut self, rows: &[Row], library: &Library) -> Result<(), Error> {
        let (seed, limit) = (self.summary.seed, self.store.sample_limit()?);
        let (mut sample, mut disagreements) = (Vec::new(), Vec::new());
        for row in rows {
            let id = Record::id(seed, row.index);
            let record = || {
                Record::new(
                    (seed, row.index),
                    row.generated.richness,
                    &row.generated.entry,
                    &row.answers,
                )
            };
            let before = disagreements.len();
            for (&checker, answer) in &row.answers {
                let Some(symptom) = Symptom::of(checker, answer, &row.generated.entry.expected)
                else {
                    continue;
                };
                let met = self.symptoms_met.entry((checker, symptom)).or_default();
                let rank = std::mem::replace(met, *met + 1);
                disagreements.push(Disagreement {
                    record: record(),
                    checker,
                    rank,
                });
            }
            // An entry of the sample can be printed as a module that passes.
            let passes =
                disagreements.len() == before && row.generated.entry.expected != Expected::Failure;
            if passes && limit.as_ref().is_none_or(|limit| id < *limit) {
                sample.push(record());
            }
        }
        // If the store fails, these must stay open, though another lane's may yet be stored.
        let mut done = self.done.clone();
        done.add(
            rows.first()
                .map_or(0..0, |first| first.index..first.index + rows.len() as u64),
        );
        self.store.add((seed, &done), &sample, &disagreements)?;
        self.done = done;
        self.summary.pending += disagreements.len() as u32;
        rows.iter().for_each(|row| self.count(row, library));
        Ok(())
    }

    fn count(&mut self, row: &Row, library: &Library) {
        let entry = &row.generated.entry;
        let exports = entry.exports(library);
        let mut is_aggregated = true;
        for (name, counts) in &mut self.summary.checkers {
            let answer = row.answers.get(name);
            answer
                .into_iter()
                .for_each(|answer| counts.count(entry, &exports, answer));
            is_aggregated &= answer.is_some_and(Answer::is_conclusive);
        }
        self.summary.entries += 1;
        self.summary.aggregated += u64::from(is_aggregated);
    }

    /// Counts `count` more cases of a finding, and files these disagreements under it.
    pub fn file(
        &mut self,
        finding: FindingSummary,
        whole: &Finding,
        cases: &[&Disagreement],
    ) -> Result<(), Error> {
        self.store.file(whole, finding.count, cases)?;
        self.summary.pending -= cases.len() as u32;
        match self
            .summary
            .findings
            .iter_mut()
            .find(|own| own.id == finding.id)
        {
            Some(own) => own.count += finding.count,
            None => self.summary.findings.push(finding),
        }
        Ok(())
    }

    pub fn dismiss(&mut self, case: &Disagreement) -> Result<(), Error> {
        self.store.dismiss(case)?;
        self.summary.pending -= 1;
        Ok(())
    }

    pub fn notify(&mut self, notice: String) {
        self.notices.push(notice);
    }

    /// The counts so far, and the notices that have not been reported.
    pub(super) fn news(&mut self, started: Instant) -> (Summary, Vec<String>) {
        self.summary.seconds = started.elapsed().as_secs_f64();
        self.timeline.note(&self.summary);
        (self.summary.clone(), std::mem::take(&mut self.notices))
    }

    pub(super) fn close(
        mut self,
        started: Instant,
        nestings: BTreeMap<CheckerName, Table>,
    ) -> Result<Summary, Error> {
        let (summary, _) = self.news(started);
        self.store
            .add_run(&self.timeline.record(&summary, nestings))?;
        Ok(summary)
    }
}
