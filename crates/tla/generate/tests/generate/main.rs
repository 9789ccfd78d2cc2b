//! Seeded properties of generated entries, judged by the parser, the type checker and the evaluator.

mod expressions;
mod failures;
mod machines;

use gainsay_base::Sources;
use gainsay_tla_generate::reduce::Reducer;
use gainsay_tla_generate::{
    Entry, Expected, Export, Generated, Generator, Library, Link, Route, Settings, Variable,
};
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::modules::{BuiltInOnly, flatten};
use gainsay_tla_semantics::types::{Type, infer};
use gainsay_tla_syntax::{ExprKind, Name, parse_expression, parse_module};

const MODULE: &str = r"---- MODULE Root ----
EXTENDS Integers, Sequences, FiniteSets
---- MODULE M ----
EXTENDS Integers, Sequences, FiniteSets
Next(n) == n + 1
\* @type: Set(a) => Int;
Size(S) == Cardinality(S)
\* @type: (Seq(a), a) => Seq(a);
Twice(s, x) == Append(Append(s, x), x)
====
M == INSTANCE M
====";

fn library() -> Library {
    let mut sources = Sources::default();
    let source = sources.add("Root.tla", MODULE);
    let spec = flatten(
        &parse_module(&sources, source).unwrap(),
        &BuiltInOnly,
        &mut sources,
    )
    .unwrap();
    let typing = infer(&spec).unwrap();
    let export = |operator: &str| {
        let name = Name::from(&format!("M!{operator}"));
        let Some(Type::Operator(parameters, result)) = typing.of(name) else {
            panic!("{name} has no type")
        };
        let (parameters, result, operator) =
            (parameters.to_vec(), Type::clone(result), operator.into());
        Export {
            name,
            module: "M".into(),
            operator,
            label: operator,
            link: Link::Inline,
            has_java_class: false,
            parameters,
            result,
        }
    };
    Library {
        exports: ["Next", "Size", "Twice"].map(export).into(),
        recursive: spec.clone(),
        typed: spec,
    }
}

fn generated(
    library: &Library,
    settings: &Settings,
    indices: impl Iterator<Item = u64>,
) -> Vec<Generated> {
    let mut generator = Generator::new(7, settings, library);
    indices
        .map(|index| generator.entry(index, &mut Vec::new()).unwrap())
        .collect()
}

fn entries(library: &Library, settings: &Settings, count: u64) -> Vec<Entry> {
    generated(library, settings, 0..count)
        .into_iter()
        .map(|generated| generated.entry)
        .collect()
}

/// What a checker must make of the text, in which `v1` and `v2` are integer variables.
fn judged(text: &str) -> Option<Expected> {
    let (library, mut sources) = (library(), Sources::default());
    let source = sources.add("text", &format!("\\E v1, v2, vars : {text}"));
    let parsed = parse_expression(&sources, source).unwrap();
    let ExprKind::Bind(_, _, expression) = library.typed.resolve(parsed).unwrap().kind else {
        panic!("{text}")
    };
    let variable = |name: &str| Variable {
        name: name.into(),
        ty: Type::Int,
        value: Value::int(0),
    };
    let entry = Entry {
        variables: ["v1", "v2"].map(variable).into(),
        expression: *expression,
        ty: None,
        expected: Expected::Failure,
        route: Route::default(),
    };
    Some(Reducer::new(&library).admit((&entry).into())?.expected)
}
