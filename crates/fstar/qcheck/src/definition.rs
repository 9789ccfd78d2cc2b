//! Top-level definitions as OCaml, each written when it is first needed.

use gainsay_fstar_semantics::program::{Definition, GlobalId};
use gainsay_fstar_semantics::term::*;

use crate::code::{bare, call, counted, indented};
use crate::types::beyond;
use crate::{Translated, Writer};

impl Writer<'_> {
    /// Makes sure that a global is defined, together with its recursive group.
    pub(crate) fn require(&mut self, id: GlobalId) -> Translated<()> {
        if let Some(known) = self.outcomes.get(&id) {
            return known.clone();
        }
        let program = self.program;
        let is_type = |id| {
            matches!(program[id].definition, Definition::Data(_)) || program.is_abstract_type(id)
        };
        let joins = |&other: &GlobalId| {
            let alike = if is_type(id) {
                is_type(other)
            } else {
                program[other].recursive && !program[other].is_lemma()
            };
            other == id || alike
        };
        let group: Vec<GlobalId> = program.group(id).iter().copied().filter(joins).collect();
        self.outcomes
            .extend(group.iter().map(|&member| (member, Ok(()))));
        let member = |this: &mut Self, member| {
            if is_type(id) {
                this.type_definition(member)
            } else {
                this.definition(member).map(Some)
            }
        };
        let texts: Translated<Vec<_>> = group
            .iter()
            .map(|&each| self.apart(|this| member(this, each)))
            .collect();
        let texts = texts.inspect_err(|problem| {
            self.outcomes
                .extend(group.iter().map(|&member| (member, Err(problem.clone()))))
        })?;
        match texts
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("\n\nand ")
        {
            text if text.is_empty() => {}
            text if is_type(id) => self.sections.types.push(format!("type {text}")),
            text => self.sections.definitions.push(format!(
                "let {}{text}",
                if program[id].recursive { "rec " } else { "" }
            )),
        }
        Ok(())
    }

    /// Whether a parameter is a type, or an implicit family of types such as `#b:(a -> Type)`.
    pub(crate) fn is_erased(&self, binder: &Binder) -> bool {
        let program = self.program;
        program.is_sort(&binder.ty)
            || (binder.implicit && program.is_sort(&program.flatten(&binder.ty).1.result))
    }

    /// Binds the parameters of a global that are values.
    pub(crate) fn parameters(&mut self, id: GlobalId) -> Vec<String> {
        let program = self.program;
        let binders = program[id].parameters.iter().enumerate();
        let values: Vec<_> = binders.filter(|row| !self.is_erased(row.1)).collect();
        values
            .into_iter()
            .map(|(index, binder)| self.bind(&binder.variable, &program.parameter_name(id, index)))
            .collect()
    }

    fn definition(&mut self, id: GlobalId) -> Translated {
        let (name, parameters) = (self.name(id), self.parameters(id));
        let body = match &self.program[id].definition {
            Definition::Body(body) if self.program[id].recursive => counted(&self.term(body)?),
            Definition::Body(body) => self.term(body)?,
            Definition::Assumed if self.options.against.is_some() => {
                call(&format!("Adapter.{name}"), &parameters)
            }
            Definition::Assumed => self.stand_in(id, &parameters)?,
            Definition::Opaque(problem) | Definition::Unusable { problem, .. } => {
                return Err(problem.clone());
            }
            _ => {
                return beyond(
                    &Term::global(id).at(self.program[id].span),
                    "this definition",
                );
            }
        };
        Ok(format!(
            "{} =\n  {}",
            bare(&call(&name, &parameters)),
            indented(bare(&body))
        ))
    }
}
