//! `gainsay tla pairs`: tests that folds equal the recursive operators that they replace.

mod render;
mod self_test;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{fs, path, thread};

use clap::Args;
use gainsay_base::{Diagnostic, Sources};
use gainsay_tla_campaign::{Config, library};
use gainsay_tla_pairs::{Root, Setting, Status, Suite, read_config};
use render::{to_json, to_text};

use super::load;
use crate::exit::{CommandResult, Conclusion, Failure};
use crate::output;

/// The work for each millisecond of `--time`. It takes a fraction of that, so that on a busy
/// machine too the work ends the search, and not the clock.
const STEPS_PER_MILLISECOND: u64 = 4_000;

#[derive(Args)]
pub struct Pairs {
    /// The module with the recursive definitions
    #[arg(value_name = "RECURSIVE.tla", required_unless_present = "library")]
    recursive: Option<PathBuf>,
    /// The module with the folds
    #[arg(value_name = "FOLDS.tla", required_unless_present = "library")]
    folds: Option<PathBuf>,
    /// Test the pairs of a library file instead
    #[arg(long, value_name = "FILE", conflicts_with_all = ["recursive", "config", "constants"])]
    library: Option<PathBuf>,
    /// A TLC configuration file that gives the constants
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The value of a constant, such as N=3 or 'Nodes={a, b}'
    #[arg(long = "const", value_name = "NAME=EXPR", value_parser = named_expression)]
    constants: Vec<(String, String)>,
    /// A folder or JAR to search for modules, after the file's own folder
    #[arg(long = "include", value_name = "DIR")]
    includes: Vec<PathBuf>,
    /// Also write a module in which TLC compares the two sides
    #[arg(long, value_name = "FILE", value_parser = self_test::module_file)]
    self_test: Option<PathBuf>,
    /// Take at most this long; more time buys more arguments
    #[arg(long, default_value = "10s", value_parser = humantime::parse_duration)]
    time: Duration,
    /// The work to do, in steps of the evaluator [default: 4000000 for each second of --time]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Test this many operators at once, which changes no result [default: all CPUs]
    #[arg(long, value_name = "N")]
    max_cpus: Option<NonZeroUsize>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

struct Loaded {
    suite: Suite,
    sources: Sources,
    /// The folders and JARs that hold the modules.
    roots: Vec<PathBuf>,
}

impl Pairs {
    pub fn run(self) -> CommandResult {
        let start = Instant::now();
        let loaded = match &self.library {
            Some(file) => self.load_library(file)?,
            None => self.load_modules()?,
        };
        if !loaded.suite.warnings.is_empty() {
            output::message(Diagnostic::render_all(
                &loaded.suite.warnings,
                &loaded.sources,
            ));
        }
        let stopped = OnceLock::new();
        let must_stop = || start.elapsed() >= self.time && *stopped.get_or_init(|| true);
        let cpus = self.max_cpus.or(thread::available_parallelism().ok());
        let threads = cpus.map_or(1, NonZeroUsize::get);
        let milliseconds = u64::try_from(self.time.as_millis()).unwrap_or(u64::MAX);
        let steps = milliseconds.saturating_mul(STEPS_PER_MILLISECOND);
        let steps = self.steps.unwrap_or(steps);
        let reports = loaded.suite.test(steps, threads, &must_stop);
        let is_cut_short = stopped.get().is_some();
        if is_cut_short {
            output::message("note: --time cut the search short, so another run may get further");
        }
        match self.json {
            true => output::json(&to_json(&reports, &loaded, start, !is_cut_short))?,
            false => output::text(&to_text(&reports, &loaded.sources))?,
        }
        if reports
            .iter()
            .all(|report| report.status == Status::Skipped)
        {
            let cause = match reports.is_empty() {
                true => "no operator has a definition of its own on each side",
                false => "every operator was skipped",
            };
            return Err(Failure::Unable(format!(
                "error: nothing was tested: {cause}"
            )));
        }
        if let Some(file) = &self.self_test {
            self_test::write(file, &loaded, &reports)?;
        }
        match reports.iter().any(|report| report.witness.is_some()) {
            true => Ok(Conclusion::Found),
            false => Ok(Conclusion::NothingFound),
        }
    }

    fn load_library(&self, file: &Path) -> Result<Loaded, Failure> {
        load::check_includes(&self.includes)?;
        let mut config = Config::read(file)?;
        for include in &self.includes {
            config.include(absolute(include));
        }
        let prepared = library::prepare(&config, &[])?;
        prepared.warnings.iter().for_each(output::message);
        Ok(Loaded {
            suite: Suite::of_library(prepared.library),
            sources: prepared.sources,
            roots: config.class_path()?,
        })
    }

    fn load_modules(&self) -> Result<Loaded, Failure> {
        let mut sources = Sources::default();
        let files = [&self.recursive, &self.folds].map(|file| file.clone().unwrap_or_default());
        let mut root = |file: &Path| -> Result<Root, Failure> {
            Ok(Root {
                spec: load::spec(file, &self.includes, &mut sources)?,
                module: load::module(file, &mut sources)?,
            })
        };
        let roots = [root(&files[0])?, root(&files[1])?];
        let mut settings = Vec::new();
        if let Some(file) = &self.config {
            let source = load::source(file, &mut sources)?;
            settings = read_config(&sources, source).map_err(|it| load::rejected(&it, &sources))?;
        }
        for (name, expression) in &self.constants {
            settings.push(Setting::expression(name, expression, &mut sources));
        }
        let suite = Suite::of_modules(roots, &settings, &mut sources)
            .map_err(|error| load::rejected(&error, &sources))?;
        let folders = files.iter().map(|file| folder_of(file));
        Ok(Loaded {
            suite,
            sources,
            roots: folders.chain(self.includes.iter().cloned()).collect(),
        })
    }
}

fn named_expression(text: &str) -> Result<(String, String), &'static str> {
    let (name, expression) = text.split_once('=').ok_or("expected NAME=EXPR")?;
    Ok((name.trim().to_owned(), expression.to_owned()))
}

fn absolute(path: &Path) -> PathBuf {
    (fs::canonicalize(path).or_else(|_| path::absolute(path))).unwrap_or_else(|_| path.to_owned())
}

fn folder_of(file: &Path) -> PathBuf {
    absolute(&Path::new(".").join(file).with_file_name(""))
}
