//! Reads a file that a user wrote, and never more of it than the limit allows.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use gainsay_tla_syntax::limits::MAX_SOURCE_BYTES;

/// A module, or any other file of at most the same size.
pub fn read_source(path: &Path) -> io::Result<String> {
    read_within(File::open(path)?, MAX_SOURCE_BYTES)
}

/// The limit is on what is read, since a device or a member of a JAR can belie its size.
pub fn read_within(file: impl Read, limit: usize) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        let cause = format!("it is larger than the limit of {} MiB", limit >> 20);
        return Err(io::Error::other(cause));
    }
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|byte| *byte == b'\n').count();
        io::Error::other(format!("line {line} is not UTF-8; save the file as UTF-8"))
    })
}
