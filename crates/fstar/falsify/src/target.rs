//! One contract, compiled: how to build an input for it, and how to judge one.

use gainsay_base::{Budget, Diagnostic, Span};
use gainsay_fstar_semantics::contract::conjuncts;
use gainsay_fstar_semantics::evaluate::*;
use gainsay_fstar_semantics::primitive::Primitive;
use gainsay_fstar_semantics::program::{GlobalId, Program};
use gainsay_fstar_semantics::term::{Binder, Term};

use crate::search::{Search, Style};
use crate::world::World;

/// The steps that building one input may take, and as many for judging it.
pub(crate) const STEPS_PER_INPUT: u64 = 150_000;

pub(crate) struct Target<'p> {
    pub program: &'p Program,
    pub id: GlobalId,
    /// Each parameter's declared type, from the parameters before it.
    types: Vec<Routine>,
    requires: Vec<Routine>,
    /// For a lemma `p ==> q`, the conjuncts of `p`. Without them it holds for no good reason.
    antecedents: Vec<Routine>,
    ensures: Vec<(Routine, Span)>,
}

pub(crate) struct Input {
    pub arguments: Vec<Value>,
    /// Its precondition rests on a sampled quantifier, so it may not be valid.
    pub doubtful: bool,
    /// Less is simpler.
    pub complexity: (usize, u64, Vec<u64>),
}

pub(crate) struct Failure {
    pub cause: Diagnostic,
    pub result: Option<Value>,
}

impl<'p> Target<'p> {
    pub fn new(program: &'p Program, id: GlobalId) -> Target<'p> {
        let (parameters, contract) = (&program[id].parameters, program.contract(id));
        let over_arguments = |formula: &Term| Routine::new(program, parameters, formula);
        let with_result: Vec<Binder> = parameters.iter().chain(&contract.result).cloned().collect();
        let antecedents = match (&contract.ensures[..], &contract.result) {
            ([only], None)
                if let Some((Primitive::Implies, [antecedent, _])) = program.as_operation(only) =>
            {
                conjuncts(program, &antecedent.value)
            }
            _ => Vec::new(),
        };
        Target {
            program,
            id,
            types: (0..parameters.len())
                .map(|index| Routine::new(program, &parameters[..index], &parameters[index].ty))
                .collect(),
            requires: contract.requires.iter().map(over_arguments).collect(),
            antecedents: antecedents.iter().map(over_arguments).collect(),
            ensures: contract
                .ensures
                .iter()
                .map(|formula| (Routine::new(program, &with_result, formula), formula.span))
                .collect(),
        }
    }

    pub fn style(&self, style: Style) -> Style {
        Style {
            finite_types: self.program.reach(self.id).quantifies,
            ..style
        }
    }

    /// Searches for a valid input that is like `hints`, and with `steered` meets the antecedents.
    pub fn build(
        &self,
        world: &World,
        search: &Search,
        plan: Plan,
        budget: &mut Budget,
    ) -> Evaluated<Option<Input>> {
        let goal = |machine: &mut Machine| {
            let mut arguments = Vec::new();
            for (index, ty) in self.types.iter().enumerate() {
                let ty = machine.run(ty, &arguments, Hope::Any)?;
                arguments.push(search.open(
                    machine,
                    &ty,
                    plan.size,
                    plan.hints.get(index).unwrap_or(&Value::Unknown),
                )?);
            }
            for formula in &self.requires {
                let verdict = machine.run(formula, &arguments, Hope::Truth(true))?;
                search.require(machine, verdict)?;
            }
            for formula in self.antecedents.iter().filter(|_| plan.steered) {
                let verdict = machine.run(formula, &arguments, Hope::Truth(true))?;
                if !machine.truth(verdict, Hope::Truth(true))?.0 {
                    return Err(Stop::Rejected);
                }
            }
            arguments
                .iter()
                .map(|argument| machine.complete(argument))
                .collect::<Evaluated<Vec<_>>>()
        };
        let found = world.run(budget, Checks::Off, |machine| {
            search.solve(machine, plan.runs, goal)
        })?;
        Ok(found.map(|arguments| {
            let ranks = search.complexity.take();
            let total = ranks
                .iter()
                .fold(0u64, |total, rank| total.saturating_add(*rank));
            let complexity = (arguments.iter().map(Value::size).sum(), total, ranks);
            Input {
                arguments,
                doubtful: search.doubtful.get(),
                complexity,
            }
        }))
    }

    /// Runs the body and the postcondition. An error means that the input proved nothing.
    pub fn judge(
        &self,
        world: &World,
        arguments: &[Value],
        budget: &mut Budget,
    ) -> Evaluated<Option<Failure>> {
        let mut values = arguments.to_vec();
        let outcome = world.run(budget, Checks::On, |machine| {
            self.first_broken(machine, &mut values)
        });
        let result = values.get(arguments.len()).cloned();
        match outcome {
            Ok(broken) => Ok(broken.map(|span| Failure {
                cause: Diagnostic::error(span, "this does not hold"),
                result,
            })),
            // Where F* would infer a narrower parameter type than ours, the input is not valid.
            Err(stop) if stop.is_bad_argument() && self.program[self.id].loosely_typed => {
                Err(Stop::Rejected)
            }
            Err(Stop::Fault(cause)) => Ok(Some(Failure {
                cause: *cause,
                result,
            })),
            Err(stop) => Err(stop),
        }
    }

    fn first_broken(
        &self,
        machine: &mut Machine,
        values: &mut Vec<Value>,
    ) -> Evaluated<Option<Span>> {
        if !self.program[self.id].is_lemma() {
            values.push(machine.run_global(self.id, values)?);
        }
        let mut certain = true;
        for (formula, span) in &self.ensures {
            match machine
                .run(formula, values, Hope::Any)
                .and_then(|verdict| machine.truth(verdict, Hope::Any))
            {
                Ok((true, sure)) => certain &= sure,
                Ok((false, true)) => return Ok(Some(*span)),
                Ok((false, false)) => return Err(Stop::Undecided),
                Err(Stop::Fault(_)) if !certain => return Err(Stop::Undecided),
                Err(stop) => return Err(stop),
            }
        }
        Ok(None)
    }
}

/// How to look for one input.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'h> {
    pub size: i32,
    pub runs: usize,
    pub steered: bool,
    pub hints: &'h [Value],
}
