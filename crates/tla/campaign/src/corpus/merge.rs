//! Joins the corpora of a campaign's shards.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use gainsay_tla_generate::Settings;
use walkdir::WalkDir;

use super::folder::{copy_tree, found};
use super::{CONFIG, Corpus};
use crate::library::digest;
use crate::report::Run;
use crate::{Error, Finding};

/// What corpora must share for their entries and findings to mean the same.
struct Basis {
    /// The digest of the definitions, and the files, which may also hold Java overrides.
    library: (String, BTreeMap<PathBuf, Vec<u8>>),
    settings: Settings,
    /// Unknown until a run has ended.
    checkers: Option<BTreeSet<String>>,
}

/// Adds the shards to the corpus in `folder`, which is made from the first if there is none.
/// Nothing is written unless they all fit.
pub fn merge(folder: &Path, shards: &[PathBuf]) -> Result<Corpus, Error> {
    let shards: Vec<Corpus> = shards
        .iter()
        .map(|shard| Corpus::open(shard))
        .collect::<Result<_, _>>()?;
    let existing = Corpus::exists(folder)
        .then(|| Corpus::open(folder))
        .transpose()?;
    check_fit(existing.iter().chain(&shards))?;
    if let (None, [first, ..]) = (&existing, &shards[..]) {
        found(folder, |draft| copy_settings(first, draft))?;
    }
    let merged = Corpus::open(folder)?;
    let (mut store, _lock) = merged.claim()?;

    let mut findings = Vec::from_iter(store.findings()?.into_iter().map(|(finding, _)| finding));
    let snapshots = shards.iter().map(|shard| shard.store()?.snapshot());
    let snapshots = snapshots.collect::<Result<Vec<_>, _>>()?;
    let mut arrivals = Vec::new();
    for (shard, snapshot) in shards.iter().zip(&snapshots) {
        arrivals.extend(
            snapshot
                .findings
                .iter()
                .map(|(finding, _)| (finding, shard)),
        );
    }
    // The plainest finding of a cause stands for the others.
    arrivals.sort_by_key(|(finding, _)| (finding.cause.breadth(), finding.nodes));
    let mut homes = BTreeMap::new();
    for (finding, shard) in arrivals {
        let home = match home_of(finding, &findings) {
            Some(earlier) => earlier.clone(),
            None => {
                let copy = merged.finding_folder(&finding.id);
                let original = shard.finding_folder(&finding.id);
                if original.exists() {
                    copy_tree(&original, &copy).map_err(Error::writing(&copy))?;
                }
                findings.push(finding.clone());
                finding.clone()
            }
        };
        homes.insert(finding.id.clone(), home);
    }
    store.absorb(&snapshots, &homes)?;
    Ok(merged)
}

/// The finding under which one run would have counted this one.
fn home_of<'a>(finding: &Finding, earlier: &'a [Finding]) -> Option<&'a Finding> {
    let is_alike = |own: &&Finding| own.blame == finding.blame && own.cause.covers(&finding.cause);
    let same = earlier.iter().find(|own| own.id == finding.id);
    same.or_else(|| earlier.iter().find(is_alike))
}

fn check_fit<'a>(mut corpora: impl Iterator<Item = &'a Corpus>) -> Result<(), Error> {
    let Some(first) = corpora.next() else {
        return Ok(());
    };
    let mut common = Basis::of(first)?;
    for corpus in corpora {
        let own = Basis::of(corpus)?;
        let listed = |checkers: &BTreeSet<String>| match checkers.is_empty() {
            true => "none".to_owned(),
            false => Vec::from_iter(checkers.iter().cloned()).join(", "),
        };
        let difference = match (&own.checkers, &common.checkers) {
            _ if own.library != common.library => "another library".to_owned(),
            _ if own.settings != common.settings => "other settings for the generator".to_owned(),
            (Some(own), Some(others)) if own != others => {
                format!(
                    "other checkers ({}, against {})",
                    listed(own),
                    listed(others)
                )
            }
            _ => {
                common.checkers = common.checkers.or(own.checkers);
                continue;
            }
        };
        return Err(Error::input(format!(
            "{} cannot be merged with {}: it has {difference}\nhelp: make shards from one corpus and run them on the same jars, or merge into a new --corpus",
            corpus.folder.display(),
            first.folder.display()
        )));
    }
    Ok(())
}

impl Basis {
    fn of(corpus: &Corpus) -> Result<Basis, Error> {
        let library = corpus.library(&[])?.library;
        let root = corpus.folder.join("tla");
        let mut files = BTreeMap::new();
        for file in WalkDir::new(&root) {
            let file = file.map_err(|cause| Error::reading(&root)(cause.into()))?;
            if let (true, Ok(name)) = (file.file_type().is_file(), file.path().strip_prefix(&root))
            {
                let bytes = fs::read(file.path()).map_err(Error::reading(file.path()))?;
                files.insert(name.to_owned(), bytes);
            }
        }
        let runs: Vec<Run> = corpus.store()?.runs()?;
        let checkers = runs.iter().flat_map(|run| &run.checkers);
        let checkers = checkers.map(|(name, own)| format!("{name} {:.12}", own.sha256));
        Ok(Basis {
            settings: corpus.config.settings(&library)?,
            library: (digest(&library), files),
            checkers: (!runs.is_empty()).then(|| checkers.collect()),
        })
    }
}

/// With the library and the signature files that lie within the corpus.
fn copy_settings(shard: &Corpus, folder: &Path) -> io::Result<()> {
    let signatures = shard.config.tables.workflow.inputs.known_defects.iter();
    let is_within = |path: &&Path| path.is_relative() && !path.starts_with("..");
    let signatures = signatures
        .map(|listed| listed.get_ref().as_path())
        .filter(is_within);
    signatures
        .chain(["tla", CONFIG].map(Path::new))
        .try_for_each(|name| copy_tree(&shard.folder.join(name), &folder.join(name)))
}
