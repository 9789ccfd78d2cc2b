//! The `gainsay` command: arguments and rendering, nothing else.

mod exit;
mod fstar;
mod output;
mod tla;

use std::panic::resume_unwind;
use std::process::ExitCode;
use std::thread;

use clap::{Parser, Subcommand};

use exit::Failure;

/// Enough for every pass over a tree as deep as the parsers let through.
const STACK_BYTES: usize = 256 << 20;

/// Finds counterexamples where formal methods are taken on trust.
#[derive(Parser)]
#[command(name = "gainsay", version)]
struct Arguments {
    #[command(subcommand)]
    language: Language,
}

#[derive(Subcommand)]
enum Language {
    /// Test TLA+ model checkers against each other
    #[command(subcommand)]
    Tla(tla::Command),
    /// Turn F* types into executable contracts, and test them
    #[command(subcommand)]
    Fstar(fstar::Command),
}

fn main() -> ExitCode {
    let language = Arguments::parse().language;
    let run = move || match language {
        Language::Tla(command) => command.run(),
        Language::Fstar(command) => command.run(),
    };
    let result = match thread::Builder::new().stack_size(STACK_BYTES).spawn(run) {
        Ok(command) => command.join().unwrap_or_else(|panic| resume_unwind(panic)),
        Err(cause) => Err(Failure::Unable(format!(
            "error: cannot start a thread: {cause}"
        ))),
    };
    exit::code(result)
}
