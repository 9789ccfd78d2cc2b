//! `gainsay tla parse`: checks the syntax of the named files, and opens no other.

use std::path::PathBuf;

use clap::Args;
use gainsay_base::Sources;

use super::load;
use crate::exit::{CommandResult, Conclusion, Failure};
use crate::output;

#[derive(Args)]
pub struct Parse {
    /// The modules to check
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Parse {
    pub fn run(self) -> CommandResult {
        let mut errors = Vec::new();
        for file in &self.files {
            if let Err(Failure::BadInput(error)) = load::module(file, &mut Sources::default()) {
                errors.push(error);
            }
        }
        if !errors.is_empty() {
            return Err(Failure::BadInput(errors.join("\n\n")));
        }
        match self.files.len() {
            1 => output::line("1 file has no syntax errors")?,
            count => output::line(format!("{count} files have no syntax errors"))?,
        }
        Ok(Conclusion::NothingFound)
    }
}
