//! Passes from terms to terms, and substitution as the first of them.

use gainsay_base::Span;
use rustc_hash::FxHashMap;

use crate::term::*;

/// A pass that builds a new term. An implementation handles its cases and descends for the rest.
pub trait Rewrite {
    fn term(&mut self, term: &Term) -> Term;

    fn bind(&mut self, variable: &Variable) -> Variable {
        variable.clone()
    }

    fn binder(&mut self, binder: &Binder) -> Binder {
        let ty = self.term(&binder.ty);
        Binder {
            variable: self.bind(&binder.variable),
            ty,
            implicit: binder.implicit,
        }
    }

    fn computation(&mut self, outcome: &Computation) -> Computation {
        Computation {
            effect: outcome.effect,
            result: self.term(&outcome.result),
            requires: outcome.requires.as_ref().map(|formula| self.term(formula)),
            ensures: outcome
                .ensures
                .as_ref()
                .map(|(result, formula)| (self.bind(result), self.term(formula))),
        }
    }

    fn arm(&mut self, arm: &Arm) -> Arm {
        let mut names = FxHashMap::default();
        for variable in arm.pattern.variables() {
            names
                .entry(variable)
                .or_insert_with_key(|variable| self.bind(variable));
        }
        Arm {
            pattern: arm.pattern.renamed(&names),
            guard: arm.guard.as_ref().map(|guard| self.term(guard)),
            body: self.term(&arm.body),
        }
    }

    fn descend(&mut self, term: &Term) -> Term {
        let kind = match term.kind() {
            Kind::Apply(head, arguments) => {
                let head = self.term(head);
                let each = |old: &Argument| Argument {
                    value: self.term(&old.value),
                    passing: old.passing,
                };
                return head.apply(arguments.iter().map(each)).at(term.span);
            }
            Kind::Lambda(binder, body) => Kind::Lambda(self.binder(binder), self.term(body)),
            Kind::Refine(binder, formula) => Kind::Refine(self.binder(binder), self.term(formula)),
            Kind::Arrow(binder, outcome) => {
                Kind::Arrow(self.binder(binder), self.computation(outcome))
            }
            Kind::Quantified(kind, binder, body) => {
                Kind::Quantified(*kind, self.binder(binder), self.term(body))
            }
            Kind::Let(variable, value, body) => {
                let value = self.term(value);
                Kind::Let(self.bind(variable), value, self.term(body))
            }
            Kind::LetRec(group, body) => {
                let names: Vec<Variable> = group.iter().map(|row| self.bind(&row.0)).collect();
                let values = group.iter().map(|row| self.term(&row.1));
                Kind::LetRec(names.into_iter().zip(values).collect(), self.term(body))
            }
            Kind::If(condition, yes, no) => {
                Kind::If(self.term(condition), self.term(yes), self.term(no))
            }
            Kind::Match(scrutinee, arms) => Kind::Match(
                self.term(scrutinee),
                arms.iter().map(|arm| self.arm(arm)).collect(),
            ),
            _ => return term.clone(),
        };
        Term::new(kind, term.span)
    }
}

/// Replaces variables, and gives every binder that it passes a new identity.
#[derive(Default)]
pub struct Substitution(FxHashMap<Variable, Term>);

impl Substitution {
    pub fn of(binders: &[Binder], arguments: &[Argument]) -> Substitution {
        let pairs = binders.iter().zip(arguments);
        Substitution(
            pairs
                .map(|(binder, argument)| (binder.variable.clone(), argument.value.clone()))
                .collect(),
        )
    }

    pub fn insert(&mut self, variable: &Variable, value: Term) {
        self.0.insert(variable.clone(), value);
    }
}

impl Rewrite for Substitution {
    fn term(&mut self, term: &Term) -> Term {
        match term.kind() {
            Kind::Variable(variable) => match self.0.get(variable) {
                Some(value) if value.span == Span::NONE => value.clone().at(term.span),
                Some(value) => value.clone(),
                None => term.clone(),
            },
            _ => self.descend(term),
        }
    }

    fn bind(&mut self, variable: &Variable) -> Variable {
        let fresh = Variable::new(variable.name());
        self.insert(variable, fresh.term());
        fresh
    }
}
