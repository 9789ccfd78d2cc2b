//! `gainsay tla eval`, run as a user runs it.

use std::fs;
use std::process::Command;

const MAIN: &str = "\u{feff}---- MODULE Main ----\r\nEXTENDS Base\r\nRatio(n) ==\tDozen \\div n\r\nMkSeq == \"mine\"\r\n====";
const BASE: &str = "---- MODULE Base ----\nEXTENDS Naturals\nDozen == 12\n====";
const IN_MAIN: [&str; 4] = ["--module", "Main.tla", "--include", "my modules"];

/// The exit code, standard output and standard error, in a folder that holds the modules above.
fn eval(options: &[&str], expression: &str) -> (Option<i32>, String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("my modules")).unwrap();
    fs::write(folder.path().join("Main.tla"), MAIN).unwrap();
    fs::write(folder.path().join("my modules/Base.tla"), BASE).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gainsay"));
    command.args(["tla", "eval"]).args(options).arg(expression);
    let output = command.current_dir(folder.path()).output().unwrap();
    let [results, messages] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code(), results, messages)
}

#[test]
fn a_value_is_all_that_is_printed() {
    assert_eq!(
        eval(&[], "-3 + Len(<<7>>)"),
        (Some(0), "-2\n".into(), String::new())
    );
}

#[test]
fn a_note_goes_to_standard_error() {
    let (code, results, messages) = eval(&[], "2^31");
    assert_eq!((code, &*results), (Some(0), "2147483648\n"));
    assert!(messages.contains("32 bits"), "{messages}");
}

#[test]
fn a_module_hides_only_the_standard_names_that_it_defines() {
    let (code, results, _) = eval(&IN_MAIN, "<<-Ratio(4), MkSeq, BagCardinality(0 :> 2)>>");
    assert_eq!((code, &*results), (Some(0), "<<-3, \"mine\", 2>>\n"));
}

#[test]
fn no_value_exits_with_1_and_gives_the_reason_and_place() {
    let cases = [
        (
            &IN_MAIN[..],
            "Ratio(0)",
            "undefined: a divisor",
            "Main.tla:3:13",
        ),
        (
            &[],
            "1 + CHOOSE x \\in {1, 2} : TRUE",
            "unspecified: ",
            "EXPR:1:5",
        ),
        (
            &["--steps", "10"],
            "\\A x \\in 1..20 : x > 0",
            "unknown: ",
            "--steps",
        ),
    ];
    for (options, expression, reason, detail) in cases {
        let (code, results, messages) = eval(options, expression);
        assert_eq!(code, Some(1));
        assert!(
            results.starts_with(reason) && messages.contains(detail),
            "{results}{messages}"
        );
    }
}

#[test]
fn bad_input_exits_with_2() {
    let cases = [
        (&[][..], "1 +", "EXPR:1:"),
        (&[], "Absent", "`Absent` is not defined"),
        (&IN_MAIN[..2], "1", "cannot find module Base"),
    ];
    for (options, expression, message) in cases {
        let (code, results, messages) = eval(options, expression);
        assert_eq!((code, &*results), (Some(2), ""));
        assert!(messages.contains(message), "{messages}");
    }
}
