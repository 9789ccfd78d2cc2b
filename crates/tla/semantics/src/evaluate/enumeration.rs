//! The members of a symbolic set, and its normal form as a value.

use std::sync::Arc;

use gainsay_base::Integer;
use gainsay_tla_syntax::Op;

use super::machine::Machine;
use super::size::Size;
use super::term::{Result, Stop, Term};
use super::trace::Flag;
use crate::value::{InfiniteSet, Set, Value};

/// A set of up to this many members is enumerated whenever that is the simplest way.
pub const SMALL: usize = 1 << 10;
/// TLC's default limit on the members of a set that it lists.
const TLC_SET_LIMIT: i64 = 1_000_000;

impl Machine<'_> {
    /// Notes that TLC may refuse a set that is built from an infinite one, even if it is finite.
    pub fn note_unless_plainly_finite(&mut self, set: &Set) -> Result<()> {
        match set {
            Set::Integers(ranges) if ranges.size().is_some() => {}
            Set::Integers(_) | Set::Strings | Set::Sequences(_) | Set::Filter(..) => {
                self.note(Flag::EnumeratesInfinite)
            }
            _ => set
                .parts()
                .try_for_each(|part| self.note_unless_plainly_finite(part))?,
        }
        Ok(())
    }

    /// Notes that TLC would list so many members.
    pub fn note_enumeration(&mut self, size: &Integer) {
        match size.to_i64() {
            Some(size @ 0..TLC_SET_LIMIT) => self.add_work(size.unsigned_abs()),
            _ => self.note(Flag::EnumeratesInfinite),
        }
    }

    /// The members, if they are listed already or known to be at most `limit`.
    pub fn enumerate_up_to(&mut self, set: &Set, limit: usize) -> Result<Option<Arc<[Value]>>> {
        if let Set::Listed(elements) = set {
            return Ok(Some(elements.clone()));
        }
        let size = self.size(set)?;
        if !matches!(size, Size::Exactly(_))
            || size.exceeds(limit)
            || !self.has_listable_parts(set, &size)?
        {
            return Ok(None);
        }
        self.enumerate(set).map(Some)
    }

    /// A small set may still be carved from huge ones, or be one function on a huge domain.
    fn has_listable_parts(&mut self, set: &Set, size: &Size) -> Result<bool> {
        if size.is(0) {
            return Ok(true);
        }
        for part in set.parts() {
            let size = self.size(part)?;
            if !matches!(size, Size::Exactly(_))
                || size.exceeds(SMALL << 6)
                || !self.has_listable_parts(part, &size)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The members, ascending.
    #[inline]
    pub fn enumerate(&mut self, set: &Set) -> Result<Arc<[Value]>> {
        match set {
            Set::Listed(elements) => Ok(elements.clone()),
            _ => self.nested(|machine| machine.enumerate_symbolic(set)),
        }
    }

    fn enumerate_symbolic(&mut self, set: &Set) -> Result<Arc<[Value]>> {
        match self.size(set)? {
            Size::Exactly(size) if size == Integer::ZERO => {
                self.note_unless_plainly_finite(set)?;
                return Ok(Arc::default());
            }
            Size::Exactly(size) => {
                self.note_enumeration(&size);
                self.budget
                    .spend(size.to_i64().map_or(u64::MAX, i64::unsigned_abs))?;
            }
            Size::Finite => {}
            Size::Infinite => return Err(Stop::unknown("an infinite set cannot be enumerated")),
            Size::Unknown => {
                return Err(Stop::unknown(
                    "a set that may be infinite cannot be enumerated",
                ));
            }
        }
        match set {
            Set::Integers(ranges) => Ok(ranges.members().map(Value::Int).collect()),
            Set::Powerset(base) => self.subsets(base),
            Set::Product(factors) => self.functions_into(factors),
            Set::Functions(operands) => {
                let keys = self.enumerate(&operands[0])?;
                let factors: Vec<_> = keys
                    .iter()
                    .map(|key| (key.clone(), operands[1].clone()))
                    .collect();
                self.functions_into(&factors)
            }
            Set::Filter(base, predicate) => {
                let (elements, predicate) = (self.enumerate(base)?, self.filters[*predicate]);
                self.witnesses(&predicate, elements)
            }
            Set::Union(operands) => {
                let (left, right) = (self.enumerate(&operands[0])?, self.enumerate(&operands[1])?);
                self.combine_listed(Op::Cup, &left, &right)
            }
            Set::Intersection(operands) if !self.size(&operands[0])?.is_finite() => {
                self.sift(&operands[1], set)
            }
            Set::Intersection(operands) | Set::Difference(operands) => self.sift(&operands[0], set),
            // The only other finite set is `Seq({})`.
            _ => {
                self.note(Flag::EnumeratesInfinite);
                Ok([Value::tuple([])].into())
            }
        }
    }

    /// The members of `set`, which all lie in `superset`.
    fn sift(&mut self, superset: &Set, set: &Set) -> Result<Arc<[Value]>> {
        self.note_unless_plainly_finite(set)?;
        let candidates = self.enumerate(superset)?;
        self.select_members(&candidates, set, true)
    }

    fn subsets(&mut self, base: &Set) -> Result<Arc<[Value]>> {
        let elements = self.enumerate(base)?;
        let count = u32::try_from(elements.len())
            .ok()
            .and_then(|bits| 1usize.checked_shl(bits));
        self.spend(
            count
                .unwrap_or(usize::MAX)
                .saturating_mul(elements.len() / 2 + 1),
        )?;
        self.weigh_all(&elements)?;
        // Lexicographic order: extend the subset by the next element, or else move its last one on.
        let mut subsets = vec![Value::Set(Arc::default())];
        let mut positions: Vec<usize> = Vec::new();
        let mut next = 0;
        loop {
            if next < elements.len() {
                positions.push(next);
                subsets.push(Value::Set(
                    positions
                        .iter()
                        .map(|&position| elements[position].clone())
                        .collect(),
                ));
                next += 1;
            } else if let Some(last) = positions.pop() {
                next = last + 1;
            } else {
                return Ok(subsets.into());
            }
        }
    }

    fn functions_into(&mut self, factors: &[(Value, Set)]) -> Result<Arc<[Value]>> {
        let mut ranges = Vec::with_capacity(factors.len());
        for (_, set) in factors {
            let range = self.enumerate(set)?;
            self.weigh_all(&range)?;
            ranges.push(range);
        }
        let count = ranges
            .iter()
            .fold(1usize, |count, range| count.saturating_mul(range.len()));
        self.spend(count.saturating_mul(factors.len() + 1))?;
        // The last key varies fastest, which gives ascending order.
        let functions = (0..count).map(|mut rank| {
            let mut pairs = Vec::with_capacity(factors.len());
            for ((key, _), range) in factors.iter().zip(&ranges).rev() {
                pairs.push((key.clone(), range[rank % range.len()].clone()));
                rank /= range.len();
            }
            pairs.reverse();
            Value::from_ascending_pairs(pairs)
        });
        Ok(functions.collect())
    }

    pub fn settle_set(&mut self, set: &Set) -> Result<Value> {
        if self.size(set)? != Size::Infinite {
            return self.enumerate(set).map(Value::Set);
        }
        let normal = self.nested(|machine| machine.normalise_infinite(set))?;
        Ok(Value::Infinite(InfiniteSet(Arc::new(normal))))
    }

    /// Two infinite sets in these forms are equal only if their parts are.
    fn normalise_infinite(&mut self, set: &Set) -> Result<Set> {
        let mut normal = |part: &Set| Term::from(self.settle_set(part)?).into_set();
        match set {
            Set::Integers(_) | Set::Strings => Ok(set.clone()),
            Set::Sequences(base) => Ok(Set::Sequences(Arc::new(normal(base)?))),
            Set::Powerset(base) => Ok(Set::Powerset(Arc::new(normal(base)?))),
            Set::Product(factors) => {
                let factors = factors
                    .iter()
                    .map(|(key, factor)| Ok((key.clone(), normal(factor)?)));
                factors.collect::<Result<_>>().map(Set::Product)
            }
            Set::Functions(operands) => match [normal(&operands[0])?, normal(&operands[1])?] {
                [Set::Listed(keys), range] => Ok(Set::Product(
                    keys.iter()
                        .map(|key| (key.clone(), range.clone()))
                        .collect(),
                )),
                operands => Ok(Set::Functions(Arc::new(operands))),
            },
            _ => Err(Stop::unknown(
                "this infinite set can be tested for members, but not written out",
            )),
        }
    }
}
