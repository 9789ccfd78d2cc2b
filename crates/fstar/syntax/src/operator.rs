//! How F* operators bind, and how they are spelled as identifiers.

/// Binding strengths, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Iff,
    Implies,
    Arrow,
    Disjunction,
    Conjunction,
    Comma,
    Assign,
    Or,
    And,
    Comparison,
    Dollar,
    Pipe,
    Append,
    Sum,
    Cons,
    Pair,
    Product,
    Backtick,
    Power,
    Application,
    Atom,
}

/// An infix operator's own level, and the loosest that its right operand may have.
#[rustfmt::skip]
pub fn infix(symbol: &str) -> Option<(Level, Level)> {
    use Level::*;
    Some(match symbol {
        "<==>" => (Iff,         Iff),
        "==>"  => (Implies,     Implies),
        "->"   => (Arrow,       Arrow),
        "\\/"  => (Disjunction, Conjunction),
        "/\\"  => (Conjunction, Comma),
        ","    => (Comma,       Assign),
        ":="   => (Assign,      Or),
        "||"   => (Or,          And),
        "&&"   => (And,         Comparison),
        "|>"   => (Pipe,        Append),
        "<|"   => (Pipe,        Pipe),
        "::"   => (Cons,        Cons),
        "&"    => (Pair,        Pair),
        "`"    => (Backtick,    Power),
        "|" | "|)" | "|}" | "|]" | "<:" | "<-" | "<--" | "$" | "!" | "%[" | "$:" | "%splice" => return None,
        _ if symbol.starts_with("**") => (Power, Power),
        _ => match symbol.chars().next()? {
            '|'                   => (Or,         And),
            '&'                   => (And,        Comparison),
            '=' | '<' | '>' | '!' => (Comparison, Dollar),
            '$'                   => (Dollar,     Pipe),
            '@' | '^'             => (Append,     Append),
            '+' | '-'             => (Sum,        Cons),
            '*' | '/' | '%'       => (Product,    Backtick),
            _ => return None,
        },
    })
}

#[rustfmt::skip]
const WORDS: [(&str, char); 21] = [
    ("Amp", '&'), ("At", '@'), ("Plus", '+'), ("Subtraction", '-'), ("Minus", '-'),
    ("Slash", '/'), ("Backslash", '\\'), ("Less", '<'), ("Equals", '='), ("Greater", '>'),
    ("Bar", '|'), ("Bang", '!'), ("Hat", '^'), ("Percent", '%'), ("Star", '*'),
    ("Question", '?'), ("Colon", ':'), ("Dollar", '$'), ("Dot", '.'), ("Tilde", '~'),
    ("Hash", '#'),
];

/// The symbol that an identifier such as `op_Plus_Hat` stands for.
pub fn symbol_of(identifier: &str) -> Option<String> {
    match identifier.strip_prefix("op_")? {
        "Minus" => Some("~-".into()),
        "String_Access" => Some(".[]".into()),
        "Array_Access" => Some(".()".into()),
        "String_Assignment" => Some(".[]<-".into()),
        "Array_Assignment" => Some(".()<-".into()),
        words => words
            .split('_')
            .map(|word| Some(WORDS.iter().find(|row| row.0 == word)?.1))
            .collect(),
    }
}

/// The identifier that stands for `name`, which is `name` unless that is a symbol.
pub fn identifier_of(name: &str) -> String {
    let word = |symbol| Some(WORDS.iter().find(|row| row.1 == symbol)?.0);
    match (name, name.chars().map(word).collect::<Option<Vec<_>>>()) {
        ("~-", _) => "op_Minus".into(),
        (".[]", _) => "op_String_Access".into(),
        (".()", _) => "op_Array_Access".into(),
        (".[]<-", _) => "op_String_Assignment".into(),
        (".()<-", _) => "op_Array_Assignment".into(),
        _ if let Some((word @ ("let" | "and"), symbol)) = name.split_at_checked(3)
            && symbol.starts_with(|first| WORDS.iter().any(|row| row.1 == first)) =>
        {
            identifier_of(symbol).replacen("op", &format!("op_{word}"), 1)
        }
        (_, Some(words)) => format!("op_{}", words.join("_")),
        (_, None) => name.into(),
    }
}
