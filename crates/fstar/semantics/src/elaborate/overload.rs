//! Overloading by type, as in F* since 2026. The nearest meaning of a name wins, unless the head of
//! an argument's type or of the expected type rules it out. So older files mean what they did.

use gainsay_base::Span;
use gainsay_fstar_syntax::{Expr, ExprKind, Path};

use super::application::Operand;
use super::meta::Origin;
use super::{Elaborated, Elaborator};
use crate::program::{Definition, GlobalId};
use crate::term::*;

impl Elaborator<'_, '_> {
    pub(super) fn apply_overloaded(
        &mut self,
        (path, name_span): (Path, Span),
        mut operands: Vec<Operand>,
        expected: &Term,
        span: Span,
    ) -> Elaborated<(Term, Term)> {
        let (mut function, mut ty) = self.name(path, name_span)?;
        match function.kind() {
            Kind::Global(_) if path.module.is_none() => {
                if let Some(id) = self.choose(path.name, &mut operands, expected)? {
                    (function, ty) = (
                        Term::global(id).at(name_span),
                        self.program()[id].ty.clone(),
                    );
                }
            }
            Kind::Global(_) => {}
            _ => (function, ty) = self.revealed((function, self.solved(&ty)))?,
        }
        self.apply((function, ty), operands, span)
    }

    /// Each operand that this looks at is replaced by its term, so that none is read twice.
    fn choose(
        &mut self,
        name: Name,
        operands: &mut [Operand],
        expected: &Term,
    ) -> Elaborated<Option<GlobalId>> {
        let program = self.program();
        let mut candidates =
            program.meanings(self.module, &program.module(self.module).scope, name);
        candidates.dedup();
        candidates.retain(|&id| !matches!(program[id].definition, Definition::Unusable { .. }));
        let explicit = operands
            .iter_mut()
            .filter(|operand| !matches!(operand, Operand::Implicit(_)));
        let mut count = 0;
        for operand in explicit {
            let formal = |this: &Self, id: GlobalId| {
                let mut binders = this.program()[id]
                    .parameters
                    .iter()
                    .filter(|binder| !binder.implicit);
                binders.nth(count).map(|binder| binder.ty.clone())
            };
            let takes_function = |&id: &GlobalId| {
                formal(self, id).is_some_and(|ty| matches!(self.shape(&ty).kind(), Kind::Arrow(..)))
            };
            if candidates.len() > 1
                && !candidates.iter().any(takes_function)
                && let Operand::Written(written) = operand
                && let Some(plain) = self.self_typed(written)
            {
                let anything = self.meta(Origin::Type);
                let (term, ty) = self.synthesise(plain, &anything)?;
                *operand = Operand::Typed(term.at(plain.span), ty);
            }
            if let Operand::Typed(_, ty) = operand {
                narrow(&mut candidates, |id| match formal(self, id) {
                    Some(formal) => !self.clash(ty, &formal),
                    None => self
                        .rigid_head(&self.program()[id].outcome.result)
                        .is_none(),
                });
            }
            count += 1;
        }
        narrow(&mut candidates, |id| {
            let global = &self.program()[id];
            let arity = global
                .parameters
                .iter()
                .filter(|binder| !binder.implicit)
                .count();
            arity != count || !self.clash(&global.outcome.result, expected)
        });
        Ok(candidates.first().copied())
    }

    /// The expression within any parentheses, if its type owes nothing to its context.
    fn self_typed<'e>(&mut self, expression: &'e Expr) -> Option<&'e Expr> {
        use ExprKind::*;
        match &expression.kind {
            Parenthesized(inner) => self.self_typed(inner),
            Apply(head, arguments) if self.normalised(head, arguments).is_some() => None,
            Name(_) | Literal(_) | MachineInteger(..) | Apply(..) | Infix(..) | Field(..)
            | Ascribe(..) | List(_) => Some(expression),
            _ => None,
        }
    }

    fn clash(&self, one: &Term, other: &Term) -> bool {
        matches!((self.rigid_head(one), self.rigid_head(other)), (Some(one), Some(other)) if one != other)
    }

    /// The type constructor that `ty` certainly has, with `erased` seen through.
    fn rigid_head(&self, ty: &Term) -> Option<GlobalId> {
        let shape = self.shape(ty);
        match shape.call()? {
            (_, [contents]) if self.is_erased(&shape) => self.rigid_head(&contents.value),
            (id, _) => (self.is_rigid(&shape, Some(id)) || self.program().is_abstract_type(id))
                .then_some(id),
        }
    }
}

/// Keeps the candidates that fit, if any does. Else the nearest will report the mismatch.
fn narrow(candidates: &mut Vec<GlobalId>, fits: impl Fn(GlobalId) -> bool) {
    if candidates.len() > 1 && candidates.iter().any(|&id| fits(id)) {
        candidates.retain(|&id| fits(id));
    }
}
