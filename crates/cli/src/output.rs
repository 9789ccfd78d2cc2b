//! Results on standard output, and messages on standard error. A reader that has seen enough, like
//! `head`, is no error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::exit::Failure;

pub fn text(text: &str) -> Result<(), Failure> {
    written(text)
}

pub fn line(line: impl Display) -> Result<(), Failure> {
    written(format_args!("{line}\n"))
}

/// A log that is closed or full does not end the work, as it would with `eprintln!`.
pub fn message(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn written(result: impl Display) -> Result<(), Failure> {
    let mut output = BufWriter::new(io::stdout().lock());
    match write!(output, "{result}").and_then(|()| output.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(unwritable(cause)),
        _ => Ok(()),
    }
}

pub fn json(value: &impl Serialize) -> Result<(), Failure> {
    line(serde_json::to_string_pretty(value).map_err(|cause| unwritable(cause.into()))?)
}

fn unwritable(cause: io::Error) -> Failure {
    Failure::Unable(format!("error: cannot write the result: {cause}"))
}
