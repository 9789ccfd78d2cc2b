//! The type of each form of expression.

use std::collections::BTreeMap;

use gainsay_base::{Diagnostic, Span};
use gainsay_tla_syntax::{Accessor, Binder, Bound, Expr, ExprKind, Name, Pattern, Update};

use super::inference::{Inference, Inferred, Scheme};
use super::overloading::{Key, Usage};
use super::parse::is_upper_case;
use super::term::{function, real, set_of};
use super::{Row, Type};

const STACK_RESERVE: usize = 1 << 20;
const STACK_SEGMENT: usize = 8 << 20;

impl Inference {
    pub(super) fn expression(&mut self, expr: &Expr) -> Inferred<Type> {
        let ty = stacker::maybe_grow(STACK_RESERVE, STACK_SEGMENT, || self.form(expr))?;
        if let Some(parts) = &mut self.parts {
            parts.push((expr, ty.clone()));
        }
        Ok(ty)
    }

    pub(super) fn check(&mut self, expr: &Expr, expected: &Type) -> Inferred<()> {
        let found = self.expression(expr)?;
        self.expect(expected, &found, expr.span)
    }

    fn form(&mut self, expr: &Expr) -> Inferred<Type> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Bool(_) => Ok(Type::Bool),
            ExprKind::Int(_) => Ok(Type::Int),
            ExprKind::Decimal(_) => Ok(real()),
            ExprKind::Str(text) => Ok(string_type(text)),
            ExprKind::Call(name, arguments) => {
                let callee = self.look_up(*name, span)?;
                self.call(callee, arguments, span)
            }
            ExprKind::Apply(op, operands) => self.operation(*op, operands, span),
            ExprKind::Bind(binder, bounds, body) => {
                self.scoped(|this| this.binding(*binder, bounds, body))
            }
            ExprKind::Record(fields) => self.record(fields, Self::expression),
            ExprKind::RecordSet(fields) => Ok(set_of(self.record(fields, Self::member)?)),
            ExprKind::Field(record, name) => {
                let record = self.expression(record)?;
                self.selection(&record, Key::Field(*name), span)
            }
            ExprKind::Except(subject, updates) => self.except(subject, updates),
            ExprKind::Case(arms, other) => self.case(arms, other.as_deref()),
            ExprKind::Let(definitions, body) => self.scoped(|this| {
                this.local_definitions(definitions)?;
                this.expression(body)
            }),
            ExprKind::Lambda(parameters, body) => self.lambda(parameters, body, span),
            ExprKind::At => self.old_value.clone().ok_or(misplaced(span).into()),
            ExprKind::Parsed(_) => Err(misplaced(span).into()),
        }
    }

    /// A name without arguments is a value, or an operator that is passed on.
    pub(super) fn call(&mut self, callee: Type, arguments: &[Expr], span: Span) -> Inferred<Type> {
        let (parameters, result) = match self.unifier.head(&callee) {
            Type::Operator(parameters, result) if parameters.len() == arguments.len() => {
                (parameters, result)
            }
            _ if arguments.is_empty() => return Ok(callee),
            _ => return Err(misplaced(span).into()),
        };
        // Like Apalache, read every argument before one of them can inform the next.
        let found = self.expressions(arguments)?;
        for (parameter, (found, place)) in parameters.iter().zip(found) {
            self.expect(parameter, &found, place)?;
        }
        Ok(Type::clone(&result))
    }

    pub(super) fn expressions(&mut self, exprs: &[Expr]) -> Inferred<Vec<(Type, Span)>> {
        let located = |expr: &Expr| Ok((self.expression(expr)?, expr.span));
        exprs.iter().map(located).collect()
    }

    /// The type of the members of a set.
    pub(super) fn member(&mut self, set: &Expr) -> Inferred<Type> {
        let member = self.unifier.fresh();
        self.check(set, &set_of(member.clone()))?;
        Ok(member)
    }

    fn binding(&mut self, binder: Binder, bounds: &[Bound], body: &Expr) -> Inferred<Type> {
        let mut names = Vec::new();
        let mut members = Vec::new();
        for bound in bounds {
            let first = names.len();
            let fresh = |name: &Name| (*name, self.unifier.fresh());
            names.extend(bound.pattern.names().iter().map(fresh));
            let member = match bound.pattern {
                Pattern::Name(_) => names[first].1.clone(),
                Pattern::Tuple(_) => {
                    Type::Tuple(names[first..].iter().map(|(_, ty)| ty.clone()).collect())
                }
            };
            if let Some(set) = &bound.set {
                self.check(set, &set_of(member.clone()))?;
            }
            members.push(member);
        }
        for (name, ty) in names {
            self.declare(name, Scheme::exactly(ty));
        }
        let member = match members.as_slice() {
            [only] => only.clone(),
            _ => Type::Tuple(members.into()),
        };
        let result = match binder {
            Binder::Map => return Ok(set_of(self.expression(body)?)),
            Binder::Function => return Ok(function(member, self.expression(body)?)),
            Binder::Choose => member,
            Binder::Filter => set_of(member),
            Binder::Forall | Binder::Exists | Binder::TemporalForall | Binder::TemporalExists => {
                Type::Bool
            }
        };
        self.check(body, &Type::Bool)?;
        Ok(result)
    }

    fn record(
        &mut self,
        written: &[(Name, Expr)],
        field_type: fn(&mut Self, &Expr) -> Inferred<Type>,
    ) -> Inferred<Type> {
        let mut fields = BTreeMap::new();
        for (name, expr) in written {
            fields.insert(*name, field_type(self, expr)?);
        }
        Ok(Type::Record(Row { fields, rest: None }.into()))
    }

    pub(super) fn key(&mut self, index: &Expr) -> Inferred<Key> {
        Ok(match &index.kind {
            ExprKind::Int(number) => Key::Position(number.to_i64().unwrap_or(i64::MAX)),
            ExprKind::Str(text) if string_type(text) == Type::Str => Key::Field(Name::from(text)),
            _ => Key::Computed(self.expression(index)?, index.span),
        })
    }

    pub(super) fn selection(&mut self, subject: &Type, key: Key, span: Span) -> Inferred<Type> {
        let result = self.unifier.fresh();
        self.overload(subject, Usage::Index(key, result.clone()), span)?;
        Ok(result)
    }

    fn except(&mut self, subject: &Expr, updates: &[Update]) -> Inferred<Type> {
        let whole = self.expression(subject)?;
        for update in updates {
            let mut part = whole.clone();
            for accessor in &update.path {
                let (key, span) = match accessor {
                    Accessor::Index(index) => (self.key(index)?, index.span),
                    Accessor::Field(name) => (Key::Field(*name), subject.span),
                };
                part = self.selection(&part, key, span)?;
            }
            let outer = self.old_value.replace(part.clone());
            let checked = self.check(&update.value, &part);
            self.old_value = outer;
            checked?;
        }
        Ok(whole)
    }

    fn case(&mut self, arms: &[(Expr, Expr)], other: Option<&Expr>) -> Inferred<Type> {
        let result = self.unifier.fresh();
        for (guard, arm) in arms {
            self.check(guard, &Type::Bool)?;
            self.check(arm, &result)?;
        }
        if let Some(other) = other {
            self.check(other, &result)?;
        }
        Ok(result)
    }
}

/// `"n1_OF_NODE"` has the type `NODE`.
fn string_type(text: &str) -> Type {
    let is_word = (text.bytes()).all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    match text.rsplit_once("_OF_") {
        Some((index, name)) if is_word && !index.is_empty() && is_upper_case(name) => {
            Type::Uninterpreted(name.into())
        }
        _ => Type::Str,
    }
}

/// For what flattening lets through only in a tree that a program has built.
pub(super) fn misplaced(span: Span) -> Diagnostic {
    Diagnostic::error(span, "this expression has no type here")
}
