//! Grundy values as one term of the bank, or as two that meet in the middle.

use rustc_hash::FxHashMap;

use super::super::term::{Op, Term};
use super::Candidate;
use super::bank::{Bank, Step, least_of};
use super::lanes::{self, Column, LANES, Set};
use crate::error::Result;
use crate::message::part;

/// So many lanes tell columns apart before all are compared.
const GLANCE: usize = 32;
const MOST_FOUND: usize = 32;
/// So many of the cheapest terms are tried as an operand that cannot be looked up.
const SMALL: usize = 12;

/// A term of the bank, perhaps with one more step.
#[derive(Clone, Copy)]
struct Outer {
    id: usize,
    step: Option<Step>,
    cost: u32,
    least: i32,
}

impl Outer {
    fn column(self, bank: &Bank) -> Column {
        let mut column = bank.columns[self.id];
        self.step.inspect(|step| step.apply(&bank.columns[self.id], &mut column));
        column
    }

    fn term(self, bank: &Bank) -> Term {
        let term = bank.term(self.id);
        self.step.map_or(term.clone(), |step| step.term(&term))
    }
}

pub(super) fn joined(bank: &Bank, target: &Column) -> Result<Vec<Candidate>> {
    let outers = outer_terms(bank)?;
    let find = |wanted: &Column| {
        let outer = *outers.get(&lanes::digest(&wanted[..GLANCE])?)?;
        (outer.column(bank) == *wanted).then_some(outer)
    };
    let mut found = Vec::from_iter(find(target).map(|outer| (outer.cost, outer.term(bank))));
    let modulus =
        target.iter().max().map(|most| most + 1).filter(|modulus| (2..=12).contains(modulus));
    // Each is an operator, and how the target and one operand give the other.
    type Undo<'u> = &'u dyn Fn(&[i32], &[i32], &mut [i32]);
    let ways: [(Op, Undo); 5] = [
        (Op::Xor, &|target, own, out| lanes::binary(Op::Xor, target, own, out)),
        (Op::Add, &|target, own, out| lanes::binary(Op::Sub, target, own, out)),
        (Op::Sub, &|target, own, out| lanes::binary(Op::Add, target, own, out)),
        (Op::Distance, &|target, own, out| lanes::binary(Op::Sub, own, target, out)),
        (Op::Mod, &|target, own, out| {
            let rests =
                target.iter().zip(own).map(|(a, b)| (a - b).rem_euclid(modulus.unwrap_or(1)));
            out.iter_mut().zip(rests).for_each(|(out, rest)| *out = rest);
        }),
    ];
    let mut wanted = [0; LANES];
    for (id, (entry, own)) in bank.entries.iter().zip(&bank.columns).enumerate() {
        bank.meter.spend(12 * GLANCE as u64)?;
        for (op, undo) in ways.iter().filter(|way| way.0 != Op::Mod || modulus.is_some()) {
            undo(&target[..GLANCE], &own[..GLANCE], &mut wanted[..GLANCE]);
            let is_there =
                lanes::digest(&wanted[..GLANCE]).is_some_and(|it| outers.contains_key(&it));
            if !is_there || found.len() >= MOST_FOUND {
                continue;
            }
            bank.meter.spend(4 * LANES as u64)?;
            undo(target, own, &mut wanted);
            let Some(other) = find(&wanted) else { continue };
            let (a, b) = (bank.term(id), other.term(bank));
            let term = match (*op, modulus) {
                (Op::Xor, _) if entry.least.min(other.least) < 0 => continue,
                (Op::Sub, _) => b.with(Op::Sub, a),
                (Op::Distance, _) => a.with(Op::Sub, b),
                (Op::Mod, Some(by)) => {
                    let is_reduced = other.step == Some(Step::With(Op::Mod, by));
                    let b = if is_reduced { bank.term(other.id) } else { b };
                    a.with(Op::Add, b).with(Op::Mod, i64::from(by))
                }
                (op, _) => a.with(op, b),
            };
            found.push((entry.cost + other.cost + 1, term));
        }
    }
    if found.is_empty() {
        found.extend(extremes(bank, target)?);
        found.extend(with_small_operand(bank, target)?);
    }
    Ok(found)
}

/// The cheapest term for each start of a column, with the terms one step beyond the bank.
fn outer_terms(bank: &Bank) -> Result<FxHashMap<u64, Outer>> {
    let (mut outers, mut start) = (FxHashMap::<u64, Outer>::default(), [0; GLANCE]);
    let steps = Vec::from_iter([None].into_iter().chain(bank.steps.iter().map(Some)));
    bank.meter.check_room(part::the_search_for_a_law, (bank.len() * steps.len() * 64) as u64)?;
    for (id, (entry, column)) in bank.entries.iter().zip(&bank.columns).enumerate() {
        bank.meter.spend((4 * GLANCE * steps.len()) as u64)?;
        for step in &steps {
            let least = step.map_or(Some(entry.least), |(step, _)| step.least(entry.least));
            let Some(least) = least else { continue };
            start.copy_from_slice(&column[..GLANCE]);
            step.inspect(|(step, _)| step.apply(&column[..GLANCE], &mut start));
            let Some(digest) = lanes::digest(&start) else { continue };
            let cost = entry.cost + step.map_or(0, |(_, cost)| *cost);
            let outer = Outer { id, step: step.map(|(step, _)| *step), cost, least };
            let known = outers.entry(digest).or_insert(outer);
            if cost < known.cost {
                *known = outer;
            }
        }
    }
    Ok(outers)
}

/// The least of two or three terms that are never below the target, or the greatest likewise.
fn extremes(bank: &Bank, target: &Column) -> Result<Vec<Candidate>> {
    let mut found = Vec::new();
    for (op, sign) in [(Op::Min, 1), (Op::Max, -1)] {
        let mut bounds: Vec<(usize, Set)> = Vec::new();
        for (id, column) in bank.columns.iter().enumerate() {
            let holding =
                column.iter().zip(target).take_while(|(a, b)| sign * (*a - *b) >= 0).count();
            bank.meter.spend(10 + 2 * holding as u64)?;
            let ties = (holding == LANES).then(|| Set::of(|lane| column[lane] == target[lane]));
            bounds.extend(ties.map(|ties| (id, ties.and(bank.all))).filter(|it| it.1.len() >= 8));
        }
        let best = |left: Set| {
            let merit = |(id, ties): &&(usize, Set)| {
                ties.and(left).len() as i32 - 3 * bank.entries[*id].cost as i32
            };
            let last = bounds.iter().find(|(_, ties)| left.without(*ties).is_empty());
            last.or_else(|| bounds.iter().rev().max_by_key(merit))
        };
        let firsts = best(bank.all).into_iter().chain(bounds.iter().take(16));
        for &(first, ties) in firsts {
            bank.meter.spend(40 * bounds.len() as u64)?;
            let (mut cost, mut term) = (bank.entries[first].cost, bank.term(first));
            let mut left = bank.all.without(ties);
            for _ in 0..2 {
                let Some(&(id, ties)) = best(left).filter(|_| !left.is_empty()) else { break };
                (cost, term) = (cost + bank.entries[id].cost + 1, term.with(op, bank.term(id)));
                left = left.without(ties);
            }
            found.extend(left.is_empty().then_some((cost, term)));
        }
    }
    Ok(found)
}

fn with_small_operand(bank: &Bank, target: &Column) -> Result<Vec<Candidate>> {
    const FIRST: usize = 6;
    let (mut found, mut out) = (Vec::new(), [0; LANES]);
    for id in 0..bank.len() {
        bank.meter.spend((SMALL * 7 * 3 * FIRST) as u64)?;
        for small in 0..SMALL.min(id) {
            let both = [Op::Mod, Op::Div].map(|op| (op, small, id));
            let ways = [Op::Mod, Op::Div, Op::Mul, Op::BitAnd, Op::BitOr].map(|op| (op, id, small));
            for (op, a, b) in ways.into_iter().chain(both) {
                let mut fits = |lanes: usize| {
                    lanes::binary(op, &bank.columns[a], &bank.columns[b], &mut out[..lanes]);
                    out[..lanes] == target[..lanes]
                };
                let (left, right) = (bank.entries[a], bank.entries[b]);
                if least_of(op, left.least, right.least).is_some() && fits(FIRST) && fits(LANES) {
                    found.push((left.cost + right.cost + 2, bank.term(a).with(op, bank.term(b))));
                }
            }
        }
        if found.len() >= MOST_FOUND {
            break;
        }
    }
    Ok(found)
}
