//! `gainsay tla typecheck` as a user runs it.

use std::fs;
use std::process::Command;

/// The exit code, standard output and standard error.
fn typecheck(body: &str) -> (Option<i32>, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let text = format!("---- MODULE M ----\nEXTENDS Integers, Bags\n{body}\n====");
    fs::write(folder.path().join("M.tla"), text).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_gainsay"))
        .current_dir(&folder)
        .args(["tla", "typecheck", "M.tla"])
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code(),
        text(output.stdout),
        text(output.stderr),
    )
}

#[test]
fn it_prints_the_modules_own_types_and_says_what_apalache_needs() {
    let (code, types, warnings) = typecheck("One == 1\nF(n) == LET k == n + 1 IN k");
    assert_eq!((code, &*types), (Some(0), "One: Int\nF: Int => Int\n"));
    assert!(warnings.contains("M.tla:4:1") && warnings.contains("@type: Int => Int;"));
}

#[test]
fn a_type_error_is_bad_input_and_has_a_place() {
    let (code, types, errors) = typecheck("F == 1 + TRUE");
    assert_eq!((code, &*types), (Some(2), ""));
    assert!(errors.contains("expected `Int`, found `Bool`") && errors.contains("M.tla:3:10"));
}
