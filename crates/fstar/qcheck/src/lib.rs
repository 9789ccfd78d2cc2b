//! Writes a module's contracts as a dune project of QCheck tests, which needs no F*.

mod adapter;
mod application;
mod code;
mod definition;
mod generators;
mod inductive;
mod names;
mod pattern;
mod quantifier;
mod seeds;
mod suite;
mod types;

use gainsay_base::Diagnostic;
use gainsay_fstar_semantics::contract::Role;
use gainsay_fstar_semantics::program::{GlobalId, ModuleId, Program};
use gainsay_fstar_semantics::term::Variable;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Options<'o> {
    /// The OCaml module to test in place of the translated bodies.
    pub against: Option<Implementation<'o>>,
    /// The dune libraries that it needs or is part of.
    pub libraries: &'o [String],
    pub seed: u64,
}

pub struct Implementation<'o> {
    pub module: &'o str,
    /// Its text, if that is at hand, which tells what the first adapter should list.
    pub source: Option<&'o str>,
}

pub struct Project {
    /// Names and contents.
    pub generated: Vec<(&'static str, String)>,
    /// What `adapter.ml` starts as. After that it is the user's.
    pub adapter: Option<String>,
    pub tested: usize,
    pub skipped: Vec<(GlobalId, Diagnostic)>,
}

type Translated<T = String> = Result<T, Diagnostic>;

/// Translates on demand. Each section gets a definition only after all that it uses.
struct Writer<'p> {
    program: &'p Program,
    module: ModuleId,
    options: &'p Options<'p>,
    names: names::Names,
    /// For each global that has been asked for, whether it could be translated.
    outcomes: FxHashMap<GlobalId, Translated<()>>,
    /// The functions that the adapter may supply.
    subjects: Vec<GlobalId>,
    /// Calls of subjects go to the implementation.
    calls_subjects: bool,
    /// What type variables stand for in the code that is being written.
    instance: Instance,
    /// How often the code that is being written will stand in the output.
    copies: usize,
    variables: FxHashMap<Variable, String>,
    local_names: FxHashSet<String>,
    /// The suffix of the generator, printer, shrinker and check of each type, by its F* text.
    kinds: FxHashMap<String, Translated>,
    sections: Sections,
}

#[derive(Clone, Copy, PartialEq)]
enum Instance {
    /// Any type, as in a polymorphic definition.
    Generic,
    Integers,
    /// The first few natural numbers, over which a quantifier is exact.
    Elements,
}

#[derive(Default)]
struct Sections {
    types: Vec<String>,
    generators: Vec<String>,
    definitions: Vec<String>,
    checks: Vec<String>,
    predicates: Vec<String>,
    seeds: Vec<String>,
    tests: Vec<String>,
}

const NOTICE: &str = "(* Written by `gainsay fstar qcheck`, which will overwrite it. *)";

pub fn project(program: &Program, module: ModuleId, options: &Options) -> Project {
    let mut writer = Writer {
        program,
        module,
        options,
        names: names::Names::new(program, module),
        outcomes: FxHashMap::default(),
        subjects: adapter::subjects(program, module, options),
        calls_subjects: false,
        instance: Instance::Generic,
        copies: 1,
        variables: FxHashMap::default(),
        local_names: FxHashSet::default(),
        kinds: FxHashMap::default(),
        sections: Sections::default(),
    };
    let mut skipped = Vec::new();
    for (id, role) in program.targets(module) {
        let outcome = match role {
            Role::Contract => writer.test(id),
            Role::Skipped(reason) => Err(reason.clone()),
            Role::Function => Ok(()),
        };
        skipped.extend(outcome.err().map(|reason| (id, reason)));
    }
    let adapter = options
        .against
        .as_ref()
        .map(|implementation| writer.adapter(implementation.module));
    Project {
        tested: writer.sections.tests.len(),
        generated: writer.sections.files(options),
        adapter,
        skipped,
    }
}

impl Sections {
    fn files(&self, options: &Options) -> Vec<(&'static str, String)> {
        let file = |opening: &str, parts: &[&[String]]| {
            format!("{NOTICE}\n\n{opening}{}\n", parts.concat().join("\n\n"))
        };
        let group = |members: &[String]| {
            Vec::from_iter(
                (!members.is_empty()).then(|| format!("let rec {}", members.join("\n\nand "))),
            )
        };
        let subject = if options.against.is_some() {
            "struct include Spec include Adapter end"
        } else {
            "Spec"
        };
        let opening = format!(
            "open Runtime.Prims\nopen Types\nopen Spec\nopen Generators\n\nmodule Subject = {subject}\n\n"
        );
        let tests = format!("let () = Runtime.main [\n{}]", self.tests.join("\n"));
        let libraries: String = options
            .libraries
            .iter()
            .map(|library| format!(" {library}"))
            .collect();
        let dune = format!(
            "; Written by `gainsay fstar qcheck`, which will overwrite it.\n\n(test\n (name tests)\n (flags (:standard -w -a))\n (libraries qcheck-core qcheck-core.runner zarith{libraries}))\n"
        );
        vec![
            ("dune", dune),
            (
                "runtime.ml",
                format!("{NOTICE}\n\n{}", include_str!("runtime.ml")),
            ),
            ("types.ml", file("", &[&self.types])),
            (
                "generators.ml",
                file(
                    "open Runtime.Prims\nopen Types\n\n",
                    &[&group(&self.generators)],
                ),
            ),
            (
                "spec.ml",
                file(
                    "open Runtime.Prims\nopen Types\nopen Generators\n\n",
                    &[&self.definitions, &group(&self.checks), &self.predicates],
                ),
            ),
            (
                "seeds.ml",
                file(
                    "open Runtime.Prims\nopen Types\n\n(* Valid inputs from the native search, the smallest first. *)\n\n",
                    &[&self.seeds],
                ),
            ),
            ("tests.ml", file(&opening, &[&[tests]])),
        ]
    }
}
