//! The operations that the built-in library declares and cannot define in F*.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Primitive {
    Int,
    Bool,
    Unit,
    Char,
    String,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Negate,
    Pow2,
    BitAnd,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    Not,
    And,
    Or,
    Same,
    Different,
    Negation,
    Conjunction,
    Disjunction,
    Implies,
    Iff,
    Lift,
    Assert,
    Assume,
    Admit,
    ForAllRange,
    Precedes,
    CharCode,
    CharOfCode,
    StringToList,
    StringOfList,
    IntToString,
}

/// Each primitive's name in the library. Of two names, the first is the one that is printed.
#[rustfmt::skip]
pub(crate) const NAMES: &[(&str, Primitive)] = &[
    ("int", Primitive::Int), ("bool", Primitive::Bool), ("unit", Primitive::Unit),
    ("char", Primitive::Char), ("string", Primitive::String),
    ("+", Primitive::Add), ("op_Addition", Primitive::Add), ("-", Primitive::Subtract),
    ("*", Primitive::Multiply), ("op_Multiply", Primitive::Multiply),
    ("/", Primitive::Divide), ("op_Division", Primitive::Divide),
    ("%", Primitive::Remainder), ("op_Modulus", Primitive::Remainder),
    ("~-", Primitive::Negate), ("pow2", Primitive::Pow2), ("bitwise_and", Primitive::BitAnd),
    ("<", Primitive::Less), ("op_LessThan", Primitive::Less),
    ("<=", Primitive::AtMost), ("op_LessThanOrEqual", Primitive::AtMost),
    (">", Primitive::Greater), ("op_GreaterThan", Primitive::Greater),
    (">=", Primitive::AtLeast), ("op_GreaterThanOrEqual", Primitive::AtLeast),
    ("=", Primitive::Equal), ("op_Equality", Primitive::Equal),
    ("<>", Primitive::Unequal), ("op_disEquality", Primitive::Unequal),
    ("not", Primitive::Not), ("op_Negation", Primitive::Not),
    ("&&", Primitive::And), ("op_AmpAmp", Primitive::And),
    ("||", Primitive::Or), ("op_BarBar", Primitive::Or),
    ("==", Primitive::Same), ("===", Primitive::Same), ("eq2", Primitive::Same), ("eq3", Primitive::Same),
    ("=!=", Primitive::Different), ("~", Primitive::Negation), ("l_not", Primitive::Negation),
    ("/\\", Primitive::Conjunction), ("l_and", Primitive::Conjunction),
    ("\\/", Primitive::Disjunction), ("l_or", Primitive::Disjunction),
    ("==>", Primitive::Implies), ("l_imp", Primitive::Implies),
    ("<==>", Primitive::Iff), ("l_iff", Primitive::Iff), ("b2t", Primitive::Lift),
    ("assert", Primitive::Assert), ("assert_norm", Primitive::Assert), ("op_Assume", Primitive::Assume),
    ("admit", Primitive::Admit), ("magic", Primitive::Admit),
    ("assert_spinoff", Primitive::Assert), ("cut", Primitive::Assert), ("_assert", Primitive::Assert),
    ("for_all_range", Primitive::ForAllRange), ("<<", Primitive::Precedes), ("precedes", Primitive::Precedes),
    ("int_of_char", Primitive::CharCode), ("char_of_int", Primitive::CharOfCode),
    ("list_of_string", Primitive::StringToList), ("string_of_list", Primitive::StringOfList),
    ("string_of_int", Primitive::IntToString),
];

impl Primitive {
    pub(crate) fn named(name: &str) -> Option<Primitive> {
        Some(NAMES.iter().find(|row| row.0 == name)?.1)
    }

    pub fn is_type(self) -> bool {
        use Primitive::*;
        matches!(self, Int | Bool | Unit | Char | String)
    }
}
