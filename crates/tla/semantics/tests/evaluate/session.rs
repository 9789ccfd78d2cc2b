//! A module, and expressions given as text in its scope.

use gainsay_base::{Budget, Sources};
use gainsay_tla_semantics::Spec;
use gainsay_tla_semantics::evaluate::{Evaluation, Evaluator};
use gainsay_tla_semantics::modules::{BuiltInOnly, ModuleFinder, flatten};
use gainsay_tla_syntax::{Expr, parse_expression, parse_module};

pub const STEPS: Budget = Budget::new(5_000_000);

pub struct Session {
    pub spec: Spec,
}

impl Session {
    pub fn of(module: &str) -> Session {
        Session::with_finder(module, &BuiltInOnly)
    }

    pub fn with_finder(module: &str, finder: &dyn ModuleFinder) -> Session {
        let mut sources = Sources::default();
        let source = sources.add("module", module);
        let spec =
            parse_module(&sources, source).and_then(|root| flatten(&root, finder, &mut sources));
        let spec = spec.unwrap_or_else(|error| panic!("{}", error.render(&sources)));
        Session { spec }
    }

    pub fn parse(&self, text: &str) -> Expr {
        let mut sources = Sources::default();
        let source = sources.add("expression", text);
        let expr = parse_expression(&sources, source).and_then(|expr| self.spec.resolve(expr));
        expr.unwrap_or_else(|error| panic!("{}", error.render(&sources)))
    }

    pub fn evaluate(&self, text: &str) -> Evaluation {
        Evaluator::new(&self.spec).evaluate(&self.parse(text), &[], STEPS)
    }
}
