//! Compiles the cases of a match to tests that fill slots.

use super::{Compiler, constant};
use crate::evaluate::code::{Branch, Case, Test, Unpack};
use crate::program::GlobalId;
use crate::term::{Arm, Pattern};

impl Compiler<'_> {
    pub(super) fn case(&mut self, arm: &Arm, cases: usize) -> Case {
        Case {
            test: self.test(&arm.pattern),
            guard: arm.guard.as_ref().map(|guard| self.term(guard)),
            body: self.term(&arm.body),
            branch: if cases > 1 {
                self.branch(&arm.body)
            } else {
                Branch::UNTRACED
            },
        }
    }

    fn test(&mut self, pattern: &Pattern) -> Test {
        match pattern {
            Pattern::Bind(variable) if variable.name() == "_" => Test::Any,
            Pattern::Bind(variable) => Test::Bind(self.slot(variable)),
            Pattern::Literal(literal) => Test::Literal(constant(literal)),
            Pattern::Constructor(id, fields) => Test::Constructor(self.unpack(*id, fields)),
            Pattern::Or(alternatives) => {
                Test::Or(alternatives.iter().map(|each| self.test(each)).collect())
            }
        }
    }

    fn unpack(&mut self, constructor: GlobalId, fields: &[Pattern]) -> Unpack {
        let (first, mut nested) = (self.count, Vec::new());
        self.count += fields.len();
        for (slot, field) in (first..).zip(fields) {
            match field {
                Pattern::Bind(variable) if variable.name() == "_" => {}
                Pattern::Bind(variable) if !self.slots.contains_key(variable) => {
                    self.slots.insert(variable.clone(), slot);
                }
                _ => nested.push((slot, self.test(field))),
            }
        }
        let ignored =
            |field: &&Pattern| matches!(field, Pattern::Bind(variable) if variable.name() == "_");
        Unpack {
            constructor,
            first,
            count: fields.len() - fields.iter().rev().take_while(ignored).count(),
            nested: nested.into(),
        }
    }
}
