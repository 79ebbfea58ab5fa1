//! What theorems share when they read fields and list options.

use crate::budget::Meter;
use crate::law::Shortlist;
use crate::rule::Rule;
use crate::shape::Template;

/// The words of an option that leaves one heap.
pub(super) fn one_heap(state: &[i64]) -> Vec<i64> {
    [&[1, state.len() as i64], state].concat()
}

pub(super) fn complete(options: impl IntoIterator<Item = Vec<i64>>) -> Option<Shortlist> {
    Some(Shortlist { options: options.into_iter().collect(), is_complete: true })
}

/// An outcome as a law gives it.
pub(super) fn outcome_word(is_lost: bool) -> u64 {
    (!is_lost).into()
}

/// Whether a rule of two fields is `template` with its fields in reverse order, or `None` if it is
/// not that game at all. For games in which the order matters.
pub(super) fn order_of_fields(template: &Template, rule: &Rule, meter: &Meter) -> Option<bool> {
    (rule.arity() == Some(2) && rule.unordered.is_none()).then_some(())?;
    let orders = if rule.has_memory() { &[false][..] } else { &[false, true] };
    orders.iter().copied().find(|&is_reversed| template.matches(rule, is_reversed, meter))
}

/// Puts two things in the rule's order of fields, or back.
pub(super) fn ordered<T>(is_reversed: bool, [a, b]: [T; 2]) -> [T; 2] {
    if is_reversed { [b, a] } else { [a, b] }
}
