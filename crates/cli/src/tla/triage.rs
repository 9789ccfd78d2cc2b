//! `gainsay tla triage`

use clap::Args;
use gainsay_tla_campaign::{Corpus, Explanation, Finding, explain};

use super::options::{CorpusOption, ToolOptions, stop_on_signal};
use crate::exit::{CommandResult, Conclusion};
use crate::output;

#[derive(Args)]
pub struct Triage {
    #[command(flatten)]
    corpus: CorpusOption,
    #[command(flatten)]
    tools: ToolOptions,
    /// The id of an entry or a finding, or the start of one
    entry: String,
}

impl Triage {
    pub fn run(self) -> CommandResult {
        let corpus = Corpus::open(&self.corpus.folder)?;
        let Explanation { lines, findings } =
            explain(&corpus, &self.entry, &self.tools.jars, &stop_on_signal()?)?;
        output::text(
            &(lines.join("\n") + "\n" + &findings.iter().map(describe).collect::<String>()),
        )?;
        Ok(if findings.is_empty() {
            Conclusion::NothingFound
        } else {
            Conclusion::Found
        })
    }
}

fn describe(finding: &Finding) -> String {
    let Finding {
        expression,
        blame,
        evidence,
        cause,
        ..
    } = finding;
    let reasoning: String = finding
        .reasoning
        .iter()
        .map(|line| format!("  {line}\n"))
        .collect();
    format!(
        "\nReduced: {expression}\n{reasoning}Blame: {blame}, for a {}, on the evidence {evidence}.\n",
        cause.symptom.kind
    )
}
