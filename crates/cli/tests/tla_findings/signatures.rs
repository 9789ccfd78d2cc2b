//! Signature files, through `run` and `list`.

use std::env;
use std::process::Command;

use serde_json::Value;

use crate::project::Project;

/// Through a named INSTANCE, TLC applies only the overrides that this class lists.
const OVERRIDE: &str = r#"package tlc2.overrides;
import tlc2.value.impl.*;
public class TLCOverrides implements ITLCOverrides {
  public Class[] get() { return new Class[] {TLCOverrides.class}; }
  @TLAPlusOperator(identifier = "Op", module = "Recursive")
  public static Value op(Value n) { return new StringValue("wrong"); }
}"#;

fn signature(keys: &str) -> String {
    let fuzztla = "id = 'planted'\nreferences = ['findings/1.md']\ndescription = 'Op is wrong.'";
    format!("\u{feff}[[signature]]\n{fuzztla}\n{keys}\n").replace('\n', "\r\n")
}

/// The first finding whose expression calls `Op`.
fn planted(summary: Value) -> Value {
    let calls = |finding: &&Value| finding["expression"].as_str().unwrap().contains("Op(");
    let found = summary["findings"].as_array().unwrap().iter().find(calls);
    found.unwrap_or_else(|| panic!("{summary}")).clone()
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn a_signature_decides_whether_a_fault_of_tlc_is_new_in_an_old_corpus_and_in_a_run() {
    let body = r#"IF n > 1234 THEN "large" ELSE "small""#;
    let project = Project::new(body, body);
    let source = "lib/tlc2/overrides/TLCOverrides.java";
    project.write(source, OVERRIDE);
    let jar = env::var("GAINSAY_TLA2TOOLS").unwrap();
    let mut javac = Command::new("javac");
    javac.args(["-cp", &jar]).arg(project.path(source));
    assert!(javac.status().unwrap().success());
    project.init();
    let run = "run --checkers tlc --max-cpus 1 --max-entries 20 --seed 1 --json";
    let first = project.tla(run);
    assert_eq!(first.code, Some(1));
    assert_eq!(planted(first.json())["blame"], "tlc");

    let listed = |keys: &str, command| {
        project.write("corpus/known.toml", &signature(keys));
        planted(project.tla(command).json())
    };
    let inside = "match = ['(GT _ 1234)']";
    assert_eq!(listed(inside, "list --json")["known"], "planted");
    assert!(
        project
            .tla("list")
            .output
            .contains("known as planted: findings/1.md")
    );
    assert!(listed(inside, "list --json --no-signatures")["known"].is_null());
    for other in [
        "checker = 'apalache'",
        "symptom = ['hang']",
        "message = ['overflow']",
    ] {
        assert!(listed(&format!("{inside}\n{other}"), "list --json")["known"].is_null());
    }
    let closed = listed(&format!("{inside}\nstatus = 'closed'"), "list --json");
    assert!(closed["known"].is_null() && closed["regression_of"] == "planted");

    project.write("corpus/known.toml", &signature("match = ['_']"));
    let second = project.tla(run);
    assert_eq!(planted(second.json())["known"], "planted");
    assert_eq!(second.code, Some(0));
    assert_eq!(project.tla(&format!("{run} --no-signatures")).code, Some(1));
}

#[test]
fn no_signature_covers_a_fault_of_the_library() {
    let project = Project::new(r#""one""#, r#""other""#);
    project.init();
    project.write("corpus/known.toml", &signature("match = ['_']"));
    let ended = project.tla("run --checkers none --max-cpus 1 --max-entries 50 --seed 1 --json");
    let finding = planted(ended.json());
    assert!(finding["blame"] == "library" && finding["known"].is_null());
    assert_eq!(ended.code, Some(1));
}

#[test]
fn a_faulty_or_missing_signature_file_stops_a_run_before_it_starts() {
    let project = Project::new(r#""one""#, r#""one""#);
    project.init();
    let run = "run --checkers none --max-entries 1";
    project.write("corpus/known.toml", &signature("match = ['(PLUSS _ _)']"));
    let faulty = project.tla(run);
    assert!(faulty.code == Some(2) && faulty.errors.contains("known.toml:5:12"));
    std::fs::remove_file(project.path("corpus/known.toml")).unwrap();
    let missing = project.tla(run);
    assert!(missing.code == Some(2) && missing.errors.contains("config.toml:"));
    assert_eq!(project.tla(&format!("{run} --no-signatures")).code, Some(0));
}
