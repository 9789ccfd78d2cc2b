//! Spellings that have no Apalache type: tuples, sequences and records as the functions that they
//! are, and the operators that only TLC has.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Binder, Expr, ExprKind, Name, Op};

use super::forms::{bind, passing, target};
use crate::builder::{Builder, Goal};
use crate::shape::{closed_row, function_of, item_type, items, part_type, seq_of, set_of};

/// The goal's value, spelled as one of another type.
pub fn retyped(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let value = target(b, goal);
    let ty = other_type(b, goal.ty, std::slice::from_ref(&value))?;
    Some(b.spell(&value, &ty, goal.size.max(3)))
}

/// Another type that all the values have.
fn other_type(b: &mut Builder, ty: &Type, values: &[Value]) -> Option<Type> {
    if let Type::Set(element) = ty {
        let elements: Vec<Value> = values.iter().flat_map(items).cloned().collect();
        return Some(set_of(&other_type(b, element, &elements)?));
    }
    let keys = |value: &Value| {
        Some(Vec::from_iter(
            value.pairs()?.into_iter().map(|(key, _)| key),
        ))
    };
    let domains: Vec<Vec<Value>> = values.iter().map(keys).collect::<Option<_>>()?;
    let Some(first) = domains.iter().flatten().next() else {
        return match ty {
            Type::Seq(item) => Some(function_of(&Type::Int, item)),
            Type::Function(key, result) if **key == Type::Int || !values.is_empty() => {
                Some(seq_of(result))
            }
            _ => None,
        };
    };
    let result = part_type(ty, first)?;
    let is_uniform = |key| part_type(ty, key) == Some(result);
    domains.iter().flatten().all(is_uniform).then_some(())?;
    let shared = Some(&domains[0]).filter(|first| domains.iter().all(|own| own == *first));
    let name = |key: &Value| match key {
        Value::Str(text) if crate::draw::FIELDS.contains(&&**text) => Some(Name::from(text)),
        _ => None,
    };
    let mut others = Vec::new();
    if values.iter().all(|value| matches!(value, Value::Tuple(_))) {
        others.extend([seq_of(result), function_of(&Type::Int, result)]);
        others.extend(shared.map(|keys| Type::Tuple(vec![result.clone(); keys.len()].into())));
    } else if let Value::Str(_) = first {
        others.push(function_of(&Type::Str, result));
        let field = |key| Some((name(key)?, result.clone()));
        let fields = shared.and_then(|keys| keys.iter().map(field).collect::<Option<Vec<_>>>());
        others.extend(fields.map(|fields| Type::Record(closed_row(fields))));
    }
    others.retain(|other| other != ty);
    b.random.pick(&others).cloned()
}

/// `k :> v @@ ...` in any order, which also spells a tuple or a record of mixed types.
pub fn merged_pairs(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let mut pairs = target(b, goal).pairs()?;
    b.random.shuffle(&mut pairs);
    let each = goal.size / pairs.len().max(1);
    let single = |(key, result): &(Value, Value)| {
        let result = b.spell(result, part_type(goal.ty, key)?, each);
        Some(Expr::apply(Op::MapsTo, [key.to_expr(), result]))
    };
    let singles: Vec<Expr> = pairs.iter().map(single).collect::<Option<_>>()?;
    let merge = |first, second| Expr::apply(Op::Merge, [first, second]);
    singles.into_iter().reduce(merge)
}

/// `[x \in DOMAIN f |-> f[x]]`
pub fn rebuilt(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let function = b.term(goal.with_size(goal.size / 2));
    function.value.pairs()?;
    let (again, name) = (b.spell(&function.value, goal.ty, 1), b.fresh("x"));
    let domain = Expr::apply(Op::Domain, [function.expr]);
    let image = Expr::apply(Op::Index, [again, Expr::name(name)]);
    Some(bind(Binder::Function, name, domain, image))
}

pub fn evaluated(b: &mut Builder, goal: Goal) -> Option<Expr> {
    Some(Expr::apply(Op::TlcEval, [b.term(goal).expr]))
}

pub fn sorted(b: &mut Builder, goal: Goal) -> Option<Expr> {
    (*item_type(goal.ty)? == Type::Int).then_some(())?;
    let (sequence, names) = (b.any(goal.ty, goal.size).expr, [b.fresh("x"), b.fresh("x")]);
    let order = [Op::Less, Op::Greater][b.random.below(2)];
    let test = (Expr::apply(order, names.map(Expr::name)), &Type::Bool);
    let sort = |test| Expr::apply(Op::SortSeq, [sequence, test]);
    Some(passing(
        b,
        &names.map(|name| (name, &Type::Int)),
        test,
        sort,
    ))
}

pub fn permutations(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Type::Function(key, result) = item_type(goal.ty)? else {
        return None;
    };
    (key == result).then(|| Expr::apply(Op::Permutations, [b.any(&set_of(key), goal.size).expr]))
}

/// Two CHOOSEs from one set, which must agree however it is spelled.
pub fn same_choice(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let ty = set_of(&b.item_type());
    let first = b.any(&ty, goal.size / 2);
    let second = b.spell(&first.value, &ty, goal.size / 2);
    let choose = |set| {
        bind(
            Binder::Choose,
            b.fresh("x"),
            set,
            Expr::new(ExprKind::Bool(true)),
        )
    };
    Some(Expr::apply(Op::Equal, [first.expr, second].map(choose)))
}

/// Strings as sequences.
pub fn joined_strings(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Value::Str(text) = target(b, goal) else {
        return None;
    };
    let (front, back) = text.split_at_checked(b.random.below(text.len() + 1))?;
    let halves = [front, back].map(|half| b.spell(&Value::string(half), goal.ty, goal.size / 2));
    Some(Expr::apply(Op::Concat, halves))
}
