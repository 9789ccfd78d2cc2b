//! Gives the constants of both sides their meanings.

use gainsay_base::{Budget, Diagnostic, SourceId, Sources, Span};
use gainsay_tla_generate::literal::definition;
use gainsay_tla_semantics::evaluate::{Evaluator, Outcome};
use gainsay_tla_semantics::{Spec, Value, modules};
use gainsay_tla_syntax::{Expr, Name, parse_expression};

use crate::config::{Meaning, Setting, read_value};

const STEPS: u64 = 5_000_000;

/// One module of a pair.
pub struct Side {
    pub written: Spec,
    /// What is evaluated: a name in `values` has no definition, and one in `replaced` a new one.
    pub configured: Spec,
    pub values: Vec<(Name, Value)>,
    pub replaced: Vec<Name>,
}

impl Side {
    pub fn new(spec: Spec) -> Side {
        Side {
            configured: spec.clone(),
            written: spec,
            values: Vec::new(),
            replaced: Vec::new(),
        }
    }

    pub fn value(&self, name: Name) -> Option<&Value> {
        let binding = self.values.iter().find(|(bound, _)| *bound == name);
        binding.map(|(_, value)| value)
    }

    /// The flat name and arity of a constant or definition that a setting may name.
    fn settable(&self, name: Name) -> Option<(Name, usize)> {
        let spec = &self.written;
        if let Some(constant) = spec.constants.iter().find(|each| each.name == name) {
            return Some((name, constant.arity));
        }
        let definition = spec.definition(spec.exports.definition(name)?)?;
        Some((definition.name, definition.parameters.len()))
    }

    fn forget(&mut self, name: Name) {
        self.configured.definitions.retain(|each| each.name != name);
        self.values.retain(|(bound, _)| *bound != name);
        self.replaced.retain(|other| *other != name);
    }

    fn assign(&mut self, name: Name, value: &Value) {
        if let Some((name, 0)) = self.settable(name) {
            self.forget(name);
            self.values.push((name, value.clone()));
        }
    }

    /// Whether this side has both names, with one arity.
    fn replace(&mut self, name: Name, other: Name) -> bool {
        let (Some((name, arity)), Some((other, other_arity))) =
            (self.settable(name), self.settable(other))
        else {
            return false;
        };
        if arity != other_arity {
            return false;
        }
        let parameters: Vec<Name> = (0..arity).map(argument_name).collect();
        let arguments: Vec<Expr> = parameters.iter().copied().map(Expr::name).collect();
        let forwarding = definition(name, &parameters, Expr::call(other, arguments), None);
        self.forget(name);
        self.configured.definitions.push(forwarding);
        self.replaced.push(name);
        true
    }

    fn evaluate(&self, spec: &Spec, expr: &Expr) -> Outcome {
        let evaluation = Evaluator::new(spec).evaluate(expr, &self.values, Budget::new(STEPS));
        evaluation.outcome
    }

    fn value_of(&self, source: SourceId, sources: &mut Sources) -> Result<Value, Diagnostic> {
        let mut spec = self.configured.clone();
        modules::supplement(&mut spec, sources)?;
        let expr = spec.resolve(parse_expression(sources, source)?)?;
        match self.evaluate(&spec, &expr) {
            Outcome::Value(value) => Ok(value),
            other => Err(Diagnostic::error(expr.span, format!("this is {other}"))),
        }
    }

    /// Warnings for the assumptions about constants that their values make false.
    pub fn broken_assumptions(&self) -> Vec<Diagnostic> {
        if self.values.is_empty() {
            return Vec::new();
        }
        let mut evaluator = Evaluator::new(&self.configured);
        let is_false = |assumption: &&Expr| {
            let evaluation = evaluator.evaluate(assumption, &self.values, Budget::new(20_000));
            evaluation.outcome == Outcome::Value(Value::Bool(false))
        };
        let message = "this assumption is false for the constants given";
        let broken = self.written.assumptions.iter().filter(is_false);
        broken
            .map(|assumption| Diagnostic::warning(assumption.span, message))
            .collect()
    }
}

/// No module can spell this name, so it hides none.
fn argument_name(position: usize) -> Name {
    Name::from(&format!("argument {position}"))
}

/// Applies the settings, of which later ones win, and gives warnings for those without effect.
pub fn configure(
    sides: &mut [Side; 2],
    settings: &[Setting],
    sources: &mut Sources,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut warnings = Vec::new();
    for setting in settings {
        let (name, span) = (setting.name, setting.span);
        let Some((_, arity)) = sides.iter().find_map(|side| side.settable(name)) else {
            let message = format!("neither module has a constant or definition `{name}`");
            if span == Span::NONE {
                return Err(Diagnostic::error(span, format!("--const: {message}")));
            }
            warnings.push(Diagnostic::warning(span, message));
            continue;
        };
        let value = match &setting.meaning {
            Meaning::Replacement(other) => {
                if sides.each_mut().map(|side| side.replace(name, *other)) == [false; 2] {
                    let message = format!("neither module has a `{other}` that fits `{name}`");
                    let help = "name modules that define it, or use --const";
                    warnings.push(Diagnostic::warning(span, message).with_help(help));
                }
                continue;
            }
            _ if arity > 0 => {
                let message = format!("`{name}` takes arguments, so it cannot be given a value");
                let help = format!("write `{name} <- Other` in a configuration file");
                return Err(Diagnostic::error(span, message).with_help(help));
            }
            Meaning::Value(value) => value.clone(),
            Meaning::Expression(source) => value_of(sides, *source, sources)?,
        };
        sides.iter_mut().for_each(|side| side.assign(name, &value));
    }
    evaluate_replaced_constants(sides);
    Ok(warnings)
}

/// A name that means nothing in either module is a model value, as in a configuration file.
fn value_of(
    [recursive, fold]: &[Side; 2],
    source: SourceId,
    sources: &mut Sources,
) -> Result<Value, Diagnostic> {
    recursive.value_of(source, sources).or_else(|error| {
        let value = fold.value_of(source, sources).ok();
        value.or_else(|| read_value(sources, source)).ok_or(error)
    })
}

/// Only one side needs the definition that replaces a constant: the other gets its value.
fn evaluate_replaced_constants(sides: &mut [Side; 2]) {
    for position in 0..sides.len() {
        for constant in sides[position].written.constants.clone() {
            let (side, name) = (&sides[position], constant.name);
            if side.replaced.contains(&name)
                && constant.arity == 0
                && let Outcome::Value(value) = side.evaluate(&side.configured, &Expr::name(name))
            {
                sides.iter_mut().for_each(|side| side.assign(name, &value));
            }
        }
    }
}
