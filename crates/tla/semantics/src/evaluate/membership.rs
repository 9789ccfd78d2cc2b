//! Membership, inclusion and equality of sets, by their construction where that settles it.

use std::sync::Arc;

use super::comparison::weigh_set;
use super::enumeration::SMALL;
use super::kinds::representatives;
use super::machine::Machine;
use super::set_algebra::as_ranges;
use super::size::Size;
use super::term::{Result, Stop, Term};
use super::trace::Flag;
use crate::value::{Set, Value};

/// The members of a set were compared with each other when it was built, so a candidate's kind is
/// checked only against this many on each side of its place.
const NEIGHBOURS: usize = 2;

impl Machine<'_> {
    pub fn contains_term(&mut self, set: &Set, element: Term) -> Result<bool> {
        if let (Set::Powerset(base), Term::Set(subset)) = (set, &element) {
            return self.is_subset(subset, base);
        }
        let element = self.settle(element)?;
        self.contains(set, &element)
    }

    /// It looks at every part of `element`, since TLC may do so in any order.
    pub fn contains(&mut self, set: &Set, element: &Value) -> Result<bool> {
        match (set, element) {
            (Set::Listed(elements), _) => self.is_listed(elements, element),
            (Set::Integers(ranges), Value::Int(number)) => {
                self.spend(1)?;
                Ok(ranges.contains(number))
            }
            _ => self.nested(|machine| machine.contains_by_construction(set, element)),
        }
    }

    fn is_listed(&mut self, elements: &[Value], element: &Value) -> Result<bool> {
        self.admit(element)?;
        let search = elements.binary_search(element);
        let (Ok(position) | Err(position)) = search;
        let peers = match representatives(elements) {
            all if all.len() <= 2 * NEIGHBOURS => all,
            all => &all[position.saturating_sub(NEIGHBOURS)..all.len().min(position + NEIGHBOURS)],
        };
        self.weigh_all(peers)?;
        self.note_kinds([element].into_iter().chain(peers));
        Ok(search.is_ok())
    }

    fn contains_by_construction(&mut self, set: &Set, element: &Value) -> Result<bool> {
        match (set, element) {
            (Set::Strings, Value::Str(_)) => Ok(true),
            (Set::Sequences(base), Value::Tuple(items)) => self.contains_all(base, items),
            (Set::Sequences(_), Value::Function(pairs)) => {
                if !pairs.iter().all(|(key, _)| matches!(key, Value::Int(_))) {
                    self.note(Flag::Incomparable);
                }
                Ok(false)
            }
            (Set::Powerset(base), Value::Set(_) | Value::Infinite(_)) => {
                self.is_subset(&Term::from(element.clone()).into_set()?, base)
            }
            (Set::Product(factors), _) if let Some(pairs) = element.pairs() => {
                self.is_in_product(&pairs, factors)
            }
            (Set::Functions(operands), _) if let Some(pairs) = element.pairs() => {
                let (keys, results): (Vec<Value>, Vec<Value>) = pairs.into_iter().unzip();
                let has_domain = self.equal_sets(&Set::Listed(keys.into()), &operands[0])?;
                Ok(self.contains_all(&operands[1], &results)? && has_domain)
            }
            (Set::Union(operands), _) => {
                Ok(self.contains(&operands[0], element)? | self.contains(&operands[1], element)?)
            }
            (Set::Intersection(operands), _) => Ok(
                self.contains(&operands[0], element)? && self.contains(&operands[1], element)?
            ),
            (Set::Difference(operands), _) => {
                Ok(self.contains(&operands[0], element)?
                    && !self.contains(&operands[1], element)?)
            }
            (Set::Filter(base, predicate), _) => {
                let predicate = self.filters[*predicate];
                Ok(self.contains(base, element)? && self.holds(&predicate, element)?)
            }
            _ => {
                self.note_mismatch(element);
                Ok(false)
            }
        }
    }

    fn contains_all(&mut self, set: &Set, elements: &[Value]) -> Result<bool> {
        let mut all = true;
        for element in elements {
            all &= self.contains(set, element)?;
        }
        Ok(all)
    }

    fn is_in_product(
        &mut self,
        pairs: &[(Value, Value)],
        factors: &[(Value, Set)],
    ) -> Result<bool> {
        self.spend(pairs.len() + factors.len())?;
        let (keys, wanted_keys) = (
            pairs.iter().map(|pair| &pair.0),
            factors.iter().map(|factor| &factor.0),
        );
        keys.clone().try_for_each(|key| self.weigh(key))?;
        self.note_kinds(keys.clone().chain(wanted_keys.clone()));
        if !keys.eq(wanted_keys) {
            return Ok(false);
        }
        let mut all = true;
        for ((_, result), (_, factor)) in pairs.iter().zip(factors) {
            all &= self.contains(factor, result)?;
        }
        Ok(all)
    }

    pub fn is_subset(&mut self, left: &Set, right: &Set) -> Result<bool> {
        if let Some(elements) = self.enumerate_up_to(left, SMALL)? {
            return self.contains_all(right, &elements);
        }
        self.note_listing(left)?;
        if let Some(verdict) = self.decide_subset(left, right)? {
            return Ok(verdict);
        }
        if !self.size(left)?.is_finite() {
            return Err(Stop::unknown(
                "the evaluator cannot tell whether one infinite set includes another",
            ));
        }
        let elements = self.enumerate(left)?;
        self.contains_all(right, &elements)
    }

    pub fn equal_sets(&mut self, left: &Set, right: &Set) -> Result<bool> {
        if let Some(left) = self.enumerate_up_to(left, SMALL)?
            && let Some(right) = self.enumerate_up_to(right, SMALL)?
        {
            return self.equal(Value::Set(left).into(), Value::Set(right).into());
        }
        self.note_listing(left)?;
        self.note_listing(right)?;
        // The members are never seen side by side, so their kinds are not known to match.
        if as_ranges(left).is_none() || as_ranges(right).is_none() {
            self.note(Flag::EnumeratesInfinite);
        }
        match (self.size(left)?, self.size(right)?) {
            (Size::Exactly(one), Size::Exactly(other)) if one != other => Ok(false),
            (Size::Infinite, other) | (other, Size::Infinite) if other.is_finite() => Ok(false),
            _ if self.decide_subset(right, left)? == Some(false) => Ok(false),
            _ => Ok(self.is_subset(left, right)? && self.is_subset(right, left)?),
        }
    }

    /// Notes what it would take TLC to list the members.
    pub fn note_listing(&mut self, set: &Set) -> Result<()> {
        match self.size(set)? {
            Size::Exactly(size) => self.note_enumeration(&size),
            _ => self.note(Flag::EnumeratesInfinite),
        }
        self.note_unless_plainly_finite(set)
    }

    /// Inclusion, where it shows without enumerating a large set.
    pub fn decide_subset(&mut self, left: &Set, right: &Set) -> Result<Option<bool>> {
        self.nested(|machine| {
            if let Some(elements) = machine.enumerate_up_to(left, SMALL)? {
                return machine.contains_all(right, &elements).map(Some);
            }
            if let Some(verdict) = machine.compare_constructions(left, right)? {
                return Ok(Some(verdict));
            }
            Ok(match (machine.size(left)?, machine.size(right)?) {
                (Size::Exactly(one), Size::Exactly(other)) if one > other => Some(false),
                (Size::Infinite, other) if other.is_finite() => Some(false),
                (size, _) if size.exceeds(0) && are_of_different_kinds(left, right) => {
                    machine.note(Flag::Incomparable);
                    Some(false)
                }
                _ => None,
            })
        })
    }

    fn compare_constructions(&mut self, left: &Set, right: &Set) -> Result<Option<bool>> {
        if let Some((left, right)) = as_ranges(left).zip(as_ranges(right)) {
            self.spend(left.edge_count() + right.edge_count())?;
            let beyond = left.combine(&right, |in_left, in_right| in_left && !in_right);
            return Ok(Some(beyond.size() == Some(0.into())));
        }
        weigh_set(left, 0, &mut self.budget)?;
        let is_inhabited = self.size(left)?.exceeds(0);
        match (left, right) {
            _ if left == right => Ok(Some(true)),
            (Set::Powerset(left), Set::Powerset(right))
            | (Set::Sequences(left), Set::Sequences(right)) => self.decide_subset(left, right),
            (Set::Product(left), Set::Product(right)) if is_inhabited => {
                self.decide_products(left, right)
            }
            (Set::Product(factors), Set::Sequences(base)) if is_inhabited => {
                let tuples: Arc<[_]> = (1..=factors.len() as i64)
                    .map(|index| (Value::int(index), Set::clone(base)))
                    .collect();
                self.decide_products(factors, &tuples)
            }
            (Set::Functions(left), Set::Functions(right))
                if is_inhabited && self.size(&left[0])?.exceeds(0) =>
            {
                self.decide_all([
                    (&left[0], &right[0]),
                    (&right[0], &left[0]),
                    (&left[1], &right[1]),
                ])
            }
            (Set::Union(operands), _) => {
                self.decide_all(operands.iter().map(|operand| (operand, right)))
            }
            (_, Set::Intersection(operands)) => {
                self.decide_all(operands.iter().map(|operand| (left, operand)))
            }
            _ => self.find_inclusion(left, right),
        }
    }

    /// Inclusion by way of a superset of `left` or a subset of `right`.
    fn find_inclusion(&mut self, left: &Set, right: &Set) -> Result<Option<bool>> {
        let supersets = match left {
            Set::Intersection(operands) => &operands[..],
            Set::Difference(operands) => &operands[..1],
            Set::Filter(base, _) => std::slice::from_ref(&**base),
            _ => &[],
        };
        let subsets = match right {
            Set::Union(operands) => &operands[..],
            _ => &[],
        };
        let by_superset = supersets.iter().map(|superset| (superset, right));
        for (inner, outer) in by_superset.chain(subsets.iter().map(|subset| (left, subset))) {
            if self.decide_subset(inner, outer)? == Some(true) {
                return Ok(Some(true));
            }
        }
        let Set::Difference(operands) = right else {
            return Ok(None);
        };
        let Some(removed) = self.enumerate_up_to(&operands[1], SMALL)? else {
            return Ok(None);
        };
        if !self.select_members(&removed, left, true)?.is_empty() {
            return Ok(Some(false));
        }
        self.decide_subset(left, &operands[0])
    }

    /// For a `left` that is not empty.
    fn decide_products(
        &mut self,
        left: &[(Value, Set)],
        right: &[(Value, Set)],
    ) -> Result<Option<bool>> {
        if !left
            .iter()
            .map(|factor| &factor.0)
            .eq(right.iter().map(|factor| &factor.0))
        {
            self.note(Flag::Incomparable);
            return Ok(Some(false));
        }
        self.decide_all(
            left.iter()
                .zip(right)
                .map(|(one, other)| (&one.1, &other.1)),
        )
    }

    fn decide_all<'s>(
        &mut self,
        inclusions: impl IntoIterator<Item = (&'s Set, &'s Set)>,
    ) -> Result<Option<bool>> {
        let mut verdict = Some(true);
        for (left, right) in inclusions {
            match self.decide_subset(left, right)? {
                Some(true) => {}
                Some(false) => verdict = Some(false),
                None => verdict = verdict.filter(|holds| !holds),
            }
        }
        Ok(verdict)
    }
}

#[derive(PartialEq)]
enum Kind {
    Integer,
    String,
    Set,
    Function,
}

fn are_of_different_kinds(one: &Set, other: &Set) -> bool {
    member_kind(one)
        .zip(member_kind(other))
        .is_some_and(|(one, other)| one != other)
}

fn member_kind(set: &Set) -> Option<Kind> {
    match set {
        Set::Integers(_) => Some(Kind::Integer),
        Set::Strings => Some(Kind::String),
        Set::Powerset(_) => Some(Kind::Set),
        Set::Sequences(_) | Set::Product(_) | Set::Functions(_) => Some(Kind::Function),
        Set::Filter(base, _) => member_kind(base),
        Set::Intersection(operands) | Set::Difference(operands) => member_kind(&operands[0]),
        Set::Listed(_) | Set::Union(_) => None,
    }
}
