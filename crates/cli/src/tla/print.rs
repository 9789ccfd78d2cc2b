//! `gainsay tla print`

use clap::Args;
use gainsay_tla_campaign::corpus::Kept;
use gainsay_tla_campaign::{Corpus, plain_text};
use gainsay_tla_checkers::{Linkage, Naming, apalache, tlc};

use super::options::CorpusOption;
use crate::exit::{CommandResult, Conclusion, Failure};
use crate::output;

#[derive(Args)]
pub struct Print {
    #[command(flatten)]
    corpus: CorpusOption,
    /// The module FuzzInput for TLC, with Init, Next and Inv
    #[arg(long, group = "form")]
    spec: bool,
    /// The same as JSON for Apalache
    #[arg(long, group = "form")]
    apalache_ir: bool,
    /// Its seed, index and richness and each checker's answer, as JSON
    #[arg(long, group = "form")]
    envelope: bool,
    /// The id of an entry or a finding, or the start of one
    entry: String,
}

impl Print {
    pub fn run(self) -> CommandResult {
        let corpus = Corpus::open(&self.corpus.folder)?;
        let Kept { record, .. } = corpus.find(&self.entry)?;
        let Some(record) = record else {
            let message = "has no entry to print, since the pair's typed side has no value there";
            return Err(Failure::BadInput(format!(
                "error: {} {message}",
                self.entry
            )));
        };
        if self.envelope {
            output::json(&record)?;
            return Ok(Conclusion::NothingFound);
        }
        let library = corpus.library(&[])?.library;
        let entry = record.entry.load(&library)?;
        let linkage = |naming| Linkage::new(&library, naming);
        if self.apalache_ir {
            let inexpressible =
                || Failure::Unable("error: Apalache's IR cannot express this entry".to_owned());
            let json = apalache::Module::new(&linkage(Naming::Mangled), &[&entry.plain()]).json();
            output::json(
                &json
                    .filter(|_| entry.ty.is_some())
                    .ok_or_else(inexpressible)?,
            )?;
        } else if self.spec {
            let plain = entry.plain();
            output::text(tlc::input(&linkage(Naming::Mangled), &plain, plain.route).module())?;
        } else {
            output::text(
                &(plain_text(&linkage(Naming::Plain), &entry.expression, &entry.variables) + "\n"),
            )?;
        }
        Ok(Conclusion::NothingFound)
    }
}
