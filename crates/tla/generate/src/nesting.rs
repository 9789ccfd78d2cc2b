//! Which construct stands directly in which: the unit of a campaign's coverage.

use gainsay_tla_semantics::Value;
use gainsay_tla_syntax::{Expr, ExprKind, Name};

use crate::Oracle;
use crate::measure::construct;
use crate::sites::{bare, children, replaced};

/// A construct, and the one that encloses it or the way that its entry took.
pub type Nesting = (&'static str, &'static str);

/// Each nesting in `expr`, which stands in `outermost`, with its inner site.
pub fn nestings<'e>(expr: &'e Expr, outermost: &'static str) -> Vec<(Nesting, &'e Expr)> {
    let (mut found, mut pending) = (Vec::new(), vec![(expr, outermost)]);
    while let Some((site, outer)) = pending.pop() {
        let inner = match &bare(site).kind {
            ExprKind::Call(name, _) if name.contains('!') => Some("library call"),
            ExprKind::Call(_, arguments) if arguments.is_empty() => Some("name"),
            ExprKind::Call(..) => Some("call"),
            _ => construct(bare(site)),
        };
        found.extend(inner.map(|inner| ((inner, outer), site)));
        pending.extend(
            children(site)
                .into_iter()
                .map(|child| (child, inner.unwrap_or(outer))),
        );
    }
    found
}

/// Whether computing `whole` gets to `site`: if so, it stops at a name that has no value there.
pub fn is_evaluated(
    oracle: &mut Oracle,
    whole: &Expr,
    site: &Expr,
    bindings: &[(Name, Value)],
) -> bool {
    let probe = replaced(whole, site, &Expr::name("?".into()));
    oracle.evaluate(&probe, bindings).outcome.value().is_none()
}
