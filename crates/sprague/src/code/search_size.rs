//! Whether a program's search stays small on the inputs that a problem allows.
//!
//! No start need be the costliest: the largest may have no move at all. So the search is tried on
//! all starts where they are few, and else on probes. The program counts its states too.

use super::estimate::{self, MOST_HEAPS};
use super::trial::{Cost, Manner, Trial, too_large};
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Error, Result};
use crate::message::{Message, part, say};
use crate::rule::Intervals;
use crate::script::{Script, Starts};

/// The limits for a whole input.
const MOST_IN_ALL: u64 = 30_000_000;
const MOST_WORK_IN_ALL: u64 = 200_000 * MILLISECOND;

pub(super) struct Verdict {
    /// If `--heaps` is open and matters, what the program needs of an input.
    pub proviso: Option<Message>,
    /// The states that one search holds.
    pub states: f64,
    /// The nanoseconds of one search.
    pub time: f64,
}

/// Refuses bounds that allow too long a search. A cycle or a fault below the largest heaps is an
/// error, unless the input's own data may be to blame.
pub(super) fn check(
    script: &Script,
    starts: &Starts,
    known: &Intervals,
    cells: i128,
    manner: Manner,
    meter: &Meter,
) -> Result<Verdict> {
    let heaps = match (script.rule.given(), starts.counts) {
        (Some(_), counts) => counts.map(|_| starts.most_heaps as f64),
        (None, Some(items)) if items.high <= 1000 => Some(starts.most_heaps as f64),
        (None, _) => return Err(too_large().with_help(say::smaller_heaps())),
    };
    let mut trial = Trial::new(script, starts, known, manner, meter);
    trial.try_largest()?;
    trial.try_edges()?;
    let further = trial.try_anywhere(heaps != Some(1.0))?;
    if !manner.forgets && trial.try_all()? {
        let is_alone = heaps == Some(1.0) && starts.most_positions == 1;
        let time = if is_alone { trial.worst.time } else { trial.time };
        return Ok(Verdict { proviso: None, states: trial.worst.states, time });
    }
    // Positions share their states unless each has a rule of its own.
    let searches = (estimate::searches(script) as f64).min(MOST_HEAPS);
    let shared = (starts.most_positions as f64).min(MOST_HEAPS) / searches;
    let cost = |heaps: f64| {
        let more = (heaps * shared).min(MOST_HEAPS / searches).min(trial.starts()).max(1.0) - 1.0;
        let Cost { states, work, time } = trial.worst;
        if manner.forgets {
            return Cost {
                states,
                work: searches * (work + more * further.work),
                time: (1.0 + more) * time,
            };
        }
        // No search meets more states than the game has.
        let more = more.min(cells as f64 / further.states.abs());
        Cost {
            states: states + more * further.states,
            work: searches * (work + more * further.work),
            time: time + more * further.time,
        }
    };
    // A file's number of cases is often a guess, so many searches get a warning and no refusal.
    let fits = |cost: Cost| {
        cost.states <= MOST_IN_ALL as f64
            && (cost.work <= MOST_WORK_IN_ALL as f64 || script.flags.is_none())
    };
    let expected = cost(heaps.unwrap_or(1.0));
    if !fits(expected) {
        return Err(Error::fixed_limit(say::search_too_large()).with_help(say::smaller_input()));
    }
    let proviso = part::states_at_most(MOST_IN_ALL);
    let proviso = (heaps.is_none() && !fits(cost(MOST_HEAPS))).then_some(proviso);
    Ok(Verdict { proviso, states: expected.states, time: expected.time })
}
