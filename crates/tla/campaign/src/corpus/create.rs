//! Makes a corpus, with its own copy of the library.

use std::path::{Path, PathBuf};
use std::{fs, io, iter};

use gainsay_tla_checkers::generic::Profile;
use gainsay_tla_checkers::{Jar, Stop, Tool, tlc};
use tempfile::TempDir;
use toml_edit::{Array, DocumentMut, value};

use super::folder::{already_there, copy_tree, found};
use super::{CONFIG, Corpus};
use crate::library::prepare;
use crate::{Config, Error};

const TEMPLATE: &str = include_str!("config.toml");
const BUILT_IN: [(&str, &str); 3] = [
    (
        "recursion.toml",
        include_str!("../../../../../libraries/recursion.toml"),
    ),
    (
        "recursion/RecursionTLC.tla",
        include_str!("../../../../../libraries/recursion/RecursionTLC.tla"),
    ),
    (
        "recursion/RecursionApalache.tla",
        include_str!("../../../../../libraries/recursion/RecursionApalache.tla"),
    ),
];

/// The folder under `tla/` with the modules that a library may extend and TLC's jars lack.
pub const SUPPORT: &str = "apalache-modules";

pub struct Created {
    pub operators: usize,
    /// Rendered.
    pub warnings: Vec<String>,
}

/// With the library of a file, or else the built-in one, and with the generic checker of another.
/// Nothing is written unless these and the jars are sound.
pub fn create(
    folder: &Path,
    library: Option<&Path>,
    generic: Option<&Path>,
    jars: &[(Tool, PathBuf)],
) -> Result<Created, Error> {
    if Corpus::exists(folder) {
        return Err(already_there(folder));
    }
    let unpacked;
    let file = match library {
        Some(file) => file.to_owned(),
        None => {
            unpacked = unpack_built_in().map_err(Error::writing(&std::env::temp_dir()))?;
            unpacked.path().join(BUILT_IN[0].0)
        }
    };
    let config = Config::read(&file)?;
    let opened: Vec<Jar> = jars
        .iter()
        .map(|(tool, path)| Jar::open(*tool, path))
        .collect::<Result<_, _>>()?;
    let prepared = prepare(&config, jars)?;
    config.settings(&prepared.library)?;
    let generic = generic.map(Config::read).transpose()?;
    let described = generic.as_ref().unwrap_or(&config);
    let profile = described.profile(&Stop::default())?;
    if generic.is_some() && profile.is_none() {
        return Err(Error::input(
            "the file for --generic has no table [generic]",
        ));
    }
    let files = Vec::from_iter([&config].into_iter().chain(&generic));
    found(folder, |draft| {
        let copies = copy_library(&config, draft, folder)?;
        let settings = settings(&files, copies, &opened, profile.as_ref())?;
        fs::write(draft.join(CONFIG), settings)
    })?;
    Ok(Created {
        operators: prepared.library.exports.len(),
        warnings: prepared.warnings,
    })
}

fn unpack_built_in() -> io::Result<TempDir> {
    let folder = tempfile::tempdir()?;
    fs::create_dir(folder.path().join("recursion"))?;
    BUILT_IN
        .iter()
        .try_for_each(|(name, text)| fs::write(folder.path().join(name), text))?;
    Ok(folder)
}

/// Copies its folders and JARs into the draft's `tla/`, under names that are free in the corpus too,
/// and gives the new class path.
fn copy_library(library: &Config, draft: &Path, corpus: &Path) -> io::Result<Array> {
    let support = draft.join("tla").join(SUPPORT);
    fs::create_dir_all(&support)?;
    tlc::MODULES
        .iter()
        .try_for_each(|(name, text)| fs::write(support.join(name), text))?;
    let mut copies = Array::new();
    for root in library.class_path().map_err(io::Error::other)? {
        let root = root.canonicalize()?;
        let own = root.file_name().unwrap_or("library".as_ref()).display();
        let numbered = (2..).map(|number| format!("tla/{number}-{own}"));
        let name = iter::once(format!("tla/{own}"))
            .chain(numbered)
            .find(|name| !draft.join(name).exists() && !corpus.join(name).exists())
            .unwrap_or_default();
        copy_tree(&root, &draft.canonicalize()?.join(&name))?;
        copies.push(name);
    }
    Ok(copies)
}

/// The text of `config.toml`. The first file is the library's.
fn settings(
    files: &[&Config],
    copies: Array,
    jars: &[Jar],
    generic: Option<&Profile>,
) -> io::Result<String> {
    let library = files[0];
    let mut settings: DocumentMut = TEMPLATE.parse().map_err(io::Error::other)?;
    for file in files {
        let own: DocumentMut = file.text().parse().map_err(io::Error::other)?;
        for (name, item) in own.iter() {
            let table = settings.entry(name).or_insert_with(toml_edit::table);
            let keys = item.as_table_like().into_iter().flat_map(|own| own.iter());
            keys.for_each(|(key, item)| table[key] = item.clone());
        }
    }
    if let Some(profile) = generic {
        settings["generic"]["executable"] = value(profile.executable.display().to_string());
    }
    settings["generator"]["classpath"] = value(copies);
    let lasting = |path: &Path| {
        std::path::absolute(library.folder.join(path)).map(|path| path.display().to_string())
    };
    let signatures = &library.tables.workflow.inputs.known_defects;
    if !signatures.is_empty() {
        let paths = signatures.iter().map(|path| lasting(path.get_ref()));
        settings["workflow"]["inputs"]["known_defects"] =
            value(paths.collect::<io::Result<Array>>()?);
    }
    for (tool, path) in Tool::ALL
        .into_iter()
        .filter_map(|tool| Some((tool, library.jar(tool)?)))
    {
        settings["tools"][tool.name()] = value(std::path::absolute(path)?.display().to_string());
    }
    for jar in jars {
        settings["tools"][jar.tool.name()] = value(jar.path.display().to_string());
    }
    Ok(settings.to_string())
}
