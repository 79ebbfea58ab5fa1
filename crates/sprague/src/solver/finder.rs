//! Finds the moves that pass a test, best first, trying as few options as it can.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::candidate::{Candidate, Rank, stones_left};
use super::evaluation::{MoveTest, Target};
use super::heaps::Heaps;
use super::probe::Probe;
use super::{Analysis, Prefer, policy};
use crate::budget::{Lease, MILLISECOND, Meter};
use crate::error::{Error, ErrorKind, Result};
use crate::law::{Known, Line, Pick, Wanted};
use crate::message::{part, say};
use crate::rule::{Aim, Choice, Evaluator, Run};
use crate::shape::Shape;

/// Under a law a heap may have more options than could ever be tried. One run, and one heap, then
/// get this much work before the search goes on without the rest, which it does only so often.
const RUN_PATIENCE: u64 = 150 * MILLISECOND;
const HEAP_PATIENCE: u64 = 500 * MILLISECOND;
const MOST_GAPS: u32 = 3;
/// A run with fewer options than this is worth finishing when nothing else gives a move.
const SHORT_RUN: u64 = 1 << 27;

pub(super) struct Finder<'f, 'a> {
    analysis: &'a Analysis,
    heaps: &'f Heaps<'f>,
    meter: &'a Meter,
    test: &'f mut dyn MoveTest,
    law: Option<&'f Known>,
    /// Whether it may leave options untried, how often it did, and the most that one such run had.
    is_hasty: bool,
    gaps: u32,
    longest_gap: u64,
    prefer: Prefer,
    wants_all: bool,
    drops_zero: bool,
    /// The best move so far, or every move so far.
    found: Vec<Candidate>,
    words: Vec<i64>,
    step: Vec<i64>,
    bytes: usize,
    lease: Lease,
}

/// The moves that were found, best first, and how the search ended.
pub(super) type Found = (Vec<Candidate>, Result<()>);

impl<'f, 'a> Finder<'f, 'a> {
    pub fn new(
        analysis: &'a Analysis,
        heaps: &'f Heaps<'f>,
        test: &'f mut dyn MoveTest,
        prefer: Prefer,
        meter: &'a Meter,
    ) -> Self {
        let (found, words, step, lease) =
            (Vec::new(), Vec::new(), Vec::new(), meter.lease(part::the_list_of_moves));
        Self {
            analysis,
            heaps,
            meter,
            test,
            law: None,
            is_hasty: false,
            gaps: 0,
            longest_gap: 0,
            prefer,
            wants_all: false,
            drops_zero: true,
            found,
            words,
            step,
            bytes: 0,
            lease,
        }
    }

    /// Lets a law point to the options that have the test's target.
    pub fn guided_by(self, law: Option<&'f Known>) -> Self {
        Self { law, ..self }
    }

    /// The preferred move, or with `all` every distinct one.
    pub fn find(mut self, all: bool) -> Found {
        self.wants_all = all;
        self.is_hasty = self.law.is_some() && !all;
        let mut ending = self.search();
        if ending.is_ok() && self.found.is_empty() && self.gaps > 0 && self.longest_gap < SHORT_RUN
        {
            (self.is_hasty, self.gaps) = (false, 0);
            ending = self.search();
        }
        let is_cut_short = match &ending {
            Ok(()) => self.gaps > 0,
            // One option may be too large to hold.
            Err(error) => matches!(error.kind(), ErrorKind::MemoryLimit | ErrorKind::FixedLimit),
        };
        if is_cut_short && self.found.is_empty() && !all {
            ending = self.probe().and(ending);
        }
        if ending.is_ok() && (self.gaps > 0 || self.test.was_unsure()) {
            ending = Err(Error::fixed_limit(match self.gaps {
                0 => say::law_misses_moves(),
                _ => say::too_many_moves(),
            }));
        }
        self.found.sort_by(|a, b| a.order(b, self.prefer));
        self.found.dedup_by(|a, b| (a.rank.heap, &a.to) == (b.rank.heap, &b.to));
        (self.found, ending)
    }

    pub fn best(self) -> Result<Option<Candidate>> {
        let (mut found, ending) = self.find(false);
        ending.map(|()| found.pop())
    }

    /// Settles for any move, preferred or not.
    fn probe(&mut self) -> Result<()> {
        let (Some(known), rule) = (self.law, &self.analysis.rule) else { return Ok(()) };
        let found = Probe::new(&*known.law, self.test, self.meter).find(rule, self.heaps)?;
        let Some((heap, words)) = found else { return Ok(()) };
        self.keep(Candidate::new(rule, heap, self.heaps.get(heap), Choice(&words), self.drops_zero))
    }

    fn search(&mut self) -> Result<()> {
        let (Analysis { rule, shape, .. }, heaps) = (self.analysis, self.heaps);
        let evaluator = &mut Evaluator::new(rule, self.meter);
        self.drops_zero = *shape != Shape::Other || evaluator.drops_zero()?;
        if self.wants_all {
            return (0..heaps.len()).try_for_each(|heap| self.search_heap(heap, evaluator));
        }
        // Of equal heaps the first always has the better move.
        if self.prefer == Prefer::Smallest {
            let (least, mut seen) =
                (shape.least_amount(rule).map_or(i128::MIN, i128::from), FxHashSet::default());
            for heap in (0..heaps.len()).filter(|&heap| seen.insert(heaps.get(heap))) {
                if !self.could_improve(Rank { amount: least, size: 0, heap }) {
                    break;
                }
                self.search_heap(heap, evaluator)?;
            }
            return Ok(());
        }
        if self.law.is_some() && matches!(shape, Shape::Subtraction(_) | Shape::Fraction(_)) {
            for (heap, state) in heaps.iter().enumerate() {
                let size = state[0].into();
                if self.could_improve(Rank { amount: shape.greatest_amount(size), size, heap }) {
                    self.search_heap(heap, evaluator)?;
                }
            }
            return Ok(());
        }
        let mut last_tried = None;
        for heap in self.largest_first() {
            let size = rule.size(heaps.get(heap));
            if !self.could_improve(Rank { amount: shape.greatest_amount(size), size, heap }) {
                break;
            }
            if last_tried.replace(heaps.get(heap)) != Some(heaps.get(heap)) {
                self.search_heap(heap, evaluator)?;
            }
        }
        Ok(())
    }

    fn largest_first(&self) -> Vec<usize> {
        let (rule, heaps) = (&self.analysis.rule, self.heaps);
        if rule.has_one_field() {
            let mut keys: Vec<u128> = (0..)
                .zip(heaps.iter())
                .map(|(index, heap)| (!heap[0] as u64 as u128) << 64 | index)
                .collect();
            keys.sort_unstable();
            return keys.into_iter().map(|key| key as usize).collect();
        }
        let mut order: Vec<usize> = (0..heaps.len()).collect();
        order.sort_by_key(|&heap| Reverse(rule.size(heaps.get(heap))));
        order
    }

    fn could_improve(&self, rank: Rank) -> bool {
        self.wants_all
            || self.found.first().is_none_or(|best| rank.order(&best.rank, self.prefer).is_le())
    }

    fn search_heap(&mut self, heap: usize, evaluator: &mut Evaluator<'a>) -> Result<()> {
        let target = match self.test.target(heap) {
            Target::Anything => None,
            Target::Value(value) => Some(value),
            Target::Nothing => return Ok(()),
        };
        if self.gaps >= MOST_GAPS || self.search_shortlist(heap, target, evaluator)? {
            return Ok(());
        }
        let (meter, gaps) = (self.meter, self.gaps);
        let patience = match self.heaps.get(heap).len() {
            _ if !self.is_hasty => u64::MAX,
            ..policy::LONG_TUPLE => HEAP_PATIENCE,
            _ => HEAP_PATIENCE / policy::LONG_TUPLE_SLOWDOWN,
        };
        if meter.attempt(patience, || self.search_runs(heap, evaluator))?.is_none() {
            (self.gaps, self.longest_gap) = (gaps + MOST_GAPS, u64::MAX);
        }
        Ok(())
    }

    /// Tries the options that the law offers, and says whether those were all that matter.
    fn search_shortlist(
        &mut self,
        heap: usize,
        target: Option<u64>,
        evaluator: &mut Evaluator<'a>,
    ) -> Result<bool> {
        let (Some(known), state) = (self.law, self.heaps.get(heap)) else { return Ok(false) };
        let pick = match self.prefer {
            _ if self.wants_all => Pick::All,
            Prefer::Smallest => Pick::SmallestAmount,
            _ => Pick::LargestAmount,
        };
        let Some(list) = known.law.shortlist(state, Wanted { target, pick }, self.meter)? else {
            return Ok(false);
        };
        for option in list.options.iter().map(|words| Choice(words)) {
            let is_legal = known.is_proved()
                || self.meter.attempt(HEAP_PATIENCE, || evaluator.is_legal(state, option))?
                    == Some(true);
            if is_legal && self.test.accepts(heap, option)? {
                self.keep(Candidate::new(
                    &self.analysis.rule,
                    heap,
                    state,
                    option,
                    self.drops_zero,
                ))?;
            }
        }
        Ok(list.is_complete && known.is_proved())
    }

    /// Shapes give their runs directly, which is several times faster than reading the rule.
    fn search_runs(&mut self, heap: usize, evaluator: &mut Evaluator<'a>) -> Result<()> {
        let state = self.heaps.get(heap);
        let amounts = match &self.analysis.shape {
            Shape::Subtraction(amounts) => amounts.as_slice(),
            Shape::Fraction(k) => &[(1, state[0] / k)],
            _ => {
                // Under a law, only the move that plays on from a lost position has no target.
                let is_any = self.law.is_some() && self.test.target(heap) == Target::Anything;
                let aim = if is_any && self.prefer == Prefer::Smallest && !self.wants_all {
                    Aim::Least
                } else {
                    Aim::All
                };
                return evaluator
                    .each_run_for(aim, state, &mut |evaluator, run| {
                        self.search_run(heap, &run, evaluator).map(|()| true)
                    })
                    .map(drop);
            }
        };
        for &(least, most) in
            amounts.iter().take_while(|(least, most)| *least <= state[0].min(*most))
        {
            let first = [1, 1, state[0] - least];
            let mut run = Run::lone(Choice(&first));
            (run.step, run.last) = (&[0, 0, -1], (most.min(state[0]) - least) as u64);
            self.search_run(heap, &run, evaluator)?;
        }
        Ok(())
    }

    fn search_run(&mut self, heap: usize, run: &Run, evaluator: &mut Evaluator<'a>) -> Result<()> {
        let rule = &self.analysis.rule;
        let [first, last] = match run.step {
            [0, 0, step] if rule.has_one_field() => [0, i128::from(*step)],
            _ => [0, run.last].map(|k| stones_left(run.at(k, &mut self.words), rule)),
        };
        if self.wants_all {
            self.scan(heap, run, false, u64::MAX, evaluator)?;
        } else if first != last {
            self.scan(
                heap,
                run,
                (last < first) != (self.prefer == Prefer::Smallest),
                1,
                evaluator,
            )?;
        } else if self.scan(heap, run, false, 2, evaluator)? == 2 {
            // All amounts are equal, so `to` decides. The least part that varies is concave along
            // the run, so the least `to` is at an end, or next to one where a part of 0 is dropped.
            self.scan(heap, run, true, 2, evaluator)?;
        }
        Ok(())
    }

    /// Walks a run from one end until it has `wanted` moves, and says how many it got.
    fn scan(
        &mut self,
        heap: usize,
        run: &Run,
        backwards: bool,
        wanted: u64,
        evaluator: &mut Evaluator<'a>,
    ) -> Result<u64> {
        let (rule, state) = (&self.analysis.rule, self.heaps.get(heap));
        let size = rule.size(state);
        self.step.clear();
        self.step.extend(
            run.step.iter().map(|step| if backwards { step.wrapping_neg() } else { *step }),
        );
        let guide = match (self.law, self.test.target(heap)) {
            (Some(known), Target::Value(target)) => Some((&*known.law, target)),
            _ => None,
        };
        let (mut done, mut hits, mut missed) = (0u64, 0, 0u64);
        let deadline = self.meter.spent().saturating_add(RUN_PATIENCE);
        while done <= run.last && hits < wanted {
            self.meter.spend(20)?;
            if self.is_hasty && self.meter.spent() > deadline {
                (self.gaps, self.longest_gap) = (self.gaps + 1, self.longest_gap.max(run.last));
                break;
            }
            let k = if backwards { run.last - done } else { done };
            let amount = size - stones_left(run.at(k, &mut self.words), rule);
            if !self.could_improve(Rank { amount, size, heap }) {
                break;
            }
            let line = Line { words: &self.words, step: &self.step, last: run.last - done, missed };
            let skipped = match guide {
                Some((law, target)) if done < run.last => law.skip(&line, target),
                _ => 0,
            };
            // A law that is asked again and again is working hard for each answer.
            self.meter.spend(if guide.is_some() && missed > 64 { 60 } else { 0 })?;
            missed = missed.saturating_add(skipped.max(1));
            if skipped == 0 && !evaluator.admits(run, k)? {
                missed = 0;
            } else if skipped == 0 && self.test.accepts(heap, Choice(&self.words))? {
                (hits, missed) = (hits + 1, 0);
                self.keep(Candidate::new(rule, heap, state, Choice(&self.words), self.drops_zero))?;
            }
            let Some(next) = done.checked_add(skipped.max(1)) else { break };
            done = next;
        }
        Ok(hits)
    }

    fn keep(&mut self, candidate: Candidate) -> Result<()> {
        self.meter.spend(200)?;
        match &mut self.found[..] {
            [best] if !self.wants_all && candidate.order(best, self.prefer).is_lt() => {
                *best = candidate
            }
            [_] if !self.wants_all => {}
            _ => {
                // The report that is made of it takes as much again.
                self.bytes += 2 * (size_of::<Candidate>() + 64 + 32 * candidate.words.len());
                self.bytes += candidate
                    .to
                    .iter()
                    .map(|(_, times)| 32 * (*times).min(1000) as usize)
                    .sum::<usize>();
                self.lease.cover(self.bytes)?;
                self.found.push(candidate);
            }
        }
        Ok(())
    }
}
