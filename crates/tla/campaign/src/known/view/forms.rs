//! Each form of expression, with its operands in the order that Apalache's IR has them.

use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Accessor, Binder, Bound, Expr, ExprKind, Name, Op, Pattern, Update};

use super::{Builder, Label, NodeId, Scope};
use crate::known::names;

impl<'a> Builder<'a> {
    pub(super) fn form(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Option<NodeId> {
        Some(match &expr.kind {
            ExprKind::Bool(truth) => self.add(Label::Bool(*truth), Vec::new()),
            ExprKind::Int(number) => self.add(Label::Int(number.clone()), Vec::new()),
            ExprKind::Str(text) => self.add(Label::Str(text.clone()), Vec::new()),
            ExprKind::Call(name, arguments) => self.call(expr, *name, arguments, scope)?,
            ExprKind::Apply(op, _) if names::is_constant(*op) => self.name(op.name().into()),
            ExprKind::Apply(op, operands) => {
                let operands = self.all(operands, scope)?;
                self.built_in(*op, operands)
            }
            ExprKind::Bind(binder, bounds, body) => self.bind(*binder, bounds, body, scope)?,
            ExprKind::Record(fields) => self.record("RECORD", fields, scope)?,
            ExprKind::RecordSet(fields) => self.record("RECORD_SET", fields, scope)?,
            ExprKind::Field(record, name) => {
                let operands = [self.expression(record, scope)?, self.field(*name)];
                self.built_in(Op::Index, operands)
            }
            ExprKind::Except(function, updates) => {
                let function = self.expression(function, scope)?;
                (updates.iter())
                    .try_fold(function, |old, update| self.update(old, update, scope))?
            }
            ExprKind::At => self.alias("@".into(), scope.old?),
            ExprKind::Case(arms, other) => {
                let arms = arms.iter().flat_map(|(guard, result)| [guard, result]);
                let operands = self.all(other.as_deref().into_iter().chain(arms), scope)?;
                self.operator(
                    if other.is_some() {
                        "CASE_OTHER"
                    } else {
                        "CASE"
                    },
                    operands,
                )
            }
            ExprKind::Let(definitions, body) => self.let_in(definitions, body, scope)?,
            ExprKind::Lambda(_, body) => {
                let body = self.expression(body, scope)?;
                self.alias("LAMBDA".into(), body)
            }
            ExprKind::Decimal(_) | ExprKind::Parsed(_) => return None,
        })
    }

    fn record(
        &mut self,
        name: &str,
        fields: &'a [(Name, Expr)],
        scope: &Scope<'a>,
    ) -> Option<NodeId> {
        let mut operands = Vec::new();
        for (field, value) in fields {
            operands.extend([self.field(*field), self.expression(value, scope)?]);
        }
        Some(self.operator(name, operands))
    }

    fn bind(
        &mut self,
        binder: Binder,
        bounds: &'a [Bound],
        body: &'a Expr,
        scope: &Scope<'a>,
    ) -> Option<NodeId> {
        let mut pairs = Vec::new();
        for bound in bounds {
            let variable = match &bound.pattern {
                Pattern::Name(name) => self.name(*name),
                Pattern::Tuple(names) => {
                    let names: Vec<NodeId> = names.iter().map(|name| self.name(*name)).collect();
                    self.built_in(Op::TupleOf, names)
                }
            };
            let set = self.expression(bound.set.as_ref()?, scope)?;
            if let Some(Type::Set(member)) = self.nodes[set].ty.clone() {
                self.nodes[variable].ty = Some(Type::clone(&member));
            }
            pairs.push([variable, set]);
        }
        let (name, body) = (binder.ir_name()?, self.expression(body, scope)?);
        Some(match binder {
            Binder::Map | Binder::Function => {
                self.operator(name, [vec![body], pairs.concat()].concat())
            }
            _ => (pairs.into_iter()).rfold(body, |body, [variable, set]| {
                self.operator(name, [variable, set, body])
            }),
        })
    }

    fn update(
        &mut self,
        function: NodeId,
        update: &'a Update,
        scope: &Scope<'a>,
    ) -> Option<NodeId> {
        let (mut path, mut old) = (Vec::new(), function);
        for accessor in &update.path {
            let index = match accessor {
                Accessor::Index(index) => self.expression(index, scope)?,
                Accessor::Field(name) => self.field(*name),
            };
            path.push(index);
            old = self.built_in(Op::Index, [old, index]);
        }
        let inner = Scope {
            old: Some(old),
            ..scope.clone()
        };
        let operands = [
            function,
            self.built_in(Op::TupleOf, path),
            self.expression(&update.value, &inner)?,
        ];
        Some(self.operator("EXCEPT", operands))
    }
}
