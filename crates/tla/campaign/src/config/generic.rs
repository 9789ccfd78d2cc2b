//! The table `[generic]`, which describes a checker besides TLC and Apalache.

use std::path::PathBuf;

use gainsay_tla_checkers::Stop;
use gainsay_tla_checkers::generic::{Compatibility, PLACEHOLDERS, Profile};
use gainsay_tla_generate::{Way, measure};
use serde::Deserialize;
use strum::IntoEnumIterator;
use toml::Spanned;

use super::{Config, suggestion};
use crate::{Blame, CheckerName, Error};

#[derive(Clone, Debug, Deserialize)]
pub struct Generic {
    name: Spanned<String>,
    compatibility: Peer,
    executable: Spanned<PathBuf>,
    arguments: Vec<Spanned<String>>,
    #[serde(default)]
    errors: Statuses,
    #[serde(default)]
    violations: Vec<String>,
    #[serde(default)]
    unsupported: Vec<Spanned<String>>,
    #[serde(default)]
    limits: Vec<String>,
    fairness: Option<bool>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Peer {
    Tlc,
    Apalache,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
enum Statuses {
    #[default]
    Exact,
    Nonzero,
}

impl Config {
    pub fn generic_name(&self) -> Option<CheckerName> {
        Some(self.tables.generic.as_ref()?.name.get_ref().clone().into())
    }

    /// The generic checker's profile, once all that the table names is known to exist.
    pub fn profile(&self, stop: &Stop) -> Result<Option<Profile>, Error> {
        let Some(table) = &self.tables.generic else {
            return Ok(None);
        };
        let name = table.name.get_ref();
        let is_plain = |character: char| character.is_alphanumeric() || "-_.".contains(character);
        let is_free = matches!(name.clone().into(), Blame::Checker(CheckerName::Generic(_)));
        if !is_free
            || name == "none"
            || !name.starts_with(char::is_alphanumeric)
            || !name.chars().all(is_plain)
        {
            let help =
                "use letters, digits, `-`, `_` and `.`, and no word that a finding's blame can be";
            return Err(self.error(&table.name, format!("`{name}` cannot name a checker"), help));
        }
        table
            .arguments
            .iter()
            .try_for_each(|argument| self.check_placeholders(argument))?;
        let known = Vec::from_iter(measure::construct_names().chain(Way::iter().map(Way::name)));
        let mut unsupported =
            Vec::from_iter((table.fairness == Some(false)).then(|| "WF_".to_owned()));
        for listed in &table.unsupported {
            let name = listed.get_ref();
            if !known.contains(&name.as_str()) {
                let help = suggestion(name, known.iter().copied());
                let help = help.unwrap_or_else(|| format!("there are {}", known.join("  ")));
                return Err(self.error(
                    listed,
                    format!("`{name}` is no construct and no way"),
                    help,
                ));
            }
            unsupported.push(name.clone());
        }
        Ok(Some(Profile {
            compatibility: match table.compatibility {
                Peer::Tlc => Compatibility::Tlc,
                Peer::Apalache => Compatibility::Apalache,
            },
            executable: self.executable(&table.executable)?,
            arguments: table
                .arguments
                .iter()
                .map(|it| it.get_ref().clone())
                .collect(),
            has_own_statuses: table.errors == Statuses::Nonzero,
            violations: table.violations.clone(),
            unsupported,
            limits: table.limits.clone(),
            timeout: self.tables.workflow.generic.timeout(),
            stop: stop.clone(),
        }))
    }

    fn check_placeholders(&self, argument: &Spanned<String>) -> Result<(), Error> {
        let rest = PLACEHOLDERS
            .iter()
            .fold(argument.get_ref().clone(), |rest, name| {
                rest.replace(name, "")
            });
        let word = |after: &str| Some(after.split_once('}')?.0.to_owned());
        let is_word = |word: &String| {
            !word.is_empty() && word.chars().all(|it| it.is_alphabetic() || it == '_')
        };
        match rest.split('{').skip(1).filter_map(word).find(is_word) {
            Some(unknown) => {
                let help = format!("there are {}", PLACEHOLDERS.join(" "));
                Err(self.error(
                    argument,
                    format!("there is no placeholder {{{unknown}}}"),
                    help,
                ))
            }
            None => Ok(()),
        }
    }

    /// A path starts from this file's folder. A bare name that is not there is looked for on the path.
    fn executable(&self, written: &Spanned<PathBuf>) -> Result<PathBuf, Error> {
        let beside = std::path::absolute(self.folder.join(written.get_ref())).ok();
        let is_bare = written.get_ref().components().count() == 1;
        let mut places = beside
            .into_iter()
            .chain(is_bare.then(|| written.get_ref().clone()));
        places
            .find_map(|place| which::which(place).ok())
            .ok_or_else(|| {
                let message = format!("there is no executable {}", written.get_ref().display());
                let help = "install it on your path, or give its path from this file's folder";
                Error::Unable(self.error(written, message, help).to_string())
            })
    }
}
