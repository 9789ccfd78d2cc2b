//! A corpus as one HTML page that needs no other file and runs no script.
//!
//! The template escapes every value, and nothing here marks one as safe.

mod coverage;
mod history;
mod mechanism;
mod nestings;
mod plot;
mod timeline;

use std::collections::BTreeMap;

use coverage::Coverage;
use history::History;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, UndefinedBehavior};
use plot::{Plot, grouped};
use serde::Serialize;
pub(crate) use timeline::{Run, Timeline};

use crate::known::{Signatures, is_web_address};
use crate::{Corpus, Error, FindingSummary};

#[derive(Serialize)]
struct Page<'a> {
    version: &'static str,
    corpus: String,
    seconds: f64,
    entries: u64,
    pending: u32,
    new: Vec<&'a FindingSummary>,
    known: Vec<&'a FindingSummary>,
    /// Why the blame falls where it does, by a finding's id.
    reasoning: BTreeMap<String, Vec<String>>,
    discoveries: &'a BTreeMap<&'a str, f64>,
    throughput: Vec<Plot>,
    discovery: Plot,
    coverage: Coverage,
    nestings: Vec<nestings::Matrix<'a>>,
    runs: &'a [Run],
}

pub fn page(corpus: &Corpus, signatures: &Signatures) -> Result<String, Error> {
    let store = corpus.store()?;
    let runs: Vec<Run> = store.runs()?;
    let findings = signatures.summaries(corpus)?;
    let history = History::new(&runs);
    let coverage = Coverage::new(&runs, &corpus.library(&[])?.library);
    let (known, new) = findings.iter().partition(|one| one.known.is_some());
    let page = Page {
        version: env!("CARGO_PKG_VERSION"),
        corpus: corpus.folder.display().to_string(),
        seconds: history.seconds(),
        entries: runs.iter().map(|run| run.entries).sum(),
        pending: store.pending_count()?,
        new,
        known,
        reasoning: (store.findings()?.into_iter())
            .map(|(finding, _)| (finding.id, finding.reasoning))
            .collect(),
        discoveries: &history.discoveries,
        throughput: history.throughput(&coverage.checkers),
        discovery: history.discovery(&findings),
        coverage,
        nestings: nestings::matrices(&runs),
        runs: &runs,
    };
    render(&page).map_err(|cause| Error::unable(format!("cannot lay out the report: {cause}")))
}

fn render(page: &Page) -> Result<String, minijinja::Error> {
    let mut environment = Environment::new();
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_syntax(
        SyntaxConfig::builder()
            .trim_blocks(true)
            .lstrip_blocks(true)
            .build()?,
    );
    environment.add_filter("grouped", grouped);
    environment.add_filter("duration", duration);
    environment.add_test("web_address", is_web_address);
    environment.render_str(include_str!("page.html"), Serde(page))
}

fn duration(seconds: f64) -> String {
    match seconds.round() as u64 {
        0..60 => format!("{seconds:.1} s"),
        whole @ 60..3_600 => format!("{} min {} s", whole / 60, whole % 60),
        whole => format!("{} h {} min", whole / 3_600, whole / 60 % 60),
    }
}
