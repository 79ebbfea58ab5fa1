//! A problem's cases with their answers, whatever constants each one chooses.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use fastrand::Rng;

use super::balance::Maker;
use super::draw::{self, Scale};
use crate::basis::Basis;
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::format::{Case, CaseFormat, Constants, Problem, Space};
use crate::game::Game;
use crate::message::say;
use crate::report::{Player, Solution};
use crate::rule::Evaluator;
use crate::solver::{BatchSolver, SolveOptions};

/// A case with the engine's answer.
#[derive(Clone, Debug)]
pub(super) struct Solved {
    pub case: Case,
    pub is_won: bool,
    pub answer: String,
}

/// The solver of each game that a problem's constants make.
pub(super) struct BatchSolvers<'a> {
    game: &'a Game,
    problem: &'a Problem,
    /// Where all cases play one game.
    only: Option<BatchSolver<'a>>,
    meter: &'a Meter,
}

impl<'a> BatchSolvers<'a> {
    pub fn new(game: &'a Game, problem: &'a Problem, meter: &'a Meter) -> Self {
        let only = (!problem.rule_varies()).then(|| {
            BatchSolver::new(game.analysis(), problem.extent(), problem.has_one_heap(), meter)
        });
        Self { game, problem, only, meter }
    }

    pub fn with<T>(
        &mut self,
        constants: &Constants,
        work: impl FnOnce(&mut BatchSolver) -> Result<T>,
    ) -> Result<T> {
        /// Reading a rule and finding its shape.
        const READING: u64 = 50_000;
        if let Some(solver) = &mut self.only {
            return work(solver);
        }
        let settings: Vec<_> = self.problem.settings(constants).collect();
        let worked = self.meter.spend(READING).and_then(|()| {
            let game = self.game.rebuilt(&settings, self.game.is_misere(), self.meter)?;
            work(&mut BatchSolver::new(
                game.analysis(),
                self.problem.extent(),
                self.problem.has_one_heap(),
                self.meter,
            ))
        });
        worked.map_err(|error| {
            let shown = settings.iter().map(|(name, value)| format!("{name} = {value}"));
            error.after(say::with_constants(crate::error::shorten(&crate::text::listed(shown), 80)))
        })
    }
}

/// Answers the cases of one problem.
pub(super) struct Answerer<'a> {
    pub case_format: CaseFormat<'a>,
    pub options: SolveOptions,
    /// The weakest basis of any answer so far.
    pub basis: Basis,
    pub meter: &'a Meter,
}

impl<'a> Answerer<'a> {
    pub fn new(problem: &'a Problem, proved: bool, meter: &'a Meter) -> Self {
        let prefer = if problem.shows_move() { problem.prefer } else { Default::default() };
        let options = SolveOptions { prefer, proved, outcome: true, ..SolveOptions::default() };
        Self {
            case_format: CaseFormat::new(problem, meter),
            options,
            basis: Basis::Computed,
            meter,
        }
    }

    /// `None` for a position that the problem has no answer to: it is not valid, or is over already.
    pub fn solve(&mut self, solver: &mut BatchSolver, case: Case) -> Result<Option<Solved>> {
        let problem = self.case_format.problem;
        if !is_playable(solver, &case.numbers, self.meter)? {
            return Ok(None);
        }
        let Solution { winner, basis, moves, limit, .. } =
            solver.solve(&case.numbers, &self.options, problem.shows_move())?;
        self.meter.spend(500)?;
        let is_won = winner == Player::First;
        let by = moves.and_then(|moves| moves.into_iter().next()).filter(|_| problem.shows_move());
        match limit {
            _ if !is_won || !problem.shows_move() => {}
            Some(_) if problem.any_move && by.is_some() => {}
            Some(limit) => return Err(limit.after(say::move_unknown())),
            None if by.is_none() => return Ok(None),
            None => {}
        }
        self.basis.weaken(&match basis {
            Basis::Proved { .. } if problem.rule_varies() => {
                Basis::proved("a theorem or a period for each choice of the constants")
            }
            other => other,
        });
        self.case_format.load(&case);
        let answer =
            if is_won { self.case_format.won(by.as_ref())? } else { self.case_format.lost()? };
        Ok(Some(Solved { case, is_won, answer }))
    }
}

/// Whether every heap is valid, and none meets the goal already.
pub(super) fn is_playable(solver: &BatchSolver, numbers: &[i64], meter: &Meter) -> Result<bool> {
    let rule = solver.rule();
    if rule.is_unrestricted() {
        return Ok(true);
    }
    let mut evaluator = Evaluator::new(rule, meter);
    for heap in numbers.chunks(rule.given().unwrap_or(numbers.len())) {
        let state = evaluator.start_state(heap)?;
        if evaluator.is_out_of_play(&state)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// All that it takes to make cases within one set of bounds.
pub(super) struct Workshop<'w, 'a> {
    pub solvers: &'w mut BatchSolvers<'a>,
    pub answerer: Answerer<'w>,
    pub rng: Rng,
    /// How many orders in a row, for a lost and for a won case, could not be met.
    misses: [u32; 2],
}

impl<'w, 'a> Workshop<'w, 'a> {
    pub fn new(solvers: &'w mut BatchSolvers<'a>, answerer: Answerer<'w>, seed: u64) -> Self {
        Self { solvers, answerer, rng: Rng::with_seed(seed), misses: [0; 2] }
    }

    pub fn problem(&self) -> &'w Problem {
        self.answerer.case_format.problem
    }

    pub fn meter(&self) -> &'w Meter {
        self.answerer.meter
    }

    /// `None` for a case outside the bounds, or without an answer.
    pub fn solve(&mut self, case: Case) -> Result<Option<Solved>> {
        let space = self.answerer.case_format.space(&case.constants)?;
        if !space.is_some_and(|space| space.contains(&case.numbers)) {
            return Ok(None);
        }
        self.solvers.with(&case.constants.clone(), |solver| self.answerer.solve(solver, case))
    }

    /// Draws constants that leave some position.
    pub fn constants(&mut self, mut scale: Scale) -> Result<(Constants, Space)> {
        for tries in 0..2000 {
            if let Some(constants) =
                draw::constants(&mut self.answerer.case_format, scale, &mut self.rng)?
                && let Some(space) = self.answerer.case_format.space(&constants)?
            {
                return Ok((constants, space));
            }
            scale = if tries < 4 { scale } else { Scale::any(&mut self.rng) };
        }
        Err(no_position("no choice of the constants leaves one"))
    }

    /// Lets `work` make cases that have these constants.
    pub fn with_maker<T>(
        &mut self,
        (constants, space): &(Constants, Space),
        work: impl FnOnce(&mut Maker) -> Result<T>,
    ) -> Result<T> {
        let Self { solvers, answerer, rng, misses } = self;
        solvers.with(constants, |solver| {
            work(&mut Maker { solver, answerer, constants, space, rng, misses })
        })
    }

    /// Makes a case for each of `orders`: its scale, and whether it should be won. Where each case
    /// chooses its game, they share games so that the work stays near `allowance`.
    pub fn make(&mut self, orders: &[(Scale, bool)], allowance: u64) -> Result<Vec<Solved>> {
        let meter = self.meter();
        let (mut made, end) = (Vec::new(), meter.spent().saturating_add(allowance));
        while let Some(&(scale, is_won)) = orders.get(made.len()) {
            let (start, choice) = (meter.spent(), self.constants(scale)?);
            let is_shared = self.problem().rule_varies();
            self.with_maker(&choice, |maker| {
                made.push(maker.make(scale, is_won)?);
                let games = end.saturating_sub(start) / (meter.spent() - start).max(1);
                let left = &orders[made.len()..];
                let more = if is_shared { left.len() / games.max(1) as usize } else { 0 };
                for &(scale, is_won) in &left[..more] {
                    made.push(maker.make(scale, is_won)?);
                }
                Ok(())
            })?;
        }
        Ok(made)
    }
}

pub(super) fn no_position(cause: &str) -> Error {
    Error::input(say::no_position(cause))
}

/// Tells inputs apart, so that they need not be kept.
pub(super) fn digest(input: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(input)
}
