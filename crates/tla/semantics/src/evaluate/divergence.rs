//! Recursions that miss their base case.
//!
//! Running out of steps shows nothing. But a recursion that goes from tiny arguments to the limit
//! on depth has no reason to end, and TLC overflows its stack long before.

use gainsay_base::Budget;
use gainsay_tla_syntax::Name;

use super::{Evaluator, Outcome, Reason};
use crate::Value;

/// Enough to reach the limit on depth, unless each level costs more than the one before.
const STEPS: u64 = 6_000_000;
/// The most scalars and collections in tiny arguments.
const MOST_VALUES: u64 = 16;
/// The most that the magnitudes of their integers add up to.
const MOST_MAGNITUDE: u64 = 9;

impl Evaluator<'_> {
    /// Why this call has no value, if its arguments [are tiny](are_tiny) and it never ends. That
    /// takes some millions of steps, so it is for a call that a smaller budget left unknown.
    pub fn never_ends(
        &mut self,
        operator: Name,
        arguments: &[Value],
        constants: &[(Name, Value)],
    ) -> Option<Reason> {
        if !are_tiny(arguments) {
            return None;
        }
        let mut budget = Budget::new(STEPS);
        match self
            .apply(operator, arguments, constants, &mut budget)
            .outcome
        {
            Outcome::Unknown(reason) if reason.is_too_deep() => Some(reason),
            _ => None,
        }
    }
}

/// Whether the arguments are so small that no recursion on them has reason to go deep.
pub fn are_tiny(arguments: &[Value]) -> bool {
    let (mut values, mut magnitude) = (Budget::new(MOST_VALUES), Budget::new(MOST_MAGNITUDE));
    let mut pending = Vec::from_iter(arguments);
    while let Some(value) = pending.pop() {
        let mut size = 0;
        match value {
            Value::Int(number) => size = number.to_i64().map_or(u64::MAX, i64::unsigned_abs),
            Value::Set(items) | Value::Tuple(items) => pending.extend(items.iter()),
            Value::Function(pairs) => pending.extend(pairs.iter().flat_map(|(a, b)| [a, b])),
            _ => {}
        }
        if values.spend(1).and(magnitude.spend(size)).is_err() {
            return false;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use gainsay_base::Sources;
    use gainsay_tla_syntax::parse_module;

    use super::*;
    use crate::modules::{BuiltInOnly, flatten};

    const MODULE: &str = r"---- MODULE M ----
EXTENDS Integers
CONSTANT Stride
RECURSIVE Down(_)
Down(n) == IF n = 0 THEN 0 ELSE 1 + Down(n - Stride)
Wide(n) == \A a, b, c \in 1..1000 : a + b + c > n
====";

    #[test]
    fn only_depth_from_tiny_arguments_counts_as_never_ending() {
        let mut sources = Sources::default();
        let source = sources.add("M.tla", MODULE);
        let module = parse_module(&sources, source).unwrap();
        let spec = flatten(&module, &BuiltInOnly, &mut sources).unwrap();
        let constants = [(Name::from("Stride"), Value::int(2))];
        let mut evaluator = Evaluator::new(&spec);
        for (operator, argument, expected) in [
            ("Down", 3, true),
            ("Down", 4, false),
            ("Down", 2_000_000, false),
            ("Wide", 0, false),
        ] {
            let reason = evaluator.never_ends(operator.into(), &[Value::int(argument)], &constants);
            assert_eq!(reason.is_some(), expected, "{operator}({argument})");
        }
    }
}
