//! Reads the values and the states that TLC prints.

use gainsay_base::Sources;
use gainsay_tla_semantics::Value;
use gainsay_tla_syntax::{Expr, ExprKind, Op, parse_expression};

/// Each variable of a state, and its value as printed.
pub type State<'a> = Vec<(&'a str, String)>;

/// The states in a dump or a trace. Each ends at an empty line.
pub fn states(text: &str) -> Vec<State<'_>> {
    let (mut states, mut state): (Vec<State>, State) = Default::default();
    for line in text.lines().chain([""]) {
        let assignment = line.trim_start_matches("/\\ ").split_once(" = ");
        let is_variable = |name: &str| {
            name == "result"
                || name
                    .strip_prefix('v')
                    .is_some_and(|it| it.parse::<u8>().is_ok())
        };
        match (
            assignment.filter(|(name, _)| is_variable(name)),
            state.last_mut(),
        ) {
            (Some((name, value)), _) => state.push((name, value.to_owned())),
            (None, Some(_)) if line.trim().is_empty() => states.push(std::mem::take(&mut state)),
            (None, Some((_, value))) => *value += &format!(" {line}"),
            (None, None) => {}
        }
    }
    states
}

/// Whether TLC has printed a set by its construction, as it does if it cannot list it.
pub fn is_unlisted(printed: &str) -> bool {
    let signs = [
        "Nat", "Int", "STRING", "Seq(", "SUBSET", "UNION", "\\", " -> ", ": ",
    ];
    signs.iter().any(|sign| printed.contains(sign))
}

/// A value as TLC and gainsay print it. A repeated element or key makes it none: TLC has then
/// failed to see that two values are one.
pub fn read_value(printed: &str) -> Option<Value> {
    let mut sources = Sources::default();
    let source = sources.add("a value", printed);
    literal(&parse_expression(&sources, source).ok()?)
}

fn literal(expr: &Expr) -> Option<Value> {
    let all = |items: &[Expr]| items.iter().map(literal).collect::<Option<Vec<Value>>>();
    let (name, operands) = match &expr.kind {
        ExprKind::Bool(truth) => return Some(Value::Bool(*truth)),
        ExprKind::Int(number) => return Some(Value::Int(number.clone())),
        ExprKind::Str(text) => return Some(Value::Str(text.clone())),
        ExprKind::Apply(Op::TupleOf, items) => return Some(Value::tuple(all(items)?)),
        ExprKind::Apply(Op::SetOf, elements) => return crate::distinct::set(all(elements)?),
        ExprKind::Record(fields) => {
            let pairs = fields
                .iter()
                .map(|(name, value)| Some((Value::string(name), literal(value)?)));
            return crate::distinct::function(pairs.collect::<Option<_>>()?);
        }
        ExprKind::Call(name, operands) => (name.as_str(), all(operands)?),
        _ => return None,
    };
    match (name, operands.as_slice()) {
        ("-.", [Value::Int(number)]) => Some(Value::Int(-number)),
        ("-", [Value::Int(left), Value::Int(right)]) => Some(Value::Int(left - right)),
        ("..", [Value::Int(low), Value::Int(high)]) => {
            let (low, high) = (low.to_i64()?, high.to_i64()?);
            (high.saturating_sub(low) < 100_000).then(|| Value::set((low..=high).map(Value::int)))
        }
        (":>", [key, result]) => Some(Value::function([(key.clone(), result.clone())])),
        ("@@", [first, second]) => {
            crate::distinct::function([first.pairs()?, second.pairs()?].concat())
        }
        _ => None,
    }
}
