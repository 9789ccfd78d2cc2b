//! Infers a whole specification, or the part that some definitions need.

use gainsay_base::Diagnostic;
use gainsay_tla_syntax::{Declaration, Definition, Expr, ExprKind, Name};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Type;
use super::aliases::Aliases;
use super::definition::groups;
use super::inference::{Discoveries, Inference, Inferred, Scheme, Stop};
use crate::Spec;

/// The types of the top-level names.
#[derive(Clone, Debug, Default)]
pub struct Typing {
    types: FxHashMap<Name, Type>,
    pub warnings: Vec<Diagnostic>,
}

impl Typing {
    /// That of a definition is always an operator type. Variables are numbered from 0.
    pub fn of(&self, name: Name) -> Option<&Type> {
        self.types.get(&name)
    }
}

/// On failure, gives the first error of each faulty declaration, definition and assumption.
pub fn infer(spec: &Spec) -> Result<Typing, Vec<Diagnostic>> {
    let definitions: Vec<_> = spec.definitions.iter().collect();
    infer_part(spec, |_| true, &definitions, &spec.assumptions)
}

/// As [`infer`], for only the named definitions and what they use.
pub fn infer_reachable(
    spec: &Spec,
    names: impl IntoIterator<Item = Name>,
) -> Result<Typing, Vec<Diagnostic>> {
    let definitions = spec.reachable(names);
    let mut used = FxHashSet::default();
    for definition in &definitions {
        definition.body.walk(&mut |expr| {
            if let ExprKind::Call(name, _) = expr.kind {
                used.insert(name);
            }
        });
    }
    infer_part(spec, |name| used.contains(&name), &definitions, &[])
}

fn infer_part(
    spec: &Spec,
    is_wanted: impl Fn(Name) -> bool,
    definitions: &[&Definition],
    assumptions: &[Expr],
) -> Result<Typing, Vec<Diagnostic>> {
    let mut inference = Inference::new(Aliases::of(spec).map_err(|error| vec![error])?);
    let mut types = FxHashMap::default();
    let mut outcomes = Vec::new();
    for declaration in spec.constants.iter().chain(&spec.variables) {
        if is_wanted(declaration.name) {
            outcomes.push(inference.declaration(declaration, &mut types));
        }
    }
    for group in groups(definitions) {
        outcomes.push(inference.top_level(&group, &mut types));
    }
    outcomes.extend(assumptions.iter().map(|each| inference.assumption(each)));
    if outcomes.iter().all(Result::is_ok) {
        let warnings = inference.warnings;
        return Ok(Typing { types, warnings });
    }
    let reported = |outcome| match outcome {
        Err(Stop::Error(error)) => Some(error),
        Ok(()) | Err(Stop::Inherited) => None,
    };
    Err(outcomes.into_iter().filter_map(reported).collect())
}

impl Inference {
    fn declaration(
        &mut self,
        declaration: &Declaration,
        types: &mut FxHashMap<Name, Type>,
    ) -> Inferred<()> {
        let name = declaration.name;
        let Some(annotation) = &declaration.annotation else {
            let error = Diagnostic::error(declaration.span, format!("`{name}` has no type"));
            let help = "put an annotation such as `\\* @type: Int;` just before the name";
            return Err(error.with_help(help).into());
        };
        let scheme = Scheme::generic(self.annotated(annotation)?);
        let written = self.instantiate(&scheme);
        let blank = self.blank_operator(declaration.arity);
        self.fit(&written, &blank, annotation, name)?;
        types.insert(name, self.aliases.read(annotation)?.canonical());
        self.declare(name, scheme);
        Ok(())
    }

    fn assumption(&mut self, assumption: &Expr) -> Inferred<()> {
        self.generalised(|this| {
            this.check(assumption, &Type::Bool)?;
            this.decide_all(|| "name it in a definition with a `@type` annotation".into())?;
            Ok(Vec::new())
        })?;
        Ok(())
    }

    fn top_level(
        &mut self,
        group: &[&Definition],
        types: &mut FxHashMap<Name, Type>,
    ) -> Inferred<()> {
        let schemes = self.group(group).inspect_err(|_| self.trust(group))?;
        if let ([definition], [scheme]) = (group, schemes.as_slice()) {
            self.compare_with_apalache(definition, &scheme.ty.canonical());
        }
        for (definition, scheme) in group.iter().zip(schemes) {
            types.insert(definition.name, scheme.ty.canonical());
            self.declare(definition.name, scheme);
        }
        Ok(())
    }

    /// Takes faulty definitions at their annotations, so that their callers are still checked.
    fn trust(&mut self, group: &[&Definition]) {
        for definition in group {
            if let Some(annotation) = &definition.annotation
                && let Ok(written) = self.annotated(annotation)
                && matches!(&written, Type::Operator(parameters, _)
                    if parameters.len() == definition.parameters.len())
            {
                self.declare(definition.name, Scheme::generic(written));
            }
        }
    }

    /// Infers the definition again as Apalache would, and warns if that finds out less.
    fn compare_with_apalache(&mut self, definition: &Definition, right: &Type) {
        let mut has_inner_definition = false;
        definition.body.walk(&mut |expr| {
            has_inner_definition |= matches!(expr.kind, ExprKind::Let(..) | ExprKind::Lambda(..));
        });
        if !has_inner_definition {
            return;
        }
        let warnings = self.warnings.len();
        self.discoveries = Discoveries::Forgotten;
        let outcome = self.group(&[definition]);
        self.discoveries = Discoveries::Kept;
        self.warnings.truncate(warnings);
        let name = definition.name;
        let consequence = match outcome.map(|schemes| schemes[0].ty.canonical()) {
            Ok(same) if same == *right => return,
            Ok(looser) => format!("it would infer `{looser}`"),
            Err(_) => "it would find no type".to_owned(),
        };
        let message = format!("Apalache needs an annotation on `{name}`: {consequence}");
        let remedy = match definition.annotation {
            None => format!("put `\\* @type: {right};` before `{name}`"),
            Some(_) => "annotate the inner definitions too".to_owned(),
        };
        let help = format!("it forgets what a LET or LAMBDA implies for outer names; {remedy}");
        let warning = Diagnostic::warning(definition.span, message);
        self.warnings.push(warning.with_help(help));
    }
}
