//! Positions with a chosen winner. Random ones are nearly all won, so lost ones are built.

use fastrand::Rng;

use super::draw::{self, Scale, Style, narrowed};
use super::form::{Answerer, Form, Frame, Solved, is_playable, within};
use crate::budget::MILLISECOND;
use crate::error::Result;
use crate::format::{Case, Range, Space};
use crate::message::part;
use crate::report::{Move, Outcome};
use crate::rule::Evaluator;
use crate::solver::{BatchSolver, Prefer, SolveOptions};

/// Makes cases that share their constants.
pub(super) struct Maker<'m, 'o, 'w> {
    pub solver: &'m mut BatchSolver<'o>,
    pub answerer: &'m mut Answerer<'w>,
    pub frame: &'m Frame,
    pub space: &'m Space,
    pub rng: &'m mut Rng,
    pub misses: &'m mut [u32; 2],
}

impl Maker<'_, '_, '_> {
    pub fn solve(&mut self, mut numbers: Vec<i64>) -> Result<Option<Solved>> {
        self.space.arrange(&mut numbers);
        self.answerer.solve(self.solver, Case { constants: self.frame.constants.clone(), numbers })
    }

    /// A case of about this scale. It has the other winner only if no way to this one was found.
    pub fn make(&mut self, scale: Scale, is_won: bool) -> Result<Solved> {
        let insists = self.answerer.insists;
        let made = self.try_to_make(scale, is_won);
        self.answerer.insists = insists;
        if let Some(solved) = made? {
            return Ok(solved);
        }
        // A file's frame is a case itself.
        let case = Case { constants: self.frame.constants.clone(), numbers: Vec::new() };
        self.answerer.solve_file(&case, false)?.ok_or_else(|| self.answerer.refusal())
    }

    fn try_to_make(&mut self, mut scale: Scale, is_won: bool) -> Result<Option<Solved>> {
        /// After so many failures in a row, the bounds probably hold no such case.
        const HOPELESS: u32 = 24;
        const MOST_TRIES: u32 = 64;
        let misses = self.misses[usize::from(is_won)];
        let tries = if misses < HOPELESS || misses.is_multiple_of(32) { 12 } else { 0 };
        let mut other = None;
        let is_file = matches!(self.answerer.form, Form::File(_));
        for tried in 0..if is_file { 16 } else { MOST_TRIES } {
            // The bounds of flags must be reached.
            self.answerer.insists |= !is_file && tried == 6 && other.is_none();
            let mut numbers = self.draw(scale)?;
            if !is_won && tried < tries {
                let (effort, meter) = (self.answerer.effort(&numbers), self.answerer.meter);
                within(effort.saturating_mul(if is_file { 1 } else { 4 }), meter, || {
                    self.make_lost(&mut numbers, scale)
                })?;
            }
            match self.solve(numbers)? {
                Some(solved) if solved.is_won == is_won => {
                    self.misses[usize::from(is_won)] = 0;
                    return Ok(Some(solved));
                }
                solved => other = other.or(solved),
            }
            if tried >= tries && other.is_some() {
                break;
            }
            scale = self.loosened(scale, tried);
        }
        self.misses[usize::from(is_won)] += 1;
        Ok(other)
    }

    /// Gives up the style, then the number of heaps, then the size.
    fn loosened(&mut self, scale: Scale, tried: u32) -> Scale {
        let style = if scale.style == Style::Most { Style::High } else { Style::Uniform };
        let extra = scale.count_in(self.space) as i64 - self.space.counts.start();
        match tried {
            0 => Scale { style, ..scale },
            3 | 7 => Scale { count: if extra > 1 { extra - 1 } else { extra + 1 }, ..scale },
            5 => Scale { style: Style::Spread, ..scale },
            6 | 8 => Scale { size: scale.size.saturating_mul(8).saturating_add(7), ..scale },
            9 => Scale { size: i64::MAX, style, ..scale },
            _ => scale,
        }
    }

    pub fn draw(&mut self, scale: Scale) -> Result<Vec<i64>> {
        let (count, meter) = (scale.count_in(self.space), self.answerer.meter);
        let len = (count as u64).saturating_mul(self.space.width() as u64);
        meter.check_room(part::a_case, len.saturating_mul(8))?;
        meter.spend(10 * len)?;
        let mut numbers = draw::heaps(self.space, count, scale, self.rng);
        if self.solver.rule().given().is_none() {
            // Many games of tuples, such as Chomp, are meant for sorted ones.
            if self.rng.bool() {
                numbers.sort_unstable_by(|a, b| b.cmp(a));
            }
            self.space.arrange(&mut numbers);
            self.make_valid(&mut numbers)?;
            return Ok(numbers);
        }
        self.make_valid(&mut numbers)?;
        for heap in numbers.chunks_mut(self.space.width()) {
            for size in [scale.size, scale.size, scale.size.saturating_add(8), i64::MAX] {
                if !is_playable(self.solver, heap, meter)? {
                    let scale = Scale { size, count: 0, style: Style::Uniform };
                    heap.copy_from_slice(&draw::heaps(self.space, 1, scale, self.rng));
                }
            }
        }
        if scale.style == Style::Fickle {
            self.lower_values(&mut numbers, scale)?;
        }
        Ok(numbers)
    }

    /// Changes the heaps that are not valid. Where that fails, the heap before it is repeated.
    fn make_valid(&mut self, numbers: &mut [i64]) -> Result<()> {
        /// After so many failures the search is not worth its time.
        const MOST_MISSES: u32 = 4;
        let (rule, space, width) = (self.solver.rule(), self.space, self.heap_width(numbers));
        if rule.valid.is_none() || width == 0 {
            return Ok(());
        }
        let (mut evaluator, mut misses) = (Evaluator::new(rule, self.answerer.meter), 0);
        for start in (0..numbers.len()).step_by(width) {
            let (heap, sizes) = (&mut numbers[start..][..width], |at| space.range_at(at).clone());
            if misses < MOST_MISSES && evaluator.make_valid(heap, &sizes, self.rng)? {
                continue;
            }
            misses += 1;
            let Some(before) = start.checked_sub(width) else { break };
            numbers.copy_within(before..start, start);
        }
        Ok(())
    }

    /// A position of this scale in which one number is as near to `size` as the bounds allow.
    pub fn around(&mut self, size: i64, scale: Scale) -> Result<Vec<i64>> {
        let mut numbers = self.draw(scale)?;
        let place = self.rng.usize(..numbers.len());
        let range = self.space.range_at(place);
        numbers[place] = size.clamp(*range.start(), *range.end());
        self.make_valid(&mut numbers)?;
        self.space.arrange(&mut numbers);
        Ok(numbers)
    }

    /// Gives the few distinct heaps values of 0 and 1.
    fn lower_values(&mut self, numbers: &mut [i64], scale: Scale) -> Result<()> {
        let mut changes: Vec<(Vec<i64>, Vec<i64>)> = Vec::new();
        for heap in numbers.chunks_mut(self.space.width()) {
            if let Some((_, new)) = changes.iter().find(|(old, _)| old == heap) {
                heap.copy_from_slice(new);
            } else if changes.len() < 8 {
                let (old, value) = (heap.to_vec(), u64::from(self.rng.u8(..4) > 0));
                let _ = self.seek_near(heap, value, scale)? || self.seek_near(heap, 0, scale)?;
                changes.push((old, heap.to_vec()));
            }
        }
        Ok(())
    }

    /// Changes little, so that the position will be lost if there is a way.
    pub fn make_lost(&mut self, numbers: &mut Vec<i64>, scale: Scale) -> Result<()> {
        if !is_playable(self.solver, numbers, self.answerer.meter)? {
            return Ok(());
        }
        if !self.even_out(numbers, 0, scale)? && !self.play_to_lost(numbers)? {
            self.pair_up(numbers, scale)?;
        }
        Ok(())
    }

    fn heap_width(&self, numbers: &[i64]) -> usize {
        self.solver.rule().given().unwrap_or(numbers.len())
    }

    pub fn value(&mut self, heap: &[i64]) -> Result<Option<u64>> {
        let rule = self.solver.rule();
        if !rule.has_memory() {
            return self.solver.value(heap);
        }
        self.solver.value(&Evaluator::new(rule, self.answerer.meter).start_state(heap)?)
    }

    /// For each heap, its value and the one that it would need for the position to be lost.
    pub fn needs(&mut self, numbers: &[i64]) -> Result<Option<Vec<(u64, u64)>>> {
        let heaps = numbers.chunks(self.heap_width(numbers));
        let values: Option<Vec<u64>> = heaps.map(|heap| self.value(heap)).collect::<Result<_>>()?;
        let Some(values) = values else { return Ok(None) };
        let sum = values.iter().fold(0, |sum, value| sum ^ value);
        let large = values.iter().filter(|&&value| value > 1).count();
        let misere = self.solver.rule().misere;
        let need = |value: u64| sum ^ value ^ u64::from(misere && large == usize::from(value > 1));
        Ok(Some(values.into_iter().map(|value| (value, need(value))).collect()))
    }

    /// Replaces one heap, from the index `first` on, by a near one of the value that it needs.
    pub fn even_out(&mut self, numbers: &mut [i64], first: usize, scale: Scale) -> Result<bool> {
        let Some(needs) = self.needs(numbers)? else { return Ok(false) };
        if needs[0].0 == needs[0].1 {
            return Ok(true);
        }
        // A value below a heap's own surely occurs, and small ones tend to be common.
        let mut order: Vec<usize> = (first..needs.len()).collect();
        self.rng.shuffle(&mut order);
        order.sort_by_key(|&heap| needs[heap].1 > needs[heap].0);
        let width = self.heap_width(numbers);
        for &heap in order.iter().take(3) {
            if self.seek_near(&mut numbers[heap * width..][..width], needs[heap].1, scale)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The position with a heap other than the one at `kept` set to the least that makes it lost.
    pub fn least_lost(
        &mut self,
        mut numbers: Vec<i64>,
        kept: Option<usize>,
    ) -> Result<Option<Vec<i64>>> {
        if !is_playable(self.solver, &numbers, self.answerer.meter)? {
            return Ok(None);
        }
        let Some(needs) = self.needs(&numbers)? else {
            return Ok(self.play_to_lost(&mut numbers)?.then_some(numbers));
        };
        let width = self.heap_width(&numbers);
        let others = (0..needs.len()).filter(|&heap| Some(heap) != kept);
        let gain = |heap: &usize| (needs[*heap].1 < needs[*heap].0, numbers[heap * width]);
        // A lone heap can only move itself.
        let heap = others.max_by_key(gain).unwrap_or(0);
        let (state, field) = (&mut numbers[heap * width..][..width], width - 1);
        let range = self.space.range_at(field);
        let start = if needs.len() > 1 { *range.start() } else { state[field] };
        let old = std::mem::replace(&mut state[field], start);
        if self.seek(state, field, range, 1, needs[heap].1)? {
            return Ok(Some(numbers));
        }
        state[field] = old;
        Ok(self.play_to_lost(&mut numbers)?.then_some(numbers))
    }

    fn seek_near(&mut self, heap: &mut [i64], value: u64, scale: Scale) -> Result<bool> {
        let field = self.rng.usize(..heap.len());
        let range = narrowed(self.space.range_at(field), scale.size);
        Ok(self.seek(heap, field, &range, -1, value)?
            || self.seek(heap, field, &range, 1, value)?)
    }

    /// Moves one field of `heap` by `step` at a time until it has `value`, or leaves it as it was.
    pub fn seek(
        &mut self,
        heap: &mut [i64],
        field: usize,
        range: &Range,
        step: i64,
        value: u64,
    ) -> Result<bool> {
        const MOST_LOOKS: usize = 1024;
        let meter = self.answerer.meter;
        let room = self.space.sorting.map(|sorting| sorting.room(heap, field, range));
        let range = room.as_ref().unwrap_or(range);
        let end = if step > 0 { *range.end() } else { *range.start() };
        let mut state = Evaluator::new(self.solver.rule(), meter).start_state(heap)?;
        // The first look may have to fill a table, which is not what the effort is meant to stop.
        self.value(heap)?;
        let found = meter.attempt(2 * MILLISECOND, || {
            let mut missed = 0u64;
            for _ in 0..MOST_LOOKS {
                if !range.contains(&state[field]) {
                    break;
                }
                let last = end.abs_diff(state[field]);
                let skipped = self.solver.skip(&state, (field, step), (missed, last), value);
                if skipped == 0 && self.value(&state[..heap.len()])? == Some(value) {
                    return Ok(true);
                }
                if skipped.max(1) > last {
                    break;
                }
                missed += skipped.max(1);
                state[field] += step * skipped.max(1) as i64;
            }
            Ok(false)
        })?;
        if found == Some(true) {
            heap[field] = state[field];
        }
        Ok(found == Some(true))
    }

    /// Makes winning moves for as long as they stay within the bounds. One is enough, unless the
    /// heap forgets its memory.
    fn play_to_lost(&mut self, numbers: &mut Vec<i64>) -> Result<bool> {
        const MOST_MOVES: usize = 100;
        let options = SolveOptions { prefer: Prefer::Smallest, ..self.answerer.options.clone() };
        for _ in 0..MOST_MOVES {
            let solution = self.solver.solve(numbers, &options, true)?;
            if solution.outcome() == Outcome::Lost {
                return Ok(true);
            }
            let by = solution.moves.and_then(|moves| moves.into_iter().next());
            let mut next = by.map(|by| self.after(numbers, &by));
            next.iter_mut().for_each(|next| self.space.arrange(next));
            match next {
                Some(next)
                    if self.space.contains(&next)
                        && is_playable(self.solver, &next, self.answerer.meter)? =>
                {
                    *numbers = next
                }
                _ => break,
            }
        }
        Ok(false)
    }

    fn after(&self, numbers: &[i64], by: &Move) -> Vec<i64> {
        let (width, given) = (self.heap_width(numbers), self.solver.rule().given());
        let parts = by.to.iter().flat_map(|part| part.fields().iter().take(given.unwrap_or(!0)));
        let (before, rest) = numbers.split_at((by.heap - 1) * width);
        let next: Vec<i64> = before.iter().chain(parts).chain(&rest[width..]).copied().collect();
        // An emptied heap that the bounds do not allow is as good as none.
        let is_gone = by.to.iter().all(|part| part.fields().iter().all(|&field| field == 0));
        if is_gone && !self.space.contains(&next) {
            [before, &rest[width..]].concat()
        } else {
            next
        }
    }

    /// Equal heaps cancel. An odd one out is left to its value, with two more heaps if there are.
    fn pair_up(&mut self, numbers: &mut [i64], scale: Scale) -> Result<()> {
        let width = self.heap_width(numbers);
        let count = numbers.len() / width;
        let odd = if count % 2 == 1 { count.min(3) } else { 0 };
        let half = (count - odd) / 2 * width;
        numbers.copy_within(..half, half);
        if odd > 0 {
            self.even_out(numbers, count - odd, scale)?;
        }
        for heap in (1..count).rev() {
            let other = self.rng.usize(..=heap);
            (0..width).for_each(|field| numbers.swap(heap * width + field, other * width + field));
        }
        Ok(())
    }
}
