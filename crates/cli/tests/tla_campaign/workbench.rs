//! A folder to run gainsay in, with a space in its path and no jar unless a test asks for one.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use serde_json::Value as Json;
use tempfile::TempDir;

pub const TLC: &str = "GAINSAY_TLA2TOOLS";
pub const APALACHE: &str = "GAINSAY_APALACHE";
pub const TYPED: &str = "recursion/RecursionApalache.tla";
pub const RECURSIVE: &str = "recursion/RecursionTLC.tla";

/// For tests of libraries, which should not meet the defects that the other families find in TLC.
pub const CALLS_ONLY: &str = "kind = \"expr\"\nfamilies = [\"library\"]\n";

pub struct Workbench {
    folder: TempDir,
    jars: Vec<&'static str>,
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub results: String,
    pub messages: String,
}

pub fn jar(variable: &str) -> PathBuf {
    fs::canonicalize(env::var_os(variable).expect("the jar's variable is set")).unwrap()
}

impl Workbench {
    /// With the jars that these variables name.
    pub fn new(jars: &[&'static str]) -> Workbench {
        let folder = tempfile::Builder::new()
            .prefix("my wörk ")
            .tempdir()
            .unwrap();
        fs::create_dir(folder.path().join("tmp")).unwrap();
        Workbench {
            folder,
            jars: jars.to_vec(),
        }
    }

    /// With a copy of the shipped library, as `recursion.toml`.
    pub fn with_library(jars: &[&'static str]) -> Workbench {
        let bench = Workbench::new(jars);
        let libraries = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../libraries");
        for name in ["recursion.toml", TYPED, RECURSIVE] {
            bench.write(name, &fs::read_to_string(libraries.join(name)).unwrap());
        }
        bench.edit(
            "recursion.toml",
            "[generator]\n",
            &format!("[generator]\n{CALLS_ONLY}"),
        );
        bench
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn module(&self, name: &str, units: &str) {
        let header = "EXTENDS Integers, Sequences, FiniteSets, TLC, Apalache";
        self.write(
            &format!("lib/{name}.tla"),
            &format!("---- MODULE {name} ----\n{header}\n{units}\n====\n"),
        );
    }

    pub fn edit(&self, name: &str, from: &str, to: &str) {
        let text = self.read(name);
        assert!(text.contains(from), "{name} lacks {from}");
        self.write(name, &text.replacen(from, to, 1));
    }

    /// `gainsay tla` with arguments that are separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        self.command_through(&[], arguments)
    }

    /// The same as the last arguments of another command, such as `nohup`.
    pub fn command_through(&self, wrapper: &[&str], arguments: &str) -> Command {
        let own = [env!("CARGO_BIN_EXE_gainsay"), "tla"];
        let words = [wrapper, &own].concat();
        let mut command = Command::new(words[0]);
        command
            .args(&words[1..])
            .args(arguments.split(' '))
            .current_dir(self.folder.path());
        command.env_remove(TLC).env_remove(APALACHE);
        command
            .env("GAINSAY_TOOLS", self.path("tools"))
            .env("TMPDIR", self.path("tmp"));
        command.envs(self.jars.iter().map(|variable| (variable, jar(variable))));
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// Compiles a class that overrides operators of the module of its name.
    pub fn compile_override(&self, folder: &str, module: &str, methods: &str) {
        let source = format!("{folder}/{module}.java");
        self.write(
            &source,
            &format!("import tlc2.value.impl.*;\npublic class {module} {{\n{methods}\n}}\n"),
        );
        let mut javac = Command::new("javac");
        Ran::of(javac.args(["-cp"]).arg(jar(TLC)).arg(self.path(&source))).exits(0);
    }

    pub fn reproduce(&self, finding: &Json, variable: &str) -> Ran {
        let script = self
            .path(finding["dir"].as_str().unwrap())
            .join("reproduce.sh");
        Ran::of(Command::new(script).arg(jar(variable)))
    }

    pub fn assert_no_temporary_files(&self) {
        let left: Vec<_> = fs::read_dir(self.path("tmp")).unwrap().collect();
        assert!(left.is_empty(), "{left:?}");
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let [results, messages] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran {
            code: output.status.code(),
            results,
            messages,
        }
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Ran {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, Some(code), "{}\n{}", self.results, self.messages);
        self
    }

    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Ran {
        for part in parts {
            let is_said = self.results.contains(part) || self.messages.contains(part);
            assert!(
                is_said,
                "{part} is missing from\n{}\n{}",
                self.results, self.messages
            );
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Json {
        serde_json::from_str(&self.results).unwrap_or_else(|_| panic!("{self:?}"))
    }
}

pub fn list<'a>(json: &'a Json, field: &str) -> &'a [Json] {
    json[field].as_array().unwrap()
}
