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

#[test]
fn the_generated_ocaml_passes_and_agrees_with_the_evaluator() {
    let folder = Folder::with("Contracts.fst", &example("Contracts.fst"));
    folder.qcheck(&["Contracts.fst"]);
    let samples = folder.ocaml(&["--samples"]).out;
    let (calls, values): (Vec<&str>, Vec<&str>) = samples
        .lines()
        .map(|line| line.rsplit_once(" = ").unwrap())
        .unzip();
    assert!(calls.len() > 400 && values.contains(&"false"), "{samples}");
    assert_eq!(
        folder.eval("Contracts.fst", &format!("[{}]", calls.join("; "))),
        format!("[{}]", values.join("; "))
    );
    let run = folder.run("dune", &["test", "--root", "out"]);
    assert_eq!(run.code, 0, "{}{}", run.out, run.err);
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
