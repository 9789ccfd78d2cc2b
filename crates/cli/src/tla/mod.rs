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
use crate::manual::examples;

#[derive(Subcommand)]
pub enum Command {
    /// Evaluate a constant expression
    #[command(after_help = examples(&["tla eval 'SUBSET {1, 2}'", "tla eval --module Spec.tla 'Total(<<1, 2>>)'"]))]
    Eval(eval::Eval),
    /// Make a corpus, with its own copy of a library
    #[command(after_help = examples(&["tla init --corpus mine --library mine.toml", "tla init --generic tla-checker.toml"]))]
    Init(init::Init),
    /// Run a campaign: send generated entries to the checkers and compare their answers
    #[command(after_help = examples(&["tla run --time 10m", "tla run --checkers tlc --tool tla2tools=tla2tools.jar --seed 1 --max-entries 100000", "tla run --corpus part-3 --seed 7 --shard 3/8 --time 1h"]))]
    Run(run::Run),
    /// Join the corpora of a campaign's shards
    #[command(after_help = examples(&["tla merge --corpus all part-1 part-2"]))]
    Merge(merge::Merge),
    /// Show a corpus's findings and entries
    #[command(after_help = examples(&["tla list --corpus mine --json"]))]
    List(list::List),
    /// Write one HTML page with a corpus's findings, throughput and coverage
    #[command(after_help = examples(&["tla report --out report.html"]))]
    Report(report::Report),
    /// Print an entry, or a finding's reduced entry
    #[command(after_help = examples(&["tla print --spec tlc-917b"]))]
    Print(print::Print),
    /// Show why an entry or a finding is blamed as it is, or whether another jar has it fixed
    #[command(after_help = examples(&["tla triage apalache-4c7d --tool apalache=new/apalache.jar"]))]
    Triage(triage::Triage),
    /// Install the checkers, or show those in use
    #[command(subcommand)]
    #[command(after_help = examples(&["tla tools install", "tla tools list"]))]
    Tools(tools::Tools),
    /// Test that folds equal the recursive operators that they replace
    #[command(after_help = examples(&["tla pairs Spec.tla SpecFolds.tla --config Spec.cfg", "tla pairs --library mine.toml --self-test Check.tla"]))]
    Pairs(pairs::Pairs),
    /// Check the syntax of modules
    #[command(after_help = examples(&["tla parse Spec.tla SpecFolds.tla"]))]
    Parse(parse::Parse),
    /// Infer the types of a module, as Apalache understands them
    #[command(after_help = examples(&["tla typecheck SpecFolds.tla"]))]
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
