//! `gainsay tla eval`: prints the value of a constant expression, or says why it has none.

use std::path::PathBuf;

use clap::Args;
use gainsay_base::{Budget, Diagnostic, Sources};
use gainsay_tla_semantics::evaluate::{Evaluation, Evaluator, Notes, Outcome};
use gainsay_tla_semantics::{Spec, Value, modules};
use gainsay_tla_syntax::parse_expression;

use super::load;
use crate::exit::{CommandResult, Conclusion, Failure};
use crate::output;

#[derive(Args)]
pub struct Eval {
    /// A module whose definitions the expression may use
    #[arg(long, value_name = "FILE")]
    module: Option<PathBuf>,
    /// A folder or JAR to search for modules, after the file's own folder
    #[arg(long = "include", value_name = "DIR")]
    includes: Vec<PathBuf>,
    /// Give up after this many steps
    #[arg(long, value_name = "N", default_value_t = 20_000_000)]
    steps: u64,
    /// A constant expression, such as '{x * x : x \in 1..3}'
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
}

impl Eval {
    pub fn run(self) -> CommandResult {
        let mut sources = Sources::default();
        let spec = self.spec(&mut sources)?;
        let source = sources.add("EXPR", &self.expression);
        let expr = parse_expression(&sources, source)
            .and_then(|expr| spec.resolve(expr))
            .map_err(|error| load::rejected(&error, &sources))?;

        let Evaluation { outcome, notes } =
            Evaluator::new(&spec).evaluate(&expr, &[], Budget::new(self.steps));
        let reason = match &outcome {
            Outcome::Value(value) => return print(value, notes),
            Outcome::Undefined(reason)
            | Outcome::Unspecified(reason)
            | Outcome::Unknown(reason) => reason,
        };
        output::line(&outcome)?;
        let mut place = Diagnostic::note(reason.span, "it arises here");
        if reason.is_over_budget() {
            place = place.with_help(format!(
                "the budget is {} steps; --steps sets it",
                self.steps
            ));
        }
        output::message(place.render(&sources));
        Ok(Conclusion::Found)
    }

    fn spec(&self, sources: &mut Sources) -> Result<Spec, Failure> {
        let spec = match &self.module {
            None => modules::prelude(sources),
            Some(path) => {
                let mut spec = load::spec(path, &self.includes, sources)?;
                modules::supplement(&mut spec, sources).map(|()| spec)
            }
        };
        spec.map_err(|error| load::rejected(&error, sources))
    }
}

fn print(value: &Value, notes: Notes) -> CommandResult {
    output::line(value)?;
    let remarks = [
        (
            notes.beyond_32_bits,
            "some integer does not fit TLC's 32 bits",
        ),
        (
            notes.incomparable,
            "TLC may refuse to compare values of different kinds",
        ),
        (
            notes.enumerates_infinite,
            "TLC may try to enumerate an infinite or huge set",
        ),
    ];
    for (_, remark) in remarks.iter().filter(|(applies, _)| *applies) {
        output::message(format!("note: {remark}"));
    }
    Ok(Conclusion::NothingFound)
}
