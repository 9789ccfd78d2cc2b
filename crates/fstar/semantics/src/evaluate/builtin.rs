//! The primitives that are plain functions of complete values: arithmetic and strings.

use gainsay_base::{Budget, Integer, Span};

use super::{Evaluated, Stop, Value, Word};
use crate::primitive::Primitive::{self, *};
use crate::program::Program;

/// A larger number counts as running out of budget.
const MOST_BITS: u64 = 1 << 24;

/// Charges for making a number of this many bits.
pub(super) fn charge(budget: &mut Budget, bits: u64) -> Evaluated<()> {
    if bits > MOST_BITS {
        return Err(Stop::Exhausted);
    }
    Ok(budget.spend(bits / 256)?)
}

pub(super) fn compute(
    program: &Program,
    budget: &mut Budget,
    primitive: Primitive,
    operands: &[Value],
    span: Span,
) -> Evaluated {
    let small = |number: &Integer| u32::try_from(number.to_i64()?).ok();
    Ok(match (primitive, operands) {
        (Multiply | Divide | Remainder | BitAnd, [Value::Int(left), Value::Int(right)]) => {
            charge(budget, left.bits() + right.bits())?;
            budget.spend((left.bits() / 2048) * (right.bits() / 2048))?;
            let result = match primitive {
                Multiply => Some(left * right),
                Divide => left.div_euclid(right),
                Remainder => left.rem_euclid(right),
                _ => Some((left.to_big() & right.to_big()).into()),
            };
            Value::Int(result.ok_or_else(|| Stop::fault(span, "this divides by zero"))?)
        }
        (Pow2, [Value::Int(number)]) if *number < Integer::ZERO => {
            return Err(Stop::fault(
                span,
                "this call breaks the precondition of `pow2`",
            ));
        }
        (Pow2, [Value::Int(number)]) => {
            let exponent = small(number).ok_or(Stop::Exhausted)?;
            charge(budget, exponent.into())?;
            Value::Int(Integer::from(2).pow(exponent))
        }
        (Precedes, [small, large]) => crate::precedes::precedes(small, large)?,
        (IntToString, [Value::Int(number)]) => Value::String(number.to_string().into()),
        (CharCode, [Value::Char(character)]) => Value::Int(i64::from(u32::from(*character)).into()),
        (CharOfCode, [Value::Int(code)]) => {
            Value::Char(small(code).and_then(char::from_u32).ok_or(Stop::Rejected)?)
        }
        (StringToList, [Value::String(text)]) => {
            budget.spend(text.len() as u64)?;
            let [nil, cons] = ["Nil", "Cons"].map(|name| program.prim(name));
            let prepend = |tail, head| Value::data(cons, vec![Value::Char(head), tail]);
            text.chars()
                .rev()
                .fold(Value::data(nil, Vec::new()), prepend)
        }
        (StringOfList, [list @ Value::Data(_)]) => {
            let mut text = std::string::String::new();
            list.visit(&mut |part| {
                if let Value::Char(next) = part {
                    text.push(*next);
                }
            });
            Value::String(text.into())
        }
        _ if operands.contains(&Value::Unknown) => return Err(Stop::ill_typed(Word::UNKNOWN)),
        _ => return Err(Stop::ill_typed(Word::UNIT)),
    })
}
