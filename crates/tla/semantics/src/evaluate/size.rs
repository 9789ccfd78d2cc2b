//! The size of a symbolic set, worked out from its construction.

use std::sync::Arc;

use gainsay_base::Integer;
use gainsay_tla_syntax::Op;

use super::enumeration::SMALL;
use super::machine::Machine;
use super::term::{Result, Stop};
use super::trace::Flag;
use crate::value::Set;

/// Sizes with more bits than this are not worked out.
const MAX_SIZE_BITS: u64 = 1 << 16;

/// What the construction of a set shows about its size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Size {
    Exactly(Integer),
    /// Finite, and perhaps empty.
    Finite,
    Infinite,
    Unknown,
}

impl Size {
    fn of(count: usize) -> Size {
        Size::Exactly((count as i64).into())
    }

    pub fn is(&self, count: usize) -> bool {
        *self == Size::of(count)
    }

    pub fn is_finite(&self) -> bool {
        matches!(self, Size::Exactly(_) | Size::Finite)
    }

    pub fn exceeds(&self, count: usize) -> bool {
        match self {
            Size::Exactly(size) => *size > (count as i64).into(),
            other => *other == Size::Infinite,
        }
    }

    fn times(&self, other: &Size) -> Size {
        match (self, other) {
            _ if self.is(0) || other.is(0) => Size::of(0),
            (Size::Exactly(a), Size::Exactly(b)) if a.bits() + b.bits() < MAX_SIZE_BITS => {
                Size::Exactly(a * b)
            }
            _ if self.is_finite() && other.is_finite() => Size::Finite,
            (Size::Infinite, rest) | (rest, Size::Infinite) if rest.exceeds(0) => Size::Infinite,
            _ => Size::Unknown,
        }
    }

    /// The number of functions from a set of size `exponent` into one of this size.
    fn power(&self, exponent: &Size) -> Size {
        match (self, exponent) {
            _ if self.is(1) || exponent.is(0) => Size::of(1),
            _ if self.is(0) && exponent.exceeds(0) => Size::of(0),
            (Size::Exactly(base), Size::Exactly(exponent)) => {
                match exponent.to_i32().map(i32::unsigned_abs) {
                    Some(exponent) if base.bits() * u64::from(exponent) < MAX_SIZE_BITS => {
                        Size::Exactly(base.pow(exponent))
                    }
                    _ => Size::Finite,
                }
            }
            _ if self.is_finite() && exponent.is_finite() => Size::Finite,
            _ if self.exceeds(1) && exponent.exceeds(0) => Size::Infinite,
            _ => Size::Unknown,
        }
    }
}

impl Machine<'_> {
    pub fn size(&mut self, set: &Set) -> Result<Size> {
        if let Set::Listed(elements) = set {
            return Ok(Size::of(elements.len()));
        }
        let size = self.nested(|machine| machine.symbolic_size(set))?;
        if let Size::Exactly(count) = &size {
            self.spend((count.bits() / 64) as usize)?;
        }
        Ok(size)
    }

    fn symbolic_size(&mut self, set: &Set) -> Result<Size> {
        Ok(match set {
            Set::Listed(elements) => Size::of(elements.len()),
            Set::Integers(ranges) => ranges.size().map_or(Size::Infinite, Size::Exactly),
            Set::Strings => Size::Infinite,
            Set::Sequences(base) => match self.size(base)? {
                size if size.is(0) => Size::of(1),
                size if size.exceeds(0) => Size::Infinite,
                _ => Size::Unknown,
            },
            Set::Powerset(base) => Size::of(2).power(&self.size(base)?),
            Set::Product(_) => {
                let mut size = Size::of(1);
                for factor in set.parts() {
                    size = size.times(&self.size(factor)?);
                }
                size
            }
            Set::Functions(operands) => self.size(&operands[1])?.power(&self.size(&operands[0])?),
            Set::Filter(base, _) if self.size(base)?.is_finite() => Size::Finite,
            Set::Filter(..) => Size::Unknown,
            Set::Union(operands) => self.remembered_size(set, Op::Cup, operands)?,
            Set::Intersection(operands) => self.remembered_size(set, Op::Cap, operands)?,
            Set::Difference(operands) => self.remembered_size(set, Op::SetMinus, operands)?,
        })
    }

    /// A combination asks for the sizes of its operands many times over, so each is remembered.
    fn remembered_size(&mut self, set: &Set, op: Op, operands: &Arc<[Set; 2]>) -> Result<Size> {
        let address = Arc::as_ptr(operands).addr();
        if let Some((_, size, flags)) = self.memo.sizes.get(&address) {
            self.trace.flags.add(*flags);
            return Ok(size.clone());
        }
        let (size, trace) = self.traced(|machine| machine.combined_size(op, operands));
        self.trace.flags.add(trace.flags);
        let size = size?;
        self.memo
            .sizes
            .insert(address, (set.clone(), size.clone(), trace.flags));
        Ok(size)
    }

    /// It runs no predicate: that might fail on an element about which nobody has asked.
    fn combined_size(&mut self, op: Op, [left, right]: &[Set; 2]) -> Result<Size> {
        let (left_size, right_size) = (self.size(left)?, self.size(right)?);
        let is_transparent = !left.has_filter() && !right.has_filter();
        let mut common = None;
        if is_transparent {
            common = self.common_size(left, right)?;
        }
        let either_is_finite = left_size.is_finite() || right_size.is_finite();
        let common = common.unwrap_or(if either_is_finite {
            Size::Finite
        } else {
            Size::Unknown
        });
        Ok(match (op, &left_size, &right_size, &common) {
            (Op::Cap, ..) => common,
            (Op::Cup, Size::Infinite, ..) | (Op::Cup, _, Size::Infinite, _) => Size::Infinite,
            (Op::Cup, Size::Exactly(a), Size::Exactly(b), Size::Exactly(both)) => {
                Size::Exactly(&(a + b) - both)
            }
            (Op::Cup, ..) if left_size.is_finite() && right_size.is_finite() => Size::Finite,
            (Op::Cup, ..) => Size::Unknown,
            (_, Size::Exactly(a), _, Size::Exactly(both)) => Size::Exactly(a - both),
            _ if is_transparent && self.decide_subset(left, right)? == Some(true) => Size::of(0),
            _ if left_size.is_finite() => Size::Finite,
            (_, Size::Infinite, ..) if common.is_finite() => Size::Infinite,
            _ => Size::Unknown,
        })
    }

    /// The size of the intersection, if one set is small or includes the other.
    fn common_size(&mut self, left: &Set, right: &Set) -> Result<Option<Size>> {
        for (one, other) in [(left, right), (right, left)] {
            if let Some(elements) = self.enumerate_up_to(one, SMALL)? {
                return Ok(Some(Size::of(
                    self.select_members(&elements, other, true)?.len(),
                )));
            }
            if self.decide_subset(one, other)? == Some(true) {
                return self.size(one).map(Some);
            }
        }
        Ok(None)
    }

    pub fn cardinality(&mut self, set: &Set) -> Result<Integer> {
        match self.size(set)? {
            Size::Exactly(size) => {
                self.note_count(set, &size)?;
                Ok(size)
            }
            Size::Infinite => Err(Stop::undefined("an infinite set has no cardinality")),
            _ => Ok((self.enumerate(set)?.len() as i64).into()),
        }
    }

    /// TLC counts by a formula only sets of a few forms, and only by counting all their parts.
    fn note_count(&mut self, set: &Set, size: &Integer) -> Result<()> {
        self.note_integer(size);
        if matches!(
            set,
            Set::Union(_) | Set::Intersection(_) | Set::Difference(_) | Set::Sequences(_)
        ) {
            self.note(Flag::EnumeratesInfinite);
            return Ok(());
        }
        for part in set.parts() {
            match self.size(part)? {
                Size::Exactly(size) => self.note_count(part, &size)?,
                _ => self.note(Flag::EnumeratesInfinite),
            }
        }
        Ok(())
    }

    pub fn is_finite(&mut self, set: &Set) -> Result<bool> {
        match self.size(set)? {
            Size::Unknown => Err(Stop::unknown(
                "the evaluator cannot tell whether this set is finite",
            )),
            size => Ok(size.is_finite()),
        }
    }
}
