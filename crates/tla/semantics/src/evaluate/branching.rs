//! Recognises steps that map a set of sets to unions of its members with fixed sets.

use std::sync::Arc;

use gainsay_tla_syntax::{Binder, Bound, Expr, ExprKind, Name, Op, Pattern};

use super::change::Change;
use super::machine::Machine;
use super::scope::{Scope, Slot};
use super::step::{Root, Target};
use super::term::{Result, Stop};
use crate::Value;

impl<'a> Machine<'a> {
    /// The step that builds a powerset: `r \cup {s \cup {x} : s \in r}` and its like.
    pub fn branching(
        &mut self,
        expr: &'a Expr,
        scope: Scope,
        target: Target<'_, 'a>,
    ) -> Result<Vec<Change>> {
        let additions = match &expr.kind {
            ExprKind::Apply(Op::Cup, operands) => {
                let mut additions = Vec::new();
                for operand in operands {
                    match &self.changes(operand, scope, target)?[..] {
                        [] => additions.push(Arc::default()),
                        [Change::Branch(more)] => additions.extend_from_slice(more),
                        _ => return Err(Stop::Hole),
                    }
                }
                additions
            }
            ExprKind::Apply(Op::Union, operands)
                if let [family] = &operands[..]
                    && let Some((name, set, image)) = as_map(family)
                    && let ExprKind::Apply(Op::SetOf, images) = &image.kind =>
            {
                self.additions(name, set, images, scope, target)?
            }
            _ => {
                let (name, set, image) = as_map(expr).ok_or(Stop::Hole)?;
                self.additions(name, set, std::slice::from_ref(image), scope, target)?
            }
        };
        Ok(vec![Change::Branch(additions)])
    }

    /// What each of the `images` adds to `name`, which ranges over the target.
    fn additions(
        &mut self,
        name: Name,
        set: &'a Expr,
        images: &'a [Expr],
        scope: Scope,
        target: Target<'_, 'a>,
    ) -> Result<Vec<Arc<[Value]>>> {
        self.require_target(set, scope, target)?;
        let member = self.scopes.bind(scope, name, Slot::Hole);
        let addition =
            |image| match &self.changes(image, member, Target::whole(Root::Hole(member)))?[..] {
                [] => Ok(Arc::default()),
                [Change::Insert(elements)] => Ok(elements.clone()),
                _ => Err(Stop::Hole),
            };
        images.iter().map(addition).collect()
    }
}

/// The parts of `{image : name \in set}`.
fn as_map(expr: &Expr) -> Option<(Name, &Expr, &Expr)> {
    match &expr.kind {
        ExprKind::Bind(Binder::Map, bounds, image) => match &bounds[..] {
            [
                Bound {
                    pattern: Pattern::Name(name),
                    set,
                    ..
                },
            ] => Some((*name, set.as_ref()?, image)),
            _ => None,
        },
        _ => None,
    }
}
