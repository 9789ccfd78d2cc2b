//! `gainsay tla report`, and its page in a browser.

use std::process::Command;
use std::{env, fs};

use serde_json::{Value, json};

use crate::project::Project;

const MARKUP: &str = "</dd><img src=x onerror=alert(1)><script>alert(2)</script>&amp;{{ 1 }}";

/// What `inspect.html` sees of the report, at each of its widths.
fn in_browser(project: &Project) -> Vec<Value> {
    project.write("inspect.html", include_str!("inspect.html"));
    let is_root = Command::new("id").arg("-u").output().unwrap().stdout == b"0\n";
    let ended = Command::new(env::var("GAINSAY_CHROMIUM").unwrap())
        .args([
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-sync",
        ])
        .args([
            "--disable-background-networking",
            "--disable-component-update",
        ])
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!(
            "--user-data-dir={}",
            project.path("profile").display()
        ))
        .args(["--allow-file-access-from-files", "--dump-dom"])
        .arg(project.path("inspect.html"))
        .output()
        .unwrap();
    let page = String::from_utf8(ended.stdout).unwrap();
    let body = page
        .split_once("<body>")
        .and_then(|(_, rest)| rest.split_once("</body>"));
    let text = body
        .expect(&page)
        .0
        .replace("&lt;", "<")
        .replace("&gt;", ">");
    serde_json::from_str(&text.replace("&amp;", "&")).expect(&page)
}

fn numbers(list: &Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

#[test]
#[ignore = "needs GAINSAY_CHROMIUM"]
fn a_browser_shows_the_findings_first_and_text_from_a_spec_as_text() {
    let recursive = format!(r#"IF n = 5 THEN Op(0) ELSE "{MARKUP}{}""#, "W".repeat(200));
    let project = Project::new(r#""plain""#, &recursive);
    project.init();
    for _ in 0..2 {
        let ended =
            project.tla("run --checkers none --max-cpus 1 --max-entries 50 --seed 1 --json");
        assert!(ended.json().get("timeline").is_none());
    }
    assert_eq!(project.tla("report").code, Some(0));
    let views = in_browser(&project);
    assert_eq!(views.len(), 2);
    for seen in views {
        let order = [
            "findings",
            "throughput",
            "discovery",
            "mechanisms",
            "operators",
            "nestings",
            "runs",
        ];
        assert_eq!(seen["sections"], json!(order));
        assert!(
            seen["findings"].as_str().unwrap().contains(MARKUP),
            "{seen}"
        );
        assert!(seen["reasons"].as_u64().unwrap() > 0, "{seen}");
        assert!(seen["active"] == 0 && seen["overflows"] == false, "{seen}");
        assert_eq!(seen["mechanisms"], json!(["top-level RECURSIVE"]));
        let widths = numbers(&seen["lines"]);
        assert!(
            widths.len() == 3 && widths.iter().all(|share| (share - 1.0).abs() < 0.02),
            "{seen}"
        );
    }
}

#[test]
#[ignore = "needs GAINSAY_CHROMIUM and GAINSAY_TLA2TOOLS"]
fn a_browser_draws_a_checkers_throughput_and_coverage() {
    let project = Project::new(r#""one""#, r#""one""#);
    project.init();
    project.tla("run --checkers tlc --max-cpus 1 --max-entries 30 --seed 1");
    assert_eq!(project.tla("report").code, Some(0));
    let seen = &in_browser(&project)[1];
    assert_eq!(seen["mechanisms"], json!(["no recursion"]));
    assert_eq!(numbers(&seen["lines"]).len(), 4);
    let bars = numbers(&seen["bars"]);
    assert!(
        bars.len() == 2 && bars.iter().all(|width| *width > 100.0),
        "{seen}"
    );
}

#[test]
fn a_corpus_without_a_run_has_a_page_and_a_missing_one_is_bad_input() {
    let project = Project::new(r#""one""#, r#""one""#);
    assert_eq!(project.tla("report").code, Some(2));
    project.init();
    assert_eq!(project.tla("report --out page.html").output, "page.html\n");
    let page = fs::read_to_string(project.path("page.html")).unwrap();
    assert!(page.starts_with("<!DOCTYPE html>") && page.contains("No run has ended"));
    let unwritable = project.tla("report --out absent/page.html");
    assert!(unwritable.code == Some(3) && unwritable.errors.contains("absent/page.html"));
}
