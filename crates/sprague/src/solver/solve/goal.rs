//! Positions in which some heap can reach the goal at once.

use super::{Candidate, Finder, Measure, Prefer, Solution, Solver, Source, Whole};
use crate::error::{Error, Result, unless_faulty};
use crate::law::{Known, Scope};
use crate::message::{part, say};
use crate::method::Method;
use crate::proof::{Certificate, Order, Prover};
use crate::rule::{Choice, Evaluator};
use crate::solver::finder::Found;
use crate::solver::policy::{GOAL_BY_AUTOMATA, QUICK_GOAL, QUICK_SLOWER_WINS, SLOWER_WINS};
use crate::values::{GOAL, HOT, UNKNOWN};

fn untried() -> Error {
    Error::fixed_limit(say::slower_wins_untried())
}

impl<'a> Solver<'a> {
    pub(super) fn by_reaching_goal(&self) -> Result<Option<Solution>> {
        let (rule, options) = (&self.analysis.rule, self.options);
        let mut evaluator = Evaluator::new(rule, self.meter);
        let mut reaches_goal = |_: usize, option: Choice| evaluator.reaches_goal(option);
        let mut search = || self.finder(&mut reaches_goal, options.prefer).best();
        let at_once = match self.meter.attempt(QUICK_GOAL, &mut search)? {
            Some(found) => found,
            None => self.goal_move_by_automata()?.map_or_else(search, Ok)?,
        };
        let Some(at_once) = at_once else { return Ok(None) };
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
            _ => match self.slower_wins(hot_heap, &mut solution) {
                (found, ending) if options.all || ending.is_ok() => (found, ending),
                // The answer does not need the other states, so their faults do not matter.
                (_, Err(error)) if !error.is_input() => (vec![at_once], Err(error)),
                _ => (vec![at_once], Err(untried())),
            },
        };
        self.add_moves(&mut solution, found)?;
        Ok(Some(solution))
    }

    /// The preferred move to the goal, among too many to try. `None` if automata cannot tell.
    fn goal_move_by_automata(&self) -> Result<Option<Option<Candidate>>> {
        if !self.meter.allows(Method::Prover) {
            return Ok(None);
        }
        let moves = Prover::new(&self.analysis.rule, self.meter).moves(GOAL_BY_AUTOMATA)?;
        let Some(moves) = moves else { return Ok(None) };
        Ok(self.by_automata(&moves, None, false)?.map(|found| found.into_iter().next()))
    }

    /// The best or `all` of the moves that reach the goal, or that give one heap a wanted value.
    fn by_automata(
        &self,
        moves: &Certificate,
        wanted: Option<(usize, u64)>,
        all: bool,
    ) -> Result<Option<Vec<Candidate>>> {
        let (rule, prefer) = (&self.analysis.rule, self.options.prefer);
        let order = match prefer {
            _ if all => Order::All,
            Prefer::Smallest => Order::MostStones,
            _ => Order::FewestStones,
        };
        let (drops_zero, mut found) = (Evaluator::new(rule, self.meter).drops_zero()?, Vec::new());
        let mut lease = self.meter.lease(part::the_list_of_moves);
        for (heap, target) in (0..self.heaps.len()).map(|heap| (heap, GOAL)).chain(wanted) {
            let state = self.heaps.get(heap);
            let Some(options) = moves.options(state, Some(target), order, self.meter)? else {
                return Ok(None);
            };
            found.extend(
                options
                    .iter()
                    .map(|words| Candidate::new(rule, heap, state, Choice(words), drops_zero)),
            );
            lease.cover(512 * found.len())?;
        }
        found.sort_by(|a, b| a.order(b, prefer));
        found.dedup_by(|a, b| (a.rank.heap, &a.to) == (b.rank.heap, &b.to));
        found.truncate(if all { usize::MAX } else { 1 });
        Ok(Some(found))
    }

    /// As [`Self::any_wins`], by the law's own automata where it has them.
    fn wins_by_law(&self, hot_heap: usize, known: &Known) -> Found {
        let listed = known.law.certificate().map_or(Ok(None), |moves| {
            let others = self.sum_without(hot_heap, &mut Source::Law(known))?;
            self.by_automata(moves, others.map(|target| (hot_heap, target)), self.options.all)
        });
        match listed {
            Ok(Some(found)) => (found, Ok(())),
            Ok(None) => self.any_wins(hot_heap, Source::Law(known)),
            Err(error) => (Vec::new(), Err(error)),
        }
    }

    /// A move that leaves the opponent no move ends the game as soon as one that reaches the goal.
    /// `None` if another heap has moves, which rules that out.
    fn best_last_move(&self, hot_heap: usize) -> Result<Option<Candidate>> {
        let mut evaluator = Evaluator::new(&self.analysis.rule, self.meter);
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
        let mut lengths = Whole::new(self.analysis, Measure::Length, self.heaps, self.meter)?;
        Ok((self.fastest_first(&mut lengths)?, Ok(())))
    }

    /// The winning moves, whether they reach the goal or not. A law that they rest on goes into
    /// `solution`.
    fn slower_wins(&self, hot_heap: usize, solution: &mut Solution) -> Found {
        let computed = || {
            let source = Source::Computed(self.analysis.values(Measure::Grundy, self.meter));
            self.any_wins(hot_heap, source)
        };
        let within = |effort| {
            self.meter.attempt(effort, || match computed() {
                (found, Ok(())) => Ok(found),
                (_, Err(error)) => Err(error),
            })
        };
        if let Ok(Some(found)) = within(QUICK_SLOWER_WINS) {
            return (found, Ok(()));
        }
        match self.law_beside_goal() {
            Ok(Some(known)) if let (found, Ok(())) = self.wins_by_law(hot_heap, &known) => {
                *solution = solution.clone().by_law(known.basis().clone(), known.law.wording());
                (found, Ok(()))
            }
            Err(error) if !error.is_limit() => (Vec::new(), Err(error)),
            _ if self.options.all => computed(),
            _ => match within(SLOWER_WINS) {
                Ok(Some(found)) => (found, Ok(())),
                other => (Vec::new(), Err(other.err().unwrap_or_else(untried))),
            },
        }
    }

    /// The winner is certain already, so a checked law serves only to list every move.
    fn law_beside_goal(&self) -> Result<Option<Known>> {
        let Solver { analysis, heaps, options, meter, .. } = *self;
        let guesses = options.all && !options.proved;
        let scope = Scope { guesses, ..Scope::of(heaps.extent()) };
        let law = unless_faulty(analysis.find_law(scope, SLOWER_WINS, meter))?
            .and_then(|found| found.law);
        let is_lone = heaps.len() == 1 && !analysis.rule.may_split();
        Ok(law.filter(|known| {
            !known.starts_only && (is_lone || known.law.measure() == Measure::Grundy)
        }))
    }

    /// A move that misses the goal wins too if it leaves the opponent no way there, and nim-sum 0.
    /// So it must be in the one heap that can reach the goal.
    fn any_wins(&self, hot_heap: usize, mut source: Source) -> Found {
        let (rule, meter) = (&self.analysis.rule, self.meter);
        let mut evaluator = Evaluator::new(rule, meter);
        let mut others = None;
        let mut wins = |heap: usize, option: Choice| {
            if evaluator.reaches_goal(option)? {
                return Ok(true);
            }
            if heap == hot_heap && others.is_none() {
                others = Some(self.sum_without(hot_heap, &mut source)?);
            }
            let Some(target) = others.flatten().filter(|_| heap == hot_heap) else {
                return Ok(false);
            };
            match source.option_value(option, meter)? {
                Some(UNKNOWN) => Err(untried()),
                value => Ok(value == Some(target)),
            }
        };
        Finder::new(self.analysis, self.heaps, &mut wins, self.options.prefer, meter)
            .find(self.options.all)
    }

    /// The nim-sum of the other heaps, unless one of them can reach the goal too.
    fn sum_without(&self, left_out: usize, source: &mut Source) -> Result<Option<u64>> {
        let mut sum = 0;
        for (_, heap) in self.heaps.iter().enumerate().filter(|(index, _)| *index != left_out) {
            match source.value(heap, self.meter)? {
                HOT => return Ok(None),
                UNKNOWN => return Err(untried()),
                value => sum ^= value,
            }
        }
        Ok(Some(sum))
    }
}
