//! The little computation that types need before their shape shows.

use crate::program::{Definition, Program};
use crate::term::*;

impl Program {
    /// One step of unfolding a type or a proposition. Functions that yield values stay folded.
    pub fn unfold(&self, term: &Term) -> Option<Term> {
        let (head, arguments) = term.spine();
        match head.kind() {
            Kind::Global(id) => {
                let global = &self[*id];
                let Definition::Body(body) = &global.definition else {
                    return None;
                };
                let rest = arguments.get(global.parameters.len()..)?;
                (global.yields_type() && !global.recursive).then(|| {
                    Substitution::of(&global.parameters, arguments)
                        .term(body)
                        .reduce(rest)
                })
            }
            Kind::Lambda(..) if !arguments.is_empty() => Some(head.clone().reduce(arguments)),
            Kind::Let(variable, value, body) => {
                Some(body.substitute(variable, value).reduce(arguments))
            }
            Kind::Match(scrutinee, arms) => Some(self.select(scrutinee, arms)?.reduce(arguments)),
            _ => None,
        }
    }

    /// A type with the synonyms and refinements at its top removed.
    pub fn shape(&self, ty: &Term) -> Term {
        match ty.kind() {
            Kind::Refine(binder, _) => self.shape(&binder.ty),
            _ => self
                .unfold(ty)
                .map_or_else(|| ty.clone(), |inner| self.shape(&inner)),
        }
    }

    /// Whether unfolding `ty` comes to a type with the same head as `other`.
    pub(crate) fn leads_to(&self, ty: &Term, other: &Term) -> bool {
        let head = |ty: &Term| ty.call().map(|call| call.0);
        match ty.kind() {
            Kind::Refine(binder, _) => self.leads_to(&binder.ty, other),
            _ if head(ty).is_some() && head(ty) == head(other) => true,
            _ => self
                .unfold(ty)
                .is_some_and(|inner| self.leads_to(&inner, other)),
        }
    }

    /// The arm that a match takes, if its scrutinee is spelled out far enough to tell.
    fn select(&self, scrutinee: &Term, arms: &[Arm]) -> Option<Term> {
        for arm in arms {
            let mut bound = Substitution::default();
            if self.matches(&arm.pattern, scrutinee, &mut bound)? {
                return arm.guard.is_none().then(|| bound.term(&arm.body));
            }
        }
        None
    }

    fn matches(&self, pattern: &Pattern, value: &Term, bound: &mut Substitution) -> Option<bool> {
        match (pattern, value.kind()) {
            (Pattern::Bind(variable), _) => bound.insert(variable, value.clone()),
            (Pattern::Or(alternatives), _) => {
                for alternative in alternatives {
                    if self.matches(alternative, value, bound)? {
                        return Some(true);
                    }
                }
                return Some(false);
            }
            (_, Kind::Global(id))
                if let Definition::Body(body) = &self[*id].definition
                    && !self[*id].recursive =>
            {
                return self.matches(pattern, body, bound);
            }
            (Pattern::Literal(wanted), Kind::Literal(found)) => return Some(wanted == found),
            (Pattern::Literal(_), _) => return None,
            (Pattern::Constructor(wanted, fields), _) => {
                let (found, arguments) = value.call()?;
                if found != *wanted {
                    return matches!(self[found].definition, Definition::Constructor(_))
                        .then_some(false);
                }
                for (field, argument) in fields.iter().rev().zip(arguments.iter().rev()) {
                    if !self.matches(field, &argument.value, bound)? {
                        return Some(false);
                    }
                }
            }
        }
        Some(true)
    }
}
