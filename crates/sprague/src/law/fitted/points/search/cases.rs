//! Terms that are right at some of the probes, joined by a small tree of conditions.
//!
//! A branch either *peels* off the probes that one answer settles, or *splits* on a cheap condition
//! and solves both sides anew. The idea is that of Alur, Radhakrishna and Udupa's EUSolver.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::term::{Op, Term};
use super::Candidate;
use super::bank::Bank;
use super::conditions::Conditions;
use super::lanes::{Column, LANES, Set};
use crate::error::Result;
use crate::law::sample::Point;

/// The peels and the splits on the way to a leaf, for each shape of tree in turn.
const SHAPES: [(u8, u8); 8] = [(0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (4, 0), (2, 1), (1, 2)];
/// So many probes must lie on each side of a branch.
const LEAST_SIDE: u32 = 6;
/// A unit of cost is worth this many probes.
const PROBES_A_COST: i32 = 4;
const WITNESSES: usize = 2000;
const MOST_SPLITS: usize = 16;
/// One of two conditions that agree is among so many of the cheapest.
const MOST_PAIRED: usize = 3000;
/// The conditions in a cover, those that it is chosen from, and the witnesses that rank them.
const LONGEST_COVER: usize = 5;
const MOST_COVERING: usize = 800;
const JURY: usize = 24;

/// A condition or its opposite, with the probes in question at which it holds.
#[derive(Clone, Copy)]
struct Literal {
    index: usize,
    is_negated: bool,
    holds: Set,
}

/// A constant or a term of the bank, with the probes at which it is right.
#[derive(Clone, Copy)]
struct Answer {
    right: Set,
    cost: u32,
    value: Result<usize, i64>,
}

pub(super) struct Cases<'c> {
    bank: &'c Bank<'c>,
    conditions: &'c Conditions,
    is_outcome: bool,
    /// The cheapest first. For outcomes they are 1 for the lost probes and 0 for the won ones.
    answers: Vec<Answer>,
    solved: FxHashMap<(Set, u8, u8), Option<Candidate>>,
    peels: FxHashMap<Set, Vec<(Literal, Answer)>>,
    /// For each branch, further points that take it. Among so many conditions some always peel the
    /// probes by chance, and these points tell.
    witnesses: FxHashMap<Set, Vec<&'c Point>>,
}

impl<'c> Cases<'c> {
    pub fn new(
        bank: &'c Bank,
        conditions: &'c Conditions,
        target: &Column,
        is_outcome: bool,
        points: &[&'c Point],
    ) -> Result<Self> {
        let constant = |cell: i32, value| Answer {
            right: Set::of(|lane| target[lane] == cell).and(bank.all),
            cost: u32::from(!is_outcome),
            value: Err(value),
        };
        let mut answers = Vec::from([constant(0, 1), constant(1, 0)]);
        if !is_outcome {
            answers = Vec::from_iter((0..6).map(|cell| constant(cell, cell.into())));
            let mut seen = FxHashSet::from_iter(answers.iter().map(|answer| answer.right));
            for (id, column) in bank.columns.iter().enumerate() {
                bank.meter.spend(LANES as u64 + 100)?;
                let right = Set::of(|lane| column[lane] == target[lane]).and(bank.all);
                if right.len() >= 2 * LEAST_SIDE && seen.insert(right) {
                    answers.push(Answer { right, cost: bank.entries[id].cost, value: Ok(id) });
                }
            }
        }
        let (solved, peels) = Default::default();
        let rng = &mut fastrand::Rng::with_seed(2);
        // The first points are the smallest, where most exceptions lie.
        let draw = |_| points[rng.usize(..points.len()) >> (2 * rng.u32(..4))];
        let witnesses = FxHashMap::from_iter([(bank.all, (0..WITNESSES).map(draw).collect())]);
        Ok(Self { bank, conditions, is_outcome, answers, solved, peels, witnesses })
    }

    pub fn simplest(&mut self, may_branch: bool) -> Result<Option<Candidate>> {
        for (peels, splits) in &SHAPES[..if may_branch { SHAPES.len() } else { 1 }] {
            if let found @ Some(_) = self.solve(self.bank.all, *peels, *splits)? {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// An outcome as a list of reasons, of which any one is enough. A rare reason has too few probes
    /// for a branch, so the witnesses that are left choose the next one.
    pub fn cover(&self, is_lost: bool) -> Result<Option<Candidate>> {
        let (all, answer) = (self.bank.all, self.answers[usize::from(!is_lost)]);
        let mut left = self.witnesses[&all].clone();
        left.retain(|point| (point.cell == 0) == is_lost);
        let literals = self.within(all, answer.right)?.into_iter().take(MOST_COVERING);
        let mut reasons = Vec::from_iter(literals.map(|it| (it, self.literal(it))));
        let mut chosen: Vec<Candidate> = Vec::new();
        while !left.is_empty() && chosen.len() < LONGEST_COVER {
            let jury = &left[..left.len().min(JURY)];
            let work: u64 = reasons.iter().map(|(_, (_, test))| test.work(4)).sum();
            self.bank.meter.spend(work * jury.len() as u64)?;
            let votes =
                |test: &Term| jury.iter().filter(|it| test.at(&it.state) == Some(1)).count();
            reasons.sort_by_cached_key(|(_, (cost, test))| (votes(test), Reverse(*cost)));
            let (cost, test) = loop {
                match reasons.pop().filter(|(_, (_, test))| votes(test) > 0) {
                    Some((literal, reason)) if self.is_borne_out(all, literal, answer)? => {
                        break reason;
                    }
                    Some(_) => {}
                    None => return Ok(None),
                }
            };
            left.retain(|point| test.at(&point.state) != Some(1));
            chosen.push((cost, test));
        }
        let any = chosen.into_iter().reduce(|(a, x), (b, y)| (a + b + 1, x.with(Op::Or, y)));
        let any = any.filter(|_| left.is_empty());
        Ok(any.map(|(cost, any)| (cost, if is_lost { any } else { any.negated() })))
    }

    fn solve(&mut self, probes: Set, peels: u8, splits: u8) -> Result<Option<Candidate>> {
        self.bank.meter.spend(200)?;
        if let Some(known) = self.solved.get(&(probes, peels, splits)) {
            return Ok(known.clone());
        }
        let best = match (peels, splits) {
            (0, 0) => self.leaf(probes)?,
            _ if let found @ Some(_) = self.solve(probes, 0, 0)? => found,
            _ => self.branch(probes, peels, splits)?,
        };
        // A term must say less than the probes that it settles.
        let best = best.filter(|(cost, _)| 2 * cost <= probes.len());
        self.solved.insert((probes, peels, splits), best.clone());
        Ok(best)
    }

    fn branch(&mut self, probes: Set, peels: u8, splits: u8) -> Result<Option<Candidate>> {
        let mut found = Vec::new();
        let breadth = match (peels, splits) {
            (0, _) => 0,
            _ if probes == self.bank.all => 6,
            (1, 0) => 3,
            _ => 2,
        };
        for (literal, answer) in self.best_peels(probes, breadth)? {
            self.divide(probes, literal)?;
            if let Some(rest) = self.solve(probes.without(literal.holds), peels - 1, splits)? {
                found.push(self.choice(literal, self.answer(answer), rest));
            }
            if splits > 0 && !found.is_empty() {
                return Ok(found.pop());
            }
        }
        let sides =
            self.conditions.0.iter().enumerate().take_while(|(_, it)| it.cost <= 4 && splits > 0);
        let mut seen = FxHashSet::default();
        let sides = sides.map(|(index, it)| Literal {
            index,
            is_negated: false,
            holds: it.holds.and(probes),
        });
        let sides = sides.filter(|it| {
            let side = it.holds.len().min(probes.len() - it.holds.len());
            side >= 2 * LEAST_SIDE && seen.insert(it.holds.side_in(probes))
        });
        for literal in Vec::from_iter(sides.take(MOST_SPLITS)) {
            self.divide(probes, literal)?;
            // The larger side is the likelier to fail.
            let sides = [literal.holds, probes.without(literal.holds)];
            let larger = usize::from(sides[1].len() > sides[0].len());
            if self.solve(sides[larger], peels, splits - 1)?.is_some()
                && let Some(yes) = self.solve(sides[0], peels, splits - 1)?
                && let Some(no) = self.solve(sides[1], peels, splits - 1)?
            {
                found.push(self.choice(literal, yes, no));
            }
        }
        Ok(found.into_iter().min_by_key(|(cost, _)| *cost))
    }

    /// Hands the witnesses of a branch on to its two sides.
    fn divide(&mut self, probes: Set, literal: Literal) -> Result<()> {
        let sides = [literal.holds, probes.without(literal.holds)];
        if !sides.iter().all(|side| self.witnesses.contains_key(side)) {
            let (test, points) =
                (self.literal(literal).1, self.witnesses.get(&probes).into_iter().flatten());
            let (yes, no): (Vec<_>, Vec<_>) =
                points.partition(|point| test.at(&point.state) == Some(1));
            self.bank.meter.spend(test.work(4) * (yes.len() + no.len()) as u64)?;
            self.witnesses.extend(sides.into_iter().zip([yes, no]));
        }
        Ok(())
    }

    /// Whether the answer is right at every witness that the literal peels off.
    fn is_borne_out(&self, probes: Set, literal: Literal, answer: Answer) -> Result<bool> {
        let (test, value) = (self.literal(literal).1, self.answer(answer).1);
        let is_wrong = |point: &&Point| {
            let cell = if self.is_outcome { (point.cell == 0).into() } else { point.cell };
            test.at(&point.state) == Some(1) && value.at(&point.state) != Some(cell.into())
        };
        let points = self.witnesses.get(&probes).map_or(&[][..], Vec::as_slice);
        let first = points.iter().position(is_wrong);
        self.bank.meter.spend(300 + test.work(4) * first.unwrap_or(points.len()) as u64)?;
        Ok(first.is_none())
    }

    fn answer(&self, answer: Answer) -> Candidate {
        (answer.cost, answer.value.map_or_else(Term::Int, |id| self.bank.term(id)))
    }

    fn literal(&self, Literal { index, is_negated, .. }: Literal) -> Candidate {
        let condition = &self.conditions.0[index];
        let term = condition.term(self.bank);
        (condition.cost, if is_negated { term.negated() } else { term })
    }

    fn choice(
        &self,
        literal: Literal,
        (first, yes): Candidate,
        (second, no): Candidate,
    ) -> Candidate {
        let (cost, test) = self.literal(literal);
        let term = match (yes, no) {
            (yes, no) if !self.is_outcome => Term::If(Box::new([test, yes, no])),
            (Term::Int(1), no) => test.with(Op::Or, no),
            (Term::Int(_), no) => test.negated().with(Op::And, no),
            (yes, Term::Int(1)) => test.negated().with(Op::Or, yes),
            (yes, Term::Int(_)) => test.with(Op::And, yes),
            (yes, no) => test.with(Op::And, yes).with(Op::Or, test.negated().with(Op::And, no)),
        };
        (cost + first + second + 1, term)
    }

    /// One answer, or for outcomes one condition or two.
    fn leaf(&self, probes: Set) -> Result<Option<Candidate>> {
        self.bank.meter.spend(3 * self.answers.len() as u64)?;
        let answer = self.answers.iter().find(|answer| probes.without(answer.right).is_empty());
        if answer.is_some() || !self.is_outcome {
            return Ok(answer.map(|answer| self.answer(*answer)));
        }
        let mut found: Vec<Candidate> = Vec::new();
        for (side, is_lost) in [(self.answers[0].right, true), (self.answers[1].right, false)] {
            let (side, within) = (side.and(probes), self.within(probes, side)?);
            let mut keep = |(cost, term): Candidate| {
                found.push((cost, if is_lost { term } else { term.negated() }))
            };
            let covering = |left: Set| within.iter().find(|it| left.without(it.holds).is_empty());
            if let Some(only) = covering(side) {
                keep(self.literal(*only));
            }
            // One of two holds at half the side or more.
            let wide =
                within.iter().filter(|it| 2 * it.holds.len() >= side.len() && it.holds != side);
            for first in wide.take(24) {
                self.bank.meter.spend(3 * within.len() as u64)?;
                if let Some(second) = covering(side.without(first.holds)) {
                    let [(a, first), (b, second)] = [first, second].map(|it| self.literal(*it));
                    keep((a + b + 1, first.with(Op::Or, second)));
                }
            }
        }
        if found.is_empty() {
            found.extend(self.equivalence(probes)?);
        }
        // The rarer outcome is what bears a condition out.
        let lost = self.answers[0].right.and(probes).len();
        let rarer = lost.min(probes.len() - lost);
        Ok(found.into_iter().min_by_key(|(cost, _)| *cost).filter(|(cost, _)| *cost <= rarer + 2))
    }

    /// Lost where two conditions agree.
    fn equivalence(&self, probes: Set) -> Result<Option<Candidate>> {
        let (lost, mut firsts) = (self.answers[0].right, FxHashMap::default());
        for (index, condition) in self.conditions.0.iter().enumerate() {
            self.bank.meter.spend(12)?;
            let holds = condition.holds;
            if index < MOST_PAIRED {
                firsts.entry(holds.side_in(probes)).or_insert(index);
            }
            if let Some(&other) = firsts.get(&holds.xor(lost).side_in(probes)) {
                let is_negated =
                    holds.xor(self.conditions.0[other].holds).xor(lost).and(probes).is_empty();
                let (a, first) = self.literal(Literal { index: other, is_negated: false, holds });
                let (b, second) = self.literal(Literal { index, is_negated, holds });
                return Ok(Some((a + b + 2, first.with(Op::Iff, second))));
            }
        }
        Ok(None)
    }

    /// The literals that hold at some of `probes`, and only at those in `right`.
    fn within(&self, probes: Set, right: Set) -> Result<Vec<Literal>> {
        self.bank.meter.spend(5 * self.conditions.0.len() as u64)?;
        let (wrong, mut literals) = (probes.without(right), Vec::new());
        for (index, condition) in self.conditions.0.iter().enumerate() {
            let (holds, is_negated) = match condition.holds {
                holds if wrong.and(holds).is_empty() => (probes.and(holds), false),
                holds if wrong.without(holds).is_empty() => (probes.without(holds), true),
                _ => continue,
            };
            literals.extend((!holds.is_empty()).then_some(Literal { index, is_negated, holds }));
        }
        self.bank.meter.spend(15 * literals.len() as u64)?;
        Ok(literals)
    }

    fn best_peels(&mut self, probes: Set, count: usize) -> Result<Vec<(Literal, Answer)>> {
        if count > 0 && !self.peels.contains_key(&probes) {
            let merit = |settled: Set, cost: u32| {
                Reverse(settled.len() as i32 - PROBES_A_COST * cost as i32)
            };
            self.bank.meter.spend(30 * self.answers.len() as u64)?;
            let (constants, terms) = self.answers.split_at(self.answers.len().min(6));
            let mut terms = terms.to_vec();
            terms.sort_by_cached_key(|answer| merit(answer.right.and(probes), 2 * answer.cost));
            let mut peels = Vec::new();
            for answer in constants.iter().chain(terms.iter().take(10)) {
                if answer.right.and(probes).len() >= LEAST_SIDE {
                    let within = self.within(probes, answer.right)?.into_iter();
                    peels.extend(
                        within.filter(|it| it.holds.len() >= LEAST_SIDE).map(|it| (it, *answer)),
                    );
                }
            }
            let cost = |literal: &Literal, answer: &Answer| {
                self.conditions.0[literal.index].cost + answer.cost
            };
            peels.sort_by_cached_key(|(literal, answer)| {
                merit(literal.holds, cost(literal, answer))
            });
            let mut seen = FxHashSet::default();
            let peels = peels.into_iter().filter(|(literal, _)| seen.insert(literal.holds));
            let mut best = Vec::new();
            for (literal, answer) in peels.take(1500) {
                // Each is of use only if it settles more than those before it.
                let is_new =
                    |(other, _): &(Literal, _)| !literal.holds.without(other.holds).is_empty();
                if best.len() < 6
                    && best.iter().all(is_new)
                    && self.is_borne_out(probes, literal, answer)?
                {
                    best.push((literal, answer));
                }
            }
            self.peels.insert(probes, best);
        }
        Ok(self.peels.get(&probes).into_iter().flatten().take(count).copied().collect())
    }
}
