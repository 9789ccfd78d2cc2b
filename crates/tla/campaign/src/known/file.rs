//! Reads a signature file: FuzzTLA's keys, and those that narrow a signature to one symptom.

use std::collections::BTreeSet;

use gainsay_base::{Diagnostic, SourceId, Sources, Span};
use serde::Deserialize;
use toml::Spanned;

use super::pattern::{self, Pattern};
use crate::config::suggestion;
use crate::{CheckerName, Error, Kind};

#[derive(Clone, Debug)]
pub struct Signature {
    pub id: String,
    pub status: Status,
    /// The public URL first, if it has one.
    pub references: Vec<String>,
    /// Alternatives.
    pub patterns: Vec<Pattern>,
    checker: Option<CheckerName>,
    /// Alternatives; with none, any will do.
    symptoms: Vec<Kind>,
    /// Each must be part of the checker's message.
    message: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Open,
    Closed,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    signature: Vec<Table>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    id: Spanned<String>,
    #[serde(default)]
    references: Vec<String>,
    #[serde(default, rename = "description")]
    _description: String,
    #[serde(rename = "match")]
    patterns: Spanned<Vec<Spanned<String>>>,
    #[serde(default)]
    status: Status,
    checker: Option<Spanned<String>>,
    #[serde(default)]
    symptom: Vec<Kind>,
    #[serde(default)]
    message: Vec<String>,
    url: Option<Spanned<String>>,
}

impl Signature {
    /// Whether a failure shows as this defect does, whatever its entry holds.
    pub fn covers(&self, checker: CheckerName, kind: Kind, message: &str) -> bool {
        self.checker.is_none_or(|own| own == checker)
            && (self.symptoms.is_empty() || self.symptoms.contains(&kind))
            && self.message.iter().all(|part| message.contains(part))
    }
}

/// Adds a file's signatures to `all`, whose ids they may not repeat.
pub fn read(
    name: &str,
    text: &str,
    generic: Option<CheckerName>,
    all: &mut Vec<Signature>,
) -> Result<(), Error> {
    let mut sources = Sources::default();
    let source = sources.add(name, text);
    let text = sources.text(source);
    let located = |error| Error::located(&[error], &sources);
    let file: File = toml::from_str(text).map_err(|error| {
        let span = Span::new(source, error.span().unwrap_or_default());
        located(Diagnostic::error(span, error.message()))
    })?;
    let mut ids = BTreeSet::from_iter(all.iter().map(|earlier| earlier.id.clone()));
    for table in file.signature {
        check(&table, source, &mut ids).map_err(located)?;
        let checker = table
            .checker
            .map(|name| checker(name, source, generic))
            .transpose()
            .map_err(located)?;
        let written = table.patterns.get_ref().iter();
        let patterns = written.map(|written| parse(written, source, text).map_err(located));
        let url = table.url.map(Spanned::into_inner);
        all.push(Signature {
            id: table.id.into_inner(),
            status: table.status,
            references: url.into_iter().chain(table.references).collect(),
            patterns: patterns.collect::<Result<_, _>>()?,
            checker,
            symptoms: table.symptom,
            message: table.message,
        });
    }
    Ok(())
}

fn check(table: &Table, source: SourceId, ids: &mut BTreeSet<String>) -> Result<(), Diagnostic> {
    let refuse = |bytes, message: &str| Err(Diagnostic::error(Span::new(source, bytes), message));
    let id = table.id.get_ref();
    if id.trim().is_empty() {
        return refuse(table.id.span(), "a signature's id cannot be empty");
    }
    if !ids.insert(id.clone()) {
        return refuse(
            table.id.span(),
            &format!("an earlier signature has the id `{id}`"),
        );
    }
    if table.patterns.get_ref().is_empty() {
        return refuse(table.patterns.span(), "`match` needs at least one pattern");
    }
    match &table.url {
        Some(url) if !is_web_address(url.get_ref()) => {
            refuse(url.span(), "`url` must start with https:// or http://")
        }
        _ => Ok(()),
    }
}

/// Any name can be a generic checker's, of this corpus or another, but one near a built-in name is a slip.
fn checker(
    written: Spanned<String>,
    source: SourceId,
    generic: Option<CheckerName>,
) -> Result<CheckerName, Diagnostic> {
    let name = CheckerName::from(written.get_ref().clone());
    let lowered = written.get_ref().to_lowercase();
    let built_in = ["tlc", "apalache"];
    let is_near =
        built_in.contains(&&*lowered) || suggestion(&lowered, built_in.into_iter()).is_some();
    if is_near && matches!(name, CheckerName::Generic(_)) && Some(name) != generic {
        let message = format!(
            "there is no checker `{name}`; expected `tlc`, `apalache` or a generic checker's name"
        );
        return Err(Diagnostic::error(
            Span::new(source, written.span()),
            message,
        ));
    }
    Ok(name)
}

/// A reference may also be a path, or any other text.
pub fn is_web_address(reference: &str) -> bool {
    reference.starts_with("https://") || reference.starts_with("http://")
}

/// An error points into the string, or at all of it if escapes have shifted its characters.
fn parse(written: &Spanned<String>, source: SourceId, text: &str) -> Result<Pattern, Diagnostic> {
    pattern::parse(written.get_ref()).map_err(|mistake| {
        let quoted = text.get(written.span()).unwrap_or_default();
        let bytes = match quoted.find(written.get_ref()) {
            Some(offset) => {
                let start = written.span().start + offset;
                start + mistake.bytes.start..start + mistake.bytes.end
            }
            None => written.span(),
        };
        Diagnostic {
            help: mistake.help,
            ..Diagnostic::error(Span::new(source, bytes), mistake.message)
        }
    })
}
