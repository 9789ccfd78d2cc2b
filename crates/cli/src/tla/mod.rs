//! `gainsay tla`: one module for each subcommand.

mod eval;
mod load;
mod parse;
mod typecheck;

use clap::Subcommand;

use crate::exit::CommandResult;

#[derive(Subcommand)]
pub enum Command {
    /// Evaluate a constant expression
    Eval(eval::Eval),
    /// Check the syntax of modules
    Parse(parse::Parse),
    /// Infer the types of a module, as Apalache understands them
    Typecheck(typecheck::Typecheck),
}

impl Command {
    pub fn run(self) -> CommandResult {
        match self {
            Command::Eval(command) => command.run(),
            Command::Parse(command) => command.run(),
            Command::Typecheck(command) => command.run(),
        }
    }
}
