//! One JVM in a folder of its own, which hears nothing of the user's environment or the network.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, path, thread};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::{Jar, Java};
use crate::answer::condense;
use crate::checker::despite_kills;
use crate::enclosure::{Enclosure, was_killed};
use crate::{ClassPath, Halt, Input, Stop};

/// The names and texts of the launcher's sources.
pub const LAUNCHER: [(&str, &str); 2] = [
    ("Stock.java", include_str!("../../java/Stock.java")),
    (
        "Confinement.java",
        include_str!("../../java/Confinement.java"),
    ),
];
const STOCK: Program = Program {
    files: &LAUNCHER,
    young_percent: 10,
    options: &["-XX:TieredStopAtLevel=1"],
};
/// Allowed for a JVM to start and compile its program, on top of any time-out.
const START_UP: Duration = Duration::from_secs(60);
/// What a JVM prints before it exits, if the system refuses it memory.
const STARVED: &str = "There is insufficient memory for the Java Runtime Environment";
/// How often a wait looks at its [`Stop`].
const POLL: Duration = Duration::from_millis(20);

/// Writes `Stock.java`, which calls a checker's `main` with its listening ports kept to loopback,
/// and the files by which a JVM whose home is this folder looks up no host and reports no statistics.
pub fn write_launcher(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder.join(".tlaplus"))?;
    let private = [
        (".tlaplus/esc.txt", "NO_STATISTICS\n"),
        ("hosts", "127.0.0.1 localhost\n"),
    ];
    let mut files = LAUNCHER.into_iter().chain(private);
    files.try_for_each(|(name, text)| fs::write(folder.join(name), text))
}

/// How to start the JVMs of one checker.
#[derive(Clone, Debug)]
pub struct Launch {
    pub java: Java,
    pub jar: Jar,
    /// Goes ahead of the jar, so that its modules and Java overrides apply.
    pub class_path: ClassPath,
    pub max_heap_mb: u32,
    /// For one entry.
    pub timeout: Duration,
    pub stop: Stop,
}

/// Java sources, and the JVM options that suit them.
pub struct Program {
    /// The name and the text of each file that it needs. The first has its `main`.
    pub files: &'static [(&'static str, &'static str)],
    /// The part of the heap that is for young objects.
    pub young_percent: u32,
    pub options: &'static [&'static str],
}

pub enum Heard {
    Line(String),
    Ended,
    Nothing,
}

/// Dropping it kills the JVM.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
    stop: Stop,
    enclosure: Enclosure,
}

impl Launch {
    /// Starts a worker, and waits until it is ready.
    pub(crate) fn worker(&self, program: &Program) -> Result<Process, Halt> {
        let mut process = self.start(program, &[], &[])?;
        let (output, last) = process.listen_until("@ready", Instant::now() + START_UP)?;
        match last {
            Heard::Line(_) => Ok(process),
            _ => Err(Halt::Broken {
                jar: self.jar.path.clone(),
                output: condense(&output),
            }),
        }
    }

    /// Runs the jar's own `main` on the input. There is no output if it takes too long.
    pub(crate) fn stock(
        &self,
        input: &Input,
        timeout: Duration,
    ) -> Result<(Option<String>, Process), Halt> {
        let mut arguments = vec![self.jar.tool.main_class()];
        arguments.extend(input.arguments.iter().map(String::as_str));
        let files = Vec::from_iter(input.files.iter().map(|(name, text)| (&**name, &**text)));
        despite_kills(|| {
            let mut process = self.start(&STOCK, &files, &arguments)?;
            let deadline = Instant::now() + timeout + START_UP / 6;
            let (output, last) = process.listen_until("@done", deadline)?;
            Ok((matches!(last, Heard::Ended).then_some(output), process))
        })
    }

    fn start(
        &self,
        program: &Program,
        files: &[(&str, &str)],
        arguments: &[&str],
    ) -> Result<Process, Halt> {
        let enclosure = Enclosure::new()?;
        write_launcher(enclosure.folder())?;
        for (name, text) in program.files.iter().chain(files) {
            fs::write(enclosure.folder().join(name), text)?;
        }
        let (reader, writer) = io::pipe()?;
        let mut command = self.command(&enclosure)?;
        let young = self.max_heap_mb * program.young_percent / 100;
        command
            .arg(format!("-Xmn{young}m"))
            .arg(format!("-Xms{}m", young * 5 / 4));
        command
            .args(program.options)
            .arg(program.files[0].0)
            .args(arguments);
        let child = command
            .stdin(Stdio::piped())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
        });
        Ok(Process {
            child,
            lines,
            stop: self.stop.clone(),
            enclosure,
        })
    }

    fn command(&self, enclosure: &Enclosure) -> io::Result<Command> {
        let folder = enclosure.folder();
        let roots = self.class_path.roots().iter().chain([&self.jar.path]);
        let roots = roots
            .enumerate()
            .map(|(position, root)| listable(root, position, folder));
        let class_path = env::join_paths(roots.collect::<io::Result<Vec<PathBuf>>>()?);
        let mut command = enclosure.command(&self.java.executable, folder);
        command.env("MALLOC_ARENA_MAX", "2");
        command
            .arg("-cp")
            .arg(class_path.map_err(io::Error::other)?);
        for property in ["user.home", "java.io.tmpdir"] {
            command.arg(format!("-D{property}={}", folder.display()));
        }
        command.args([
            "-Djdk.net.hosts.file=hosts",
            "-Djava.rmi.server.hostname=127.0.0.1",
        ]);
        command.args([
            // A signal ends it at once, so that it gives no answer while it shuts down.
            "-Xrs",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-XX:+ExitOnOutOfMemoryError",
            // A frequent exception would lose its message, by which findings are told apart.
            "-XX:-OmitStackTraceInFastThrow",
        ]);
        command.args([
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:+UseCompactObjectHeaders",
            "-Xss64m",
            &format!("-Xmx{}m", self.max_heap_mb),
        ]);
        Ok(command)
    }
}

/// The root as a JVM in `folder` can have it on its class path, which cannot quote a colon.
fn listable(root: &Path, position: usize, folder: &Path) -> io::Result<PathBuf> {
    let root = path::absolute(root)?;
    #[cfg(unix)]
    if env::join_paths([&root]).is_err() {
        let link = PathBuf::from(format!("root-{position}"));
        return std::os::unix::fs::symlink(root, folder.join(&link)).map(|()| link);
    }
    Ok(root)
}

impl Process {
    pub fn folder(&self) -> &Path {
        self.enclosure.folder()
    }

    /// Some file systems flush a file that is written over, so an old one is removed first.
    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        self.take(name);
        fs::write(self.folder().join(name), text)
    }

    /// Reads and removes a file, if it is there.
    pub fn take(&self, name: &str) -> Option<String> {
        let path = self.folder().join(name);
        let text = fs::read_to_string(&path).ok()?;
        fs::remove_file(path).ok().map(|()| text)
    }

    /// The exit status of a JVM whose output has ended.
    pub fn status(&mut self) -> io::Result<Option<i32>> {
        Ok(self.child.wait()?.code())
    }

    pub fn resident_mb(&self) -> u64 {
        let (Ok(mut system), id) = (System::new(), Pid::from_u32(self.child.id())) else {
            return 0;
        };
        let memory = ProcessRefreshKind::nothing().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, memory);
        system
            .process(id)
            .map_or(0, |process| process.memory() >> 20)
    }

    /// Whether the JVM was still there to take the line.
    pub fn send(&mut self, line: &str) -> bool {
        self.child
            .stdin
            .as_mut()
            .is_some_and(|input| writeln!(input, "{line}").is_ok())
    }

    fn listen(&mut self, deadline: Instant) -> Result<Heard, Halt> {
        loop {
            if self.stop.is_due() {
                return Err(Halt::Stopped);
            }
            if Instant::now() >= deadline {
                return Ok(Heard::Nothing);
            }
            match self.lines.recv_timeout(POLL) {
                Ok(line) => return Ok(Heard::Line(line)),
                Err(RecvTimeoutError::Disconnected) => return Ok(Heard::Ended),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// The output before the next line that starts with `marker`, and that line if it came.
    pub fn listen_until(
        &mut self,
        marker: &str,
        deadline: Instant,
    ) -> Result<(String, Heard), Halt> {
        const MOST_BYTES: usize = 1 << 20;
        let mut output = String::new();
        loop {
            match self.listen(deadline)? {
                Heard::Line(line) if !line.starts_with(marker) => {
                    if output.len() < MOST_BYTES {
                        output.extend([line.as_str(), "\n"]);
                    }
                }
                Heard::Ended if was_killed(self.child.wait()?) || output.contains(STARVED) => {
                    return Err(Halt::Killed);
                }
                last => return self.enclosure.check_room().map(|()| (output, last)),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Either fails only if the JVM has already ended.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
