//! Prepares a library: finds its modules, checks the authoring rules, and lays out both sides.

mod replacements;
mod side;

use std::path::PathBuf;

use gainsay_base::{Diagnostic, Severity, Sources};
use gainsay_tla_checkers::{ClassPath, Tool, is_free};
use gainsay_tla_generate::reduce::with_locals_renamed;
use gainsay_tla_generate::{Export, Library, Link};
use gainsay_tla_semantics::portability;
use gainsay_tla_semantics::types::{Type, Typing, expand_aliases, infer_reachable};
use gainsay_tla_syntax::{Name, Printer};
use replacements::WithReplacements;
use rustc_hash::{FxHashMap, FxHashSet};
use sha2::{Digest, Sha256};
use side::Selected;

use crate::config::{CustomOperators, LinkKind};
use crate::{Config, Error, tools};

pub struct Prepared {
    pub library: Library,
    /// Rendered.
    pub warnings: Vec<String>,
    /// The texts that the library's spans point into.
    pub sources: Sources,
}

/// Whether a pair is equal, total and insensitive to order is for a campaign to find out.
pub fn prepare(config: &Config, jars: &[(Tool, PathBuf)]) -> Result<Prepared, Error> {
    let class_path = ClassPath::new(config.class_path()?);
    let apalache = tools::locate(Tool::Apalache, jars, Some(config));
    let mut sources = config.sources.clone();
    match lay_out(config, &class_path, apalache, &mut sources) {
        Ok((library, warnings)) => {
            let warnings = warnings.iter().map(|warning| warning.render(&sources));
            Ok(Prepared {
                library,
                warnings: config.notices.iter().cloned().chain(warnings).collect(),
                sources,
            })
        }
        Err(errors) => Err(Error::located(&errors, &sources)),
    }
}

/// Identifies the definitions on both sides, whatever their comments and layout.
pub fn digest(library: &Library) -> String {
    let mut text = String::new();
    for side in [&library.typed, &library.recursive] {
        Printer::default().definitions(&side.definitions, &mut text);
    }
    hex::encode(&Sha256::digest(text)[..8])
}

fn lay_out(
    config: &Config,
    class_path: &ClassPath,
    apalache: Option<PathBuf>,
    sources: &mut Sources,
) -> Result<(Library, Vec<Diagnostic>), Vec<Diagnostic>> {
    let selected = selection(config).map_err(|error| vec![error])?;
    let for_apalache = WithReplacements::new(class_path, apalache);
    let mut typed = side::lay_out(&selected, |one| one.module, &for_apalache, sources)?;
    let recursive = side::lay_out(&selected, |one| one.tlc_module, class_path, sources)?;
    let mut remarks = Vec::new();
    for one in &selected {
        remarks.extend(portability::to_apalache(&typed, one.name()));
        remarks.extend(portability::to_constant_level(&recursive, one.name()));
        remarks.extend(side::arity_mismatch(one, &typed, &recursive));
    }
    let mut warnings = without_errors(remarks)?;
    let typing = infer_reachable(&typed, selected.iter().map(Selected::name))?;
    warnings.extend(typing.warnings.iter().cloned());
    expand_aliases(&mut typed).map_err(|error| vec![error])?;
    // Copies of these definitions stand beside the names of a generated module.
    for definition in typed.definitions.iter_mut() {
        let is_word = |name: Name| name.contains(char::is_alphabetic) && !name.starts_with('\\');
        let rename = |name: Name| {
            (is_word(name) && !is_free(&name)).then(|| (name, Name::from(&format!("{name}_local"))))
        };
        *definition = with_locals_renamed(definition, rename);
    }
    let mut namesakes: FxHashMap<Name, usize> = FxHashMap::default();
    for one in &selected {
        *namesakes.entry(one.operator.0).or_default() += 1;
    }
    let exports = selected
        .iter()
        .filter_map(|one| export(one, namesakes[&one.operator.0] == 1, &typing, class_path))
        .collect();
    Ok((
        Library {
            typed,
            recursive,
            exports,
        },
        warnings,
    ))
}

/// The warnings, each once, unless there are errors among them.
fn without_errors(mut remarks: Vec<Diagnostic>) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
    remarks.sort_by_key(|remark| remark.span);
    remarks.dedup_by_key(|remark| (remark.span, remark.severity));
    let (errors, warnings): (Vec<_>, _) = remarks
        .into_iter()
        .partition(|remark| remark.severity == Severity::Error);
    if errors.is_empty() {
        Ok(warnings)
    } else {
        Err(errors)
    }
}

fn selection(config: &Config) -> Result<Vec<Selected>, Diagnostic> {
    let mut all = Vec::new();
    let (mut links, mut names) = (FxHashMap::default(), FxHashSet::default());
    for table in &config.tables.generator.custom_operators {
        let module = identifier(config, &table.module)?;
        let (link, tlc_module) = link(config, table)?;
        if *links.entry(module.0).or_insert(link) != link {
            let message = format!("module {} is already linked in another way", module.0);
            return Err(Diagnostic::error(module.1, message));
        }
        for operator in &table.operators {
            let selected = Selected {
                module,
                tlc_module,
                link,
                operator: identifier(config, operator)?,
            };
            if !names.insert(selected.name()) {
                return Err(Diagnostic::error(
                    selected.operator.1,
                    format!("{} is listed twice", selected.name()),
                ));
            }
            all.push(selected);
        }
    }
    Ok(all)
}

/// The link, and the module that TLC's definitions come from.
fn link(config: &Config, table: &CustomOperators) -> Result<(Link, side::Named), Diagnostic> {
    let module = identifier(config, &table.module)?;
    let tlc_module = table
        .tlc_module
        .as_ref()
        .map(|name| identifier(config, name))
        .transpose()?;
    let refuse =
        |span, message: &str, help: &str| Err(Diagnostic::error(span, message).with_help(help));
    match (table.link, tlc_module) {
        (LinkKind::Inline, None) => Ok((Link::Inline, module)),
        (LinkKind::Instance, None) => Ok((Link::Instance, module)),
        (LinkKind::Diff, None) => refuse(
            module.1,
            "link = \"diff\" needs a `tlc_module`",
            "name the module that TLC is to read",
        ),
        (LinkKind::Diff, Some((name, span))) if name == module.0 => refuse(
            span,
            "`tlc_module` is the same as `module`",
            "for one module, use link = \"instance\"",
        ),
        (LinkKind::Diff, Some(named)) => Ok((
            Link::Diff {
                tlc_module: named.0,
            },
            named,
        )),
        (_, Some((_, span))) => refuse(
            span,
            "only link = \"diff\" has a `tlc_module`",
            "add link = \"diff\"",
        ),
    }
}

/// These names are written into modules, so they must be nothing but names.
fn identifier(config: &Config, text: &toml::Spanned<String>) -> Result<side::Named, Diagnostic> {
    let (name, span) = (text.get_ref(), config.span(text.span()));
    let is_identifier = name
        .chars()
        .all(|character| character.is_ascii_alphanumeric() || character == '_')
        && name.contains(|character: char| character.is_ascii_alphabetic());
    match is_identifier {
        true => Ok((Name::from(name), span)),
        false => Err(Diagnostic::error(
            span,
            format!("{name:?} is not a TLA+ identifier"),
        )),
    }
}

fn export(
    one: &Selected,
    is_unique: bool,
    typing: &Typing,
    class_path: &ClassPath,
) -> Option<Export> {
    let Type::Operator(parameters, result) = typing.of(one.name())? else {
        return None;
    };
    Some(Export {
        name: one.name(),
        module: one.module.0,
        operator: one.operator.0,
        label: if is_unique {
            one.operator.0
        } else {
            one.name()
        },
        link: one.link,
        has_java_class: one.link != Link::Inline && class_path.has_class_for(&one.tlc_module.0),
        parameters: parameters.to_vec(),
        result: Type::clone(result),
    })
}
