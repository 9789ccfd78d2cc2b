//! Top-level declarations. One that is beyond us is still declared, with the reason.

use gainsay_base::{Diagnostic, Span};
use gainsay_fstar_syntax::{self as syntax, Declaration, DeclarationKind, Expr, Path};

use super::{Elaborated, Elaborator, proposition};
use crate::contract::Contract;
use crate::primitive::Primitive;
use crate::program::{Definition, Global, GlobalId};
use crate::term::*;

/// Passes new type parameters to the calls within a recursive group, which were read without.
pub(super) struct Instantiation<'g> {
    pub group: &'g [GlobalId],
    pub parameters: &'g [Binder],
}

impl Rewrite for Instantiation<'_> {
    fn term(&mut self, term: &Term) -> Term {
        match term.kind() {
            Kind::Global(id) if self.group.contains(id) => {
                let variables = self.parameters.iter().map(|binder| binder.variable.term());
                term.clone().apply(variables.map(Argument::inferred))
            }
            _ => self.descend(term),
        }
    }
}

impl Elaborator<'_, '_> {
    pub fn declaration(&mut self, declaration: &Declaration) {
        let span = declaration.span;
        match &declaration.kind {
            DeclarationKind::Val {
                name,
                name_span,
                assumed,
                signature,
            } => {
                let id = self.signature(*name, *name_span, signature);
                self.loader.program[id].extent = span;
                self.loader.program[id].measure = declaration.measures.first().copied();
                if *assumed {
                    self.assume(id);
                }
            }
            DeclarationKind::Let(group) => self.definitions(group, declaration),
            DeclarationKind::Types {
                definitions,
                without_equality,
            } => self.types(definitions, *without_equality, declaration),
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

    /// Makes a global, which no name leads to yet.
    pub(super) fn create(&mut self, name: Name, span: Span) -> GlobalId {
        let program = &mut self.loader.program;
        let id = GlobalId(program.globals.len() as u32);
        let module = &mut program.modules[self.module.0];
        module.globals.push(id);
        program
            .globals
            .push(Global::new(name, span, self.module, module.scope.clone()));
        id
    }

    pub(super) fn publish(&mut self, name: Name, id: GlobalId) {
        self.loader.program.modules[self.module.0]
            .names
            .insert(name, id);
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

    /// The `val` that a definition of `name` belongs to.
    pub(super) fn awaited(&self, name: Name) -> Option<GlobalId> {
        let id = self.program().find(self.module, &name)?;
        let awaits = matches!(
            self.program()[id].definition,
            Definition::Declared | Definition::Unusable { .. }
        );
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
    fn keep_lemma(&mut self, id: GlobalId, effect: Effect) {
        if effect == Effect::Lemma {
            self.loader.program[id].outcome.effect = effect;
        }
    }

    pub(super) fn assume(&mut self, id: GlobalId) {
        let program = &mut self.loader.program;
        let primitive =
            Primitive::named(&program[id].name).filter(|_| program.module(self.module).built_in);
        if let Some(primitive) = primitive {
            program[id].definition = Definition::Primitive(primitive);
            program.primitives.entry(primitive).or_insert(id);
        } else if let Definition::Declared = program[id].definition {
            program[id].definition = Definition::Assumed;
        }
    }

    /// `assume Name: forall x. p` is the assumed lemma `x:_ -> Lemma p`.
    fn axiom(&mut self, name: Name, formula: &Expr, span: Span) {
        let formula = self.check(formula, &proposition());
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

    pub(super) fn definitions(&mut self, group: &syntax::Bindings, declaration: &Declaration) {
        let mut members = Vec::new();
        let mut inferred = Vec::new();
        for binding in &group.bindings {
            let id = self.awaited(binding.name).unwrap_or_else(|| {
                let id = self.infer_header(binding);
                inferred.push(id);
                id
            });
            let within = |span: &&Span| {
                binding.span.start < span.start && span.start < binding.body.span.start
            };
            let global = &mut self.loader.program[id];
            global.extent = declaration.span;
            global.recursive = group.recursive;
            global.measure = declaration
                .measures
                .iter()
                .find(within)
                .copied()
                .or(global.measure);
            if group.recursive {
                self.publish(binding.name, id);
            }
            members.push(id);
        }
        let bodies: Vec<_> = members
            .iter()
            .zip(&group.bindings)
            .map(|(&id, binding)| self.body(id, binding))
            .collect();
        let types: Vec<Term> = inferred
            .iter()
            .map(|&id| self.program()[id].ty.clone())
            .collect();
        let parameters = self.generalise(&types);
        for (&id, ty) in inferred.iter().zip(types) {
            let effect = self.program()[id].outcome.effect;
            self.set_type(
                id,
                self.finish(&Term::arrow(&parameters, Computation::total(ty))),
            );
            self.keep_lemma(id, effect);
        }
        for ((&id, binding), body) in members.iter().zip(&group.bindings).zip(bodies) {
            let own = if inferred.contains(&id) {
                &parameters[..]
            } else {
                &[]
            };
            let mut instantiation = Instantiation {
                group: &inferred,
                parameters: &parameters,
            };
            match body {
                Some(Ok(body)) => self.define(
                    id,
                    Term::lambda(own, instantiation.term(&self.finish(&body))),
                ),
                Some(Err(problem)) if inferred.contains(&id) && binding.result.is_none() => {
                    self.give_up(id, problem, false)
                }
                Some(Err(problem)) => {
                    self.loader.program[id].definition = Definition::Opaque(problem)
                }
                None if self.program()[id].is_lemma() => {
                    self.loader.program[id].definition = Definition::Proved
                }
                None => {}
            }
            self.publish(binding.name, id);
        }
    }

    fn infer_header(&mut self, binding: &syntax::Binding) -> GlobalId {
        let foreign = binding
            .result
            .as_ref()
            .and_then(|result| self.foreign_effect(result));
        let header = foreign.map_or_else(|| self.header(binding), Err);
        let id = self.create(binding.name, binding.span);
        match header {
            Ok((ty, effect)) => {
                self.set_type(id, ty);
                self.keep_lemma(id, effect);
                self.loader.program[id].infers_effect = binding.result.is_none();
                let unannotated = |parameter: &syntax::Parameter| {
                    parameter.annotation.is_none()
                        && !parameter.implicit
                        && matches!(parameter.pattern.kind, syntax::PatternKind::Variable(_))
                };
                self.loader.program[id].loosely_typed = binding.parameters.iter().any(unannotated)
                    || (binding.parameters.is_empty()
                        && binding.result.is_none()
                        && binding.name != "_");
            }
            Err(problem) => {
                let reported = binding
                    .result
                    .as_ref()
                    .is_some_and(|result| self.deserves_report(result));
                self.give_up(id, problem, reported);
            }
        }
        id
    }

    /// Nothing for a proof, or for a definition whose type is unknown.
    fn body(&mut self, id: GlobalId, binding: &syntax::Binding) -> Option<Elaborated<Term>> {
        let global = &self.program()[id];
        if global.is_lemma() || matches!(global.definition, Definition::Unusable { .. }) {
            return None;
        }
        let ty = global.ty.clone();
        Some(self.lambda(
            &binding.parameters,
            binding.result.as_ref(),
            &binding.body,
            &ty,
        ))
    }

    fn define(&mut self, id: GlobalId, function: Term) {
        // The type may mention synonyms that were abstract when its `val` was read.
        self.set_type(id, self.program()[id].ty.clone());
        let mut function = &function;
        let mut substitution = Substitution::default();
        let mut parameters = self.program()[id].parameters.iter().peekable();
        let mut names = Vec::new();
        while let (Kind::Lambda(binder, inner), Some(parameter)) =
            (function.kind(), parameters.peek())
        {
            substitution.insert(&binder.variable, parameter.variable.term());
            names.push(binder.variable.name());
            function = inner;
            parameters.next();
        }
        let body = substitution
            .term(function)
            .apply(parameters.map(Binder::argument));
        let global = &mut self.loader.program[id];
        global.written_names = names;
        global.definition = Definition::Body(body);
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
