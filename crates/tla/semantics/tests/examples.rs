//! Flattens the specifications of tlaplus/Examples, and TLC's own tests of subexpressions.

use std::path::{Path, PathBuf};
use std::{env, fs};

use gainsay_base::{Budget, Diagnostic, Sources};
use gainsay_tla_semantics::evaluate::Evaluator;
use gainsay_tla_semantics::modules::{FoundModule, flatten};
use gainsay_tla_semantics::{Spec, Value};
use gainsay_tla_syntax::{Definition, Expr, ExprKind, Form, Name, Parameter, parse_module};
use rustc_hash::FxHashMap;

fn modules_under(folder: &Path) -> Vec<PathBuf> {
    let in_entry = |entry: std::io::Result<fs::DirEntry>| match entry.unwrap().path() {
        path if path.is_dir() => modules_under(&path),
        path if path.extension().is_some_and(|found| found == "tla") => vec![path],
        _ => Vec::new(),
    };
    fs::read_dir(folder).unwrap().flat_map(in_entry).collect()
}

fn spec(file: &Path, sources: &mut Sources) -> Result<Spec, Diagnostic> {
    let finder = |name: &str| {
        let path = file.with_file_name(format!("{name}.tla"));
        let place = path.display().to_string();
        let text = fs::read_to_string(path).ok();
        Ok(text.map(|text| FoundModule { place, text }))
    };
    let text = fs::read_to_string(file).unwrap();
    let source = sources.add(file.display().to_string(), &text);
    flatten(&parse_module(sources, source)?, &finder, sources)
}

/// The arity of each name in scope, to check what a [`Spec`] promises about names.
#[derive(Default)]
struct InScope(FxHashMap<Name, usize>);

impl InScope {
    fn under(&mut self, names: &[Parameter], check: impl FnOnce(&mut Self)) {
        for &Parameter { name, arity } in names {
            assert!(self.0.insert(name, arity).is_none(), "{name} hides a name");
        }
        check(self);
        for parameter in names {
            self.0.remove(&parameter.name);
        }
    }

    fn spec(&mut self, spec: &Spec) {
        let declared = spec.constants.iter().chain(&spec.variables);
        let declared = declared.map(|each| (each.name, each.arity));
        let defined = spec.definitions.iter();
        let defined = defined.map(|each| (each.name, each.parameters.len()));
        let names = declared.chain(defined).map(parameter);
        self.under(&names.collect::<Vec<_>>(), |scope| {
            for definition in &spec.definitions {
                scope.under(&definition.parameters, |scope| {
                    scope.expression(&definition.body)
                });
            }
            spec.assumptions
                .iter()
                .for_each(|each| scope.expression(each));
        });
    }

    fn expression(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Parsed(_) => panic!("{expr} is not flat"),
            ExprKind::Lambda(parameters, body) => {
                self.under(parameters, |scope| scope.expression(body));
            }
            ExprKind::Bind(_, bounds, body) => {
                let sets = bounds.iter().filter_map(|bound| bound.set.as_ref());
                sets.for_each(|set| self.expression(set));
                let names = bounds.iter().flat_map(|bound| bound.pattern.names());
                let names: Vec<_> = names.map(|&name| parameter((name, 0))).collect();
                self.under(&names, |scope| scope.expression(body));
            }
            ExprKind::Let(definitions, body) => self.let_in(definitions, body),
            ExprKind::Call(name, arguments) => {
                let arity = self
                    .0
                    .get(name)
                    .unwrap_or_else(|| panic!("{name} is unbound"));
                assert!(arguments.is_empty() || arguments.len() == *arity, "{expr}");
                arguments.iter().for_each(|each| self.expression(each));
            }
            _ => expr.for_each_child(|child| self.expression(child)),
        }
    }

    fn let_in(&mut self, definitions: &[Definition], body: &Expr) {
        let named = |each: &Definition| parameter((each.name, each.parameters.len()));
        for (position, definition) in definitions.iter().enumerate() {
            let is_visible = |&(other, each): &(usize, &Definition)| match each.form {
                Form::Operator => other < position,
                Form::Function => other <= position,
                Form::Recursive => true,
            };
            let visible = definitions.iter().enumerate().filter(is_visible);
            let mut names: Vec<_> = visible.map(|(_, each)| named(each)).collect();
            names.extend(&definition.parameters);
            self.under(&names, |scope| scope.expression(&definition.body));
        }
        let names: Vec<_> = definitions.iter().map(named).collect();
        self.under(&names, |scope| scope.expression(body));
    }
}

fn parameter((name, arity): (Name, usize)) -> Parameter {
    Parameter { name, arity }
}

#[test]
#[ignore = "needs GAINSAY_TLA_EXAMPLES"]
fn every_example_whose_modules_are_at_hand_flattens_with_distinct_names() {
    let examples = env::var_os("GAINSAY_TLA_EXAMPLES").expect("set GAINSAY_TLA_EXAMPLES");
    let files = modules_under(&Path::new(&examples).join("specifications"));
    let (mut flattened, mut errors) = (0, Vec::new());
    for file in &files {
        let mut sources = Sources::default();
        match spec(file, &mut sources) {
            Ok(spec) => {
                InScope::default().spec(&spec);
                flattened += 1;
            }
            Err(error) if error.message.starts_with("cannot find module") => {}
            Err(error) => errors.push(error.render(&sources)),
        }
    }
    println!("{flattened} of {} modules flatten", files.len());
    assert!(errors.is_empty(), "{}", errors.join("\n"));
    assert!(flattened > files.len() / 2);
}

#[test]
#[ignore = "needs GAINSAY_TLAPLUS_SOURCE"]
fn what_tlc_assumes_of_subexpressions_holds() {
    let source = env::var_os("GAINSAY_TLAPLUS_SOURCE").expect("set GAINSAY_TLAPLUS_SOURCE");
    let suite = Path::new(&source).join("tlatools/org.lamport.tlatools/test-model/suite");
    let constants = [(Name::from("C"), Value::Int(4.into()))];
    for file in ["test206.tla", "test219.tla"] {
        let mut sources = Sources::default();
        let spec = spec(&suite.join(file), &mut sources).unwrap();
        InScope::default().spec(&spec);
        println!("{file} has {} assumptions", spec.assumptions.len());
        assert!(!spec.assumptions.is_empty());
        let mut evaluator = Evaluator::new(&spec);
        for assumption in &spec.assumptions {
            let evaluation = evaluator.evaluate(assumption, &constants, Budget::new(100_000));
            assert_eq!(evaluation.outcome.to_string(), "TRUE", "{assumption}");
        }
    }
}
