//! Writes contracts as boolean F* that stock F* verifies, alone or within their module.

mod boolean;
mod effect;
mod equality;
mod loops;
mod module;
mod notation;
mod pattern;
mod print;
mod proposition;

use gainsay_base::Diagnostic;
use gainsay_fstar_syntax::operator::{Level, identifier_of};
use rustc_hash::FxHashMap;

use boolean::Translation;
use effect::{is_ghost, is_partial};
pub use module::{position, rewrite_module};
use print::Printer;
pub use print::describe_type;
pub(crate) use print::{literal_text, spelling};

use crate::contract::{Predicate, conjuncts};
use crate::program::{Definition, GlobalId, ModuleId, Program};
use crate::term::*;

pub struct Extracted {
    pub subject: GlobalId,
    /// Definitions that these predicates need, and that no earlier ones did.
    pub helpers: Vec<String>,
    pub pre: String,
    pub post: String,
}

impl Extracted {
    pub fn text(&self) -> String {
        self.helpers
            .iter()
            .chain([&self.pre, &self.post])
            .map(String::as_str)
            .collect::<Vec<_>>()
            .join("\n\n")
    }
}

/// Extracts from one module, in the order in which the results will stand.
pub struct Extractor<'p> {
    program: &'p Program,
    module: ModuleId,
    helpers: FxHashMap<String, boolean::Helper>,
}

/// The functions and lemmas of a module that have no predicates of the user's own.
pub fn extractable(program: &Program, module: ModuleId) -> Vec<GlobalId> {
    let owned = |name: String| {
        program
            .find(module, &name)
            .is_some_and(|id| !program[id].extracted)
    };
    let wanted = |&id: &GlobalId| {
        let global = &program[id];
        let stem = global
            .name
            .strip_suffix("_pre")
            .or(global.name.strip_suffix("_post"));
        let is_predicate = stem.is_some_and(|stem| program.find(module, stem).is_some());
        let has_contract =
            || !global.parameters.is_empty() || !program.contract(id).ensures.is_empty();
        let named = program.find(module, &global.name) == Some(id) && global.name != "_";
        named
            && !is_predicate
            && !owned(format!("{}_pre", global.name))
            && match global.definition {
                Definition::Unusable { reported, .. } => reported,
                Definition::Body(_)
                | Definition::Proved
                | Definition::Assumed
                | Definition::Opaque(_) => !global.yields_type() && has_contract(),
                _ => false,
            }
    };
    program
        .module(module)
        .globals
        .iter()
        .copied()
        .filter(wanted)
        .collect()
}

impl<'p> Extractor<'p> {
    pub fn new(program: &'p Program, module: ModuleId) -> Extractor<'p> {
        Extractor {
            program,
            module,
            helpers: FxHashMap::default(),
        }
    }

    pub fn extract(&mut self, subject: GlobalId) -> Result<Extracted, Diagnostic> {
        let program = self.program;
        if let Definition::Unusable { problem, .. } = &program[subject].definition {
            return Err(problem.clone());
        }
        let scope = match program[subject].module == self.module {
            true => &program[subject].scope,
            false => &program.module(self.module).scope,
        };
        let mut translation = Translation::new(program, self.module, scope, self.helpers.clone());
        let contract = program.contract(subject);
        let [pre, post] =
            [contract.pre(program), contract.post(program)].map(|predicate| Predicate {
                formula: translation.term(&predicate.formula),
                ..predicate
            });
        if let Some(problem) = translation.problem {
            return Err(problem);
        }
        // A postcondition that calls a partial function is well typed only under the precondition.
        let guarded =
            contract.preconditions().next().is_some() && is_partial(program, &post.formula);
        let (pre, post) = (
            translation.definition(subject, "pre", &pre, false),
            translation.definition(subject, "post", &post, guarded),
        );
        self.helpers = translation.helpers;
        Ok(Extracted {
            subject,
            helpers: translation.written,
            pre,
            post,
        })
    }
}

impl Translation<'_> {
    fn definition(
        &self,
        subject: GlobalId,
        suffix: &str,
        predicate: &Predicate,
        guarded: bool,
    ) -> String {
        let program = self.program;
        let stem = identifier_of(&program[subject].name);
        let mut binders = predicate.parameters.clone();
        for (index, declared) in program[subject].parameters.iter().enumerate() {
            // In `n:nat -> vector n`, the second type is well formed only while `n` is a `nat`.
            let later = predicate.parameters[index + 1..]
                .iter()
                .any(|later| later.ty.mentions(&declared.variable));
            binders[index] = self.typed(if later { declared } else { &binders[index] });
        }
        let terms: Vec<&Term> = binders
            .iter()
            .map(|binder| &binder.ty)
            .chain([&predicate.formula])
            .collect();
        let mut printer = Printer::new(program, self.module, self.scope, &terms);
        let count = program[subject].parameters.len();
        let (mut header, mut call) = (format!("let {stem}_{suffix}"), format!("{stem}_pre"));
        for (index, binder) in binders.iter().enumerate() {
            let name = match binder.variable.name() {
                _ if index < count => program.parameter_name(subject, index),
                name if name == "_" => "result".into(),
                name => name,
            };
            header += &format!(" {}", printer.parameter(binder, &name));
            if index < count {
                call += &format!(
                    " {}{}",
                    if binder.implicit { "#" } else { "" },
                    printer.text(&binder.variable.term())
                );
            }
        }
        let ghost = is_ghost(program, &predicate.formula, &binders)
            || predicate.formula.any(&|term| self.is_ghost_helper(term));
        header += &match (guarded, ghost) {
            (false, true) if binders.is_empty() => " (_:unit) : GTot bool =".into(),
            (false, true) => " : GTot bool =".into(),
            (false, false) => " : bool =".into(),
            (true, _) => format!(
                "\n  : {} bool (requires ({call})) (ensures (fun _ -> True)) =",
                if ghost { "Ghost" } else { "Pure" }
            ),
        };
        let parts = conjuncts(program, &predicate.formula);
        let level = if parts.len() > 1 {
            Level::Comparison
        } else {
            Level::Iff
        };
        let parts: Vec<String> = parts.iter().map(|part| printer.at(level, part)).collect();
        let separator = if parts.concat().len() > 76 {
            "\n  && "
        } else {
            " && "
        };
        format!(
            "{header}\n  {}",
            if parts.is_empty() {
                "true".into()
            } else {
                parts.join(separator)
            }
        )
    }
}
