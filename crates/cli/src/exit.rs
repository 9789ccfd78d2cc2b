//! How a command ends, and the exit code that says so.

use std::process::ExitCode;

use crate::output;

/// A command that did its work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    NothingFound,
    Found,
}

/// A command that did not, with the whole message for standard error.
#[derive(Debug)]
pub enum Failure {
    BadInput(String),
    /// The input is fine, but a tool is missing or broken, or nothing could be tested.
    Unable(String),
}

pub type CommandResult = Result<Conclusion, Failure>;

pub fn code(result: CommandResult) -> ExitCode {
    let (code, message) = match result {
        Ok(Conclusion::NothingFound) => return ExitCode::SUCCESS,
        Ok(Conclusion::Found) => return ExitCode::from(1),
        Err(Failure::BadInput(message)) => (2, message),
        Err(Failure::Unable(message)) => (3, message),
    };
    output::message(message);
    ExitCode::from(code)
}
