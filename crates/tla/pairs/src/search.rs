//! The search for arguments on which a pair fails. It counts steps, not seconds, so that its result
//! depends on its input alone; and each source of arguments gets a fixed share of the steps, so
//! that costly arguments cannot crowd out cheap ones.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use gainsay_base::Random;
use gainsay_tla_generate::shape::Instantiation;
use gainsay_tla_generate::suits_tlc;
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::evaluate::{Evaluation, Evaluator, Outcome};
use gainsay_tla_semantics::types::Type;
use rustc_hash::FxHashSet;

use crate::compare::{Comparison, Verdict};
use crate::draw::{Drawer, Style};
use crate::enumerate::Enumeration;
use crate::hints::Hints;
use crate::report::{OUT_OF_TIME, Report, Tally, Witness};
use crate::shrink::{Size, smaller};
use crate::signature::{Signature, is_open};
use crate::suite::{Pair, Suite};

/// Operators take turns, so that all have been tried if the search is stopped.
const ROUNDS: u64 = 16;
/// One operator alone gets no more than this part of the steps.
const LEAST_SHARERS: u64 = 4;
const LEAST_STEPS_FOR_A_CALL: u64 = 60_000;
/// What making and filing a tuple costs, in steps, and each value in it.
const STEPS_FOR_A_TUPLE: u64 = 30;
const STEPS_FOR_A_VALUE: u64 = 4;
/// The first tiny tuples that run out of steps get enough to reach the limit on depth.
const STEPS_FOR_A_RETRY: u64 = 6_000_000;
const RETRIES: u32 = 2;
const MOST_TINY_MAGNITUDE: u64 = 8;
const STEPS_FOR_SHRINKING: u64 = 4_000_000;
const STEPS_FOR_SHRINKING_A_NOTE: u64 = 5_000;
const SAMPLES_OF_A_SOURCE: usize = 30;
const MOST_PARENTS: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Enumerated,
    Drawn(Style),
    /// A change to arguments that met the precondition.
    Varied,
    /// With strings for the type variables, which otherwise stand for integers.
    OtherInstance,
}

/// Each source with its share of the steps.
const SOURCES: [(Source, u64); 7] = [
    (Source::Enumerated, 6),
    (Source::Drawn(Style::Dense), 3),
    (Source::Drawn(Style::Hinted), 4),
    (Source::Drawn(Style::Extreme), 2),
    (Source::Drawn(Style::Long), 2),
    (Source::Varied, 2),
    (Source::OtherInstance, 1),
];

struct Account {
    source: Source,
    share: u64,
    spent: u64,
    samples: usize,
}

struct Search {
    types: Vec<Type>,
    other_types: Vec<Type>,
    comparison: Comparison,
    enumeration: Enumeration,
    drawer: Drawer,
    accounts: Vec<Account>,
    seen: FxHashSet<u64>,
    parents: Vec<Vec<Value>>,
    steps_for_a_call: u64,
    retries: u32,
    tally: Tally,
}

/// What all searches share.
struct Bench<'a> {
    evaluators: [Evaluator<'a>; 2],
    must_stop: &'a dyn Fn() -> bool,
}

impl Suite {
    /// Tests every pair in about `steps` steps of the evaluator, or until `must_stop` says so.
    pub fn test(&self, steps: u64, must_stop: &dyn Fn() -> bool) -> Vec<Report> {
        let specs = self.sides.each_ref().map(|side| &side.configured);
        let mut bench = Bench {
            evaluators: specs.map(Evaluator::new),
            must_stop,
        };
        let testable = self.pairs.iter().filter(|pair| pair.signature.is_ok());
        let allowance = steps / LEAST_SHARERS.max(testable.count() as u64);

        let mut searches = Vec::new();
        for pair in &self.pairs {
            searches.push(match &pair.signature {
                Err(reason) => Err(reason.as_str()),
                Ok(_) if must_stop() => Err(OUT_OF_TIME),
                Ok(signature) => Ok(Search::new(self, pair, signature, allowance, &mut bench)),
            });
        }
        for round in (0..ROUNDS).rev() {
            for search in searches.iter_mut().flatten() {
                search.advance(allowance / (round + 1).pow(2), &mut bench);
            }
        }
        let report = |(pair, search): (&Pair, Result<Search, &str>)| match search {
            Ok(search) => Report::new(self, pair, search.tally),
            Err(reason) => Report::skipped(pair, reason.to_owned()),
        };
        self.pairs.iter().zip(searches).map(report).collect()
    }
}

impl Search {
    fn new(
        suite: &Suite,
        pair: &Pair,
        signature: &Signature,
        allowance: u64,
        bench: &mut Bench,
    ) -> Search {
        let parameters = &signature.parameters;
        let instance = |chosen: Type| -> Vec<Type> {
            let concrete = |ty| Instantiation::default().apply(ty, &mut || chosen.clone());
            parameters.iter().map(concrete).collect()
        };
        let applies = |(source, _): &(Source, u64)| match source {
            Source::Enumerated => true,
            Source::OtherInstance => parameters.iter().any(is_open),
            _ => !parameters.is_empty(),
        };
        let account = |(source, share)| Account {
            source,
            share,
            spent: 0,
            samples: 0,
        };
        let hints = Hints::gather(&suite.sides, &mut bench.evaluators, pair, &signature.models);
        let types = instance(Type::Int);
        Search {
            comparison: Comparison::new(&suite.sides, pair, types.len()),
            enumeration: Enumeration::new(&types),
            types,
            other_types: instance(Type::Str),
            drawer: Drawer::new(hints, Random::new(0, 0)),
            accounts: SOURCES.into_iter().filter(applies).map(account).collect(),
            seen: FxHashSet::default(),
            parents: Vec::new(),
            steps_for_a_call: LEAST_STEPS_FOR_A_CALL.max(allowance / 30),
            retries: RETRIES,
            tally: Tally::default(),
        }
    }

    /// Goes on until each source has spent its share of `allowance`.
    fn advance(&mut self, allowance: u64, bench: &mut Bench) {
        let shares: u64 = SOURCES.iter().map(|(_, share)| share).sum();
        for position in 0..self.accounts.len() {
            let Account { source, share, .. } = self.accounts[position];
            while self.accounts[position].spent <= allowance / shares * share {
                // Only a smaller difference is still of interest.
                let differs = self.tally.witnesses.contains_key(&Verdict::Differs);
                if differs && source != Source::Enumerated || (bench.must_stop)() {
                    break;
                }
                let Some(arguments) = self.propose(source) else {
                    break;
                };
                self.accounts[position].spent += self.try_on(arguments, position, bench);
            }
        }
    }

    fn propose(&mut self, source: Source) -> Option<Vec<Value>> {
        let drawer = &mut self.drawer;
        Some(match source {
            Source::Enumerated => self.enumeration.next(&mut drawer.hints)?,
            Source::Drawn(style) => drawer.arguments(&self.types, style),
            Source::OtherInstance => drawer.arguments(&self.other_types, Style::Dense),
            Source::Varied => {
                let parent = drawer.random.pick(&self.parents)?;
                drawer.varied(parent, &self.types)
            }
        })
    }

    /// Gives the steps that it took, apart from any retry and shrinking.
    fn try_on(&mut self, arguments: Vec<Value>, account: usize, bench: &mut Bench) -> u64 {
        let size = Size::of(&arguments);
        let overhead = STEPS_FOR_A_TUPLE + STEPS_FOR_A_VALUE * size.values as u64;
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&arguments);
        if !self.seen.insert(hash) {
            return overhead;
        }
        let before = self.comparison.spent;
        let evaluations = self.compare(&arguments, bench);
        let cost = self.comparison.spent - before + overhead;
        let Some(mut evaluations) = evaluations else {
            self.tally.outside += 1;
            return cost;
        };
        let source = self.accounts[account].source;
        let mut verdict = Verdict::of(&evaluations);
        if verdict == Verdict::Undecided && source == Source::Enumerated {
            verdict = self.retry(&arguments, &mut evaluations, bench);
        }
        self.count(verdict, &arguments, &evaluations, account);
        let known = self.tally.witnesses.get(&verdict);
        if verdict != Verdict::Equal && known.is_none_or(|known| size < known.size) {
            let mut witness = Witness::new(arguments, evaluations);
            if verdict != Verdict::Undecided {
                witness = self.shrunk(witness, verdict, source, bench);
            }
            self.tally.witnesses.insert(verdict, witness);
        }
        cost
    }

    fn compare(&mut self, arguments: &[Value], bench: &mut Bench) -> Option<[Evaluation; 2]> {
        let evaluators = &mut bench.evaluators;
        self.comparison
            .run(evaluators, arguments, self.steps_for_a_call)
    }

    /// Running out of steps shows nothing. But a recursion that reaches the limit on depth from
    /// tiny arguments has missed its base case, and TLC overflows its stack there.
    fn retry(
        &mut self,
        arguments: &[Value],
        evaluations: &mut [Evaluation; 2],
        bench: &mut Bench,
    ) -> Verdict {
        if self.retries == 0 || Size::of(arguments).magnitude > MOST_TINY_MAGNITUDE {
            return Verdict::Undecided;
        }
        self.retries -= 1;
        let steps = STEPS_FOR_A_RETRY.max(self.steps_for_a_call);
        if let Some(again) = self.comparison.run(&mut bench.evaluators, arguments, steps) {
            *evaluations = again;
        }
        let is_endless =
            |each: &Evaluation| matches!(&each.outcome, Outcome::Unknown(why) if why.is_too_deep());
        match evaluations.iter().any(is_endless) {
            true => Verdict::Partial,
            false => Verdict::of(evaluations),
        }
    }

    fn count(
        &mut self,
        verdict: Verdict,
        arguments: &[Value],
        evaluations: &[Evaluation; 2],
        account: usize,
    ) {
        if verdict == Verdict::Undecided {
            self.tally.undecided += 1;
            return;
        }
        self.tally.tested += 1;
        let account = &mut self.accounts[account];
        if verdict == Verdict::Equal
            && account.samples < SAMPLES_OF_A_SOURCE
            && evaluations.iter().all(|each| suits_tlc(&each.notes))
        {
            account.samples += 1;
            self.tally.samples.push(arguments.to_vec());
        }
        match account.source {
            Source::OtherInstance | Source::Drawn(Style::Long | Style::Extreme) => {}
            _ if self.parents.len() < MOST_PARENTS => self.parents.push(arguments.to_vec()),
            _ => self.parents[self.drawer.random.below(MOST_PARENTS)] = arguments.to_vec(),
        }
    }

    fn shrunk(
        &mut self,
        mut witness: Witness,
        verdict: Verdict,
        source: Source,
        bench: &mut Bench,
    ) -> Witness {
        let types = match source {
            Source::OtherInstance => self.other_types.clone(),
            _ => self.types.clone(),
        };
        let steps = match verdict.is_fault() {
            true => STEPS_FOR_SHRINKING,
            false => STEPS_FOR_SHRINKING_A_NOTE,
        };
        let limit = self.comparison.spent + steps;
        'smaller: loop {
            for arguments in smaller(&witness.arguments, &types, &mut self.drawer.hints) {
                self.comparison.spent += STEPS_FOR_A_VALUE * witness.size.values as u64;
                if self.comparison.spent > limit || (bench.must_stop)() {
                    return witness;
                }
                if let Some(evaluations) = self.compare(&arguments, bench)
                    && Verdict::of(&evaluations) == verdict
                {
                    witness = Witness::new(arguments, evaluations);
                    continue 'smaller;
                }
            }
            return witness;
        }
    }
}
