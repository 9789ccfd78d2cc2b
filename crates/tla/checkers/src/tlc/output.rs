//! Reads what TLC prints.

use gainsay_base::Sources;
use gainsay_tla_semantics::Value;
use gainsay_tla_syntax::{Expr, ExprKind, parse_expression};

use crate::Answer;
use crate::answer::condense;

/// Exceptions that Java throws at a bug, where TLC's own ones report an error in the input.
const BUGS: [&str; 7] = [
    "NullPointerException",
    "ClassCastException",
    "IndexOutOfBoundsException",
    "NegativeArraySizeException",
    "ArithmeticException",
    "IllegalArgumentException",
    "WrongInvocationException",
];
/// Limits of size that TLC is allowed to have.
const LIMITS: [&str; 4] = [
    "StackOverflowError",
    "OutOfMemoryError",
    "out of memory",
    "too many elements",
];

/// One line from the worker about one entry.
pub fn warm_answer(line: &str) -> Answer {
    match line
        .strip_prefix("@value ")
        .and_then(|rest| rest.split_once(' '))
    {
        Some((verdict, printed)) => value_answer(printed, verdict == "true"),
        None => failure(line.trim_start_matches("@error")),
    }
}

/// From the stock tool's output and its dump of states. Its exit code cannot be relied on.
pub fn stock_answer(output: &str, states: &str) -> Answer {
    let Some((_, error)) = output
        .split_once("Error: ")
        .or_else(|| output.split_once("***Parse Error"))
    else {
        return match (
            output.contains("No error has been found"),
            result_in(states),
        ) {
            (true, Some(printed)) => value_answer(&printed, true),
            (true, None) => Answer::Vacuous,
            (false, _) => ending(&condense(
                output.rsplit("Starting...").next().unwrap_or(output),
            )),
        };
    };
    match result_in(error).filter(|_| error.starts_with("Invariant Inv is violated")) {
        Some(printed) => value_answer(&printed, false),
        None => failure(message_in(error)),
    }
}

/// The error without TLC's preamble, and without the positions and statistics after it.
fn message_in(error: &str) -> &str {
    let error = error.rsplit("The exception was a ").next().unwrap_or(error);
    let ends = [
        "\nError: The error occurred",
        "\nWhile working on",
        "\nFinished in",
        "states generated",
    ];
    &error[..ends
        .iter()
        .filter_map(|end| error.find(end))
        .min()
        .unwrap_or(error.len())]
}

/// The printed value of `result` in the first state in `text`.
pub fn result_in(text: &str) -> Option<String> {
    let (_, rest) = text.split_once("result = ")?;
    let lines = rest
        .lines()
        .take_while(|line| !line.trim().is_empty() && !line.starts_with("/\\"));
    Some(lines.collect::<Vec<_>>().join(" "))
}

pub fn failure(message: &str) -> Answer {
    let mentions = |words: &[&str]| words.iter().any(|word| message.contains(word));
    let answer = match (mentions(&LIMITS), mentions(&BUGS)) {
        (true, _) => Answer::Inconclusive,
        (false, true) => Answer::Crash,
        (false, false) => Answer::Error,
    };
    answer(condense(message))
}

/// The JVM ended without an answer, after this output.
pub fn ending(output: &str) -> Answer {
    match failure(output) {
        limit @ Answer::Inconclusive(_) => limit,
        _ => Answer::Crash(condense(&format!("{}. {output}", Answer::JVM_ENDED))),
    }
}

fn value_answer(printed: &str, holds: bool) -> Answer {
    match read_value(printed) {
        Some(value) => Answer::Value { value, holds },
        None => Answer::Malformed(condense(printed)),
    }
}

/// A value as TLC and gainsay print it. A repeated element or key makes it none: TLC has then
/// failed to see that two values are one.
pub fn read_value(printed: &str) -> Option<Value> {
    let mut sources = Sources::default();
    let source = sources.add("a value", printed);
    literal(&parse_expression(&sources, source).ok()?)
}

fn literal(expr: &Expr) -> Option<Value> {
    use gainsay_tla_syntax::Op;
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
            (high - low < 100_000).then(|| Value::set((low..=high).map(Value::int)))
        }
        (":>", [key, result]) => Some(Value::function([(key.clone(), result.clone())])),
        ("@@", [first, second]) => {
            crate::distinct::function([first.pairs()?, second.pairs()?].concat())
        }
        _ => None,
    }
}
