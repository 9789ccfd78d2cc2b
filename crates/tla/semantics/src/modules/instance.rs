//! Resolves `INSTANCE`: what stands for each constant and variable, and the names that it brings.

use std::collections::hash_map::Entry;

use gainsay_base::{Diagnostic, Span};
use gainsay_tla_syntax::{
    Declaration, Expr, ExprKind, Instance, Module, Name, Parameter, Substitution, Unit, Visibility,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::call::counted;
use super::definition::{Block, Placement};
use super::import::Reading;
use super::resolver::{Resolved, Resolver};
use super::scope::{Meaning, Scope, Target};

/// How many nodes take as much room as one member of a named instance, with all its names.
const MEMBER_COST: usize = 16;

impl<'a> Resolver<'a> {
    /// Brings the instance's definitions into the block's scope, and returns their names.
    pub fn instance(
        &mut self,
        instance: &'a Instance,
        visibility: Visibility,
        block: &Block,
    ) -> Resolved<Vec<Name>> {
        let (mark, context) = (self.naming.mark(), self.context.len());
        let scope = self.enter_instance(instance, block.scope)?;
        let substitutions = self.substitutions(instance, scope)?;
        let mut reading =
            Reading::of_instance(placement(instance, visibility, block), substitutions);
        let interface = self.import(instance.module, instance.span, &mut reading)?;
        self.context.truncate(context);
        // Within a `LET`, the names of its definitions stay in use until the `LET` ends.
        if block.placement.in_let.is_none() {
            self.naming.release(mark);
        }

        let Some((name, span)) = instance.name else {
            self.admit(&interface.definitions, block.scope, instance.span)?;
            return Ok(interface
                .definitions
                .iter()
                .map(|(name, _)| *name)
                .collect());
        };
        let arities = instance.parameters.iter().map(|parameter| parameter.arity);
        let meaning = Meaning {
            target: Target::Instance,
            arities: arities.collect(),
            context,
            span,
        };
        self.declare(block.scope, name, meaning)?;
        self.spend(MEMBER_COST * interface.definitions.len(), span)?;
        let mut names = vec![name];
        for (member, meaning) in &interface.definitions {
            let path = Name::from(&format!("{name}!{member}"));
            self.scopes.insert(block.scope, path, meaning.clone());
            names.push(path);
        }
        Ok(names)
    }

    /// Adds the instance's parameters to the context, and returns the scope that has them.
    fn enter_instance(&mut self, instance: &Instance, outer: Scope) -> Resolved<Scope> {
        let scope = self.scopes.open(Some(outer));
        for &Parameter { name, arity } in &instance.parameters {
            let target = Target::InstanceParameter(self.context.len());
            let flat = self.naming.local(name);
            self.context.push(Parameter { name: flat, arity });
            let meaning = Meaning {
                context: self.context.len(),
                ..Meaning::new(target, arity, instance.span)
            };
            self.declare(scope, name, meaning)?;
        }
        Ok(scope)
    }

    /// The constants and variables of a module and of all that it extends.
    pub fn parameters_of(&self, module: &'a Module) -> Resolved<Vec<&'a Declaration>> {
        let mut parameters = Vec::new();
        let mut seen = FxHashSet::default();
        let mut pending = vec![module];
        while let Some(module) = pending.pop() {
            for unit in &module.units {
                if let Unit::Constants(declarations) | Unit::Variables(declarations) = unit {
                    parameters.extend(declarations);
                }
            }
            for &(name, span) in module.extends.iter().filter(|(name, _)| seen.insert(*name)) {
                pending.push(self.module_named(name, span)?);
            }
        }
        Ok(parameters)
    }

    fn module_named(&self, name: Name, span: Span) -> Resolved<&'a Module> {
        match self.nested_module(name) {
            Some(nested) => Ok(nested.module),
            None => Ok(&self.loaded_module(name, span)?.module),
        }
    }

    fn substitutions(
        &mut self,
        instance: &'a Instance,
        scope: Scope,
    ) -> Resolved<FxHashMap<Name, Meaning>> {
        let parameters = self.parameters_of(self.module_named(instance.module, instance.span)?)?;
        let arities: FxHashMap<Name, usize> = (parameters.iter())
            .map(|parameter| (parameter.name, parameter.arity))
            .collect();
        let mut substitutions = FxHashMap::default();
        for substitution in &instance.substitutions {
            let Substitution { name, span, .. } = *substitution;
            let Some(&arity) = arities.get(&name) else {
                let module = instance.module;
                let message = format!("module {module} has no constant or variable `{name}`");
                return Err(Diagnostic::error(span, message));
            };
            let meaning = self.explicit(&substitution.value, arity, scope)?;
            if substitutions.insert(name, meaning).is_some() {
                let message = format!("`{name}` is substituted twice");
                return Err(Diagnostic::error(span, message));
            }
        }
        for parameter in parameters {
            if let Entry::Vacant(entry) = substitutions.entry(parameter.name) {
                entry.insert(self.implicit(parameter, instance, scope)?);
            }
        }
        Ok(substitutions)
    }

    /// Without a `WITH`, a parameter stands for whatever has its name.
    fn implicit(
        &self,
        parameter: &Declaration,
        instance: &Instance,
        scope: Scope,
    ) -> Resolved<Meaning> {
        let (name, module) = (parameter.name, instance.module);
        let message = match self.find(scope, name) {
            Some(meaning) if stands_for(meaning, parameter.arity) => return Ok(meaning.clone()),
            Some(_) => format!(
                "the `{name}` of module {module} takes {}, and the one here does not fit it",
                counted(parameter.arity)
            ),
            None => format!("nothing stands for the `{name}` of module {module}"),
        };
        let error = Diagnostic::error(instance.span, message);
        Err(error.with_help(format!("add `WITH {name} <- ...`")))
    }

    fn explicit(&mut self, value: &'a Expr, arity: usize, scope: Scope) -> Resolved<Meaning> {
        // It is resolved anew at each use, but its errors show even if there is none.
        self.argument(value, arity, scope)?;
        match &value.kind {
            ExprKind::Call(name, arguments) if arguments.is_empty() => {
                self.meaning(scope, *name, value.span)
            }
            _ => Ok(self.inline(value, arity, scope, value.span)),
        }
    }
}

fn placement(instance: &Instance, visibility: Visibility, block: &Block) -> Placement {
    let outer = block.placement;
    let is_hidden = !block.reveals(visibility);
    let prefix = match instance.name {
        Some((name, _)) => Name::from(&format!("{}{name}!", outer.prefix)),
        None => outer.prefix,
    };
    Placement {
        prefix,
        is_hidden,
        ..outer
    }
}

fn stands_for(meaning: &Meaning, arity: usize) -> bool {
    let has_value = !matches!(meaning.target, Target::Instance | Target::Sequent);
    has_value && meaning.arities.len() == arity && meaning.arities.iter().all(|&inner| inner == 0)
}
