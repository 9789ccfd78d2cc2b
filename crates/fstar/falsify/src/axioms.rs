//! Assumed lemmas. A world whose stand-ins break one is no model of the program, and what fails in
//! it refutes nothing.

use gainsay_base::{Budget, Random};
use gainsay_fstar_semantics::evaluate::{Stop, Value};
use gainsay_fstar_semantics::program::{Definition, GlobalId, Program};
use rustc_hash::FxHashSet;

use crate::search::{Search, Style};
use crate::target::{Plan, STEPS_PER_INPUT, Target};
use crate::world::{Catalog, World, fingerprint};

const RANDOM_TRIALS: usize = 150;

pub(crate) struct Axioms<'p>(Vec<Target<'p>>);

/// The assumed values and types that a definition depends on.
pub(crate) fn assumptions(program: &Program, id: GlobalId) -> impl Iterator<Item = GlobalId> {
    let is_assumed =
        |&&used: &&GlobalId| program.has_stand_in(used) || program.is_abstract_type(used);
    program.reach(id).globals.iter().filter(is_assumed).copied()
}

pub fn is_axiom(program: &Program, id: GlobalId) -> bool {
    program[id].is_lemma() && matches!(program[id].definition, Definition::Assumed)
}

impl<'p> Axioms<'p> {
    /// The axioms that bear on what `subject` assumes, directly or through one another.
    pub fn of(program: &'p Program, subject: GlobalId) -> Axioms<'p> {
        let mut assumed: FxHashSet<GlobalId> = assumptions(program, subject).collect();
        let mut others: Vec<GlobalId> = program
            .all()
            .filter(|&id| !assumed.is_empty() && is_axiom(program, id))
            .collect();
        let mut axioms = Vec::new();
        while let Some(next) = others
            .iter()
            .position(|&id| assumptions(program, id).any(|used| assumed.contains(&used)))
        {
            let id = others.remove(next);
            assumed.extend(assumptions(program, id));
            axioms.push(Target::new(program, id));
        }
        Axioms(axioms)
    }

    /// An axiom that fails in this world or cannot be run, tried first on the values in play.
    pub fn broken(&self, world: &World, arguments: &[Value]) -> Option<GlobalId> {
        if self.0.is_empty() {
            return None;
        }
        let calls = world.calls.borrow().clone();
        let mut trials: Vec<Vec<Value>> = calls.iter().map(|call| call.arguments.clone()).collect();
        let outcomes: Vec<u64> = calls
            .iter()
            .map(|call| fingerprint(call.function, std::slice::from_ref(&call.result)))
            .collect();
        for (index, first) in calls.iter().enumerate() {
            let collisions = calls
                .iter()
                .zip(&outcomes)
                .skip(index + 1)
                .filter(|other| *other.1 == outcomes[index]);
            for (second, _) in collisions.take(4) {
                let pairs = first.arguments.iter().zip(&second.arguments);
                trials.push([&first.arguments[..], &second.arguments].concat());
                trials.push(
                    pairs
                        .flat_map(|(one, other)| [one.clone(), other.clone()])
                        .collect(),
                );
            }
        }
        let mut pool = Vec::new();
        for value in arguments.iter().chain(
            calls
                .iter()
                .flat_map(|call| call.arguments.iter().chain([&call.result])),
        ) {
            value.visit(&mut |part| pool.push(part.clone()));
        }
        let mut random = Random::new(world.seed, 1);
        trials.extend(
            (0..RANDOM_TRIALS)
                .map(|_| (0..6).filter_map(|_| random.pick(&pool).cloned()).collect()),
        );
        trials.extend(vec![Vec::new(); RANDOM_TRIALS]);
        let broken = |axiom: &&Target| {
            trials
                .iter()
                .enumerate()
                .any(|(index, hints)| fails(axiom, world, hints, index))
        };
        self.0.iter().find(broken).map(|axiom| axiom.id)
    }
}

fn fails(axiom: &Target, world: &World, hints: &[Value], index: usize) -> bool {
    let style = axiom.style(if hints.is_empty() {
        Style::random(3, 8)
    } else {
        Style::SIMPLEST
    });
    let plan = Plan {
        size: style.size,
        runs: 8,
        steered: false,
        hints,
    };
    let mut budget = Budget::new(STEPS_PER_INPUT / 8);
    let outcome = match axiom.build(
        world,
        &Search::new(world, style, index as u64),
        plan,
        &mut budget,
    ) {
        Ok(Some(input)) => axiom.judge(world, &input.arguments, &mut budget),
        other => other.map(|_| None),
    };
    matches!(
        outcome,
        Ok(Some(_)) | Err(Stop::Unsupported(_) | Stop::Undecided)
    )
}

/// Whether pseudo-random stand-ins seem to satisfy every axiom that bears on `subject`.
pub fn stand_ins_meet_axioms(program: &Program, subject: GlobalId) -> bool {
    let catalog = Catalog::new(program, Some(subject));
    Axioms::of(program, subject)
        .broken(&World::new(&catalog, 0), &[])
        .is_none()
}
