//! From annotations to types, with every `@typeAlias` expanded.

use gainsay_base::{Diagnostic, Span};
use gainsay_tla_syntax::{Annotation, Expr, ExprKind, Name};
use rustc_hash::FxHashMap;

use super::Type;
use super::limits::Walk;
use super::parse::{self, ParseError};
use crate::Spec;

pub(super) struct Aliases(FxHashMap<Name, Type>);

/// Rewrites the annotations so that each can be printed without the aliases.
pub fn expand_aliases(spec: &mut Spec) -> Result<(), Diagnostic> {
    if spec.type_aliases.is_empty() {
        return Ok(());
    }
    let aliases = Aliases::of(spec)?;
    let declarations = spec.constants.iter_mut().chain(&mut spec.variables);
    let mut annotations: Vec<_> = declarations.map(|each| &mut each.annotation).collect();
    let mut bodies = Vec::new();
    for definition in spec.definitions.iter_mut() {
        annotations.push(&mut definition.annotation);
        bodies.push(&mut definition.body);
    }
    bodies.extend(&mut spec.assumptions);
    while let Some(expr) = bodies.pop() {
        take_apart(expr, &mut annotations, &mut bodies);
    }
    for annotation in annotations.into_iter().flatten() {
        annotation.text = aliases.read(annotation)?.to_string();
    }
    spec.type_aliases.clear();
    Ok(())
}

fn take_apart<'a>(
    expr: &'a mut Expr,
    annotations: &mut Vec<&'a mut Option<Annotation>>,
    children: &mut Vec<&'a mut Expr>,
) {
    match expr.kind {
        ExprKind::Let(ref mut definitions, ref mut body) => {
            for definition in definitions {
                annotations.push(&mut definition.annotation);
                children.push(&mut definition.body);
            }
            children.push(body);
        }
        _ => expr.for_each_child_mut(|child| children.push(child)),
    }
}

impl Aliases {
    pub(super) fn of(spec: &Spec) -> Result<Aliases, Diagnostic> {
        let mut aliases = FxHashMap::default();
        for annotation in &spec.type_aliases {
            let parsed = parse::alias(&annotation.text);
            let (name, meaning) = parsed.map_err(|error| located(annotation, error))?;
            if *aliases.entry(name).or_insert_with(|| meaning.clone()) != meaning {
                let message = format!("the alias `{name}` already stands for another type");
                return Err(Diagnostic::error(annotation.span, message));
            }
        }
        Ok(Aliases(aliases))
    }

    pub(super) fn read(&self, annotation: &Annotation) -> Result<Type, Diagnostic> {
        let written = Type::parse(&annotation.text).map_err(|error| located(annotation, error))?;
        self.expand(&written, &mut Vec::new(), &mut Walk::default(), 0)
            .map_err(|message| Diagnostic::error(annotation.span, message))
    }

    fn expand(
        &self,
        written: &Type,
        enclosing: &mut Vec<Name>,
        walk: &mut Walk,
        depth: usize,
    ) -> Result<Type, String> {
        walk.visit(depth).map_err(|limit| limit.to_string())?;
        let Type::Uninterpreted(name) = written else {
            return written.map_parts(|part| self.expand(part, enclosing, walk, depth + 1));
        };
        match self.0.get(name) {
            Some(_) if enclosing.contains(name) => {
                Err(format!("the alias `{name}` is defined in terms of itself"))
            }
            Some(meaning) => {
                enclosing.push(*name);
                let expanded = self.expand(meaning, enclosing, walk, depth + 1);
                enclosing.pop();
                expanded
            }
            None if name.starts_with('$') => Err(format!("no @typeAlias defines `{name}`")),
            None => Ok(written.clone()),
        }
    }
}

fn located(annotation: &Annotation, error: ParseError) -> Diagnostic {
    let mut span: Span = annotation.span;
    if annotation.text.len() == span.range().len() {
        span.start += error.offset as u32;
    }
    Diagnostic::error(span, format!("cannot read this type: {error}"))
}
