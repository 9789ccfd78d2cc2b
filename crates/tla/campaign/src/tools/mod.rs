//! Where the checkers' jars come from.

mod install;
mod lineup;
mod name;

use std::env;
use std::path::PathBuf;

use gainsay_tla_checkers::Tool;
pub use install::{Release, install};
pub(crate) use lineup::{Identity, Lineup};
pub use name::CheckerName;

use crate::Config;

/// A tool's jar: from the arguments, the environment, the settings or what was installed.
pub fn locate(
    tool: Tool,
    arguments: &[(Tool, PathBuf)],
    config: Option<&Config>,
) -> Option<PathBuf> {
    let argument = arguments
        .iter()
        .rfind(|(named, _)| *named == tool)
        .map(|(_, path)| path.clone());
    argument
        .or_else(|| variable(tool.variable()))
        .or_else(|| config?.jar(tool))
        .or_else(|| Some(installed(tool, folder()?)).filter(|path| path.exists()))
}

/// Where `tools install` keeps the jars.
pub fn folder() -> Option<PathBuf> {
    variable("GAINSAY_TOOLS").or_else(|| {
        let data =
            variable("XDG_DATA_HOME").or_else(|| Some(env::home_dir()?.join(".local/share")))?;
        Some(data.join("gainsay"))
    })
}

fn installed(tool: Tool, folder: PathBuf) -> PathBuf {
    folder.join(format!("{}.jar", tool.name()))
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}
