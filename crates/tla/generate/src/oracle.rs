//! Asks the evaluator what a checker must answer, on either side of the library.

use gainsay_base::Budget;
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::evaluate::{Evaluation, Evaluator, Notes, Outcome};
use gainsay_tla_syntax::{Expr, Name};

use crate::builder::variable_name;
use crate::literal::untyped;
use crate::sites::has_infinite_set;
use crate::{Call, Library, called_names};

const STEPS: u64 = 100_000;
/// TLC takes about a millisecond for this much work.
const MOST_TLC_WORK: u64 = 30_000;
/// Stock TLC's stack holds this many levels of recursion whatever its JIT has done.
const MOST_TLC_DEPTH: u32 = 150;

/// One evaluator for each side of a library.
pub struct Oracle<'a> {
    typed: Evaluator<'a>,
    recursive: Evaluator<'a>,
}

/// What the recursive side makes of an expression that has a value on the typed side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RecursiveSide {
    /// It has the same value, or our evaluator cannot run it.
    Agrees,
    /// It has another value, or none.
    Differs,
    /// TLC need not answer, or would take long.
    BeyondTlc,
}

/// The outcomes of one expression on the two sides.
#[derive(Clone, Debug)]
pub struct Sides {
    pub typed: Outcome,
    pub recursive: Outcome,
}

impl<'a> Oracle<'a> {
    pub fn new(library: &'a Library) -> Oracle<'a> {
        Oracle {
            typed: Evaluator::new(&library.typed),
            recursive: Evaluator::new(&library.recursive),
        }
    }

    pub fn evaluate(&mut self, expr: &Expr, bindings: &[(Name, Value)]) -> Evaluation {
        self.typed.evaluate(expr, bindings, Budget::new(STEPS))
    }

    /// The value of `expr` on the typed side, if it is one that a checker must find. Apalache may
    /// choose differently from one set twice, so nothing here may rest on a choice.
    pub fn value(&mut self, expr: &Expr, bindings: &[(Name, Value)]) -> Option<Value> {
        let (value, chooses) = self.value_by_choice(expr, bindings)?;
        (!chooses).then_some(value)
    }

    /// The value that TLC must find, and whether it rests on equal sets giving equal choices.
    pub fn value_by_choice(
        &mut self,
        expr: &Expr,
        bindings: &[(Name, Value)],
    ) -> Option<(Value, bool)> {
        let Evaluation { outcome, notes } = self.evaluate(expr, bindings);
        let value = outcome
            .value()
            .filter(|value| is_finite(value) && is_within_reach(expr, &notes));
        Some((value?, notes.chooses))
    }

    /// The value of an expression, given as each checker gets it, if both must find it.
    pub fn agreed(
        &mut self,
        typed: &Expr,
        recursive: &Expr,
        bindings: &[(Name, Value)],
    ) -> Option<Value> {
        let value = self.value(typed, bindings)?;
        (self.compare(recursive, bindings, &value) == RecursiveSide::Agrees).then_some(value)
    }

    /// What only TLC can compute counts as unknown, so that it is left for TLC to judge.
    fn evaluate_recursive(&mut self, expr: &Expr, bindings: &[(Name, Value)]) -> Evaluation {
        let Evaluation { outcome, notes } =
            self.recursive.evaluate(expr, bindings, Budget::new(STEPS));
        let outcome = match outcome {
            Outcome::Unspecified(reason) if reason.is_up_to_the_checker() => {
                Outcome::Unknown(reason)
            }
            _ => outcome,
        };
        Evaluation { outcome, notes }
    }

    pub fn recursive_side(
        &mut self,
        expr: &Expr,
        bindings: &[(Name, Value)],
        expected: &Value,
    ) -> RecursiveSide {
        self.compare(&untyped(expr), bindings, expected)
    }

    fn compare(
        &mut self,
        expr: &Expr,
        bindings: &[(Name, Value)],
        expected: &Value,
    ) -> RecursiveSide {
        let evaluation = self.evaluate_recursive(expr, bindings);
        match &evaluation.outcome {
            Outcome::Unknown(reason) if !reason.is_over_budget() && calls_library(expr) => {
                RecursiveSide::Agrees
            }
            Outcome::Unknown(_) => RecursiveSide::BeyondTlc,
            _ if !is_within_reach(expr, &evaluation.notes) => RecursiveSide::BeyondTlc,
            Outcome::Value(value) if value == expected => RecursiveSide::Agrees,
            _ => RecursiveSide::Differs,
        }
    }

    pub fn sides_of_call(&mut self, call: &Call) -> Sides {
        let named =
            |(position, (value, _)): (usize, &(Value, _))| (variable_name(position), value.clone());
        let bindings: Vec<(Name, Value)> = call.arguments.iter().enumerate().map(named).collect();
        let arguments: Vec<Expr> = bindings.iter().map(|(name, _)| Expr::name(*name)).collect();
        self.sides(&Expr::call(call.name, arguments), &bindings)
    }

    /// Whether the recursive side surely goes on for ever.
    pub fn never_ends(&mut self, call: &Call) -> bool {
        let values = Vec::from_iter(call.arguments.iter().map(|(value, _)| value.clone()));
        self.recursive.never_ends(call.name, &values, &[]).is_some()
    }

    pub fn sides(&mut self, expr: &Expr, bindings: &[(Name, Value)]) -> Sides {
        let recursive = self.evaluate_recursive(expr, bindings);
        Sides {
            typed: self.evaluate(expr, bindings).outcome,
            recursive: recursive.outcome,
        }
    }
}

/// A checker may refuse an entry with an infinite set, but what it does answer must be right.
fn is_within_reach(expr: &Expr, notes: &Notes) -> bool {
    suits_tlc(&Notes {
        enumerates_infinite: notes.enumerates_infinite && !has_infinite_set(expr),
        ..*notes
    })
}

fn calls_library(expr: &Expr) -> bool {
    called_names(expr).iter().any(|name| name.contains('!'))
}

fn is_finite(value: &Value) -> bool {
    match value {
        Value::Infinite(_) => false,
        Value::Set(items) | Value::Tuple(items) => items.iter().all(is_finite),
        Value::Function(pairs) => pairs
            .iter()
            .all(|(key, result)| is_finite(key) && is_finite(result)),
        _ => true,
    }
}

pub fn suits_tlc(notes: &Notes) -> bool {
    !(notes.beyond_32_bits || notes.incomparable || notes.enumerates_infinite)
        && notes.work <= MOST_TLC_WORK
        && notes.depth <= MOST_TLC_DEPTH
}
