//! The type of every part of an expression, and of the definitions that it calls.

use gainsay_tla_syntax::{Expr, ExprKind, Name};
use rustc_hash::FxHashMap;

use super::Type;
use super::aliases::Aliases;
use super::definition::groups;
use super::inference::{Inference, Inferred, Scheme};
use crate::Spec;

/// Types by the address of an expression, which must not move while this is in use.
#[derive(Debug, Default)]
pub struct PartTypes(FxHashMap<*const Expr, Type>);

impl PartTypes {
    /// A part of a polymorphic definition has type variables, numbered alike throughout. A literal
    /// that only names a field, a position or a tag has no type.
    pub fn of(&self, part: &Expr) -> Option<&Type> {
        self.0.get(&std::ptr::from_ref(part))
    }
}

/// None if `expr`, with these types for its free names, has no type or not the `expected` one.
pub fn infer_parts(
    spec: &Spec,
    free: impl IntoIterator<Item = (Name, Type)>,
    expr: &Expr,
    expected: Option<&Type>,
) -> Option<PartTypes> {
    let mut inference = Inference::new(Aliases::of(spec).ok()?);
    inference.parts = Some(Vec::new());
    for (name, ty) in free {
        inference.declare(name, Scheme::exactly(ty));
    }
    inference.with_callees(spec, expr, expected).ok()?;
    let parts = inference.parts.take()?.into_iter();
    let resolved = parts.map(|(part, ty)| Some((part, inference.unifier.resolve(&ty).ok()?)));
    resolved.collect::<Option<_>>().map(PartTypes)
}

impl Inference {
    fn with_callees(&mut self, spec: &Spec, expr: &Expr, expected: Option<&Type>) -> Inferred<()> {
        let mut called = Vec::new();
        expr.walk(&mut |part| {
            if let ExprKind::Call(name, _) = part.kind {
                called.push(name);
            }
        });
        for group in groups(&spec.reachable(called)) {
            for (definition, scheme) in group.iter().zip(self.group(&group)?) {
                self.declare(definition.name, scheme);
            }
        }
        self.generalised(|this| {
            let found = this.expression(expr)?;
            this.expect(expected.unwrap_or(&found), &found, expr.span)?;
            this.decide_all(String::new)?;
            Ok(Vec::new())
        })?;
        Ok(())
    }
}
