//! The `gainsay` command: arguments and rendering, nothing else.

mod exit;
mod tla;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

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
}

fn main() -> ExitCode {
    let result = match Arguments::parse().language {
        Language::Tla(command) => command.run(),
    };
    exit::code(result)
}
