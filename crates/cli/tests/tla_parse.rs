//! `gainsay tla parse`, run as a user runs it.

use std::fs;
use std::process::Command;

/// The exit code and standard error, for files given by name and text.
fn parse(files: &[(&str, &[u8])]) -> (Option<i32>, String) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gainsay"));
    command.args(["tla", "parse"]).current_dir(folder.path());
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
        command.arg(name);
    }
    let output = command.output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    (output.status.code(), errors)
}

#[test]
fn only_syntax_is_checked() {
    let text = b"---- MODULE A ----\nEXTENDS Absent\nx == undefined\n====";
    assert_eq!(parse(&[("my spec.tla", text)]), (Some(0), String::new()));
}

#[test]
fn every_bad_file_is_reported_with_its_place_or_cause() {
    let (code, errors) = parse(&[
        ("A.tla", b"---- MODULE A ----\nx == 1 +\n===="),
        ("B.tla", b"\xff"),
        ("C.tla", &vec![b' '; 17 << 20]),
    ]);
    assert_eq!(code, Some(2));
    for expected in ["A.tla:3:1", "cannot read B.tla", "limit of 16 MiB"] {
        assert!(errors.contains(expected), "{errors}");
    }
}
