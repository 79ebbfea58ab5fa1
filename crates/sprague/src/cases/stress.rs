//! The search for an input that a solution fails on: small ones first, then edges, then larger.

use std::io;

use super::draw::{Scale, Style, bits};
use super::form::{Answerer, Solved};
use super::referee::Blame;
use super::shrink::Shrinker;
use super::small::{landmarks, smallest, volume};
use super::trials::{Failure, Reply, Trials};
use super::workshop::{BatchSolvers, Workshop};
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Error, ErrorKind, Result, shorten};
use crate::format::{Format, Task};
use crate::game::Game;
use crate::message::{part, say};
use crate::report::{Counterexample, State, Stress, Verdict};
use crate::rule::Value;

/// How to stress a solution. Start from the default and set fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StressOptions {
    /// The most runs in the search for a failure: by default 500. Shrinking one takes more.
    pub runs: u64,
    /// The same seed gives the same inputs.
    pub seed: u64,
    /// Use no answer that rests on a checked law.
    pub proved: bool,
}

impl Default for StressOptions {
    fn default() -> Self {
        Self { runs: 500, seed: 0, proved: false }
    }
}

pub(crate) fn stress(
    game: &Game,
    format: &Format,
    options: &StressOptions,
    solution: &mut dyn FnMut(&str) -> io::Result<Reply>,
    meter: &Meter,
) -> Result<Stress> {
    if options.runs == 0 {
        return Err(Error::input(say::no_runs()));
    }
    let task = &Task::of(game, format, meter)?;
    let solvers = &mut BatchSolvers::new(game, task, meter);
    let answerer = Answerer::new(game, task, options.proved, meter);
    let workshop = &mut Workshop::new(solvers, answerer, options.seed)?;
    let trials = Trials::new(workshop, solution);
    let mut search = Search { trials, most_runs: options.runs, exhaustive: false };
    let (found, mut limit) = match search.run() {
        Err(error) if is_partial(&error) && search.trials.runs > 0 => (None, Some(error)),
        found => (found?, None),
    };
    let Search { mut trials, exhaustive, .. } = search;
    if trials.runs == 0 {
        return Err(trials.workshop.answerer.refusal());
    }
    let (runs, cases) = (trials.runs, trials.cases);
    let (mut result, mut failure) = (Verdict::Ok, None);
    let mut basis = trials.workshop.answerer.basis();
    let mut warnings = Vec::new();
    if let Some(file) = trials.workshop.file() {
        (warnings, limit) = (file.warnings.clone(), limit.or(file.limit.clone()));
    }
    let exhaustive = exhaustive && !trials.workshop.answerer.has_skipped;
    if let Some(found) = found {
        let mut shrinker = Shrinker::new(&mut trials, found);
        limit = match shrinker.run() {
            Err(error) if is_partial(&error) => Some(error),
            ending => ending.map(|()| None)?,
        };
        let smallest = shrinker.best;
        result = smallest.reply.verdict();
        // A failure that was found is reported, even if shrinking used the time up.
        meter.restart_clock();
        let example = describe(smallest, trials.workshop)?;
        (basis, failure) = (example.why.basis.clone(), Some(example));
    }
    let (shrinking_runs, exhaustive) = (trials.runs - runs, exhaustive && failure.is_none());
    warnings.extend(trials.line_breaks);
    Ok(Stress { result, runs, shrinking_runs, cases, exhaustive, basis, failure, limit, warnings })
}

/// The cases of an input that the solution of `trials` fails, if one is found within the limits.
pub(super) fn find_failure(trials: Trials) -> Result<Option<Vec<Solved>>> {
    match (Search { trials, most_runs: StressOptions::default().runs, exhaustive: false }).run() {
        Err(error) if is_partial(&error) => Ok(None),
        found => Ok(found?.map(|failure| failure.cases)),
    }
}

pub(super) fn is_partial(error: &Error) -> bool {
    error.is_limit() || error.kind() == ErrorKind::Unproved
}

fn describe(failure: Failure, workshop: &mut Workshop) -> Result<Counterexample> {
    const LONGEST_OUTPUT: usize = 4096;
    let Blame { case, position, set, mut objection, why } = workshop.blame(&failure)?;
    if let Reply::Flood(_) = failure.reply {
        objection = Some("It printed far more than any answer, and was stopped.".into());
    }
    // A constant that is no number and no list of numbers shows in the input alone.
    let state = |(name, value): (String, Value)| match value {
        Value::Int(number) => Some((name, State::new(&[number], true))),
        Value::Seq(items) => {
            let numbers = items.iter().map(|item| item.as_int()).collect::<Option<Vec<_>>>()?;
            Some((name, State::new(&numbers, false)))
        }
    };
    let output = failure.reply.output();
    let start = &output[..output.len().min(4 * LONGEST_OUTPUT + 4)];
    Ok(Counterexample {
        position: position.iter().map(|&number| number as u64).collect(),
        set: set.into_iter().filter_map(state).collect(),
        case: case + 1,
        got: shorten(&String::from_utf8_lossy(start), LONGEST_OUTPUT),
        cause: if let Reply::Crash { cause, .. } = failure.reply { Some(cause) } else { None },
        objection,
        why,
        input: failure.input,
        expected: failure.expected,
    })
}

struct Search<'t, 'w, 'a> {
    trials: Trials<'t, 'w, 'a>,
    most_runs: u64,
    exhaustive: bool,
}

impl Search<'_, '_, '_> {
    fn run(&mut self) -> Result<Option<Failure>> {
        let direct = [Self::small, Self::edges, Self::growing, Self::borders];
        let whole = [Self::tiny, Self::growing, Self::borders];
        for phase in if self.trials.workshop.outline().is_direct { &direct[..] } else { &whole } {
            match phase(self)? {
                None if !self.exhaustive => {}
                found => return Ok(found),
            }
        }
        Ok(None)
    }

    /// How many cases an ordinary input holds.
    fn batch(&self) -> usize {
        let counts = self.trials.workshop.outline().cases;
        20.clamp(*counts.start(), *counts.end()) as usize
    }

    fn run_all(&mut self, cases: Vec<Solved>) -> Result<Option<Failure>> {
        for batch in cases.chunks(self.batch()) {
            if self.trials.runs >= self.most_runs {
                self.exhaustive = false;
            } else if let Some(failure) = self.trials.run(batch.to_vec())? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// Small cases by chance, where they cannot be listed.
    fn tiny(&mut self) -> Result<Option<Failure>> {
        const WORK: u64 = 2000 * MILLISECOND;
        let (meter, rounds) = (self.trials.workshop.meter(), (self.most_runs * 2).div_ceil(5));
        let end = meter.spent() + WORK;
        for round in (0..rounds).take_while(|_| meter.spent() < end) {
            let (size, batch) = ((12 * round).div_ceil(rounds) as i64, self.batch() as u64);
            let rng = &mut self.trials.workshop.rng;
            let order = |index: u64| {
                let scale = Scale { size, count: rng.i64(0..=size.min(4)), style: Style::Uniform };
                (scale, (round + index).is_multiple_of(2))
            };
            let orders = Vec::from_iter((0..batch).map(order));
            let cases = self.trials.workshop.make(&orders, WORK / rounds)?;
            if let Some(failure) = self.trials.run(cases)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// Every position if there are few, and otherwise the smallest of each small number of heaps.
    fn small(&mut self) -> Result<Option<Failure>> {
        const MOST_CASES: u64 = 200_000;
        /// Of ten parts, for the least number of heaps and the next ones.
        const SHARES: [usize; 4] = [3, 4, 2, 1];
        let empty = Vec::from_iter(self.trials.workshop.empty_case()?);
        if let Some(failure) = self.run_all(empty)? {
            return Ok(Some(failure));
        }
        let outline = self.trials.workshop.outline();
        let room = self.most_runs.saturating_mul(self.batch() as u64).min(MOST_CASES) as usize;
        let games = if !outline.has_constants { 1 } else { (room / 40).clamp(1, 12) };
        for game in 0..games as i64 {
            let style = if game == 0 { Style::Least } else { Style::Uniform };
            let choice = self.trials.workshop.frame(Scale { size: game, count: 0, style })?;
            let space = &choice.space;
            // The last input of each number of heaps may not be full.
            let slack = (self.batch() - 1) as f64 * space.counts.clone().take(room).count() as f64;
            let is_all = !outline.has_constants && volume(space) + slack <= room as f64;
            let numbers = (*space.counts.start() as usize).saturating_mul(space.width());
            self.trials
                .workshop
                .meter()
                .check_room(part::a_case, (numbers as u64).saturating_mul(8))?;
            let part = (room * 2 / 5 / games).min(MOST_CASES as usize / numbers).max(1);
            let counts = space.counts.clone().take(if is_all { room } else { SHARES.len() });
            let whole: usize = SHARES.iter().take(counts.clone().count()).sum();
            self.exhaustive = is_all;
            for (index, count) in counts.enumerate() {
                let most = if is_all { room } else { (part * SHARES[index]).div_ceil(whole) };
                let sorted = outline.is_sum && !is_all && (index > 1 || !outline.shows_move);
                let (positions, is_whole) = smallest(space, count as usize, most, sorted);
                self.exhaustive &= is_whole;
                // A few at a time, so that an early failure comes before the dearer answers.
                for some in positions.chunks(self.batch() * 16) {
                    let cases = self.trials.workshop.with_maker(&choice, |maker| {
                        some.iter()
                            .filter_map(|each| maker.solve(each.clone()).transpose())
                            .collect()
                    })?;
                    if let Some(failure) = self.run_all(cases)? {
                        return Ok(Some(failure));
                    }
                }
            }
        }
        Ok(None)
    }

    /// The ends of the bounds, and the sizes where programs tend to break.
    fn edges(&mut self) -> Result<Option<Failure>> {
        let room = (self.most_runs / 6) as usize;
        let marks = landmarks(self.trials.workshop.outline().reach);
        let kept = marks.len().saturating_sub(room.saturating_mul(self.batch()));
        for some in marks[kept..].chunks(self.batch()) {
            let workshop = &mut self.trials.workshop;
            let scale = Scale { size: some[0].min(1 << 10), count: 0, style: Style::Uniform };
            let choice = workshop.frame(scale)?;
            let cases = workshop.with_maker(&choice, |maker| {
                let positions = some.iter().map(|&mark| maker.around(mark, scale));
                let positions = positions.collect::<Result<Vec<_>>>()?;
                positions.into_iter().filter_map(|each| maker.solve(each).transpose()).collect()
            });
            match cases {
                // The later runs find out how far the engine can go.
                Err(error) if is_partial(&error) => break,
                cases => {
                    if let Some(failure) = self.run_all(cases?)? {
                        return Ok(Some(failure));
                    }
                }
            }
        }
        Ok(None)
    }

    /// The largest positions on both sides of the line between won and lost.
    fn borders(&mut self) -> Result<Option<Failure>> {
        let room =
            ((self.most_runs - self.trials.runs) as usize).saturating_mul(self.batch()).min(100);
        let cases = self.trials.workshop.borders(room)?;
        self.run_all(cases)
    }

    /// Won and lost cases in equal parts, from small sizes up to the bounds. A few of the last
    /// inputs have as many heaps, or as many cases, as there can be.
    fn growing(&mut self) -> Result<Option<Failure>> {
        /// Rounds are cut short where the engine is slow, so that they still reach the bounds.
        const WORK: u64 = 8000 * MILLISECOND;
        const MOST_NUMBERS: i64 = 200_000;
        let (outline, meter) = (self.trials.workshop.outline(), self.trials.workshop.meter());
        // The line between won and lost gets the last runs.
        let spared = (self.most_runs / 16).min(32 / self.batch() as u64 + 1);
        let rounds = (self.most_runs - self.trials.runs).saturating_sub(spared);
        let work = WORK.saturating_mul(self.most_runs.div_ceil(500)) / rounds.max(1);
        let (levels, start) = (bits(outline.span), meter.spent());
        let (least_heaps, most_heaps) = ((*outline.heaps.start()).max(1), *outline.heaps.end());
        let counts = outline.cases;
        for round in 1..=rounds {
            let left = rounds - round;
            if left > 4 && meter.spent() - start > round.saturating_mul(work) {
                continue;
            }
            let mut batch = self.batch() as i64;
            let rng = &mut self.trials.workshop.rng;
            let level = (u128::from(levels) * 3 * u128::from(round) / 2).div_ceil(rounds.into());
            let size = i64::MAX >> (63 - level.clamp(2, 63));
            let (style, many) = match left {
                0 | 1 => (Some(Style::Most), Some(most_heaps)),
                _ if left % 32 == 2 || left % 32 == 3 => (None, Some(most_heaps)),
                _ if left % 8 == 5 => (None, Some(rng.i64(0..=most_heaps >> 4).min(1000))),
                _ => (None, None),
            };
            if left % 64 == 4 {
                batch = *counts.end();
            }
            let heaps = many.unwrap_or(0).max(least_heaps);
            batch = batch.min(MOST_NUMBERS / heaps).max(*counts.start());
            meter.check_room(part::an_input, (batch as u64).saturating_mul(heaps as u64 + 32))?;
            let order = |index: i64| {
                let count = many.unwrap_or_else(|| rng.i64(0..6));
                let style = style.unwrap_or_else(|| Style::any(rng));
                let is_won = if index == 0 { left.is_multiple_of(2) } else { rng.bool() };
                (Scale { size, count, style }, is_won)
            };
            let orders: Vec<_> = (0..batch).map(order).collect();
            let cases = self.trials.workshop.make(&orders, work)?;
            if let Some(failure) = self.trials.run(cases)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }
}
