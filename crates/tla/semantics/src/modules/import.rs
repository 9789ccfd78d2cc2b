//! Reads the module that an `EXTENDS` or `INSTANCE` names, and brings its names into a scope.

use std::mem;
use std::rc::Rc;

use gainsay_base::{Diagnostic, Span};
use gainsay_tla_syntax::{Module, Name};
use rustc_hash::FxHashMap;

use super::definition::Placement;
use super::loading::LoadedModule;
use super::resolver::{Resolved, Resolver};
use super::scope::{Meaning, Scope, Target};
use super::standard;

/// What a module offers to others.
#[derive(Default)]
pub(super) struct Interface {
    /// Its constants and variables, which `EXTENDS` passes on and `INSTANCE` does not.
    pub parameters: Vec<(Name, Meaning)>,
    pub definitions: Vec<(Name, Meaning)>,
}

#[derive(Clone, Copy)]
pub(super) struct NestedModule<'a> {
    pub module: &'a Module,
    /// The scope of the module around it.
    pub scope: Scope,
}

/// One reading of a module and of all that it extends.
#[derive(Default)]
pub(super) struct Reading {
    pub placement: Placement,
    /// What stands for each constant and variable. Absent where they stand for themselves.
    pub substitutions: Option<FxHashMap<Name, Meaning>>,
    extended: FxHashMap<Name, Rc<Interface>>,
}

impl Reading {
    pub fn of_instance(placement: Placement, substitutions: FxHashMap<Name, Meaning>) -> Reading {
        Reading {
            placement,
            substitutions: Some(substitutions),
            extended: FxHashMap::default(),
        }
    }
}

impl<'a> Resolver<'a> {
    pub fn nested_module(&self, name: Name) -> Option<NestedModule<'a>> {
        let mut innermost_first = self.nested.iter().rev();
        innermost_first
            .find(|nested| nested.module.name == name)
            .copied()
    }

    pub fn loaded_module(&self, name: Name, span: Span) -> Resolved<&'a LoadedModule> {
        let found = self.loaded.and_then(|loaded| loaded.0.get(&name));
        found.ok_or_else(|| {
            let error = Diagnostic::error(span, format!("module {name} is not at hand here"));
            error.with_help("put the INSTANCE in a module")
        })
    }

    /// Reads the module called `name`, unless this reading has met it already.
    pub fn import(
        &mut self,
        name: Name,
        span: Span,
        reading: &mut Reading,
    ) -> Resolved<Rc<Interface>> {
        if let Some(interface) = reading.extended.get(&name) {
            return Ok(interface.clone());
        }
        let interface = self.deeper(span, |resolver| match resolver.nested_module(name) {
            Some(nested) => resolver.read_nested(nested, reading).map(Rc::new),
            None => resolver.read_loaded(resolver.loaded_module(name, span)?, reading),
        })?;
        self.spend(interface.definitions.len(), span)?;
        reading.extended.insert(name, interface.clone());
        Ok(interface)
    }

    fn read_nested(
        &mut self,
        nested: NestedModule<'a>,
        reading: &mut Reading,
    ) -> Resolved<Interface> {
        // It sees only the modules that were nested before it.
        let is_it = |other: &NestedModule| std::ptr::eq(other.module, nested.module);
        let position = self.nested.iter().rposition(is_it).unwrap_or_default();
        let later = self.nested.split_off(position);
        let scope = self.scopes.open(Some(nested.scope));
        let read = self.replaying(|resolver| resolver.module(nested.module, scope, false, reading));
        self.nested.extend(later);
        read
    }

    fn read_loaded(
        &mut self,
        loaded: &'a LoadedModule,
        reading: &mut Reading,
    ) -> Resolved<Rc<Interface>> {
        let name = loaded.module.name;
        let keeps_its_names = loaded.is_built_in || reading.placement.prefix.is_empty();
        if loaded.has_parameters || !keeps_its_names {
            return self.read_afresh(loaded, reading).map(Rc::new);
        }
        if let Some(interface) = self.shared.get(&name) {
            return Ok(interface.clone());
        }
        let context = mem::take(&mut self.context);
        let interface = Rc::new(self.read_afresh(loaded, &mut Reading::default())?);
        self.context = context;
        self.shared.insert(name, interface.clone());
        Ok(interface)
    }

    /// Reads a module from a file, which sees nothing of the place that names it.
    fn read_afresh(
        &mut self,
        loaded: &'a LoadedModule,
        reading: &mut Reading,
    ) -> Resolved<Interface> {
        let scope = self.scopes.open(None);
        let operators = loaded.origin.into_iter().flat_map(standard::operators);
        let named = operators.map(|op| (Name::from(op.name()), Meaning::built_in(op)));
        let built_in: Vec<_> = named.collect();
        self.admit(&built_in, scope, loaded.module.span)?;

        let nested = mem::take(&mut self.nested);
        let flags = (
            mem::take(&mut self.is_replay),
            mem::take(&mut self.in_update),
        );
        let mut interface = self.module(&loaded.module, scope, false, reading)?;
        (self.is_replay, self.in_update) = flags;
        self.nested = nested;
        interface.definitions.extend(built_in);
        Ok(interface)
    }

    /// Brings imported names into scope. As in SANY, the first of two like definitions stays.
    pub fn admit(&mut self, names: &[(Name, Meaning)], scope: Scope, span: Span) -> Resolved<()> {
        let is_declared = |meaning: &Meaning| matches!(meaning.target, Target::Declared(_));
        for (name, meaning) in names {
            match self.scopes.find(scope, *name) {
                Some(first) if first.target == meaning.target => {}
                Some(first) if !self.is_replay || self.scopes.holds(scope, *name) => {
                    let alike = first.arities == meaning.arities
                        && is_declared(first) == is_declared(meaning);
                    if !alike {
                        let message = format!("this brings a `{name}` unlike the one that exists");
                        return Err(Diagnostic::error(span, message));
                    }
                }
                _ => self.scopes.insert(scope, *name, meaning.clone()),
            }
        }
        Ok(())
    }
}
