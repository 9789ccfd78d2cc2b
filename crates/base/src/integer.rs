//! Unbounded integers that cost no allocation while they fit a machine word.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivEuclid, RemEuclid, UnsignedAbs};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Integer(Digits);

/// `Big` never holds what `Small` could, so derived equality and hashing are right.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Digits {
    Small(i64),
    Big(Arc<IBig>),
}

impl Integer {
    pub const ZERO: Integer = Integer(Digits::Small(0));

    /// Reads digits in `radix`, after an optional sign.
    pub fn parse(digits: &str, radix: u32) -> Option<Integer> {
        IBig::from_str_radix(digits, radix).ok().map(Integer::from)
    }

    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Digits::Small(small) => Some(small),
            Digits::Big(_) => None,
        }
    }

    #[inline]
    pub fn to_i32(&self) -> Option<i32> {
        self.to_i64()?.try_into().ok()
    }

    pub fn to_big(&self) -> IBig {
        match &self.0 {
            Digits::Small(small) => IBig::from(*small),
            Digits::Big(big) => IBig::clone(big),
        }
    }

    /// The number of bits in the magnitude, by which a budget can charge for arithmetic.
    pub fn bits(&self) -> u64 {
        match &self.0 {
            Digits::Small(small) => u64::from(64 - small.unsigned_abs().leading_zeros()),
            Digits::Big(big) => big.as_ref().unsigned_abs().bit_len() as u64,
        }
    }

    /// The quotient that leaves a non-negative remainder, unless `divisor` is zero.
    pub fn div_euclid(&self, divisor: &Integer) -> Option<Integer> {
        (*divisor != Integer::ZERO)
            .then(|| self.combine(divisor, i64::checked_div_euclid, IBig::div_euclid))
    }

    /// The non-negative remainder, unless `divisor` is zero.
    pub fn rem_euclid(&self, divisor: &Integer) -> Option<Integer> {
        (*divisor != Integer::ZERO).then(|| {
            self.combine(divisor, i64::checked_rem_euclid, |a, b| {
                a.rem_euclid(b).into()
            })
        })
    }

    /// The caller bounds the size of the result, which has up to `bits() * exponent` bits.
    pub fn pow(&self, exponent: u32) -> Integer {
        match self.to_i64().and_then(|small| small.checked_pow(exponent)) {
            Some(small) => small.into(),
            None => self.to_big().pow(exponent as usize).into(),
        }
    }

    #[inline]
    fn combine(
        &self,
        other: &Integer,
        small: impl FnOnce(i64, i64) -> Option<i64>,
        big: impl FnOnce(IBig, IBig) -> IBig,
    ) -> Integer {
        match self
            .to_i64()
            .zip(other.to_i64())
            .and_then(|(a, b)| small(a, b))
        {
            Some(result) => result.into(),
            None => big(self.to_big(), other.to_big()).into(),
        }
    }
}

impl From<i64> for Integer {
    #[inline]
    fn from(small: i64) -> Integer {
        Integer(Digits::Small(small))
    }
}

impl From<IBig> for Integer {
    fn from(big: IBig) -> Integer {
        i64::try_from(&big).map_or_else(|_| Integer(Digits::Big(Arc::new(big))), Integer::from)
    }
}

impl Add for &Integer {
    type Output = Integer;

    #[inline]
    fn add(self, other: &Integer) -> Integer {
        self.combine(other, i64::checked_add, IBig::add)
    }
}

impl Sub for &Integer {
    type Output = Integer;

    #[inline]
    fn sub(self, other: &Integer) -> Integer {
        self.combine(other, i64::checked_sub, IBig::sub)
    }
}

impl Mul for &Integer {
    type Output = Integer;

    #[inline]
    fn mul(self, other: &Integer) -> Integer {
        self.combine(other, i64::checked_mul, IBig::mul)
    }
}

impl Neg for &Integer {
    type Output = Integer;

    fn neg(self) -> Integer {
        &Integer::ZERO - self
    }
}

impl Ord for Integer {
    #[inline]
    fn cmp(&self, other: &Integer) -> Ordering {
        match (&self.0, &other.0) {
            (Digits::Small(a), Digits::Small(b)) => a.cmp(b),
            _ => self.to_big().cmp(&other.to_big()),
        }
    }
}

impl PartialOrd for Integer {
    #[inline]
    fn partial_cmp(&self, other: &Integer) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Digits::Small(small) => small.fmt(f),
            Digits::Big(big) => big.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_crosses_the_word_boundary_both_ways() {
        let (largest, one) = (Integer::from(i64::MAX), Integer::from(1));
        let beyond = &largest + &one;
        assert_eq!(beyond.to_string(), "9223372036854775808");
        assert!(largest < beyond);
        assert_eq!(&beyond - &one, largest);
        assert_eq!(Integer::from(2).pow(63), beyond);
    }

    #[test]
    fn division_leaves_a_non_negative_remainder() {
        let (dividend, divisor) = (Integer::from(-7), Integer::from(2));
        assert_eq!(dividend.div_euclid(&divisor), Some(Integer::from(-4)));
        assert_eq!(dividend.rem_euclid(&divisor), Some(Integer::from(1)));
        assert_eq!(dividend.div_euclid(&Integer::ZERO), None);
    }
}
