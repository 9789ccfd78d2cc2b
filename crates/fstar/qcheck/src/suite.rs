//! The predicates, seeds and test of one contract, and the stand-ins that tests use.

use gainsay_base::{Diagnostic, Integer};
use gainsay_fstar_falsify::{Call, Sample, is_axiom, stand_ins_meet_axioms, valid_inputs};
use gainsay_fstar_semantics::contract::stripped;
use gainsay_fstar_semantics::evaluate::{Shape, Value, shape};
use gainsay_fstar_semantics::primitive::Primitive;
use gainsay_fstar_semantics::program::GlobalId;
use gainsay_fstar_semantics::quantifier::as_loop;
use gainsay_fstar_semantics::term::*;

use crate::code::{bare, call, indented, integer, string};
use crate::generators::Tools;
use crate::{Translated, Writer};

const SEEDS: usize = 120;

/// Larger seeds cost the OCaml compiler more than they add.
const LONGEST_SEED: usize = 6000;

fn tuple(parts: &[String]) -> String {
    format!("({})", parts.join(", "))
}

fn all_of(parts: &[String]) -> String {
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
            None if is_axiom(program, id) && !program.reach(id).assumed.is_empty() => {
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
        let values = program[id]
            .parameters
            .iter()
            .filter(|binder| !program.is_sort(&binder.ty));
        let tools = values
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

    /// A formula that is claimed to hold. Here, and only here, sampling a `forall` is sound.
    fn claim(&mut self, formula: &Term) -> Translated {
        let program = self.program;
        let quantifies = formula
            .call()
            .is_some_and(|call| program.reach(call.0).quantifies);
        match (program.as_operation(formula), formula.kind()) {
            (Some((Primitive::Conjunction, [left, right])), _) => Ok(format!(
                "({} && {})",
                self.claim(&left.value)?,
                self.claim(&right.value)?
            )),
            (Some((Primitive::Implies, [left, right])), _) => Ok(format!(
                "(not {} || {})",
                self.term(&left.value)?,
                self.claim(&right.value)?
            )),
            (_, Kind::Quantified(Quantifier::Forall, binder, body))
                if as_loop(program, Quantifier::Forall, binder, body).is_none() =>
            {
                let (tools, mut refinements) = (self.tools(&binder.ty)?, Vec::new());
                stripped(program, binder, &mut refinements);
                let name = self.bind(&binder.variable, &binder.variable.name());
                let mut guards: Vec<String> = tools
                    .check
                    .iter()
                    .map(|check| format!("({check} {name})"))
                    .collect();
                guards.extend(
                    refinements
                        .iter()
                        .map(|formula| self.term(formula))
                        .collect::<Translated<Vec<_>>>()?,
                );
                let guards: String = guards
                    .iter()
                    .map(|guard| format!("not {guard} || "))
                    .collect();
                Ok(format!(
                    "(Runtime.sampled {} (fun {name} -> {guards}{}))",
                    tools.generator,
                    self.claim(body)?
                ))
            }
            _ if quantifies && let Some(unfolded) = program.unfold(formula) => {
                self.claim(&unfolded)
            }
            _ => self.term(formula),
        }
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
        Ok(format!(
            "(Runtime.stand_in {} {} {generator} (fun {result} -> {}))",
            string(&program[id].name),
            tuple(parameters),
            all_of(&meets)
        ))
    }

    fn seeds(&mut self, id: GlobalId) -> String {
        if self.program.contract(id).preconditions().next().is_none()
            && self.sections.checks.is_empty()
        {
            return String::new();
        }
        let mut seeds = String::new();
        for sample in valid_inputs(self.program, id, self.options.seed, SEEDS) {
            let seed = self
                .values(
                    &self.program[id].parameters,
                    &sample.arguments,
                    &sample,
                    sample.calls.len(),
                )
                .map(|values| tuple(&values));
            if let Some(seed) = seed.filter(|seed| seed.len() < LONGEST_SEED) {
                seeds += &format!("\n  (fun () -> {seed});");
            }
        }
        seeds
    }

    fn values(
        &mut self,
        binders: &[Binder],
        values: &[Value],
        sample: &Sample,
        calls: usize,
    ) -> Option<Vec<String>> {
        let program = self.program;
        let typed = binders
            .iter()
            .zip(values)
            .filter(|row| !program.is_sort(&row.0.ty));
        typed
            .map(|(binder, value)| self.value(&binder.ty, value, sample, calls))
            .collect()
    }

    /// What one of the first `calls` calls of a stand-in gave is written as that call, so that the
    /// seed stays valid under another hash.
    fn value(&mut self, ty: &Term, value: &Value, sample: &Sample, calls: usize) -> Option<String> {
        let program = self.program;
        let ty = program.shape(ty);
        let head = |ty: &Term| program.shape(ty).call().map(|call| call.0);
        let is_abstract = head(&ty).is_some_and(|id| program.is_abstract_type(id));
        let made_it = |call: &Call| {
            head(&program[call.function].outcome.result) == head(&ty) && call.gave(value)
        };
        if let Some(index) = sample.calls[..calls]
            .iter()
            .position(made_it)
            .filter(|_| is_abstract || is_scattered(value))
        {
            let made = &sample.calls[index];
            self.require(made.function).ok()?;
            let arguments = self.values(
                &program[made.function].parameters,
                &made.arguments,
                sample,
                index,
            )?;
            return Some(call(
                &format!("Spec.{}", self.name(made.function)),
                &arguments,
            ));
        }
        Some(match value {
            Value::Unit => "()".into(),
            Value::Bool(truth) => truth.to_string(),
            Value::Int(number) if is_abstract => string(&format!("h{number}")),
            Value::Int(number) => integer(number),
            Value::Char(character) => u32::from(*character).to_string(),
            Value::String(text) => string(text),
            Value::Data(data) if let Shape::List(items) = shape(program, data) => {
                let item = &ty.spine().1.first()?.value;
                let items = items
                    .into_iter()
                    .map(|each| self.value(item, each, sample, calls));
                format!("[{}]", items.collect::<Option<Vec<_>>>()?.join("; "))
            }
            Value::Data(data) => {
                let mut instance =
                    Substitution::of(&program[data.constructor].parameters, ty.spine().1);
                let fields: Vec<Binder> = program
                    .fields(data.constructor)
                    .iter()
                    .map(|field| instance.binder(field))
                    .collect();
                let fields = self.values(&fields, &data.fields, sample, calls)?;
                self.constructed(data.constructor, &fields, "")
            }
            _ => return None,
        })
    }
}

/// Whether a value is too rare to equal a stand-in's result by chance.
fn is_scattered(value: &Value) -> bool {
    match value {
        Value::Int(number) => *number > Integer::from(1 << 16),
        _ => value.size() > 8,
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
