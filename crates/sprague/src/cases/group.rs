//! The tests of one subtask: samples, corners, traps, and a ladder of sizes.

use std::io;

use rustc_hash::FxHashSet;

use super::balance::Maker;
use super::draw::{Scale, Style, bits};
use super::form::{Outline, Solved};
use super::mistakes::Slip;
use super::small::smallest;
use super::stress::find_failure;
use super::trials::{Reply, Trials};
use super::workshop::{BatchSolvers, Workshop, digest};
use crate::budget::{Lease, MILLISECOND};
use crate::error::{Error, Result};
use crate::message::part;
use crate::package::Test;

/// A test holds about so many numbers at most, unless one case or the lower bounds need more.
const MOST_NUMBERS: i64 = 200_000;
/// The work for the games of one test, where each case chooses its own.
const GAMES_WORK: u64 = 100 * MILLISECOND;

pub(super) struct Draft {
    pub test: Test,
    pub defeats: Vec<Slip>,
    /// The wrong solutions that fail it.
    pub catches: Vec<usize>,
    /// Tests go by this: the samples, then by their largest size and their length.
    rank: (bool, u32, usize),
}

/// The solutions that the tests must defeat.
pub(super) struct Rivals<'r> {
    pub names: Vec<String>,
    /// Runs the one with this index.
    pub run: &'r mut dyn FnMut(usize, &str) -> io::Result<Reply>,
}

/// What all subtasks add to.
pub(super) struct Tally<'a> {
    pub rivals: Rivals<'a>,
    /// The rivals that fail some test besides the samples.
    pub caught: FxHashSet<usize>,
    pub slips: Vec<Slip>,
    /// The mistakes for which some case was found.
    pub possible: Vec<Slip>,
    pub twin: Option<BatchSolvers<'a>>,
    pub inputs: FxHashSet<u64>,
    pub cases: u64,
    pub lost: u64,
    pub bytes: usize,
    pub lease: Lease,
}

pub(super) struct GroupMaker<'g, 'w, 'a, 't> {
    pub workshop: &'g mut Workshop<'w, 'a>,
    pub tally: &'g mut Tally<'t>,
    pub wanted: usize,
    pub drafts: Vec<Draft>,
    /// The won cases less the lost ones.
    pub lead: i64,
}

impl GroupMaker<'_, '_, '_, '_> {
    /// Adds a test for each of `samples`.
    pub fn add_samples(&mut self, samples: Vec<Vec<Solved>>) -> Result<usize> {
        for some in samples {
            self.add(some, Vec::new(), Some(Scale::small()), true)?;
        }
        Ok(self.drafts.len())
    }

    /// Fills the group, with what matters most first in case it has few tests.
    pub fn fill(mut self, is_last: bool) -> Result<Vec<Draft>> {
        let counts = self.workshop.outline().cases;
        let largest = |style| Scale { size: i64::MAX, count: i64::MAX, style };
        self.add_drawn(largest(Style::Uniform), 100)?;
        self.add_drawn(largest(Style::Uniform), 100)?;
        self.add_traps()?;
        self.add_drawn(largest(Style::Most), 100)?;
        self.add_smallest()?;
        self.add_borders()?;
        if counts.end() > counts.start() {
            self.add_drawn(Scale { size: i64::MAX, count: 0, style: Style::Spread }, i64::MAX)?;
        }
        self.add_drawn(largest(Style::Prime), 100)?;
        self.add_drawn(largest(Style::Round), 100)?;
        self.add_ladder()?;
        if is_last {
            self.add_for_rivals()?;
        }
        self.drafts.sort_by_key(|draft| draft.rank);
        Ok(self.drafts)
    }

    fn is_full(&self) -> bool {
        self.drafts.len() >= self.wanted
    }

    fn add_traps(&mut self) -> Result<()> {
        // The samples are public, so what only they defeat is still open.
        let secret = self.drafts.iter().filter(|draft| draft.rank.0);
        let defeated: Vec<Slip> = secret.flat_map(|draft| draft.defeats.clone()).collect();
        let mut open = self.tally.slips.clone();
        open.retain(|slip| *slip != Slip::NoExceptions || self.workshop.outline().is_direct);
        // A large random case defeats this one by luck, and not a solution that lacks one exception.
        open.retain(|slip| !defeated.contains(slip) || *slip == Slip::NoExceptions);
        let mut traps = self.workshop.hunt(&open, &mut self.tally.twin)?;
        self.tally.possible.extend(traps.iter().flat_map(|(_, slips)| slips));
        if traps.iter().any(|(_, slips)| slips.contains(&Slip::NoExceptions)) {
            let choice = self.workshop.frame(Scale::small())?;
            let lost = |maker: &mut Maker| maker.with_exceptions(Scale::small());
            traps.extend(self.workshop.with_maker(&choice, lost)?.map(|case| (case, Vec::new())));
        }
        let room = *self.workshop.outline().cases.end() as usize;
        // Under another head a trap would be another case.
        let heads_differ = traps.iter().any(|(solved, _)| solved.head > 0);
        for some in traps.chunks(if heads_differ { 1 } else { room }) {
            let (cases, slips): (Vec<_>, Vec<_>) = some.iter().cloned().unzip();
            self.add(cases, slips.concat(), Some(Scale::small()), false)?;
        }
        Ok(())
    }

    fn add_borders(&mut self) -> Result<()> {
        let room = (*self.workshop.outline().cases.end()).min(60) as usize;
        let cases = if self.is_full() { Vec::new() } else { self.workshop.borders(room.max(2))? };
        for some in cases.chunks(room) {
            self.add(some.to_vec(), Vec::new(), Some(Scale::small()), false)?;
        }
        Ok(())
    }

    /// One more test for each rival that passes so far, where a stress test finds one.
    fn add_for_rivals(&mut self) -> Result<()> {
        for rival in 0..self.tally.rivals.names.len() {
            if self.tally.caught.contains(&rival) {
                continue;
            }
            let solution = &mut |input: &str| (self.tally.rivals.run)(rival, input);
            let mut trials = Trials::new(self.workshop, solution);
            trials.tried = self.tally.inputs.clone();
            let found = find_failure(trials)?;
            self.workshop.meter().restart_clock();
            if let Some(cases) = found {
                self.wanted = self.drafts.len() + 1;
                self.add(cases, Vec::new(), None, false)?;
            }
        }
        Ok(())
    }

    /// The rivals that fail a test.
    fn try_rivals(
        &mut self,
        cases: &[Solved],
        Test { input, answer }: &Test,
    ) -> Result<Vec<usize>> {
        let mut catches = Vec::new();
        for rival in 0..self.tally.rivals.names.len() {
            let reply = self.workshop.meter().wait_for(|| (self.tally.rivals.run)(rival, input))?;
            let passes = match reply.map_err(|error| Error::input(error.to_string()))? {
                Reply::Output(output) => self.workshop.fault_in(cases, answer, &output)?.is_none(),
                _ => false,
            };
            catches.extend((!passes).then_some(rival));
        }
        Ok(catches)
    }

    /// The least position, or as many of the least as make up an input.
    fn add_smallest(&mut self) -> Result<()> {
        let room = (*self.workshop.outline().cases.end()).min(100) as usize;
        let least = Scale { size: 0, count: 0, style: Style::Least };
        if !self.workshop.outline().is_direct {
            let scale = |index: usize| Scale {
                size: index as i64 / 8,
                count: index as i64 / 16,
                style: Style::Uniform,
            };
            let orders =
                Vec::from_iter((0..room.min(40)).map(|index| (scale(index), index % 2 == 0)));
            let cases = self.workshop.make(&orders, GAMES_WORK)?;
            return self.add(cases, Vec::new(), Some(Scale::small()), false).map(drop);
        }
        let empty = self.workshop.empty_case()?;
        let room = room - usize::from(room > 1 && empty.is_some());
        let choice = self.workshop.frame(least)?;
        let (space, least) = (&choice.space, *choice.space.counts.start() as usize);
        let counts = space.counts.clone().take(room.min(3));
        let most = (room / counts.clone().count()).min(MOST_NUMBERS as usize / least).max(1);
        let positions = counts.flat_map(|count| smallest(space, count as usize, most, false).0);
        let mut cases: Vec<Solved> = self.workshop.with_maker(&choice, |maker| {
            positions.filter_map(|numbers| maker.solve(numbers).transpose()).collect()
        })?;
        cases.splice(..0, empty);
        cases.truncate(*self.workshop.outline().cases.end() as usize);
        self.workshop.rng.shuffle(&mut cases);
        self.add(cases, Vec::new(), Some(Scale::small()), false).map(drop)
    }

    /// Pairs of tests at sizes and numbers of heaps that rise to the bounds.
    fn add_ladder(&mut self) -> Result<()> {
        let outline = self.workshop.outline();
        let heaps = outline.heaps.end() - outline.heaps.start();
        let (sizes, counts) = (bits(outline.span) as usize, bits(heaps as u64) as usize);
        let rungs = self.wanted.saturating_sub(self.drafts.len()).div_ceil(2);
        let (mut step, mut repeats) = (0, 0);
        while !self.is_full() && repeats < 100 {
            let rung = (step / 2 + repeats / 4) % rungs + 1;
            let top =
                |levels: usize| i64::MAX >> (63 - (levels * rung).div_ceil(rungs).clamp(2, 63));
            let rng = &mut self.workshop.rng;
            let count = rng.i64(top(counts).min(heaps) / 2..=top(counts).min(heaps));
            let count = if repeats > 2 { rng.i64(0..=heaps.min(top(counts))) } else { count };
            let size = if repeats > 20 { i64::MAX } else { top(sizes) };
            let scale = Scale { size, count, style: Style::any(rng) };
            match self.add_drawn(scale, if rung == rungs { 1000 } else { 100 })? {
                true => (step, repeats) = (step + 1, 0),
                false => repeats += 1,
            }
        }
        Ok(())
    }

    /// Adds a test of about `cases` cases of one scale, unless there is such a test already.
    fn add_drawn(&mut self, scale: Scale, cases: i64) -> Result<bool> {
        if self.is_full() {
            return Ok(false);
        }
        let Outline { heaps, cases: counts, .. } = self.workshop.outline();
        let heaps = heaps.start().saturating_add(scale.count).min(*heaps.end()).max(1);
        let cases = cases.min(MOST_NUMBERS / heaps).clamp(1, *counts.end());
        let drawn = self.draw(scale, cases.max(*counts.start()) as usize)?;
        self.add(drawn, Vec::new(), None, false)
    }

    /// Half of the cases are lost, in no order. An odd one goes to the side that is behind.
    fn draw(&mut self, scale: Scale, cases: usize) -> Result<Vec<Solved>> {
        let heaps = (*self.workshop.outline().heaps.start()).max(1) as u64;
        let bytes = (cases as u64).saturating_mul(heaps.saturating_mul(8).saturating_add(256));
        let _lease = self.workshop.meter().reserve(part::a_test, bytes)?;
        let rng = &mut self.workshop.rng;
        let starts_won = if self.lead == 0 { rng.bool() } else { self.lead < 0 };
        let order = |index: usize| {
            let style = if index < 2 { scale.style } else { Style::any(rng) };
            (Scale { style, ..scale }, index.is_multiple_of(2) == starts_won)
        };
        let orders: Vec<_> = (0..cases).map(order).collect();
        let mut drawn = self.workshop.make(&orders, GAMES_WORK)?;
        self.workshop.rng.shuffle(&mut drawn);
        Ok(drawn)
    }

    /// Adds a test, with more cases of the scale `filler` if the input needs more.
    fn add(
        &mut self,
        mut cases: Vec<Solved>,
        mut defeats: Vec<Slip>,
        filler: Option<Scale>,
        is_sample: bool,
    ) -> Result<bool> {
        if self.is_full() || cases.is_empty() {
            return Ok(false);
        }
        let least = *self.workshop.outline().cases.start() as usize;
        if let Some(scale) = filler.filter(|_| cases.len() < least) {
            cases.extend(self.draw(scale, least - cases.len())?);
        }
        let count = cases.len();
        let Some(test) = self.workshop.test(&mut cases)? else { return Ok(false) };
        if !self.tally.inputs.insert(digest(&test.input)) {
            return Ok(false);
        }
        if cases.len() < count {
            defeats.clear();
        }
        self.add_defeated(&cases, &mut defeats)?;
        let catches = self.try_rivals(&cases, &test)?;
        self.tally.caught.extend(catches.iter().filter(|_| !is_sample));
        let sum = |of: fn(&Solved) -> u64| cases.iter().map(of).sum::<u64>();
        let (positions, lost) = (sum(|solved| solved.positions), sum(|solved| solved.lost));
        self.lead += positions as i64 - 2 * lost as i64;
        let tally = &mut *self.tally;
        (tally.cases, tally.lost) = (tally.cases + positions, tally.lost + lost);
        tally.bytes += test.input.capacity() + test.answer.len() + 256;
        tally.lease.cover(tally.bytes)?;
        self.workshop.meter().set_progress("tests", tally.inputs.len() as u64, None);
        let numbers =
            cases.iter().flat_map(|solved| match self.workshop.answerer.outline.is_direct {
                true => std::slice::from_ref(&solved.case.numbers),
                false => &solved.case.constants,
            });
        let largest = numbers.flatten().map(|number| number.unsigned_abs()).max();
        let rank = match is_sample {
            true => (false, 0, self.drafts.len()),
            false => (true, bits(largest.unwrap_or(0)), test.input.len()),
        };
        self.drafts.push(Draft { test, defeats, catches, rank });
        Ok(true)
    }

    fn add_defeated(&mut self, cases: &[Solved], defeats: &mut Vec<Slip>) -> Result<()> {
        const WORK: u64 = 10 * MILLISECOND;
        let (Tally { slips, twin, .. }, meter) = (&mut *self.tally, self.workshop.meter());
        defeats.extend(slips.iter().filter(|slip| cases.iter().any(|c| c.defeats.contains(slip))));
        let end = meter.spent() + WORK;
        for solved in cases.iter().take_while(|_| meter.spent() < end) {
            let is_open = |slip: &Slip| !slip.is_plain() && !defeats.contains(slip);
            let open: Vec<Slip> = slips.iter().copied().filter(is_open).collect();
            defeats.extend(self.workshop.failing(solved, &open, twin)?);
        }
        Ok(())
    }
}
