//! TLC, from 2.15 on.

#[cfg(test)]
mod evaluator_cases;
mod machine;
mod module;
mod opening;
mod output;
mod prelude;
mod value;

use std::fs;
use std::time::{Duration, Instant};

use gainsay_tla_generate::{Entry, Expected, Route, Way};
pub use module::{CONFIGURATION, both_sides, fits_a_batch};
pub use output::is_sanys;
use output::{BUGS, CRASH, SUCCESS, TWO_STATES, VIOLATION};
pub use prelude::MODULES;
pub(crate) use prelude::names as prelude_names;
pub use value::read_value;

use crate::answer::condense;
use crate::checker::{attempt_alike, despite_kills, excused};
use crate::jvm::{Heard, Process, Program};
use crate::{Answer, Attempt, Checker, Halt, Input, Launch, Linkage, MODULE, Replay};

const WORKER: Program = Program {
    files: &[
        ("TlcWorker.java", include_str!("../../java/TlcWorker.java")),
        ("SanyTrace.java", include_str!("../../java/SanyTrace.java")),
    ],
    // A collection in the middle of a batch copies its whole tree, so they must be rare.
    young_percent: 66,
    options: &[
        // SANY's generated lexer is larger than the JIT compiles by default.
        "-XX:-DontCompileHugeMethods",
        // Inlining less makes the JIT finish much sooner, with code that is hardly slower.
        "-XX:MaxInlineLevel=4",
        "-XX:FreqInlineSize=70",
        "-XX:InlineSmallCode=600",
        "-XX:+UseTransparentHugePages",
        // A whole run has a few dozen states, and should not prepare for millions.
        "-XX:+DisableExplicitGC",
        "-Dtlc2.tool.fp.FPSet.impl=tlc2.tool.fp.MemFPSet",
        "-Dtlc2.tool.queue.IStateQueue=MemStateQueue",
    ],
};
/// An entry is known to be a few milliseconds' work, so a worker that takes this long hangs.
const PATIENCE: Duration = Duration::from_secs(3);
const DUMP: &str = "states.dump";

pub struct Tlc<'a> {
    launch: Launch,
    linkage: &'a Linkage<'a>,
    worker: Option<Process>,
    /// Known once it has been tried.
    reads_unicode: Option<bool>,
}

impl<'a> Tlc<'a> {
    pub fn new(launch: Launch, linkage: &'a Linkage<'a>) -> Tlc<'a> {
        Tlc {
            launch,
            linkage,
            worker: None,
            reads_unicode: None,
        }
    }

    /// Has SANY and TLC load every operator of the library. Gives their complaint, if any.
    pub fn check_library(&mut self) -> Result<Option<String>, Halt> {
        let exports: Vec<_> = self.linkage.library.exports.iter().collect();
        self.complaint(&module::batch(self.linkage, &exports, &[]))
    }

    fn complaint(&mut self, module: &str) -> Result<Option<String>, Halt> {
        Ok(match despite_kills(|| self.evaluate(module, &[]))? {
            Attempt::Answers(_) => None,
            Attempt::Failed(answer) => Some(answer.to_string()),
        })
    }

    /// The entry's route, less Unicode if this TLC is too old for it.
    fn route(&mut self, entry: &Entry) -> Result<Route, Halt> {
        if entry.route.has(Way::Unicode) && self.reads_unicode.is_none() {
            let module = module::batch(self.linkage, &[], &[]).replace("Init ==", "Init ≜");
            self.reads_unicode = Some(self.complaint(&module)?.is_none());
        }
        Ok(match self.reads_unicode {
            Some(false) => entry.route.without(Way::Unicode),
            _ => entry.route,
        })
    }

    fn take_worker(&mut self) -> Result<Process, Halt> {
        self.worker
            .take()
            .map_or_else(|| self.launch.worker(&WORKER), Ok)
    }

    fn evaluate(&mut self, text: &str, entries: &[&Entry]) -> Result<Attempt, Halt> {
        let mut worker = self.take_worker()?;
        worker.write("Batch.tla", text)?;
        worker.write("Batch.cfg", module::BATCH_CONFIGURATION)?;
        worker.send("Batch");
        let mut answers = vec![None; entries.len()];
        match self.reply(&mut worker, 4 * PATIENCE)? {
            Err(end) => return Ok(Attempt::Failed(end)),
            Ok(line) if line != "@loaded" => {
                self.worker = Some(worker);
                return Ok(Attempt::Failed(output::failure(
                    line.trim_start_matches("@rejected"),
                )));
            }
            Ok(_) => {}
        }
        for (slot, entry) in answers.iter_mut().zip(entries) {
            match self.reply(&mut worker, PATIENCE)? {
                Ok(line) => *slot = Some(output::warm_answer(&line, entry)),
                Err(end) => {
                    *slot = Some(end);
                    return Ok(Attempt::Answers(answers));
                }
            }
        }
        self.worker = Some(worker);
        Ok(Attempt::Answers(answers))
    }

    /// A whole run on the warm worker.
    fn run(&mut self, entry: &Entry) -> Result<Answer, Halt> {
        let input = input(self.linkage, entry, self.route(entry)?);
        let mut worker = self.take_worker()?;
        input
            .files
            .iter()
            .try_for_each(|(name, text)| worker.write(name, text))?;
        // An old TLC refuses the option, and a new one would take long over a module for its trace.
        let option = if self.launch.jar.explores_traces {
            "-noGenerateSpecTE "
        } else {
            ""
        };
        worker.send(&format!(
            "run {option}-metadir run {}",
            input.arguments.join(" ")
        ));
        let deadline = Instant::now() + (2 * PATIENCE).min(self.launch.timeout);
        Ok(match worker.listen_until("@done", deadline)? {
            (_, Heard::Nothing) => Answer::Timeout,
            (output, last) => {
                let dump = worker.take(DUMP).unwrap_or_default();
                // It is not there after a run that ends early.
                let _ = fs::remove_dir_all(worker.folder().join("run"));
                let status = match last {
                    Heard::Line(line) => line.trim_start_matches("@done ").parse().ok(),
                    _ => None,
                };
                self.worker = status.map(|_| worker);
                let (answer, _) = output::run_answer(&output, &dump, Some(entry));
                output::by_status(answer, status, &output, entry)
            }
        })
    }

    /// The worker's next line, or how the worker ended.
    fn reply(
        &self,
        worker: &mut Process,
        patience: Duration,
    ) -> Result<Result<String, Answer>, Halt> {
        Ok(
            match worker.listen_until("@", Instant::now() + patience.min(self.launch.timeout))? {
                (_, Heard::Line(line)) => Ok(line),
                (_, Heard::Nothing) => Err(Answer::Timeout),
                (output, Heard::Ended) => Err(output::ending(&condense(&output))),
            },
        )
    }
}

impl Checker for Tlc<'_> {
    fn attempt(&mut self, entries: &[&Entry]) -> Result<Attempt, Halt> {
        let is_batch = fits_a_batch(entries[0]);
        attempt_alike(
            entries,
            |entry| is_batch && fits_a_batch(entry),
            |alike| {
                if !is_batch {
                    return self.run(alike[0]).map(Attempt::Failed);
                }
                let routed = alike.iter().map(|entry| Ok((*entry, self.route(entry)?)));
                let routed = routed.collect::<Result<Vec<_>, Halt>>()?;
                self.evaluate(
                    &module::batch(self.linkage, &self.linkage.called(alike), &routed),
                    alike,
                )
            },
        )
    }

    fn replay(&mut self, entry: &Entry) -> Result<Replay, Halt> {
        let input = input(self.linkage, entry, self.route(entry)?);
        check(&self.launch, input, Some(entry))
    }
}

/// How stock TLC gets the entry, by this route.
pub fn input(linkage: &Linkage, entry: &Entry, route: Route) -> Input {
    let (module, configuration) = machine::standalone(linkage, entry, route)
        .unwrap_or_else(|| module::standalone(linkage, entry, route));
    let mut input = plain_input(module, configuration);
    if route.has(Way::Workers) {
        input.arguments[1] = "4".to_owned();
    }
    match &entry.expected {
        Expected::Value(_) if matches!(route.place(), Some(Way::Next | Way::Primed)) => {
            input.present.push(TWO_STATES.to_owned());
        }
        Expected::Value(_) => {}
        Expected::Failure => {
            input.present = vec!["Error: ".to_owned()];
            input.absent = Vec::from_iter(
                BUGS.iter()
                    .chain(&[VIOLATION, "is false."])
                    .map(|it| it.to_string()),
            );
            if !fits_a_batch(entry) {
                // reproduce.sh ends the output with the status.
                input
                    .absent
                    .extend([0, CRASH].map(|status| format!("Exit status {status}.")));
            }
        }
        Expected::Behaviour(right) if right.holds => {
            input
                .present
                .push(format!(" {} distinct states found", right.states.len()));
        }
        Expected::Behaviour(right) => {
            input.present = vec![VIOLATION.to_owned()];
            let shortest = right
                .shortest_violation()
                .filter(|_| !route.has(Way::Workers));
            input
                .absent
                .extend(shortest.map(|steps| format!("State {}:", steps + 2)));
        }
    }
    input
}

/// For a module on which TLC should find no error.
pub fn plain_input(module: String, configuration: String) -> Input {
    let arguments = ["-workers", "1", "-deadlock", "-dump", "states", MODULE];
    Input {
        files: vec![
            (format!("{MODULE}.tla"), module),
            (format!("{MODULE}.cfg"), configuration),
        ],
        arguments: arguments.map(str::to_owned).into(),
        present: vec![SUCCESS.to_owned()],
        absent: Vec::new(),
    }
}

/// Runs stock TLC. Without an entry, the input is read as that of an expression in `Init`.
pub fn check(launch: &Launch, input: Input, entry: Option<&Entry>) -> Result<Replay, Halt> {
    let (output, mut process) = launch.stock(&input, launch.timeout.min(PATIENCE))?;
    let dump = process.take(DUMP).unwrap_or_default();
    let (answer, printed) = match output {
        Some(output) => {
            let (answer, printed) = output::run_answer(&output, &dump, entry);
            let status = process.status()?;
            let judged = |answer, entry| output::by_status(answer, status, &output, entry);
            (entry.into_iter().fold(answer, judged), printed)
        }
        None => (Answer::Timeout, None),
    };
    Ok(Replay {
        input,
        answer: entry.into_iter().fold(answer, excused),
        printed,
    })
}
