//! Apalache, through its JSON IR and through annotated text.

mod cost;
mod json;
mod module;
mod output;
#[cfg(test)]
mod recorded;

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

pub use cost::{cost, preparation};
use gainsay_tla_generate::{Entry, Route, Way};
pub use module::Module;

use crate::checker::{attempt_alike, excused};
use crate::jvm::{Heard, Process, Program};
use crate::{Answer, Attempt, Checker, Halt, Input, Launch, Linkage, MODULE, Replay};

const WORKER: Program = Program {
    files: &[
        (
            "ApalacheWorker.java",
            include_str!("../../java/ApalacheWorker.java"),
        ),
        ("jit.json", include_str!("../../java/apalache-jit.json")),
    ],
    young_percent: 20,
    options: &[
        // Optimising all of Apalache would take half of a worker's CPU for minutes. Two thirds of
        // the time go to parsing and checking types, so the JIT optimises that code alone.
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:CompilerDirectivesFile=jit.json",
        "-XX:MaxInlineLevel=6",
        "-XX:FreqInlineSize=90",
        "-XX:InlineSmallCode=800",
        "-XX:Tier4InvocationThreshold=2500",
        "-XX:Tier4CompileThreshold=5000",
        // The type checker's hottest method is larger than the JIT compiles by default.
        "-XX:-DontCompileHugeMethods",
    ],
};
/// A run that crashes leaks its solver, so a worker is replaced once it has this much beside its heap.
const MOST_NATIVE_MB: u64 = 1_250;
/// Several entries that take this long hide a hang, which is cheaper to find one by one.
const BATCH_TIMEOUT: Duration = Duration::from_secs(20);

pub struct Apalache<'a> {
    launch: Launch,
    linkage: &'a Linkage<'a>,
    worker: Option<Process>,
}

impl<'a> Apalache<'a> {
    pub fn new(launch: Launch, linkage: &'a Linkage<'a>) -> Apalache<'a> {
        Apalache {
            launch,
            linkage,
            worker: None,
        }
    }
}

/// What the entries of one batch must share; none for an entry that needs a run of its own.
pub fn batch_route(entry: &Entry) -> Option<Route> {
    let is_alone = entry.machine().is_some()
        || entry.route.has(Way::Always)
        || entry.route.has(Way::Eventually);
    let matters = |way| {
        matches!(
            way,
            Way::Next | Way::Primed | Way::Invariant | Way::Text | Way::Arrays | Way::FunArrays
        )
    };
    (!is_alone).then(|| entry.route.only(matters))
}

/// How stock Apalache gets the entry.
pub fn input(linkage: &Linkage, entry: &Entry) -> Input {
    let module = Module::new(linkage, &[entry]);
    let (mut files, read) = (
        vec![(format!("{MODULE}.tla"), module.text())],
        module.file(),
    );
    let arguments = [module.arguments(), vec![read.0.clone()]].concat();
    files.extend(Some(read).filter(|read| *read != files[0]));
    let holds = entry.expected.holds();
    Input {
        files,
        arguments,
        present: vec![format!(
            "The outcome is: {}",
            if holds { "NoError" } else { "Error" }
        )],
        absent: Vec::new(),
    }
}

impl Apalache<'_> {
    /// The first entry's route counts for the whole batch.
    fn run(&mut self, entries: &[&Entry]) -> Result<Attempt, Halt> {
        let module = Module::new(self.linkage, entries);
        let (file, text) = module.file();
        let mut worker = self
            .worker
            .take()
            .map_or_else(|| self.launch.worker(&WORKER), Ok)?;
        worker.write(&file, &text)?;
        let timeout = match entries.len() {
            1 => self.launch.timeout,
            _ => self.launch.timeout.min(BATCH_TIMEOUT),
        };
        // A solver that gives up first leaves the worker warm.
        let solver_seconds = (timeout.as_secs() / 4).max(1);
        worker.send(&format!(
            "{} --timeout-smt={solver_seconds} {file}",
            module.arguments().join(" ")
        ));
        let (log, last) = worker.listen_until("@done", Instant::now() + timeout)?;
        if let Heard::Nothing = last {
            return Ok(Attempt::Failed(Answer::Timeout));
        }
        let attempt = output::read(&log, trace(&log, worker.folder()).as_deref(), entries);
        if let Heard::Line(_) = last
            && worker.resident_mb() < u64::from(self.launch.max_heap_mb) + MOST_NATIVE_MB
            && fs::remove_dir_all(worker.folder().join("out")).is_ok()
        {
            self.worker = Some(worker);
        }
        Ok(attempt)
    }
}

impl Checker for Apalache<'_> {
    fn attempt(&mut self, entries: &[&Entry]) -> Result<Attempt, Halt> {
        let route = batch_route(entries[0]);
        let is_alike = |entry: &Entry| route.is_some() && batch_route(entry) == route;
        attempt_alike(entries, is_alike, |alike| self.run(alike))
    }

    fn replay(&mut self, entry: &Entry) -> Result<Replay, Halt> {
        let input = input(self.linkage, entry);
        let (log, process) = self.launch.stock(&input, self.launch.timeout)?;
        let trace = log.as_ref().and_then(|log| trace(log, process.folder()));
        let answer = match log.map(|log| output::read(&log, trace.as_deref(), &[entry])) {
            Some(Attempt::Answers(mut answers)) => answers.pop().flatten(),
            Some(Attempt::Failed(answer)) => Some(answer),
            None => None,
        };
        Ok(Replay {
            input,
            answer: excused(answer.unwrap_or(Answer::Timeout), entry),
            printed: trace.as_deref().and_then(output::printed_state),
        })
    }
}

/// The example or counterexample that the log announces.
fn trace(log: &str, folder: &Path) -> Option<String> {
    let run = log
        .lines()
        .find_map(|line| line.strip_prefix("Output directory: "))?;
    let read = |name| fs::read_to_string(folder.join(run.trim_end()).join(name)).ok();
    read("violation.itf.json").or_else(|| read("example.itf.json"))
}
