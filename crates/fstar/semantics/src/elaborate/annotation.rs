//! Refinements that are written within a body, on a local definition or after `<:`. F* must prove
//! them, so they become assertions.

use super::Elaborator;
use crate::contract::{conjuncts, strip};
use crate::primitive::Primitive;
use crate::term::*;

impl Elaborator<'_, '_> {
    /// `value`, with the assertion that it has the written type `ty`.
    pub(super) fn asserting(&self, value: Term, ty: &Term) -> Term {
        self.guarded(value, Vec::new(), &Computation::total(ty.clone()))
    }

    /// For a function, the assertions go within its last parameter. `claims` are those so far.
    fn guarded(&self, value: Term, mut claims: Vec<Term>, outcome: &Computation) -> Term {
        let program = self.program();
        if !self.asserts_annotations {
            return value;
        }
        if let (Kind::Lambda(own, body), Kind::Arrow(declared, rest), true) =
            (value.kind(), outcome.result.kind(), outcome.is_plain())
        {
            let mut renaming = Substitution::default();
            renaming.insert(&declared.variable, own.variable.term());
            strip(program, &declared.ty, &own.variable.term(), &mut claims);
            let body = self.guarded(body.clone(), claims, &renaming.computation(rest));
            return Term::new(Kind::Lambda(own.clone(), body), value.span);
        }
        claims.extend(
            outcome
                .requires
                .iter()
                .flat_map(|formula| conjuncts(program, formula)),
        );
        let result = outcome
            .ensures
            .as_ref()
            .map_or(Variable::new("result"), |row| row.0.clone());
        let mut promises = Vec::new();
        strip(program, &outcome.result, &result.term(), &mut promises);
        promises.extend(
            outcome
                .ensures
                .iter()
                .flat_map(|row| conjuncts(program, &row.1)),
        );
        let checked = self.after(promises, result.term());
        let value = match checked.is(&result) {
            true => value,
            false => Term::new(Kind::Let(result, value.clone(), checked), value.span),
        };
        self.after(claims, value)
    }

    /// A quantifier, or a proposition that may hold one, would cost a search at every call.
    fn after(&self, mut claims: Vec<Term>, rest: Term) -> Term {
        let program = self.program();
        let quantifies = |part: &Term| match part.kind() {
            Kind::Global(id) => program[*id].yields_type() && !program.is_built_in(*id),
            kind => matches!(kind, Kind::Quantified(..)),
        };
        claims.retain(|claim| !claim.any(&quantifies));
        claims.into_iter().rev().fold(rest, |rest, claim| {
            let assertion = program
                .operation(Primitive::Assert, [claim.clone()])
                .at(claim.span);
            Term::built(Kind::Let(Variable::new("_"), assertion, rest))
        })
    }
}
