//! The wall time of every command, from the start of its process to its end, at three sizes.
//!
//! An argument chooses groups: `cargo bench -p gainsay --bench commands -- tla-modules fstar`.

mod inputs;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use tempfile::TempDir;

/// The operators of each module: the fewest, as many as usual, and ten times that.
const SIZES: [u64; 3] = [1, 100, 1_000];
/// A command is repeated until it has had this long, and its best time counts.
const PATIENCE: Duration = Duration::from_secs(1);
const MOST_RUNS: usize = 20;

/// Each group's commands, in an order in which the earlier ones make what the later ones read.
/// `{N}` is the size, `ENTRY` an entry of the corpus, and `!` marks a command whose corpus or folder
/// is removed before each run.
const GROUPS: [(&str, &[&str]); 5] = [
    ("manual", &["--help", "completions bash", "man pages"]),
    (
        "tla-modules",
        &[
            "tla parse lib/Recursive.tla",
            "tla typecheck lib/Folds.tla",
            "tla eval --module lib/Recursive.tla Op0(<<1,2>>)",
            "tla eval ApaFoldSet(+,0,1..{N}00)",
            "tla pairs lib/Recursive.tla lib/Folds.tla --max-cpus 1 --time 1h --steps {N}0000",
            "tla init --library library.toml --corpus !own",
        ],
    ),
    (
        "tla-corpus",
        &[
            "tla init --corpus !corpus",
            "tla run --checkers none --seed 1 --max-cpus 1 --max-entries 1 --corpus !corpus",
            "tla run --checkers none --seed 1 --max-cpus 1 --max-entries {N}000 --corpus !corpus",
            "tla list",
            "tla print --spec ENTRY",
            "tla report",
            "tla merge corpus --corpus !merged",
        ],
    ),
    (
        "tla-jvm",
        &[
            "tla tools list",
            "tla run --checkers tlc --seed 1 --max-cpus 1 --max-entries {N}00 --corpus !corpus",
            "tla triage ENTRY",
            "tla list",
            "tla report",
        ],
    ),
    (
        "fstar",
        &[
            "fstar extract Lemmas.fst",
            "fstar eval Lemmas.fst sum0[1;2]",
            "fstar test Lemmas.fst --seed 1 --max-cpus 1",
            "fstar qcheck Lemmas.fst --out !ocaml",
        ],
    ),
];

fn main() {
    let chosen = Vec::from_iter(env::args().skip(1).filter(|word| !word.starts_with('-')));
    for word in &chosen {
        let names = GROUPS.map(|(name, _)| name);
        assert!(names.contains(&&**word), "the groups are {names:?}");
    }
    let [small, usual, large] = SIZES;
    println!("| Milliseconds | N = {small} | {usual} | {large} | Growth |\n|---|---|---|---|---|");
    for (name, commands) in GROUPS {
        if !chosen.is_empty() && !chosen.iter().any(|word| word == name) {
            continue;
        }
        let folders = SIZES.map(|size| (size, folder_with_inputs(size)));
        for command in commands {
            let [small, usual, large] = folders.each_ref().map(|(size, folder)| {
                let command = command.replace("{N}", &size.to_string());
                best_time(&command, folder.path()).as_secs_f64() * 1e3
            });
            let (command, growth) = (command.replace('!', ""), large / usual);
            println!("| `{command}` | {small:.1} | {usual:.1} | {large:.1} | {growth:.1} |");
        }
    }
}

fn folder_with_inputs(size: u64) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("lib")).unwrap();
    for (name, text) in inputs::files(size) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn best_time(command: &str, folder: &Path) -> Duration {
    let word = |word: &str| match word {
        "ENTRY" => an_entry(folder),
        _ => word.trim_start_matches('!').to_owned(),
    };
    let arguments = Vec::from_iter(command.split(' ').map(word));
    let made = command.split(' ').find_map(|word| word.strip_prefix('!'));
    let mut times: Vec<Duration> = Vec::new();
    while times.len() < MOST_RUNS && times.iter().sum::<Duration>() < PATIENCE {
        if let Some(made) = made.map(|name| folder.join(name)).filter(|it| it.exists()) {
            fs::remove_dir_all(made).unwrap();
        }
        let mut process = gainsay(folder);
        process.args(&arguments).stdout(Stdio::null());
        let start = Instant::now();
        let output = process.output().unwrap();
        times.push(start.elapsed());
        // Real TLC has defects, and a run that meets one exits with 1.
        let may_find = command.contains("--checkers tlc");
        assert!(
            output.status.success() || may_find && output.status.code() == Some(1),
            "{command}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
    times.into_iter().min().unwrap()
}

/// The id of one on which all agreed.
fn an_entry(folder: &Path) -> String {
    let listing = gainsay(folder).args(["tla", "list", "--json"]).output();
    let listing: serde_json::Value = serde_json::from_slice(&listing.unwrap().stdout).unwrap();
    let mut entries = listing["entries"].as_array().unwrap().iter();
    let entry = entries.find(|entry| entry["finding"].is_null()).unwrap();
    entry["id"].as_str().unwrap().to_owned()
}

/// With no jar but that of `GAINSAY_TLA2TOOLS`.
fn gainsay(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gainsay"));
    command.current_dir(folder).env("GAINSAY_TOOLS", folder);
    command.env_remove("GAINSAY_APALACHE");
    command
}
