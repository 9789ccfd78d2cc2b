//! `gainsay tla init`

use std::path::PathBuf;

use clap::Args;
use gainsay_tla_campaign::corpus::create;

use super::options::{CorpusOption, HowOption, ToolOptions};
use crate::exit::{CommandResult, Conclusion};
use crate::output;

#[derive(Args)]
pub struct Init {
    #[command(flatten)]
    corpus: CorpusOption,
    /// A library file [default: the built-in recursion library]
    #[arg(long, value_name = "FILE")]
    library: Option<PathBuf>,
    /// A file whose table `[generic]` describes another checker
    #[arg(long, value_name = "FILE")]
    generic: Option<PathBuf>,
    #[command(flatten)]
    how: HowOption,
    #[command(flatten)]
    tools: ToolOptions,
}

impl Init {
    pub fn run(self) -> CommandResult {
        let folder = &self.corpus.folder;
        let created = create(
            folder,
            self.library.as_deref(),
            self.generic.as_deref(),
            &self.tools.jars,
        )?;
        created.warnings.iter().for_each(output::message);
        output::line(format!(
            "Made the corpus {}, with {} library operators.",
            folder.display(),
            created.operators
        ))?;
        Ok(Conclusion::NothingFound)
    }
}
