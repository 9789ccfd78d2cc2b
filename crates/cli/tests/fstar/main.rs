//! `gainsay fstar`, run as a user runs it. The QCheck tests need OCaml, which `make test` installs.

mod corpus;
mod eval;
mod extract;
mod language;
mod limits;
mod peers;
mod qcheck;
mod search;
mod test;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

struct Run {
    code: i32,
    out: String,
    err: String,
}

/// A temporary folder in which commands run.
struct Folder(TempDir);

fn example(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/fstar");
    fs::read_to_string(folder.join(name)).unwrap()
}

/// `text` with the one occurrence of `old` replaced.
fn planted(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "{old}");
    text.replace(old, new)
}

impl Folder {
    fn with(name: &str, text: &str) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        folder.write(name, text);
        folder
    }

    /// A folder with `M.fst`.
    fn module(declarations: &str) -> Folder {
        Folder::with(
            "M.fst",
            &format!("module M\nopen FStar.List.Tot\n{declarations}\n"),
        )
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn run(&self, program: &str, arguments: &[&str]) -> Run {
        let output = Command::new(program)
            .args(arguments)
            .current_dir(self.0.path())
            .output();
        let output = output.unwrap_or_else(|cause| panic!("cannot run {program}: {cause}"));
        let [out, err] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Run {
            code: output.status.code().unwrap(),
            out,
            err,
        }
    }

    fn fstar(&self, arguments: &[&str]) -> Run {
        self.run(
            env!("CARGO_BIN_EXE_gainsay"),
            &[&["fstar"], arguments].concat(),
        )
    }

    fn eval(&self, file: &str, expression: &str) -> String {
        let run = self.fstar(&["eval", file, expression]);
        assert_eq!(run.code, 0, "{expression}: {}", run.err);
        run.out.trim_end().into()
    }

    fn rows(&self, arguments: &[&str]) -> Vec<Value> {
        let run = self.fstar(
            &[
                &["test", "--json", "--seed", "1", "--tests", "200"],
                arguments,
            ]
            .concat(),
        );
        let report: Value =
            serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err));
        report["targets"].as_array().unwrap().clone()
    }
}
