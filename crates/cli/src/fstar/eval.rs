//! `gainsay fstar eval`.

use std::path::PathBuf;

use clap::Args;
use gainsay_base::Budget;
use gainsay_fstar_falsify::evaluate;
use gainsay_fstar_semantics::evaluate::{Stop, Value, show};

use super::load::Includes;
use crate::exit::{CommandResult, Conclusion, Failure};
use crate::output;

const SAMPLED: &str = "error: the value depends on a quantifier that could only be sampled";
const NO_STAND_IN: &str =
    "error: no stand-in was found that meets the contract of an assumed value";
const EXHAUSTED: &str = "error: out of budget: too many steps (see --steps), too deep a recursion \
    or too large a number";

#[derive(Args)]
pub struct Arguments {
    file: PathBuf,
    /// It may use the file's definitions, and every NAME_pre and NAME_post
    #[arg(allow_hyphen_values = true)]
    expression: String,
    /// Chooses the stand-ins for assumed values
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Stop after this many calls
    #[arg(long, default_value_t = 30_000_000, value_name = "N")]
    steps: u64,
    #[command(flatten)]
    includes: Includes,
}

pub fn run(arguments: &Arguments) -> CommandResult {
    let folders = arguments.includes.for_file(&arguments.file)?;
    let (mut loader, module) = folders.load(&arguments.file)?;
    let term = loader.expression(module, &arguments.expression);
    let program = loader.program();
    let term = term.map_err(|problem| Failure::BadInput(problem.render(&program.sources)))?;
    let cause = match evaluate(program, &term, arguments.seed, Budget::new(arguments.steps)) {
        Ok(Value::Guess(truth)) => format!("{SAMPLED}; the samples suggest `{truth}`"),
        Ok(value) => {
            output::text(&(show(program, module, &value) + "\n"))?;
            return Ok(Conclusion::NothingFound);
        }
        Err(Stop::Unsupported(problem)) => {
            return Err(Failure::BadInput(problem.render(&program.sources)));
        }
        Err(Stop::Fault(fault)) => fault.render(&program.sources),
        Err(Stop::Undecided) => SAMPLED.into(),
        Err(Stop::Rejected) => NO_STAND_IN.into(),
        Err(Stop::Exhausted) => EXHAUSTED.into(),
    };
    eprintln!("{cause}");
    Ok(Conclusion::Found)
}
