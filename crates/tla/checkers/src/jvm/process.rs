//! One JVM in a folder of its own, which hears nothing of the user's environment or the network.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, path, thread};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use tempfile::TempDir;

use super::{Jar, Java};
use crate::answer::condense;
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
    source: LAUNCHER[0],
    young_percent: 10,
    options: &["-XX:TieredStopAtLevel=1", "-Dsupervised=true"],
};
/// Allowed for a JVM to start and compile its program, on top of any time-out.
const START_UP: Duration = Duration::from_secs(60);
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

/// A Java source file, and the JVM options that suit it.
pub struct Program {
    /// Its name and its text.
    pub source: (&'static str, &'static str),
    /// The part of the heap that is for young objects.
    pub young_percent: u32,
    pub options: &'static [&'static str],
}

pub enum Heard {
    Line(String),
    Ended,
    Nothing,
}

/// Dropping it kills the JVM. If gainsay is killed instead, the JVM sees its input end and halts.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
    stop: Stop,
    folder: TempDir,
}

impl Launch {
    /// Starts a worker beside these files, and waits until it is ready.
    pub(crate) fn worker(
        &self,
        program: &Program,
        files: &[(&str, &str)],
    ) -> Result<Process, Halt> {
        let mut process = self.start(program, files, &[])?;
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
        let mut process = self.start(&STOCK, &files, &arguments)?;
        let (output, last) =
            process.listen_until("@done", Instant::now() + timeout + START_UP / 6)?;
        Ok((matches!(last, Heard::Ended).then_some(output), process))
    }

    fn start(
        &self,
        program: &Program,
        files: &[(&str, &str)],
        arguments: &[&str],
    ) -> io::Result<Process> {
        let folder = tempfile::Builder::new().prefix("gainsay-").tempdir()?;
        write_launcher(folder.path())?;
        for (name, text) in [&program.source].into_iter().chain(files) {
            fs::write(folder.path().join(name), text)?;
        }
        let (reader, writer) = io::pipe()?;
        let mut command = self.command(folder.path())?;
        let young = self.max_heap_mb * program.young_percent / 100;
        command
            .arg(format!("-Xmn{young}m"))
            .arg(format!("-Xms{}m", young * 5 / 4));
        command
            .args(program.options)
            .arg(program.source.0)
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
            folder,
        })
    }

    fn command(&self, folder: &Path) -> io::Result<Command> {
        let roots = self
            .class_path
            .roots()
            .iter()
            .chain([&self.jar.path])
            .map(path::absolute);
        let class_path = env::join_paths(roots.collect::<io::Result<Vec<PathBuf>>>()?);
        let mut command = Command::new(&self.java.executable);
        command.current_dir(folder).env_clear();
        command.envs(env::var_os("PATH").map(|path| ("PATH", path)));
        command
            .env("LC_ALL", "C.UTF-8")
            .env("MALLOC_ARENA_MAX", "2");
        command
            .arg("-cp")
            .arg(class_path.map_err(io::Error::other)?);
        for property in ["user.home", "java.io.tmpdir", "temporaryFolder"] {
            command.arg(format!(
                "-D{property}={}",
                path::absolute(folder)?.display()
            ));
        }
        command.args([
            "-Djdk.net.hosts.file=hosts",
            "-Djava.rmi.server.hostname=127.0.0.1",
        ]);
        command.args([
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
        // Ctrl-C must reach gainsay alone, or a worker's end would look like a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(command)
    }
}

impl Process {
    pub fn folder(&self) -> &Path {
        self.folder.path()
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
        // `wait` would close its input, at whose end it halts with 0.
        let _input = self.child.stdin.take();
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

    pub fn listen(&mut self, deadline: Instant) -> Result<Heard, Halt> {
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
                last => return Ok((output, last)),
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
