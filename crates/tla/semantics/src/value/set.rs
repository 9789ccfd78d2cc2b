//! Sets described by how they were built, so that they need not be enumerated.

use std::sync::Arc;

use super::{Ranges, Value};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Set {
    /// Ascending, without repeats.
    Listed(Arc<[Value]>),
    Integers(Arc<Ranges>),
    Strings,
    Sequences(Arc<Set>),
    Powerset(Arc<Set>),
    /// The functions that map each of these keys, ascending, into its own set: `S \X T`,
    /// `[a : S]`, and `[S -> T]` for a small `S`.
    Product(Arc<[(Value, Set)]>),
    Functions(Arc<[Set; 2]>),
    Union(Arc<[Set; 2]>),
    Intersection(Arc<[Set; 2]>),
    Difference(Arc<[Set; 2]>),
    /// The members that satisfy one of the running evaluation's abstractions.
    Filter(Arc<Set>, usize),
}

impl Set {
    pub fn has_filter(&self) -> bool {
        matches!(self, Set::Filter(..)) || self.parts().any(Set::has_filter)
    }

    /// The sets from which it is built.
    pub fn parts(&self) -> impl Iterator<Item = &Set> {
        let (operands, factors): (&[Set], &[(Value, Set)]) = match self {
            Set::Listed(_) | Set::Integers(_) | Set::Strings => (&[], &[]),
            Set::Sequences(base) | Set::Powerset(base) | Set::Filter(base, _) => {
                (std::slice::from_ref(base), &[])
            }
            Set::Product(factors) => (&[], factors),
            Set::Functions(operands)
            | Set::Union(operands)
            | Set::Intersection(operands)
            | Set::Difference(operands) => (&operands[..], &[]),
        };
        operands.iter().chain(factors.iter().map(|(_, set)| set))
    }
}
