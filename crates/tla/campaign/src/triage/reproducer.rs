//! Writes `findings/<id>/`, in which the stock tool shows a finding without gainsay.

use std::path::Path;
use std::{fs, io};

use gainsay_tla_checkers::{Answer, Linkage, MODULE, Replay, apalache, launcher, tlc};
use gainsay_tla_generate::literal::untyped;
use gainsay_tla_generate::{Entry, Variable};
use gainsay_tla_syntax::Expr;

use super::{Finding, Lab};
use crate::corpus::copy_tree;
use crate::{CheckerName, Error};

/// The input on which a stock tool has shown a finding.
#[derive(Clone)]
pub struct Reproducer {
    checker: CheckerName,
    /// The module as text, for people.
    module: String,
    /// What Apalache read, if that was not the text.
    json: Option<String>,
    /// Whether the module instantiates the library's modules, which then come with it.
    needs_library: bool,
    /// What the tool printed for a wrong value that the invariant does not catch.
    wrong: Option<String>,
    has_script: bool,
}

impl Reproducer {
    pub fn for_tlc(module: String, needs_library: bool, replay: Option<&Replay>) -> Reproducer {
        let wrong = replay
            .and_then(uncaught)
            .map(|printed| format!("result={printed}"));
        Reproducer {
            checker: CheckerName::Tlc,
            module,
            json: None,
            needs_library,
            wrong,
            has_script: true,
        }
    }

    pub fn for_apalache(linkage: &Linkage, entry: &Entry, replay: &Replay) -> Reproducer {
        let module = apalache::Module::new(linkage, &[entry]);
        let json = module
            .json()
            .filter(|_| !entry.route.as_text)
            .map(|json| format!("{json:#}\n"));
        let wrong = uncaught(replay).map(|printed| format!("\"result\":{printed}"));
        Reproducer {
            checker: CheckerName::Apalache,
            module: module.text(),
            json,
            needs_library: false,
            wrong,
            has_script: true,
        }
    }

    /// For a fault that the stock tool does not show: a worker's, or a dependence on order.
    pub fn without_script(self) -> Reproducer {
        Reproducer {
            has_script: false,
            ..self
        }
    }

    /// What follows the class of the checker's `main`.
    fn arguments(&self) -> String {
        let ending = if self.json.is_some() { "json" } else { "tla" };
        match self.checker {
            CheckerName::Tlc => tlc::ARGUMENTS.join(" "),
            CheckerName::Apalache => format!("{} {MODULE}.{ending}", apalache::ARGUMENTS.join(" ")),
        }
    }

    fn script(&self, lab: Lab) -> String {
        let (banner, success) = match self.checker {
            CheckerName::Tlc => ("^TLC2 ", "No error has been found"),
            CheckerName::Apalache => ("APALACHE version", "The outcome is: NoError"),
        };
        let seconds = lab
            .launches
            .get(&self.checker)
            .map_or(30, |launch| launch.timeout.as_secs())
            + 15;
        include_str!("reproduce.sh")
            .replace("@BANNER@", banner)
            .replace("@SUCCESS@", success)
            .replace("@SECONDS@", &seconds.to_string())
            .replace(
                "@COMMAND@",
                &format!("{} {}", self.checker.tool().main_class(), self.arguments()),
            )
    }

    /// The files, all but the library's.
    fn files(&self, lab: Lab, finding: &Finding) -> Vec<(String, String)> {
        let configuration =
            (self.checker == CheckerName::Tlc).then(|| tlc::CONFIGURATION.to_owned());
        let files = [
            ("report.md".to_owned(), Some(self.report(lab, finding))),
            (format!("{MODULE}.tla"), Some(self.module.clone())),
            (format!("{MODULE}.cfg"), configuration),
            (format!("{MODULE}.json"), self.json.clone()),
            (
                "wrong.txt".to_owned(),
                self.wrong
                    .as_ref()
                    .map(|text| text.replace([' ', '\n'], "") + "\n"),
            ),
            ("Stock.java".to_owned(), self.has_script.then(launcher)),
            (SCRIPT.to_owned(), self.has_script.then(|| self.script(lab))),
        ];
        files
            .into_iter()
            .filter_map(|(name, text)| Some((name, text?)))
            .collect()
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
            block(&self.module)
        );
        let tool = self.checker.tool();
        let library = if self.needs_library {
            "\"$(printf %s: library/*)\""
        } else {
            ""
        };
        let command = format!(
            "java -cp {library}{}.jar {} {}",
            tool.name(),
            tool.main_class(),
            self.arguments()
        );
        text += &format!(
            "\n{}\n## Why the blame falls here ({evidence})\n\n",
            block(&command)
        );
        text += &block(&finding.reasoning.join("\n"));
        text += &format!(
            "\n## Versions\n\n- gainsay {}, finding {id}\n",
            env!("CARGO_PKG_VERSION")
        );
        text += &format!("- library {}\n", crate::library::digest(lab.library));
        for (name, launch) in lab.launches {
            text += &format!(
                "- {name} {}, sha256 {}\n",
                launch.jar.version, launch.jar.sha256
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

fn uncaught(replay: &Replay) -> Option<&String> {
    let is_caught = matches!(replay.answer, Answer::Value { holds: false, .. });
    replay.printed.as_ref().filter(|_| !is_caught)
}

/// The expression as people read it: with plain names, and closed by a LET for its variables.
pub fn plain_text(linkage: &Linkage, expression: &Expr, variables: &[Variable]) -> String {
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
        .printer(false)
        .expression(&untyped(expression), &mut text);
    text
}
