//! The ways in which a definition recurses, read from the definitions that TLC gets.

use std::collections::BTreeSet;

use gainsay_tla_generate::called_names;
use gainsay_tla_semantics::Spec;
use gainsay_tla_syntax::{Definition, ExprKind, Form, Name};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Mechanism {
    #[strum(to_string = "top-level RECURSIVE")]
    TopLevel,
    #[strum(to_string = "LET RECURSIVE")]
    Local,
    #[strum(to_string = "recursive function")]
    Function,
    #[strum(to_string = "higher-order")]
    HigherOrder,
    #[strum(to_string = "mutual")]
    Mutual,
    #[strum(to_string = "no recursion")]
    Absent,
}

/// Those of the operator and of all that it calls. A definition counts only if it does call
/// itself, whatever it is declared to be.
pub fn mechanisms(spec: &Spec, operator: Name) -> BTreeSet<Mechanism> {
    let top_level = spec.reachable([operator]);
    let mut all = BTreeSet::from_iter(of_siblings(&top_level, Mechanism::TopLevel));
    for definition in top_level {
        definition.body.walk(&mut |expr| {
            if let ExprKind::Let(locals, _) = &expr.kind {
                all.extend(of_siblings(&Vec::from_iter(locals), Mechanism::Local));
            }
        });
    }
    if all.is_empty() {
        all.insert(Mechanism::Absent);
    }
    all
}

/// The mechanism of each recursive one among the definitions of a module or of one LET.
fn of_siblings(definitions: &[&Definition], plain: Mechanism) -> Vec<Mechanism> {
    let calls: FxHashMap<Name, Vec<Name>> = (definitions.iter())
        .map(|definition| (definition.name, called_names(&definition.body)))
        .collect();
    let mechanism = |definition: &&Definition| {
        let own = definition.name;
        let reached = reached_from(own, &calls);
        let calls_back = |other: &Name| calls.get(other).is_some_and(|its| its.contains(&own));
        if !reached.contains(&own) {
            None
        } else if reached
            .iter()
            .any(|other| *other != own && calls_back(other))
        {
            Some(Mechanism::Mutual)
        } else if definition.form == Form::Function {
            Some(Mechanism::Function)
        } else if definition.parameters.iter().any(|one| one.arity > 0) {
            Some(Mechanism::HigherOrder)
        } else {
            Some(plain)
        }
    };
    definitions.iter().filter_map(mechanism).collect()
}

/// The names at the end of one or more calls.
fn reached_from(start: Name, calls: &FxHashMap<Name, Vec<Name>>) -> FxHashSet<Name> {
    let (mut reached, mut pending) = (FxHashSet::default(), vec![start]);
    while let Some(name) = pending.pop() {
        let callees = calls.get(&name).into_iter().flatten().copied();
        pending.extend(callees.filter(|callee| reached.insert(*callee)));
    }
    reached
}

#[cfg(test)]
mod tests {
    use gainsay_base::Sources;
    use gainsay_tla_semantics::modules::{BuiltInOnly, flatten};
    use gainsay_tla_syntax::parse_module;

    use super::Mechanism::*;
    use super::*;

    const MODULE: &str = r"---- MODULE M ----
EXTENDS Integers
RECURSIVE A(_), Declared(_), Even(_), Odd(_), Iterate(_, _)
A(n) == IF n = 0 THEN 0 ELSE A(n - 1)
Declared(n) == n
Even(n) == n = 0 \/ Odd(n - 1)
Odd(n) == n # 0 /\ Even(n - 1)
Iterate(F(_), n) == IF n = 0 THEN 0 ELSE F(Iterate(F, n - 1))
B(n) == LET RECURSIVE L(_) L(k) == IF k = 0 THEN 0 ELSE L(k - 1) IN L(n)
C(n) == LET f[k \in Nat] == IF k = 0 THEN 0 ELSE f[k - 1] IN f[n]
TableFun(n) == LET f[k \in Nat] == k IN f[n]
D(n) == Iterate(A, n)
====";

    #[test]
    fn mechanisms_follow_the_calls_and_not_the_names_or_declarations() {
        let mut sources = Sources::default();
        let source = sources.add("M.tla", MODULE);
        let module = parse_module(&sources, source).unwrap();
        let spec = flatten(&module, &BuiltInOnly, &mut sources).unwrap();
        for (name, expected) in [
            ("A", vec![TopLevel]),
            ("B", vec![Local]),
            ("C", vec![Function]),
            ("D", vec![TopLevel, HigherOrder]),
            ("Even", vec![Mutual]),
            ("Declared", vec![Absent]),
            ("TableFun", vec![Absent]),
        ] {
            assert_eq!(
                Vec::from_iter(mechanisms(&spec, name.into())),
                expected,
                "{name}"
            );
        }
    }
}
