//! Boundary values for the program's own relations. As `x <= y` is tested at `x = y`, an input
//! that meets `subtype s t` or `is_prefix s t` is tested again with one side made equal to the other.

use gainsay_fstar_semantics::evaluate::{Evaluated, Machine, Word};

use super::Search;
use crate::world::fingerprint;

/// How many relations are drawn in search of one whose sides differ.
const DRAWS: usize = 3;

impl<'p> Search<'p> {
    pub fn has_relations(&self) -> bool {
        !self.knowledge.borrow().related.is_empty()
    }

    /// Hints for `arguments` with the sides of some relation equal. This ends the search.
    pub fn tightened(
        &self,
        machine: &mut Machine<'p>,
        arguments: &[Word],
    ) -> Evaluated<Option<Vec<Word>>> {
        let related = self.knowledge.borrow().related.clone();
        for _ in 0..DRAWS {
            let Some(&(hole, other)) = self.random.borrow_mut().pick(&related) else {
                break;
            };
            let sides = [
                machine.complete(Word::hole(hole))?,
                machine.complete(other)?,
            ];
            let [old, new] = sides.map(|side| fingerprint(&machine.heap, (), &[side]));
            if old != new {
                machine.heap.holes[hole.index as usize] = sides[1];
                let hints = arguments.iter().map(|&word| machine.complete(word));
                return hints.collect::<Evaluated<_>>().map(Some);
            }
        }
        Ok(None)
    }
}
