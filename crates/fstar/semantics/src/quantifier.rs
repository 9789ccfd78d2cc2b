//! Turns a quantifier into a loop, when only finitely many values can decide it.
//!
//! The loop still runs the whole body, guards included, so its range may be generous. It must only
//! hold every value that could make a `forall` false or an `exists` true.

use crate::contract::{conjunction, stripped};
use crate::primitive::Primitive;
use crate::program::{Definition, GlobalId, Program};
use crate::term::*;

/// Beyond this many values, a finite type is not spelled out.
const MOST_VALUES: usize = 256;

enum Values {
    /// From the first bound up to, and not including, the second.
    Range(Term, Term),
    Members(Term),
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
            values: Values::Members(list(program, values)),
        }],
        None => analysis.sources(vec![(claim.clone(), false)], Vec::new())?,
    };
    let loops = sources.into_iter().map(|source| {
        let test =
            Substitution::default().term(&Term::lambda(std::slice::from_ref(&base), claim.clone()));
        implies(
            source.guards,
            match source.values {
                Values::Range(low, high) => {
                    program.operation(Primitive::ForAllRange, [low, high, test])
                }
                Values::Members(items) => {
                    program.call(program.prim("for_all_members"), [items, test])
                }
            },
        )
    });
    let all = conjunction(program, loops);
    Some(if kind == Quantifier::Forall {
        all
    } else {
        not(all)
    })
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

/// Every value of a type that is built from booleans and unrefined constructors alone.
fn finite_values(program: &Program, ty: &Term, depth: usize) -> Option<Vec<Term>> {
    if program.is_primitive_type(ty, Primitive::Bool) {
        return Some(vec![Term::boolean(false), Term::boolean(true)]);
    }
    if program.is_primitive_type(ty, Primitive::Unit) {
        return Some(vec![Term::built(Kind::Literal(Literal::Unit))]);
    }
    let shape = program.shape(ty);
    let (id, arguments) = shape.call().filter(|_| depth < 4)?;
    let data = program
        .data(id)
        .filter(|data| data.parameters == arguments.len())?;
    let mut values = Vec::new();
    for &constructor in &data.constructors {
        let mut instance = Substitution::of(&program[constructor].parameters, arguments);
        let inferred = arguments
            .iter()
            .map(|argument| Argument::inferred(argument.value.clone()));
        let mut partial = vec![Term::global(constructor).apply(inferred)];
        for field in program.fields(constructor) {
            let mut refinements = Vec::new();
            let base = stripped(program, &instance.binder(field), &mut refinements);
            let choices =
                finite_values(program, &base.ty, depth + 1).filter(|_| refinements.is_empty())?;
            let extend = |head: &Term| {
                let with = |value: &Term| {
                    head.clone().apply([Argument {
                        value: value.clone(),
                        ..field.argument()
                    }])
                };
                choices.iter().map(with).collect::<Vec<_>>()
            };
            partial = Some(partial.iter().flat_map(extend).collect::<Vec<_>>())
                .filter(|all| all.len() <= MOST_VALUES)?;
        }
        values.extend(partial);
    }
    Some(values)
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
            _ if self.membership(formula).is_some() => None,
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

    fn members(&self, (formula, truth): &Fact) -> Option<Values> {
        use Primitive::*;
        match (self.program.as_operation(formula), truth) {
            (Some((Equal | Same, [left, right])), true)
            | (Some((Unequal | Different, [left, right])), false) => {
                let mut sides = [(left, right), (right, left)].into_iter();
                let (_, only) = sides.find(|(this, other)| {
                    this.value.is(&self.bound[0]) && self.is_outer(&other.value)
                })?;
                Some(Values::Members(list(
                    self.program,
                    vec![only.value.clone()],
                )))
            }
            (_, true) => self.membership(formula).map(Values::Members),
            _ => None,
        }
    }

    /// The list that `formula` says the variable is in.
    fn membership(&self, formula: &Term) -> Option<Term> {
        let program = self.program;
        let (id, arguments) = formula.call()?;
        let [.., first, second] = arguments else {
            return None;
        };
        let (container, position) = match () {
            _ if first.value.is(&self.bound[0]) => (second, arguments.len() - 1),
            _ if second.value.is(&self.bound[0]) => (first, arguments.len() - 2),
            _ => return None,
        };
        let ty = program.shape(&program[id].parameters.get(position)?.ty);
        let standard = ["mem", "memP", "contains"]
            .iter()
            .any(|name| program.is_from(id, "FStar.", name));
        let tests_membership = standard || is_list_search(program, id, position);
        as_list(program, ty.call()?.0, &container.value)
            .filter(|_| tests_membership && self.is_outer(&container.value))
    }

    /// An inclusive bound, as a term plus a number. It may come by way of an inner variable.
    fn bound_of(
        &self,
        variable: &Variable,
        upper: bool,
        atoms: &[Fact],
        depth: usize,
    ) -> Option<(Term, i64)> {
        use Primitive::*;
        atoms
            .iter()
            .filter(|_| depth < 4)
            .find_map(|(formula, truth)| {
                let (relation, [left, right]) = self.program.as_operation(formula)? else {
                    return None;
                };
                let (small, large, strict) = match (relation, truth) {
                    (Less, true) | (AtLeast, false) => (left, right, 1),
                    (AtMost, true) | (Greater, false) => (left, right, 0),
                    (Greater, true) | (AtMost, false) => (right, left, 1),
                    (AtLeast, true) | (Less, false) => (right, left, 0),
                    _ => return None,
                };
                let (own, other, gap) = if upper {
                    (small, large, -strict)
                } else {
                    (large, small, strict)
                };
                let limit = self.isolate(variable, &own.value, other.value.clone())?;
                match limit.kind() {
                    _ if self.is_outer(&limit) => Some((limit, gap)),
                    Kind::Variable(inner) => self
                        .bound_of(inner, upper, atoms, depth + 1)
                        .map(|far| (far.0, far.1 + gap)),
                    _ => None,
                }
            })
    }

    /// Moves what is added to the variable in `side` over to `other`.
    fn isolate(&self, variable: &Variable, side: &Term, other: Term) -> Option<Term> {
        if side.is(variable) {
            return Some(other);
        }
        let (inverse, inner, moved) = match self.program.as_operation(side)? {
            (Primitive::Add, [left, right]) if self.is_outer(&left.value) => {
                (Primitive::Subtract, right, left)
            }
            (Primitive::Add, [left, right]) => (Primitive::Subtract, left, right),
            (Primitive::Subtract, [left, right]) => (Primitive::Add, left, right),
            _ => return None,
        };
        self.isolate(
            variable,
            &inner.value,
            self.program
                .operation(inverse, [other, moved.value.clone()]),
        )
    }

    fn offset(&self, term: Term, amount: i64) -> Term {
        match (term.kind(), amount) {
            (_, 0) => term,
            (Kind::Literal(Literal::Int(value)), _) => {
                Term::built(Kind::Literal(Literal::Int(value + &amount.into())))
            }
            (_, 1..) => self
                .program
                .operation(Primitive::Add, [term, Term::integer(amount)]),
            _ => self
                .program
                .operation(Primitive::Subtract, [term, Term::integer(-amount)]),
        }
    }
}

/// Whether a user's function is `match l with [] -> false | h :: t -> h = x || itself on t`.
fn is_list_search(program: &Program, id: GlobalId, list: usize) -> bool {
    let global = &program[id];
    let (Definition::Body(body), [.., first, second]) =
        (&global.definition, &global.parameters[..])
    else {
        return false;
    };
    let sought = if list + 1 == global.parameters.len() {
        &first.variable
    } else {
        &second.variable
    };
    let Kind::Match(scrutinee, arms) = body.kind() else {
        return false;
    };
    let searches = |arm: &Arm| match &arm.pattern {
        Pattern::Constructor(_, fields)
            if let [Pattern::Bind(head), Pattern::Bind(tail)] = &fields[..] =>
        {
            let Some((Primitive::Or | Primitive::Disjunction, [here, further])) =
                program.as_operation(&arm.body)
            else {
                return false;
            };
            let Some((Primitive::Equal | Primitive::Same, [left, right])) =
                program.as_operation(&here.value)
            else {
                return false;
            };
            let compares = (left.value.is(head) && right.value.is(sought))
                || (left.value.is(sought) && right.value.is(head));
            let passes = |arguments: &[Argument], variable| {
                arguments.iter().any(|argument| argument.value.is(variable))
            };
            compares
                && further.value.call().is_some_and(|call| {
                    call.0 == id && passes(call.1, tail) && passes(call.1, sought)
                })
        }
        _ => matches!(arm.body.kind(), Kind::Literal(Literal::Bool(false))),
    };
    scrutinee.is(&global.parameters[list].variable) && arms.iter().all(searches)
}
