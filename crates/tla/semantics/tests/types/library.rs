//! The recursion library: its interface, and that its self-test leaves nothing out.

use std::path::Path;

use gainsay_tla_semantics::Spec;
use gainsay_tla_semantics::portability::{to_apalache, to_constant_level};
use gainsay_tla_semantics::types::infer;
use gainsay_tla_syntax::{Expr, ExprKind, Name, Op};

use crate::load;

const LIBRARIES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../libraries");

const POLYMORPHIC: [(&str, &str); 16] = [
    ("SetCount", "Set(a) => Int"),
    ("SetUnionAll", "Set(Set(a)) => Set(a)"),
    ("SetPowerset", "Set(a) => Set(Set(a))"),
    ("SetPowersetFun", "Set(a) => Set(Set(a))"),
    ("SeqReverse", "Seq(a) => Seq(a)"),
    ("SeqReverseFun", "Seq(a) => Seq(a)"),
    ("SeqToSet", "Seq(a) => Set(a)"),
    ("SeqFlatten", "Seq(Seq(a)) => Seq(a)"),
    ("SeqCountOf", "(Seq(a), a) => Int"),
    ("SeqEvenLength", "Seq(a) => Bool"),
    ("FunSumValues", "(a -> Int) => Int"),
    ("FunIncrementAll", "(a -> Int) => (a -> Int)"),
    ("FunIncrementAllFun", "(a -> Int) => (a -> Int)"),
    ("TransitiveClosure", "Set(<<a, a>>) => Set(<<a, a>>)"),
    ("TransitiveClosureFun", "Set(<<a, a>>) => Set(<<a, a>>)"),
    ("Reachable", "(Set(<<a, a>>), a) => Set(a)"),
];

fn spec(file: &str) -> Spec {
    let libraries = Path::new(LIBRARIES);
    let loaded = load::file(&libraries.join(file), &[libraries.join("recursion")]);
    loaded.unwrap().0
}

fn exports() -> Vec<Name> {
    let text = std::fs::read_to_string(Path::new(LIBRARIES).join("recursion.toml")).unwrap();
    let library: toml::Table = text.parse().unwrap();
    let names = library["generator"]["custom_operators"][0]["operators"].as_array();
    let name = |name: &toml::Value| Name::from(name.as_str().unwrap());
    let exports: Vec<Name> = names.unwrap().iter().map(name).collect();
    assert_eq!(exports.len(), 49);
    exports
}

#[test]
fn exactly_these_exports_are_polymorphic() {
    let typing = infer(&spec("recursion/RecursionApalache.tla")).unwrap();
    assert_eq!(typing.warnings, []);
    let mut polymorphic = Vec::new();
    for name in exports() {
        let signature = typing.of(name).unwrap().to_string();
        // No other word of these signatures holds an `a`, and the first variable is always `a`.
        if signature.contains('a') {
            polymorphic.push((name.as_str(), signature));
        }
    }
    assert_eq!(polymorphic, POLYMORPHIC.map(|(name, ty)| (name, ty.into())));
}

#[test]
fn both_sides_follow_the_authoring_rules() {
    let folds = spec("recursion/RecursionApalache.tla");
    let recursive = spec("recursion/RecursionTLC.tla");
    for name in exports() {
        assert_eq!(to_apalache(&folds, name), []);
        assert_eq!(to_constant_level(&recursive, name), []);
        let arity = |side: &Spec| side.definition(name).unwrap().parameters.len();
        assert_eq!(arity(&folds), arity(&recursive), "for {name}");
    }
}

#[test]
fn the_self_test_compares_the_two_sides_of_every_export() {
    let mut compared = Vec::new();
    for assumption in &spec("selftest/RecursionPairs.tla").assumptions {
        assumption.walk(&mut |expr| {
            if let ExprKind::Apply(Op::Equal, sides) = &expr.kind {
                compared.push(sides.iter().map(callee).collect::<Vec<_>>());
            }
        });
    }
    for name in exports() {
        let pair = ["A", "T"].map(|side| Some(Name::from(&format!("{side}!{name}"))));
        assert!(compared.contains(&pair.to_vec()), "{name} is left out");
    }
}

fn callee(expr: &Expr) -> Option<Name> {
    match expr.kind {
        ExprKind::Call(name, _) => Some(name),
        _ => None,
    }
}
