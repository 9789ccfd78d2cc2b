//! How a checker's answer is stored.

use gainsay_tla_checkers::Answer;
use gainsay_tla_checkers::tlc::read_value;
use gainsay_tla_generate::machine::Run;
use gainsay_tla_semantics::Value;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum StoredAnswer {
    Value {
        value: String,
        holds: bool,
    },
    Verdict {
        holds: bool,
    },
    Run {
        holds: bool,
        states: Option<Vec<String>>,
        trace: Vec<String>,
        is_shortest: bool,
    },
    Malformed {
        text: String,
    },
    Vacuous,
    Error {
        message: String,
    },
    Crash {
        message: String,
    },
    Timeout,
    Inconclusive {
        message: String,
    },
}

impl From<&Answer> for StoredAnswer {
    fn from(answer: &Answer) -> StoredAnswer {
        match answer.clone() {
            Answer::Value { value, holds } => StoredAnswer::Value {
                value: value.to_string(),
                holds,
            },
            Answer::Verdict(holds) => StoredAnswer::Verdict { holds },
            Answer::Run(run) => StoredAnswer::Run {
                holds: run.holds,
                states: run.states.as_deref().map(texts),
                trace: texts(&run.trace),
                is_shortest: run.is_shortest,
            },
            Answer::Malformed(text) => StoredAnswer::Malformed { text },
            Answer::Vacuous => StoredAnswer::Vacuous,
            Answer::Error(message) => StoredAnswer::Error { message },
            Answer::Crash(message) => StoredAnswer::Crash { message },
            Answer::Timeout => StoredAnswer::Timeout,
            Answer::Inconclusive(message) => StoredAnswer::Inconclusive { message },
        }
    }
}

impl From<&StoredAnswer> for Answer {
    fn from(answer: &StoredAnswer) -> Answer {
        match answer.clone() {
            StoredAnswer::Value { value, holds } => {
                read_value(&value).map_or(Answer::Malformed(value), |value| Answer::Value {
                    value,
                    holds,
                })
            }
            StoredAnswer::Verdict { holds } => Answer::Verdict(holds),
            StoredAnswer::Run {
                holds,
                states,
                trace,
                is_shortest,
            } => Answer::Run(Run {
                holds,
                states: states.as_deref().map(values),
                trace: values(&trace),
                is_shortest,
            }),
            StoredAnswer::Malformed { text } => Answer::Malformed(text),
            StoredAnswer::Vacuous => Answer::Vacuous,
            StoredAnswer::Error { message } => Answer::Error(message),
            StoredAnswer::Crash { message } => Answer::Crash(message),
            StoredAnswer::Timeout => Answer::Timeout,
            StoredAnswer::Inconclusive { message } => Answer::Inconclusive(message),
        }
    }
}

fn texts(states: &[Value]) -> Vec<String> {
    states.iter().map(Value::to_string).collect()
}

fn values(states: &[String]) -> Vec<Value> {
    states
        .iter()
        .filter_map(|state| read_value(state))
        .collect()
}
