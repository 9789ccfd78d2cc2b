//! From paths on the command line to loaded modules, and from text to files.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use gainsay_fstar_semantics::program::ModuleId;
use gainsay_fstar_semantics::{Loader, ModuleFiles, ModuleFinder, SourceFile};

use crate::exit::Failure;

const MOST_BYTES: u64 = 16 << 20;

#[derive(Args)]
pub struct Includes {
    /// Look for modules in this folder too, after the file's own
    #[arg(long = "include", value_name = "DIR")]
    pub folders: Vec<PathBuf>,
}

/// The F* files that a module can refer to, by lower-case module name. F* ignores case there.
pub struct Folders(BTreeMap<String, PathBuf>);

pub fn bad_path(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::BadInput(format!("error: {}", unreadable(path, cause)))
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> String {
    format!("cannot read {}: {cause}", path.display())
}

fn is_source(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension == "fst" || extension == "fsti")
}

fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let listed = if folder.as_os_str().is_empty() {
        Path::new(".")
    } else {
        folder
    };
    let names = fs::read_dir(listed).and_then(|entries| {
        entries
            .map(|entry| Ok(folder.join(entry?.file_name())))
            .collect()
    });
    let mut paths: Vec<PathBuf> = names.map_err(|cause| bad_path(listed, cause))?;
    paths.sort();
    Ok(paths)
}

/// One file for each module at or under `path`.
pub fn modules_under(path: &Path, found: &mut Vec<PathBuf>) -> Result<(), Failure> {
    if !path.is_dir() {
        found.push(path.to_owned());
        return Ok(());
    }
    for entry in entries(path)? {
        let hidden = stem(&entry).starts_with(['.', '_']);
        let implemented = entry
            .extension()
            .is_some_and(|extension| extension == "fsti")
            && entry.with_extension("fst").exists();
        if !hidden && !implemented && (is_source(&entry) || (entry.is_dir() && !entry.is_symlink()))
        {
            modules_under(&entry, found)?;
        }
    }
    Ok(())
}

impl Includes {
    pub fn for_file(&self, file: &Path) -> Result<Folders, Failure> {
        fs::metadata(file).map_err(|cause| bad_path(file, cause))?;
        let mut modules = BTreeMap::new();
        for folder in file
            .parent()
            .into_iter()
            .chain(self.folders.iter().map(PathBuf::as_path))
        {
            for path in entries(folder)?.into_iter().filter(|path| is_source(path)) {
                modules.entry(stem(&path).to_lowercase()).or_insert(path);
            }
        }
        Ok(Folders(modules))
    }
}

impl Folders {
    pub fn load(&self, file: &Path) -> Result<(Loader<'_>, ModuleId), Failure> {
        let files =
            module_files(file).map_err(|cause| Failure::BadInput(format!("error: {cause}")))?;
        let mut loader = Loader::new(self);
        let module = loader.root(&stem(file), files);
        for problem in loader.problems.drain(..) {
            eprintln!("warning: {problem}");
        }
        Ok((loader, module))
    }
}

impl ModuleFinder for Folders {
    fn find(&self, module: &str) -> Result<Option<ModuleFiles>, String> {
        self.0
            .get(&module.to_lowercase())
            .map(|path| module_files(path))
            .transpose()
    }
}

/// A file, with the interface or the implementation that stands beside it.
fn module_files(path: &Path) -> Result<ModuleFiles, String> {
    if !is_source(path) {
        return Ok(ModuleFiles {
            interface: None,
            implementation: Some(read(path)?),
        });
    }
    let part = |extension| {
        Some(path.with_extension(extension))
            .filter(|path| path.exists())
            .map(|path| read(&path))
            .transpose()
    };
    Ok(ModuleFiles {
        interface: part("fsti")?,
        implementation: part("fst")?,
    })
}

fn read(path: &Path) -> Result<SourceFile, String> {
    let mut text = String::new();
    let length =
        fs::File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_string(&mut text));
    if length.map_err(|cause| unreadable(path, cause))? as u64 > MOST_BYTES {
        return Err(unreadable(path, "it is larger than 16 MiB"));
    }
    Ok(SourceFile {
        path: path.display().to_string(),
        text,
    })
}

pub fn write(path: &Path, text: &str) -> Result<(), Failure> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folder.and_then(|()| fs::write(path, text));
    written.map_err(|cause| {
        Failure::BadInput(format!("error: cannot write {}: {cause}", path.display()))
    })
}
