//! The generator, printer, shrinker and check of an inductive type.

use gainsay_fstar_semantics::contract::stripped;
use gainsay_fstar_semantics::extract::describe_type;
use gainsay_fstar_semantics::program::GlobalId;
use gainsay_fstar_semantics::term::*;

use crate::code::{bare, string};
use crate::generators::Tools;
use crate::names::identifier;
use crate::types::beyond;
use crate::{Instance, Translated, Writer};

/// A longer name means a type that nests itself without end.
const LONGEST_TYPE: usize = 300;

/// One constructor's case in each of the four functions.
struct Cases {
    grows: bool,
    generate: String,
    show: String,
    shrink: String,
    check: String,
}

/// Puts one type for every variable.
struct Instantiation(Term);

impl Rewrite for Instantiation {
    fn term(&mut self, term: &Term) -> Term {
        match term.kind() {
            Kind::Variable(_) => self.0.clone(),
            Kind::Refine(..) => term.clone(),
            _ => self.descend(term),
        }
    }
}

impl Writer<'_> {
    pub(crate) fn data_tools(&mut self, id: GlobalId, ty: &Term) -> Translated<Tools> {
        self.require(id)?;
        let ty = Instantiation(self.type_for_variables())
            .term(&self.erased(ty))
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
        let choice = format!("Runtime.choose [{}] size' state'", growth.join("; "));
        self.sections.generators.extend([
            format!("gen_{suffix} size' state' =\n  match {choice} with{generate}"),
            format!("show_{suffix} = function{}", all(|case| &case.show)),
            format!(
                "shrink_{suffix} value' yield =\n  match value' with{}",
                all(|case| &case.shrink)
            ),
        ]);
        self.sections.checks.push(format!(
            "check_{suffix} = function{}",
            all(|case| &case.check)
        ));
        Ok(())
    }

    fn cases(&mut self, constructor: GlobalId, ty: &Term, suffix: &str) -> Translated<Cases> {
        let program = self.program;
        let (erased, mut instance) = (Variable::new("erased"), Substitution::default());
        let count = program[constructor].parameters.len() - program.fields(constructor).len();
        for (binder, argument) in program[constructor].parameters[..count]
            .iter()
            .zip(ty.spine().1)
        {
            let is_value = matches!(argument.value.kind(), Kind::Unknown);
            instance.insert(
                &binder.variable,
                if is_value {
                    erased.term()
                } else {
                    argument.value.clone()
                },
            );
        }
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
        let leads_back =
            |field: &Binder| owner.is_some_and(|owner| program.can_hold(&field.ty, owner));
        let branches = fields.iter().filter(|field| leads_back(field)).count();
        let (mut generated, mut shown, mut smaller, mut within, mut checks) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (field, name) in fields.iter().zip(&names) {
            let tools = self.tools(&field.ty)?;
            let size = if leads_back(field) {
                format!("(Runtime.share size' {branches})")
            } else {
                "(max size' 1)".into()
            };
            generated.push(format!("{} {size} state'", bare(&tools.generator)));
            shown.extend((!field.implicit).then(|| format!("{} {name}", bare(&tools.printer))));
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
            // What depends on the type's arguments is checked by the predicates, which know them.
            refinements.retain(|formula| !formula.mentions(&erased));
            self.instance = Instance::Integers;
            for formula in &refinements {
                checks.push(self.term(formula)?);
            }
            self.instance = Instance::Generic;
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
        let (name, builder) = (&program[constructor].name, program.builder(constructor));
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
            _ if name.starts_with("Mkdtuple") => enclose("(| ", ", ", " |)", fields),
            _ if builder != constructor => {
                let home = program.module(program[builder].module).name;
                enclose(
                    &format!(
                        "({}.{} ",
                        home.trim_end_matches(".Base"),
                        program[builder].name
                    ),
                    " ",
                    ")",
                    fields,
                )
            }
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
