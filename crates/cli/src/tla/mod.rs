//! `gainsay tla`: one module for each subcommand.

mod eval;
mod init;
mod list;
mod load;
mod merge;
mod options;
mod pairs;
mod parse;
mod print;
mod progress;
mod report;
mod run;
mod summary;
mod tools;
mod triage;
mod typecheck;

use clap::Subcommand;

use crate::exit::CommandResult;

#[derive(Subcommand)]
pub enum Command {
    /// Evaluate a constant expression
    Eval(eval::Eval),
    /// Make a corpus, with its own copy of a library
    Init(init::Init),
    /// Run a campaign: send generated entries to the checkers and compare their answers
    Run(run::Run),
    /// Join the corpora of a campaign's shards
    Merge(merge::Merge),
    /// Show a corpus's findings and entries
    List(list::List),
    /// Write one HTML page with a corpus's findings, throughput and coverage
    Report(report::Report),
    /// Print an entry, or a finding's reduced entry
    Print(print::Print),
    /// Show why an entry or a finding is blamed as it is, or whether another jar has it fixed
    Triage(triage::Triage),
    /// Install the checkers, or show those in use
    #[command(subcommand)]
    Tools(tools::Tools),
    /// Test that folds equal the recursive operators that they replace
    Pairs(pairs::Pairs),
    /// Check the syntax of modules
    Parse(parse::Parse),
    /// Infer the types of a module, as Apalache understands them
    Typecheck(typecheck::Typecheck),
}

impl Command {
    pub fn run(self) -> CommandResult {
        match self {
            Command::Eval(command) => command.run(),
            Command::Init(command) => command.run(),
            Command::Run(command) => command.run(),
            Command::Merge(command) => command.run(),
            Command::List(command) => command.run(),
            Command::Report(command) => command.run(),
            Command::Print(command) => command.run(),
            Command::Triage(command) => command.run(),
            Command::Tools(command) => command.run(),
            Command::Pairs(command) => command.run(),
            Command::Parse(command) => command.run(),
            Command::Typecheck(command) => command.run(),
        }
    }
}
