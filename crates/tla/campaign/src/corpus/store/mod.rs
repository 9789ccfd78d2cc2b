//! `corpus.sqlite`: entries, disagreements, findings and progress. Each change is one transaction.

mod absorb;

use std::path::Path;
use std::time::Duration;

use rusqlite::types::Type;
use rusqlite::{Connection, OpenFlags, Params, Row, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Progress, Record};
use crate::{CheckerName, Error, Finding};

/// Formats 2 and 3 have the tables of format 1, and more kinds of entry and answer in their records.
const FORMAT: u32 = 3;
/// Of the entries on which all agreed, those with the smallest ids are kept.
const SAMPLE: u32 = 1_000;
const ENTRIES_OF_A_FINDING: u32 = 20;
/// How long a campaign and a command that reads beside it wait for each other.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Store(Connection);

/// One checker's wrong answer to one entry.
#[derive(Clone, Debug)]
pub struct Disagreement {
    pub record: Record,
    pub checker: CheckerName,
    /// How many disagreements with the same symptom its run had met before.
    pub rank: u32,
}

impl Store {
    /// It writes only to undo a transaction that a kill has cut short. A store that no run has laid
    /// out yet is an empty one.
    pub(super) fn read(path: &Path) -> Result<Store, Error> {
        if path.exists()
            && let (store, 1..) = Store::open(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?
        {
            return Ok(store);
        }
        Store(Connection::open_in_memory()?).laid_out()
    }

    pub(super) fn write(path: &Path) -> Result<Store, Error> {
        let store = match Store::open(path, OpenFlags::default())? {
            (empty, 0) => empty.laid_out()?,
            (store, _) => store,
        };
        store.0.pragma_update(None, "synchronous", "NORMAL")?;
        store.0.pragma_update(None, "user_version", FORMAT)?;
        Ok(store)
    }

    /// With its format, which is 0 if it has no tables.
    fn open(path: &Path, flags: OpenFlags) -> Result<(Store, u32), Error> {
        let open = || {
            // SQLite would take a path that starts with `file:` for a URI.
            let connection = Connection::open_with_flags(Path::new(".").join(path), flags)?;
            connection.busy_timeout(PATIENCE)?;
            let format = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
            Ok((Store(connection), format))
        };
        match open().map_err(|cause| Error::storing(path.display(), &cause))? {
            (_, newer) if newer > FORMAT => Err(Error::input(format!(
                "{} has format {newer}, and this gainsay reads up to {FORMAT}\nhelp: upgrade gainsay",
                path.display()
            ))),
            opened => Ok(opened),
        }
    }

    fn laid_out(self) -> Result<Store, Error> {
        let schema = include_str!("schema.sql");
        self.0.execute_batch(&format!("BEGIN; {schema} COMMIT;"))?;
        Ok(self)
    }

    fn all<T>(
        &self,
        query: &str,
        parameters: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, Error> {
        Ok(self
            .0
            .prepare_cached(query)?
            .query_map(parameters, read)?
            .collect::<Result<_, _>>()?)
    }

    /// Every seed with its progress, the last one used first.
    pub(crate) fn seeds(&self) -> Result<Vec<(u64, Progress)>, Error> {
        let query = "SELECT seed, progress FROM seeds ORDER BY turn DESC";
        self.all(query, [], |row| Ok((decode(row, 0)?, decode(row, 1)?)))
    }

    /// An entry whose id is above this would drop out of the sample at once.
    pub(crate) fn sample_limit(&self) -> Result<Option<String>, Error> {
        let query = "SELECT id FROM entries WHERE sampled ORDER BY id LIMIT 1 OFFSET ?";
        Ok(self.all(query, [SAMPLE - 1], |row| row.get(0))?.pop())
    }

    /// Records what became of some entries, together with the progress that includes them.
    pub(crate) fn add(
        &mut self,
        (seed, progress): (u64, &Progress),
        sample: &[Record],
        disagreements: &[Disagreement],
    ) -> Result<(), Error> {
        let transaction = self.0.transaction()?;
        set_progress(&transaction, seed, progress)?;
        let insert = |record: &Record, sampled: bool| {
            let mut statement =
                transaction.prepare_cached("REPLACE INTO entries VALUES (?, ?, ?)")?;
            statement.execute(params![record.id, sampled, encode(record)])
        };
        for record in sample {
            insert(record, true)?;
        }
        for Disagreement {
            record,
            checker,
            rank,
        } in disagreements
        {
            insert(record, false)?;
            let mut statement =
                transaction.prepare_cached("REPLACE INTO disagreements VALUES (?, ?, ?, NULL)")?;
            statement.execute(params![record.id, checker.to_string(), rank])?;
        }
        trim_sample(&transaction)?;
        Ok(transaction.commit()?)
    }

    /// At most `limit` pending disagreements of a checker, those with the rarest symptoms first.
    pub(crate) fn pending(
        &self,
        checker: CheckerName,
        limit: u32,
    ) -> Result<Vec<Disagreement>, Error> {
        let query = "SELECT record, rank FROM disagreements JOIN entries ON entry = id
                     WHERE finding IS NULL AND checker = ? ORDER BY rank LIMIT ?";
        let read = |row: &Row| {
            Ok(Disagreement {
                record: decode(row, 0)?,
                checker,
                rank: row.get(1)?,
            })
        };
        self.all(query, params![checker.to_string(), limit], read)
    }

    pub fn pending_count(&self) -> Result<u32, Error> {
        Ok(self.0.query_row(
            "SELECT count(*) FROM disagreements WHERE finding IS NULL",
            [],
            |row| row.get(0),
        )?)
    }

    /// Counts `count` more cases of a finding, which is stored if it is new, and files these
    /// disagreements under it.
    pub(crate) fn file(
        &mut self,
        finding: &Finding,
        count: u32,
        cases: &[&Disagreement],
    ) -> Result<(), Error> {
        let transaction = self.0.transaction()?;
        transaction.execute(
            "INSERT INTO findings VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET count = count + ?2",
            params![finding.id, count, encode(finding)],
        )?;
        for case in cases {
            transaction.execute(
                "UPDATE disagreements SET finding = ? WHERE entry = ? AND checker = ?",
                params![finding.id, case.record.id, case.checker.to_string()],
            )?;
        }
        trim_finding(&transaction, &finding.id)?;
        Ok(transaction.commit()?)
    }

    /// Drops a disagreement that has turned out to be none.
    pub(crate) fn dismiss(&mut self, case: &Disagreement) -> Result<(), Error> {
        let transaction = self.0.transaction()?;
        forget(&transaction, &case.record.id, &case.checker.to_string())?;
        Ok(transaction.commit()?)
    }

    pub(crate) fn add_run(&self, summary: &impl Serialize) -> Result<(), Error> {
        self.0
            .execute("INSERT INTO runs (record) VALUES (?)", [encode(summary)])?;
        Ok(())
    }

    /// The record of each run that has ended, the earliest first.
    pub(crate) fn runs<T: DeserializeOwned>(&self) -> Result<Vec<T>, Error> {
        let query = "SELECT record FROM runs ORDER BY number";
        self.all(query, [], |row| decode(row, 0))
    }

    /// Each with its count over all runs, the most frequent first.
    pub fn findings(&self) -> Result<Vec<(Finding, u32)>, Error> {
        let query = "SELECT record, count FROM findings ORDER BY count DESC, id";
        self.all(query, [], |row| Ok((decode(row, 0)?, row.get(1)?)))
    }

    /// The entries whose ids start with `prefix`, each with its finding or "pending", if any.
    pub fn entries(&self, prefix: &str) -> Result<Vec<(Record, Option<String>)>, Error> {
        let query = "SELECT record, (SELECT coalesce(finding, 'pending') FROM disagreements WHERE entry = id)
                     FROM entries WHERE id >= ?1 AND id < ?1 || '~' ORDER BY id";
        self.all(query, [prefix], |row| Ok((decode(row, 0)?, row.get(1)?)))
    }
}

/// This also makes it the last seed used.
fn set_progress(connection: &Connection, seed: u64, progress: &Progress) -> rusqlite::Result<()> {
    let replace =
        "REPLACE INTO seeds VALUES (?, (SELECT coalesce(max(turn), 0) + 1 FROM seeds), ?)";
    connection
        .execute(replace, [encode(&seed), encode(progress)])
        .map(drop)
}

fn trim_sample(connection: &Connection) -> rusqlite::Result<()> {
    let delete = "DELETE FROM entries WHERE id IN (SELECT id FROM entries WHERE sampled ORDER BY id LIMIT -1 OFFSET ?)";
    connection.execute(delete, [SAMPLE]).map(drop)
}

/// A finding too keeps the entries with the smallest ids, whichever came first.
fn trim_finding(connection: &Connection, id: &str) -> rusqlite::Result<()> {
    let query = "SELECT entry, checker FROM disagreements WHERE finding = ? ORDER BY entry LIMIT -1 OFFSET ?";
    let mut query = connection.prepare_cached(query)?;
    let surplus = query.query_map(params![id, ENTRIES_OF_A_FINDING], |row| row.try_into())?;
    let surplus: Vec<(String, String)> = surplus.collect::<Result<_, _>>()?;
    surplus
        .iter()
        .try_for_each(|(entry, checker)| forget(connection, entry, checker))
}

fn forget(connection: &Connection, id: &str, checker: &str) -> rusqlite::Result<()> {
    connection.execute(
        "DELETE FROM disagreements WHERE entry = ? AND checker = ?",
        [id, checker],
    )?;
    let orphan = "DELETE FROM entries WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM disagreements WHERE entry = ?1)";
    connection.execute(orphan, [id]).map(drop)
}

fn encode(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("a record's maps have strings for keys")
}

fn decode<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(|cause| {
        rusqlite::Error::FromSqlConversionFailure(column, Type::Text, cause.into())
    })
}
