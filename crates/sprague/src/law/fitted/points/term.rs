//! Small expressions on a state. They are evaluated on numbers, and on spans of numbers.

use smallvec::SmallVec;

use crate::law::Metric;
use crate::numbers::{gcd, nim_product, over_phi};

/// The fields of a fold's `item`: the item, its place from 0, the tuple's length, and the next item.
pub(super) const ITEM: usize = 0;
pub(super) const PLACE: usize = 1;
pub(super) const LENGTH: usize = 2;
pub(super) const NEXT: usize = 3;
/// No term has a larger value, so that a sum of a few cannot overflow.
pub(super) const WIDEST: i128 = 1 << 124;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Term {
    Int(i64),
    Field(usize),
    /// A field that follows the items of a tuple: its place among such fields, and their number.
    Tail(usize, usize),
    Unary(Unary, Box<Term>),
    Binary(Op, Box<Term>, Box<Term>),
    /// The term, less as many periods as leave it at or above the preperiod.
    Wrap {
        term: Box<Term>,
        preperiod: i64,
        period: i64,
    },
    Fold(Fold),
    /// A condition, the value where it holds, and the value elsewhere.
    If(Box<[Term; 3]>),
}

/// Each gives 0 for 0, but for `TrailingZeros`, which has no value there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unary {
    /// The largest power of two that divides the number.
    LowBit,
    BitLength,
    Popcount,
    /// The number times the golden ratio, rounded down.
    Golden,
    TrailingZeros,
    /// The square root, rounded down.
    Root,
    /// 1 + 2 + … + the number.
    Triangle,
    TriangularRoot,
}

impl Unary {
    /// The least and the greatest operand.
    fn operands(self) -> (i128, i128) {
        match self {
            Self::Root | Self::TriangularRoot => (0, WIDEST),
            Self::Triangle => (0, 1 << 62),
            _ => ((self == Self::TrailingZeros).into(), 1 << 66),
        }
    }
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
    NimProduct,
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
    /// What stands for each item, in place of a part and steps. With [`NEXT`], the last item is left out.
    pub item: Option<Box<Term>>,
    /// How many fields at the end of the state are no items.
    pub tail: usize,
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
    /// The free cells before each item, taken as a coin on a strip whose first cell is this one.
    Spaces(i64),
    /// Each item less the one after it, with 0 after the last.
    Drops,
    Reversed,
    /// Sorted, the largest first.
    Falling,
    /// Sorted, without repeats.
    Distinct,
    /// How often each of those occurs.
    Counts,
    /// The length of each run of equal neighbours.
    Runs,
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
            Unary::TrailingZeros => self.trailing_zeros().into(),
            Unary::Root => self.isqrt(),
            Unary::Triangle => self * (self + 1) / 2,
            Unary::TriangularRoot => {
                let root = (2 * self).isqrt();
                root - i128::from(root * (root + 1) > 2 * self)
            }
        }
    }

    #[inline]
    fn binary(self, op: Op, other: Self) -> Option<Self> {
        let (a, b) = (self, other);
        Some(match op {
            Op::Add => a + b,
            Op::Sub => a - b,
            Op::Distance => (a - b).abs(),
            Op::Mul => a.checked_mul(b).filter(|product| product.abs() <= WIDEST)?,
            Op::NimProduct => nim_product(a.try_into().ok()?, b.try_into().ok()?).into(),
            Op::Div | Op::Mod if b <= 0 => return None,
            Op::Div if (a | b) >> 32 == 0 => (a as u32 / b as u32).into(),
            Op::Mod if (a | b) >> 32 == 0 => (a as u32 % b as u32).into(),
            Op::Div => a.div_euclid(b),
            Op::Mod => a.rem_euclid(b),
            Op::Min | Op::And => a.min(b),
            Op::Max | Op::Or => a.max(b),
            Op::Gcd => gcd(a.abs().try_into().ok()?, b.abs().try_into().ok()?).into(),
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
        Self::Fold(Fold { summary, source, part, steps: steps.to_vec(), item: None, tail: 0 })
    }

    pub fn over_items(summary: Summary, source: Source, item: Term) -> Self {
        let item = (item != Self::Field(ITEM)).then(|| Box::new(item));
        Self::Fold(Fold { summary, source, part: Part::All, steps: Vec::new(), item, tail: 0 })
    }

    /// Makes every fold leave out the last `tail` fields of a state.
    pub fn spare(&mut self, tail: usize) {
        match self {
            Self::Int(_) | Self::Field(_) | Self::Tail(..) => {}
            Self::Unary(_, term) | Self::Wrap { term, .. } => term.spare(tail),
            Self::Binary(_, a, b) => [a, b].into_iter().for_each(|term| term.spare(tail)),
            Self::Fold(fold) => {
                fold.tail = tail;
                fold.steps.iter_mut().for_each(|(_, term)| term.spare(tail));
            }
            Self::If(parts) => parts.iter_mut().for_each(|term| term.spare(tail)),
        }
    }

    pub fn is_condition(&self) -> bool {
        use Op::{Above, And, AtMost, Equal, Unequal};
        matches!(self, Self::Binary(Equal | Unequal | AtMost | Above | And, ..))
    }

    pub fn uses(&self, field: usize) -> bool {
        let mut is_used = false;
        self.walk(&mut |term| is_used |= *term == Self::Field(field));
        is_used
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
            Self::Int(_) | Self::Field(_) | Self::Tail(..) => {}
            Self::Unary(_, term) | Self::Wrap { term, .. } => term.walk(visit),
            Self::Binary(_, a, b) => [a, b].into_iter().for_each(|term| term.walk(visit)),
            Self::Fold(fold) => fold.steps.iter().for_each(|(_, term)| term.walk(visit)),
            Self::If(parts) => parts.iter().for_each(|term| term.walk(visit)),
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
                            || fold.source.is_sorted();
                    let item = fold.item.as_ref().map_or(0, |item| 8 + item.work(0) as usize);
                    20 + length * (4 + item + 4 * fold.steps.len() + 16 * usize::from(is_slow))
                }
                Self::Binary(Op::Gcd, ..) | Self::Unary(Unary::Root | Unary::TriangularRoot, _) => {
                    40
                }
                Self::Binary(Op::NimProduct, ..) => 400,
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
            Self::Tail(place, count) => Some(read(state[state.len().checked_sub(*count)? + place])),
            Self::Unary(op, term) => {
                let (number, (least, most)) = (term.on(state, read)?, op.operands());
                (number.bounds().0 >= least && number.bounds().1 <= most).then(|| number.unary(*op))
            }
            Self::If(parts) => match parts[0].on(state, read)?.bounds() {
                (1, _) => parts[1].on(state, read),
                (_, 0) => parts[2].on(state, read),
                _ => {
                    let (yes, no) =
                        (parts[1].on(state, read)?.bounds(), parts[2].on(state, read)?.bounds());
                    Some(N::between(yes.0.min(no.0), yes.1.max(no.1)))
                }
            },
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
    /// What the item at `place` adds to a xor of the items, if no other item has a say in that.
    pub fn share(&self, items: &[i64], place: usize) -> Option<u64> {
        ((self.summary, self.source) == (Summary::Join(Op::Xor), Source::Items)).then_some(())?;
        let (own, len) = (items[place], items.len());
        let share = match (&self.item, self.part) {
            (Some(item), _) => item.at(&[own, place as i64, len as i64])?,
            (None, Part::Alternate(first)) if place % 2 != first => 0,
            (None, Part::AlternateBack(spared)) if (len - 1 - place) % 2 != spared => 0,
            (None, Part::ButFirst | Part::ButLast) => return None,
            (None, _) => self.steps.iter().try_fold(i128::from(own), |item, step| match step {
                (op, Term::Int(by)) => item.binary(*op, (*by).into()),
                _ => None,
            })?,
        };
        share.try_into().ok()
    }

    fn on<F: Copy, N: Number>(&self, state: &[F], read: &impl Fn(F) -> N) -> Option<N> {
        let length = state.len().checked_sub(self.tail)?;
        let mut items: SmallVec<[N; 8]> = state[..length].iter().map(|&item| read(item)).collect();
        if self.source.is_sorted() {
            N::sort(&mut items);
        }
        match self.source {
            Source::Reversed | Source::Falling => items.reverse(),
            Source::Distinct | Source::Counts | Source::Runs => {
                items = self.source.of_runs(&items)?
            }
            _ => {}
        }
        let len = items.len();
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
        if let Some(item) = &self.item {
            let count = len.saturating_sub(item.uses(NEXT).into());
            for place in 0..count {
                let next = items[(place + 1).min(len - 1)];
                let fields = [items[place], N::of(place as u64), N::of(length as u64), next];
                items[place] = item.on(&fields, &std::convert::identity::<N>)?;
            }
            return self.summary.of(items[..count].iter().copied());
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
    fn is_sorted(self) -> bool {
        matches!(
            self,
            Self::Sorted
                | Self::SortedGaps
                | Self::Spaces(_)
                | Self::Falling
                | Self::Distinct
                | Self::Counts
        )
    }

    /// The item or the length of each run. `None` if bounds do not tell which items are equal.
    fn of_runs<N: Number>(self, items: &[N]) -> Option<SmallVec<[N; 8]>> {
        let is_equal = |a: &N, b: &N| a.binary(Op::Equal, *b).map(N::bounds);
        let is_sure =
            |pair: &[N]| is_equal(&pair[0], &pair[1]).is_some_and(|(low, high)| low == high);
        let runs = items.chunk_by(|a, b| is_equal(a, b) == Some((1, 1)));
        let each =
            runs.map(|run| if self == Self::Distinct { run[0] } else { N::of(run.len() as u64) });
        items.windows(2).all(is_sure).then(|| each.collect())
    }

    pub fn wall_and_width(self) -> Option<(i64, i64)> {
        match self {
            Self::Gaps { wall, width } => Some((wall, width)),
            Self::SortedGaps => Some((0, 0)),
            Self::Spaces(first) => Some((first - 1, 1)),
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
