//! Sure bounds on what an expression can be, from bounds on its variables.

use super::{Expr, Function, Op, Slot, Terms};
use crate::syntax::{Binary, Comparison, Unary};

const LARGEST: i128 = i64::MAX as i128;

/// Both ends are included. For a sequence it bounds the numbers in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ANY: Self = Self::new(i64::MIN as i128, LARGEST);
    pub const SIZES: Self = Self::new(0, LARGEST);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub fn fits(self) -> bool {
        self == self.clamped()
    }

    /// Overflow is an error, so a value that exists lies within 64 bits.
    fn clamped(self) -> Self {
        let clamp = |end: i128| end.clamp(Self::ANY.low, LARGEST);
        Self::new(clamp(self.low), clamp(self.high))
    }

    fn around(numbers: impl IntoIterator<Item = i128>) -> Self {
        Self::hull(numbers.into_iter().map(|number| Self::new(number, number)))
    }

    fn hull(all: impl IntoIterator<Item = Self>) -> Self {
        let both = |a: Self, b: Self| Self::new(a.low.min(b.low), a.high.max(b.high));
        all.into_iter().reduce(both).unwrap_or(Self::new(0, 0))
    }

    fn corners(self, other: Self, operation: impl Fn(i128, i128) -> i128) -> Self {
        let pairs = [self.low, self.high].map(|a| [other.low, other.high].map(|b| operation(a, b)));
        Self::around(pairs.into_iter().flatten())
    }
}

/// What is known of each variable.
#[derive(Clone, Debug)]
pub(crate) struct Intervals {
    pub slots: Vec<Interval>,
    /// The most items of a variable that is a sequence.
    pub lengths: Vec<i128>,
}

impl Intervals {
    pub fn unknown(slots: usize) -> Self {
        Self { slots: vec![Interval::ANY; slots], lengths: vec![LARGEST; slots] }
    }

    pub fn of(&self, expr: &Expr) -> Interval {
        self.unclamped(expr).clamped()
    }

    pub fn of_terms(&self, terms: &Terms) -> Interval {
        let start = Interval::around([terms.constant]);
        terms.multiples.iter().fold(start, |sum, (term, factor)| {
            let multiple = self.of(term).corners(Interval::around([*factor]), |a, b| a * b);
            Interval::new(sum.low + multiple.low, sum.high + multiple.high)
        })
    }

    fn unclamped(&self, expr: &Expr) -> Interval {
        let arg = |index: usize| self.of(&expr.args[index]);
        let all = || expr.args.iter().map(|arg| self.of(arg));
        match &expr.op {
            Op::Int(number) => Interval::around([i128::from(*number)]),
            Op::Var(slot) => self.slots[*slot],
            Op::Const(_) => expr.items().map_or(Interval::ANY, |(_, items)| {
                Interval::hull(items.iter().map(|item| self.of(item)))
            }),
            Op::Compare(_) | Op::Unary(Unary::Not) => Interval::new(0, 1),
            Op::Binary(_) if !expr.is_number() => Interval::hull(all()),
            Op::Binary(Binary::Add | Binary::Subtract) | Op::Unary(Unary::Negate) => {
                self.of_terms(&Terms::of(expr))
            }
            Op::Binary(operator) => arithmetic(*operator, arg(0), arg(1)),
            Op::If => Interval::hull([arg(1), arg(2)]),
            Op::And | Op::Or | Op::Tuple | Op::List => Interval::hull(all()),
            Op::Range => Interval::new(arg(0).low, arg(1).high.max(arg(0).low)),
            Op::Amounts => Interval::new(arg(0).low.max(1), arg(0).high.min(arg(1).high).max(1)),
            Op::Index | Op::Slice(_) | Op::For(_) => arg(0),
            Op::Comprehension(_) => {
                let (clauses, item) = expr.args.split_at(expr.args.len() - 1);
                self.under(clauses).0.of(&item[0])
            }
            Op::Call(function) => self.of_call(*function, &expr.args),
            Op::Unary(Unary::Invert) => Interval::ANY,
        }
    }

    fn of_call(&self, function: Function, args: &[Expr]) -> Interval {
        let all = || args.iter().map(|arg| self.of(arg));
        let (first, last) = (self.of(&args[0]), self.of(&args[args.len() - 1]));
        let magnitude = |each: Interval| each.high.max(-each.low);
        match function {
            Function::Min => all().fold(first, |a, b| a.corners(b, i128::min)),
            Function::Max => all().fold(first, |a, b| a.corners(b, i128::max)),
            Function::Abs | Function::Gcd => Interval::new(0, magnitude(Interval::hull(all()))),
            Function::Lcm => Interval::SIZES,
            Function::Isqrt => Interval::new(0, first.high.max(0).isqrt()),
            Function::Popcount => Interval::new(0, 64),
            Function::IsPrime | Function::Any | Function::All => Interval::new(0, 1),
            Function::Len => Interval::new(0, self.length(&args[0])),
            Function::Sum => first.corners(Interval::new(0, self.length(&args[0])), |a, b| a * b),
            Function::Digits if args.len() == 1 => Interval::new(0, 9),
            Function::Digits => Interval::new(0, last.high.max(0)),
            Function::Put => Interval::hull([first, last]),
            Function::Product | Function::Sorted | Function::Tuple => first,
            Function::Divisors
            | Function::Factors
            | Function::Primes
            | Function::Squares
            | Function::Fibonacci
            | Function::Powers => Interval::new(1, last.high.max(1)),
        }
    }

    /// The most items that are walked through to list a sequence.
    pub fn length(&self, expr: &Expr) -> i128 {
        /// No number below 2^63 has more.
        const MOST_DIVISORS: i128 = 161_280;
        let length = |index: usize| self.length(&expr.args[index]);
        let high = |index: usize| self.of(&expr.args[index]).high.max(0);
        let most = match (&expr.op, &expr.args[..]) {
            (Op::Var(slot), _) => self.lengths[*slot],
            (Op::Const(value), _) => value.as_sequence().map_or(1, |items| items.len as i128),
            (Op::Tuple | Op::List, items) => items.len() as i128,
            (Op::Range, [first, last]) => self.of_terms(&Terms::of(last).plus(first, -1)).high + 1,
            (Op::Binary(Binary::Add), _) => length(0) + length(1),
            (Op::Binary(Binary::Multiply), [a, _]) if a.is_number() => high(0) * length(1),
            (Op::Binary(Binary::Multiply), _) => length(0) * high(1),
            (Op::If, _) => length(1).max(length(2)),
            (Op::Comprehension(_), [clauses @ .., _]) => self.under(clauses).1,
            (Op::Amounts | Op::Slice(_), _) => length(0),
            (Op::Call(Function::Put | Function::Sorted | Function::Tuple), _) => length(0),
            (Op::Call(Function::Divisors), _) => MOST_DIVISORS.min(2 * high(0).isqrt()),
            (Op::Call(Function::Primes), _) => high(0),
            (Op::Call(Function::Squares), _) => high(0).isqrt(),
            (Op::Call(Function::Product), _) => LARGEST,
            (Op::Call(function), _) if function.gives_sequence() => 100,
            _ => LARGEST,
        };
        most.clamp(0, LARGEST)
    }

    /// What is known after `clauses`, and the most turns that they take.
    pub fn under(&self, clauses: &[Expr]) -> (Self, i128) {
        let (mut known, mut turns) = (self.clone(), 1);
        for clause in clauses {
            if clause.is_loop() {
                turns = (turns * known.length(&clause.args[0])).min(LARGEST);
            }
            known.learn(clause);
        }
        (known, turns)
    }

    /// Takes in a `for` clause, or a condition that holds.
    pub fn learn(&mut self, clause: &Expr) {
        match (&clause.op, &clause.args[..]) {
            (Op::For(pattern), [items]) => {
                let each = self.of(items);
                pattern.slots().into_iter().for_each(|slot| self.slots[slot] = each);
            }
            (Op::Compare(comparison), [Expr { op: Op::Var(slot), depth: Some(0), .. }, other]) => {
                self.narrow(*slot, *comparison, self.of(other));
            }
            _ => {}
        }
    }

    fn narrow(&mut self, slot: Slot, comparison: Comparison, other: Interval) {
        let Interval { low, high } = self.slots[slot];
        let (low, high) = match comparison {
            Comparison::AtLeast => (low.max(other.low), high),
            Comparison::Greater => (low.max(other.low + 1), high),
            Comparison::AtMost => (low, high.min(other.high)),
            Comparison::Less => (low, high.min(other.high - 1)),
            _ => return,
        };
        if low <= high {
            self.slots[slot] = Interval::new(low, high);
        }
    }

    /// Whether working out `expr` surely meets no fault, such as an overflow or a division by zero.
    pub fn is_safe(&self, expr: &Expr) -> bool {
        use Function::{Abs, Fibonacci, Gcd, IsPrime, Len, Max, Min, Popcount, Primes, Squares};
        let low = |index: usize| self.of(&expr.args[index]).low;
        let is_defined = match &expr.op {
            Op::Binary(Binary::Divide | Binary::Remainder) => low(1) > 0,
            Op::Binary(Binary::Power | Binary::ShiftLeft) => false,
            Op::Binary(Binary::ShiftRight) => low(1) >= 0,
            Op::Index | Op::Slice(_) | Op::Comprehension(_) => false,
            Op::Call(Min | Max) => expr.args.len() > 1,
            Op::Call(Abs | Fibonacci | Gcd | IsPrime | Len | Popcount | Primes | Squares) => true,
            Op::Call(Function::Divisors | Function::Factors | Function::Isqrt) => low(0) >= 0,
            Op::Call(Function::Powers) => low(0) >= 0,
            Op::Call(_) => false,
            _ => true,
        };
        is_defined && self.unclamped(expr).fits() && expr.args.iter().all(|arg| self.is_safe(arg))
    }
}

fn arithmetic(operator: Binary, a: Interval, b: Interval) -> Interval {
    let are_natural = a.low >= 0 && b.low >= 0;
    let power = |base: i128, exponent: i128| base.saturating_pow(exponent.min(64) as u32);
    match operator {
        Binary::Multiply => a.corners(b, |a, b| a * b),
        Binary::Divide if b.low >= 0 => {
            a.corners(Interval::new(b.low.max(1), b.high.max(1)), i128::div_euclid)
        }
        Binary::Remainder if b.low >= 0 => Interval::new(0, (b.high - 1).max(0)),
        Binary::Power if are_natural => Interval::new(a.low.min(1), power(a.high.max(1), b.high)),
        Binary::ShiftLeft if are_natural => Interval::new(a.low, a.high * power(2, b.high.min(63))),
        Binary::ShiftRight | Binary::BitAnd if a.low >= 0 => Interval::new(0, a.high),
        Binary::BitOr | Binary::BitXor if are_natural => {
            Interval::new(0, (a.high + b.high).min(LARGEST))
        }
        _ => Interval::ANY,
    }
}
