//! What the refinements inside a type's arguments say of a value, as in `list nat`.

use crate::contract::{conjunction, strip};
use crate::program::{GlobalId, Program};
use crate::quantifier::as_list;
use crate::term::*;

pub(crate) struct Contents<'p> {
    program: &'p Program,
    /// The types that are being taken apart, each with the function that checks it.
    enclosing: Vec<(Term, Variable)>,
}

impl<'p> Contents<'p> {
    pub fn new(program: &'p Program) -> Self {
        Contents {
            program,
            enclosing: Vec::new(),
        }
    }

    pub fn stripped(&mut self, binder: &Binder, formulas: &mut Vec<Term>) -> Binder {
        let value = binder.variable.term();
        let ty = strip(self.program, &binder.ty, &value, formulas);
        formulas.extend(
            self.formula(&ty, &value)
                .map(|formula| formula.at(binder.ty.span)),
        );
        Binder {
            ty,
            ..binder.clone()
        }
    }

    /// A function that checks a value of `ty`, if there is anything to check.
    fn test(&mut self, ty: &Term) -> Option<Term> {
        if let Kind::Lambda(_, family) = ty.kind() {
            return self.test(family);
        }
        let mut formulas = Vec::new();
        let binder = self.stripped(
            &Binder::explicit(Variable::new("x"), ty.clone()),
            &mut formulas,
        );
        (!formulas.is_empty())
            .then(|| Term::lambda(&[binder], conjunction(self.program, formulas.into_iter())))
    }

    fn formula(&mut self, ty: &Term, value: &Term) -> Option<Term> {
        let program = self.program;
        let shape = program.shape(ty);
        let (id, arguments) = shape.call()?;
        if let Some(items) = as_list(program, id, value) {
            let test = self.test(&arguments.first()?.value)?;
            return Some(program.call(program.prim("for_all_members"), [items, test]));
        }
        if program.is_from(id, "FStar.Ghost", "erased") {
            let revealed =
                program.call(program.find(program[id].module, "reveal")?, [value.clone()]);
            return Some(
                self.test(&arguments.first()?.value)?
                    .reduce(&[Argument::explicit(revealed)]),
            );
        }
        let data = program.data(id).filter(|_| !program.is_extensional(id))?;
        let mut types = (arguments.iter().zip(&program[id].parameters))
            .take(data.parameters)
            .filter(|(_, binder)| program.is_sort(&program.flatten(&binder.ty).1.result));
        if let Some((outer, check)) = self
            .enclosing
            .iter()
            .rev()
            .find(|row| row.0.call().is_some_and(|call| call.0 == id))
            && program.is_recursive_type(id)
        {
            let mut pairs = outer.spine().1.iter().zip(arguments).take(data.parameters);
            let regular = pairs.all(|(one, other)| one.value.is_copy_of(&other.value));
            return regular.then(|| check.term().apply([Argument::explicit(value.clone())]));
        }
        types
            .any(|(argument, _)| self.test(&argument.value).is_some())
            .then(|| self.by_cases(&shape, &data.constructors, value))
    }

    fn by_cases(&mut self, ty: &Term, constructors: &[GlobalId], value: &Term) -> Term {
        let program = self.program;
        let check = Variable::new("check");
        self.enclosing.push((ty.clone(), check.clone()));
        let arms: Vec<Arm> = constructors
            .iter()
            .map(|&constructor| self.arm(constructor, ty))
            .collect();
        self.enclosing.pop();
        if !arms.iter().any(|arm| arm.body.mentions(&check)) {
            return Term::built(Kind::Match(value.clone(), arms));
        }
        let subject = Binder::explicit(Variable::new("x"), Term::built(Kind::Unknown));
        let cases = Term::built(Kind::Match(subject.variable.term(), arms));
        let call = check.term().apply([Argument::explicit(value.clone())]);
        let checked = Kind::LetRec(vec![(check, Term::lambda(&[subject], cases))], call);
        program.call(program.prim("by_typing"), [Term::built(checked)])
    }

    fn arm(&mut self, constructor: GlobalId, ty: &Term) -> Arm {
        let program = self.program;
        let mut instance = Substitution::of(&program[constructor].parameters, ty.spine().1);
        let (mut fields, mut formulas) = (Vec::new(), Vec::new());
        for field in program.fields(constructor) {
            let binder = Binder::explicit(Variable::new("x"), instance.term(&field.ty));
            instance.insert(&field.variable, binder.variable.term());
            self.stripped(&binder, &mut formulas);
            fields.push(Pattern::Bind(binder.variable));
        }
        Arm {
            pattern: Pattern::Constructor(constructor, fields),
            guard: None,
            body: conjunction(program, formulas.into_iter()),
        }
    }
}
