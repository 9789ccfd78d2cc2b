//! The state of one flattening, and how names enter a scope and are found in it.

use std::rc::Rc;

use gainsay_base::{Diagnostic, Span};
use gainsay_tla_syntax::{Definition, Expr, Name, Parameter};
use rustc_hash::{FxHashMap, FxHashSet};

use super::expression::MAX_FLAT_NODES;
use super::import::{Interface, NestedModule};
use super::inlining::Closure;
use super::loading::Loaded;
use super::naming::Naming;
use super::scope::{Exports, Meaning, Scope, Scopes, Target};
use super::standard;
use crate::Spec;

pub(super) type Resolved<T> = Result<T, Diagnostic>;

pub(super) struct Resolver<'a> {
    /// What lies around all scopes, when an expression is resolved in a finished specification.
    outer: &'a Exports,
    pub loaded: Option<&'a Loaded>,
    pub spec: Spec,
    /// The definitions so far of the innermost `LET` that is still being read.
    pub let_definitions: Vec<Definition>,
    pub scopes: Scopes,
    pub naming: Naming<'a>,
    /// What [`Target::Inlined`] and [`Target::Argument`] index.
    pub inlined: Vec<Closure<'a, Expr>>,
    /// Each definition by its flat name, for references to its subexpressions.
    pub written: FxHashMap<Name, Closure<'a, Definition>>,
    /// The modules without constants and variables, which all their users share.
    pub shared: FxHashMap<Name, Rc<Interface>>,
    pub nested: Vec<NestedModule<'a>>,
    /// The root module and those that it extends, whose assumptions count.
    pub assuming: FxHashSet<Name>,
    /// The parameters of the enclosing instances, outermost first.
    pub context: Vec<Parameter>,
    /// The definitions whose bodies enclose the place being resolved.
    pub defining: Vec<Name>,
    pub in_update: bool,
    /// Set while syntax is walked again: by then its scope holds names that were defined later.
    pub is_replay: bool,
    pub depth: usize,
    /// How many more nodes may be built.
    pub allowance: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(outer: &'a Exports) -> Self {
        Resolver {
            outer,
            loaded: None,
            spec: Spec::default(),
            let_definitions: Vec::new(),
            scopes: Scopes::default(),
            naming: Naming::new(&outer.flat_names),
            inlined: Vec::new(),
            written: FxHashMap::default(),
            shared: FxHashMap::default(),
            nested: Vec::new(),
            assuming: FxHashSet::default(),
            context: Vec::new(),
            defining: Vec::new(),
            in_update: false,
            is_replay: false,
            depth: 0,
            allowance: MAX_FLAT_NODES,
        }
    }

    pub fn find(&self, scope: Scope, name: Name) -> Option<&Meaning> {
        let found = self.scopes.find(scope, name);
        found.or_else(|| self.outer.meanings.get(&name))
    }

    pub fn meaning(&self, scope: Scope, name: Name, span: Span) -> Resolved<Meaning> {
        let found = self.find(scope, name).cloned();
        found.ok_or_else(|| self.unknown(scope, name, span))
    }

    fn unknown(&self, scope: Scope, name: Name, span: Span) -> Diagnostic {
        let shown = if name == "-." { "-" } else { name.as_str() };
        let error = Diagnostic::error(span, format!("`{shown}` is not defined"));
        if let Some(module) = standard::module_with(name) {
            return error.with_help(format!("add {module} to EXTENDS"));
        }
        if self.defining.contains(&name) {
            return error.with_help("an operator that calls itself needs a RECURSIVE declaration");
        }
        let outer = self.outer.meanings.keys().copied();
        let visible = self.scopes.names(scope).chain(outer);
        let alike = visible.filter(|other| other.eq_ignore_ascii_case(&name));
        match alike.min() {
            Some(other) => error.with_help(format!("there is a `{other}`")),
            None => error,
        }
    }

    /// Adds a name, which TLA+ never lets hide another.
    pub fn declare(&mut self, scope: Scope, name: Name, meaning: Meaning) -> Resolved<()> {
        let existing = self.scopes.find(scope, name);
        if !self.is_replay && (existing.is_some() || name == "TRUE" || name == "FALSE") {
            let help = match existing.map(|existing| existing.target) {
                Some(Target::BuiltIn(_)) | None => "it is built in; choose another name",
                _ => "no name may hide another in TLA+; choose another name",
            };
            let error = Diagnostic::error(meaning.span, format!("`{name}` is already defined"));
            return Err(error.with_help(help));
        }
        self.scopes.insert(scope, name, meaning);
        Ok(())
    }

    /// Declares a parameter or a bound name, and gives it its flat name.
    pub fn bind(&mut self, scope: Scope, parameter: Parameter, span: Span) -> Resolved<Parameter> {
        let flat = self.naming.local(parameter.name);
        let meaning = Meaning::new(Target::Declared(flat), parameter.arity, span);
        self.declare(scope, parameter.name, meaning)?;
        Ok(Parameter {
            name: flat,
            ..parameter
        })
    }

    pub fn bind_all(
        &mut self,
        scope: Scope,
        parameters: &[Parameter],
        span: Span,
    ) -> Resolved<Vec<Parameter>> {
        let bind = |&parameter| self.bind(scope, parameter, span);
        parameters.iter().map(bind).collect()
    }

    /// Runs `resolve` in a scope of its own within `outer`.
    pub fn within<T>(&mut self, outer: Scope, resolve: impl FnOnce(&mut Self, Scope) -> T) -> T {
        let mark = self.naming.mark();
        let scope = self.scopes.open(Some(outer));
        let resolved = resolve(self, scope);
        self.naming.release(mark);
        resolved
    }

    pub fn replaying<T>(&mut self, resolve: impl FnOnce(&mut Self) -> T) -> T {
        let was_replay = std::mem::replace(&mut self.is_replay, true);
        let resolved = resolve(self);
        self.is_replay = was_replay;
        resolved
    }
}
