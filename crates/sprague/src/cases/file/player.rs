//! A script's input from tapes. A tape holds what each item gave, in the order of reading.
//!
//! Numbers that do not fit their item are brought within its bounds and promises, and those that are
//! missing are drawn. So any tape is a case, and changing one is the way to make another.

use std::cell::Cell as Shared;
use std::ptr;

use fastrand::Rng;

use super::layout::Layout;
use crate::budget::Meter;
use crate::cases::draw::{self, Scale, Style, near_zero};
use crate::cases::form::Part;
use crate::error::{Error, Result};
use crate::format::{Constants, Range, Space};
use crate::message::{part, say};
use crate::rule::{Kind, Value};
use crate::script::{Drawing, Input, Limits, Loop, Read, Source, Spelling, is_kept};
use crate::syntax::{Entry, Promise};

/// Words of free length share so many letters.
const MOST_LETTERS: i64 = 1_000_000;

/// How missing numbers are drawn.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub scale: Scale,
    /// Counts lie up to so far from the scale's.
    pub jitter: i64,
    pub seed: u64,
}

impl Pen {
    pub const LEAST: Self =
        Self { scale: Scale { size: 0, count: 0, style: Style::Least }, jitter: 0, seed: 1 };
}

/// All that was read.
#[derive(Default)]
pub(super) struct Record {
    pub tape: Constants,
    /// One for each line of the tape.
    pub parts: Vec<Part>,
    /// Where on the tape each case starts.
    pub starts: Vec<usize>,
    pub spelling: Spelling,
    /// Whether the numbers are not just those of the tapes.
    pub is_changed: bool,
    /// How many cases had started when they first were not.
    pub first_changed: usize,
}

pub(super) struct Player<'p> {
    layout: &'p Layout<'p>,
    tapes: &'p [&'p [Vec<i64>]],
    /// These take the place of the lens's numbers.
    pub numbers: Option<&'p [i64]>,
    /// A text that takes the place of the tapes.
    pub text: Option<Input<'p>>,
    /// Promises that drawn items keep besides their own.
    pub extras: &'p [(usize, Promise)],
    /// The number of cases that have started.
    cases: &'p Shared<usize>,
    at: usize,
    pen: Pen,
    rng: Rng,
    /// For each item, its last place on the tape.
    seen: Vec<Option<usize>>,
    turn: usize,
    /// The open loops with `until`, each with the place of its turns on the tape.
    loops: Vec<(*const Loop, usize)>,
    meter: &'p Meter,
    pub record: Record,
}

impl<'p> Player<'p> {
    /// The tapes are alike up to their cases.
    pub fn new(
        layout: &'p Layout<'p>,
        tapes: &'p [&'p [Vec<i64>]],
        pen: Pen,
        cases: &'p Shared<usize>,
        meter: &'p Meter,
    ) -> Self {
        Self {
            layout,
            tapes,
            numbers: None,
            text: None,
            extras: &[],
            cases,
            at: 0,
            pen,
            rng: Rng::with_seed(pen.seed),
            seen: vec![None; layout.items.len()],
            turn: 0,
            loops: Vec::new(),
            meter,
            record: Record::default(),
        }
    }

    fn next_wish(&mut self) -> Option<&'p [i64]> {
        self.at += 1;
        let tape = self.tapes.get(self.cases.get().saturating_sub(1))?;
        tape.get(self.at - 1).map(Vec::as_slice)
    }

    fn main_wish<'w>(&self, item: usize, room: &'w mut Vec<i64>) -> Option<&'w [i64]>
    where
        'p: 'w,
    {
        let (lens, numbers) = self.layout.lens.as_ref().zip(self.numbers)?;
        if lens.counter == Some(item) {
            room.push((numbers.len() / lens.width) as i64);
            return Some(room);
        }
        let place = lens.items.iter().position(|&each| each == item)?;
        if lens.items.len() == 1 { Some(numbers) } else { numbers.get(place..=place) }
    }

    /// The first is as large as the scale says. Other counts vary, so that they are not all equal.
    fn count(&mut self, range: &Range, is_first: bool) -> i64 {
        let (Pen { scale, jitter, .. }, low) = (self.pen, *range.start());
        let top = *draw::narrowed(range, scale.count).end();
        let is_exact = is_first || scale.style == Style::Most || self.rng.bool();
        let count = if is_exact { top } else { self.rng.i64(low.midpoint(top)..=top) };
        count.saturating_add(self.rng.i64(-jitter..=jitter)).clamp(low, *range.end())
    }

    /// `len` numbers: those of `wish` that there are, and drawn ones.
    fn numbers(&mut self, wish: &[i64], len: usize, cells: &[Range], spare: i64) -> Vec<i64> {
        let kept = wish.len().min(len) / cells.len() * cells.len();
        let within = |(number, range): (&i64, &Range)| *number.clamp(range.start(), range.end());
        let mut numbers = Vec::from_iter(wish[..kept].iter().zip(cells.iter().cycle()).map(within));
        if kept < len {
            let size = self.pen.scale.size.max(spare);
            let sizes = cells.iter().map(|range| near_zero(range, size)).collect();
            let space = Space { counts: 0..=0, sizes, sorting: None };
            let scale = Scale { size: i64::MAX, ..self.pen.scale };
            numbers.extend(draw::heaps(&space, (len - kept) / cells.len(), scale, &mut self.rng));
        }
        numbers
    }

    /// The lines of the tape for one item: one for each word, or else one in all.
    fn lines(&mut self, item: usize, read: &Read, limits: &Limits) -> Result<Vec<Vec<i64>>> {
        let (count, info) = (limits.count.unwrap_or(1), &self.layout.items[item]);
        let is_word = matches!(read.item.entry, Entry::Word { .. });
        let widths = (*limits.width.start()).max(i64::from(is_word)).min(*limits.width.end())
            ..=*limits.width.end();
        let len = (count as u64).saturating_mul(*widths.start() as u64);
        if (count > 0 && limits.width.is_empty())
            || (len > 0 && limits.cells.iter().any(Range::is_empty))
        {
            return Err(Error::input(say::item_without_value(&read.item.name.text)));
        }
        self.meter
            .check_room(part::an_input, len.saturating_add(count as u64).saturating_mul(48))?;
        self.meter.spend(30 * (len + count as u64))?;
        let (mut lines, mut room) = (Vec::new(), Vec::new());
        for _ in 0..if is_word { count } else { 1 } {
            room.clear();
            let wish = self.next_wish();
            let wish = self.main_wish(item, &mut room).or(wish);
            let line = match wish {
                _ if is_word => {
                    let most = (MOST_LETTERS / count as i64).min(*widths.end());
                    let len = match wish {
                        Some(word) => (word.len() as i64).clamp(*widths.start(), *widths.end()),
                        None => {
                            self.count(&(*widths.start()..=most.max(*widths.start())), count == 1)
                        }
                    };
                    self.meter.spend(10 * len as u64)?;
                    self.numbers(wish.unwrap_or_default(), len as usize, &limits.cells, 1)
                }
                // Beside the heaps, the lengths of other lists grow as the sizes do.
                None if info.is_count
                    && (self.layout.lens.is_none() || self.layout.is_main(item)) =>
                {
                    let is_first = self.record.parts.iter().rev().take(8).all(|it| !it.is_count);
                    vec![self.count(&limits.cells[0], is_first)]
                }
                _ => self.numbers(wish.unwrap_or_default(), len as usize, &limits.cells, 0),
            };
            self.record.is_changed |= wish != Some(&line);
            lines.push(line);
        }
        Ok(lines)
    }

    fn played(&mut self, item: usize, read: &Read, limits: &Limits) -> Result<Vec<Value>> {
        let was_changed = std::mem::take(&mut self.record.is_changed);
        let mut lines = self.lines(item, read, limits)?;
        let is_new = self.record.is_changed;
        self.record.is_changed |= was_changed;
        let (count, width) = (limits.count.unwrap_or(1), *limits.width.end() as usize);
        let tuple = |numbers: &[i64]| Value::ints(Kind::Tuple, numbers.iter().copied());
        let entries: Vec<Value> = match read.item.entry {
            Entry::Cell(_) => lines[0].iter().copied().map(Value::Int).collect(),
            Entry::Word { .. } => lines.iter().map(|word| tuple(word)).collect(),
            _ => (0..count).map(|at| tuple(&lines[0][at * width..][..width])).collect(),
        };
        let extras =
            self.extras.iter().filter(|(of, _)| *of == item && is_new).map(|(_, promise)| *promise);
        let promises = Vec::from_iter(read.item.promises.iter().copied().chain(extras));
        if promises.is_empty() {
            return Ok(entries);
        }
        let whole = match limits.count {
            Some(_) => Value::sequence(Kind::Tuple, entries.iter().cloned().collect()),
            None => entries[0].clone(),
        };
        let mut is_right = true;
        for &promise in &promises {
            is_right = is_right && is_kept(promise, &whole, limits, self.meter)?;
        }
        if is_right {
            return Ok(entries);
        }
        self.record.is_changed = true;
        // New numbers stay about as small as the old ones.
        let (mut read, mut limits) = (read.clone(), limits.clone());
        if let Entry::Word { .. } = read.item.entry {
            lines
                .iter_mut()
                .filter(|it| !it.is_empty())
                .for_each(|it| it.insert(0, it.len() as i64));
        } else if !promises.contains(&Promise::Tree) {
            let largest = lines[0].iter().map(|number| number.saturating_abs()).max().unwrap_or(0);
            let size = largest.saturating_add(2 * lines[0].len() as i64).saturating_mul(2);
            limits.cells.iter_mut().for_each(|range| *range = near_zero(range, size));
        }
        read.item.promises = promises;
        let mut old = lines.into_iter().flatten();
        let choose = &mut |_: &Read, range: &Range| {
            old.next().unwrap_or(0).clamp(*range.start(), *range.end())
        };
        let mut drawing = Drawing { choose, rng: self.rng.fork(), turns: 0, meter: self.meter };
        let entries = drawing.entries(&read, &limits)?;
        // Turning an arc round may take its ends out of their own bounds.
        let fits = |entry: &Value| {
            limits.cells.iter().zip(entry.numbers()).all(|(range, number)| range.contains(&number))
        };
        match entries.iter().all(fits) {
            true => Ok(entries),
            false => Err(Error::input(say::item_without_value(&read.item.name.text))),
        }
    }

    fn note(&mut self, item: usize, limits: &Limits, entries: &[Value]) {
        let info = &self.layout.items[item];
        let numbers = |entry: &Value, line: &mut Vec<i64>| match entry {
            Value::Int(number) => line.push(*number),
            Value::Seq(items) => line.extend(items.iter().filter_map(|it| it.as_int())),
        };
        let place_of = |counter: usize| self.seen[counter];
        self.turn += usize::from(matches!(info.turns, Some((_, true))));
        let is_word = matches!(info.read.item.entry, Entry::Word { .. });
        let counter = info.counter.and_then(place_of);
        let part = Part {
            item: Some(item),
            cells: limits.cells.clone(),
            width: if is_word { 1 } else { (*limits.width.end()).max(1) as usize },
            fewest: (is_word || limits.count.is_some()).then_some(0),
            counter,
            turn: info.turns.and_then(|(counter, _)| Some((place_of(counter)?, self.turn))),
            is_count: info.is_count,
            is_main: self.layout.is_main(item),
        };
        let record = &mut self.record;
        self.seen[item] = Some(record.tape.len());
        if is_word && limits.count.is_some() {
            for (place, word) in entries.iter().enumerate() {
                let (turn, mut line) = (counter.map(|counter| (counter, place)), Vec::new());
                numbers(word, &mut line);
                record.tape.push(line);
                record.parts.push(Part { counter: None, turn, ..part.clone() });
            }
        } else {
            let mut line = Vec::new();
            entries.iter().for_each(|entry| numbers(entry, &mut line));
            record.tape.push(line);
            record.parts.push(part);
        }
    }

    /// The turns of an inner loop are a line of the tape.
    fn stops_inner(&mut self, each: &Loop, turns: u64, must: bool) -> Result<bool> {
        if turns == 0 {
            let wish = self.next_wish().and_then(|line| line.first().copied());
            let count = wish.unwrap_or_else(|| self.count(&(1..=1000), false));
            self.record.is_changed |= wish.is_none();
            self.loops.push((each, self.record.tape.len()));
            self.record.tape.push(vec![count]);
            self.record.parts.push(Part { is_count: true, ..Part::number(0..=i64::MAX) });
        }
        let open = self.loops.iter().rfind(|(open, _)| ptr::eq(*open, each));
        let count = &mut self.record.tape[open.map_or(0, |(_, place)| *place)][0];
        let stops = match &mut self.text {
            Some(text) => text.stops(each, turns, must)?,
            None => turns as i64 >= *count,
        };
        if stops || must {
            *count = turns as i64;
            self.loops.pop();
        }
        Ok(stops || must)
    }
}

impl Source for Player<'_> {
    fn entries(&mut self, read: &Read, limits: &Limits) -> Result<Vec<Value>> {
        let (item, cases) = (self.layout.index_of(read), self.layout.cases.as_ref());
        if cases.is_some_and(|cases| cases.first == item) {
            self.record.starts.push(self.record.tape.len());
            self.at = self.record.starts[0];
            self.cases.set(self.record.starts.len());
        }
        let (mut limits, was_changed) = (limits.clone(), self.record.is_changed);
        if let (Some(left), [range]) = (limits.left, &mut limits.cells[..]) {
            *range = *range.start()..=left.min(*range.end());
        }
        let counts_cases = cases.is_some_and(|cases| cases.counter == Some(item));
        let entries = match &mut self.text {
            Some(text) => text.entries(read, &limits)?,
            None if counts_cases => vec![Value::Int(self.tapes.len() as i64)],
            None => self.played(item, read, &limits)?,
        };
        if !counts_cases {
            self.note(item, &limits, &entries);
        }
        if !was_changed {
            self.record.first_changed = self.cases.get();
        }
        self.record.spelling.item(self.layout.script, read, &entries);
        Ok(entries)
    }

    fn stops(&mut self, each: &Loop, turns: u64, must: bool) -> Result<bool> {
        let is_main = self.layout.cases.as_ref().is_some_and(|cases| ptr::eq(cases.each, each));
        let stops = match &mut self.text {
            _ if !is_main => self.stops_inner(each, turns, must)?,
            Some(text) => text.stops(each, turns, must)? || must,
            None => must || turns as usize >= self.tapes.len(),
        };
        self.record.spelling.turn(each, stops);
        Ok(stops)
    }

    fn blame(&self, error: Error) -> Error {
        match &self.text {
            Some(text) => text.blame(error),
            None => error,
        }
    }
}
