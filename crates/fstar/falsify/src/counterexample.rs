//! A failing input as F* text.

use gainsay_base::{Budget, Integer};
use gainsay_fstar_semantics::evaluate::{Value, show_with};
use gainsay_fstar_semantics::program::{ModuleId, Program};

use crate::target::{Failure, Input, STEPS_PER_INPUT, Target};
use crate::world::{Call, World};

/// A longer call is left as the number that it gave.
const LONGEST_ALIAS: usize = 400;

pub struct Counterexample {
    pub arguments: Vec<(String, String)>,
    pub result: Option<String>,
    /// Each call of an assumed value, and what its stand-in gave.
    pub stand_ins: Vec<(String, String)>,
}

/// Writes a value of an assumed type as the call that made it, which means the same under any
/// stand-in.
struct Writer<'p> {
    program: &'p Program,
    module: ModuleId,
    aliases: Vec<(Integer, String)>,
}

impl Writer<'_> {
    fn value(&self, value: &Value) -> String {
        show_with(self.program, self.module, value, &self.aliases)
    }

    fn call(&self, call: &Call) -> String {
        let mut text = self.program[call.function].name.to_string();
        for argument in call
            .arguments
            .iter()
            .filter(|value| !matches!(value, Value::Type(_)))
        {
            let shown = self.value(argument);
            let atomic = !shown.contains([' ', '-']) || shown.starts_with(['[', '(', '"']);
            text += &if atomic {
                format!(" {shown}")
            } else {
                format!(" ({shown})")
            };
        }
        text
    }

    fn learn(&mut self, call: &Call) {
        let ty = self
            .program
            .shape(&self.program[call.function].outcome.result);
        let is_abstract = ty
            .call()
            .is_some_and(|head| self.program.is_abstract_type(head.0));
        if let Value::Int(number) = &call.result
            && is_abstract
            && number.bits() > 16
        {
            let alias = Some(self.call(call)).filter(|alias| alias.len() <= LONGEST_ALIAS);
            self.aliases
                .extend(alias.map(|alias| (number.clone(), alias)));
        }
    }
}

impl Counterexample {
    pub(crate) fn new(
        target: &Target,
        world: &World,
        input: &Input,
        failure: &Failure,
    ) -> Counterexample {
        let (program, id) = (target.program, target.id);
        let mut writer = Writer {
            program,
            module: program[id].module,
            aliases: Vec::new(),
        };
        world
            .calls
            .borrow()
            .iter()
            .for_each(|call| writer.learn(call));
        // A new world with the same seed logs only the calls that this input leads to.
        let replay = World::new(world.catalog, world.seed);
        drop(target.judge(&replay, &input.arguments, &mut Budget::new(STEPS_PER_INPUT)));
        let named = |(index, value): (usize, &Value)| {
            let mark = if program[id].parameters[index].implicit {
                "#"
            } else {
                ""
            };
            (
                format!("{mark}{}", program.parameter_name(id, index)),
                writer.value(value),
            )
        };
        let calls = replay.calls.take();
        let calls = calls
            .iter()
            .map(|call| (writer.call(call), writer.value(&call.result)));
        Counterexample {
            arguments: input.arguments.iter().enumerate().map(named).collect(),
            result: failure.result.as_ref().map(|result| writer.value(result)),
            stand_ins: calls.filter(|(call, result)| call != result).collect(),
        }
    }
}
