//! Evaluates both sides of a pair on one tuple of arguments.

use gainsay_base::Budget;
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::evaluate::{Evaluation, Evaluator, Outcome};
use gainsay_tla_syntax::Name;

use crate::constants::Side;
use crate::suite::Pair;

/// What one tuple shows. The faults come first, gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Differs,
    /// Only the fold has no value, so the port has lost one.
    FoldUndefined,
    RecursionUndefined,
    /// One side is undefined, and the other has no value either.
    Undefined,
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
            (Value(_) | Unspecified(_), Undefined(_)) => Verdict::FoldUndefined,
            (Undefined(_), Value(_) | Unspecified(_)) => Verdict::RecursionUndefined,
            (Undefined(_), _) | (_, Undefined(_)) => Verdict::Undefined,
            (Unspecified(_), _) | (_, Unspecified(_)) => Verdict::OrderDependent,
            _ => Verdict::Undecided,
        }
    }

    pub fn is_fault(self) -> bool {
        self <= Verdict::OrderDependent
    }
}

pub struct Comparison {
    operators: [Name; 2],
    preconditions: [Option<Name>; 2],
    constants: [Vec<(Name, Value)>; 2],
    /// The steps of all evaluations so far.
    pub spent: u64,
}

impl Comparison {
    pub fn new(sides: &[Side; 2], pair: &Pair) -> Comparison {
        Comparison {
            operators: pair.names,
            preconditions: pair.preconditions,
            constants: sides.each_ref().map(|side| side.values.clone()),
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
        let mut apply = |side: usize, operator: Name| {
            let mut budget = Budget::new(steps);
            let result =
                evaluators[side].apply(operator, arguments, &self.constants[side], &mut budget);
            self.spent += steps - budget.left();
            result
        };
        for (side, precondition) in self.preconditions.into_iter().enumerate() {
            if let Some(precondition) = precondition
                && apply(side, precondition).outcome != Outcome::Value(Value::Bool(true))
            {
                return None;
            }
        }
        Some([apply(0, self.operators[0]), apply(1, self.operators[1])])
    }

    /// Counts a side that ran out of steps as undefined, if it turns out never to end.
    pub fn look_for_endlessness(
        &self,
        evaluators: &mut [Evaluator; 2],
        arguments: &[Value],
        evaluations: &mut [Evaluation; 2],
    ) {
        for (side, evaluation) in evaluations.iter_mut().enumerate() {
            let (operator, constants) = (self.operators[side], &self.constants[side]);
            if may_be_endless(evaluation)
                && let Some(reason) = evaluators[side].never_ends(operator, arguments, constants)
            {
                evaluation.outcome = Outcome::Undefined(reason);
            }
        }
    }
}

pub fn may_be_endless(evaluation: &Evaluation) -> bool {
    matches!(&evaluation.outcome, Outcome::Unknown(why) if why.is_over_budget() || why.is_too_deep())
}
