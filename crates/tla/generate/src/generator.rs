//! Turns a seed and an index into an entry of the right richness and size.

use gainsay_base::{Budget, Random};
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Category, Expr, Name};

use crate::builder::{Builder, Goal, Term};
use crate::productions::{Mix, calls, recursions};
use crate::{
    Call, Entry, Expected, Family, Kind, Library, Oracle, RecursiveSide, Route, Settings, Way,
    called_names, failure, literal, machine, measure, recursion,
};

/// This many consecutive entries share one draw of the productions' weights.
const MIX_LENGTH: u64 = 60;
const ATTEMPTS: usize = 2_000;
/// Tried in one attempt.
const PRODUCTIONS: u64 = 1_000;
/// The most nodes at the first attempt.
const USUAL_NODES: usize = 60;
/// After so many attempts, an entry goes without its planted error.
const PLANTINGS: usize = 100;
/// A machine takes a checker as long as some thirty expressions.
const MACHINE_SHARE: f64 = 0.008;

/// From each list an entry may get one way, with these chances in a thousand.
const NOTATIONS: [&[(Way, u32)]; 3] = [
    &[(Way::Bullets, 80)],
    &[(Way::Synonyms, 60), (Way::Unicode, 60)],
    &[(Way::Parentheses, 30)],
];
const EXPRESSION_WAYS: [&[(Way, u32)]; 1] = [&[(Way::Definition, 200), (Way::Instance, 20)]];
/// The places that cost TLC a run of their own, and the share of the entries that has one.
const WHOLE_RUNS: [(Way, u32); 4] = [
    (Way::Assumption, 250),
    (Way::Init, 250),
    (Way::Always, 250),
    (Way::Eventually, 250),
];
const WHOLE_RUN_SHARE: f64 = 0.001;
/// The same among planted errors, since only a whole run shows how TLC reports one.
const FAILING_RUN_SHARE: f64 = 0.03;
const MACHINE_WAYS: [&[(Way, u32)]; 4] = [
    &[
        (Way::Constants, 150),
        (Way::Instance, 150),
        (Way::Mapping, 150),
    ],
    &[(Way::Labels, 20)],
    &[(Way::Workers, 100)],
    &[(Way::Always, 100)],
];

pub struct Generator<'a> {
    seed: u64,
    settings: &'a Settings,
    library: &'a Library,
    oracle: Oracle<'a>,
    /// The weight of each export, which is 0 if it is ignored.
    export_weights: Vec<u32>,
    export_richness: Vec<(Name, f64)>,
    mixes: Option<(u64, [Mix; 2])>,
}

pub struct Generated {
    pub entry: Entry,
    pub richness: f64,
    /// Whether the library's recursive side gives the entry another value than expected, or none.
    pub sides_differ: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum Unreachable {
    #[error(
        "no entry of at most {max_nodes} nodes reached the richness {richness:.0} of cohort {cohort}"
    )]
    Richness {
        cohort: u32,
        richness: f64,
        max_nodes: usize,
    },
    #[error("the settings allow no state machine of at most {max_nodes} nodes")]
    Machine { max_nodes: usize },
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
            mixes: None,
        }
    }

    pub fn oracle(&mut self) -> &mut Oracle<'a> {
        &mut self.oracle
    }

    /// Entry number `index`, which depends on the seed, the settings and the library alone.
    /// `calls` gets every library call that was tried on the way, for a check of the pair.
    pub fn entry(&mut self, index: u64, calls: &mut Vec<Call>) -> Result<Generated, Unreachable> {
        let mixes = self.take_mixes(index / MIX_LENGTH);
        // Spellings want small values, and by default these indices are the poorest cohorts'.
        let is_spelled = index % 10 < 4;
        let generated = self.entry_of(&mixes[usize::from(is_spelled)], index, calls);
        self.mixes = Some((index / MIX_LENGTH, mixes));
        generated
    }

    fn entry_of(
        &mut self,
        mix: &Mix,
        index: u64,
        calls: &mut Vec<Call>,
    ) -> Result<Generated, Unreachable> {
        let settings = self.settings;
        let mut random = Random::new(self.seed, index);
        let max_nodes = settings.max_nodes;
        let machine_attempts = match settings.kind {
            Some(Kind::Machine) => ATTEMPTS,
            None if random.chance(MACHINE_SHARE) && settings.allows(&[Category::Action]) => 100,
            _ => 0,
        };
        let machine = (0..machine_attempts).find_map(|_| self.machine(&mut random, mix, calls));
        if machine.is_some() || settings.kind == Some(Kind::Machine) {
            return machine.ok_or(Unreachable::Machine { max_nodes });
        }
        let cohort = (index % u64::from(settings.richness_cohorts.max(1))) as u32;
        let richness = settings.least_richness(cohort);
        let generated = (0..ATTEMPTS).find_map(|attempt| {
            let entry = self.expression(&mut random, mix, richness, attempt, calls)?;
            // A checker's time goes by the length of its input, and a long entry finds no more.
            (entry.nodes() <= USUAL_NODES + 8 * attempt).then_some(())?;
            self.accept(entry, richness)
        });
        generated.ok_or(Unreachable::Richness {
            cohort,
            richness,
            max_nodes,
        })
    }

    fn take_mixes(&mut self, stretch: u64) -> [Mix; 2] {
        match self.mixes.take() {
            Some((held, mixes)) if held == stretch => mixes,
            _ => Mix::pair(
                &mut Random::new(!self.seed, stretch),
                self.settings,
                &self.export_weights,
            ),
        }
    }

    fn builder<'b>(
        &'b mut self,
        random: &'b mut Random,
        mix: &'b Mix,
        breadth: usize,
    ) -> Builder<'b, 'a> {
        Builder {
            random,
            settings: self.settings,
            library: self.library,
            mix,
            oracle: &mut self.oracle,
            breadth: breadth.min(self.settings.max_collection_size),
            through_variables: 0.0,
            wanted: None,
            variables: Vec::new(),
            calls: Vec::new(),
            scope: Vec::new(),
            productions: Budget::new(PRODUCTIONS),
            depth: 0,
            names_used: 0,
            is_typed: true,
        }
    }

    fn route(&self, shared: Route, own: &[&[(Way, u32)]], random: &mut Random) -> Route {
        let ways = own.iter().chain(&NOTATIONS);
        ways.fold(shared, |route, ways| {
            route.or_one_of(ways, random, self.settings)
        })
    }

    fn machine(
        &mut self,
        random: &mut Random,
        mix: &Mix,
        calls: &mut Vec<Call>,
    ) -> Option<Generated> {
        let route = self.route(mix.route.only(|way| !way.is_place()), &MACHINE_WAYS, random);
        let mut builder = self.builder(random, mix, 2);
        let drawn = machine::draw(&mut builder);
        calls.append(&mut builder.calls);
        let (expression, variables, behaviour) = drawn?;
        let entry = Entry {
            variables,
            expression,
            ty: builder.is_typed.then_some(Type::Bool),
            expected: Expected::Behaviour(behaviour.into()),
            route,
        };
        self.accept(entry, 0.0)
    }

    fn expression(
        &mut self,
        random: &mut Random,
        mix: &Mix,
        least_richness: f64,
        attempt: usize,
        calls: &mut Vec<Call>,
    ) -> Option<Entry> {
        let settings = self.settings;
        let breadth = 2 + random.below(2 + least_richness as usize / 5 + attempt / 4);
        let size = 1 + random.below(12.min(settings.max_nodes / 2).max(1));
        let size = size + (settings.max_nodes / 4).min(4 + attempt);
        let mut route = self.route(mix.route, &EXPRESSION_WAYS, random);
        let share = match mix.family {
            Family::Failure => FAILING_RUN_SHARE,
            _ => WHOLE_RUN_SHARE,
        };
        match route.place() {
            None if random.chance(share) => route = route.or_one_of(&WHOLE_RUNS, random, settings),
            Some(_) if random.chance(2.0 * share) => route = route.with(Way::Run),
            _ => {}
        }
        let mut builder = self.builder(random, mix, breadth);
        if !route.has(Way::Assumption)
            && builder
                .random
                .chance(if mix.spelling > 0.0 { 0.5 } else { 0.8 })
        {
            builder.through_variables = 0.5;
        }
        if mix.family == Family::Library || builder.random.chance(0.3) {
            builder.wanted = calls::some_signature(&mut builder, None);
        }
        let is_planted = mix.family == Family::Failure && attempt < PLANTINGS;
        let ty = match builder.random.chance(0.3) || (is_planted && route.place().is_some()) {
            true => Type::Bool,
            false => builder.operand_type(),
        };
        let term = root(&mut builder, &ty, size);
        calls.append(&mut builder.calls);
        let (expression, expected) = match is_planted {
            true => (
                failure::planted(&mut builder, &term.expr, &ty)?,
                Expected::Failure,
            ),
            false => (term.expr, Expected::Value(term.value)),
        };
        Some(Entry {
            ty: (builder.is_typed && !is_planted).then_some(ty),
            variables: builder.variables,
            expression,
            expected,
            route,
        })
    }

    fn accept(&mut self, mut entry: Entry, least_richness: f64) -> Option<Generated> {
        entry.drop_unused_variables();
        if self.recurs(&entry) {
            entry.route = entry.route.without(Way::Primed).without(Way::Enabled);
            entry
                .machine()
                .is_none_or(|(machine, _)| !machine.looks_ahead())
                .then_some(())?;
        }
        let richness = self.richness(&entry);
        if richness < least_richness
            || entry.nodes() > self.settings.max_nodes
            || self.is_ignored(&entry)
        {
            return None;
        }
        let (expression, bindings) = (&entry.expression, entry.bindings());
        let side = match &entry.expected {
            Expected::Value(value) => self.oracle.recursive_side(expression, &bindings, value),
            Expected::Failure if !failure::must_fail(&mut self.oracle, expression, &bindings) => {
                return None;
            }
            _ => RecursiveSide::Agrees,
        };
        let sides_differ = side == RecursiveSide::Differs;
        // Without the library, only a production that is wrong under some binding can differ.
        let is_unfit = sides_differ && entry.exports(self.library).is_empty();
        (side != RecursiveSide::BeyondTlc && !is_unfit).then_some(Generated {
            entry,
            richness,
            sides_differ,
        })
    }

    /// Under a prime or ENABLED, TLC computes an argument anew at each use. A recursion then takes
    /// exponential time, which is no hang.
    fn recurs(&self, entry: &Entry) -> bool {
        let recurs =
            |name: &Name| self.library.export(*name).is_some() || recursion::is_step(*name);
        called_names(&entry.expression).iter().any(recurs)
    }

    /// A production names the categories that it always needs, and may use others by chance.
    fn is_ignored(&self, entry: &Entry) -> bool {
        let ignore = &self.settings.ignore;
        if ignore.is_empty() {
            return false;
        }
        let mut used = measure::categories(&entry.expression);
        if let Some((machine, _)) = entry.machine()
            && machine.invariant().is_some()
        {
            used.remove(&Category::Temporal);
        }
        !used.is_disjoint(ignore)
    }

    fn richness(&self, entry: &Entry) -> f64 {
        let richness = |expr: &Expr| measure::richness(expr, self.settings.richness_nesting_base);
        let held = entry
            .variables
            .iter()
            .map(|held| richness(&literal::literal(&held.value, &held.ty)));
        let names = called_names(&entry.expression);
        let called = self
            .export_richness
            .iter()
            .filter(|(name, _)| names.contains(name));
        richness(&entry.expression) + held.sum::<f64>() + called.map(|(_, own)| own).sum::<f64>()
    }
}

/// In the family of recursions, mostly one of those: there its definitions can be a module's own.
fn root(builder: &mut Builder, ty: &Type, size: usize) -> Term {
    let goal = Goal {
        ty,
        value: None,
        size,
    };
    let is_recursion = builder.mix.family == Family::Recursion
        && builder.settings.weight("recursion") > 0
        && builder
            .settings
            .allows(&[Category::Fold, Category::Operator])
        && builder.random.chance(0.7);
    let tries = if is_recursion { 0..3 } else { 0..0 };
    let recursion = tries
        .into_iter()
        .find_map(|_| builder.attempt(recursions::any, goal));
    recursion.unwrap_or_else(|| builder.term(goal))
}
