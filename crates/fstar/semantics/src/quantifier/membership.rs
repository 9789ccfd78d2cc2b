//! Quantified variables that must be in a list, or a part of a value, to matter.

use super::{Analysis, Fact, Source, Values, as_list};
use crate::primitive::Primitive::{self, *};
use crate::program::{Definition, GlobalId, Program};
use crate::term::*;

/// A call that looks for an item in a list.
struct Search<'t> {
    item: &'t Term,
    list: Term,
    /// What it yields if the item is not there: `false` for `mem`, and 0 for `count`.
    absent: Literal,
}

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

/// Whether `term` has a value whatever guarded it in the claim.
fn is_total(program: &Program, term: &Term) -> bool {
    !term.any(&|part| match *part.kind() {
        Kind::Global(id) => match program[id].definition {
            Definition::Projector(constructor, _) => program
                .data(constructor)
                .is_some_and(|data| data.constructors.len() > 1),
            Definition::Primitive(primitive) => matches!(primitive, Divide | Remainder | Pow2),
            _ => {
                !program[id].yields_type() && program.contract(id).preconditions().next().is_some()
            }
        },
        _ => false,
    })
}

/// The other side of an equation with `variable`, and the equation's value if they differ.
fn compared_with<'t>(
    program: &Program,
    term: &'t Term,
    variable: &Variable,
) -> Option<(&'t Term, Literal)> {
    let (relation @ (Equal | Same | Unequal | Different), [left, right]) =
        program.as_operation(term)?
    else {
        return None;
    };
    let (_, other) = [(left, right), (right, left)]
        .into_iter()
        .find(|sides| sides.0.value.is(variable))?;
    Some((
        &other.value,
        Literal::Bool(matches!(relation, Unequal | Different)),
    ))
}

fn search<'t>(program: &Program, term: &'t Term) -> Option<Search<'t>> {
    let (id, arguments) = term.call()?;
    let (global, count) = (&program[id], arguments.len());
    if count < 2 || count != global.parameters.len() {
        return None;
    }
    [(count - 2, count - 1), (count - 1, count - 2)]
        .into_iter()
        .find_map(|(item, list)| {
            let container = program.shape(&global.parameters[list].ty).call()?.0;
            let is_standard =
                |names: &[&str]| names.iter().any(|name| program.is_from(id, "FStar.", name));
            let absent = match () {
                _ if is_standard(&["mem", "memP", "contains"]) => Literal::Bool(false),
                _ if is_standard(&["count"]) => Literal::Int(0.into()),
                _ => when_absent(program, id, item, list)?,
            };
            Some(Search {
                item: &arguments[item].value,
                list: as_list(program, container, &arguments[list].value)?,
                absent,
            })
        })
}

/// What a user's function yields for a list without the item: its value for `[]`, provided that a
/// head which differs from the item makes no difference.
fn when_absent(program: &Program, id: GlobalId, item: usize, list: usize) -> Option<Literal> {
    let Definition::Body(body) = &program[id].definition else {
        return None;
    };
    let [sought, searched] = [item, list].map(|index| &program[id].parameters[index].variable);
    let Kind::Match(scrutinee, arms) = body.kind() else {
        return None;
    };
    let mut results = arms.iter().filter_map(|arm| match arm.body.kind() {
        Kind::Literal(literal) => Some(literal),
        _ => None,
    });
    let absent = results.next().filter(|_| scrutinee.is(searched))?;
    let keeps = |arm: &Arm| {
        let (head, tail) = match &arm.pattern {
            Pattern::Constructor(cons, fields)
                if program.is_prim(*cons, "Cons")
                    && let [Pattern::Bind(head), Pattern::Bind(tail)] = &fields[..] =>
            {
                (head, tail)
            }
            _ => return matches!(arm.body.kind(), Kind::Literal(literal) if literal == absent),
        };
        let mut known = |term: &Term| match (term.call(), compared_with(program, term, sought)) {
            (_, Some((other, value))) => other.is(head).then_some(value),
            (Some((callee, arguments)), _) if callee == id && arguments.len() > item.max(list) => {
                (arguments[item].value.is(sought) && arguments[list].value.is(tail))
                    .then(|| absent.clone())
            }
            _ => None,
        };
        fold(program, &arm.body, &mut known).as_ref() == Some(absent)
    };
    arms.iter().all(keeps).then(|| absent.clone())
}

/// The value of `term`, if it follows from literals and from the parts that `known` has a value for.
fn fold(
    program: &Program,
    term: &Term,
    known: &mut dyn FnMut(&Term) -> Option<Literal>,
) -> Option<Literal> {
    if let Some(value) = known(term) {
        return Some(value);
    }
    match (term.kind(), program.as_operation(term)) {
        (Kind::Literal(literal), _) => Some(literal.clone()),
        (Kind::If(condition, yes, no), _) => {
            let taken = if fold(program, condition, known)? == Literal::Bool(true) {
                yes
            } else {
                no
            };
            fold(program, taken, known)
        }
        (_, Some((primitive, operands))) => {
            let values: Vec<_> = operands
                .iter()
                .map(|operand| fold(program, &operand.value, known))
                .collect();
            operate(primitive, &values)
        }
        _ => None,
    }
}

fn operate(primitive: Primitive, operands: &[Option<Literal>]) -> Option<Literal> {
    use Literal::{Bool, Int};
    let has = |truth| operands.contains(&Some(Bool(truth)));
    Some(match (primitive, operands) {
        (And | Conjunction, _) if has(false) => Bool(false),
        (Or | Disjunction, _) if has(true) => Bool(true),
        (Implies, [Some(Bool(false)), _] | [_, Some(Bool(true))]) => Bool(true),
        (And | Conjunction | Or | Disjunction | Implies, [Some(_), Some(last)])
        | (Lift, [Some(last)]) => last.clone(),
        (Not | Negation, [Some(Bool(truth))]) => Bool(!truth),
        (Equal | Same | Iff, [Some(left), Some(right)]) => Bool(left == right),
        (Unequal | Different, [Some(left), Some(right)]) => Bool(left != right),
        (_, [Some(Int(left)), Some(Int(right))]) => match primitive {
            Add => Int(left + right),
            Subtract => Int(left - right),
            Less => Bool(left < right),
            AtMost => Bool(left <= right),
            Greater => Bool(left > right),
            AtLeast => Bool(left >= right),
            _ => return None,
        },
        _ => return None,
    })
}
