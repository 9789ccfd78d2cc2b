//! Type classes. A class is a record, a method is a projector whose record is implicit, and an
//! implicit argument whose type is a class is searched for among locals and instances.

use gainsay_base::Span;
use rustc_hash::FxHashMap;

use super::Elaborator;
use crate::program::{Definition, GlobalId};
use crate::term::*;

/// Instances that need one another are followed no further than this.
const DEEPEST: usize = 6;

/// An unknown that must become an instance.
pub(super) struct Wanted {
    unknown: Term,
    class: Term,
    /// The instances that were in scope as locals, with their types, the innermost first.
    given: Vec<(Term, Term)>,
}

/// What the parameters of an instance stand for, as far as matching has shown.
type Bindings = FxHashMap<Variable, Option<Term>>;

impl Elaborator<'_, '_> {
    pub(super) fn is_class(&self, ty: &Term) -> bool {
        let shape = self.shape(ty);
        shape
            .call()
            .and_then(|call| self.program().data(call.0))
            .is_some_and(|data| data.is_class)
    }

    /// Declares the method for a projector of a class.
    pub(super) fn method(&mut self, name: Name, projector: GlobalId) {
        let global = &self.program()[projector];
        let (mut binders, outcome) = (global.parameters.clone(), global.outcome.clone());
        let definition = global.definition.clone();
        binders.iter_mut().for_each(|binder| binder.implicit = true);
        let id = self.create(name, global.span);
        let method = &mut self.loader.program[id];
        method.ty = Term::arrow(&binders, outcome.clone());
        (method.parameters, method.outcome, method.definition) = (binders, outcome, definition);
        self.publish(name, id);
    }

    pub(super) fn want_instance(&mut self, unknown: &Term, class: &Term) {
        let locals = self
            .locals
            .iter()
            .rev()
            .filter_map(|local| local.meaning.as_ref().ok());
        let mut given: Vec<(Term, Term)> = locals
            .filter(|binder| self.is_class(&binder.ty))
            .map(|binder| (binder.variable.term(), binder.ty.clone()))
            .collect();
        let mut next = 0;
        while let Some(instance) = given.get(next).filter(|_| next < 64) {
            given.extend(self.superclasses(instance));
            next += 1;
        }
        self.wanted.push(Wanted {
            unknown: unknown.clone(),
            class: class.clone(),
            given,
        });
    }

    /// The fields of an instance that are instances too.
    fn superclasses(&self, (instance, class): &(Term, Term)) -> Vec<(Term, Term)> {
        let (program, class) = (self.program(), self.shape(class));
        let Some((owner, arguments)) = class.call() else {
            return Vec::new();
        };
        let inferred = arguments
            .iter()
            .map(|argument| Argument::inferred(argument.value.clone()));
        let arguments: Vec<Argument> = inferred
            .chain([Argument::explicit(instance.clone())])
            .collect();
        let is_field = |&id: &GlobalId| match program[id].definition {
            Definition::Projector(constructor, _) => {
                matches!(program[constructor].definition, Definition::Constructor(own) if own == owner)
                    && program[id].name.contains('?')
                    && self.is_class(&program[id].outcome.result)
            }
            _ => false,
        };
        let projected = |id: GlobalId| {
            let ty = Substitution::of(&program[id].parameters, &arguments)
                .term(&program[id].outcome.result);
            (Term::global(id).apply(arguments.clone()), ty)
        };
        program
            .module(program[owner].module)
            .globals
            .iter()
            .copied()
            .filter(is_field)
            .map(projected)
            .collect()
    }

    /// Finds the instances whose types are known in full, since later types may depend on them.
    pub(super) fn find_determined_instances(&mut self) {
        for wanted in std::mem::take(&mut self.wanted) {
            let open = self.solved(&wanted.class).any(&|part| self.is_open(part));
            if open || self.has_loose_part(&wanted.class) || !self.settle(&wanted) {
                self.wanted.push(wanted);
            }
        }
    }

    /// One that is not found stays unknown, which matters only if it is used.
    pub(super) fn find_instances(&mut self) {
        for wanted in std::mem::take(&mut self.wanted) {
            self.settle(&wanted);
        }
    }

    fn settle(&mut self, wanted: &Wanted) -> bool {
        let Kind::Meta(index) = *self.head(&wanted.unknown).kind() else {
            return true;
        };
        let goal = self.solved(&wanted.class);
        // We may have inferred `nat` where F* has `int`, so refinements count only at first.
        let found = [true, false]
            .into_iter()
            .find_map(|exact| self.instance(&goal, wanted, exact, 0));
        let Some((instance, class)) = found else {
            return false;
        };
        self.solve(index, &instance, false);
        self.subsume(&class, &goal, Span::NONE).is_ok()
    }

    fn instance(
        &self,
        goal: &Term,
        wanted: &Wanted,
        exact: bool,
        depth: usize,
    ) -> Option<(Term, Term)> {
        let fits = |given: &&(Term, Term)| {
            self.fits(
                &self.solved(&given.1),
                goal,
                exact,
                &mut Bindings::default(),
            )
        };
        let declared = self
            .program()
            .instances
            .iter()
            .rev()
            .filter(|_| depth < DEEPEST);
        let mut built = declared.filter_map(|&id| self.instantiate(id, goal, wanted, exact, depth));
        wanted
            .given
            .iter()
            .find(fits)
            .cloned()
            .or_else(|| built.next())
    }

    fn instantiate(
        &self,
        id: GlobalId,
        goal: &Term,
        wanted: &Wanted,
        exact: bool,
        depth: usize,
    ) -> Option<(Term, Term)> {
        let global = &self.program()[id];
        let mut bindings: Bindings = global
            .parameters
            .iter()
            .map(|binder| (binder.variable.clone(), None))
            .collect();
        if !self.fits(&global.outcome.result, goal, exact, &mut bindings) {
            return None;
        }
        let (mut substitution, mut arguments) = (Substitution::default(), Vec::new());
        for binder in &global.parameters {
            let ty = substitution.term(&binder.ty);
            let value = match bindings.remove(&binder.variable).flatten() {
                Some(value) => value,
                None if self.is_class(&ty) => self.instance(&ty, wanted, exact, depth + 1)?.0,
                None => Term::built(Kind::Unknown),
            };
            substitution.insert(&binder.variable, value.clone());
            arguments.push(if binder.implicit {
                Argument::inferred(value)
            } else {
                Argument::explicit(value)
            });
        }
        Some((
            Term::global(id).apply(arguments),
            substitution.term(&global.outcome.result),
        ))
    }

    /// Whether `pattern` can be made `goal`. An unknown in the goal fits anything.
    fn fits(&self, pattern: &Term, goal: &Term, exact: bool, bindings: &mut Bindings) -> bool {
        let ((one, ones), (other, others)) = (pattern.spine(), goal.spine());
        let same_head = match (one.kind(), other.kind()) {
            _ if !self.step() => return false,
            (Kind::Variable(variable), _)
                if ones.is_empty()
                    && let Some(bound) = bindings.get_mut(variable) =>
            {
                let earlier = bound.get_or_insert_with(|| goal.clone()).clone();
                return earlier.is_copy_of(goal)
                    || self.fits(&earlier, goal, exact, &mut Bindings::default());
            }
            _ if self.is_open(goal) => return true,
            (Kind::Global(one), Kind::Global(other)) => one == other,
            (Kind::Variable(one), Kind::Variable(other)) => one == other,
            (Kind::Meta(one), Kind::Meta(other)) => one == other,
            (Kind::Literal(one), Kind::Literal(other)) => one == other,
            (Kind::Arrow(one, yields), Kind::Arrow(other, wanted)) => {
                self.fits(&one.ty, &other.ty, exact, bindings)
                    && self.fits(&yields.result, &wanted.result, exact, bindings)
            }
            _ => false,
        };
        if same_head && ones.len() == others.len() {
            return ones
                .iter()
                .zip(others)
                .all(|(one, other)| self.fits(&one.value, &other.value, exact, bindings));
        }
        let simpler = |ty: &Term| match ty.kind() {
            Kind::Refine(binder, _) if !exact => Some(binder.ty.clone()),
            _ => self.program().unfold(ty),
        };
        match (simpler(pattern), simpler(goal)) {
            (Some(inner), other) if other.is_none() || !self.program().leads_to(goal, pattern) => {
                self.fits(&inner, goal, exact, bindings)
            }
            (_, Some(inner)) => self.fits(pattern, &inner, exact, bindings),
            _ => false,
        }
    }
}
