//! Positions of a game whose states may recur.

use super::{Solver, limit_of};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::message::say;
use crate::method::Method;
use crate::report::{Outcome, Solution};
use crate::rule::{Choice, Evaluator, Rule};
use crate::solver::finder::Found;
use crate::solver::heaps::Heaps;
use crate::solver::race::{Race, Step};
use crate::solver::{Prefer, SolveOptions, policy};
use crate::values::{Fate, LoopyHeaps, LoopySums, Tally};

/// The graphs that were solved so far. A later position adds only the states that they lack.
pub(in crate::solver) struct Graphs<'a> {
    alone: LoopyHeaps<'a>,
    in_sums: LoopyHeaps<'a>,
    whole: LoopySums<'a>,
    /// Some sum had too many whole positions to find its fastest win unasked.
    has_large_sums: bool,
}

/// How a position is settled.
#[derive(Clone, Copy)]
enum Way {
    /// Only the heap at this index has moves.
    Alone(usize),
    ByValues(Tally),
    Whole,
}

impl<'a> Graphs<'a> {
    pub fn new(rule: &'a Rule, meter: &'a Meter) -> Self {
        Self {
            alone: LoopyHeaps::alone(rule, meter),
            in_sums: LoopyHeaps::in_sums(rule, meter),
            whole: LoopySums::new(rule, meter),
            has_large_sums: false,
        }
    }

    fn settle(&mut self, heaps: &Heaps, rule: &Rule, meter: &Meter) -> Result<(Way, Fate)> {
        if let Some(index) = heaps.lone(rule, meter)? {
            return Ok((Way::Alone(index), self.alone.fate(heaps.get(index))?));
        }
        if rule.may_split() {
            return Ok((Way::Whole, self.search(heaps, usize::MAX)?));
        }
        let mut tally = Tally::default();
        heaps.iter().try_for_each(|heap| self.in_sums.add(&mut tally, heap, 1))?;
        Ok((Way::ByValues(tally), self.in_sums.fate_of_sum(&tally)))
    }

    fn search(&mut self, heaps: &Heaps, most_words: usize) -> Result<Fate> {
        self.whole.fate(heaps.iter().map(|heap| (heap, 1)), most_words)
    }

    /// The opponent's fate after a move that does not reach the goal.
    fn after(&mut self, way: Way, heaps: &Heaps, heap: usize, option: Choice) -> Result<Fate> {
        match way {
            Way::Alone(index) => {
                debug_assert_eq!(index, heap);
                self.alone.fate_after(option)
            }
            Way::ByValues(mut tally) => {
                self.in_sums.add(&mut tally, heaps.get(heap), -1)?;
                option.parts().try_for_each(|(part, _)| self.in_sums.add(&mut tally, part, 1))?;
                Ok(self.in_sums.fate_of_sum(&tally))
            }
            Way::Whole => {
                let others = heaps.iter().map(|heap| (heap, 1)).chain([(heaps.get(heap), -1)]);
                self.whole.fate(others.chain(option.parts()), usize::MAX)
            }
        }
    }
}

impl<'a> Solver<'a> {
    pub fn by_working_back(&self, graphs: &mut Graphs) -> Result<Solution> {
        let (mut race, options) = (Race::new(self.meter), self.options);
        let is_fastest = options.prefer == Prefer::Fastest || options.is_order_open();
        if is_fastest && !options.all {
            let options = &SolveOptions { prefer: Prefer::Fastest, ..options.clone() };
            if let Some(solution) = (Solver { options, ..*self }).goal_turn(&mut race)? {
                return Ok(solution);
            }
        }
        let mut solution = None;
        race.turn(Method::Table, || {
            solution = Some(self.answer_with_draws(graphs, is_fastest)?);
            Ok(Step::Won("it worked back from the ends of play".into()))
        })?;
        solution.ok_or_else(|| Error::fixed_limit(say::no_method()))
    }

    fn answer_with_draws(&self, graphs: &mut Graphs, is_fastest: bool) -> Result<Solution> {
        let Solver { analysis, heaps, options, meter, .. } = *self;
        let (mut way, mut fate) = graphs.settle(heaps, &analysis.rule, meter)?;
        let mut solution = self.verdict(matches!(fate, Fate::Won(_)), None);
        let seeks_fastest = matches!(fate, Fate::Won(_)) && is_fastest && self.needs_moves;
        if fate == Fate::Drawn {
            solution.outcome = Outcome::Drawn;
        } else if matches!(way, Way::ByValues(_)) && (options.length || seeks_fastest) {
            let is_asked = options.length || options.prefer == Prefer::Fastest;
            if is_asked || !graphs.has_large_sums {
                let most_words = if is_asked { usize::MAX } else { policy::WORDS_FOR_FASTEST };
                let searched = graphs.search(heaps, most_words);
                let limit = limit_of(searched.map(|exact| (way, fate) = (Way::Whole, exact)))?;
                graphs.has_large_sums |= limit.is_some();
                solution.limit = limit.filter(|_| is_asked);
            }
        }
        if solution.limit.is_some() {
            solution.moves = solution.moves.filter(|_| solution.outcome == Outcome::Lost);
            return Ok(solution);
        }
        if let (Fate::Won(length) | Fate::Lost(length), true) = (fate, options.length) {
            solution.length = Some(length as u64);
        }
        if !self.needs_moves {
            return Ok(solution);
        }
        let mut evaluator = Evaluator::new(&analysis.rule, meter);
        let after = &mut |heap: usize, option: Choice| match evaluator.reaches_goal(option)? {
            true => Ok(Fate::Lost(0)),
            false => graphs.after(way, heaps, heap, option),
        };
        let found = match fate {
            Fate::Won(_) if is_fastest => self.nearest_wins(after),
            Fate::Won(_) => self.moves_to(after, |left| matches!(left, Fate::Lost(_))),
            Fate::Drawn => self.moves_to(after, |left| left == Fate::Drawn),
            Fate::Lost(length) => {
                let stalls = &mut |heap: usize, option: Choice| {
                    Ok(!options.length || after(heap, option)? == Fate::Won(length - 1))
                };
                let (mut found, ending) = self.finder(stalls, Prefer::Smallest).find(false);
                solution.stall = found.pop().map(|stall| self.report(stall));
                (Vec::new(), ending)
            }
        };
        self.add_moves(&mut solution, found)?;
        Ok(solution)
    }

    fn moves_to(&self, after: After, is_wanted: impl Fn(Fate) -> bool) -> Found {
        let test = &mut |heap: usize, option: Choice| after(heap, option).map(&is_wanted);
        self.finder(test, self.options.prefer).find(self.options.all)
    }

    /// The winning moves by the distance that they leave, or the best of the nearest.
    fn nearest_wins(&self, after: After) -> Found {
        if self.options.all {
            let (mut found, ending) = self.moves_to(after, |left| matches!(left, Fate::Lost(_)));
            found.sort_by_cached_key(|each| match after(each.rank.heap, Choice(&each.words)) {
                Ok(Fate::Lost(distance)) => distance,
                _ => u128::MAX,
            });
            return (found, ending.and_then(|()| self.meter.spend(0)));
        }
        let mut least = u128::MAX;
        let measure = &mut |heap: usize, option: Choice| {
            if let Fate::Lost(distance) = after(heap, option)? {
                least = least.min(distance);
            }
            Ok(false)
        };
        match self.finder(measure, Prefer::Largest).best() {
            Ok(_) => self.moves_to(after, |left| left == Fate::Lost(least)),
            Err(error) => (Vec::new(), Err(error)),
        }
    }
}

/// The opponent's fate after a move in the heap at an index.
type After<'f> = &'f mut dyn FnMut(usize, Choice) -> Result<Fate>;

#[cfg(test)]
mod tests;
