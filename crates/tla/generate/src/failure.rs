//! Expressions that TLC must refuse: how one is planted, and how it is known to be one.
//!
//! That an expression is undefined is not enough, since TLC is lazy and may never reach the part at
//! fault. It must reach a part on whose value the result depends.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::evaluate::Outcome;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Binder, Expr, ExprKind, Name, Op};

use crate::Oracle;
use crate::builder::Builder;
use crate::draw::LIMITS;
use crate::literal::{int, string};
use crate::productions::forms::bind;
use crate::shape::{closed_row, function_of, items, seq_of, set_of};
use crate::sites::{bare, children, replaced, sites};

type Bindings = [(Name, Value)];

/// Whether the result depends on an operation that TLC is documented to refuse.
pub fn must_fail(oracle: &mut Oracle, expr: &Expr, bindings: &Bindings) -> bool {
    sites(expr).into_iter().any(|site| {
        is_refused(oracle, bare(site), bindings)
            && (std::ptr::eq(site, expr) || matters(oracle, expr, site, bindings))
    })
}

fn is_refused(oracle: &mut Oracle, site: &Expr, bindings: &Bindings) -> bool {
    let operands = match &site.kind {
        ExprKind::Apply(..) | ExprKind::Field(..) => children(site),
        ExprKind::Bind(Binder::Choose, ..) => children(site)[..1].to_vec(),
        ExprKind::Case(arms, None) => arms.iter().map(|(guard, _)| guard).collect(),
        _ => return false,
    };
    let evaluation = oracle.evaluate(site, bindings);
    let overflows = match evaluation.outcome {
        Outcome::Value(Value::Int(number)) if number.to_i32().is_none() => true,
        Outcome::Undefined(_) => false,
        _ => return false,
    };
    let values = operands
        .iter()
        .map(|operand| oracle.value(operand, bindings));
    let Some(values) = values.collect::<Option<Vec<Value>>>() else {
        return false;
    };
    match (&site.kind, values.as_slice()) {
        (ExprKind::Apply(..), _) if overflows => true,
        (ExprKind::Apply(Op::Index, _), [function, key]) => lacks(function, key),
        (ExprKind::Field(_, name), [record]) => lacks(record, &Value::string(name)),
        (ExprKind::Apply(Op::Head | Op::Tail | Op::SubSeq, _), [Value::Tuple(_), ..]) => true,
        // TLC divides by a negative number, which TLA+ leaves open.
        (ExprKind::Apply(Op::Div, _), [_, divisor]) => *divisor == Value::int(0),
        (ExprKind::Apply(Op::Mod | Op::Power, _), [Value::Int(_), Value::Int(_)]) => true,
        (ExprKind::Apply(Op::Assert, _), [Value::Bool(false), _]) => true,
        (ExprKind::Case(..), guards) => guards.iter().all(|guard| *guard == Value::Bool(false)),
        (ExprKind::Bind(_, bounds, body), _) => {
            let exists = ExprKind::Bind(Binder::Exists, bounds.clone(), body.clone());
            oracle.value(&Expr::new(exists), bindings) == Some(Value::Bool(false))
        }
        _ => false,
    }
}

fn lacks(function: &Value, key: &Value) -> bool {
    matches!(function, Value::Tuple(_) | Value::Function(_)) && function.get(key).is_none()
}

/// Whether two values in the place of `site` give the whole different values.
fn matters(oracle: &mut Oracle, whole: &Expr, site: &Expr, bindings: &Bindings) -> bool {
    let numbers = [0, 1, 2, -1, 7].map(Value::int);
    let sequences = [0, 1, 2].map(|length| Value::tuple(numbers[..length].iter().cloned()));
    let probes = numbers.iter().chain(&sequences);
    let mut results = probes
        .chain(&[Value::Bool(true), Value::Bool(false)])
        .filter_map(|probe| oracle.value(&replaced(whole, site, &probe.to_expr()), bindings));
    let first = results.next();
    results.any(|other| Some(&other) != first.as_ref())
}

/// `whole` with an operation that fails in the place of one of its scalars, or such an operation
/// by itself.
pub fn planted(b: &mut Builder, whole: &Expr, ty: &Type) -> Option<Expr> {
    let scalar = |site: &'_ Expr| match site.kind {
        ExprKind::Int(_) => Some(Type::Int),
        ExprKind::Bool(_) => Some(Type::Bool),
        _ => None,
    };
    let mut scalars = sites(whole);
    scalars.retain(|site| scalar(site).is_some());
    match b.random.pick(&scalars).filter(|_| b.random.chance(0.8)) {
        Some(site) => Some(replaced(whole, site, &failing(b, &scalar(site)?)?)),
        None => failing(b, ty),
    }
}

fn failing(b: &mut Builder, ty: &Type) -> Option<Expr> {
    let size = 2 + b.random.below(9);
    Some(match (b.random.below(10), ty) {
        (0 | 1, Type::Int) => arithmetic(b, size),
        (2, Type::Int) => Expr::apply(Op::Len, [out_of_range(b, size)]),
        (0, Type::Bool) => {
            let condition = b.spell(&Value::Bool(false), ty, size);
            Expr::apply(Op::Assert, [condition, string("a")])
        }
        (3, _) => Expr::apply(Op::Head, [b.spell(&Value::tuple([]), &seq_of(ty), size)]),
        (4, _) => {
            let record = Type::Record(closed_row([("a".into(), ty.clone())]));
            let record = b.any(&record, size).expr;
            Expr::new(ExprKind::Field(Box::new(record), "b".into()))
        }
        (5, _) => {
            let (set, name) = (b.any(&set_of(ty), size).expr, b.fresh("x"));
            let absent = b.any(ty, 1).expr;
            let test = Expr::apply(Op::Equal, [Expr::name(name), absent]);
            bind(Binder::Choose, name, set, test)
        }
        (6, _) => {
            let guard = b.spell(&Value::Bool(false), &Type::Bool, size);
            Expr::new(ExprKind::Case(vec![(guard, b.any(ty, 1).expr)], None))
        }
        _ => {
            let (function, key) = match b.random.chance(0.4) {
                true => (seq_of(ty), Type::Int),
                false => {
                    let key = b.item_type();
                    (function_of(&key, ty), key)
                }
            };
            let (function, key) = (b.any(&function, size), b.any(&key, size / 2));
            let is_outside = lacks(&function.value, &key.value);
            is_outside.then(|| Expr::apply(Op::Index, [function.expr, key.expr]))?
        }
    })
}

/// A zero divisor, a negative exponent, or operands at the limits, which often overflow.
fn arithmetic(b: &mut Builder, size: usize) -> Expr {
    use Op::{Cardinality, Div, Minus, Mod, Negate, Plus, Power, Range, Times};
    let op = [Plus, Minus, Times, Negate, Div, Mod, Power, Cardinality][b.random.below(8)];
    let [first, second] = [0.8, 0.3].map(|chance| match b.random.chance(chance) {
        true => LIMITS[b.random.below(LIMITS.len())],
        false => b.random.within(-2..=2),
    });
    if op == Cardinality {
        let bounds = [first.min(second), first.max(second)].map(int);
        return Expr::apply(op, [Expr::apply(Range, bounds)]);
    }
    let operands = [first, second].map(|number| b.spell(&Value::int(number), &Type::Int, size / 2));
    Expr::apply(op, &operands[..if op == Negate { 1 } else { 2 }])
}

fn out_of_range(b: &mut Builder, size: usize) -> Expr {
    let sequence = b.any(&seq_of(&Type::Int), size);
    let length = items(&sequence.value).len() as i64;
    let bounds = [(0, length), (1, length + 1), (length + 1, length + 1)];
    match bounds[b.random.below(3)] {
        (0, 0) => Expr::apply(Op::Tail, [sequence.expr]),
        (from, to) => Expr::apply(Op::SubSeq, [sequence.expr, int(from), int(to)]),
    }
}
