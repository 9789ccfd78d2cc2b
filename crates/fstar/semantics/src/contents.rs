//! What a type's arguments say of a value: the refinement in `list nat`, or the index in `vector n`.

use crate::contract::{conjunction, strip};
use crate::primitive::Primitive;
use crate::program::{GlobalId, Program};
use crate::quantifier::as_list;
use crate::term::*;

/// Types within types are followed no further than this.
const DEEPEST: usize = 6;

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
        let (types, values): (Vec<_>, Vec<_>) =
            (0..arguments.len()).partition(|&at| program.takes_type(id, at));
        let operands = values
            .iter()
            .map(|&at| &arguments[at].value)
            .chain([value])
            .cloned()
            .map(Argument::explicit);
        if values
            .iter()
            .any(|&at| matches!(arguments[at].value.kind(), Kind::Unknown))
        {
            return None;
        }
        let same_type = |row: &&(Term, Variable)| row.0.call().is_some_and(|call| call.0 == id);
        let types = || types.iter().copied().filter(|&at| at < data.parameters);
        if let Some((outer, check)) = self.enclosing.iter().rev().find(same_type)
            && program.is_recursive_type(id)
        {
            let regular =
                types().all(|at| outer.spine().1[at].value.is_copy_of(&arguments[at].value));
            return regular.then(|| check.term().apply(operands));
        }
        if self.enclosing.len() >= DEEPEST
            || (values.is_empty() && types().all(|at| self.test(&arguments[at].value).is_none()))
        {
            return None;
        }
        let check = Variable::new("check");
        self.enclosing.push((shape.clone(), check.clone()));
        let function = self.by_cases(id, arguments, &values);
        self.enclosing.pop();
        let (function, recursive) =
            function.map(|function| (function.clone(), function.mentions(&check)))?;
        let formula = match recursive {
            true => Term::built(Kind::LetRec(
                vec![(check.clone(), function)],
                check.term().apply(operands),
            )),
            false => function.reduce(&operands.collect::<Vec<_>>()),
        };
        Some(match recursive || !values.is_empty() {
            true => program.call(program.prim("by_typing"), [formula]),
            false => formula,
        })
    }

    /// A function of the type's arguments at `values`, and of the value to check.
    fn by_cases(&mut self, id: GlobalId, arguments: &[Argument], values: &[usize]) -> Option<Term> {
        let untyped = |name| Binder::explicit(Variable::new(name), Term::built(Kind::Unknown));
        let (mut arguments, mut binders) = (arguments.to_vec(), Vec::new());
        for &at in values {
            binders.push(untyped("index"));
            arguments[at].value = binders[binders.len() - 1].variable.term();
        }
        let constructors = &self.program.data(id)?.constructors;
        let arms: Vec<Arm> = constructors
            .iter()
            .map(|&constructor| self.arm(constructor, &arguments))
            .collect();
        let is_trivial = |arm: &Arm| matches!(arm.body.kind(), Kind::Literal(_));
        if arms.iter().all(is_trivial) {
            return None;
        }
        let subject = untyped("x");
        let cases = Term::built(Kind::Match(subject.variable.term(), arms));
        binders.push(subject);
        Some(Term::lambda(&binders, cases))
    }

    fn arm(&mut self, constructor: GlobalId, arguments: &[Argument]) -> Arm {
        let program = self.program;
        let (global, fields) = (&program[constructor], program.fields(constructor));
        let count = global.parameters.len() - fields.len();
        let mut instance = Substitution::of(&global.parameters[..count], arguments);
        let (mut patterns, mut formulas) = (Vec::new(), Vec::new());
        for field in fields {
            let binder = Binder::explicit(Variable::new("x"), instance.term(&field.ty));
            instance.insert(&field.variable, binder.variable.term());
            self.stripped(&binder, &mut formulas);
            patterns.push(Pattern::Bind(binder.variable));
        }
        if let Some((owner, indices)) = program.shape(&global.outcome.result).call() {
            for (at, (index, wanted)) in indices.iter().zip(arguments).enumerate().skip(count) {
                if self.is_comparable(&program[owner].parameters[at].ty) {
                    let sides = [instance.term(&index.value), wanted.value.clone()];
                    formulas.push(program.operation(Primitive::Same, sides));
                }
            }
        }
        Arm {
            pattern: Pattern::Constructor(constructor, patterns),
            guard: None,
            body: conjunction(program, formulas.into_iter()),
        }
    }

    /// Whether an index of this type is plain data, and no type or function.
    fn is_comparable(&self, ty: &Term) -> bool {
        let shape = self.program.shape(ty);
        let has_equality = |id| {
            self.program
                .data(id)
                .is_none_or(|data| !data.without_equality)
        };
        shape.call().is_some_and(|call| has_equality(call.0))
            && !shape.any(&|part| matches!(part.kind(), Kind::Sort(_) | Kind::Arrow(..)))
    }
}
