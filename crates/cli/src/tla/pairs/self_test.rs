//! `--self-test`: the files with which TLC compares the two sides.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use gainsay_tla_checkers::tlc;
use gainsay_tla_pairs::{Report, SelfTest};

use super::{Loaded, absolute, folder_of};
use crate::exit::Failure;
use crate::output;

pub fn module_file(text: &str) -> Result<PathBuf, &'static str> {
    let file = PathBuf::from(text);
    let name = module_name(&file);
    let is_name = name
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && name.bytes().any(|byte| byte.is_ascii_alphabetic());
    match is_name && text.ends_with(".tla") {
        true => Ok(file),
        false => Err("expected a file that is named after a module, such as SelfTest.tla"),
    }
}

fn module_name(file: &Path) -> &str {
    file.file_stem()
        .and_then(|stem| stem.to_str())
        .unwrap_or_default()
}

/// Writes the module, its configuration, and Apalache's modules in a form that TLC can run.
pub fn write(file: &Path, loaded: &Loaded, reports: &[Report]) -> Result<(), Failure> {
    let self_test = loaded.suite.self_test(module_name(file), reports);
    let files = [
        (file.to_owned(), &self_test.module),
        (file.with_extension("cfg"), &self_test.configuration),
    ];
    for (file, _) in &files {
        if fs::read_to_string(file).is_ok_and(|old| !SelfTest::may_replace(&old)) {
            let file = file.display();
            let message = format!("error: {file} is not a self-test, so it is not overwritten");
            return Err(Failure::BadInput(message));
        }
    }
    let mut roots: Vec<PathBuf> = loaded.roots.iter().map(|root| absolute(root)).collect();
    // Beside the user's modules, these would hide Apalache's own from Apalache.
    let mut support = folder_of(file);
    if roots.contains(&support) {
        support = absolute(&file.with_extension("modules"));
    }
    let write = || -> io::Result<()> {
        fs::create_dir_all(&support)?;
        for (name, text) in tlc::MODULES {
            if !support.join(name).exists() {
                fs::write(support.join(name), text)?;
            }
        }
        files
            .iter()
            .try_for_each(|(file, text)| fs::write(file, text))
    };
    let file = file.display();
    write().map_err(|cause| Failure::Unable(format!("error: cannot write {file}: {cause}")))?;
    roots.dedup();
    roots.extend([support, "tla2tools.jar".into()]);
    let class_path = env::join_paths(roots).unwrap_or_default();
    let class_path = class_path.display();
    output::message(format!(
        "Wrote {file}. To run it: java -cp '{class_path}' tlc2.TLC '{file}'"
    ));
    Ok(())
}
