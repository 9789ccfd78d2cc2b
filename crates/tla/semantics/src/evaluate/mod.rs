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

use gainsay_base::Budget;
use gainsay_tla_syntax::{Definition, Expr, Name};
use rustc_hash::FxHashMap;

use crate::{Spec, Value};
use machine::Machine;
use memo::Cache;
pub use outcome::{Evaluation, Notes, Outcome, Reason};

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
        let evaluation = machine.run(expr);
        *budget = machine.budget;
        evaluation
    }
}
