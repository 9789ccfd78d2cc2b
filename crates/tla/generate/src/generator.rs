//! Turns a seed and an index into an entry of the right richness and size.

use gainsay_base::Random;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Expr, Name};

use crate::builder::Builder;
use crate::productions::{Mix, calls};
use crate::{Call, Entry, Library, Oracle, RecursiveSide, Route, Settings, literal, measure};

/// This many consecutive entries share one draw of the productions' weights.
const MIX_LENGTH: u64 = 50;
const ATTEMPTS: usize = 2_000;

pub struct Generator<'a> {
    seed: u64,
    settings: &'a Settings,
    library: &'a Library,
    oracle: Oracle<'a>,
    /// The weight of each export, which is 0 if it is ignored.
    export_weights: Vec<u32>,
    export_richness: Vec<(Name, f64)>,
    mix: Option<(u64, Mix)>,
}

pub struct Generated {
    pub entry: Entry,
    pub richness: f64,
    /// Whether the library's recursive side gives the entry another value than expected, or none.
    pub sides_differ: bool,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "no entry of at most {max_nodes} nodes reached the richness {richness:.0} of cohort {cohort}"
)]
pub struct Unreachable {
    pub cohort: u32,
    pub richness: f64,
    pub max_nodes: usize,
}

impl<'a> Generator<'a> {
    pub fn new(seed: u64, settings: &'a Settings, library: &'a Library) -> Generator<'a> {
        let richness = |name: Name| {
            let definitions = library.typed.reachable([name]);
            let bodies = definitions.iter().map(|definition| &definition.body);
            (
                name,
                bodies
                    .map(|body| measure::richness(body, settings.richness_nesting_base))
                    .sum(),
            )
        };
        Generator {
            seed,
            settings,
            library,
            oracle: Oracle::new(library),
            export_weights: calls::weights(settings, library),
            export_richness: library
                .exports
                .iter()
                .map(|export| richness(export.name))
                .collect(),
            mix: None,
        }
    }

    pub fn oracle(&mut self) -> &mut Oracle<'a> {
        &mut self.oracle
    }

    /// Entry number `index`, which depends on the seed, the settings and the library alone.
    /// `calls` gets every library call that was tried on the way, for a check of the pair.
    pub fn entry(&mut self, index: u64, calls: &mut Vec<Call>) -> Result<Generated, Unreachable> {
        let mut random = Random::new(self.seed, index);
        let cohort = (index % u64::from(self.settings.richness_cohorts.max(1))) as u32;
        let least = self.settings.least_richness(cohort);
        let mix = self.take_mix(index / MIX_LENGTH);
        let generated = (0..ATTEMPTS).find_map(|attempt| {
            let entry = self.attempt(&mut random, &mix, least, attempt, calls)?;
            self.accept(entry, least)
        });
        self.mix = Some((index / MIX_LENGTH, mix));
        generated.ok_or(Unreachable {
            cohort,
            richness: least,
            max_nodes: self.settings.max_nodes,
        })
    }

    fn take_mix(&mut self, number: u64) -> Mix {
        match self.mix.take() {
            Some((held, mix)) if held == number => mix,
            _ => {
                let mut random = Random::new(!self.seed, number);
                Mix::new(&mut random, self.settings, self.export_weights.clone())
            }
        }
    }

    fn attempt(
        &mut self,
        random: &mut Random,
        mix: &Mix,
        least_richness: f64,
        attempt: usize,
        calls: &mut Vec<Call>,
    ) -> Option<Entry> {
        let settings = self.settings;
        let breadth = 2 + random.below(2 + least_richness as usize / 5 + attempt / 4);
        let size = 1 + random.below(16.min(settings.max_nodes / 2).max(1));
        let size = size + (settings.max_nodes / 4).min(4 + attempt);
        let through_variables = if random.chance(0.75) { 0.5 } else { 0.0 };
        let route = Route {
            as_definition: random.chance(0.25),
            as_text: random.chance(0.1),
        };
        let mut builder = Builder {
            random,
            settings,
            library: self.library,
            mix,
            oracle: &mut self.oracle,
            breadth: breadth.min(settings.max_collection_size),
            through_variables,
            wanted: None,
            variables: Vec::new(),
            calls: Vec::new(),
            scope: Vec::new(),
            depth: 0,
            names_used: 0,
        };
        if builder.random.chance(0.85) {
            builder.wanted = calls::some_signature(&mut builder, None);
        }
        let ty = if builder.random.chance(0.3) {
            Type::Bool
        } else {
            builder.operand_type()
        };
        let term = builder.any(&ty, size);
        calls.append(&mut builder.calls);
        let variables = builder.variables;
        Some(Entry {
            variables,
            expression: term.expr,
            ty: Some(ty),
            expected: term.value,
            route,
        })
    }

    fn accept(&mut self, mut entry: Entry, least_richness: f64) -> Option<Generated> {
        entry.drop_unused_variables();
        let richness = self.richness(&entry);
        if richness < least_richness || entry.nodes() > self.settings.max_nodes {
            return None;
        }
        let side =
            self.oracle
                .recursive_side(&entry.expression, &entry.bindings(), &entry.expected);
        let sides_differ = side == RecursiveSide::Differs;
        (side != RecursiveSide::BeyondTlc).then_some(Generated {
            entry,
            richness,
            sides_differ,
        })
    }

    fn richness(&self, entry: &Entry) -> f64 {
        let richness = |expr: &Expr| measure::richness(expr, self.settings.richness_nesting_base);
        let held = entry
            .variables
            .iter()
            .map(|held| richness(&literal::literal(&held.value, &held.ty)));
        let names = crate::entry::called_names(&entry.expression);
        let called = self
            .export_richness
            .iter()
            .filter(|(name, _)| names.contains(name));
        richness(&entry.expression) + held.sum::<f64>() + called.map(|(_, own)| own).sum::<f64>()
    }
}
