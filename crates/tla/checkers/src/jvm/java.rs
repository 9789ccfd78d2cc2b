//! Finds a Java, and tells whether it can run a jar.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use super::Jar;

/// The release that the workers are written in.
const OLDEST: u32 = 25;
const REMEDY: &str = "and point GAINSAY_JAVA at its `java`, or JAVA_HOME at its folder";

#[derive(Clone, Debug)]
pub struct Java {
    pub executable: PathBuf,
    pub release: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum BadJava {
    #[error(
        "cannot run Java at {executable}: {cause}\nhelp: install a JDK, {OLDEST} or newer, {REMEDY}"
    )]
    Missing { executable: PathBuf, cause: String },
    #[error(
        "the Java at {executable} has no compiler, which the workers need\nhelp: install a JDK, not a JRE, {REMEDY}"
    )]
    NoCompiler { executable: PathBuf },
    #[error(
        "testing {jar} needs Java {needed}, but {executable} is Java {release}\nhelp: install a newer JDK {REMEDY}"
    )]
    TooOld {
        jar: PathBuf,
        needed: u32,
        executable: PathBuf,
        release: u32,
    },
}

impl Java {
    /// The Java of `GAINSAY_JAVA`, `JAVA_HOME` or the path, if it can run all the jars.
    pub fn find<'a>(jars: impl IntoIterator<Item = &'a Jar>) -> Result<Java, BadJava> {
        let variable = |name| {
            env::var_os(name)
                .filter(|value| !value.is_empty())
                .map(PathBuf::from)
        };
        let named = variable("GAINSAY_JAVA")
            .or_else(|| Some(variable("JAVA_HOME")?.join("bin").join("java")))
            .unwrap_or_else(|| "java".into());
        let missing = |cause: String| BadJava::Missing {
            executable: named.clone(),
            cause,
        };
        let executable = which::which(&named).map_err(|cause| missing(cause.to_string()))?;
        let output = Command::new(&executable)
            .arg("--list-modules")
            .stdin(Stdio::null())
            .output();
        let output = output.map_err(|cause| missing(cause.to_string()))?;
        let modules = String::from_utf8_lossy(&output.stdout);
        let release = release(&modules)
            .ok_or_else(|| missing(format!("it is no Java of release {OLDEST} or newer")))?;
        for jar in jars {
            let needed = jar.java_release.max(OLDEST);
            if release < needed {
                return Err(BadJava::TooOld {
                    jar: jar.path.clone(),
                    needed,
                    executable,
                    release,
                });
            }
        }
        match modules.contains("jdk.compiler") {
            true => Ok(Java {
                executable,
                release,
            }),
            false => Err(BadJava::NoCompiler { executable }),
        }
    }
}

/// The 17 of `java.base@17.0.15`.
fn release(modules: &str) -> Option<u32> {
    let (_, version) = modules.split_once("java.base@")?;
    version
        .split(|character: char| !character.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}
