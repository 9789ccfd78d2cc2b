//! Campaigns beside a baseline that drives the same jars on the same entries as FuzzTLA does.
//!
//! Arguments: the seconds for TLC alone, for both checkers, for state machines on TLC and for
//! each baseline, and a seed.

mod baseline;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use gainsay_tla_campaign::corpus::create;
use serde_json::Value as Json;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

fn main() {
    let mut numbers = env::args().filter_map(|argument| argument.parse::<u64>().ok());
    let [alone, both, machines, baseline, seed] =
        [240, 600, 120, 60, 1].map(|default| numbers.next().unwrap_or(default));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("campaign");
    if folder.exists() {
        std::fs::remove_dir_all(&folder).unwrap();
    }
    let parts = [
        ("alone", "tlc", alone),
        ("both", "tlc,apalache", both),
        ("machines", "tlc", machines),
    ];
    for (name, checkers, seconds) in parts.into_iter().filter(|(.., seconds)| *seconds > 0) {
        let corpus = folder.join(name);
        create(&corpus, None, None, &[]).unwrap();
        if name == "machines" {
            let settings = corpus.join("config.toml");
            let text = std::fs::read_to_string(&settings).unwrap();
            std::fs::write(
                settings,
                text.replace("[generator]", "[generator]\nkind = \"module\""),
            )
            .unwrap();
        }
        println!("{checkers}, in {}", corpus.display());
        let ours = campaign(&corpus, checkers, seconds, seed);
        let theirs = baseline::rate(
            &corpus,
            checkers != "tlc",
            Duration::from_secs(baseline),
            seed,
        );
        println!(
            "  gainsay {ours:.1} a second, baseline {theirs:.2}: {:.0} times",
            ours / theirs
        );
    }
}

/// Prints a campaign's figures, and gives the entries a second that every checker answered.
fn campaign(corpus: &Path, checkers: &str, seconds: u64, seed: u64) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gainsay"));
    command
        .args(["tla", "run", "--json", "--checkers", checkers, "--corpus"])
        .arg(corpus);
    command.args([
        "--time",
        &format!("{seconds}s"),
        "--seed",
        &seed.to_string(),
    ]);
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    let id = Pid::from_u32(child.id());
    let memory = thread::spawn(move || watch_memory(id));
    let summary: Json = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    for field in [
        "seconds",
        "entries",
        "aggregated",
        "pending",
        "triage_seconds",
    ] {
        println!("  {field}: {}", summary[field]);
    }
    for (name, counts) in summary["checkers"].as_object().unwrap() {
        let mut counts = counts.clone();
        let operators = counts["operators"].as_object().unwrap().values();
        counts["operators"] = format!(
            "each {:?} or more",
            operators.filter_map(Json::as_u64).min()
        )
        .into();
        println!("  {name}: {counts}");
    }
    for finding in summary["findings"].as_array().unwrap() {
        println!(
            "  {} x{} {} {}",
            finding["id"], finding["count"], finding["kind"], finding["expression"]
        );
    }
    let samples = memory.join().unwrap();
    let by_fifth = samples
        .chunks(samples.len().div_ceil(5))
        .map(|fifth| fifth.iter().map(|(own, _)| own).max());
    println!(
        "  most MB in each fifth of the run: {:?}",
        by_fifth.flatten().collect::<Vec<_>>()
    );
    println!(
        "  most MB with the JVMs: {:?}",
        samples.iter().map(|(_, all)| all).max()
    );
    summary["aggregated"].as_f64().unwrap() / summary["seconds"].as_f64().unwrap()
}

/// The resident megabytes of a process, alone and with its children, each second until it ends.
fn watch_memory(id: Pid) -> Vec<(u64, u64)> {
    let (mut system, mut samples) = (System::new().unwrap(), Vec::new());
    loop {
        let memory = ProcessRefreshKind::nothing().with_memory().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, memory);
        let Some(own) = system.process(id).map(|process| process.memory()) else {
            return samples;
        };
        let children = system
            .processes()
            .values()
            .filter(|process| process.parent() == Some(id));
        samples.push((
            own >> 20,
            (own + children.map(|child| child.memory()).sum::<u64>()) >> 20,
        ));
        thread::sleep(Duration::from_secs(1));
    }
}
