//! The comparisons that the bank's terms give, each as the set of the probes at which it holds.

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::term::{Op, Term};
use super::bank::{Bank, Node, Step};
use super::lanes::{self, Column, LANES, Set};
use crate::error::Result;

/// A term of at most this cost is compared with more constants.
const CHEAP: u32 = 3;
/// So many of the cheapest terms are compared with every other.
const SMALL: usize = 32;
const MOST_RELATIONS: usize = 3000;

#[derive(Clone, Copy)]
enum Test {
    /// A term and a constant.
    Level(usize, Op, i32),
    /// A term, a modulus and a remainder.
    Rest(usize, i32, i32),
    Between(usize, Op, usize),
    /// A remainder by a term is the greatest that there is.
    IsLastRest(usize, usize),
}

pub(super) struct Condition {
    pub holds: Set,
    pub cost: u32,
    test: Test,
}

/// The cheapest first. No two hold at the same probes, or at just the others.
pub(super) struct Conditions(pub Vec<Condition>);

impl Conditions {
    pub fn of(bank: &Bank, target: &Column, is_outcome: bool) -> Result<Self> {
        let mut list = Vec::new();
        for (id, (entry, column)) in bank.entries.iter().zip(&bank.columns).enumerate() {
            let before = list.len();
            let mut add =
                |more, test, holds| list.push(Condition { holds, cost: entry.cost + more, test });
            add(0, Test::Level(id, Op::Equal, 0), Set::of(|lane| column[lane] == 0));
            add(1, Test::Rest(id, 2, 0), Set::of(|lane| column[lane] & 1 == 0));
            if entry.least < 0 {
                add(0, Test::Level(id, Op::Above, 0), Set::of(|lane| column[lane] > 0));
            }
            if let Node::Binary(Op::Mod, _, by) = entry.node {
                let holds = Set::of(|lane| column[lane] + 1 == bank.columns[by][lane]);
                add(1, Test::IsLastRest(id, by), holds);
            }
            let is_seed = matches!(entry.node, Node::Seed(_));
            for level in 1..=if entry.cost <= CHEAP { 3 } else { i32::from(is_seed) } {
                let more = 1 + u32::from(level > 2);
                add(more, Test::Level(id, Op::Equal, level), Set::of(|lane| column[lane] == level));
                add(more, Test::Level(id, Op::Above, level), Set::of(|lane| column[lane] > level));
            }
            let moduli = bank.steps.iter().filter(|_| entry.cost <= CHEAP);
            for &(step, more) in moduli {
                let Step::With(Op::Mod, by @ 3..) = step else { continue };
                let mut rests = [0; LANES];
                step.apply(column, &mut rests);
                for rest in 0..by.min(8) {
                    add(more + 1, Test::Rest(id, by, rest), Set::of(|lane| rests[lane] == rest));
                }
            }
            bank.meter.spend(((list.len() - before) * (LANES + 150)) as u64)?;
        }
        if is_outcome {
            let lost = Set::of(|lane| target[lane] == 0).and(bank.all);
            for side in [lost, bank.all.without(lost)] {
                relations(bank, side, &mut list)?;
            }
        }
        list.sort_by_key(|condition| condition.cost);
        let mut seen = FxHashSet::from_iter([Set::default()]);
        list.retain(|condition| seen.insert(condition.holds.side_in(bank.all)));
        Ok(Self(list))
    }
}

/// Adds the equations and inequalities between two terms that hold all over `side`.
fn relations(bank: &Bank, side: Set, list: &mut Vec<Condition>) -> Result<()> {
    let inside = Vec::from_iter(side.lanes());
    let outside = Vec::from_iter(bank.all.without(side).lanes().take(16));
    let (mut firsts, end) = (FxHashMap::default(), list.len() + MOST_RELATIONS);
    for (id, own) in bank.columns.iter().enumerate() {
        bank.meter.spend((200 + 30 * SMALL) as u64)?;
        let mut add = |a: usize, op, b: usize| {
            let (left, right) = (&bank.columns[a], &bank.columns[b]);
            let holds = |lane: usize| {
                if op == Op::Equal { left[lane] == right[lane] } else { left[lane] <= right[lane] }
            };
            // One that holds nearly everywhere says nothing of this side.
            if list.len() < end
                && inside.iter().take(4).all(|&lane| holds(lane))
                && outside.iter().filter(|&&lane| !holds(lane)).count() >= 3
                && inside.iter().all(|&lane| holds(lane))
            {
                let cost = bank.entries[a].cost + bank.entries[b].cost + 1;
                list.push(Condition { holds: Set::of(holds), cost, test: Test::Between(a, op, b) });
            }
        };
        let start = Vec::from_iter(inside.iter().take(48).map(|&lane| own[lane]));
        if let Some(digest) = lanes::digest(&start) {
            add(*firsts.entry(digest).or_insert(id), Op::Equal, id);
        }
        for small in 0..SMALL.min(id) {
            add(small, Op::AtMost, id);
            add(id, Op::AtMost, small);
        }
    }
    Ok(())
}

/// A comparison of a condition with another, or with a parity, is plain logic.
fn compared(a: Term, op: Op, b: Term) -> Term {
    let truth = |term: &Term| match term {
        Term::Binary(Op::Mod, _, by) if **by == Term::Int(2) => Some(term.with(Op::Equal, 1)),
        _ => term.is_condition().then(|| term.clone()),
    };
    match (op, truth(&a).zip(truth(&b)).filter(|_| a.is_condition() || b.is_condition())) {
        (Op::AtMost, Some((a, b))) => a.negated().with(Op::Or, b),
        (Op::Above, Some((a, b))) => a.with(Op::And, b.negated()),
        _ => a.with(op, b),
    }
}

impl Condition {
    pub fn term(&self, bank: &Bank) -> Term {
        match self.test {
            Test::Level(id, op, level) => match (bank.term(id), level) {
                (Term::Binary(Op::Sub, a, b), 0) => compared(*a, op, *b),
                (Term::Binary(Op::Distance | Op::Xor, a, b), 0) if op == Op::Equal => {
                    a.with(op, *b)
                }
                (test, 0) if op == Op::Equal && test.is_condition() => test.negated(),
                (term, _) => term.with(op, i64::from(level)),
            },
            Test::Rest(id, by, rest) => {
                bank.term(id).with(Op::Mod, i64::from(by)).with(Op::Equal, i64::from(rest))
            }
            Test::Between(a, op, b) => compared(bank.term(a), op, bank.term(b)),
            Test::IsLastRest(id, by) => {
                let last = match bank.term(by) {
                    Term::Binary(Op::Add, last, one) if *one == Term::Int(1) => *last,
                    divisor => divisor.with(Op::Sub, 1),
                };
                bank.term(id).with(Op::Equal, last)
            }
        }
    }
}
