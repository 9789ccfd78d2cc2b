//! Has real TLC confirm the expected outcomes in the evaluator's data files.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use super::module::BATCH_CONFIGURATION;
use super::{MODULES, WORKER};
use crate::jvm::Heard;
use crate::{ClassPath, Jar, Java, Launch, Stop, Tool};

/// Undefined in TLA+, and computed by TLC all the same.
const TOLERATED: &str = r"7 \div (-2)";

fn cases_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../semantics/tests/evaluate/cases")
}

/// The expression and its value, or `None` if it is undefined, unless TLC may answer otherwise.
fn binding_case(line: &str) -> Option<(String, Option<String>)> {
    let (expression, outcome) = line.split_once("  ~~> ")?;
    let (outcome, notes) = outcome.split_once("  ~~ ").unwrap_or((outcome, ""));
    let is_infinite = outcome.starts_with("Nat") || outcome.starts_with("Seq(");
    let binds = matches!(notes, "" | "chooses")
        && !matches!(outcome, "unknown" | "unspecified")
        && !is_infinite
        && expression != TOLERATED;
    let value = (outcome != "undefined").then(|| outcome.to_owned());
    binds.then(|| (expression.to_owned(), value))
}

fn launch() -> Launch {
    let path = env::var_os("GAINSAY_TLA2TOOLS").expect("GAINSAY_TLA2TOOLS is set");
    let jar = Jar::open(Tool::Tla2tools, Path::new(&path)).unwrap();
    Launch {
        java: Java::find([&jar]).unwrap(),
        jar,
        class_path: ClassPath::new(vec![cases_folder()]),
        max_heap_mb: 512,
        timeout: Duration::from_secs(120),
        stop: Stop::default(),
    }
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn tlc_gives_every_value_and_fails_on_every_undefined_case() {
    let mut cases = Vec::new();
    for file in fs::read_dir(cases_folder()).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        cases.extend(text.lines().filter_map(binding_case));
    }
    assert!(cases.len() > 200);
    let mut batch = String::from("---- MODULE Batch ----\nEXTENDS Cases\nVARIABLE result\n");
    batch += "Init == result = 0\nEntries == <<result";
    for (expression, value) in &cases {
        let expected = value.as_ref().unwrap_or(expression);
        batch += &format!(",\n<<({expression}), ({expected})>>");
    }
    batch += " >>\n====\n";

    let launch = launch();
    let mut worker = launch.worker(&WORKER).unwrap();
    let files = [("Batch.tla", &*batch), ("Batch.cfg", BATCH_CONFIGURATION)];
    for (name, text) in files.into_iter().chain(MODULES) {
        fs::write(worker.folder().join(name), text).unwrap();
    }
    worker.send("Batch");
    let mut reply = || match worker.listen_until("@", Instant::now() + launch.timeout) {
        Ok((_, Heard::Line(line))) => line,
        _ => panic!("TLC does not answer"),
    };
    assert_eq!(reply(), "@loaded");
    let mut differences = Vec::new();
    for (expression, value) in cases {
        let reply = reply();
        if !reply.starts_with(value.map_or("@error", |_| "@value true")) {
            differences.push(format!("{expression}: {reply}"));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
