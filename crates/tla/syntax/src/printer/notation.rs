//! The other ways to write the same tree, which take other paths through a parser.

use super::Writer;
use crate::{Expr, Fixity, Op, Symbol};

/// By default: ASCII, on one line, with canonical symbols and as few parentheses as will do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    /// Conjunctions and disjunctions as aligned lists. The text must then stay in its columns.
    pub bullets: bool,
    /// `\land` for `/\`, `#` for `/=`, hexadecimal numbers, and the like.
    pub synonyms: bool,
    pub unicode: bool,
    /// Around every operand that is an operation.
    pub parentheses: bool,
}

/// The punctuation that has a Unicode form, beside the operator symbols. `Nat` and `Int` stay as
/// they are, since the standard modules do not define `ℕ` and `ℤ`.
const UNICODE: [(&str, &str); 8] = [
    (r"\A ", "∀ "),
    (r"\E ", "∃ "),
    (r" \in ", " ∈ "),
    ("<<", "⟨"),
    (">>", "⟩"),
    (" |-> ", " ↦ "),
    (" -> ", " → "),
    (" == ", " ≜ "),
];

impl Writer<'_> {
    pub(super) fn punctuation(&mut self, ascii: &str) {
        let forms = if self.style.notation.unicode {
            &UNICODE[..]
        } else {
            &[]
        };
        let form = forms.iter().find(|(own, _)| *own == ascii);
        self.text(form.map_or(ascii, |(_, unicode)| unicode));
    }

    pub(super) fn spelling(&self, symbol: &Symbol) -> &'static str {
        let notation = self.style.notation;
        let others = || symbol.spellings[1..].iter().copied();
        let unicode = others().find(|other| notation.unicode && !other.is_ascii());
        // SANY reads `\mod` as an operator of its own.
        let is_synonym = |other: &&str| other.is_ascii() && *other != r"\mod";
        let synonym = others().rfind(|other| notation.synonyms && is_synonym(other));
        unicode.or(synonym).unwrap_or(symbol.applied())
    }

    pub(super) fn is_bulleted(&self, symbol: &Symbol) -> bool {
        self.style.notation.bullets
            && symbol.fixity == Fixity::Chain
            && Some(symbol) != Symbol::of(Op::Product)
    }

    /// Whatever an item puts on further lines stands to the right of its bullet, as it must.
    pub(super) fn bullets(&mut self, symbol: &Symbol, items: &[Expr]) {
        let line = self.out.rsplit('\n').next().unwrap_or_default();
        let next_line = format!("\n{}", " ".repeat(line.chars().count()));
        // SANY takes no `\land` or `\lor` for a bullet.
        let bullet = Some(self.spelling(symbol))
            .filter(|it| !it.is_ascii())
            .unwrap_or(symbol.name());
        self.separated(items, &next_line, |writer, item| {
            writer.text(bullet);
            writer.after(" ", item);
        });
    }
}
