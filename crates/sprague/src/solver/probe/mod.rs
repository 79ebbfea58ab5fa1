//! Looks for any move to a wanted value, among more options than can be listed.
//!
//! Each try takes one turn of a move's outer loops, near an end or at random, and then solves for
//! the last loop. The law only suggests options: the test of winning moves has the last word.

use fastrand::Rng;

use super::evaluation::{MoveTest, Target};
use super::heaps::Heaps;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{ErrorKind::MemoryLimit, Result};
use crate::law::{Law, Line};
use crate::measure::Measure;
use crate::rule::{Evaluator, Move, Rule, Run};
use crate::values::is_value;

/// The work for all tries, and for one with a short state.
const PATIENCE: u64 = 1000 * MILLISECOND;
const TRY: u64 = 10 * MILLISECOND;
/// In a longer option the law is too dear for the ways that take hundreds of looks.
const LONG_OPTION: usize = 1000;
/// The most options of a run that are tried where the law's skips end.
const SKIPS: u32 = 8;

pub(super) struct Probe<'p> {
    law: &'p dyn Law,
    test: &'p mut dyn MoveTest,
    meter: &'p Meter,
    rng: Rng,
    heap: usize,
    /// A long state and its value, from which those of its options differ by a few items.
    start: Option<(Vec<i64>, u64)>,
    words: Vec<i64>,
}

impl<'p> Probe<'p> {
    pub fn new(law: &'p dyn Law, test: &'p mut dyn MoveTest, meter: &'p Meter) -> Self {
        Self { law, test, meter, rng: Rng::with_seed(1), heap: 0, start: None, words: Vec::new() }
    }

    /// The heap and the words of an option that passes the test.
    pub fn find(mut self, rule: &Rule, heaps: &Heaps) -> Result<Option<(usize, Vec<i64>)>> {
        let meter = self.meter;
        let is_found = meter.attempt(PATIENCE, || self.search(rule, heaps))? == Some(true);
        Ok(is_found.then_some((self.heap, self.words)))
    }

    fn search(&mut self, rule: &Rule, heaps: &Heaps) -> Result<bool> {
        let (meter, mut moves) = (self.meter, rule.moves.clone());
        for each in &rule.moves {
            let outer = each.clauses.iter().rposition(|clause| clause.is_loop()).unwrap_or(0);
            moves.extend((0..outer).filter_map(|place| each.with_last(place)));
        }
        let (evaluator, promising) = (&mut Evaluator::new(rule, meter), self.promising(heaps)?);
        for round in (0..u32::MAX).take_while(|_| !promising.is_empty() && !moves.is_empty()) {
            for &heap in &promising {
                let state = heaps.get(heap);
                if state.len() > LONG_OPTION && (round == 0 || self.heap != heap) {
                    self.start = Some((state.to_vec(), self.law.value(state, meter)?));
                }
                self.heap = heap;
                meter.spend(100 + 4 * state.len() as u64)?;
                evaluator.load(state);
                let tallest = (0..state.len()).max_by_key(|&place| state[place]).unwrap_or(0);
                for each in &moves {
                    let effort = TRY + 4000 * state.len() as u64;
                    let tried = || self.try_move(each, round, tallest as u64, evaluator);
                    match meter.attempt(effort, tried) {
                        Ok(Some(true)) => return Ok(true),
                        // An option that is faulty or too large says nothing of the others.
                        Err(error) if error.is_input() || error.kind() == MemoryLimit => {}
                        other => drop(other?),
                    }
                }
            }
        }
        Ok(false)
    }

    /// A few heaps to move in. One whose value is above its target surely has the move.
    fn promising(&self, heaps: &Heaps) -> Result<Vec<usize>> {
        let (mut sure, mut others) = (Vec::new(), Vec::new());
        for heap in 0..heaps.len() {
            match self.test.target(heap) {
                Target::Nothing => {}
                Target::Value(value) if value < self.law.value(heaps.get(heap), self.meter)? => {
                    sure.push(heap)
                }
                _ => others.push(heap),
            }
        }
        Ok(if sure.is_empty() { others } else { sure }.into_iter().take(8).collect())
    }

    fn try_move(
        &mut self,
        each: &Move,
        round: u32,
        tallest: u64,
        evaluator: &mut Evaluator,
    ) -> Result<bool> {
        let mut rng = self.rng.fork();
        let pick = &mut |last: u64| {
            let near = (rng.u64(..=last) >> rng.u32(..=last.max(1).ilog2())).min(last);
            match if round < 2 { round } else { rng.u32(2..9) } {
                0 => last,
                1 => 0,
                2 => near,
                3 => last - near,
                4 => last - near.min(rng.u64(..64)),
                // A loop over a tuple's places may start at 0, 1 or 2.
                5 => tallest.saturating_sub(rng.u64(..3)).min(last),
                _ => rng.u64(..=last),
            }
        };
        self.meter.spend(200)?;
        let visit = &mut |evaluator: &mut Evaluator, run: Run| Ok(!self.try_run(&run, evaluator)?);
        Ok(!evaluator.visit_sampled(each, pick, visit)?)
    }

    fn try_run(&mut self, run: &Run, evaluator: &mut Evaluator) -> Result<bool> {
        if self.passes(run, 0, evaluator)? {
            return Ok(true);
        }
        if run.last == 0 {
            return Ok(false);
        }
        if self.passes(run, run.last, evaluator)? {
            return Ok(true);
        }
        let Target::Value(target) = self.test.target(self.heap) else {
            let k = self.rng.u64(..=run.last);
            return self.passes(run, k, evaluator);
        };
        let places = (0..run.step.len()).filter(|&place| run.step[place].unsigned_abs() == 1);
        for place in places.take(4).filter(|_| self.law.measure() == Measure::Grundy) {
            if self.looks_affine(run, place)? {
                let Some(k) = self.eliminate(run, place, target)? else { return Ok(false) };
                return self.passes(run, k, evaluator);
            }
        }
        if let Some(k) = self.bisect(run, target)?
            && self.passes(run, k, evaluator)?
        {
            return Ok(true);
        }
        if run.step.len() > LONG_OPTION {
            return Ok(false);
        }
        // Laws of binary digits change at powers of 2.
        for power in (0..=run.last.ilog2()).map(|bit| 1 << bit) {
            for k in [power - 1, power, run.last - power + 1, run.last - power] {
                if self.passes(run, k, evaluator)? {
                    return Ok(true);
                }
            }
        }
        let mut k = 0u64;
        for _ in 0..SKIPS {
            let words = run.at(k, &mut self.words).0;
            let line = Line { words, step: run.step, last: run.last - k, missed: 0 };
            k = k.saturating_add(self.law.skip(&line, target));
            if k >= run.last {
                break;
            }
            if self.passes(run, k, evaluator)? {
                return Ok(true);
            }
            k += 1;
        }
        Ok(false)
    }

    /// Leaves the option at `k` in `words`.
    fn passes(&mut self, run: &Run, k: u64, evaluator: &mut Evaluator) -> Result<bool> {
        self.meter.spend(20 + run.first.0.len() as u64)?;
        if let (Target::Value(target), Some(value)) =
            (self.test.target(self.heap), self.near(run, k))
            && value != target
        {
            return Ok(false);
        }
        Ok(evaluator.admits(run, k)? && self.test.accepts(self.heap, run.at(k, &mut self.words))?)
    }

    /// The value of the option at `k`, if it follows from that of the long state.
    fn near(&mut self, run: &Run, k: u64) -> Option<u64> {
        let (start, value) = self.start.as_ref().filter(|it| is_value(it.1))?;
        let mut parts = run.at(k, &mut self.words).parts();
        let (Some((part, 1)), None) = (parts.next(), parts.next()) else { return None };
        Some(value ^ self.law.difference(start, part)?)
    }

    /// The xor of the law's values for the parts of the option at `k`.
    fn value(&mut self, run: &Run, k: u64) -> Result<u64> {
        self.meter.spend(20 + run.first.0.len() as u64)?;
        if let Some(value) = self.near(run, k) {
            return Ok(value);
        }
        let mut sum = 0;
        for (part, _) in run.at(k, &mut self.words).parts().filter(|(_, times)| times % 2 == 1) {
            sum ^= self.law.value(part, self.meter)?;
        }
        Ok(sum)
    }

    fn value_with(&mut self, run: &Run, place: usize, word: i64) -> Result<u64> {
        self.value(run, run.solve(place, word).unwrap_or(0))
    }

    /// Whether the value seems to vary with the bits of the word at `place`, affinely over GF(2).
    fn looks_affine(&mut self, run: &Run, place: usize) -> Result<bool> {
        let (low, high) = ends(run, place);
        for _ in 0..32 {
            let [a, b, c] = [(); 3].map(|()| self.rng.i64(low..=high));
            if (low..=high).contains(&(a ^ b ^ c)) {
                let mut values = [0; 4];
                for (value, word) in values.iter_mut().zip([a, b, c, a ^ b ^ c]) {
                    *value = self.value_with(run, place, word)?;
                }
                let [w, x, y, z] = values;
                return Ok(w ^ x == y ^ z && w != x && w != y && w != z);
            }
        }
        Ok(false)
    }

    /// Solves for the bits of the word at `place`, by Gaussian elimination.
    fn eliminate(&mut self, run: &Run, place: usize, target: u64) -> Result<Option<u64>> {
        let (low, high) = ends(run, place);
        // The words a power of 2 away from the roundest one span the whole range.
        let top = (low ^ high).ilog2();
        let middle = high >> top << top;
        let above = (0..top).map(|bit| middle + (1 << bit)).filter(|&word| word <= high);
        let spanned = 64 - (high - middle).leading_zeros();
        let below = (spanned..top).map(|bit| middle - 1 - (1 << bit)).filter(|&word| word >= low);
        let base = self.value_with(run, place, middle)?;
        // For each leading bit, a change of the value and the change of the word that makes it.
        let mut rows = [(0u64, 0i64); 64];
        let reduce = |rows: &[(u64, i64); 64], (mut value, mut word): (u64, i64)| {
            while let Some(row) = value.checked_ilog2().map(|bit| rows[bit as usize])
                && row.0 != 0
            {
                (value, word) = (value ^ row.0, word ^ row.1);
            }
            (value, word)
        };
        for word in above.chain([middle - 1]).chain(below) {
            let row = reduce(&rows, (self.value_with(run, place, word)? ^ base, word ^ middle));
            if let Some(bit) = row.0.checked_ilog2() {
                rows[bit as usize] = row;
            }
        }
        let (rest, word) = reduce(&rows, (base ^ target, middle));
        Ok(run.solve(place, word).filter(|_| rest == 0))
    }

    /// Where the value crosses the target, if that lies between the values at the ends.
    fn bisect(&mut self, run: &Run, target: u64) -> Result<Option<u64>> {
        let (first, last) = (self.value(run, 0)?, self.value(run, run.last)?);
        if !is_value(first) || !is_value(last) || (first < target) == (last < target) {
            return Ok(None);
        }
        let (mut below, mut other) = if first < target { (0, run.last) } else { (run.last, 0) };
        while below.abs_diff(other) > 1 {
            let middle = below.midpoint(other);
            *if self.value(run, middle)? < target { &mut below } else { &mut other } = middle;
        }
        Ok(Some(other))
    }
}

/// The least and the greatest word at `place`, which steps by 1 or −1.
fn ends(run: &Run, place: usize) -> (i64, i64) {
    let first = run.first.0[place];
    let last = first + run.step[place] * run.last as i64;
    (first.min(last), first.max(last))
}

#[cfg(test)]
mod tests;
