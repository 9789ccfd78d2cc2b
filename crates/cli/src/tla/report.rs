//! `gainsay tla report`

use std::fs;
use std::path::PathBuf;

use clap::Args;
use gainsay_tla_campaign::{Corpus, report};

use super::options::{CorpusOption, SignatureOption};
use crate::exit::{CommandResult, Conclusion, Failure};
use crate::output;

#[derive(Args)]
pub struct Report {
    #[command(flatten)]
    corpus: CorpusOption,
    /// Where to write the page [default: report.html in the corpus]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    signatures: SignatureOption,
}

impl Report {
    pub fn run(self) -> CommandResult {
        let corpus = Corpus::open(&self.corpus.folder)?;
        let page = report::page(&corpus, &self.signatures.load(&corpus)?)?;
        let path = self.out.unwrap_or(corpus.folder.join("report.html"));
        fs::write(&path, page).map_err(|cause| {
            let help = "--out names another file";
            Failure::Unable(format!(
                "error: cannot write {}: {cause}\nhelp: {help}",
                path.display()
            ))
        })?;
        output::line(path.display())?;
        Ok(Conclusion::NothingFound)
    }
}
