//! Arguments that are proofs. A lemma passed as an argument exists just if its statement holds, so
//! it becomes a unit that is refined by that statement.

use super::Elaborator;
use crate::contract::{conjunction, strip};
use crate::primitive::Primitive;
use crate::term::*;

impl Elaborator<'_, '_> {
    /// Whether `ty` is a refined `unit`, such as `squash p`.
    pub(super) fn is_proof(&self, ty: &Term) -> bool {
        let is_unit = |ty: &Term| {
            self.program()
                .as_operation(ty)
                .is_some_and(|found| found.0 == Primitive::Unit)
        };
        is_unit(&self.shape(ty)) && !is_unit(&self.head(ty))
    }

    /// The type of a parameter or a field, with `x:t -> Lemma p` turned into `squash (forall x. p)`.
    pub(super) fn as_hypothesis(&self, ty: Term) -> Term {
        let program = self.program();
        let (binders, outcome) = program.flatten(&ty);
        if binders.is_empty()
            || !(outcome.effect == Effect::Lemma || self.is_proof(&outcome.result))
        {
            return ty;
        }
        let unit = Term::built(Kind::Literal(Literal::Unit));
        let mut claims = Vec::new();
        strip(program, &outcome.result, &unit, &mut claims);
        claims.extend(
            outcome
                .ensures
                .map(|(result, claim)| claim.substitute(&result, &unit)),
        );
        let mut formula = conjunction(program, claims.into_iter());
        if let Some(requires) = outcome.requires {
            formula = program.operation(Primitive::Implies, [requires, formula]);
        }
        for binder in binders.into_iter().rev() {
            let binder = Binder::explicit(binder.variable, binder.ty);
            formula = Term::new(
                Kind::Quantified(Quantifier::Forall, binder, formula),
                ty.span,
            );
        }
        let proof = Binder::explicit(Variable::new("_"), self.primitive(Primitive::Unit));
        Term::new(Kind::Refine(proof, formula), ty.span)
    }
}
