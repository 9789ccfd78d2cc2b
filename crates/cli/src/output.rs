//! Results on standard output. A reader that has seen enough, like `head`, is no error.

use std::io::{self, Write};

use serde::Serialize;

use crate::exit::Failure;

pub fn text(text: &str) -> Result<(), Failure> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(unwritable(cause)),
        _ => Ok(()),
    }
}

pub fn json(value: &impl Serialize) -> Result<(), Failure> {
    text(&(serde_json::to_string_pretty(value).map_err(|cause| unwritable(cause.into()))? + "\n"))
}

fn unwritable(cause: io::Error) -> Failure {
    Failure::Unable(format!("error: cannot write the result: {cause}"))
}
