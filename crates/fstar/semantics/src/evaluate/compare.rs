//! Equality and order. A hole or a probe is narrowed by a comparison, and need not be chosen.

use std::rc::Rc;

use gainsay_base::Integer;

use super::machine::ill_typed;
use super::*;
use crate::primitive::Primitive;

impl Probe {
    fn at_most(&self, bound: &Integer) -> bool {
        let (low, high) = &mut *self.interval.borrow_mut();
        let holds = self.value <= *bound;
        if holds {
            *high = Some(
                high.take()
                    .map_or(bound.clone(), |high| high.min(bound.clone())),
            );
        } else {
            *low = low.take().max(Some(bound + &1.into()));
        }
        holds
    }

    /// The probe's own value, after which it speaks for no other.
    fn pin(&self) -> Integer {
        self.interval
            .replace((Some(self.value.clone()), Some(self.value.clone())));
        self.value.clone()
    }

    fn is_pinned(&self) -> bool {
        matches!(&*self.interval.borrow(), (Some(low), Some(high)) if low == high)
    }
}

fn truth_of(hope: Hope) -> Option<bool> {
    match hope {
        Hope::Truth(truth) => Some(truth),
        _ => None,
    }
}

impl Machine<'_> {
    /// The value with its top decided.
    #[inline]
    pub fn force(&mut self, value: &Value, advice: &Advice) -> Evaluated {
        match value.filled() {
            Value::Hole(hole) => {
                self.oracle.fill(self, hole, advice)?;
                Ok(value.filled().clone())
            }
            Value::Probe(probe) => Ok(Value::Int(probe.pin())),
            decided => Ok(decided.clone()),
        }
    }

    /// The value with everything in it decided.
    pub fn complete(&mut self, value: &Value) -> Evaluated {
        self.descend()?;
        let value = self.force(value, &Advice::of(Hope::Any))?;
        let mut all = |parts: &[Value]| {
            parts
                .iter()
                .map(|part| self.complete(part))
                .collect::<Evaluated<Vec<_>>>()
        };
        Ok(match &value {
            Value::Data(data) if !data.fields.is_empty() => {
                Value::data(data.constructor, all(&data.fields)?)
            }
            Value::Function(function) => Value::Function(Rc::new(match &**function {
                Function::Closure {
                    group,
                    index,
                    captured,
                } => Function::Closure {
                    group: group.clone(),
                    index: *index,
                    captured: all(captured)?.into(),
                },
                Function::Partial(inner, arguments) => {
                    let arguments = all(arguments)?;
                    Function::Partial(self.complete(inner)?, arguments)
                }
                Function::Generated(generated) => {
                    return self.complete(&generated.codomain).map(|_| value.clone());
                }
                Function::Global(_) => return Ok(value.clone()),
            })),
            Value::Type(ty) => match &**ty {
                Type::Data(id, arguments) => Value::of_type(Type::Data(*id, all(arguments)?)),
                Type::Refine(base, test) => {
                    Value::of_type(Type::Refine(self.complete(base)?, self.complete(test)?))
                }
                Type::Arrow(from, to) => {
                    Value::of_type(Type::Arrow(self.complete(from)?, self.complete(to)?))
                }
                _ => value,
            },
            _ => value,
        })
    }

    #[inline]
    pub(super) fn integer(&mut self, value: Value, hope: Hope) -> Evaluated<Integer> {
        if let Value::Int(number) = value {
            return Ok(number);
        }
        match self.force(&value, &Advice::of(hope))? {
            Value::Int(number) => Ok(number),
            other => Err(ill_typed(&other)),
        }
    }

    /// A truth value, and whether it is certain.
    #[inline]
    pub fn truth(&mut self, value: Value, hope: Hope) -> Evaluated<(bool, bool)> {
        match value {
            Value::Bool(truth) => Ok((truth, true)),
            Value::Guess(truth) => Ok((truth, false)),
            Value::Hole(_) => self
                .force(&value, &Advice::of(hope))
                .and_then(|value| self.truth(value, hope)),
            // `squash p`
            Value::Type(ref ty)
                if let Type::Refine(Value::Type(base), test) = &**ty
                    && let Type::Primitive(Primitive::Unit) = **base =>
            {
                self.apply(test, &[Value::Unit], hope)
                    .and_then(|value| self.truth(value, hope))
            }
            Value::Type(_) => Err(Stop::unsupported("a type is used as a proposition")),
            other => Err(ill_typed(&other)),
        }
    }

    #[inline]
    pub(super) fn boolean(&mut self, value: Value, hope: Hope) -> Evaluated<bool> {
        match self.truth(value, hope)? {
            (truth, true) => Ok(truth),
            _ => Err(Stop::Undecided),
        }
    }

    #[inline]
    pub(super) fn relate(
        &mut self,
        relation: Primitive,
        left: &Value,
        right: &Value,
        hope: Hope,
    ) -> Evaluated<bool> {
        let hope = truth_of(hope);
        let opposite = hope.map(|truth| !truth);
        match relation {
            Primitive::AtMost => self.at_most(left, right, hope),
            Primitive::AtLeast => self.at_most(right, left, hope),
            Primitive::Greater => self.at_most(left, right, opposite).map(|truth| !truth),
            Primitive::Less => self.at_most(right, left, opposite).map(|truth| !truth),
            Primitive::Unequal | Primitive::Different => {
                self.equal(left, right, opposite).map(|truth| !truth)
            }
            _ => self.equal(left, right, hope),
        }
    }

    #[inline]
    fn at_most(&mut self, left: &Value, right: &Value, hope: Option<bool>) -> Evaluated<bool> {
        let below = |number: &Integer| number - &1.into();
        match (left.filled(), right.filled()) {
            (Value::Int(left), Value::Int(right)) => Ok(left <= right),
            (Value::Probe(probe), Value::Int(bound)) => Ok(probe.at_most(bound)),
            (Value::Int(bound), Value::Probe(probe)) => Ok(!probe.at_most(&below(bound))),
            (Value::Hole(hole), Value::Int(bound)) if hole.is_integer => {
                Ok(self.oracle.at_most(hole, bound, hope))
            }
            (Value::Int(bound), Value::Hole(hole)) if hole.is_integer => {
                Ok(!self
                    .oracle
                    .at_most(hole, &below(bound), hope.map(|truth| !truth)))
            }
            (left, right) => {
                let (left, right) = self.decide_one(left, right)?;
                self.at_most(&left, &right, hope)
            }
        }
    }

    /// Of two undecided integers, decides the one that loses least by it.
    fn decide_one(&mut self, left: &Value, right: &Value) -> Evaluated<(Value, Value)> {
        let rank = |value: &Value| match value {
            Value::Probe(probe) if probe.is_pinned() => 0,
            Value::Hole(hole) => 1 + hole.index,
            Value::Probe(_) => usize::MAX - 1,
            Value::Int(_) => usize::MAX,
            _ => 0,
        };
        Ok(match rank(left) <= rank(right) {
            true => (
                Value::Int(self.integer(left.clone(), Hope::Any)?),
                right.clone(),
            ),
            false => (
                left.clone(),
                Value::Int(self.integer(right.clone(), Hope::Any)?),
            ),
        })
    }

    pub fn equal(&mut self, left: &Value, right: &Value, hope: Option<bool>) -> Evaluated<bool> {
        match (left.filled(), right.filled()) {
            (Value::Int(left), Value::Int(right)) => Ok(left == right),
            (Value::Bool(left), Value::Bool(right)) => Ok(left == right),
            (Value::Char(left), Value::Char(right)) => Ok(left == right),
            (Value::String(left), Value::String(right)) => Ok(left == right),
            (Value::Unit, Value::Unit) => Ok(true),
            (Value::Data(left), Value::Data(right)) => self.equal_data(left, right, hope),
            (Value::Hole(left), Value::Hole(right)) if Rc::ptr_eq(left, right) => Ok(true),
            (Value::Probe(probe), Value::Int(number))
            | (Value::Int(number), Value::Probe(probe)) => {
                Ok(probe.at_most(number) && !probe.at_most(&(number - &1.into())))
            }
            (Value::Hole(hole), Value::Int(number)) | (Value::Int(number), Value::Hole(hole))
                if hole.is_integer =>
            {
                Ok(self.oracle.equals(hole, number, hope))
            }
            (left @ Value::Probe(_), right) | (left, right @ Value::Probe(_)) => {
                let (left, right) = self.decide_one(left, right)?;
                self.equal(&left, &right, hope)
            }
            (other, Value::Hole(hole)) | (Value::Hole(hole), other) => {
                self.equal_hole(hole, other, hope)
            }
            (Value::Function(left), Value::Function(right)) if Rc::ptr_eq(left, right) => Ok(true),
            (Value::Function(_) | Value::Type(_), _) => {
                Err(Stop::unsupported("it compares functions or types"))
            }
            (odd @ (Value::Guess(_) | Value::Unknown), _) | (_, odd) => Err(ill_typed(odd)),
        }
    }

    fn equal_data(
        &mut self,
        left: &Rc<Constructed>,
        right: &Rc<Constructed>,
        hope: Option<bool>,
    ) -> Evaluated<bool> {
        if left.constructor != right.constructor || Rc::ptr_eq(left, right) {
            return Ok(left.constructor == right.constructor);
        }
        self.descend()?;
        // To differ, it is enough that any one field does.
        let hope = hope.filter(|&truth| truth || left.fields.len() == 1);
        for (left, right) in left.fields.iter().zip(&right.fields) {
            if !self.equal(left, right, hope)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn equal_hole(
        &mut self,
        hole: &Rc<Hole>,
        other: &Value,
        hope: Option<bool>,
    ) -> Evaluated<bool> {
        let other = self.force(other, &Advice::of(Hope::Any))?;
        let own = Value::Hole(hole.clone());
        if hole.value.get().is_some() || (hole.is_integer && matches!(other, Value::Int(_))) {
            return self.equal(&own, &other, hope);
        }
        let hope = hope.or_else(|| self.oracle.should_copy(hole).then_some(true));
        let mut advice = Advice::of(Hope::Any);
        match (&other, hope) {
            (Value::Data(data), Some(true)) => advice.prefer = Some(data.constructor),
            (Value::Bool(truth), Some(same)) => advice.hope = Hope::Truth(*truth == same),
            (Value::Char(_) | Value::String(_), Some(true)) => drop(hole.value.set(other.clone())),
            _ => {}
        }
        let own = self.force(&own, &advice)?;
        self.equal(&own, &other, hope)
    }
}
