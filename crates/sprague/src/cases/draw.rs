//! Random numbers within bounds, in the styles that find different mistakes.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::error::Result;
use crate::format::{CaseFormat, Constants, Range, Space};
use crate::message::part;
use crate::numbers::is_prime;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Uniform,
    /// Every number of digits is as likely as any other.
    Spread,
    /// Just below the top.
    High,
    /// Multiples of high powers of two or ten, and their neighbours.
    Round,
    /// A few distinct heaps, many times over, for ties between moves.
    Few,
    /// As `Few`, with values of 0 and 1, where misère play differs.
    Fickle,
    /// The slowest sizes for a solution that factorises.
    Prime,
    /// The top itself, and the bottom.
    Most,
    Least,
}

/// How large a case is, and what it looks like.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    /// Sizes and constants lie at most so far above their lower bounds.
    pub size: i64,
    /// The number of heaps lies so far above its lower bound, or at its upper bound.
    pub count: i64,
    pub style: Style,
}

impl Scale {
    pub fn small() -> Self {
        Self { size: 30, count: 2, style: Style::Uniform }
    }

    pub fn any(rng: &mut Rng) -> Self {
        Self { size: i64::MAX >> rng.u32(..63), count: rng.i64(0..4), style: Style::Uniform }
    }

    pub fn count_in(self, space: &Space) -> usize {
        *narrowed(&space.counts, self.count).end() as usize
    }
}

impl Style {
    /// One of the styles for ordinary cases.
    pub fn any(rng: &mut Rng) -> Self {
        use Style::{Few, Fickle, High, Prime, Round, Spread, Uniform};
        const MIX: [Style; 10] =
            [Uniform, Uniform, Uniform, Spread, High, Round, Round, Few, Fickle, Prime];
        MIX[rng.usize(..MIX.len())]
    }

    pub fn draw(self, range: &Range, rng: &mut Rng) -> i64 {
        let (low, high) = (*range.start(), *range.end());
        let span = high.abs_diff(low);
        let uniform = rng.i64(low..=high);
        let number = match self {
            Self::Uniform | Self::Few | Self::Fickle => uniform,
            Self::Spread => {
                let top = span >> rng.u32(..=bits(span));
                low.saturating_add_unsigned(rng.u64(..=top))
            }
            Self::High => high - rng.u64(..=(span / 8).max(span.min(3)).min(1 << 20)) as i64,
            Self::Round => {
                let base: i64 = if rng.u8(..5) == 0 { 10 } else { 2 };
                let unit = base.pow(rng.u32(..=uniform.max(1).ilog(base)));
                let near = if rng.bool() { 0 } else { rng.i64(-1..=1) };
                (uniform / unit * unit).saturating_add(near)
            }
            Self::Prime => {
                let mut below = (low..=Self::High.draw(range, rng)).rev().take(1000);
                below.find(|&number| is_prime(number)).unwrap_or(uniform)
            }
            Self::Most => high,
            Self::Least => low,
        };
        if range.contains(&number) { number } else { uniform }
    }
}

/// The number of binary digits, but at most 63.
pub(super) fn bits(number: u64) -> u32 {
    (u64::BITS - number.leading_zeros()).min(63)
}

/// The start of `range`, up to `span` above it.
pub(super) fn narrowed(range: &Range, span: i64) -> Range {
    *range.start()..=range.start().saturating_add(span).min(*range.end())
}

/// The part of `range` that lies within `span` of its number nearest to 0.
pub(super) fn near_zero(range: &Range, span: i64) -> Range {
    let middle = 0.min(*range.end()).max(*range.start());
    middle.saturating_sub(span).max(*range.start())..=middle.saturating_add(span).min(*range.end())
}

/// The numbers of `count` heaps.
pub(super) fn heaps(space: &Space, count: usize, scale: Scale, rng: &mut Rng) -> Vec<i64> {
    /// Primes are dear, and so many are as slow to factorise as any more.
    const MOST_PRIMES: usize = 4096;
    let ranges: Vec<_> = space.sizes.iter().map(|range| near_zero(range, scale.size)).collect();
    let distinct = match scale.style {
        Style::Few | Style::Fickle => rng.usize(1..=3),
        Style::Prime => MOST_PRIMES,
        _ => count,
    };
    let fresh = ranges.iter().cycle().take(count.min(distinct) * ranges.len());
    let mut numbers: Vec<i64> = fresh.map(|range| scale.style.draw(range, rng)).collect();
    for _ in distinct..count {
        let copied = rng.usize(..distinct) * ranges.len();
        numbers.extend_from_within(copied..copied + ranges.len());
    }
    numbers
}

/// `None` if an early constant leaves a later one no choice.
pub(super) fn constants(
    case_format: &mut CaseFormat,
    scale: Scale,
    rng: &mut Rng,
) -> Result<Option<Constants>> {
    let (mut constants, problem) = (Constants::new(), case_format.problem);
    for varied in &problem.varied {
        let values = case_format.range(&varied.values, &constants)?;
        let items = varied.items.as_ref().map(|items| case_format.range(items, &constants));
        let items = items.transpose()?.unwrap_or(1..=1);
        let room = values.end().saturating_sub(*values.start()).saturating_add(1);
        let items = (*items.start()).max(0)..=room.min(*items.end());
        if values.is_empty() || items.is_empty() {
            return Ok(None);
        }
        let count = scale.style.draw(&narrowed(&items, scale.size), rng);
        case_format
            .meter()
            .check_room(part::a_varied_constant, (count as u64).saturating_mul(32))?;
        let values = narrowed(&values, scale.size.max(count.saturating_mul(2)));
        let mut numbers = BTreeSet::from_iter((count > 0).then(|| scale.style.draw(&values, rng)));
        while (numbers.len() as i64) < count {
            case_format.meter().spend(50)?;
            numbers.insert(rng.i64(values.clone()));
        }
        constants.push(numbers.into_iter().collect());
    }
    Ok(Some(constants))
}
