//! A failing input as F* text.

use gainsay_base::Integer;
use gainsay_fstar_semantics::evaluate::{Value, Word, show_with};
use gainsay_fstar_semantics::program::{ModuleId, Program};

use crate::rig::{Rig, STEPS_PER_INPUT};
use crate::samples::Call;
use crate::search::Style;
use crate::target::Target;

/// A longer call is left as the number that it gave.
const LONGEST_ALIAS: usize = 400;

pub struct Counterexample {
    pub arguments: Vec<(String, String)>,
    /// Of the arguments, in constructors and scalars.
    pub size: usize,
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
    pub(crate) fn new<'p>(
        rig: &mut Rig<'p>,
        target: &'p Target<'p>,
        arguments: &[Word],
        result: Option<Word>,
    ) -> Counterexample {
        let (program, id) = (target.program, target.id);
        let mut writer = Writer {
            program,
            module: program[id].module,
            aliases: Vec::new(),
        };
        Call::all(rig).iter().for_each(|call| writer.learn(call));
        let (values, result) = (rig.export(arguments), rig.export(result.as_slice()));
        // Run afresh, the input logs only the calls that it leads to.
        rig.world.forget();
        rig.machine.forget();
        let search = rig.search(Style::SIMPLEST, 0);
        drop(rig.run(&search, STEPS_PER_INPUT, |machine| {
            target.judge(machine, arguments)
        }));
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
        let calls = Call::all(rig);
        let calls = calls
            .iter()
            .map(|call| (writer.call(call), writer.value(&call.result)));
        Counterexample {
            arguments: values.iter().enumerate().map(named).collect(),
            size: values.iter().map(Value::size).sum(),
            result: result.first().map(|result| writer.value(result)),
            stand_ins: calls.filter(|(call, result)| call != result).collect(),
        }
    }
}
