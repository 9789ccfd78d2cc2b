//! Values as TLA+ text.

use std::fmt::{self, Display, Formatter, Write};

use super::Value;
use super::literal::field_name;

/// One line that TLC reads back as the same value.
impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Value::Bool(true) => f.write_str("TRUE"),
            Value::Bool(false) => f.write_str("FALSE"),
            // TLC reads a negative number as the negation of a positive one, which must fit.
            Value::Int(number) if number.to_i32() == Some(i32::MIN) => {
                write!(f, "(-{} - 1)", i32::MAX)
            }
            Value::Int(number) => number.fmt(f),
            Value::Str(text) => quote(f, text),
            Value::Model(name) => f.write_str(name),
            Value::Set(elements) => list(f, ["{", ", ", "}"], elements, Value::fmt),
            Value::Tuple(items) => list(f, ["<<", ", ", ">>"], items, Value::fmt),
            Value::Function(pairs) if pairs.iter().all(|(key, _)| field_name(key).is_some()) => {
                list(f, ["[", ", ", "]"], pairs, |(key, result), f| {
                    write!(f, "{} |-> {result}", field_name(key).unwrap_or_default())
                })
            }
            Value::Function(pairs) => list(f, ["(", " @@ ", ")"], pairs, |(key, result), f| {
                write!(f, "{key} :> {result}")
            }),
            Value::Infinite(_) => self.to_expr().fmt(f),
        }
    }
}

fn list<T>(
    f: &mut Formatter<'_>,
    [open, separator, close]: [&str; 3],
    items: &[T],
    write_item: impl Fn(&T, &mut Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    f.write_str(open)?;
    for (position, item) in items.iter().enumerate() {
        if position > 0 {
            f.write_str(separator)?;
        }
        write_item(item, f)?;
    }
    f.write_str(close)
}

fn quote(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    f.write_char('"')?;
    for character in text.chars() {
        match character {
            '"' => f.write_str("\\\"")?,
            '\\' => f.write_str("\\\\")?,
            '\n' => f.write_str("\\n")?,
            '\r' => f.write_str("\\r")?,
            '\t' => f.write_str("\\t")?,
            '\u{c}' => f.write_str("\\f")?,
            _ => f.write_char(character)?,
        }
    }
    f.write_char('"')
}
