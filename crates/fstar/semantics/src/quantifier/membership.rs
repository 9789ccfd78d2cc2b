//! Quantified variables that must be in a container, or a part of a value, to matter.

use super::fold::fold;
use super::search::{compared_with, search};
use super::{Analysis, Fact, Source, Values};
use crate::contract::is_total;
use crate::primitive::Primitive::*;
use crate::program::{Definition, Program};
use crate::term::*;

impl Analysis<'_> {
    pub(super) fn members(&self, (formula, truth): &Fact) -> Option<Values> {
        match (self.program.as_operation(formula), truth) {
            (Some((Equal | Same, [left, right])), true)
            | (Some((Unequal | Different, [left, right])), false) => [(left, right), (right, left)]
                .into_iter()
                .find_map(|(this, other)| {
                    let pattern = self
                        .pattern(&this.value)
                        .filter(|_| self.is_outer(&other.value))?;
                    Some(Values::Part(other.value.clone(), pattern))
                }),
            _ => self.membership(formula, *truth),
        }
    }

    /// Where the variable is, if `formula` can have this truth value only when a search succeeds.
    pub(super) fn membership(&self, formula: &Term, truth: bool) -> Option<Values> {
        let search = search(self.program, formula)?;
        let bounds = search.absent == Literal::Bool(!truth) && self.is_outer(&search.list);
        Some(Values::Members(
            search.list,
            self.pattern(search.item).filter(|_| bounds)?,
        ))
    }

    /// A pattern that finds the variable in a value equal to `term`.
    fn pattern(&self, term: &Term) -> Option<Pattern> {
        let program = self.program;
        if term.is(&self.bound[0]) {
            return Some(Pattern::Bind(self.bound[0].clone()));
        }
        let (id, arguments) = term.call()?;
        let is_whole = matches!(program[id].definition, Definition::Constructor(_))
            && arguments.len() == program[id].parameters.len();
        let fields = arguments
            .get(arguments.len().checked_sub(program.fields(id).len())?..)
            .filter(|_| is_whole)?;
        let (index, inner) = fields
            .iter()
            .enumerate()
            .find_map(|(index, field)| Some((index, self.pattern(&field.value)?)))?;
        let mut patterns: Vec<Pattern> = fields.iter().map(|_| Pattern::wildcard()).collect();
        patterns[index] = inner;
        Some(Pattern::Constructor(id, patterns))
    }
}

/// The lists and values that `claim` looks for its variable in, if it plainly holds of every value
/// that is in none of them. So it is with `count x l = count x m`.
pub(super) fn unless_absent(
    program: &Program,
    variable: &Variable,
    claim: &Term,
) -> Option<Vec<Source>> {
    let mut locals = vec![variable.clone()];
    claim.visit(&mut |part| match part.kind() {
        Kind::Quantified(_, binder, _) | Kind::Lambda(binder, _) => {
            locals.push(binder.variable.clone())
        }
        _ => {}
    });
    let is_outer = |term: &Term| !locals.iter().any(|local| term.mentions(local));
    let (mut sources, pattern) = (Vec::new(), Pattern::Bind(variable.clone()));
    let mut known = |term: &Term| {
        let (values, absent) = match (
            search(program, term),
            compared_with(program, term, variable),
        ) {
            (Some(search), _)
                if search.item.is(variable)
                    && is_total(program, &search.list)
                    && is_outer(&search.list) =>
            {
                (Values::Members(search.list, pattern.clone()), search.absent)
            }
            (_, Some((other, absent))) if is_total(program, other) && is_outer(other) => {
                (Values::Part(other.clone(), pattern.clone()), absent)
            }
            _ => return None,
        };
        sources.push(Source {
            guards: Vec::new(),
            values,
        });
        Some(absent)
    };
    let holds = fold(program, claim, &mut known) == Some(Literal::Bool(true));
    (holds && !sources.is_empty()).then_some(sources)
}
