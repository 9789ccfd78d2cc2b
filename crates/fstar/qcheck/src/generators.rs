//! For each type, with integers for its variables: a generator, a printer, a shrinker, and a check
//! of the refinements on its constructors' fields, which OCaml's types do not keep.

use gainsay_base::Budget;
use gainsay_fstar_falsify::evaluate;
use gainsay_fstar_semantics::contract::stripped;
use gainsay_fstar_semantics::evaluate::Value;
use gainsay_fstar_semantics::primitive::Primitive;
use gainsay_fstar_semantics::program::Definition;
use gainsay_fstar_semantics::term::*;

use crate::suite::all_of;
use crate::types::beyond;
use crate::{Instance, Translated, Writer};

/// How many values `Runtime.for_all_elements` tries, which is as many as the native search uses.
const ELEMENTS: i64 = 7;

/// OCaml expressions for the four functions of a type.
pub(crate) struct Tools {
    pub generator: String,
    pub printer: String,
    pub shrinker: String,
    pub check: Option<String>,
}

fn from_runtime(kind: &str, shrinks: bool) -> Tools {
    Tools {
        generator: format!("Runtime.gen_{kind}"),
        printer: format!("Runtime.show_{kind}"),
        shrinker: format!("Runtime.shrink_{}", if shrinks { kind } else { "nothing" }),
        check: None,
    }
}

impl Writer<'_> {
    pub(crate) fn tools(&mut self, ty: &Term) -> Translated<Tools> {
        let program = self.program;
        let shape = program.shape(ty);
        match (shape.kind(), shape.call()) {
            (Kind::Variable(variable), _) if !self.variables.contains_key(variable) => {
                self.tools(&self.type_for_variables())
            }
            (Kind::Sort(Sort::Prop | Sort::Type), _) => Ok(from_runtime("bool", true)),
            (Kind::Arrow(binder, outcome), _) => self.function_tools(ty, binder, outcome),
            (_, Some((id, arguments))) => match (&program[id].definition, arguments) {
                (Definition::Primitive(Primitive::Int), _) => Ok(self.integer_tools(ty)),
                (Definition::Primitive(Primitive::Bool | Primitive::String), _) => {
                    Ok(from_runtime(&program[id].name, true))
                }
                (Definition::Primitive(Primitive::Unit | Primitive::Char), _) => {
                    Ok(from_runtime(&program[id].name, false))
                }
                _ if program.is_abstract_type(id) => {
                    self.require(id).map(|()| from_runtime("abstract", false))
                }
                (_, [item]) if program.is_prim(id, "list") => {
                    self.tools(&item.value).map(|item| Tools {
                        generator: format!("(Runtime.gen_list {})", item.generator),
                        printer: format!("(Runtime.show_list {})", item.printer),
                        shrinker: format!("(Runtime.shrink_list {})", item.shrinker),
                        check: item.check.map(|check| format!("(List.for_all {check})")),
                    })
                }
                (Definition::Data(_), _) => self.data_tools(id, &shape),
                _ => beyond(ty, "a generator for this type"),
            },
            _ => beyond(ty, "a generator for this type"),
        }
    }

    pub(crate) fn type_for_variables(&self) -> Term {
        let program = self.program;
        let integer = Binder::explicit(Variable::new("element"), program.primitive(Primitive::Int));
        if self.instance != Instance::Elements {
            return integer.ty;
        }
        let low = program.operation(
            Primitive::AtMost,
            [Term::integer(0), integer.variable.term()],
        );
        let high = program.operation(
            Primitive::Less,
            [integer.variable.term(), Term::integer(ELEMENTS)],
        );
        Term::built(Kind::Refine(
            integer,
            program.operation(Primitive::And, [low, high]),
        ))
    }

    /// Keeps to those bounds of a refinement that are constants.
    fn integer_tools(&self, ty: &Term) -> Tools {
        let (variable, mut refinements) = (Variable::new("x"), Vec::new());
        stripped(
            self.program,
            &Binder::explicit(variable.clone(), ty.clone()),
            &mut refinements,
        );
        let mut bounds = [None, None];
        for formula in &refinements {
            let Some((relation, [left, right])) = self.program.as_operation(formula) else {
                continue;
            };
            let (small, large, gap) = match relation {
                Primitive::Less | Primitive::AtMost => (
                    &left.value,
                    &right.value,
                    i64::from(relation == Primitive::Less),
                ),
                Primitive::Greater | Primitive::AtLeast => (
                    &right.value,
                    &left.value,
                    i64::from(relation == Primitive::Greater),
                ),
                _ => continue,
            };
            for (side, own, other, gap) in [(0, large, small, gap), (1, small, large, -gap)] {
                let assumes =
                    other.any(&|part| part.call().is_some_and(|call| self.program.assumes(call.0)));
                if let (true, Ok(Value::Int(bound))) = (
                    own.is(&variable) && !assumes,
                    evaluate(self.program, other, 0, Budget::new(10_000)),
                ) {
                    bounds[side] =
                        Some(format!("(Some (Z.of_string \"{}\"))", &bound + &gap.into()));
                }
            }
        }
        match bounds.map(|bound| bound.unwrap_or("None".into())) {
            [low, high] if low != "None" || high != "None" => Tools {
                generator: format!("(Runtime.gen_bounded {low} {high})"),
                ..from_runtime("int", true)
            },
            _ => from_runtime("int", true),
        }
    }

    /// A pseudo-random function of its argument, whose results meet its type.
    fn function_tools(
        &mut self,
        ty: &Term,
        binder: &Binder,
        outcome: &Computation,
    ) -> Translated<Tools> {
        let program = self.program;
        if self.is_erased(binder) {
            return beyond(ty, "a generator of polymorphic functions");
        }
        let variable = outcome
            .ensures
            .as_ref()
            .map_or(Variable::new("result"), |row| row.0.clone());
        let (result, mut promises) = (
            Binder::explicit(variable, outcome.result.clone()),
            Vec::new(),
        );
        stripped(program, &result, &mut promises);
        promises.extend(outcome.ensures.iter().map(|row| row.1.clone()));
        let tools = self.tools(&result.ty)?;
        // A generator runs before the other arguments exist, so the promise may mention none.
        let (argument, result, promises) = self.scoped(|this| {
            this.variables.clear();
            let names = [binder, &result]
                .map(|binder| this.bind(&binder.variable, &binder.variable.name()));
            let calls_definition = |part: &Term| match part.kind() {
                Kind::Global(id) => {
                    matches!(
                        program[*id].definition,
                        Definition::Body(_) | Definition::Assumed
                    ) && !program[*id].yields_type()
                }
                _ => false,
            };
            if this.instance == Instance::Generic
                && (tools.check.is_some()
                    || promises
                        .iter()
                        .any(|promise| promise.any(&calls_definition)))
            {
                return beyond(ty, "a generator of such functions");
            }
            let mut checks: Vec<String> = tools
                .check
                .iter()
                .map(|check| format!("({check} {})", names[1]))
                .collect();
            for promise in &promises {
                checks.push(
                    this.term(promise)
                        .or_else(|_| beyond(ty, "a generator of such functions"))?,
                );
            }
            let [argument, result] = names;
            Ok((argument, result, checks))
        })?;
        let key = match program.compares_by_extension(&binder.ty) {
            true => "ignore",
            false => "Fun.id",
        };
        let mut generator = match &promises[..] {
            [] => format!(
                "(Runtime.gen_function {key} (fun _ -> {}))",
                tools.generator
            ),
            _ => format!(
                "(Runtime.gen_function {key} (fun {argument} -> Runtime.gen_such {} (fun {result} -> {})))",
                tools.generator,
                all_of(&promises)
            ),
        };
        if self.is_relation(ty) {
            generator = format!("(Runtime.gen_relation {generator})");
        }
        Ok(Tools {
            generator,
            ..from_runtime("function", false)
        })
    }

    /// Whether `ty` is that of the comparisons of integers.
    fn is_relation(&self, ty: &Term) -> bool {
        let program = self.program;
        let (binders, outcome) = program.flatten(&program.shape(ty));
        let is_integer = |binder: &Binder| {
            program.is_primitive_type(&binder.ty, Primitive::Int)
                || matches!(program.shape(&binder.ty).kind(), Kind::Variable(_))
        };
        let is_truth = matches!(outcome.result.kind(), Kind::Sort(_))
            || outcome
                .result
                .call()
                .is_some_and(|call| program.is_prim(call.0, "bool"));
        binders.len() == 2
            && binders.iter().all(is_integer)
            && is_truth
            && outcome.ensures.is_none()
    }
}
