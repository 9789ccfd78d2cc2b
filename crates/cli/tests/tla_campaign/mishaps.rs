//! What befalls a campaign from outside: signals, full disks, and other commands on its corpus.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use crate::corpus::ALONE;
use crate::generic::described;
use crate::tlc::{SMALL, overridden};
use crate::workbench::{Ran, TLC, Workbench, list};

const LONG: &str = "run --checkers none --json --seed 8 --time 10m --max-cpus 1";
const SUCCESSOR: &str = "Op(n) == n + 1";

/// A campaign that has begun.
fn started(mut command: Command) -> Child {
    let piped = command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut messages = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(messages.any(|line| line.unwrap().starts_with("Seed")));
    child
}

/// Sends the signals, and waits for its end.
fn ended(child: Child, signals: &[&str]) -> Ran {
    for name in signals {
        Ran::of(Command::new("kill").args([*name, &child.id().to_string()])).exits(0);
    }
    child.wait_with_output().unwrap().into()
}

/// Runs a command once `script` has run in the same shell.
fn after(bench: &Workbench, script: &str, arguments: &str) -> Ran {
    let script = format!("{script} && exec \"$@\"");
    Ran::of(&mut bench.command_through(&["sh", "-c", &script, "sh"], arguments))
}

/// Runs a command once `mount` has run, in a mount namespace of their own.
fn after_mounting(bench: &Workbench, mount: &str, arguments: &str) -> Ran {
    let unshare = env::var("GAINSAY_UNSHARE").unwrap();
    let script = format!("mount {mount} && exec \"$@\"");
    Ran::of(&mut bench.command_through(&[&unshare, "-rm", "sh", "-c", &script, "sh"], arguments))
}

/// Waits until the number of processes that work in the temporary folder is as wanted.
fn wait_for_processes(bench: &Workbench, is_wanted: impl Fn(usize) -> bool) {
    let count = || {
        let processes = fs::read_dir("/proc").unwrap();
        let folders = processes.filter_map(|it| fs::read_link(it.ok()?.path().join("cwd")).ok());
        folders
            .filter(|folder| folder.starts_with(bench.path("tmp")))
            .count()
    };
    for _ in 0..1200 {
        if is_wanted(count()) {
            return;
        }
        thread::sleep(Duration::from_millis(100));
    }
    panic!("there are {} processes", count());
}

/// A corpus of expressions, whose checker is this script. `$0` is a path that does not exist yet.
fn scripted(script: &str) -> Workbench {
    let table = format!("name = 'x'\nexecutable = 'sh'\narguments = ['-c', '{script}', 'MARK']");
    let (bench, ran) = described(&table);
    ran.exits(0);
    let mark = bench.path("mark");
    bench.edit("corpus/config.toml", "MARK", mark.to_str().unwrap());
    bench.edit("corpus/config.toml", "# kind", "kind");
    bench
}

/// Java that sends its own JVM the signal.
fn self_signal(name: &str) -> String {
    let command = format!(r#""kill", "{name}", "" + ProcessHandle.current().pid()"#);
    format!("{{ new ProcessBuilder({command}).start(); Thread.sleep(100000); }}")
}

#[test]
fn ctrl_c_or_sigterm_ends_a_run_with_its_summary() {
    for signal in ["-INT", "-TERM"] {
        let bench = Workbench::new(&[]);
        let child = started(bench.command(LONG));
        while list(&bench.run("list --json").exits(0).json(), "entries").is_empty() {}
        assert_eq!(ended(child, &[signal]).exits(0).json()["seed"], 8);
    }
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let bench = Workbench::new(&[]);
    let arguments = format!("{ALONE} --seed 1 --max-entries 2000 --max-cpus 1");
    let child = started(bench.command_through(&["nohup"], &arguments));
    assert_eq!(ended(child, &["-HUP"]).exits(0).json()["entries"], 2000);
}

#[test]
fn a_running_campaign_keeps_writers_out_and_lets_readers_in() {
    let bench = Workbench::new(&[]);
    bench.run(&format!("{ALONE} --max-entries 5")).exits(0);
    bench.run("merge --corpus other corpus").exits(0);
    let child = started(bench.command(LONG));
    let refused = [ALONE, "merge other"].map(|arguments| bench.run(arguments));
    let served = ["list", "report", "merge --corpus other corpus"].map(|it| bench.run(it));
    ended(child, &["-INT"]).exits(0);
    for ran in refused {
        ran.exits(3).says(&["another campaign is running"]);
    }
    for ran in served {
        ran.exits(0);
    }
    let next = bench.run(&format!("{ALONE} --max-entries 5"));
    assert_eq!(next.exits(0).json()["entries"], 5);
}

#[test]
fn runs_that_start_together_make_one_corpus() {
    let bench = Workbench::new(&[]);
    let arguments = format!("{ALONE} --max-entries 5");
    let codes = thread::scope(|scope| {
        [(); 4]
            .map(|()| scope.spawn(|| bench.run(&arguments).code))
            .map(|run| run.join().unwrap())
    });
    assert!(codes.contains(&Some(0)), "{codes:?}");
    bench.run("init --corpus fresh").exits(0);
    bench.run("merge --corpus fresh corpus").exits(0);
}

#[test]
fn a_corpus_that_did_not_fit_is_made_afresh() {
    let bench = Workbench::with_library(&[]);
    let init = "init --library recursion.toml";
    bench.run(&format!("{init} --corpus first")).exits(0);
    for (corpus, command) in [("second", init), ("third", "merge first")] {
        let command = format!("{command} --corpus {corpus}");
        after(&bench, "trap '' XFSZ; ulimit -f 8", &command)
            .exits(3)
            .says(&["cannot write", corpus]);
        bench.run(&command).exits(0);
        // This is refused unless the two have the same files.
        bench
            .run(&format!("merge --corpus first {corpus}"))
            .exits(0);
    }
}

#[test]
fn a_run_that_fills_its_disk_resumes_with_nothing_lost() {
    let bench = Workbench::new(&[]);
    // The last, short block fits where the one before does not.
    let run = format!("{ALONE} --seed 1 --shard 1/1 --max-entries 215 --max-cpus 2");
    after(&bench, "trap '' XFSZ; ulimit -f 300", &run)
        .exits(3)
        .says(&["corpus.sqlite", "make room"]);
    bench.run(&run).exits(0);
    bench.run(&format!("{run} --corpus whole")).exits(0);
    let whole = bench.run("list --json --corpus whole").json();
    assert_eq!(bench.run("list --json").json(), whole);
}

#[test]
fn a_full_log_does_not_end_a_run() {
    let bench = Workbench::new(&[]);
    let ran = after(
        &bench,
        "exec 2>/dev/full",
        &format!("{ALONE} --max-entries 9"),
    );
    assert_eq!(ran.exits(0).json()["entries"], 9);
}

#[test]
#[ignore = "needs GAINSAY_UNSHARE"]
fn a_checker_that_runs_out_of_temporary_space_is_not_blamed() {
    let bench = scripted("test -e \"$0\" || cat /dev/zero > filling");
    let run = "run --checkers x --seed 1 --max-entries 5 --json";
    after_mounting(&bench, "-t tmpfs -o size=80m none tmp", run)
        .exits(3)
        .says(&["MB are free", "TMPDIR"]);
    bench.write("mark", "");
    assert_eq!(bench.run(run).exits(0).json()["pending"], 0);
}

#[test]
#[ignore = "needs GAINSAY_UNSHARE"]
fn a_read_only_corpus_can_be_read_and_not_run() {
    let bench = Workbench::new(&[]);
    bench.run(&format!("{ALONE} --max-entries 9")).exits(0);
    let run = |arguments: &str| after_mounting(&bench, "--bind -o ro corpus corpus", arguments);
    let listing = run("list --json").exits(0).json();
    let id = list(&listing, "entries")[0]["id"].as_str().unwrap();
    run(&format!("print --spec {id}")).exits(0);
    run("merge --corpus copy corpus").exits(0);
    run("report --out report.html").exits(0);
    run("report").exits(3).says(&["Read-only", "--out"]);
    run(ALONE)
        .exits(3)
        .says(&["cannot write corpus", "Read-only"]);
}

#[test]
fn a_corpus_from_a_newer_release_is_refused_unharmed() {
    let bench = Workbench::new(&[]);
    bench.run(&format!("{ALONE} --max-entries 5")).exits(0);
    let mut bytes = fs::read(bench.path("corpus/corpus.sqlite")).unwrap();
    // SQLite's header has the user version in bytes 60 to 63.
    bytes[63] = 99;
    fs::write(bench.path("corpus/corpus.sqlite"), &bytes).unwrap();
    bench.edit("corpus/config.toml", "[pbt]", "[pbt]\nnovelty = 1");
    for arguments in [ALONE, "list", "report", "merge --corpus all corpus"] {
        bench
            .run(arguments)
            .exits(2)
            .says(&["format 99", "upgrade"]);
    }
    assert_eq!(fs::read(bench.path("corpus/corpus.sqlite")).unwrap(), bytes);
}

#[test]
fn a_checker_that_is_killed_once_is_asked_again() {
    let bench = scripted("mkdir \"$0\" && kill -9 $$; true");
    let ran = bench.run("run --checkers x --seed 1 --max-entries 5 --json");
    assert!(ran.exits(0).json()["checkers"]["x"]["compared"].as_u64() > Some(0));
    assert!(bench.path("mark").exists());
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn a_worker_that_is_killed_is_replaced_and_costs_no_entry() {
    for signal in ["-KILL", "-TERM"] {
        // Above the worker's own folder, whatever its name.
        let is_first = r#"new java.io.File("../killed").mkdir()"#;
        let bench = overridden(
            SUCCESSOR,
            &format!("if ({is_first}) {}", self_signal(signal)),
        );
        assert_eq!(bench.run(SMALL).exits(0).json()["aggregated"], 200);
        fs::remove_dir(bench.path("tmp/killed")).unwrap();
        bench.assert_no_temporary_files();
    }
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn workers_that_are_killed_time_and_again_end_the_run_without_a_finding() {
    let bench = overridden(SUCCESSOR, &self_signal("-KILL"));
    bench.run(SMALL).exits(3).says(&["killed", "max_heap_mb"]);
    bench.run("list").says(&["No findings", "0 entries"]);
    bench.assert_no_temporary_files();
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn an_exhausted_heap_is_inconclusive() {
    let bench = overridden(SUCCESSOR, "if (n.val == 3) new long[1 << 30].clone();");
    let ran = bench.run("run --seed 2 --max-entries 60 --max-cpus 1 --json");
    assert!(ran.exits(0).json()["checkers"]["tlc"]["inconclusive"].as_u64() > Some(0));
    bench.assert_no_temporary_files();
}

/// Kills the campaign once it has that many processes.
fn assert_nothing_outlives_a_kill(bench: &Workbench, processes: usize) {
    let child = started(bench.command("run --time 2m --max-cpus 1"));
    wait_for_processes(bench, |count| count >= processes);
    ended(child, &["-KILL"]);
    wait_for_processes(bench, |count| count == 0);
    bench.assert_no_temporary_files();
    bench.run("run --checkers none --max-entries 5").exits(0);
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn no_worker_or_folder_outlives_a_killed_campaign() {
    assert_nothing_outlives_a_kill(&Workbench::new(&[TLC]), 2);
}

#[test]
fn nor_does_a_stubborn_child_of_another_checker() {
    assert_nothing_outlives_a_kill(&scripted("trap \"\" TERM; sleep 300; true"), 3);
}
