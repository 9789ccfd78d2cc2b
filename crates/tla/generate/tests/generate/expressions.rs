//! Generated expressions, and their reduction.

use std::collections::BTreeSet;

use gainsay_tla_generate::literal::untyped;
use gainsay_tla_generate::nesting::{is_evaluated, nestings};
use gainsay_tla_generate::recursion::STEMS;
use gainsay_tla_generate::reduce::{Reducer, constructs};
use gainsay_tla_generate::{
    Entry, Family, Generated, Kind, Oracle, Settings, Way, called_names, measure,
};
use gainsay_tla_syntax::{Category, Expr, ExprKind, Op};
use strum::IntoEnumIterator;

use crate::{entries, generated, library};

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
        assert_eq!(judged.expected, entry.expected, "{}", entry.expression);
        if entry.ty.is_some() {
            assert_eq!(judged.ty, entry.ty, "{}", entry.expression);
        }
        if let Some(value) = entry.expected.value() {
            let outcome = oracle
                .evaluate(&untyped(&entry.expression), &entry.bindings())
                .outcome;
            assert_eq!(
                outcome.value().as_ref(),
                Some(value),
                "{}",
                entry.expression
            );
        }
    }
}

#[test]
fn entries_keep_to_the_limits_and_to_their_cohorts() {
    let settings = Settings {
        kind: Some(Kind::Expression),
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
            // A machine's formula has a `[]` even if its claim is an invariant.
            kind: (category == Category::Temporal).then_some(Kind::Expression),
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

#[test]
fn a_generated_recursion_equals_its_fold_through_every_mechanism() {
    let library = library();
    let settings = Settings {
        families: BTreeSet::from([Family::Recursion]),
        kind: Some(Kind::Expression),
        ..Settings::default()
    };
    let (mut oracle, mut met) = (Oracle::new(&library), BTreeSet::new());
    for Generated {
        entry,
        sides_differ,
        ..
    } in generated(&library, &settings, 0..600)
    {
        let recursive = untyped(&entry.expression);
        let outcome = oracle.evaluate(&recursive, &entry.bindings()).outcome;
        assert!(
            !sides_differ && outcome.value().as_ref() == entry.expected.value(),
            "{recursive}"
        );
        entry.expression.walk(&mut |expr| {
            if let ExprKind::Apply(op @ (Op::FoldSet | Op::FoldSeq | Op::Repeat), operands) =
                &expr.kind
            {
                let step = called_names(&operands[0])[0];
                met.extend(
                    STEMS
                        .iter()
                        .filter(|(stem, _)| step.starts_with(stem))
                        .map(|(stem, _)| (*stem, *op)),
                );
            }
        });
    }
    assert_eq!(met.len(), 3 * STEMS.len(), "{met:?}");
}

#[test]
fn a_default_campaign_takes_every_way_and_is_mostly_expressions() {
    let entries = entries(&library(), &Settings::default(), 20_000);
    let taken = BTreeSet::from_iter(
        entries
            .iter()
            .flat_map(|entry| entry.route.ways().map(Way::name)),
    );
    assert_eq!(taken, Way::iter().map(Way::name).collect());
    let machines = entries
        .iter()
        .filter(|entry| entry.machine().is_some())
        .count();
    assert!((20..200).contains(&machines), "{machines}");
}

#[test]
fn a_nesting_in_a_dead_branch_is_not_evaluated() {
    let (library, truth) = (library(), |truth| Expr::new(ExprKind::Bool(truth)));
    let branches = [
        truth(true),
        Expr::apply(Op::Not, [truth(true)]),
        Expr::apply(Op::And, [true, true].map(truth)),
    ];
    let whole = Expr::apply(Op::If, branches);
    let mut found = nestings(&whole, "init");
    assert_eq!(found.len(), 3);
    found.retain(|(_, site)| is_evaluated(&mut Oracle::new(&library), &whole, site, &[]));
    assert_eq!(
        Vec::from_iter(found.iter().map(|(nesting, _)| *nesting)),
        [("IF", "init"), ("~", "IF")]
    );
}
