//! Patterns against entries over the built-in library, and files with mistakes.

use std::sync::LazyLock;

use gainsay_tla_checkers::apalache::Module;
use gainsay_tla_checkers::{Linkage, Naming};
use gainsay_tla_generate::{Entry, Generator, Settings};
use serde_json::{Value as Json, json};

use super::*;
use crate::Kind;
use crate::corpus::{StoredEntry, create};

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("corpus");
    create(&path, None, None, &[]).unwrap();
    Corpus::open(&path).unwrap().library(&[]).unwrap().library
});

/// It may read the variable `v`, which holds -7. `Lib!` stands for the library's module.
fn entry(expression: &str) -> Entry {
    let stored = json!({
        "variables": [{"name": "v", "type": "Int", "value": "-7"}],
        "expression": expression.replace("Lib!", "RecursionApalache!"),
        "expected": "0", "nodes": 0, "as_definition": false, "as_text": false,
    });
    let stored: StoredEntry = serde_json::from_value(stored).unwrap();
    stored.load(&LIBRARY).unwrap()
}

fn occurs(pattern: &pattern::Pattern, expression: &str) -> bool {
    occurs_in(pattern, &entry(expression))
}

fn occurs_in(pattern: &pattern::Pattern, entry: &Entry) -> bool {
    let view = View::new(entry, &LIBRARY.typed).unwrap();
    Matcher::new(&view, entry, &LIBRARY.typed).occurs(pattern)
}

/// The pattern that spells out an expression of the IR, but for what the IR has as definitions.
fn spelled(ir: &Json) -> String {
    let callee = ir["args"][0]["name"].as_str().unwrap_or_default();
    let value = &ir["value"]["value"];
    match ir["kind"].as_str().unwrap() {
        "OperEx" if !callee.starts_with("Ir") => {
            let arguments = Vec::from_iter(ir["args"].as_array().unwrap().iter().map(spelled));
            format!("({} {})", ir["oper"].as_str().unwrap(), arguments.join(" "))
        }
        "NameEx" => ir["name"].as_str().unwrap().to_owned(),
        "LetInEx" => spelled(&ir["body"]),
        "ValEx" if value.is_boolean() => value.to_string().to_uppercase(),
        "ValEx" if value.is_number() || value.is_string() => value.to_string(),
        _ => "_".to_owned(),
    }
}

#[test]
fn a_pattern_copied_from_the_ir_of_a_generated_entry_matches_it_at_its_type() {
    let (settings, linkage) = (Settings::default(), Linkage::new(&LIBRARY, Naming::Mangled));
    let mut generator = Generator::new(1, &settings, &LIBRARY);
    let mut checked = 0;
    for index in 0..300 {
        let mut entry = generator.entry(index, &mut Vec::new()).unwrap().entry;
        entry.route = Default::default();
        if entry.machine().is_some() {
            continue;
        }
        let (Some(ty), Some(ir)) = (&entry.ty, Module::new(&linkage, &[&entry]).json()) else {
            continue;
        };
        let declarations = ir["modules"][0]["declarations"].as_array().unwrap();
        let init = &declarations
            .iter()
            .find(|one| one["name"] == "Init")
            .unwrap()["body"];
        let assignment = match entry.variables.len() {
            0 => init,
            count => &init["args"][count],
        };
        let written = format!("(: {} \"{ty}\")", spelled(&assignment["args"][1]));
        let pattern = pattern::parse(&written).unwrap();
        assert!(
            occurs_in(&pattern, &entry),
            "{written} misses {}",
            entry.expression
        );
        checked += 1;
    }
    assert!(checked > 100);
}

#[test]
fn each_pattern_matches_its_first_expression_and_not_its_second() {
    let cases = include_str!("cases.txt").lines();
    for case in cases.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let [written, hit, miss] = case.split(" ; ").collect::<Vec<_>>()[..] else {
            panic!("{case} is no case");
        };
        let pattern = pattern::parse(written).unwrap();
        assert!(occurs(&pattern, hit), "{written} misses {hit}");
        assert!(!occurs(&pattern, miss), "{written} matches {miss}");
    }
}

#[test]
fn shared_arguments_and_nested_searches_do_not_multiply_the_work() {
    let calls = format!("{}{{5}}{}", "Lib!SetMapDouble(".repeat(20), ")".repeat(20));
    let searches = format!("{}(SET_ENUM 5){}", "(.. ".repeat(20), ")".repeat(20));
    assert!(occurs(&pattern::parse(&searches).unwrap(), &calls));
}

#[test]
fn an_entry_whose_calls_expand_beyond_the_limit_has_no_view() {
    let doubling = (1..25).map(|level| format!("D{level}(x) == D{0}(x) + D{0}(x) ", level - 1));
    let text = format!("LET D0(x) == x {} IN D24(1)", doubling.collect::<String>());
    assert!(View::new(&entry(&text), &LIBRARY.typed).is_none());
}

/// The id of the first shipped signature that covers this failure.
fn shipped(checker: CheckerName, kind: Kind, message: &str, expression: &str) -> Option<String> {
    let config = Config::parse("config.toml".as_ref(), "").unwrap();
    let mut all = Signatures::load(&config).unwrap().0.into_iter();
    let found = all.find(|signature| {
        let matches = |pattern| occurs(pattern, expression);
        signature.covers(checker, kind, message) && signature.patterns.iter().any(matches)
    });
    found.map(|signature| signature.id)
}

#[test]
fn a_shipped_signature_needs_its_checker_its_symptom_and_its_pattern() {
    use CheckerName::{Apalache, Tlc};
    use Kind::{Crash, Hang, WrongValue};
    let filter =
        "scala.NotImplementedError: A set filter over PowSet[Set(Bool)] is not implemented";
    let choice = r"CHOOSE s \in SUBSET {TRUE} : TRUE";
    for (checker, kind, message, expression, id) in [
        (
            Apalache,
            WrongValue,
            "",
            r"(-1) \div 2",
            Some("apalache-negative-dividend"),
        ),
        (
            Apalache,
            WrongValue,
            "",
            "Lib!IntIsEven(-1)",
            Some("apalache-negative-dividend"),
        ),
        (Apalache, WrongValue, "", r"v \div 2", None),
        (Apalache, WrongValue, "", r"(-1) \div v", None),
        (Apalache, Crash, "", r"(-1) \div 2", None),
        (Tlc, WrongValue, "", r"(-1) \div 2", None),
        (
            Apalache,
            Crash,
            filter,
            choice,
            Some("apalache-powerset-filter"),
        ),
        (Apalache, Crash, "key not found", choice, None),
        (Apalache, Crash, filter, "{1}", None),
        (
            Tlc,
            Hang,
            "",
            "2147483647..(2147483640 - v)",
            Some("tlc-interval-wraps"),
        ),
        (Tlc, Hang, "", "2147483646..2147483646", None),
        (
            Apalache,
            Crash,
            "key not found: $C$6",
            r"SelectSeq(<<0>>, LAMBDA x : x \in {0})",
            Some("apalache-singleton-in-fold"),
        ),
        (
            Apalache,
            Crash,
            "key not found: $C$6",
            r"SelectSeq(<<0>>, LAMBDA x : x \in {0, 1})",
            None,
        ),
        (
            Tlc,
            WrongValue,
            "",
            r"{[x \in 2..1 |-> x], <<>>}",
            Some("tlc-empty-interval-function"),
        ),
        (Tlc, WrongValue, "", r"{[x \in 1..2 |-> x], <<>>}", None),
        (
            Tlc,
            WrongValue,
            "",
            r"[1..0 -> {1}] = [{} -> {2}]",
            Some("tlc-empty-function-set-equality"),
        ),
        (Tlc, WrongValue, "", r"[{1} -> {1}] = [{1} -> {2}]", None),
    ] {
        let found = shipped(checker, kind, message, expression);
        assert_eq!(found.as_deref(), id, "{checker} {kind} {expression}");
    }
}

#[test]
fn every_shipped_signature_has_a_checker_a_symptom_and_a_public_address() {
    for (name, text) in SHIPPED {
        let file: toml::Table = text.parse().unwrap();
        for signature in file["signature"].as_array().unwrap() {
            for key in ["checker", "symptom", "url", "description"] {
                assert!(signature.get(key).is_some(), "{name} lacks a `{key}`");
            }
        }
    }
}

fn complaint(keys: &str) -> String {
    let text = format!("[[signature]]\nid = 'one'\n{keys}\n");
    file::read("s.toml", &text, None, &mut Vec::new())
        .unwrap_err()
        .to_string()
}

#[test]
#[ignore = "needs GAINSAY_FUZZTLA_SOURCE"]
fn fuzztlas_signature_files_load() {
    let source = std::env::var("GAINSAY_FUZZTLA_SOURCE").unwrap();
    let mut count = 0;
    for file in std::fs::read_dir(source + "/signatures").unwrap() {
        let (path, mut all) = (file.unwrap().path(), Vec::new());
        let text = std::fs::read_to_string(&path).unwrap();
        file::read(&path.display().to_string(), &text, None, &mut all)
            .unwrap_or_else(|error| panic!("{error}"));
        count += all.len();
    }
    assert!(count > 20, "{count}");
}

#[test]
fn a_mistake_in_a_pattern_is_shown_at_its_column() {
    let deep = "(~ ".repeat(10_000);
    for (pattern, column, cause) in [
        ("(SET_FILTR _ _ _)", 12, "did you mean `SET_FILTER`?"),
        ("(PLUS 1", 18, "expected `)`"),
        ("(PLUS ... 1)", 21, "expected `)`"),
        ("(~ 1 2)", 16, "expected `)`"),
        ("(&)", 13, "expected a pattern"),
        ("()", 12, "expected an operator's name"),
        ("", 10, "expected a pattern"),
        ("1 2", 13, "expected the end"),
        ("?", 11, "neither a literal nor a name"),
        ("\"open", 11, "expected a string"),
        ("(: _ \"Set(\")", 16, "this is no type"),
        ("(< x)", 14, "expected an integer"),
        (&deep, 11 + 64 * 3, "at most 64 deep"),
    ] {
        let text = complaint(&format!("match = ['{pattern}']"));
        assert!(
            text.contains(cause) && text.contains(&format!("s.toml:3:{column}")),
            "{text}"
        );
    }
}

#[test]
fn a_mistake_in_a_key_is_shown_at_its_line() {
    for (keys, line, cause) in [
        ("matches = ['_']", 3, "unknown field `matches`"),
        (
            "match = ['_']\nchecker = 'apalach'",
            4,
            "no checker `apalach`",
        ),
        ("match = []", 3, "at least one pattern"),
        ("match = ['_']\nstatus = 'fixed'", 4, "`open` or `closed`"),
        ("match = ['_']\nurl = 'issue 5'", 4, "must start with"),
        (
            "match = ['_']\n[[signature]]\nid = 'one'\nmatch = ['_']",
            5,
            "an earlier signature",
        ),
    ] {
        let text = complaint(keys);
        assert!(
            text.contains(cause) && text.contains(&format!("s.toml:{line}:")),
            "{text}"
        );
    }
}
