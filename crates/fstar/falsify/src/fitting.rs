//! Fits stand-ins to assumed lemmas. A lemma about a single call is a promise that each result is
//! built to keep. For the others, functions with well-known laws are tried until all lemmas hold.

use gainsay_base::Random;
use gainsay_fstar_semantics::contract::conjuncts;
use gainsay_fstar_semantics::evaluate::{Routine, Rule};
use gainsay_fstar_semantics::primitive::Primitive;
use gainsay_fstar_semantics::program::{GlobalId, Program};
use gainsay_fstar_semantics::term::*;

use crate::axioms::{Axioms, breaks, is_axiom};
use crate::rig::Rig;
use crate::search::RULES;
use crate::world::{Fit, Model, fit_of};

const MOST_MODELS: usize = 8;
const FITTING_STEPS: u64 = 3_000_000;
const MOVES: usize = 1500;
const MOVES_BETWEEN_RESTARTS: usize = 150;

/// Puts a variable for each call of a function on given variables.
struct Abstraction<'a> {
    function: GlobalId,
    parameters: &'a [Binder],
    result: &'a Variable,
}

impl Rewrite for Abstraction<'_> {
    fn term(&mut self, term: &Term) -> Term {
        let is_the_call = term.call().is_some_and(|(id, arguments)| {
            let mut pairs = arguments.iter().zip(self.parameters);
            id == self.function
                && arguments.len() == self.parameters.len()
                && pairs.all(|(argument, own)| argument.value.is(&own.variable))
        });
        if is_the_call {
            self.result.term()
        } else {
            self.descend(term)
        }
    }
}

/// What axioms say of one call of `function`, as formulas over its arguments and its result.
pub(crate) fn promises(program: &Program, function: GlobalId) -> Vec<Routine> {
    let bears =
        |&id: &GlobalId| is_axiom(program, id) && program.reach(id).assumed.contains(&function);
    let mut promises = Vec::new();
    for axiom in program.assumed().filter(bears) {
        let contract = program.contract(axiom);
        let guards: Vec<Term> = contract.preconditions().cloned().collect();
        for claim in &contract.ensures {
            let (mut binders, mut claim) = (contract.parameters.clone(), claim);
            let mut guards = guards.clone();
            while let Kind::Quantified(Quantifier::Forall, binder, body) = claim.kind() {
                binders.push(gainsay_fstar_semantics::contract::stripped(
                    program,
                    binder,
                    &mut guards,
                ));
                claim = body;
            }
            let guarded = |claim: Term| {
                let implies = |claim, guard: &Term| {
                    program.operation(Primitive::Implies, [guard.clone(), claim])
                };
                guards.iter().rev().fold(claim, implies)
            };
            let parts = conjuncts(program, claim).into_iter().map(guarded);
            promises.extend(parts.filter_map(|part| promise(program, function, &binders, &part)));
        }
    }
    promises
}

fn promise(
    program: &Program,
    function: GlobalId,
    binders: &[Binder],
    formula: &Term,
) -> Option<Routine> {
    let (arity, mut parameters) = (program[function].parameters.len(), None);
    formula.visit(&mut |term| {
        if let Some((id, arguments)) = term.call()
            && (id, arguments.len()) == (function, arity)
        {
            let binder =
                |argument: &Argument| binders.iter().find(|own| argument.value.is(&own.variable));
            parameters = arguments
                .iter()
                .map(|argument| binder(argument).cloned())
                .collect::<Option<Vec<_>>>();
        }
    });
    let (mut parameters, result) = (parameters?, Variable::new("result"));
    let formula = Abstraction {
        function,
        parameters: &parameters,
        result: &result,
    }
    .term(formula);
    let is_covered = |binder: &Binder| match parameters
        .iter()
        .filter(|own| own.variable == binder.variable)
        .count()
    {
        0 => !formula.mentions(&binder.variable),
        count => count == 1,
    };
    // Later stand-ins may wait for this one, and no stand-in can be steered by its arguments.
    let is_in_the_way = |term: &Term| {
        term.call().is_some_and(|(id, _)| {
            let latest = program.reach(id).assumed.last();
            latest.is_some_and(|&latest| latest >= function || term.mentions(&result))
        })
    };
    if !binders.iter().all(is_covered) || formula.any(&is_in_the_way) {
        return None;
    }
    parameters.push(Binder::explicit(
        result,
        program[function].outcome.result.clone(),
    ));
    Some(Routine::new(program, &parameters, &formula))
}

/// The ways to compute an assumed function. None stands for pseudo-random results.
fn fits(program: &Program, function: GlobalId, others: &[GlobalId]) -> Vec<Option<Fit>> {
    let global = &program[function];
    let arity = global
        .parameters
        .iter()
        .filter(|binder| !program.is_sort(&binder.ty))
        .count();
    let is_relation =
        global.yields_type() || program.is_primitive_type(&global.outcome.result, Primitive::Bool);
    let suits = |rule: &Rule| {
        use gainsay_fstar_semantics::evaluate::Law::*;
        match *rule {
            Rule::Simplest => true,
            Rule::Random(_) => false,
            _ if rule.arity() > arity => false,
            Rule::Formula(operator) | Rule::Lawful(Ranks(operator) | Classes(operator), _) => {
                is_relation
                    != matches!(
                        operator,
                        Primitive::Add | Primitive::Subtract | Primitive::Multiply
                    )
            }
            _ => !is_relation || matches!(rule, Rule::Lawful(Symmetric, _)),
        }
    };
    let mut fits: Vec<Fit> = RULES.into_iter().filter(suits).map(Fit::Rule).collect();
    fits.push(if arity == 0 {
        Fit::Constant(1)
    } else {
        Fit::Negation
    });
    fits.push(Fit::Scattered);
    for &other in others
        .iter()
        .filter(|&&other| other != function && arity > 0)
    {
        fits.extend((0..program[other].parameters.len()).map(|place| Fit::Undoes(other, place)));
    }
    fits.into_iter().map(Some).chain([None, None]).collect()
}

/// Models in which every axiom seems to hold, found by changing what a broken axiom mentions.
pub(crate) fn models<'p>(rig: &mut Rig<'p>, axioms: &'p Axioms<'p>) -> Vec<Model> {
    let (program, limit) = (rig.machine.program, rig.steps + FITTING_STEPS);
    let (mut random, mut found) = (Random::new(0, 0), Vec::new());
    let (mut model, mut broken) = (Model::default(), Vec::<usize>::new());
    for turn in (0..MOVES).take_while(|_| !axioms.0.is_empty()) {
        let is_fresh = turn % MOVES_BETWEEN_RESTARTS == 0 || broken.is_empty();
        if is_fresh {
            (model, broken) = (Model::default(), (0..axioms.0.len()).collect());
        }
        let mentioned = &program
            .reach(axioms.0[broken[random.below(broken.len())]].id)
            .assumed;
        let mut changed = model.to_vec();
        for _ in 0..=random.below(mentioned.len().max(1)) {
            let Some(&function) = random.pick(mentioned) else {
                break;
            };
            let fit = random
                .pick(&fits(program, function, mentioned))
                .copied()
                .flatten();
            changed.retain(|row| row.0 != function);
            changed.extend(fit.map(|fit| (function, fit)));
        }
        changed.sort_by_key(|row| row.0);
        let changed = Model::new(changed);
        rig.enter(2 * turn as u64, &changed);
        let is_moved =
            |function: &GlobalId| fit_of(&model, *function) != fit_of(&changed, *function);
        let still = (0..axioms.0.len()).filter(|place| {
            let axiom = &axioms.0[*place];
            let is_open = is_fresh || program.reach(axiom.id).assumed.iter().any(is_moved);
            if is_open {
                breaks(rig, axiom, &[])
            } else {
                broken.contains(place)
            }
        });
        let still: Vec<usize> = still.take(broken.len() + 1).collect();
        if still.is_empty() && !found.contains(&changed) {
            found.push(changed.clone());
        }
        if still.len() <= broken.len() {
            (model, broken) = (changed, still);
        }
        if found.len() == MOST_MODELS || rig.steps > limit {
            break;
        }
    }
    found
}
