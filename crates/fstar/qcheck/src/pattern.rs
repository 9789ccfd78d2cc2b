//! The cases of a match as OCaml.

use gainsay_fstar_semantics::term::*;

use crate::code::{bare, indented, integer, literal};
use crate::types::beyond;
use crate::{Translated, Writer};

/// How often the body of a case may be written, for the `|`s in its pattern and in those around it.
const MOST_COPIES: usize = 4096;

impl Writer<'_> {
    /// One case for each alternative, since those with integers need guards of their own.
    pub(crate) fn arm(&mut self, arm: &Arm) -> Translated {
        let outer = self.copies;
        let copies = outer.saturating_mul(count_alternatives(&arm.pattern));
        if copies > MOST_COPIES {
            return beyond(&arm.body, "a case with so many alternatives");
        }
        self.copies = copies;
        let case = |pattern: &Pattern| self.scoped(|this| this.case(pattern, arm));
        let text = alternatives(&arm.pattern).iter().map(case).collect();
        self.copies = outer;
        text
    }

    fn case(&mut self, pattern: &Pattern, arm: &Arm) -> Translated {
        let mut guards = Vec::new();
        let pattern = self.pattern(pattern, &mut guards);
        guards.extend(
            arm.guard
                .as_ref()
                .map(|guard| self.term(guard))
                .transpose()?,
        );
        let guard = if guards.is_empty() {
            String::new()
        } else {
            format!(" when {}", guards.join(" && "))
        };
        let body = self.term(&arm.body)?;
        let gap = if body.contains('\n') { "\n  " } else { " " };
        Ok(format!(
            "\n| {}{guard} ->{gap}{}",
            bare(&pattern),
            indented(&body)
        ))
    }

    /// A Zarith integer is no pattern, so it becomes a guard.
    fn pattern(&mut self, pattern: &Pattern, guards: &mut Vec<String>) -> String {
        match pattern {
            Pattern::Bind(variable) if variable.name() == "_" => "_".into(),
            Pattern::Bind(variable) => self.bind(variable, &variable.name()),
            Pattern::Literal(Literal::Int(number)) => {
                let name = self.fresh("n");
                guards.push(format!("{name} = {}", integer(number)));
                name
            }
            Pattern::Literal(value) => literal(value),
            Pattern::Constructor(id, fields) => {
                // A type that is beyond OCaml is reported where its values are made or taken.
                if let Some(owner) = self.program.owner(*id) {
                    drop(self.require(owner));
                }
                let fields: Vec<String> = fields
                    .iter()
                    .map(|field| self.pattern(field, guards))
                    .collect();
                self.constructed(*id, &fields, "")
            }
            Pattern::Or(_) => "_".into(),
        }
    }
}

fn count_alternatives(pattern: &Pattern) -> usize {
    match pattern {
        Pattern::Or(each) => each
            .iter()
            .map(count_alternatives)
            .fold(0, usize::saturating_add),
        Pattern::Constructor(_, fields) => fields
            .iter()
            .map(count_alternatives)
            .fold(1, usize::saturating_mul),
        _ => 1,
    }
}

/// The patterns without `|` that together match what `pattern` does.
fn alternatives(pattern: &Pattern) -> Vec<Pattern> {
    match pattern {
        Pattern::Or(each) => each.iter().flat_map(alternatives).collect(),
        Pattern::Constructor(id, fields) => {
            let mut rows = vec![Vec::new()];
            for choices in fields.iter().map(alternatives) {
                let extend = |row: &Vec<Pattern>| {
                    choices
                        .iter()
                        .map(|choice| [&row[..], std::slice::from_ref(choice)].concat())
                        .collect::<Vec<_>>()
                };
                rows = rows.iter().flat_map(extend).collect();
            }
            rows.into_iter()
                .map(|fields| Pattern::Constructor(*id, fields))
                .collect()
        }
        _ => vec![pattern.clone()],
    }
}
