//! Builds a quotient heap by heap: guess a candidate, find its least failure, and mend that.

use std::sync::Arc;

use super::extension::{Extension, Factor};
use super::images::HeapMoves;
use super::monoid::{Candidate, Monoid};
use super::period::PeriodWatch;
use super::verify::Verifier;
use super::{MEMORY, Quotient};
use crate::budget::{Lease, Meter};
use crate::error::{Error, Result};
use crate::message::say;
use crate::rule::Rule;
use crate::shape::Shape;

pub(crate) struct QuotientSearch<'a> {
    verified: Quotient,
    verifier: Verifier,
    /// The latest guess at the next heap's quotient, kept so that a stopped search can go on.
    candidate: Option<Candidate>,
    moves: HeapMoves<'a>,
    watch: Option<PeriodWatch>,
    meter: &'a Meter,
    lease: Lease,
}

impl<'a> QuotientSearch<'a> {
    /// Starts with heap 0 verified. Play is misère whatever the rule says.
    pub fn new(rule: &'a Rule, shape: &'a Shape, meter: &'a Meter) -> Result<Self> {
        if !rule.has_one_field() {
            return Err(Error::input(say::quotient_of_fields()));
        }
        if rule.goal.is_some() {
            return Err(Error::input(say::quotient_of_goal()));
        }
        if rule.valid.is_some() {
            return Err(Error::input(say::quotient_of_valid()));
        }
        let monoid = Arc::new(Monoid::trivial(meter)?);
        let mut search = Self {
            verifier: Verifier::new(&monoid, meter)?,
            verified: Quotient { monoid, phi: Vec::new(), period: None, growth: Vec::new() },
            candidate: None,
            moves: HeapMoves::new(rule, shape, meter),
            watch: PeriodWatch::new(shape),
            meter,
            lease: meter.lease(MEMORY),
        };
        search.add_heap().map(|()| search)
    }

    /// Goes on to the heap `up_to`, or until the quotient is complete. An error loses nothing.
    pub fn extend(&mut self, up_to: u64) -> Result<()> {
        loop {
            if let Some(watch) = &mut self.watch
                && self.verified.period.is_none()
            {
                self.verified.period = watch.proved(&self.verified.phi, self.meter)?;
            }
            if self.verified.period.is_some() || self.verified.heaps() >= up_to {
                return Ok(());
            }
            // The work for a heap is too uneven for a total to mean anything.
            self.meter.set_progress("heaps", self.verified.heaps(), None);
            self.add_heap()?;
        }
    }

    pub fn verified(&self) -> &Quotient {
        &self.verified
    }

    fn add_heap(&mut self) -> Result<()> {
        let Self { verified, verifier, moves, meter, .. } = self;
        let (monoid, heap) = (&*verified.monoid, verified.phi.len());
        self.lease.cover(2 * size_of_val(&verified.phi[..]))?;
        let candidate = match &mut self.candidate {
            Some(candidate) => candidate,
            none => {
                let options = moves.images(heap, monoid, monoid.order(), &verified.phi)?;
                if let Some(image) = verifier.admit(monoid, heap, &options, meter)? {
                    verified.phi.push(image);
                    return Ok(());
                }
                let factors = [Factor { heap, index: 2, period: 2 }];
                none.insert(Extension::new(monoid, &verified.phi, &factors, meter)?.reduce(moves)?)
            }
        };
        *verifier = loop {
            match Verifier::of(candidate, moves, meter)? {
                Ok(verifier) => break verifier,
                Err(failure) => *candidate = mend(candidate, &failure, moves, meter)?,
            }
        };
        if let Some(Candidate { monoid, phi, .. }) = self.candidate.take() {
            verified.growth.push((heap as u64, monoid.order(), monoid.p_size()));
            (verified.monoid, verified.phi) = (Arc::new(monoid), phi);
        }
        Ok(())
    }
}

/// A candidate that is right up to and including `failure`, the least failure of this one.
///
/// As few of its heaps as will part it from every smaller position get new generators. All of
/// them always do. The old monoid is an image of the new one, so smaller positions stay right.
fn mend(
    candidate: &Candidate,
    failure: &[usize],
    moves: &mut HeapMoves,
    meter: &Meter,
) -> Result<Candidate> {
    let Candidate { monoid, phi, .. } = candidate;
    let factor = |copies: &[usize]| {
        let heap = copies[0];
        let (index, period) = monoid.index_and_period(phi[heap]);
        let index = index.max(copies.len() as u32 - 1);
        // A high index hints at a long period that the candidates have missed.
        let least_period = (index.saturating_sub(4) & !1).max(2);
        let step = if period % 2 == 0 { period } else { 2 * period };
        Factor { heap, index, period: least_period.next_multiple_of(step) }
    };
    let all: Vec<Factor> = failure.chunk_by(|a, b| a == b).map(factor).collect();
    for size in 1..all.len() {
        let mut chosen: Vec<usize> = (0..size).collect();
        loop {
            let factors: Vec<Factor> = chosen.iter().map(|&i| all[i]).collect();
            let extension = Extension::new(monoid, phi, &factors, meter)?;
            if extension.is_least(failure) {
                return extension.reduce(moves);
            }
            if !next_subset(&mut chosen, all.len()) {
                break;
            }
        }
    }
    Extension::new(monoid, phi, &all, meter)?.reduce(moves)
}

/// Steps to the next rising list of as many numbers below `end`. False after the last.
fn next_subset(chosen: &mut [usize], end: usize) -> bool {
    let size = chosen.len();
    let Some(place) = (0..size).rfind(|&i| chosen[i] < end - size + i) else { return false };
    let first = chosen[place] + 1;
    chosen[place..].iter_mut().zip(first..).for_each(|(slot, number)| *slot = number);
    true
}
