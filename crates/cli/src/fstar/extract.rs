//! `gainsay fstar extract`.

use std::path::PathBuf;

use clap::Args;
use gainsay_base::{Diagnostic, Severity};
use gainsay_fstar_semantics::SYNTAX_ERROR;
use gainsay_fstar_semantics::extract::{self, Extracted, Extractor};
use gainsay_fstar_semantics::program::{GlobalId, ModuleId, Program};
use serde_json::json;

use super::load::{Includes, write};
use super::report::one_line;
use crate::exit::{CommandResult, Conclusion, Failure};
use crate::output;

#[derive(Args)]
pub struct Arguments {
    file: PathBuf,
    /// By default those that a make_pre_post splice names, and without splices all
    names: Vec<String>,
    /// Write the whole module here, with the predicates in it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    includes: Includes,
}

pub fn run(arguments: &Arguments) -> CommandResult {
    let folders = arguments.includes.for_file(&arguments.file)?;
    let (loader, module) = folders.load(&arguments.file)?;
    let program = loader.program();
    let requested = requested(program, module, arguments)?;
    let insistent = !requested.is_empty();
    let mut subjects = if insistent {
        requested
    } else {
        extract::extractable(program, module)
    };
    subjects.sort_by_key(|&id| (extract::position(program, module, id), id));
    subjects.dedup();

    let mut extractor = Extractor::new(program, module);
    let (mut extracted, mut refused) = (Vec::new(), Vec::new());
    for id in subjects {
        match extractor.extract(id) {
            Ok(predicates) => extracted.push(predicates),
            Err(problem) => refused.push((id, problem)),
        }
    }
    if extracted.is_empty() && refused.is_empty() {
        eprintln!(
            "warning: {} has no function and no lemma",
            arguments.file.display()
        );
    }
    let fatal = !refused.is_empty()
        && (insistent
            || extracted.is_empty()
            || refused
                .iter()
                .any(|row| row.1.message.contains(SYNTAX_ERROR)));
    for (id, problem) in &refused {
        let message = format!("`{}` is left out: {}", program[*id].name, problem.message);
        let severity = if fatal {
            Severity::Error
        } else {
            Severity::Warning
        };
        eprintln!(
            "{}",
            Diagnostic {
                message,
                severity,
                ..problem.clone()
            }
            .render(&program.sources)
        );
    }
    if arguments.json {
        output::json(&as_json(program, &extracted, &refused))?;
    } else if arguments.out.is_none() && !extracted.is_empty() {
        let texts: Vec<String> = extracted.iter().map(Extracted::text).collect();
        output::text(&(texts.join("\n\n") + "\n"))?;
    }
    if fatal {
        return Err(Failure::BadInput(format!(
            "error: {} of the definitions could not be extracted",
            refused.len()
        )));
    }
    if let Some(out) = &arguments.out {
        write(out, &extract::rewrite_module(program, module, &extracted))?;
    }
    Ok(Conclusion::NothingFound)
}

fn requested(
    program: &Program,
    module: ModuleId,
    arguments: &Arguments,
) -> Result<Vec<GlobalId>, Failure> {
    let named = arguments.names.iter().map(|name| {
        let missing = || {
            Failure::BadInput(format!(
                "error: {} does not define `{name}`",
                arguments.file.display()
            ))
        };
        program.find(module, name).ok_or_else(missing)
    });
    // A module that is written out must lose all its splices.
    let splices = program
        .module(module)
        .splices
        .iter()
        .filter(|_| arguments.names.is_empty() || arguments.out.is_some());
    let spliced = splices.map(|splice| {
        splice
            .1
            .clone()
            .map_err(|problem| Failure::BadInput(problem.render(&program.sources)))
    });
    named.chain(spliced).collect()
}

fn as_json(
    program: &Program,
    extracted: &[Extracted],
    refused: &[(GlobalId, Diagnostic)],
) -> serde_json::Value {
    let name = |id: GlobalId| program[id].name.as_str();
    let contracts = extracted.iter().map(|each| {
        json!({
            "name": name(each.subject),
            "helpers": each.helpers,
            "pre": each.pre,
            "post": each.post,
        })
    });
    let skipped = refused.iter().map(
        |(id, problem)| json!({"name": name(*id), "reason": one_line(problem, &program.sources)}),
    );
    json!({"contracts": contracts.collect::<Vec<_>>(), "skipped": skipped.collect::<Vec<_>>()})
}
