//! Evaluates both sides of a pair on one tuple of arguments.

use gainsay_base::Budget;
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::evaluate::{Evaluation, Evaluator, Outcome};
use gainsay_tla_syntax::{Expr, Name};

use crate::constants::{Side, argument_name};
use crate::suite::Pair;

/// What one tuple shows. The faults come first, gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Differs,
    Partial,
    OrderDependent,
    /// Equal, but by way of an integer that TLC cannot hold.
    Overflows,
    Equal,
    Undecided,
}

impl Verdict {
    pub fn of([recursive, fold]: &[Evaluation; 2]) -> Verdict {
        use Outcome::{Undefined, Unspecified, Value};
        let overflows = recursive.notes.beyond_32_bits || fold.notes.beyond_32_bits;
        match (&recursive.outcome, &fold.outcome) {
            (Value(one), Value(other)) if one != other => Verdict::Differs,
            (Value(_), Value(_)) if overflows => Verdict::Overflows,
            (Value(_), Value(_)) => Verdict::Equal,
            (Undefined(_), _) | (_, Undefined(_)) => Verdict::Partial,
            (Unspecified(_), _) | (_, Unspecified(_)) => Verdict::OrderDependent,
            _ => Verdict::Undecided,
        }
    }

    pub fn is_fault(self) -> bool {
        self <= Verdict::OrderDependent
    }
}

pub struct Comparison {
    calls: [Expr; 2],
    preconditions: [Option<Expr>; 2],
    /// The arguments, and then the constants.
    bindings: [Vec<(Name, Value)>; 2],
    /// The steps of all evaluations so far.
    pub spent: u64,
}

impl Comparison {
    pub fn new(sides: &[Side; 2], pair: &Pair, arity: usize) -> Comparison {
        let names = || (0..arity).map(argument_name);
        let call = |name| Expr::call(name, names().map(Expr::name).collect::<Vec<_>>());
        let bindings = |side: &Side| {
            let arguments = names().map(|name| (name, Value::Bool(false)));
            arguments.chain(side.values.iter().cloned()).collect()
        };
        Comparison {
            calls: pair.names.map(call),
            preconditions: pair.preconditions.map(|name| name.map(call)),
            bindings: sides.each_ref().map(bindings),
            spent: 0,
        }
    }

    /// Gives nothing for arguments outside the domain, where a precondition is not `TRUE`.
    pub fn run(
        &mut self,
        evaluators: &mut [Evaluator; 2],
        arguments: &[Value],
        steps: u64,
    ) -> Option<[Evaluation; 2]> {
        for bindings in &mut self.bindings {
            for ((_, slot), argument) in bindings.iter_mut().zip(arguments) {
                slot.clone_from(argument);
            }
        }
        let mut evaluate = |side: usize, expr: &Expr| {
            let mut budget = Budget::new(steps);
            let result = evaluators[side].evaluate_within(expr, &self.bindings[side], &mut budget);
            self.spent += steps - budget.left();
            result
        };
        for (side, precondition) in self.preconditions.iter().enumerate() {
            if let Some(precondition) = precondition
                && evaluate(side, precondition).outcome != Outcome::Value(Value::Bool(true))
            {
                return None;
            }
        }
        Some([0, 1].map(|side| evaluate(side, &self.calls[side])))
    }
}
