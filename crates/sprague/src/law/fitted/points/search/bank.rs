//! Terms by rising cost, of which one is kept for each column of values.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::super::term::{Op, Term, Unary};
use super::lanes::{self, Column, LANES, Set};
use super::seeds::Seeds;
use crate::budget::{Lease, Meter};
use crate::error::Result;
use crate::law::sample::Point;
use crate::message::part;

const HIGHEST_COST: u32 = 9;
/// The lower bound of a term that may be negative.
pub(super) const SIGNED: i32 = -1;

/// Each operator with its cost, the costliest operand that it takes, and whether order matters.
const OPERATORS: [(Op, u32, u32, bool); 13] = [
    (Op::Add, 1, 9, false),
    (Op::Sub, 1, 9, true),
    (Op::Xor, 1, 9, false),
    (Op::Min, 1, 9, false),
    (Op::Max, 1, 9, false),
    (Op::Mod, 1, 9, true),
    (Op::Div, 1, 9, true),
    (Op::BitOr, 1, 9, false),
    (Op::BitAnd, 1, 9, false),
    (Op::Distance, 2, 9, false),
    (Op::Mul, 2, 9, false),
    (Op::Gcd, 2, 2, false),
    (Op::NimProduct, 3, 1, false),
];

/// What may be done to one term.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Unary(Unary),
    With(Op, i32),
}

#[derive(Clone, Copy)]
pub(super) enum Node {
    Seed(usize),
    Step(Step, usize),
    Binary(Op, usize, usize),
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub node: Node,
    pub cost: u32,
    /// A sure lower bound. It keeps a term from dividing by 0 at a state that is no probe.
    pub least: i32,
}

pub(super) struct Bank<'b> {
    seeds: &'b Seeds,
    /// The cheapest first.
    pub entries: Vec<Entry>,
    pub columns: Vec<Column>,
    pub steps: Vec<(Step, u32)>,
    /// The lanes that hold different probes.
    pub all: Set,
    seen: FxHashSet<u64>,
    size: usize,
    /// How many terms were evaluated on all the probes.
    pub evaluated: u64,
    pub meter: &'b Meter,
    _lease: Lease,
}

/// The lower bound of `a op b`, unless the operands' bounds leave it without a value.
pub(super) fn least_of(op: Op, a: i32, b: i32) -> Option<i32> {
    let are_natural = a >= 0 && b >= 0;
    Some(match op {
        Op::Add if are_natural => a + b,
        Op::Add | Op::Sub => SIGNED,
        Op::Distance => 0,
        Op::Min => a.min(b),
        Op::Max => a.max(b),
        Op::Mod if b > 0 => 0,
        Op::Div if b > 0 => a.min(0),
        Op::Div | Op::Mod => return None,
        _ if !are_natural => return None,
        Op::Mul => (a * b).min(8),
        Op::BitOr => a.max(b),
        Op::Gcd => a.max(b).min(1),
        _ => 0,
    })
}

impl Step {
    fn all(constants: &[i64]) -> Vec<(Self, u32)> {
        use {Op::*, Unary::*};
        let cheap = [(Add, 1), (Sub, 1), (Mod, 2), (Div, 2), (Mul, 2), (Mod, 3)];
        let dearer =
            [(Div, 3), (Mod, 4), (Div, 4), (Mul, 3), (Min, 1), (Min, 2), (Max, 0), (Xor, 1)];
        let unary = [LowBit, TrailingZeros, BitLength, Popcount, Root, Triangle, TriangularRoot];
        let own = constants.iter().flat_map(|&by| [Mod, Div].map(|op| (op, by as i32)));
        let with = |cost| move |(op, by)| (Self::With(op, by), cost);
        let steps = cheap.map(with(1)).into_iter().chain(dearer.map(with(2)));
        let steps = steps.chain(unary.map(|op| (Self::Unary(op), 2)));
        steps.chain(own.filter(|own| own.1 > 4).map(with(2))).collect()
    }

    pub fn least(self, least: i32) -> Option<i32> {
        match self {
            Self::With(Op::Sub, by) => Some((least - by).max(SIGNED)),
            Self::With(op, by) => least_of(op, least, by),
            Self::Unary(Unary::TrailingZeros) => (least > 0).then_some(0),
            Self::Unary(_) => (least >= 0).then_some(least.min(1)),
        }
    }

    pub fn apply(self, operand: &[i32], out: &mut [i32]) {
        match self {
            Self::Unary(op) => lanes::unary(op, operand, out),
            Self::With(op, by) => {
                for (operand, out) in operand.chunks(32).zip(out.chunks_mut(32)) {
                    lanes::binary(op, operand, &[by; 32], out);
                }
            }
        }
    }

    pub fn term(self, operand: &Term) -> Term {
        match self {
            Self::Unary(op) => operand.under(op),
            Self::With(Op::Mul, by) => Term::Int(by.into()).with(Op::Mul, operand),
            Self::With(op, by) => operand.with(op, i64::from(by)),
        }
    }
}

impl<'b> Bank<'b> {
    pub fn grow(
        seeds: &'b Seeds,
        probes: &[&Point],
        size: usize,
        meter: &'b Meter,
    ) -> Result<Self> {
        const BYTES: u64 = size_of::<Column>() as u64 + 500;
        let size = size.min((meter.free_memory() / 2 / BYTES) as usize);
        let mut bank = Self {
            seeds,
            entries: Vec::new(),
            columns: Vec::with_capacity(size),
            steps: Step::all(&seeds.constants),
            all: Set::of(|lane| lane < probes.len()),
            seen: FxHashSet::default(),
            size,
            evaluated: 0,
            meter,
            _lease: meter.reserve(part::the_search_for_a_law, size as u64 * BYTES)?,
        };
        let mut levels = vec![Range::default()];
        for cost in 1..=HIGHEST_COST {
            let start = bank.entries.len();
            for (index, seed) in seeds.list.iter().enumerate().filter(|(_, it)| it.cost == cost) {
                meter.spend(seed.term.work(4) * probes.len() as u64)?;
                let column =
                    lanes::column(probes, |point| lanes::narrow(seed.term.at(&point.state)));
                // The seeds are worth more than any term that is made of them.
                bank.size += usize::from(bank.is_full() && bank.size < size + size / 8);
                bank.add(Entry { node: Node::Seed(index), cost, least: seed.least }, &column)?;
            }
            bank.add_pairs(cost, &levels)?;
            bank.add_steps(cost, &levels)?;
            levels.push(start..bank.entries.len());
        }
        Ok(bank)
    }

    fn is_full(&self) -> bool {
        self.entries.len() >= self.size
    }

    fn add(&mut self, entry: Entry, column: &Column) -> Result<()> {
        if !self.is_full() && lanes::digest(column).is_some_and(|digest| self.seen.insert(digest)) {
            self.entries.push(entry);
            self.columns.push(*column);
        }
        self.evaluated += 1;
        self.meter.spend(2 * LANES as u64)
    }

    fn add_steps(&mut self, cost: u32, levels: &[Range<usize>]) -> Result<()> {
        let column = &mut [0; LANES];
        for (step, own) in self.steps.clone().into_iter().filter(|(_, own)| *own < cost) {
            for id in levels[(cost - own) as usize].clone() {
                if let Some(least) = step.least(self.entries[id].least).filter(|_| !self.is_full())
                {
                    step.apply(&self.columns[id], column);
                    self.add(Entry { node: Node::Step(step, id), cost, least }, column)?;
                }
            }
        }
        Ok(())
    }

    /// The operators take turns for each pair, so a level that is cut short has all of them.
    fn add_pairs(&mut self, cost: u32, levels: &[Range<usize>]) -> Result<()> {
        let column = &mut [0; LANES];
        for own in 1..=3 {
            for cheaper in 1..=cost.saturating_sub(own) / 2 {
                let dearer = cost - own - cheaper;
                let operators =
                    Vec::from_iter(OPERATORS.iter().filter(|it| it.1 == own && dearer <= it.2));
                for a in levels[dearer as usize].clone() {
                    for b in levels[cheaper as usize].clone().filter(|&b| b < a) {
                        if self.is_full() {
                            return Ok(());
                        }
                        for &&(op, _, _, is_ordered) in &operators {
                            let orders =
                                if cheaper == dearer { [(b, a), (a, b)] } else { [(a, b), (b, a)] };
                            for &(a, b) in &orders[..1 + usize::from(is_ordered)] {
                                let bounds = (self.entries[a].least, self.entries[b].least);
                                let Some(least) = least_of(op, bounds.0, bounds.1) else {
                                    continue;
                                };
                                lanes::binary(op, &self.columns[a], &self.columns[b], column);
                                self.meter.spend(if matches!(op, Op::Gcd | Op::NimProduct) {
                                    10_000
                                } else {
                                    0
                                })?;
                                self.add(
                                    Entry { node: Node::Binary(op, a, b), cost, least },
                                    column,
                                )?;
                            }
                        }
                    }
                }
            }
        }
        Ok(())
    }

    pub fn term(&self, id: usize) -> Term {
        match self.entries[id].node {
            Node::Seed(index) => self.seeds.list[index].term.clone(),
            Node::Step(step, id) => step.term(&self.term(id)),
            Node::Binary(op, a, b) => self.term(a).with(op, self.term(b)),
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }
}
