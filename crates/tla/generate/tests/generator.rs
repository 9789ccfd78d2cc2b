//! Seeded properties of generated entries, judged by the parser, the type checker and the evaluator.

use std::collections::BTreeSet;

use gainsay_base::Sources;
use gainsay_tla_generate::literal::untyped;
use gainsay_tla_generate::reduce::{Reducer, constructs};
use gainsay_tla_generate::{
    Entry, Export, Generated, Generator, Library, Link, Oracle, Settings, measure,
};
use gainsay_tla_semantics::modules::{BuiltInOnly, flatten};
use gainsay_tla_semantics::types::{Type, infer};
use gainsay_tla_syntax::{Category, Name, parse_module};
use strum::IntoEnumIterator;

const MODULE: &str = r"---- MODULE Root ----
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

#[test]
fn an_entry_does_not_depend_on_those_before_it() {
    let (library, settings) = (library(), Settings::default());
    let mut backward = generated(&library, &settings, (0..200).rev());
    backward.reverse();
    for (forward, backward) in entries(&library, &settings, 200).iter().zip(backward) {
        assert_eq!(
            forward.expression.to_string(),
            backward.entry.expression.to_string()
        );
    }
}

#[test]
fn an_entry_has_its_value_and_its_type_with_and_without_annotations() {
    let library = library();
    let (mut reducer, mut oracle) = (Reducer::new(&library), Oracle::new(&library));
    for entry in entries(&library, &Settings::default(), 2_000) {
        let judged = reducer
            .admit((&entry).into())
            .unwrap_or_else(|| panic!("{}", entry.expression));
        assert_eq!(
            (&judged.expected, &judged.ty),
            (&entry.expected, &entry.ty),
            "{}",
            entry.expression
        );
        assert_eq!(
            oracle.value(&untyped(&entry.expression), &entry.bindings()),
            Some(entry.expected)
        );
    }
}

#[test]
fn entries_keep_to_the_limits_and_to_their_cohorts() {
    let settings = Settings {
        max_nodes: 40,
        max_variables: 1,
        richness_cohorts: 8,
        ..Settings::default()
    };
    for (
        Generated {
            entry, richness, ..
        },
        index,
    ) in generated(&library(), &settings, 0..800)
        .into_iter()
        .zip(0..)
    {
        assert!(entry.nodes() <= 40 && entry.variables.len() <= 1);
        assert!(index % 8 == 0 || richness >= 1.5_f64.powi(index % 8 - 1));
    }
}

#[test]
fn an_ignored_category_never_appears() {
    let library = library();
    for category in Category::iter().filter(|category| *category != Category::Core) {
        let settings = Settings {
            ignore: BTreeSet::from([category]),
            ..Settings::default()
        };
        for entry in entries(&library, &settings, 400) {
            let used = measure::categories(&entry.expression);
            assert!(
                !used.contains(&category),
                "{category:?} in {}",
                entry.expression
            );
        }
    }
}

#[test]
fn entries_are_made_even_when_everything_is_ignored() {
    let ignore = Category::iter()
        .filter(|category| *category != Category::Core)
        .collect();
    let settings = Settings {
        ignore,
        richness_cohorts: 1,
        ..Settings::default()
    };
    for entry in entries(&library(), &settings, 200) {
        assert_eq!(
            measure::categories(&entry.expression),
            BTreeSet::from([Category::Core])
        );
    }
}

#[test]
fn weights_remove_and_favour() {
    let library = library();
    let count = |weights: &[(&str, u32)], construct: &str| {
        let weights = weights
            .iter()
            .map(|(name, weight)| (name.to_string(), *weight))
            .collect();
        let entries = entries(
            &library,
            &Settings {
                weights,
                ..Settings::default()
            },
            500,
        );
        entries
            .iter()
            .filter(|entry| constructs(&entry.expression, &library, false).contains(construct))
            .count()
    };
    assert!(count(&[], "M!Size") > 0 && count(&[("M!Size", 0)], "M!Size") == 0);
    assert!(count(&[("case", 20)], "CASE") > 2 * count(&[], "CASE"));
}

#[test]
fn reducing_an_entry_ends_at_what_a_failure_needs() {
    let library = library();
    let mut reducer = Reducer::new(&library);
    let fails = |entry: &Entry| constructs(&entry.expression, &library, false).contains("M!Twice");
    for mut entry in entries(&library, &Settings::default(), 150)
        .into_iter()
        .filter(fails)
    {
        let mut seen = BTreeSet::new();
        while let Some(smaller) = {
            let unseen = reducer
                .candidates(&entry)
                .into_iter()
                .filter(|candidate| seen.insert(candidate.key()));
            unseen
                .filter_map(|candidate| reducer.admit(candidate))
                .find(fails)
        } {
            entry = smaller;
        }
        assert!(entry.nodes() <= 12, "{}", untyped(&entry.expression));
    }
}
