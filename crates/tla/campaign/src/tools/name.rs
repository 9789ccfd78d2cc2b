//! The names of the checkers.

use std::fmt;

use gainsay_tla_checkers::Tool;
use gainsay_tla_syntax::Name;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum CheckerName {
    Tlc,
    Apalache,
    /// The one that `[generic]` describes, by the name that it has there.
    Generic(Name),
}

impl CheckerName {
    pub const BUILT_IN: [CheckerName; 2] = [CheckerName::Tlc, CheckerName::Apalache];
    /// Stands for the generic checker, whatever its name.
    pub const GENERIC: &str = "generic";

    pub fn tool(self) -> Option<Tool> {
        match self {
            CheckerName::Tlc => Some(Tool::Tla2tools),
            CheckerName::Apalache => Some(Tool::Apalache),
            CheckerName::Generic(_) => None,
        }
    }

    /// Says that it cannot be run, and how to mend that.
    pub fn how_to_get(self) -> String {
        let Some(tool) = self.tool() else {
            return format!(
                "there is no checker `{self}`\nhelp: there are tlc, apalache, and the one that `[generic]` in config.toml describes"
            );
        };
        let (name, variable) = (tool.name(), tool.variable());
        format!(
            "there is no jar for {self}\nhelp: run `gainsay tla tools install`, set {variable}, or pass --tool {name}=JAR"
        )
    }
}

impl fmt::Display for CheckerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            CheckerName::Tlc => "tlc",
            CheckerName::Apalache => "apalache",
            CheckerName::Generic(name) => name,
        })
    }
}

impl From<String> for CheckerName {
    fn from(name: String) -> CheckerName {
        let mut built_in = CheckerName::BUILT_IN.into_iter();
        let own = built_in.find(|own| own.to_string() == name);
        own.unwrap_or_else(|| CheckerName::Generic(name.into()))
    }
}

impl From<CheckerName> for String {
    fn from(name: CheckerName) -> String {
        name.to_string()
    }
}
