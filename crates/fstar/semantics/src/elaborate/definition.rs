//! Top-level `let`s: their types, inferred where no `val` gave them, and their bodies.

use gainsay_base::Span;
use gainsay_fstar_syntax::{self as syntax, Declaration};

use super::{Elaborated, Elaborator};
use crate::program::{Definition, GlobalId};
use crate::term::*;

/// Passes new type parameters to the calls within a recursive group, which were read without.
struct Instantiation<'g> {
    group: &'g [GlobalId],
    parameters: &'g [Binder],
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

/// `ty` with the variables of `function`, which are those that its inferred parts mention.
pub(super) fn over_parameters_of(function: &Term, ty: &Term) -> Term {
    match (function.kind(), ty.kind()) {
        (Kind::Lambda(own, body), Kind::Arrow(declared, outcome)) => {
            let mut renaming = Substitution::default();
            renaming.insert(&declared.variable, own.variable.term());
            let mut outcome = renaming.computation(outcome);
            outcome.result = over_parameters_of(body, &outcome.result);
            let binder = Binder {
                variable: own.variable.clone(),
                ..declared.clone()
            };
            Term::new(Kind::Arrow(binder, outcome), ty.span)
        }
        _ => ty.clone(),
    }
}

impl Elaborator<'_, '_> {
    pub(super) fn definitions(&mut self, group: &syntax::Bindings, declaration: &Declaration) {
        let mut members = Vec::new();
        let mut inferred = Vec::new();
        for binding in &group.bindings {
            let id = self.awaited(binding.name).unwrap_or_else(|| {
                let id = self.infer_header(binding);
                inferred.push(id);
                id
            });
            if !inferred.contains(&id) {
                self.interleave(id);
                // What was abstract when the `val` was read may now be known to be a function.
                let effect = self.program()[id].outcome.effect;
                self.set_type(id, self.finish(&self.program()[id].ty));
                self.keep_lemma(id, effect);
            }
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
        self.find_instances();
        let types: Vec<Term> = inferred
            .iter()
            .map(|&id| self.program()[id].ty.clone())
            .collect();
        let parameters = self.generalise(&types);
        for (&id, ty) in inferred.iter().zip(types) {
            let effect = self.program()[id].outcome.effect;
            let ty = match members.iter().zip(&bodies).find(|row| *row.0 == id) {
                Some((_, Some(Ok(body)))) => over_parameters_of(body, &self.solved(&ty)),
                _ => ty,
            };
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
            match body.map(|body| body.map(|body| self.finish(&body))) {
                Some(Ok(body)) => {
                    let global = &self.program()[id];
                    let may_unfold = global.yields_type() || global.parameters.is_empty();
                    if may_unfold && !inferred.contains(&id) {
                        self.loader.program[id].recursive |= self.is_circular(id, &body);
                    }
                    self.define(id, Term::lambda(own, instantiation.term(&body)))
                }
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
            self.note_instance(id, declaration);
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
                // A written type pins down the implicit parameters that it mentions.
                let has_no_types = binding
                    .parameters
                    .iter()
                    .all(|each| each.annotation.is_none());
                let unannotated = |parameter: &syntax::Parameter| {
                    parameter.annotation.is_none()
                        && (!parameter.implicit || binding.result.is_none() && has_no_types)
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
        let (ty, is_type) = (
            global.ty.clone(),
            global.yields_type() || global.infers_effect && global.parameters.is_empty(),
        );
        self.asserts_annotations =
            !(is_type || global.loosely_typed || self.program().module(self.module).built_in);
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
}
