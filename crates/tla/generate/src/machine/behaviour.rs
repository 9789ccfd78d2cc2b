//! Explores a machine, and judges what a checker reports of it.

use std::collections::BTreeSet;
use std::fmt;

use gainsay_base::Budget;
use gainsay_tla_semantics::Value;
use gainsay_tla_syntax::Name;

use super::action::{Bindings, Compiler, Stepper};
use super::claim::Judge;
use super::{Machine, primed};
use crate::Oracle;
use crate::shape::field;

const MOST_STATES: usize = 64;
/// Evaluations and paths, for a whole machine.
const MOST_WORK: u64 = 6_000;

/// All that a machine can do. A state is the record of its variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Behaviour {
    variables: Vec<Name>,
    /// Breadth first.
    pub states: Vec<Value>,
    /// How many of the first states are initial.
    pub(super) initial: usize,
    successors: Vec<BTreeSet<usize>>,
    /// The fewest steps to each state.
    distances: Vec<usize>,
    /// Whether each state satisfies the claim, if that is an invariant.
    satisfies: Option<Vec<bool>>,
    /// For any other claim, the fewest steps before a counterexample stutters for ever.
    stuttering: Option<usize>,
    pub holds: bool,
}

/// What a checker reports of a machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub holds: bool,
    /// Every state that it found, if it says so, with any repeats.
    pub states: Option<Vec<Value>>,
    /// A counterexample or an example; empty if it printed none.
    pub trace: Vec<Value>,
    /// Whether the checker promises a shortest counterexample to an invariant.
    pub is_shortest: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("Its verdict on the claim is wrong.")]
    Verdict,
    #[error("It reaches {0}, which is unreachable.")]
    Unreachable(Value),
    #[error("It misses the state {0}.")]
    Missed(Value),
    #[error("It counts a state twice.")]
    Repeated,
    #[error("The machine cannot take its trace's step to {0}.")]
    Step(Value),
    #[error("Its trace ends in a state that satisfies the invariant.")]
    Harmless,
    #[error("There is a shorter counterexample.")]
    Long,
}

impl Behaviour {
    /// Unless the machine is large, or some step of it has no value that all checkers must give.
    pub fn explore(
        machine: &Machine,
        variables: &[Name],
        oracle: &mut Oracle,
    ) -> Option<Behaviour> {
        let compiler = |is_initial| Compiler {
            variables,
            is_initial,
        };
        let init = compiler(true).action(&machine.expanded(machine.init, variables))?;
        let next = compiler(false).action(&machine.expanded(machine.next, variables))?;
        let mut stepper = Stepper {
            variables,
            oracle,
            budget: Budget::new(MOST_WORK),
        };
        let mut behaviour = Behaviour {
            variables: variables.to_vec(),
            states: Vec::new(),
            initial: 0,
            successors: Vec::new(),
            distances: Vec::new(),
            satisfies: None,
            stuttering: None,
            holds: true,
        };
        let starts = stepper.paths(&init, &Vec::new())?;
        behaviour.initial = behaviour.add(&starts, |name| name, 0)?.len();
        while let Some(&distance) = behaviour.distances.get(behaviour.successors.len()) {
            let paths = stepper.paths(&next, &behaviour.bindings(behaviour.successors.len()))?;
            let successors = behaviour.add(&paths, primed, distance + 1)?;
            behaviour.successors.push(successors);
        }
        let is_sound = behaviour.initial > 0 && !variables.is_empty();
        is_sound.then(|| behaviour.claiming(machine, oracle))?
    }

    /// The same behaviour under the claim of `machine`.
    pub(super) fn claiming(&self, machine: &Machine, oracle: &mut Oracle) -> Option<Behaviour> {
        let variables = &self.variables;
        let compiler = Compiler {
            variables,
            is_initial: false,
        };
        let stepper = Stepper {
            variables,
            oracle,
            budget: Budget::new(MOST_WORK),
        };
        let (mut judge, mut claimed) = (Judge::new(self, compiler, stepper), self.clone());
        let expanded = |part| machine.expanded(part, variables);
        if let Some(invariant) = machine.invariant() {
            let truths = judge.truths(&expanded(invariant), &Vec::new())?;
            claimed.holds = !truths.contains(&false);
            claimed.satisfies = Some(truths);
        } else {
            let fairness = machine.fairness.map(expanded);
            let ruling = judge.ruling(fairness.as_ref(), &expanded(machine.claim))?;
            (claimed.holds, claimed.stuttering) = (ruling.holds, ruling.stuttering);
            claimed.satisfies = None;
        }
        Some(claimed)
    }

    /// The states in which the paths end. `assigned` is the name that holds a variable's value.
    fn add(
        &mut self,
        paths: &[Bindings],
        assigned: fn(Name) -> Name,
        distance: usize,
    ) -> Option<BTreeSet<usize>> {
        let names: Vec<Name> = self.variables.iter().copied().map(assigned).collect();
        let mut reached = BTreeSet::new();
        for path in paths {
            let part = |(variable, name): (&Name, &Name)| {
                let (_, value) = path.iter().find(|(own, _)| own == name)?;
                Some((Value::string(variable), value.clone()))
            };
            let parts = self.variables.iter().zip(&names).map(part);
            let state = Value::function(parts.collect::<Option<Vec<_>>>()?);
            reached.insert(self.position(&state).unwrap_or_else(|| {
                self.states.push(state);
                self.distances.push(distance);
                self.states.len() - 1
            }));
        }
        (self.states.len() <= MOST_STATES).then_some(reached)
    }

    fn position(&self, state: &Value) -> Option<usize> {
        self.states.iter().position(|own| own == state)
    }

    pub fn bindings(&self, state: usize) -> Bindings {
        let value = |name: &Name| Some((*name, field(&self.states[state], name)?.clone()));
        self.variables.iter().filter_map(value).collect()
    }

    /// Within so many steps every state is reached.
    pub fn depth(&self) -> usize {
        self.distances.last().copied().unwrap_or(0)
    }

    /// The fewest steps to a state that violates the claim, if that is an invariant.
    pub fn shortest_violation(&self) -> Option<usize> {
        let first = self.satisfies.as_ref()?.iter().position(|is| !is)?;
        Some(self.distances[first])
    }

    /// How many steps a bounded checker must unroll to be held to the verdict, if that is known.
    /// A loop takes a stuttering step, and Apalache may need two more to close it.
    pub fn bound(&self) -> Option<usize> {
        match (&self.satisfies, self.holds) {
            // A step too many would be a deadlock.
            (Some(_), _) if self.successors.iter().all(BTreeSet::is_empty) => Some(0),
            (Some(_), _) => Some(self.depth().max(1)),
            (None, true) => Some(self.depth() + 2),
            (None, false) => Some(self.stuttering? + 3),
        }
    }

    /// Where each step starts and ends, the stuttering ones included.
    pub(super) fn steps(&self) -> Vec<(usize, usize)> {
        let mut steps = BTreeSet::new();
        for (state, successors) in self.successors.iter().enumerate() {
            steps.extend(successors.iter().chain([&state]).map(|next| (state, *next)));
        }
        Vec::from_iter(steps)
    }

    pub fn changes_state(&self) -> bool {
        let mut successors = self.successors.iter().enumerate();
        successors.any(|(state, next)| next.iter().any(|next| *next != state))
    }

    pub fn fault(&self, run: &Run) -> Option<Fault> {
        let mut reported = run.states.iter().flatten().chain(&run.trace);
        if let Some(stray) = reported.find(|state| self.position(state).is_none()) {
            return Some(Fault::Unreachable(stray.clone()));
        }
        if run.holds != self.holds {
            return Some(Fault::Verdict);
        }
        // A violation ends the search, so only without one are the states complete.
        if let Some(found) = run.states.as_ref().filter(|_| run.holds) {
            if let Some(missed) = self.states.iter().find(|state| !found.contains(state)) {
                return Some(Fault::Missed(missed.clone()));
            }
            if found.len() > self.states.len() {
                return Some(Fault::Repeated);
            }
        }
        self.fault_in_trace(run)
    }

    fn fault_in_trace(&self, run: &Run) -> Option<Fault> {
        let mut last: Option<usize> = None;
        for (state, position) in run
            .trace
            .iter()
            .filter_map(|it| Some((it, self.position(it)?)))
        {
            let is_step = match last {
                Some(last) => last == position || self.successors[last].contains(&position),
                None => position < self.initial,
            };
            if !is_step {
                return Some(Fault::Step(state.clone()));
            }
            last = Some(position);
        }
        let shortest = self.shortest_violation()?;
        if self.satisfies.as_ref()?[last?] {
            return Some(Fault::Harmless);
        }
        (run.is_shortest && run.trace.len() > shortest + 1).then_some(Fault::Long)
    }
}

impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "reachable states: {}; the claim ", self.states.len())?;
        match (self.shortest_violation(), self.holds) {
            (Some(steps), _) => write!(f, "is violated by a trace of length {}", steps + 1),
            (None, true) => write!(f, "holds"),
            (None, false) => write!(f, "is violated"),
        }
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(states) = self.states.as_ref().filter(|_| self.holds) {
            write!(f, "reachable states: {}; ", states.len())?;
        }
        match self.holds {
            true => write!(f, "the claim holds"),
            false => write!(
                f,
                "the claim is violated by {}",
                Value::tuple(self.trace.clone())
            ),
        }
    }
}
