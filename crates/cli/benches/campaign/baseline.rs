//! FuzzTLA's way: a fresh TLC for each entry, one entry for each run of a warm Apalache, and no
//! estimate of cost. It has our entries and JVM options, and spends no time on disagreements.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use gainsay_tla_campaign::{Corpus, tools};
use gainsay_tla_checkers::apalache::Apalache;
use gainsay_tla_checkers::{
    Checker, ClassPath, Input, Jar, Java, Launch, Linkage, Naming, Stop, Tool, tlc, write_launcher,
};
use gainsay_tla_generate::Generator;
use tempfile::TempDir;

/// The entries a second that every checker answered, on all CPUs.
pub fn rate(corpus: &Path, with_apalache: bool, time: Duration, seed: u64) -> f64 {
    let opened = Corpus::open(corpus).unwrap();
    let library = opened.library(&[]).unwrap().library;
    let settings = opened.config.settings(&library).unwrap();
    let linkage = Linkage::new(&library, Naming::Mangled);
    let jar =
        |tool| Jar::open(tool, &tools::locate(tool, &[], None).expect("a jar is set")).unwrap();
    let java = Java::find([]).unwrap();
    let stocks: Vec<FreshTlc> = (0..thread::available_parallelism().unwrap().get())
        .map(|_| FreshTlc::new(&java, &jar(Tool::Tla2tools), corpus))
        .collect();
    let stop = Stop::default().with_deadline(Some(Instant::now() + time));
    let launch = with_apalache.then(|| Launch {
        java: java.clone(),
        jar: jar(Tool::Apalache),
        class_path: ClassPath::default(),
        max_heap_mb: 1024,
        timeout: Duration::from_secs(30),
        stop: stop.clone(),
    });
    let (next, answered) = (AtomicU64::new(0), AtomicU64::new(0));
    let work = |stock: &FreshTlc| {
        let mut generator = Generator::new(seed, &settings, &library);
        let mut apalache = launch.clone().map(|launch| Apalache::new(launch, &linkage));
        while !stop.is_due() {
            let entry = generator
                .entry(next.fetch_add(1, Ordering::Relaxed), &mut Vec::new())
                .unwrap()
                .entry;
            let is_live = entry
                .machine()
                .is_some_and(|(machine, _)| machine.invariant().is_none());
            if apalache.is_some() && (entry.ty.is_none() || is_live) {
                continue;
            }
            let by_apalache = apalache.as_mut().is_none_or(|apalache| {
                let answers = apalache.answer_all(&[&entry]);
                answers.is_ok_and(|answers| answers[0].is_conclusive())
            });
            let by_tlc = stock.answers(&tlc::input(&linkage, &entry, entry.route));
            answered.fetch_add(u64::from(by_apalache && by_tlc), Ordering::Relaxed);
        }
    };
    thread::scope(|scope| {
        stocks
            .iter()
            .for_each(|stock| drop(scope.spawn(|| work(stock))))
    });
    answered.into_inner() as f64 / time.as_secs_f64()
}

/// With the launcher compiled beforehand, which a campaign's rare replays do not bother with.
struct FreshTlc {
    folder: TempDir,
    java: Java,
    class_path: std::ffi::OsString,
}

impl FreshTlc {
    fn new(java: &Java, jar: &Jar, corpus: &Path) -> FreshTlc {
        let folder = tempfile::tempdir().unwrap();
        write_launcher(folder.path()).unwrap();
        let mut javac = Command::new(&java.executable);
        javac.current_dir(&folder).args([
            "-m",
            "jdk.compiler/com.sun.tools.javac.Main",
            "Stock.java",
        ]);
        assert!(javac.status().unwrap().success());
        let class_path =
            env::join_paths([folder.path(), &corpus.join("tla/recursion"), &jar.path]).unwrap();
        FreshTlc {
            folder,
            java: java.clone(),
            class_path,
        }
    }

    fn answers(&self, input: &Input) -> bool {
        for (name, text) in &input.files {
            fs::write(self.folder.path().join(name), text).unwrap();
        }
        let mut java = Command::new(&self.java.executable);
        java.current_dir(&self.folder)
            .arg("-cp")
            .arg(&self.class_path);
        java.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m"]);
        java.args([
            "-Duser.home=.",
            "-Djava.io.tmpdir=.",
            "-Djdk.net.hosts.file=hosts",
        ]);
        let output = java
            .args(["Stock", "tlc2.TLC", "-cleanup", "-deadlock", "FuzzInput"])
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).contains("Computing initial states")
    }
}
