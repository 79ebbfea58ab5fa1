//! What theorems share when they list options.

use crate::law::Shortlist;

/// The words of an option that leaves one heap.
pub(super) fn one_heap(state: &[i64]) -> Vec<i64> {
    [&[1, state.len() as i64], state].concat()
}

pub(super) fn complete(options: impl IntoIterator<Item = Vec<i64>>) -> Option<Shortlist> {
    Some(Shortlist { options: options.into_iter().collect(), is_complete: true })
}
