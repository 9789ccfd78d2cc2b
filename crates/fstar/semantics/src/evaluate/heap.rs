//! Where the parts of words live. Nothing is freed but all at once, between inputs.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use gainsay_base::Integer;

use super::code::Group;
use super::{Hole, Rule, Run, View, Word};
use crate::primitive::Primitive;
use crate::program::GlobalId;
use crate::term::Sort;

/// A fuller heap counts as running out of budget.
const MOST_WORDS: usize = 1 << 27;

#[derive(Clone, Copy, Debug)]
pub enum Callable<'p> {
    /// Member `index` of a group of routines.
    Closure {
        group: &'p Group,
        index: usize,
        captured: Run,
    },
    Global(GlobalId),
    Partial(Word, Run),
    Generated(Generated),
}

/// A function that was made up as an input.
#[derive(Clone, Copy, Debug)]
pub struct Generated {
    pub domain: Word,
    /// From the first argument to the type of the result.
    pub codomain: Word,
    pub rule: Rule,
    pub(super) table: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Type {
    Primitive(Primitive),
    /// The integers from zero up to this, which stand for a type parameter under a quantifier.
    Below(i64),
    /// An assumed type, whose values are integers.
    Abstract(GlobalId),
    Sort(Sort),
    Data(GlobalId, Run),
    /// A type and a predicate.
    Refine(Word, Word),
    /// The domain, and a function from the argument to the type of the result.
    Arrow(Word, Word),
}

#[derive(Default)]
pub struct Heap<'p> {
    pub(super) words: Vec<Word>,
    pub(super) numbers: Vec<Integer>,
    pub(super) strings: Vec<Rc<String>>,
    pub(super) functions: Vec<Callable<'p>>,
    pub(super) types: Vec<Type>,
    /// For each generated function, the arguments that it has been given, and its results.
    pub(super) tables: Vec<Vec<(Run, Word)>>,
    /// What each hole holds, or `UNKNOWN` while it is open.
    pub holes: Vec<Word>,
    /// About how many words the other tables take.
    weight: usize,
}

impl Type {
    pub fn is_integer(self) -> bool {
        matches!(
            self,
            Type::Primitive(Primitive::Int) | Type::Below(_) | Type::Abstract(_)
        )
    }
}

impl<'p> Heap<'p> {
    pub(super) fn clear(&mut self) {
        self.words.clear();
        // The count of `Run::EMPTY`.
        self.words.push(Word::int(0));
        self.numbers.clear();
        self.strings.clear();
        self.functions.clear();
        self.types.clear();
        self.tables.clear();
        self.holes.clear();
        self.weight = 0;
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.words.len() + self.weight > MOST_WORDS
    }

    /// Room for `count` words, which the caller must set.
    #[inline(always)]
    pub fn reserve(&mut self, count: usize) -> Run {
        let start = self.words.len();
        // Most runs are short, and a fixed length is copied without a loop.
        if count < 8 {
            self.words.extend_from_slice(&[Word::int(count as i32); 8]);
            self.words.truncate(start + count + 1);
        } else {
            self.words
                .resize(start + count + 1, Word::int(count as i32));
        }
        Run(start as u32)
    }

    pub fn run(&mut self, words: &[Word]) -> Run {
        let run = Run(self.words.len() as u32);
        self.words.push(Word::int(words.len() as i32));
        self.words.extend_from_slice(words);
        run
    }

    #[inline(always)]
    pub fn count(&self, run: Run) -> usize {
        (self.words[run.0 as usize].bits() >> 4) as usize
    }

    #[inline(always)]
    pub fn get(&self, run: Run, index: usize) -> Word {
        self.words[run.0 as usize + 1 + index]
    }

    #[inline(always)]
    pub fn set(&mut self, run: Run, index: usize, word: Word) {
        self.words[run.0 as usize + 1 + index] = word;
    }

    #[inline(always)]
    pub fn slice(&self, run: Run) -> &[Word] {
        &self.words[run.0 as usize + 1..][..self.count(run)]
    }

    /// How many words there are. Those that are added from now on will lie beyond.
    pub fn end(&self) -> usize {
        self.words.len()
    }

    /// The fields of all that has been built since the heap ended at `start`, and other words.
    pub fn since(&self, start: usize) -> &[Word] {
        &self.words[start..]
    }

    pub fn data(&mut self, constructor: GlobalId, fields: &[Word]) -> Word {
        Word::data(constructor, self.run(fields))
    }

    #[inline]
    pub fn integer(&mut self, number: &Integer) -> Word {
        number.to_i64().and_then(Word::small).unwrap_or_else(|| {
            self.weight += 6 + number.bits() as usize / 64;
            self.numbers.push(number.clone());
            Word::big(self.numbers.len() - 1)
        })
    }

    #[inline]
    pub fn number(&self, word: Word) -> Option<Integer> {
        match word.view() {
            View::Small(small) => Some(small.into()),
            View::Big(place) => Some(self.numbers[place].clone()),
            _ => None,
        }
    }

    pub fn string(&mut self, text: Rc<String>) -> Word {
        self.weight += 6 + text.len() / 8;
        self.strings.push(text);
        Word::string(self.strings.len() - 1)
    }

    pub fn text(&self, word: Word) -> Option<&Rc<String>> {
        match word.view() {
            View::String(place) => Some(&self.strings[place]),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn function(&mut self, function: Callable<'p>) -> Word {
        self.weight += 6;
        self.functions.push(function);
        Word::function(self.functions.len() - 1)
    }

    pub fn generated(&mut self, domain: Word, codomain: Word, rule: Rule) -> Word {
        self.tables.push(Vec::new());
        self.function(Callable::Generated(Generated {
            domain,
            codomain,
            rule,
            table: self.tables.len() - 1,
        }))
    }

    /// Forgets what generated functions gave, which their types may no longer allow.
    #[inline]
    pub fn forget_calls(&mut self) {
        self.tables.iter_mut().for_each(Vec::clear);
    }

    #[inline]
    pub fn callable(&self, word: Word) -> Option<Callable<'p>> {
        match word.view() {
            View::Function(place) => Some(self.functions[place]),
            _ => None,
        }
    }

    #[inline]
    pub fn of_type(&mut self, ty: Type) -> Word {
        self.weight += 3;
        self.types.push(ty);
        Word::of_type(self.types.len() - 1)
    }

    #[inline]
    pub fn ty(&self, word: Word) -> Option<Type> {
        match word.view() {
            View::Type(place) => Some(self.types[place]),
            _ => None,
        }
    }

    /// The type without the refinements at its top.
    pub fn unrefined(&self, word: Word) -> Option<Type> {
        match self.ty(word)? {
            Type::Refine(base, _) => self.unrefined(base),
            ty => Some(ty),
        }
    }

    #[inline]
    pub fn open(&mut self, is_integer: bool) -> Word {
        self.holes.push(Word::UNKNOWN);
        Word::hole(Hole {
            index: self.holes.len() as u32 - 1,
            offset: 0,
            is_integer,
        })
    }

    /// This word, or what has been put into it if it is a hole.
    #[inline(always)]
    pub fn filled(&mut self, word: Word) -> Word {
        let Some(hole) = word.as_hole() else {
            return word;
        };
        match self.holes[hole.index as usize] {
            Word::UNKNOWN => word,
            content if hole.offset == 0 => content,
            content => self.shifted(content, hole.offset),
        }
    }

    fn shifted(&mut self, content: Word, offset: i32) -> Word {
        match self.number(content) {
            Some(number) => self.integer(&(&number + &i64::from(offset).into())),
            None => Word::UNKNOWN,
        }
    }

    /// Calls `visitor` on a complete word and on each that it is built from or has captured.
    pub fn visit(&self, word: Word, visitor: &mut impl FnMut(Word)) {
        visitor(word);
        let parts = match (word.as_data(), self.callable(word)) {
            (Some((_, parts)), _)
            | (
                _,
                Some(
                    Callable::Closure {
                        captured: parts, ..
                    }
                    | Callable::Partial(_, parts),
                ),
            ) => parts,
            _ => return,
        };
        for &part in self.slice(parts) {
            self.visit(part, visitor);
        }
    }

    /// Feeds a complete word to `state`, alike on every run. Gives its size: the number of its
    /// constructors, characters and scalars.
    #[inline]
    pub fn digest(&self, word: Word, state: &mut impl Hasher) -> usize {
        match word.view() {
            View::Data(constructor, fields) => {
                state.write_u64(Word::data(constructor, Run::EMPTY).bits());
                let mut size = 1;
                for &field in self.slice(fields) {
                    if field.as_small().is_some() {
                        state.write_u64(field.bits());
                        size += 1;
                    } else {
                        size += self.digest(field, state);
                    }
                }
                return size;
            }
            View::Big(place) => self.numbers[place].hash(state),
            View::String(place) => {
                self.strings[place].hash(state);
                return 1 + self.strings[place].len();
            }
            View::Function(place) => self.digest_function(self.functions[place], state),
            View::Type(place) => {
                if let Type::Below(count) = self.types[place] {
                    state.write_i64(count);
                }
                return 0;
            }
            _ => state.write_u64(word.bits()),
        }
        1
    }

    fn digest_function(&self, function: Callable, state: &mut impl Hasher) {
        let parts = match function {
            Callable::Generated(generated) => return generated.rule.hash(state),
            Callable::Global(id) => return id.hash(state),
            Callable::Closure { captured, .. } => captured,
            Callable::Partial(head, arguments) => {
                self.digest(head, state);
                arguments
            }
        };
        for &part in self.slice(parts) {
            self.digest(part, state);
        }
    }
}
