//! Sure bounds on what an expression can be, from bounds on its variables.

use super::{Expr, Function, Op, Pattern, Rule, Slot, Terms};
use crate::syntax::{Binary, Comparison, Unary};

pub(super) const LARGEST: i128 = i64::MAX as i128;

/// Both ends are included. For a sequence it bounds the numbers in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ANY: Self = Self::new(i64::MIN as i128, LARGEST);
    pub const TRUTH: Self = Self::new(0, 1);
    pub const SIZES: Self = Self::new(0, LARGEST);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub fn fits(self) -> bool {
        self == self.clamped()
    }

    /// Overflow is an error, so a value that exists lies within 64 bits.
    pub fn clamped(self) -> Self {
        let clamp = |end: i128| end.clamp(Self::ANY.low, LARGEST);
        Self::new(clamp(self.low), clamp(self.high))
    }

    fn around(numbers: impl IntoIterator<Item = i128>) -> Self {
        Self::joined(numbers.into_iter().map(|number| Self::new(number, number)))
    }

    fn joined(all: impl IntoIterator<Item = Self>) -> Self {
        all.into_iter().reduce(Self::hull).unwrap_or(Self::new(0, 0))
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn is_constant(self) -> bool {
        self.low == self.high
    }

    pub fn contains(self, number: i128) -> bool {
        (self.low..=self.high).contains(&number)
    }

    pub fn times(self, other: Self) -> Self {
        self.corners(other, |a, b| a * b)
    }

    /// The values of a function that never falls, and is defined from 0 on.
    pub fn rising(self, function: impl Fn(i128) -> i128) -> Self {
        Self::new(function(self.low.max(0)), function(self.high.max(0)))
    }

    pub fn magnitudes(self) -> Self {
        Self::new(self.low.max(-self.high).max(0), self.high.max(-self.low))
    }

    pub fn bit_lengths(self) -> Self {
        self.magnitudes().rising(|number| (128 - number.leading_zeros()).into())
    }

    /// Whether every number here is true, or none is.
    fn truth(self) -> Option<bool> {
        if self.contains(0) { (self.low == self.high).then_some(false) } else { Some(true) }
    }

    fn flag(truth: Option<bool>) -> Self {
        truth.map_or(Self::TRUTH, |truth| Self::new(truth.into(), truth.into()))
    }

    fn corners(self, other: Self, operation: impl Fn(i128, i128) -> i128) -> Self {
        let pairs = [self.low, self.high].map(|a| [other.low, other.high].map(|b| operation(a, b)));
        Self::around(pairs.into_iter().flatten())
    }

    /// The results of `operator`, which may lie beyond 64 bits.
    pub fn apply(self, operator: Binary, b: Self) -> Self {
        let (a, are_natural) = (self, self.low >= 0 && b.low >= 0);
        let power = |base: i128, exponent: i128| base.saturating_pow(exponent.min(64) as u32);
        let all_ones = |number: i128| (1 << (128 - number.leading_zeros())) - 1;
        // Division by zero is a fault and not a value.
        let divisor = Self::new(b.low.max(1), b.high.max(1));
        match operator {
            Binary::Add => Self::new(a.low + b.low, a.high + b.high),
            Binary::Subtract => Self::new(a.low - b.high, a.high - b.low),
            Binary::Multiply => a.times(b),
            Binary::Divide if b.low >= 0 => a.corners(divisor, i128::div_euclid),
            Binary::Divide => Self::new(-a.magnitudes().high, a.magnitudes().high),
            Binary::Remainder if b.low >= 0 => match a.corners(divisor, i128::div_euclid) {
                turns if turns.low == turns.high => a.corners(divisor, i128::rem_euclid),
                _ if are_natural => Self::new(0, a.high.min(divisor.high - 1)),
                _ => Self::new(0, divisor.high - 1),
            },
            Binary::Remainder => Self::new(b.low + 1, divisor.high - 1),
            Binary::Power if are_natural && (a.low > 0 || b.low > 0) => a.corners(b, power),
            Binary::Power if a.low >= 0 => Self::new(0, power(a.high.max(1), b.high.max(0))),
            Binary::Power => Self::ANY,
            Binary::ShiftLeft => a.corners(b, |a, b| a << b.clamp(0, 63)),
            Binary::ShiftRight => a.corners(b, |a, b| a >> b.clamp(0, 63)),
            Binary::BitAnd | Binary::BitOr | Binary::BitXor if are_natural => {
                // Above the bits that vary in either interval, the operands are fixed.
                let varying = all_ones((a.low ^ a.high) | (b.low ^ b.high));
                let (x, y) = (a.low & !varying, b.low & !varying);
                match operator {
                    Binary::BitAnd => Self::new(x & y, (x & y | varying).min(a.high).min(b.high)),
                    Binary::BitOr => Self::new(x | y, (x | y | varying).min(a.high + b.high)),
                    _ => Self::new(x ^ y, (x ^ y | varying).min(a.high + b.high)),
                }
            }
            Binary::BitAnd if a.low >= 0 => Self::new(0, a.high),
            Binary::BitAnd if b.low >= 0 => Self::new(0, b.high),
            Binary::BitAnd | Binary::BitOr | Binary::BitXor => {
                let ones = all_ones(a.high.max(b.high).max(!a.low.min(b.low)));
                Self::new(!ones, ones)
            }
        }
    }
}

/// What is known of each variable.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Intervals {
    pub slots: Vec<Interval>,
    /// The most items of a variable that is a sequence.
    pub lengths: Vec<i128>,
    /// For a variable that is a sequence of sequences, what is known of those.
    pub rows: Vec<(Slot, Row)>,
}

/// What is known of each sequence within a sequence.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    pub length: i128,
    /// The bounds of each place. Empty if they are not known apart.
    pub columns: Vec<Interval>,
}

impl Row {
    const ANY: Self = Self { length: LARGEST, columns: Vec::new() };
    /// Of a sequence that has no items.
    pub const NONE: Self = Self { length: -1, columns: Vec::new() };

    pub fn hull(self, other: Self) -> Self {
        let length = self.length.max(other.length);
        match (self.length < 0, other.length < 0) {
            (true, _) => other,
            (_, true) => self,
            _ if self.columns.len() != other.columns.len() => Self { length, ..Self::ANY },
            _ => {
                let pairs = self.columns.iter().zip(other.columns);
                Self { length, columns: pairs.map(|(a, b)| a.hull(b)).collect() }
            }
        }
    }
}

impl Intervals {
    pub fn unknown(slots: usize) -> Self {
        Self { slots: vec![Interval::ANY; slots], lengths: vec![LARGEST; slots], rows: Vec::new() }
    }

    /// What is known of the items of a sequence of sequences.
    pub fn row(&self, rows: &Expr) -> Row {
        let merged =
            |all: &mut dyn Iterator<Item = Row>| all.reduce(Row::hull).unwrap_or(Row::NONE);
        match (&rows.op, &rows.args[..]) {
            (Op::Var(slot), _) => {
                let found = self.rows.iter().find(|(known, _)| known == slot);
                found.map_or(Row::ANY, |(_, row)| row.clone())
            }
            (Op::Call(Function::Runs), [items]) => {
                let lengths = Interval::new(1, self.length(items).max(1));
                Row { length: 2, columns: vec![self.of(items), lengths] }
            }
            (Op::Call(Function::Sorted | Function::Distinct | Function::Tuple), [inner])
            | (Op::Slice(_), [inner, ..]) => self.row(inner),
            (Op::Binary(Binary::Add), parts) | (Op::If, [_, parts @ ..]) => {
                merged(&mut parts.iter().map(|part| self.row(part)))
            }
            (Op::Comprehension(_), [clauses @ .., item]) => self.after(clauses).as_row(item),
            _ if let Some((_, items)) = rows.items() => {
                merged(&mut items.iter().map(|item| self.as_row(item)))
            }
            _ => Row::ANY,
        }
    }

    /// The same of one sequence of numbers.
    pub fn as_row(&self, items: &Expr) -> Row {
        match (&items.op, items.items()) {
            (_, Some((_, items))) => {
                let columns = items.iter().map(|item| self.of(item)).collect();
                Row { length: items.len() as i128, columns }
            }
            (Op::Index, _) => self.row(&items.args[0]),
            (Op::Var(_), _) if items.depth == Some(1) => {
                Row { length: self.length(items), ..self.row(items) }
            }
            _ => Row { length: self.length(items), columns: Vec::new() },
        }
    }

    pub fn set_row(&mut self, slot: Slot, row: Row) {
        self.rows.retain(|(known, _)| *known != slot);
        self.rows.extend((row != Row::ANY).then_some((slot, row)));
    }

    pub fn of(&self, expr: &Expr) -> Interval {
        self.unclamped(expr).clamped()
    }

    pub fn of_terms(&self, terms: &Terms) -> Interval {
        let start = Interval::around([terms.constant]);
        terms.multiples().fold(start, |sum, (term, factor)| {
            let multiple = self.of(term).times(Interval::around([factor]));
            Interval::new(sum.low + multiple.low, sum.high + multiple.high)
        })
    }

    fn unclamped(&self, expr: &Expr) -> Interval {
        let arg = |index: usize| self.of(&expr.args[index]);
        let all = || Interval::joined(expr.args.iter().map(|arg| self.of(arg)));
        match &expr.op {
            Op::Int(number) => Interval::around([i128::from(*number)]),
            Op::Var(slot) => self.slots[*slot],
            Op::Const(value) => Interval::around(<[i64; 2]>::from(value.bounds()).map(i128::from)),
            Op::Compare(comparison) => {
                Interval::flag(self.compare(*comparison, &expr.args[0], &expr.args[1]))
            }
            Op::Unary(Unary::Not) => Interval::flag(self.truth(&expr.args[0]).map(|truth| !truth)),
            Op::Unary(Unary::Invert) => arg(0).corners(Interval::TRUTH, |a, _| !a),
            Op::Binary(_) if expr.depth.is_none() => Interval::ANY,
            Op::Binary(_) if !expr.is_number() => all(),
            Op::Binary(Binary::Add | Binary::Subtract) if may_cancel(expr) => {
                self.of_terms(&Terms::of(expr))
            }
            Op::Unary(Unary::Negate) => arg(0).corners(Interval::TRUTH, |a, _| -a),
            Op::Binary(operator) => arg(0).apply(*operator, arg(1)),
            Op::If => match self.truth(&expr.args[0]) {
                Some(truth) => arg(if truth { 1 } else { 2 }),
                None => arg(1).hull(arg(2)),
            },
            Op::And | Op::Or => match (arg(0), expr.args[0].is_number()) {
                (first, true) if first.truth() == Some(expr.op == Op::Or) => first,
                (first, true) if first.truth().is_some() => arg(1),
                (_, true) if expr.op == Op::And => arg(1).hull(Interval::new(0, 0)),
                (first, _) => first.hull(arg(1)),
            },
            Op::Tuple | Op::List => all(),
            Op::Range => {
                let low = arg(0).low;
                Interval::new(low, arg(1).high.max(low))
            }
            Op::Amounts => {
                let amounts = arg(0);
                let low = amounts.low.max(1);
                Interval::new(low, amounts.high.min(arg(1).high).max(low))
            }
            Op::Index if expr.is_number() && !self.rows.is_empty() => {
                let place = expr.args[1].as_int().and_then(|place| usize::try_from(place).ok());
                let column = |place| self.as_row(&expr.args[0]).columns.get(place).copied();
                place.and_then(column).unwrap_or_else(|| arg(0))
            }
            Op::Index | Op::Slice(_) | Op::For(_) => arg(0),
            Op::Comprehension(_) => {
                let (clauses, item) = expr.args.split_at(expr.args.len() - 1);
                self.after(clauses).of(&item[0])
            }
            Op::Call(function) => (function.row().bounds)(&self.call(expr)),
        }
    }

    fn call<'c>(&'c self, call: &'c Expr) -> Call<'c> {
        Call { known: self, args: &call.args }
    }

    /// Whether a condition always holds, or never does.
    fn truth(&self, condition: &Expr) -> Option<bool> {
        condition.is_number().then(|| self.of(condition).truth())?
    }

    fn compare(&self, comparison: Comparison, left: &Expr, right: &Expr) -> Option<bool> {
        let is_membership = matches!(comparison, Comparison::In | Comparison::NotIn);
        if !left.is_number() || right.depth != Some(is_membership.into()) {
            return None;
        }
        let (a, b) = (self.of(left), self.of(right));
        let less = |a: Interval, b: Interval| {
            if a.high < b.low { Some(true) } else { (a.low >= b.high).then_some(false) }
        };
        let are_apart = match &right.op {
            Op::Const(items) if b != Interval::ANY && items.as_range().is_none() => {
                !items.numbers().into_iter().any(|item| a.contains(item.into()))
            }
            _ => a.high < b.low || b.high < a.low,
        };
        let equal = match are_apart {
            true => Some(false),
            false => (a == b && a.low == a.high && !is_membership).then_some(true),
        };
        match comparison {
            Comparison::Less => less(a, b),
            Comparison::Greater => less(b, a),
            Comparison::AtLeast => less(a, b).map(|truth| !truth),
            Comparison::AtMost => less(b, a).map(|truth| !truth),
            Comparison::Equal | Comparison::In => equal,
            Comparison::Unequal | Comparison::NotIn => equal.map(|truth| !truth),
        }
    }

    /// The bounds of a `part` of a rule wherever it is worked out at a valid state. `None`
    /// if it never is.
    pub fn of_part(&self, part: &Expr, rule: &Rule) -> Option<Interval> {
        let mut moves = rule.moves.iter().map(|each| (&each.clauses[..], &each.result));
        let tests = rule.goal.iter().chain(&rule.valid).map(|test| (&[][..], test));
        let mut all = moves.by_ref().chain(tests);
        let Some(valid) = &rule.valid else {
            return all.find_map(|(clauses, item)| self.find_under(part, clauses, item));
        };
        let (mut known, mut tests) = (self.clone(), Vec::new());
        super::validity::split_at_and(valid, &mut tests);
        for test in tests {
            (known.truth(test) != Some(false)).then(|| known.learn(test))?;
        }
        all.find_map(|(clauses, item)| known.find_under(part, clauses, item))
    }

    fn find_under(&self, part: &Expr, clauses: &[Expr], item: &Expr) -> Option<Interval> {
        let place = clauses.iter().chain([item]).position(|each| each.has_part(part))?;
        let mut known = self.clone();
        for clause in &clauses[..place] {
            let is_dead = match clause.as_range_loop() {
                Some((_, first, last)) => known.of(first).low > known.of(last).high,
                None => known.truth(clause) == Some(false),
            };
            (!is_dead).then(|| known.learn(clause))?;
        }
        known.find(part, clauses.get(place).unwrap_or(item))
    }

    fn find(&self, part: &Expr, whole: &Expr) -> Option<Interval> {
        if std::ptr::eq(part, whole) {
            return Some(self.of(part));
        }
        if let (Op::Comprehension(_), [clauses @ .., item]) = (&whole.op, &whole.args[..]) {
            return self.find_under(part, clauses, item);
        }
        let place = whole.args.iter().position(|arg| arg.has_part(part))?;
        // The truth of the first argument at which this one is passed over.
        let skipped_at = match (&whole.op, place) {
            (Op::And | Op::If, 1) => Some(false),
            (Op::Or, 1) | (Op::If, 2) => Some(true),
            _ => None,
        };
        (skipped_at.is_none() || self.truth(&whole.args[0]) != skipped_at).then_some(())?;
        self.find(part, &whole.args[place])
    }

    /// The most items that are walked through to list a sequence.
    pub fn length(&self, expr: &Expr) -> i128 {
        let length = |index: usize| self.length(&expr.args[index]);
        let high = |index: usize| self.of(&expr.args[index]).high.max(0);
        let most = match (&expr.op, &expr.args[..]) {
            (Op::Var(slot), _) => self.lengths[*slot],
            (Op::Const(value), _) => value.as_sequence().map_or(1, |items| items.len as i128),
            (Op::Tuple | Op::List, items) => items.len() as i128,
            (Op::Range, [first, last]) => self.of_terms(&Terms::of(last).with(first, -1)).high + 1,
            (Op::Binary(Binary::Add), _) => length(0) + length(1),
            (Op::Binary(Binary::Multiply), [a, _]) if a.is_number() => high(0) * length(1),
            (Op::Binary(Binary::Multiply), _) => length(0) * high(1),
            (Op::If, _) => length(1).max(length(2)),
            (Op::Comprehension(_), [clauses @ .., _]) => self.under(clauses).1,
            (Op::Amounts | Op::Slice(_), _) => length(0),
            (Op::Index, [rows, _]) if expr.depth == Some(1) => self.row(rows).length,
            (Op::Call(function), _) => (function.row().most_items)(&self.call(expr)),
            _ => LARGEST,
        };
        most.clamp(0, LARGEST)
    }

    fn after(&self, clauses: &[Expr]) -> Self {
        let mut known = self.clone();
        clauses.iter().for_each(|clause| known.learn(clause));
        known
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
                if items.depth == Some(2) {
                    self.learn_row(pattern, self.row(items));
                }
            }
            (Op::Compare(comparison), [Expr { op: Op::Var(slot), depth: Some(0), .. }, other]) => {
                self.narrow(*slot, *comparison, self.of(other));
            }
            _ => {}
        }
    }

    fn learn_row(&mut self, pattern: &Pattern, row: Row) {
        match pattern {
            Pattern::Slot(slot) => {
                self.lengths[*slot] = row.length.max(0);
                self.set_row(*slot, row);
            }
            Pattern::Tuple(parts) if parts.len() == row.columns.len() => {
                for (part, column) in parts.iter().zip(row.columns) {
                    part.slots().into_iter().for_each(|slot| self.slots[slot] = column);
                }
            }
            Pattern::Tuple(_) => {}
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
        let low = |index: usize| self.of(&expr.args[index]).low;
        let is_defined = match &expr.op {
            Op::Binary(Binary::Divide | Binary::Remainder) => low(1) > 0,
            Op::Binary(Binary::Power | Binary::ShiftLeft) => false,
            Op::Binary(Binary::ShiftRight) => low(1) >= 0,
            Op::Index | Op::Slice(_) | Op::Comprehension(_) => false,
            Op::Call(function) => (function.row().is_defined)(&self.call(expr)),
            _ => true,
        };
        is_defined && self.unclamped(expr).fits() && expr.args.iter().all(|arg| self.is_safe(arg))
    }
}

/// A call whose arguments are bounded by what is known.
pub(crate) struct Call<'c> {
    known: &'c Intervals,
    pub args: &'c [Expr],
}

impl Call<'_> {
    pub fn arg(&self, index: usize) -> Interval {
        self.known.of(&self.args[index])
    }

    pub fn last(&self) -> Interval {
        self.arg(self.args.len() - 1)
    }

    pub fn hull(&self) -> Interval {
        Interval::joined(self.args.iter().map(|arg| self.known.of(arg)))
    }

    pub fn length(&self, index: usize) -> i128 {
        self.known.length(&self.args[index])
    }

    /// The least or the greatest of the arguments. Of tuples it may hold any of their numbers.
    pub fn extreme(&self, better: fn(i128, i128) -> i128) -> Interval {
        let all = self.args.iter().map(|arg| self.known.of(arg));
        match self.args.iter().all(Expr::is_number) {
            true => all.reduce(|a, b| a.corners(b, better)).unwrap_or(Interval::ANY),
            false => self.hull(),
        }
    }
}

/// Whether a variable stands on both sides of a sum, so that bounding each side would lose much.
fn may_cancel(sum: &Expr) -> bool {
    let mut is_shared = false;
    sum.args[1]
        .walk(&mut |part| is_shared |= matches!(part.op, Op::Var(slot) if sum.args[0].uses(slot)));
    is_shared
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::budget::Meter;
    use crate::rule::Evaluator;

    fn expression(rng: &mut fastrand::Rng, depth: u32) -> String {
        const OPERATORS: [&str; 19] = [
            "+", "-", "*", "/", "%", "&", "|", "^", ">>", "<<", "**", "<", "<=", ">", ">=", "==",
            "!=", "and", "or",
        ];
        if depth == 0 {
            return if rng.bool() { "n".to_owned() } else { format!("({})", rng.i64(-3..20)) };
        }
        let [a, b, c] = [(); 3].map(|()| {
            let depth = rng.u32(..depth);
            expression(rng, depth)
        });
        match rng.usize(..40) {
            index @ ..19 => format!("({a} {} {b})", OPERATORS[index]),
            index @ ..23 => format!("{}({a}, {b})", ["min", "max", "gcd", "lcm"][index - 19]),
            index @ ..27 => format!("{}({a})", ["abs", "isqrt", "popcount", "-"][index - 23]),
            27 => format!("({a} if {b} else {c})"),
            28 => format!("({a} in [3, 7, 40])"),
            29 => format!("({a} not in {b}..{c})"),
            30 => format!("max(d + {a} for d in divisors(n) if d > {b})"),
            index @ ..35 => {
                format!("{}({a}, {b})", ["xor", "mex", "iroot", "nim_product"][index - 31])
            }
            index @ ..38 => {
                format!("{}({a})", ["bit_length", "trailing_zeros", "totient"][index - 35])
            }
            38 => format!("sum(x * k for (x, k) in runs(min(({a}, {b}), ({c}, n))))"),
            _ => format!("(not {a})"),
        }
    }

    #[test]
    fn every_operator_stays_within_its_bounds() {
        use Binary::*;
        let ends = [i64::MIN, -65, -9, -4, -1, 0, 1, 2, 3, 7, 8, 63, 65, 1 << 40, i64::MAX];
        let pairs = ends.iter().flat_map(|&low| ends.map(|high| (low, high)));
        let pairs = Vec::from_iter(pairs.filter(|(low, high)| low <= high));
        let inside = |(low, high): (i64, i64)| {
            let some = [low, low.saturating_add(1), low.midpoint(high), high.saturating_sub(1)];
            some.into_iter().chain([high, 0, 1, -1]).filter(move |x| (low..=high).contains(x))
        };
        let bounds = |(low, high): (i64, i64)| Interval::new(low.into(), high.into());
        for operator in [
            Add, Subtract, Multiply, Divide, Remainder, Power, ShiftLeft, ShiftRight, BitAnd,
            BitOr, BitXor,
        ] {
            for (&a, &b) in pairs.iter().flat_map(|a| pairs.iter().map(move |b| (a, b))) {
                let result = bounds(a).apply(operator, bounds(b));
                for (x, y) in inside(a).flat_map(|x| inside(b).map(move |y| (x, y))) {
                    if let Ok(value) = crate::rule::operators::arithmetic(operator, x, y) {
                        assert!(result.contains(value.into()), "{x} {operator:?} {y}: {a:?} {b:?}");
                    }
                }
            }
        }
    }

    #[test]
    fn every_value_lies_within_its_range() {
        let (mut rng, meter, mut narrow) =
            (fastrand::Rng::with_seed(4), Meter::new(&Budget::default()), 0);
        for _ in 0..3000 {
            let text = format!("move {}", expression(&mut rng, 3));
            let Ok(rule) = Rule::read("rule", &text, &[], &meter) else { continue };
            let (part, low) = (&rule.moves[0].result, rng.i64(0..60));
            let high = low + rng.i64(0..12);
            let mut known = Intervals::unknown(rule.slot_names.len());
            known.slots[0] = Interval::new(low.into(), high.into());
            let range = known.of_part(part, &rule).unwrap();
            narrow += usize::from(range.high - range.low < 100);
            let mut evaluator = Evaluator::new(&rule, &meter);
            for n in low..=high {
                evaluator.load(&[n]);
                if let Ok(value) = evaluator.int(part) {
                    assert!(range.contains(value.into()), "{text} at {n}: {value}, {range:?}");
                }
            }
        }
        assert!(narrow > 1500, "only {narrow} ranges said much");
    }
}
