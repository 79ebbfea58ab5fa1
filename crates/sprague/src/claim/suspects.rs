//! The states beyond a table where a claim is likeliest to fail: those that it names itself.

use fastrand::Rng;

use super::guess::Guess;
use super::table::rank;
use crate::budget::Meter;
use crate::error::Result;
use crate::law::Trial;
use crate::message::{Message, reason};
use crate::rule::Rule;

const MOST_CONSTANTS: usize = 32;
/// For several fields, the states that are drawn for each constant.
const DRAWN: usize = 60;
const LONGEST_TUPLE: usize = 4;

/// The given fields of states, the least first.
#[derive(Default)]
pub(super) struct Suspects {
    /// The claim has to be seen to hold at these.
    pub named: Vec<Vec<i64>>,
    /// A wrong value that cannot be seen at a state may show in a move to it from one of these.
    pub nearby: Vec<Vec<i64>>,
    pub doubt: Option<Message>,
}

fn field_count(rule: &Rule, rng: &mut Rng) -> usize {
    rule.given().unwrap_or_else(|| rng.usize(1..=LONGEST_TUPLE))
}

/// Given fields of every magnitude.
pub(super) fn at_random(rule: &Rule, rng: &mut Rng) -> Vec<i64> {
    let (bits, count) = (rng.u32(..63), field_count(rule, rng));
    (0..count).map(|_| rng.i64(0..) >> if rng.bool() { bits } else { rng.u32(bits..63) }).collect()
}

impl Suspects {
    pub fn of(guess: &Guess, trial: Trial, meter: &Meter) -> Result<Self> {
        let (rule, rng) = (guess.rule, &mut Rng::with_seed(1));
        let mut constants = guess.term.body.numbers();
        meter.spend(50 * constants.len() as u64)?;
        constants.iter_mut().for_each(|number| *number = number.saturating_abs());
        constants.sort_unstable();
        constants.dedup();
        let large = &constants[constants.partition_point(|&it| it as u64 <= trial.checked_up_to)..];
        let mut suspects = Self::default();
        if large.len() > MOST_CONSTANTS {
            suspects.doubt = Some(reason::claim_has_many_constants());
        } else if rule.has_memory() && !large.is_empty() {
            suspects.doubt = Some(reason::untestable_with(large[0]));
        }
        for &constant in large.iter().rev().take(MOST_CONSTANTS) {
            for _ in 0..if rule.given() == Some(1) { 1 } else { DRAWN } {
                let count = field_count(rule, rng);
                let field = |_| match rng.u8(..4) {
                    0 => rng.i64(0..4),
                    1 => constants[rng.usize(..constants.len())],
                    2 => constant.saturating_add(rng.i64(-1..=1)),
                    _ => 0,
                };
                let mut given = Vec::from_iter((0..count).map(field));
                given.get_mut(rng.usize(..count.max(1))).into_iter().for_each(|it| *it = constant);
                suspects.named.push(given);
            }
        }
        if !guess.calls_itself() {
            match trial.waking_places_of(&guess.term)? {
                Ok(places) => suspects.named.extend(places),
                Err(doubt) => suspects.doubt = Some(doubt),
            }
        }
        for given in &suspects.named {
            meter.spend(1000 * given.len() as u64)?;
            for (field, by) in (0..given.len()).flat_map(|at| [-1, 1, 2, 3].map(|by| (at, by))) {
                let mut near = given.clone();
                near[field] = near[field].saturating_add(by).max(0);
                suspects.nearby.push(near);
            }
        }
        for states in [&mut suspects.named, &mut suspects.nearby] {
            states.sort_by(|a, b| rank(a).cmp(&rank(b)));
            states.dedup();
        }
        Ok(suspects)
    }
}
