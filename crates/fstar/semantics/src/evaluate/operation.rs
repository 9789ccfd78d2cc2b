//! The primitives that pass on hopes, holes or doubt: sums, connectives and assertions.

use gainsay_base::Span;

use super::builtin::{charge, compute};
use super::code::{Code, Shortcut};
use super::*;
use crate::primitive::Primitive::{self, *};

impl<'p> Machine<'p> {
    #[inline]
    pub(super) fn formula(
        &mut self,
        code: &'p Code,
        frame: usize,
        hope: Hope,
    ) -> Evaluated<(bool, bool)> {
        let word = self.steer(code, frame, hope)?;
        self.truth(word, hope)
    }

    /// The rest of a connective, once its left side has been run.
    pub(super) fn connect(
        &mut self,
        shortcut: Shortcut,
        left: Word,
        right: &'p Code,
        frame: usize,
        hope: Hope,
    ) -> Evaluated<Word> {
        let (first, certain) = self.truth(left, hope.of_left_side(shortcut))?;
        if first == shortcut.decisive {
            return Ok(Word::verdict(shortcut.outcome, certain));
        }
        match self.formula(right, frame, hope) {
            Ok((second, sure)) => {
                let settles = certain || second == shortcut.outcome;
                Ok(Word::verdict(second, sure && settles))
            }
            // The right side may rely on a left side that only seemed to hold.
            Err(Stop::Fault(_)) if !certain => Err(Stop::Undecided),
            Err(stop) => Err(stop),
        }
    }

    #[inline(always)]
    pub(super) fn sum(&mut self, operator: Primitive, left: Word, right: Word) -> Evaluated<Word> {
        let small = (left.as_small().zip(right.as_small())).and_then(|(left, right)| {
            Word::small(if operator == Add {
                left + right
            } else {
                left - right
            })
        });
        small.map_or_else(|| self.rare_sum(operator, left, right), Ok)
    }

    /// An open integer stays open when a small one is added to it.
    #[inline(never)]
    fn rare_sum(&mut self, operator: Primitive, left: Word, right: Word) -> Evaluated<Word> {
        let (mut left, mut right) = (left, self.heap.filled(right));
        if operator == Add && self.heap.filled(left).is_number() {
            (left, right) = (right, left);
        }
        let amount = self.integer(right)?;
        let amount = if operator == Add { amount } else { -&amount };
        let open = self
            .heap
            .filled(left)
            .as_hole()
            .filter(|hole| hole.is_integer);
        if let Some(shifted) = open.and_then(|hole| hole.plus(amount.to_i64()?)) {
            return Ok(Word::hole(shifted));
        }
        let total = &self.integer(left)? + &amount;
        charge(&mut self.budget, total.bits())?;
        Ok(self.heap.integer(&total))
    }

    pub(super) fn operation(
        &mut self,
        primitive: Primitive,
        operands: &'p [Code],
        frame: usize,
        hope: Hope,
        span: Span,
    ) -> Evaluated<Word> {
        match (primitive, operands) {
            _ if primitive.is_type() => Ok(self.heap.of_type(Type::Primitive(primitive))),
            (Iff, [left, right]) => {
                let (first, certain) = self.formula(left, frame, Hope::Any)?;
                let hope = if first { hope } else { hope.negated() };
                let (second, sure) = self.formula(right, frame, hope)?;
                Ok(Word::verdict(first == second, certain && sure))
            }
            (Assert | Assume, [claim]) if self.checks == Checks::On => {
                match self.with_checks(Checks::Off, |this| this.formula(claim, frame, Hope::Any)) {
                    Ok((false, true)) if primitive == Assert => {
                        Err(Stop::fault(span, ASSERTION_FAILS))
                    }
                    Ok((false, _)) if primitive == Assume => Err(Stop::Rejected),
                    Err(stop @ (Stop::Exhausted | Stop::Fault(_))) => Err(stop),
                    _ => Ok(Word::UNIT),
                }
            }
            (Assert | Assume, _) => Ok(Word::UNIT),
            (Admit, _) => Err(Stop::Unsupported(Diagnostic::error(span, ADMITTED).into())),
            (ForAllRange, [low, high, predicate]) => {
                let (low, high) = (self.operand(low, frame)?, self.operand(high, frame)?);
                let range = (self.integer(low)?, self.integer(high)?);
                let predicate = self.operand(predicate, frame)?;
                self.for_all_range(range, predicate, hope)
            }
            (_, [left, right]) => {
                let operands = [self.operand(left, frame)?, self.operand(right, frame)?];
                if let Hope::Between(low, high) = hope {
                    self.invert(primitive, operands, (low, high))?;
                }
                self.compute(primitive, &operands, span)
            }
            _ => {
                let operands = self.operands(operands, frame)?;
                let operands = self.heap.slice(operands).to_vec();
                self.compute(primitive, &operands, span)
            }
        }
    }

    /// A primitive that needs its operands complete.
    pub(super) fn compute(
        &mut self,
        primitive: Primitive,
        operands: &[Word],
        span: Span,
    ) -> Evaluated<Word> {
        if let [left, right] = operands
            && let Some(result) = small_arithmetic(primitive, *left, *right)
        {
            return Ok(result);
        }
        let value = match *operands {
            [left, right] => {
                let values = [self.plain(left)?, self.plain(right)?];
                compute(self.program, &mut self.budget, primitive, &values, span)?
            }
            _ => {
                let values = operands.iter().map(|&operand| self.plain(operand));
                let values = values.collect::<Evaluated<Vec<_>>>()?;
                compute(self.program, &mut self.budget, primitive, &values, span)?
            }
        };
        Ok(self.heap.import(&value))
    }

    #[inline]
    fn plain(&mut self, word: Word) -> Evaluated {
        match word.as_small() {
            Some(small) => Ok(Value::Int(small.into())),
            None => self.export(word),
        }
    }
}

/// None leaves an operation to the general code, which also reports its faults.
#[inline]
fn small_arithmetic(operator: Primitive, left: Word, right: Word) -> Option<Word> {
    let (left, right) = (left.as_small()?, right.as_small()?);
    Word::small(match operator {
        Multiply => left.checked_mul(right)?,
        Divide => left.checked_div_euclid(right)?,
        Remainder => left.checked_rem_euclid(right)?,
        _ => return None,
    })
}
