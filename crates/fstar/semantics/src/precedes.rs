//! `<<`, the order by which F* proves termination: the least transitive relation in which a natural
//! number precedes a greater one, and a field the value that holds it.

use gainsay_base::Integer;

use crate::evaluate::{Evaluated, Stop, Value};

/// Both values must be complete.
pub(crate) fn precedes(small: &Value, large: &Value) -> Evaluated {
    let (mut pending, mut holds_function) = (vec![(large, false)], false);
    while let Some((part, is_within)) = pending.pop() {
        match (small, part) {
            _ if is_within && identical(small, part) => return Ok(Value::Bool(true)),
            (Value::Int(small), Value::Int(large)) if Integer::ZERO <= *small && small < large => {
                return Ok(Value::Bool(true));
            }
            (_, Value::Data(data)) => pending.extend(data.fields.iter().map(|field| (field, true))),
            (_, Value::Function(_)) => holds_function = true,
            _ => {}
        }
    }
    // Whatever a function yields precedes it too.
    if holds_function {
        Err(Stop::Undecided)
    } else {
        Ok(Value::Bool(false))
    }
}

fn identical(left: &Value, right: &Value) -> bool {
    let mut pending = vec![(left, right)];
    while let Some(pair) = pending.pop() {
        match pair {
            (Value::Unit, Value::Unit) => {}
            (Value::Bool(left), Value::Bool(right)) if left == right => {}
            (Value::Int(left), Value::Int(right)) if left == right => {}
            (Value::Char(left), Value::Char(right)) if left == right => {}
            (Value::String(left), Value::String(right)) if left == right => {}
            (Value::Data(left), Value::Data(right)) if left.constructor == right.constructor => {
                pending.extend(left.fields.iter().zip(&right.fields));
            }
            _ => return false,
        }
    }
    true
}
