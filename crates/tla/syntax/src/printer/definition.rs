//! Prints definitions, and the other units that a `LET` may hold.

use super::Writer;
use crate::{
    Annotation, Binder, Definition, ExprKind, Fixity, Form, Instance, Name, Parameter, Symbol, Unit,
};

impl Writer<'_> {
    /// The `RECURSIVE` declaration and each definition, with `ending` after each.
    pub(super) fn definitions<'d>(
        &mut self,
        definitions: impl Iterator<Item = &'d Definition> + Clone,
        ending: &str,
    ) {
        let is_recursive = |definition: &&Definition| definition.form == Form::Recursive;
        let mut recursive = definitions.clone().filter(is_recursive).peekable();
        if recursive.peek().is_some() {
            self.text("RECURSIVE ");
            self.separated(recursive, ", ", |writer, definition| {
                writer.declaration(definition.name, definition.parameters.len());
            });
            self.text(ending);
        }
        for definition in definitions {
            self.definition(definition);
            self.text(ending);
        }
    }

    fn definition(&mut self, definition: &Definition) {
        if let Some(annotation) = &definition.annotation
            && self.style.annotations
        {
            self.annotation(annotation);
        }
        match (definition.form, &definition.body.kind) {
            (Form::Function, ExprKind::Bind(Binder::Function, bounds, body)) => {
                self.name(definition.name);
                self.text("[");
                self.bounds(bounds);
                self.after("] == ", body);
            }
            _ => {
                self.heading(definition.name, &definition.parameters, Self::parameter);
                self.after(" == ", &definition.body);
            }
        }
    }

    fn annotation(&mut self, annotation: &Annotation) {
        self.text("(* @type: ");
        // No type has a `*`, and beside a parenthesis one would open or close a comment.
        let is_gap = |character: char| character.is_whitespace() || character == '*';
        let words = annotation.text.split(is_gap);
        self.separated(words.filter(|word| !word.is_empty()), " ", Self::text);
        self.text("; *) ");
    }

    /// `F(a, b)`, `a + b`, `-. a` or `a ^+`.
    fn heading<T>(&mut self, name: Name, parameters: &[T], mut write: impl FnMut(&mut Self, &T)) {
        let name = self.renamed(name);
        let (before, after) = match (Symbol::named(name), parameters) {
            (Some(symbol), [only]) if symbol.fixity == Fixity::Prefix => (None, Some(only)),
            (Some(_), [only]) => (Some(only), None),
            (Some(_), [left, right]) => (Some(left), Some(right)),
            _ => {
                self.text(&name);
                return self.parenthesised(parameters, write);
            }
        };
        if let Some(parameter) = before {
            write(self, parameter);
            self.text(" ");
        }
        self.text(&name);
        if let Some(parameter) = after {
            self.text(" ");
            write(self, parameter);
        }
    }

    pub(super) fn parameter(&mut self, parameter: &Parameter) {
        self.declaration(parameter.name, parameter.arity);
    }

    fn declaration(&mut self, name: Name, arity: usize) {
        match arity {
            0 => self.name(name),
            _ => self.heading(name, &vec!["_"; arity], |writer, blank| writer.text(blank)),
        }
    }

    pub(super) fn local_unit(&mut self, unit: &Unit) {
        match unit {
            Unit::Definition(_, definition) => self.definition(definition),
            Unit::Instance(_, instance) => self.instance(instance),
            Unit::Recursive(declarations) => {
                self.text("RECURSIVE ");
                self.separated(declarations, ", ", |writer, declaration| {
                    writer.declaration(declaration.name, declaration.arity);
                });
            }
            // A `LET` holds no other unit.
            _ => {}
        }
    }

    fn instance(&mut self, instance: &Instance) {
        if let Some((name, _)) = instance.name {
            self.heading(name, &instance.parameters, Self::parameter);
            self.text(" == ");
        }
        self.text("INSTANCE ");
        self.text(&instance.module);
        if !instance.substitutions.is_empty() {
            self.text(" WITH ");
        }
        self.separated(&instance.substitutions, ", ", |writer, substitution| {
            writer.text(&substitution.name);
            writer.after(" <- ", &substitution.value);
        });
    }
}
