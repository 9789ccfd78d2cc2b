//! The predicates and the test of one contract, and the stand-ins that tests use.

use gainsay_base::Diagnostic;
use gainsay_fstar_falsify::{is_axiom, stand_ins_meet_axioms};
use gainsay_fstar_semantics::program::GlobalId;
use gainsay_fstar_semantics::term::*;

use crate::code::{bare, call, indented, string};
use crate::generators::Tools;
use crate::{Instance, Translated, Writer};

pub(crate) fn tuple(parts: &[String]) -> String {
    format!("({})", parts.join(", "))
}

pub(crate) fn all_of(parts: &[String]) -> String {
    match parts {
        [] => "true".into(),
        [only] => indented(bare(only)),
        _ => indented(&parts.join("\n&& ")),
    }
}

impl Writer<'_> {
    pub(crate) fn test(&mut self, id: GlobalId) -> Translated<()> {
        let program = self.program;
        let refuse = |message: &str| Err(Diagnostic::error(program[id].span, message));
        let subjects = self.subjects_of(id);
        match self.options.against {
            Some(_) if subjects.is_empty() => {
                refuse("it says nothing of a function that the implementation has")
            }
            None if is_axiom(program, id) && program.assumes(id) => {
                refuse("it is an axiom about what is assumed")
            }
            None if !stand_ins_meet_axioms(program, id) => {
                refuse("random stand-ins break an assumed lemma; supply real ones with --against")
            }
            _ => self.apart(|this| this.write_test(id, &subjects)),
        }
    }

    fn write_test(&mut self, id: GlobalId, subjects: &[GlobalId]) -> Translated<()> {
        let program = self.program;
        let (contract, name, parameters) =
            (program.contract(id), self.name(id), self.parameters(id));
        self.instance = match program.reach(id).quantifies {
            true => Instance::Elements,
            false => Instance::Integers,
        };
        let values: Vec<_> = program[id]
            .parameters
            .iter()
            .filter(|binder| !self.is_erased(binder))
            .collect();
        let tools = values
            .into_iter()
            .map(|binder| self.tools(&binder.ty))
            .collect::<Translated<Vec<_>>>()?;
        let pre = contract
            .preconditions()
            .map(|formula| self.term(formula))
            .collect::<Translated<Vec<_>>>()?;
        let result = contract
            .result
            .as_ref()
            .map(|result| self.bind(&result.variable, &result.variable.name()));
        let post = self.postcondition(&contract.ensures)?;
        let (input, with_result) = (
            tuple(&parameters),
            [&parameters[..], result.as_slice()].concat(),
        );
        let [pre_call, post_call] =
            [("pre", &parameters), ("post", &with_result)].map(|(suffix, names)| {
                format!(
                    "{name}_{suffix} {}",
                    if names.is_empty() {
                        "()".into()
                    } else {
                        names.join(" ")
                    }
                )
            });

        let (mut run, mut show_result, mut verdict) =
            ("()".to_owned(), String::new(), post_call.clone());
        if let (Some(binder), Some(result)) = (&contract.result, &result) {
            self.require(id)?;
            run = call(&format!("Subject.{name}"), &parameters);
            if let Ok(tools) = self.tools(&binder.ty) {
                show_result = format!("{} {result}", tools.printer);
                verdict = tools
                    .check
                    .map_or(verdict, |check| format!("{check} {result} && {post_call}"));
            }
        } else if !subjects.is_empty() {
            self.calls_subjects = true;
            verdict = indented(&indented(&all_of(&self.postcondition(&contract.ensures)?)));
        }
        let provided: Vec<String> = subjects
            .iter()
            .map(|&subject| format!("Subject.{0} != Spec.{0}", self.name(subject)))
            .collect();
        let result = result.unwrap_or("()".into());
        let mut fields = vec![
            format!("name = {}", string(&program[id].name)),
            format!(
                "provided = {}",
                if provided.is_empty() {
                    "true".into()
                } else {
                    provided.join(" || ")
                }
            ),
            format!("seeds = Seeds.{name}"),
        ];
        fields.extend(input_fields(&parameters, &tools));
        fields.extend([
            format!("pre = (fun {input} -> {pre_call})"),
            format!("run = (fun {input} -> {run})"),
            format!("show_result = (fun {result} -> [{show_result}])"),
            format!("post = (fun {input} {result} -> {verdict})"),
        ]);
        let seeds = self.seeds(id);
        self.sections
            .seeds
            .push(format!("let {name} = [{seeds}\n]"));
        self.sections.predicates.push(format!(
            "let {pre_call} =\n  {}\n\nlet {post_call} =\n  {}",
            all_of(&pre),
            all_of(&post)
        ));
        self.sections.tests.push(format!(
            "  Runtime.Test {{\n    {};\n  }};\n",
            fields.join(";\n    ")
        ));
        Ok(())
    }

    fn postcondition(&mut self, formulas: &[Term]) -> Translated<Vec<String>> {
        formulas.iter().map(|formula| self.claim(formula)).collect()
    }

    pub(crate) fn stand_in(&mut self, id: GlobalId, parameters: &[String]) -> Translated {
        let program = self.program;
        let (contract, result_type) = (program.contract(id), &program[id].outcome.result);
        let generator = match program.shape(result_type).call() {
            _ if program[id].yields_type() => "Runtime.gen_bool".into(),
            Some((ty, _)) if program.is_abstract_type(ty) => "Runtime.gen_digest".into(),
            Some((ty, _))
                if program.is_prim(ty, "int")
                    && contract.ensures.is_empty()
                    && !parameters.is_empty() =>
            {
                "Runtime.gen_scattered".into()
            }
            _ => self.tools(result_type)?.generator,
        };
        let result = contract
            .result
            .as_ref()
            .map_or("_".into(), |result| self.bind(&result.variable, "result"));
        let meets = contract
            .ensures
            .iter()
            .map(|formula| self.term(formula))
            .collect::<Translated<Vec<_>>>()?;
        let name = string(&program[id].name);
        // Equal arguments must give equal results, however they were built.
        let values = program[id]
            .parameters
            .iter()
            .filter(|binder| !self.is_erased(binder));
        let hashed: Vec<String> = (values.zip(parameters))
            .filter(|row| !program.compares_by_extension(&row.0.ty))
            .map(|row| row.1.clone())
            .collect();
        let result = format!(
            "(Runtime.stand_in {name} {} {generator} (fun {result} -> {}))",
            tuple(&hashed),
            all_of(&meets)
        );
        let is_generic = program[id]
            .parameters
            .iter()
            .any(|binder| self.is_erased(binder));
        if generator != "Runtime.gen_digest" || is_generic {
            return Ok(result);
        }
        let shown = |(binder, name): (&Binder, &String)| {
            Ok(format!("{} {name}", self.tools(&binder.ty)?.printer))
        };
        let shown: Translated<Vec<String>> = program[id]
            .parameters
            .iter()
            .zip(parameters)
            .map(shown)
            .collect();
        Ok(match shown {
            Ok(shown) => format!(
                "(Runtime.made_by {name} (fun () -> [{}])\n{result})",
                shown.join("; ")
            ),
            Err(_) => result,
        })
    }
}

/// How a test makes, prints, shrinks and checks the tuple of its arguments.
fn input_fields(parameters: &[String], tools: &[Tools]) -> [String; 5] {
    let input = tuple(parameters);
    let each = |part: &dyn Fn(&String, &Tools) -> Option<String>| {
        parameters
            .iter()
            .zip(tools)
            .filter_map(|(name, tools)| part(name, tools))
            .collect::<Vec<_>>()
    };
    let generated = each(&|_, tools| Some(format!("{} size' state'", bare(&tools.generator))));
    let shown = each(&|name, tools| Some(format!("{} {name}", bare(&tools.printer))));
    let shrunk = each(&|name, tools| {
        Some(format!(
            "\n      {} {name} (fun {name} -> yield {input});",
            bare(&tools.shrinker)
        ))
    });
    let checks = each(&|name, tools| {
        tools
            .check
            .as_ref()
            .map(|check| format!("({check} {name})"))
    });
    [
        format!(
            "parameters = [{}]",
            each(&|name, _| Some(string(name))).join("; ")
        ),
        format!("gen = (fun size' state' -> {})", tuple(&generated)),
        format!("show = (fun {input} -> [{}])", shown.join("; ")),
        format!("shrink = (fun {input} yield ->{} ())", shrunk.concat()),
        format!(
            "well_formed = (fun {input} -> {})",
            all_of(&checks).replace("\n ", "")
        ),
    ]
}
