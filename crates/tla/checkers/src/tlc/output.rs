//! Reads what TLC prints.

use gainsay_tla_generate::machine::Run;
use gainsay_tla_generate::{Entry, Expected, Route, Way};
use gainsay_tla_semantics::Value;

use super::fits_a_batch;
use super::value::{State, is_unlisted, read_value, states};
use crate::Answer;
use crate::answer::condense;

pub const SUCCESS: &str = "No error has been found";
pub const VIOLATION: &str = "violated";
/// A run with one state has generated it twice, unless it could take no step.
pub const TWO_STATES: &str = "2 states generated";

/// The exit status that TLC's `EC.ExitStatus` takes for a crash.
pub const CRASH: i32 = 255;

/// Exceptions that Java throws at a bug, where TLC's own ones report an error in the input.
pub const BUGS: [&str; 8] = [
    "NoSuchElementException",
    "NullPointerException",
    "ClassCastException",
    "IndexOutOfBoundsException",
    "NegativeArraySizeException",
    "ArithmeticException",
    "IllegalArgumentException",
    "WrongInvocationException",
];
const TAUTOLOGY: &str = "is a tautology";
/// Limits that TLC is allowed to have: of size, and on the shapes of temporal formulas.
const LIMITS: [&str; 7] = [
    "containing actions must be of forms",
    "cannot handle the temporal formula",
    TAUTOLOGY,
    "StackOverflowError",
    "OutOfMemoryError",
    "out of memory",
    "too many elements",
];

/// One line from the worker about one entry of a batch.
pub fn warm_answer(line: &str, entry: &Entry) -> Answer {
    let answer = line
        .strip_prefix("@value ")
        .and_then(|rest| rest.split_once(' '));
    let is_claim = matches!(entry.route.place(), Some(Way::Invariant | Way::Enabled));
    match answer {
        Some((verdict, _)) if is_claim => Answer::Verdict(verdict == "true"),
        Some((verdict, printed)) => value_answer(printed, verdict == "true"),
        None if line == "@vacuous" => Answer::Vacuous,
        None => failure(line.trim_start_matches("@error")),
    }
}

/// The answer of a whole run, from its output and its dump of states, with the text that it rests
/// on.
pub fn run_answer(output: &str, dump: &str, entry: Option<&Entry>) -> (Answer, Option<String>) {
    let error = output
        .split_once("Error: ")
        .or_else(|| output.split_once("***Parse Error"));
    let (holds, shown) = match error {
        None if output.contains(SUCCESS) => (true, dump),
        None => {
            let said = output.rsplit("Starting...").next().unwrap_or(output);
            return (ending(&condense(said)), None);
        }
        Some((_, error)) => match error.lines().next().unwrap_or_default() {
            first if first.contains(VIOLATION) => (false, error),
            first if first.ends_with("is false.") || first.ends_with("equal to FALSE") => {
                return (Answer::Verdict(false), None);
            }
            // That excuses no claim that is violated.
            first if first.contains(TAUTOLOGY) && entry.is_some_and(|it| !it.expected.holds()) => {
                return (Answer::Error(condense(first)), None);
            }
            _ => return (failure(message_in(error)), None),
        },
    };
    let (mut states, route) = (
        states(shown),
        entry.map(|entry| entry.route).unwrap_or_default(),
    );
    if entry.is_some_and(|entry| entry.machine().is_some()) {
        let last = states.last().map(|state| text_of(state));
        // While it checks liveness, TLC dumps a state again for its stuttering step.
        if holds && output.contains("Implied-temporal") {
            states.sort();
            states.dedup();
        }
        return (
            machine_answer(holds, dump, &states, route),
            last.filter(|_| !holds),
        );
    }
    let result = states
        .last()
        .into_iter()
        .flatten()
        .find(|(name, _)| *name == "result");
    match (result, route.place()) {
        (None, _) if holds => (Answer::Vacuous, None),
        (_, Some(Way::Next | Way::Primed)) if holds && !output.contains(TWO_STATES) => {
            (Answer::Vacuous, None)
        }
        (Some((_, printed)), None | Some(Way::Init | Way::Next | Way::Primed)) => (
            value_answer(printed, holds),
            Some(format!("result = {printed}")),
        ),
        _ => (Answer::Verdict(holds), None),
    }
}

/// Scripts go by the exit status, so a run with a planted error must not end with that of a success
/// or a crash, whatever it prints. A batch has no status.
pub fn by_status(answer: Answer, status: Option<i32>, output: &str, entry: &Entry) -> Answer {
    let (Answer::Error(message), Expected::Failure, false) =
        (&answer, &entry.expected, fits_a_batch(entry))
    else {
        return answer;
    };
    let stage = if !output.contains("Computing initial states") {
        "before the search"
    } else if output.contains("Implied-temporal") {
        "in the liveness check"
    } else if output.contains("unexpected exception") {
        "as an unexpected exception"
    } else {
        "in the search"
    };
    match status {
        Some(0) => Answer::Verdict(true),
        Some(CRASH) => Answer::Crash(format!(
            "An error escapes {stage} (exit status {CRASH}): {message}"
        )),
        _ => answer,
    }
}

fn text_of(state: &State) -> String {
    let lines = state
        .iter()
        .map(|(name, value)| format!("{name} = {value}"));
    Vec::from_iter(lines).join("/\\")
}

fn machine_answer(holds: bool, dump: &str, shown: &[State], route: Route) -> Answer {
    if is_unlisted(&dump.replace("/\\", "").replace(":\n", "")) {
        return Answer::Verdict(holds);
    }
    let record = |state: &State| {
        let field =
            |(name, value): &(&str, String)| Some((Value::string(name), read_value(value)?));
        let fields = state.iter().map(field).collect::<Option<Vec<_>>>();
        fields.map(Value::function).ok_or_else(|| text_of(state))
    };
    match shown
        .iter()
        .map(record)
        .collect::<Result<Vec<Value>, String>>()
    {
        Err(state) => Answer::Malformed(condense(&state)),
        Ok(states) => Answer::Run(Run {
            holds,
            trace: if holds { Vec::new() } else { states.clone() },
            states: holds.then_some(states),
            is_shortest: !route.has(Way::Workers),
        }),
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

/// Whether a message of TLC's is its parser's.
pub fn is_sanys(message: &str) -> bool {
    [
        "Parsing or semantic analysis failed",
        "Parse Error",
        "Was expecting",
        "Encountered \"",
    ]
    .iter()
    .any(|sign| message.contains(sign))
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
        None if is_unlisted(printed) => Answer::Verdict(holds),
        None => Answer::Malformed(condense(printed)),
    }
}
