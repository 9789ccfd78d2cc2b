//! Reads Apalache's log and its traces. Its exit codes each cover several outcomes, so they are
//! not used.

use gainsay_base::Integer;
use gainsay_tla_generate::machine::Run;
use gainsay_tla_generate::{Entry, Variable};
use gainsay_tla_semantics::Value;
use serde_json::Value as Json;

use super::module::result_name;
use crate::answer::condense;
use crate::{Answer, Attempt};

/// What Apalache says when it meets a limit that its manual states, or one of size.
const LIMITS: [&str; 10] = [
    "Lexical error",
    "known limitation",
    "Known limitation",
    "Expected a constant integer range",
    "Trying to expand a set of functions",
    "Cardinality expected a finite set, found: FinFunSet",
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
        ("NoError" | "Error", _) if entries[0].machine().is_some() => {
            Attempt::Failed(run(outcome == "NoError", trace, entries[0]))
        }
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
        (Some(value) != entry.expected.value()).then(|| Answer::Value {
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

/// The last variable of the trace's last state, as it stands there.
pub fn printed_state(trace: &str) -> Option<String> {
    let last = states(trace)?.pop()?;
    let is_own = |name: &&String| *name == "result" || name.starts_with('v');
    let name = last.as_object()?.keys().filter(is_own).min()?;
    Some(format!("\"{name}\":{}", last[name]))
}

fn states(trace: &str) -> Option<Vec<Json>> {
    let mut trace: Json = serde_json::from_str(trace).ok()?;
    Some(std::mem::take(trace.get_mut("states")?.as_array_mut()?))
}

/// The value of each entry in the trace's last state.
fn results(trace: &str, count: usize) -> Option<Vec<Value>> {
    let state = states(trace)?.pop()?;
    (0..count)
        .map(|number| value(state.get(result_name(number, count).as_str())?))
        .collect()
}

/// Apalache tries the lengths in turn, so its counterexample is a shortest one.
fn run(holds: bool, trace: Option<&str>, machine: &Entry) -> Answer {
    let record = |state: &Json| {
        let field = |held: &Variable| {
            Some((
                Value::string(&held.name),
                value(state.get(held.name.as_str())?)?,
            ))
        };
        Some(Value::function(
            machine
                .variables
                .iter()
                .map(field)
                .collect::<Option<Vec<_>>>()?,
        ))
    };
    let trace = trace
        .and_then(states)
        .and_then(|states| states.iter().map(record).collect());
    trace.map_or(Answer::Verdict(holds), |trace| {
        Answer::Run(Run {
            holds,
            states: None,
            trace,
            is_shortest: true,
        })
    })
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
