//! The evaluator of constant-level TLA+. It gives a value only where every correct checker must
//! give that one.
//!
//! It walks the tree as it stands, so an expression needs no preparation. `machine` holds the
//! state of one evaluation, and each other module adds one part of the language to it.

mod arithmetic;
mod binder;
mod branching;
mod call;
mod change;
mod choice;
mod comparison;
mod divergence;
mod enumeration;
mod expression;
mod fold;
mod function;
mod induction;
mod kinds;
mod machine;
mod membership;
mod memo;
mod operator;
mod outcome;
mod scope;
mod sequence;
mod set_algebra;
mod size;
mod step;
mod term;
mod tlc;
mod trace;

use gainsay_base::{Budget, Span};
use gainsay_tla_syntax::{Definition, Expr, Name};
use rustc_hash::FxHashMap;

use crate::{Spec, Value};
pub use divergence::are_tiny;
use machine::Machine;
use memo::Cache;
pub use outcome::{Evaluation, Notes, Outcome, Reason};
use scope::Scope;
use term::Demand;

/// Evaluates expressions over the definitions of one specification.
///
/// It keeps a bounded cache of calls, which saves time and changes no [`Evaluation`]: a cached call
/// is charged to the budget as if it were made again.
pub struct Evaluator<'a> {
    definitions: FxHashMap<Name, &'a Definition>,
    cache: Cache,
}

impl<'a> Evaluator<'a> {
    pub fn new(spec: &'a Spec) -> Evaluator<'a> {
        let definitions = spec.definitions.iter();
        Evaluator {
            definitions: definitions
                .map(|definition| (definition.name, definition))
                .collect(),
            cache: Cache::default(),
        }
    }

    /// `bindings` give values to variables, constants and other free names; the last one wins.
    /// A step of the budget is about one node visited or one element copied.
    pub fn evaluate(
        &mut self,
        expr: &Expr,
        bindings: &[(Name, Value)],
        mut budget: Budget,
    ) -> Evaluation {
        self.evaluate_within(expr, bindings, &mut budget)
    }

    /// As [`Evaluator::evaluate`], and leaves in `budget` what was not spent.
    pub fn evaluate_within(
        &mut self,
        expr: &Expr,
        bindings: &[(Name, Value)],
        budget: &mut Budget,
    ) -> Evaluation {
        let mut machine = Machine::new(&self.definitions, &mut self.cache, bindings, *budget);
        let evaluation = machine.run(expr.span, |machine| {
            machine.evaluate(expr, Scope::ENTRY, Demand::Whole)
        });
        *budget = machine.budget;
        evaluation
    }

    /// Applies a definition of the specification to values. It is for calls that are made once
    /// each, so it leaves the cache alone.
    pub fn apply(
        &mut self,
        operator: Name,
        arguments: &[Value],
        bindings: &[(Name, Value)],
        budget: &mut Budget,
    ) -> Evaluation {
        let mut machine = Machine::new(&self.definitions, &mut self.cache, bindings, *budget);
        machine.bypass_cache();
        let evaluation = machine.run(Span::NONE, |machine| machine.call_on(operator, arguments));
        *budget = machine.budget;
        evaluation
    }
}
