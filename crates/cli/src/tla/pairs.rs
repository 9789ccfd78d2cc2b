//! `gainsay tla pairs`: tests that folds equal the recursive operators that they replace.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{env, fs, io, path, thread};

use clap::Args;
use gainsay_base::Sources;
use gainsay_tla_campaign::{Config, library};
use gainsay_tla_checkers::tlc;
use gainsay_tla_pairs::{Report, Root, SelfTest, Setting, Status, Suite, read_config};
use serde_json::json;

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
    #[arg(long, value_name = "FILE", value_parser = module_file)]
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
        for warning in &loaded.suite.warnings {
            eprintln!("{}", warning.render(&loaded.sources));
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
            eprintln!("note: --time cut the search short, so another run may get further");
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
            write_self_test(file, &loaded, &reports)?;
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
        for warning in &prepared.warnings {
            eprintln!("{warning}");
        }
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

fn module_file(text: &str) -> Result<PathBuf, &'static str> {
    let file = PathBuf::from(text);
    let name = module_name(&file);
    let is_name = name
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && name.bytes().any(|byte| byte.is_ascii_alphabetic());
    match is_name && text.ends_with(".tla") {
        true => Ok(file),
        false => Err("expected a file that is named after a module, such as SelfTest.tla"),
    }
}

fn module_name(file: &Path) -> &str {
    file.file_stem()
        .and_then(|stem| stem.to_str())
        .unwrap_or_default()
}

fn absolute(path: &Path) -> PathBuf {
    (fs::canonicalize(path).or_else(|_| path::absolute(path))).unwrap_or_else(|_| path.to_owned())
}

fn folder_of(file: &Path) -> PathBuf {
    absolute(&Path::new(".").join(file).with_file_name(""))
}

fn to_json(
    reports: &[Report],
    loaded: &Loaded,
    start: Instant,
    complete: bool,
) -> serde_json::Value {
    let place = |span| loaded.sources.place(span).map(|place| place.to_string());
    let operator = |report: &Report| {
        let witness = report.witness.as_ref();
        let side = |side: usize| {
            let outcome = witness?.outcomes[side].to_string();
            Some(json!({ "outcome": outcome, "place": place(report.places[side].span) }))
        };
        let arguments =
            witness.map(|it| Vec::from_iter(it.arguments.iter().map(ToString::to_string)));
        json!({
            "name": report.name.as_str(),
            "status": report.status.name(),
            "tested": report.tested,
            "arguments": arguments,
            "reason": report.reason,
            "recursive": side(0),
            "fold": side(1),
            "notes": report.notes,
        })
    };
    let warnings = loaded.suite.warnings.iter();
    let warnings = warnings.map(|it| json!({ "message": it.message, "place": place(it.span) }));
    json!({
        "operators": Vec::from_iter(reports.iter().map(operator)),
        "warnings": Vec::from_iter(warnings),
        "complete": complete,
        "seconds": start.elapsed().as_secs_f64(),
    })
}

/// What was skipped and why, a row for each other operator, each fault at its lines, and counts.
fn to_text(reports: &[Report], sources: &Sources) -> String {
    let (skipped, tested): (Vec<&Report>, Vec<&Report>) = reports
        .iter()
        .partition(|report| report.status == Status::Skipped);
    let mut sections = vec![skipped_rows(&skipped), tested_rows(&tested)];
    for report in &tested {
        if let Some(witness) = &report.witness {
            let mut text = format!("{}: {}\n", report.status.name(), witness.call(report.name));
            text.extend(
                report
                    .places
                    .iter()
                    .map(|place| place.render(sources) + "\n"),
            );
            sections.push(text);
        }
    }
    let mut statuses: Vec<Status> = reports.iter().map(|report| report.status).collect();
    statuses.sort();
    let count = |same: &[Status]| format!("{} {}", same.len(), same[0].name());
    let counts: Vec<String> = statuses.chunk_by(PartialEq::eq).map(count).collect();
    let tuples: u64 = tested.iter().map(|report| report.tested).sum();
    if tuples > 0 {
        sections.push(format!(
            "{}; {tuples} argument tuples tested\n",
            counts.join(", ")
        ));
    }
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

/// A row for each reason, since a specification has many actions.
fn skipped_rows(reports: &[&Report]) -> String {
    let mut names: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for report in reports {
        let reason = report.reason.as_deref().unwrap_or_default();
        names.entry(reason).or_default().push(report.name.as_str());
    }
    let row =
        |(reason, names): (&str, Vec<&str>)| format!("skipped {}: {reason}\n", names.join(", "));
    names.into_iter().map(row).collect()
}

fn tested_rows(reports: &[&Report]) -> String {
    let widest = |cell: fn(&Report) -> usize| reports.iter().map(|it| cell(it)).max().unwrap_or(0);
    let (first, second) = (
        widest(|it| it.name.len()),
        widest(|it| it.status.name().len()),
    );
    let row = |name: &str, status: &str, detail: &str| {
        format!("{name:first$}  {status:second$}  {detail}\n")
    };
    let mut rows = String::new();
    for report in reports {
        let detail = match &report.witness {
            Some(witness) => witness.call(report.name),
            None => format!("{} tested", report.tested),
        };
        rows += &row(&report.name, report.status.name(), &detail);
        rows.extend(
            report
                .notes
                .iter()
                .map(|note| row("", "", &format!("note: {note}"))),
        );
    }
    rows
}

/// Writes the module, its configuration, and Apalache's modules in a form that TLC can run.
fn write_self_test(file: &Path, loaded: &Loaded, reports: &[Report]) -> Result<(), Failure> {
    let self_test = loaded.suite.self_test(module_name(file), reports);
    let files = [
        (file.to_owned(), &self_test.module),
        (file.with_extension("cfg"), &self_test.configuration),
    ];
    for (file, _) in &files {
        if fs::read_to_string(file).is_ok_and(|old| !SelfTest::may_replace(&old)) {
            let file = file.display();
            let message = format!("error: {file} is not a self-test, so it is not overwritten");
            return Err(Failure::BadInput(message));
        }
    }
    let mut roots: Vec<PathBuf> = loaded.roots.iter().map(|root| absolute(root)).collect();
    // Beside the user's modules, these would hide Apalache's own from Apalache.
    let mut support = folder_of(file);
    if roots.contains(&support) {
        support = absolute(&file.with_extension("modules"));
    }
    let write = || -> io::Result<()> {
        fs::create_dir_all(&support)?;
        for (name, text) in tlc::MODULES {
            if !support.join(name).exists() {
                fs::write(support.join(name), text)?;
            }
        }
        files
            .iter()
            .try_for_each(|(file, text)| fs::write(file, text))
    };
    let file = file.display();
    write().map_err(|cause| Failure::Unable(format!("error: cannot write {file}: {cause}")))?;
    roots.dedup();
    roots.extend([support, "tla2tools.jar".into()]);
    let class_path = env::join_paths(roots).unwrap_or_default();
    let class_path = class_path.display();
    eprintln!("Wrote {file}. To run it: java -cp '{class_path}' tlc2.TLC '{file}'");
    Ok(())
}
