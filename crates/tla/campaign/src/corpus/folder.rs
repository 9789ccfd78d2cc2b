//! Changes to a corpus's folder: one command at a time, and a new corpus whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{CONFIG, Corpus};
use crate::Error;

/// Where a corpus's files gather, within its folder.
const DRAFT: &str = ".gainsay-draft";

/// Keeps other commands from changing the corpus for as long as the file is open.
pub fn lock(folder: &Path) -> Result<File, Error> {
    let lock = File::create(folder.join("corpus.lock")).map_err(Error::writing(folder))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::Error(cause)) => Err(Error::writing(folder)(cause)),
        Err(TryLockError::WouldBlock) => Err(Error::unable(format!(
            "another campaign is running on {}\nhelp: wait for it, or name another folder with --corpus",
            folder.display()
        ))),
    }
}

/// Makes a corpus of what `fill` writes into an empty folder, unless another command has just made
/// one there. `config.toml` is put in place last, since it is what makes the folder a corpus.
pub fn found(folder: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(Error::writing(folder))?;
    let (_lock, draft) = (lock(folder)?, folder.join(DRAFT));
    if Corpus::exists(folder) {
        return Err(already_there(folder));
    }
    let write = || {
        // It is there only after a kill.
        let _ = fs::remove_dir_all(&draft);
        fs::create_dir(&draft)?;
        fill(&draft)?;
        move_files(&draft, folder)
    };
    let outcome = write();
    outcome
        .and(fs::remove_dir_all(&draft))
        .map_err(Error::writing(folder))
}

pub fn already_there(folder: &Path) -> Error {
    let help = "`gainsay tla run` resumes it, and --corpus names another folder";
    Error::input(format!(
        "{} is a corpus already\nhelp: {help}",
        folder.display()
    ))
}

fn move_files(draft: &Path, folder: &Path) -> io::Result<()> {
    let settings_last = |item: &walkdir::DirEntry| item.file_name() == CONFIG;
    for item in WalkDir::new(draft).sort_by_key(settings_last) {
        let item = item?;
        let target = same_place(&item, draft, folder)?;
        match item.file_type().is_dir() {
            true => fs::create_dir_all(target)?,
            false => fs::rename(item.path(), target)?,
        }
    }
    Ok(())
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
        let target = same_place(&item, root, copy)?;
        // Anything else is a pipe or a device, which may have no end.
        if item.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else if item.file_type().is_file() {
            // Not `fs::copy`, which would keep a read-only library read-only.
            io::copy(&mut File::open(item.path())?, &mut File::create(target)?)?;
        }
    }
    Ok(())
}

fn same_place(item: &walkdir::DirEntry, root: &Path, other_root: &Path) -> io::Result<PathBuf> {
    let inner = item.path().strip_prefix(root).map_err(io::Error::other)?;
    Ok(other_root.iter().chain(inner).collect())
}
