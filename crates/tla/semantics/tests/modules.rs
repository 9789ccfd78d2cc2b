//! Flattening: each case is some modules, and the flat definitions or the error that they give.

use gainsay_base::Sources;
use gainsay_tla_semantics::Spec;
use gainsay_tla_semantics::modules::{FoundModule, flatten, prelude};
use gainsay_tla_syntax::{Name, Printer, parse_expression, parse_module};

/// Modules as names with their units; the first is the root.
type Modules<'a> = &'a [(&'a str, &'a str)];

fn spec(modules: Modules) -> Result<Spec, String> {
    let finder = |wanted: &str| {
        let found = modules.iter().find(|(name, _)| *name == wanted);
        Ok(found.map(|(name, units)| FoundModule {
            place: format!("{name}.tla"),
            text: format!("---- MODULE {name} ----\n{units}\n===="),
        }))
    };
    let mut sources = Sources::default();
    let root = finder(modules[0].0)?.unwrap();
    let source = sources.add(root.place, &root.text);
    parse_module(&sources, source)
        .and_then(|root| flatten(&root, &finder, &mut sources))
        .map_err(|error| error.render(&sources))
}

/// `expected` is what `Main` calls, and itself.
#[track_caller]
fn check(modules: Modules, expected: &[&str]) {
    let spec = spec(modules).unwrap_or_else(|error| panic!("{error}"));
    let mut text = String::new();
    Printer::default().definitions(spec.reachable([Name::from("Main")]), &mut text);
    assert_eq!(text.lines().collect::<Vec<_>>(), expected);
}

#[track_caller]
fn refused(modules: Modules, expected: &str) {
    let error = spec(modules).map(drop).unwrap_err();
    assert!(error.contains(expected), "{error}");
}

#[test]
fn a_module_extended_twice_is_read_once() {
    let modules = [
        ("Root", "EXTENDS A, B  Main == <<a, b>>"),
        ("A", "EXTENDS Base  a == c"),
        ("B", "EXTENDS Base  b == c"),
        ("Base", "CONSTANT N  ASSUME N  c == N"),
    ];
    check(
        &modules,
        &["c == N", "a == c", "b == c", "Main == <<a, b>>"],
    );
    let spec = spec(&modules).unwrap();
    assert_eq!((spec.constants.len(), spec.assumptions.len()), (1, 1));
}

#[test]
fn a_local_definition_gives_way_to_a_visible_one() {
    let library = ("A", "LOCAL INSTANCE Naturals  LOCAL h == 1  a == h + 1");
    check(
        &[("Root", "EXTENDS A  h == 2  Main == <<a, h>>"), library],
        &["A_h == 1", "a == A_h + 1", "h == 2", "Main == <<a, h>>"],
    );
    refused(
        &[("Root", "EXTENDS A  M == h"), library],
        "`h` is not defined",
    );
    refused(
        &[("Root", "EXTENDS A  M == 1 + 1"), library],
        "add Naturals",
    );
}

#[test]
fn substitutions_are_explicit_or_by_name() {
    check(
        &[
            (
                "Root",
                "VARIABLE v  I == INSTANCE A WITH c <- {v}  Main == I!a",
            ),
            ("A", "CONSTANT c  VARIABLE v  a == v' = c"),
        ],
        &["I!a == v' = {v}", "Main == I!a"],
    );
}

#[test]
fn a_substitution_is_not_captured() {
    check(
        &[
            (
                "Root",
                r"I(x) == INSTANCE A WITH c <- {y \in x : y}  Main == I(1)!a(2)",
            ),
            ("A", r"CONSTANT c  a(y) == \E x \in y : c"),
        ],
        &[
            r"I!a(x, y) == \E x_1 \in y : {y_1 \in x : y_1}",
            "Main == I!a(1, 2)",
        ],
    );
}

#[test]
fn operators_can_be_substituted() {
    let root = "EXTENDS Naturals  INSTANCE A WITH F <- +, G <- LAMBDA x : {x}  Main == a";
    check(
        &[
            ("Root", root),
            ("A", "CONSTANTS F(_, _), G(_)  a == F(1, G(2))"),
        ],
        &["a == 1 + (LET part(x) == {x} IN part(2))", "Main == a"],
    );
}

#[test]
fn parameters_of_nested_instances_come_outermost_first() {
    check(
        &[
            (
                "Root",
                "I(p) == INSTANCE A WITH c <- p  Main == I(1)!J(2)!b(3)",
            ),
            ("A", "CONSTANT c  J(q) == INSTANCE B WITH d <- <<c, q>>"),
            ("B", "CONSTANT d  e == d  b(r) == <<e, r>>"),
        ],
        &[
            "I!J!e(p, q) == <<p, q>>",
            "I!J!b(p, q, r) == <<I!J!e(p, q), r>>",
            "Main == I!J!b(1, 2, 3)",
        ],
    );
}

#[test]
fn a_recursive_function_survives_the_parameters_of_an_instance() {
    check(
        &[
            ("Root", "I(S) == INSTANCE A  Main == I({})!f"),
            ("A", r"CONSTANT S  f[x \in S] == f[x]"),
        ],
        &[
            r"I!f(S) == LET f_1[x \in S] == f_1[x] IN f_1",
            "Main == I!f({})",
        ],
    );
}

#[test]
fn an_instance_in_a_let_sees_the_names_around_it() {
    check(
        &[
            ("Root", "Main(c) == LET I == INSTANCE A IN I!a"),
            ("A", "CONSTANT c  a == {c}"),
        ],
        &["Main(c) == LET I_a == {c} IN I_a"],
    );
}

#[test]
fn a_nested_module_sees_what_came_before_it() {
    let root = "k == 1  ---- MODULE In ---- VARIABLE v  a == v = k ====
                v == 2  I == INSTANCE In  Main == I!a";
    check(
        &[("Root", root)],
        &["k == 1", "v == 2", "I!a == v = k", "Main == I!a"],
    );
}

#[test]
fn a_built_in_operator_is_passed_as_a_lambda() {
    check(
        &[(
            "Root",
            "EXTENDS Naturals, Apalache  Main == ApaFoldSet(+, 0, {})",
        )],
        &["Main == ApaFoldSet(LAMBDA arg1, arg2 : arg1 + arg2, 0, {})"],
    );
}

#[test]
fn a_file_does_not_replace_a_module_with_native_operators() {
    check(
        &[
            ("Root", "EXTENDS Apalache  Main == Gen(1)"),
            ("Apalache", "Gen(n) == {}"),
        ],
        &["Main == Gen(1)"],
    );
}

#[test]
fn recursive_operators_may_call_each_other() {
    let root = "RECURSIVE A(_), B(_)  A(n) == B(n)  B(n) == A(n)  Main == A(1)";
    check(
        &[("Root", root)],
        &[
            "RECURSIVE A(_), B(_)",
            "A(n) == B(n)",
            "B(n) == A(n)",
            "Main == A(1)",
        ],
    );
}

#[test]
fn a_recursive_name_is_not_hidden_earlier_in_its_let() {
    check(
        &[("Root", "Main == LET a(F) == F  RECURSIVE F  F == a(F) IN F")],
        &["Main == LET RECURSIVE F_1 a(F) == F F_1 == a(F_1) IN F_1"],
    );
}

#[test]
fn selectors_reach_operands_bodies_labels_and_let_definitions() {
    let definitions = r"
        Chain == 1 /\ 2 /\ 3
        List == /\ 1
                /\ 2
                /\ 3
        Op(p) == \E x \in {p} : here(x) :: <<x, p>>
        Let == LET a == 4  b(c) == <<a, c>> IN CASE 5 -> 6 [] OTHER -> 7
        Apply(F(_, _)) == 0";
    for (reference, expected) in [
        ("Chain!1", r"1 /\ 2"),
        ("Chain!1!2", "2"),
        ("Chain!>>", "3"),
        ("List!2", "2"),
        ("Op(8)!1", "{8}"),
        ("Op(8)!(9)!2", "8"),
        ("Op(8)!here(9)", "<<9, 8>>"),
        ("Let!b(0)!2", "LET a == 4 b(c) == <<a, c>> IN 0"),
        ("Let!1!2!2", "LET a == 4 b(c) == <<a, c>> IN 7"),
        ("Apply(Op!@)", "Apply(LAMBDA p_1, x_1 : <<x_1, p_1>>)"),
    ] {
        let root = format!("{definitions}\nMain == {reference}");
        let spec = spec(&[("Root", &root)]).unwrap_or_else(|error| panic!("{error}"));
        let main = spec.definition(Name::from("Main")).unwrap();
        assert_eq!(main.body.to_string(), expected);
    }
}

#[test]
fn a_path_through_an_instance_with_parameters_reaches_parts_and_theorems() {
    let library = ("A", "CONSTANT c  a(x) == {<<c, x>>}  THEOREM T == c");
    for (reference, expected) in [
        ("I(1)!a(2)!1", "LET part(p_1) == <<p_1, 2>> IN part(1)"),
        ("I(1)!T", "LET part(p_1) == p_1 IN part(1)"),
        ("Apply(I!a)", "Apply(LAMBDA arg1, arg2 : I!a(arg1, arg2))"),
    ] {
        let root =
            format!("I(p) == INSTANCE A WITH c <- p  Apply(F(_, _)) == 0  Main == {reference}");
        let spec = spec(&[("Root", &root), library]).unwrap_or_else(|error| panic!("{error}"));
        let main = spec.definition(Name::from("Main")).unwrap();
        assert_eq!(main.body.to_string(), expected);
    }
}

#[test]
fn each_misuse_of_a_name_is_explained() {
    let library = ("A", "CONSTANT c  a == c");
    for (root, expected) in [
        ("M == x", "Root.tla:2:6"),
        ("F(n) == F(n)", "needs a RECURSIVE declaration"),
        ("F(n) == n  M == F", "`F` takes 1 argument, but is given 0"),
        ("x == 1  F(x) == x", "`x` is already defined"),
        ("EXTENDS Sequences  Len == 1", "it is built in"),
        (
            "F(G(_)) == 1  M == F(2)",
            "an operator of 1 argument is needed",
        ),
        ("F(x) == 1  M == F(LAMBDA y : y)", "not a LAMBDA"),
        ("RECURSIVE F(_)", "never defined"),
        (
            "RECURSIVE F(_)  F == 1",
            "declared RECURSIVE with 1 argument",
        ),
        ("RECURSIVE F(_)  F(G(_)) == 1", "cannot take an operator"),
        ("M == @", "only after the `=` of an EXCEPT"),
        ("M == [a |-> 1, a |-> 2]", "given twice"),
        ("EXTENDS Missing", "cannot find module Missing"),
        ("EXTENDS Root", "depends on itself: Root -> Root"),
        ("INSTANCE A", "add `WITH c <- ...`"),
        ("INSTANCE A WITH d <- 1", "has no constant or variable `d`"),
        ("INSTANCE A WITH c <- 1, c <- 2", "substituted twice"),
        ("I == INSTANCE A WITH c <- 1  M == I", "is an instance"),
        (
            "I == INSTANCE A WITH c <- 1  M == I!c",
            "`I!c` is not defined",
        ),
        ("P == {1}  M == P!2", "no such part"),
    ] {
        refused(&[("Root", root), library], expected);
    }
}

#[test]
fn every_built_in_module_flattens() {
    let root = "EXTENDS RealTime, Bags, Json, Randomization, TLCExt, Toolbox, Variants, Apalache";
    let spec = spec(&[("Root", root)]).unwrap_or_else(|error| panic!("{error}"));
    assert!(spec.exports.definition(Name::from("BagUnion")).is_some());
    assert!(!spec.exports.contains(Name::from("Cardinality")));
}

#[test]
fn a_bound_name_of_a_resolved_expression_may_hide_a_definition() {
    let mut sources = Sources::default();
    let spec = prelude(&mut sources).unwrap();
    let source = sources.add("expression", r"\E UNIT \in Nat : UNIT > 0");
    let resolved = spec.resolve(parse_expression(&sources, source).unwrap());
    assert_eq!(
        resolved.unwrap().to_string(),
        r"\E UNIT_1 \in Nat : UNIT_1 > 0"
    );
}
