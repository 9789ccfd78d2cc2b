//! The limits of inference. A few lines can have a type that fills any memory, or that unfolds for
//! ever, so such a declaration is refused.

use std::cell::Cell;

use gainsay_base::{Diagnostic, Span};
use rustc_hash::FxHashSet;

use super::Elaborator;
use crate::bulk::Bulk;
use crate::program::{Definition, GlobalId};
use crate::term::{Kind, Term};

/// The steps that a declaration gets for each of its bytes.
const STEPS_PER_BYTE: u64 = 16;
/// What declarations leave over goes to later ones, up to this.
const SPARE_STEPS: u64 = 1_000_000;
/// In parts, with its synonyms unfolded.
const LARGEST_TYPE: u64 = 1_000_000;

const TOO_LARGE: &str = "its types grow too large";

/// The steps that inference has left.
pub(crate) struct Allowance(Cell<u64>);

impl Allowance {
    pub fn new() -> Allowance {
        Allowance(SPARE_STEPS.into())
    }

    pub fn renew(&self, declaration: Span) {
        let own = STEPS_PER_BYTE * declaration.range().len() as u64;
        self.0.update(|left| left.min(SPARE_STEPS) + own);
    }
}

impl Elaborator<'_, '_> {
    /// Takes a step, unless none is left. A pass then stops short, and its result is thrown away.
    pub(super) fn step(&self) -> bool {
        let left = &self.loader.allowance.0;
        left.replace(left.get().saturating_sub(1)) > 0
    }

    pub(super) fn within_limits(&self, span: Span) -> Result<(), Diagnostic> {
        match () {
            _ if !self.step() => Err(Diagnostic::error(span, TOO_LARGE)),
            _ if self.has_infinite_type => Err(Diagnostic::error(
                span,
                "a function would have to be part of its own type",
            )),
            _ => Ok(()),
        }
    }

    /// Checks all that the declaration at `span` has defined, and notes the bulk of each synonym.
    pub(super) fn measure_defined(&mut self, span: Span) -> Result<(), Diagnostic> {
        self.within_limits(span)?;
        self.defined
            .clone()
            .into_iter()
            .try_for_each(|id| self.measure(id))
    }

    fn measure(&mut self, id: GlobalId) -> Result<(), Diagnostic> {
        let (program, global) = (self.program(), &self.program()[id]);
        let synonym = match &global.definition {
            Definition::Body(body) if global.yields_type() && !global.recursive => {
                Some(Bulk::of(program, &global.parameters, body))
            }
            _ => None,
        };
        let ty = Bulk::of(program, &[], &global.ty);
        if synonym
            .iter()
            .chain([&ty])
            .any(|bulk| bulk.parts() > LARGEST_TYPE)
        {
            return Err(Diagnostic::error(global.span, TOO_LARGE));
        }
        self.loader.program[id].bulk = synonym;
        Ok(())
    }

    /// Whether `body` leads back to `id` through definitions, as it can once a `val` has named `id`.
    pub(super) fn is_circular(&self, id: GlobalId, body: &Term) -> bool {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![body]);
        while let Some(term) = pending.pop() {
            pending.extend(term.children());
            if let Kind::Global(used) = *term.kind()
                && self.program()[used].module == self.module
                && seen.insert(used)
                && let Definition::Body(body) = &self.program()[used].definition
                && !self.program()[used].recursive
            {
                pending.push(body);
            }
        }
        seen.contains(&id)
    }
}
