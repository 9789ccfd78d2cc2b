//! Any other checker: one process for each entry, judged by its exit status.

use std::fs;
use std::io::{Read, Seek};
use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use gainsay_tla_generate::literal::untyped;
use gainsay_tla_generate::reduce::constructs;
use gainsay_tla_generate::{Entry, Expected, Route, Way};
use wait_timeout::ChildExt;

use crate::answer::condense;
use crate::checker::excused;
use crate::enclosure::{Enclosure, was_killed};
use crate::{Answer, Attempt, Checker, Halt, Input, Linkage, MODULE, Replay, Stop, apalache, tlc};

pub const PLACEHOLDERS: [&str; 10] = [
    "{dir}",
    "{module}",
    "{module_name}",
    "{config}",
    "{init}",
    "{next}",
    "{inv}",
    "{temporal}",
    "{length}",
    "{ir}",
];
const POLL: Duration = Duration::from_millis(50);
const MOST_OUTPUT: u64 = 1 << 16;

/// Whose input it reads, and whose exit statuses it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compatibility {
    Tlc,
    Apalache,
}

/// How to run the checker, and what it need not accept.
#[derive(Clone, Debug)]
pub struct Profile {
    pub compatibility: Compatibility,
    pub executable: PathBuf,
    pub arguments: Vec<String>,
    /// Whether its exit statuses say no more than success and failure.
    pub has_own_statuses: bool,
    /// What it then prints about a violation.
    pub violations: Vec<String>,
    /// Constructs and ways. An entry with such a construct is not sent, and such a way not taken.
    pub unsupported: Vec<String>,
    /// What it prints when it meets a limit that it is allowed to have.
    pub limits: Vec<String>,
    pub timeout: Duration,
    pub stop: Stop,
}

pub struct Generic<'a> {
    profile: &'a Profile,
    linkage: &'a Linkage<'a>,
    /// Kept from one entry to the next, unless a run is cut short.
    enclosure: Option<Enclosure>,
}

impl<'a> Generic<'a> {
    /// `copies` has TLC's definitions copied in, since the checker has no class path.
    pub fn new(
        profile: &'a Profile,
        typed: &'a Linkage<'a>,
        copies: &'a Linkage<'a>,
    ) -> Generic<'a> {
        let linkage = match profile.compatibility {
            Compatibility::Tlc => copies,
            Compatibility::Apalache => typed,
        };
        Generic {
            profile,
            linkage,
            enclosure: None,
        }
    }

    fn supports(&self, name: &str) -> bool {
        !self.profile.unsupported.iter().any(|own| own == name)
    }

    pub fn suits(&self, entry: &Entry) -> bool {
        let library = self.linkage.library;
        let is_live = entry
            .machine()
            .is_some_and(|(machine, _)| machine.invariant().is_none());
        let fits = match self.profile.compatibility {
            // Only TLC promises to refuse these.
            _ if entry.expected == Expected::Failure => false,
            Compatibility::Tlc => !is_live || self.supports("WF_"),
            Compatibility::Apalache => apalache::cost(library, entry).is_some(),
        };
        fits && constructs(&untyped(&entry.expression), library, true)
            .iter()
            .all(|it| self.supports(it))
    }

    /// With no value to read, an entry in `Init` could pass for want of a state. So it goes into
    /// the invariant, unless it has a place of its own.
    fn route(&self, entry: &Entry) -> Route {
        // A mapping is an instance too.
        let is_taken = |way: Way| {
            self.supports(way.name())
                && (way != Way::Mapping || self.supports(Way::Instance.name()))
        };
        let route = entry.route.only(is_taken);
        match route.place() {
            None if entry.machine().is_none() => route.with(Way::Invariant),
            _ => route,
        }
    }

    fn input(&self, entry: &Entry) -> Input {
        let entry = &Entry {
            route: self.route(entry),
            ..entry.clone()
        };
        let mut input = match self.profile.compatibility {
            Compatibility::Tlc => tlc::input(self.linkage, entry, entry.route),
            Compatibility::Apalache => apalache::input(self.linkage, entry),
        };
        let defined = |name: &'static str| {
            let is_defined = input.module().contains(&format!("\n{name} "));
            if is_defined { name } else { "" }
        };
        let length = entry
            .expected
            .behaviour()
            .map_or(1, |it| it.bound().unwrap_or(1))
            .to_string();
        let [module, config, ir] =
            ["tla", "cfg", "json"].map(|ending| format!("{MODULE}.{ending}"));
        let values = [
            ".",
            &module,
            MODULE,
            &config,
            "Init",
            "Next",
            defined("Inv"),
            defined("Property"),
            &length,
            &ir,
        ];
        let filled = |argument: &String| {
            let pairs = PLACEHOLDERS.iter().zip(values);
            pairs.fold(argument.clone(), |argument, (name, value)| {
                argument.replace(name, value)
            })
        };
        input.arguments = self.profile.arguments.iter().map(filled).collect();
        if self.profile.compatibility == Compatibility::Apalache {
            input.files.truncate(1);
            let json = apalache::Module::new(self.linkage, &[entry]).json();
            input.files.extend(json.map(|json| (ir, json.to_string())));
            input.files.push((config, tlc::CONFIGURATION.to_owned()));
        }
        let holds = entry.expected.holds();
        input.present = if holds {
            Vec::new()
        } else {
            self.profile.violations.clone()
        };
        input.absent = Vec::new();
        input
    }

    /// Its status and all that it printed, unless it takes too long.
    fn execute(&mut self, input: &Input) -> Result<Option<(ExitStatus, String)>, Halt> {
        let enclosure = self.enclosure.take().map_or_else(Enclosure::new, Ok)?;
        let folder = tempfile::tempdir_in(enclosure.folder())?;
        input
            .files
            .iter()
            .try_for_each(|(name, text)| fs::write(folder.path().join(name), text))?;
        let mut output = tempfile::tempfile()?;
        let mut command = enclosure.command(&self.profile.executable, folder.path());
        command
            .args(&input.arguments)
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(output.try_clone()?);
        let mut child = command.spawn().map_err(|cause| Halt::Broken {
            jar: self.profile.executable.clone(),
            output: cause.to_string(),
        })?;
        let deadline = Instant::now() + self.profile.timeout;
        let status = loop {
            if let Some(status) = child.wait_timeout(POLL)? {
                break status;
            }
            let is_stopped = self.profile.stop.is_due();
            if is_stopped || Instant::now() >= deadline {
                child.kill().and_then(|()| child.wait())?;
                return if is_stopped {
                    Err(Halt::Stopped)
                } else {
                    Ok(None)
                };
            }
        };
        enclosure.check_room()?;
        self.enclosure = Some(enclosure);
        let mut bytes = Vec::new();
        output.rewind()?;
        output.take(MOST_OUTPUT).read_to_end(&mut bytes)?;
        Ok(Some((status, String::from_utf8_lossy(&bytes).into_owned())))
    }

    fn answer(&self, status: ExitStatus, output: &str, entry: &Entry) -> Answer {
        let profile = self.profile;
        let mentions = |texts: &[String]| texts.iter().any(|text| output.contains(text));
        let is_violated = !entry.expected.holds();
        let from_error = output.lines().skip_while(|line| {
            let line = line.to_lowercase();
            !line.contains("error") && !line.contains("panic")
        });
        let said = Some(Vec::from_iter(from_error.take(3)).join(" ")).filter(|it| !it.is_empty());
        let message = condense(said.as_deref().unwrap_or(output));
        match (
            status.code(),
            profile.has_own_statuses,
            profile.compatibility,
        ) {
            (Some(0), ..) => Answer::Verdict(true),
            _ if mentions(&profile.limits) => Answer::Inconclusive(message),
            // A shell's statuses for a signal, and Rust's for a panic.
            (None | Some(101 | 129..=149), ..) => Answer::Crash(message),
            (_, true, _) if mentions(&profile.violations) => Answer::Verdict(false),
            (_, true, _) if is_violated && profile.violations.is_empty() => Answer::Verdict(false),
            (Some(10..=14), false, Compatibility::Tlc) => Answer::Verdict(false),
            (Some(12), false, Compatibility::Apalache) => Answer::Verdict(false),
            (Some(255), false, _) => Answer::Crash(message),
            _ => Answer::Error(message),
        }
    }
}

impl Checker for Generic<'_> {
    fn attempt(&mut self, entries: &[&Entry]) -> Result<Attempt, Halt> {
        let answers = entries
            .iter()
            .map(|entry| Ok(Some(self.replay(entry)?.answer)));
        answers.collect::<Result<_, Halt>>().map(Attempt::Answers)
    }

    fn replay(&mut self, entry: &Entry) -> Result<Replay, Halt> {
        let input = self.input(entry);
        let mut outcome = self.execute(&input)?;
        // No heap limit binds it, so if it is killed again, the entry has made it take all memory.
        if outcome
            .as_ref()
            .is_some_and(|(status, _)| was_killed(*status))
        {
            outcome = self.execute(&input)?;
        }
        let answer = match outcome {
            Some((status, output)) => self.answer(status, &output, entry),
            None => Answer::Timeout,
        };
        Ok(Replay {
            input,
            answer: excused(answer, entry),
            printed: None,
        })
    }
}
