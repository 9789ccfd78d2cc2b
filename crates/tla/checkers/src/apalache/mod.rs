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
use gainsay_tla_generate::Entry;
pub use module::Module;

use crate::jvm::{Heard, Process, Program};
use crate::{Answer, Attempt, Checker, Halt, Launch, Linkage, Replay};

const WORKER: Program = Program {
    source: include_str!("../../java/ApalacheWorker.java"),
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
const JIT: (&str, &str) = ("jit.json", include_str!("../../java/apalache-jit.json"));
/// A run that crashes leaks its solver, so a worker is replaced once it has this much beside its heap.
const MOST_NATIVE_MB: u64 = 1_250;
/// Several entries that take this long hide a hang, which is cheaper to find one by one.
const BATCH_TIMEOUT: Duration = Duration::from_secs(20);
/// What Apalache is run with, before the name of its input.
pub const ARGUMENTS: [&str; 5] = [
    "check",
    "--length=0",
    "--inv=Inv",
    "--output-traces",
    "--out-dir=out",
];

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

impl Checker for Apalache<'_> {
    /// The first entry's route decides between text and JSON for the whole batch.
    fn attempt(&mut self, entries: &[&Entry]) -> Result<Attempt, Halt> {
        let module = Module::new(self.linkage, entries);
        let (file, text) = module.file(entries[0].route.as_text);
        let mut worker = self
            .worker
            .take()
            .map_or_else(|| self.launch.worker(&WORKER, &[JIT]), Ok)?;
        fs::write(worker.folder().join(&file), text)?;
        let timeout = match entries.len() {
            1 => self.launch.timeout,
            _ => self.launch.timeout.min(BATCH_TIMEOUT),
        };
        // A solver that gives up first leaves the worker warm.
        let solver_seconds = (timeout.as_secs() / 4).max(1);
        worker.send(&format!(
            "{} --timeout-smt={solver_seconds} {file}",
            ARGUMENTS.join(" ")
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

    fn replay(&mut self, entry: &Entry) -> Result<Replay, Halt> {
        let (file, text) = Module::new(self.linkage, &[entry]).file(entry.route.as_text);
        let arguments = [&ARGUMENTS[..], &[&file]].concat();
        let (Some(log), process) = self.launch.stock(&[(&file, &text)], &arguments)? else {
            return Ok(Replay::TIMEOUT);
        };
        let trace = trace(&log, process.folder());
        let answer = match output::read(&log, trace.as_deref(), &[entry]) {
            Attempt::Answers(mut answers) => answers.pop().flatten().unwrap_or(Answer::Timeout),
            Attempt::Failed(answer) => answer,
        };
        Ok(Replay {
            answer,
            printed: trace.as_deref().and_then(output::printed_result),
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
