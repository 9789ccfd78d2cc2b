//! Modules, their units and proofs.

use gainsay_tla_syntax::{Printer, Unit};

use crate::{module, module_of};

#[test]
fn text_around_the_module_is_free() {
    let read =
        module("\u{feff}it's \" ---\r\n-----MODULE M----\r\nx == 1\r\n=====\r\n(* ?").unwrap();
    assert_eq!((read.name.as_str(), read.units.len()), ("M", 1));
    assert!(module("x == 1").unwrap_err().contains("holds no module"));
}

#[test]
fn every_heading_of_a_definition_is_read_and_printed() {
    let text = "F(a, G(_, _), _ + _, -. _) == a
a ++ b == a
-. a == a
a ^+ == a
f[x \\in S, <<y, z>> \\in T] == x
";
    let units = module_of(text).unwrap().units;
    let definitions = units.iter().map(|unit| match unit {
        Unit::Definition(_, definition) => definition,
        _ => panic!("{unit:?} is no definition"),
    });
    let mut printed = String::new();
    Printer::default().definitions(definitions, &mut printed);
    assert_eq!(printed, text);
}

#[test]
fn a_proof_is_passed_over() {
    let read = module_of(
        r"THEOREM T == ASSUME NEW x \in S, NEW P(_), ASSUME a PROVE b PROVE P(x)
          <1>1. CASE x BY ONLY T, MODULE M DEF P, +
          <1> DEFINE d == 1  e(y) == 2
          <1>2. PICK y \in S : y
            <+> SUFFICES TRUE OBVIOUS
            <*> QED PROOF OMITTED
          <1> QED BY <1>1, <1>2!1
          USE DEF T
          after == 1",
    );
    let units = read.unwrap().units;
    assert!(matches!(
        units[..],
        [Unit::Theorem(_), Unit::Definition(..)]
    ));
}

#[test]
fn a_malformed_unit_is_explained() {
    for (units, expected) in [
        ("x = 1", "expected `==`, found `=`"),
        ("x == 1  EXTENDS A", "directly after its first line"),
        ("x == LET y == 1", "expected `IN` or a definition"),
        ("LOCAL VARIABLE x", "expected a definition"),
        ("THEOREM a <1>1. b", "ends with a QED step"),
        ("THEOREM a <1> HAVE b OBVIOUS <1> QED", "takes none"),
        ("---- MODULE Inner ----", "`====` to end the module"),
    ] {
        let error = module_of(units).map(drop).expect_err(units);
        assert!(error.contains(expected), "{error}");
    }
}
