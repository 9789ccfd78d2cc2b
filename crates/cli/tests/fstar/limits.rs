//! Input past a limit is refused by name, and costs only itself. Layout changes no result.

use crate::test::check;
use crate::{Folder, example};

const SOUND: &str = "let sound (x:nat) : nat = x + 1";

/// Lines numbered from 1.
fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|number| line(number) + "\n").collect()
}

fn nested(levels: usize, [before, core, after]: [&str; 3]) -> String {
    before.repeat(levels) + core + &after.repeat(levels)
}

/// `f` is skipped for this reason, and a contract after it still passes.
fn refuses(declarations: &str, reason: &str) {
    let rows = Folder::module(&format!("{declarations}\n{SOUND}")).rows(&["M.fst"]);
    let row = |name: &str| rows.iter().find(|row| row["name"] == name).unwrap();
    assert_eq!(row("f")["status"], "skipped");
    let given = row("f")["reason"].as_str().unwrap();
    assert!(given.contains(reason), "{given}");
    assert_eq!(row("sound")["status"], "passed");
}

#[test]
fn depth_counts_however_a_term_is_nested() {
    let (sum, items) = ("+1".repeat(500) + ")", "[".to_owned() + &"[];".repeat(9000));
    for body in [
        nested(3000, ["(", "1", ")"]),
        nested(5, ["(", "1", &sum]),
        nested(4, [&items, "[]", "]"]),
        format!("id{}", " id".repeat(3000)),
    ] {
        refuses(&format!("let f : nat = {body}"), "more than 2000 levels");
    }
}

#[test]
fn terms_within_the_limits_run() {
    let list = format!("[{}]", "1;".repeat(20_000));
    let deep = nested(900, ["(", "7", ")"]);
    let folder = Folder::module(&format!("let l = {list}\nlet n = {deep}"));
    assert_eq!(folder.eval("M.fst", "length l + n"), "20007");
}

#[test]
fn long_literals_are_refused() {
    refuses(
        &format!("let f = [{}]", "1;".repeat(20_001)),
        "more than 20000 items",
    );
    refuses(
        &format!("let f = {}", "9".repeat(100_001)),
        "100,000 digits",
    );
}

#[test]
fn a_file_past_16_mib_is_refused() {
    let run = Folder::module(&" ".repeat(16 << 20)).fstar(&["test", "M.fst"]);
    assert_eq!(run.code, 2);
    assert!(run.err.contains("larger than 16 MiB"), "{}", run.err);
}

#[test]
fn types_that_double_at_each_step_are_refused() {
    let synonyms = lines(40, |n| format!("type t{n} = t{0} & t{0}", n - 1));
    let local_types = lines(40, |n| format!("  let t{n} = t{0} & t{0} in", n - 1));
    for (declarations, ty) in [
        (format!("type t0 = nat\n{synonyms}"), "t40".to_owned()),
        (
            format!("let t : Type = let t0 = int in\n{local_types}  t40"),
            "t".into(),
        ),
        (
            "type two a = a & a".into(),
            nested(40, ["two (", "int", ")"]),
        ),
    ] {
        refuses(
            &format!("{declarations}\nlet f (x:{ty}) : Lemma (x == x) = ()"),
            "too large",
        );
    }
    let pairs = lines(40, |n| format!("  let x{n} = x{0}, x{0} in", n - 1));
    refuses(&format!("let f (x0:int) : nat =\n{pairs}  1"), "too large");
    let shared = nested(40, ["(fun (a b:", "int", ") -> int) 1 1"]);
    refuses(&format!("let f (x:{shared}) : nat = 1"), "too large");
}

#[test]
fn types_that_unfold_for_ever_end_in_a_verdict() {
    const CLAIM: &str = "let f (x:t) : Lemma (x == x) = ()";
    refuses(
        &format!("let t : Type = (fun x -> x x) (fun x -> x x)\n{CLAIM}"),
        "its own type",
    );
    for circle in [
        "val t : Type0\nval u : Type0\nlet t = u\nlet u = t",
        "val l : list int\nlet l = l\nlet t : Type = match l with | [] -> int | _ -> bool",
    ] {
        check(
            &format!("{circle}\n{CLAIM}"),
            "gave_up",
            "reason",
            "out of budget",
        );
    }
}

#[test]
fn updates_within_updates_compute_each_record_once() {
    let updates = nested(40, ["{ (", "r", ") with a = 1 }"]);
    let folder = Folder::module(&format!(
        "type r = {{ a:int; b:int; c:int }}\nlet f (r:r) = {updates}"
    ));
    assert_eq!(
        folder.eval("M.fst", "f ({ a = 0; b = 2; c = 3 })"),
        "{ a = 1; b = 2; c = 3 }"
    );
}

#[test]
fn alternatives_within_alternatives_do_not_flood_the_ocaml() {
    let body = nested(40, ["(match x with | 1 | 2 -> ", "1", " | _ -> 0)"]);
    let folder = Folder::module(&format!("let f (x:int) : nat = {body}\n{SOUND}"));
    let run = folder.fstar(&["qcheck", "M.fst", "--out", "out"]);
    assert_eq!(run.code, 0);
    assert!(run.err.contains("so many alternatives"), "{}", run.err);
}

#[test]
fn a_module_ends_where_it_opens_too_many() {
    let folder = Folder::module(&format!("{SOUND}\n{}", "open FStar.Mul\n".repeat(1001)));
    let run = folder.fstar(&["test", "M.fst", "--tests", "10"]);
    assert!(run.err.contains("opens too many modules"), "{}", run.err);
}

#[test]
fn line_endings_marks_tabs_and_odd_paths_change_no_result() {
    let plain = example("merkle/Merkle.fst");
    let results = |path: &str, text: &str| {
        let rows = Folder::with(path, text).rows(&[path]);
        let fields = ["name", "status", "valid", "mean_size"];
        Vec::from_iter(
            rows.iter()
                .map(|row| fields.map(|field| row[field].clone())),
        )
    };
    let odd = format!("\u{feff}(* Größe ∀ *)\n{plain}")
        .replace('\n', "\r\n")
        .replace("  ", "\t");
    assert_eq!(
        results("my wörk/it's (1)/Merkle.fst", &odd),
        results("Merkle.fst", &plain)
    );
}
