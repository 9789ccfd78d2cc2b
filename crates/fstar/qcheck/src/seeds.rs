//! Valid inputs from the native search, as OCaml values.

use gainsay_base::Integer;
use gainsay_fstar_falsify::{Call, Sample, valid_inputs};
use gainsay_fstar_semantics::evaluate::{Shape, Value, shape};
use gainsay_fstar_semantics::program::GlobalId;
use gainsay_fstar_semantics::term::*;

use crate::Writer;
use crate::code::{call, integer, string};
use crate::suite::tuple;

const SEEDS: usize = 120;

/// Larger seeds cost the OCaml compiler more than they add.
const LONGEST_SEED: usize = 6000;

impl Writer<'_> {
    pub(crate) fn seeds(&mut self, id: GlobalId) -> String {
        if self.program.contract(id).preconditions().next().is_none()
            && self.sections.checks.is_empty()
        {
            return String::new();
        }
        let mut seeds = String::new();
        for sample in valid_inputs(self.program, id, self.options.seed, SEEDS) {
            let seed = self
                .values(
                    &self.program[id].parameters,
                    &sample.arguments,
                    &sample,
                    sample.calls.len(),
                )
                .map(|values| tuple(&values));
            if let Some(seed) = seed.filter(|seed| seed.len() < LONGEST_SEED) {
                seeds += &format!("\n  (fun () -> {seed});");
            }
        }
        seeds
    }

    fn values(
        &mut self,
        binders: &[Binder],
        values: &[Value],
        sample: &Sample,
        calls: usize,
    ) -> Option<Vec<String>> {
        let typed: Vec<_> = binders
            .iter()
            .zip(values)
            .filter(|row| !self.is_erased(row.0))
            .collect();
        typed
            .into_iter()
            .map(|(binder, value)| self.value(&binder.ty, value, sample, calls))
            .collect()
    }

    /// What one of the first `calls` calls of a stand-in gave is written as that call, so that the
    /// seed stays valid under another hash.
    fn value(&mut self, ty: &Term, value: &Value, sample: &Sample, calls: usize) -> Option<String> {
        let program = self.program;
        let ty = program.shape(ty);
        let head = |ty: &Term| program.shape(ty).call().map(|call| call.0);
        let is_abstract = head(&ty).is_some_and(|id| program.is_abstract_type(id));
        let made_it = |call: &Call| {
            head(&program[call.function].outcome.result) == head(&ty) && call.gave(value)
        };
        if let Some(index) = sample.calls[..calls]
            .iter()
            .position(made_it)
            .filter(|_| is_abstract || is_scattered(value))
        {
            let made = &sample.calls[index];
            self.require(made.function).ok()?;
            let arguments = self.values(
                &program[made.function].parameters,
                &made.arguments,
                sample,
                index,
            )?;
            return Some(call(
                &format!("Spec.{}", self.name(made.function)),
                &arguments,
            ));
        }
        Some(match value {
            Value::Unit => "()".into(),
            Value::Bool(truth) => truth.to_string(),
            Value::Int(number) if is_abstract => call("Runtime.abstract", &[integer(number)]),
            Value::Int(number) => integer(number),
            Value::Char(character) => u32::from(*character).to_string(),
            Value::String(text) => string(text),
            Value::Data(data) if let Shape::List(items) = shape(program, data) => {
                let item = &ty.spine().1.first()?.value;
                let items = items
                    .into_iter()
                    .map(|each| self.value(item, each, sample, calls));
                format!("[{}]", items.collect::<Option<Vec<_>>>()?.join("; "))
            }
            Value::Data(data) => {
                let mut instance =
                    Substitution::of(&program[data.constructor].parameters, ty.spine().1);
                let fields: Vec<Binder> = program
                    .fields(data.constructor)
                    .iter()
                    .map(|field| instance.binder(field))
                    .collect();
                let fields = self.values(&fields, &data.fields, sample, calls)?;
                self.constructed(data.constructor, &fields, "")
            }
            _ => return None,
        })
    }
}

/// Whether a value is too rare to equal a stand-in's result by chance.
fn is_scattered(value: &Value) -> bool {
    match value {
        Value::Int(number) => *number > Integer::from(1 << 16),
        _ => value.size() > 8,
    }
}
