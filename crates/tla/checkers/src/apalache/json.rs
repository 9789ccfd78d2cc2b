//! Writes Apalache's JSON IR. Only declarations and ascriptions carry types: Apalache infers the
//! rest faster than it would parse them.

use std::sync::LazyLock;

use gainsay_base::Sources;
use gainsay_tla_generate::literal::{ascription, definition, string};
use gainsay_tla_semantics::Spec;
use gainsay_tla_semantics::modules::{BuiltInOnly, flatten};
use gainsay_tla_syntax::{
    Accessor, Binder, Bound, Definition, Expr, ExprKind, Name, Op, Pattern, Update, parse_module,
};
use serde_json::{Value as Json, json};

use super::Module;
use crate::{Linkage, MODULE};

const UNTYPED: &str = "Untyped";
const DEFINED: [(Op, &str); 4] = [
    (Op::SelectSeq, "IrSelectSeq"),
    (Op::MapsTo, "IrMapsTo"),
    (Op::Merge, "IrMerge"),
    (Op::Repeat, "IrRepeat"),
];

static DEFINITIONS: LazyLock<Spec> = LazyLock::new(|| {
    let mut sources = Sources::default();
    let source = sources.add(
        "IrDefinitions.tla",
        include_str!("../../modules/IrDefinitions.tla"),
    );
    let module = parse_module(&sources, source).expect("the built-in module parses");
    flatten(&module, &BuiltInOnly, &mut sources).expect("the built-in module flattens")
});

pub fn module(module: &Module) -> Option<Json> {
    let mut writer = Writer {
        linkage: module.linkage,
        nullary: Vec::new(),
        old: None,
        used: Vec::new(),
    };
    let mut declarations = Vec::new();
    for (kind, names) in [
        ("TlaConstDecl", &module.constants),
        ("TlaVarDecl", &module.variables),
    ] {
        for (name, ty) in names {
            declarations.push(object(
                kind,
                &ty.to_string(),
                [("name", name.as_str().into())],
            ));
        }
    }
    for definition in module.copied.iter().copied().chain(&module.own) {
        declarations.push(writer.definition(definition)?);
    }
    for definition in DEFINITIONS.reachable(writer.used.clone()) {
        declarations.insert(0, writer.definition(definition)?);
    }
    let module = json!({"kind": "TlaModule", "name": MODULE, "declarations": declarations});
    Some(json!({"name": "ApalacheIR", "version": "1.0", "modules": [module]}))
}

struct Writer<'a> {
    linkage: &'a Linkage<'a>,
    /// The definitions without parameters in scope. The IR applies these to no arguments, while
    /// it leaves any other name as it stands.
    nullary: Vec<Name>,
    /// What `@` stands for.
    old: Option<Json>,
    /// The definitions of standard operators that were called.
    used: Vec<Name>,
}

/// `json!` would copy each operand, and so the whole tree once for each level.
fn object<const N: usize>(kind: &str, ty: &str, fields: [(&str, Json); N]) -> Json {
    let all = [("kind", kind.into()), ("type", ty.into())]
        .into_iter()
        .chain(fields);
    Json::Object(all.map(|(key, value)| (key.to_owned(), value)).collect())
}

fn operator(name: &str, operands: impl IntoIterator<Item = Json>) -> Json {
    object(
        "OperEx",
        UNTYPED,
        [
            ("oper", name.into()),
            ("args", operands.into_iter().collect()),
        ],
    )
}

fn value(value: Json) -> Json {
    object("ValEx", UNTYPED, [("value", value)])
}

fn let_in(declarations: Vec<Json>, body: Json) -> Json {
    object(
        "LetInEx",
        UNTYPED,
        [("decls", declarations.into()), ("body", body)],
    )
}

impl Writer<'_> {
    fn definition(&mut self, definition: &Definition) -> Option<Json> {
        let body = self.expression(&definition.body)?;
        self.nullary
            .extend(definition.parameters.is_empty().then_some(definition.name));
        let parameters = definition.parameters.iter().map(|parameter| {
            json!({"kind": "OperParam", "name": parameter.name.as_str(), "arity": parameter.arity})
        });
        let ty = definition
            .annotation
            .as_ref()
            .map_or(UNTYPED, |annotation| &annotation.text);
        let name = self.linkage.name(definition.name).as_str().into();
        let fields = [
            ("name", name),
            ("formalParams", parameters.collect()),
            ("isRecursive", false.into()),
            ("body", body),
        ];
        Some(object("TlaOperDecl", ty, fields))
    }

    fn name(&self, name: Name) -> Json {
        object(
            "NameEx",
            UNTYPED,
            [("name", self.linkage.name(name).as_str().into())],
        )
    }

    fn all<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expr>) -> Option<Vec<Json>> {
        expressions
            .into_iter()
            .map(|expr| self.expression(expr))
            .collect()
    }

    fn expression(&mut self, expr: &Expr) -> Option<Json> {
        if let Some((inner, ty)) = ascription(expr) {
            let mut typed = self.expression(inner)?;
            typed["type"] = ty.into();
            return Some(typed);
        }
        Some(match &expr.kind {
            ExprKind::Bool(truth) => value(json!({"kind": "TlaBool", "value": truth})),
            ExprKind::Int(number) => value(match number.to_i32() {
                Some(small) => json!({"kind": "TlaInt", "value": small}),
                None => json!({"kind": "TlaInt", "value": {"bigInt": number.to_string()}}),
            }),
            ExprKind::Str(text) => value(json!({"kind": "TlaStr", "value": **text})),
            ExprKind::Call(name, none) if none.is_empty() && !self.nullary.contains(name) => {
                self.name(*name)
            }
            ExprKind::Call(name, arguments) => self.call(*name, arguments)?,
            ExprKind::Apply(op, operands) => self.apply(*op, operands)?,
            ExprKind::Bind(binder, bounds, body) => self.bind(*binder, bounds, body)?,
            ExprKind::Record(fields) => operator("RECORD", self.fields(fields)?),
            ExprKind::RecordSet(fields) => operator("RECORD_SET", self.fields(fields)?),
            ExprKind::Field(record, name) => {
                operator("FUN_APP", self.all([record, &string(name)])?)
            }
            ExprKind::Except(function, updates) => {
                let function = self.expression(function)?;
                updates
                    .iter()
                    .try_fold(function, |function, update| self.update(function, update))?
            }
            ExprKind::At => self.old.clone()?,
            ExprKind::Case(arms, other) => {
                let arms = arms.iter().flat_map(|(guard, result)| [guard, result]);
                let name = if other.is_some() {
                    "CASE_OTHER"
                } else {
                    "CASE"
                };
                operator(name, self.all(other.as_deref().into_iter().chain(arms))?)
            }
            ExprKind::Let(definitions, body) => {
                let outer = self.nullary.len();
                let declarations = definitions.iter().map(|local| self.definition(local));
                let whole = let_in(declarations.collect::<Option<_>>()?, self.expression(body)?);
                self.nullary.truncate(outer);
                whole
            }
            ExprKind::Lambda(parameters, body) => {
                let names: Vec<Name> = parameters.iter().map(|parameter| parameter.name).collect();
                let lambda = definition("LAMBDA".into(), &names, Expr::clone(body), None);
                let_in(vec![self.definition(&lambda)?], self.name(lambda.name))
            }
            ExprKind::Decimal(_) | ExprKind::Parsed(_) => return None,
        })
    }

    fn call(&mut self, name: Name, arguments: &[Expr]) -> Option<Json> {
        let arguments = self.all(arguments)?;
        Some(operator(
            "OPER_APP",
            [self.name(name)].into_iter().chain(arguments),
        ))
    }

    fn apply(&mut self, op: Op, operands: &[Expr]) -> Option<Json> {
        if let Some((_, name)) = DEFINED.iter().find(|(defined, _)| *defined == op) {
            self.used.push(Name::from(name));
            return self.call(Name::from(name), operands);
        }
        Some(match op {
            Op::Booleans | Op::Strings | Op::Naturals | Op::Integers => {
                value(json!({"kind": op.ir_name()?}))
            }
            _ => operator(op.ir_name()?, self.all(operands)?),
        })
    }

    fn fields(&mut self, fields: &[(Name, Expr)]) -> Option<Vec<Json>> {
        let pairs = fields
            .iter()
            .map(|(name, value)| self.all([&string(name), value]));
        Some(
            pairs
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .flatten()
                .collect(),
        )
    }

    fn bind(&mut self, binder: Binder, bounds: &[Bound], body: &Expr) -> Option<Json> {
        let mut pairs = Vec::new();
        for bound in bounds {
            let pattern = match &bound.pattern {
                Pattern::Name(name) => self.name(*name),
                Pattern::Tuple(names) => {
                    operator("TUPLE", names.iter().map(|name| self.name(*name)))
                }
            };
            pairs.push([pattern, self.expression(bound.set.as_ref()?)?]);
        }
        let body = self.expression(body)?;
        let name = binder.ir_name()?;
        Some(match binder {
            Binder::Map | Binder::Function => {
                operator(name, [body].into_iter().chain(pairs.into_iter().flatten()))
            }
            _ => pairs.into_iter().rfold(body, |body, [pattern, set]| {
                operator(name, [pattern, set, body])
            }),
        })
    }

    fn update(&mut self, function: Json, update: &Update) -> Option<Json> {
        let index = |accessor: &Accessor| match accessor {
            Accessor::Index(index) => self.expression(index),
            Accessor::Field(name) => self.expression(&string(name)),
        };
        let path: Vec<Json> = update.path.iter().map(index).collect::<Option<_>>()?;
        let old = path.iter().fold(function.clone(), |old, index| {
            operator("FUN_APP", [old, index.clone()])
        });
        let outer = self.old.replace(old);
        let new = self.expression(&update.value);
        self.old = outer;
        Some(operator(
            "EXCEPT",
            [function, operator("TUPLE", path), new?],
        ))
    }
}
