//! `gainsay tla list`

use clap::Args;
use gainsay_tla_campaign::corpus::Record;
use gainsay_tla_campaign::{CheckerName, Corpus, FindingSummary};
use serde::Serialize;

use super::options::{CorpusOption, SignatureOption};
use super::summary;
use crate::exit::{CommandResult, Conclusion};
use crate::output;

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    corpus: CorpusOption,
    #[command(flatten)]
    signatures: SignatureOption,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listing {
    findings: Vec<FindingSummary>,
    entries: Vec<ListedEntry>,
}

#[derive(Serialize)]
struct ListedEntry {
    id: String,
    checkers: Vec<CheckerName>,
    nodes: usize,
    /// A finding's id, "pending", or none if no answer was wrong.
    finding: Option<String>,
}

impl List {
    pub fn run(self) -> CommandResult {
        let corpus = Corpus::open(&self.corpus.folder)?;
        let store = corpus.store()?;
        let listed = |(record, finding): (Record, _)| ListedEntry {
            checkers: record.answered_by(),
            id: record.id,
            nodes: record.entry.nodes,
            finding,
        };
        let listing = Listing {
            findings: self.signatures.load(&corpus)?.summaries(&corpus)?,
            entries: store.entries("")?.into_iter().map(listed).collect(),
        };
        match self.json {
            true => output::json(&listing)?,
            false => output::text(&text(&listing))?,
        }
        Ok(Conclusion::NothingFound)
    }
}

fn text(listing: &Listing) -> String {
    let mut text = summary::of_findings(&listing.findings);
    text += &format!("\n{} entries are kept.\n", listing.entries.len());
    for ListedEntry {
        id,
        checkers,
        nodes,
        finding,
    } in &listing.entries
    {
        let checkers: Vec<String> = checkers.iter().map(CheckerName::to_string).collect();
        let line = format!(
            "{id}  {nodes:>3} nodes  {:<12}  {}",
            checkers.join(","),
            finding.as_deref().unwrap_or_default()
        );
        text.extend([line.trim_end(), "\n"]);
    }
    text
}
