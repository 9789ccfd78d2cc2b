//! Makes a corpus, with its own copy of the library.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gainsay_tla_checkers::generic::Profile;
use gainsay_tla_checkers::{Jar, Stop, Tool, tlc};
use tempfile::{NamedTempFile, TempDir};
use toml_edit::{Array, DocumentMut, value};
use walkdir::WalkDir;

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
        let help = "`gainsay tla run` resumes it, and --corpus names another folder";
        return Err(Error::input(format!(
            "{} is a corpus already\nhelp: {help}",
            folder.display()
        )));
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
    write(folder, &files, &opened, profile.as_ref()).map_err(Error::writing(folder))?;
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

/// The settings come last, since they are what makes the folder a corpus.
/// The first file is the library's.
fn write(
    folder: &Path,
    files: &[&Config],
    jars: &[Jar],
    generic: Option<&Profile>,
) -> io::Result<()> {
    let library = files[0];
    let support = folder.join("tla").join(SUPPORT);
    fs::create_dir_all(&support)?;
    tlc::MODULES
        .iter()
        .try_for_each(|(name, text)| fs::write(support.join(name), text))?;
    let mut copies = Array::new();
    for root in library.class_path().map_err(io::Error::other)? {
        copies.push(format!(
            "tla/{}",
            copy(&root.canonicalize()?, &folder.canonicalize()?)?
        ));
    }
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
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(settings.to_string().as_bytes())?;
    file.as_file()
        .set_permissions(support.join(tlc::MODULES[0].0).metadata()?.permissions())?;
    file.persist_noclobber(folder.join(CONFIG))?;
    Ok(())
}

/// The folder under `tla/` with the modules that a library may extend and TLC's jars lack.
pub const SUPPORT: &str = "apalache-modules";

/// Copies a folder or a JAR into the corpus's `tla/` under a free name, and gives that name.
fn copy(root: &Path, corpus: &Path) -> io::Result<String> {
    let own = root
        .file_name()
        .unwrap_or("library".as_ref())
        .to_string_lossy();
    let names = [own.to_string()]
        .into_iter()
        .chain((2..).map(|number| format!("{number}-{own}")));
    let name = names
        .into_iter()
        .find(|name| !corpus.join("tla").join(name).exists())
        .unwrap_or_default();
    copy_tree(root, &corpus.join("tla").join(&name))?;
    Ok(name)
}

/// Copies a file or a folder, less what is hidden, the copy itself, and any corpus within it.
pub fn copy_tree(root: &Path, copy: &Path) -> io::Result<()> {
    copy.parent().map_or(Ok(()), fs::create_dir_all)?;
    let is_part = |item: &walkdir::DirEntry| {
        let is_hidden = item.file_name().as_encoded_bytes().starts_with(b".");
        item.depth() == 0
            || !(is_hidden || copy.starts_with(item.path()) || Corpus::exists(item.path()))
    };
    for item in WalkDir::new(root)
        .follow_links(true)
        .into_iter()
        .filter_entry(is_part)
    {
        let item = match item {
            // A link that leads nowhere.
            Err(error) if error.path().is_some_and(|path| !path.exists()) => continue,
            _ => item?,
        };
        let inner = item.path().strip_prefix(root).map_err(io::Error::other)?;
        let target: PathBuf = copy.iter().chain(inner).collect();
        match item.file_type().is_dir() {
            true => fs::create_dir_all(target)?,
            // Not `fs::copy`, which would keep a read-only library read-only.
            false => drop(io::copy(
                &mut fs::File::open(item.path())?,
                &mut fs::File::create(target)?,
            )?),
        }
    }
    Ok(())
}
