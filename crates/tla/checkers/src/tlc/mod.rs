//! TLC, from 2.15 on.

#[cfg(test)]
mod evaluator_cases;
mod module;
mod output;
mod prelude;

use std::fs;
use std::time::{Duration, Instant};

use gainsay_tla_generate::Entry;
pub use module::{CONFIGURATION, both_sides, standalone};
pub use output::read_value;
pub use prelude::MODULES;
pub(crate) use prelude::names as prelude_names;

use crate::answer::condense;
use crate::jvm::{Heard, Process, Program};
use crate::{Answer, Attempt, Checker, Halt, Launch, Linkage, MODULE, Replay};

const WORKER: Program = Program {
    source: include_str!("../../java/TlcWorker.java"),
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
    ],
};
/// An entry is known to be a few milliseconds' work, so a worker that takes this long hangs.
const PATIENCE: Duration = Duration::from_secs(3);
/// What stock TLC is run with, after its `main` class.
pub const ARGUMENTS: [&str; 6] = ["-workers", "1", "-deadlock", "-dump", "states", MODULE];

pub struct Tlc<'a> {
    launch: Launch,
    linkage: &'a Linkage<'a>,
    worker: Option<Process>,
}

impl<'a> Tlc<'a> {
    pub fn new(launch: Launch, linkage: &'a Linkage<'a>) -> Tlc<'a> {
        Tlc {
            launch,
            linkage,
            worker: None,
        }
    }

    /// Has SANY and TLC load every operator of the library. Gives their complaint, if any.
    pub fn check_library(&mut self) -> Result<Option<String>, Halt> {
        let exports: Vec<_> = self.linkage.library.exports.iter().collect();
        Ok(
            match self.evaluate(&module::batch(self.linkage, &exports, &[]), 0)? {
                Attempt::Answers(_) => None,
                Attempt::Failed(answer) => Some(answer.to_string()),
            },
        )
    }

    fn evaluate(&mut self, text: &str, entries: usize) -> Result<Attempt, Halt> {
        let mut worker = self
            .worker
            .take()
            .map_or_else(|| self.launch.worker(&WORKER, &[]), Ok)?;
        fs::write(worker.folder().join("Batch.tla"), text)?;
        fs::write(
            worker.folder().join("Batch.cfg"),
            "INIT Init\nNEXT Next\nINVARIANT Entries\n",
        )?;
        worker.send("Batch");
        let mut answers = vec![None; entries];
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
        for slot in &mut answers {
            match self.reply(&mut worker, PATIENCE)? {
                Ok(line) => *slot = Some(output::warm_answer(&line)),
                Err(end) => {
                    *slot = Some(end);
                    return Ok(Attempt::Answers(answers));
                }
            }
        }
        self.worker = Some(worker);
        Ok(Attempt::Answers(answers))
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
        let text = module::batch(self.linkage, &self.linkage.called(entries), entries);
        self.evaluate(&text, entries.len())
    }

    fn replay(&mut self, entry: &Entry) -> Result<Replay, Halt> {
        check_module(&self.launch, &standalone(self.linkage, entry))
    }
}

/// Runs stock TLC on a module like those of [`standalone`].
pub fn check_module(launch: &Launch, text: &str) -> Result<Replay, Halt> {
    let (module, configuration) = (format!("{MODULE}.tla"), format!("{MODULE}.cfg"));
    let files = [
        (module.as_str(), text),
        (configuration.as_str(), CONFIGURATION),
    ];
    let (Some(output), process) = launch.stock(&files, &ARGUMENTS)? else {
        return Ok(Replay::TIMEOUT);
    };
    let states = fs::read_to_string(process.folder().join("states.dump")).unwrap_or_default();
    Ok(Replay {
        answer: output::stock_answer(&output, &states),
        printed: output::result_in(&states),
    })
}
