//! `gainsay tla`: one module for each subcommand.

mod load;
mod parse;

use clap::Subcommand;

use crate::exit::CommandResult;

#[derive(Subcommand)]
pub enum Command {
    /// Check the syntax of modules
    Parse(parse::Parse),
}

impl Command {
    pub fn run(self) -> CommandResult {
        match self {
            Command::Parse(command) => command.run(),
        }
    }
}
