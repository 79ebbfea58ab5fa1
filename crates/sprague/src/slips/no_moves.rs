//! A rule under which no small heap has a move.
//!
//! `take 1000000` is a fair game, so a move from a heap near one of the rule's numbers, or near a
//! power of two, also clears the rule. Nearly every rule is cleared by its first or second heap.

use fastrand::Rng;

use crate::budget::{Budget, MILLISECOND, Meter};
use crate::message::say;
use crate::rule::{Evaluator, Expr, Rule};
use crate::syntax::{Span, Statement};
use crate::warning::{Warning, WarningCode};

/// The largest small heap of one field, and the largest field or length of any other.
const SMALL_HEAP: i64 = 100;
const SMALL_FIELD: i64 = 12;
/// How many heaps of several fields are drawn, among the small ones and again among the large.
const DRAWS: usize = 400;
const MOST_LANDMARKS: usize = 400;
const EFFORT_FOR_ALL_SMALL: u64 = 10 * MILLISECOND;
const EFFORT_FOR_ONE_LARGE: u64 = MILLISECOND / 50;

pub(super) fn find(rule: &Rule, statements: &[(Statement, Span)]) -> Option<Warning> {
    let meter = &Meter::new(&Budget::default().with_time_limit(None).with_memory_limit(16 << 20));
    let mut evaluator = Evaluator::new(rule, meter);
    let mut has_move = |given: Vec<i64>| {
        let state = evaluator.start_state(&given)?;
        evaluator.has_options(&state)
    };
    let small = if rule.given() == Some(1) { SMALL_HEAP } else { SMALL_FIELD };
    let sizes = Vec::from_iter((1..=small).chain([0]));
    // A fault or a long search leaves the question open.
    let any_small =
        || heaps(rule, &sizes).map(&mut has_move).find(|has| *has != Ok(false)).transpose();
    if meter.attempt(EFFORT_FOR_ALL_SMALL, any_small) != Ok(Some(None)) {
        return None;
    }
    for heap in heaps(rule, &landmarks(rule)) {
        if meter.attempt(EFFORT_FOR_ONE_LARGE, || has_move(heap)) == Ok(Some(true)) {
            return None;
        }
    }
    let (_, span) = statements.iter().find(|(statement, _)| statement.gives_moves())?;
    let location = Some(rule.sources.locate(*span));
    Some(Warning::new(WarningCode::NoMoves, say::no_moves(), say::legal_amounts(), location))
}

/// The given fields of heaps that are made of `sizes`: all equal, and then drawn at random.
fn heaps<'s>(rule: &Rule, sizes: &'s [i64]) -> impl Iterator<Item = Vec<i64>> + use<'s> {
    const LONGEST: i64 = 1000;
    let (given, mut rng) = (rule.given(), Rng::with_seed(0));
    let equal = sizes.iter().map(move |&size| vec![size; given.unwrap_or(2)]);
    let drawn = (0..if given == Some(1) { 0 } else { DRAWS }).map(move |_| {
        let length = given.unwrap_or(sizes[rng.usize(..sizes.len())].min(LONGEST) as usize);
        // Words of few letters hold the repeats and patterns that some moves need.
        let letters = [&[0, 1], &[0, 1, 2][..], sizes, sizes][rng.usize(..4)];
        (0..length).map(|_| letters[rng.usize(..letters.len())]).collect()
    });
    equal.chain(drawn)
}

/// Sizes at which a first move may appear.
fn landmarks(rule: &Rule) -> Vec<i64> {
    let mut numbers = Vec::from_iter(rule.expressions().flat_map(Expr::numbers));
    numbers.sort_unstable();
    numbers.dedup();
    numbers.truncate(MOST_LANDMARKS);
    let near =
        |number: i64| [-1, 0, 1].map(|offset| number.saturating_abs().saturating_add(offset));
    let powers = (1..63).map(|exponent| 1 << exponent);
    numbers.into_iter().chain(powers).flat_map(near).filter(|&size| size >= 0).collect()
}
