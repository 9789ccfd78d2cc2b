//! Type declarations: synonyms, abstract types, records and inductive types.

use gainsay_base::{Diagnostic, Span};
use gainsay_fstar_syntax::{self as syntax, Declaration, TypeBody, TypeDefinition, VariantShape};

use super::{Elaborated, Elaborator, universe};
use crate::program::{Data, Definition, GlobalId};
use crate::term::*;

impl Elaborator<'_, '_> {
    pub(super) fn types(&mut self, definitions: &[TypeDefinition], declaration: &Declaration) {
        let mut inductive = Vec::new();
        for definition in definitions
            .iter()
            .filter(|definition| !matches!(definition.body, TypeBody::Synonym(_)))
        {
            let id = self
                .awaited(definition.name)
                .unwrap_or_else(|| self.create(definition.name, definition.span));
            self.loader.program[id].extent = declaration.span;
            match self.scoped(|this| this.type_header(id, definition, declaration.qualifiers)) {
                Ok(_) if matches!(definition.body, TypeBody::Abstract) => self.assume(id),
                Ok(parameters) => inductive.push((id, definition, parameters)),
                Err(problem) => self.give_up_type(id, definition, problem),
            }
            self.publish(definition.name, id);
        }
        for definition in definitions {
            if let TypeBody::Synonym(body) = &definition.body {
                self.synonym(definition, body, declaration);
            }
        }
        for (id, definition, parameters) in inductive {
            if let Err(problem) = self.scoped(|this| this.constructors(id, definition, &parameters))
            {
                self.give_up_type(id, definition, problem);
            }
        }
    }

    fn synonym(
        &mut self,
        definition: &TypeDefinition,
        body: &syntax::Expr,
        declaration: &Declaration,
    ) {
        let binding = syntax::Binding {
            name: definition.name,
            span: definition.span,
            parameters: definition.parameters.clone(),
            result: definition.kind.clone(),
            body: body.clone(),
        };
        self.definitions(
            &syntax::Bindings {
                recursive: false,
                bindings: vec![binding],
            },
            declaration,
        );
        // `type p x = x > 0` is a proposition, though its body is a boolean.
        if let Some(id) = self.program().find(self.module, &definition.name)
            && let Definition::Body(_) = self.program()[id].definition
        {
            let global = &mut self.loader.program[id];
            global.outcome = Computation::total(if global.yields_type() {
                global.outcome.result.clone()
            } else {
                universe()
            });
            global.ty = Term::arrow(&global.parameters, global.outcome.clone());
        }
    }

    fn give_up_type(&mut self, id: GlobalId, definition: &TypeDefinition, problem: Diagnostic) {
        if let TypeBody::Variants(variants) = &definition.body {
            variants
                .iter()
                .for_each(|variant| self.publish(variant.name, id));
        }
        self.give_up(id, problem, false);
    }

    fn type_header(
        &mut self,
        id: GlobalId,
        definition: &TypeDefinition,
        qualifiers: syntax::Qualifiers,
    ) -> Elaborated<Vec<Binder>> {
        let parameters = self.parameters(&definition.parameters)?;
        let kind = match &definition.kind {
            Some(kind) => self.check(kind, &universe())?,
            None => universe(),
        };
        self.set_type(id, Term::arrow(&parameters, Computation::total(kind)));
        if let TypeBody::Abstract = definition.body {
            self.set_type(id, self.finish(&self.program()[id].ty));
        } else {
            self.loader.program[id].definition = Definition::Data(Data {
                parameters: parameters.len(),
                constructors: Vec::new(),
                is_record: matches!(definition.body, TypeBody::Record(_)),
                is_class: qualifiers.class,
                without_equality: qualifiers.without_equality || qualifiers.class,
            });
        }
        Ok(parameters)
    }

    fn constructors(
        &mut self,
        id: GlobalId,
        definition: &TypeDefinition,
        parameters: &[Binder],
    ) -> Elaborated<()> {
        for parameter in parameters {
            self.declare(parameter.variable.name(), parameter);
        }
        let own =
            Computation::total(Term::global(id).apply(parameters.iter().map(Binder::argument)));
        let mut signatures = Vec::new();
        match &definition.body {
            TypeBody::Record(fields) => {
                let mut binders = Vec::new();
                for (name, ty) in fields {
                    let ty = self.check(ty, &universe())?;
                    let binder = Binder::explicit(Variable::new(*name), self.as_hypothesis(ty));
                    self.declare(*name, &binder);
                    binders.push(binder);
                }
                signatures.push((
                    format!("Mk{}", definition.name).into(),
                    definition.span,
                    Term::arrow(&binders, own),
                ));
            }
            TypeBody::Variants(variants) => {
                for variant in variants {
                    signatures.push((
                        variant.name,
                        variant.span,
                        self.variant(&variant.shape, &own)?,
                    ));
                }
            }
            TypeBody::Abstract | TypeBody::Synonym(_) => {}
        }
        self.find_instances();
        let types: Vec<Term> = signatures.iter().map(|row| row.2.clone()).collect();
        self.set_type(id, self.finish(&self.program()[id].ty));
        let implicit = |binder: &Binder| Binder {
            implicit: true,
            ..binder.clone()
        };
        let parameters: Vec<Binder> = parameters.iter().map(implicit).collect();
        for ((name, span, _), ty) in signatures.into_iter().zip(types) {
            let ty = self.finish(&Term::arrow(&parameters, Computation::total(ty)));
            self.constructor(id, name, span, ty)?;
        }
        Ok(())
    }

    fn variant(&mut self, shape: &VariantShape, own: &Computation) -> Elaborated<Term> {
        match shape {
            VariantShape::Constant => Ok(own.result.clone()),
            VariantShape::Signature(signature) => self.check(signature, &universe()),
            VariantShape::Of(field) => {
                let field = Binder::explicit(Variable::new("_"), self.check(field, &universe())?);
                Ok(Term::arrow(&[field], own.clone()))
            }
        }
    }

    fn constructor(&mut self, owner: GlobalId, name: Name, span: Span, ty: Term) -> Elaborated<()> {
        let (_, outcome) = self.program().flatten(&ty);
        let built = self.program().shape(&outcome.result);
        let arity = self.program()[owner].parameters.len();
        if built
            .call()
            .is_none_or(|call| call.0 != owner || call.1.len() != arity)
        {
            let message = format!("`{name}` must yield a `{}`", self.program()[owner].name);
            return Err(Diagnostic::error(span, message));
        }
        let id = self.accessor(name.to_string(), span, ty, Definition::Constructor(owner));
        let Definition::Data(data) = &mut self.loader.program[owner].definition else {
            return Ok(());
        };
        data.constructors.push(id);
        let count = data.parameters;
        self.accessors(id, owner, count);
        Ok(())
    }

    fn accessor(&mut self, name: String, span: Span, ty: Term, definition: Definition) -> GlobalId {
        let id = self.create(name.as_str().into(), span);
        self.set_type(id, ty);
        self.loader.program[id].definition = definition;
        self.publish(name.into(), id);
        id
    }

    /// Defines `C?` and each `C?.field`. Their parameters stop at the value that they inspect.
    fn accessors(&mut self, constructor: GlobalId, owner: GlobalId, count: usize) {
        let program = self.program();
        let (name, span) = (program[constructor].name, program[constructor].span);
        let arguments: Vec<Argument> = program[owner]
            .parameters
            .iter()
            .map(Binder::argument)
            .collect();
        let mut binders = program[owner].parameters.clone();
        binders.iter_mut().for_each(|binder| binder.implicit = true);
        let inferred: Vec<Argument> = binders
            .iter()
            .map(|binder| Argument::inferred(binder.variable.term()))
            .collect();
        let subject = Binder::explicit(
            Variable::new("value"),
            Term::global(owner).apply(arguments.clone()),
        );
        let applied =
            |id| Term::global(id).apply(inferred.iter().cloned().chain([subject.argument()]));
        binders.push(subject.clone());
        let mut substitution =
            Substitution::of(&program[constructor].parameters[..count], &arguments);
        let fields = program.fields(constructor).to_vec();
        let boolean = self.primitive(crate::primitive::Primitive::Bool);
        let ty = Term::arrow(&binders, Computation::total(boolean));
        self.accessor(
            format!("{name}?"),
            span,
            ty,
            Definition::Discriminator(constructor),
        );
        for (index, field) in fields.iter().enumerate() {
            let label = match field.variable.name().as_str() {
                "_" => format!("_{index}"),
                written => written.to_owned(),
            };
            let outcome = Computation::total(substitution.term(&field.ty));
            let ty = Term::arrow(&binders, outcome.clone());
            let id = self.accessor(
                format!("{name}?.{label}"),
                span,
                ty,
                Definition::Projector(constructor, index),
            );
            (
                self.loader.program[id].parameters,
                self.loader.program[id].outcome,
            ) = (binders.clone(), outcome);
            self.publish(format!(".{label}").into(), id);
            if self.program().data(owner).is_some_and(|data| data.is_class) {
                self.method(field.variable.name(), id);
            }
            substitution.insert(&field.variable, applied(id));
        }
    }
}
