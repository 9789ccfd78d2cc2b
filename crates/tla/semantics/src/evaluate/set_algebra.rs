//! Building sets: at once where they are small, and symbolically where they are not.

use std::cmp::Ordering;
use std::sync::Arc;

use gainsay_base::Integer;
use gainsay_tla_syntax::{Expr, ExprKind, Name, Op};

use super::comparison::weigh_set;
use super::enumeration::SMALL;
use super::kinds::representatives;
use super::machine::Machine;
use super::scope::Scope;
use super::term::{Result, Term};
use super::trace::Flag;
use crate::value::{Ranges, Set, Value};

/// An interval of up to this many integers is listed at once.
const SHORT_INTERVAL: i64 = 32;

/// Whether `\cup`, `\cap` or `\` keeps an element that is or is not in each operand.
#[inline]
pub fn keeps(op: Op, in_left: bool, in_right: bool) -> bool {
    match op {
        Op::Cup => in_left || in_right,
        Op::Cap => in_left && in_right,
        _ => in_left && !in_right,
    }
}

impl<'a> Machine<'a> {
    pub fn collect_set(&mut self, mut elements: Vec<Value>) -> Result<Arc<[Value]>> {
        self.spend(elements.len())?;
        elements
            .iter()
            .try_for_each(|element| self.admit(element))?;
        if elements.len() > 1 {
            elements.sort();
            elements.dedup();
            self.note_kinds(representatives(&elements));
        }
        Ok(if elements.is_empty() {
            self.cache.no_elements()
        } else {
            elements.into()
        })
    }

    /// Pays for a set built from others, which also bounds its depth.
    pub fn symbolic(&mut self, set: Set) -> Result<Set> {
        weigh_set(&set, 0, &mut self.budget)?;
        Ok(set)
    }

    pub fn range(&mut self, low: Integer, high: &Integer) -> Result<Set> {
        if low > *high {
            return Ok(Set::Listed(self.cache.no_elements()));
        }
        if let Some((low, high)) = low.to_i32().zip(high.to_i32())
            && i64::from(high) - i64::from(low) < SHORT_INTERVAL
        {
            self.spend(high.abs_diff(low) as usize)?;
            return Ok(Set::Listed(
                (low.into()..=high.into()).map(Value::int).collect(),
            ));
        }
        Ok(Set::Integers(Arc::new(Ranges::interval(low, high))))
    }

    /// `\cup`, `\cap` or `\`.
    pub fn combine_sets(&mut self, op: Op, left: Set, right: Set) -> Result<Set> {
        if let (Set::Listed(left), Set::Listed(right)) = (&left, &right) {
            return self.combine_listed(op, left, right).map(Set::Listed);
        }
        let listed_left = self.enumerate_up_to(&left, SMALL)?;
        if let Some(elements) = &listed_left
            && op != Op::Cup
        {
            return self
                .select_members(elements, &right, op == Op::Cap)
                .map(Set::Listed);
        }
        let listed_right = self.enumerate_up_to(&right, SMALL)?;
        match (listed_left, listed_right) {
            (Some(left), Some(right)) => {
                return self.combine_listed(op, &left, &right).map(Set::Listed);
            }
            (_, Some(elements)) if op == Op::Cap => {
                // TLC starts from the right operand only if that is listed already.
                if matches!(right, Set::Listed(_)) {
                    self.note_interval_work(&left);
                } else {
                    self.note_listing(&left)?;
                }
                return self.select_members(&elements, &left, true).map(Set::Listed);
            }
            _ => {}
        }
        self.note_interval_work(&left);
        self.note_interval_work(&right);
        if let Some((left, right)) = as_ranges(&left).zip(as_ranges(&right)) {
            let ranges = left.combine(&right, |in_left, in_right| keeps(op, in_left, in_right));
            self.spend(left.edge_count() + right.edge_count())?;
            if left.size().is_none() && ranges.size().is_some() {
                self.note(Flag::EnumeratesInfinite);
            }
            return Ok(Set::Integers(Arc::new(ranges)));
        }
        let operands = Arc::new([left, right]);
        self.symbolic(match op {
            Op::Cup => Set::Union(operands),
            Op::Cap => Set::Intersection(operands),
            _ => Set::Difference(operands),
        })
    }

    /// TLC lists a finite interval that is an operand of `\cup`, `\cap` or `\`.
    fn note_interval_work(&mut self, operand: &Set) {
        if let Set::Integers(ranges) = operand
            && let Some(size) = ranges.size()
        {
            self.note_enumeration(&size);
        }
    }

    /// The elements whose membership in `other` is as `wanted`.
    pub fn select_members(
        &mut self,
        elements: &[Value],
        other: &Set,
        wanted: bool,
    ) -> Result<Arc<[Value]>> {
        let mut selected = Vec::new();
        for element in elements {
            if self.contains(other, element)? == wanted {
                selected.push(element.clone());
            }
        }
        Ok(selected.into())
    }

    pub fn combine_listed(
        &mut self,
        op: Op,
        mut left: &[Value],
        mut right: &[Value],
    ) -> Result<Arc<[Value]>> {
        self.weigh_all(left)?;
        self.weigh_all(right)?;
        self.note_kinds(representatives(left).iter().chain(representatives(right)));
        let mut result =
            Vec::with_capacity(left.len() + if op == Op::Cup { right.len() } else { 0 });
        while let ([one, left_rest @ ..], [other, right_rest @ ..]) = (left, right) {
            let order = one.cmp(other);
            if keeps(op, order.is_le(), order.is_ge()) {
                result.push(if order.is_le() { one } else { other }.clone());
            }
            (left, right) = match order {
                Ordering::Less => (left_rest, right),
                Ordering::Equal => (left_rest, right_rest),
                Ordering::Greater => (left, right_rest),
            };
        }
        if keeps(op, true, false) {
            result.extend_from_slice(left);
        }
        if keeps(op, false, true) {
            result.extend_from_slice(right);
        }
        Ok(result.into())
    }

    /// `UNION family`
    pub fn union_of(&mut self, family: &'a Expr, scope: Scope) -> Result<Set> {
        let members = match &family.kind {
            ExprKind::Apply(Op::SetOf, members) => self.written_members(members, scope)?,
            _ => match self.set(family, scope)? {
                Set::Powerset(base) if self.enumerate_up_to(&base, 10)?.is_none() => {
                    self.note(Flag::EnumeratesInfinite);
                    return Ok(Arc::unwrap_or_clone(base));
                }
                family => {
                    let members = self.enumerate(&family)?;
                    members
                        .iter()
                        .map(|member| Term::from(member.clone()).into_set())
                        .collect::<Result<_>>()?
                }
            },
        };
        let (mut listed, mut symbolic) = (Vec::new(), Vec::new());
        for member in members {
            match self.enumerate_up_to(&member, SMALL)? {
                Some(elements) => {
                    self.spend(elements.len())?;
                    listed.extend_from_slice(&elements);
                }
                None => symbolic.push(member),
            }
        }
        let mut union = Set::Listed(self.collect_set(listed)?);
        for member in symbolic {
            self.note(Flag::EnumeratesInfinite);
            union = self.combine_sets(Op::Cup, member, union)?;
        }
        Ok(union)
    }

    /// The members of `{S, T, ...}`, which need no normal form just to be united.
    fn written_members(&mut self, members: &'a [Expr], scope: Scope) -> Result<Vec<Set>> {
        members
            .iter()
            .map(|member| self.set(member, scope))
            .collect()
    }

    pub fn product(
        &mut self,
        factors: impl Iterator<Item = (Value, &'a Expr)>,
        scope: Scope,
    ) -> Result<Set> {
        let factors = factors.map(|(key, set)| Ok((key, self.set(set, scope)?)));
        let mut factors: Vec<(Value, Set)> = factors.collect::<Result<_>>()?;
        factors.sort_by(|one, other| one.0.cmp(&other.0));
        self.symbolic(Set::Product(factors.into()))
    }

    pub fn record_set(&mut self, fields: &'a [(Name, Expr)], scope: Scope) -> Result<Set> {
        self.product(
            fields.iter().map(|(name, set)| (Value::string(name), set)),
            scope,
        )
    }

    pub fn function_set(&mut self, domain: Set, range: Set) -> Result<Set> {
        let set = match self.enumerate_up_to(&domain, SMALL)? {
            // TLC lists the range even if no key needs it.
            Some(keys) if keys.is_empty() => {
                self.note_unless_plainly_finite(&range)?;
                Set::Listed([Value::tuple([])].into())
            }
            Some(keys) => Set::Product(
                keys.iter()
                    .map(|key| (key.clone(), range.clone()))
                    .collect(),
            ),
            None => Set::Functions(Arc::new([domain, range])),
        };
        self.symbolic(set)
    }
}

pub fn as_ranges(set: &Set) -> Option<Arc<Ranges>> {
    match set {
        Set::Integers(ranges) => Some(ranges.clone()),
        Set::Listed(elements) => {
            let integers = elements.iter().map(|element| match element {
                Value::Int(number) => Some(number),
                _ => None,
            });
            let integers: Vec<&Integer> = integers.collect::<Option<_>>()?;
            Some(Arc::new(Ranges::from_ascending(integers)))
        }
        _ => None,
    }
}
