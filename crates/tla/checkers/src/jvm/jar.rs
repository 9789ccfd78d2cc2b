//! Identifies a checker's jar: its hash, its version, and the Java that it needs.

use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};

use digest_io::IoWrapper;
use sha2::{Digest, Sha256};
use zip::ZipArchive;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tool {
    Tla2tools,
    Apalache,
}

impl Tool {
    pub const ALL: [Tool; 2] = [Tool::Tla2tools, Tool::Apalache];

    /// As in `--tool NAME=JAR`.
    pub fn name(self) -> &'static str {
        match self {
            Tool::Tla2tools => "tla2tools",
            Tool::Apalache => "apalache",
        }
    }

    pub fn variable(self) -> &'static str {
        match self {
            Tool::Tla2tools => "GAINSAY_TLA2TOOLS",
            Tool::Apalache => "GAINSAY_APALACHE",
        }
    }

    pub fn main_class(self) -> &'static str {
        match self {
            Tool::Tla2tools => "tlc2.TLC",
            Tool::Apalache => "at.forsyte.apalache.tla.Tool",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Jar {
    pub tool: Tool,
    pub path: PathBuf,
    /// What identifies it: a version can be missing, or shared by many builds.
    pub sha256: String,
    pub version: String,
    pub java_release: u32,
    /// Whether its TLC writes a module for each trace, unless told not to.
    pub explores_traces: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("{path} is not a usable {} jar: {cause}", tool.name())]
pub struct BadJar {
    tool: Tool,
    path: PathBuf,
    cause: io::Error,
}

impl Jar {
    pub fn open(tool: Tool, path: &Path) -> Result<Jar, BadJar> {
        Jar::read(tool, path).map_err(|cause| BadJar {
            tool,
            path: path.to_owned(),
            cause,
        })
    }

    fn read(tool: Tool, path: &Path) -> io::Result<Jar> {
        let mut archive = ZipArchive::new(io::BufReader::new(File::open(path)?))?;
        let class = tool.main_class();
        let mut header = [0; 8];
        archive
            .by_name(&format!("{}.class", class.replace('.', "/")))
            .map_err(|_| io::Error::other(format!("it has no class {class}")))?
            .read_exact(&mut header)?;
        // Class files of Java n have the major version n + 44.
        let java_release = u32::from(u16::from_be_bytes([header[6], header[7]])).saturating_sub(44);
        let manifest = archive
            .by_name("META-INF/MANIFEST.MF")
            .ok()
            .map(io::read_to_string);
        let version = version(&manifest.transpose()?.unwrap_or_default());
        Ok(Jar {
            tool,
            path: path::absolute(path)?,
            sha256: sha256(path)?,
            version,
            java_release,
            explores_traces: archive
                .index_for_name("tlc2/TraceExplorationSpec.class")
                .is_some(),
        })
    }
}

fn version(manifest: &str) -> String {
    let attribute = |name| {
        manifest
            .lines()
            .find_map(|line| line.strip_prefix(name))
            .map(str::trim)
    };
    let version = attribute("Implementation-Version:").unwrap_or("of unknown version");
    // TLC's manifests say "2.0" before the date of the build, whatever the release.
    let version = version.strip_prefix("2.0 ").unwrap_or(version);
    match attribute("X-Git-ShortRevision:").filter(|revision| !revision.is_empty()) {
        Some(revision) => format!("{version} ({revision})"),
        None => version.to_owned(),
    }
}

pub fn sha256(path: &Path) -> io::Result<String> {
    let mut hasher = IoWrapper(Sha256::new());
    io::copy(&mut File::open(path)?, &mut hasher)?;
    Ok(hex::encode(hasher.0.finalize()))
}
