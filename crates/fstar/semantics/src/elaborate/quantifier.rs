//! Quantifiers. As in F*, a variable with no written type ranges over just the values that all its
//! uses accept, so `forall i. index s i > 0` speaks of the indices of `s`.

use gainsay_fstar_syntax::{self as syntax, Expr};

use super::{Elaborated, Elaborator, proposition};
use crate::contract::{conjunction, is_total};
use crate::term::*;

impl Elaborator<'_, '_> {
    pub(super) fn quantified(
        &mut self,
        kind: Quantifier,
        parameters: &[syntax::Parameter],
        body: &Expr,
    ) -> Elaborated<Term> {
        let binders = self.parameters(parameters)?;
        let untyped = binders
            .iter()
            .zip(parameters)
            .filter(|row| row.1.annotation.is_none());
        self.demands
            .extend(untyped.map(|row| (row.0.variable.clone(), Vec::new())));
        let mut formula = self.check(body, &proposition())?;
        for (index, binder) in binders.iter().enumerate().rev() {
            // An inferred type may speak of a variable that is bound only further in.
            let solved = self.solved(&binder.ty);
            let ty = match binders[index..]
                .iter()
                .any(|inner| solved.mentions(&inner.variable))
            {
                true => self.shape(&solved),
                false => binder.ty.clone(),
            };
            let ty = self.as_demanded(&binder.variable, ty, &binders[index + 1..]);
            formula = Term::new(
                Kind::Quantified(kind, Binder::explicit(binder.variable.clone(), ty), formula),
                parameters[index].pattern.span.to(body.span),
            );
        }
        Ok(formula)
    }

    /// Notes the refinements on `expected`, if `term` is a quantified variable with no written type.
    pub(super) fn note_demands(&mut self, term: &Term, mut expected: &Term) {
        let Kind::Variable(variable) = term.kind() else {
            return;
        };
        let Some(demands) = self.demands.get_mut(variable) else {
            return;
        };
        while let Kind::Refine(binder, formula) = expected.kind() {
            demands.push(formula.substitute(&binder.variable, &variable.term()));
            expected = &binder.ty;
        }
    }

    /// `ty`, refined by those demands on `variable` that can stand at its binder.
    fn as_demanded(&mut self, variable: &Variable, ty: Term, inner: &[Binder]) -> Term {
        let demands = self.demands.remove(variable).unwrap_or_default();
        let is_beyond = |part: &Term| match part.kind() {
            Kind::Variable(other) => {
                let mut outer = self.locals.iter().flat_map(|local| &local.meaning);
                inner.iter().any(|binder| binder.variable == *other)
                    || !outer.any(|binder| binder.variable == *other)
            }
            _ => false,
        };
        let demands: Vec<Term> = (demands.iter().map(|formula| self.solved(formula)))
            .filter(|formula| !formula.any(&is_beyond) && is_total(self.program(), formula))
            .collect();
        if demands.is_empty() {
            return ty;
        }
        let own = Binder::explicit(Variable::new(variable.name()), ty);
        let formula = conjunction(self.program(), demands.into_iter());
        let formula = formula.substitute(variable, &own.variable.term());
        Term::built(Kind::Refine(own, formula))
    }
}
