//! Writes the module in which TLC itself compares the two sides.

use std::collections::BTreeSet;

use gainsay_tla_semantics::Value;
use gainsay_tla_syntax::Name;

use crate::constants::Side;
use crate::suite::{Pair, Suite};
use crate::typed::contents;
use crate::{Report, Status};

const MARK: &str = "\\* Written by `gainsay tla pairs`, for TLC to check that the two sides agree.";

/// The texts of a module and of its configuration file.
pub struct SelfTest {
    pub module: String,
    pub configuration: String,
}

impl SelfTest {
    /// Whether a file with this text can be overwritten without losing anyone's work.
    pub fn may_replace(text: &str) -> bool {
        text.is_empty() || text.contains(MARK)
    }
}

impl Suite {
    /// Assumes that the sides agree on a sample of the tested arguments, and on those that show a
    /// difference or a gap, so that TLC confirms these by failing. `reports` are from this suite.
    pub fn self_test(&self, name: &str, reports: &[Report]) -> SelfTest {
        let mut text =
            format!("---- MODULE {name} ----\n{MARK}\nEXTENDS Integers, Sequences, TLC\n");
        let mut configuration = format!("{MARK}\n");
        let mut models = BTreeSet::new();
        for (_, value) in self.sides.iter().flat_map(|side| &side.values) {
            gather_models(value, &mut models);
        }
        for model in &models {
            text += &format!("CONSTANT {model}\n");
            configuration += &format!("CONSTANT {model} = {model}\n");
        }
        // The module's own names must differ from those of the model values.
        let fresh = |mut name: String| {
            while models.contains(&Name::from(&name)) {
                name.push('_');
            }
            name
        };
        let mut instances = Vec::new();
        for (number, (pair, report)) in (1..).zip(self.pairs.iter().zip(reports)) {
            let tuples = match self.tuples(pair, report) {
                Ok(tuples) => tuples,
                Err(reason) => {
                    text += &format!("\n\\* {} is left out: {reason}.\n", pair.label);
                    continue;
                }
            };
            let known = instances
                .iter()
                .position(|modules| *modules == pair.modules);
            let position = known.unwrap_or(instances.len());
            let suffix = if position == 0 {
                String::new()
            } else {
                position.to_string()
            };
            let names = ["T", "A"].map(|letter| fresh(format!("{letter}{suffix}")));
            if known.is_none() {
                instances.push(pair.modules);
                for (side, name) in names.iter().enumerate() {
                    let (module, with) = (pair.modules[side], substitutions(&self.sides[side]));
                    text += &format!("\n{name} == INSTANCE {module}{with}\n");
                }
            }
            let (list, index) = (fresh(format!("Arguments{number}")), fresh("i".into()));
            text += &assumption(pair.operator, &names, [&list, &index], &tuples);
        }
        SelfTest {
            module: text + "====\n",
            configuration,
        }
    }

    fn tuples<'r>(
        &self,
        pair: &Pair,
        report: &'r Report,
    ) -> Result<Vec<&'r [Value]>, &'static str> {
        let relies_on_override = self.sides.iter().enumerate().any(|(position, side)| {
            let is_overridden = |name: &Name| {
                side.replaced.contains(name)
                    || side.value(*name).is_some() && side.written.definition(*name).is_some()
            };
            pair.mentions(position, &side.configured)
                .iter()
                .any(is_overridden)
        });
        let witness = (report.witness.iter()).filter(|_| report.status != Status::OrderDependent);
        let tuples = witness
            .map(|witness| &witness.arguments)
            .chain(&report.samples);
        let tuples: Vec<&[Value]> = tuples.map(Vec::as_slice).collect();
        match report.status {
            Status::Skipped => Err("it was skipped"),
            _ if relies_on_override => Err("an instance cannot override the definitions it uses"),
            _ if tuples.is_empty() => Err("TLC can take none of the tested arguments"),
            _ => Ok(tuples),
        }
    }
}

/// The tuples stand in a sequence, since TLC would have to compare the members of a set.
fn assumption(
    operator: Name,
    [recursive, fold]: &[String; 2],
    [list, index]: [&str; 2],
    tuples: &[&[Value]],
) -> String {
    if tuples[0].is_empty() {
        return format!("\nASSUME {fold}!{operator} = {recursive}!{operator}\n");
    }
    let line = |tuple: &&[Value]| format!("  {}", Value::tuple(tuple.iter().cloned()));
    let lines = tuples.iter().map(line).collect::<Vec<_>>().join(",\n");
    let argument = |position| format!("{list}[{index}][{position}]");
    let arguments: Vec<String> = (1..=tuples[0].len()).map(argument).collect();
    let call = format!("{operator}({})", arguments.join(", "));
    format!(
        "\n{list} == <<\n{lines} >>\n\
         ASSUME \\A {index} \\in DOMAIN {list} :\n  {fold}!{call} = {recursive}!{call}\n"
    )
}

/// What has no value is used by no tested operator, so anything can stand for it.
fn substitutions(side: &Side) -> String {
    let mut all = Vec::new();
    for declared in side.written.constants.iter().chain(&side.written.variables) {
        let parameters: Vec<String> = (0..declared.arity).map(|n| format!("unused{n}")).collect();
        let value = match side.value(declared.name) {
            Some(value) => value.to_string(),
            None if parameters.is_empty() => "0".to_owned(),
            None => format!("LAMBDA {} : 0", parameters.join(", ")),
        };
        all.push(format!("{} <- {value}", declared.name));
    }
    match all.is_empty() {
        true => String::new(),
        false => format!(" WITH {}", all.join(", ")),
    }
}

fn gather_models(value: &Value, models: &mut BTreeSet<Name>) {
    if let Value::Model(name) = value {
        models.insert(*name);
    }
    for part in contents(value) {
        gather_models(part, models);
    }
}
