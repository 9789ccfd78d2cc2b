//! What is refused in a library, and where.

use gainsay_base::{Diagnostic, Severity};
use gainsay_tla_semantics::Spec;
use gainsay_tla_semantics::portability::{to_apalache, to_constant_level};
use gainsay_tla_syntax::Name;

use crate::load;

type Check = fn(&Spec, Name) -> Vec<Diagnostic>;

#[track_caller]
fn assert_places(check: Check, severity: Severity, body: &str, expected: &[&str]) {
    let (spec, sources) = load::body(body);
    let remarks = check(&spec, Name::from("F"));
    let place = |remark: &Diagnostic| sources.slice(remark.span).unwrap();
    assert_eq!(remarks.iter().map(place).collect::<Vec<_>>(), expected);
    assert!(remarks.iter().all(|remark| remark.severity == severity));
}

#[test]
fn the_typed_side_has_only_what_apalache_takes() {
    let refuses = |body, places| assert_places(to_apalache, Severity::Error, body, places);
    refuses("RECURSIVE G(_)\nG(n) == G(n)\nF == G(1)", &["G"]);
    refuses("F == LET f[n \\in Nat] == f[n] IN f[1]", &["f"]);
    refuses("F(G(_)) == G(1)", &["F"]);
    refuses("CONSTANT N\nF == N + 1", &["N"]);
    refuses("F == CHOOSE x : x = 1", &["CHOOSE x : x = 1"]);
    refuses("F(s) == s \\in Seq({1})", &["Seq({1})"]);
    refuses("F(p) == []p", &["[]p"]);
    refuses("F(s) == s \\in Seq(STRING)", &[]);
    refuses("F == LET f[n \\in 1..2] == n IN f[1]", &[]);
    refuses("H(G(_)) == G(1)\nF == H(LAMBDA x : x)", &[]);
    refuses("RECURSIVE Unused(_)\nUnused(n) == Unused(n)\nF == 1", &[]);
}

#[test]
fn a_range_should_have_constant_bounds() {
    let warns = |body, places| assert_places(to_apalache, Severity::Warning, body, places);
    warns("F(n) == 1..n", &["1..n"]);
    warns("F(n) == LET top == n IN 1..top", &["1..top"]);
    warns("Ten == 10\nF == LET top == 2 * Ten IN -1..top", &[]);
}

#[test]
fn the_recursive_side_is_constant_level() {
    let refuses = |body, places| assert_places(to_constant_level, Severity::Error, body, places);
    refuses("VARIABLE v\nG == v\nF == G", &["v"]);
    refuses("F(x) == x' = 1", &["x'"]);
    refuses("F(x) == WF_x(TRUE)", &["WF_x(TRUE)"]);
    refuses("RECURSIVE F(_)\nF(n) == F(n)", &[]);
}
