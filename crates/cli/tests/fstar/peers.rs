//! Against the real F* compiler, and against public files that it has verified.

use std::{env, fs};

use crate::extract::CONTRACT_CALLS;
use crate::{Folder, example};

const MERKLE_CALLS: &str = "insert_list_pre 1 Empty 0 [1; 2], insert_list_pre 1 Empty 0 [1; 2; 3], insert_list_pre 7 Empty 0 [], \
    get_pre 0 (Leaf (hash_leaf 3) 3) 0, get_pre 0 (Leaf (hash_leaf 3) 3) 1, get_post 0 (Leaf (hash_leaf 3) 3) 0 4, \
    insert_below_pre 1 Empty Empty 0 [1], insert_list_post 0 Empty 0 [5] (Leaf (hash_leaf 5) 5)";

const QUEUE_CALLS: &str =
    "push_appends_post 1 (Mkqueue [2] [3]), merge_appends_post (Mkqueue [] [0]) (Mkqueue [1] [])";

#[test]
#[ignore = "needs GAINSAY_FSTAR"]
fn f_star_verifies_the_predicates_and_agrees_on_their_values() {
    let fstar = env::var("GAINSAY_FSTAR").unwrap();
    for (name, calls) in [
        ("Contracts.fst", CONTRACT_CALLS),
        ("Queue.fst", QUEUE_CALLS),
        ("merkle/Merkle.fst", MERKLE_CALLS),
    ] {
        let (folder, out) = (
            Folder::with(name, &example(name)),
            format!("out/{}", name.trim_start_matches("merkle/")),
        );
        assert_eq!(folder.fstar(&["extract", name, "--out", &out]).code, 0);
        let claim = |call| {
            format!(
                "\nlet _ = assert_norm (({call}) = {})",
                folder.eval(name, call)
            )
        };
        folder.write(
            &out,
            &(folder.read(&out) + &calls.split(", ").map(claim).collect::<String>()),
        );
        let run = folder.run(&fstar, &[&out]);
        assert!(
            run.code == 0 && run.out.contains("Verified module"),
            "{name}: {}{}",
            run.out,
            run.err
        );
    }
}

#[test]
#[ignore = "needs GAINSAY_FSTAR_CORPUS"]
fn verified_files_raise_no_alarm_and_most_contracts_are_tested() {
    let root = env::var("GAINSAY_FSTAR_CORPUS").unwrap();
    let list = fs::read_to_string(format!("{root}/corpus.tsv")).unwrap();
    let columns = list
        .lines()
        .map(|row| row.split('\t').collect::<Vec<_>>())
        .filter(|columns| columns[4] == "yes");
    let files: Vec<String> = columns
        .map(|columns| format!("{root}/{}/{}", columns[0], columns[2]))
        .collect();
    let rows = Folder::module("").rows(&files.iter().map(String::as_str).collect::<Vec<_>>());
    let count = |status: &str| rows.iter().filter(|row| row["status"] == status).count();
    println!(
        "{} files: {:?}",
        files.len(),
        ["passed", "failed", "gave_up", "skipped"].map(|status| (status, count(status)))
    );
    for row in rows.iter().filter(|row| row["status"] != "passed") {
        println!("{} {} {}", row["status"], row["name"], row["reason"]);
    }
    assert_eq!(count("failed"), 0);
    assert!(2 * count("passed") > rows.len());
}
