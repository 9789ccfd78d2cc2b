//! Random texts without parentheses, whose reading rests on precedence and on columns alone.

use gainsay_base::Random;

const BULLETS: &[&str] = &[r"/\", r"\/"];
const PREFIXES: &[&str] = &[
    "~",
    "-",
    "[]",
    "SUBSET",
    "DOMAIN",
    "ENABLED",
    "l ::",
    r"\E x :",
    "IF a THEN b ELSE",
    "CASE a ->",
];
const SUFFIXES: &[&str] = &["'", "[1]", ".f", "^+"];
const INFIXES: &[&str] = &[
    r"/\", r"/\", r"\/", r"\/", "=>", "<=>", "=", r"\in", r"\cdot", "@@", r"\cup", r"\", "..", "+",
    "-", "%", r"\X", "*", "^", "[] b ->",
];

pub fn text(index: u64) -> String {
    let mut random = Random::new(3, index);
    let mut words = Vec::new();
    for position in 0..2 + random.below(3) {
        if position > 0 {
            words.extend(random.pick(INFIXES));
        }
        for (choices, probability) in [(BULLETS, 0.35), (PREFIXES, 0.25)] {
            while random.chance(probability) {
                words.extend(random.pick(choices));
            }
        }
        words.push("a");
        while random.chance(0.15) {
            words.extend(random.pick(SUFFIXES));
        }
    }
    let indents = ["", " ", "   ", "   ", "      ", "\t", "  \t", "        "];
    let mut text = String::new();
    for word in words {
        if random.chance(if BULLETS.contains(&word) { 0.7 } else { 0.1 }) {
            text += "\n";
            text += random.pick(&indents).unwrap();
        }
        text += word;
        text += " ";
    }
    text
}
