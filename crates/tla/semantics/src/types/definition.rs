//! The types of definitions: annotations, recursion and generalisation.

use std::borrow::Borrow;
use std::sync::Arc;

use gainsay_base::{Diagnostic, Span};
use gainsay_tla_syntax::{Annotation, Definition, Expr, ExprKind, Form, Name, Parameter};
use rustc_hash::FxHashMap;

use super::Type;
use super::inference::{Discoveries, Frame, Inference, Inferred, Scheme};
use super::term::function;

/// Splits definitions into the shortest runs in which none calls one of a later run.
pub(super) fn groups<D: Borrow<Definition>>(definitions: &[D]) -> Vec<Vec<&Definition>> {
    let numbered = || definitions.iter().map(D::borrow).enumerate();
    let recursive: FxHashMap<Name, usize> = numbered()
        .filter(|(_, definition)| definition.form == Form::Recursive)
        .map(|(position, definition)| (definition.name, position))
        .collect();
    let last_recursive = recursive.values().max().copied().unwrap_or(0);
    let (mut groups, mut group, mut end) = (Vec::new(), Vec::new(), 0);
    for (position, definition) in numbered() {
        if position < last_recursive {
            definition.body.walk(&mut |expr| {
                if let ExprKind::Call(name, _) = &expr.kind {
                    end = end.max(recursive.get(name).copied().unwrap_or(0));
                }
            });
        }
        group.push(definition);
        if position >= end {
            groups.push(std::mem::take(&mut group));
        }
    }
    groups
}

impl Inference {
    pub(super) fn local_definitions(&mut self, definitions: &[Definition]) -> Inferred<()> {
        for group in groups(definitions) {
            for (definition, scheme) in group.iter().zip(self.group(&group)?) {
                self.declare(definition.name, scheme);
            }
        }
        Ok(())
    }

    /// Infers definitions that may call each other. It declares none of them.
    pub(super) fn group(&mut self, group: &[&Definition]) -> Inferred<Vec<Scheme>> {
        self.generalised(|this| {
            let mut signatures = Vec::new();
            for definition in group {
                signatures.push(this.open_signature(definition, group.len())?);
            }
            for (definition, signature) in group.iter().zip(&signatures) {
                this.body(&definition.parameters, &definition.body, signature)?;
            }
            this.decide_all(|| format!("put a `@type` annotation before {}", listed(group)))?;
            let mut resolved = Vec::new();
            for (definition, signature) in group.iter().zip(&signatures) {
                let signature = this.resolve(signature, definition.span)?;
                this.compare_with_annotation(definition, &signature)?;
                resolved.push(signature);
            }
            Ok(resolved)
        })
    }

    /// Apalache reads a `LAMBDA` as a `LET`, so its context tells it nothing.
    pub(super) fn lambda(
        &mut self,
        parameters: &[Parameter],
        body: &Expr,
        span: Span,
    ) -> Inferred<Type> {
        let schemes = self.generalised(|this| {
            let signature = this.blank_signature(parameters);
            this.body(parameters, body, &signature)?;
            this.decide_all(|| "replace the LAMBDA by a LET with a `@type` annotation".into())?;
            Ok(vec![this.resolve(&signature, span)?])
        })?;
        Ok(self.instantiate(&schemes[0]))
    }

    /// Runs `infer` in a frame of its own, and generalises the resolved types that it returns.
    pub(super) fn generalised(
        &mut self,
        infer: impl FnOnce(&mut Self) -> Inferred<Vec<Type>>,
    ) -> Inferred<Vec<Scheme>> {
        self.decide_some()?;
        let first_inner = self.unifier.next_variable();
        let inner = Frame {
            first_variable: first_inner,
            reviewed: self.unifier.mark(),
            letters: self.frame.letters.clone(),
            ..Frame::default()
        };
        let outer = std::mem::replace(&mut self.frame, inner);
        let mark = self.unifier.mark();
        self.unifier.level += 1;
        let types = self.scoped(infer);
        self.unifier.level -= 1;
        self.frame = outer;
        if self.discoveries == Discoveries::Forgotten {
            self.unifier.undo(mark);
        }
        let is_generic = |variable: &u32| match self.discoveries {
            Discoveries::Kept => self.unifier.is_local(*variable),
            // Apalache spares only the variables that the definition just outside has met.
            Discoveries::Forgotten => {
                let is_of_frame = (self.frame.first_variable..first_inner).contains(variable);
                !is_of_frame && !self.frame.met.contains(variable)
            }
        };
        let scheme = |ty: Type| Scheme {
            generic: Arc::new(ty.variables().into_iter().filter(is_generic).collect()),
            ty,
        };
        Ok(types?.into_iter().map(scheme).collect())
    }

    /// What is known of a definition before its body is read. Recursive calls see this.
    fn open_signature(&mut self, definition: &Definition, group_size: usize) -> Inferred<Type> {
        let signature = self.blank_signature(&definition.parameters);
        let mut scheme = Scheme::exactly(signature.clone());
        if let Some(annotation) = &definition.annotation {
            // The members of a group have letters of their own.
            if group_size > 1 && self.unifier.level == 1 {
                self.frame.letters.clear();
            }
            let written = self.annotated(annotation)?.renamed(&mut |letter| {
                *(self.frame.letters.entry(letter)).or_insert_with(|| self.unifier.variable())
            });
            self.meet(&written, annotation.span)?;
            self.fit(&written, &signature, annotation, definition.name)?;
            if definition.form != Form::Function {
                let own = |variable: &u32| *variable >= self.frame.first_variable;
                let generic = Arc::new(written.variables().into_iter().filter(own).collect());
                scheme = Scheme {
                    ty: written,
                    generic,
                };
            }
        }
        if let (Form::Function, Type::Operator(_, result)) = (definition.form, &signature) {
            let any_function = function(self.unifier.fresh(), self.unifier.fresh());
            self.expect(result, &any_function, definition.span)?;
        }
        if definition.form != Form::Operator || group_size > 1 {
            self.declare(definition.name, scheme);
        }
        Ok(signature)
    }

    /// An annotation as the type of an operator: `T` is short for `() => T`.
    pub(super) fn annotated(&self, annotation: &Annotation) -> Inferred<Type> {
        Ok(match self.aliases.read(annotation)? {
            operator @ Type::Operator(..) => operator,
            value => Type::Operator([].into(), value.into()),
        })
    }

    /// Requires that an annotation has the parameters of the `blank` signature.
    pub(super) fn fit(
        &mut self,
        written: &Type,
        blank: &Type,
        annotation: &Annotation,
        name: Name,
    ) -> Inferred<()> {
        if self.unifier.unify(blank, written).is_ok() {
            return Ok(());
        }
        let message = format!("this type does not fit the parameters of `{name}`");
        let help = format!("it must have the form `{}`", blank.canonical());
        let error = Diagnostic::error(annotation.span, message);
        Err(error.with_help(help).into())
    }

    fn blank_signature(&mut self, parameters: &[Parameter]) -> Type {
        let blank = |parameter: &Parameter| match parameter.arity {
            0 => self.unifier.fresh(),
            arity => self.blank_operator(arity),
        };
        let parameters = parameters.iter().map(blank).collect();
        Type::Operator(parameters, self.unifier.fresh().into())
    }

    pub(super) fn blank_operator(&mut self, arity: usize) -> Type {
        let parameters = (0..arity).map(|_| self.unifier.fresh()).collect();
        Type::Operator(parameters, self.unifier.fresh().into())
    }

    fn body(&mut self, parameters: &[Parameter], body: &Expr, signature: &Type) -> Inferred<()> {
        let Type::Operator(types, result) = signature else {
            return self.check(body, signature);
        };
        self.scoped(|this| {
            for (parameter, ty) in parameters.iter().zip(types.iter()) {
                this.declare(parameter.name, Scheme::exactly(ty.clone()));
            }
            this.check(body, result)
        })
    }

    /// As in Apalache, an annotation that promises too much is narrowed, with a warning.
    fn compare_with_annotation(&mut self, definition: &Definition, found: &Type) -> Inferred<()> {
        let Some(annotation) = &definition.annotation else {
            return Ok(());
        };
        let is_own =
            |letter: &u32| self.frame.letters.get(letter) >= Some(&self.frame.first_variable);
        let written = self.annotated(annotation)?;
        let found = found.canonical();
        if written.variables().iter().all(is_own) && written.canonical() != found {
            let name = definition.name;
            let message =
                format!("this annotation is too general: `{name}` has the type `{found}`");
            let warning = Diagnostic::warning(annotation.span, message);
            self.warnings.push(warning);
        }
        Ok(())
    }
}

fn listed(group: &[&Definition]) -> String {
    let names: Vec<_> = group
        .iter()
        .map(|each| format!("`{}`", each.name))
        .collect();
    names.join(" and ")
}
