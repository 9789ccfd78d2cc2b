//! One CPU's share of a campaign. It waits while its checkers work, so that it keeps one CPU busy.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Instant;

use gainsay_tla_checkers::Checker;
use gainsay_tla_checkers::tlc::Tlc;
use gainsay_tla_generate::{Entry, Generated, Generator, Kind};
use parking_lot::Mutex;

use super::Campaign;
use super::ledger::Row;
use super::schedule::Schedule;
use crate::triage::{Triage, Workers};
use crate::{CheckerName, Error};

/// Entries taken at once: a module of the size that suits TLC, or some seconds' work for Apalache.
const BLOCK: u64 = 600;
/// The same where each entry is a run of its own.
const SLOW_BLOCK: u64 = 50;

pub struct Lane<'a, 'c> {
    campaign: &'a Campaign<'c>,
    triage: &'a Triage<'a, 'c>,
    generator: Generator<'c>,
    /// For blocks. Triage may have another.
    tlc: Option<&'a Mutex<Tlc<'c>>>,
    workers: Workers<'a, 'c>,
    schedule: Schedule<'a>,
}

impl<'a, 'c> Lane<'a, 'c> {
    pub fn new(
        campaign: &'a Campaign<'c>,
        triage: &'a Triage<'a, 'c>,
        tlc: Option<&'a Mutex<Tlc<'c>>>,
        workers: Workers<'a, 'c>,
    ) -> Lane<'a, 'c> {
        let seed = campaign.ledger.lock().summary.seed;
        let generator = Generator::new(seed, campaign.settings, campaign.lab.library);
        let schedule = Schedule::new(
            campaign.lab.library,
            &campaign.experience,
            campaign.plan.time.is_some(),
        );
        Lane {
            campaign,
            triage,
            generator,
            tlc,
            workers,
            schedule,
        }
    }

    /// `is_first` tells whether it is the first lane to use its TLC.
    pub fn work(mut self, is_first: bool) -> Result<(), Error> {
        if is_first {
            self.check_library()?;
        }
        let is_slow =
            self.campaign.settings.kind == Some(Kind::Machine) || self.workers.generic.is_some();
        let block = if is_slow { SLOW_BLOCK } else { BLOCK };
        while !self.campaign.stop.is_due() {
            let indices = self.campaign.ledger.lock().take(block);
            if indices.is_empty() {
                return self.triage.finish(&mut self.workers);
            }
            let mut rows = self.generate(indices)?;
            while !rows.is_empty() {
                let answered = self.ask_tlc(&mut rows)?;
                self.settle(rows.drain(..answered).collect())?;
            }
        }
        Ok(())
    }

    /// Has the others answer what TLC has, and stores that even if the campaign stops meanwhile.
    fn settle(&mut self, mut rows: Vec<Row>) -> Result<(), Error> {
        let outcome = self
            .ask_apalache(&mut rows)
            .and_then(|()| self.ask_generic(&mut rows));
        self.count_coverage(&rows);
        self.campaign
            .ledger
            .lock()
            .add(&rows, self.campaign.lab.library)?;
        outcome?;
        self.triage.take_turn(&mut self.workers)
    }

    fn check_library(&self) -> Result<(), Error> {
        let complaint = self
            .tlc
            .map(|tlc| tlc.lock().check_library())
            .transpose()?
            .flatten();
        complaint.map_or(Ok(()), |complaint| {
            Err(Error::input(format!(
                "TLC cannot load the library: {complaint}"
            )))
        })
    }

    fn generate(&mut self, indices: Range<u64>) -> Result<Vec<Row>, Error> {
        let (mut rows, mut calls) = (Vec::new(), Vec::new());
        let stop = self.campaign.stop;
        for index in indices.take_while(|_| !stop.is_due()) {
            let generated = self.generator.entry(index, &mut calls)?;
            for call in calls.drain(..) {
                self.triage
                    .check_pair(index, &call, self.generator.oracle())?;
            }
            rows.push(Row {
                index,
                is_sent: self.is_worth_sending(&generated),
                generated,
                answers: BTreeMap::new(),
            });
        }
        Ok(rows)
    }

    /// An entry on which the library's two sides differ could say nothing about a checker. When
    /// time is short, nor is a defect that has ended TLC's worker given another chance to.
    fn is_worth_sending(
        &self,
        Generated {
            entry,
            sides_differ,
            ..
        }: &Generated,
    ) -> bool {
        let is_costly = self.campaign.plan.time.is_some()
            && self.triage.would_end_a_worker(CheckerName::Tlc, entry);
        !is_costly && (!sides_differ || self.triage.is_overridden(entry))
    }

    /// Gives how many of the first rows need no more from TLC: all, unless one has ended its worker.
    fn ask_tlc(&mut self, rows: &mut [Row]) -> Result<usize, Error> {
        let Some(tlc) = self.tlc else {
            return Ok(rows.len());
        };
        let is_open = |row: &Row| row.is_sent && !row.answers.contains_key(&CheckerName::Tlc);
        let mut open: Vec<&mut Row> = rows.iter_mut().filter(|row| is_open(row)).collect();
        let entries: Vec<&Entry> = open.iter().map(|row| &row.generated.entry).collect();
        let mut answers = vec![None; entries.len()];
        tlc.lock().answer_some(&entries, &mut answers)?;
        for (row, answer) in open.iter_mut().zip(answers) {
            row.answers
                .extend(answer.map(|answer| (CheckerName::Tlc, answer)));
        }
        Ok(rows.iter().position(is_open).unwrap_or(rows.len()))
    }

    fn ask_apalache(&mut self, rows: &mut [Row]) -> Result<(), Error> {
        if self.workers.apalache.is_none() {
            return Ok(());
        }
        let offered = rows.iter().enumerate().filter(|(_, row)| row.is_sent);
        let offered: Vec<_> = offered
            .map(|(position, row)| (position, &row.generated.entry))
            .collect();
        self.schedule.offer(offered);
        while let Some(apalache) = &mut self.workers.apalache
            && let Some(batch) = self.schedule.next_batch()
        {
            let entries: Vec<&Entry> = batch
                .positions()
                .map(|position| &rows[position].generated.entry)
                .collect();
            let started = Instant::now();
            let answers = apalache.answer_all(&entries)?;
            self.schedule
                .learn(&batch, &entries, &answers, started.elapsed());
            for (position, answer) in batch.positions().zip(answers) {
                rows[position].answers.insert(CheckerName::Apalache, answer);
            }
        }
        Ok(())
    }

    fn ask_generic(&mut self, rows: &mut [Row]) -> Result<(), Error> {
        let Some(name) = self
            .campaign
            .lab
            .lineup
            .names()
            .find(|name| name.tool().is_none())
        else {
            return Ok(());
        };
        for row in rows {
            let entry = &row.generated.entry;
            if row.is_sent && self.workers.suits(name, entry) {
                let answer = self.workers.answer(name, entry)?;
                row.answers.extend(answer.map(|answer| (name, answer)));
            }
        }
        Ok(())
    }

    fn count_coverage(&mut self, rows: &[Row]) {
        for row in rows {
            for (name, _) in row
                .answers
                .iter()
                .filter(|(_, answer)| answer.is_conclusive())
            {
                let mut coverage = self.campaign.coverage[name].lock();
                coverage.count(*name, &row.generated.entry, self.generator.oracle());
            }
        }
    }
}
