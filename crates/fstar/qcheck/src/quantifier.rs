//! Quantifiers as OCaml. One with no bound is sampled, and a failure that rests on that is none.

use gainsay_fstar_semantics::contract::stripped;
use gainsay_fstar_semantics::primitive::Primitive;
use gainsay_fstar_semantics::quantifier::as_loop;
use gainsay_fstar_semantics::term::*;

use crate::types::beyond;
use crate::{Instance, Translated, Writer};

impl Writer<'_> {
    pub(crate) fn quantified(
        &mut self,
        kind: Quantifier,
        binder: &Binder,
        body: &Term,
        whole: &Term,
    ) -> Translated {
        if let Some(bounded) = as_loop(self.program, kind, binder, body) {
            return self.term(&bounded);
        }
        let is_generic = |part: &Term| match part.kind() {
            Kind::Variable(own) => !self.variables.contains_key(own),
            _ => false,
        };
        let shape = self.program.shape(&binder.ty);
        if self.instance == Instance::Generic && self.erased(&shape).any(&is_generic) {
            return beyond(whole, "a quantifier over a type parameter");
        }
        // The checks of types follow the definitions, which they call.
        if self.instance == Instance::Generic && self.tools(&binder.ty)?.check.is_some() {
            return beyond(whole, "this quantifier");
        }
        Ok(match kind {
            Quantifier::Forall => {
                self.every("Runtime.seems_for_all", binder, |this| this.term(body))?
            }
            Quantifier::Exists => {
                let refuted = |this: &mut Self| Ok(format!("not {}", this.term(body)?));
                format!(
                    "(not {})",
                    self.every("Runtime.seems_for_all", binder, refuted)?
                )
            }
        })
    }

    /// A formula that is claimed to hold. Here a `forall` that only seems true harms nothing.
    pub(crate) fn claim(&mut self, formula: &Term) -> Translated {
        let program = self.program;
        let quantifies = formula
            .call()
            .is_some_and(|call| program.reach(call.0).quantifies);
        match (program.as_operation(formula), formula.kind()) {
            (Some((Primitive::Conjunction, [left, right])), _) => Ok(format!(
                "({} && {})",
                self.claim(&left.value)?,
                self.claim(&right.value)?
            )),
            (Some((Primitive::Implies, [left, right])), _) => Ok(format!(
                "(not {} || {})",
                self.term(&left.value)?,
                self.claim(&right.value)?
            )),
            (_, Kind::Quantified(Quantifier::Forall, binder, body))
                if as_loop(program, Quantifier::Forall, binder, body).is_none() =>
            {
                self.every("Runtime.sampled", binder, |this| this.claim(body))
            }
            _ if quantifies && let Some(unfolded) = program.unfold(formula) => {
                self.claim(&unfolded)
            }
            _ => self.term(formula),
        }
    }

    /// `body` for every value of a type parameter, and else for those that `sampler` draws.
    fn every(
        &mut self,
        sampler: &str,
        binder: &Binder,
        body: impl FnOnce(&mut Self) -> Translated,
    ) -> Translated {
        let (tools, mut refinements) = (self.tools(&binder.ty)?, Vec::new());
        stripped(self.program, binder, &mut refinements);
        let is_element = matches!(self.program.shape(&binder.ty).kind(), Kind::Variable(_));
        let values = match is_element && self.instance == Instance::Elements {
            true => "Runtime.for_all_elements".into(),
            false => format!("{sampler} {}", tools.generator),
        };
        self.scoped(|this| {
            let name = this.bind(&binder.variable, &binder.variable.name());
            let mut guards: String = tools
                .check
                .iter()
                .map(|check| format!("not ({check} {name}) || "))
                .collect();
            for formula in &refinements {
                guards += &format!("not {} || ", this.term(formula)?);
            }
            Ok(format!(
                "({values} (fun {name} -> {guards}{}))",
                body(this)?
            ))
        })
    }
}
