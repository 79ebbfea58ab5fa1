//! Positions in which some heap can reach the goal at once.

use super::{Candidate, Finder, Measure, Prefer, Solution, Solver, Source, Whole, limit_of};
use crate::budget::MILLISECOND;
use crate::error::{Error, Result, unless_faulty};
use crate::rule::{Choice, Evaluator};
use crate::solver::finder::Found;
use crate::values::HOT;

impl<'a> Solver<'a> {
    pub(super) fn by_reaching_goal(&self) -> Result<Option<Solution>> {
        /// The work for slower wins that the order prefers, when one move is enough.
        const PATIENCE: u64 = 1500 * MILLISECOND;
        let (rule, options) = (&self.study.rule, self.options);
        if rule.goal.is_none() {
            return Ok(None);
        }
        let mut evaluator = Evaluator::new(rule, self.meter);
        let mut reaches_goal = |_: usize, option: Choice| evaluator.reaches_goal(option);
        let Some(at_once) = self.finder(&mut reaches_goal, options.prefer).best()? else {
            return Ok(None);
        };
        let mut solution = self.verdict(true, None);
        solution.length = options.length.then_some(1);
        let hot_heap = at_once.rank.heap;
        let found = match (options.all, options.prefer) {
            (false, Prefer::Fastest) => match self.best_last_move(hot_heap) {
                Ok(best) => (vec![best.unwrap_or(at_once)], Ok(())),
                Err(error) => (vec![at_once], Err(error)),
            },
            (true, Prefer::Fastest) => match self.fastest_wins() {
                Ok(found) => found,
                Err(error) => (vec![at_once], Err(error)),
            },
            (true, _) => self.any_wins(hot_heap),
            (false, _) => {
                let best = self.meter.attempt(PATIENCE, || {
                    let (found, ending) = self.any_wins(hot_heap);
                    ending.map(|()| found)
                });
                match best {
                    Ok(Some(found)) => (found, Ok(())),
                    // The answer does not need the other states, so their faults do not matter.
                    Err(error) if !error.is_input() => {
                        (vec![at_once], limit_of(Err(error)).map(drop))
                    }
                    _ => (vec![at_once], Err(Error::fixed_limit("slower wins were not all tried"))),
                }
            }
        };
        self.add_moves(&mut solution, found)?;
        Ok(Some(solution))
    }

    /// A move that leaves the opponent no move ends the game as soon as one that reaches the goal.
    /// `None` if another heap has moves, which rules that out.
    fn best_last_move(&self, hot_heap: usize) -> Result<Option<Candidate>> {
        let mut evaluator = Evaluator::new(&self.study.rule, self.meter);
        let is_dead = |evaluator: &mut Evaluator, state: &[i64]| -> Result<bool> {
            Ok(unless_faulty(evaluator.has_options(state))? == Some(false))
        };
        for (index, heap) in self.heaps.iter().enumerate() {
            if index != hot_heap && !is_dead(&mut evaluator, heap)? {
                return Ok(None);
            }
        }
        let mut ends_game = |_: usize, option: Choice| {
            for (part, _) in option.parts() {
                if !is_dead(&mut evaluator, part)? {
                    return evaluator.reaches_goal(option);
                }
            }
            Ok(true)
        };
        self.finder(&mut ends_game, Prefer::Largest).best()
    }

    fn fastest_wins(&self) -> Result<Found> {
        let mut lengths = Whole::new(self.study, Measure::Length, self.heaps, self.meter)?;
        Ok((self.fastest_first(&mut lengths)?, Ok(())))
    }

    /// A move that misses the goal wins too if it leaves the opponent no way there, and nim-sum 0.
    /// So it must be in the one heap that can reach the goal.
    fn any_wins(&self, hot_heap: usize) -> Found {
        let (rule, meter) = (&self.study.rule, self.meter);
        let mut evaluator = Evaluator::new(rule, meter);
        let mut source = Source::Computed(self.study.values(Measure::Grundy, meter));
        let mut others = None;
        let mut wins = |heap: usize, option: Choice| {
            if evaluator.reaches_goal(option)? {
                return Ok(true);
            }
            if heap == hot_heap && others.is_none() {
                others = Some(self.sum_without(hot_heap, &mut source)?);
            }
            let target = others.flatten().filter(|_| heap == hot_heap);
            Ok(target.is_some() && source.option_value(option, meter)? == target)
        };
        Finder::new(self.study, self.heaps, &mut wins, self.options.prefer, meter)
            .find(self.options.all)
    }

    /// The nim-sum of the other heaps, unless one of them can reach the goal too.
    fn sum_without(&self, left_out: usize, source: &mut Source) -> Result<Option<u64>> {
        let mut sum = 0;
        for (_, heap) in self.heaps.iter().enumerate().filter(|(index, _)| *index != left_out) {
            match source.value(heap, self.meter)? {
                HOT => return Ok(None),
                value => sum ^= value,
            }
        }
        Ok(Some(sum))
    }
}
