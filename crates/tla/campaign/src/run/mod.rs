//! A campaign: lanes that each generate entries, have them answered and triage what disagrees.

pub(crate) mod coverage;
mod experience;
mod lane;
mod ledger;
mod schedule;
mod shard;
mod summary;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use coverage::Coverage;
use experience::Experience;
use gainsay_tla_checkers::tlc::Tlc;
use gainsay_tla_checkers::{Linkage, Naming, Stop, Tool};
use gainsay_tla_generate::{Generator, Library, Settings};
use lane::Lane;
pub(crate) use ledger::Ledger;
use parking_lot::Mutex;
pub use shard::Shard;
pub use summary::{CheckerSummary, Summary};

use crate::known::Signatures;
use crate::tools::Lineup;
use crate::triage::{Lab, Triage, Workers};
use crate::{CheckerName, Corpus, Error};

const LANE_STACK: usize = 256 << 20;
/// TLC answers so much faster that one of its workers serves this many lanes of any other checker.
const LANES_FOR_A_TLC: usize = 8;
const TICK: Duration = Duration::from_millis(200);

/// What the user asked for.
#[derive(Clone, Debug)]
pub struct Plan {
    pub started: Instant,
    pub time: Option<Duration>,
    pub max_entries: Option<u64>,
    /// Without one, the corpus's last seed, or else a random one.
    pub seed: Option<u64>,
    pub shard: Option<Shard>,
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
    pub lab: Lab<'a>,
    pub plan: &'a Plan,
    pub settings: &'a Settings,
    pub stop: &'a Stop,
    pub ledger: Mutex<Ledger>,
    coverage: BTreeMap<CheckerName, Mutex<Coverage>>,
    /// With Apalache.
    experience: Mutex<Experience>,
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
    let lineup = &Lineup::new(corpus, plan.checkers.as_ref(), &plan.jars, stop)?;
    check_richness(settings, library)?;

    let (store, _lock) = corpus.claim()?;
    let last_seed = store.seeds()?.first().map(|(seed, _)| *seed);
    let seed = plan
        .seed
        .or(last_seed)
        .unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    let summary = Summary::new(seed, library, lineup);
    let ledger = Ledger::new(
        store,
        summary,
        plan,
        corpus.config.tables.workflow.max_entries,
    )?;
    let copied = library.copied();
    let campaign = Campaign {
        lab: Lab {
            corpus,
            library,
            linkage: &Linkage::new(library, Naming::Plain),
            copies: &Linkage::new(&copied, Naming::Plain),
            lineup,
        },
        plan,
        settings,
        stop,
        ledger: Mutex::new(ledger),
        coverage: lineup
            .names()
            .map(|name| (name, Mutex::default()))
            .collect(),
        experience: Mutex::default(),
    };
    let outcome = campaign.run_lanes(report);
    let tables = campaign
        .coverage
        .iter()
        .map(|(name, counts)| (*name, counts.lock().table()));
    // What a run did before a fault ended it is recorded too.
    let ledger = campaign.ledger.into_inner();
    outcome.and(ledger.close(plan.started, tables.collect()))
}

/// Refuses settings under which the richest cohort cannot be filled.
fn check_richness(settings: &Settings, library: &Library) -> Result<(), Error> {
    let richest = u64::from(settings.richness_cohorts) - 1;
    Generator::new(0, settings, library).entry(richest, &mut Vec::new())?;
    Ok(())
}

impl Campaign<'_> {
    /// As many as the CPUs, unless a checker of which each lane has its own is limited to fewer.
    fn lanes(&self) -> usize {
        let own = self
            .lab
            .lineup
            .names()
            .filter(|name| *name != CheckerName::Tlc);
        let limits = own.filter_map(|name| self.lab.corpus.config.checker(name).workers);
        limits.fold(self.plan.max_cpus, |lanes, most| lanes.min(most.0))
    }

    fn run_lanes(&self, report: &mut dyn FnMut(Event)) -> Result<(), Error> {
        let (
            lanes,
            Lab {
                lineup, linkage, ..
            },
        ) = (self.lanes(), self.lab);
        let new_tlc = || {
            let launch = lineup.launches.get(&CheckerName::Tlc)?;
            Some(Mutex::new(Tlc::new(launch.clone(), linkage)))
        };
        let is_alone = lineup.names().count() == 1;
        let tlc_count = if is_alone {
            lanes
        } else {
            lanes.div_ceil(LANES_FOR_A_TLC)
        };
        let tlcs: Vec<Mutex<Tlc>> = (0..tlc_count).filter_map(|_| new_tlc()).collect();
        // A reduction often meets hangs, and each would cost a lane its warm worker.
        let spare = new_tlc().filter(|_| is_alone);
        let triage = Triage::new(self, lanes)?;
        let (sender, ends) = mpsc::channel();
        thread::scope(|scope| {
            for number in 0..lanes {
                let (tlc, triage, sender) = (tlcs.get(number % tlc_count), &triage, sender.clone());
                let workers = Workers::new(self.lab, spare.as_ref().or(tlc));
                let work = move || {
                    sender.send(Lane::new(self, triage, tlc, workers).work(number < tlc_count))
                };
                let spawned = thread::Builder::new()
                    .stack_size(LANE_STACK)
                    .spawn_scoped(scope, work);
                spawned
                    .inspect_err(|_| self.stop.request())
                    .map_err(|cause| Error::unable(format!("cannot start a thread: {cause}")))?;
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
