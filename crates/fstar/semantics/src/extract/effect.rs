//! What F* asks of a predicate's own type: a precondition if it is partial, and a ghost effect.

use crate::contract::base_type;
use crate::primitive::Primitive;
use crate::program::{Definition, Program};
use crate::term::*;

pub(super) fn is_partial(program: &Program, formula: &Term) -> bool {
    formula.any(&|term| match term.kind() {
        Kind::Global(id) => match program[*id].definition {
            Definition::Primitive(primitive) => matches!(
                primitive,
                Primitive::Divide | Primitive::Remainder | Primitive::Pow2
            ),
            Definition::Projector(..) => true,
            _ => program.contract(*id).preconditions().next().is_some(),
        },
        // A `nat` with its refinement stripped may have to go into a `list nat`.
        Kind::Apply(head, arguments) => {
            let hides_refinement = |argument: &Argument| {
                let head = |ty: &Term| ty.call().map(|call| call.0);
                head(&base_type(program, &argument.value)) != head(&argument.value)
            };
            matches!(head.kind(), Kind::Variable(_))
                || (program.as_operation(term).is_none() && arguments.iter().any(hides_refinement))
        }
        Kind::Match(..) | Kind::Refine(..) => true,
        _ => false,
    })
}

pub(super) fn is_ghost(program: &Program, formula: &Term, parameters: &[Binder]) -> bool {
    let ghost_parameter = |binder: &Binder| {
        formula.mentions(&binder.variable) && program.flatten(&binder.ty).1.effect == Effect::Ghost
    };
    parameters.iter().any(ghost_parameter)
        || formula.any(&|term| match term.kind() {
            Kind::Global(id) => match &program[*id] {
                global if global.outcome.effect == Effect::Ghost => true,
                // F* infers the effect of a definition that states none.
                global if let Definition::Body(body) = &global.definition => {
                    global.infers_effect && !global.recursive && is_ghost(program, body, &[])
                }
                _ => false,
            },
            _ => false,
        })
}
