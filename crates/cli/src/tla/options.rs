//! The options and the set-up that several of the campaign's commands share.

use std::path::PathBuf;

use clap::builder::{NonEmptyStringValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use gainsay_tla_campaign::known::Signatures;
use gainsay_tla_campaign::{Corpus, Error};
use gainsay_tla_checkers::{Stop, Tool};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::exit::Failure;

#[derive(Args)]
pub struct CorpusOption {
    /// The folder of the corpus
    #[arg(long = "corpus", value_name = "DIR", default_value = "corpus")]
    // It must be Unicode, since the JSON names the findings' folders.
    #[arg(value_parser = NonEmptyStringValueParser::new().map(PathBuf::from))]
    pub folder: PathBuf,
}

#[derive(Args)]
pub struct ToolOptions {
    /// A checker's jar: tla2tools=JAR or apalache=JAR
    #[arg(long = "tool", value_name = "NAME=JAR", value_parser = named_jar)]
    pub jars: Vec<(Tool, PathBuf)>,
}

#[derive(Args)]
pub struct SignatureOption {
    /// Recognise no known defect, so that every finding is new
    #[arg(long)]
    no_signatures: bool,
}

impl SignatureOption {
    pub fn load(&self, corpus: &Corpus) -> Result<Signatures, Error> {
        match self.no_signatures {
            true => Ok(Signatures::default()),
            false => Signatures::load(&corpus.config),
        }
    }
}

#[derive(Args)]
pub struct HowOption {
    /// How entries are made
    #[arg(long, value_enum, default_value = "pbt")]
    how: How,
}

#[derive(Clone, Copy, ValueEnum)]
enum How {
    /// At random, as in property-based testing
    Pbt,
}

/// On Ctrl-C a command ends its checkers and tidies up, where it would otherwise just die.
/// SIGHUP is left alone, since a handler would undo `nohup`.
pub fn stop_on_signal() -> Result<Stop, Failure> {
    let stop = Stop::default();
    // In this order, a second Ctrl-C ends it at once.
    flag::register_conditional_default(SIGINT, stop.flag())
        .and_then(|_| flag::register(SIGINT, stop.flag()))
        .and_then(|_| flag::register(SIGTERM, stop.flag()))
        .map_err(|cause| Failure::Unable(format!("error: cannot handle Ctrl-C: {cause}")))?;
    Ok(stop)
}

fn named_jar(text: &str) -> Result<(Tool, PathBuf), &'static str> {
    let named = |tool: Tool| {
        Some((
            tool,
            text.strip_prefix(tool.name())?.strip_prefix('=')?.into(),
        ))
    };
    Tool::ALL
        .into_iter()
        .find_map(named)
        .ok_or("expected tla2tools=JAR or apalache=JAR")
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            Error::Input(message) => Failure::BadInput(message),
            _ => Failure::Unable(error.to_string()),
        }
    }
}
