//! Calls and local definitions, each with the body that it stands for.

use std::rc::Rc;

use gainsay_tla_syntax::{Definition, Expr, ExprKind, Form, Name};

use super::{Builder, Meaning, NodeId, Scope};
use crate::known::names;
use crate::known::types::Instance;

impl<'a> Builder<'a> {
    fn look_up(&self, name: Name, scope: &Scope<'a>) -> Option<Meaning<'a>> {
        if let Some((_, local)) = scope.names.iter().rfind(|(own, _)| *own == name) {
            return Some(local.clone());
        }
        let definition = self
            .spec
            .definition(name)
            .filter(|one| one.form == Form::Operator)?;
        Some(Meaning::Operator(
            &definition.parameters,
            &definition.body,
            Rc::default(),
        ))
    }

    pub(super) fn call(
        &mut self,
        call: &'a Expr,
        name: Name,
        arguments: &'a [Expr],
        scope: &Scope<'a>,
    ) -> Option<NodeId> {
        let operands = self.all(arguments, scope)?;
        let callee = self.look_up(name, scope);
        // The IR applies a definition without parameters to no arguments.
        let is_applied = !arguments.is_empty()
            || matches!(callee, Some(Meaning::Shared(_) | Meaning::Operator([], ..)));
        let meaning = match callee {
            None => None,
            Some(Meaning::Argument(id) | Meaning::Shared(id)) => Some(id),
            Some(Meaning::Operator(parameters, body, home)) => {
                let mut inner = Scope::clone(&home);
                for ((parameter, argument), id) in parameters.iter().zip(arguments).zip(&operands) {
                    let passed = self
                        .passed_operator(argument, scope)
                        .filter(|_| parameter.arity > 0);
                    inner
                        .names
                        .push((parameter.name, passed.unwrap_or(Meaning::Argument(*id))));
                    self.instantiate(parameter.name, *id, body, &mut inner.instance);
                }
                if let (Some(general), Some(result)) = (self.types.of(body), self.types.of(call)) {
                    inner.instance.fit(general, &scope.instance.apply(result));
                }
                Some(self.expression(body, &inner)?)
            }
        };
        let callee = match meaning {
            Some(meaning) if arguments.is_empty() => self.alias(name, meaning),
            _ => self.name(name),
        };
        if !is_applied {
            return Some(callee);
        }
        let id = self.operator(names::APPLICATION, [vec![callee], operands].concat());
        self.nodes[id].meaning = if arguments.is_empty() {
            Some(callee)
        } else {
            meaning
        };
        Some(id)
    }

    fn passed_operator(&self, argument: &'a Expr, scope: &Scope<'a>) -> Option<Meaning<'a>> {
        match &argument.kind {
            ExprKind::Lambda(parameters, body) => {
                Some(Meaning::Operator(parameters, body, scope.clone().into()))
            }
            ExprKind::Call(name, _) => self.look_up(*name, scope),
            _ => None,
        }
    }

    /// Learns from an argument what the type variables of its parameter stand for.
    fn instantiate(&self, parameter: Name, argument: NodeId, body: &Expr, instance: &mut Instance) {
        let mut general = None;
        body.walk(&mut |part| {
            if matches!(&part.kind, ExprKind::Call(name, none) if *name == parameter && none.is_empty()) {
                general = general.or(self.types.of(part));
            }
        });
        if let (Some(general), Some(specific)) = (general, &self.nodes[argument].ty) {
            instance.fit(general, specific);
        }
    }

    /// A LET counts as its body, in which each use of a definition leads to that definition.
    pub(super) fn let_in(
        &mut self,
        definitions: &'a [Definition],
        body: &'a Expr,
        scope: &Scope<'a>,
    ) -> Option<NodeId> {
        let mut inner = scope.clone();
        let mut operands = Vec::new();
        for Definition {
            name,
            parameters,
            body,
            ..
        } in definitions
        {
            let id = self.expression(body, &inner)?;
            let meaning = match parameters.is_empty() {
                true => Meaning::Shared(id),
                false => Meaning::Operator(parameters, body, inner.clone().into()),
            };
            inner.names.push((*name, meaning));
            operands.push(id);
        }
        let body = self.expression(body, &inner)?;
        let id = self.alias("LET".into(), body);
        self.nodes[id].operands = operands;
        Some(id)
    }
}
