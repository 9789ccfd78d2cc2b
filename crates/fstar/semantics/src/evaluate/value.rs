//! Complete values as plain trees, which outlive the heap that they were computed in.

use std::rc::Rc;

use gainsay_base::Integer;

use crate::primitive::Primitive;
use crate::program::GlobalId;
use crate::term::Literal;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    Unit,
    Bool(bool),
    /// A truth value that sampling suggests and nothing proves.
    Guess(bool),
    Int(Integer),
    Char(char),
    String(Rc<String>),
    Data(Rc<Constructed>),
    /// Of a function that the program wrote, nothing is kept.
    Function(Option<Rc<Table>>),
    Type(Instance),
    /// An implicit argument that was not inferred, or a type that nothing will look at.
    #[default]
    Unknown,
}

#[derive(Debug, PartialEq)]
pub struct Constructed {
    pub constructor: GlobalId,
    pub fields: Vec<Value>,
}

/// A function that was made up as an input.
#[derive(Debug, PartialEq)]
pub struct Table {
    pub rule: Rule,
    /// The arguments that it has been given, and its results.
    pub calls: Vec<(Vec<Value>, Value)>,
}

/// How a made-up function gets its results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    Random(u64),
    /// Always the simplest value of the result type.
    Simplest,
    /// Always the same pseudo-random value, as far as the result type allows.
    Constant(u64),
    Identity,
    /// An operator on two integers.
    Formula(Primitive),
    /// A function of two arguments of one type, which the seed ranks. The seed 0 keeps integers in
    /// their order.
    Lawful(Law, u64),
}

/// What a function does with two ranked arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Law {
    /// Applies an operator to their ranks.
    Ranks(Primitive),
    /// Likewise, but many values share each of a few ranks.
    Classes(Primitive),
    Larger,
    Smaller,
    First,
    Second,
    /// A pseudo-random result, whichever comes first.
    Symmetric,
}

/// What is kept of a type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Instance {
    Primitive(Primitive),
    /// The integers from zero up to this.
    Below(i64),
    Other,
}

impl Rule {
    pub fn arity(self) -> usize {
        match self {
            Rule::Formula(_) | Rule::Lawful(..) => 2,
            _ => 1,
        }
    }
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

    /// Calls `visitor` on this value and on each that it is built from.
    pub fn visit(&self, visitor: &mut impl FnMut(&Value)) {
        visitor(self);
        if let Value::Data(data) = self {
            data.fields.iter().for_each(|field| field.visit(visitor));
        }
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
}
