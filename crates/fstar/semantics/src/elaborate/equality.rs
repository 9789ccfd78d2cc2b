//! Spells out `==` on functions, sets and maps, and on data that holds them, where comparing how two
//! values were built would not do.

use gainsay_base::Budget;

use crate::contract::conjunction;
use crate::primitive::Primitive;
use crate::program::{GlobalId, Program};
use crate::term::*;

/// Types within types are followed no further than this.
const DEEPEST: usize = 8;
/// A type is searched no further than this. The evaluator refuses to compare what was missed.
const MOST_PARTS: u64 = 10_000;

struct Comparison<'p> {
    program: &'p Program,
    whole: &'p Term,
    /// The types that are being taken apart, each with the function that compares its values.
    enclosing: Vec<(Term, Variable)>,
}

/// What `term` says, if it is such a comparison.
pub(super) fn extensional(program: &Program, term: &Term) -> Option<Term> {
    let (relation @ (Primitive::Same | Primitive::Different), [left, right]) =
        program.as_operation(term)?
    else {
        return None;
    };
    // `===` has two type arguments, which may differ.
    let [ty, _, _] = term.spine().1 else {
        return None;
    };
    let mut comparison = Comparison {
        program,
        whole: term,
        enclosing: Vec::new(),
    };
    let same = comparison.spelled_out(&ty.value, [left.value.clone(), right.value.clone()])?;
    let formula = match relation {
        Primitive::Same => same,
        _ => program.operation(Primitive::Negation, [same]),
    };
    Some(formula.at(term.span))
}

impl Program {
    /// Whether a value of `ty` can hold a function, a set or a map, which may be built in many ways.
    pub fn compares_by_extension(&self, ty: &Term) -> bool {
        is_loose(self, ty, &mut Vec::new(), &mut Budget::new(MOST_PARTS))
    }
}

fn is_loose(program: &Program, ty: &Term, seen: &mut Vec<GlobalId>, budget: &mut Budget) -> bool {
    if budget.spend(1).is_err() {
        return false;
    }
    let shape = program.shape(ty);
    let Some((id, arguments)) = shape.call() else {
        return matches!(shape.kind(), Kind::Arrow(..));
    };
    let mut parts: Vec<&Term> = (arguments.iter().enumerate())
        .filter(|row| program.takes_type(id, row.0))
        .map(|row| &row.1.value)
        .collect();
    if let Some(data) = program.data(id).filter(|_| !seen.contains(&id)) {
        seen.push(id);
        let fields = data.constructors.iter().flat_map(|&id| program.fields(id));
        parts.extend(fields.map(|field| &field.ty));
    }
    program.is_extensional(id)
        || parts
            .iter()
            .any(|part| is_loose(program, part, seen, budget))
}

impl Comparison<'_> {
    fn same(&mut self, ty: &Term, sides: [Term; 2]) -> Term {
        self.spelled_out(ty, sides.clone()).unwrap_or_else(|| {
            let arguments = [Argument::inferred(ty.clone())]
                .into_iter()
                .chain(sides.map(Argument::explicit));
            let same = self.program.primitive(Primitive::Same);
            same.apply(arguments).at(self.whole.span)
        })
    }

    fn spelled_out(&mut self, ty: &Term, sides: [Term; 2]) -> Option<Term> {
        let program = self.program;
        if !program.compares_by_extension(ty) {
            return None;
        }
        let shape = program.shape(ty);
        if let Kind::Arrow(binder, outcome) = shape.kind() {
            return Some(self.pointwise(binder, outcome, sides));
        }
        let (id, arguments) = shape.call()?;
        if !program.is_extensional(id) {
            return self.by_cases(&shape, sides);
        }
        let inferred = arguments
            .iter()
            .map(|argument| Argument::inferred(argument.value.clone()));
        let equal = Term::global(program.find(program[id].module, "equal")?);
        let operands = inferred.chain(sides.map(Argument::explicit));
        Some(equal.apply(operands).at(self.whole.span))
    }

    fn pointwise(&mut self, binder: &Binder, outcome: &Computation, sides: [Term; 2]) -> Term {
        let results = sides.map(|side| side.apply([binder.argument()]));
        let mut formula = self.same(&outcome.result, results);
        if let Some(requires) = outcome.requires.clone() {
            formula = (self.program).operation(Primitive::Implies, [requires, formula]);
        }
        let binder = Binder::explicit(binder.variable.clone(), binder.ty.clone());
        let everywhere = Kind::Quantified(Quantifier::Forall, binder, formula);
        Substitution::default().term(&Term::new(everywhere, self.whole.span))
    }

    fn by_cases(&mut self, ty: &Term, sides: [Term; 2]) -> Option<Term> {
        let program = self.program;
        let (id, arguments) = ty.call()?;
        let data = program.data(id)?;
        let parameters = arguments.get(..data.parameters)?;
        let is_same_type = |row: &&(Term, Variable)| {
            row.0.call().is_some_and(|(outer, given)| {
                let is_copy = |at: usize| given[at].value.is_copy_of(&parameters[at].value);
                outer == id && (0..parameters.len()).all(is_copy)
            })
        };
        if let Some((_, compare)) = self.enclosing.iter().find(is_same_type) {
            return Some(compare.term().apply(sides.map(Argument::explicit)));
        }
        if self.enclosing.len() >= DEEPEST {
            return None;
        }
        let compare = Variable::new("same");
        self.enclosing.push((ty.clone(), compare.clone()));
        let constructors = data.constructors.iter();
        let mut arms: Vec<Arm> = constructors.map(|&id| self.arm(id, parameters)).collect();
        self.enclosing.pop();
        if arms.len() > 1 {
            arms.push(Arm {
                pattern: Pattern::wildcard(),
                guard: None,
                body: Term::boolean(false),
            });
        }
        let is_recursive = arms.iter().any(|arm| arm.body.mentions(&compare));
        let cases = |sides| {
            let both = program.call(program.prim("Mktuple2"), sides);
            Term::built(Kind::Match(both, arms))
        };
        if !is_recursive {
            return Some(cases(sides));
        }
        let binders = ["x", "y"].map(|name| Binder::explicit(Variable::new(name), ty.clone()));
        let body = cases(binders.each_ref().map(|binder| binder.variable.term()));
        let call = compare.term().apply(sides.map(Argument::explicit));
        let definition = (compare, Term::lambda(&binders, body));
        Some(Term::built(Kind::LetRec(vec![definition], call)))
    }

    /// The case in which both sides have this constructor.
    fn arm(&mut self, constructor: GlobalId, parameters: &[Argument]) -> Arm {
        let program = self.program;
        let mut instance = Substitution::of(&program[constructor].parameters, parameters);
        let (mut patterns, mut formulas) = ([Vec::new(), Vec::new()], Vec::new());
        for field in program.fields(constructor) {
            let sides = ["x", "y"].map(Variable::new);
            let ty = instance.term(&field.ty);
            formulas.push(self.same(&ty, sides.each_ref().map(Variable::term)));
            instance.insert(&field.variable, sides[0].term());
            for (patterns, side) in patterns.iter_mut().zip(sides) {
                patterns.push(Pattern::Bind(side));
            }
        }
        let sides = patterns.map(|fields| Pattern::Constructor(constructor, fields));
        Arm {
            pattern: Pattern::Constructor(program.prim("Mktuple2"), sides.into()),
            guard: None,
            body: conjunction(program, formulas.into_iter()),
        }
    }
}
