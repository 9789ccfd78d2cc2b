//! Values that are chosen in one step: booleans, text and types.

use gainsay_base::Random;
use gainsay_fstar_semantics::evaluate::*;
use gainsay_fstar_semantics::primitive::Primitive;

use super::Search;

const LETTERS: [char; 12] = ['a', 'b', 'c', 'd', 'e', 'z', 'A', 'Z', '0', '9', ' ', '-'];

fn letter(random: &mut Random) -> char {
    let reach = if random.chance(0.6) { 3 } else { LETTERS.len() };
    LETTERS[random.below(reach)]
}

fn rank(character: char) -> u64 {
    u64::from(character.max('a') as u32 - character.min('a') as u32)
}

impl Search<'_> {
    pub(super) fn boolean(&self, hint: Word, hope: Hope) -> Word {
        let truth = match (hope, hint.view()) {
            (Hope::Truth(truth), _) => truth,
            (_, View::Bool(hint)) => self.flip(Some(hint), 0.5),
            _ => self.flip(None, 0.5),
        };
        self.note_rank(truth.into());
        Word::truth(truth)
    }

    /// Chooses among a few of the values of a type with too many. Says whether a hint is due.
    fn sample(&self) -> (usize, bool) {
        self.truncated.set(true);
        let option = self.choose(3);
        (
            option,
            option == 0 && !self.strays() && !self.renumbers.get(),
        )
    }

    fn written(&self, random: &mut Random) -> Option<&Value> {
        (random.pick(&self.world.catalog.strings))
            .filter(|_| self.is_random() && random.chance(0.25))
    }

    pub(super) fn character(&self, hint: Word) -> Word {
        let ((option, follows), random) = (self.sample(), &mut *self.random.borrow_mut());
        let character = match (hint.view(), self.written(random)) {
            (View::Char(hint), _) if follows => hint,
            (_, Some(Value::Char(written))) => *written,
            _ if self.is_random() => letter(random),
            _ => LETTERS[option],
        };
        self.note_rank(rank(character));
        Word::character(character)
    }

    pub(super) fn string(&self, heap: &mut Heap, size: i32, hint: Word) -> Word {
        let ((option, follows), random) = (self.sample(), &mut *self.random.borrow_mut());
        let text = match (heap.text(hint), self.written(random)) {
            (Some(hint), _) if follows => hint.to_string(),
            _ if self.style.scatter_abstract => format!("{:012x}", random.bits() >> 16),
            (_, Some(Value::String(written))) => written.to_string(),
            _ if self.is_random() => (0..random.within(0..=i64::from(size.max(1))))
                .map(|_| letter(random))
                .collect(),
            _ => "a".repeat(option),
        };
        self.note_rank(text.chars().map(rank).sum());
        heap.string(text.into())
    }

    /// A type for a type parameter.
    pub(super) fn instance(&self, heap: &mut Heap, hint: Word) -> Word {
        if !self.style.finite_types {
            return heap.of_type(Type::Primitive(Primitive::Int));
        }
        self.truncated.set(true);
        let count = match heap.ty(hint) {
            Some(Type::Below(count)) => count,
            _ if self.is_random() && self.random.borrow_mut().chance(0.05) => 1,
            _ => (self.random.borrow_mut()).within(2..=i64::from(self.style.size).clamp(2, 7)),
        };
        self.note_rank(count as u64);
        heap.of_type(Type::Below(count))
    }
}
