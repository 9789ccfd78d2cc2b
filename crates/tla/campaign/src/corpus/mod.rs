//! A corpus: the folder that holds a campaign's settings, its library and its results.

mod answer;
mod create;
mod folder;
mod merge;
mod progress;
mod record;
mod store;

use std::fs::File;
use std::path::{Path, PathBuf};

pub use answer::StoredAnswer;
pub use create::{Created, create};
pub(crate) use folder::copy_tree;
pub use merge::merge;
pub use progress::Progress;
pub use record::{Record, StoredCall, StoredEntry};
pub use store::{Disagreement, Store};

use gainsay_tla_checkers::{ClassPath, Tool};

use crate::library::{Prepared, prepare};
use crate::{Config, Error, Finding};

const CONFIG: &str = "config.toml";
const STORE: &str = "corpus.sqlite";

pub struct Corpus {
    pub folder: PathBuf,
    pub config: Config,
}

/// What an id names.
pub struct Kept {
    /// An entry, or a finding's reduced entry.
    pub record: Option<Record>,
    /// If the id is a finding's.
    pub finding: Option<Finding>,
}

impl Corpus {
    pub fn exists(folder: &Path) -> bool {
        folder.join(CONFIG).exists()
    }

    pub fn open(folder: &Path) -> Result<Corpus, Error> {
        if !Corpus::exists(folder) {
            let help =
                "`gainsay tla init` or `gainsay tla run` makes one, and --corpus names another";
            return Err(Error::input(format!(
                "there is no corpus in {}\nhelp: {help}",
                folder.display()
            )));
        }
        // A newer format explains a setting that is unknown here, so it is looked at first.
        Store::read(&folder.join(STORE))?;
        Ok(Corpus {
            folder: folder.to_owned(),
            config: Config::read(&folder.join(CONFIG))?,
        })
    }

    pub fn library(&self, jars: &[(Tool, PathBuf)]) -> Result<Prepared, Error> {
        prepare(&self.config, jars)
    }

    /// The one entry or finding whose id starts with `prefix`.
    pub fn find(&self, prefix: &str) -> Result<Kept, Error> {
        let store = self.store()?;
        let findings = store
            .findings()?
            .into_iter()
            .filter(|(finding, _)| finding.id.starts_with(prefix));
        let findings = findings.map(|(finding, _)| Kept {
            record: finding.record.clone(),
            finding: Some(finding),
        });
        let entries = store.entries(prefix)?.into_iter().map(|(record, _)| Kept {
            record: Some(record),
            finding: None,
        });
        let mut all: Vec<Kept> = findings.chain(entries).collect();
        let problem = match all.len() {
            1 => return Ok(all.remove(0)),
            0 => format!("has no entry or finding `{prefix}`"),
            count => format!("has {count} ids that start with `{prefix}`"),
        };
        Err(Error::input(format!(
            "{} {problem}\nhelp: `gainsay tla list` shows the ids",
            self.folder.display()
        )))
    }

    /// For reading, which is safe while a campaign runs.
    pub fn store(&self) -> Result<Store, Error> {
        Store::read(&self.folder.join(STORE))
    }

    /// The store, and a lock that keeps other campaigns out for as long as it lives.
    pub(crate) fn claim(&self) -> Result<(Store, File), Error> {
        let lock = folder::lock(&self.folder)?;
        Ok((Store::write(&self.folder.join(STORE))?, lock))
    }

    /// The library's folders and JARs, and then the modules that they may extend.
    pub(crate) fn class_path(&self) -> Result<ClassPath, Error> {
        let support =
            Some(self.folder.join("tla").join(create::SUPPORT)).filter(|folder| folder.exists());
        Ok(ClassPath::new(
            self.config
                .class_path()?
                .into_iter()
                .chain(support)
                .collect(),
        ))
    }

    pub fn finding_folder(&self, id: &str) -> PathBuf {
        self.folder.join("findings").join(id)
    }
}
