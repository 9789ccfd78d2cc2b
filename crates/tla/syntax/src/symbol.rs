//! The table of operator symbols: each one's spellings, position and range of precedence.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::{Name, Op};
use Fixity::{Chain, Infix, Left, Postfix, Prefix};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixity {
    Prefix,
    /// `a = b = c` is an error.
    Infix,
    /// `a - b - c` is `(a - b) - c`.
    Left,
    /// `a /\ b /\ c` is one operation on three operands.
    Chain,
    Postfix,
}

/// Two operators whose ranges of precedence overlap need parentheses between them.
#[derive(Debug, Eq)]
pub struct Symbol {
    pub fixity: Fixity,
    pub low: u8,
    pub high: u8,
    /// The first is canonical: it is the operator's [`Name`].
    pub spellings: &'static [&'static str],
}

/// Every symbol is a row of the one table, so its address tells it from the others.
impl PartialEq for Symbol {
    fn eq(&self, other: &Symbol) -> bool {
        std::ptr::eq(self, other)
    }
}

const fn symbol(fixity: Fixity, low: u8, high: u8, spellings: &'static [&'static str]) -> Symbol {
    Symbol {
        fixity,
        low,
        high,
        spellings,
    }
}

/// The ranges are SANY's.
#[rustfmt::skip]
pub static SYMBOLS: &[Symbol] = &[
    symbol(Prefix,   4,  4, &["~", r"\lnot", r"\neg", "¬"]),
    symbol(Prefix,   4, 15, &["[]", "□"]),
    symbol(Prefix,   4, 15, &["<>", "◇"]),
    symbol(Prefix,   4, 15, &["ENABLED"]),
    symbol(Prefix,   4, 15, &["UNCHANGED"]),
    symbol(Prefix,   8,  8, &["SUBSET"]),
    symbol(Prefix,   8,  8, &["UNION"]),
    symbol(Prefix,   9,  9, &["DOMAIN"]),
    symbol(Prefix,  12, 12, &["-."]),
    symbol(Infix,    1,  1, &["=>", "⇒"]),
    symbol(Infix,    2,  2, &["~>", "↝"]),
    symbol(Infix,    2,  2, &["<=>", r"\equiv", "≡", "⇔"]),
    symbol(Infix,    2,  2, &["-+->", "⇸"]),
    symbol(Chain,    3,  3, &[r"/\", r"\land", "∧"]),
    symbol(Chain,    3,  3, &[r"\/", r"\lor", "∨"]),
    symbol(Infix,    5,  5, &["="]),
    symbol(Infix,    5,  5, &["/=", "#", "≠"]),
    symbol(Infix,    5,  5, &[r"\subseteq", "⊆"]),
    symbol(Infix,    5,  5, &[r"\in", "∈"]),
    symbol(Infix,    5,  5, &[r"\notin", "∉"]),
    symbol(Infix,    5,  5, &["<"]),
    symbol(Infix,    5,  5, &["<=", r"\leq", "=<", "≤"]),
    symbol(Infix,    5,  5, &[">"]),
    symbol(Infix,    5,  5, &[">=", r"\geq", "≥"]),
    symbol(Infix,    5,  5, &["|-", "⊢"]),
    symbol(Infix,    5,  5, &["|=", "⊨"]),
    symbol(Infix,    5,  5, &["-|", "⊣"]),
    symbol(Infix,    5,  5, &["=|", "⫤"]),
    symbol(Infix,    5,  5, &[":=", "≔"]),
    symbol(Infix,    5,  5, &["::=", "⩴"]),
    symbol(Infix,    5,  5, &[r"\prec", "≺"]),
    symbol(Infix,    5,  5, &[r"\succ", "≻"]),
    symbol(Infix,    5,  5, &[r"\preceq", "⪯"]),
    symbol(Infix,    5,  5, &[r"\succeq", "⪰"]),
    symbol(Infix,    5,  5, &[r"\sim", "∼"]),
    symbol(Infix,    5,  5, &[r"\simeq", "≃"]),
    symbol(Infix,    5,  5, &[r"\ll", "≪"]),
    symbol(Infix,    5,  5, &[r"\gg", "≫"]),
    symbol(Infix,    5,  5, &[r"\asymp", "≍"]),
    symbol(Infix,    5,  5, &[r"\subset", "⊂"]),
    symbol(Infix,    5,  5, &[r"\supset", "⊃"]),
    symbol(Infix,    5,  5, &[r"\supseteq", "⊇"]),
    symbol(Infix,    5,  5, &[r"\approx", "≈"]),
    symbol(Infix,    5,  5, &[r"\cong", "≅"]),
    symbol(Infix,    5,  5, &[r"\sqsubset", "⊏"]),
    symbol(Infix,    5,  5, &[r"\sqsubseteq", "⊑"]),
    symbol(Infix,    5,  5, &[r"\sqsupset", "⊐"]),
    symbol(Infix,    5,  5, &[r"\sqsupseteq", "⊒"]),
    symbol(Infix,    5,  5, &[r"\doteq", "≐"]),
    symbol(Infix,    5,  5, &[r"\propto", "∝"]),
    symbol(Left,     5, 14, &[r"\cdot", "⋅"]),
    symbol(Left,     6,  6, &["@@"]),
    symbol(Infix,    7,  7, &["<:"]),
    symbol(Infix,    7,  7, &[":>"]),
    symbol(Infix,    8,  8, &[r"\"]),
    symbol(Left,     8,  8, &[r"\cap", r"\intersect", "∩"]),
    symbol(Left,     8,  8, &[r"\cup", r"\union", "∪"]),
    symbol(Infix,    9,  9, &["...", "…"]),
    symbol(Infix,    9,  9, &["..", "‥"]),
    symbol(Infix,    9, 13, &["!!", "‼"]),
    symbol(Left,     9, 13, &["$$"]),
    symbol(Left,     9, 13, &["$"]),
    symbol(Left,     9, 13, &["??", "⁇"]),
    symbol(Left,     9, 13, &["##"]),
    symbol(Left,     9, 13, &[r"\uplus", "⊎"]),
    symbol(Left,     9, 13, &[r"\sqcap", "⊓"]),
    symbol(Left,     9, 13, &[r"\sqcup", "⊔"]),
    symbol(Infix,    9, 14, &[r"\wr", "≀"]),
    symbol(Left,    10, 10, &["+"]),
    symbol(Left,    10, 10, &["++"]),
    symbol(Left,    10, 10, &[r"\oplus", "(+)", "⊕"]),
    symbol(Infix,   10, 11, &["%", r"\mod"]),
    symbol(Left,    10, 11, &["|"]),
    symbol(Left,    10, 11, &["||", "‖"]),
    symbol(Left,    10, 11, &["%%"]),
    symbol(Chain,   10, 13, &[r"\X", r"\times", "×"]),
    symbol(Left,    11, 11, &["-"]),
    symbol(Left,    11, 11, &["--"]),
    symbol(Left,    11, 11, &[r"\ominus", "(-)", "⊖"]),
    symbol(Infix,   13, 13, &["/"]),
    symbol(Infix,   13, 13, &["//"]),
    symbol(Infix,   13, 13, &[r"\oslash", "(/)", "⊘"]),
    symbol(Infix,   13, 13, &[r"\div", "÷"]),
    symbol(Left,    13, 13, &["*"]),
    symbol(Left,    13, 13, &["&&"]),
    symbol(Left,    13, 13, &["&"]),
    symbol(Left,    13, 13, &["**"]),
    symbol(Left,    13, 13, &[r"\odot", "(.)", "⊙"]),
    symbol(Left,    13, 13, &[r"\otimes", r"(\X)", "⊗"]),
    symbol(Left,    13, 13, &[r"\star", "⋆"]),
    symbol(Left,    13, 13, &[r"\o", r"\circ", "∘"]),
    symbol(Left,    13, 13, &[r"\bigcirc", "◯"]),
    symbol(Left,    13, 13, &[r"\bullet", "●"]),
    symbol(Infix,   14, 14, &["^"]),
    symbol(Infix,   14, 14, &["^^"]),
    symbol(Postfix, 15, 15, &["'"]),
    symbol(Postfix, 15, 15, &["^+", "⁺"]),
    symbol(Postfix, 15, 15, &["^*"]),
    symbol(Postfix, 15, 15, &["^#"]),
];

static BY_NAME: LazyLock<FxHashMap<Name, &Symbol>> = LazyLock::new(|| {
    let named = |symbol: &'static Symbol| (Name::from(symbol.name()), symbol);
    SYMBOLS.iter().map(named).collect()
});

static BY_OP: LazyLock<Vec<Option<&Symbol>>> = LazyLock::new(|| {
    let symbol = |op: &Op| Symbol::named(Name::from(op.name()));
    Op::ALL.iter().map(symbol).collect()
});

impl Symbol {
    /// The symbol whose canonical spelling is `name`.
    pub fn named(name: Name) -> Option<&'static Symbol> {
        BY_NAME.get(&name).copied()
    }

    pub fn of(op: Op) -> Option<&'static Symbol> {
        BY_OP[op as usize]
    }

    pub fn name(&self) -> &'static str {
        self.spellings[0]
    }

    /// How it is written beside an operand: unary minus is `-.` only where it has none.
    pub fn applied(&self) -> &'static str {
        match self.name() {
            "-." => "-",
            name => name,
        }
    }

    pub fn arity(&self) -> usize {
        match self.fixity {
            Prefix | Postfix => 1,
            Infix | Left | Chain => 2,
        }
    }

    /// Whether it is `SUBSET`, `UNION` or `DOMAIN`, whose range is 10 to 13 in any SANY from before
    /// November 2026.
    pub fn has_two_ranges(&self) -> bool {
        self.fixity == Prefix && matches!(self.low, 8 | 9)
    }

    pub fn binds_tighter_than(&self, other: &Symbol) -> bool {
        self.low > other.high
    }
}
