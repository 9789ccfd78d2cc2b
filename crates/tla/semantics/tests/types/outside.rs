//! The `typecheck` cases of Apalache's own integration tests.

use std::path::PathBuf;
use std::{env, fs};

use gainsay_tla_semantics::types::infer;

use crate::load;

/// The module that a case checks, and whether Apalache accepts it.
fn case(block: &str) -> Option<(&str, bool)> {
    let block = block.split("```").next()?;
    let command = block.lines().find(|line| line.contains("mc typecheck "))?;
    let is_input = |word: &&str| word.ends_with(".tla") && !word.starts_with("--");
    let module = command.split_whitespace().find(is_input)?;
    Some((module, !block.contains("EXITCODE: ERROR")))
}

#[test]
#[ignore = "needs GAINSAY_APALACHE_SOURCE"]
fn the_verdicts_are_apalaches() {
    let checkout = env::var_os("GAINSAY_APALACHE_SOURCE").expect("GAINSAY_APALACHE_SOURCE is set");
    let folders = ["test/tla", "src/tla"].map(|folder| PathBuf::from(&checkout).join(folder));
    let manual = fs::read_to_string(folders[0].join("cli-integration-tests.md")).unwrap();
    let cases: Vec<_> = manual.split("```sh").skip(1).filter_map(case).collect();
    assert!(cases.len() >= 75, "only {} cases", cases.len());
    for (module, is_accepted) in cases {
        let (spec, _) = load::file(&folders[0].join(module), &folders).expect(module);
        let errors = infer(&spec).err();
        assert_eq!(errors.is_none(), is_accepted, "{module}: {errors:?}");
    }
}
