//! Truth, equality and order. A hole or a probe is narrowed by a comparison, and need not be chosen.

use gainsay_base::Integer;

use super::code::Code;
use super::*;
use crate::primitive::Primitive::{self, *};

impl<'p> Machine<'p> {
    pub(super) fn integer(&mut self, word: Word) -> Evaluated<Integer> {
        let word = self.force(word, &Advice::NONE)?;
        self.heap.number(word).ok_or_else(|| Stop::ill_typed(word))
    }

    /// A truth value, and whether it is certain.
    #[inline(always)]
    pub fn truth(&mut self, word: Word, hope: Hope) -> Evaluated<(bool, bool)> {
        match word {
            Word::TRUE | Word::FALSE => Ok((word == Word::TRUE, true)),
            _ => self.rare_truth(word, hope),
        }
    }

    fn rare_truth(&mut self, word: Word, hope: Hope) -> Evaluated<(bool, bool)> {
        let decided = match (word.view(), self.heap.ty(word)) {
            (View::Guess(truth), _) => return Ok((truth, false)),
            (View::Hole(_), _) => self.force(word, &Advice::of(hope))?,
            // `squash p`
            (_, Some(Type::Refine(base, test)))
                if matches!(self.heap.ty(base), Some(Type::Primitive(Unit))) =>
            {
                self.apply(test, &[Word::UNIT], hope)?
            }
            (_, Some(_)) => return Err(Stop::unsupported("a type is used as a proposition")),
            _ => return Err(Stop::ill_typed(word)),
        };
        self.truth(decided, hope)
    }

    #[inline(always)]
    pub(super) fn boolean(&mut self, word: Word, hope: Hope) -> Evaluated<bool> {
        match self.truth(word, hope)? {
            (truth, true) => Ok(truth),
            _ => Err(Stop::Undecided),
        }
    }

    #[inline(always)]
    pub(super) fn compare(
        &mut self,
        relation: Primitive,
        [left, right]: &'p [Code; 2],
        frame: usize,
    ) -> Evaluated<Word> {
        let (left, right) = (self.operand(left, frame)?, self.operand(right, frame)?);
        let Some((left, right)) = left.as_small().zip(right.as_small()) else {
            return self
                .relate(relation, left, right, Hope::Any)
                .map(Word::truth);
        };
        // The orderings that make it true: less, equal and greater, from the low bit up.
        let accepted: u8 = match relation {
            Less => 0b001,
            AtMost => 0b011,
            Greater => 0b100,
            AtLeast => 0b110,
            Unequal | Different => 0b101,
            _ => 0b010,
        };
        Ok(Word::truth(
            accepted >> (left.cmp(&right) as i8 + 1) & 1 == 1,
        ))
    }

    pub(super) fn relate(
        &mut self,
        relation: Primitive,
        left: Word,
        right: Word,
        hope: Hope,
    ) -> Evaluated<bool> {
        let (hope, opposite) = (hope.truth(), hope.negated().truth());
        match relation {
            AtMost => self.at_most(left, right, hope),
            AtLeast => self.at_most(right, left, hope),
            Greater => self.at_most(left, right, opposite).map(|truth| !truth),
            Less => self.at_most(right, left, opposite).map(|truth| !truth),
            Unequal | Different => self.equal(left, right, opposite).map(|truth| !truth),
            _ => self.equal(left, right, hope),
        }
    }

    fn at_most(&mut self, left: Word, right: Word, hope: Option<bool>) -> Evaluated<bool> {
        let (left, right) = (self.heap.filled(left), self.heap.filled(right));
        Ok(match (left.view(), right.view()) {
            (View::Small(left), View::Small(right)) => left <= right,
            (View::Probe(left), View::Probe(right)) => self.probes.ordered(left, right),
            (View::Probe(probe), _) => {
                let bound = self.integer(right)?;
                self.probes.at_most(probe, &bound)
            }
            (_, View::Probe(probe)) => {
                let below = &self.integer(left)? - &1.into();
                !self.probes.at_most(probe, &below)
            }
            (View::Hole(_), _) | (_, View::Hole(_))
                if left.is_integer()
                    && right.is_integer()
                    && let Some(truth) =
                        self.oracle.at_most(&mut self.heap, [left, right], hope) =>
            {
                truth
            }
            _ => self.integer(left)? <= self.integer(right)?,
        })
    }

    pub fn equal(&mut self, left: Word, right: Word, hope: Option<bool>) -> Evaluated<bool> {
        let (left, right) = (self.heap.filled(left), self.heap.filled(right));
        match (left.view(), right.view()) {
            (View::Data(one, these), View::Data(other, those)) => {
                match one == other && (these == those || self.equal_runs(these, those, hope)?) {
                    false if self.program.builds_extensional(one) => Err(Stop::Undecided),
                    same => Ok(same),
                }
            }
            (View::Small(_), View::Small(_))
            | (View::Bool(_), View::Bool(_))
            | (View::Char(_), View::Char(_))
            | (View::Unit, View::Unit) => Ok(left == right),
            _ => self.rare_equal(left, right, hope),
        }
    }

    fn equal_runs(&mut self, left: Run, right: Run, hope: Option<bool>) -> Evaluated<bool> {
        self.descend()?;
        let count = self.heap.count(left);
        // To differ, it is enough that any one field does.
        let hope = hope.filter(|&truth| truth || count == 1);
        for index in 0..count {
            if !self.equal(
                self.heap.get(left, index),
                self.heap.get(right, index),
                hope,
            )? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(never)]
    fn rare_equal(&mut self, left: Word, right: Word, hope: Option<bool>) -> Evaluated<bool> {
        match (left.view(), right.view()) {
            (View::Guess(_) | View::Unknown, _) => Err(Stop::ill_typed(left)),
            (_, View::Guess(_) | View::Unknown) => Err(Stop::ill_typed(right)),
            _ if left == right => Ok(true),
            _ if left.is_number() && right.is_number() => {
                Ok(self.heap.number(left) == self.heap.number(right))
            }
            _ if left.is_integer() && right.is_integer() => {
                match self.oracle.equals(&mut self.heap, [left, right], hope) {
                    Some(truth) => Ok(truth),
                    None => Ok(self.integer(left)? == self.integer(right)?),
                }
            }
            (View::String(_), View::String(_)) => Ok(self.heap.text(left) == self.heap.text(right)),
            (View::Probe(_), _) | (_, View::Probe(_)) => {
                Ok(self.at_most(left, right, None)? && self.at_most(right, left, None)?)
            }
            (_, View::Hole(hole)) => self.equal_hole(hole, left, hope),
            (View::Hole(hole), _) => self.equal_hole(hole, right, hope),
            (View::Function(one), View::Function(other))
                if let [Callable::Generated(one), Callable::Generated(other)] =
                    [one, other].map(|place| self.heap.functions[place])
                    && one.table == other.table =>
            {
                Ok(true)
            }
            (View::Function(_) | View::Type(_), _) => {
                Err(Stop::unsupported("it compares functions or types"))
            }
            _ => Err(Stop::ill_typed(right)),
        }
    }

    /// Whether an open hole is a part of `word`, which it then cannot equal.
    fn occurs(&mut self, hole: Word, word: Word) -> Evaluated<bool> {
        let word = self.heap.filled(word);
        let Some((_, fields)) = word.as_data() else {
            return Ok(word == hole);
        };
        self.descend()?;
        for index in 0..self.heap.count(fields) {
            if self.occurs(hole, self.heap.get(fields, index))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn equal_hole(&mut self, hole: Hole, other: Word, hope: Option<bool>) -> Evaluated<bool> {
        let (own, other) = (Word::hole(hole), self.force(other, &Advice::NONE)?);
        if self.heap.filled(own) != own {
            return self.equal(own, other, hope);
        }
        if self.occurs(own, other)? {
            return Ok(false);
        }
        let needed = hope.map_or(Hope::Any, Hope::Truth);
        let hope = hope.or_else(|| {
            self.oracle
                .should_copy(&self.heap, hole, other)
                .then_some(true)
        });
        let mut advice = Advice::of(needed.of_compared(Equal, other));
        match (other.view(), hope) {
            (View::Data(constructor, _), Some(true)) => advice.prefer = Some(constructor),
            (View::Bool(_) | View::Char(_) | View::String(_), Some(true)) => {
                self.oracle.clone().assign(self, hole, other)
            }
            _ => {}
        }
        let own = self.force(own, &advice)?;
        self.equal(own, other, hope)
    }
}
