use std::collections::BTreeSet;

use crate::{Folder, Run, example, planted};

impl Folder {
    fn qcheck(&self, arguments: &[&str]) {
        let run = self.fstar(&[&["qcheck", "--out", "out"], arguments].concat());
        assert_eq!(run.code, 0, "{}", run.err);
    }

    /// Builds the generated tests, which must succeed, and runs them.
    fn ocaml(&self, arguments: &[&str]) -> Run {
        let build = self.run("dune", &["build", "--root", "out", "./tests.exe"]);
        assert_eq!(build.code, 0, "{}", build.err);
        self.run(
            self.path("out/_build/default/tests.exe").to_str().unwrap(),
            arguments,
        )
    }
}

/// Compares the predicates' values in OCaml with the evaluator's, and gives those values.
fn agreed_values(folder: &Folder, file: &str) -> Vec<String> {
    folder.qcheck(&[file]);
    let samples = folder.ocaml(&["--samples"]).out;
    let lines: Vec<(&str, &str)> = samples
        .lines()
        .map(|line| line.rsplit_once(" = ").unwrap())
        .collect();
    let (calls, values): (Vec<&str>, Vec<&str>) = lines.into_iter().unzip();
    // Through a file, since the calls are too long for a command line.
    folder.write(
        "Calls.fst",
        &format!(
            "module Calls\nopen {}\nlet values = [{}]",
            file.trim_end_matches(".fst"),
            calls.join(";\n")
        ),
    );
    let splices: String = calls
        .iter()
        .map(|call| call.split(' ').next().unwrap().rsplit_once('_').unwrap().0)
        .collect::<BTreeSet<_>>()
        .iter()
        .map(|name| format!("\n%splice[] (make_pre_post (`%{name}))"))
        .collect();
    folder.write(file, &(folder.read(file) + &splices));
    assert_eq!(
        folder.eval("Calls.fst", "values"),
        format!("[{}]", values.join("; "))
    );
    values.into_iter().map(String::from).collect()
}

#[test]
fn the_generated_ocaml_agrees_with_the_evaluator_on_every_example() {
    for (path, passes) in [
        ("Contracts.fst", true),
        ("Queue.fst", false),
        ("merkle/Merkle.fst", true),
    ] {
        let file = path.trim_start_matches("merkle/");
        let folder = Folder::with(file, &example(path));
        let values = agreed_values(&folder, file);
        assert!(
            values.len() > 100 && values.contains(&"false".into()),
            "{path}: {values:?}"
        );
        let run = folder.run("dune", &["test", "--root", "out"]);
        assert_eq!(run.code == 0, passes, "{path}: {}{}", run.out, run.err);
    }
}

#[test]
fn indexed_types_sets_classes_and_unbounded_quantifiers_are_tested() {
    let folder = Folder::module(
        r#"type vector (a:Type) : nat -> Type = | Empty : vector a 0 | More : #n:nat -> a -> vector a n -> vector a (n + 1)
let rec join #a #m #n (v:vector a m) (w:vector a n) : vector a (m + n) = match v with | Empty -> w | More x r -> More x (join r w)
let wrong_join #a #m #n (v:vector a m) (w:vector a n) : vector a (m + n) = w
let sized (p:(n:nat & l:list int{length l = n})) : k:nat{k = dfst p} = length (dsnd p)
let twice (f:nat -> pos) (x:nat) : pos = f (f x)
let permutes (l:list string) : Lemma (forall s. count s l = count s (rev l)) = admit ()
let lawful (#a:eqtype) (below:Seq.tot_ord a) (x y:a) : Lemma (below x y \/ below y x) = ()
let wrong_order (#a:eqtype) (below:Seq.tot_ord a) (x y:a) : Lemma (below x y) = admit ()
let sampled (x:int) : Lemma (requires (forall (y:int). y * y <> x + 1000000)) (ensures x <> 0) = admit ()
let halves (x:nat{x < 9}) : Lemma (exists (y:nat). y + y = x \/ y + y + 1 = x) = admit ()
let commutes (s t:Set.set int) : Lemma (Set.union s t == Set.union t s) = admit ()
let respects (f:Set.set int -> int) (s t:Set.set int) : Lemma (f (Set.union s t) = f (Set.union t s)) = admit ()
let signed (x:Int8.t{Int8.v x > 0}) : y:Int8.t{Int8.v y < 0} = Int8.sub 0y x
let accented () : Lemma (String.length "né" = 2) = admit ()
class sized' (a:Type) = { size : a -> nat }
instance lists (a:Type) : sized' (list a) = { size = length }
let wrong_size (l:list int) : Lemma (size l < 3) = admit ()"#,
    );
    folder.qcheck(&["M.fst"]);
    let run = folder.ocaml(&["--seed", "1", "--no-colors"]);
    let failed = run
        .out
        .lines()
        .filter_map(|line| line.strip_prefix("Test ")?.split(' ').next());
    assert_eq!(
        failed.collect::<BTreeSet<_>>(),
        ["wrong_join", "wrong_order", "wrong_size"].into(),
        "{}",
        run.out
    );
    assert!(
        run.out.contains("ran 14 tests") && run.out.contains("sampled: some inputs were left open"),
        "{}",
        run.out
    );
}

#[test]
fn false_and_vacuous_lemmas_fail_and_stand_ins_serve_the_rest() {
    let lemmas = "let vacuous (x:int{x > 0 && x < 0}) : Lemma False = ()\nassume val h : int -> r:nat{r < 9}\n\
                  let assumed (x:int) : Lemma (h x < 9) = ()";
    let folder = Folder::with("Queue.fst", &(example("Queue.fst") + lemmas));
    folder.qcheck(&["Queue.fst"]);
    let run = folder.ocaml(&["--seed", "1", "--no-colors"]);
    assert_eq!(run.code, 1);
    for part in [
        "Test merge_appends failed",
        "Test vacuous failed",
        "2 tests failed",
        "ran 4 tests",
    ] {
        assert!(run.out.contains(part), "{part} is not in {}", run.out);
    }
}

#[test]
fn a_slow_definition_meets_a_budget() {
    let folder = Folder::module(
        "let rec fib (n:nat) : pos = if n < 2 then 1 else fib (n - 1) + fib (n - 2)\n\
         let rec tower (n:nat) : pos = if n = 0 then 1 else pow2 (tower (n - 1))",
    );
    folder.qcheck(&["M.fst"]);
    let run = folder.ocaml(&["--seed", "1", "--no-colors"]);
    assert!(
        run.code == 0 && run.out.contains("fib: some inputs were left open"),
        "{}",
        run.out
    );
}

#[test]
fn the_first_adapter_fits_a_module_with_the_same_names() {
    let folder = Folder::module(
        "type t = | L | N : t -> int -> t\nassume val weigh : int -> nat\n\
         let rec sum (x:t) : nat = match x with | L -> 0 | N r v -> weigh v + sum r",
    );
    folder.write("out/code.ml", "type t = L | N of t * Z.t\nlet weigh = Z.abs\nlet rec sum = function L -> Z.zero | N (r, v) -> Z.add v (sum r)");
    folder.qcheck(&["M.fst", "--against", "Code"]);
    let run = folder.ocaml(&["--seed", "1", "--no-colors"]);
    assert!(
        run.code == 1 && run.out.contains("x = (N L (-1))"),
        "{}",
        run.out
    );
}

#[test]
fn five_bugs_in_the_ocaml_merkle_tree_are_found_and_shrunk() {
    let folder = Folder::with("Merkle.fst", &example("merkle/Merkle.fst"));
    let (code, adapter) = (
        example("merkle/ocaml/merkle_tree.ml"),
        example("merkle/ocaml/adapter.ml"),
    );
    folder.write("out/adapter.ml", &adapter);
    folder.write("out/merkle_tree.ml", &code);
    folder.qcheck(&["Merkle.fst", "--against", "Merkle_tree"]);
    assert_eq!(folder.read("out/adapter.ml"), adapter);
    let run = folder.ocaml(&["--seed", "1"]);
    assert_eq!(run.code, 0, "{}", run.out);
    // With the fewest items, held or inserted, that can show each bug.
    for (old, new, items) in [
        (
            "combine (root left) (root right);",
            "combine (root right) (root left);",
            1,
        ),
        ("digest = hash_leaf item;", "digest = blank;", 1),
        ("(position + 1) rest", "position rest", 2),
        ("position lsr (height - 1)", "position lsr height", 2),
        ("-> (left, right)", "-> (left, Empty)", 4),
    ] {
        folder.write("out/merkle_tree.ml", &planted(&code, old, new));
        let run = folder.ocaml(&["--seed", "1", "--no-colors"]);
        let (_, report) = run
            .out
            .split_once("Test insert_list failed")
            .unwrap_or_else(|| panic!("{new}: {}", run.out));
        let (before, rest) = report.split_once("xs = [").unwrap();
        let inserted = rest.split_once(']').unwrap().0;
        println!("{new}: {before}xs = [{inserted}]");
        assert_eq!(
            before.matches("Leaf").count() + inserted.split(';').count(),
            items,
            "{new}: {report}"
        );
    }
}
