//! `gainsay tla`: one module for each subcommand.

use clap::Subcommand;

use crate::exit::CommandResult;

#[derive(Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> CommandResult {
        match self {}
    }
}
