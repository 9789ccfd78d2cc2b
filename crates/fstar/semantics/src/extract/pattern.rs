//! The arms of a match as F* text.

use gainsay_fstar_syntax::operator::Level;

use super::print::{Printer, literal_text};
use crate::term::*;

impl Printer<'_> {
    pub fn arm(&mut self, arm: &Arm) -> String {
        let variables = arm.pattern.variables();
        for (index, variable) in variables.iter().enumerate() {
            if variables[..index].contains(variable) {
                continue;
            }
            if arm
                .guard
                .iter()
                .chain([&arm.body])
                .any(|term| term.mentions(variable))
            {
                self.bind(variable);
            } else {
                self.names.insert(variable.clone(), "_".into());
            }
        }
        let guard = arm.guard.as_ref().map_or(String::new(), |guard| {
            format!(" when {}", self.at(Level::Or, guard))
        });
        format!(
            " | {}{guard} -> {}",
            self.pattern(&arm.pattern, false),
            self.at(Level::Iff, &arm.body)
        )
    }

    fn pattern(&self, pattern: &Pattern, nested: bool) -> String {
        let all = |parts: &[Pattern], nested| {
            parts
                .iter()
                .map(|part| self.pattern(part, nested))
                .collect::<Vec<_>>()
        };
        let text = match pattern {
            Pattern::Bind(variable) => return self.names[variable].clone(),
            Pattern::Literal(literal) => return literal_text(literal),
            Pattern::Or(alternatives) => all(alternatives, false).join(" | "),
            Pattern::Constructor(id, _) if self.program.is_prim(*id, "Nil") => return "[]".into(),
            Pattern::Constructor(id, fields) if self.program.is_prim(*id, "Cons") => {
                all(fields, true).join(" :: ")
            }
            Pattern::Constructor(id, fields) if self.program.is_tuple(*id) => {
                return format!("({})", all(fields, true).join(", "));
            }
            Pattern::Constructor(id, fields)
                if let (Some(suffix), [Pattern::Literal(Literal::Int(number))]) =
                    (self.program.literal_suffix(*id), &fields[..]) =>
            {
                format!("{number}{suffix}")
            }
            Pattern::Constructor(id, fields) if fields.is_empty() => return self.name(*id),
            Pattern::Constructor(id, fields) => {
                let marks = self
                    .program
                    .fields(*id)
                    .iter()
                    .map(|field| if field.implicit { " #" } else { " " });
                marks
                    .zip(all(fields, true))
                    .fold(self.name(*id), |text, (mark, field)| text + mark + &field)
            }
        };
        if nested { format!("({text})") } else { text }
    }
}
