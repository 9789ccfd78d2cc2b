//! Hopes, and what the hope for a term says of its parts. What is derived here is necessary: a
//! part that fails its hope fails the whole.

use super::code::{Case, Code, Shortcut, Test};
use super::{View, Word};
use crate::primitive::Primitive::{self, *};
use crate::program::{GlobalId, Program};

/// What the caller would like a term to yield.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hope {
    Any,
    Truth(bool),
    /// Inclusive. The extremes of `i32` stand for no bound.
    Between(i32, i32),
    Constructor(GlobalId),
    OtherThan(GlobalId),
    /// A tuple or a record with this truth value in this field.
    Field(usize, bool),
}

/// How a hole might best be filled.
#[derive(Clone, Copy, Debug)]
pub struct Advice<'c> {
    pub hope: Hope,
    pub prefer: Option<GlobalId>,
    /// The cases that will be tried on it, and the hope for their bodies.
    pub(super) cases: (&'c [Case], Hope),
}

impl Advice<'_> {
    pub const NONE: Advice<'static> = Advice::of(Hope::Any);

    pub const fn of(hope: Hope) -> Advice<'static> {
        Advice {
            hope,
            prefer: None,
            cases: (&[], Hope::Any),
        }
    }

    pub(super) fn for_cases(cases: &[Case], hope: Hope) -> Advice<'_> {
        // A measure only grows by recursion, so at its limit the base case is due.
        let is_due = |case: &Case| match (&case.test, &case.body, hope) {
            (Test::Constructor(unpack), Code::Word(word), Hope::Between(_, high))
                if *word == Word::int(high) =>
            {
                Some(unpack.constructor)
            }
            _ => None,
        };
        Advice {
            hope: Hope::Any,
            prefer: cases.iter().find_map(is_due),
            cases: (cases, hope),
        }
    }

    /// False if the constructor is known to dash the hope.
    pub fn allows(&self, constructor: GlobalId) -> bool {
        let (cases, hope) = self.cases;
        for case in cases {
            let certain = match &case.test {
                Test::Constructor(unpack) if unpack.constructor != constructor => continue,
                Test::Constructor(unpack) => unpack.nested.is_empty(),
                test => matches!(test, Test::Any | Test::Bind(_)),
            };
            if !hope.is_dashed_by(&case.body) {
                return true;
            }
            if certain && case.guard.is_none() {
                return false;
            }
        }
        self.hope.admits_constructor(constructor)
    }
}

impl Hope {
    pub(super) fn truth(self) -> Option<bool> {
        match self {
            Hope::Truth(truth) => Some(truth),
            _ => None,
        }
    }

    pub(super) fn negated(self) -> Hope {
        self.truth().map_or(Hope::Any, |truth| Hope::Truth(!truth))
    }

    fn admits_constructor(self, constructor: GlobalId) -> bool {
        match self {
            Hope::Constructor(wanted) => constructor == wanted,
            Hope::OtherThan(unwanted) => constructor != unwanted,
            _ => true,
        }
    }

    /// False if the top of the word is known to fail the hope.
    #[inline]
    pub(super) fn admits(self, word: Word) -> bool {
        match (word.view(), self) {
            (View::Bool(truth) | View::Guess(truth), Hope::Truth(wanted)) => truth == wanted,
            (View::Small(number), Hope::Between(low, high)) => {
                (low..=high).contains(&(number.clamp(i32::MIN.into(), i32::MAX.into()) as i32))
            }
            (View::Data(constructor, _), _) => self.admits_constructor(constructor),
            _ => true,
        }
    }

    /// Whether every way through `code` evidently fails the hope.
    pub(super) fn is_dashed_by(self, code: &Code) -> bool {
        match (code, self) {
            (Code::Word(word), _) => !self.admits(*word),
            (Code::Construct(_, fields), Hope::Field(index, truth)) => {
                (fields.get(index)).is_some_and(|field| Hope::Truth(truth).is_dashed_by(field))
            }
            (Code::Construct(constructor, _), _) => !self.admits_constructor(*constructor),
            (Code::If(parts, _), _) => self.is_dashed_by(&parts[1]) && self.is_dashed_by(&parts[2]),
            (Code::Match(inner), _) => inner.cases.iter().all(|case| self.is_dashed_by(&case.body)),
            _ => false,
        }
    }

    pub(super) fn of_condition(self, [_, yes, no]: &[Code; 3]) -> Hope {
        match self {
            _ if self.is_dashed_by(yes) => Hope::Truth(false),
            _ if self.is_dashed_by(no) => Hope::Truth(true),
            _ => Hope::Any,
        }
    }

    pub(super) fn of_left_side(self, shortcut: Shortcut) -> Hope {
        match self == Hope::Truth(!shortcut.outcome) {
            true => Hope::Truth(!shortcut.decisive),
            false => Hope::Any,
        }
    }

    pub(super) fn of_discriminated(self, constructor: GlobalId) -> Hope {
        match self {
            Hope::Truth(true) => Hope::Constructor(constructor),
            Hope::Truth(false) => Hope::OtherThan(constructor),
            _ => Hope::Any,
        }
    }

    pub(super) fn of_scrutinee(self, program: &Program, cases: &[Case]) -> Hope {
        if let [only] = cases
            && let Test::Constructor(unpack) = &only.test
        {
            let field = |index| {
                let hope = self.of_slot(program, &only.body, unpack.first + index, 0);
                Some(Hope::Field(index, hope.truth()?))
            };
            return (0..unpack.count).find_map(field).unwrap_or(Hope::Any);
        }
        let mut common = None;
        for case in cases.iter().filter(|case| !self.is_dashed_by(&case.body)) {
            let own = match &case.test {
                Test::Constructor(unpack) => Hope::Constructor(unpack.constructor),
                Test::Literal(Code::Word(word)) if let View::Bool(truth) = word.view() => {
                    Hope::Truth(truth)
                }
                _ => return Hope::Any,
            };
            if *common.get_or_insert(own) != own {
                return Hope::Any;
            }
        }
        common.unwrap_or(Hope::Any)
    }

    /// The hope for what is in a slot, given this one for `code`, which uses it.
    pub(super) fn of_slot(self, program: &Program, code: &Code, slot: usize, depth: u32) -> Hope {
        let within = |hope: Hope, part| hope.of_slot(program, part, slot, depth + 1);
        let either = |first: Hope, second: &dyn Fn() -> Hope| match first {
            Hope::Any => second(),
            _ => first,
        };
        let is_slot = |code: &Code| matches!(code, Code::Slot(own) if *own == slot);
        match (code, self) {
            _ if self == Hope::Any || depth > 6 => Hope::Any,
            _ if is_slot(code) => self,
            (Code::Not(operand), _) => within(self.negated(), operand),
            (Code::Is(constructor, subject), _) if is_slot(subject) => {
                self.of_discriminated(*constructor)
            }
            (Code::If(parts, _), _) => within(self.of_condition(parts), &parts[0]),
            (Code::Let(_, parts), _) => within(self, &parts[1]),
            (Code::Connective(shortcut, parts), _) if self.of_left_side(*shortcut) != Hope::Any => {
                let left = within(self.of_left_side(*shortcut), &parts[0]);
                either(left, &|| within(self, &parts[1]))
            }
            (Code::Construct(_, fields), Hope::Field(index, truth)) if index < fields.len() => {
                within(Hope::Truth(truth), &fields[index])
            }
            (Code::Match(inner), _) if is_slot(&inner.scrutinee) => {
                self.of_scrutinee(program, &inner.cases)
            }
            (Code::Match(inner), _) if let [only] = &inner.cases[..] => within(self, &only.body),
            _ => Hope::Any,
        }
    }

    /// The hope for `x`, given this one for `x + amount`.
    pub(super) fn less(self, amount: Option<i64>) -> Hope {
        let (Hope::Between(low, high), Some(Ok(amount))) = (self, amount.map(i32::try_from)) else {
            return Hope::Any;
        };
        let shift = |bound: i32| match bound {
            i32::MIN | i32::MAX => bound,
            _ => bound.saturating_sub(amount),
        };
        Hope::Between(shift(low), shift(high))
    }

    /// The hope for `x`, given this one for `x relation y`, where `y` lies within bounds.
    pub(super) fn of_number(self, relation: Primitive, (low, high): (i32, i32)) -> Hope {
        let Hope::Truth(truth) = self else {
            return Hope::Any;
        };
        let [above, below] = [(low, 1), (high, -1)].map(|(bound, step)| match bound {
            i32::MIN | i32::MAX => bound,
            _ => bound + step,
        });
        match (relation, truth) {
            (Equal | Same, true) | (Unequal | Different, false) => Hope::Between(low, high),
            (AtMost, true) | (Greater, false) => Hope::Between(i32::MIN, high),
            (Less, true) | (AtLeast, false) => Hope::Between(i32::MIN, below),
            (AtLeast, true) | (Less, false) => Hope::Between(low, i32::MAX),
            (Greater, true) | (AtMost, false) => Hope::Between(above, i32::MAX),
            _ => Hope::Any,
        }
    }

    /// The hope for `x`, given this one for `x relation other`, where `other` is no number.
    pub(super) fn of_compared(self, relation: Primitive, other: Word) -> Hope {
        let same = match relation {
            Equal | Same => self.truth(),
            _ => self.negated().truth(),
        };
        match (other.view(), same) {
            (View::Bool(truth), Some(same)) => Hope::Truth(truth == same),
            (View::Data(constructor, _), Some(true)) => Hope::Constructor(constructor),
            (View::Data(constructor, super::Run::EMPTY), Some(false)) => {
                Hope::OtherThan(constructor)
            }
            _ => Hope::Any,
        }
    }
}
