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
    /// The fixed words that a message starts with, and the class that threw it.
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

    pub fn ends_the_worker(&self) -> bool {
        self.kind == Kind::Hang || self.gist.starts_with(Answer::JVM_ENDED)
    }

    /// Whether the stock tool's symptom bears this one out. It words its errors differently.
    pub fn is_borne_out_by(&self, stock: &Symptom) -> bool {
        let is_failure = |kind| matches!(kind, Kind::FalseError | Kind::Crash);
        self.kind == stock.kind || (is_failure(self.kind) && is_failure(stock.kind))
    }
}

fn gist(message: &str) -> String {
    const WORDS: usize = 8;
    let (text, frame) = message
        .rsplit_once(" at at.forsyte.")
        .unwrap_or((message, ""));
    let class = frame
        .split('(')
        .next()
        .and_then(|path| path.rsplit('.').nth(1));
    let words = text
        .split_whitespace()
        .map(|word| word.trim_end_matches([':', ',', '.']));
    let is_place = |word: &&str| word.contains(['.', '>']);
    // A value has a digit, a bracket, a quote, or only capitals.
    let is_prose = |word: &&str| {
        word.chars()
            .all(|character| character.is_ascii_alphabetic() || character == '-')
            && (word.len() == 1 || word.contains(char::is_lowercase))
    };
    let opening = words
        .filter(|word| !is_place(word))
        .take_while(is_prose)
        .take(WORDS);
    opening.chain(class).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::gist;

    #[test]
    fn a_gist_leaves_out_places_and_values() {
        let cases = [
            (
                "<unknown>: checker error: Unexpected test over PowSet[Set(Int)]",
                "checker error Unexpected test over",
            ),
            (
                "M.tla:3:1-3:9: checker error: Unexpected test over Set(Str)",
                "checker error Unexpected test over",
            ),
            (
                "util.Assert$TLCRuntimeException: Attempted to apply TRUE to 1",
                "Attempted to apply",
            ),
            (
                "scala.MatchError: 7 at at.forsyte.rules.SetRule.apply(SetRule.scala:32)",
                "SetRule",
            ),
        ];
        for (message, expected) in cases {
            assert_eq!(gist(message), expected);
        }
    }
}
