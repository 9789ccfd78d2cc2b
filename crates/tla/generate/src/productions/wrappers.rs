//! Constructs that pass a value of any type through unchanged.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Binder, Definition, Expr, ExprKind, Form, Op};

use super::forms::{bind, defining, naming, passing};
use crate::builder::{Builder, Goal};
use crate::called_names;
use crate::literal::{self, definition};
use crate::shape::{items, set_of};
use crate::sites::substituted;

pub fn if_then_else(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let [condition, taken, other] = b.split(goal.size);
    let condition = b.any(&Type::Bool, condition);
    let taken = b.term(goal.with_size(taken)).expr;
    let other = b.any(goal.ty, other).expr;
    let (then, otherwise) = if condition.value == Value::Bool(true) {
        (taken, other)
    } else {
        (other, taken)
    };
    Some(Expr::apply(Op::If, [condition.expr, then, otherwise]))
}

/// Exactly one guard holds, or none and there is an OTHER.
pub fn case(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let [false_guard, dead, true_guard, taken] = b.split(goal.size);
    let false_guard = b.spell(&Value::Bool(false), &Type::Bool, false_guard);
    let mut arms = vec![(false_guard, b.any(goal.ty, dead).expr)];
    let taken = b.term(goal.with_size(taken)).expr;
    if b.random.chance(0.4) {
        return Some(Expr::new(ExprKind::Case(arms, Some(Box::new(taken)))));
    }
    arms.push((b.spell(&Value::Bool(true), &Type::Bool, true_guard), taken));
    b.random.shuffle(&mut arms);
    let other = b
        .random
        .chance(0.3)
        .then(|| Box::new(b.any(goal.ty, 1).expr));
    Some(Expr::new(ExprKind::Case(arms, other)))
}

pub fn let_in(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (name, body, named, _) = naming(b, goal);
    Some(literal::let_in(
        [definition(name, &[], named.expr, None)],
        body,
    ))
}

pub fn local_operator(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (name, body, named, ty) = naming(b, goal);
    let operator = b.fresh("F");
    Some(defining(
        operator,
        &[(name, &ty)],
        (body, goal.ty),
        Expr::call(operator, [named.expr]),
    ))
}

/// `LET F(G(_), y) == G(y) IN F(LAMBDA x : body, e)`
pub fn higher_order(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (name, body, named, ty) = naming(b, goal);
    let [outer, passed, argument] = ["F", "F", "x"].map(|stem| b.fresh(stem));
    let call = passing(b, &[(name, &ty)], (body, goal.ty), |operator| {
        Expr::call(outer, [operator, named.expr])
    });
    let operator = Type::Operator([ty.clone()].into(), goal.ty.clone().into());
    let applied = (Expr::call(passed, [Expr::name(argument)]), goal.ty);
    Some(defining(
        outer,
        &[(passed, &operator), (argument, &ty)],
        applied,
        call,
    ))
}

/// An operator that is called anywhere in a term, or passed to one that calls it there. What its
/// body mentions must keep the meaning that it had where the operator was written.
pub fn closure(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let own_size = goal.size / 4;
    let (ty, result) = (b.some_type(0), b.operand_type());
    let argument = b.any(&ty, 1);
    let (parameter, body) = b.binding(&ty, argument.value, |b| b.any(&result, own_size));
    let (name, scope) = b.binding(&result, body.value, |b| {
        b.term(goal.with_size(goal.size - own_size)).expr
    });
    if !called_names(&scope).contains(&name) {
        return Some(scope);
    }
    let [callee, outer] = ["F", "F"].map(|stem| b.fresh(stem));
    let scope = substituted(&scope, name, &Expr::call(callee, [argument.expr]));
    let (parameters, body) = ([(parameter, &ty)], (body.expr, &result));
    if b.random.chance(0.6) {
        return Some(defining(callee, &parameters, body, scope));
    }
    let call = passing(b, &parameters, body, |passed| Expr::call(outer, [passed]));
    let operator = Type::Operator([ty.clone()].into(), result.clone().into());
    Some(defining(
        outer,
        &[(callee, &operator)],
        (scope, goal.ty),
        call,
    ))
}

/// `LET f[x \in S] == body IN f[e]`, where S holds e alone.
pub fn local_function(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (name, body, named, ty) = naming(b, goal);
    let [function, domain] = ["F", "x"].map(|stem| b.fresh(stem));
    let set = b.spell(&Value::set([named.value]), &set_of(&ty), goal.size / 3);
    let body = bind(Binder::Function, name, Expr::name(domain), body);
    let local = Definition {
        form: Form::Function,
        ..definition(function, &[], body, None)
    };
    let applied = Expr::apply(Op::Index, [Expr::name(function), named.expr]);
    let scope = literal::let_in([local], applied);
    Some(literal::let_in([definition(domain, &[], set, None)], scope))
}

/// `\E x \in {e} : body`, or the same with `\A`.
pub fn quantified(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (name, body, named, _) = naming(b, goal);
    let binder = [Binder::Exists, Binder::Forall][b.random.below(2)];
    Some(bind(
        binder,
        name,
        Expr::apply(Op::SetOf, [named.expr]),
        body,
    ))
}

/// The one element of `{body : x \in {e}}`.
pub fn mapped(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (name, body, named, _) = naming(b, goal);
    let images = bind(
        Binder::Map,
        name,
        Expr::apply(Op::SetOf, [named.expr]),
        body,
    );
    Some(match goal.ty {
        Type::Set(_) if b.random.chance(0.7) => Expr::apply(Op::Union, [images]),
        _ => bind(
            Binder::Choose,
            b.fresh("x"),
            images,
            Expr::new(ExprKind::Bool(true)),
        ),
    })
}

/// `[x \in {e} |-> body][e']`
pub fn constant_function(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (name, body, named, ty) = naming(b, goal.with_size(goal.size * 3 / 4));
    let function = bind(
        Binder::Function,
        name,
        Expr::apply(Op::SetOf, [named.expr]),
        body,
    );
    Some(Expr::apply(
        Op::Index,
        [function, b.spell(&named.value, &ty, goal.size / 4)],
    ))
}

/// `CHOOSE x \in S : x = e`, where S holds e and perhaps more.
pub fn choose_equal(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let [chosen, set] = b.split(goal.size);
    let chosen = b.term(goal.with_size(chosen));
    let mut elements = vec![chosen.value];
    elements.extend(b.random.chance(0.6).then(|| b.some_value(goal.ty)));
    let set = b.spell(&Value::set(elements), &set_of(goal.ty), set);
    let name = b.fresh("x");
    Some(bind(
        Binder::Choose,
        name,
        set,
        Expr::apply(Op::Equal, [Expr::name(name), chosen.expr]),
    ))
}

/// A CHOOSE from any set, by a condition that singles out one element.
pub fn choose(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let [set, condition] = b.split(goal.size);
    let set = b.any(&set_of(goal.ty), set);
    let chosen = b.random.pick(items(&set.value))?.clone();
    let name = b.fresh("x");
    let condition = match items(&set.value).len() {
        1 => b.spell(&Value::Bool(true), &Type::Bool, condition),
        _ => Expr::apply(
            Op::Equal,
            [b.spell(&chosen, goal.ty, condition), Expr::name(name)],
        ),
    };
    Some(bind(Binder::Choose, name, set.expr, condition))
}
