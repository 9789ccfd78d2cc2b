//! `gainsay fstar test`: its options, what it loads, and how it ends.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use clap::Args;
use gainsay_fstar_falsify::{Settings, Status};
use gainsay_fstar_semantics::SYNTAX_ERROR;
use gainsay_fstar_semantics::contract::Role;

use super::junit;
use super::load::{Includes, modules_under, write};
use super::progress::Progress;
use super::report::{self, Row};
use super::schedule::{DEFAULT_STEPS, DEFAULT_TESTS, File, Job, Schedule};
use crate::exit::{CommandResult, Conclusion, Failure};
use crate::output;

/// By default, tests beyond these are run only if they are cheap.
const SUFFICIENT_TESTS: usize = 1000;
/// The work allowed for each test that `--tests` asks for.
const STEPS_PER_TEST: u64 = 4_000;
/// Under `--time` alone. Each input is remembered, so there must be a limit.
const MOST_TESTS: usize = 10_000_000;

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
    let deadline = arguments.time.and_then(|time| start.checked_add(time));
    let schedule = Schedule::new(jobs, workers, settings(arguments, seed), deadline);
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
        write(path, &junit::report(&rows, &replay))?;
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
            shell_words::quote(&folder.display().to_string())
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
            let role = match role {
                _ if only.is_empty() => role,
                _ if !only
                    .iter()
                    .any(|name| file.program[id].name == name.as_str()) =>
                {
                    continue;
                }
                Role::Function => Role::Contract,
                _ => role,
            };
            jobs.push(Job { file, id, role });
        }
    }
    let is_found = |name: &str| jobs.iter().any(|job| job.file.program[job.id].name == name);
    match only.iter().find(|name| !is_found(name)) {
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
