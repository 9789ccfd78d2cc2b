//! Argument tuples a second on the shipped library: the whole of `gainsay tla pairs`, beside warm
//! TLC and our evaluator on the library's self-test and on the one that `--self-test` writes.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use gainsay_base::{Budget, Sources};
use gainsay_tla_checkers::ClassPath;
use gainsay_tla_generate::shape::items;
use gainsay_tla_semantics::evaluate::Evaluator;
use gainsay_tla_semantics::modules::flatten;
use gainsay_tla_semantics::{Spec, Value};
use gainsay_tla_syntax::{Expr, ExprKind, parse_module};

const RUNS: usize = 8;

fn main() {
    let jar = env::var_os("GAINSAY_TLA2TOOLS").expect("GAINSAY_TLA2TOOLS names a jar");
    let libraries = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../libraries");
    let folder = tempfile::tempdir().unwrap();
    let written = folder.path().join("Written.tla");
    for (label, options) in [
        ("gainsay tla pairs", &[][..]),
        ("gainsay tla pairs --max-cpus 1", &["--max-cpus", "1"]),
    ] {
        let runs = (0..RUNS).map(|_| pairs(&libraries.join("recursion.toml"), &written, options));
        let (tuples, seconds) = runs.min_by(|one, other| one.1.total_cmp(&other.1)).unwrap();
        print_row(label, tuples, seconds);
    }

    let roots = [
        libraries.join("recursion"),
        folder.path().to_owned(),
        fs::canonicalize(jar).unwrap(),
    ];
    for (name, module) in [
        (
            "the library's",
            libraries.join("selftest/RecursionPairs.tla"),
        ),
        ("the written", written),
    ] {
        let spec = load(&module, &roots);
        let tuples = count_tuples(&spec);
        let seconds = warm_tlc(&module, &roots);
        print_row(&format!("warm TLC, {name} self-test"), tuples, seconds);
        let seconds = (0..RUNS).map(|_| evaluator(&spec)).fold(f64::MAX, f64::min);
        print_row(&format!("evaluator, {name} self-test"), tuples, seconds);
    }
}

fn print_row(label: &str, tuples: u64, seconds: f64) {
    let rate = tuples as f64 / seconds;
    println!("{label:36}{tuples:8} tuples in {seconds:6.3} s: {rate:8.0} a second");
}

/// The tuples tested, and the seconds from the start of the process to its end.
fn pairs(library: &Path, self_test: &Path, options: &[&str]) -> (u64, f64) {
    let start = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gainsay"));
    command
        .args(["tla", "pairs", "--json", "--library"])
        .arg(library)
        .args(options);
    let output = command.arg("--self-test").arg(self_test).output().unwrap();
    let seconds = start.elapsed().as_secs_f64();
    assert!(output.status.success(), "{output:?}");
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let operators = result["operators"].as_array().unwrap().iter();
    (
        operators.filter_map(|each| each["tested"].as_u64()).sum(),
        seconds,
    )
}

fn load(module: &Path, roots: &[PathBuf]) -> Spec {
    let mut sources = Sources::default();
    let source = sources.add("the self-test", &fs::read_to_string(module).unwrap());
    let root = parse_module(&sources, source).unwrap();
    flatten(&root, &ClassPath::new(roots.to_vec()), &mut sources).unwrap()
}

/// The seconds for the very assumptions that TLC gets, on one thread and from an empty cache.
fn evaluator(spec: &Spec) -> f64 {
    let (start, mut evaluator) = (Instant::now(), Evaluator::new(spec));
    for assumption in &spec.assumptions {
        let evaluation = evaluator.evaluate(assumption, &[], Budget::new(1_000_000_000));
        assert_eq!(evaluation.outcome.value(), Some(Value::Bool(true)));
    }
    start.elapsed().as_secs_f64()
}

/// Each assumption quantifies over its tuples, or is about one.
fn count_tuples(spec: &Spec) -> u64 {
    let mut evaluator = Evaluator::new(spec);
    let mut size = |set: &Expr| {
        let evaluation = evaluator.evaluate(set, &[], Budget::new(10_000_000));
        items(&evaluation.outcome.value().unwrap()).len() as u64
    };
    let tuples = |assumption: &Expr| match &assumption.kind {
        ExprKind::Bind(_, bounds, _) => {
            let sets = bounds.iter().filter_map(|bound| bound.set.as_ref());
            sets.map(&mut size).product()
        }
        _ => 1,
    };
    spec.assumptions.iter().map(tuples).sum()
}

fn warm_tlc(module: &Path, roots: &[PathBuf]) -> f64 {
    let output = Command::new(env::var_os("GAINSAY_JAVA").unwrap_or("java".into()))
        .current_dir(module.parent().unwrap())
        .args(["-XX:+UseParallelGC", "-Xss16m", "-cp"])
        .arg(env::join_paths(roots).unwrap())
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/pairs/WarmAssumptions.java"))
        .arg(module.file_stem().unwrap())
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().last().unwrap().parse().unwrap()
}
