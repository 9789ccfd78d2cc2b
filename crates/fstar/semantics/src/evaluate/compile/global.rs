//! Compiles a global when it is first called: its body, and the checks of its precondition.

use super::{Compiler, UNKNOWN, is_needed, result_type};
use crate::evaluate::Word;
use crate::evaluate::code::{Code, Compiled, Guard};
use crate::primitive::Primitive;
use crate::program::{Definition, GlobalId, Program};
use crate::term::*;

impl Program {
    #[inline]
    pub(in crate::evaluate) fn compiled(&self, id: GlobalId) -> &Compiled {
        self[id].compiled.get_or_init(|| compile(self, id))
    }
}

fn compile(program: &Program, id: GlobalId) -> Compiled {
    let global = &program[id];
    let variables = global.parameters.iter().map(|binder| &binder.variable);
    let mut compiler = Compiler::new(program, variables);
    compiler.traced = !program.is_built_in(id);
    let code = compiler.definition(id);
    let holds_by_typing =
        |formula: &Term| (formula.call()).is_some_and(|call| program.is_prim(call.0, "by_typing"));
    let guards = (program.contract(id).preconditions())
        .filter(|formula| !global.extracted && !holds_by_typing(formula))
        .map(|formula| compiler.guard(id, formula))
        .collect();
    Compiled {
        routine: compiler.finish(global.parameters.len(), code),
        guards,
        sides: sides(program, id),
    }
}

/// The last two parameters of a predicate that have one inductive type.
fn sides(program: &Program, id: GlobalId) -> Option<[usize; 2]> {
    let global = &program[id];
    if !global.yields_type() && !program.is_primitive_type(&global.outcome.result, Primitive::Bool)
    {
        return None;
    }
    let ty = |slot: usize| program.inductive_head(&global.parameters[slot].ty);
    let mut typed = (0..global.parameters.len())
        .rev()
        .filter(|&slot| ty(slot).is_some());
    let right = typed.next()?;
    Some([typed.find(|&left| ty(left) == ty(right))?, right])
}

impl Compiler<'_> {
    fn definition(&mut self, id: GlobalId) -> Code {
        let global = &self.program[id];
        let arguments: Vec<Argument> = global.parameters.iter().map(Binder::argument).collect();
        match &global.definition {
            _ if global.is_lemma() => Code::Word(Word::UNIT),
            Definition::Body(body) => self.term(body),
            Definition::Constructor(_) => self.construct(id, &arguments),
            Definition::Opaque(problem) | Definition::Unusable { problem, .. } => {
                Code::Unsupported(problem.clone().into())
            }
            Definition::Assumed if self.program.has_stand_in(id) => {
                Code::StandIn(id, self.term(&result_type(&global.outcome)).into())
            }
            Definition::Assumed => Code::NamedType(id, [].into()),
            Definition::Declared | Definition::Proved => UNKNOWN,
            _ => self.call(id, &arguments, global.span),
        }
    }

    fn guard(&mut self, id: GlobalId, formula: &Term) -> Guard {
        let program = self.program;
        let mut mentioned = (program[id].parameters.iter().enumerate())
            .filter(|(_, binder)| {
                formula.mentions(&binder.variable) && is_needed(program, id, binder)
            })
            .map(|(slot, _)| slot);
        Guard {
            code: self.term(formula),
            span: formula.span,
            subject: mentioned.next().filter(|_| mentioned.next().is_none()),
        }
    }
}
