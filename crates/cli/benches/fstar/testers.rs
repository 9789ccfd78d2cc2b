//! Runs gainsay and its peers on one F* module. The peers test the OCaml that `gainsay fstar qcheck`
//! translates it to, with none of that project's generators or seeds.

use std::fs;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;
use tempfile::TempDir;

use crate::workloads::path;

pub struct Subject {
    folder: TempDir,
    module: String,
}

impl Subject {
    pub fn new(module: &str, source: &str) -> Subject {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join(format!("{module}.fst")), source).unwrap();
        let module = module.into();
        Subject { folder, module }
    }

    /// Gives the standard output. Exit code 1 is gainsay's for a counterexample.
    fn run(&self, program: &str, arguments: &str) -> String {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(&self.folder);
        let output = (command.output()).unwrap_or_else(|cause| panic!("{program}: {cause}"));
        let problem = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(0 | 1)), "{problem}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn gainsay(&self, command: &str, options: &str) -> String {
        let arguments = format!("fstar {command} {}.fst {options}", self.module);
        self.run(env!("CARGO_BIN_EXE_gainsay"), &arguments)
    }

    /// The row of a property, and the seconds of the whole command.
    pub fn test(&self, property: &str, seconds: u32, seed: usize) -> (Value, f64) {
        let options =
            format!("--only {property} --time {seconds}s --seed {seed} --max-cpus 1 --json");
        let start = Instant::now();
        let output = self.gainsay("test", &options);
        let seconds = start.elapsed().as_secs_f64();
        let mut report: Value = serde_json::from_str(&output).unwrap();
        (report["targets"][0].take(), seconds)
    }

    pub fn build_peer(&self) {
        self.gainsay("qcheck", "--out .");
        // Hand-written OCaml would not count its steps.
        let spec = self.folder.path().join("spec.ml");
        let unmetered = fs::read_to_string(&spec)
            .unwrap()
            .replace("Runtime.step ();", "");
        fs::write(spec, unmetered).unwrap();
        let own = format!("{}.ml", self.module.to_lowercase());
        for file in ["derive.ml", "peer.ml", &own] {
            fs::copy(path("ocaml").join(file), self.folder.path().join(file)).unwrap();
        }
        let options = "-w -a -package qcheck-core.runner,zarith,unix -linkpkg -o peer";
        let files = "runtime.ml types.ml generators.ml spec.ml derive.ml peer.ml";
        self.run("ocamlfind", &format!("ocamlopt {options} {files} {own}"));
    }

    /// The numbers that ocaml/peer.ml prints. A search that ran out of time prints none.
    pub fn peer(&self, arguments: &str) -> Vec<f64> {
        let output = self.run(self.folder.path().join("peer").to_str().unwrap(), arguments);
        let numbers = output.split_whitespace().map(|word| word.parse().unwrap());
        numbers.collect()
    }
}
