//! Values. Types are among them, so dependent and computed types need nothing special.

use std::cell::{OnceCell, RefCell};
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use gainsay_base::Integer;

use super::Routine;
use crate::primitive::Primitive;
use crate::program::GlobalId;
use crate::term::{Literal, Sort};

#[derive(Clone, Debug, Default)]
pub enum Value {
    Unit,
    Bool(bool),
    /// A truth value that sampling suggests and nothing proves.
    Guess(bool),
    Int(Integer),
    Char(char),
    String(Rc<String>),
    Data(Rc<Constructed>),
    Function(Rc<Function>),
    Type(Rc<Type>),
    Hole(Rc<Hole>),
    Probe(Rc<Probe>),
    /// An implicit argument that was not inferred, or a type that nothing will look at.
    #[default]
    Unknown,
}

#[derive(Debug)]
pub struct Constructed {
    pub constructor: GlobalId,
    pub fields: Vec<Value>,
}

#[derive(Debug)]
pub enum Function {
    /// Member `index` of a group of routines, which are recursive if there is one slot for each.
    Closure {
        group: Arc<Group>,
        index: usize,
        captured: Rc<[Value]>,
    },
    Global(GlobalId),
    Partial(Value, Vec<Value>),
    Generated(Generated),
}

#[derive(Debug)]
pub struct Group {
    pub(super) routines: Vec<Routine>,
    pub(super) recursive: bool,
}

/// A function of one argument that was made up as an input.
#[derive(Debug)]
pub struct Generated {
    /// From the argument to the type of the result.
    pub codomain: Value,
    pub rule: Rule,
    /// The arguments that it has been given, and its results.
    pub calls: RefCell<Vec<(Value, Value)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    Random(u64),
    /// Always the simplest value of the result type.
    Simplest,
    Identity,
    /// A comparison of two arguments.
    Relation(Primitive),
}

#[derive(Debug)]
pub enum Type {
    Primitive(Primitive),
    /// The integers from zero up to this, which stand for a type parameter under a quantifier.
    Below(i64),
    /// An assumed type, whose values are integers.
    Abstract(GlobalId),
    Sort(Sort),
    Data(GlobalId, Vec<Value>),
    /// A type and a predicate.
    Refine(Value, Value),
    /// The domain, and a function from the argument to the type of the result.
    Arrow(Value, Value),
}

/// A value that is yet to be chosen. All else about it is known only to the oracle.
#[derive(Debug)]
pub struct Hole {
    pub index: usize,
    pub is_integer: bool,
    pub value: OnceCell<Value>,
}

/// A quantified integer, with the interval of those that would have been treated alike so far.
#[derive(Debug)]
pub struct Probe {
    pub(super) value: Integer,
    pub(super) interval: RefCell<(Option<Integer>, Option<Integer>)>,
}

/// Frees a long list in a loop, where the derived code would recurse.
impl Drop for Constructed {
    fn drop(&mut self) {
        let mut next = self.fields.pop();
        while let Some(Value::Data(data)) = next {
            next = Rc::into_inner(data).and_then(|mut data| data.fields.pop());
        }
    }
}

impl From<&Literal> for Value {
    fn from(literal: &Literal) -> Value {
        match literal {
            Literal::Unit => Value::Unit,
            Literal::Bool(truth) => Value::Bool(*truth),
            Literal::Int(number) => Value::Int(number.clone()),
            Literal::Char(character) => Value::Char(*character),
            Literal::String(text) => Value::String(text.to_string().into()),
        }
    }
}

impl Value {
    pub fn data(constructor: GlobalId, fields: Vec<Value>) -> Value {
        Value::Data(
            Constructed {
                constructor,
                fields,
            }
            .into(),
        )
    }

    pub fn of_type(ty: Type) -> Value {
        Value::Type(ty.into())
    }

    /// This value, or what has been put into it if it is a hole.
    #[inline]
    pub fn filled(&self) -> &Value {
        match self {
            Value::Hole(hole) => hole.value.get().unwrap_or(self),
            _ => self,
        }
    }

    /// Calls `visitor` on this value and on each that it is built from or has captured.
    pub fn visit(&self, visitor: &mut impl FnMut(&Value)) {
        visitor(self);
        let parts: &[Value] = match self {
            Value::Data(data) => &data.fields,
            Value::Function(function) => match &**function {
                Function::Closure { captured, .. } => captured,
                Function::Partial(_, arguments) => arguments,
                _ => &[],
            },
            _ => &[],
        };
        parts.iter().for_each(|part| part.visit(visitor));
    }

    /// The number of constructors, characters and scalars.
    pub fn size(&self) -> usize {
        match self {
            Value::Data(data) => 1 + data.fields.iter().map(Value::size).sum::<usize>(),
            Value::String(text) => 1 + text.len(),
            Value::Type(_) => 0,
            _ => 1,
        }
    }

    /// Feeds a complete value to `state`, alike on every run.
    pub fn digest(&self, state: &mut impl Hasher) {
        match self {
            Value::Bool(truth) => (1u8, truth).hash(state),
            Value::Int(number) => (2u8, number).hash(state),
            Value::Char(character) => (3u8, character).hash(state),
            Value::String(text) => (4u8, text).hash(state),
            Value::Data(data) => {
                (5u8, data.constructor).hash(state);
                data.fields.iter().for_each(|field| field.digest(state));
            }
            Value::Function(function) => match &**function {
                Function::Generated(generated) => (6u8, generated.rule).hash(state),
                Function::Global(id) => (7u8, id).hash(state),
                Function::Closure { captured, .. } => {
                    captured.iter().for_each(|part| part.digest(state))
                }
                Function::Partial(head, arguments) => [head]
                    .into_iter()
                    .chain(arguments)
                    .for_each(|part| part.digest(state)),
            },
            _ => 0u8.hash(state),
        }
    }
}
