//! `gainsay tla merge`

use std::path::PathBuf;

use clap::Args;
use gainsay_tla_campaign::corpus::merge;

use super::options::{CorpusOption, SignatureOption};
use super::summary;
use crate::exit::{CommandResult, Conclusion};
use crate::output;

#[derive(Args)]
pub struct Merge {
    #[command(flatten)]
    corpus: CorpusOption,
    /// The corpora to add, which are not changed
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    signatures: SignatureOption,
}

impl Merge {
    pub fn run(self) -> CommandResult {
        let corpus = merge(&self.corpus.folder, &self.shards)?;
        let findings = self.signatures.load(&corpus)?.summaries(&corpus)?;
        output::text(&summary::of_findings(&findings))?;
        match corpus.store()?.pending_count()? {
            0 => {}
            count => output::message(format!(
                "note: {count} disagreements are pending, and the next run goes on with them"
            )),
        }
        Ok(Conclusion::NothingFound)
    }
}
