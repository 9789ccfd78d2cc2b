//! Types, with refinements and value arguments erased, and the notation of their constructors.

use gainsay_base::Diagnostic;
use gainsay_fstar_semantics::primitive::Primitive;
use gainsay_fstar_semantics::program::{Definition, GlobalId};
use gainsay_fstar_semantics::term::*;

use crate::names::label;
use crate::{Translated, Writer};

pub(crate) fn beyond<T>(term: &Term, what: &str) -> Translated<T> {
    Err(Diagnostic::error(
        term.span,
        format!("{what} cannot be written in OCaml"),
    ))
}

impl Writer<'_> {
    /// A type without what it says of other values: its value arguments, and the refinements that
    /// mention variables. A family of types becomes a constant one.
    pub(crate) fn erased(&self, ty: &Term) -> Term {
        let program = self.program;
        let is_open = |formula: &Term, own: &Variable| {
            formula.any(&|part| matches!(part.kind(), Kind::Variable(other) if other != own))
        };
        match (ty.kind(), ty.call()) {
            (Kind::Refine(binder, formula), _) if is_open(formula, &binder.variable) => {
                self.erased(&binder.ty)
            }
            (Kind::Lambda(_, body), _) => {
                let unused = Binder::explicit(Variable::new("_"), Term::built(Kind::Unknown));
                Term::lambda(&[unused], self.erased(body))
            }
            (_, Some((id, arguments))) if program.data(id).is_some() => {
                let erase = |(at, argument): (usize, &Argument)| Argument {
                    value: if program.takes_type(id, at) {
                        self.erased(&argument.value)
                    } else {
                        Term::built(Kind::Unknown)
                    },
                    ..*argument
                };
                Term::global(id).apply(arguments.iter().enumerate().map(erase))
            }
            _ if ty.any(&|part| matches!(part.kind(), Kind::Variable(_)))
                && let Some(unfolded) = program.unfold(ty) =>
            {
                self.erased(&unfolded)
            }
            _ => ty.clone(),
        }
    }

    fn is_native(&self, id: GlobalId) -> bool {
        self.program.is_tuple(id)
            || self.program.is_prim(id, "list")
            || self.program.is_prim(id, "option")
    }

    /// A constructor with its fields, as an expression or a pattern.
    pub(crate) fn constructed(&self, id: GlobalId, fields: &[String], qualifier: &str) -> String {
        let program = self.program;
        let name = match program[id].definition {
            Definition::Constructor(owner) if self.is_native(owner) => program[id].name.to_string(),
            _ => format!("{qualifier}{}", self.name(id)),
        };
        match fields {
            _ if program.is_prim(id, "Nil") => "[]".into(),
            _ if program.is_prim(id, "Cons") => format!("({})", fields.join(" :: ")),
            _ if program.is_tuple(id) => format!("({})", fields.join(", ")),
            _ if program.data(id).is_some_and(|data| data.is_record) => {
                let rows = program.fields(id).iter().zip(fields).map(|(field, value)| {
                    format!("{qualifier}{} = {value}", label(&field.variable))
                });
                format!("{{ {} }}", rows.collect::<Vec<_>>().join("; "))
            }
            [] => name,
            _ => format!("({name} ({}))", fields.join(", ")),
        }
    }

    pub(crate) fn type_definition(&mut self, id: GlobalId) -> Translated<Option<String>> {
        let program = self.program;
        let parameters = |of: GlobalId| -> Vec<Variable> {
            let count = program.data(id).map_or(usize::MAX, |data| data.parameters);
            let own = program[of].parameters.iter().take(count).enumerate();
            own.filter(|row| program.takes_type(id, row.0))
                .map(|row| row.1.variable.clone())
                .collect()
        };
        let variables: Vec<String> = (0..parameters(id).len())
            .map(|index| format!("'t{index}"))
            .collect();
        let head = applied(&variables, &self.name(id));
        let Some(data) = program.data(id) else {
            return Ok(Some(format!("{head} = string")));
        };
        if self.is_native(id) {
            return Ok(None);
        }
        let mut indices = data.parameters..program[id].parameters.len();
        if indices.any(|at| program.takes_type(id, at)) || data.constructors.is_empty() {
            return beyond(
                &Term::global(id).at(program[id].span),
                "an empty type, or one that types index,",
            );
        }
        let mut cases = String::new();
        for &constructor in &data.constructors {
            let (own, fields) = (parameters(constructor), program.fields(constructor));
            let types = fields
                .iter()
                .map(|field| self.type_expression(&field.ty, &own))
                .collect::<Translated<Vec<_>>>()?;
            cases += &match &types[..] {
                _ if data.is_record => {
                    let rows = fields
                        .iter()
                        .zip(&types)
                        .map(|(field, ty)| format!("{} : {ty}", label(&field.variable)));
                    format!(" {{ {} }}", rows.collect::<Vec<_>>().join("; "))
                }
                [] => format!("\n  | {}", self.name(constructor)),
                _ => format!("\n  | {} of {}", self.name(constructor), types.join(" * ")),
            };
        }
        Ok(Some(format!("{head} ={cases}")))
    }

    fn type_expression(&mut self, ty: &Term, parameters: &[Variable]) -> Translated {
        let program = self.program;
        let shape = program.shape(ty);
        match (shape.spine().0.kind(), shape.call()) {
            (Kind::Lambda(_, family), _) => self.type_expression(family, parameters),
            (Kind::Variable(variable), _)
                if let Some(index) = parameters.iter().position(|own| own == variable) =>
            {
                Ok(format!("'t{index}"))
            }
            (Kind::Sort(Sort::Prop), _) => Ok("bool".into()),
            (Kind::Arrow(binder, _), _) if self.is_erased(binder) => {
                beyond(ty, "a polymorphic field")
            }
            (Kind::Arrow(binder, outcome), _) => Ok(format!(
                "({} -> {})",
                self.type_expression(&binder.ty, parameters)?,
                self.type_expression(&outcome.result, parameters)?
            )),
            (_, Some((id, arguments))) => match program[id].definition {
                Definition::Primitive(Primitive::Int) => Ok("Z.t".into()),
                Definition::Primitive(Primitive::Char) => Ok("int".into()),
                Definition::Primitive(primitive) if primitive.is_type() => {
                    Ok(program[id].name.to_string())
                }
                _ if program.data(id).is_some() || program.is_abstract_type(id) => {
                    self.require(id)?;
                    let types = arguments
                        .iter()
                        .enumerate()
                        .filter(|row| program.takes_type(id, row.0));
                    let types = types
                        .map(|row| self.type_expression(&row.1.value, parameters))
                        .collect::<Translated<Vec<_>>>()?;
                    Ok(match self.is_native(id) {
                        true if program.is_tuple(id) => format!("({})", types.join(" * ")),
                        true => applied(&types, &program[id].name),
                        false => applied(&types, &self.name(id)),
                    })
                }
                _ => beyond(ty, "this type"),
            },
            _ => beyond(ty, "this type"),
        }
    }
}

fn applied(arguments: &[String], name: &str) -> String {
    match arguments {
        [] => name.into(),
        [only] => format!("{only} {name}"),
        _ => format!("({}) {name}", arguments.join(", ")),
    }
}
