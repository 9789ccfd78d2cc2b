//! Assumed lemmas. A world whose stand-ins break one is no model of the program, and what fails in
//! it refutes nothing.

use gainsay_base::Random;
use gainsay_fstar_semantics::evaluate::{Stop, Word};
use gainsay_fstar_semantics::program::{Definition, GlobalId, Program};
use rustc_hash::FxHashSet;

use crate::catalog::Catalog;
use crate::rig::{Rig, STEPS_PER_INPUT};
use crate::search::Style;
use crate::target::{Aim, Plan, Target, Verdict, decide};
use crate::world::{Model, fingerprint};

const RANDOM_TRIALS: usize = 150;
/// An axiom that runs out of budget more often than this is not known to hold.
const MOST_UNJUDGED: usize = 20;

pub(crate) struct Axioms<'p>(pub Vec<Target<'p>>);

/// The assumed values and types that a definition depends on.
pub(crate) fn assumptions(program: &Program, id: GlobalId) -> impl Iterator<Item = GlobalId> {
    let is_assumed =
        |&&used: &&GlobalId| program.has_stand_in(used) || program.is_abstract_type(used);
    program.reach(id).globals.iter().filter(is_assumed).copied()
}

pub fn is_axiom(program: &Program, id: GlobalId) -> bool {
    program[id].is_lemma() && matches!(program[id].definition, Definition::Assumed)
}

/// An assumed constant whose type speaks of other assumed values says that they allow it to exist.
fn claims_existence(program: &Program, id: GlobalId) -> bool {
    program.has_stand_in(id)
        && program[id].parameters.is_empty()
        && program.reach(id).assumed.iter().any(|&other| other != id)
}

impl<'p> Axioms<'p> {
    /// The axioms that bear on what `subject` assumes, directly or through one another.
    pub fn of(program: &'p Program, subject: GlobalId) -> Axioms<'p> {
        let mut assumed: FxHashSet<GlobalId> = assumptions(program, subject).collect();
        let mut others: Vec<GlobalId> = program
            .assumed()
            .filter(|&id| {
                !assumed.is_empty() && (is_axiom(program, id) || claims_existence(program, id))
            })
            .collect();
        let mut axioms = Vec::new();
        while let Some(next) = others
            .iter()
            .position(|&id| assumptions(program, id).any(|used| assumed.contains(&used)))
        {
            let id = others.remove(next);
            assumed.extend(assumptions(program, id));
            axioms.extend(Target::instances(program, id));
        }
        Axioms(axioms)
    }

    /// An axiom that fails in the rig's world or cannot be run, tried first on the values in play.
    pub fn broken(&'p self, rig: &mut Rig<'p>, arguments: &[Word]) -> Option<GlobalId> {
        if self.0.is_empty() {
            return None;
        }
        let trials = trials(rig, arguments);
        let broken = self.0.iter().find(|axiom| breaks(rig, axiom, &trials));
        broken.map(|axiom| axiom.id)
    }
}

/// Hints for the arguments of axioms: the calls of stand-ins, their collisions, and their parts.
fn trials(rig: &Rig, arguments: &[Word]) -> Vec<Vec<Word>> {
    let (heap, uses) = (&rig.machine.heap, rig.world.uses.borrow());
    let calls: Vec<&[Word]> = uses.iter().map(|used| heap.slice(used.arguments)).collect();
    let outcomes: Vec<u64> = (uses.iter())
        .map(|used| fingerprint(heap, used.function, &[used.result]).0)
        .collect();
    let mut trials: Vec<Vec<Word>> = calls.iter().map(|call| call.to_vec()).collect();
    for (index, first) in calls.iter().enumerate() {
        let later = calls.iter().zip(&outcomes).skip(index + 1);
        for (second, _) in later.filter(|other| *other.1 == outcomes[index]).take(4) {
            trials.push([*first, second].concat());
            trials.push(
                (first.iter().zip(*second))
                    .flat_map(|(one, other)| [*one, *other])
                    .collect(),
            );
        }
    }
    let (mut parts, results) = (Vec::new(), uses.iter().map(|used| &used.result));
    for &word in arguments
        .iter()
        .chain(calls.iter().copied().flatten())
        .chain(results)
    {
        heap.visit(word, &mut |part| parts.push(part));
    }
    let mut random = Random::new(rig.world.seed, 1);
    let mut mixture = || {
        (0..6)
            .filter_map(|_| random.pick(&parts).copied())
            .collect()
    };
    trials.extend((0..RANDOM_TRIALS).map(|_| mixture()));
    trials
}

/// Whether an axiom fails near one of the hints or on random arguments, or cannot be tried.
pub(crate) fn breaks<'p>(rig: &mut Rig<'p>, axiom: &'p Target<'p>, trials: &[Vec<Word>]) -> bool {
    let is_closed = axiom.arity() == 0;
    let count = if is_closed {
        1
    } else {
        trials.len() + RANDOM_TRIALS
    };
    let (mut unjudged, mut is_tried) = (0, false);
    let fails = (0..count).any(|index| {
        let hints = trials.get(index).map_or(&[][..], |hints| hints);
        let (style, aim) = match hints {
            [] if index % 2 == 0 => (Style::random(3, 8), Aim::Nothing),
            [] => (
                Style::random(3, 3),
                Aim::Failure(index / 2 % axiom.claims.len().max(1)),
            ),
            _ => (Style::SIMPLEST, Aim::Nothing),
        };
        let search = axiom.search(rig, style, index as u64);
        let aim = if is_closed { Aim::Nothing } else { aim };
        let words = match axiom.build(
            rig,
            &search,
            Plan {
                runs: 8,
                aim,
                hints,
            },
        ) {
            Ok(Some(words)) => words,
            Ok(None) => return false,
            Err(stop) => return matches!(stop, Stop::Unsupported(_)),
        };
        let verdict = rig.run(&search, STEPS_PER_INPUT, |machine| {
            axiom.judge(machine, &words)
        });
        unjudged += usize::from(matches!(verdict, Err(Stop::Exhausted)));
        is_tried = is_tried
            || axiom.claims.iter().all(|claim| {
                let meets = |premise| {
                    rig.run(&search, STEPS_PER_INPUT, |machine| {
                        decide(machine, premise, &words)
                    })
                };
                matches!(
                    claim.premise.as_ref().map(meets),
                    None | Some(Ok((true, _)))
                )
            });
        // On valid arguments, a rejection means that some stand-in has no result.
        !matches!(verdict, Ok(Verdict::Holds(_)) | Err(Stop::Exhausted))
            || unjudged > MOST_UNJUDGED.min(count / 2)
    });
    // A condition on stand-ins may rightly never hold, as when a hash never collides. Any other
    // that was never met leaves the axiom unchecked.
    fails || !(is_tried || axiom.has_assumed_condition)
}

/// Whether pseudo-random stand-ins seem to satisfy every axiom that bears on `subject`, unaided.
pub fn stand_ins_meet_axioms(program: &Program, subject: GlobalId) -> bool {
    let (catalog, axioms) = (
        Catalog::new(program, Some(subject)).without_promises(),
        Axioms::of(program, subject),
    );
    axioms
        .broken(&mut Rig::new(&catalog, 0, &Model::default()), &[])
        .is_none()
}
