//! The premise of a claim: what must be so for it to say anything. For `p ==> q` it is `p`.

use gainsay_fstar_semantics::primitive::Primitive::*;
use gainsay_fstar_semantics::program::Program;
use gainsay_fstar_semantics::term::{Arm, Kind, Literal, Quantifier, Term};

/// None if the claim always says something.
pub(crate) fn premise(program: &Program, claim: &Term) -> Option<Term> {
    let inner = |part: &Term| premise(program, part);
    let or_true = |premise: Option<Term>| premise.unwrap_or(Term::boolean(true));
    let kind = match (claim.kind(), program.as_operation(claim)) {
        // That nothing meets this antecedent is the very claim.
        (_, Some((Implies, [_, consequent]))) if is_absurd(program, &consequent.value) => {
            return None;
        }
        (_, Some((Implies, [antecedent, consequent]))) => {
            let parts = [antecedent.value.clone(), or_true(inner(&consequent.value))];
            return Some(program.operation(Conjunction, parts));
        }
        (_, Some((And | Conjunction, [left, right]))) => {
            let parts = [inner(&left.value)?, inner(&right.value)?];
            return Some(program.operation(Disjunction, parts));
        }
        (_, Some((Lift, [operand]))) => return inner(&operand.value),
        (Kind::Literal(Literal::Bool(true)), _) => Kind::Literal(Literal::Bool(false)),
        (Kind::Quantified(Quantifier::Forall, binder, body), _) => {
            Kind::Quantified(Quantifier::Exists, binder.clone(), inner(body)?)
        }
        (Kind::Let(variable, value, body), _) => {
            Kind::Let(variable.clone(), value.clone(), inner(body)?)
        }
        (Kind::If(condition, yes, no), _) => match [inner(yes), inner(no)] {
            [None, None] => return None,
            [yes, no] => Kind::If(condition.clone(), or_true(yes), or_true(no)),
        },
        (Kind::Match(scrutinee, arms), _) => {
            let premises: Vec<Option<Term>> = arms.iter().map(|arm| inner(&arm.body)).collect();
            premises.iter().find(|premise| premise.is_some())?;
            let arm = |(arm, premise): (&Arm, _)| Arm {
                body: or_true(premise),
                ..arm.clone()
            };
            Kind::Match(
                scrutinee.clone(),
                arms.iter().zip(premises).map(arm).collect(),
            )
        }
        _ => return inner(&program.unfold(claim)?),
    };
    Some(Term::built(kind))
}

fn is_absurd(program: &Program, formula: &Term) -> bool {
    match (formula.kind(), program.as_operation(formula)) {
        (Kind::Literal(literal), _) => *literal == Literal::Bool(false),
        (_, Some((Lift, [operand]))) => is_absurd(program, &operand.value),
        _ => (program.unfold(formula)).is_some_and(|unfolded| is_absurd(program, &unfolded)),
    }
}
