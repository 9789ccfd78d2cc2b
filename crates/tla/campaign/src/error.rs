//! Why a command could not do its work.

use std::fmt::Display;
use std::path::Path;

use gainsay_base::{Diagnostic, Sources};
use gainsay_tla_checkers::{BadJar, BadJava, Halt};
use gainsay_tla_generate::Unreachable;
use rusqlite::ErrorCode;

/// Each holds the whole message, with the place and the remedy.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file, a setting or an argument is wrong.
    #[error("{0}")]
    Input(String),
    /// A tool is missing or broken, or the machine refused something.
    #[error("{0}")]
    Unable(String),
    /// The campaign's time is up, or it was interrupted. This ends a lane, never a command.
    #[error("the campaign was stopped")]
    Stopped,
}

impl Error {
    pub(crate) fn input(message: impl Display) -> Error {
        Error::Input(format!("error: {message}"))
    }

    pub(crate) fn unable(message: impl Display) -> Error {
        Error::Unable(format!("error: {message}"))
    }

    pub(crate) fn located(diagnostics: &[Diagnostic], sources: &Sources) -> Error {
        Error::Input(Diagnostic::render_all(diagnostics, sources))
    }

    pub(crate) fn reading(path: &Path) -> impl FnOnce(std::io::Error) -> Error {
        move |cause| Error::input(format!("cannot read {}: {cause}", path.display()))
    }

    /// A failure of the store in the file that `name` stands for.
    pub(crate) fn storing(name: impl Display, cause: &rusqlite::Error) -> Error {
        let help = match cause.sqlite_error_code() {
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => {
                "\nhelp: make room on its disk; the next run goes on from what is stored"
            }
            Some(ErrorCode::ReadOnly) => "\nhelp: use a copy of the corpus that you may write",
            Some(ErrorCode::DatabaseBusy) => "\nhelp: end the program that keeps it locked",
            _ => "",
        };
        Error::unable(format!("cannot use {name}: {cause}{help}"))
    }

    pub(crate) fn writing(path: &Path) -> impl FnOnce(std::io::Error) -> Error {
        move |cause| Error::unable(format!("cannot write {}: {cause}", path.display()))
    }
}

impl From<BadJar> for Error {
    fn from(cause: BadJar) -> Error {
        Error::unable(format!(
            "{cause}\nhelp: `gainsay tla tools install` fetches the official releases"
        ))
    }
}

impl From<BadJava> for Error {
    fn from(cause: BadJava) -> Error {
        Error::unable(cause)
    }
}

impl From<Halt> for Error {
    fn from(cause: Halt) -> Error {
        match cause {
            Halt::Stopped => Error::Stopped,
            _ => Error::unable(cause),
        }
    }
}

impl From<Unreachable> for Error {
    fn from(cause: Unreachable) -> Error {
        let help = match cause {
            Unreachable::Richness { .. } => {
                "in config.toml, lower `pbt.richness_cohorts`, or allow more nodes or collections"
            }
            Unreachable::Machine { .. } => {
                "in config.toml, allow more nodes, or ignore less: actions need `action` and `bool_logic`"
            }
        };
        Error::input(format!("{cause}\nhelp: {help}"))
    }
}

impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Error {
        Error::storing("the corpus's corpus.sqlite", &cause)
    }
}
