//! The bounds that comparisons put on a quantified integer.

use super::{Analysis, Fact};
use crate::primitive::Primitive;
use crate::term::*;

impl Analysis<'_> {
    /// An inclusive bound, as a term plus a number. It may come by way of an inner variable.
    pub(super) fn bound_of(
        &self,
        variable: &Variable,
        upper: bool,
        atoms: &[Fact],
        depth: usize,
    ) -> Option<(Term, i64)> {
        use Primitive::*;
        atoms
            .iter()
            .filter(|_| depth < 4)
            .find_map(|(formula, truth)| {
                let (relation, [left, right]) = self.program.as_operation(formula)? else {
                    return None;
                };
                let (small, large, strict) = match (relation, truth) {
                    (Less, true) | (AtLeast, false) => (left, right, 1),
                    (AtMost, true) | (Greater, false) => (left, right, 0),
                    (Greater, true) | (AtMost, false) => (right, left, 1),
                    (AtLeast, true) | (Less, false) => (right, left, 0),
                    _ => return None,
                };
                let (own, other, gap) = if upper {
                    (small, large, -strict)
                } else {
                    (large, small, strict)
                };
                let limit = self.isolate(variable, &own.value, other.value.clone())?;
                match limit.kind() {
                    _ if self.is_outer(&limit) => Some((limit, gap)),
                    Kind::Variable(inner) => self
                        .bound_of(inner, upper, atoms, depth + 1)
                        .map(|far| (far.0, far.1 + gap)),
                    _ => None,
                }
            })
    }

    /// Moves what is added to the variable in `side` over to `other`.
    fn isolate(&self, variable: &Variable, side: &Term, other: Term) -> Option<Term> {
        if side.is(variable) {
            return Some(other);
        }
        let (inverse, inner, moved) = match self.program.as_operation(side)? {
            (Primitive::Add, [left, right]) if self.is_outer(&left.value) => {
                (Primitive::Subtract, right, left)
            }
            (Primitive::Add, [left, right]) => (Primitive::Subtract, left, right),
            (Primitive::Subtract, [left, right]) => (Primitive::Add, left, right),
            _ => return None,
        };
        self.isolate(
            variable,
            &inner.value,
            self.program
                .operation(inverse, [other, moved.value.clone()]),
        )
    }

    pub(super) fn offset(&self, term: Term, amount: i64) -> Term {
        match (term.kind(), amount) {
            (_, 0) => term,
            (Kind::Literal(Literal::Int(value)), _) => {
                Term::built(Kind::Literal(Literal::Int(value + &amount.into())))
            }
            (_, 1..) => self
                .program
                .operation(Primitive::Add, [term, Term::integer(amount)]),
            _ => self
                .program
                .operation(Primitive::Subtract, [term, Term::integer(-amount)]),
        }
    }
}
