//! Turns a quantifier into a loop, when only finitely many values can decide it.
//!
//! The loop still runs the whole body, guards included, so its range may be generous. It must only
//! hold every value that could make a `forall` false or an `exists` true.

mod finite;
mod fold;
mod membership;
mod range;
mod search;

use finite::finite_values;

use crate::contract::{conjunction, stripped};
use crate::primitive::Primitive;
use crate::program::{GlobalId, Program};
use crate::term::*;

enum Values {
    /// From the first bound up to, and not including, the second.
    Range(Term, Term),
    /// What the variable matches in each item of a list.
    Members(Term, Pattern),
    /// What it matches in one value.
    Part(Term, Pattern),
}

struct Source {
    /// Formulas without the variable. Unless they hold, `values` may be ill-typed.
    guards: Vec<Term>,
    values: Values,
}

/// A formula, and the truth value that it is known to have.
type Fact = (Term, bool);

struct Analysis<'p> {
    program: &'p Program,
    /// The quantified variable, then those of the quantifiers within.
    bound: Vec<Variable>,
}

/// The quantifier as calls of `for_all_range` and `for_all_members`, if it is bounded.
pub fn as_loop(program: &Program, kind: Quantifier, binder: &Binder, body: &Term) -> Option<Term> {
    let not = |formula| program.operation(Primitive::Negation, [formula]);
    let implies = |guards: Vec<Term>, formula| match guards.is_empty() {
        true => formula,
        false => program.operation(
            Primitive::Implies,
            [conjunction(program, guards.into_iter()), formula],
        ),
    };
    let mut refinements = Vec::new();
    let base = stripped(program, binder, &mut refinements);
    let claim = implies(
        refinements,
        if kind == Quantifier::Forall {
            body.clone()
        } else {
            not(body.clone())
        },
    );
    let mut analysis = Analysis {
        program,
        bound: vec![binder.variable.clone()],
    };
    let sources = match finite_values(program, &base.ty, 0) {
        Some(values) => vec![Source {
            guards: Vec::new(),
            values: Values::Members(
                list(program, values),
                Pattern::Bind(binder.variable.clone()),
            ),
        }],
        None => analysis
            .sources(vec![(claim.clone(), false)], Vec::new())
            .or_else(|| membership::unless_absent(program, &binder.variable, &claim))?,
    };
    let loops = sources.into_iter().map(|source| {
        let test = Term::lambda(std::slice::from_ref(&base), claim.clone());
        let members = |items, test| program.call(program.prim("for_all_members"), [items, test]);
        let each = match source.values {
            Values::Range(low, high) => {
                program.operation(Primitive::ForAllRange, [low, high, test])
            }
            Values::Members(items, Pattern::Bind(_)) => members(items, test),
            Values::Members(items, pattern) => {
                let item = Binder::explicit(Variable::new("item"), Term::built(Kind::Unknown));
                let body = wherever(program, item.variable.term(), pattern, &claim);
                members(items, Term::lambda(&[item], body))
            }
            Values::Part(value, pattern) => wherever(program, value, pattern, &claim),
        };
        implies(source.guards, Substitution::default().term(&each))
    });
    let all = conjunction(program, loops);
    Some(if kind == Quantifier::Forall {
        all
    } else {
        not(all)
    })
}

/// `match value with pattern -> claim | _ -> true`.
fn wherever(program: &Program, value: Term, pattern: Pattern, claim: &Term) -> Term {
    let arm = |pattern, body| Arm {
        pattern,
        guard: None,
        body,
    };
    let otherwise =
        can_fail(program, &pattern).then(|| arm(Pattern::wildcard(), Term::boolean(true)));
    let arms = [arm(pattern, claim.clone())].into_iter().chain(otherwise);
    Term::built(Kind::Match(value, arms.collect()))
}

fn can_fail(program: &Program, pattern: &Pattern) -> bool {
    let Pattern::Constructor(id, fields) = pattern else {
        return false;
    };
    program
        .data(*id)
        .is_some_and(|data| data.constructors.len() > 1)
        || fields.iter().any(|field| can_fail(program, field))
}

/// `value` as a list, if `container` is the type of lists or of sequences.
pub(crate) fn as_list(program: &Program, container: GlobalId, value: &Term) -> Option<Term> {
    if program.is_prim(container, "list") {
        return Some(value.clone());
    }
    let conversion = program.find(program[container].module, "seq_to_list")?;
    program
        .is_from(container, "FStar.Seq", "seq")
        .then(|| program.call(conversion, [value.clone()]))
}

fn list(program: &Program, items: Vec<Term>) -> Term {
    let prepend = |tail, head| program.call(program.prim("Cons"), [head, tail]);
    items
        .into_iter()
        .rev()
        .fold(program.call(program.prim("Nil"), []), prepend)
}

impl Analysis<'_> {
    fn is_outer(&self, term: &Term) -> bool {
        !self.bound.iter().any(|variable| term.mentions(variable))
    }

    /// Sources that hold every value of the variable for which all facts can be so.
    fn sources(&mut self, facts: Vec<Fact>, mut atoms: Vec<Fact>) -> Option<Vec<Source>> {
        let mut choices = Vec::new();
        for fact in facts {
            self.split(fact, &mut atoms, &mut choices);
        }
        if let Some(source) = self.source(&atoms) {
            return Some(vec![source]);
        }
        choices.into_iter().find_map(|cases: [Vec<Fact>; 2]| {
            let [first, second] = cases;
            let mut sources = self.sources(first, atoms.clone())?;
            sources.extend(self.sources(second, atoms.clone())?);
            Some(sources)
        })
    }

    /// Sorts a fact into atoms that all hold, and choices of which one case holds.
    fn split(
        &mut self,
        (formula, truth): Fact,
        atoms: &mut Vec<Fact>,
        choices: &mut Vec<[Vec<Fact>; 2]>,
    ) {
        use Primitive::*;
        let program = self.program;
        if self.is_outer(&formula) {
            return atoms.push((formula, truth));
        }
        let operation = program.as_operation(&formula);
        let operand = |index: usize, truth| {
            (
                operation
                    .map_or(&formula, |found| &found.1[index].value)
                    .clone(),
                truth,
            )
        };
        let compares_truths = || {
            formula
                .spine()
                .1
                .first()
                .is_some_and(|ty| program.is_primitive_type(&ty.value, Bool))
        };
        let parts = match (operation.map(|found| found.0), truth) {
            (Some(Lift), _) => vec![operand(0, truth)],
            (Some(Not | Negation), _) => vec![operand(0, !truth)],
            (Some(And | Conjunction), true) | (Some(Or | Disjunction), false) => {
                vec![operand(0, truth), operand(1, truth)]
            }
            (Some(Implies), false) => vec![operand(0, true), operand(1, false)],
            (Some(And | Conjunction | Or | Disjunction), _) => {
                return choices.push([
                    vec![operand(0, truth)],
                    vec![operand(0, !truth), operand(1, truth)],
                ]);
            }
            (Some(Implies), true) => {
                return choices.push([
                    vec![operand(0, false)],
                    vec![operand(0, true), operand(1, true)],
                ]);
            }
            (Some(primitive @ (Iff | Equal | Same)), _)
                if primitive == Iff || compares_truths() =>
            {
                return choices.push([
                    vec![operand(0, true), operand(1, truth)],
                    vec![operand(0, false), operand(1, !truth)],
                ]);
            }
            _ => match self.opened(&formula, truth) {
                Some(parts) => parts,
                None => return atoms.push((formula, truth)),
            },
        };
        for part in parts {
            self.split(part, atoms, choices);
        }
    }

    /// What a named proposition or an inner quantifier says, if it has a witness.
    fn opened(&mut self, formula: &Term, truth: bool) -> Option<Vec<Fact>> {
        match formula.kind() {
            Kind::Quantified(kind, binder, body) if (*kind == Quantifier::Exists) == truth => {
                self.bound.push(binder.variable.clone());
                let mut refinements = Vec::new();
                stripped(self.program, binder, &mut refinements);
                Some(
                    refinements
                        .into_iter()
                        .map(|formula| (formula, true))
                        .chain([(body.clone(), truth)])
                        .collect(),
                )
            }
            Kind::Literal(_) => None,
            _ if self.membership(formula, truth).is_some() => None,
            _ => Some(vec![(self.program.unfold(formula)?, truth)]),
        }
    }

    fn source(&self, atoms: &[Fact]) -> Option<Source> {
        // Only the atoms before a bound can be what makes it well-typed.
        (1..=atoms.len()).find_map(|count| {
            let known = &atoms[..count];
            let values = self.members(&known[count - 1]).or_else(|| {
                let low = self.bound_of(&self.bound[0], false, known, 0)?;
                let high = self.bound_of(&self.bound[0], true, known, 0)?;
                Some(Values::Range(
                    self.offset(low.0, low.1),
                    self.offset(high.0, high.1 + 1),
                ))
            })?;
            let stated = |(formula, truth): &Fact| match truth {
                true => formula.clone(),
                false => self
                    .program
                    .operation(Primitive::Negation, [formula.clone()]),
            };
            Some(Source {
                guards: known
                    .iter()
                    .filter(|atom| self.is_outer(&atom.0))
                    .map(stated)
                    .collect(),
                values,
            })
        })
    }
}
