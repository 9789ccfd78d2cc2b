//! Pattern matching, and what the cases of a match say about how to fill a hole.

use std::rc::Rc;

use gainsay_base::Span;

use super::compile::{Case, Code, Test};
use super::machine::ill_typed;
use super::*;
use crate::program::Program;
use crate::term::Literal;

impl Machine<'_> {
    #[inline]
    pub(super) fn constructed(
        &mut self,
        value: &Value,
        advice: &Advice,
    ) -> Evaluated<Rc<Constructed>> {
        match self.force(value, advice)? {
            Value::Data(data) => Ok(data),
            other => Err(ill_typed(&other)),
        }
    }

    pub(super) fn select<'c>(
        &mut self,
        scrutinee: &Code,
        cases: &'c [Case],
        frame: usize,
        hope: Hope,
        span: Span,
    ) -> Evaluated<&'c Code> {
        let value = self.operand(scrutinee, frame, Hope::Any)?;
        if let Value::Hole(hole) = &value
            && hope != Hope::Any
            && cases
                .first()
                .is_some_and(|case| matches!(case.test, Test::Constructor(..)))
            && hole.value.get().is_none()
        {
            self.oracle
                .fill(self, hole, &advice_of(self.program, cases, hope))?;
        }
        for case in cases {
            if !self.passes(&case.test, &value, frame)? {
                continue;
            }
            let Some(guard) = &case.guard else {
                return Ok(&case.body);
            };
            let guard = self.evaluate(guard, frame, Hope::Any)?;
            if self.boolean(guard, Hope::Any)? {
                return Ok(&case.body);
            }
        }
        Err(Stop::fault(span, NO_CASE))
    }

    fn passes(&mut self, test: &Test, value: &Value, frame: usize) -> Evaluated<bool> {
        match (test, value.filled()) {
            (Test::Any, _) => {}
            (Test::Bind(slot), value) => self.stack[frame + slot] = value.clone(),
            (Test::Literal(literal), value) => return self.equal(value, &literal.into(), None),
            (Test::Constructor(id, _), Value::Data(data)) if data.constructor != *id => {
                return Ok(false);
            }
            (Test::Constructor(_, tests), Value::Data(data)) => {
                for (test, field) in tests.iter().zip(&data.fields) {
                    if !self.passes(test, field, frame)? {
                        return Ok(false);
                    }
                }
            }
            (Test::Constructor(..), value) => {
                let data = self.constructed(value, &Advice::of(Hope::Any))?;
                return self.passes(test, &Value::Data(data), frame);
            }
            (Test::Or(alternatives), value) => {
                for alternative in alternatives {
                    if self.passes(alternative, value, frame)? {
                        return Ok(true);
                    }
                }
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Whether `code` is a literal that the hope rules out.
fn dashes(code: &Code, hope: Hope) -> bool {
    match (code, hope) {
        (Code::Literal(Literal::Bool(truth)), Hope::Truth(wanted)) => *truth != wanted,
        (Code::Literal(Literal::Int(number)), Hope::Between(low, high)) => number
            .to_i32()
            .is_some_and(|number| !(low..=high).contains(&number)),
        _ => false,
    }
}

#[inline]
pub(super) fn condition_hope([_, yes, no]: &[Code; 3], hope: Hope) -> Hope {
    match hope {
        Hope::Any => Hope::Any,
        _ if dashes(yes, hope) => Hope::Truth(false),
        _ if dashes(no, hope) => Hope::Truth(true),
        _ => Hope::Any,
    }
}

/// What the cases with literal bodies say about which constructor can meet the hope.
fn advice_of(program: &Program, cases: &[Case], hope: Hope) -> Advice {
    let (mut advice, mut seen) = (Advice::of(Hope::Any), Vec::new());
    for case in cases {
        let Test::Constructor(id, fields) = &case.test else {
            let siblings = seen
                .first()
                .and_then(|&id| program.data(id))
                .map_or(&[][..], |data| &data.constructors);
            if matches!(case.test, Test::Any) && dashes(&case.body, hope) {
                advice
                    .avoid
                    .extend(siblings.iter().filter(|id| !seen.contains(id)));
            }
            break;
        };
        let whole = !seen.contains(id)
            && case.guard.is_none()
            && fields
                .iter()
                .all(|field| matches!(field, Test::Any | Test::Bind(_)));
        seen.push(*id);
        match (&case.body, hope) {
            (body, _) if whole && dashes(body, hope) => advice.avoid.push(*id),
            // A measure only grows by recursion, so at its limit the base case is due.
            (Code::Literal(Literal::Int(number)), Hope::Between(_, high))
                if whole && number.to_i32() == Some(high) =>
            {
                advice.prefer = Some(*id);
            }
            _ => {}
        }
    }
    advice
}
