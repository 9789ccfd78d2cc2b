//! What one step of a fold does to its state, and the result of steps whose order cannot matter.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::sync::Arc;

use gainsay_base::Integer;
use gainsay_tla_syntax::Op;

use super::function::pairs_of;
use super::machine::Machine;
use super::term::{Result, Stop};
use crate::Value;

/// Changes of one kind commute with each other, given the conditions that [`Machine::commute`]
/// checks. Changes of different kinds are assumed not to.
#[derive(Clone)]
pub enum Change {
    Become(Value),
    Add(Integer),
    Multiply(Integer),
    AtLeast(Integer),
    AtMost(Integer),
    Negate,
    Insert(Arc<[Value]>),
    /// `\cap` or `\` with this set.
    Restrict(Op, Arc<[Value]>),
    /// Each member of a set of sets gives way to its unions with each of these.
    Branch(Vec<Arc<[Value]>>),
    /// `function @@ state`
    Override(Value),
    /// `state @@ function`
    Extend(Value),
    At(Value, Vec<Change>),
    /// Changes nothing, but needs a Boolean state.
    RequireBoolean,
    /// Changes nothing, but needs a function with so many keys.
    RequireKeys(usize),
    /// Changes not the result of a recursion but its parameter at this position.
    Parameter(usize, Vec<Change>),
}

impl Machine<'_> {
    /// The state after all the changes. It fails unless every order of them gives that state, and
    /// notes whatever any order would.
    pub fn commute(&mut self, state: Value, mut changes: Vec<Change>) -> Result<Value> {
        self.spend(changes.len())?;
        let requirements = changes.extract_if(.., |change| {
            matches!(change, Change::RequireBoolean | Change::RequireKeys(_))
        });
        let requirements: Vec<Change> = requirements.collect();
        let result = match &changes[..] {
            [] => state.clone(),
            [first, rest @ ..]
                if rest
                    .iter()
                    .all(|other| discriminant(other) == discriminant(first)) =>
            {
                self.nested(|machine| machine.commute_alike(state.clone(), changes))?
            }
            _ => return Err(Stop::Hole),
        };
        // No kind of change leaves these conditions and comes back to them.
        let is_met =
            |requirement: &Change| meets(&state, requirement) && meets(&result, requirement);
        if !requirements.iter().all(is_met) {
            return Err(Stop::Hole);
        }
        Ok(result)
    }

    fn commute_alike(&mut self, state: Value, changes: Vec<Change>) -> Result<Value> {
        match (&changes[0], state) {
            (Change::Become(_), _) => self.common_constant(changes),
            (Change::Negate, Value::Bool(truth)) => {
                Ok(Value::Bool(truth ^ (changes.len() % 2 == 1)))
            }
            (Change::At(..), function) => self.commute_by_key(function, changes),
            (Change::Override(_) | Change::Extend(_), function) => {
                self.commute_merges(&function, changes)
            }
            (_, Value::Int(number)) => self.commute_arithmetic(number, &changes).map(Value::Int),
            (_, Value::Set(elements)) => {
                self.commute_set_changes(elements, &changes).map(Value::Set)
            }
            _ => Err(Stop::Hole),
        }
    }

    fn common_constant(&mut self, changes: Vec<Change>) -> Result<Value> {
        let constants = changes.into_iter().filter_map(|change| match change {
            Change::Become(constant) => Some(constant),
            _ => None,
        });
        let mut constants: Vec<Value> = constants.collect();
        self.weigh_all(&constants)?;
        constants.dedup();
        let [constant] = constants.try_into().map_err(|_| Stop::Hole)?;
        Ok(constant)
    }

    /// Any subset of the changes comes first in some order, so the extremes over all subsets say
    /// whether 32 bits are enough.
    fn commute_arithmetic(&mut self, mut number: Integer, changes: &[Change]) -> Result<Integer> {
        let (mut least, mut greatest) = (number.clone(), number.clone());
        for change in changes {
            let (op, operand) = match change {
                Change::Add(operand) => (Op::Plus, operand),
                Change::Multiply(operand) => (Op::Times, operand),
                Change::AtLeast(bound) => {
                    number = number.max(bound.clone());
                    continue;
                }
                Change::AtMost(bound) => {
                    number = number.min(bound.clone());
                    continue;
                }
                _ => return Err(Stop::Hole),
            };
            number = self.calculate(op, &number, operand)?;
            if least.to_i32().is_some() && greatest.to_i32().is_some() {
                let one = self.calculate(op, &least, operand)?;
                let other = self.calculate(op, &greatest, operand)?;
                least = least.min(one.clone()).min(other.clone());
                greatest = greatest.max(one).max(other);
            }
        }
        self.note_integer(&least);
        self.note_integer(&greatest);
        Ok(number)
    }

    fn commute_set_changes(
        &mut self,
        mut elements: Arc<[Value]>,
        changes: &[Change],
    ) -> Result<Arc<[Value]>> {
        // In some order, each element of the start meets each one that a change names.
        let mut everything = elements.to_vec();
        for change in changes {
            match change {
                Change::Insert(more) => {
                    self.spend(more.len())?;
                    everything.extend_from_slice(more);
                }
                Change::Restrict(op, other) => {
                    elements = self.combine_listed(*op, &elements, other)?;
                    everything.extend_from_slice(other);
                }
                Change::Branch(additions) => elements = self.branch(&elements, additions)?,
                _ => return Err(Stop::Hole),
            }
        }
        let everything = self.collect_set(everything)?;
        Ok(if let Change::Insert(_) = changes[0] {
            everything
        } else {
            elements
        })
    }

    fn branch(&mut self, family: &[Value], additions: &[Arc<[Value]>]) -> Result<Arc<[Value]>> {
        let mut unions = Vec::new();
        for member in family {
            let Value::Set(elements) = member else {
                return Err(Stop::Hole);
            };
            for addition in additions {
                self.spend(1)?;
                unions.push(match &addition[..] {
                    [] => member.clone(),
                    _ => Value::Set(self.combine_listed(Op::Cup, elements, addition)?),
                });
            }
        }
        self.collect_set(unions)
    }

    fn commute_by_key(&mut self, function: Value, changes: Vec<Change>) -> Result<Value> {
        let mut by_key: BTreeMap<Value, Vec<Vec<Change>>> = BTreeMap::new();
        for change in changes {
            if let Change::At(key, inner) = change {
                self.look_up_key(&function, &key)?.ok_or(Stop::Hole)?;
                by_key.entry(key).or_default().push(inner);
            }
        }
        let mut pairs = pairs_of(&function)?;
        for (key, result) in &mut pairs {
            *result = match by_key.remove(key) {
                None => continue,
                Some(visits) if visits.len() > 1 => {
                    self.commute(result.clone(), visits.concat())?
                }
                // The changes of one visit happen in their own order.
                Some(visit) => self.apply_in_order(result.clone(), visit.concat())?,
            };
        }
        self.collect_function(pairs)
    }

    fn apply_in_order(&mut self, state: Value, changes: Vec<Change>) -> Result<Value> {
        changes
            .into_iter()
            .try_fold(state, |state, change| self.commute(state, vec![change]))
    }

    /// The functions must agree wherever their domains overlap.
    fn commute_merges(&mut self, state: &Value, changes: Vec<Change>) -> Result<Value> {
        let overrides = matches!(changes[0], Change::Override(_));
        let mut pairs = Vec::new();
        for change in changes {
            if let Change::Override(function) | Change::Extend(function) = change {
                self.weigh(&function)?;
                pairs.extend(pairs_of(&function)?);
            }
        }
        let merged = self.collect_function(pairs.clone())?;
        if !pairs
            .iter()
            .all(|(key, result)| merged.get(key) == Some(result))
        {
            return Err(Stop::Hole);
        }
        if overrides {
            self.merge(&merged, state)
        } else {
            self.merge(state, &merged)
        }
    }
}

fn meets(state: &Value, requirement: &Change) -> bool {
    match (requirement, state) {
        (Change::RequireBoolean, Value::Bool(_)) => true,
        (Change::RequireKeys(count), Value::Tuple(items)) => items.len() == *count,
        (Change::RequireKeys(count), Value::Function(pairs)) => pairs.len() == *count,
        _ => false,
    }
}
