//! The ways to write a number as digits.

use std::sync::LazyLock;

use crate::message::{Message, reason};

/// Digits are chosen greedily, from the largest place value down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Numeration {
    /// From 2 to [`Numeration::LARGEST_BASE`].
    Base(u8),
    /// 1, 2, 3, 5, …
    Fibonacci,
    /// 1, 2, 5, 12, …
    Pell,
    /// 1, 2, 4, 7, …
    Tribonacci,
}

/// The place values stop here, far above any heap or option.
const LARGEST_PLACE: i128 = 1 << 96;

impl Numeration {
    pub const LARGEST_BASE: u8 = 16;

    pub fn all() -> impl Iterator<Item = Self> {
        let others = [Self::Fibonacci, Self::Pell, Self::Tribonacci];
        others.into_iter().chain((2..=Self::LARGEST_BASE).map(Self::Base))
    }

    /// A place value is these multiples of the three before it.
    pub fn recurrence(self) -> [i64; 3] {
        match self {
            Self::Base(base) => [base.into(), 0, 0],
            Self::Fibonacci => [1, 1, 0],
            Self::Pell => [2, 1, 0],
            Self::Tribonacci => [1, 1, 1],
        }
    }

    /// How many terms the recurrence has.
    pub fn order(self) -> usize {
        self.recurrence().iter().filter(|&&factor| factor > 0).count()
    }

    /// How many different digits there are.
    pub fn radix(self) -> usize {
        match self {
            Self::Base(base) => base.into(),
            Self::Pell => 3,
            Self::Fibonacci | Self::Tribonacci => 2,
        }
    }

    /// The place values, rising.
    pub fn places(self) -> &'static [i128] {
        static PLACES: LazyLock<Vec<Vec<i128>>> = LazyLock::new(|| {
            let places = |numeration: Numeration| {
                let [a, b, c] = numeration.recurrence().map(i128::from);
                let next = |&[x, y, z]: &[i128; 3]| Some([a * x + b * y + c * z, x, y]);
                let all = std::iter::successors(Some([1, (a == 1).into(), 0]), next);
                all.map(|last| last[0]).take_while(|&place| place <= LARGEST_PLACE).collect()
            };
            Numeration::all().map(places).collect()
        });
        &PLACES[match self {
            Self::Fibonacci => 0,
            Self::Pell => 1,
            Self::Tribonacci => 2,
            Self::Base(base) => usize::from(base) + 1,
        }]
    }

    /// How many digits `number` has. Zero has none.
    pub fn length(self, number: i128) -> usize {
        self.places().partition_point(|&place| place <= number)
    }

    /// Calls `visit` with each place and digit of `number` that is not 0.
    #[inline]
    pub fn each_digit(self, mut number: i128, mut visit: impl FnMut(usize, usize)) {
        for (place, &value) in self.places()[..self.length(number)].iter().enumerate().rev() {
            let mut digit = 0;
            while number >= value {
                (number, digit) = (number - value, digit + 1);
            }
            if digit > 0 {
                visit(place, digit);
            }
        }
    }

    /// Greedy digits never spell out the recurrence. `run` is how much of it the digits so far end
    /// with, and this is the run after `digit`, if that digit may follow.
    pub fn run_after(self, run: u8, digit: usize) -> Option<u8> {
        match (self, run, digit) {
            (Self::Base(_), ..) | (_, _, 0) | (Self::Pell, 0, 1) => Some(0),
            (Self::Tribonacci, ..2, _) | (_, 0, _) => Some(run + 1),
            _ => None,
        }
    }

    /// How many ways there are to end a number with `places` more digits. They are the least ones.
    pub fn endings(self, run: u8, places: usize) -> i128 {
        let below = |by: usize| places.checked_sub(by).map(|place| self.places()[place]);
        match (self, run) {
            (_, 0) => self.places()[places],
            (Self::Pell, _) => below(1).unwrap_or(0),
            (Self::Tribonacci, 1) if places > 0 => below(1).unwrap_or(1) + below(2).unwrap_or(1),
            _ => below(1).unwrap_or(1),
        }
    }

    /// The digits so far are worth `prefix[i]` times the place value `i` above the current one.
    /// This is that worth after one more digit.
    #[inline]
    pub fn shifted(self, prefix: [i64; 3], digit: i64) -> [i64; 3] {
        let [a, b, c] = prefix;
        match self {
            Self::Base(base) => [a * i64::from(base) + digit, 0, 0],
            Self::Fibonacci => [b + digit, a + b, 0],
            Self::Pell => [b + digit, a + 2 * b, 0],
            Self::Tribonacci => [c + digit, a + c, b + c],
        }
    }

    /// What such a prefix is worth when `places` digits follow.
    #[inline]
    pub fn worth(self, prefix: [i64; 3], places: usize) -> i128 {
        let values = &self.places()[places..];
        prefix.iter().zip(values).map(|(&times, value)| i128::from(times) * value).sum()
    }
}

impl Numeration {
    pub fn name(self) -> Message {
        match self {
            Self::Base(base) => reason::base(base),
            named => reason::numeration(format!("{named:?}")),
        }
    }
}
