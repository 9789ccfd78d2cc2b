//! Valid inputs that are kept to make others from: those that did something new, and a few of every
//! size, from which inputs can grow larger than any that is built at once.

use std::rc::Rc;

use gainsay_base::Random;
use gainsay_fstar_semantics::evaluate::Value;

/// Sizes, in constructors and scalars, that share a shelf.
const SHELF_WIDTH: usize = 6;
const SHELVES: usize = 18;
const SHELF_LENGTH: usize = 12;
const MOST_NOVEL: usize = 4096;

pub(crate) type Kept = Rc<[Value]>;

#[derive(Default)]
pub(crate) struct Pool {
    novel: Vec<(usize, Kept)>,
    shelves: [Vec<Kept>; SHELVES],
}

impl Pool {
    pub fn is_empty(&self) -> bool {
        self.shelves.iter().all(Vec::is_empty)
    }

    /// `export` is called only if the input is kept.
    pub fn offer(
        &mut self,
        size: usize,
        is_novel: bool,
        random: &mut Random,
        export: impl FnOnce() -> Kept,
    ) {
        let Some(shelf) = self.shelves.get_mut(size / SHELF_WIDTH) else {
            return;
        };
        if !is_novel && shelf.len() == SHELF_LENGTH && random.chance(0.7) {
            return;
        }
        let input = export();
        if is_novel && self.novel.len() < MOST_NOVEL {
            self.novel.push((size, input.clone()));
        }
        match shelf.len() {
            SHELF_LENGTH => shelf[random.below(SHELF_LENGTH)] = input,
            _ => shelf.push(input),
        }
    }

    pub fn draw(&self, random: &mut Random) -> Option<Kept> {
        if random.chance(0.5) {
            // The smaller of two, since a change to a small input is likelier to matter.
            let both = [(); 2].map(|()| random.pick(&self.novel));
            if let Some((_, input)) = both.into_iter().flatten().min_by_key(|row| row.0) {
                return Some(input.clone());
            }
        }
        let stocked = || self.shelves.iter().filter(|shelf| !shelf.is_empty());
        let shelf = stocked().nth(random.below(stocked().count().max(1)))?;
        random.pick(shelf).cloned()
    }
}
