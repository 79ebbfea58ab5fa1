//! The tests of one subtask: samples, corners, traps, and a ladder of sizes.

use rustc_hash::FxHashSet;

use super::balance::Maker;
use super::draw::{Scale, Style, bits};
use super::mistakes::Slip;
use super::small::smallest;
use super::workshop::{BatchSolvers, Solved, Workshop, digest};
use crate::budget::{Lease, MILLISECOND};
use crate::error::Result;
use crate::package::Test;

/// A test holds about so many numbers at most, unless one case or the lower bounds need more.
const MOST_NUMBERS: i64 = 200_000;
/// The work for the games of one test, where each case chooses its own.
const GAMES_WORK: u64 = 100 * MILLISECOND;

pub(super) struct Draft {
    pub test: Test,
    pub defeats: Vec<Slip>,
    /// Tests go by this: the samples, then by their largest size and their length.
    rank: (bool, u32, usize),
}

/// What all subtasks add to.
pub(super) struct Tally<'a> {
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
    /// Adds the samples: one test of them all if an input has room for them, or else one each.
    pub fn add_samples(&mut self, samples: Vec<Solved>) -> Result<usize> {
        let room = *self.workshop.problem().case_counts().end() as usize;
        for some in samples.chunks(room) {
            self.add(some.to_vec(), Vec::new(), Some(Scale::small()), true)?;
        }
        Ok(self.drafts.len())
    }

    /// Fills the group, with what matters most first in case it has few tests.
    pub fn fill(mut self) -> Result<Vec<Draft>> {
        let counts = self.workshop.problem().case_counts();
        let largest = |style| Scale { size: i64::MAX, count: i64::MAX, style };
        self.add_drawn(largest(Style::Uniform), 100)?;
        self.add_drawn(largest(Style::Uniform), 100)?;
        self.add_traps()?;
        self.add_drawn(largest(Style::Most), 100)?;
        self.add_smallest()?;
        if counts.end() > counts.start() {
            self.add_drawn(Scale { size: i64::MAX, count: 0, style: Style::Spread }, i64::MAX)?;
        }
        self.add_drawn(largest(Style::Prime), 100)?;
        self.add_drawn(largest(Style::Round), 100)?;
        self.add_ladder()?;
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
        // A large random case defeats this one by luck, and not a solution that lacks one exception.
        open.retain(|slip| !defeated.contains(slip) || *slip == Slip::NoExceptions);
        let mut traps = self.workshop.hunt(&open, &mut self.tally.twin)?;
        self.tally.possible.extend(traps.iter().flat_map(|(_, slips)| slips));
        if traps.iter().any(|(_, slips)| slips.contains(&Slip::NoExceptions)) {
            let choice = self.workshop.constants(Scale::small())?;
            let lost = |maker: &mut Maker| maker.with_exceptions(Scale::small());
            traps.extend(self.workshop.with_maker(&choice, lost)?.map(|case| (case, Vec::new())));
        }
        let room = *self.workshop.problem().case_counts().end() as usize;
        for some in traps.chunks(room) {
            let (cases, slips): (Vec<_>, Vec<_>) = some.iter().cloned().unzip();
            self.add(cases, slips.concat(), Some(Scale::small()), false)?;
        }
        Ok(())
    }

    /// The least position, or as many of the least as make up an input.
    fn add_smallest(&mut self) -> Result<()> {
        let room = (*self.workshop.problem().case_counts().end()).min(100) as usize;
        let choice = self.workshop.constants(Scale { size: 0, count: 0, style: Style::Least })?;
        let (space, least) = (&choice.1, *choice.1.counts.start() as usize);
        let counts = space.counts.clone().take(room.min(3));
        let most = (room / counts.clone().count()).min(MOST_NUMBERS as usize / least).max(1);
        let positions = counts.flat_map(|count| smallest(space, count as usize, most, false).0);
        let mut cases: Vec<Solved> = self.workshop.with_maker(&choice, |maker| {
            positions.filter_map(|numbers| maker.solve(numbers).transpose()).collect()
        })?;
        self.workshop.rng.shuffle(&mut cases);
        self.add(cases, Vec::new(), Some(Scale::small()), false).map(drop)
    }

    /// Pairs of tests at sizes and numbers of heaps that rise to the bounds.
    fn add_ladder(&mut self) -> Result<()> {
        let problem = self.workshop.problem();
        let heaps = problem.heaps.as_ref().map_or(0, |heaps| heaps.most() - heaps.least());
        let (sizes, counts) = (bits(problem.widest_span()) as usize, bits(heaps as u64) as usize);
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
        let problem = self.workshop.problem();
        let heaps = problem
            .heaps
            .as_ref()
            .map_or(1, |heaps| heaps.least().saturating_add(scale.count).min(heaps.most()).max(1));
        let cases = cases.min(MOST_NUMBERS / heaps).clamp(1, *problem.case_counts().end());
        let drawn = self.draw(scale, cases.max(*problem.case_counts().start()) as usize)?;
        self.add(drawn, Vec::new(), None, false)
    }

    /// Half of the cases are lost, in no order. An odd one goes to the side that is behind.
    fn draw(&mut self, scale: Scale, cases: usize) -> Result<Vec<Solved>> {
        let problem = self.workshop.problem();
        let heaps = problem.heaps.as_ref().map_or(1, |heaps| heaps.least().max(1)) as u64;
        let bytes = (cases as u64).saturating_mul(heaps.saturating_mul(8).saturating_add(256));
        let _lease = self.workshop.meter().reserve("a test", bytes)?;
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
        let least = *self.workshop.problem().case_counts().start() as usize;
        if let Some(scale) = filler.filter(|_| cases.len() < least) {
            cases.extend(self.draw(scale, least - cases.len())?);
        }
        let input =
            self.workshop.answerer.case_format.input(cases.iter().map(|solved| &solved.case))?;
        if !self.tally.inputs.insert(digest(&input)) {
            return Ok(false);
        }
        self.add_defeated(&cases, &mut defeats)?;
        let answer: String = cases.iter().map(|solved| &solved.answer[..]).collect();
        let lost = cases.iter().filter(|solved| !solved.is_won).count();
        self.lead += cases.len() as i64 - 2 * lost as i64;
        let tally = &mut *self.tally;
        (tally.cases, tally.lost) = (tally.cases + cases.len() as u64, tally.lost + lost as u64);
        tally.bytes += input.capacity() + answer.len() + 256;
        tally.lease.cover(tally.bytes)?;
        self.workshop.meter().set_progress("tests", tally.inputs.len() as u64, None);
        let largest = cases.iter().flat_map(|solved| &solved.case.numbers).max();
        let rank = match is_sample {
            true => (false, 0, self.drafts.len()),
            false => (true, bits(*largest.unwrap_or(&0) as u64), input.len()),
        };
        self.drafts.push(Draft { test: Test { input, answer }, defeats, rank });
        Ok(true)
    }

    fn add_defeated(&mut self, cases: &[Solved], defeats: &mut Vec<Slip>) -> Result<()> {
        const WORK: u64 = 10 * MILLISECOND;
        let (Tally { slips, twin, .. }, meter) = (&mut *self.tally, self.workshop.meter());
        defeats.extend(slips.iter().filter(|slip| cases.iter().any(|c| slip.plainly_fails(c))));
        let end = meter.spent() + WORK;
        for solved in cases.iter().take_while(|_| meter.spent() < end) {
            let is_open = |slip: &Slip| !slip.is_plain() && !defeats.contains(slip);
            let open: Vec<Slip> = slips.iter().copied().filter(is_open).collect();
            let constants = solved.case.constants.clone();
            if let Some(space) = self.workshop.answerer.case_format.space(&constants)? {
                let failing = |maker: &mut Maker| maker.failing(solved, &open, twin);
                defeats.extend(self.workshop.with_maker(&(constants, space), failing)?);
            }
        }
        Ok(())
    }
}
