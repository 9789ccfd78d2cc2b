//! Solves for unknown types and implicit values by matching, with synonyms left folded for as
//! long as possible.
//!
//! Whether an unknown is `nat` or `int` decides what a quantifier ranges over. Under a type
//! constructor a match is exact and final. Elsewhere subtyping applies, so the solution is only
//! loose, and later evidence may replace it.

use gainsay_base::{Diagnostic, Span};

use super::meta::Origin;
use super::{Elaborated, Elaborator};
use crate::contract::base_type;
use crate::extract::describe_type;
use crate::primitive::Primitive;
use crate::program::{Definition, GlobalId};
use crate::term::*;

struct Mismatch;

impl Elaborator<'_, '_> {
    /// Records that a term of type `actual` stands where `expected` is wanted.
    pub(super) fn subsume(&mut self, actual: &Term, expected: &Term, span: Span) -> Elaborated<()> {
        let [actual, expected] = &[actual, expected].map(|ty| match ty.kind() {
            Kind::Apply(..) => self.head(ty),
            _ => ty.clone(),
        });
        let outcome = match (self.follow(actual), self.follow(expected)) {
            ((Some(first), None), (Some(second), None)) => {
                self.link(first, second);
                Ok(())
            }
            ((Some(index), None), (_, Some(upper))) => {
                self.solve(index, &unrefined(&upper), true);
                self.metas[index].from_above = true;
                Ok(())
            }
            ((_, Some(lower)), (Some(index), None)) => {
                let lower = match self.metas[index].origin {
                    Origin::Binder => base_type(self.program(), &lower),
                    _ => unrefined(&lower),
                };
                self.solve(index, &lower, true);
                Ok(())
            }
            ((first, Some(lower)), (second, Some(upper))) if first.is_none() || first != second => {
                self.revise(first, &lower, second, &upper);
                self.match_shapes(&lower, &upper)
            }
            _ => Ok(()),
        };
        outcome.map_err(|Mismatch| {
            let [expected, actual] = [expected, actual]
                .map(|ty| describe_type(self.program(), self.module, &self.finish(ty)));
            Diagnostic::error(
                span,
                format!("expected `{expected}`, but this has type `{actual}`"),
            )
        })
    }

    /// Narrows a binder's loose type to what a use demands, or widens a loose type to a new value.
    fn revise(&mut self, first: Option<usize>, lower: &Term, second: Option<usize>, upper: &Term) {
        let head = |ty: &Term| ty.call().map(|call| call.0);
        let is_base = |ty: &Term| head(&base_type(self.program(), ty)) == head(ty);
        let is_binder = |index: &usize| self.metas[*index].origin == Origin::Binder;
        let loose = |index: &usize| self.metas[*index].loose;
        if let Some(index) = first.filter(loose).filter(is_binder) {
            if second.filter(loose).is_none() && is_base(lower) && !is_base(&unrefined(upper)) {
                self.solve(index, &unrefined(upper), true);
            }
        } else if let Some(index) = second.filter(loose).filter(|index| !is_binder(index)) {
            if let Kind::Sort(_) = lower.kind() {
                self.solve(index, lower, true);
            } else if self.metas[index].from_above {
                self.solve(index, &unrefined(lower), true);
            } else if head(lower) != head(upper)
                || lower.call().is_some_and(|call| !call.1.is_empty())
            {
                self.solve(index, &base_type(self.program(), upper), true);
            }
        }
    }

    fn unify(&mut self, left: &Term, right: &Term) -> Result<(), Mismatch> {
        match (self.follow(left), self.follow(right)) {
            ((Some(first), _), (Some(second), _)) if first == second => {}
            ((Some(first), None), (Some(second), None)) => self.link(first, second),
            ((Some(index), None), (other, Some(term)))
            | ((other, Some(term)), (Some(index), None)) => {
                let target = other.map_or(term, |other| Term::built(Kind::Meta(other)));
                self.solve(index, &target, false);
            }
            ((first, Some(left)), (second, Some(right))) => {
                self.match_shapes(&left, &right)?;
                match [first, second].map(|meta| meta.filter(|&index| self.metas[index].loose)) {
                    [Some(index), None] => self.solve(index, &right, false),
                    [None, Some(index)] => self.solve(index, &left, false),
                    _ => {}
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn match_shapes(&mut self, left: &Term, right: &Term) -> Result<(), Mismatch> {
        let (left, right) = (unrefined(&self.head(left)), unrefined(&self.head(right)));
        let [first, second] = [&left, &right].map(|side| side.call().map(|call| call.0));
        match (left.kind(), right.kind()) {
            _ if !self.step() => return Ok(()),
            (Kind::Meta(_), _) | (_, Kind::Meta(_)) => return self.unify(&left, &right),
            _ if self.solve_family(&left, &right) || self.solve_family(&right, &left) => {
                return Ok(());
            }
            _ if self.solve_index(&left, &right) || self.solve_index(&right, &left) => {
                return Ok(());
            }
            (Kind::Lambda(one, body), Kind::Lambda(other, wanted)) => {
                return self.unify(
                    &body.substitute(&one.variable, &other.variable.term()),
                    wanted,
                );
            }
            (Kind::Apply(one, ones), Kind::Apply(other, others))
                if let Kind::Variable(variable) = one.kind()
                    && other.is(variable) =>
            {
                return ones
                    .iter()
                    .zip(others)
                    .try_for_each(|(one, other)| self.unify(&one.value, &other.value));
            }
            (Kind::Arrow(one, yields), Kind::Arrow(other, wanted)) => {
                // A function may accept more, and yield less, than is asked of it.
                self.subsume(&other.ty, &one.ty, Span::NONE)
                    .map_err(|_| Mismatch)?;
                let result = yields
                    .result
                    .substitute(&one.variable, &other.variable.term());
                return self
                    .subsume(&result, &wanted.result, Span::NONE)
                    .map_err(|_| Mismatch);
            }
            _ if first.is_some() && first == second => {
                let mut pairs = left.spine().1.iter().zip(right.spine().1);
                return pairs.try_for_each(|(one, other)| self.unify(&one.value, &other.value));
            }
            _ => {}
        }
        let unfolded = [&left, &right].map(|side| self.program().unfold(side));
        match unfolded {
            [Some(inner), other] if other.is_none() || !self.program().leads_to(&right, &left) => {
                self.match_shapes(&inner, &right)
            }
            [_, Some(inner)] => self.match_shapes(&left, &inner),
            _ if self.is_rigid(&left, first) && self.is_rigid(&right, second) => Err(Mismatch),
            _ => Ok(()),
        }
    }

    /// Solves `?f x = t`. A type argument is matched, as in `?m a = list int`. Any other is
    /// abstracted, as in `?b n = vector n`.
    fn solve_family(&mut self, flexible: &Term, other: &Term) -> bool {
        let (function, arguments) = flexible.spine();
        let (Some(index), None) = self.follow(function) else {
            return false;
        };
        let (constructor, given) = other.spine();
        if let Some(kept) = given.len().checked_sub(arguments.len())
            && arguments
                .iter()
                .all(|argument| self.is_type(&argument.value))
        {
            self.solve(
                index,
                &constructor.clone().apply(given[..kept].to_vec()),
                false,
            );
            return arguments
                .iter()
                .zip(&given[kept..])
                .all(|(one, other)| self.unify(&one.value, &other.value).is_ok());
        }
        let binder = |argument: &Argument| {
            let variable = match argument.value.kind() {
                Kind::Variable(variable) => variable.clone(),
                _ => Variable::new("_"),
            };
            Binder::explicit(variable, Term::built(Kind::Unknown))
        };
        let binders: Vec<Binder> = arguments.iter().map(binder).collect();
        self.solve(index, &Term::lambda(&binders, self.solved(other)), false);
        true
    }

    fn is_type(&self, term: &Term) -> bool {
        let term = self.head(term);
        match (term.kind(), term.call()) {
            (Kind::Meta(index), _) => self.metas[*index].origin != Origin::Value,
            (Kind::Variable(variable), _) => {
                let mut binders = self.locals.iter().flat_map(|local| &local.meaning);
                binders.any(|binder| {
                    binder.variable == *variable && self.program().is_sort(&self.head(&binder.ty))
                })
            }
            (_, call) => call.is_some_and(|call| self.program()[call.0].yields_type()),
        }
    }

    /// Solves `reveal ?x = t` and `?n + 1 = t`, where matching the operands would not do.
    fn solve_index(&mut self, flexible: &Term, other: &Term) -> bool {
        let program = self.program();
        let Some((id, [first, second])) = flexible.call() else {
            return false;
        };
        let literal = |term: &Term| match term.kind() {
            Kind::Literal(literal) => Some(literal.clone()),
            _ => None,
        };
        let is_alike = other.call().is_some_and(|(own, operands)| {
            let last = operands.last().and_then(|last| literal(&last.value));
            own == id && last == literal(&second.value)
        });
        let (inner, solution) = match program[id].definition {
            _ if is_alike => return false,
            Definition::Primitive(Primitive::Add) if literal(&second.value).is_some() => {
                let operands = [other.clone(), second.value.clone()];
                (first, program.operation(Primitive::Subtract, operands))
            }
            _ if program.is_from(id, "FStar.Ghost", "reveal")
                && let Some(hide) = program.find(program[id].module, "hide") =>
            {
                (second, program.call(hide, [other.clone()]))
            }
            _ => return false,
        };
        let is_open = self.solved(&inner.value).any(&|part| self.is_open(part));
        is_open && self.unify(&inner.value, &solution).is_ok()
    }

    /// Whether `ty` is certainly no other type in disguise.
    pub(super) fn is_rigid(&self, ty: &Term, head: Option<GlobalId>) -> bool {
        match head.map(|id| &self.program()[id].definition) {
            Some(Definition::Data(_)) => true,
            Some(Definition::Primitive(primitive)) => primitive.is_type(),
            _ => matches!(ty.kind(), Kind::Arrow(..)),
        }
    }
}

fn unrefined(ty: &Term) -> Term {
    match ty.kind() {
        Kind::Refine(binder, _) => unrefined(&binder.ty),
        _ => ty.clone(),
    }
}
