//! The operators that two modules share, and which of them can be tested.

use std::collections::{BTreeMap, BTreeSet};

use gainsay_base::{Diagnostic, Sources, Span};
use gainsay_tla_generate::{Export, Library, called_names};
use gainsay_tla_semantics::{Spec, portability};
use gainsay_tla_syntax::{Definition, Form, Module, Name, Unit, Visibility};

use crate::Setting;
use crate::constants::{Side, configure};
use crate::report::NOT_PORTED;
use crate::signature::{Annotated, Signature};

/// A module as it is written, and laid out flat.
pub struct Root {
    pub module: Module,
    pub spec: Spec,
}

/// All that is to be tested.
pub struct Suite {
    pub(crate) sides: [Side; 2],
    pub(crate) pairs: Vec<Pair>,
    /// What Apalache would refuse, and what else looks like a mistake.
    pub warnings: Vec<Diagnostic>,
}

pub struct Pair {
    pub label: Name,
    /// What the two modules call it.
    pub operator: Name,
    pub modules: [Name; 2],
    /// What the two flat specifications call it.
    pub names: [Name; 2],
    pub preconditions: [Option<Name>; 2],
    pub port: Port,
    /// Or why it cannot be tested.
    pub signature: Result<Signature, String>,
}

/// How much of an operator the two modules spell differently.
#[derive(Clone, Copy, PartialEq)]
pub enum Port {
    Itself,
    /// Only something that it calls.
    Callee,
    Nothing,
}

impl Suite {
    pub fn of_library(library: Library) -> Suite {
        let sides = [library.recursive, library.typed].map(Side::new);
        let pair = |export: Export| {
            let tlc_module = export.tlc_module().unwrap_or(export.module);
            let signature = Signature {
                parameters: export.parameters,
                ..Signature::default()
            };
            Pair {
                label: export.label,
                operator: export.operator,
                modules: [tlc_module, export.module],
                names: [export.name; 2],
                preconditions: preconditions(&sides, export.name),
                port: Port::Itself,
                signature: match tlc_module == export.module {
                    true => Err("it has only one definition: its link is not \"diff\"".into()),
                    false => Ok(signature),
                },
            }
        };
        let mut pairs: Vec<Pair> = library.exports.into_iter().map(pair).collect();
        for pair in &mut pairs {
            if let Some(reason) = unfit_parameters(&sides, pair) {
                pair.signature = Err(reason);
            }
        }
        Suite {
            sides,
            pairs,
            warnings: Vec::new(),
        }
    }

    pub fn of_modules(
        roots: [Root; 2],
        settings: &[Setting],
        sources: &mut Sources,
    ) -> Result<Suite, Diagnostic> {
        let shared = shared_operators(&roots, sources);
        let mut sides = roots.map(|root| Side::new(root.spec));
        let mut warnings = configure(&mut sides, settings, sources)?;
        let annotated = sides.each_ref().map(Annotated::new);
        let mut pairs = Vec::new();
        for &(operator, names) in &shared {
            // A definition to which the configuration gives a value is a constant.
            if sides[0].value(names[0]).is_some() {
                continue;
            }
            let mut pair = Pair {
                label: operator,
                operator,
                modules: sides.each_ref().map(|side| side.written.name),
                names,
                preconditions: preconditions(&sides, operator),
                port: port(&sides, names),
                signature: Ok(Signature::default()),
            };
            let unfit = state_level(&sides, &pair).or(unfit_parameters(&sides, &pair));
            if unfit.is_none() {
                warnings.extend(annotated[1].refusals(names[1]));
            }
            pair.signature = match unfit.or_else(|| unset_constants(&sides, &pair)) {
                Some(reason) => Err(reason),
                None => signature(&sides, &annotated, &pair),
            };
            pairs.push(pair);
        }
        warnings.extend(sides.iter().flat_map(Side::broken_assumptions));
        warnings.extend(unmatched(&sides, &pairs));
        warnings.sort_by_key(|warning| warning.span);
        warnings.dedup_by_key(|warning| warning.span);
        Ok(Suite {
            sides,
            pairs,
            warnings,
        })
    }
}

impl Pair {
    /// The operator and its precondition on one side.
    pub fn entries(&self, side: usize) -> impl Iterator<Item = Name> {
        [self.names[side]]
            .into_iter()
            .chain(self.preconditions[side])
    }

    /// Every name that they mention there, directly or not.
    pub fn mentions(&self, side: usize, spec: &Spec) -> Vec<Name> {
        let reached = spec.reachable(self.entries(side));
        let called = reached.iter().flat_map(|each| called_names(&each.body));
        self.entries(side).chain(called).collect()
    }
}

fn precondition_name(operator: Name) -> Name {
    Name::from(&format!("{operator}Pre"))
}

fn preconditions(sides: &[Side; 2], operator: Name) -> [Option<Name>; 2] {
    let name = precondition_name(operator);
    sides
        .each_ref()
        .map(|side| side.written.exports.definition(name))
}

/// The public operators of both modules with their flat names, but for preconditions and what
/// both take from a third module.
fn shared_operators(roots: &[Root; 2], sources: &Sources) -> Vec<(Name, [Name; 2])> {
    let locals = roots.each_ref().map(|root| {
        BTreeSet::from_iter(root.module.units.iter().filter_map(|unit| match unit {
            Unit::Definition(Visibility::Local, local) => Some(local.name),
            _ => None,
        }))
    });
    let public = |side: usize, name: Name| {
        let flat = roots[side].spec.exports.definition(name)?;
        (!name.contains('!') && !locals[side].contains(&name)).then_some(flat)
    };
    let origin = |root: &Root, name: Name| -> Vec<_> {
        let place = |span: Span| {
            (
                sources.slice(span).map(|_| sources.text(span.source)),
                span.start,
            )
        };
        let reached = root.spec.reachable([name]);
        reached.iter().map(|each| place(each.span)).collect()
    };
    let [recursive, fold] = roots;
    let mut shared = Vec::new();
    for name in recursive.spec.definitions.iter().map(|each| each.name) {
        if let (Some(one), Some(other)) = (public(0, name), public(1, name))
            && origin(recursive, one) != origin(fold, other)
        {
            shared.push((name, [one, other]));
        }
    }
    let guards: BTreeSet<Name> = shared
        .iter()
        .map(|(name, _)| precondition_name(*name))
        .collect();
    shared.retain(|(name, _)| !guards.contains(name));
    shared
}

fn port(sides: &[Side; 2], names: [Name; 2]) -> Port {
    let spelling = |definition: &Definition| {
        let parameters = Vec::from_iter(definition.parameters.iter().map(|each| each.name));
        (definition.name, (parameters, definition.body.to_string()))
    };
    let [recursive, fold] = [0, 1].map(|side| {
        let reached = sides[side].configured.reachable([names[side]]);
        BTreeMap::from_iter(reached.into_iter().map(spelling))
    });
    match recursive.get(&names[0]) == fold.get(&names[1]) {
        _ if recursive == fold => Port::Nothing,
        true => Port::Callee,
        false => Port::Itself,
    }
}

fn state_level(sides: &[Side; 2], pair: &Pair) -> Option<String> {
    sides.iter().enumerate().find_map(|(position, side)| {
        let spec = &side.configured;
        let is_constant = |name| portability::to_constant_level(spec, name).is_empty();
        if pair.entries(position).all(is_constant) {
            return None;
        }
        let mentions = pair.mentions(position, spec);
        Some(
            match spec
                .variables
                .iter()
                .find(|each| mentions.contains(&each.name))
            {
                Some(variable) => {
                    format!("it is state-level: it uses the VARIABLE {}", variable.name)
                }
                None => "it is not constant-level: it uses an action or temporal operator".into(),
            },
        )
    })
}

fn unfit_parameters(sides: &[Side; 2], pair: &Pair) -> Option<String> {
    let parameters = |side: usize, name| Some(&sides[side].written.definition(name)?.parameters);
    let (recursive, fold) = (parameters(0, pair.names[0])?, parameters(1, pair.names[1])?);
    if recursive.len() != fold.len() {
        let [first, second] = pair.modules;
        let (one, other) = (recursive.len(), fold.len());
        return Some(format!(
            "it has arity {one} in {first}, but arity {other} in {second}"
        ));
    }
    if let Some(parameter) = recursive.iter().chain(fold).find(|each| each.arity > 0) {
        return Some(format!(
            "`{}` is an operator: give both modules a definition that passes a particular one",
            parameter.name
        ));
    }
    let mut guards = (0..2).filter_map(|side| parameters(side, pair.preconditions[side]?));
    guards.any(|guard| guard.len() != fold.len()).then(|| {
        let name = precondition_name(pair.label);
        format!("its precondition {name} must have the same parameters")
    })
}

fn unset_constants(sides: &[Side; 2], pair: &Pair) -> Option<String> {
    let mut unset = Vec::new();
    for (position, side) in sides.iter().enumerate() {
        let mentions = pair.mentions(position, &side.configured);
        for name in side.written.constants.iter().map(|each| each.name) {
            let is_set = side.value(name).is_some() || side.replaced.contains(&name);
            if !is_set && mentions.contains(&name) && !unset.contains(&name.as_str()) {
                unset.push(name.as_str());
            }
        }
    }
    let (first, all) = (unset.first()?, unset.join(", "));
    Some(format!(
        "no value for the CONSTANT {all}: pass --config FILE or --const {first}=EXPR"
    ))
}

/// The fold's types count, since Apalache's do. Where it has none, the recursion's serve.
fn signature(
    sides: &[Side; 2],
    annotated: &[Annotated; 2],
    pair: &Pair,
) -> Result<Signature, String> {
    let definition = sides[1].written.definition(pair.names[1]);
    if definition.is_some_and(|definition| definition.parameters.is_empty()) {
        return Ok(Signature::default());
    }
    let of = |side: usize| annotated[side].signature(pair.names[side], pair.preconditions[side]);
    let guess = |side: usize| annotated[side].guess(pair.names[side], pair.preconditions[side]);
    let declared = |side: usize| annotated[side].declared(pair.names[side]);
    let is_annotated = definition.is_some_and(|definition| definition.annotation.is_some());
    let inferred = match (of(1), of(0)) {
        // A fold that happens to fit more types does not promise them.
        (Some(fold), Some(recursive)) if !is_annotated && fold.covers(&recursive) => {
            Some(Signature {
                parameters: recursive.parameters,
                ..fold
            })
        }
        (fold, recursive) => fold.or(recursive),
    };
    let found = inferred
        .or_else(|| declared(1))
        .or_else(|| declared(0))
        .or_else(|| guess(1))
        .or_else(|| guess(0));
    found.ok_or_else(|| {
        if pair.port == Port::Nothing {
            return NOT_PORTED.to_owned();
        }
        let module = pair.modules[1];
        format!("the types of its arguments are unknown: correct or add its `@type` in {module}")
    })
}

/// Warnings for the recursive operators that no pair reaches, which may be misspelt.
fn unmatched([recursive, fold]: &[Side; 2], pairs: &[Pair]) -> Vec<Diagnostic> {
    let spec = &recursive.written;
    let reached = spec.reachable(pairs.iter().flat_map(|pair| pair.entries(0)));
    let reached = BTreeSet::from_iter(reached.iter().map(|each| each.name));
    let is_unmatched = |definition: &&Definition| {
        definition.form == Form::Recursive
            && !definition.name.contains('!')
            && spec.exports.contains(definition.name)
            && !fold.written.exports.contains(definition.name)
            && !reached.contains(&definition.name)
    };
    let warning = |definition: &Definition| {
        let (name, module) = (definition.name, fold.written.name);
        let message = format!("`{name}` is not tested, since {module} does not define it");
        Diagnostic::warning(definition.span, message)
    };
    let unmatched = spec.definitions.iter().filter(is_unmatched);
    unmatched.map(warning).collect()
}
