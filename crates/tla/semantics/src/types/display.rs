//! Writes types as annotations spell them. Apalache is slow to read parentheses, so there are few.

use std::fmt::{self, Display, Formatter};

use super::{Row, Type};

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Type::Bool => f.write_str("Bool"),
            Type::Int => f.write_str("Int"),
            Type::Str => f.write_str("Str"),
            Type::Uninterpreted(name) => f.write_str(name),
            Type::Variable(number @ 0..26) => write!(f, "{}", char::from(b'a' + *number as u8)),
            Type::Variable(number) => write!(f, "a{number}"),
            Type::Set(member) => write!(f, "Set({member})"),
            Type::Seq(item) => write!(f, "Seq({item})"),
            Type::Function(key, value) => write!(f, "{} -> {value}", Operand(key)),
            Type::Tuple(items) => write!(f, "<<{}>>", List(items)),
            Type::Record(row) => {
                f.write_str("{ ")?;
                write_row(f, row, ", ", [": ", ""])?;
                f.write_str(" }")
            }
            Type::Variant(row) if row.fields.is_empty() => {
                f.write_str("Variant(")?;
                write_row(f, row, "", ["", ""])?;
                f.write_str(")")
            }
            Type::Variant(row) => write_row(f, row, " | ", ["(", ")"]),
            Type::Operator(parameters, result) => match &**parameters {
                [only] => write!(f, "{} => {}", Operand(only), Operand(result)),
                _ => write!(f, "({}) => {}", List(parameters), Operand(result)),
            },
        }
    }
}

fn write_row(f: &mut Formatter<'_>, row: &Row, between: &str, around: [&str; 2]) -> fmt::Result {
    let [before, after] = around;
    let mut separator = "";
    for (name, field) in &row.fields {
        write!(f, "{separator}{name}{before}{field}{after}")?;
        separator = between;
    }
    match row.rest {
        Some(rest) => write!(f, "{separator}{}", Type::Variable(rest)),
        None => Ok(()),
    }
}

/// A type beside an arrow.
struct Operand<'a>(&'a Type);

impl Display for Operand<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            Type::Function(..) | Type::Operator(..) => write!(f, "({})", self.0),
            other => other.fmt(f),
        }
    }
}

struct List<'a>(&'a [Type]);

impl Display for List<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (position, item) in self.0.iter().enumerate() {
            let separator = if position == 0 { "" } else { ", " };
            write!(f, "{separator}{item}")?;
        }
        Ok(())
    }
}
