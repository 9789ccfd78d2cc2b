//! The expression that spells a value most plainly.

use gainsay_tla_syntax::{Binder, Bound, Expr, ExprKind, Name, Op, Pattern};

use super::{Ranges, Set, Value};

/// The words that SANY does not accept as the name of a field.
const KEYWORDS: &str = "ACTION ASSUME ASSUMPTION AXIOM BOOLEAN BY CASE CHOOSE CONSTANT CONSTANTS \
    COROLLARY DEF DEFINE DEFS DOMAIN ELSE ENABLED EXCEPT EXTENDS FALSE HAVE HIDE IF IN INSTANCE \
    LAMBDA LEMMA LET LOCAL MODULE NEW OBVIOUS OMITTED ONLY OTHER PICK PROOF PROPOSITION PROVE QED \
    RECURSIVE STATE STRING SUBSET SUFFICES TAKE TEMPORAL THEN THEOREM TRUE UNCHANGED UNION USE \
    VARIABLE VARIABLES WITH WITNESS";

/// The name by which a record can spell `key`.
pub(super) fn field_name(key: &Value) -> Option<&str> {
    let Value::Str(text) = key else {
        return None;
    };
    let is_word = text.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
        && text.bytes().any(|b| b.is_ascii_alphabetic());
    let is_reserved = text.starts_with(char::is_uppercase)
        && (text.starts_with("WF_")
            || text.starts_with("SF_")
            || KEYWORDS.split(' ').any(|keyword| keyword == &**text));
    (is_word && !is_reserved).then_some(text)
}

impl Value {
    /// Its literal. A function that is neither a tuple nor a record is spelled with `:>` and `@@`.
    pub fn to_expr(&self) -> Expr {
        match self {
            Value::Bool(truth) => Expr::new(ExprKind::Bool(*truth)),
            Value::Int(number) => Expr::new(ExprKind::Int(number.clone())),
            Value::Str(text) => Expr::new(ExprKind::Str(text.clone())),
            Value::Model(name) => Expr::name(*name),
            Value::Set(elements) => collection(Op::SetOf, elements),
            Value::Tuple(items) => collection(Op::TupleOf, items),
            Value::Function(pairs) => match fields(pairs, Value::to_expr) {
                Some(fields) => Expr::new(ExprKind::Record(fields)),
                None => join(Op::Merge, pairs.iter().map(singleton).collect()),
            },
            Value::Infinite(set) => set_literal(&set.0),
        }
    }
}

fn collection(op: Op, items: &[Value]) -> Expr {
    Expr::apply(op, items.iter().map(Value::to_expr).collect::<Vec<_>>())
}

fn singleton((key, result): &(Value, Value)) -> Expr {
    Expr::apply(Op::MapsTo, [key.to_expr(), result.to_expr()])
}

fn fields<T>(pairs: &[(Value, T)], spell: fn(&T) -> Expr) -> Option<Vec<(Name, Expr)>> {
    let names = pairs.iter().map(|(key, _)| field_name(key).map(Name::from));
    let names: Vec<Name> = names.collect::<Option<_>>()?;
    let contents = pairs.iter().map(|(_, content)| spell(content));
    Some(names.into_iter().zip(contents).collect())
}

/// Joins operands by an associative operator. Long lists are halved to keep the tree shallow.
fn join(op: Op, mut operands: Vec<Expr>) -> Expr {
    if operands.len() > 32 {
        let second_half = operands.split_off(operands.len() / 2);
        return Expr::apply(op, [join(op, operands), join(op, second_half)]);
    }
    operands
        .into_iter()
        .reduce(|left, right| Expr::apply(op, [left, right]))
        .unwrap_or_else(|| Expr::apply(Op::TupleOf, []))
}

fn set_literal(set: &Set) -> Expr {
    let op = match set {
        Set::Listed(elements) => return collection(Op::SetOf, elements),
        Set::Integers(ranges) => return integers_literal(ranges),
        Set::Product(factors) => return product_literal(factors),
        Set::Filter(..) => unreachable!("a value holds no filter"),
        Set::Strings => Op::Strings,
        Set::Sequences(_) => Op::Sequences,
        Set::Powerset(_) => Op::Powerset,
        Set::Functions(_) => Op::FunctionSet,
        Set::Union(_) => Op::Cup,
        Set::Intersection(_) => Op::Cap,
        Set::Difference(_) => Op::SetMinus,
    };
    Expr::apply(op, set.parts().map(set_literal).collect::<Vec<_>>())
}

fn integers_literal(ranges: &Ranges) -> Expr {
    let ends = ranges.ends();
    let [naturals, integers] = [Op::Naturals, Op::Integers].map(|op| Expr::apply(op, []));
    let mut literal = match (ends.contains(&(-1).into()), ends.contains(&0.into())) {
        (false, false) => Expr::apply(Op::SetOf, []),
        (false, true) => naturals,
        (true, false) => Expr::apply(Op::SetMinus, [integers, naturals]),
        (true, true) => integers,
    };
    for (op, more, fewer) in [(Op::SetMinus, &ends, ranges), (Op::Cup, ranges, &ends)] {
        let difference = more.combine(fewer, |more, fewer| more && !fewer);
        let intervals = difference.intervals().map(|(low, high)| {
            if low == high {
                return collection(Op::SetOf, &[Value::Int(low)]);
            }
            collection(Op::Range, &[Value::Int(low), Value::Int(high)])
        });
        let intervals: Vec<Expr> = intervals.collect();
        if !intervals.is_empty() {
            literal = Expr::apply(op, [literal, join(Op::Cup, intervals)]);
        }
    }
    literal
}

fn product_literal(factors: &[(Value, Set)]) -> Expr {
    let (keys, sets): (Vec<Value>, Vec<Expr>) = factors
        .iter()
        .map(|(key, set)| (key.clone(), set_literal(set)))
        .unzip();
    if keys.len() > 1
        && keys
            .iter()
            .cloned()
            .eq((1..).map(Value::int).take(keys.len()))
    {
        return Expr::apply(Op::Product, sets);
    }
    if let Some(fields) = fields(factors, set_literal) {
        return Expr::new(ExprKind::RecordSet(fields));
    }
    let domain = collection(Op::SetOf, &keys);
    if factors.iter().all(|(_, set)| *set == factors[0].1) {
        return Expr::apply(Op::FunctionSet, [domain, set_literal(&factors[0].1)]);
    }
    let function = Name::from("function");
    let conditions = keys.iter().zip(&sets).map(|(key, set)| {
        let result = Expr::apply(Op::Index, [Expr::name(function), key.to_expr()]);
        Expr::apply(Op::In, [result, set.clone()])
    });
    let condition = Expr::apply(Op::And, conditions.collect::<Vec<_>>());
    let bound = Bound {
        pattern: Pattern::Name(function),
        set: Some(Expr::apply(Op::FunctionSet, [domain, join(Op::Cup, sets)])),
        span: condition.span,
    };
    Expr::new(ExprKind::Bind(
        Binder::Filter,
        vec![bound],
        Box::new(condition),
    ))
}
