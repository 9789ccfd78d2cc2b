//! Writes `findings/<id>/`, in which the stock tool shows a finding without gainsay.

use std::path::Path;
use std::{fs, io};

use gainsay_tla_checkers::{Answer, Input, LAUNCHER, Linkage, Replay, Tool};
use gainsay_tla_generate::literal::untyped;
use gainsay_tla_generate::machine::{Machine, Run};
use gainsay_tla_generate::{Entry, Variable};
use gainsay_tla_syntax::{Expr, Notation};

use super::{Finding, Lab};
use crate::corpus::copy_tree;
use crate::{CheckerName, Error};

/// The input on which a stock tool has shown a finding.
#[derive(Clone)]
pub struct Reproducer {
    checker: CheckerName,
    input: Input,
    /// Whether the module instantiates the library's modules, which then come with it.
    needs_library: bool,
    /// Whether a checker that is right finds no violation.
    holds: bool,
    has_script: bool,
}

impl Reproducer {
    pub fn new(checker: CheckerName, input: Input, needs_library: bool) -> Reproducer {
        Reproducer {
            checker,
            input,
            needs_library,
            holds: true,
            has_script: true,
        }
    }

    pub fn of_replay(
        checker: CheckerName,
        entry: &Entry,
        replay: Replay,
        needs_library: bool,
    ) -> Reproducer {
        let mut reproducer = Reproducer::new(checker, replay.input, needs_library);
        reproducer.holds = entry.expected.holds();
        // What the tool printed marks the defect only if its verdict does not.
        let is_uncaught = match &replay.answer {
            Answer::Value { holds, .. } | Answer::Run(Run { holds, .. }) => {
                *holds == reproducer.holds
            }
            Answer::Malformed(_) => true,
            _ => false,
        };
        reproducer
            .input
            .absent
            .extend(replay.printed.filter(|_| is_uncaught));
        reproducer
    }

    /// For a fault that the stock tool does not show: a worker's, or a dependence on order.
    pub fn without_script(self) -> Reproducer {
        Reproducer {
            has_script: false,
            ..self
        }
    }

    /// The class of the checker's `main`, if it is Java, and its arguments, for a shell.
    fn command(&self) -> String {
        let class = self.checker.tool().map(Tool::main_class);
        shell_words::join(
            class
                .into_iter()
                .chain(self.input.arguments.iter().map(String::as_str)),
        )
    }

    fn script(&self, lab: Lab) -> String {
        let (template, banner) = match self.checker {
            CheckerName::Tlc => (include_str!("reproduce.sh"), "^TLC2 "),
            CheckerName::Apalache => (include_str!("reproduce.sh"), "APALACHE version"),
            CheckerName::Generic(_) => (include_str!("reproduce-generic.sh"), ""),
        };
        let seconds = lab.corpus.config.checker(self.checker).timeout().as_secs() + 15;
        template
            .replace("@BANNER@", banner)
            .replace("@STATUS@", if self.holds { "zero" } else { "not zero" })
            .replace("@SECONDS@", &seconds.to_string())
            .replace("@COMMAND@", &self.command())
    }

    /// The files, all but the library's.
    fn files(&self, lab: Lab, finding: &Finding) -> Vec<(String, String)> {
        let mut own = vec![("report.md", self.report(lab, finding))];
        if self.has_script {
            let squeezed = |text: &String| text.replace([' ', '\n'], "") + "\n";
            own.push((SCRIPT, self.script(lab)));
            own.push((
                "right.txt",
                self.input
                    .present
                    .iter()
                    .map(|line| format!("{line}\n"))
                    .collect(),
            ));
            own.push((
                "wrong.txt",
                self.input.absent.iter().map(squeezed).collect(),
            ));
            let launcher = LAUNCHER
                .into_iter()
                .filter(|_| self.checker.tool().is_some());
            own.extend(launcher.map(|(name, text)| (name, text.to_owned())));
        }
        own.retain(|(_, text)| !text.is_empty());
        let own = own.into_iter().map(|(name, text)| (name.to_owned(), text));
        own.chain(self.input.files.iter().cloned()).collect()
    }

    pub fn write(&self, lab: Lab, finding: &Finding) -> Result<(), Error> {
        let folder = lab.corpus.finding_folder(&finding.id);
        let roots = if self.needs_library {
            lab.corpus.class_path()?.roots().to_vec()
        } else {
            Vec::new()
        };
        let write = || {
            fs::create_dir_all(&folder)?;
            for (position, root) in roots.iter().enumerate() {
                let name = root.file_name().unwrap_or_default().display();
                copy_tree(root, &folder.join(format!("library/{position:02}-{name}")))?;
            }
            self.files(lab, finding)
                .iter()
                .try_for_each(|(name, text)| write_file(&folder, name, text))
        };
        write().map_err(Error::writing(&folder))
    }

    /// Ready for a tracker. Text from the checker or the library stands only in code blocks.
    fn report(&self, lab: Lab, finding: &Finding) -> String {
        let block = |text: &str| {
            text.lines()
                .map(|line| format!("    {line}\n"))
                .collect::<String>()
        };
        let Finding {
            id,
            blame,
            evidence,
            cause,
            ..
        } = finding;
        let mut text = format!(
            "# {blame}: {}\n\n",
            cause.symptom.kind.to_string().replace('_', " ")
        );
        text += &format!(
            "{}\nExpected:\n\n{}",
            block(&finding.expression),
            block(&finding.expected)
        );
        text += &format!(
            "\nActual:\n\n{}\n## To reproduce\n\n{}",
            block(&finding.actual),
            block(self.input.module())
        );
        for (name, configuration) in self
            .input
            .files
            .iter()
            .filter(|(name, _)| name.ends_with(".cfg"))
        {
            text += &format!("\nWith `{name}`:\n\n{}", block(configuration));
        }
        let library = if self.needs_library {
            "\"$(printf %s: library/*)\""
        } else {
            ""
        };
        let command = match self.checker.tool() {
            Some(tool) => format!("java -cp {library}{}.jar {}", tool.name(), self.command()),
            None => format!("{} {}", self.checker, self.command()),
        };
        text += &format!(
            "\nRun:\n\n{}\n## Why the blame falls here ({evidence})\n\n",
            block(&command)
        );
        text += &block(&finding.reasoning.join("\n"));
        text += &format!(
            "\n## Versions\n\n- gainsay {}, finding {id}\n",
            env!("CARGO_PKG_VERSION")
        );
        text += &format!("- library {}\n", crate::library::digest(lab.library));
        for (name, identity) in &lab.lineup.identities {
            text += &format!(
                "- {name} {}, sha256 {}\n",
                identity.version, identity.sha256
            );
        }
        text
    }
}

const SCRIPT: &str = "reproduce.sh";

fn write_file(folder: &Path, name: &str, text: &str) -> io::Result<()> {
    fs::write(folder.join(name), text)?;
    #[cfg(unix)]
    if name == SCRIPT {
        fs::set_permissions(
            folder.join(name),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )?;
    }
    Ok(())
}

/// The expression as people read it: with plain names, and closed by a LET for its variables
/// unless it is a machine's formula.
pub fn plain_text(linkage: &Linkage, expression: &Expr, variables: &[Variable]) -> String {
    let variables = if Machine::of(expression).is_some() {
        &[]
    } else {
        variables
    };
    let definitions: String = variables
        .iter()
        .map(|held| format!("{} == {} ", held.name, held.value))
        .collect();
    let mut text = if variables.is_empty() {
        String::new()
    } else {
        format!("LET {definitions}IN ")
    };
    linkage
        .printer(false, Notation::default())
        .expression(&untyped(expression), &mut text);
    text
}
