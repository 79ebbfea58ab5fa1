//! Small expressions on a state. They are evaluated on numbers, and on spans of numbers.

use smallvec::SmallVec;

use crate::law::Metric;
use crate::numbers::{gcd, over_phi};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Term {
    Int(i64),
    Field(usize),
    Unary(Unary, Box<Term>),
    Binary(Op, Box<Term>, Box<Term>),
    /// The term, less as many periods as leave it at or above the preperiod.
    Wrap {
        term: Box<Term>,
        preperiod: i64,
        period: i64,
    },
    Fold(Fold),
}

/// Each gives 0 for 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unary {
    /// The largest power of two that divides the number.
    LowBit,
    BitLength,
    Popcount,
    /// The number times the golden ratio, rounded down.
    Golden,
}

/// Conditions are 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Op {
    Add,
    Sub,
    Distance,
    Mul,
    Div,
    Mod,
    Min,
    Max,
    Gcd,
    Xor,
    BitAnd,
    BitOr,
    Equal,
    Unequal,
    AtMost,
    Above,
    And,
    Or,
    Iff,
}

/// One number from the items of a tuple.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Fold {
    pub summary: Summary,
    pub source: Source,
    pub part: Part,
    /// What is done to each item first, with the item on the left.
    pub steps: Vec<(Op, Term)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Summary {
    /// 0 for no items, as are `First` and `Last`.
    Join(Op),
    First,
    Last,
    Length,
    /// How many items at the start meet a condition.
    Leading,
    /// The least positive number that is not an item.
    Missing,
    /// How many bit columns have a sum that is no multiple of this.
    Columns(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Items,
    Sorted,
    /// Each item less the one before it and less `width`. `wall` stands before the first.
    Gaps {
        wall: i64,
        width: i64,
    },
    SortedGaps,
    /// Each item less the one after it, with 0 after the last.
    Drops,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    All,
    /// Every other item, from this index on.
    Alternate(usize),
    /// Every other item, from this many before the last backwards.
    AlternateBack(usize),
    ButFirst,
    ButLast,
}

/// What a term is evaluated on. `None` is the result of a division by zero.
pub(super) trait Number: Copy {
    /// Some number from `low` to `high`. Exact numbers only ever ask for `low == high`.
    fn between(low: i128, high: i128) -> Self;
    fn bounds(self) -> (i128, i128);
    fn unary(self, op: Unary) -> Self;
    fn binary(self, op: Op, other: Self) -> Option<Self>;
    fn sort(items: &mut [Self]);

    fn of(number: impl Into<i128>) -> Self {
        let number = number.into();
        Self::between(number, number)
    }
}

impl Number for i128 {
    fn between(low: i128, _: i128) -> Self {
        low
    }

    fn bounds(self) -> (i128, i128) {
        (self, self)
    }

    fn unary(self, op: Unary) -> Self {
        match op {
            Unary::LowBit => self & -self,
            Unary::BitLength => (128 - self.leading_zeros()).into(),
            Unary::Popcount => self.count_ones().into(),
            Unary::Golden => self + i128::from(over_phi(self as i64)),
        }
    }

    #[inline]
    fn binary(self, op: Op, other: Self) -> Option<Self> {
        let (a, b) = (self, other);
        Some(match op {
            Op::Add => a + b,
            Op::Sub => a - b,
            Op::Distance => (a - b).abs(),
            Op::Mul => a * b,
            Op::Div | Op::Mod if b <= 0 => return None,
            Op::Div if (a | b) >> 32 == 0 => (a as u32 / b as u32).into(),
            Op::Mod if (a | b) >> 32 == 0 => (a as u32 % b as u32).into(),
            Op::Div => a.div_euclid(b),
            Op::Mod => a.rem_euclid(b),
            Op::Min | Op::And => a.min(b),
            Op::Max | Op::Or => a.max(b),
            Op::Gcd => gcd(a.unsigned_abs() as u64, b.unsigned_abs() as u64).into(),
            Op::Xor => a ^ b,
            Op::BitAnd => a & b,
            Op::BitOr => a | b,
            Op::Equal | Op::Iff => (a == b).into(),
            Op::Unequal => (a != b).into(),
            Op::AtMost => (a <= b).into(),
            Op::Above => (a > b).into(),
        })
    }

    fn sort(items: &mut [Self]) {
        items.sort_unstable();
    }
}

impl From<i64> for Term {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<&Term> for Term {
    fn from(term: &Term) -> Self {
        term.clone()
    }
}

impl Term {
    pub fn with(&self, op: Op, other: impl Into<Term>) -> Self {
        Self::Binary(op, Box::new(self.clone()), Box::new(other.into()))
    }

    pub fn under(&self, op: Unary) -> Self {
        Self::Unary(op, Box::new(self.clone()))
    }

    pub fn fold(summary: Summary, source: Source, part: Part, steps: &[(Op, Term)]) -> Self {
        Self::Fold(Fold { summary, source, part, steps: steps.to_vec() })
    }

    /// The opposite of a condition.
    pub fn negated(&self) -> Self {
        match self {
            Self::Binary(Op::Equal, a, b) => a.with(Op::Unequal, &**b),
            Self::Binary(Op::Unequal, a, b) => a.with(Op::Equal, &**b),
            Self::Binary(Op::AtMost, a, b) => a.with(Op::Above, &**b),
            Self::Binary(Op::Above, a, b) => a.with(Op::AtMost, &**b),
            Self::Binary(Op::And, a, b) => a.negated().with(Op::Or, b.negated()),
            Self::Binary(Op::Or, a, b) => a.negated().with(Op::And, b.negated()),
            Self::Binary(Op::Iff, a, b) => a.with(Op::Iff, b.negated()),
            _ => self.with(Op::Equal, 0),
        }
    }

    /// How far a condition is from holding at `state`.
    pub fn distance(&self, state: &[i64], metric: Metric) -> Option<f64> {
        let excess = |a: i128, b: i128| Metric::Size.between(a.max(b), b);
        Some(match self {
            Self::Binary(Op::Equal, a, b) => metric.between(a.at(state)?, b.at(state)?),
            Self::Binary(Op::AtMost, a, b) => excess(a.at(state)?, b.at(state)?),
            Self::Binary(Op::Above, a, b) => excess(b.at(state)? + 1, a.at(state)?),
            Self::Binary(Op::And, a, b) => {
                a.distance(state, metric)? + b.distance(state, metric)?
            }
            Self::Binary(Op::Or, a, b) => {
                a.distance(state, metric)?.min(b.distance(state, metric)?)
            }
            _ => (self.at(state)? == 0).into(),
        })
    }

    pub fn walk(&self, visit: &mut impl FnMut(&Term)) {
        visit(self);
        match self {
            Self::Int(_) | Self::Field(_) => {}
            Self::Unary(_, term) | Self::Wrap { term, .. } => term.walk(visit),
            Self::Binary(_, a, b) => [a, b].into_iter().for_each(|term| term.walk(visit)),
            Self::Fold(fold) => fold.steps.iter().for_each(|(_, term)| term.walk(visit)),
        }
    }

    /// The work of one evaluation on a state of this length.
    pub fn work(&self, length: usize) -> u64 {
        let mut work = 0;
        self.walk(&mut |term| {
            work += match term {
                Self::Fold(fold) => {
                    let is_slow =
                        matches!(fold.summary, Summary::Columns(_) | Summary::Join(Op::Gcd))
                            || matches!(fold.source, Source::Sorted | Source::SortedGaps);
                    20 + length * (4 + 4 * fold.steps.len() + 16 * usize::from(is_slow))
                }
                Self::Binary(Op::Gcd, ..) => 40,
                _ => 4,
            }
        });
        work as u64
    }

    pub fn at(&self, state: &[i64]) -> Option<i128> {
        self.on(state, &i128::from)
    }

    /// The value where `read` gives the number for each field of `state`.
    pub fn on<F: Copy, N: Number>(&self, state: &[F], read: &impl Fn(F) -> N) -> Option<N> {
        match self {
            Self::Int(number) => Some(N::of(*number)),
            Self::Field(index) => state.get(*index).map(|&field| read(field)),
            // Only a memory field can be negative, and then these have no value.
            Self::Unary(op, term) => {
                term.on(state, read).filter(|number| number.bounds().0 >= 0).map(|x| x.unary(*op))
            }
            Self::Binary(op, a, b) => a.on(state, read)?.binary(*op, b.on(state, read)?),
            Self::Wrap { term, preperiod, period } => {
                let (number, start) = (term.on(state, read)?, N::of(*preperiod));
                let phase = number.binary(Op::Sub, start)?.binary(Op::Mod, N::of(*period))?;
                number.binary(Op::Min, phase.binary(Op::Add, start)?)
            }
            Self::Fold(fold) => fold.on(state, read),
        }
    }
}

impl Fold {
    fn on<F: Copy, N: Number>(&self, state: &[F], read: &impl Fn(F) -> N) -> Option<N> {
        let len = state.len();
        let mut items: SmallVec<[N; 8]> = state.iter().map(|&item| read(item)).collect();
        if matches!(self.source, Source::Sorted | Source::SortedGaps) {
            N::sort(&mut items);
        }
        if let Some((wall, width)) = self.source.wall_and_width() {
            let mut before = N::of(wall);
            for item in &mut items {
                let gap = item.binary(Op::Sub, before)?.binary(Op::Sub, N::of(width))?;
                before = std::mem::replace(item, gap);
            }
        } else if self.source == Source::Drops {
            for next in 1..len {
                items[next - 1] = items[next - 1].binary(Op::Sub, items[next])?;
            }
        }
        let (start, end, stride) = match self.part {
            Part::All => (0, len, 1),
            Part::Alternate(first) => (first, len, 2),
            Part::AlternateBack(spared) => ((len + spared + 1) % 2, len, 2),
            Part::ButFirst => (1, len, 1),
            Part::ButLast => (0, len.saturating_sub(1), 1),
        };
        let part = &mut items[start.min(end)..end];
        for (op, operand) in &self.steps {
            let operand = operand.on(state, read)?;
            for item in part.iter_mut().step_by(stride) {
                *item = item.binary(*op, operand)?;
            }
        }
        self.summary.of(part.iter().step_by(stride).copied())
    }
}

impl Source {
    pub fn wall_and_width(self) -> Option<(i64, i64)> {
        match self {
            Self::Gaps { wall, width } => Some((wall, width)),
            Self::SortedGaps => Some((0, 0)),
            _ => None,
        }
    }
}

impl Summary {
    fn of<N: Number>(self, mut items: impl ExactSizeIterator<Item = N>) -> Option<N> {
        let (zero, len) = (N::of(0), items.len());
        match self {
            Self::Join(op) => {
                let first = items.next().unwrap_or(zero);
                items.try_fold(first, |joined, item| joined.binary(op, item))
            }
            Self::First => items.next().or(Some(zero)),
            Self::Last => items.last().or(Some(zero)),
            Self::Length => Some(N::of(len as u64)),
            Self::Leading => {
                let mut all = N::of(1);
                items.try_fold(zero, |count, item| {
                    all = all.binary(Op::And, item)?;
                    count.binary(Op::Add, all)
                })
            }
            Self::Missing => {
                let mut is_there: SmallVec<[bool; 16]> = smallvec::smallvec![false; len + 1];
                for (low, high) in items.map(N::bounds).filter(|&(low, _)| low <= len as i128) {
                    if low < high {
                        return Some(N::between(1, len as i128 + 1));
                    }
                    is_there[low.max(0) as usize] = true;
                }
                Some(N::of(1 + is_there[1..].iter().take_while(|&&there| there).count() as u64))
            }
            Self::Columns(modulus) => {
                let (mut sums, mut loose, mut used) = ([0u8; 64], 0, 0);
                for (low, high) in items.map(N::bounds) {
                    let length = 64 - (low as u64).leading_zeros() as usize;
                    loose = loose.max(64 - ((low ^ high) as u64).leading_zeros() as usize);
                    used = used.max(length);
                    for (bit, sum) in sums[..length].iter_mut().enumerate() {
                        *sum += (low as u64 >> bit & 1) as u8;
                        *sum *= u8::from(*sum < modulus);
                    }
                }
                let off = sums[loose.min(used)..used].iter().filter(|&&sum| sum > 0).count();
                Some(N::between(off as i128, (off + loose) as i128))
            }
        }
    }
}

/// Whether the term may pass 2^63 − 1.
pub(super) fn is_wide(term: &Term) -> bool {
    match term {
        Term::Binary(Op::Add | Op::Mul, ..) | Term::Unary(Unary::Golden, _) => true,
        Term::Fold(fold) => fold.summary == Summary::Join(Op::Add) && !has_small_items(fold),
        _ => false,
    }
}

fn has_small_items(fold: &Fold) -> bool {
    matches!(fold.steps.last(), Some((Op::Mod | Op::Equal | Op::Above, _)))
}
