//! One side of a library as one flat specification, in which an operator is called `Module!Op`
//! after its typed module.

use gainsay_base::{Diagnostic, Sources, Span};
use gainsay_tla_generate::Link;
use gainsay_tla_semantics::Spec;
use gainsay_tla_semantics::modules::{ModuleFinder, flatten};
use gainsay_tla_syntax::{Instance, Module, Name, Unit, Visibility};

use crate::config::suggestion;

/// A name, and where the library file has it.
pub type Named = (Name, Span);

#[derive(Clone, Copy)]
pub struct Selected {
    pub module: Named,
    /// The same as `module`, unless the link is `diff`.
    pub tlc_module: Named,
    pub operator: Named,
    pub link: Link,
}

impl Selected {
    pub fn name(&self) -> Name {
        Name::from(&format!("{}!{}", self.module.0, self.operator.0))
    }
}

/// `module_of` says which module gives this side of an operator.
pub fn lay_out(
    selected: &[Selected],
    module_of: fn(&Selected) -> Named,
    finder: &dyn ModuleFinder,
    sources: &mut Sources,
) -> Result<Spec, Vec<Diagnostic>> {
    let standard = [
        "Integers",
        "Sequences",
        "FiniteSets",
        "TLC",
        "Apalache",
        "Variants",
    ];
    let mut root = extending(
        standard
            .map(|module| (Name::from(module), Span::NONE))
            .into(),
    );
    let mut instantiated = Vec::new();
    for one in selected {
        if !instantiated.contains(&one.module.0) {
            instantiated.push(one.module.0);
            let (module, span) = module_of(one);
            let instance = Instance {
                name: Some(one.module),
                parameters: Vec::new(),
                module,
                span,
                substitutions: Vec::new(),
            };
            root.units
                .push(Unit::Instance(Visibility::Exported, instance));
        }
    }
    let spec = flatten(&root, finder, sources).map_err(|error| {
        let culprit = selected
            .iter()
            .map(module_of)
            .find(|(_, span)| *span == error.span);
        vec![
            culprit
                .and_then(|module| declaration_in(module, finder, sources))
                .unwrap_or(error),
        ]
    })?;
    let missing = selected
        .iter()
        .filter(|one| spec.definition(one.name()).is_none());
    let errors: Vec<Diagnostic> = missing
        .map(|one| no_such_operator(one, module_of(one).0, &spec))
        .collect();
    if errors.is_empty() {
        Ok(spec)
    } else {
        Err(errors)
    }
}

/// A module with a name that no file can have.
fn extending(extends: Vec<Named>) -> Module {
    Module {
        name: "the library".into(),
        span: Span::NONE,
        extends,
        units: Vec::new(),
        type_aliases: Vec::new(),
    }
}

/// The first CONSTANT or VARIABLE of a module, which is why it cannot be instantiated.
fn declaration_in(
    module: Named,
    finder: &dyn ModuleFinder,
    sources: &mut Sources,
) -> Option<Diagnostic> {
    let spec = flatten(&extending(vec![module]), finder, sources).ok()?;
    let constants = spec.constants.iter().map(|declared| ("CONSTANT", declared));
    let (keyword, declared) = constants
        .chain(spec.variables.iter().map(|declared| ("VARIABLE", declared)))
        .next()?;
    let message = format!(
        "the library's module {} declares the {keyword} {}",
        module.0, declared.name
    );
    Some(
        Diagnostic::error(declared.span, message)
            .with_help("a library has neither; make it a parameter of the operators"),
    )
}

fn no_such_operator(one: &Selected, module: Name, spec: &Spec) -> Diagnostic {
    let (operator, span) = one.operator;
    let prefix = format!("{}!", one.module.0);
    let names = spec
        .definitions
        .iter()
        .filter_map(|definition| definition.name.as_str().strip_prefix(&prefix));
    let error = Diagnostic::error(span, format!("module {module} does not define {operator}"));
    Diagnostic {
        help: suggestion(&operator, names),
        ..error
    }
}

pub fn arity_mismatch(one: &Selected, typed: &Spec, recursive: &Spec) -> Option<Diagnostic> {
    let (typed, recursive) = (
        typed.definition(one.name())?,
        recursive.definition(one.name())?,
    );
    let (expected, found) = (typed.parameters.len(), recursive.parameters.len());
    let (operator, module) = (one.operator.0, one.module.0);
    let message = if expected != found {
        format!("{operator} has arity {found} here, but arity {expected} in module {module}")
    } else if typed
        .parameters
        .iter()
        .zip(&recursive.parameters)
        .any(|(a, b)| a.arity != b.arity)
    {
        format!("{operator} takes an operator for another parameter here than in module {module}")
    } else {
        return None;
    };
    Some(
        Diagnostic::error(recursive.span, message)
            .with_help("both sides of a pair need the same parameters"),
    )
}
