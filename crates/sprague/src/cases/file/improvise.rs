//! Lost positions for a file whose input does not simply list the heaps.
//!
//! A case is drawn whole. Where a position's numbers stand on its tape, they are changed there as
//! the game's values say. Where they do not, equal halves tend to cancel, and chance does the rest.

use std::cell::Cell;

use super::player::Pen;
use super::{FileForm, Take, given_numbers};
use crate::budget::{MILLISECOND, Meter};
use crate::cases::balance::Maker;
use crate::cases::draw::{Scale, Style};
use crate::cases::form::{Form, Frame, Part, Settings, Solved, within};
use crate::cases::workshop::Workshop;
use crate::error::Result;
use crate::format::{Case, Constants, Space};

/// The won positions of a case that are in the game of its first position.
#[derive(Default)]
struct Targets {
    positions: Vec<Vec<i64>>,
    settings: Settings,
    parts: Vec<Part>,
}

impl FileForm<'_> {
    fn targets(&mut self, Solved { case, positions, .. }: &Solved) -> Result<Targets> {
        const MOST_POSITIONS: usize = 20_000;
        if *positions == 1 {
            let (record, _, settings) = self.glance(&case.constants, Pen::LEAST)?;
            let positions = Vec::from_iter(Some(case.numbers.clone()).filter(|it| !it.is_empty()));
            return Ok(Targets { positions, settings, parts: record.parts });
        }
        let (tapes, cases, mut targets) = ([&case.constants[..]], Cell::new(0), Targets::default());
        let (mut judged, varies) = (0, self.script().rule_varies());
        let (record, _) =
            self.watch(Take::of(&tapes, &cases), &mut |engine, position, evaluator| {
                judged += 1;
                if judged == 1 {
                    targets.settings = engine.settings();
                }
                if evaluator.get(position.results.won).is_true()
                    && (!varies || judged == 1 || engine.has_settings(&targets.settings))
                {
                    let numbers =
                        engine.with_last(|solver, judged| Ok(given_numbers(solver, judged)))?;
                    targets.positions.extend(numbers.filter(|numbers| !numbers.is_empty()));
                }
                Ok(judged < MOST_POSITIONS)
            })?;
        Ok(Targets { parts: record.parts, ..targets })
    }
}

impl<'w> Workshop<'w, '_> {
    pub fn file(&mut self) -> Option<&mut FileForm<'w>> {
        if let Form::File(file) = &mut self.answerer.form { Some(file) } else { None }
    }

    /// A case that starts with `kept`. It has the other winner only if no way to this one was found.
    pub fn improvise(
        &mut self,
        kept: &[Vec<i64>],
        mut scale: Scale,
        is_won: bool,
    ) -> Result<Solved> {
        const MOST_TRIES: u32 = 48;
        const WORK: u64 = 20 * MILLISECOND;
        /// After so many failures in a row, the bounds probably hold no such case.
        const HOPELESS: u32 = 12;
        let (meter, side) = (self.meter(), usize::from(is_won));
        let (end, mut other) = (meter.spent() + WORK, None::<Solved>);
        let is_hopeless = self.misses[side] >= HOPELESS && !self.misses[side].is_multiple_of(8);
        for tried in 0..MOST_TRIES {
            if other.is_some() && (is_hopeless || meter.spent() > end) {
                break;
            }
            // A new game costs more than a new position.
            let same_game =
                other.as_ref().filter(|it| tried % 4 != 3 && it.game < it.case.constants.len());
            let start =
                same_game.map_or(kept, |it| &it.case.constants[..it.game.max(kept.len())]).to_vec();
            let style =
                if tried == 0 || tried % 2 == 1 { scale.style } else { Style::any(&mut self.rng) };
            let Some(mut solved) = self.draw_whole(&start, Scale { style, ..scale })? else {
                let outline = self.outline();
                scale.size = scale.size.min(outline.span as i64) / (2 + i64::from(tried * tried));
                scale.count = scale.count.min(*outline.heaps.end()) / (1 + i64::from(tried));
                scale.style = Style::Uniform;
                continue;
            };
            let is_many = solved.positions > 1;
            // Positions that outnumber the input's numbers do not stand in it.
            let may_steer = !is_hopeless && solved.positions <= solved.len() as u64;
            if solved.lost * 3 < solved.positions && (is_many || !is_won) && may_steer {
                let changed = match tried % 2 == 0 || is_many {
                    true => self.steered(&solved, start.len(), scale)?,
                    false => None,
                };
                let changed = match changed {
                    None if !is_many => self.mirrored(&solved, start.len())?,
                    changed => changed,
                };
                solved = changed.filter(|it| it.lost > solved.lost).unwrap_or(solved);
            }
            if is_many || solved.is_won == is_won {
                self.misses[side] = 0;
                return Ok(solved);
            }
            other.get_or_insert(solved);
        }
        self.misses[side] += 1;
        other.ok_or_else(|| self.answerer.refusal())
    }

    /// `None` if chance meets no legal case, or the engine takes too long on it.
    fn draw_whole(&mut self, kept: &[Vec<i64>], scale: Scale) -> Result<Option<Solved>> {
        let (effort, meter) = (self.answerer.effort(&[]), self.meter());
        let Form::File(file) = &mut self.answerer.form else { return Ok(None) };
        Ok(within(effort, meter, || file.draw(kept, scale, &mut self.rng))?.flatten())
    }

    /// Changes the numbers of the won position, or of every other one of many, from `first` on.
    fn steered(&mut self, solved: &Solved, first: usize, scale: Scale) -> Result<Option<Solved>> {
        const WORK: u64 = 50 * MILLISECOND;
        let (meter, effort) = (self.meter(), self.answerer.effort(&[]));
        let Some(file) = self.file() else { return Ok(None) };
        let width = file.script().rule.given().unwrap_or(1);
        let Targets { positions, settings, parts } = file.targets(solved)?;
        let mut tape = solved.case.constants.clone();
        let lines = (first.max(solved.game)..parts.len()).filter(|&line| !parts[line].is_count);
        let places =
            Vec::from_iter(lines.flat_map(|line| (0..tape[line].len()).map(move |at| (line, at))));
        let flat = Vec::from_iter(places.iter().map(|&(line, at)| tape[line][at]));
        let (mut cursor, mut found) = (0, Vec::new());
        for numbers in positions {
            let Some((start, offset)) = find(&flat[cursor..], &numbers, meter)? else { break };
            found.push((cursor + start, offset, numbers));
            cursor = found[found.len() - 1].0 + found[found.len() - 1].2.len();
        }
        if solved.positions > 1 {
            found.retain(|_| self.rng.bool());
        }
        if found.is_empty() {
            return Ok(None);
        }
        let space = Space { counts: 1..=1, sizes: Vec::new(), sorting: None };
        let frame = Frame { constants: Constants::new(), space, settings };
        self.with_maker(&frame, |maker| {
            let end = meter.spent() + WORK;
            for (start, offset, mut numbers) in
                found.into_iter().take_while(|_| meter.spent() <= end)
            {
                let (len, count) = (numbers.len(), (numbers.len() / width) as i64);
                let range = |&(line, at): &(usize, usize)| {
                    let cells = &parts[line].cells;
                    let range = &cells[at % cells.len()];
                    range.start().saturating_sub(offset).max(0)..=range.end().saturating_sub(offset)
                };
                let sizes = places[start..][..width].iter().map(range).collect();
                let space = &Space { counts: count..=count, sizes, sorting: None };
                let Maker { solver, answerer, frame, rng, misses, .. } = maker;
                let mut maker = Maker { solver, answerer, frame, space, rng, misses };
                if space.contains(&numbers) {
                    within(effort, meter, || maker.make_lost(&mut numbers, scale))?;
                }
                for (&(line, at), number) in places[start..][..len].iter().zip(numbers) {
                    tape[line][at] = number.saturating_add(offset);
                }
            }
            Ok(())
        })?;
        self.solve_tape(tape)
    }

    /// Repeats the first half of the longest list, forwards or backwards.
    fn mirrored(&mut self, solved: &Solved, first: usize) -> Result<Option<Solved>> {
        let Some(file) = self.file() else { return Ok(None) };
        let mut tape = solved.case.constants.clone();
        let parts = file.glance(&tape, Pen::LEAST)?.0.parts;
        let lists = (first..parts.len()).filter(|&line| parts[line].fewest.is_some());
        let Some(line) = lists.max_by_key(|&line| tape[line].len()) else { return Ok(None) };
        let Part { width, counter, .. } = parts[line];
        let mut half = Vec::from_iter(tape[line].chunks(width).map(<[i64]>::to_vec));
        let count = half.len();
        half.truncate(count / 2);
        let start = half.concat();
        if self.rng.u8(..4) == 0 {
            half.reverse();
        }
        if let Some(counter) =
            counter.filter(|&it| count % 2 == 1 && it >= first && self.rng.bool())
        {
            tape[counter][0] -= 1;
            tape[line].truncate((count - 1) * width);
        }
        let rest = tape[line].len() - start.len();
        tape[line].splice(rest.., half.concat());
        self.solve_tape(tape)
    }

    /// The case of a file that has no heap, if its list of heaps may be empty.
    pub fn empty_case(&mut self) -> Result<Option<Solved>> {
        let is_allowed = *self.outline().heaps.start() == 0;
        if is_allowed { self.solve_tape(Constants::new()) } else { Ok(None) }
    }

    pub fn solve_tape(&mut self, constants: Constants) -> Result<Option<Solved>> {
        self.answerer.solve_file(&Case { constants, numbers: Vec::new() }, false)
    }
}

/// Where `numbers` stand in `flat`, and by how much they are shifted there, as when an input
/// counts from 1.
fn find(flat: &[i64], numbers: &[i64], meter: &Meter) -> Result<Option<(usize, i64)>> {
    for offset in [0, 1, -1] {
        for (start, window) in flat.windows(numbers.len()).enumerate() {
            let same = window
                .iter()
                .zip(numbers)
                .take_while(|(a, b)| a.wrapping_sub(**b) == offset)
                .count();
            meter.spend(1 + same as u64)?;
            if same == numbers.len() {
                return Ok(Some((start, offset)));
            }
        }
    }
    Ok(None)
}
