//! Writes `findings/<id>/`, in which the stock tool shows a finding without gainsay.

use std::fs;

use gainsay_tla_checkers::{Linkage, MODULE, apalache, tlc};
use gainsay_tla_generate::Variable;
use gainsay_tla_generate::literal::untyped;
use gainsay_tla_syntax::Expr;

use super::Finding;
use crate::run::Campaign;
use crate::{CheckerName, Error};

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

pub fn write(campaign: &Campaign, finding: &Finding) -> Result<(), Error> {
    let mut files = vec![("report.md".to_owned(), report(campaign, finding))];
    if let Some(record) = &finding.record {
        let entry = record.entry.load(campaign.library)?;
        match finding.cause.checker {
            Some(CheckerName::Apalache) => {
                let module = apalache::Module::new(campaign.linkage, &[&entry]);
                files.extend([module.file(true), module.file(entry.route.as_text)]);
            }
            _ => files.extend([
                (
                    format!("{MODULE}.tla"),
                    tlc::standalone(campaign.linkage, &entry),
                ),
                (format!("{MODULE}.cfg"), tlc::CONFIGURATION.to_owned()),
            ]),
        }
    }
    let folder = campaign.corpus.finding_folder(&finding.id);
    fs::create_dir_all(&folder)
        .and_then(|()| {
            files
                .iter()
                .try_for_each(|(name, text)| fs::write(folder.join(name), text))
        })
        .map_err(Error::writing(&folder))
}

fn report(campaign: &Campaign, finding: &Finding) -> String {
    let Finding {
        id,
        blame,
        evidence,
        expression,
        outcome,
        cause,
        ..
    } = finding;
    let mut text = format!(
        "# {id}: {}\n\n    {expression}\n\n    {outcome}\n\n",
        cause.symptom.kind
    );
    text += &format!(
        "- Blame: {blame} ({evidence})\n- gainsay {}\n",
        env!("CARGO_PKG_VERSION")
    );
    for (name, launch) in campaign.launches {
        text += &format!(
            "- {name} {}, sha256 {}\n",
            launch.jar.version, launch.jar.sha256
        );
    }
    text
}
