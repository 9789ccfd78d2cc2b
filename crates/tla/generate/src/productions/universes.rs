//! Sets that a checker holds by their construction, most of them infinite, and what can be asked of
//! such a set. The evaluator decides which questions have an answer.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Accessor, Binder, Expr, ExprKind, Name, Op, Update};

use super::forms::{bind, target};
use crate::builder::{Builder, Goal};
use crate::literal::int;
use crate::shape::{field, item_type, items, set_of};

/// A set of values of the type, which holds all of `members` more often than not.
pub fn universe(b: &mut Builder, ty: &Type, members: &[Value]) -> Expr {
    let listed = |b: &mut Builder, members: &[Value]| {
        b.spell(&Value::set(members.iter().cloned()), &set_of(ty), 3)
    };
    let some = |b: &mut Builder| {
        let value = b.some_value(ty);
        listed(b, &[value])
    };
    let again = |b: &mut Builder| universe(b, ty, members);
    let mut both = match b.random.below(24) {
        0 => [some(b), again(b)],
        1 => [again(b), again(b)],
        2 => return Expr::apply(Op::SetMinus, [again(b), some(b)]),
        3 => return Expr::apply(Op::Cap, [again(b), again(b)]),
        4 => return Expr::apply(Op::Union, [Expr::apply(Op::SetOf, [again(b)])]),
        5 | 6 => {
            let (set, sample) = (again(b), b.sample(&Value::set(members.to_vec()), ty));
            let (name, test) = b.binding(ty, sample, |b| b.any(&Type::Bool, 4).expr);
            return bind(Binder::Filter, name, set, test);
        }
        7 | 8 => return listed(b, members),
        9 => return listed(b, &[]),
        _ => return constructed(b, ty, members).unwrap_or_else(|| listed(b, members)),
    };
    b.random.shuffle(&mut both);
    Expr::apply(Op::Cup, both)
}

fn constructed(b: &mut Builder, ty: &Type, members: &[Value]) -> Option<Expr> {
    let parts = |part: &dyn Fn(&Value) -> Vec<Value>| members.iter().flat_map(part).collect();
    let all_items: Vec<Value> = parts(&|member| items(member).to_vec());
    Some(match ty {
        Type::Bool => Expr::apply(Op::Booleans, []),
        Type::Int if b.random.chance(0.5) => Expr::apply(Op::Naturals, []),
        Type::Int if b.random.chance(0.2) => Expr::apply(Op::Range, [-1, 3].map(int)),
        Type::Int => Expr::apply(Op::Integers, []),
        Type::Str => Expr::apply(Op::Strings, []),
        Type::Set(element) => Expr::apply(Op::Powerset, [universe(b, element, &all_items)]),
        Type::Seq(item) => Expr::apply(Op::Sequences, [universe(b, item, &all_items)]),
        Type::Tuple(types) if types.len() > 1 => {
            let factor = |(index, ty): (usize, &Type)| {
                universe(b, ty, &parts(&|tuple| vec![items(tuple)[index].clone()]))
            };
            Expr::apply(
                Op::Product,
                Vec::from_iter(types.iter().enumerate().map(factor)),
            )
        }
        Type::Record(row) => {
            let factor = |(name, ty): (&Name, &Type)| {
                let values = parts(&|record| Vec::from_iter(field(record, name).cloned()));
                (*name, universe(b, ty, &values))
            };
            Expr::new(ExprKind::RecordSet(row.fields.iter().map(factor).collect()))
        }
        Type::Function(key, result) => {
            let pairs = members.iter().filter_map(Value::pairs).flatten();
            let (keys, results): (Vec<Value>, Vec<Value>) = pairs.unzip();
            let domain = match b.random.chance(0.85) {
                true => b.spell(&Value::set(keys), &set_of(key), 3),
                false => universe(b, key, &keys),
            };
            Expr::apply(Op::FunctionSet, [domain, universe(b, result, &results)])
        }
        _ => return None,
    })
}

pub fn member(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let ty = b.operand_type();
    let element = b.any(&ty, goal.size / 2);
    let op = if b.random.chance(0.8) {
        Op::In
    } else {
        Op::NotIn
    };
    Some(Expr::apply(
        op,
        [element.expr, universe(b, &ty, &[element.value])],
    ))
}

pub fn subset(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let ty = b.item_type();
    let set = b.any(&set_of(&ty), goal.size / 2);
    let universe = universe(b, &ty, items(&set.value));
    Some(Expr::apply(Op::Subseteq, [set.expr, universe]))
}

/// Whether one is finite, is empty, or equals or includes another.
pub fn property(b: &mut Builder, _: Goal) -> Option<Expr> {
    let ty = b.operand_type();
    let members = Vec::from_iter((0..b.random.below(2)).map(|_| b.some_value(&ty)));
    let first = universe(b, &ty, &members);
    let (op, second) = match b.random.below(6) {
        0 | 1 => return Some(Expr::apply(Op::IsFiniteSet, [first])),
        2 => (Op::Equal, b.spell(&Value::set([]), &set_of(&ty), 3)),
        3 => (Op::Subseteq, universe(b, &ty, &members)),
        _ => (Op::Equal, universe(b, &ty, &members)),
    };
    let mut operands = [first, second];
    b.random.shuffle(&mut operands);
    Some(Expr::apply(op, operands))
}

/// A finite set that is cut out of one, or one that turns out to be finite.
pub fn finite_part(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (ty, set) = (item_type(goal.ty)?, target(b, goal));
    let universe = universe(b, ty, items(&set));
    let mut operands = [b.spell(&set, goal.ty, goal.size / 2), universe];
    let part = match b.random.below(4) {
        0 => operands[1].clone(),
        1 => Expr::apply(Op::SetMinus, operands),
        _ => {
            b.random.shuffle(&mut operands);
            Expr::apply(Op::Cap, operands)
        }
    };
    b.confirmed(part, goal)
}

/// `[x \in U |-> e][k]`, perhaps after an update.
pub fn application(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let ty = b.item_type();
    let key = b.any(&ty, goal.size / 4);
    let domain = universe(b, &ty, std::slice::from_ref(&key.value));
    let (name, body) = b.binding(&ty, key.value.clone(), |b| b.any(goal.ty, goal.size / 2));
    let mut function = bind(Binder::Function, name, domain, body.expr);
    for _ in 0..b.random.below(3) {
        let updated = match b.random.chance(0.5) {
            true => b.spell(&key.value, &ty, 1),
            false => b.any(&ty, 1).expr,
        };
        let update = Update {
            path: vec![Accessor::Index(updated)],
            value: b.any(goal.ty, 1).expr,
        };
        function = Expr::new(ExprKind::Except(Box::new(function), vec![update]));
    }
    Some(Expr::apply(Op::Index, [function, key.expr]))
}
