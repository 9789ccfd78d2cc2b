//! One contract, compiled: how to build an input for it, and how to judge one.

use std::rc::Rc;

use gainsay_base::{Diagnostic, Span};
use gainsay_fstar_semantics::contract::conjuncts;
use gainsay_fstar_semantics::evaluate::*;
use gainsay_fstar_semantics::program::{GlobalId, Program};
use gainsay_fstar_semantics::term::{Binder, Kind, Quantifier, Term};
use smallvec::SmallVec;

use crate::premise::premise;
use crate::rig::{Rig, STEPS_PER_INPUT};
use crate::search::{Search, Style};

pub(crate) type Words = SmallVec<[Word; 8]>;

pub(crate) struct Target<'p> {
    pub program: &'p Program,
    pub id: GlobalId,
    /// Each parameter's declared type, from the parameters before it.
    types: Vec<Routine>,
    refinements: Vec<Routine>,
    requires: Vec<Routine>,
    pub claims: Vec<Claim>,
    /// The precondition or a premise depends on stand-ins.
    pub has_assumed_condition: bool,
}

/// A conjunct of the postcondition, over the arguments and the result.
pub(crate) struct Claim {
    formula: Routine,
    pub span: Span,
    /// Without this it holds for no good reason.
    pub premise: Option<Routine>,
    /// It has a premise that speaks of the arguments alone, and so acts as a precondition.
    pub is_conditional: bool,
}

/// What an input is built toward, beyond being valid.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Aim {
    Nothing,
    /// It meets the premise of this claim.
    Premise(usize),
    /// The body and this claim run on it while it is open, in the hope that they fail.
    Failure(usize),
    /// Likewise, and it is dropped unless they do.
    OnlyFailure(usize),
}

/// How to look for one input.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'h> {
    pub runs: usize,
    pub aim: Aim,
    pub hints: &'h [Word],
}

pub(crate) struct Failure {
    pub cause: Diagnostic,
    pub result: Option<Word>,
}

pub(crate) enum Verdict {
    /// With the arguments and the result.
    Holds(Words),
    Fails(Box<Failure>),
}

impl<'p> Target<'p> {
    pub fn new(program: &'p Program, id: GlobalId) -> Target<'p> {
        Target::claiming(
            program,
            id,
            &program[id].parameters,
            &program.contract(id).ensures,
        )
    }

    /// One target for each conjunct of an axiom, with its outer `forall`s as further parameters.
    pub fn instances(program: &'p Program, id: GlobalId) -> Vec<Target<'p>> {
        if !program[id].is_lemma() {
            return vec![Target::new(program, id)];
        }
        let whole = |claim: &Term| (program[id].parameters.to_vec(), claim.clone());
        let mut open: Vec<_> = program.contract(id).ensures.iter().map(whole).collect();
        let mut targets = Vec::new();
        while let Some((mut parameters, claim)) = open.pop() {
            let inner = match claim.kind() {
                Kind::Quantified(Quantifier::Forall, binder, body) => {
                    parameters.push(binder.clone());
                    Some(body.clone())
                }
                _ => program.unfold(&claim),
            };
            match inner {
                Some(inner) => open.extend(
                    conjuncts(program, &inner)
                        .into_iter()
                        .map(|part| (parameters.clone(), part)),
                ),
                None => targets.push(Target::claiming(program, id, &parameters, &[claim])),
            }
        }
        targets
    }

    pub fn arity(&self) -> usize {
        self.types.len()
    }

    fn claiming(
        program: &'p Program,
        id: GlobalId,
        parameters: &[Binder],
        claims: &[Term],
    ) -> Target<'p> {
        let contract = program.contract(id);
        let over_arguments = |formula: &Term| Routine::new(program, parameters, formula);
        let with_result: Vec<Binder> = parameters.iter().chain(&contract.result).cloned().collect();
        let over_all = |formula: &Term| Routine::new(program, &with_result, formula);
        let is_on_arguments = |premise: Term| {
            !(contract.result.iter()).any(|result| premise.mentions(&result.variable))
        };
        let claim = |formula: &Term| Claim {
            is_conditional: premise(program, formula).is_some_and(is_on_arguments),
            formula: over_all(formula),
            span: formula.span,
            premise: premise(program, formula).as_ref().map(over_all),
        };
        let premises: Vec<Term> = claims
            .iter()
            .filter_map(|claim| premise(program, claim))
            .collect();
        let types = parameters.iter().map(|binder| &binder.ty);
        let is_assumed = |term: &Term| term.call().is_some_and(|call| program.assumes(call.0));
        Target {
            has_assumed_condition: (contract.requires.iter().chain(types).chain(&premises))
                .any(|condition| condition.any(&is_assumed)),
            program,
            id,
            types: (0..parameters.len())
                .map(|index| Routine::new(program, &parameters[..index], &parameters[index].ty))
                .collect(),
            refinements: contract.refinements.iter().map(over_arguments).collect(),
            requires: contract.requires.iter().map(over_arguments).collect(),
            claims: claims.iter().map(claim).collect(),
        }
    }

    pub fn search(&self, rig: &mut Rig<'p>, style: Style, seed: u64) -> Rc<Search<'p>> {
        let finite_types = self.program.reach(self.id).quantifies;
        rig.search(
            Style {
                finite_types,
                ..style
            },
            seed,
        )
    }

    /// Arguments that are valid however their holes are filled.
    pub fn open(
        &'p self,
        machine: &mut Machine<'p>,
        search: &Search<'p>,
        plan: Plan,
    ) -> Evaluated<Words> {
        let mut arguments = Words::new();
        for (index, ty) in self.types.iter().enumerate() {
            let ty = machine.run(ty, &arguments, Hope::Any)?;
            let hint = plan.hints.get(index).copied().unwrap_or(Word::UNKNOWN);
            arguments.push(search.open(machine, ty, search.style.size, hint)?);
        }
        for formula in &self.requires {
            let verdict = machine.run(formula, &arguments, Hope::Truth(true))?;
            search.require(machine, verdict)?;
        }
        let (formula, wanted) = match plan.aim {
            Aim::Nothing => return Ok(arguments),
            Aim::Premise(claim) => (self.claims[claim].premise.as_ref(), true),
            Aim::Failure(claim) | Aim::OnlyFailure(claim) => {
                (self.claims.get(claim).map(|claim| &claim.formula), false)
            }
        };
        let hope = Hope::Truth(wanted);
        let outcome = machine.with_checks(Checks::On, |machine| {
            machine.persist(hope, |machine| {
                let words = self.with_result(machine, &arguments)?;
                let verdict =
                    formula.map_or(Ok(Word::TRUE), |formula| machine.run(formula, &words, hope))?;
                Ok(Word::truth(machine.truth(verdict, hope)?.0))
            })
        });
        match outcome {
            Ok(verdict) if verdict == Word::truth(wanted) => Ok(arguments),
            Err(Stop::Fault(_)) => Ok(arguments),
            Ok(_) | Err(Stop::Undecided) if matches!(plan.aim, Aim::Failure(_)) => Ok(arguments),
            Ok(_) | Err(Stop::Undecided) => Err(Stop::Rejected),
            Err(stop) => Err(stop),
        }
    }

    /// Searches for a complete, valid input.
    pub fn build(
        &'p self,
        rig: &mut Rig<'p>,
        search: &Rc<Search<'p>>,
        plan: Plan,
    ) -> Evaluated<Option<Words>> {
        rig.run(search, STEPS_PER_INPUT, |machine| {
            search.solve(machine, plan.runs, |machine| {
                let open = self.open(machine, search, plan)?;
                open.into_iter()
                    .map(|word| machine.complete(word))
                    .collect()
            })
        })
    }

    #[inline]
    fn with_result(&self, machine: &mut Machine<'p>, arguments: &[Word]) -> Evaluated<Words> {
        let mut words = Words::from_slice(arguments);
        if !self.program[self.id].is_lemma() {
            words.push(machine.run_global(self.id, arguments)?);
        }
        Ok(words)
    }

    /// Whether complete arguments are certain to meet the precondition. This trusts no search.
    pub fn admits(&'p self, machine: &mut Machine<'p>, arguments: &[Word]) -> bool {
        let mut formulas = self.refinements.iter().chain(&self.requires);
        formulas.all(|formula| matches!(decide(machine, formula, arguments), Ok((true, true))))
    }

    /// Runs the body and the postcondition. An error means that the input proved nothing.
    pub fn judge(&'p self, machine: &mut Machine<'p>, arguments: &[Word]) -> Evaluated<Verdict> {
        let mut result = None;
        let outcome = machine.with_checks(Checks::On, |machine| {
            let words = self.with_result(machine, arguments)?;
            result = words.get(arguments.len()).copied();
            self.check_claims(machine, &words).map(|()| words)
        });
        match outcome {
            Ok(words) => Ok(Verdict::Holds(words)),
            Err(stop) if self.is_beyond_domain(&stop) => Err(Stop::Rejected),
            Err(Stop::Fault(cause)) => Ok(Verdict::Fails(
                Failure {
                    cause: *cause,
                    result,
                }
                .into(),
            )),
            Err(stop) => Err(stop),
        }
    }

    /// Where F* would infer a narrower parameter type than ours, the input is not valid.
    fn is_beyond_domain(&self, stop: &Stop) -> bool {
        self.program[self.id].loosely_typed
            && stop.is_bad_argument()
            && !matches!(stop, Stop::Fault(fault) if fault.message == DOES_NOT_HOLD)
    }

    fn check_claims(&'p self, machine: &mut Machine<'p>, words: &[Word]) -> Evaluated<()> {
        let mut certain = true;
        for claim in &self.claims {
            match decide(machine, &claim.formula, words) {
                Ok((true, sure)) => certain &= sure,
                Ok((false, true)) => return Err(Stop::fault(claim.span, DOES_NOT_HOLD)),
                Ok((false, false)) => return Err(Stop::Undecided),
                Err(Stop::Fault(_)) if !certain => return Err(Stop::Undecided),
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }
}

const DOES_NOT_HOLD: &str = "this does not hold";

/// The truth of a formula on complete words, and whether it is certain.
#[inline]
pub(crate) fn decide<'p>(
    machine: &mut Machine<'p>,
    formula: &'p Routine,
    words: &[Word],
) -> Evaluated<(bool, bool)> {
    let verdict = machine.run(formula, words, Hope::Any)?;
    machine.truth(verdict, Hope::Any)
}
