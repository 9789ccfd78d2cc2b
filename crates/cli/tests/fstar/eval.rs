use crate::Folder;

#[test]
fn expressions_have_the_values_that_f_star_gives_them() {
    let folder =
        Folder::module("open FStar.Mul\nmodule U = FStar.UInt8\ntype point = { x : int; y : int }");
    for (expression, value) in [
        ("(-7) / 2, 7 / (-2), (-7) % 2", "(-4, -3, 1)"),
        ("Some { x = 1; y = -2 }", "Some ({ x = 1; y = -2 })"),
        ("pow2 64 * 3", "55340232221128654848"),
        (
            "map (fun n -> Some (n - 2)) (rev [1; 2] @ [3])",
            "[Some 0; Some (-1); Some 1]",
        ),
        (
            "let p = { x = 1; y = 2 } in { p with y = p.x + 4 }",
            "{ x = 1; y = 5 }",
        ),
        (
            "U.(250uy +%^ 10uy), U.logxor 12uy 10uy, FStar.Int.Cast.uint32_to_uint8 513ul",
            "(4uy, 6uy, 1uy)",
        ),
        (
            "Seq.seq_to_list (Seq.slice (Seq.upd (Seq.create 4 0) 2 7) 1 3)",
            "[0; 7]",
        ),
        ("let open FStar.Seq in length (create 2 'a')", "2"),
        ("\"a\\n\" ^ string_of_int 12", "\"a\\n12\""),
        (
            "let rec sum (n:nat) : nat = if n = 0 then 0 else n + sum (n - 1) in sum 10000",
            "50005000",
        ),
        ("forall (n:int). n < 3 \\/ n > 2", "true"),
        ("exists (n:nat). n * n = 49", "true"),
    ] {
        assert_eq!(folder.eval("M.fst", expression), value, "{expression}");
    }
}

#[test]
fn predicates_run_on_invalid_arguments_too() {
    let folder =
        Folder::module("val f : l:list nat -> p:(pos * 'a) -> Tot (option nat)\nlet f l p = None");
    let calls = "f_pre [1] (1, ()), f_pre [-1] (1, ()), f_pre [] (0, true), f_post [-1] (0, 0) (Some 1), f_post [] (1, 0) (Some (-1))";
    assert_eq!(
        folder.eval("M.fst", calls),
        "(true, false, false, true, false)"
    );
}

#[test]
fn no_value_exits_1_and_bad_input_2() {
    let folder = Folder::module("let rec spin (n:int) : int = 1 + spin n");
    for (expression, code, message) in [
        ("spin 0", 1, "out of budget"),
        ("pow2 (pow2 40)", 1, "out of budget"),
        ("1 / 0", 1, "divides by zero"),
        ("1 +", 2, "<expression>:1:4"),
        ("1 + true", 2, "expected `int`"),
        ("1 + 2 :: []", 2, "expected `int`"),
        ("nowhere", 2, "`nowhere` is not defined"),
        (&"(".repeat(5000), 2, "nested more than"),
    ] {
        let run = folder.fstar(&["eval", "M.fst", expression]);
        assert_eq!(run.code, code, "{}", run.err);
        assert!(run.err.contains(message), "{}", run.err);
    }
}

#[test]
fn modules_come_from_interfaces_aliases_and_included_folders() {
    let folder = Folder::module("open Far\nmodule F = Far\nlet four = F.double (length 0)");
    folder.write(
        "lib dir/Far.fsti",
        "\u{feff}module Far\r\nval double : n:nat -> nat\r\nval length : int -> nat\r\n",
    );
    folder.write(
        "lib dir/Far.fst",
        "module Far\nlet double m = m + m\nlet length _ = 2\nlet hidden = 1\n",
    );
    let run = |expression| folder.fstar(&["eval", "M.fst", expression, "--include", "lib dir"]);
    assert_eq!(run("four, double_pre (-1)").out, "(4, false)\n");
    assert_eq!(run("hidden").code, 2);
}
