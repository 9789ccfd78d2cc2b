//! How a wrong answer shows, with all that is particular to one entry left out.

use gainsay_tla_checkers::Answer;
use gainsay_tla_semantics::Value;
use serde::{Deserialize, Serialize};

use crate::CheckerName;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    WrongValue,
    WrongVerdict,
    FalseError,
    MissedError,
    Crash,
    Hang,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Symptom {
    pub kind: Kind,
    /// The fixed words that a message starts with, and the method that threw it.
    pub gist: String,
}

impl Symptom {
    /// None if the answer is right or says nothing. Apalache may take any time over a small entry,
    /// while TLC gets only entries that are known to be little work.
    pub fn of(checker: CheckerName, answer: &Answer, expected: &Value) -> Option<Symptom> {
        let (kind, gist) = match answer {
            Answer::Value { value, .. } if value != expected => (Kind::WrongValue, String::new()),
            Answer::Value { holds: false, .. } => (Kind::WrongVerdict, String::new()),
            Answer::Malformed(_) => (Kind::WrongValue, String::new()),
            Answer::Vacuous => (Kind::WrongVerdict, "vacuous".to_owned()),
            Answer::Error(message) => (Kind::FalseError, gist(message)),
            Answer::Crash(message) => (Kind::Crash, gist(message)),
            Answer::Timeout if checker == CheckerName::Tlc => (Kind::Hang, String::new()),
            Answer::Value { .. } | Answer::Timeout | Answer::Inconclusive(_) => return None,
        };
        Some(Symptom { kind, gist })
    }

    /// Whether the stock tool's symptom bears this one out. It words its errors differently.
    pub fn is_borne_out_by(&self, stock: &Symptom) -> bool {
        let is_failure = |kind| matches!(kind, Kind::FalseError | Kind::Crash);
        self.kind == stock.kind || (is_failure(self.kind) && is_failure(stock.kind))
    }
}

fn gist(message: &str) -> String {
    const WORDS: usize = 7;
    let (text, frame) = message
        .rsplit_once(" at at.forsyte.")
        .unwrap_or((message, ""));
    let method = frame
        .split('(')
        .next()
        .and_then(|path| path.rsplit('.').nth(1))
        .unwrap_or_default();
    let is_word = |word: &&str| {
        word.chars()
            .all(|character| character.is_ascii_lowercase() || character == '-')
    };
    let words = text
        .split_whitespace()
        .map(|word| word.trim_end_matches([':', ',', '.']));
    let is_place = |word: &&str| {
        word.contains(['.', '<', '>', ':', '[']) || word.starts_with(char::is_uppercase)
    };
    let opening = words.skip_while(is_place).take_while(is_word).take(WORDS);
    opening
        .chain([method])
        .collect::<Vec<_>>()
        .join(" ")
        .trim()
        .to_owned()
}
