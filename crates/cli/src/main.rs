//! The `gainsay` command: arguments and rendering, nothing else.

mod exit;
mod fstar;
mod manual;
mod output;
mod tla;

use std::panic::resume_unwind;
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use exit::Failure;
use manual::examples;

/// Enough for every pass over a tree as deep as the parsers let through.
const STACK_BYTES: usize = 256 << 20;

/// Finds counterexamples where formal methods are taken on trust.
#[derive(Parser)]
#[command(name = "gainsay", version)]
#[command(after_help = examples(&["tla run --time 10m", "tla pairs Spec.tla SpecFolds.tla", "fstar test src"]))]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Test TLA+ model checkers against each other
    #[command(subcommand)]
    Tla(tla::Command),
    /// Turn F* types into executable contracts, and test them
    #[command(subcommand)]
    Fstar(fstar::Command),
    /// Print a completion script for a shell
    Completions { shell: Shell },
    /// Write the man pages into a folder
    Man { folder: PathBuf },
}

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let run = move || match command {
        Command::Tla(command) => command.run(),
        Command::Fstar(command) => command.run(),
        Command::Completions { shell } => manual::completions(shell, Arguments::command()),
        Command::Man { folder } => manual::pages(&folder, Arguments::command()),
    };
    let result = match thread::Builder::new().stack_size(STACK_BYTES).spawn(run) {
        Ok(command) => command.join().unwrap_or_else(|panic| resume_unwind(panic)),
        Err(cause) => Err(Failure::Unable(format!(
            "error: cannot start a thread: {cause}"
        ))),
    };
    exit::code(result)
}
