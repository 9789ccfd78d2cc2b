//! The primitives: arithmetic, connectives, assertions and strings.

use gainsay_base::{Integer, Span};

use super::compile::Code;
use super::machine::ill_typed;
use super::*;
use crate::primitive::Primitive::{self, *};

/// A larger number counts as running out of budget.
const MOST_BITS: u64 = 1 << 24;

impl Hope {
    fn negated(self) -> Hope {
        match self {
            Hope::Truth(truth) => Hope::Truth(!truth),
            _ => Hope::Any,
        }
    }

    /// The hope for `x`, given this one for `x + amount`.
    fn less(self, amount: &Integer) -> Hope {
        let (Hope::Between(low, high), Some(amount)) = (self, amount.to_i32()) else {
            return Hope::Any;
        };
        let shift = |bound: i32| {
            if bound == i32::MIN || bound == i32::MAX {
                bound
            } else {
                bound.saturating_sub(amount)
            }
        };
        Hope::Between(shift(low), shift(high))
    }

    /// The hope for `x`, given this one for `x relation other`.
    fn of_operand(self, relation: Primitive, other: &Value) -> Hope {
        let (bound, truth) = match (other, self, relation) {
            (Value::Bool(other), Hope::Truth(truth), Equal | Same) => {
                return Hope::Truth(*other == truth);
            }
            (Value::Int(bound), Hope::Truth(truth), _) if let Some(bound) = bound.to_i32() => {
                (bound, truth)
            }
            _ => return Hope::Any,
        };
        match (relation, truth) {
            (Equal | Same, true) | (Unequal | Different, false) => Hope::Between(bound, bound),
            (AtMost, true) | (Greater, false) => Hope::Between(i32::MIN, bound),
            (Less, true) | (AtLeast, false) => Hope::Between(i32::MIN, bound.saturating_sub(1)),
            (AtLeast, true) | (Less, false) => Hope::Between(bound, i32::MAX),
            (Greater, true) | (AtMost, false) => Hope::Between(bound.saturating_add(1), i32::MAX),
            _ => Hope::Any,
        }
    }
}

fn mirrored(relation: Primitive) -> Primitive {
    match relation {
        Less => Greater,
        Greater => Less,
        AtMost => AtLeast,
        AtLeast => AtMost,
        symmetric => symmetric,
    }
}

pub(super) fn truth_value(truth: bool, certain: bool) -> Value {
    if certain {
        Value::Bool(truth)
    } else {
        Value::Guess(truth)
    }
}

fn is_immediate(code: &Code) -> bool {
    matches!(code, Code::Slot(_) | Code::Literal(_) | Code::Constant(_))
}

impl Machine<'_> {
    pub(super) fn operation(
        &mut self,
        primitive: Primitive,
        operands: &[Code],
        frame: usize,
        hope: Hope,
        span: Span,
    ) -> Evaluated {
        match (primitive, operands) {
            (
                Less | AtMost | Greater | AtLeast | Equal | Unequal | Same | Different,
                [left, right],
            ) => self.comparison(primitive, [left, right], frame, hope),
            (Add | Subtract, [left, right]) => self.sum(primitive, [left, right], frame, hope),
            (And | Conjunction, [left, right]) => {
                self.connective([left, right], [false, false], frame, hope)
            }
            (Or | Disjunction, [left, right]) => {
                self.connective([left, right], [true, true], frame, hope)
            }
            (Implies, [left, right]) => self.connective([left, right], [false, true], frame, hope),
            (Not | Negation, [operand]) => {
                let (truth, certain) = self.formula(operand, frame, hope.negated())?;
                Ok(truth_value(!truth, certain))
            }
            (Lift, [operand]) => self.operand(operand, frame, hope),
            _ => self.rare_operation(primitive, operands, frame, hope, span),
        }
    }

    #[inline]
    fn formula(&mut self, code: &Code, frame: usize, hope: Hope) -> Evaluated<(bool, bool)> {
        let value = self.operand(code, frame, hope)?;
        self.truth(value, hope)
    }

    #[inline]
    fn number(&mut self, code: &Code, frame: usize, hope: Hope) -> Evaluated<Integer> {
        let value = self.operand(code, frame, hope)?;
        self.integer(value, hope)
    }

    /// A connective that is `outcome` at once if its left side is `decisive`, and else its right.
    #[inline]
    fn connective(
        &mut self,
        [left, right]: [&Code; 2],
        [decisive, outcome]: [bool; 2],
        frame: usize,
        hope: Hope,
    ) -> Evaluated {
        let left_hope = if hope == Hope::Truth(!outcome) {
            Hope::Truth(!decisive)
        } else {
            Hope::Any
        };
        let (first, certain) = self.formula(left, frame, left_hope)?;
        if first == decisive {
            return Ok(truth_value(outcome, certain));
        }
        match self.formula(right, frame, hope) {
            Ok((second, sure)) => Ok(truth_value(second, sure && (certain || second == outcome))),
            // The right side may rely on a left side that only seemed to hold.
            Err(Stop::Fault(_)) if !certain => Err(Stop::Undecided),
            Err(stop) => Err(stop),
        }
    }

    #[inline]
    fn comparison(
        &mut self,
        relation: Primitive,
        [left, right]: [&Code; 2],
        frame: usize,
        hope: Hope,
    ) -> Evaluated {
        let (left, right) = if is_immediate(right) {
            let right = self.operand(right, frame, Hope::Any)?;
            (
                self.operand(left, frame, hope.of_operand(relation, &right))?,
                right,
            )
        } else {
            let left = self.operand(left, frame, Hope::Any)?;
            let right = self.operand(right, frame, hope.of_operand(mirrored(relation), &left))?;
            (left, right)
        };
        self.relate(relation, &left, &right, hope).map(Value::Bool)
    }

    #[inline]
    fn sum(
        &mut self,
        primitive: Primitive,
        [left, right]: [&Code; 2],
        frame: usize,
        hope: Hope,
    ) -> Evaluated {
        let total = if primitive == Subtract {
            let right = self.number(right, frame, Hope::Any)?;
            let hope = if hope == Hope::Any {
                hope
            } else {
                hope.less(&-&right)
            };
            &self.number(left, frame, hope)? - &right
        } else {
            let [first, second] = if let Code::Literal(_) = right {
                [right, left]
            } else {
                [left, right]
            };
            let first = self.number(first, frame, Hope::Any)?;
            &self.number(second, frame, hope.less(&first))? + &first
        };
        if total.to_i64().is_none() {
            self.charge(total.bits())?;
        }
        Ok(Value::Int(total))
    }

    fn charge(&mut self, bits: u64) -> Evaluated<()> {
        if bits > MOST_BITS {
            return Err(Stop::Exhausted);
        }
        Ok(self.budget.spend(bits / 256)?)
    }

    #[inline(never)]
    fn rare_operation(
        &mut self,
        primitive: Primitive,
        operands: &[Code],
        frame: usize,
        hope: Hope,
        span: Span,
    ) -> Evaluated {
        match (primitive, operands) {
            _ if primitive.is_type() => Ok(Value::of_type(Type::Primitive(primitive))),
            (Iff, [left, right]) => {
                let (first, certain) = self.formula(left, frame, Hope::Any)?;
                let (second, sure) =
                    self.formula(right, frame, if first { hope } else { hope.negated() })?;
                Ok(truth_value(first == second, certain && sure))
            }
            (Assert | Assume, [claim]) if self.checks == Checks::On => {
                match self.with_checks(Checks::Off, |this| this.formula(claim, frame, Hope::Any)) {
                    Ok((false, true)) if primitive == Assert => {
                        Err(Stop::fault(span, ASSERTION_FAILS))
                    }
                    Ok((false, _)) if primitive == Assume => Err(Stop::Rejected),
                    Err(stop @ (Stop::Exhausted | Stop::Fault(_))) => Err(stop),
                    _ => Ok(Value::Unit),
                }
            }
            (Assert | Assume, _) => Ok(Value::Unit),
            (Admit, _) => Err(Stop::Unsupported(
                Diagnostic::error(span, "an admitted value cannot be run").into(),
            )),
            (ForAllRange, [low, high, predicate]) => {
                let range = (
                    self.number(low, frame, Hope::Any)?,
                    self.number(high, frame, Hope::Any)?,
                );
                let predicate = self.operand(predicate, frame, Hope::Any)?;
                self.for_all_range(range, &predicate, hope)
            }
            (Multiply | Divide | Remainder | BitAnd, [left, right]) => {
                let (left, right) = (
                    self.number(left, frame, Hope::Any)?,
                    self.number(right, frame, Hope::Any)?,
                );
                self.charge(left.bits() + right.bits())?;
                self.budget
                    .spend((left.bits() / 2048) * (right.bits() / 2048))?;
                let result = match primitive {
                    Multiply => Some(&left * &right),
                    Divide => left.div_euclid(&right),
                    Remainder => left.rem_euclid(&right),
                    _ => Some((left.to_big() & right.to_big()).into()),
                };
                result
                    .map(Value::Int)
                    .ok_or_else(|| Stop::fault(span, "this divides by zero"))
            }
            (Precedes, [left, right]) => {
                let (left, right) = (
                    self.operand(left, frame, Hope::Any)?,
                    self.operand(right, frame, Hope::Any)?,
                );
                crate::precedes::precedes(&self.complete(&left)?, &self.complete(&right)?)
            }
            (_, [operand]) => {
                let operand = self.operand(operand, frame, Hope::Any)?;
                let operand = self.complete(&operand)?;
                self.conversion(primitive, &operand, span)
            }
            _ => Err(ill_typed(&Value::Unit)),
        }
    }

    fn conversion(&mut self, primitive: Primitive, operand: &Value, span: Span) -> Evaluated {
        let small = |number: &Integer| {
            number
                .to_i64()
                .and_then(|number| u32::try_from(number).ok())
        };
        Ok(match (primitive, operand) {
            (Negate, Value::Int(number)) => Value::Int(-number),
            (Pow2, Value::Int(number)) if *number < Integer::ZERO => {
                return Err(Stop::fault(
                    span,
                    "this call breaks the precondition of `pow2`",
                ));
            }
            (Pow2, Value::Int(number)) => {
                let exponent = small(number).ok_or(Stop::Exhausted)?;
                self.charge(exponent.into())?;
                Value::Int(Integer::from(2).pow(exponent))
            }
            (IntToString, Value::Int(number)) => Value::String(number.to_string().into()),
            (CharCode, Value::Char(character)) => {
                Value::Int(i64::from(u32::from(*character)).into())
            }
            (CharOfCode, Value::Int(code)) => {
                Value::Char(small(code).and_then(char::from_u32).ok_or(Stop::Rejected)?)
            }
            (StringToList, Value::String(text)) => {
                self.budget.spend(text.len() as u64)?;
                let [nil, cons] = ["Nil", "Cons"].map(|name| self.program.prim(name));
                let prepend = |tail, head| Value::data(cons, vec![Value::Char(head), tail]);
                text.chars()
                    .rev()
                    .fold(Value::data(nil, Vec::new()), prepend)
            }
            (StringOfList, Value::Data(_)) => {
                let mut text = std::string::String::new();
                operand.visit(&mut |part| {
                    text.extend(if let Value::Char(next) = part {
                        Some(next)
                    } else {
                        None
                    })
                });
                Value::String(text.into())
            }
            _ => return Err(ill_typed(operand)),
        })
    }
}
