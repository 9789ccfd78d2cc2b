//! Works back from the hope for a product, a quotient or a remainder to its open operand.

use super::*;
use crate::primitive::Primitive::{self, *};

impl Machine<'_> {
    /// Narrows an open operand, if the other is a positive number, so that the result is in bounds.
    pub(super) fn invert(
        &mut self,
        operator: Primitive,
        operands: [Word; 2],
        (low, high): (i32, i32),
    ) -> Evaluated<()> {
        let mut operands = operands.map(|operand| self.heap.filled(operand));
        if operator == Multiply && operands[0].is_number() {
            operands.reverse();
        }
        let factor = operands[1]
            .as_small()
            .filter(|factor| (1..=i32::MAX.into()).contains(factor));
        let Some((hole, factor)) = operands[0]
            .as_hole()
            .filter(|hole| hole.is_integer)
            .zip(factor)
        else {
            return Ok(());
        };
        let [least, most] = [low, high].map(i64::from);
        let (least, most) = match operator {
            Multiply => (-(-least).div_euclid(factor), most.div_euclid(factor)),
            Divide => (least * factor, most * factor + factor - 1),
            Remainder if low == high && (0..factor).contains(&least) => {
                let proposal = self.oracle.congruent(&self.heap, hole, factor, least);
                return proposal.map_or(Ok(()), |number| self.impose(operands[0], Equal, &number));
            }
            _ => return Ok(()),
        };
        if low > i32::MIN {
            self.impose(operands[0], AtLeast, &least.into())?;
        }
        if high < i32::MAX {
            self.impose(operands[0], AtMost, &most.into())?;
        }
        Ok(())
    }

    /// Where the relation cannot hold, the hope will fail by itself.
    fn impose(&mut self, open: Word, relation: Primitive, number: &Integer) -> Evaluated<()> {
        let number = self.heap.integer(number);
        self.relate(relation, open, number, Hope::Truth(true))
            .map(drop)
    }
}
