//! Files and folders as people save and name them, and files past the limits.

use std::fs;
use std::process::Command;

use crate::workbench::{RECURSIVE, Ran, TLC, TYPED, Workbench, list};

const SIGNATURES: &str = "[[signature]]\nid = \"mine\"\nmatch = [\n  '(PLUS _ _)',\n]\n";
const NAMING_THEM: &str = "[workflow.inputs]\nknown_defects = [\"known.toml\"]\n[generator]";

/// A library file that names a file of signatures.
fn project() -> Workbench {
    let bench = Workbench::with_library(&[]);
    bench.write("known.toml", SIGNATURES);
    bench.edit("recursion.toml", "[generator]", NAMING_THEM);
    bench
}

#[test]
fn files_from_windows_give_the_same_campaign() {
    let (plain, windows) = (project(), project());
    let files = [TYPED, RECURSIVE, "recursion.toml", "known.toml"];
    for (name, comment) in files.into_iter().zip(["\\*", "\\*", "#", "#"]) {
        let text = format!("\u{feff}{comment}\tGröße 集合\n{}", windows.read(name));
        windows.write(name, &text.replace('\n', "\r\n"));
    }
    let [plain, windows] = [plain, windows].map(|bench| {
        bench.run("init --library recursion.toml").exits(0);
        let run = "run --checkers none --seed 1 --max-entries 50";
        bench.run(run).exits(0);
        bench.run("list --json").json()
    });
    assert_eq!(plain, windows);
}

#[test]
fn each_kind_of_file_is_refused_if_it_is_too_large_or_no_utf8() {
    let pairs = format!("pairs {RECURSIVE} {TYPED} --config M.cfg");
    let cases = [
        ("M.tla", "parse M.tla", 16),
        ("M.cfg", &pairs, 16),
        (TYPED, "pairs --library recursion.toml", 16),
        ("recursion.toml", "pairs --library recursion.toml", 4),
        ("other.toml", "init --corpus new --generic other.toml", 4),
        ("corpus/config.toml", "list", 4),
        ("known.toml", "list", 4),
    ];
    for (name, arguments, limit) in cases {
        let bench = project();
        bench.run("init --library recursion.toml").exits(0);
        let file = fs::File::create(bench.path(name)).unwrap();
        file.set_len(1 << 32).unwrap();
        let limit = format!("limit of {limit} MiB");
        bench.run(arguments).exits(2).says(&[name, &limit]);
        fs::write(bench.path(name), b"\n\nGr\xf6\xdfe").unwrap();
        let place = "line 3 is not UTF-8";
        bench.run(arguments).exits(2).says(&[name, place]);
    }
}

#[test]
fn a_pipe_in_a_librarys_folder_is_not_copied() {
    let bench = project();
    Ran::of(Command::new("mkfifo").arg(bench.path("recursion/pipe"))).exits(0);
    bench.run("init --library recursion.toml").exits(0);
    assert!(!bench.path("corpus/tla/recursion/pipe").exists());
}

#[test]
fn a_signature_with_a_vast_value_is_refused_at_its_place() {
    let ranges = Vec::from_iter((0..3000).map(|low| format!("{low}..99999")));
    let cases = [
        (format!("{}..{}", -i64::MAX, i64::MAX), "expected a value"),
        (format!("{{{}}}", ranges.join(", ")), "at most 1000 bytes"),
    ];
    let bench = project();
    bench.run("init --library recursion.toml").exits(0);
    for (value, cause) in cases {
        let pattern = format!("(= \"{value}\")");
        bench.write("known.toml", &SIGNATURES.replace("(PLUS _ _)", &pattern));
        bench.run("list").exits(2).says(&["known.toml:4:7", cause]);
    }
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn a_corpus_may_be_named_like_a_uri_or_after_the_time_of_day() {
    let (bench, corpus) = (Workbench::with_library(&[TLC]), "--corpus file:12:30?#$'é");
    bench
        .run(&format!("init --library recursion.toml {corpus}"))
        .exits(0);
    let run = format!("run --seed 1 --max-entries 30 --max-cpus 1 --json {corpus}");
    assert_eq!(bench.run(&run).exits(0).json()["aggregated"], 30);
    let listing = bench.run(&format!("list --json {corpus}")).json();
    assert_eq!(list(&listing, "entries").len(), 30);
}
