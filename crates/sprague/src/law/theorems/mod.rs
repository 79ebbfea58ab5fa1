//! Laws that follow from what a rule is, with no table. Each file opens with its proof.

mod divisors;
mod euclid;
mod fibonacci;
mod fraction;
mod lasker;
mod listing;
mod moore;
mod nim_like;
mod one_two;
mod own_bound;
mod piles;
mod proper_divisors;
mod range;
mod steps;
mod window;
mod wythoff;

pub(crate) use nim_like::in_misere_play;
pub(super) use steps::steps_law;
pub(super) use window::window_law;

use std::sync::Arc;

use super::{Known, Law};
use crate::budget::Meter;
use crate::measure::Measure;
use crate::rule::Rule;
use crate::shape::Shape;

type Recognise = fn(&Rule, &Shape, &Meter) -> Option<Arc<dyn Law>>;

const THEOREMS: &[Recognise] = &[
    range::recognise,
    one_two::recognise,
    fraction::recognise,
    proper_divisors::recognise,
    lasker::recognise,
    wythoff::recognise,
    piles::recognise,
    euclid::recognise,
    fibonacci::recognise,
    own_bound::recognise,
    moore::recognise,
    divisors::recognise,
];

/// The law that a theorem gives for this rule. In misère play it is one that settles that.
pub(crate) fn theorem_for(rule: &Rule, shape: &Shape, meter: &Meter) -> Option<Known> {
    (rule.valid.is_none() && rule.tuple_memory() == 0).then_some(())?;
    let settles =
        |law: &Arc<dyn Law>| !rule.misere || law.is_nim_like() || law.measure() == Measure::Outcome;
    let mut laws = THEOREMS.iter().filter_map(|recognise| recognise(rule, shape, meter));
    laws.find(settles).and_then(Known::proved)
}
