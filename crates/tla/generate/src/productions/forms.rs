//! Pieces of syntax that several productions put together.

use gainsay_base::Span;
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Binder, Bound, Category, Expr, ExprKind, Name, Op, Pattern};

use crate::builder::{Builder, Goal, Term};
use crate::literal::{LAMBDA_STEM, definition};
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

/// `binder` over any set of `element`s, around any term of type `body`.
pub fn over_set(b: &mut Builder, binder: Binder, element: &Type, body: &Type, size: usize) -> Expr {
    let [set_size, body_size] = b.split(size);
    let set = b.any(&shape::set_of(element), set_size);
    let sample = b.sample(&set.value, element);
    let (name, body) = b.binding(element, sample, |b| b.any(body, body_size.max(3)));
    bind(binder, name, set.expr, body.expr)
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

/// `LET operator(parameters) == body IN scope`, annotated.
pub fn defining(
    operator: Name,
    parameters: &[(Name, &Type)],
    (body, result): (Expr, &Type),
    scope: Expr,
) -> Expr {
    let (names, types): (Vec<Name>, Vec<Type>) = parameters
        .iter()
        .map(|&(name, ty)| (name, ty.clone()))
        .unzip();
    let ty = Type::Operator(types.into(), result.clone().into());
    Expr::new(ExprKind::Let(
        vec![definition(operator, &names, body, Some(&ty))],
        Box::new(scope),
    ))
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

pub fn allows(b: &Builder, category: Category) -> bool {
    b.settings.allows(&[category])
}
