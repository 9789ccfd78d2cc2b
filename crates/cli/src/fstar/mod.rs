//! `gainsay fstar`: contracts from F* source, and their tests.

mod eval;
mod extract;
mod junit;
mod load;
mod progress;
mod qcheck;
mod report;
mod schedule;
mod test;

use clap::Subcommand;

use crate::exit::CommandResult;
use crate::manual::examples;

#[derive(Subcommand)]
pub enum Command {
    /// Look for inputs on which a lemma or a function breaks its contract
    #[command(after_help = examples(&[
        "fstar test Queue.fst --only merge_appends --time 10s",
        "fstar test src --include lib --seed 1 --junit contracts.xml",
    ]))]
    Test(test::Arguments),
    /// Print NAME_pre and NAME_post as boolean F*
    #[command(after_help = examples(&[
        "fstar extract Queue.fst merge_appends",
        "fstar extract Queue.fst --out checked/Queue.fst",
    ]))]
    Extract(extract::Arguments),
    /// Evaluate an expression in the scope of a file
    #[command(after_help = examples(&["fstar eval Contracts.fst 'largest_pre [2; 1]'"]))]
    Eval(eval::Arguments),
    /// Write a dune project that tests the contracts with QCheck
    #[command(after_help = examples(&[
        "fstar qcheck Merkle.fst --out tests",
        "fstar qcheck Merkle.fst --out tests --against Merkle_tree",
    ]))]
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
