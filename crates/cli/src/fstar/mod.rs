//! `gainsay fstar`: contracts from F* source, and their tests.

mod eval;
mod extract;
mod load;
mod progress;
mod qcheck;
mod report;
mod test;

use clap::Subcommand;

use crate::exit::CommandResult;

#[derive(Subcommand)]
pub enum Command {
    /// Look for inputs on which a lemma or a function breaks its contract
    Test(test::Arguments),
    /// Print NAME_pre and NAME_post as boolean F*
    Extract(extract::Arguments),
    /// Evaluate an expression in the scope of a file
    Eval(eval::Arguments),
    /// Write a dune project that tests the contracts with QCheck
    Qcheck(qcheck::Arguments),
}

impl Command {
    pub fn run(self) -> CommandResult {
        match self {
            Command::Test(arguments) => test::run(&arguments),
            Command::Extract(arguments) => extract::run(&arguments),
            Command::Eval(arguments) => eval::run(&arguments),
            Command::Qcheck(arguments) => qcheck::run(&arguments),
        }
    }
}
