//! For each type, with its variables at `int`: a generator, a printer, a shrinker, and a check of
//! the refinements on its constructors' fields, which OCaml's types do not keep.

use gainsay_base::Budget;
use gainsay_fstar_falsify::evaluate;
use gainsay_fstar_semantics::contract::stripped;
use gainsay_fstar_semantics::evaluate::Value;
use gainsay_fstar_semantics::extract::describe_type;
use gainsay_fstar_semantics::primitive::Primitive;
use gainsay_fstar_semantics::program::{Definition, GlobalId};
use gainsay_fstar_semantics::term::*;

use crate::code::{bare, string};
use crate::names::identifier;
use crate::types::beyond;
use crate::{Translated, Writer};

/// A longer name means a type that nests itself without end.
const LONGEST_TYPE: usize = 300;

/// OCaml expressions for the four functions of a type.
pub(crate) struct Tools {
    pub generator: String,
    pub printer: String,
    pub shrinker: String,
    pub check: Option<String>,
}

/// One constructor's case in each of the four functions.
struct Cases {
    grows: bool,
    generate: String,
    show: String,
    shrink: String,
    check: String,
}

/// Puts `int` for every type variable.
struct AtIntegers(Term);

impl Rewrite for AtIntegers {
    fn term(&mut self, term: &Term) -> Term {
        match term.kind() {
            Kind::Variable(_) => self.0.clone(),
            Kind::Refine(..) => term.clone(),
            _ => self.descend(term),
        }
    }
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
            (Kind::Variable(_), _) => Ok(from_runtime("int", true)),
            (Kind::Sort(Sort::Prop), _) => Ok(from_runtime("bool", true)),
            (Kind::Arrow(_, outcome), _) => {
                let mut refinements = Vec::new();
                stripped(
                    program,
                    &Binder::explicit(Variable::new("x"), outcome.result.clone()),
                    &mut refinements,
                );
                if outcome.ensures.is_some() || !refinements.is_empty() {
                    return beyond(ty, "a generator of functions with a postcondition");
                }
                let generator = format!(
                    "(Runtime.gen_function {})",
                    self.tools(&outcome.result)?.generator
                );
                Ok(Tools {
                    generator,
                    ..from_runtime("function", false)
                })
            }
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
                let assumes = other.any(&|part| matches!(part.kind(), Kind::Global(id) if !self.program.reach(*id).assumed.is_empty()));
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

    fn data_tools(&mut self, id: GlobalId, ty: &Term) -> Translated<Tools> {
        self.require(id)?;
        let ty = AtIntegers(self.program.primitive(Primitive::Int))
            .term(ty)
            .at(ty.span);
        let key = describe_type(self.program, self.module, &ty);
        if key.len() > LONGEST_TYPE {
            return beyond(&ty, "a generator for this type");
        }
        if !self.kinds.contains_key(&key) {
            let words: Vec<&str> = key
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .collect();
            let mut suffix = identifier(&words.join("_"), false) + "'";
            while self
                .kinds
                .values()
                .any(|known| known.as_ref() == Ok(&suffix))
            {
                suffix.push('\'');
            }
            let before = (
                self.kinds.clone(),
                self.sections.generators.len(),
                self.sections.checks.len(),
            );
            self.kinds.insert(key.clone(), Ok(suffix.clone()));
            if let Err(problem) = self.apart(|this| this.define_tools(id, &ty, &suffix)) {
                // What was written meanwhile may call the functions that now will not exist.
                self.kinds = before.0;
                self.sections.generators.truncate(before.1);
                self.sections.checks.truncate(before.2);
                self.kinds.insert(key.clone(), Err(problem));
            }
        }
        self.kinds[&key].clone().map(|suffix| Tools {
            generator: format!("gen_{suffix}"),
            printer: format!("show_{suffix}"),
            shrinker: format!("shrink_{suffix}"),
            check: Some(format!("check_{suffix}")),
        })
    }

    fn define_tools(&mut self, id: GlobalId, ty: &Term, suffix: &str) -> Translated<()> {
        let constructors = self
            .program
            .data(id)
            .map_or(&[][..], |data| &data.constructors);
        let cases = constructors
            .iter()
            .map(|&constructor| self.scoped(|this| this.cases(constructor, ty, suffix)));
        let cases = cases.collect::<Translated<Vec<_>>>()?;
        let all = |part: fn(&Cases) -> &String| {
            cases
                .iter()
                .map(|case| format!("\n  | {}", part(case)))
                .collect::<String>()
        };
        let growth: Vec<String> = cases.iter().map(|case| case.grows.to_string()).collect();
        let generate: String = cases
            .iter()
            .enumerate()
            .map(|(index, case)| format!("\n  | {index} -> {}", case.generate))
            .collect();
        self.sections.generators.extend([
            format!("gen_{suffix} size' state' =\n  match Runtime.choose [{}] size' state' with{generate}", growth.join("; ")),
            format!("show_{suffix} = function{}", all(|case| &case.show)),
            format!("shrink_{suffix} value' yield =\n  match value' with{}", all(|case| &case.shrink)),
        ]);
        self.sections.checks.push(format!(
            "check_{suffix} = function{}",
            all(|case| &case.check)
        ));
        Ok(())
    }

    fn cases(&mut self, constructor: GlobalId, ty: &Term, suffix: &str) -> Translated<Cases> {
        let program = self.program;
        let mut instance = Substitution::of(&program[constructor].parameters, ty.spine().1);
        let fields: Vec<Binder> = program
            .fields(constructor)
            .iter()
            .map(|field| instance.binder(field))
            .collect();
        self.local_names
            .extend(["size'", "state'", "value'"].map(String::from));
        let names: Vec<String> = fields
            .iter()
            .map(|field| self.bind(&field.variable, &field.variable.name()))
            .collect();
        let whole = self.constructed(constructor, &names, "");
        let owner = ty.call().map(|call| call.0);
        let leads_back = |field: &Binder| {
            program.shape(&field.ty).any(&|part| match part.kind() {
                Kind::Global(id) => {
                    program[*id].yields_type()
                        && owner.is_some_and(|owner| program.reach(*id).globals.contains(&owner))
                }
                _ => false,
            })
        };
        let branches = fields.iter().filter(|field| leads_back(field)).count();
        let (mut generated, mut shown, mut smaller, mut within, mut checks) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (field, name) in fields.iter().zip(&names) {
            let tools = self.tools(&field.ty)?;
            let size = if leads_back(field) {
                format!("((size' - 1) / {branches})")
            } else {
                "(max size' 1)".into()
            };
            generated.push(format!("{} {size} state'", bare(&tools.generator)));
            shown.push(format!("{} {name}", bare(&tools.printer)));
            smaller.extend(
                (tools.shrinker == format!("shrink_{suffix}")).then(|| format!("yield {name}")),
            );
            within.push(format!(
                "{} {name} (fun {name} -> yield {whole})",
                bare(&tools.shrinker)
            ));
            checks.extend(tools.check.map(|check| format!("{check} {name}")));
            let mut refinements = Vec::new();
            stripped(program, field, &mut refinements);
            checks.extend(
                refinements
                    .iter()
                    .map(|formula| self.term(formula))
                    .collect::<Translated<Vec<_>>>()?,
            );
        }
        let siblings = program
            .data(constructor)
            .map_or(&[][..], |data| &data.constructors);
        let constants = siblings
            .iter()
            .filter(|&&other| program.fields(other).is_empty() && !fields.is_empty());
        let steps: Vec<String> = constants
            .map(|&other| format!("yield {}", self.constructed(other, &[], "")))
            .chain(smaller)
            .chain(within)
            .collect();
        let joined = |parts: &[String], separator, empty: &str| {
            if parts.is_empty() {
                empty.into()
            } else {
                parts.join(separator)
            }
        };
        let pattern = bare(&whole);
        Ok(Cases {
            grows: branches > 0,
            generate: self.constructed(constructor, &generated, ""),
            show: format!("{pattern} -> {}", self.shown(constructor, &shown)),
            shrink: format!("{pattern} ->\n    {}", joined(&steps, ";\n    ", "()")),
            check: format!("{pattern} -> {}", joined(&checks, " && ", "true")),
        })
    }

    /// An expression for the F* text of a constructed value, from those of its fields.
    fn shown(&self, constructor: GlobalId, fields: &[String]) -> String {
        let program = self.program;
        let name = &program[constructor].name;
        let enclose = |left: &str, separator, right, parts: &[String]| {
            format!(
                "Runtime.enclose {} \"{separator}\" \"{right}\" [{}]",
                string(left),
                parts.join("; ")
            )
        };
        match program.data(constructor) {
            _ if fields.is_empty() => string(name),
            _ if program.is_tuple(constructor) => enclose("(", ", ", ")", fields),
            _ if program.is_from(constructor, "FStar.Seq", "MkSeq") => {
                enclose("(FStar.Seq.seq_of_list ", "", ")", fields)
            }
            _ if program.is_from(constructor, "FStar.UInt", "Mk") => enclose(
                &format!(
                    "({}.uint_to_t ",
                    program.module(program[constructor].module).name
                ),
                "",
                ")",
                fields,
            ),
            Some(data) if data.is_record => {
                let labelled =
                    program
                        .fields(constructor)
                        .iter()
                        .zip(fields)
                        .map(|(field, text)| {
                            format!(
                                "{} ^ {text}",
                                string(&format!("{} = ", field.variable.name()))
                            )
                        });
                enclose("({ ", "; ", " })", &labelled.collect::<Vec<_>>())
            }
            _ => enclose(&format!("({name} "), " ", ")", fields),
        }
    }
}
