//! The legal moves of one heap, winning or not.

use std::collections::BTreeMap;

use super::Prefer;
use super::candidate::{Candidate, stones_left};
use crate::budget::Meter;
use crate::error::Result;
use crate::message::part;
use crate::report::{Move, MoveList};
use crate::rule::{Aim, Choice, Evaluator, Rule, Run};

/// Which moves are wanted.
#[derive(Clone, Copy)]
pub(crate) enum Wish<'w> {
    Any,
    Taking(i128),
    /// The fields of the parts, with or without their memory. The parts come in any order.
    Leaving(&'w [i64]),
}

pub(crate) struct Lister<'a> {
    pub rule: &'a Rule,
    pub from: &'a [i64],
    /// Counted from 0.
    pub heap: usize,
    pub meter: &'a Meter,
}

impl Lister<'_> {
    /// The first `most` distinct moves that `effort` finds, with the smallest amount first.
    pub fn list(&self, wish: Wish, most: usize, effort: u64) -> Result<MoveList> {
        let Self { rule, from, meter, .. } = *self;
        let mut evaluator = Evaluator::new(rule, meter);
        let drops_zero = evaluator.drops_zero()?;
        let (mut found, mut lease, mut bytes) = (BTreeMap::new(), meter.lease(part::the_moves), 0);
        let mut words = Vec::new();
        let mut visit = |evaluator: &mut Evaluator, run: Run| {
            for k in self.places(&run, wish, most) {
                meter.spend(20 + run.step.len() as u64)?;
                let option = run.at(k, &mut words);
                if !self.fits(option, wish, drops_zero) || !evaluator.admits(&run, k)? {
                    continue;
                }
                let candidate = self.candidate(option, drops_zero);
                if found.contains_key(&candidate.to) {
                    continue;
                }
                if found.len() == most {
                    return Ok(false);
                }
                let copies = candidate.to.iter().map(|(_, times)| (*times).min(1000) as usize);
                bytes += 400 + 48 * (option.0.len() + copies.sum::<usize>());
                lease.cover(bytes)?;
                meter.spend(300)?;
                found.insert(candidate.to.clone(), candidate);
                if matches!(wish, Wish::Leaving(_)) && !rule.has_memory() && !rule.may_split() {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        let aim = match wish {
            Wish::Leaving(fields) if !rule.has_memory() && !rule.has_one_field() => Aim::At(fields),
            _ => Aim::Soon,
        };
        let ending = meter.attempt(effort, || evaluator.each_run_for(aim, from, &mut visit))?;
        let mut found: Vec<Candidate> = found.into_values().collect();
        found.sort_by(|a, b| a.order(b, Prefer::Smallest));
        let moves = found.into_iter().map(|candidate| candidate.report(rule, from)).collect();
        Ok(MoveList { moves, is_complete: ending == Some(true) })
    }

    pub fn move_by(&self, option: Choice) -> Result<Move> {
        let drops_zero = Evaluator::new(self.rule, self.meter).drops_zero()?;
        Ok(self.candidate(option, drops_zero).report(self.rule, self.from))
    }

    /// Where the heap 0 has moves, leaving no heap is not the same as leaving that one.
    fn candidate(&self, option: Choice, drops_zero: bool) -> Candidate {
        let mut candidate = Candidate::new(self.rule, self.heap, self.from, option, drops_zero);
        if option.0.is_empty() && !drops_zero {
            candidate.to.clear();
        }
        candidate
    }

    /// The places along a run where the wish may be met. A long run is solved, not walked.
    fn places(&self, run: &Run, wish: Wish, most: usize) -> impl Iterator<Item = u64> + use<> {
        let left = |k| stones_left(run.at(k, &mut Vec::new()), self.rule);
        let (solved, walked) = match wish {
            _ if run.last == 0 => (Vec::new(), Some(0)),
            Wish::Any => (Vec::new(), Some(run.last)),
            Wish::Taking(amount) => {
                let gap = self.rule.size(self.from) - amount - left(0);
                match gap.checked_div(left(1) - left(0)) {
                    Some(k) => {
                        (Vec::from_iter(u64::try_from(k).ok().filter(|&k| k <= run.last)), None)
                    }
                    None => (Vec::new(), (gap == 0).then_some(run.last)),
                }
            }
            Wish::Leaving(fields) => {
                let varying = (0..run.step.len()).filter(|&place| run.step[place] != 0);
                let solve =
                    |place| fields.iter().chain(&[0]).filter_map(move |&to| run.solve(place, to));
                // If only memory varies, any place may fit.
                (varying.flat_map(solve).collect(), Some(run.last.min(most as u64)))
            }
        };
        solved.into_iter().chain(walked.into_iter().flat_map(|last| 0..=last))
    }

    fn fits(&self, option: Choice, wish: Wish, drops_zero: bool) -> bool {
        /// Empty tuples add no numbers, and a game in progress holds no more heaps than this.
        const MOST_EMPTY: usize = 1000;
        let wanted = match wish {
            Wish::Any => return true,
            Wish::Taking(amount) => {
                return self.rule.size(self.from) - stones_left(option, self.rule) == amount;
            }
            Wish::Leaving(wanted) => wanted,
        };
        let is_kept = |part: &&[i64]| !(drops_zero && *part == [0]);
        let Some(widths) = self.rule.arity().zip(self.rule.given()) else {
            let parts = option.canonical(false);
            let is_left = |mut tuples: Vec<(&[i64], i64)>| {
                tuples.sort_unstable();
                let copies =
                    tuples.iter().flat_map(|(part, times)| (0..*times).map(move |_| *part));
                copies.take(wanted.len() + MOST_EMPTY).flatten().eq(wanted)
            };
            let whole = parts.iter().map(|(part, times)| (&part[..], *times));
            let items = whole.clone().map(|(part, times)| (self.rule.given_part(part), times));
            return is_left(whole.collect())
                || (self.rule.has_memory() && is_left(items.collect()));
        };
        [widths.0, widths.1].into_iter().any(|width| {
            let copies = option.parts().filter(|(part, _)| is_kept(part));
            let copies = copies.flat_map(|(part, times)| (0..times).map(move |_| &part[..width]));
            let mut parts: Vec<&[i64]> = copies.take(wanted.len() + 1).collect();
            let mut wanted: Vec<&[i64]> = wanted.chunks(width).filter(is_kept).collect();
            parts.sort_unstable();
            wanted.sort_unstable();
            parts == wanted
        })
    }
}
