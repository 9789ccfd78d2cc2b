//! The search for arguments on which a pair fails. It counts steps, not seconds, so that its result
//! depends on its input alone; and each source of arguments gets a fixed share of the steps, so
//! that costly arguments cannot crowd out cheap ones.

use std::hash::BuildHasher;

use gainsay_base::Random;
use gainsay_tla_generate::shape::Instantiation;
use gainsay_tla_generate::suits_tlc;
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::evaluate::{Evaluation, Evaluator, are_tiny};
use gainsay_tla_semantics::types::Type;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::chain;
use crate::compare::{Comparison, Verdict, may_be_endless};
use crate::draw::{Drawer, Style};
use crate::enumerate::Enumeration;
use crate::hints::Hints;
use crate::report::{Tally, Witness};
use crate::shrink::{Size, smaller};
use crate::signature::{Signature, is_open};
use crate::suite::{Pair, Port, Suite};

const LEAST_STEPS_FOR_A_CALL: u64 = 60_000;
/// A definition without parameters is evaluated once.
const LEAST_STEPS_FOR_THE_ONLY_CALL: u64 = 6_000_000;
/// What making and filing a tuple costs, in steps, and each value in it.
const STEPS_FOR_A_TUPLE: u64 = 30;
const STEPS_FOR_A_VALUE: u64 = 4;
/// So many tiny tuples that run out of steps are followed further, to see if they ever end.
const RETRIES: u32 = 2;
const STEPS_FOR_SHRINKING: u64 = 4_000_000;
const STEPS_FOR_SHRINKING_A_NOTE: u64 = 5_000;
/// How often `must_stop` is asked.
const STEPS_BETWEEN_LOOKS: u64 = 10_000;
const SAMPLES_OF_A_SOURCE: usize = 30;
const MOST_PARENTS: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Enumerated,
    Drawn(Style),
    /// A long path or cycle.
    Chained,
    /// A change to arguments on which both sides are defined.
    Varied,
    /// With strings for the type variables, which otherwise stand for integers.
    OtherInstance,
}

/// Each source with its share of the steps.
const SOURCES: [(Source, u64); 8] = [
    (Source::Enumerated, 6),
    (Source::Drawn(Style::Dense), 3),
    (Source::Drawn(Style::Hinted), 4),
    (Source::Drawn(Style::Extreme), 2),
    (Source::Drawn(Style::Long), 2),
    (Source::Chained, 3),
    (Source::Varied, 2),
    (Source::OtherInstance, 1),
];

struct Account {
    source: Source,
    share: u64,
    spent: u64,
    samples: usize,
}

pub struct Search {
    /// The steps for all its rounds together.
    pub allowance: u64,
    pub tally: Tally,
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
}

/// What the searches on one thread share.
pub struct Bench<'a> {
    pub evaluators: [Evaluator<'a>; 2],
    pub must_stop: &'a dyn Fn() -> bool,
}

impl Search {
    pub fn new(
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
            Source::Chained => parameters.iter().any(chain::can_link),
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
        let least_steps = match types.is_empty() && pair.port != Port::Nothing {
            true => LEAST_STEPS_FOR_THE_ONLY_CALL,
            false => LEAST_STEPS_FOR_A_CALL,
        };
        Search {
            allowance,
            comparison: Comparison::new(&suite.sides, pair),
            enumeration: Enumeration::new(&types),
            types,
            other_types: instance(Type::Str),
            drawer: Drawer::new(hints, Random::new(0, 0)),
            accounts: SOURCES.into_iter().filter(applies).map(account).collect(),
            seen: FxHashSet::default(),
            parents: Vec::new(),
            steps_for_a_call: least_steps.max(allowance / 30),
            retries: RETRIES,
            tally: Tally::default(),
        }
    }

    /// Goes on until each source has spent its share of `allowance`.
    pub fn advance(&mut self, allowance: u64, bench: &mut Bench) {
        let shares: u64 = self.accounts.iter().map(|account| account.share).sum();
        for position in 0..self.accounts.len() {
            let Account { source, share, .. } = self.accounts[position];
            let mut next_look = 0;
            while self.accounts[position].spent <= allowance / shares * share {
                // Only a smaller difference is still of interest.
                let differs = self.tally.witnesses.contains_key(&Verdict::Differs);
                if differs && source != Source::Enumerated {
                    break;
                }
                if self.accounts[position].spent >= next_look {
                    if (bench.must_stop)() {
                        return;
                    }
                    next_look = self.accounts[position].spent + STEPS_BETWEEN_LOOKS;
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
            Source::Chained => chain::arguments(&self.types, &mut drawer.hints, &mut drawer.random),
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
        let hash = FxBuildHasher.hash_one(&arguments);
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
        if source == Source::Enumerated {
            self.retry(&arguments, &mut evaluations, bench);
        }
        let verdict = Verdict::of(&evaluations);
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

    fn retry(&mut self, arguments: &[Value], evaluations: &mut [Evaluation; 2], bench: &mut Bench) {
        if self.retries > 0 && evaluations.iter().any(may_be_endless) && are_tiny(arguments) {
            self.retries -= 1;
            (self.comparison).look_for_endlessness(&mut bench.evaluators, arguments, evaluations);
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
        self.tally.equal += u64::from(!verdict.is_fault());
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
            _ if verdict < Verdict::OrderDependent => {}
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
