//! EXCEPT, on everything that is a function.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Accessor, Expr, ExprKind, Name, Update};

use crate::builder::{Builder, Goal};
use crate::called_names;
use crate::literal::{definition, int, is_name, let_in};
use crate::shape::{part_type, small_int};
use crate::sites::rewritten;

/// A place within a function.
struct Place<'a> {
    keys: Vec<Value>,
    path: Vec<Accessor>,
    ty: &'a Type,
    value: Value,
}

/// One update or several. Backward, each repairs a place at which the operand differs.
pub fn except(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let [base_size, size] = b.split(goal.size);
    let count = [1, 1, 1, 2, 2, 3][b.random.below(6)];
    let (mut updates, size) = (Vec::new(), size / count);
    let base = match goal.value {
        Some(function) => {
            let mut before = function.clone();
            for _ in 0..count {
                let place = place(b, &before, goal.ty, size)?;
                let old = b.some_value(place.ty);
                before = updated(&before, &place.keys, old.clone())?;
                updates.insert(0, update(b, place, Some(old), size));
            }
            b.spell(&before, goal.ty, base_size)
        }
        None => {
            let base = b.any(goal.ty, base_size);
            for _ in 0..count {
                let place = place(b, &base.value, goal.ty, size)?;
                updates.push(update(b, place, None, size));
            }
            base.expr
        }
    };
    Some(Expr::new(ExprKind::Except(Box::new(base), updates)))
}

/// An update outside the domain, which changes nothing.
pub fn idle(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (key, result) = match goal.ty {
        Type::Function(key, result) => (&**key, result),
        Type::Seq(item) => (&Type::Int, item),
        _ => return None,
    };
    let (base, key) = (b.term(goal.with_size(goal.size * 2 / 3)), b.any(key, 1));
    let update = Update {
        path: vec![Accessor::Index(key.expr)],
        value: b.any(result, 1).expr,
    };
    let is_outside = base.value.get(&key.value).is_none();
    is_outside.then(|| Expr::new(ExprKind::Except(Box::new(base.expr), vec![update])))
}

fn place<'a>(b: &mut Builder, function: &Value, ty: &'a Type, size: usize) -> Option<Place<'a>> {
    let (key, value) = b.random.pick(&function.pairs()?)?.clone();
    let accessor = match (ty, &key) {
        (Type::Function(ty, _), _) => Accessor::Index(b.spell(&key, ty, size / 2)),
        (Type::Seq(_), _) => Accessor::Index(b.spell(&key, &Type::Int, size / 2)),
        (Type::Record(_), Value::Str(name)) => Accessor::Field(Name::from(name)),
        _ => Accessor::Index(int(small_int(&key)?)),
    };
    let ty = part_type(ty, &key)?;
    let inner = b.random.chance(0.6).then(|| place(b, &value, ty, size));
    let mut place = inner.flatten().unwrap_or(Place {
        keys: Vec::new(),
        path: Vec::new(),
        ty,
        value,
    });
    place.keys.insert(0, key);
    place.path.insert(0, accessor);
    Some(place)
}

/// Given the `old` value, it restores the place's own. Its term may use `@`.
fn update(b: &mut Builder, place: Place, old: Option<Value>, size: usize) -> Update {
    let goal = Goal {
        ty: place.ty,
        value: old.is_some().then_some(&place.value),
        size,
    };
    let old = old.unwrap_or_else(|| place.value.clone());
    let (name, term) = b.binding(place.ty, old, |b| b.term(goal).expr);
    let value = with_at(&term, name);
    Update {
        value: match called_names(&value).contains(&name) {
            true => let_in(
                [definition(name, &[], Expr::new(ExprKind::At), None)],
                value,
            ),
            false => value,
        },
        path: place.path,
    }
}

/// `term` with `@` for the name, except within another EXCEPT.
fn with_at(term: &Expr, name: Name) -> Expr {
    rewritten(term, &mut |site| match &site.kind {
        ExprKind::Except(function, updates) => {
            let function = Box::new(with_at(function, name));
            Some(Expr::new(ExprKind::Except(function, updates.clone())))
        }
        _ => is_name(site, name).then(|| Expr::new(ExprKind::At)),
    })
}

fn updated(function: &Value, keys: &[Value], new: Value) -> Option<Value> {
    let Some((key, deeper)) = keys.split_first() else {
        return Some(new);
    };
    let changed = (key.clone(), updated(function.get(key)?, deeper, new)?);
    Some(Value::function(
        [changed].into_iter().chain(function.pairs()?),
    ))
}
