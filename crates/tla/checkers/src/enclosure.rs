//! A temporary folder and a process group for a checker, neither of which outlives gainsay.

use std::ffi::OsStr;
use std::path::{self, Path};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::{env, io};

use tempfile::TempDir;

use crate::Halt;

/// The group's leader. Its input ends when gainsay lets go of it or dies, even by `kill -9`.
const KEEPER: &str =
    r#"trap '' TERM; read -r _; kill -s TERM -- -$$; rm -rf -- "$0"; kill -s KILL -- -$$"#;
/// More than any file that a checker writes. The largest is Z3, which Apalache unpacks.
const LEAST_ROOM_MB: u64 = 64;

/// Dropping it ends all that was started in it, and removes the folder.
pub struct Enclosure {
    keeper: Child,
    folder: TempDir,
}

impl Enclosure {
    pub fn new() -> Result<Enclosure, Halt> {
        let parent = path::absolute(env::temp_dir())?;
        let folder = tempfile::Builder::new()
            .prefix("gainsay-")
            .tempdir_in(parent)?;
        let keeper = isolated("/bin/sh", folder.path(), 0)
            .args(["-c", KEEPER])
            .arg(folder.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let enclosure = Enclosure { keeper, folder };
        enclosure.check_room()?;
        Ok(enclosure)
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Runs in `home`, which lies within the folder.
    pub fn command(&self, executable: &Path, home: &Path) -> Command {
        isolated(executable, home, self.keeper.id())
    }

    /// A checker that cannot write fails in ways that look like defects, or in silence. So nothing
    /// that it says counts unless there is still room afterwards.
    pub fn check_room(&self) -> Result<(), Halt> {
        if fs4::available_space(self.folder())? >> 20 < LEAST_ROOM_MB {
            let problem = format!("less than {LEAST_ROOM_MB} MB are free");
            return Err(io::Error::new(io::ErrorKind::StorageFull, problem).into());
        }
        Ok(())
    }
}

impl Drop for Enclosure {
    fn drop(&mut self) {
        // This closes its input. If it is gone already, `folder` still removes itself.
        let _ = self.keeper.wait();
    }
}

/// With nothing of the user's environment but `PATH`. Group 0 is a new one.
fn isolated(executable: impl AsRef<OsStr>, home: &Path, group: u32) -> Command {
    let mut command = Command::new(executable);
    command.current_dir(home).env_clear();
    command.envs(env::var_os("PATH").map(|path| ("PATH", path)));
    command.env("HOME", home).env("LC_ALL", "C.UTF-8");
    // Ctrl-C must reach gainsay alone.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, group.cast_signed());
    command
}

/// Whether a person, a scheduler or the kernel's want of memory ended it, and no fault of its own.
pub fn was_killed(status: ExitStatus) -> bool {
    cfg_select! {
        unix => {
            // SIGHUP, SIGINT, SIGKILL and SIGTERM.
            matches!(std::os::unix::process::ExitStatusExt::signal(&status), Some(1 | 2 | 9 | 15))
        }
        _ => false,
    }
}
