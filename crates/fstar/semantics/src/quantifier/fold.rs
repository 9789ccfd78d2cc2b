//! The value of a term, where a few known parts settle it.

use crate::primitive::Primitive::{self, *};
use crate::program::Program;
use crate::term::*;

/// The value of `term`, if it follows from literals and from the parts that `known` has a value for.
pub(super) fn fold(
    program: &Program,
    term: &Term,
    known: &mut dyn FnMut(&Term) -> Option<Literal>,
) -> Option<Literal> {
    if let Some(value) = known(term) {
        return Some(value);
    }
    match (term.kind(), program.as_operation(term)) {
        (Kind::Literal(literal), _) => Some(literal.clone()),
        (Kind::If(condition, yes, no), _) => match fold(program, condition, known) {
            Some(Literal::Bool(true)) => fold(program, yes, known),
            Some(_) => fold(program, no, known),
            None => fold(program, yes, known)
                .filter(|value| fold(program, no, known).as_ref() == Some(value)),
        },
        (_, Some((primitive, operands))) => {
            let values: Vec<_> = operands
                .iter()
                .map(|operand| fold(program, &operand.value, known))
                .collect();
            operate(primitive, &values)
        }
        _ => None,
    }
}

fn operate(primitive: Primitive, operands: &[Option<Literal>]) -> Option<Literal> {
    use Literal::{Bool, Int};
    let has = |truth| operands.contains(&Some(Bool(truth)));
    Some(match (primitive, operands) {
        (And | Conjunction, _) if has(false) => Bool(false),
        (Or | Disjunction, _) if has(true) => Bool(true),
        (Implies, [Some(Bool(false)), _] | [_, Some(Bool(true))]) => Bool(true),
        (And | Conjunction | Or | Disjunction | Implies, [Some(_), Some(last)])
        | (Lift, [Some(last)]) => last.clone(),
        (Not | Negation, [Some(Bool(truth))]) => Bool(!truth),
        (Equal | Same | Iff, [Some(left), Some(right)]) => Bool(left == right),
        (Unequal | Different, [Some(left), Some(right)]) => Bool(left != right),
        (_, [Some(Int(left)), Some(Int(right))]) => match primitive {
            Add => Int(left + right),
            Subtract => Int(left - right),
            Less => Bool(left < right),
            AtMost => Bool(left <= right),
            Greater => Bool(left > right),
            AtLeast => Bool(left >= right),
            _ => return None,
        },
        _ => return None,
    })
}
