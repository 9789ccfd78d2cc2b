//! Functions that look for an item, such as `mem` and `count`, in a list or in a user's own type.

use super::as_list;
use super::fold::fold;
use crate::contract::base_type;
use crate::primitive::Primitive::*;
use crate::program::{Definition, GlobalId, Program};
use crate::term::*;

/// One case of a function may compare the item with this many values.
const MOST_COMPARED: usize = 4;

/// A call that looks for an item.
pub(super) struct Search<'t> {
    pub item: &'t Term,
    /// All that the item may be found to equal.
    pub list: Term,
    /// What it yields if the item is not there: `false` for `mem`, and 0 for `count`.
    pub absent: Literal,
}

/// A function, and which of its parameters are the item and the container.
#[derive(Clone, Copy)]
struct Finder<'p> {
    program: &'p Program,
    id: GlobalId,
    item: usize,
    container: usize,
}

/// What one case of a function does with the variables of its pattern.
struct Case<'p> {
    pattern: &'p Pattern,
    compared: Vec<Variable>,
    searched: Vec<Variable>,
}

/// The other side of an equation with `variable`, and the equation's value if they differ.
pub(super) fn compared_with<'t>(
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

pub(super) fn search<'t>(program: &Program, term: &'t Term) -> Option<Search<'t>> {
    let (id, arguments) = term.call()?;
    let count = arguments.len();
    if count < 2 || count != program[id].parameters.len() {
        return None;
    }
    let orders = [(count - 2, count - 1), (count - 1, count - 2)];
    orders.into_iter().find_map(|(item, container)| {
        let finder = Finder {
            program,
            id,
            item,
            container,
        };
        let (list, absent) = finder
            .standard(arguments)
            .or_else(|| finder.own(arguments))?;
        Some(Search {
            item: &arguments[item].value,
            list,
            absent,
        })
    })
}

impl<'p> Finder<'p> {
    fn parameter(&self, index: usize) -> &'p Binder {
        &self.program[self.id].parameters[index]
    }

    fn container_type(&self) -> Option<GlobalId> {
        let shape = self.program.shape(&self.parameter(self.container).ty);
        Some(shape.call()?.0)
    }

    fn standard(&self, arguments: &[Argument]) -> Option<(Term, Literal)> {
        let is_named = |name: &str| self.program.is_from(self.id, "FStar.", name);
        let absent = match () {
            _ if ["mem", "memP", "contains"].into_iter().any(is_named) => Literal::Bool(false),
            _ if is_named("count") => Literal::Int(0.into()),
            _ => return None,
        };
        let container = &arguments[self.container].value;
        Some((
            as_list(self.program, self.container_type()?, container)?,
            absent,
        ))
    }

    /// By induction, a function yields one value for every item that equals nothing it is compared
    /// with, if each case does so when its recursive calls do.
    fn own(&self, arguments: &[Argument]) -> Option<(Term, Literal)> {
        let (program, global) = (self.program, &self.program[self.id]);
        let Definition::Body(body) = &global.definition else {
            return None;
        };
        let Kind::Match(scrutinee, arms) = body.kind() else {
            return None;
        };
        let owner = self.container_type()?;
        if !scrutinee.is(&self.parameter(self.container).variable)
            || program.module(global.module).built_in
            || !(0..program[owner].parameters.len()).all(|at| program.takes_type(owner, at))
        {
            return None;
        }
        let absent = arms.iter().find_map(|arm| match arm.body.kind() {
            Kind::Literal(literal) => Some(literal.clone()),
            _ => None,
        })?;
        let cases = arms.iter().map(|arm| self.case(arm, &absent));
        let cases: Vec<Case> = cases.collect::<Option<_>>()?;
        let compares_head = |case: &Case| match case.pattern {
            Pattern::Constructor(_, fields)
                if let [Pattern::Bind(head), Pattern::Bind(_)] = &fields[..] =>
            {
                case.compared.iter().all(|variable| variable == head)
            }
            _ => case.compared.is_empty() && case.searched.is_empty(),
        };
        let list = match program.is_prim(owner, "list") && cases.iter().all(compares_head) {
            true => arguments[self.container].value.clone(),
            false => {
                Substitution::of(&global.parameters, arguments).term(&self.parts(&cases, &absent))
            }
        };
        let compares = cases.iter().any(|case| !case.compared.is_empty());
        compares.then_some((list, absent))
    }

    fn case(&self, arm: &'p Arm, absent: &Literal) -> Option<Case<'p>> {
        let (mut compared, mut searched) = (Vec::new(), Vec::new());
        let variables = arm.pattern.variables();
        arm.body.visit(&mut |part| {
            let (found, variable) = match (self.comparison(part), self.recursion(part)) {
                (Some((other, _)), _) => (&mut compared, other),
                (_, Some(inner)) => (&mut searched, inner),
                _ => return,
            };
            if variables.contains(variable) && !found.contains(variable) {
                found.push(variable.clone());
            }
        });
        if arm.guard.is_some() || compared.len() > MOST_COMPARED {
            return None;
        }
        // Each bit says on which side of a compared value the item lies.
        let yields_absent = |sides: usize| {
            let mut known = |term: &Term| match (self.comparison(term), self.recursion(term)) {
                (Some((other, truths)), _) => {
                    let position = compared.iter().position(|own| own == other)?;
                    Some(Literal::Bool(truths[sides >> position & 1]))
                }
                (_, Some(inner)) => searched.contains(inner).then(|| absent.clone()),
                _ => None,
            };
            fold(self.program, &arm.body, &mut known).as_ref() == Some(absent)
        };
        (0..1 << compared.len()).all(yields_absent).then_some(Case {
            pattern: &arm.pattern,
            compared,
            searched,
        })
    }

    /// The variable that `term` compares the item with, and its value for an item below and above.
    fn comparison<'t>(&self, term: &'t Term) -> Option<(&'t Variable, [bool; 2])> {
        let (relation, [left, right]) = self.program.as_operation(term)? else {
            return None;
        };
        let [below, above] = match relation {
            Equal | Same => [false, false],
            Unequal | Different => [true, true],
            Less | AtMost => [true, false],
            Greater | AtLeast => [false, true],
            _ => return None,
        };
        let item = &self.parameter(self.item).variable;
        match (left.value.kind(), right.value.kind()) {
            (Kind::Variable(own), Kind::Variable(other)) if own == item => {
                Some((other, [below, above]))
            }
            (Kind::Variable(other), Kind::Variable(own)) if own == item => {
                Some((other, [above, below]))
            }
            _ => None,
        }
    }

    /// The variable in which `term` goes on to look for the same item.
    fn recursion<'t>(&self, term: &'t Term) -> Option<&'t Variable> {
        let (callee, arguments) = term.call()?;
        let is_whole =
            callee == self.id && arguments.len() == self.program[callee].parameters.len();
        match arguments.get(self.container)?.value.kind() {
            Kind::Variable(inner) if is_whole => {
                let item = &self.parameter(self.item).variable;
                arguments[self.item].value.is(item).then_some(inner)
            }
            _ => None,
        }
    }

    /// `fun whole -> x:item{the function finds x in whole}`, if that call needs nothing else.
    fn sought(&self, container: &Term, item: &Term, absent: &Literal) -> Term {
        let (program, global) = (self.program, &self.program[self.id]);
        let others = &global.parameters[..global.parameters.len() - 2];
        if others.iter().any(|binder| !program.is_sort(&binder.ty))
            || program.contract(self.id).preconditions().next().is_some()
        {
            return Term::built(Kind::Unknown);
        }
        let whole = Binder::explicit(Variable::new("whole"), container.clone());
        let own = Binder::explicit(Variable::new("x"), item.clone());
        let mut arguments: Vec<Argument> = global.parameters.iter().map(Binder::argument).collect();
        arguments[self.container].value = whole.variable.term();
        arguments[self.item].value = own.variable.term();
        let call = Term::global(self.id).apply(arguments);
        let finds = match absent {
            Literal::Bool(false) => call,
            Literal::Bool(true) => program.operation(Negation, [call]),
            _ => program.operation(Unequal, [call, Term::built(Kind::Literal(absent.clone()))]),
        };
        Term::lambda(&[whole], Term::built(Kind::Refine(own, finds)))
    }

    /// The list of all that the cases compare the item with, over the function's parameters.
    fn parts(&self, cases: &[Case], absent: &Literal) -> Term {
        let program = self.program;
        let [container, item] =
            [self.container, self.item].map(|at| base_type(program, &self.parameter(at).ty));
        let items = Term::global(program.prim("list")).apply([Argument::explicit(item.clone())]);
        let collect = Variable::new("collect");
        let whole = Binder::explicit(Variable::new("whole"), container.clone());
        let found = Binder::explicit(Variable::new("found"), items);
        let arm = |case: &Case| {
            let within = case
                .searched
                .iter()
                .rev()
                .fold(found.variable.term(), |rest, inner| {
                    collect
                        .term()
                        .apply([inner.term(), rest].map(Argument::explicit))
                });
            let prepend =
                |rest, part: &Variable| program.call(program.prim("Cons"), [part.term(), rest]);
            Arm {
                pattern: case.pattern.clone(),
                guard: None,
                body: case.compared.iter().rev().fold(within, prepend),
            }
        };
        let mut arms: Vec<Arm> = cases.iter().map(arm).collect();
        // A precondition may be what makes the function's match complete.
        if program.contract(self.id).preconditions().next().is_some() {
            arms.push(Arm {
                pattern: Pattern::wildcard(),
                guard: None,
                body: found.variable.term(),
            });
        }
        let body = Term::built(Kind::Match(whole.variable.term(), arms));
        let definition = (collect.clone(), Term::lambda(&[whole, found], body));
        let collector = Term::built(Kind::LetRec(vec![definition], collect.term()));
        let subject = self.parameter(self.container).variable.term();
        let sought = self.sought(&container, &item, absent);
        let types = [container, item, sought].map(Argument::inferred);
        let operands = [collector, subject].map(Argument::explicit);
        Term::global(program.prim("parts_of")).apply(types.into_iter().chain(operands))
    }
}
