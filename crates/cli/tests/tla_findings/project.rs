//! A folder with a small library and a corpus over it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Project(TempDir);

pub struct Ended {
    pub code: Option<i32>,
    pub output: String,
    pub errors: String,
}

impl Project {
    /// The library has the one operator `Op`, of one integer, with these bodies on its two sides.
    pub fn new(typed: &str, recursive: &str) -> Project {
        let project = Project(tempfile::tempdir().unwrap());
        let module = |name, rest: String| {
            let text = format!("---- MODULE {name} ----\nEXTENDS Integers\n{rest}\n====");
            project.write(&format!("lib/{name}.tla"), &text);
        };
        module("Typed", format!("\\* @type: Int => Str;\nOp(n) == {typed}"));
        module(
            "Recursive",
            format!("RECURSIVE Op(_)\nOp(n) == {recursive}"),
        );
        let library = "[generator]\nkind = 'expr'\nfamilies = ['library']\nclasspath = ['lib']\ncustom_operators = [
            { module = 'Typed', operators = ['Op'], link = 'diff', tlc_module = 'Recursive' }]";
        project.write("library.toml", library);
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Makes the corpus, whose settings list the signature file `corpus/known.toml`.
    pub fn init(&self) {
        let ended = self.tla("init --library library.toml");
        assert_eq!(ended.code, Some(0), "{}", ended.errors);
        let config = fs::read_to_string(self.path("corpus/config.toml")).unwrap();
        let config = config.replace("# known_defects = []", "known_defects = ['known.toml']");
        self.write("corpus/config.toml", &config);
        self.write("corpus/known.toml", "");
    }

    pub fn tla(&self, arguments: &str) -> Ended {
        let ended = Command::new(env!("CARGO_BIN_EXE_gainsay"))
            .current_dir(&self.0)
            .arg("tla")
            .args(arguments.split(' '))
            .output()
            .unwrap();
        Ended {
            code: ended.status.code(),
            output: String::from_utf8(ended.stdout).unwrap(),
            errors: String::from_utf8(ended.stderr).unwrap(),
        }
    }
}

impl Ended {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.output).expect(&self.errors)
    }
}
