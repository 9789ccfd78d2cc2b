//! Runs code toward a hope. Each part gets the hope that follows for it, and a part that fails its
//! hope is run again on other choices, so a mistake is mended near where it was made.

use super::code::{Code, Match, Test};
use super::*;
use crate::primitive::Primitive::{self, *};

impl<'p> Machine<'p> {
    #[inline]
    pub(super) fn steer(&mut self, code: &'p Code, frame: usize, hope: Hope) -> Evaluated<Word> {
        if hope == Hope::Any || code.is_immediate() {
            return self.operand(code, frame);
        }
        self.pursue(code, frame, hope)
    }

    fn pursue(&mut self, code: &'p Code, frame: usize, hope: Hope) -> Evaluated<Word> {
        let top = self.top;
        self.persist(hope, |this| {
            let result = this.steer_once(code, frame, hope);
            this.top = top;
            result
        })
    }

    /// Repeats `work` while it fails the hope and the oracle has patience. Gives its last result.
    #[inline(always)]
    pub fn persist(
        &mut self,
        hope: Hope,
        work: impl Fn(&mut Self) -> Evaluated<Word>,
    ) -> Evaluated<Word> {
        let mark = self.oracle.mark(&self.heap);
        loop {
            let result = work(self);
            let failed = match &result {
                Ok(word) => !self.meets(*word, hope),
                Err(Stop::Rejected) => true,
                // With checks on, a fault is what is being looked for.
                Err(Stop::Fault(_)) => self.checks == Checks::Off,
                Err(_) => false,
            };
            if !failed || !self.oracle.retry(&mut self.heap, mark) {
                return result;
            }
        }
    }

    #[inline]
    fn meets(&mut self, word: Word, hope: Hope) -> bool {
        let word = self.heap.filled(word);
        match (hope, word.as_data()) {
            (Hope::Field(index, truth), Some((_, fields))) if index < self.heap.count(fields) => {
                Hope::Truth(truth).admits(self.heap.get(fields, index))
            }
            _ => hope.admits(word),
        }
    }

    #[inline(always)]
    fn steer_once(&mut self, code: &'p Code, frame: usize, hope: Hope) -> Evaluated<Word> {
        let program = self.program;
        match code {
            Code::Call(id, arguments, span) => {
                let compiled = program.compiled(*id);
                let (base, body) = (self.push_frame(&compiled.routine)?, &compiled.routine.code);
                for (slot, argument) in arguments.iter().enumerate() {
                    self.stack[base + slot] =
                        self.steer_into(argument, frame, (body, slot), hope)?;
                }
                self.check_call(*id, compiled, base, *span)?;
                if let (Some(sides), Hope::Truth(true)) = (compiled.sides, hope) {
                    self.note_relation(sides.map(|slot| self.stack[base + slot]));
                }
                self.steer(body, base, hope)
            }
            Code::Let(slot, parts) => {
                self.stack[frame + slot] =
                    self.steer_into(&parts[0], frame, (&parts[1], *slot), hope)?;
                self.steer(&parts[1], frame, hope)
            }
            Code::Match(cases) => {
                let body = self.steer_match(cases, frame, hope)?;
                self.steer(body, frame, hope)
            }
            Code::If(parts, _) => {
                let own = hope.of_condition(parts);
                let condition = self.steer(&parts[0], frame, own)?;
                let side = usize::from(!self.boolean(condition, own)?);
                self.steer(&parts[1 + side], frame, hope)
            }
            Code::Connective(shortcut, parts) => {
                let left = self.steer(&parts[0], frame, hope.of_left_side(*shortcut))?;
                self.connect(*shortcut, left, &parts[1], frame, hope)
            }
            Code::Compare(relation, sides) => self.steer_comparison(*relation, sides, frame, hope),
            Code::Sum(operator, sides) => self.steer_sum(*operator, sides, frame, hope),
            Code::Construct(id, fields) if let Hope::Field(wanted, truth) = hope => {
                let run = self.heap.reserve(fields.len());
                for (index, field) in fields.iter().enumerate() {
                    let hope = if index == wanted {
                        Hope::Truth(truth)
                    } else {
                        Hope::Any
                    };
                    let word = self.steer(field, frame, hope)?;
                    self.heap.set(run, index, word);
                }
                Ok(Word::data(*id, run))
            }
            _ => self.evaluate_rare(code, frame, hope),
        }
    }

    fn note_relation(&self, [left, right]: [Word; 2]) {
        for (side, other) in [(left, right), (right, left)] {
            if let Some(hole) = side.as_hole() {
                self.oracle.relates(hole, other);
            }
        }
    }

    /// Runs `code`, whose result goes into a slot for a body that has the hope.
    #[inline]
    fn steer_into(
        &mut self,
        code: &'p Code,
        frame: usize,
        (body, slot): (&Code, usize),
        hope: Hope,
    ) -> Evaluated<Word> {
        if code.is_immediate() || matches!(code, Code::Construct(..) | Code::Sum(..)) {
            return self.operand(code, frame);
        }
        self.steer(code, frame, hope.of_slot(self.program, body, slot, 0))
    }

    fn steer_match(&mut self, cases: &'p Match, frame: usize, hope: Hope) -> Evaluated<&'p Code> {
        let own = match cases.scrutinee.is_immediate() {
            true => Hope::Any,
            false => hope.of_scrutinee(self.program, &cases.cases),
        };
        let subject = self.steer(&cases.scrutinee, frame, own)?;
        let mut subject = self.heap.filled(subject);
        let takes_apart = |case: &code::Case| matches!(case.test, Test::Constructor(_));
        if subject.as_hole().is_some() && cases.cases.first().is_some_and(takes_apart) {
            subject = self.force(subject, &Advice::for_cases(&cases.cases, hope))?;
        }
        self.select(cases, subject, frame)
    }

    /// Runs the plainer side first, and the other toward it.
    fn steer_comparison(
        &mut self,
        relation: Primitive,
        [left, right]: &'p [Code; 2],
        frame: usize,
        hope: Hope,
    ) -> Evaluated<Word> {
        let is_plain = |code: &Code| code.is_immediate() || matches!(code, Code::Construct(..));
        let (sought, known, relation) = match is_plain(right) {
            true => (left, right, relation),
            false => (right, left, mirrored(relation)),
        };
        let known = self.operand(known, frame)?;
        let own = match sought.is_immediate() {
            true => Hope::Any,
            false => self.hope_beside(known, relation, hope),
        };
        let sought = self.steer(sought, frame, own)?;
        self.relate(relation, sought, known, hope).map(Word::truth)
    }

    /// The hope for `x`, given one for `x relation other`.
    pub fn hope_beside(&mut self, other: Word, relation: Primitive, hope: Hope) -> Hope {
        let other = self.heap.filled(other);
        match other.view() {
            View::Small(number) if let Ok(number) = i32::try_from(number) => {
                hope.of_number(relation, (number, number))
            }
            View::Hole(hole) if hole.is_integer => {
                match hope.of_number(relation, self.oracle.bounds(hole)) {
                    Hope::Between(i32::MIN, i32::MAX) => Hope::Any,
                    bounded => bounded,
                }
            }
            _ => hope.of_compared(relation, other),
        }
    }

    fn steer_sum(
        &mut self,
        operator: Primitive,
        [left, right]: &'p [Code; 2],
        frame: usize,
        hope: Hope,
    ) -> Evaluated<Word> {
        let (first, second) = match operator == Subtract || right.is_immediate() {
            true => (right, left),
            false => (left, right),
        };
        // Most sums are of measures, and then neither part may pass the limit of the whole.
        let own = match hope {
            Hope::Between(_, high)
                if high < i32::MAX && operator == Add && self.oracle.gambles() =>
            {
                Hope::Between(i32::MIN, high)
            }
            _ => Hope::Any,
        };
        let first = self.steer(first, frame, own)?;
        let amount = self.heap.filled(first).as_small();
        let amount = amount.map(|amount| if operator == Add { amount } else { -amount });
        let second = self.steer(second, frame, hope.less(amount))?;
        self.sum(operator, second, first)
    }
}

fn mirrored(relation: Primitive) -> Primitive {
    match relation {
        Less => Greater,
        Greater => Less,
        AtMost => AtLeast,
        AtLeast => AtMost,
        symmetric => symmetric,
    }
}
