//! The unknowns of inference, and what has been found for them.

use super::Elaborator;
use super::equality::extensional;
use crate::term::*;

pub(super) struct Meta {
    pub origin: Origin,
    pub solution: Option<Term>,
    pub loose: bool,
    /// So far only its uses are known. F* prefers the type of a value to what the uses accept.
    pub from_above: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Type,
    /// The type of a binder that has no annotation.
    Binder,
    Named(Name),
    Value,
}

struct Solutions<'e, 'l, 'f> {
    elaborator: &'e Elaborator<'l, 'f>,
    finishing: bool,
}

impl Rewrite for Solutions<'_, '_, '_> {
    fn term(&mut self, term: &Term) -> Term {
        if !self.elaborator.step() {
            return Term::new(Kind::Unknown, term.span);
        }
        let (head, arguments) = term.spine();
        let Kind::Meta(index) = head.kind() else {
            let term = self.descend(term);
            let spelled_out = self
                .finishing
                .then(|| extensional(self.elaborator.program(), &term));
            return spelled_out.flatten().unwrap_or(term);
        };
        match &self.elaborator.metas[*index].solution {
            Some(solution) => self.term(&solution.clone().reduce(arguments)),
            None if self.finishing => Term::new(Kind::Unknown, term.span),
            None if arguments.is_empty() => term.clone(),
            None => self.descend(term),
        }
    }

    fn binder(&mut self, binder: &Binder) -> Binder {
        let ty = match self.elaborator.propositions.contains(&binder.variable) {
            true if self.finishing => super::proposition(),
            _ => self.term(&binder.ty),
        };
        Binder {
            ty,
            ..binder.clone()
        }
    }
}

impl Elaborator<'_, '_> {
    pub(super) fn meta(&mut self, origin: Origin) -> Term {
        self.metas.push(Meta {
            origin,
            solution: None,
            loose: false,
            from_above: false,
        });
        Term::built(Kind::Meta(self.metas.len() - 1))
    }

    /// `term` with every solution so far filled in.
    pub(super) fn solved(&self, term: &Term) -> Term {
        Solutions {
            elaborator: self,
            finishing: false,
        }
        .term(term)
    }

    pub(super) fn finish(&self, term: &Term) -> Term {
        Solutions {
            elaborator: self,
            finishing: true,
        }
        .term(term)
    }

    /// The last unknown in a chain of them, and what the chain ends in.
    pub(super) fn follow(&self, term: &Term) -> (Option<usize>, Option<Term>) {
        let Kind::Meta(index) = *term.kind() else {
            return (None, Some(term.clone()));
        };
        match &self.metas[index].solution {
            Some(next) if matches!(next.kind(), Kind::Meta(_)) => self.follow(next),
            solution => (Some(index), solution.clone()),
        }
    }

    pub(super) fn head(&self, term: &Term) -> Term {
        let (function, arguments) = term.spine();
        match self.follow(function) {
            (Some(_), Some(solution)) if arguments.is_empty() && solution.spine().1.is_empty() => {
                solution
            }
            (Some(_), Some(solution)) => self.head(&solution.reduce(arguments)),
            _ => term.clone(),
        }
    }

    /// Whether `term` is an unknown that may yet become anything, unlike an `'a`.
    pub(super) fn is_open(&self, term: &Term) -> bool {
        match self.follow(term) {
            (Some(index), None) => !matches!(self.metas[index].origin, Origin::Named(_)),
            _ => false,
        }
    }

    /// Whether later evidence may still replace some part of `term`.
    pub(super) fn has_loose_part(&self, term: &Term) -> bool {
        term.any(&|part| {
            self.follow(part)
                .0
                .is_some_and(|index| self.metas[index].loose)
        })
    }

    pub(super) fn shape(&self, ty: &Term) -> Term {
        let shape = self.program().shape(&self.head(ty));
        match self.follow(shape.spine().0) {
            (Some(_), Some(_)) => self.shape(&shape),
            _ => shape,
        }
    }

    fn occurs(&self, index: usize, term: &Term) -> bool {
        term.any(&|part| match *part.kind() {
            _ if !self.step() => true,
            Kind::Meta(other) => {
                let solution = self.metas[other].solution.as_ref();
                other == index || solution.is_some_and(|solution| self.occurs(index, solution))
            }
            _ => false,
        })
    }

    pub(super) fn solve(&mut self, index: usize, solution: &Term, loose: bool) {
        if !self.occurs(index, solution) {
            self.metas[index].solution = Some(solution.clone());
            self.metas[index].loose = loose;
            self.metas[index].from_above = false;
        } else if self.metas[index].solution.is_none() {
            self.has_infinite_type |= matches!(solution.kind(), Kind::Arrow(..));
        }
    }

    /// Joins two unknowns, keeping the one that says more about where it came from.
    pub(super) fn link(&mut self, first: usize, second: usize) {
        let (from, to) = match (self.metas[first].origin, self.metas[second].origin) {
            (_, Origin::Named(_)) | (Origin::Type | Origin::Value, _) => (first, second),
            _ => (second, first),
        };
        self.solve(from, &Term::built(Kind::Meta(to)), false);
    }

    /// Turns the unknown types in `types` into implicit parameters.
    pub(super) fn generalise(&mut self, types: &[Term]) -> Vec<Binder> {
        let mut unknowns = Vec::new();
        for ty in types {
            self.solved(ty).visit(&mut |part| match *part.kind() {
                Kind::Meta(index) if !unknowns.contains(&index) => unknowns.push(index),
                _ => {}
            });
        }
        let mut binders = Vec::new();
        for index in unknowns {
            let variable = match self.metas[index].origin {
                Origin::Value => continue,
                Origin::Named(name) => Variable::new(name),
                Origin::Type | Origin::Binder => Variable::new("a"),
            };
            self.solve(index, &variable.term(), false);
            binders.push(Binder {
                variable,
                ty: super::universe(),
                implicit: true,
            });
        }
        binders
    }
}
