//! A tuple that is compared with a list.

use crate::message::say;
use crate::rule::{KindCheck, Rule};
use crate::syntax::Span;
use crate::warning::{Warning, WarningCode};

pub(super) fn find(rule: &Rule) -> Option<(Span, Warning)> {
    let mut check = KindCheck::default();
    rule.expressions().for_each(|expr| _ = check.read(expr));
    let span = check.surely_mixed?;
    let (message, at) =
        (say::tuple_against_list(rule.sources.quote(span)), rule.sources.locate(span));
    Some((
        span,
        Warning::new(WarningCode::TupleAgainstList, message, say::compare_tuples(), Some(at)),
    ))
}
