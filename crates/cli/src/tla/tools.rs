//! `gainsay tla tools`

use std::env;

use clap::Subcommand;
use gainsay_tla_campaign::Error;
use gainsay_tla_campaign::tools::{self, Release};
use gainsay_tla_checkers::{Jar, Java, Tool};

use crate::exit::{CommandResult, Conclusion, Failure};
use crate::output;

#[derive(Subcommand)]
pub enum Tools {
    /// Fetch the official releases of TLC and Apalache, and check their hashes
    Install {
        /// Take TLC's stable release, not its current pre-release
        #[arg(long)]
        stable: bool,
    },
    /// Show the jars and the Java that a campaign would use
    List,
}

impl Tools {
    pub fn run(self) -> CommandResult {
        match self {
            Tools::Install { stable } => install(stable),
            Tools::List => list(),
        }
    }
}

/// One release that cannot be had does not keep the other from being installed.
fn install(stable: bool) -> CommandResult {
    let homeless = || {
        Failure::Unable(
            "error: there is no home folder\nhelp: set GAINSAY_TOOLS to a folder".into(),
        )
    };
    let folder = tools::folder().ok_or_else(homeless)?;
    let site = env::var("GAINSAY_RELEASES").unwrap_or_else(|_| Release::SITE.to_owned());
    let mut failures = Vec::new();
    for release in [
        if stable {
            Release::STABLE_TLC
        } else {
            Release::CURRENT_TLC
        },
        Release::APALACHE,
    ] {
        match tools::install(release, &site, &folder) {
            Ok(jar) => output::line(describe(&jar))?,
            Err(error) => failures.push(error.to_string()),
        }
    }
    if failures.is_empty() {
        Ok(Conclusion::NothingFound)
    } else {
        Err(Failure::Unable(failures.join("\n")))
    }
}

fn list() -> CommandResult {
    let mut jars = Vec::new();
    for tool in Tool::ALL {
        match tools::locate(tool, &[], None) {
            Some(path) => jars.push(Jar::open(tool, &path).map_err(Error::from)?),
            None => output::line(format!("{}: no jar", tool.name()))?,
        }
    }
    jars.iter().map(describe).try_for_each(output::line)?;
    let java = Java::find(&jars).map_err(Error::from)?;
    output::line(format!(
        "java: {}\n  {}",
        java.release,
        java.executable.display()
    ))?;
    Ok(Conclusion::NothingFound)
}

fn describe(jar: &Jar) -> String {
    format!(
        "{}: {}\n  {}\n  sha256 {}",
        jar.tool.name(),
        jar.version,
        jar.path.display(),
        jar.sha256
    )
}
