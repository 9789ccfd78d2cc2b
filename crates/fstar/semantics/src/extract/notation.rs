//! The special syntax of tuples, records, lists and operators.

use gainsay_fstar_syntax::operator::{self, Level};

use super::print::{Printed, Printer};
use crate::primitive::Primitive;
use crate::program::{Definition, GlobalId};
use crate::term::*;

impl Printer<'_> {
    fn joined(&mut self, parts: &[&Term], level: Level, separator: &str) -> String {
        let parts: Vec<String> = parts.iter().map(|part| self.at(level, part)).collect();
        parts.join(separator)
    }

    /// Whether the bare names of a record's fields mean that record, and no later one.
    fn sees_fields(&self, constructor: GlobalId) -> bool {
        self.program.fields(constructor).iter().all(|field| {
            let name = format!(".{}", field.variable.name()).into();
            let meant = self.program.resolve(self.module, self.scope, name);
            meant.is_some_and(|id| match self.program[id].definition {
                Definition::Projector(own, _) => own == constructor,
                _ => false,
            })
        })
    }

    /// The special syntax, if any, for a global with all its arguments.
    pub fn notation(&mut self, id: GlobalId, operands: &[&Term]) -> Option<Printed> {
        let program = self.program;
        let global = &program[id];
        let symbol = match (&global.definition, operands) {
            (Definition::Data(_), _) if program.is_tuple(id) => {
                return Some((
                    self.joined(operands, Level::Application, " & "),
                    Some(Level::Pair),
                ));
            }
            _ if program.is_tuple(id) => {
                return Some((
                    format!("({})", self.joined(operands, Level::Or, ", ")),
                    Some(Level::Atom),
                ));
            }
            (Definition::Constructor(_), _)
                if program.data(id).is_some_and(|data| data.is_record) =>
            {
                let labels = program.fields(id).iter().map(|field| field.variable.name());
                let rows = labels
                    .zip(operands)
                    .map(|(label, value)| format!("{label} = {}", self.at(Level::Or, value)));
                let rows: Vec<String> = rows.collect();
                return self
                    .sees_fields(id)
                    .then(|| (format!("({{ {} }})", rows.join("; ")), Some(Level::Atom)));
            }
            (Definition::Projector(constructor, index), [record])
                if global.name.contains('?')
                    && program
                        .data(*constructor)
                        .is_some_and(|data| data.is_record)
                    && self.sees_fields(*constructor) =>
            {
                let label = program.fields(*constructor)[*index].variable.name();
                return Some((
                    format!("{}.{label}", self.at(Level::Atom, record)),
                    Some(Level::Atom),
                ));
            }
            _ if program.is_prim(id, "Nil") => return Some(("[]".into(), Some(Level::Atom))),
            (Definition::Primitive(Primitive::Negate), _) => {
                return Some((
                    format!("(-{})", self.joined(operands, Level::Atom, "")),
                    Some(Level::Atom),
                ));
            }
            (Definition::Primitive(Primitive::Negation), _) => {
                return Some((
                    format!("(~{})", self.joined(operands, Level::Atom, "")),
                    Some(Level::Atom),
                ));
            }
            (Definition::Primitive(Primitive::Multiply), _)
                if !program.module(self.module).star_multiplies =>
            {
                return None;
            }
            (_, [_, _]) if program.is_prim(id, "Cons") => "::",
            (_, [_, _])
                if global.name == "@"
                    || program.resolve(self.module, self.scope, global.name) == Some(id) =>
            {
                global.name.as_str()
            }
            _ => return None,
        };
        let (level, right) = operator::infix(symbol)?;
        let left = match level {
            Level::Comparison => right,
            _ if right == level => Level::Application,
            _ => level,
        };
        let (left, right) = (self.at(left, operands[0]), self.at(right, operands[1]));
        Some((format!("{left} {symbol} {right}"), Some(level)))
    }
}
