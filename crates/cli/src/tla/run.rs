//! `gainsay tla run`

use std::convert::Infallible;
use std::num::NonZero;
use std::thread;
use std::time::{Duration, Instant};

use clap::Args;
use gainsay_tla_campaign::corpus::create;
use gainsay_tla_campaign::{CheckerName, Corpus, Plan, Shard, Summary};

use super::options::{CorpusOption, HowOption, SignatureOption, ToolOptions, stop_on_signal};
use super::progress::Progress;
use super::summary;
use crate::exit::{CommandResult, Conclusion, Failure};
use crate::output;

const DEFAULT_TIME: Duration = Duration::from_secs(60);

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    corpus: CorpusOption,
    #[command(flatten)]
    how: HowOption,
    /// Stop after this long, such as 30s or 10m [default: 1m, unless --max-entries is given]
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// Stop after this many entries
    #[arg(long, value_name = "N")]
    max_entries: Option<u64>,
    /// The seed of the entries [default: the corpus's last seed, or a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Take only the Ith of N parts of the seed's entries; --max-entries then counts all parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Keep at most this many CPUs busy [default: all]
    #[arg(long, value_name = "N")]
    max_cpus: Option<NonZero<usize>>,
    /// Go on where the last run stopped, which is also the default
    #[arg(long = "continue")]
    resume: bool,
    /// The checkers to use, or `none` to compare the library's two sides in gainsay's evaluator
    /// [default: every checker that can be run]
    #[arg(long, value_name = "tlc,apalache,generic|none", value_parser = checkers)]
    checkers: Option<Chosen>,
    #[command(flatten)]
    tools: ToolOptions,
    #[command(flatten)]
    signatures: SignatureOption,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone)]
struct Chosen(Vec<CheckerName>);

fn checkers(text: &str) -> Result<Chosen, Infallible> {
    let names = text.split(',').filter(|_| text != "none");
    Ok(Chosen(
        names.map(|name| name.trim().to_owned().into()).collect(),
    ))
}

impl Run {
    pub fn run(self) -> CommandResult {
        let started = Instant::now();
        let stop = stop_on_signal()?;
        let folder = &self.corpus.folder;
        if !Corpus::exists(folder) {
            create(folder, None, None, &[])?;
            output::message(format!(
                "Made the corpus {}, with the built-in library.",
                folder.display()
            ));
        }
        let corpus = Corpus::open(folder)?;
        let cpus = thread::available_parallelism().ok();
        let plan = Plan {
            started,
            time: self
                .time
                .or(self.max_entries.is_none().then_some(DEFAULT_TIME)),
            max_entries: self.max_entries,
            seed: self.seed,
            shard: self.shard,
            max_cpus: self
                .max_cpus
                .into_iter()
                .chain(cpus)
                .min()
                .map_or(1, NonZero::get),
            checkers: self.checkers.map(|chosen| chosen.0),
            jars: self.tools.jars,
            signatures: self.signatures.load(&corpus)?,
        };
        let mut progress = Progress::new(plan.time);
        let summary =
            gainsay_tla_campaign::run(&corpus, &plan, &stop, &mut |event| progress.show(event))?;
        drop(progress);
        match self.json {
            true => output::json(&summary)?,
            false => output::text(&summary::of_run(&summary))?,
        }
        conclusion(&summary)
    }
}

/// A run in which a checker compared nothing must not pass, or a CI job that lost its jar would.
fn conclusion(summary: &Summary) -> CommandResult {
    if summary.checkers.is_empty() && !summary.absent.is_empty() {
        let advice = CheckerName::Tlc.how_to_get();
        return Err(Failure::Unable(format!(
            "error: no checker was tested, since {advice}"
        )));
    }
    if summary
        .findings
        .iter()
        .any(|finding| finding.known.is_none())
    {
        return Ok(Conclusion::Found);
    }
    match summary
        .checkers
        .iter()
        .find(|(_, counts)| counts.compared == 0)
    {
        Some((name, _)) => unfinished(&format!("{name} answered no entry")),
        None if summary.entries == 0 => unfinished("no entry was tested"),
        None if summary.findings.is_empty() && summary.pending > 0 => {
            unfinished("no disagreement has been triaged")
        }
        None => Ok(Conclusion::NothingFound),
    }
}

fn unfinished(problem: &str) -> CommandResult {
    Err(Failure::Unable(format!(
        "error: {problem}\nhelp: allow more with --time or --max-entries"
    )))
}
