//! The settings of a corpus and of a library file, which is the `[generator]` table alone.

mod generic;
mod keys;
mod schema;

use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use gainsay_base::{Diagnostic, SourceId, Sources, Span};
use gainsay_tla_checkers::{Tool, read_within};
use gainsay_tla_generate::{Kind, Library, Settings, production_names};
pub use keys::suggestion;
pub use schema::{CheckerTable, CustomOperators, LinkKind, Tables};
use toml::Spanned;

use crate::{CheckerName, Error};

/// Reads a file of settings or signatures. Parsing one takes many times its size in memory.
pub(crate) fn read_toml(path: &Path) -> io::Result<String> {
    const MOST_BYTES: usize = 4 << 20;
    read_within(File::open(path)?, MOST_BYTES)
}

#[derive(Clone, Debug)]
pub struct Config {
    pub tables: Tables,
    /// What its relative paths start from.
    pub folder: PathBuf,
    /// The file itself, for messages.
    pub sources: Sources,
    source: SourceId,
    /// Rendered, one for each key that only FuzzTLA uses.
    pub notices: Vec<String>,
}

impl Config {
    pub fn read(path: &Path) -> Result<Config, Error> {
        let text = read_toml(path).map_err(Error::reading(path))?;
        Config::parse(path, &text)
    }

    pub fn parse(path: &Path, text: &str) -> Result<Config, Error> {
        let mut sources = Sources::default();
        let source = sources.add(path.display().to_string(), text);
        let (tables, notices) = keys::deserialize(&sources, source)
            .map_err(|error| Error::located(&[error], &sources))?;
        let notices = notices
            .iter()
            .map(|notice| notice.render(&sources))
            .collect();
        let folder = path.parent().map(Path::to_owned).unwrap_or_default();
        Ok(Config {
            tables,
            folder,
            sources,
            source,
            notices,
        })
    }

    pub fn text(&self) -> &str {
        self.sources.text(self.source)
    }

    pub fn span(&self, bytes: Range<usize>) -> Span {
        Span::new(self.source, bytes)
    }

    pub fn error<T>(
        &self,
        at: &Spanned<T>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Error {
        let diagnostic = Diagnostic::error(self.span(at.span()), message).with_help(help);
        Error::located(&[diagnostic], &self.sources)
    }

    /// Adds a folder or JAR, by its absolute path, to the end of `classpath`.
    pub fn include(&mut self, root: PathBuf) {
        let classpath = &mut self.tables.generator.classpath;
        classpath.push(Spanned::new(0..0, root));
    }

    /// The folders and JARs of `classpath`, each of which exists.
    pub fn class_path(&self) -> Result<Vec<PathBuf>, Error> {
        let find = |root: &Spanned<PathBuf>| {
            // A corpus also takes the names that the library file had for its copies.
            let places = [self.folder.clone(), self.folder.join("tla")]
                .map(|base| base.join(root.get_ref()));
            let message = format!("there is no folder or JAR {}", places[0].display());
            let missing = || {
                self.error(
                    root,
                    message,
                    "paths in `classpath` start from this file's folder",
                )
            };
            places
                .iter()
                .find(|place| place.exists())
                .cloned()
                .ok_or_else(missing)
        };
        self.tables.generator.classpath.iter().map(find).collect()
    }

    /// The checker that a name stands for.
    pub fn checker_named(&self, name: CheckerName) -> Option<CheckerName> {
        let is_meant = |own: &_| *own == name || name.to_string() == CheckerName::GENERIC;
        name.tool()
            .map(|_| name)
            .or(self.generic_name().filter(is_meant))
    }

    /// Those of `workflow.checkers`.
    pub fn chosen_checkers(&self) -> Result<Option<Vec<CheckerName>>, Error> {
        let named = |listed: &Spanned<String>| {
            self.checker_named(listed.get_ref().clone().into()).ok_or_else(|| {
                let help = "there are `tlc`, `apalache`, and `generic` if there is a table of that name";
                self.error(listed, format!("there is no checker `{}`", listed.get_ref()), help)
            })
        };
        let listed = self.tables.workflow.checkers.as_ref();
        listed
            .map(|listed| listed.iter().map(named).collect())
            .transpose()
    }

    pub fn checker(&self, name: CheckerName) -> &CheckerTable {
        match name {
            CheckerName::Tlc => &self.tables.workflow.tlc,
            CheckerName::Apalache => &self.tables.workflow.apalache,
            CheckerName::Generic(_) => &self.tables.workflow.generic,
        }
    }

    pub fn jar(&self, tool: Tool) -> Option<PathBuf> {
        let path = match tool {
            Tool::Tla2tools => &self.tables.tools.tla2tools,
            Tool::Apalache => &self.tables.tools.apalache,
        };
        path.as_ref().map(|path| self.folder.join(path))
    }

    /// The generator's settings, once every weight is known to name something.
    pub fn settings(&self, library: &Library) -> Result<Settings, Error> {
        let (generator, pbt) = (&self.tables.generator, &self.tables.pbt);
        let exports = library.exports.iter().map(|export| export.name.as_str());
        let names: Vec<&str> = production_names()
            .chain(exports)
            .chain(keys::FUZZTLA_FORMS)
            .collect();
        if let Some((key, weight)) = generator
            .weights
            .iter()
            .find(|(key, _)| !names.contains(&key.as_str()))
        {
            let message = format!("`{key}` is neither a production nor a library operator");
            let help = keys::suggestion(key, names.iter().copied());
            return Err(self.error(
                weight,
                message,
                help.unwrap_or("a library operator is \"Module!Op\"".into()),
            ));
        }
        let weights = generator
            .weights
            .iter()
            .map(|(key, weight)| (key.clone(), *weight.get_ref()));
        let families = match &generator.families {
            Some(none) if none.get_ref().is_empty() => {
                return Err(self.error(
                    none,
                    "there must be a family",
                    "leave the key out for all",
                ));
            }
            Some(listed) => listed.get_ref().iter().map(|chosen| chosen.0).collect(),
            None => Settings::default().families,
        };
        Ok(Settings {
            families,
            kind: generator.kind.map(|kind| match kind {
                schema::Kind::Expr => Kind::Expression,
                schema::Kind::Module => Kind::Machine,
            }),
            max_steps: generator.max_steps.0,
            max_type_depth: generator.max_type_depth.0,
            max_expression_depth: generator.max_expression_depth.0,
            max_nodes: generator.max_nodes.0,
            max_collection_size: generator.max_collection_size.0,
            max_variables: generator.max_variables.0,
            ignore: generator.ignore.iter().map(|category| category.0).collect(),
            weights: weights.collect(),
            richness_cohorts: pbt.richness_cohorts.0 as u32,
            richness_nesting_base: pbt.richness_nesting_base.0,
            richness_threshold_base: pbt.richness_threshold_base.0,
        })
    }
}
