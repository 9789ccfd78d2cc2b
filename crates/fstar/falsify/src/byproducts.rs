//! Values that a run computed from its input. Grafted into that input, they make parts agree that
//! chance would not, such as an annotation and the type that was inferred.

use gainsay_base::Random;
use gainsay_fstar_semantics::evaluate::{Heap, Machine, Run, Value, Word};

const DRAWS: usize = 60;
const MOST_BYPRODUCTS: usize = 10;
const LARGEST_BYPRODUCT: usize = 16;

/// Some distinct values that were built after the heap ended at `start`, of types in the input.
pub(crate) fn byproducts(
    machine: &Machine,
    input: &[Word],
    start: usize,
    random: &mut Random,
) -> Vec<Value> {
    let (heap, mut types, mut found) = (&machine.heap, Vec::new(), Vec::new());
    let owner = |word: Word| machine.program.owner(word.as_data()?.0);
    for &argument in input {
        heap.visit(argument, &mut |part| {
            types.extend(owner(part).filter(|ty| !types.contains(ty)))
        });
    }
    for &word in (0..DRAWS).filter_map(|_| random.pick(heap.since(start))) {
        let has_fields = word.as_data().is_some_and(|data| data.1 != Run::EMPTY);
        if has_fields
            && found.len() < MOST_BYPRODUCTS
            && owner(word).is_some_and(|ty| types.contains(&ty))
        {
            let value = sketch(heap, word, &mut { LARGEST_BYPRODUCT });
            found.extend((!found.contains(&value)).then_some(value));
        }
    }
    found
}

/// The constructors and numbers of a word, as far as there is room.
fn sketch(heap: &Heap, word: Word, room: &mut usize) -> Value {
    match word.as_data() {
        Some((constructor, fields)) if *room > 0 => {
            *room -= 1;
            let fields = heap
                .slice(fields)
                .iter()
                .map(|&field| sketch(heap, field, room));
            Value::data(constructor, fields.collect())
        }
        _ => heap.number(word).map_or(Value::Unknown, Value::Int),
    }
}
