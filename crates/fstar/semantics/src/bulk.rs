//! How large a type is with all its synonyms unfolded, found without unfolding them. Forty synonyms
//! that each name the one before twice make a type that no pass could get through.

use crate::program::{GlobalId, Program};
use crate::term::{Binder, Kind, Term};

/// The parts of a definition's unfolded body.
pub(crate) struct Bulk {
    /// Other than its parameters.
    pub own: u64,
    /// How often each parameter is one of them.
    uses: Vec<u64>,
}

impl Bulk {
    pub fn of(program: &Program, parameters: &[Binder], term: &Term) -> Bulk {
        let mut bulk = Bulk {
            own: 0,
            uses: vec![0; parameters.len()],
        };
        bulk.add(program, parameters, term, 1);
        bulk
    }

    fn add(&mut self, program: &Program, parameters: &[Binder], term: &Term, copies: u64) {
        if let Kind::Variable(variable) = term.kind()
            && let Some(place) = parameters.iter().position(|own| own.variable == *variable)
        {
            self.uses[place] = self.uses[place].saturating_add(copies);
            return;
        }
        let synonym = |id: GlobalId| program[id].bulk.as_ref();
        let Some((inner, arguments)) =
            (term.call()).and_then(|(id, arguments)| Some((synonym(id)?, arguments)))
        else {
            self.own = self.own.saturating_add(copies);
            for child in term.children() {
                self.add(program, parameters, child, copies);
            }
            return;
        };
        self.own = self.own.saturating_add(copies.saturating_mul(inner.own));
        for (place, argument) in arguments.iter().enumerate() {
            let uses = inner.uses.get(place).map_or(1, |&uses| uses.max(1));
            self.add(
                program,
                parameters,
                &argument.value,
                copies.saturating_mul(uses),
            );
        }
    }
}
