//! `gainsay fstar test`: shares the targets among threads, and reports them in source order.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use clap::Args;
use gainsay_fstar_falsify::{self as falsify, Report, Settings, Status};
use gainsay_fstar_semantics::SYNTAX_ERROR;
use gainsay_fstar_semantics::contract::Role;
use gainsay_fstar_semantics::program::{GlobalId, ModuleId, Program};

use super::load::{Includes, modules_under, write};
use super::progress::Progress;
use super::report::{self, Row};
use crate::STACK_BYTES;
use crate::exit::{CommandResult, Conclusion, Failure};
use crate::output;

const DEFAULT_TESTS: usize = 10_000;
/// By default, tests beyond these are run only if they are cheap.
const SUFFICIENT_TESTS: usize = 1000;
const DEFAULT_STEPS: u64 = 3_000_000;
/// The work allowed for each test that `--tests` asks for.
const STEPS_PER_TEST: u64 = 4_000;
/// Under `--time` alone. Each input is remembered, so there must be a limit.
const MOST_TESTS: usize = 10_000_000;

/// A function that promises nothing gets this share of the tests, and a row only if it fails.
const FUNCTION_SHARE: usize = 5;
/// Its share of the time, beside a contract's.
const FUNCTION_WEIGHT: f64 = 0.03;

#[derive(Args)]
pub struct Arguments {
    /// Files, or folders to search for .fst files
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Test only this definition
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// A bound on the whole command, such as 10s. Without --tests, test for that long
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// Distinct valid inputs for each contract; by default 1000, or up to 10000 cheap ones
    #[arg(long, value_name = "N")]
    tests: Option<NonZeroUsize>,
    /// By default a new one, which is printed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// By default all
    #[arg(long, value_name = "N")]
    max_cpus: Option<NonZeroUsize>,
    /// Also write JUnit XML here
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    includes: Includes,
}

struct File {
    path: PathBuf,
    program: Program,
    module: ModuleId,
}

struct Job<'f> {
    file: &'f File,
    id: GlobalId,
    role: Role<'f>,
}

struct Schedule<'f> {
    jobs: Vec<Job<'f>>,
    next: AtomicUsize,
    workers: usize,
    settings: Settings,
    deadline: Option<Instant>,
}

pub fn run(arguments: &Arguments) -> CommandResult {
    let start = Instant::now();
    let files = load(arguments)?;
    let seed = arguments
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
    let jobs = jobs(&files, &arguments.only)?;
    let cpus = arguments.max_cpus.or(thread::available_parallelism().ok());
    let workers = cpus.map_or(1, NonZeroUsize::get);
    let progress = Progress::new(jobs.len());
    let schedule = Schedule {
        settings: settings(arguments, seed),
        jobs,
        next: AtomicUsize::new(0),
        workers,
        deadline: arguments.time.and_then(|time| start.checked_add(time)),
    };
    let replay = replay_options(arguments, seed);
    let mut rows: Vec<Row> = Vec::new();
    schedule.run(progress, |row| {
        if !arguments.json {
            if files.len() > 1 && rows.last().is_none_or(|last| last.path != row.path) {
                output::text(&format!("{}:\n", row.path.display()))?;
            }
            output::text(&(row.text(&replay) + "\n"))?;
        }
        rows.push(row);
        Ok(())
    })?;
    let seconds = start.elapsed().as_secs_f64();
    if arguments.json {
        output::json(&report::json(&rows, seed, seconds))?;
    } else {
        output::text(&(report::summary(&rows, seed, seconds) + "\n"))?;
    }
    if let Some(path) = &arguments.junit {
        write(path, &report::junit(&rows, &replay))?;
    }
    conclude(&rows)
}

fn settings(arguments: &Arguments, seed: u64) -> Settings {
    let (tests, steps) = match (arguments.tests.map(NonZeroUsize::get), arguments.time) {
        (None, None) => (DEFAULT_TESTS, DEFAULT_STEPS),
        (Some(tests), None) => (tests, STEPS_PER_TEST.saturating_mul(tests.max(200) as u64)),
        (tests, Some(_)) => (tests.unwrap_or(MOST_TESTS), u64::MAX),
    };
    Settings {
        seed,
        tests,
        steps,
        sufficient: match (arguments.tests, arguments.time) {
            (None, None) => SUFFICIENT_TESTS,
            _ => tests,
        },
        threads: 1,
    }
}

/// The options on which finding the same counterexample again depends.
fn replay_options(arguments: &Arguments, seed: u64) -> String {
    let mut options = format!("--seed {seed}");
    if let Some(tests) = arguments.tests {
        options += &format!(" --tests {tests}");
    }
    if let Some(time) = arguments.time {
        options += &format!(" --time {}s", time.as_secs().saturating_add(1));
    }
    for folder in &arguments.includes.folders {
        options += &format!(
            " --include {}",
            report::shell_word(&folder.display().to_string())
        );
    }
    options
}

fn load(arguments: &Arguments) -> Result<Vec<File>, Failure> {
    let mut paths = Vec::new();
    for path in &arguments.paths {
        modules_under(path, &mut paths)?;
    }
    let file = |path: PathBuf| {
        let folders = arguments.includes.for_file(&path)?;
        let (loader, module) = folders.load(&path)?;
        Ok(File {
            path,
            program: loader.finish(),
            module,
        })
    };
    paths.into_iter().map(file).collect()
}

fn jobs<'f>(files: &'f [File], only: &[String]) -> Result<Vec<Job<'f>>, Failure> {
    let mut jobs = Vec::new();
    for file in files {
        // Functions that promise nothing come last, so that they hold up no verdict.
        let mut targets = file.program.targets(file.module);
        targets.sort_by_key(|target| matches!(target.1, Role::Function));
        for (id, role) in targets {
            match role {
                _ if only.is_empty() => jobs.push(Job { file, id, role }),
                _ if !only.iter().any(|name| file.program[id].name == *name) => {}
                Role::Function => jobs.push(Job {
                    file,
                    id,
                    role: Role::Contract,
                }),
                _ => jobs.push(Job { file, id, role }),
            }
        }
    }
    match only.iter().find(|name| {
        !jobs
            .iter()
            .any(|job| job.file.program[job.id].name == **name)
    }) {
        Some(name) => Err(Failure::BadInput(format!(
            "error: --only {name}: no lemma or function has this name"
        ))),
        None => Ok(jobs),
    }
}

fn conclude(rows: &[Row]) -> CommandResult {
    let any = |status| rows.iter().any(|row| row.report.status == status);
    let unparsed = rows.iter().find_map(|row| {
        let reason = row
            .report
            .reason
            .as_ref()
            .filter(|reason| reason.message.contains(SYNTAX_ERROR))?;
        Some(reason.render(&row.program.sources))
    });
    match unparsed {
        _ if any(Status::Failed) => Ok(Conclusion::Found),
        _ if any(Status::Passed) => Ok(Conclusion::NothingFound),
        Some(message) => Err(Failure::BadInput(message)),
        None if rows.is_empty() => Err(Failure::Unable(
            "error: nothing to test: no lemma, and no function with a postcondition".into(),
        )),
        None => Err(Failure::Unable("error: nothing could be tested".into())),
    }
}

impl<'f> Schedule<'f> {
    fn run(
        &self,
        mut progress: Progress,
        mut deliver: impl FnMut(Row<'f>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            for _ in 0..self.workers.min(self.jobs.len()) {
                let sender = sender.clone();
                let spawned = thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || self.work(&sender));
                spawned.map_err(|cause| {
                    Failure::Unable(format!("error: cannot start a thread: {cause}"))
                })?;
            }
            drop(sender);
            let (mut waiting, mut due) = (BTreeMap::new(), 0);
            for (index, row) in receiver {
                progress.advance(row.as_ref().map(|row: &Row| row.report.status));
                waiting.insert(index, row);
                while let Some(row) = waiting.remove(&due) {
                    progress.suspend(|| row.into_iter().try_for_each(&mut deliver))?;
                    due += 1;
                }
            }
            Ok(())
        })
    }

    fn work(&self, results: &mpsc::Sender<(usize, Option<Row<'f>>)>) {
        loop {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = self.jobs.get(index) else {
                return;
            };
            if results
                .send((index, self.attempt(job, &self.jobs[index..])))
                .is_err()
            {
                return;
            }
        }
    }

    /// Gives a job its share of the time that is left. What it does not use goes to the others.
    fn attempt(&self, job: &Job<'f>, left: &[Job]) -> Option<Row<'f>> {
        let (program, start) = (&job.file.program, Instant::now());
        let weight = |job: &Job| match job.role {
            Role::Contract => 1.0,
            _ => FUNCTION_WEIGHT,
        };
        let share =
            (self.workers as f64 * weight(job) / left.iter().map(weight).sum::<f64>()).min(1.0);
        let share = share * (1.0 - FUNCTION_WEIGHT);
        let contracts = self
            .jobs
            .iter()
            .filter(|job| matches!(job.role, Role::Contract));
        let threads = self.workers.div_ceil(contracts.count().max(1));
        let limit = self
            .deadline
            .map(|deadline| deadline.saturating_duration_since(start).mul_f64(share));
        let interrupted = || limit.is_some_and(|limit| start.elapsed() >= limit);
        let report = match job.role {
            Role::Skipped(reason) => Report::without_tests(Status::Skipped, reason.clone()),
            Role::Contract => falsify::test(
                program,
                job.id,
                Settings {
                    threads,
                    ..self.settings
                },
                &interrupted,
            ),
            Role::Function => {
                let settings = Settings {
                    tests: self
                        .settings
                        .tests
                        .min(DEFAULT_TESTS)
                        .div_ceil(FUNCTION_SHARE),
                    steps: self.settings.steps.min(DEFAULT_STEPS) / FUNCTION_SHARE as u64,
                    ..self.settings
                };
                Some(falsify::test(program, job.id, settings, &interrupted))
                    .filter(|report| report.status == Status::Failed)?
            }
        };
        Some(Row {
            path: &job.file.path,
            program,
            id: job.id,
            report,
            seconds: start.elapsed().as_secs_f64(),
        })
    }
}
