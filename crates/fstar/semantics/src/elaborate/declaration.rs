//! Top-level declarations. One that is beyond us is still declared, with the reason.

use gainsay_base::{Diagnostic, Span};
use gainsay_fstar_syntax::{self as syntax, Declaration, DeclarationKind, Expr, Path};

use super::{Elaborator, proposition, unsupported};
use crate::contract::Contract;
use crate::primitive::Primitive;
use crate::program::{Definition, Global, GlobalId, Program};
use crate::term::*;

impl Elaborator<'_, '_> {
    pub fn declaration(&mut self, declaration: &Declaration) {
        let first = self.program().module(self.module).globals.len();
        self.loader.allowance.renew(declaration.span);
        self.declare_globals(declaration);
        let verdict = match declaration.qualifiers.preprocessed {
            true => unsupported(declaration.span, "a definition that a tactic rewrites"),
            false => self.measure_defined(declaration.span),
        };
        if let Err(problem) = verdict {
            self.give_up_defined(&problem, declaration.span);
        }
        let program = &mut self.loader.program;
        for &id in &program.modules[self.module.0].globals[first..] {
            let global = &mut program.globals[id.0 as usize];
            let reveals = matches!(
                global.definition,
                Definition::Constructor(_)
                    | Definition::Discriminator(_)
                    | Definition::Projector(..)
            );
            global.private =
                declaration.qualifiers.private || (declaration.qualifiers.abstracted && reveals);
        }
    }

    fn declare_globals(&mut self, declaration: &Declaration) {
        let span = declaration.span;
        match &declaration.kind {
            DeclarationKind::Val {
                name,
                name_span,
                signature,
            } => {
                let id = self.signature(*name, *name_span, signature);
                self.loader.program[id].extent = span;
                self.loader.program[id].measure = declaration.measures.first().copied();
                if declaration.qualifiers.assumed {
                    self.assume(id);
                }
                self.note_instance(id, declaration);
            }
            DeclarationKind::Let(group) => self.definitions(group, declaration),
            DeclarationKind::Types(definitions) => self.types(definitions, declaration),
            DeclarationKind::Axiom(name, formula) => self.axiom(*name, formula, span),
            DeclarationKind::MakePrePost(path) => self.splice(*path, span),
            DeclarationKind::Pulse(name) => {
                self.unreadable(
                    Some(*name),
                    Diagnostic::error(span, "Pulse code cannot be run"),
                    span,
                );
            }
            DeclarationKind::Unreadable(name, problem) => {
                let message = format!("{SYNTAX_ERROR}{}", problem.message);
                self.unreadable(
                    *name,
                    Diagnostic {
                        message,
                        ..problem.clone()
                    },
                    span,
                );
            }
            _ => {}
        }
    }

    pub(super) fn note_instance(&mut self, id: GlobalId, declaration: &Declaration) {
        if declaration.qualifiers.instance && !self.program().instances.contains(&id) {
            self.loader.program.instances.push(id);
        }
    }

    /// Makes a global, which no name leads to yet.
    pub(super) fn create(&mut self, name: Name, span: Span) -> GlobalId {
        let program = &mut self.loader.program;
        let id = GlobalId(program.globals.len() as u32);
        let module = &mut program.modules[self.module.0];
        module.globals.push(id);
        self.defined.push(id);
        program
            .globals
            .push(Global::new(name, span, self.module, module.scope.clone()));
        id
    }

    pub(super) fn publish(&mut self, name: Name, id: GlobalId) {
        let module = &mut self.loader.program.modules[self.module.0];
        module.names.insert(name, id);
        self.loader.program[id].opens_before = module.scope.opened.len();
    }

    /// F* reads each part of an interface just before the definition of the next `val`, and so
    /// after the `open`s that the implementation has had by then.
    pub(super) fn interleave(&mut self, id: GlobalId) {
        let Program {
            globals, modules, ..
        } = &mut self.loader.program;
        let module = &mut modules[self.module.0];
        let offered = module
            .interface
            .as_ref()
            .and_then(|names| names.get(&globals[id.0 as usize].name));
        while offered == Some(&id) && module.globals[module.interleaved] < id {
            globals[module.globals[module.interleaved].0 as usize].opens_before =
                module.scope.opened.len();
            module.interleaved += 1;
        }
    }

    pub(super) fn set_type(&mut self, id: GlobalId, ty: Term) {
        let (parameters, outcome) = self.program().flatten(&ty);
        let global = &mut self.loader.program[id];
        (global.ty, global.parameters, global.outcome) = (ty, parameters, outcome);
    }

    pub(super) fn give_up(&mut self, id: GlobalId, problem: Diagnostic, reported: bool) {
        self.set_type(id, Term::built(Kind::Unknown));
        self.loader.program[id].definition = Definition::Unusable { problem, reported };
    }

    /// Gives up on all that a declaration has defined. Constructors and the like get no report.
    fn give_up_defined(&mut self, problem: &Diagnostic, declaration: Span) {
        for id in std::mem::take(&mut self.defined) {
            let global = &mut self.loader.program[id];
            global.bulk = None;
            let (span, reported) = (global.span, global.extent == declaration);
            self.give_up(
                id,
                Diagnostic {
                    span,
                    ..problem.clone()
                },
                reported,
            );
        }
    }

    /// The `val` that a definition of `name` belongs to.
    pub(super) fn awaited(&mut self, name: Name) -> Option<GlobalId> {
        let id = self.program().find(self.module, &name)?;
        let awaits = matches!(
            self.program()[id].definition,
            Definition::Declared | Definition::Unusable { .. }
        );
        self.defined.extend(awaits.then_some(id));
        awaits.then_some(id)
    }

    fn unreadable(&mut self, name: Option<Name>, problem: Diagnostic, span: Span) {
        match name.and_then(|name| self.awaited(name)) {
            Some(id) if matches!(self.program()[id].definition, Definition::Unusable { .. }) => {}
            // A lemma needs no readable proof.
            Some(id) if self.program()[id].is_lemma() => {
                self.loader.program[id].definition = Definition::Proved;
                self.loader.program[id].extent = span;
            }
            Some(id) => {
                self.loader.program[id].definition = Definition::Opaque(problem);
                self.loader.program[id].extent = span;
            }
            None => {
                let line = self
                    .program()
                    .sources
                    .place(span)
                    .map_or(0, |place| place.line);
                let name = name.unwrap_or_else(|| format!("line {line}").into());
                let id = self.create(name, span);
                self.give_up(id, problem, true);
                self.publish(name, id);
            }
        }
    }

    fn generalised(&mut self, ty: &Term) -> Term {
        self.find_instances();
        let parameters = self.generalise(std::slice::from_ref(ty));
        self.finish(&Term::arrow(&parameters, Computation::total(ty.clone())))
    }

    fn signature(&mut self, name: Name, span: Span, written: &Expr) -> GlobalId {
        let outcome = self
            .foreign_effect(written)
            .map_or_else(|| self.computation(written), Err);
        let id = self.create(name, span);
        match outcome {
            Ok(outcome) => {
                let effect = outcome.effect;
                let ty = self.generalised(&self.closed_arrow(&[], outcome));
                self.set_type(id, ty);
                self.keep_lemma(id, effect);
            }
            Err(problem) => self.give_up(id, problem, self.deserves_report(written)),
        }
        self.publish(name, id);
        id
    }

    /// A lemma without parameters has no arrow to carry its effect.
    pub(super) fn keep_lemma(&mut self, id: GlobalId, effect: Effect) {
        if effect == Effect::Lemma {
            self.loader.program[id].outcome.effect = effect;
        }
    }

    pub(super) fn assume(&mut self, id: GlobalId) {
        let program = &mut self.loader.program;
        let primitive =
            Primitive::named(&program[id].name).filter(|_| program.module(self.module).built_in);
        let extends_order = |part: &Term| {
            program
                .as_operation(part)
                .is_some_and(|found| found.0 == Primitive::Precedes)
        };
        if let Some(primitive) = primitive {
            program[id].definition = Definition::Primitive(primitive);
            program.primitives.entry(primitive).or_insert(id);
        } else if program[id].is_lemma() && program[id].ty.any(&extends_order) {
            let problem = Diagnostic::error(program[id].span, "it is an axiom that extends `<<`");
            self.give_up(id, problem, true);
        } else if let Definition::Declared = program[id].definition {
            program[id].definition = Definition::Assumed;
        }
    }

    /// `assume Name: forall x. p` is the assumed lemma `x:_ -> Lemma p`.
    fn axiom(&mut self, name: Name, formula: &Expr, span: Span) {
        let formula = self.check(formula, &proposition());
        self.find_instances();
        let id = self.create(name, span);
        let mut formula = match formula {
            Ok(formula) => self.finish(&formula),
            Err(problem) => return self.give_up(id, problem, true),
        };
        let mut binders = Vec::new();
        while let Kind::Quantified(Quantifier::Forall, binder, body) = formula.clone().kind() {
            binders.push(binder.clone());
            formula = body.clone();
        }
        let outcome = Computation {
            effect: Effect::Lemma,
            ensures: Some((Variable::new("_"), formula)),
            ..Computation::total(self.primitive(Primitive::Unit))
        };
        self.set_type(id, self.closed_arrow(&binders, outcome));
        self.keep_lemma(id, Effect::Lemma);
        self.assume(id);
    }

    fn splice(&mut self, path: Path, span: Span) {
        let subject = self.global(path, span);
        if let Ok(subject) = subject {
            self.define_predicates(subject);
        }
        self.loader.program.modules[self.module.0]
            .splices
            .push((span, subject));
    }

    /// Defines `NAME_pre` and `NAME_post`.
    pub(super) fn define_predicates(&mut self, subject: GlobalId) -> [GlobalId; 2] {
        let contract = Contract::new(self.program(), subject);
        let (name, span) = (self.program()[subject].name, self.program()[subject].span);
        [
            ("pre", contract.pre(self.program())),
            ("post", contract.post(self.program())),
        ]
        .map(|(suffix, predicate)| {
            let name = format!("{}_{suffix}", syntax::operator::identifier_of(&name)).into();
            if let Some(own) = self.program().find(self.module, &Name::to_string(&name)) {
                return own;
            }
            let id = self.create(name, span);
            let outcome = Computation::total(self.primitive(Primitive::Bool));
            let global = &mut self.loader.program[id];
            global.ty = Term::arrow(&predicate.parameters, outcome.clone());
            (global.parameters, global.outcome) = (predicate.parameters, outcome);
            global.definition = Definition::Body(predicate.formula);
            global.extracted = true;
            self.publish(name, id);
            id
        })
    }
}

/// How the message starts for a declaration that could not be parsed.
pub const SYNTAX_ERROR: &str = "cannot be parsed: ";
