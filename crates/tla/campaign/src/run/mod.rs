//! A campaign: lanes that each generate entries, have them answered and triage what disagrees.

mod lane;
mod ledger;
mod schedule;
mod summary;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use gainsay_tla_checkers::apalache::Apalache;
use gainsay_tla_checkers::tlc::Tlc;
use gainsay_tla_checkers::{Halt, Launch, Linkage, Naming, Stop, Tool};
use gainsay_tla_generate::{Generator, Library, Settings};
use lane::Lane;
pub(crate) use ledger::Ledger;
use parking_lot::Mutex;
pub use summary::{CheckerSummary, Summary};

use crate::known::Signatures;
use crate::triage::{Lab, Triage, Workers};
use crate::{CheckerName, Corpus, Error, tools};

const LANE_STACK: usize = 256 << 20;
/// TLC answers so much faster that one of its workers serves this many of Apalache's.
const APALACHES_FOR_A_TLC: usize = 8;
const TICK: Duration = Duration::from_millis(200);

/// What the user asked for.
#[derive(Clone, Debug)]
pub struct Plan {
    pub started: Instant,
    pub time: Option<Duration>,
    pub max_entries: Option<u64>,
    /// Without one, the corpus's last seed, or else a random one.
    pub seed: Option<u64>,
    pub max_cpus: usize,
    /// Without a choice, those of the corpus's settings, or else every checker that has a jar.
    pub checkers: Option<Vec<CheckerName>>,
    pub jars: Vec<(Tool, PathBuf)>,
    pub signatures: Signatures,
}

pub enum Event<'a> {
    /// A warning or a note, ready to print.
    Notice(&'a str),
    Progress(&'a Summary),
}

/// What all lanes share.
pub(crate) struct Campaign<'a> {
    pub corpus: &'a Corpus,
    pub plan: &'a Plan,
    pub library: &'a Library,
    pub settings: &'a Settings,
    pub linkage: &'a Linkage<'a>,
    pub launches: &'a BTreeMap<CheckerName, Launch>,
    pub stop: &'a Stop,
    pub ledger: Mutex<Ledger>,
}

/// Runs until a limit of the plan is met or `stop` is requested. What was answered by then is in
/// the corpus, and the next run goes on from there.
pub fn run(
    corpus: &Corpus,
    plan: &Plan,
    stop: &Stop,
    report: &mut dyn FnMut(Event),
) -> Result<Summary, Error> {
    let stop = &stop.with_deadline(plan.time.and_then(|time| plan.started.checked_add(time)));
    let prepared = corpus.library(&plan.jars)?;
    let library = &prepared.library;
    let settings = &corpus.config.settings(library)?;
    prepared
        .warnings
        .iter()
        .for_each(|text| report(Event::Notice(text)));
    let (launches, absent) = tools::launches(corpus, plan.checkers.as_ref(), &plan.jars, stop)?;
    check_richness(settings, library)?;

    let (store, _lock) = corpus.claim()?;
    let last_seed = store.seeds()?.first().map(|(seed, _)| *seed);
    let seed = plan
        .seed
        .or(last_seed)
        .unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    let summary = Summary::new(seed, library, &launches, absent);
    let ledger = Ledger::new(
        store,
        summary,
        plan,
        corpus.config.tables.workflow.max_entries,
    )?;
    let linkage = &Linkage::new(library, Naming::Plain);
    let launches = &launches;
    let campaign = Campaign {
        corpus,
        plan,
        library,
        settings,
        linkage,
        launches,
        stop,
        ledger: Mutex::new(ledger),
    };
    campaign.run_lanes(report)?;
    campaign.ledger.into_inner().close(plan.started)
}

/// Refuses settings under which the richest cohort cannot be filled.
fn check_richness(settings: &Settings, library: &Library) -> Result<(), Error> {
    let richest = u64::from(settings.richness_cohorts) - 1;
    Generator::new(0, settings, library).entry(richest, &mut Vec::new())?;
    Ok(())
}

impl Campaign<'_> {
    pub fn lab(&self) -> Lab<'_> {
        Lab {
            corpus: self.corpus,
            library: self.library,
            linkage: self.linkage,
            launches: self.launches,
        }
    }

    fn run_lanes(&self, report: &mut dyn FnMut(Event)) -> Result<(), Error> {
        let cpus = self.plan.max_cpus;
        let most_apalaches = self
            .corpus
            .config
            .checker(CheckerName::Apalache)
            .workers
            .map_or(cpus, |most| most.0);
        let apalache = self.launches.get(&CheckerName::Apalache);
        let lanes = if apalache.is_some() {
            cpus.min(most_apalaches)
        } else {
            cpus
        };
        let tlc_count = if apalache.is_some() {
            lanes.div_ceil(APALACHES_FOR_A_TLC)
        } else {
            lanes
        };
        let tlc_launches = self
            .launches
            .get(&CheckerName::Tlc)
            .into_iter()
            .cycle()
            .take(tlc_count);
        let tlcs: Vec<Mutex<Tlc>> = tlc_launches
            .map(|launch| Mutex::new(Tlc::new(launch.clone(), self.linkage)))
            .collect();
        // A reduction often meets hangs, and each would cost a lane its warm worker.
        let spare = self
            .launches
            .get(&CheckerName::Tlc)
            .filter(|_| apalache.is_none());
        let spare = spare.map(|launch| Mutex::new(Tlc::new(launch.clone(), self.linkage)));
        let triage = Triage::new(self, lanes)?;
        let (sender, ends) = mpsc::channel();
        thread::scope(|scope| {
            for number in 0..lanes {
                let (tlc, triage, sender) = (tlcs.get(number % tlc_count), &triage, sender.clone());
                let apalache = apalache.map(|launch| Apalache::new(launch.clone(), self.linkage));
                let workers = Workers {
                    tlc: spare.as_ref().or(tlc),
                    apalache,
                };
                let work = move || sender.send(Lane::new(self, triage, tlc, workers).work());
                let spawned = thread::Builder::new()
                    .stack_size(LANE_STACK)
                    .spawn_scoped(scope, work);
                spawned
                    .inspect_err(|_| self.stop.request())
                    .map_err(Halt::from)?;
            }
            drop(sender);
            self.watch(&ends, report)
        })
    }

    /// Reports progress until every lane has ended. The first error ends them all.
    fn watch(
        &self,
        ends: &mpsc::Receiver<Result<(), Error>>,
        report: &mut dyn FnMut(Event),
    ) -> Result<(), Error> {
        let mut outcome = Ok(());
        loop {
            let (summary, notices) = self.ledger.lock().news(self.plan.started);
            notices.iter().for_each(|text| report(Event::Notice(text)));
            report(Event::Progress(&summary));
            match ends.recv_timeout(TICK) {
                Ok(Ok(()) | Err(Error::Stopped)) | Err(RecvTimeoutError::Timeout) => {}
                Ok(Err(error)) => {
                    self.stop.request();
                    outcome = outcome.and(Err(error));
                }
                Err(RecvTimeoutError::Disconnected) => return outcome,
            }
        }
    }
}
