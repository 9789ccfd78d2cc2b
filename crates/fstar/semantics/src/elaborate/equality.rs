//! Spells out `==` on functions, sets and maps, and on data that holds them, where comparing how two
//! values were built would not do.

use crate::contract::conjunction;
use crate::primitive::Primitive;
use crate::program::{GlobalId, Program};
use crate::term::*;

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
    let same = spelled_out(
        program,
        &ty.value,
        [left.value.clone(), right.value.clone()],
        term,
    )?;
    let formula = match relation {
        Primitive::Same => same,
        _ => program.operation(Primitive::Negation, [same]),
    };
    Some(formula.at(term.span))
}

fn same(program: &Program, ty: &Term, sides: [Term; 2], whole: &Term) -> (Term, bool) {
    match spelled_out(program, ty, sides.clone(), whole) {
        Some(formula) => (formula, true),
        None => {
            let arguments = [Argument::inferred(ty.clone())]
                .into_iter()
                .chain(sides.map(Argument::explicit));
            (
                program
                    .primitive(Primitive::Same)
                    .apply(arguments)
                    .at(whole.span),
                false,
            )
        }
    }
}

fn spelled_out(program: &Program, ty: &Term, sides: [Term; 2], whole: &Term) -> Option<Term> {
    let shape = program.shape(ty);
    if let Kind::Arrow(binder, outcome) = shape.kind() {
        let results = sides.map(|side| side.apply([binder.argument()]));
        let mut formula = same(program, &outcome.result, results, whole).0;
        if let Some(requires) = outcome.requires.clone() {
            formula = program.operation(Primitive::Implies, [requires, formula]);
        }
        let binder = Binder::explicit(binder.variable.clone(), binder.ty.clone());
        let everywhere = Term::new(
            Kind::Quantified(Quantifier::Forall, binder, formula),
            whole.span,
        );
        return Some(Substitution::default().term(&everywhere));
    }
    let (id, arguments) = shape.call()?;
    if program.is_extensional(id) {
        let inferred = arguments
            .iter()
            .map(|argument| Argument::inferred(argument.value.clone()));
        let equal = Term::global(program.find(program[id].module, "equal")?);
        return Some(
            equal
                .apply(inferred.chain(sides.map(Argument::explicit)))
                .at(whole.span),
        );
    }
    let data = program
        .data(id)
        .filter(|_| !program.is_recursive_type(id))?;
    let (mut arms, needed): (Vec<Arm>, Vec<bool>) = data
        .constructors
        .iter()
        .map(|&constructor| {
            arm(
                program,
                constructor,
                &arguments[..data.parameters.min(arguments.len())],
                whole,
            )
        })
        .unzip();
    if arms.len() > 1 {
        arms.push(Arm {
            pattern: Pattern::wildcard(),
            guard: None,
            body: Term::boolean(false),
        });
    }
    needed.contains(&true).then(|| {
        Term::built(Kind::Match(
            program.call(program.prim("Mktuple2"), sides),
            arms,
        ))
    })
}

/// The case in which both sides have this constructor, and whether a field had to be spelled out.
fn arm(
    program: &Program,
    constructor: GlobalId,
    parameters: &[Argument],
    whole: &Term,
) -> (Arm, bool) {
    let mut instance = Substitution::of(&program[constructor].parameters, parameters);
    let (mut patterns, mut formulas, mut needed) = ([Vec::new(), Vec::new()], Vec::new(), false);
    for field in program.fields(constructor) {
        let sides = ["x", "y"].map(Variable::new);
        let (formula, spelled) = same(
            program,
            &instance.term(&field.ty),
            sides.each_ref().map(Variable::term),
            whole,
        );
        instance.insert(&field.variable, sides[0].term());
        formulas.push(formula);
        needed |= spelled;
        for (patterns, side) in patterns.iter_mut().zip(sides) {
            patterns.push(Pattern::Bind(side));
        }
    }
    let sides = patterns.map(|fields| Pattern::Constructor(constructor, fields));
    let pattern = Pattern::Constructor(program.prim("Mktuple2"), sides.into());
    (
        Arm {
            pattern,
            guard: None,
            body: conjunction(program, formulas.into_iter()),
        },
        needed,
    )
}
