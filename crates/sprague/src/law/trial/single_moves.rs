//! Looks for one move that keeps a law's value, which refutes it. No other option has to be listed,
//! so each move statement is tried by itself on very many states.
//!
//! Such a move can be rare: `a xor b` survives `move (a - 341, b - 683)` at all but one state in
//! thousands. So besides chance, a local search changes a state until the two values meet.

use super::lengths::LONGEST;
use super::tester::Tester;
use super::{Halt, Tested, Trial};
use crate::budget::MILLISECOND;
use crate::error::unless_faulty;
use crate::law::Metric;
use crate::measure::Measure;
use crate::message::reason;
use crate::rule::{Choice, Draw, Draws, Expr};
use crate::shape::Shape;
use crate::values::{HOT, UNKNOWN, is_value};

/// The work for one statement, and for all of them unless each would get less than the least.
const EFFORT: u64 = 24 * MILLISECOND;
const EFFORT_IN_ALL: u64 = 160 * MILLISECOND;
const LEAST_EFFORT: u64 = MILLISECOND;
/// The further work for the statements with a constant that the table did not get past.
const EFFORT_UNSEEN: u64 = 200 * MILLISECOND;
/// A local search starts afresh after this many changes that were no gain.
const PATIENCE: u32 = 250;

/// One statement, and room for its options.
struct Statement {
    index: usize,
    /// The work of one option of a state with few fields.
    work: u64,
    is_unseen: bool,
    words: Vec<i64>,
}

impl Tester<'_> {
    pub(super) fn single_moves(&mut self) -> Tested {
        let Trial { rule, shape, starts_only, .. } = *self.trial;
        // A heap of a known shape has its lone options listed at every step.
        let is_listed = rule.has_one_field() && *shape != Shape::Other;
        let is_in_table = !self.trial.is_beyond_table(&[self.extent.reach]);
        if starts_only || is_listed || is_in_table {
            return Ok(());
        }
        let effort = (EFFORT_IN_ALL / rule.moves.len().max(1) as u64).clamp(LEAST_EFFORT, EFFORT);
        let effort = if rule.given() == Some(1) { effort / 6 } else { effort };
        let statements = self.statements();
        let unseen = statements.iter().filter(|each| each.is_unseen).count() as u64;
        for mut statement in statements {
            let extra = if statement.is_unseen && rule.given() != Some(1) {
                EFFORT_UNSEEN / unseen
            } else {
                0
            };
            self.by_chance(&mut statement, effort / 3)?;
            if !rule.has_memory() {
                self.by_search(&mut statement, effort - effort / 3 + extra)?;
            }
        }
        Ok(())
    }

    /// Tries some options of each statement at one state, which may have too many to list.
    pub(super) fn moves_from(&mut self, state: &[i64]) -> Tested {
        if self.trial.starts_only || self.trial.rule.given() == Some(1) {
            return Ok(());
        }
        for mut statement in self.statements().into_iter().take(64) {
            self.draw_from(&mut statement, state, 32)?;
        }
        Ok(())
    }

    /// Where moves may leave the states that a law covers, the law says nothing of what they lead
    /// to. Only the table does, so each statement that ever acts must have acted there.
    pub(super) fn moves_out_of_the_law(&mut self) -> Tested {
        const TRIES: usize = 400;
        let Trial { rule, law, checked_up_to, meter, .. } = *self.trial;
        let Some(fields @ 2..) = rule.given().filter(|_| !rule.has_memory()) else { return Ok(()) };
        let rng = &mut fastrand::Rng::with_seed(4);
        let mut states = |last: i64| {
            let mut field =
                || if rng.u8(..4) == 0 { rng.i64(0..=last.min(1)) } else { rng.i64(0..=last) };
            Vec::from_iter((0..TRIES).map(|_| Vec::from_iter((0..fields).map(|_| field()))))
        };
        let (seen, far) = (states(checked_up_to as i64), states(self.extent.reach.min(1 << 20)));
        let mut is_open = false;
        for state in &seen {
            is_open |= law.value(state, meter)? == UNKNOWN
                && !law.is_stray(state)
                && unless_faulty(self.evaluator.is_valid(state))? == Some(true);
        }
        for Statement { index, mut words, .. } in self.statements().into_iter().filter(|_| is_open)
        {
            let mut acts = |states: &[Vec<i64>]| -> Tested<bool> {
                for state in states {
                    for _ in 0..8 {
                        let draws = self.draws();
                        let drawn = meter.attempt(MILLISECOND / 50, || {
                            self.evaluator.drawn_option(state, index, &draws, &mut words)
                        });
                        if unless_faulty(drawn)? == Some(Some(true)) {
                            return Ok(true);
                        }
                    }
                }
                Ok(false)
            };
            if !acts(&seen)? && acts(&far)? {
                return super::doubt(reason::unseen_move());
            }
        }
        Ok(())
    }

    fn statements(&self) -> Vec<Statement> {
        let seen = (self.trial.first_unseen() as u64 / 4).max(8);
        let statement = |(index, each): (usize, &crate::rule::Move)| {
            let parts = || each.clauses.iter().chain([&each.result]);
            let nodes: usize = parts().map(Expr::node_count).sum();
            let is_unseen = parts().flat_map(Expr::numbers).any(|c| c.unsigned_abs() > seen);
            Statement { index, work: 60 + 8 * nodes as u64, is_unseen, words: Vec::new() }
        };
        self.trial.rule.moves.iter().enumerate().map(statement).collect()
    }

    fn by_chance(&mut self, statement: &mut Statement, effort: u64) -> Tested {
        let (trial, deadline) = (self.trial, self.trial.meter.spent() + effort);
        while trial.meter.spent() < deadline {
            let Some(state) = self.start(true)? else { continue };
            let count = if self.places.can_make_lost() { 16 } else { 2 };
            if let Some(draws) = self.draw_from(statement, &state, count)?
                && let Some(lower) = self.lowered(statement, &state, &draws, 255)?
            {
                self.try_move(statement, &lower, &draws)?;
            }
        }
        Ok(())
    }

    /// A random state that the law covers, and under a law of outcomes a lost one.
    fn start(&mut self, may_be_long: bool) -> Tested<Option<Vec<i64>>> {
        let (trial, items, rng) = (self.trial, self.extent.items, &mut self.places.rng);
        let mut given = match trial.rule.given() {
            None if may_be_long && items > 10 && rng.u8(..4) == 0 => {
                // A tuple of the full length takes as long as many short ones, so it comes less often.
                let is_full = items <= LONGEST && rng.usize(..items) < 64;
                let len = if is_full { items } else { rng.usize(10..=items.min(70)) };
                let size = self.places.size();
                self.places.fields_around(size, len)
            }
            _ => self.places.of_any_size(),
        };
        trial.meter.spend(100 + 10 * given.len() as u64)?;
        let is_usable = self.places.cover(&mut given)?
            && (!self.places.can_make_lost() || self.places.make_lost(&mut given)?);
        let state = trial.state_from(&given, &mut self.evaluator, &mut self.places.rng);
        Ok(unless_faulty(state)?.filter(|_| is_usable))
    }

    fn draws(&mut self) -> Draws {
        [(); 4].map(|()| Draw::random(&mut self.places.rng))
    }

    /// Tries up to `count` options, and gives the draws of the last one that was legal.
    fn draw_from(
        &mut self,
        statement: &mut Statement,
        state: &[i64],
        count: u32,
    ) -> Tested<Option<Draws>> {
        let has_loop = self.trial.rule.moves[statement.index].clauses.iter().any(Expr::is_loop);
        let mut legal = None;
        for _ in 0..if has_loop { count } else { 1 } {
            let draws = self.draws();
            legal = self.try_move(statement, state, &draws)?.map(|_| draws).or(legal);
        }
        Ok(legal)
    }

    /// A state from which the same change of the fields ends at most at `size`, if possible in a
    /// lost state. A move with large constants first acts at such states.
    fn lowered(
        &mut self,
        statement: &mut Statement,
        state: &[i64],
        draws: &Draws,
        size: i64,
    ) -> Tested<Option<Vec<i64>>> {
        if self.trial.rule.has_memory() || self.try_move(statement, state, draws)?.is_none() {
            return Ok(None);
        }
        let option = Choice(&statement.words).parts().next().map(|(part, _)| part.to_vec());
        let Some(option) = option.filter(|part| part.len() == state.len() && !part.is_empty())
        else {
            return Ok(None);
        };
        let (rng, size) = (&mut self.places.rng, size.min(self.extent.reach));
        let size = rng.i64(0..=size) >> rng.u32(..=size.max(1).ilog2() + 1);
        let mut end = self.places.fields_around(size, state.len());
        if self.places.rng.u8(..8) == 0 {
            end.fill(0);
        }
        self.places.make_lost(&mut end)?;
        let field = |((end, from), to): ((&i64, &i64), &i64)| {
            end.saturating_add(from.saturating_sub(*to)).clamp(0, self.extent.reach)
        };
        Ok(Some(end.iter().zip(state).zip(&option).map(field).collect()))
    }

    /// The cells of a state and of one option, if that is legal and both are known. A move that
    /// refutes the law ends the trial.
    fn try_move(
        &mut self,
        statement: &mut Statement,
        state: &[i64],
        draws: &Draws,
    ) -> Tested<Option<(u64, u64)>> {
        let (Trial { law, meter, .. }, Statement { index, work, words, .. }) =
            (*self.trial, statement);
        meter.spend(*work + 6 * state.len() as u64)?;
        let cell = law.value(state, meter)?;
        if !is_value(cell) || unless_faulty(self.evaluator.is_valid(state))? != Some(true) {
            return Ok(None);
        }
        let evaluator = &mut self.evaluator;
        let drawn = meter.attempt(MILLISECOND / 10 + 200 * state.len() as u64, || {
            let is_legal = evaluator.drawn_option(state, *index, draws, words)?;
            Ok(is_legal.then_some(is_legal && evaluator.reaches_goal(Choice(words))?))
        });
        let Some(Some(Some(reaches_goal))) = unless_faulty(drawn)? else { return Ok(None) };
        let (option, is_grundy) = (Choice(words), law.measure() == Measure::Grundy);
        self.stay_within(state, self.extent_of(option))?;
        let value = if reaches_goal { cell } else { self.trial.value_of(option)?.unwrap_or(HOT) };
        if value == cell && (is_grundy || cell == 0) {
            return Err(Halt::Failure(state.to_vec()));
        }
        if value == UNKNOWN && self.trial.strays(option) {
            return self.stray(state);
        }
        Ok(is_value(value).then_some((cell, value)))
    }

    /// How far a move is from keeping the law's value.
    fn gap(
        &mut self,
        statement: &mut Statement,
        state: &[i64],
        draws: &Draws,
        metric: Metric,
    ) -> Tested<Option<f64>> {
        let Trial { law, meter, .. } = *self.trial;
        let Some((cell, value)) = self.try_move(statement, state, draws)? else { return Ok(None) };
        if law.measure() == Measure::Grundy {
            return Ok(Some(metric.between(cell.into(), value.into())));
        }
        let mut gap = 0.0;
        for part in Choice(&statement.words).parts().map(|(part, _)| part).chain([state]) {
            let Some(distance) = law.distance_from_lost(part, metric, meter)? else {
                return Ok(None);
            };
            gap += distance;
        }
        Ok(Some(gap))
    }

    fn by_search(&mut self, statement: &mut Statement, effort: u64) -> Tested {
        let (meter, deadline) = (self.trial.meter, self.trial.meter.spent() + effort);
        let mut changed = Vec::new();
        while meter.spent() < deadline {
            let Some(mut state) = self.start(false)?.filter(|state| !state.is_empty()) else {
                continue;
            };
            let (draws, metric) = (self.draws(), Metric::random(&mut self.places.rng));
            let largest = state.iter().copied().max().unwrap_or(0);
            if self.places.rng.bool()
                && let Some(lower) = self.lowered(statement, &state, &draws, largest / 16)?
            {
                state = lower;
                self.places.make_lost(&mut state)?;
            }
            let Some(mut gap) = self.gap(statement, &state, &draws, metric)? else { continue };
            // Where lost states lie along a curve, each change is followed by a slide back onto it.
            let slides = metric == Metric::Size && self.places.can_make_lost() && state.len() > 1;
            let (mut least, mut idle) = (gap, 0);
            while idle < PATIENCE && meter.spent() < deadline {
                changed.clone_from(&state);
                let is_aimed = metric == Metric::Size && self.places.rng.u8(..4) > 0;
                let place = self.places.mutate(&mut changed, is_aimed.then_some(gap as u32));
                if slides {
                    let other = (place + self.places.rng.usize(1..state.len())) % state.len();
                    self.places.slide_to_lost(&mut changed, other)?;
                }
                idle += if slides { 3 } else { 1 };
                let Some(new) = self.gap(statement, &changed, &draws, metric)? else { continue };
                // A small loss is sometimes taken, to get out of a dead end.
                if new <= gap || (new <= least + 1.0 && self.places.rng.u8(..32) == 0) {
                    gap = new;
                    std::mem::swap(&mut state, &mut changed);
                }
                if new < least - 0.05 {
                    (least, idle) = (new, 0);
                }
            }
        }
        Ok(())
    }
}
