//! The first version of the adapter. It guesses that the implementation has the same names and
//! constructors as the F*, and Zarith integers.

use gainsay_fstar_semantics::contract::Role;
use gainsay_fstar_semantics::primitive::Primitive;
use gainsay_fstar_semantics::program::{Definition, GlobalId, ModuleId, Program};
use gainsay_fstar_semantics::term::{Kind, Term};

use crate::code::{bare, call};
use crate::{Options, Writer};

const INTRODUCTION: &str = "\
(* This file is yours: `gainsay fstar qcheck` never overwrites it.

   It presents the implementation at the types of types.ml, where an integer is a Z.t and an assumed
   type is a string. It must supply every assumed value, so that the contracts and the code agree
   on them. A function that it leaves out is not tested; any other from spec.ml may be added. *)

open Types";

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    To,
    From,
}

fn mentioned(program: &Program, id: GlobalId) -> Vec<GlobalId> {
    let mut found = Vec::new();
    for formula in &program.contract(id).ensures {
        formula.visit(&mut |term| found.extend(term.call().map(|call| call.0)));
    }
    found
}

/// The functions that an implementation might have: those with a contract, and those that a lemma
/// speaks of, other than predicates.
pub(crate) fn subjects(program: &Program, module: ModuleId, options: &Options) -> Vec<GlobalId> {
    let targets = program.targets(module);
    let spoken_of: Vec<GlobalId> = targets
        .iter()
        .filter(|row| program[row.0].is_lemma())
        .flat_map(|row| mentioned(program, row.0))
        .collect();
    let is_subject = |(id, role): &(GlobalId, Role)| match role {
        _ if program[*id].is_lemma()
            || program[*id]
                .parameters
                .iter()
                .all(|binder| program.is_sort(&binder.ty)) =>
        {
            false
        }
        Role::Contract => true,
        Role::Function => spoken_of.contains(id),
        Role::Skipped(_) => false,
    };
    targets
        .into_iter()
        .filter(|row| options.against.is_some() && is_subject(row))
        .map(|row| row.0)
        .collect()
}

fn defines(source: &str, name: &str) -> bool {
    let words: Vec<&str> = source
        .split(|c: char| c.is_whitespace() || c == ':')
        .filter(|word| !word.is_empty())
        .collect();
    words
        .windows(2)
        .any(|pair| ["let", "rec", "and", "val"].contains(&pair[0]) && pair[1] == name)
}

impl Writer<'_> {
    /// The functions of the implementation that a contract is about.
    pub(crate) fn subjects_of(&self, id: GlobalId) -> Vec<GlobalId> {
        let about = if self.program[id].is_lemma() {
            mentioned(self.program, id)
        } else {
            vec![id]
        };
        self.subjects
            .iter()
            .copied()
            .filter(|subject| about.contains(subject))
            .collect()
    }

    pub(crate) fn adapter(&mut self, implementation: &str) -> String {
        let program = self.program;
        let source = self
            .options
            .against
            .as_ref()
            .and_then(|against| against.source);
        let translated: Vec<GlobalId> = program
            .all()
            .filter(|id| matches!(self.outcomes.get(id), Some(Ok(()))))
            .collect();
        let is_likely = |id: GlobalId| match source {
            Some(source) => defines(source, &self.name(id)),
            None => {
                !program.contract(id).ensures.is_empty()
                    || !program.is_primitive_type(&program[id].outcome.result, Primitive::Bool)
            }
        };
        let supplied = |&id: &GlobalId| {
            program.has_stand_in(id) || (self.subjects.contains(&id) && is_likely(id))
        };
        let functions: Vec<GlobalId> = translated.iter().copied().filter(supplied).collect();
        let crosses = |&id: &GlobalId| {
            self.is_converted(id)
                && functions.iter().any(|&function| {
                    self.is_in_signature(id, &program[function].ty, &mut Vec::new())
                })
        };
        let types: Vec<GlobalId> = translated.iter().copied().filter(crosses).collect();
        let converters: Vec<String> = types
            .iter()
            .flat_map(|&id| {
                [Direction::To, Direction::From].map(|way| self.converter(id, way, implementation))
            })
            .collect();
        let mut parts = vec![INTRODUCTION.to_owned()];
        parts.extend(
            (!converters.is_empty()).then(|| format!("let rec {}", converters.join("\n\nand "))),
        );
        parts.extend(
            functions
                .into_iter()
                .map(|id| self.apart(|this| this.wrapper(id, implementation))),
        );
        parts.join("\n\n") + "\n"
    }

    fn is_converted(&self, id: GlobalId) -> bool {
        let program = self.program;
        let is_type =
            matches!(program[id].definition, Definition::Data(_)) || program.is_abstract_type(id);
        is_type && !program.is_built_in(id)
    }

    fn is_in_signature(&self, wanted: GlobalId, ty: &Term, seen: &mut Vec<GlobalId>) -> bool {
        let shape = self.program.shape(ty);
        let mut parts: Vec<Term> = match shape.kind() {
            Kind::Arrow(binder, outcome) => vec![binder.ty.clone(), outcome.result.clone()],
            _ => shape
                .spine()
                .1
                .iter()
                .map(|argument| argument.value.clone())
                .collect(),
        };
        if let Some((id, _)) = shape.call().filter(|call| !seen.contains(&call.0)) {
            seen.push(id);
            let constructors = self
                .program
                .data(id)
                .map_or(&[][..], |data| &data.constructors);
            parts.extend(
                constructors
                    .iter()
                    .flat_map(|&each| self.program.fields(each))
                    .map(|field| field.ty.clone()),
            );
        }
        seen.contains(&wanted)
            || parts
                .iter()
                .any(|part| self.is_in_signature(wanted, part, seen))
    }

    fn converter_name(&self, id: GlobalId, way: Direction) -> String {
        format!(
            "{}_{}",
            self.name(id),
            if way == Direction::To {
                "to_code"
            } else {
                "of_code"
            }
        )
    }

    fn converter(&self, id: GlobalId, way: Direction, implementation: &str) -> String {
        let Some(data) = self.program.data(id) else {
            return format!("{} value = value", self.converter_name(id, way));
        };
        let qualifier = format!("{implementation}.");
        let [from, to] = if way == Direction::To {
            ["", &qualifier]
        } else {
            [&qualifier, ""]
        };
        let case = |&constructor: &GlobalId| {
            let fields = self.program.fields(constructor);
            let names: Vec<String> = (1..=fields.len())
                .map(|index| format!("x{index}"))
                .collect();
            let converted: Vec<String> = fields
                .iter()
                .zip(&names)
                .map(|(field, name)| self.converted(&field.ty, name, way))
                .collect();
            format!(
                "\n  | {} -> {}",
                bare(&self.constructed(constructor, &names, from)),
                bare(&self.constructed(constructor, &converted, to))
            )
        };
        format!(
            "{} = function{}",
            self.converter_name(id, way),
            data.constructors.iter().map(case).collect::<String>()
        )
    }

    fn converted(&self, ty: &Term, value: &str, way: Direction) -> String {
        let program = self.program;
        let shape = program.shape(ty);
        let Some((id, arguments)) = shape.call() else {
            return value.into();
        };
        let names: Vec<String> = (1..=arguments.len())
            .map(|index| format!("y{index}"))
            .collect();
        let parts: Vec<String> = arguments
            .iter()
            .zip(&names)
            .map(|(argument, name)| self.converted(&argument.value, name, way))
            .collect();
        match () {
            _ if self.is_converted(id) => format!("({} {value})", self.converter_name(id, way)),
            _ if parts == names => value.into(),
            _ if program.is_tuple(id) => format!(
                "(let {} = {value} in ({}))",
                names.join(", "),
                parts.join(", ")
            ),
            _ if program.is_prim(id, "list") => {
                format!("(List.map (fun y1 -> {}) {value})", bare(&parts[0]))
            }
            _ if program.is_prim(id, "option") => {
                format!("(Option.map (fun y1 -> {}) {value})", bare(&parts[0]))
            }
            _ => value.into(),
        }
    }

    fn wrapper(&mut self, id: GlobalId, implementation: &str) -> String {
        let (program, name, parameters) = (self.program, self.name(id), self.parameters(id));
        let values = program[id]
            .parameters
            .iter()
            .filter(|binder| !self.is_erased(binder));
        let arguments: Vec<String> = values
            .zip(&parameters)
            .map(|(binder, name)| self.converted(&binder.ty, name, Direction::To))
            .collect();
        let result = self.converted(
            &program[id].outcome.result,
            &call(&format!("{implementation}.{name}"), &arguments),
            Direction::From,
        );
        format!(
            "let {} =\n  {}",
            bare(&call(&name, &parameters)),
            bare(&result)
        )
    }
}
