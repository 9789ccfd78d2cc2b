//! Against public files. `GAINSAY_FSTAR_CORPUS` names their folder; docs/fstar-language.md has its layout.

use std::{env, fs};

use serde_json::Value;

use crate::Folder;

/// The counterexamples that were looked into and are true. The manual explains each.
const TRUE_FAILURES: [(&str, &str); 6] = [
    ("FStar.OrdSet.fst", "lemma_minus_mem"),
    ("FStar.OrdSet.fst", "lemma_strict_subset_minus_size"),
    ("FStar.OrdSet.fst", "union_of_disj"),
    ("FStar.UInt8.fst", "__uint_to_t"),
    ("FStar.UInt32.fst", "__uint_to_t"),
    ("nn_ctr.fst", "axiom"),
];

struct File {
    path: String,
    verifies: bool,
}

fn root() -> String {
    env::var("GAINSAY_FSTAR_CORPUS").unwrap()
}

/// An interface is left out, since it is read with its implementation.
fn files() -> Vec<File> {
    let list = fs::read_to_string(format!("{}/corpus.tsv", root())).unwrap();
    let file = |row: &str| {
        let columns: Vec<&str> = row.split('\t').collect();
        File {
            path: format!("{}/{}/{}", root(), columns[0], columns[2]),
            verifies: columns[4] == "yes",
        }
    };
    list.lines()
        .skip(1)
        .map(file)
        .filter(|file| file.path.ends_with(".fst"))
        .collect()
}

/// Effectful and Pulse definitions get rows too, but are no contracts.
fn is_contract(row: &Value) -> bool {
    let reason = row["reason"].as_str().unwrap_or_default();
    !reason.starts_with("the effect `") && !reason.starts_with("Pulse code")
}

/// Prints and gives the percentage of the rows that passed or failed.
fn tested(title: &str, rows: &[&(&File, Value)]) -> f64 {
    let [passed, failed, gave_up, skipped] = ["passed", "failed", "gave_up", "skipped"]
        .map(|status| rows.iter().filter(|row| row.1["status"] == status).count());
    let share = 100.0 * (passed + failed) as f64 / rows.len() as f64;
    println!(
        "{title}: {} contracts, {passed} passed, {failed} failed, {gave_up} gave up, {skipped} skipped: {share:.1}% tested",
        rows.len()
    );
    share
}

#[test]
#[ignore = "needs GAINSAY_FSTAR_CORPUS"]
fn most_public_contracts_are_tested_with_no_false_alarm() {
    let (folder, files) = (Folder::module(""), files());
    let mut rows = Vec::new();
    for file in &files {
        let options = ["--json", "--seed", "1", "--tests", "50", "--max-cpus", "1"];
        let run = folder.fstar(&[&["test", &file.path], &options[..]].concat());
        let report: Value =
            serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}: {}", file.path, run.err));
        let contracts = report["targets"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|row| is_contract(row));
        rows.extend(contracts.map(|row| (file, row.clone())));
    }
    for (file, row) in rows.iter().filter(|row| row.1["status"] != "passed") {
        println!(
            "{} {} {} {}",
            row["status"],
            file.path.rsplit('/').next().unwrap(),
            row["name"],
            row["reason"]
        );
    }
    let among =
        |test: &dyn Fn(&File) -> bool| rows.iter().filter(|row| test(row.0)).collect::<Vec<_>>();
    let is_textbook = |file: &File| {
        ["doc/tutorial", "algorithms", "data_structures"]
            .iter()
            .any(|part| file.path.contains(part))
    };
    let is_hacl = |file: &File| file.path.contains("hacl-star");
    tested("HACL*", &among(&is_hacl));
    let shares = [
        tested("outside HACL*", &among(&|file| !is_hacl(file))),
        tested(
            "tutorial, algorithms and data structures",
            &among(&is_textbook),
        ),
        tested("verified by F*", &among(&|file| file.verifies)),
    ];
    for (file, row) in rows.iter().filter(|row| row.1["status"] == "failed") {
        let is_true = |known: &(&str, &str)| file.path.ends_with(known.0) && row["name"] == known.1;
        assert!(TRUE_FAILURES.iter().any(is_true), "{row}");
    }
    assert!(shares[0] >= 85.0 && shares[1] >= 95.0 && shares[2] >= 50.0);
}

/// The evaluator runs F*'s own definitions when their folder is included.
#[test]
#[ignore = "needs GAINSAY_FSTAR_CORPUS"]
fn the_built_in_modules_agree_with_those_of_f_star() {
    let prims = files()
        .into_iter()
        .find(|file| file.path.ends_with("ulib/prims.fst"))
        .unwrap();
    let library = prims.path.trim_end_matches("prims.fst");
    let folder = Folder::module(
        r"module I = FStar.Int8
module U = FStar.UInt8
module C = FStar.Int.Cast
let pairs (l:list 'a) (f:'a -> 'a -> 'b) : list 'b = concatMap (fun x -> map (f x) l) l
let signed = map I.int_to_t [-127; -100; -7; -1; 1; 2; 5; 64; 127]
let unsigned = map U.uint_to_t [1; 2; 7; 100; 128; 255]
let keys = [0; 1; 2; 3]
let sets = [Set.empty; Set.singleton 1; Set.as_set [1; 2]; Set.complement (Set.singleton 2)]
let members (s:Set.set int) = map (fun k -> Set.mem k s) keys
let maps = Map.upd (Map.const 5) 1 6 :: map (fun s -> Map.upd (Map.restrict s (Map.const 7)) 0 8) sets
let entries (m:Map.t int int) = map (fun k -> Map.contains m k, Map.sel m k) keys
let s = Seq.seq_of_list [3; 1; 4; 1; 5]
let items = Seq.seq_to_list #int",
    );
    for term in [
        "pairs signed (fun x y -> map I.v [I.div x y; I.rem x y; I.logand x y; I.logor x y; I.logxor x y; I.lognot x])",
        "pairs unsigned (fun x y -> map U.v [U.div x y; U.rem x y; U.mul_mod x y; U.sub_mod x y; U.logor x y; U.minus x; U.gte_mask x y])",
        "map (fun x -> U.v (U.shift_left x 3ul), U.v (U.shift_right x 3ul), I.v (C.uint8_to_int8 x), Seq.seq_to_list (UInt.to_vec #8 (U.v x))) unsigned",
        "map (fun x -> UInt32.v (C.int8_to_uint32 x), Math.Lib.signed_modulo (I.v x) 7, Math.Lib.div (I.v x) 7, Math.Lib.div_non_eucl (I.v x) 7) signed",
        "pairs sets (fun s t -> members (Set.union s t), members (Set.intersect s (Set.complement t)))",
        "pairs maps (fun m n -> entries (Map.concat m n), entries (Map.map_val (fun v -> v + 1) m))",
        "items (Seq.swap s 0 2), items (Seq.splice s 1 (Seq.create 5 0) 3), Seq.index_mem 1 s, Seq.seq_find (fun x -> x > 2) s, Seq.find_r (fun x -> x < 5) s",
        "split3 keys 1, splitAt 9 keys, unsnoc keys, index_of keys 2, sortWith (compare_of_bool (fun x y -> x < y)) (items s), fold_left2 (fun a x y -> a - x - y) 0 keys keys",
        "map U.v (Seq.seq_to_list (Endianness.n_to_be 3 66000)), Endianness.le_to_n (Endianness.n_to_be 3 66000)",
    ] {
        let real = folder.fstar(&["eval", "M.fst", term, "--include", library]);
        assert_eq!(
            folder.eval("M.fst", term),
            real.out.trim_end(),
            "{term}: {}",
            real.err
        );
    }
}
