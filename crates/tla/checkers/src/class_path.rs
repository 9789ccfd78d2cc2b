//! Finds TLA+ modules in folders and JARs, where SANY would.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use gainsay_tla_semantics::modules::{FoundModule, ModuleFinder};
use gainsay_tla_syntax::limits::MAX_SOURCE_BYTES;
use zip::ZipArchive;

use crate::{read_source, read_within};

/// Folders and JARs, searched in order.
#[derive(Clone, Debug, Default)]
pub struct ClassPath(Vec<PathBuf>);

impl ClassPath {
    pub fn new(roots: Vec<PathBuf>) -> ClassPath {
        ClassPath(roots)
    }

    pub fn roots(&self) -> &[PathBuf] {
        &self.0
    }

    /// Whether it has a Java class that TLC takes, by its name, as the module's overrides.
    pub fn has_class_for(&self, module: &str) -> bool {
        let files = [
            format!("{module}.class"),
            format!("tlc2/module/{module}.class"),
        ];
        self.0.iter().any(|root| match open(root) {
            Ok(jar) => files.iter().any(|file| jar.index_for_name(file).is_some()),
            Err(_) => files.iter().any(|file| root.join(file).is_file()),
        })
    }
}

impl ModuleFinder for ClassPath {
    fn find(&self, module: &str) -> Result<Option<FoundModule>, String> {
        let file = format!("{module}.tla");
        let search = |root: &PathBuf| match root.is_file() {
            true => in_jar(root, &file),
            false => in_folder(root, &file),
        };
        self.0
            .iter()
            .find_map(|root| search(root).transpose())
            .transpose()
    }
}

fn in_folder(folder: &Path, file: &str) -> Result<Option<FoundModule>, String> {
    let path = folder.join(file);
    if !path.is_file() {
        return Ok(None);
    }
    found(path.display().to_string(), read_source(&path))
}

fn open(jar: &Path) -> io::Result<ZipArchive<BufReader<File>>> {
    Ok(ZipArchive::new(BufReader::new(File::open(jar)?))?)
}

fn in_jar(jar: &Path, file: &str) -> Result<Option<FoundModule>, String> {
    let mut archive =
        open(jar).map_err(|cause| format!("cannot read {}: {cause}", jar.display()))?;
    let members = [file.to_owned(), format!("tla2sany/StandardModules/{file}")];
    let Some(member) = members
        .iter()
        .find(|name| archive.index_for_name(name).is_some())
    else {
        return Ok(None);
    };
    let text = archive
        .by_name(member)
        .map_err(io::Error::from)
        .and_then(|member| read_within(member, MAX_SOURCE_BYTES));
    found(format!("{}!/{member}", jar.display()), text)
}

fn found(place: String, text: io::Result<String>) -> Result<Option<FoundModule>, String> {
    let text = text.map_err(|cause| format!("cannot read {place}: {cause}"))?;
    Ok(Some(FoundModule { place, text }))
}
