//! Pieces of syntax that several productions put together.

use gainsay_base::Span;
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Binder, Bound, Definition, Expr, ExprKind, Name, Op, Parameter, Pattern};

use crate::builder::{Builder, Goal, Term};
use crate::literal::{LAMBDA_STEM, definition, let_in};
use crate::shape;

/// `op` applied to any two terms of one type.
pub fn binary(b: &mut Builder, op: Op, ty: &Type, size: usize) -> Option<Expr> {
    let operands = b.split::<2>(size).map(|size| b.any(ty, size).expr);
    Some(Expr::apply(op, operands))
}

/// `op` applied to a term and a spelling of `other`, in either order.
pub fn against(b: &mut Builder, op: Op, term: Expr, other: (&Value, &Type), size: usize) -> Expr {
    let mut operands = [term, b.spell(other.0, other.1, size)];
    b.random.shuffle(&mut operands);
    Expr::apply(op, operands)
}

/// The goal's value if it has one, and otherwise any value of its type.
pub fn target(b: &mut Builder, goal: Goal) -> Value {
    goal.value.cloned().unwrap_or_else(|| b.some_value(goal.ty))
}

pub fn bind(binder: Binder, name: Name, set: Expr, body: Expr) -> Expr {
    let bound = Bound {
        pattern: Pattern::Name(name),
        set: Some(set),
        span: Span::NONE,
    };
    Expr::new(ExprKind::Bind(binder, vec![bound], Box::new(body)))
}

/// `binder` over any set of `element`s, around any term of type `body`. A tuple may be taken apart
/// by a pattern, or drawn from several sets.
pub fn over_set(b: &mut Builder, binder: Binder, element: &Type, body: &Type, size: usize) -> Expr {
    let ([set_size, body_size], outer) = (b.split(size), b.scope.len());
    let is_split = binder != Binder::Filter && b.random.chance(0.3);
    let mut bound = |ty: &Type, size: usize| {
        let set = b.any(&shape::set_of(ty), size);
        (b.sample(&set.value, ty), ty.clone(), set.expr)
    };
    let sets = match element {
        Type::Tuple(types) if types.len() > 1 && is_split => {
            Vec::from_iter(types.iter().map(|ty| bound(ty, set_size / types.len())))
        }
        _ => vec![bound(element, set_size)],
    };
    let bounds = sets.into_iter().map(|(sample, ty, set)| Bound {
        pattern: pattern(b, &ty, sample),
        set: Some(set),
        span: Span::NONE,
    });
    let bounds = bounds.collect();
    let body = b.any(body, body_size.max(3)).expr;
    b.scope.truncate(outer);
    Expr::new(ExprKind::Bind(binder, bounds, Box::new(body)))
}

/// Brings its names into scope.
fn pattern(b: &mut Builder, ty: &Type, sample: Value) -> Pattern {
    match ty {
        Type::Tuple(types) if b.random.chance(0.5) => {
            let parts = types.iter().zip(shape::items(&sample));
            Pattern::Tuple(parts.map(|(ty, part)| b.enter(ty, part.clone())).collect())
        }
        _ => Pattern::Name(b.enter(ty, sample)),
    }
}

/// A term for the goal that may use a name for some other term; then that term and its type.
pub fn naming(b: &mut Builder, goal: Goal) -> (Name, Expr, Term, Type) {
    let [named_size, body_size] = b.split(goal.size);
    let (named, ty) = match b.random.chance(0.5) {
        true => (b.term(goal.with_size(named_size)), goal.ty.clone()),
        false => {
            let ty = b.operand_type();
            (b.any(&ty, named_size), ty)
        }
    };
    let (name, body) = b.binding(&ty, named.value.clone(), |b| {
        b.term(goal.with_size(body_size))
    });
    (name, body.expr, named, ty)
}

/// Hands `apply` an operator with these parameters and this body, by a LET or as a LAMBDA.
pub fn passing(
    b: &mut Builder,
    parameters: &[(Name, &Type)],
    (body, result): (Expr, &Type),
    apply: impl FnOnce(Expr) -> Expr,
) -> Expr {
    let stem = if b.random.chance(0.7) {
        LAMBDA_STEM
    } else {
        "F"
    };
    let operator = b.fresh(stem);
    defining(
        operator,
        parameters,
        (body, result),
        apply(Expr::name(operator)),
    )
}

/// `LET name(parameters) == body IN scope`, annotated.
pub fn defining(
    name: Name,
    parameters: &[(Name, &Type)],
    body: (Expr, &Type),
    scope: Expr,
) -> Expr {
    let_in([operator(name, parameters, body)], scope)
}

/// `name(parameters) == body`, annotated.
pub fn operator(
    name: Name,
    parameters: &[(Name, &Type)],
    (body, result): (Expr, &Type),
) -> Definition {
    let types = parameters.iter().map(|(_, ty)| Type::clone(ty));
    let ty = Type::Operator(types.collect(), result.clone().into());
    let parameter = |&(name, ty): &(Name, &Type)| Parameter {
        name,
        arity: match ty {
            Type::Operator(own, _) => own.len(),
            _ => 0,
        },
    };
    Definition {
        parameters: parameters.iter().map(parameter).collect(),
        ..definition(name, &[], body, Some(&ty))
    }
}

/// `<<items>>` as a tuple or a sequence, as `ty` says.
pub fn tuple(b: &mut Builder, items: impl Into<Vec<Expr>>, ty: &Type) -> Expr {
    b.ascribe(Expr::apply(Op::TupleOf, items), ty)
}

/// A spelling of each value, within `size` in all.
pub fn spell_each(b: &mut Builder, values: &[Value], ty: &Type, size: usize) -> Vec<Expr> {
    values
        .iter()
        .map(|value| b.spell(value, ty, size / values.len()))
        .collect()
}

/// Between one and `b.breadth` terms of a type, within `size` in all.
pub fn several(b: &mut Builder, ty: &Type, size: usize) -> Vec<Expr> {
    let count = 1 + b.random.below(b.breadth.max(1));
    (0..count).map(|_| b.any(ty, size / count).expr).collect()
}
