//! `gainsay fstar qcheck`.

use std::fs;
use std::path::{self, Path, PathBuf};

use clap::Args;
use gainsay_fstar_qcheck::{Implementation, Options, project};
use gainsay_fstar_semantics::SYNTAX_ERROR;

use super::load::{Includes, write};
use super::report::one_line;
use crate::exit::{CommandResult, Conclusion, Failure};
use crate::output;

/// Every file that is ours to overwrite says this in its first line.
const MARK: &str = "Written by `gainsay fstar qcheck`";

#[derive(Args)]
pub struct Arguments {
    file: PathBuf,
    /// The folder for the dune project
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Test this OCaml module, through DIR/adapter.ml, in place of the F* bodies
    #[arg(long, value_name = "Module", value_parser = module_name)]
    against: Option<String>,
    /// A dune library to link, such as the one that holds the module
    #[arg(long = "library", value_name = "NAME", value_parser = library_name)]
    libraries: Vec<String>,
    /// Chooses the valid inputs that are written into the project
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    #[command(flatten)]
    includes: Includes,
}

fn module_name(text: &str) -> Result<String, &'static str> {
    let is_name = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_uppercase())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    match text.split('.').next() {
        Some("Adapter" | "Generators" | "Runtime" | "Seeds" | "Spec" | "Tests" | "Types") => {
            Err("the generated project has a module of this name")
        }
        _ if text.split('.').all(is_name) => Ok(text.into()),
        _ => Err("expected an OCaml module's name, such as Merkle_tree"),
    }
}

fn library_name(text: &str) -> Result<String, &'static str> {
    let valid = !text.is_empty()
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c));
    if valid {
        Ok(text.into())
    } else {
        Err("expected a dune library's name")
    }
}

pub fn run(arguments: &Arguments) -> CommandResult {
    let folders = arguments.includes.for_file(&arguments.file)?;
    let (loader, module) = folders.load(&arguments.file)?;
    let (program, out) = (loader.program(), &arguments.out);
    let source = arguments.against.as_ref().and_then(|name| {
        let file = format!("{}{}.ml", name[..1].to_lowercase(), &name[1..]);
        fs::read_to_string(out.join(file)).ok()
    });
    let against = arguments.against.as_deref().map(|module| Implementation {
        module,
        source: source.as_deref(),
    });
    let project = project(
        program,
        module,
        &Options {
            against,
            libraries: &arguments.libraries,
            seed: arguments.seed,
        },
    );
    for (id, reason) in &project.skipped {
        eprintln!(
            "skipped {}: {}",
            program[*id].name,
            one_line(reason, &program.sources)
        );
    }
    if project.tested == 0 {
        return Err(
            match project
                .skipped
                .iter()
                .find(|row| row.1.message.contains(SYNTAX_ERROR))
            {
                Some((_, problem)) => Failure::BadInput(problem.render(&program.sources)),
                None => Failure::Unable("error: no contract could be turned into a test".into()),
            },
        );
    }
    for path in project.generated.iter().map(|file| out.join(file.0)) {
        if fs::read_to_string(&path).is_ok_and(|text| !text.contains(MARK)) {
            return Err(Failure::BadInput(format!(
                "error: {} is not gainsay's to overwrite; choose another --out",
                path.display()
            )));
        }
    }
    for (name, text) in &project.generated {
        write(&out.join(name), text)?;
    }
    if !is_in_dune_project(out) {
        write(&out.join("dune-project"), "(lang dune 2.0)\n")?;
    }
    let adapter = out.join("adapter.ml");
    if let Some(text) = project.adapter.filter(|_| !adapter.exists()) {
        write(&adapter, &text)?;
        eprintln!("wrote {}, which is yours to edit", adapter.display());
    }
    output::text(&format!(
        "wrote {} tests to {}; run `dune test` there\n",
        project.tested,
        out.display()
    ))?;
    Ok(Conclusion::NothingFound)
}

/// A project of its own would cut the tests off from the private libraries around them.
fn is_in_dune_project(folder: &Path) -> bool {
    path::absolute(folder).is_ok_and(|folder| {
        folder
            .ancestors()
            .any(|above| above.join("dune-project").exists())
    })
}
