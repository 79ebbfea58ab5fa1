//! The table of a tuple's law ends at six items, so the step is tested at greater lengths.

use rustc_hash::FxHashSet;

use super::constants::constants_of;
use super::dormant::parts_of;
use super::tester::Tester;
use super::{FEW, MANY, Tested, doubt};
use crate::budget::MILLISECOND;
use crate::message::{Message, reason};
use crate::rule::{Expr, Function, Op, Rule, Slot};
use crate::syntax::{Binary, Unary};

/// Every length up to this is tested.
const EVERY_LENGTH: usize = 24;
/// Up to this length, a law that does not cover every option needs other evidence.
const COMPUTED_LENGTH: usize = 10;
/// No longer tuple is made.
pub(super) const LONGEST: usize = 1 << 20;
const MOST_CONSTANTS: usize = 16;

impl Tester<'_> {
    pub(super) fn at_each_length(&mut self) -> Tested {
        let (rule, items) = (self.trial.rule, self.extent.items);
        for len in 1..=items.min(EVERY_LENGTH) {
            let effort = if len <= COMPUTED_LENGTH { 3 * MILLISECOND } else { MILLISECOND };
            self.at_length(len, effort, FEW)?;
            let wanted = if len <= COMPUTED_LENGTH { 4 } else { 0 };
            self.demand_evidence(wanted, reason::on_items(len))?;
        }
        let (counts, sums) = length_constants(rule);
        // A sum is reached by the length only when the items are too small to reach it.
        let by_sums = sums.iter().map(|sum| sum / self.extent.reach.max(1));
        let mut critical: Vec<usize> =
            counts.into_iter().chain(by_sums).map(|c| crate::numbers::length(c as u64)).collect();
        critical.retain(|&len| len >= 3 && len < items);
        critical.sort_unstable();
        critical.dedup();
        if critical.len() > MOST_CONSTANTS {
            return doubt(reason::many_lengths());
        }
        critical.into_iter().try_for_each(|len| self.past_length(len))?;
        for constant in constants_of(rule).into_iter().take(MOST_CONSTANTS) {
            self.try_made(2 * MILLISECOND, 200, FEW, |places| places.with_sum_near(constant))?;
            let len = crate::numbers::length(constant as u64 + 1);
            if (EVERY_LENGTH..=items.min(256)).contains(&len) {
                self.at_length(len, 2 * MILLISECOND, FEW)?;
            }
        }
        // These are the lengths that were asked about, or a spread where any may be.
        let longer = if items <= LONGEST {
            vec![items / 2, items - items.min(1), items]
        } else {
            vec![31, 32, 33, 64, 65, 100]
        };
        let mut longer = longer.into_iter().filter(|&len| len > EVERY_LENGTH);
        longer.try_for_each(|len| self.at_length(len, 4 * MILLISECOND, FEW))?;
        self.demand_evidence(0, Message::EMPTY)
    }

    /// The step must be seen to hold just past a length that the rule names.
    fn past_length(&mut self, constant: usize) -> Tested {
        const WANTED: u32 = 8;
        let (meter, items) = (self.trial.meter, self.extent.items);
        let deadline = meter.spent() + 300 * MILLISECOND;
        self.settled = 0;
        while constant < LONGEST && self.settled < WANTED && meter.spent() < deadline {
            self.at_length(constant + 1, 4 * MILLISECOND, MANY)?;
        }
        if self.settled < WANTED {
            let len = constant + 1;
            return doubt(reason::untestable_length(len));
        }
        let multiples = (1..=4).flat_map(|times| (0..3).map(move |more| times * constant + more));
        let mut lengths = multiples.filter(|&len| len > EVERY_LENGTH && len <= items.min(LONGEST));
        lengths.try_for_each(|len| self.at_length(len, 2 * MILLISECOND, FEW))
    }

    fn at_length(&mut self, len: usize, effort: u64, quota: u64) -> Tested {
        self.try_made(effort, 16 << len.min(8), quota, |places| places.small_tuple(len))
    }
}

/// What a number in a rule measures.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    /// A length, a place in a sequence, or a count of items.
    Count,
    /// A sum of items.
    Sum,
}

/// The constants that a rule relates to counts, and those that it relates to sums.
fn length_constants(rule: &Rule) -> (Vec<i64>, Vec<i64>) {
    let [counts, sums] = [Unit::Count, Unit::Sum].map(|unit| {
        let mut flow = Flow { unit, slots: FxHashSet::default(), constants: Vec::new() };
        // Each pass carries the unit through one more variable.
        let mut known = usize::MAX;
        while std::mem::replace(&mut known, flow.slots.len()) != flow.slots.len() {
            flow.constants.clear();
            parts_of(rule).for_each(|root| root.walk(&mut |part| flow.visit(part)));
        }
        flow.constants
    });
    (counts, sums)
}

/// Finds the numbers that are added to, compared with, or bounded by a number of one unit.
struct Flow {
    unit: Unit,
    slots: FxHashSet<Slot>,
    constants: Vec<i64>,
}

impl Flow {
    fn visit(&mut self, part: &Expr) {
        let counts = self.unit == Unit::Count;
        match (&part.op, &part.args[..]) {
            (Op::Index | Op::Slice(_), [_, places @ ..]) if counts => {
                places.iter().for_each(|place| self.mark(place));
            }
            (Op::Call(Function::Put), [_, place, _]) if counts => self.mark(place),
            (Op::Binary(Binary::Multiply), sides) if counts && !part.is_number() => {
                sides.iter().filter(|side| side.is_number()).for_each(|times| self.mark(times));
            }
            (Op::For(pattern), [items]) if items.op == Op::Call(Function::Runs) && counts => {
                self.slots.extend(pattern.slots().last());
            }
            (Op::For(pattern), [items])
                if pattern.slots().iter().any(|slot| self.slots.contains(slot))
                    || self.has(items) =>
            {
                self.slots.extend(pattern.slots());
                self.mark(items);
            }
            (Op::Compare(_), sides) if sides.iter().any(|side| self.has(side)) => {
                sides.iter().for_each(|side| self.mark(side));
            }
            _ if self.has(part) => self.mark(part),
            _ => {}
        }
    }

    fn has(&self, part: &Expr) -> bool {
        match (&part.op, &part.args[..]) {
            (Op::Var(slot), _) => self.slots.contains(slot),
            (Op::Call(Function::Len | Function::Count | Function::Mex), _) => {
                self.unit == Unit::Count
            }
            (Op::Call(Function::Sum), [items]) => (self.unit == Unit::Count) == is_count(items),
            _ => operands(part).iter().any(|operand| self.has(operand)),
        }
    }

    fn mark(&mut self, part: &Expr) {
        match &part.op {
            Op::Var(slot) if *slot > 0 => drop(self.slots.insert(*slot)),
            Op::Int(number) => self.constants.push(number.saturating_abs()),
            Op::Const(value) => {
                self.constants.extend(value.numbers().iter().map(|n| n.saturating_abs()))
            }
            _ => operands(part).iter().for_each(|operand| self.mark(operand)),
        }
    }
}

/// The arguments that have the unit of the result.
fn operands(part: &Expr) -> &[Expr] {
    use Function::{Abs, Gcd, Isqrt, Lcm, Max, Min};
    match &part.op {
        Op::Binary(_) if !part.is_number() => &[],
        Op::Binary(Binary::ShiftRight) => &part.args[..1],
        Op::Binary(_) | Op::Unary(Unary::Negate | Unary::Invert) | Op::Range | Op::List => {
            &part.args
        }
        Op::Call(Min | Max | Abs | Gcd | Lcm | Isqrt) => &part.args,
        Op::If => &part.args[1..],
        Op::Comprehension(_) => &part.args[part.args.len() - 1..],
        _ => &[],
    }
}

/// Whether the sum of a sequence grows only with its length.
fn is_count(items: &Expr) -> bool {
    fn is_bounded(item: &Expr) -> bool {
        match (&item.op, &item.args[..]) {
            (
                Op::Int(_) | Op::Compare(_) | Op::Unary(Unary::Not) | Op::Call(Function::IsPrime),
                _,
            ) => true,
            (Op::Binary(Binary::Remainder), [_, modulus]) => is_bounded(modulus),
            (Op::Binary(Binary::BitAnd) | Op::Call(Function::Min), sides) => {
                sides.iter().any(is_bounded)
            }
            (Op::If, [_, branches @ ..]) | (Op::And | Op::Or | Op::Binary(_), branches) => {
                branches.iter().all(is_bounded)
            }
            _ => false,
        }
    }
    matches!((&items.op, items.args.last()), (Op::Comprehension(_), Some(item)) if is_bounded(item))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::{Budget, Meter};

    #[test]
    fn constants_are_told_apart_by_what_they_measure() {
        let text = "state h...; move put(h, i, h[i] - t) for i in 0..min(len(h), 12) - 1 \
            for t in 1..1000 if sum(h) > 70 and sum(x == 5 for x in h) != 30; \
            move h[t:] for t in 3..9 if h[0] < 500";
        let rule = Rule::read("rule", text, &[], &Meter::new(&Budget::default())).unwrap();
        let (counts, sums) = length_constants(&rule);
        let large = |constants: Vec<i64>| {
            Vec::from_iter(std::collections::BTreeSet::from_iter(constants).split_off(&3))
        };
        assert_eq!((large(counts), large(sums)), (vec![3, 9, 12, 30], vec![70]));
    }
}
