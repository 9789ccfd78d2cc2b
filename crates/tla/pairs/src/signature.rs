//! Finds the types of an operator's arguments, and what Apalache would refuse in its fold.

use gainsay_base::{Diagnostic, Severity, Span};
use gainsay_tla_generate::literal::definition;
use gainsay_tla_generate::shape::{Instantiation, parts};
use gainsay_tla_semantics::types::{Type, Typing, infer, infer_reachable};
use gainsay_tla_semantics::{Spec, Value, portability};
use gainsay_tla_syntax::{Annotation, Declaration, Name};

use crate::constants::Side;
use crate::typed::{type_of, walk};

/// What a parameter may be whose uses, such as `x[1]`, fit several types. The first leaves it open.
const GUESSES: [&str; 7] = [
    "a",
    "<<a, b>>",
    "a -> b",
    "Seq(a)",
    "Set(<<a, b>>)",
    "Seq(<<a, b>>)",
    "Set(a -> b)",
];
const MOST_GUESSED_PARAMETERS: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct Signature {
    pub parameters: Vec<Type>,
    /// The type of each model value, from the constant that holds it.
    pub models: Vec<(Name, Type)>,
    /// Whether the parameters fit the definition but do not follow from it.
    pub is_guessed: bool,
}

impl Signature {
    /// Whether the other's parameters are these, or these with types in place of some variables.
    pub fn covers(&self, other: &Signature) -> bool {
        let mut instance = Instantiation::default();
        let mut both = self.parameters.iter().zip(&other.parameters);
        both.all(|(own, other)| instance.fit(own, other))
    }
}

/// A side in which each constant with a value has a type.
pub struct Annotated<'a> {
    side: &'a Side,
    spec: Spec,
    /// For the rules of portability, to which a constant is just a number or a name.
    closed: Spec,
}

impl<'a> Annotated<'a> {
    pub fn new(side: &'a Side) -> Annotated<'a> {
        let (mut spec, mut closed) = (side.written.clone(), side.written.clone());
        closed.constants.clear();
        for constant in &mut spec.constants {
            let Some(value) = side.value(constant.name) else {
                continue;
            };
            constant.annotation.get_or_insert_with(|| Annotation {
                text: type_of(value).to_string(),
                span: Span::NONE,
            });
            if matches!(value, Value::Int(_)) {
                let number = definition(constant.name, &[], value.to_expr(), None);
                closed.definitions.insert(0, number);
            }
        }
        Annotated { side, spec, closed }
    }

    pub fn signature(&self, name: Name, precondition: Option<Name>) -> Option<Signature> {
        self.signature_in(&self.spec, name, precondition)
    }

    /// The signature that its annotation states, whether or not the body is well typed.
    pub fn declared(&self, name: Name) -> Option<Signature> {
        let definition = self.spec.definition(name)?;
        let mut spec = self.typed_constants();
        spec.constants.push(Declaration {
            name,
            arity: definition.parameters.len(),
            annotation: Some(definition.annotation.clone()?),
            span: definition.span,
        });
        let typing = infer(&spec).ok()?;
        Some(Signature {
            parameters: parameters_of(&typing, name)?,
            models: self.models(&typing),
            is_guessed: false,
        })
    }

    fn typed_constants(&self) -> Spec {
        let mut constants = self.spec.constants.clone();
        constants.retain(|each| each.annotation.is_some());
        Spec {
            constants,
            type_aliases: self.spec.type_aliases.clone(),
            ..Spec::default()
        }
    }

    /// The signature under the plainest annotation that makes `name` well typed.
    pub fn guess(&self, name: Name, precondition: Option<Name>) -> Option<Signature> {
        let definition = self.spec.definition(name)?;
        let arity = definition.parameters.len();
        if definition.annotation.is_some() || arity > MOST_GUESSED_PARAMETERS {
            return None;
        }
        let reached = self.spec.reachable(precondition.into_iter().chain([name]));
        let mut spec = Spec {
            constants: self.spec.constants.clone(),
            definitions: reached.into_iter().cloned().collect(),
            type_aliases: self.spec.type_aliases.clone(),
            ..Spec::default()
        };
        let position = spec.definitions.iter().position(|each| each.name == name)?;
        let signature = guessed_annotations(arity).find_map(|text| {
            let span = Span::NONE;
            spec.definitions[position].annotation = Some(Annotation { text, span });
            self.signature_in(&spec, name, precondition)
        })?;
        Some(Signature {
            is_guessed: true,
            ..signature
        })
    }

    fn signature_in(
        &self,
        spec: &Spec,
        name: Name,
        precondition: Option<Name>,
    ) -> Option<Signature> {
        let typing = infer_reachable(spec, precondition.into_iter().chain([name]));
        let typing = typing.or_else(|_| infer_reachable(spec, [name])).ok()?;
        let parameters = |name| parameters_of(&typing, name);
        // A precondition such as `x \in Nodes` may say what a type variable stands for.
        let own = parameters(name)?;
        let narrower = precondition
            .and_then(parameters)
            .filter(|narrower| !narrower.iter().any(is_open) && own.iter().any(is_open));
        Some(Signature {
            parameters: narrower.unwrap_or(own),
            models: self.models(&typing),
            is_guessed: false,
        })
    }

    /// Those of every constant, since a fold may have forgotten the very one that matters.
    fn models(&self, typing: &Typing) -> Vec<(Name, Type)> {
        let constants = infer(&self.typed_constants()).unwrap_or_default();
        let mut models = Vec::new();
        for (name, value) in &self.side.values {
            let ty = match typing.of(*name).or(constants.of(*name)) {
                Some(Type::Operator(_, result)) => Type::clone(result),
                Some(ty) => ty.clone(),
                None => continue,
            };
            walk(value, &ty, &mut |part, ty| {
                if let Value::Model(model) = part {
                    models.push((*model, ty.clone()));
                }
            });
        }
        models
    }

    /// Warnings for all that keeps Apalache from taking `name` as it is written.
    pub fn refusals(&self, name: Name) -> Vec<Diagnostic> {
        let mut remarks = portability::to_apalache(&self.closed, name);
        let errors = match infer_reachable(&self.side.written, [name]) {
            Ok(typing) => {
                remarks.extend(typing.warnings);
                Vec::new()
            }
            Err(errors) => errors,
        };
        let refused = |error: Diagnostic| Diagnostic {
            message: format!("Apalache would refuse this: {}", error.message),
            ..error
        };
        // An error in a definition may hide behind a constant that lacks a type.
        let hidden = infer_reachable(&self.spec, [name])
            .err()
            .unwrap_or_default();
        remarks.extend(errors.into_iter().chain(hidden).map(refused));
        for remark in &mut remarks {
            remark.severity = Severity::Warning;
        }
        remarks
    }
}

fn parameters_of(typing: &Typing, name: Name) -> Option<Vec<Type>> {
    match typing.of(name)? {
        Type::Operator(parameters, _) => Some(parameters.to_vec()),
        _ => None,
    }
}

pub fn is_open(ty: &Type) -> bool {
    matches!(ty, Type::Variable(_)) || parts(ty).into_iter().any(is_open)
}

/// Those that guess the fewest parameters come first.
fn guessed_annotations(arity: usize) -> impl Iterator<Item = String> {
    let base = GUESSES.len();
    let digits = |number: usize| -> Vec<usize> {
        (0..arity as u32)
            .map(|place| number / base.pow(place) % base)
            .collect()
    };
    let mut choices: Vec<Vec<usize>> = (1..base.pow(arity as u32)).map(digits).collect();
    choices.sort_by_key(|choice| choice.iter().filter(|guess| **guess > 0).count());
    let letters = [["c", "d"], ["e", "f"], ["g", "h"], ["i", "j"]];
    let parameter =
        |(guess, [a, b]): (usize, [&str; 2])| GUESSES[guess].replace('a', a).replace('b', b);
    choices.into_iter().map(move |choice| {
        let parameters: Vec<String> = choice.into_iter().zip(letters).map(parameter).collect();
        format!("({}) => z", parameters.join(", "))
    })
}
