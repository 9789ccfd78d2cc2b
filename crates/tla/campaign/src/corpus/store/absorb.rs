//! Adds other stores' contents to one, so that adding them again changes nothing.
//!
//! An entry is taken only if its index is new, and a run, with its counts, only if its record is.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::{Connection, params};
use serde::Deserialize;

use super::{Store, decode, encode, set_progress, trim_finding, trim_sample};
use crate::corpus::{Progress, Record};
use crate::{Error, Finding};

/// A store's contents at one moment, though a campaign may be writing it.
pub struct Snapshot {
    seeds: Vec<(u64, Progress)>,
    /// Each with whether it is in the sample.
    entries: Vec<(Record, bool)>,
    /// The checker, the rank and the finding of each, by the id of its entry.
    disagreements: BTreeMap<String, Vec<(String, u32, Option<String>)>>,
    runs: Vec<(String, Counts)>,
    pub findings: Vec<(Finding, u32)>,
}

#[derive(Deserialize)]
struct Counts {
    findings: Vec<Count>,
}

#[derive(Deserialize)]
struct Count {
    id: String,
    count: u32,
}

impl Store {
    pub(crate) fn snapshot(&self) -> Result<Snapshot, Error> {
        let _moment = self.0.unchecked_transaction()?;
        let mut disagreements: BTreeMap<String, Vec<_>> = BTreeMap::new();
        let query = "SELECT entry, checker, rank, finding FROM disagreements";
        for (entry, checker, rank, finding) in self.all(query, [], |row| row.try_into())? {
            disagreements
                .entry(entry)
                .or_default()
                .push((checker, rank, finding));
        }
        Ok(Snapshot {
            seeds: self.seeds()?,
            entries: self.all("SELECT record, sampled FROM entries", [], |row| {
                Ok((decode(row, 0)?, row.get(1)?))
            })?,
            disagreements,
            runs: self.all("SELECT record FROM runs ORDER BY number", [], |row| {
                Ok((row.get(0)?, decode(row, 0)?))
            })?,
            findings: self.findings()?,
        })
    }

    /// `homes` has, for the id of each of their findings, the finding that stands for it here.
    pub(crate) fn absorb(
        &mut self,
        others: &[Snapshot],
        homes: &BTreeMap<String, Finding>,
    ) -> Result<(), Error> {
        let mut seeds = BTreeMap::from_iter(self.seeds()?);
        let mut runs =
            BTreeSet::from_iter(self.all("SELECT record FROM runs", [], |row| row.get(0))?);
        let transaction = self.0.transaction()?;
        for other in others {
            other.add_entries(&transaction, &seeds, homes)?;
            other.add_counts(&transaction, &mut runs, homes)?;
            for (seed, progress) in other.seeds.iter().rev() {
                let own = seeds.entry(*seed).or_default();
                if own.join(progress) {
                    set_progress(&transaction, *seed, own)?;
                }
            }
        }
        trim_sample(&transaction)?;
        homes
            .values()
            .try_for_each(|home| trim_finding(&transaction, &home.id))?;
        Ok(transaction.commit()?)
    }
}

impl Snapshot {
    fn add_entries(
        &self,
        store: &Connection,
        seeds: &BTreeMap<u64, Progress>,
        homes: &BTreeMap<String, Finding>,
    ) -> rusqlite::Result<()> {
        let is_held = |record: &Record| {
            seeds
                .get(&record.seed)
                .is_some_and(|own| own.contains(record.index))
        };
        for (record, sampled) in self.entries.iter().filter(|(record, _)| !is_held(record)) {
            let mut insert = store.prepare_cached("REPLACE INTO entries VALUES (?, ?, ?)")?;
            insert.execute(params![record.id, sampled, encode(record)])?;
            for (checker, rank, finding) in self.disagreements.get(&record.id).into_iter().flatten()
            {
                let home = finding.as_ref().and_then(|id| Some(&homes.get(id)?.id));
                let mut insert =
                    store.prepare_cached("REPLACE INTO disagreements VALUES (?, ?, ?, ?)")?;
                insert.execute(params![record.id, checker, rank, home])?;
            }
        }
        Ok(())
    }

    fn add_counts(
        &self,
        store: &Connection,
        runs: &mut BTreeSet<String>,
        homes: &BTreeMap<String, Finding>,
    ) -> rusqlite::Result<()> {
        let mut added: BTreeMap<&str, u32> = BTreeMap::new();
        for (record, counts) in &self.runs {
            if runs.insert(record.clone()) {
                store.execute("INSERT INTO runs (record) VALUES (?)", [record])?;
                for Count { id, count } in &counts.findings {
                    *added.entry(id).or_default() += count;
                }
            }
        }
        for (finding, count) in &self.findings {
            let (home, added) = (
                &homes[&finding.id],
                added.get(finding.id.as_str()).unwrap_or(&0),
            );
            // A run that was killed has left no record, so its counts are only a lower bound.
            store.execute(
                "INSERT INTO findings VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET count = max(count + ?4, ?2)",
                params![home.id, count, encode(home), added],
            )?;
        }
        Ok(())
    }
}
