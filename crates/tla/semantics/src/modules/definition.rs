//! Resolves definitions and `RECURSIVE` declarations, in modules and in `LET`.

use gainsay_base::Diagnostic;
use gainsay_tla_syntax::{
    Declaration, Definition, Expr, ExprKind, Form, Name, Parameter, Parsed, Unit, Visibility,
};
use rustc_hash::FxHashMap;

use super::call::counted;
use super::expression::with_definitions;
use super::naming::Moment;
use super::resolver::{Resolved, Resolver};
use super::scope::{Meaning, Scope, Target};

/// Where the definitions of a module or a `LET` go, and what they are called there.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    /// `I!J!` within those named instances.
    pub prefix: Name,
    /// Within a `LET`, how many parameters of instances are in scope without being passed.
    pub in_let: Option<usize>,
    /// Whether a `LOCAL INSTANCE` keeps them from the root module.
    pub is_hidden: bool,
    /// When the `LET` began.
    pub start: Moment,
}

/// The units of one module or one `LET`, while they are being resolved.
pub(super) struct Block {
    pub scope: Scope,
    pub module: Name,
    pub is_root: bool,
    pub placement: Placement,
    /// The names declared `RECURSIVE` and not yet defined.
    pub awaited: FxHashMap<Name, Meaning>,
}

impl Block {
    pub fn check_nothing_awaited(&self) -> Resolved<()> {
        let first = self.awaited.iter().min_by_key(|(_, meaning)| meaning.span);
        first.map_or(Ok(()), |(name, meaning)| {
            let message = format!("`{name}` is declared RECURSIVE but never defined");
            Err(Diagnostic::error(meaning.span, message))
        })
    }

    /// Whether the root module may see a definition of this visibility.
    pub fn reveals(&self, visibility: Visibility) -> bool {
        !self.placement.is_hidden && (self.is_root || visibility == Visibility::Exported)
    }
}

impl<'a> Resolver<'a> {
    /// Resolves the definitions of the `LET` that `expr` is, then its body by `finish`.
    pub fn let_in(
        &mut self,
        expr: &'a Expr,
        outer: Scope,
        finish: impl FnOnce(&mut Self, &'a Expr, Scope) -> Resolved<Expr>,
    ) -> Resolved<ExprKind> {
        self.within(outer, |resolver, scope| {
            let enclosing = std::mem::take(&mut resolver.let_definitions);
            let body = resolver.let_units(expr, scope)?;
            let definitions = std::mem::replace(&mut resolver.let_definitions, enclosing);
            Ok(with_definitions(
                definitions,
                finish(resolver, body, scope)?,
            ))
        })
    }

    fn let_units(&mut self, expr: &'a Expr, scope: Scope) -> Resolved<&'a Expr> {
        let mut block = Block {
            scope,
            module: Name::default(),
            is_root: false,
            placement: Placement {
                in_let: Some(self.context.len()),
                start: self.naming.now(),
                ..Placement::default()
            },
            awaited: FxHashMap::default(),
        };
        match &expr.kind {
            ExprKind::Let(definitions, body) => {
                for definition in definitions {
                    self.define(definition, Visibility::Exported, &mut block)?;
                }
                Ok(body)
            }
            ExprKind::Parsed(parsed) if let Parsed::Let(units, body) = &**parsed => {
                for unit in units {
                    self.let_unit(unit, &mut block)?;
                }
                block.check_nothing_awaited()?;
                Ok(body)
            }
            _ => Ok(expr),
        }
    }

    fn let_unit(&mut self, unit: &'a Unit, block: &mut Block) -> Resolved<()> {
        match unit {
            Unit::Definition(visibility, definition) => self.define(definition, *visibility, block),
            Unit::Instance(visibility, instance) => {
                self.instance(instance, *visibility, block).map(drop)
            }
            Unit::Recursive(declarations) => declarations.iter().try_for_each(|declaration| {
                self.declare_recursive(declaration, Visibility::Exported, block)
            }),
            // The parser puts no other unit in a `LET`.
            _ => Ok(()),
        }
    }

    pub fn declare_recursive(
        &mut self,
        declaration: &Declaration,
        visibility: Visibility,
        block: &mut Block,
    ) -> Resolved<()> {
        let Declaration { name, arity, .. } = *declaration;
        let flat = match block.placement.in_let {
            // In the flat tree it is visible throughout its `LET`, also before this declaration.
            Some(_) => self.naming.local_unused_since(name, block.placement.start),
            None => self.flat_name(name, visibility, block),
        };
        let meaning = Meaning {
            context: self.context.len(),
            ..Meaning::new(self.target(flat, block), arity, declaration.span)
        };
        block.awaited.insert(name, meaning.clone());
        self.declare(block.scope, name, meaning)
    }

    fn flat_name(&mut self, name: Name, visibility: Visibility, block: &Block) -> Name {
        let Placement { prefix, in_let, .. } = block.placement;
        let qualified = match prefix.is_empty() {
            true => name,
            false => Name::from(&format!("{prefix}{name}")),
        };
        match in_let {
            Some(_) => self.naming.local(qualified),
            None => (self.naming).top_level(qualified, block.module, block.reveals(visibility)),
        }
    }

    /// The parameters of instances that a definition of this block takes before its own.
    fn leading_parameters(&self, block: &Block) -> &[Parameter] {
        &self.context[block.placement.in_let.unwrap_or(0)..]
    }

    fn target(&self, flat: Name, block: &Block) -> Target {
        let leading = self.leading_parameters(block).len();
        Target::Defined { flat, leading }
    }

    fn emit(&mut self, definition: Definition, block: &Block) {
        match block.placement.in_let {
            Some(_) => self.let_definitions.push(definition),
            None => self.spec.definitions.push(definition),
        }
    }

    pub fn define(
        &mut self,
        definition: &'a Definition,
        visibility: Visibility,
        block: &mut Block,
    ) -> Resolved<()> {
        let (flat, form) = match block.awaited.remove(&definition.name) {
            Some(declared) => (as_declared(definition, &declared)?, Form::Recursive),
            None => (
                self.flat_name(definition.name, visibility, block),
                definition.form,
            ),
        };
        let arities = definition
            .parameters
            .iter()
            .map(|parameter| parameter.arity);
        let meaning = Meaning {
            target: self.target(flat, block),
            arities: arities.collect(),
            context: self.context.len(),
            span: definition.span,
        };
        if form == Form::Recursive {
            self.scopes
                .insert(block.scope, definition.name, meaning.clone());
        }
        let mut parameters = self.leading_parameters(block).to_vec();
        let is_lifted = !parameters.is_empty();
        let (own, body) = self.parameters_and_body(definition, &meaning, block.scope)?;
        parameters.extend(own);
        let resolved = Definition {
            name: flat,
            parameters,
            body,
            form: match (definition.form, form) {
                (Form::Function, _) if is_lifted => Form::Operator,
                (Form::Function, _) => Form::Function,
                _ => form,
            },
            // The annotation says nothing of the parameters of instances.
            annotation: definition.annotation.clone().filter(|_| !is_lifted),
            span: definition.span,
        };
        self.emit(resolved, block);
        self.written
            .insert(flat, self.closure(definition, block.scope));
        match form {
            Form::Recursive => Ok(()),
            _ => self.declare(block.scope, definition.name, meaning),
        }
    }

    fn parameters_and_body(
        &mut self,
        definition: &'a Definition,
        meaning: &Meaning,
        outer: Scope,
    ) -> Resolved<(Vec<Parameter>, Expr)> {
        self.defining.push(definition.name);
        let resolved = self.within(outer, |resolver, scope| {
            let parameters = resolver.bind_all(scope, &definition.parameters, definition.span)?;
            let body = match definition.form {
                Form::Function => resolver.function(definition, meaning, scope)?,
                _ => resolver.expression(&definition.body, scope)?,
            };
            Ok((parameters, body))
        });
        self.defining.pop();
        resolved
    }

    /// The body of `f[x \in S] == e`. A function cannot take the parameters of an instance, so
    /// there it becomes `LET f[x \in S] == e IN f`.
    fn function(
        &mut self,
        definition: &'a Definition,
        meaning: &Meaning,
        scope: Scope,
    ) -> Resolved<Expr> {
        let Definition { name, span, .. } = *definition;
        if matches!(meaning.target, Target::Defined { leading: 0, .. }) {
            self.scopes.insert(scope, name, meaning.clone());
            return self.expression(&definition.body, scope);
        }
        let flat = self.naming.local(name);
        let inner = Meaning::new(Target::Declared(flat), 0, span);
        self.scopes.insert(scope, name, inner);
        let function = Definition {
            name: flat,
            parameters: Vec::new(),
            body: self.expression(&definition.body, scope)?,
            form: Form::Function,
            annotation: definition.annotation.clone(),
            span,
        };
        let kind = ExprKind::Call(flat, Vec::new());
        let kind = with_definitions(vec![function], Expr { kind, span });
        Ok(Expr { kind, span })
    }
}

/// The flat name that a `RECURSIVE` declaration gave, if the definition agrees with it.
fn as_declared(definition: &Definition, declared: &Meaning) -> Resolved<Name> {
    let Definition { name, span, .. } = *definition;
    let parameters = &definition.parameters;
    let message = match declared.target {
        // SANY looks at the last parameter only.
        _ if parameters.last().is_some_and(|last| last.arity > 0) => {
            format!("`{name}` is RECURSIVE, so it cannot take an operator as its last argument")
        }
        Target::Defined { flat, .. } if parameters.len() == declared.arities.len() => {
            return Ok(flat);
        }
        _ => format!(
            "`{name}` is declared RECURSIVE with {}, but defined with {}",
            counted(declared.arities.len()),
            parameters.len()
        ),
    };
    Err(Diagnostic::error(span, message))
}
