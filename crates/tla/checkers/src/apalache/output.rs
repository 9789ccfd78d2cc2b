//! Reads Apalache's log and its traces. Its exit codes each cover several outcomes, so they are
//! not used.

use gainsay_base::Integer;
use gainsay_tla_generate::Entry;
use gainsay_tla_semantics::Value;
use serde_json::Value as Json;

use super::module::result_name;
use crate::answer::condense;
use crate::{Answer, Attempt};

/// What Apalache says when it meets a limit that its manual states, or one of size.
const LIMITS: [&str; 8] = [
    "known limitation",
    "Known limitation",
    "Expected a constant integer range",
    "Trying to expand a set of functions",
    "Annotation required",
    "You may need to annotate",
    "OutOfMemoryError",
    "StackOverflowError",
];

/// What one run says about its entries. `trace` is the example or counterexample in ITF.
pub fn read(log: &str, trace: Option<&str>, entries: &[&Entry]) -> Attempt {
    let Some((_, outcome)) = log.split_once("The outcome is: ") else {
        return Attempt::Failed(failure(log));
    };
    let outcome = outcome.split_whitespace().next().unwrap_or_default();
    let values = trace.and_then(|trace| results(trace, entries.len()));
    match (outcome, values) {
        ("NoError", Some(values)) => Attempt::Answers(
            values
                .into_iter()
                .map(|value| Some(Answer::Value { value, holds: true }))
                .collect(),
        ),
        ("Error", Some(values)) => violation(values, entries),
        ("Deadlock", _) => Attempt::Failed(Answer::Vacuous),
        _ if log.contains("TIMEOUT") => Attempt::Failed(Answer::Timeout),
        _ => Attempt::Failed(Answer::Inconclusive(format!("the outcome is {outcome}"))),
    }
}

/// A counterexample convicts the entries whose values are wrong in it. It acquits none, since
/// another state may show another entry wrong.
fn violation(values: Vec<Value>, entries: &[&Entry]) -> Attempt {
    let wrong = |(value, entry): (&Value, &&Entry)| {
        (*value != entry.expected).then(|| Answer::Value {
            value: value.clone(),
            holds: false,
        })
    };
    let answers: Vec<Option<Answer>> = values.iter().zip(entries).map(wrong).collect();
    match answers.iter().any(Option::is_some) {
        true => Attempt::Answers(answers),
        false => Attempt::Failed(Answer::Value {
            value: values[0].clone(),
            holds: false,
        }),
    }
}

/// The first error in the log, and the place in Apalache that threw it, if the log has that.
fn failure(log: &str) -> Answer {
    let from_error = log
        .lines()
        .skip_while(|line| !line.contains(" E@") && !line.contains("Exception"));
    let mut said: Vec<&str> = from_error
        .take(2)
        .map(|line| line.split(" E@").next().unwrap_or(line))
        .collect();
    said.retain(|line| {
        !line.contains("AdaptedException") && !line.contains(" I@") && !line.starts_with('\t')
    });
    let root_cause = log.rsplit("Caused by: ").next().unwrap_or(log);
    let frame = root_cause
        .lines()
        .find(|line| line.starts_with("\tat at.forsyte."));
    // An exception that the pass executor has wrapped no longer says where it came from.
    let frame = frame.filter(|frame| !frame.contains("PassChainExecutor"));
    let message = condense(&said.join(" "));
    let is_crash = log.contains("Please report");
    match frame {
        _ if LIMITS.iter().any(|limit| log.contains(limit)) => Answer::Inconclusive(message),
        Some(frame) => Answer::Crash(format!("{message} {}", frame.trim())),
        None if is_crash => Answer::Crash(message),
        None if log.contains("EXITCODE") => Answer::Error(message),
        None => Answer::Crash(format!("{}. {message}", Answer::JVM_ENDED)),
    }
}

pub fn printed_result(trace: &str) -> Option<String> {
    Some(first_state(trace)?.get("result")?.to_string())
}

fn first_state(trace: &str) -> Option<Json> {
    let mut trace: Json = serde_json::from_str(trace).ok()?;
    Some(trace.get_mut("states")?.get_mut(0)?.take())
}

/// The value of each entry in the trace's first state.
fn results(trace: &str, count: usize) -> Option<Vec<Value>> {
    let state = first_state(trace)?;
    (0..count)
        .map(|number| value(state.get(result_name(number, count).as_str())?))
        .collect()
}

/// A trace may list one element several times, which says nothing of the encoding's soundness.
fn value(json: &Json) -> Option<Value> {
    let all = |items: &Json| {
        items
            .as_array()?
            .iter()
            .map(value)
            .collect::<Option<Vec<Value>>>()
    };
    let fields = match json {
        Json::Bool(truth) => return Some(Value::Bool(*truth)),
        Json::String(text) => return Some(Value::string(text)),
        Json::Object(fields) => fields,
        _ => return all(json).map(Value::tuple),
    };
    let pair = |pair: &Json| Some((value(pair.get(0)?)?, value(pair.get(1)?)?));
    let field = |(name, inner): (&String, &Json)| Some((Value::string(name), value(inner)?));
    let (first, inner) = fields.iter().next()?;
    Some(match first.as_str() {
        "#bigint" => Value::Int(Integer::parse(inner.as_str()?, 10)?),
        "#set" => Value::set(all(inner)?),
        "#tup" => Value::tuple(all(inner)?),
        "#map" => Value::function(
            inner
                .as_array()?
                .iter()
                .map(pair)
                .collect::<Option<Vec<_>>>()?,
        ),
        "#unserializable" => return None,
        _ => Value::function(fields.iter().map(field).collect::<Option<Vec<_>>>()?),
    })
}
