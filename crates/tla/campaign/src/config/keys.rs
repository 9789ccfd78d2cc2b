//! Reads the TOML, and tells a key that only FuzzTLA uses from one that nobody knows.

use gainsay_base::{Diagnostic, SourceId, Sources, Span};
use serde_ignored::Path;
use toml::de::{DeTable, DeValue, Deserializer};

use super::Tables;

/// The keys and tables that FuzzTLA reads and that have no meaning here.
const FUZZTLA_KEYS: &str = "seeds mutator metamorphic graph generic.apalache pbt.max_input_bytes \
    generator.max_string_bytes generator.max_integer_bytes generator.integer_base \
    generator.integer_literal_spread generator.integer_literals generator.collection_base_size \
    generator.collection_size_spread generator.max_value_atoms generator.max_auxiliary_operators \
    generator.max_action_operators generator.max_actions generator.max_action_parameters \
    generator.max_action_depth generator.max_fairness workflow.technique workflow.parser \
    workflow.tlcn workflow.inputs.max_entries workflow.inputs.known_defect_samples \
    workflow.tlc.max_entries workflow.apalache.max_entries workflow.generic.max_entries";

/// The forms that FuzzTLA weighs and that no production here writes on its own.
pub const FUZZTLA_FORMS: [&str; 33] = [
    "terminal",
    "name",
    "label",
    "unbounded_choose",
    "prime",
    "boolean_literal",
    "forall_unbounded",
    "exists_unbounded",
    "prime_equal",
    "stutter",
    "no_stutter",
    "enabled",
    "unchanged",
    "action_then",
    "always",
    "eventually",
    "leads_to",
    "guarantees",
    "weak_fair",
    "strong_fair",
    "temporal_exists",
    "temporal_forall",
    "integer_literal",
    "empty_set",
    "string_set",
    "integer_set",
    "natural_set",
    "empty_sequence",
    "string_literal",
    "model_value",
    "parsed_model_value",
    "except_many",
    "lambda",
];

/// The last part of every key that has a meaning, for suggestions.
const OWN_KEYS: [&str; 43] = [
    "families",
    "max_steps",
    "generic",
    "name",
    "compatibility",
    "executable",
    "arguments",
    "errors",
    "violations",
    "unsupported",
    "limits",
    "fairness",
    "generator",
    "classpath",
    "custom_operators",
    "module",
    "operators",
    "link",
    "tlc_module",
    "kind",
    "max_type_depth",
    "max_expression_depth",
    "max_nodes",
    "max_collection_size",
    "max_variables",
    "ignore",
    "weights",
    "workflow",
    "max_entries",
    "checkers",
    "inputs",
    "known_defects",
    "tlc",
    "apalache",
    "timeout_sec",
    "max_heap_mb",
    "workers",
    "pbt",
    "richness_cohorts",
    "richness_nesting_base",
    "richness_threshold_base",
    "tools",
    "tla2tools",
];

/// The tables, and a notice for each key that has no effect.
pub fn deserialize(
    sources: &Sources,
    source: SourceId,
) -> Result<(Tables, Vec<Diagnostic>), Diagnostic> {
    let located = |error: toml::de::Error| {
        Diagnostic::error(
            Span::new(source, error.span().unwrap_or_default()),
            error.message(),
        )
    };
    let document = DeTable::parse(sources.text(source)).map_err(located)?;
    let mut unused = Vec::new();
    let deserializer = Deserializer::from(document.clone());
    let tables = serde_ignored::deserialize(deserializer, |path| unused.push(steps(&path)))
        .map_err(located)?;
    let root = DeValue::Table(document.into_inner());
    let judge = |path: Vec<String>| {
        let (key, span) = (
            path.join("."),
            Span::new(source, place(&root, &path).unwrap_or_default()),
        );
        if FUZZTLA_KEYS.split(' ').any(|own| own == key) {
            return Ok(Diagnostic::note(
                span,
                format!("FuzzTLA's `{key}` has no effect here"),
            ));
        }
        let help = suggestion(&path[path.len() - 1], OWN_KEYS.into_iter());
        Err(Diagnostic {
            help,
            ..Diagnostic::error(span, format!("there is no setting `{key}`"))
        })
    };
    Ok((
        tables,
        unused.into_iter().map(judge).collect::<Result<_, _>>()?,
    ))
}

fn steps(path: &Path) -> Vec<String> {
    match path {
        Path::Root => Vec::new(),
        Path::Seq { parent, index } => [steps(parent), vec![index.to_string()]].concat(),
        Path::Map { parent, key } => [steps(parent), vec![key.clone()]].concat(),
        Path::Some { parent }
        | Path::NewtypeStruct { parent }
        | Path::NewtypeVariant { parent } => steps(parent),
    }
}

fn place(value: &DeValue, path: &[String]) -> Option<std::ops::Range<usize>> {
    let (step, rest) = path.split_first()?;
    let (span, inner) = match value {
        DeValue::Array(items) => items
            .get(step.parse::<usize>().ok()?)
            .map(|item| (item.span(), item))?,
        _ => value
            .as_table()?
            .get_key_value(step.as_str())
            .map(|(key, inner)| (key.span(), inner))?,
    };
    place(inner.get_ref(), rest).or(Some(span))
}

/// "did you mean ...?", if one of the names is close to `wrong`.
pub fn suggestion<'a>(wrong: &str, names: impl Iterator<Item = &'a str>) -> Option<String> {
    // Comparing takes quadratic time, and nothing so long is a slip of a name.
    if wrong.len() > 200 {
        return None;
    }
    let scored = names.map(|name| (strsim::jaro_winkler(wrong, name), name));
    let (score, name) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (score > 0.8 && name != wrong).then(|| format!("did you mean `{name}`?"))
}
