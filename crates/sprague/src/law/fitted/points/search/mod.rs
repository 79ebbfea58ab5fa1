//! Laws by a search over terms, for one field, several fields and tuples.
//!
//! A `bank` holds terms by rising cost, one for each column of values on a few hundred probes. `values`
//! joins two of them into the wanted column, `conditions` does so for outcomes, and `cases` splits the
//! probes where neither can. A term that then fails at another point makes that point a probe.

mod bank;
mod cases;
mod conditions;
mod items;
mod lanes;
mod seeds;
#[cfg(test)]
mod tests;
mod values;

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::model::Body;
use super::region::{Region, fit_around};
use super::term::Term;
use crate::budget::{MILLISECOND, Meter};
use crate::clock::Instant;
use crate::error::{Result, unless_faulty};
use crate::law::fitted::Guesses;
use crate::law::sample::{Point, Points};
use crate::measure::Measure;
use crate::rule::Evaluator;
use crate::values::UNKNOWN;
use bank::Bank;
use cases::Cases;
use conditions::Conditions;
use lanes::LANES;
use seeds::Seeds;

/// The terms in a first bank, which is enough for most laws, and in a full one.
const BANKS: [usize; 2] = [1500, 24_000];
/// How often a bank is built again with the points at which its terms failed.
const ROUNDS: usize = 5;
const SPARE_LANES: usize = 64;
const MOST_REGIONS: usize = 3;
/// The work for a tree of cases. Each leaf of outcomes is a search of its own.
const EFFORT_FOR_CASES: [u64; 2] = [100 * MILLISECOND, 400 * MILLISECOND];
const EFFORT_FOR_COVER: u64 = 60 * MILLISECOND;
/// A unit of cost picks one of about eight terms. The points that the search never saw must hold
/// three times as many bits as that.
const BITS_A_COST: f64 = 9.0;
const LEAST_BITS: f64 = 60.0;

/// A term and its cost.
type Candidate = (u32, Term);

/// The terms that were evaluated on all the probes, and the time for that.
#[derive(Default)]
pub(in crate::law) struct Tally {
    pub terms: Cell<u64>,
    pub seconds: Cell<f64>,
}

pub(in crate::law) fn fit(
    sample: &Points,
    typical: Option<[i64; 3]>,
    tally: &Tally,
) -> Result<Guesses> {
    let mut regions = 0;
    fit_around(sample, typical.as_ref().map(|state| &state[..]), |region| {
        regions += 1;
        if regions > MOST_REGIONS || !region.has_only_values() {
            return Ok(());
        }
        let Region { subject, points, core, .. } = &*region;
        let is_outcome = subject.measure == Measure::Outcome;
        let mut terms = items::xor_of_items(region, tally)?;
        if terms.is_empty() {
            let seeds = &Seeds::of(region)?;
            let is_tuple = subject.rule.arity().is_none();
            let core = if subject.rule.tail().is_empty() { &core[..] } else { &[] };
            terms =
                Search { seeds, points, core, is_outcome, is_tuple, tally, meter: subject.meter }
                    .run()?;
        }
        for term in terms {
            let body = body_of(term, is_outcome);
            if is_total(&body, region)? {
                region.offer_searched(body)?;
            }
        }
        Ok(())
    })
}

fn body_of(term: Term, is_outcome: bool) -> Body {
    if is_outcome { Body::LostWhen(term) } else { Body::Value(term) }
}

/// Whether the law has a value at random states of the region. A program would not notice a lack.
fn is_total(body: &Body, region: &Region) -> Result<bool> {
    let (rule, meter) = (region.subject.rule, region.subject.meter);
    let (mut evaluator, rng) = (Evaluator::new(rule, meter), &mut fastrand::Rng::with_seed(5));
    for _ in 0..1000 {
        let len = rule.arity().unwrap_or_else(|| rng.usize(1..12) + rule.tail().len());
        let mut state = Vec::from_iter((0..len).map(|_| rng.i64(0..1 << 16) >> rng.u32(..=17)));
        meter.spend(100 + body.work(len))?;
        if rule.has_memory() && rng.bool() {
            state.truncate(rule.given_part(&state).len());
            unless_faulty(evaluator.add_defaults(&mut state))?;
        }
        let is_core = rule.arity().is_some() && state.iter().all(|&field| field <= 2);
        if state.len() == len
            && !is_core
            && body.cell(&state) == UNKNOWN
            && region.covers(&state)
            && unless_faulty(evaluator.is_valid(&state))? == Some(true)
        {
            return Ok(false);
        }
    }
    Ok(true)
}

struct Search<'s> {
    seeds: &'s Seeds,
    points: &'s [&'s Point],
    /// A few of these may be exceptions.
    core: &'s [&'s Point],
    is_outcome: bool,
    is_tuple: bool,
    tally: &'s Tally,
    meter: &'s Meter,
}

impl<'s> Search<'s> {
    /// The cheapest terms that fit every point, and that the points bear out.
    fn run(&self) -> Result<Vec<Term>> {
        let bits = self.bits()?;
        let mut probes = self.probes()?;
        let seen_share = (probes.len() + SPARE_LANES) as f64 / self.points.len() as f64;
        let unseen_bits = bits * (1.0 - seen_share).max(0.25);
        if unseen_bits < LEAST_BITS || probes.iter().any(|point| point.cell > lanes::LIMIT as u64) {
            return Ok(Vec::new());
        }
        let most_lanes = LANES.min(self.points.len() * 3 / 4);
        for size in BANKS {
            for _ in 0..ROUNDS {
                let (mut candidates, before) = (self.candidates(&probes, size)?, probes.len());
                candidates.retain(|(cost, _)| f64::from(*cost) * BITS_A_COST <= unseen_bits);
                candidates.sort_by_key(|(cost, _)| *cost);
                candidates.dedup();
                let mut terms = Vec::new();
                for (_, term) in candidates.into_iter().take(24) {
                    let failures = self.failures(&term)?;
                    terms.extend(failures.is_empty().then_some(term));
                    let room = most_lanes.min(before + SPARE_LANES / 4);
                    for point in failures {
                        if probes.len() < room && !probes.iter().any(|it| it.state == point.state) {
                            probes.push(point);
                        }
                    }
                }
                if !terms.is_empty() {
                    return Ok(terms);
                }
                if probes.len() == before {
                    break;
                }
            }
        }
        Ok(Vec::new())
    }

    fn candidates(&self, probes: &[&Point], size: usize) -> Result<Vec<Candidate>> {
        let start = Instant::now();
        let bank = Bank::grow(self.seeds, probes, size, self.meter)?;
        self.tally.terms.update(|terms| terms + bank.evaluated);
        self.tally.seconds.update(|seconds| seconds + start.elapsed().as_secs_f64());
        let target = lanes::column(probes, |point| point.cell.min(lanes::LIMIT as u64) as i32);
        let mut found = if self.is_outcome { Vec::new() } else { values::joined(&bank, &target)? };
        let is_full = size == BANKS[1];
        if found.is_empty() && (is_full || self.is_outcome) {
            let conditions = Conditions::of(&bank, &target, self.is_outcome)?;
            let mut cases = Cases::new(&bank, &conditions, &target, self.is_outcome, self.points)?;
            let best =
                self.meter.attempt(EFFORT_FOR_CASES[usize::from(self.is_outcome)], || {
                    cases.simplest(is_full)
                })?;
            found.extend(best.flatten());
            for is_lost in [true, false] {
                if found.is_empty() && is_full && self.is_outcome {
                    let cover = self.meter.attempt(EFFORT_FOR_COVER, || cases.cover(is_lost))?;
                    found.extend(cover.flatten());
                }
            }
        }
        Ok(found)
    }

    /// A few points at which the term is wrong, spread over the sample.
    fn failures(&self, term: &Term) -> Result<Vec<&'s Point>> {
        const FEW: usize = 8;
        let (body, work) = (body_of(term.clone(), self.is_outcome), term.work(4));
        let (mut failures, mut place) = (Vec::new(), 0);
        while let Some(point) = self.points.get(place).filter(|_| failures.len() < FEW) {
            self.meter.spend(work)?;
            place += 1;
            if body.cell(&point.state) != point.cell {
                failures.push(*point);
                place += place / 8;
            }
        }
        let odd = Vec::from_iter(self.core.iter().filter(|it| body.cell(&it.state) != it.cell));
        if failures.is_empty() && odd.len() > super::region::MOST_EXCEPTIONS {
            failures.extend(odd.into_iter().rev().take(FEW / 2));
        }
        Ok(failures)
    }

    /// What the cells would cost to describe without a law. With few lost states that is little.
    fn bits(&self) -> Result<f64> {
        self.meter.spend(10 * self.points.len() as u64)?;
        let mut counts = FxHashMap::<u64, f64>::default();
        self.points.iter().for_each(|point| *counts.entry(point.cell).or_default() += 1.0);
        let all = self.points.len() as f64;
        Ok(counts.values().map(|count| count * (all / count).log2()).sum())
    }

    /// As many lost points as won ones for a law of outcomes, and as many of each order of magnitude.
    fn probes(&self) -> Result<Vec<&'s Point>> {
        self.meter.spend(150 * self.points.len() as u64)?;
        let (mut points, rng) = (self.points.to_vec(), &mut fastrand::Rng::with_seed(1));
        rng.shuffle(&mut points);
        let magnitude = |field: &i64| u64::from(64 - field.leading_zeros());
        let mut taken = FxHashMap::<(u64, bool), u32>::default();
        let mut ranked = Vec::from_iter(points.into_iter().map(|point| {
            let sizes = point.state.iter().map(magnitude);
            let kind = match self.is_tuple {
                true => point.state.len() as u64 * 64 + sizes.max().unwrap_or(0),
                false => sizes.fold(0, |kind, size| kind * 65 + size),
            };
            let rank = taken.entry((kind, self.is_outcome && point.cell == 0)).or_default();
            *rank += 1;
            (*rank, point)
        }));
        ranked.sort_by_key(|(rank, _)| *rank);
        let count = (LANES - SPARE_LANES).min(ranked.len() / 2);
        let mut probes = Vec::from_iter(ranked.into_iter().take(count).map(|(_, point)| point));
        rng.shuffle(&mut probes);
        Ok(probes)
    }
}
