//! Statements and local definitions. One that is beyond us is an error only if its value is used.

use gainsay_fstar_syntax::{self as syntax, Expr};

use super::definition::over_parameters_of;
use super::{Elaborated, Elaborator, Local, unsupported};
use crate::term::*;

impl Elaborator<'_, '_> {
    /// A statement yields nothing, so one that is beyond us (a lemma call, `calc`) is left out.
    pub(super) fn sequence(&mut self, parts: &[Expr], expected: &Term) -> Elaborated<Term> {
        let Some((last, statements)) = parts.split_last() else {
            return Ok(Term::built(Kind::Unknown));
        };
        let statements: Vec<Term> = statements
            .iter()
            .filter_map(|part| self.statement(part))
            .collect();
        let before = |rest, statement| Term::built(Kind::Let(Variable::new("_"), statement, rest));
        Ok(statements
            .into_iter()
            .rev()
            .fold(self.check(last, expected)?, before))
    }

    fn statement(&mut self, statement: &Expr) -> Option<Term> {
        self.infer(statement).ok().map(|typed| typed.0)
    }

    pub(super) fn destructure(
        &mut self,
        pattern: &syntax::Pattern,
        value: &Expr,
        body: &Expr,
        expected: &Term,
    ) -> Elaborated<Term> {
        if let syntax::PatternKind::Wildcard | syntax::PatternKind::Literal(Literal::Unit) =
            pattern.kind
        {
            let statement = self
                .statement(value)
                .unwrap_or(Term::built(Kind::Literal(Literal::Unit)));
            return Ok(Term::built(Kind::Let(
                Variable::new("_"),
                statement,
                self.check(body, expected)?,
            )));
        }
        let (value, ty) = self.scrutinee(value, [pattern])?;
        let pattern = self.pattern(pattern, &ty, self.locals.len())?;
        let arm = Arm {
            pattern,
            guard: None,
            body: self.check(body, expected)?,
        };
        Ok(Term::built(Kind::Match(value, vec![arm])))
    }

    pub(super) fn local_definitions(
        &mut self,
        group: &syntax::Bindings,
        body: &Expr,
        expected: &Term,
    ) -> Elaborated<Term> {
        let defined = self.scoped(|this| this.local_group(group));
        for (index, binding) in group.bindings.iter().enumerate() {
            let meaning = defined
                .as_ref()
                .map(|rows| rows[index].0.clone())
                .map_err(Clone::clone);
            self.locals.push(Local {
                name: binding.name,
                meaning,
            });
        }
        let body = self.check(body, expected)?;
        let rows = defined
            .unwrap_or_default()
            .into_iter()
            .map(|(binder, value)| (binder.variable, value));
        Ok(match group.recursive {
            true => Term::built(Kind::LetRec(rows.collect(), body)),
            false => rows.rev().fold(body, |body, (variable, value)| {
                Term::built(Kind::Let(variable, value, body))
            }),
        })
    }

    fn local_group(&mut self, group: &syntax::Bindings) -> Elaborated<Vec<(Binder, Term)>> {
        let mut binders = Vec::new();
        for binding in &group.bindings {
            let (ty, effect) = self.header(binding)?;
            if effect == Effect::Lemma {
                return unsupported(binding.span, "a local lemma");
            }
            binders.push(Binder::explicit(Variable::new(binding.name), ty));
        }
        for binder in binders.iter().filter(|_| group.recursive) {
            self.declare(binder.variable.name(), binder);
        }
        let mut rows = Vec::new();
        for (binding, binder) in group.bindings.iter().zip(binders) {
            let value = self.lambda(&binding.parameters, None, &binding.body, &binder.ty)?;
            let ty = match binding.parameters[..] {
                [] => self.head(&binder.ty),
                _ => over_parameters_of(&value, &self.solved(&binder.ty)),
            };
            let value = self.asserting(value, &binder.ty);
            rows.push((Binder { ty, ..binder }, value));
        }
        Ok(rows)
    }
}
