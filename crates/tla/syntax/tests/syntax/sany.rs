//! Real SANY judges which texts are modules, and how their operators group.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::{layout, outline, random};

const LENIENT: &str = "only gainsay accepts it";

struct Case {
    name: String,
    text: String,
}

fn variable(name: &str) -> PathBuf {
    env::var_os(name)
        .unwrap_or_else(|| panic!("set {name}"))
        .into()
}

fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path, extension));
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// Each case with all of SANY's grouping in parentheses, unless SANY refuses it.
fn grouped_by_sany(jar: &str, cases: &[Case]) -> Vec<Option<String>> {
    let folder = tempfile::tempdir().unwrap();
    for (index, case) in cases.iter().enumerate() {
        fs::write(folder.path().join(index.to_string()), &case.text).unwrap();
    }
    let output = Command::new("java")
        .args(["-Dfile.encoding=UTF-8", "-cp"])
        .arg(variable(jar))
        .arg(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/tests/syntax/Grouped.java"
        ))
        .arg(folder.path())
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let read = |index| fs::read_to_string(folder.path().join(format!("{index}.grouped"))).ok();
    (0..cases.len()).map(read).collect()
}

/// The cases that SANY and gainsay read differently, each with how.
fn differences<'a>(jar: &str, cases: &'a [Case]) -> Vec<(&'a str, String)> {
    let grouped = grouped_by_sany(jar, cases);
    let accepted = grouped.iter().flatten().count();
    println!("SANY accepts {accepted} of {} cases", cases.len());
    assert!(accepted > cases.len() / 4);
    let outline = |text: &str| crate::module(text).map(outline::of_module);
    let mut differences = Vec::new();
    for (case, grouped) in cases.iter().zip(grouped) {
        let difference = match (outline(&case.text), grouped) {
            (Err(_), None) => continue,
            (Ok(_), None) => LENIENT.to_owned(),
            (Err(error), Some(_)) => format!("only SANY accepts it: {error}"),
            (ours, Some(grouped)) if ours == outline(&grouped) => continue,
            (Ok(_), Some(grouped)) => format!("SANY reads it as {grouped}"),
        };
        differences.push((case.name.as_str(), difference));
    }
    differences
}

/// A corpus file is a series of: a rule, a name, a rule, the input, a rule, the expected tree.
fn corpus_cases(text: &str) -> Vec<Case> {
    let mut sections = vec![String::new()];
    for line in text.lines() {
        let rule = line.strip_suffix("|||").filter(|rule| !rule.is_empty());
        match rule.is_some_and(|rule| rule.trim_matches(['=', '-']).is_empty()) {
            true => sections.push(String::new()),
            false => *sections.last_mut().unwrap() += &format!("{line}\n"),
        }
    }
    let case = |sections: &[String]| Case {
        name: sections[0].lines().next().unwrap().to_owned(),
        text: sections[1].clone(),
    };
    sections[1..].chunks(3).map(case).collect()
}

#[test]
#[ignore = "needs GAINSAY_TLAPLUS_SOURCE, and GAINSAY_CURRENT_SANY of the same version"]
fn the_parser_agrees_with_sany_on_its_syntax_corpus() {
    let corpus = "tlatools/org.lamport.tlatools/test/tla2sany/corpus";
    let files = files_under(&variable("GAINSAY_TLAPLUS_SOURCE").join(corpus), "txt");
    let read = |file| corpus_cases(&fs::read_to_string(file).unwrap());
    let cases: Vec<Case> = files.iter().flat_map(read).collect();
    let differences = differences("GAINSAY_CURRENT_SANY", &cases);
    let names: Vec<&str> = differences.iter().map(|(name, _)| *name).collect();
    assert_eq!(names, EXPLAINED, "{differences:#?}");
}

/// docs/tla-language.md gives the reason for each.
const EXPLAINED: &[&str] = &[
    "Label with Subexpression Prefix (GH tlaplus/tlaplus #885)",
    "Invalid Use of LOCAL in LET/IN",
    "Invalid Use of LOCAL in Proof",
    "Empty Tuple Quantification (GH tlaplus/tlaplus #888)",
];

#[test]
#[ignore = "needs GAINSAY_TLA_EXAMPLES, and GAINSAY_CURRENT_SANY"]
fn the_parser_agrees_with_sany_on_the_examples() {
    let folder = variable("GAINSAY_TLA_EXAMPLES").join("specifications");
    let case = |file: &PathBuf| Case {
        name: file.display().to_string(),
        text: fs::read_to_string(file).unwrap(),
    };
    let cases: Vec<Case> = files_under(&folder, "tla").iter().map(case).collect();
    let differences = differences("GAINSAY_CURRENT_SANY", &cases);
    assert!(differences.is_empty(), "{differences:#?}");
}

/// Shows the shortest of the expressions that are read differently.
fn agree_on(jar: &str, allows_older: bool, expressions: impl Iterator<Item = String>) {
    let case = |name| Case {
        text: format!("---- MODULE M ----\nE == {name}\n====\n"),
        name,
    };
    let cases: Vec<Case> = expressions.map(case).collect();
    let mut differences = differences(jar, &cases);
    // gainsay also reads these two as SANY did before it changed their precedence.
    let is_older_reading = |text: &str| text.contains("SUBSET") || text.contains("DOMAIN");
    differences.retain(|(text, how)| !(allows_older && how == LENIENT && is_older_reading(text)));
    differences.sort_by_key(|(name, _)| name.len());
    let count = differences.len();
    differences.truncate(20);
    assert_eq!(count, 0, "{differences:#?}");
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn sany_reads_a_printed_tree_as_gainsay_does() {
    agree_on(
        "GAINSAY_TLA2TOOLS",
        false,
        (0..10_000).map(|index| random::tree(index).to_string()),
    );
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn sany_reads_the_other_ascii_notations_as_gainsay_does() {
    agree_on(
        "GAINSAY_TLA2TOOLS",
        false,
        (0..4_000).map(|index| random::in_some_notation(index, false)),
    );
}

#[test]
#[ignore = "needs GAINSAY_CURRENT_SANY"]
fn the_parser_agrees_with_sany_on_precedence_and_bullets() {
    agree_on("GAINSAY_CURRENT_SANY", true, (0..10_000).map(layout::text));
}
