//! A problem's cases with their answers, whatever constants each one chooses.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use fastrand::Rng;

use super::balance::Maker;
use super::draw::{self, Scale, Style};
use super::form::{Answerer, Form, Frame, Outline, Settings, Solved, no_position, within};
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Result, shorten};
use crate::format::{Case, Task};
use crate::game::Game;
use crate::law::Extent;
use crate::message::{part, say};
use crate::package::Test;
use crate::solver::BatchSolver;
use crate::text::listed;

/// The solver of each game that a problem's constants make.
pub(super) struct BatchSolvers<'a> {
    game: &'a Game,
    extent: Extent,
    has_one_heap: bool,
    /// Where all cases play one game.
    only: Option<BatchSolver<'a>>,
    meter: &'a Meter,
}

impl<'a> BatchSolvers<'a> {
    pub fn new(game: &'a Game, task: &Task, meter: &'a Meter) -> Self {
        let script = &task.script();
        let (extent, has_one_heap) = (script.starts().extent(), script.starts().has_one_heap());
        let only = (!script.rule_varies())
            .then(|| BatchSolver::new(game.analysis(), extent, has_one_heap, meter));
        Self { game, extent, has_one_heap, only, meter }
    }

    pub fn with<T>(
        &mut self,
        settings: &Settings,
        work: impl FnOnce(&mut BatchSolver) -> Result<T>,
    ) -> Result<T> {
        /// Reading a rule and finding its shape.
        const READING: u64 = 50_000;
        if let Some(solver) = &mut self.only {
            return work(solver);
        }
        let worked = self.meter.spend(READING).and_then(|()| {
            let analysis = self.game.with_values(settings, self.meter)?;
            work(&mut BatchSolver::new(&analysis, self.extent, self.has_one_heap, self.meter))
        });
        worked.map_err(|error| {
            let shown = settings.iter().map(|(name, value)| format!("{name} = {value}"));
            error.after(say::with_constants(shorten(&listed(shown), 80)))
        })
    }
}

/// All that it takes to make cases within one set of bounds.
pub(super) struct Workshop<'w, 'a> {
    pub solvers: &'w mut BatchSolvers<'a>,
    pub answerer: Answerer<'w>,
    pub rng: Rng,
    /// How many orders in a row, for a lost and for a won case, could not be met.
    pub misses: [u32; 2],
}

impl<'w, 'a> Workshop<'w, 'a> {
    pub fn new(
        solvers: &'w mut BatchSolvers<'a>,
        answerer: Answerer<'w>,
        seed: u64,
    ) -> Result<Self> {
        let mut this = Self { solvers, answerer, rng: Rng::with_seed(seed), misses: [0; 2] };
        this.calibrate().map(|()| this)
    }

    /// Finds out how large a file's cases can be, and whether they can be made heap by heap.
    fn calibrate(&mut self) -> Result<()> {
        const WARMING: u64 = 2500 * MILLISECOND;
        let (meter, answerer) = (self.meter(), &mut self.answerer);
        let Form::File(file) = &mut answerer.form else { return Ok(()) };
        let work = file.calibrate(&mut self.rng)?;
        (answerer.outline, answerer.answered, answerer.dearest) = (file.outline(), i64::MAX, work);
        let seeks_law = file.limit.is_none() && work > 5 * MILLISECOND;
        if answerer.outline.is_direct {
            // The first lost case may have to fill a table.
            answerer.insists = true;
            let top = Scale { size: i64::MAX, count: 1, style: Style::Uniform };
            within(WARMING, meter, || self.make(&[(top, false)], 0))?;
            self.answerer.insists = false;
        } else if seeks_law && !answerer.outline.rule_varies {
            within(WARMING, meter, || self.solvers.with(&Vec::new(), |it| it.law().map(drop)))?;
        }
        Ok(())
    }

    pub fn outline(&self) -> Outline {
        self.answerer.outline.clone()
    }

    pub fn meter(&self) -> &'w Meter {
        self.answerer.meter
    }

    /// `None` for a case outside the bounds, or without an answer.
    pub fn solve(&mut self, case: Case) -> Result<Option<Solved>> {
        if !self.answerer.outline.is_direct {
            return self.answerer.solve_file(&case, false);
        }
        let frame = self.answerer.frame(&case.constants)?;
        match (frame.filter(|frame| frame.space.contains(&case.numbers)), &self.answerer.form) {
            (None, _) => Ok(None),
            (_, Form::File(_)) => self.answerer.solve_file(&case, true),
            (Some(frame), _) => {
                self.solvers.with(&frame.settings, |solver| self.answerer.solve(solver, case))
            }
        }
    }

    /// Draws constants that leave some position.
    pub fn frame(&mut self, scale: Scale) -> Result<Frame> {
        self.frame_after(&[], scale)
    }

    fn frame_after(&mut self, head: &[Vec<i64>], mut scale: Scale) -> Result<Frame> {
        for tries in 0..2000 {
            let constants = match &mut self.answerer.form {
                Form::Flags(format) => draw::constants(format, scale, &mut self.rng)?,
                Form::File(file) => Some(
                    file.draw_tape(head, scale, &mut self.rng)?.ok_or_else(|| file.refusal())?,
                ),
            };
            if let Some(constants) = constants
                && let Some(frame) = self.answerer.frame(&constants)?
            {
                return Ok(frame);
            }
            scale = if tries < 4 { scale } else { Scale::any(&mut self.rng) };
        }
        Err(no_position("no choice of the constants leaves one"))
    }

    /// Lets `work` make cases that have these constants.
    pub fn with_maker<T>(
        &mut self,
        frame: &Frame,
        work: impl FnOnce(&mut Maker) -> Result<T>,
    ) -> Result<T> {
        let Self { solvers, answerer, rng, misses } = self;
        solvers.with(&frame.settings, |solver| {
            work(&mut Maker { solver, answerer, frame, space: &frame.space, rng, misses })
        })
    }

    /// Makes the cases of one input, for `orders`: a scale, and whether the case should be won.
    /// Where each case chooses its game, they share games so that the work stays near `allowance`.
    /// Where cases are dear or long, the later ones are small, or left out.
    pub fn make(&mut self, orders: &[(Scale, bool)], allowance: u64) -> Result<Vec<Solved>> {
        const MOST_NUMBERS: usize = 1_000_000;
        let (meter, outline) = (self.meter(), self.outline());
        // A file's cases are answered once more, together.
        let most_work = if self.file().is_some() { 120 } else { 300 } * MILLISECOND;
        let (mut made, end) = (Vec::<Solved>::new(), meter.spent().saturating_add(allowance));
        let (mut first_done, mut numbers) = (u64::MAX, 0);
        while let Some(&(mut scale, is_won)) = orders.get(made.len()) {
            let (start, old) = (meter.spent(), made.len());
            let overrun = start.saturating_sub(first_done) / most_work;
            if overrun > 1 && made.len() as i64 >= *outline.cases.start() {
                break;
            }
            if overrun > 0 || numbers > MOST_NUMBERS {
                scale = Scale { size: scale.size.min(30), count: scale.count.min(2), ..scale };
            }
            let shares_game = |last: &Solved| start > end && last.game < last.case.constants.len();
            let kept = made.last().map_or(&[][..], |last| {
                &last.case.constants[..if shares_game(last) { last.game } else { last.head }]
            });
            if outline.is_direct {
                let frame = self.frame_after(kept, scale)?;
                self.with_maker(&frame, |maker| {
                    made.push(maker.make(scale, is_won)?);
                    let games = end.saturating_sub(start) / (meter.spent() - start).max(1);
                    let (left, last) = (&orders[made.len()..], meter.spent() + most_work);
                    let is_shared = outline.rule_varies && overrun == 0;
                    let more = if is_shared { left.len() / games.max(1) as usize } else { 0 };
                    for &(scale, is_won) in left[..more].iter().take_while(|_| meter.spent() < last)
                    {
                        made.push(maker.make(scale, is_won)?);
                    }
                    Ok(())
                })?;
            } else {
                let solved = self.improvise(kept, scale, is_won)?;
                made.push(solved);
            }
            numbers += made[old..].iter().map(Solved::len).sum::<usize>();
            first_done = first_done.min(meter.spent());
        }
        Ok(made)
    }

    /// Gives all cases the head of the one at `model`. Those that it does not suit are left out.
    pub fn align(&mut self, cases: &mut Vec<Solved>, model: usize) -> Result<()> {
        let head = cases[model].case.constants[..cases[model].head].to_vec();
        for solved in std::mem::take(cases) {
            match solved.case.constants.split_at(solved.head) {
                (own, _) if own == head => cases.push(solved),
                (_, rest) => cases.extend(self.solve_tape([&head, rest].concat())?),
            }
        }
        Ok(())
    }

    /// The input and the answer. `cases` become those that it holds: the last one is repeated if
    /// the input needs more, and some go if their sum breaks a promise.
    pub fn test(&mut self, cases: &mut Vec<Solved>) -> Result<Option<Test>> {
        let fewest = *self.answerer.outline.cases.start() as usize;
        if cases.is_empty() {
            return Ok(None);
        }
        self.align(cases, 0)?;
        if let Some(last) = cases.last().filter(|_| cases.len() < fewest).cloned() {
            let bytes = (fewest as u64).saturating_mul(16 * last.len() as u64 + 256);
            self.meter().check_room(part::an_input, bytes)?;
            cases.resize(fewest, last);
        }
        match &mut self.answerer.form {
            Form::File(file) => {
                let (count, test) = (cases.len(), file.test(cases, fewest)?);
                self.answerer.has_skipped |= test.is_none() || cases.len() < count;
                Ok(test)
            }
            Form::Flags(format) => {
                let input = format.input(cases.iter().map(|solved| &solved.case))?;
                Ok(Some(Test { input, answer: cases.iter().map(|it| &it.answer[..]).collect() }))
            }
        }
    }
}

/// Tells inputs apart, so that they need not be kept.
pub(super) fn digest(input: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(input)
}
