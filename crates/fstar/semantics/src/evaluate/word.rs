//! A value in 64 bits, which is copied freely and never dropped. The low four bits say what it is.
//! Most kinds have a small payload in the next 28 bits, and a place in the heap in the high 32.

use crate::program::GlobalId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word(u64);

/// Consecutive words in the heap, after one that counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run(pub(super) u32);

/// A value that is yet to be chosen. All else about it is known only to the oracle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hole {
    pub index: u32,
    /// For an integer, what has been added to it.
    pub offset: i32,
    pub is_integer: bool,
}

/// A word, unpacked. A `usize` is a place in the heap's table for that kind.
#[derive(Clone, Copy, Debug)]
pub enum View {
    Small(i64),
    Big(usize),
    Unit,
    Bool(bool),
    /// A truth value that sampling suggests and nothing proves.
    Guess(bool),
    Char(char),
    String(usize),
    Data(GlobalId, Run),
    Function(usize),
    /// Types are values, so dependent and computed types need nothing special.
    Type(usize),
    Hole(Hole),
    Probe(usize),
    /// An implicit argument that was not inferred, or a type that nothing will look at.
    Unknown,
}

const SMALL: u64 = 0;
const DATA: u64 = 1;
const BOOL: u64 = 2;
const GUESS: u64 = 3;
const UNIT: u64 = 4;
const CHAR: u64 = 5;
const BIG: u64 = 6;
const STRING: u64 = 7;
const FUNCTION: u64 = 8;
const TYPE: u64 = 9;
const PROBE: u64 = 10;
const UNKNOWN: u64 = 11;
const HOLE: u64 = 14;
const INTEGER_HOLE: u64 = 15;

impl Word {
    pub const UNIT: Word = Word(UNIT);
    pub const UNKNOWN: Word = Word(UNKNOWN);
    pub const FALSE: Word = Word::truth(false);
    pub const TRUE: Word = Word::truth(true);

    #[inline(always)]
    const fn pack(tag: u64, payload: u32, place: u32) -> Word {
        Word((place as u64) << 32 | ((payload << 4) as u64) | tag)
    }

    #[inline(always)]
    pub const fn truth(truth: bool) -> Word {
        Word::pack(BOOL, truth as u32, 0)
    }

    #[inline(always)]
    pub(super) fn verdict(truth: bool, certain: bool) -> Word {
        Word::pack(if certain { BOOL } else { GUESS }, truth.into(), 0)
    }

    /// An integer, if it fits 60 bits.
    #[inline(always)]
    pub fn small(number: i64) -> Option<Word> {
        (number << 4 >> 4 == number).then_some(Word((number << 4) as u64))
    }

    #[inline(always)]
    pub fn int(number: i32) -> Word {
        Word((i64::from(number) << 4) as u64)
    }

    pub fn character(character: char) -> Word {
        Word::pack(CHAR, character.into(), 0)
    }

    #[inline(always)]
    pub fn data(constructor: GlobalId, fields: Run) -> Word {
        Word::pack(DATA, constructor.0, fields.0)
    }

    pub(super) fn big(place: usize) -> Word {
        Word::pack(BIG, 0, place as u32)
    }

    pub(super) fn string(place: usize) -> Word {
        Word::pack(STRING, 0, place as u32)
    }

    pub(super) fn function(place: usize) -> Word {
        Word::pack(FUNCTION, 0, place as u32)
    }

    pub(super) fn of_type(place: usize) -> Word {
        Word::pack(TYPE, 0, place as u32)
    }

    pub(super) fn probe(place: usize) -> Word {
        Word::pack(PROBE, 0, place as u32)
    }

    #[inline]
    pub fn hole(hole: Hole) -> Word {
        let tag = if hole.is_integer { INTEGER_HOLE } else { HOLE };
        Word::pack(tag, hole.offset as u32, hole.index)
    }

    #[inline(always)]
    fn tag(self) -> u64 {
        self.0 & 15
    }

    #[inline(always)]
    fn payload(self) -> u32 {
        self.0 as u32 >> 4
    }

    #[inline(always)]
    fn place(self) -> u32 {
        (self.0 >> 32) as u32
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub fn as_small(self) -> Option<i64> {
        (self.tag() == SMALL).then_some(self.0 as i64 >> 4)
    }

    #[inline(always)]
    pub fn as_data(self) -> Option<(GlobalId, Run)> {
        (self.tag() == DATA).then_some((GlobalId(self.payload()), Run(self.place())))
    }

    #[inline(always)]
    pub fn as_hole(self) -> Option<Hole> {
        (self.tag() >= HOLE).then_some(Hole {
            index: self.place(),
            offset: self.0 as i32 >> 4,
            is_integer: self.tag() == INTEGER_HOLE,
        })
    }

    #[inline]
    pub fn is_number(self) -> bool {
        matches!(self.tag(), SMALL | BIG)
    }

    /// Whether it is a number, or an open one.
    #[inline]
    pub fn is_integer(self) -> bool {
        matches!(self.tag(), SMALL | BIG | INTEGER_HOLE)
    }

    #[inline(always)]
    pub fn view(self) -> View {
        let place = self.place() as usize;
        match self.tag() {
            SMALL => View::Small(self.0 as i64 >> 4),
            DATA => View::Data(GlobalId(self.payload()), Run(self.place())),
            BOOL => View::Bool(self.payload() != 0),
            GUESS => View::Guess(self.payload() != 0),
            UNIT => View::Unit,
            CHAR => char::from_u32(self.payload()).map_or(View::Unknown, View::Char),
            BIG => View::Big(place),
            STRING => View::String(place),
            FUNCTION => View::Function(place),
            TYPE => View::Type(place),
            PROBE => View::Probe(place),
            _ => self.as_hole().map_or(View::Unknown, View::Hole),
        }
    }
}

impl Run {
    pub const EMPTY: Run = Run(0);
}

impl Hole {
    /// This integer plus `amount`, if the offset still fits a word.
    pub(super) fn plus(self, amount: i64) -> Option<Hole> {
        let offset = i32::try_from(amount.checked_add(self.offset.into())?).ok()?;
        (offset.unsigned_abs() < 1 << 27).then_some(Hole { offset, ..self })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_integers_end_at_sixty_bits() {
        for number in [0, -1, (1 << 59) - 1, -(1 << 59)] {
            assert_eq!(Word::small(number).and_then(Word::as_small), Some(number));
        }
        assert_eq!(Word::small(1 << 59), None);
    }

    #[test]
    fn a_hole_keeps_a_negative_offset() {
        let hole = Hole {
            index: 7,
            offset: 1 - (1 << 27),
            is_integer: true,
        };
        assert_eq!(Word::hole(hole).as_hole(), Some(hole));
        assert_eq!(hole.plus(-1), None);
    }
}
