//! Unbounded arithmetic that pays for its digits and notes where TLC's 32 bits would not do.

use std::cmp::Ordering;

use gainsay_base::Integer;
use gainsay_tla_syntax::Op;

use super::machine::Machine;
use super::term::{Result, Stop};
use super::trace::Flag;
use crate::Value;

/// The most bits in a product or a power, about 79,000 decimal digits.
const MAX_BITS: u64 = 1 << 18;

impl Machine<'_> {
    /// Every integer that an evaluation makes passes through here.
    #[inline]
    pub fn number(&mut self, number: Integer) -> Value {
        self.note_integer(&number);
        Value::Int(number)
    }

    #[inline]
    pub fn note_integer(&mut self, number: &Integer) {
        if number.to_i32().is_none() {
            self.note(Flag::Beyond32Bits);
        }
    }

    /// For a value that was made elsewhere.
    pub fn note_integers_in(&mut self, value: &Value) -> Result<()> {
        self.weigh(value)?;
        if !fits_32_bits(value) {
            self.note(Flag::Beyond32Bits);
        }
        Ok(())
    }

    #[inline]
    pub fn calculate(&mut self, op: Op, left: &Integer, right: &Integer) -> Result<Integer> {
        let (left_bits, right_bits) = (left.bits(), right.bits());
        if left_bits + right_bits > 64 {
            self.pay_for_digits(left_bits + right_bits)?;
        }
        let result = match op {
            Op::Plus => Some(left + right),
            Op::Minus => Some(left - right),
            Op::Power => return self.power(left, right),
            Op::Times => {
                self.pay_for_product(left_bits, right_bits)?;
                Some(left * right)
            }
            _ if *right <= Integer::ZERO => None,
            _ => {
                self.pay_for_product(left_bits.saturating_sub(right_bits), right_bits)?;
                if op == Op::Div {
                    left.div_euclid(right)
                } else {
                    left.rem_euclid(right)
                }
            }
        };
        result.ok_or_else(|| {
            Stop::undefined("a divisor must be positive, and this one is")
                .about(Value::Int(right.clone()))
        })
    }

    fn power(&mut self, base: &Integer, exponent: &Integer) -> Result<Integer> {
        match exponent.cmp(&Integer::ZERO) {
            Ordering::Less => {
                let stop = Stop::undefined("an exponent must not be negative, and this one is");
                return Err(stop.about(Value::Int(exponent.clone())));
            }
            Ordering::Equal if *base == Integer::ZERO => {
                return Err(Stop::undefined("0^0 has no value"));
            }
            Ordering::Equal => return Ok(1.into()),
            Ordering::Greater => {}
        }
        let small_exponent = exponent.to_i32().unwrap_or(i32::MAX).unsigned_abs();
        // TLC multiplies once for each unit of the exponent.
        self.add_work(u64::from(small_exponent) / 16);
        if base.bits() <= 1 {
            let is_even = exponent.rem_euclid(&2.into()) == Some(Integer::ZERO);
            return Ok(base.pow(if is_even { 2 } else { 1 }));
        }
        let half = base.bits().saturating_mul(small_exponent.into()) / 2;
        self.pay_for_product(half, half)?;
        Ok(base.pow(small_exponent))
    }

    fn pay_for_digits(&mut self, bits: u64) -> Result<()> {
        self.spend((bits / 64) as usize)
    }

    #[inline]
    fn pay_for_product(&mut self, left_bits: u64, right_bits: u64) -> Result<()> {
        if left_bits.saturating_add(right_bits) > MAX_BITS {
            return Err(Stop::unknown("a number has too many digits"));
        }
        self.pay_for_digits(left_bits * right_bits / 4096)
    }
}

fn fits_32_bits(value: &Value) -> bool {
    match value {
        Value::Int(number) => number.to_i32().is_some(),
        Value::Set(items) | Value::Tuple(items) => items.iter().all(fits_32_bits),
        Value::Function(pairs) => pairs
            .iter()
            .all(|(key, result)| fits_32_bits(key) && fits_32_bits(result)),
        _ => true,
    }
}

/// Whether operands in this order satisfy one of `<`, `<=`, `>` and `>=`.
#[inline]
pub fn satisfies(comparison: Op, order: Ordering) -> bool {
    match comparison {
        Op::Less => order.is_lt(),
        Op::AtMost => order.is_le(),
        Op::Greater => order.is_gt(),
        _ => order.is_ge(),
    }
}
