//! `gainsay tla`: one module for each subcommand.

mod eval;
mod load;
mod parse;

use clap::Subcommand;

use crate::exit::CommandResult;

#[derive(Subcommand)]
pub enum Command {
    /// Evaluate a constant expression
    Eval(eval::Eval),
    /// Check the syntax of modules
    Parse(parse::Parse),
}

impl Command {
    pub fn run(self) -> CommandResult {
        match self {
            Command::Eval(command) => command.run(),
            Command::Parse(command) => command.run(),
        }
    }
}
