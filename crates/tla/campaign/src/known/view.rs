//! An entry as patterns see it: shaped like Apalache's IR, typed, and with each call beside the
//! body that it stands for.

use std::rc::Rc;
use std::sync::Arc;

use gainsay_base::Integer;
use gainsay_tla_generate::Entry;
use gainsay_tla_generate::literal::literal;
use gainsay_tla_generate::sites::bare;
use gainsay_tla_semantics::Spec;
use gainsay_tla_semantics::types::{PartTypes, Type, infer_parts};
use gainsay_tla_syntax::{
    Accessor, Binder, Bound, Definition, Expr, ExprKind, Form, Name, Op, Parameter, Pattern, Update,
};
use rustc_hash::FxHashMap;

use super::names;
use super::types::Instance;

/// Definitions that each call the one before twice make a view of exponential size.
const MOST_NODES: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    Bool(bool),
    Int(Integer),
    Str(Arc<str>),
    Name(Name),
    Operator(Name),
}

/// A position in [`View::nodes`].
pub type NodeId = usize;
/// The same for nodes that are structurally equal.
pub type Shape = usize;

#[derive(Debug)]
pub struct Node {
    pub label: Label,
    pub operands: Vec<NodeId>,
    /// What it also counts as: a call's body, or what a parameter or a defined name stands for.
    pub meaning: Option<NodeId>,
    pub shape: Shape,
    pub ty: Option<Type>,
    /// Where it is written. This only serves to find the expression again.
    pub source: Option<*const Expr>,
}

pub struct View {
    pub nodes: Vec<Node>,
    /// The expression, and the literal that gives each variable its value.
    pub roots: Vec<NodeId>,
}

impl View {
    /// None if it would be too large.
    pub fn new(entry: &Entry, spec: &Spec) -> Option<View> {
        let free = || {
            entry
                .variables
                .iter()
                .map(|held| (held.name, held.ty.clone()))
        };
        let literals: Vec<Expr> = (entry.variables.iter())
            .map(|held| literal(&held.value, &held.ty))
            .collect();
        let types = entry.variables.iter().map(|held| Some(&held.ty));
        let mut builder = Builder {
            spec,
            types: PartTypes::default(),
            nodes: Vec::new(),
            shapes: FxHashMap::default(),
        };
        let mut roots = Vec::new();
        for (root, ty) in
            (literals.iter().zip(types)).chain([(&entry.expression, entry.ty.as_ref())])
        {
            builder.types = infer_parts(spec, free(), root, ty).unwrap_or_default();
            roots.push(builder.expression(root, &Scope::default())?);
        }
        let nodes = builder.nodes;
        Some(View { nodes, roots })
    }
}

#[derive(Clone, Default)]
struct Scope<'a> {
    names: Vec<(Name, Meaning<'a>)>,
    /// What `@` stands for.
    old: Option<NodeId>,
    instance: Instance,
}

#[derive(Clone)]
enum Meaning<'a> {
    Node(NodeId),
    /// Parameters, a body, and the scope in which these are written.
    Operator(&'a [Parameter], &'a Expr, Rc<Scope<'a>>),
}

struct Builder<'a> {
    spec: &'a Spec,
    types: PartTypes,
    nodes: Vec<Node>,
    shapes: FxHashMap<(Label, Vec<Shape>), Shape>,
}

impl<'a> Builder<'a> {
    fn add(&mut self, label: Label, operands: Vec<NodeId>) -> NodeId {
        let shapes = operands.iter().map(|id| self.nodes[*id].shape).collect();
        let fresh = self.shapes.len();
        let ty = match label {
            Label::Int(_) => Some(Type::Int),
            Label::Str(_) => Some(Type::Str),
            _ => None,
        };
        self.nodes.push(Node {
            shape: *self.shapes.entry((label.clone(), shapes)).or_insert(fresh),
            label,
            operands,
            meaning: None,
            ty,
            source: None,
        });
        self.nodes.len() - 1
    }

    fn operator(&mut self, name: &str, operands: impl Into<Vec<NodeId>>) -> NodeId {
        self.add(Label::Operator(name.into()), operands.into())
    }

    fn built_in(&mut self, op: Op, operands: impl Into<Vec<NodeId>>) -> NodeId {
        self.operator(&names::of_operator(op), operands)
    }

    fn name(&mut self, name: Name) -> NodeId {
        self.add(Label::Name(name), Vec::new())
    }

    fn field(&mut self, name: Name) -> NodeId {
        self.add(Label::Str(name.as_str().into()), Vec::new())
    }

    /// A name that is nothing but `meaning`, and so is equal to it.
    fn alias(&mut self, name: Name, meaning: NodeId) -> NodeId {
        let id = self.name(name);
        self.nodes[id].meaning = Some(meaning);
        self.nodes[id].shape = self.nodes[meaning].shape;
        id
    }

    fn all(
        &mut self,
        parts: impl IntoIterator<Item = &'a Expr>,
        scope: &Scope<'a>,
    ) -> Option<Vec<NodeId>> {
        parts
            .into_iter()
            .map(|part| self.expression(part, scope))
            .collect()
    }

    fn expression(&mut self, written: &'a Expr, scope: &Scope<'a>) -> Option<NodeId> {
        if self.nodes.len() > MOST_NODES {
            return None;
        }
        let id = self.form(bare(written), scope)?;
        let node = &mut self.nodes[id];
        node.source = Some(written);
        if let Some(ty) = self.types.of(written) {
            node.ty = Some(scope.instance.apply(ty));
        }
        Some(id)
    }

    fn form(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Option<NodeId> {
        Some(match &expr.kind {
            ExprKind::Bool(truth) => self.add(Label::Bool(*truth), Vec::new()),
            ExprKind::Int(number) => self.add(Label::Int(number.clone()), Vec::new()),
            ExprKind::Str(text) => self.add(Label::Str(text.clone()), Vec::new()),
            ExprKind::Call(name, arguments) => self.call(expr, *name, arguments, scope)?,
            ExprKind::Apply(op, _) if names::is_constant(*op) => self.name(op.name().into()),
            ExprKind::Apply(op, operands) => {
                let operands = self.all(operands, scope)?;
                self.built_in(*op, operands)
            }
            ExprKind::Bind(binder, bounds, body) => self.bind(*binder, bounds, body, scope)?,
            ExprKind::Record(fields) => self.record("RECORD", fields, scope)?,
            ExprKind::RecordSet(fields) => self.record("RECORD_SET", fields, scope)?,
            ExprKind::Field(record, name) => {
                let operands = [self.expression(record, scope)?, self.field(*name)];
                self.built_in(Op::Index, operands)
            }
            ExprKind::Except(function, updates) => {
                let function = self.expression(function, scope)?;
                (updates.iter())
                    .try_fold(function, |old, update| self.update(old, update, scope))?
            }
            ExprKind::At => self.alias("@".into(), scope.old?),
            ExprKind::Case(arms, other) => {
                let arms = arms.iter().flat_map(|(guard, result)| [guard, result]);
                let operands = self.all(other.as_deref().into_iter().chain(arms), scope)?;
                self.operator(
                    if other.is_some() {
                        "CASE_OTHER"
                    } else {
                        "CASE"
                    },
                    operands,
                )
            }
            ExprKind::Let(definitions, body) => self.let_in(definitions, body, scope)?,
            ExprKind::Lambda(_, body) => {
                let body = self.expression(body, scope)?;
                self.alias("LAMBDA".into(), body)
            }
            ExprKind::Decimal(_) | ExprKind::Parsed(_) => return None,
        })
    }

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

    fn call(
        &mut self,
        call: &'a Expr,
        name: Name,
        arguments: &'a [Expr],
        scope: &Scope<'a>,
    ) -> Option<NodeId> {
        let operands = self.all(arguments, scope)?;
        let meaning = match self.look_up(name, scope) {
            None => None,
            Some(Meaning::Node(id)) => Some(id),
            Some(Meaning::Operator(parameters, body, home)) => {
                let mut inner = Scope::clone(&home);
                for ((parameter, argument), id) in parameters.iter().zip(arguments).zip(&operands) {
                    let passed = self
                        .passed_operator(argument, scope)
                        .filter(|_| parameter.arity > 0);
                    inner
                        .names
                        .push((parameter.name, passed.unwrap_or(Meaning::Node(*id))));
                    self.instantiate(parameter.name, *id, body, &mut inner.instance);
                }
                if let (Some(general), Some(result)) = (self.types.of(body), self.types.of(call)) {
                    inner.instance.fit(general, &scope.instance.apply(result));
                }
                Some(self.expression(body, &inner)?)
            }
        };
        let callee = match meaning {
            Some(meaning) if arguments.is_empty() => return Some(self.alias(name, meaning)),
            None if arguments.is_empty() => return Some(self.name(name)),
            _ => self.name(name),
        };
        let id = self.operator(names::APPLICATION, [vec![callee], operands].concat());
        self.nodes[id].meaning = meaning;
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
    fn let_in(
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
                true => Meaning::Node(id),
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

    fn record(
        &mut self,
        name: &str,
        fields: &'a [(Name, Expr)],
        scope: &Scope<'a>,
    ) -> Option<NodeId> {
        let mut operands = Vec::new();
        for (field, value) in fields {
            operands.extend([self.field(*field), self.expression(value, scope)?]);
        }
        Some(self.operator(name, operands))
    }

    fn bind(
        &mut self,
        binder: Binder,
        bounds: &'a [Bound],
        body: &'a Expr,
        scope: &Scope<'a>,
    ) -> Option<NodeId> {
        let mut pairs = Vec::new();
        for bound in bounds {
            let variable = match &bound.pattern {
                Pattern::Name(name) => self.name(*name),
                Pattern::Tuple(names) => {
                    let names: Vec<NodeId> = names.iter().map(|name| self.name(*name)).collect();
                    self.built_in(Op::TupleOf, names)
                }
            };
            let set = self.expression(bound.set.as_ref()?, scope)?;
            if let Some(Type::Set(member)) = self.nodes[set].ty.clone() {
                self.nodes[variable].ty = Some(Type::clone(&member));
            }
            pairs.push([variable, set]);
        }
        let (name, body) = (binder.ir_name()?, self.expression(body, scope)?);
        Some(match binder {
            Binder::Map | Binder::Function => {
                self.operator(name, [vec![body], pairs.concat()].concat())
            }
            _ => (pairs.into_iter()).rfold(body, |body, [variable, set]| {
                self.operator(name, [variable, set, body])
            }),
        })
    }

    fn update(
        &mut self,
        function: NodeId,
        update: &'a Update,
        scope: &Scope<'a>,
    ) -> Option<NodeId> {
        let (mut path, mut old) = (Vec::new(), function);
        for accessor in &update.path {
            let index = match accessor {
                Accessor::Index(index) => self.expression(index, scope)?,
                Accessor::Field(name) => self.field(*name),
            };
            path.push(index);
            old = self.built_in(Op::Index, [old, index]);
        }
        let inner = Scope {
            old: Some(old),
            ..scope.clone()
        };
        let operands = [
            function,
            self.built_in(Op::TupleOf, path),
            self.expression(&update.value, &inner)?,
        ];
        Some(self.operator("EXCEPT", operands))
    }
}
