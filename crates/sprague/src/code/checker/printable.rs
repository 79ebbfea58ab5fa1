//! Whether an answer can be worked out for every winning move, and not only for the preferred one.

use crate::error::{Error, Result};
use crate::message::say;
use crate::rule::{Expr, Op, Rule};
use crate::script::{Action, Results, Script, flattened};
use crate::syntax::Binary;

/// How many numbers `to` must have. A move that leaves fewer cannot be printed.
pub(in crate::code) fn least_parts(script: &Script) -> Result<i64> {
    let prints = flattened(&script.statements)
        .into_iter()
        .filter(|it| matches!(it.action, Action::Print(_)));
    let values = Vec::from_iter(prints.flat_map(|print| print.expressions()));
    let mut all = script
        .positions()
        .flat_map(|position| values.iter().map(|value| (position.results, value)));
    all.try_fold(0, |least, (results, value)| Ok(needs(&script.rule, results, value)?.max(least)))
}

fn needs(rule: &Rule, results: Results, expr: &Expr) -> Result<i64> {
    let Results { heap, from, take, to, .. } = results;
    let uses_option = |expr: &Expr| expr.uses(take) || expr.uses(to);
    let uses_move = |expr: &Expr| uses_option(expr) || expr.uses(heap) || expr.uses(from);
    let refusal = || {
        let shown = rule.sources.quote(expr.span);
        Error::fixed_limit(say::unprintable(shown)).with_help(say::guard_it())
    };
    let (own, parts) = match (&expr.op, &expr.args[..]) {
        // The rest is worked out only under a condition, which is the template's own guard.
        (Op::If | Op::And | Op::Or, parts) => (0, &parts[..1]),
        (Op::Index, [list, place]) if list.is_var(to) => {
            let place = place.as_int().ok_or_else(refusal)?;
            (if place < 0 { place.saturating_neg() } else { place.saturating_add(1) }, &[][..])
        }
        (Op::Index, _) if uses_option(expr) => return Err(refusal()),
        (Op::Binary(Binary::Divide | Binary::Remainder), [_, by]) if uses_move(by) => {
            return Err(refusal());
        }
        (_, parts) => (0, parts),
    };
    parts.iter().try_fold(own, |least, part| Ok(needs(rule, results, part)?.max(least)))
}
