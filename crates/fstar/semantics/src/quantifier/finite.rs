//! The values of a small finite type, spelled out.

use crate::contract::stripped;
use crate::primitive::Primitive;
use crate::program::Program;
use crate::term::*;

/// Beyond this many values, a finite type is not spelled out.
const MOST_VALUES: usize = 256;

/// Every value of a type that is built from booleans and unrefined constructors alone.
pub(super) fn finite_values(program: &Program, ty: &Term, depth: usize) -> Option<Vec<Term>> {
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
