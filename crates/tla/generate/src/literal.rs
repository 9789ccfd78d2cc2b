//! Typed literals, and the ascriptions by which Apalache knows what `<<>>` or `{}` stands for.

use gainsay_base::Span;
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Annotation, Definition, Expr, ExprKind, Form, Name, Op, Parameter};

use crate::recursion;
use crate::shape::{field, items, parts, tagged};

/// The literal of `value`, for a place where the context gives its type.
pub fn literal(value: &Value, ty: &Type) -> Expr {
    typed_literal(value, ty).unwrap_or_else(|| value.to_expr())
}

fn typed_literal(value: &Value, ty: &Type) -> Option<Expr> {
    let all = |ty: &Type| {
        items(value)
            .iter()
            .map(|item| literal(item, ty))
            .collect::<Vec<_>>()
    };
    Some(match ty {
        Type::Set(element) => Expr::apply(Op::SetOf, all(element)),
        Type::Seq(item) => Expr::apply(Op::TupleOf, all(item)),
        Type::Tuple(types) => {
            let items = items(value)
                .iter()
                .zip(types.iter())
                .map(|(item, ty)| literal(item, ty));
            Expr::apply(Op::TupleOf, items.collect::<Vec<_>>())
        }
        Type::Function(key_type, result_type) => {
            let pair = |(key, result): (Value, Value)| {
                Expr::apply(
                    Op::TupleOf,
                    [literal(&key, key_type), literal(&result, result_type)],
                )
            };
            let pairs: Vec<Expr> = value.pairs()?.into_iter().map(pair).collect();
            Expr::apply(Op::SetAsFun, [Expr::apply(Op::SetOf, pairs)])
        }
        Type::Record(row) => {
            let entry =
                |(name, ty): (&Name, &Type)| Some((*name, literal(field(value, name)?, ty)));
            Expr::new(ExprKind::Record(
                row.fields.iter().map(entry).collect::<Option<_>>()?,
            ))
        }
        Type::Variant(row) => {
            let (tag, carried) = tagged(value)?;
            Expr::apply(
                Op::Variant,
                [string(&tag), literal(carried, row.fields.get(&tag)?)],
            )
        }
        _ => return None,
    })
}

/// The literal of `value` for any place, under an ascription called `name` if it needs one.
pub fn standalone(value: &Value, ty: &Type, name: Name) -> Expr {
    match is_ambiguous(value, ty) {
        true => ascribe(name, literal(value, ty), ty),
        false => literal(value, ty),
    }
}

/// Whether the literal of `value` by itself could have another type than `ty`.
pub fn is_ambiguous(value: &Value, ty: &Type) -> bool {
    match ty {
        Type::Set(element) => items(value).iter().all(|item| is_ambiguous(item, element)),
        Type::Record(row) => {
            let ambiguous =
                |(name, ty): (&Name, _)| field(value, name).is_none_or(|v| is_ambiguous(v, ty));
            row.fields.iter().any(ambiguous)
        }
        _ => !parts(ty).is_empty(),
    }
}

/// `LET (* @type: ty; *) name == expr IN name`. It counts as no node, and TLC never sees it.
pub fn ascribe(name: Name, expr: Expr, ty: &Type) -> Expr {
    let definition = definition(name, &[], expr, Some(ty));
    let_in([definition], Expr::name(name))
}

/// The expression and the type of what [`ascribe`] built.
pub fn ascription(expr: &Expr) -> Option<(&Expr, &str)> {
    let ExprKind::Let(definitions, body) = &expr.kind else {
        return None;
    };
    match definitions.as_slice() {
        [only] if is_name(body, only.name) => Some((&only.body, &only.annotation.as_ref()?.text)),
        _ => None,
    }
}

/// A LAMBDA cannot be annotated, and Apalache often cannot type one. So it is written as a LET
/// around the application that takes it, with a name that starts like this.
pub(crate) const LAMBDA_STEM: &str = "L";

/// `expr` as TLC gets it: with recursions for the folds that ask for one, and without what is there
/// only for Apalache's types, which is ascriptions and names for LAMBDAs.
pub fn untyped(expr: &Expr) -> Expr {
    let mut stripped = expr.clone();
    strip(&mut stripped, true);
    stripped
}

/// The same, but with the folds that Apalache gets.
pub fn folded(expr: &Expr) -> Expr {
    let mut stripped = expr.clone();
    strip(&mut stripped, false);
    stripped
}

fn strip(expr: &mut Expr, recurs: bool) {
    let is_ascription = ascription(expr).is_some();
    expr.for_each_child_mut(|child| strip(child, recurs));
    let ExprKind::Let(definitions, body) = &mut expr.kind else {
        return;
    };
    let [only] = definitions.as_slice() else {
        return;
    };
    if is_ascription {
        *expr = definitions.remove(0).body;
    } else if recurs && let Some(recursion) = recursion::lowered(only, body) {
        *expr = recursion;
    } else if let ExprKind::Apply(_, operands) | ExprKind::Call(_, operands) = &mut body.kind
        && (only.name.starts_with(LAMBDA_STEM) || !recurs && recursion::is_step(only.name))
        && let Some(passed) = operands
            .iter_mut()
            .find(|operand| is_name(operand, only.name))
    {
        let local = definitions.remove(0);
        passed.kind = ExprKind::Lambda(local.parameters, Box::new(local.body));
        *expr = std::mem::replace(body, Expr::new(ExprKind::At));
    }
}

pub fn equal(left: Expr, right: Expr) -> Expr {
    Expr::apply(Op::Equal, [left, right])
}

pub fn prime(expr: Expr) -> Expr {
    Expr::apply(Op::Prime, [expr])
}

pub fn let_in(definitions: impl Into<Vec<Definition>>, body: Expr) -> Expr {
    Expr::new(ExprKind::Let(definitions.into(), Box::new(body)))
}

pub(crate) fn is_name(expr: &Expr, name: Name) -> bool {
    matches!(&expr.kind, ExprKind::Call(own, arguments) if *own == name && arguments.is_empty())
}

pub fn definition(name: Name, parameters: &[Name], body: Expr, ty: Option<&Type>) -> Definition {
    Definition {
        name,
        parameters: parameters
            .iter()
            .map(|&name| Parameter { name, arity: 0 })
            .collect(),
        body,
        form: Form::Operator,
        annotation: ty.map(|ty| Annotation {
            text: ty.to_string(),
            span: Span::NONE,
        }),
        span: Span::NONE,
    }
}

pub fn string(text: &str) -> Expr {
    Expr::new(ExprKind::Str(text.into()))
}

pub fn int(number: i64) -> Expr {
    Expr::new(ExprKind::Int(number.into()))
}
