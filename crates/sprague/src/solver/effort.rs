//! How long the search for a law goes on. More finds longer periods, and makes a refusal slower.

use crate::budget::MILLISECOND;
use crate::law::Discovery;
use crate::report::Solution;

pub(super) const SECOND: u64 = 1000 * MILLISECOND;

/// The work in all for `pattern`, a table or generated code.
pub(super) fn for_pattern(laws: &Discovery) -> u64 {
    match (&laws.grundy, &laws.outcome) {
        _ if laws.may_prove() => 3 * SECOND,
        (Some(known), _) if !known.starts_only => 0,
        (None, None) => SECOND / 2,
        // The values may yet show a law, or the one at hand may break.
        _ => SECOND / 4,
    }
}

/// The same for one position, where `held` is the best answer so far.
pub(super) fn for_solving(laws: &Discovery, held: Option<&Solution>) -> u64 {
    match held {
        None if laws.may_prove() => 5 * SECOND,
        None => 2 * SECOND,
        Some(held) if held.basis.is_checked() => for_pattern(laws).min(SECOND),
        Some(_) => SECOND / 4,
    }
}
