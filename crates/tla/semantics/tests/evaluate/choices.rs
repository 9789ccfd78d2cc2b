//! Random expressions that choose from subsets of `1..3`, against the same expressions under each of
//! the 24 ways to make those choices.

use gainsay_base::Random;
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::evaluate::{Evaluator, Outcome};
use gainsay_tla_syntax::Name;

use crate::session::{STEPS, Session};

const CHOICE: &str = "Pick(S) == CHOOSE x \\in S : TRUE";
const TABLE: &str = "CONSTANT Table Pick(S) == Table[S]";

/// In a form, `#` stands for an integer, `$` for a subset of `1..3`, `?` for a Boolean, and `~` for
/// a fresh name. A name of the form's own is in scope after the next `^`.
const INTEGERS: [&str; 22] = [
    "Pick($)",
    "Pick($)",
    "Pick($ \\cup {2})",
    "# + #",
    "# - #",
    "# * 0",
    "# % 2",
    "6 \\div #",
    "Max(#, #)",
    "First(#, #)",
    "Choice(?, #, #)",
    "IF ? THEN # ELSE #",
    "LET ~ == # IN ^#",
    "LET ~ == # IN ^# - ~",
    "[~ \\in 1..3 |-> ^#][Pick(1..3)]",
    "LET f~ == [~ \\in 1..2 |-> ^#] IN f~[1] + f~[2] - f~[1]",
    "Sum($)",
    "Alternating($)",
    "GcdOf($)",
    "Len(Listed($))",
    "Cardinality({# : unused~ \\in $})",
    "Reduce(LAMBDA r~, ~ : r~ + ^#, $, 0)",
];
const SETS: [&str; 6] = [
    "1..3",
    "{1, 2}",
    "{2, 3}",
    "$ \\ {#}",
    "{~ \\in $ : ^?}",
    "$ \\cap $",
];
const BOOLEANS: [&str; 7] = [
    "# = #",
    "# > 0",
    "# < 3",
    "? /\\ ?",
    "? \\/ ?",
    "\\A ~ \\in $ : ^?",
    "AllPositive($)",
];

struct Writer {
    random: Random,
    names_used: usize,
}

impl Writer {
    fn write(&mut self, sort: char, depth: u32, mut names: Vec<String>) -> String {
        let forms: &[&str] = match (sort, depth) {
            ('#', 0) if !names.is_empty() && self.random.chance(0.6) => {
                return self.random.pick(&names).unwrap().clone();
            }
            ('#', 0) => &["1", "2", "Pick(1..3)", "Pick({1, 2})"],
            ('$', 0) => &SETS[..3],
            (_, 0) => &BOOLEANS[..3],
            ('#', _) => &INTEGERS,
            ('$', _) => &SETS,
            _ => &BOOLEANS,
        };
        self.names_used += 1;
        let name = format!("n{}", self.names_used);
        let mut text = String::new();
        let outer = names.len();
        for character in self.random.pick(forms).unwrap().chars() {
            match character {
                '~' => text += &name,
                '^' => names.push(name.clone()),
                '#' | '$' | '?' => {
                    let depth = self
                        .random
                        .below(depth.max(1) as usize)
                        .max(depth as usize / 2) as u32;
                    text += &format!("({})", self.write(character, depth, names.clone()));
                    names.truncate(outer);
                }
                _ => text.push(character),
            }
        }
        text
    }
}

fn tables() -> Vec<Value> {
    let subsets: [&[i64]; 7] = [&[1], &[2], &[3], &[1, 2], &[1, 3], &[2, 3], &[1, 2, 3]];
    let table = |mut rank: usize| {
        Value::function(subsets.map(|subset| {
            let chosen = subset[rank % subset.len()];
            rank /= subset.len();
            (
                Value::set(subset.iter().copied().map(Value::int)),
                Value::int(chosen),
            )
        }))
    };
    (0..24).map(table).collect()
}

#[test]
fn the_outcome_sums_up_all_choice_functions() {
    let module = include_str!("cases/Cases.tla").replace("CHOOSE y \\in S : TRUE", "Pick(S)");
    let (choosing, tabled) = (
        Session::of(&module),
        Session::of(&module.replace(CHOICE, TABLE)),
    );
    let (mut evaluator, mut reference) =
        (Evaluator::new(&choosing.spec), Evaluator::new(&tabled.spec));
    let tables = tables();
    let mut counts = [0; 3];
    for index in 0..2000 {
        let text = Writer {
            random: Random::new(4, index),
            names_used: 0,
        }
        .write('#', 4, Vec::new());
        let expr = tabled.parse(&text);
        let mut results: Vec<Option<Value>> = tables
            .iter()
            .map(|table| [(Name::from("Table"), table.clone())])
            .map(|bindings| reference.evaluate(&expr, &bindings, STEPS).outcome.value())
            .collect();
        results.dedup();
        match (
            evaluator
                .evaluate(&choosing.parse(&text), &[], STEPS)
                .outcome,
            &results[..],
        ) {
            (Outcome::Value(value), [Some(only)]) if value == *only => counts[0] += 1,
            (Outcome::Undefined(_), [None]) => counts[1] += 1,
            (Outcome::Unspecified(_), [_, _, ..]) => counts[2] += 1,
            (outcome, _) => panic!("{text}\nis {outcome}, but the tables give {results:?}"),
        }
    }
    assert!(counts.iter().all(|count| *count > 20), "{counts:?}");
}
