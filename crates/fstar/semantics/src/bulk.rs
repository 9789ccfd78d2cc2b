//! How large a type is with all its synonyms unfolded, found without unfolding them. Forty synonyms
//! that each name the one before twice make a type that no pass could get through.

use std::num::Saturating;

use crate::program::Program;
use crate::term::{Argument, Binder, Kind, Term, Variable};

type Count = Saturating<u64>;

/// The parts of a definition's unfolded body.
pub(crate) struct Bulk {
    /// Those that are no parameter.
    own: Count,
    /// How often each parameter is one of them.
    uses: Vec<(Variable, Count)>,
}

impl Bulk {
    pub fn of(program: &Program, parameters: &[Binder], term: &Term) -> Bulk {
        let unused = |binder: &Binder| (binder.variable.clone(), Saturating(0));
        let mut bulk = Bulk {
            own: Saturating(0),
            uses: parameters.iter().map(unused).collect(),
        };
        bulk.add(program, term, Saturating(1));
        bulk
    }

    pub fn parts(&self) -> u64 {
        self.own.0
    }

    fn add(&mut self, program: &Program, term: &Term, copies: Count) {
        let is_type = |value: &Term| {
            value
                .call()
                .is_some_and(|call| program[call.0].yields_type())
        };
        match (term.kind(), term.call()) {
            (Kind::Variable(variable), _)
                if let Some(row) = self.uses.iter_mut().find(|row| row.0 == *variable) =>
            {
                row.1 += copies
            }
            (Kind::Let(variable, value, body), _) if is_type(value) => {
                self.uses.push((variable.clone(), Saturating(0)));
                self.add(program, body, copies);
                let uses = self.uses.pop().map_or(copies, |row| row.1);
                self.add(program, value, uses);
            }
            (_, Some((id, arguments))) if let Some(synonym) = &program[id].bulk => {
                self.add_call(program, synonym, arguments, copies)
            }
            _ => {
                self.own += copies;
                for child in term.children() {
                    self.add(program, child, copies);
                }
            }
        }
    }

    fn add_call(
        &mut self,
        program: &Program,
        synonym: &Bulk,
        arguments: &[Argument],
        copies: Count,
    ) {
        self.own += copies * synonym.own;
        for (place, argument) in arguments.iter().enumerate() {
            let uses = synonym.uses.get(place).map_or(1, |row| row.1.0.max(1));
            self.add(program, &argument.value, copies * Saturating(uses));
        }
    }
}
