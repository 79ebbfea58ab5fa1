//! The engine as the judge of a script's positions.

use std::sync::Arc;

use super::ranges::RangeLaw;
use super::shown::Shown;
use super::{Heaps, Judge, Position, Script, Starts, Stretch};
use crate::basis::Basis;
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::message::{part, say};
use crate::report::{Move, Outcome, Solution};
use crate::rule::{Evaluator, Kind, Rule, Value};
use crate::solver::{Analysis, BatchSolver, SolveOptions};

/// A position has no more heaps than this, once equal ones have cancelled.
const MOST_HEAPS: i128 = 20_000_000;
/// Games are kept for so many choices of the constants.
const MOST_GAMES: usize = 128;

self_cell::self_cell!(
    /// The game that some values of the constants make, with what its positions have left behind.
    struct Solver<'a> {
        owner: (Arc<Analysis>, &'a Meter),
        #[not_covariant]
        dependent: BatchSolver,
    }
);

struct Variant<'a> {
    constants: Vec<(String, Value)>,
    solver: Solver<'a>,
    positions: u64,
}

pub(crate) struct Engine<'a> {
    game: &'a Game,
    script: &'a Script,
    starts: Starts,
    /// The constants on which the game depends.
    constants: Vec<(String, usize)>,
    /// The last one was used last.
    variants: Vec<Variant<'a>>,
    last: Option<(Listed, Solution)>,
    proved: bool,
    meter: &'a Meter,
    /// The weakest basis of any answer so far.
    pub basis: Basis,
}

/// A position that the engine has answered.
pub(crate) struct Judged<'j> {
    pub states: Vec<&'j [i64]>,
    /// For each state, the number of its heap, and how many heaps it stands for.
    pub places: Vec<(i128, i64)>,
    /// Whether the states are all its heaps, and whether their memory is that of a start too.
    pub is_whole: bool,
    pub is_plain: bool,
    pub solution: &'j Solution,
    listed: &'j Listed,
}

impl Judged<'_> {
    /// Makes `by`, in the heap with this number, the move that the script shows.
    pub fn show(
        &self,
        position: &Position,
        by: &Move,
        heap: i128,
        evaluator: &mut Evaluator,
    ) -> Result<()> {
        let mut shown = Shown {
            position,
            rule: evaluator.rule,
            listed: self.listed,
            tuple_zeros: 0,
            evaluator,
        };
        shown.parts(by, heap).map(|parts| shown.load(&parts))
    }
}

/// A position as the solver gets it.
#[derive(Default)]
pub(super) struct Listed {
    pub fields: Vec<i64>,
    /// For each heap: where its fields end, its number, and how many heaps it stands for. A copy
    /// that is listed only for its value stands for none.
    pub heaps: Vec<(usize, i128, i64)>,
    count: i128,
    long_ranges: Vec<(i64, i64)>,
}

impl Listed {
    fn states(&self) -> Vec<&[i64]> {
        let starts = [0].into_iter().chain(self.heaps.iter().map(|heap| heap.0));
        starts.zip(&self.heaps).map(|(start, heap)| &self.fields[start..heap.0]).collect()
    }

    /// Lists `kept` of `times` equal heaps.
    fn add(&mut self, state: &[i64], times: i64, kept: i64, meter: &Meter) -> Result<()> {
        if self.heaps.len() as i128 + i128::from(kept) > MOST_HEAPS {
            return Err(Error::fixed_limit(say::position_too_large()));
        }
        if kept > 4 || self.heaps.len() % 1024 == 1023 {
            let words = (self.fields.len() + 8 * self.heaps.len()) as u64;
            meter.check_room(
                part::the_position,
                8 * (words + kept as u64 * (state.len() as u64 + 8)),
            )?;
        }
        for copy in 0..kept {
            self.fields.extend_from_slice(state);
            let stands_for = if kept == times { 1 } else { times * i64::from(copy == 0) };
            self.heaps.push((self.fields.len(), self.count + 1 + i128::from(copy), stands_for));
        }
        self.count += i128::from(times);
        meter.spend(10 * kept as u64)
    }
}

impl<'a> Engine<'a> {
    pub fn new(game: &'a Game, script: &'a Script, proved: bool, meter: &'a Meter) -> Self {
        let constants =
            script.rule_constants().iter().map(|it| (it.name.clone(), it.slot)).collect();
        let (starts, variants, basis) = (script.starts(), Vec::new(), Basis::Computed);
        Self { game, script, starts, constants, variants, last: None, proved, meter, basis }
    }

    /// The constants of the game that was judged last.
    pub fn settings(&self) -> Vec<(String, Value)> {
        self.variants.last().map_or(Vec::new(), |variant| variant.constants.clone())
    }

    pub fn has_settings(&self, settings: &[(String, Value)]) -> bool {
        self.variants.last().is_some_and(|variant| variant.constants == settings)
    }

    /// Lets `work` look at the position that was judged last.
    pub fn with_last<T>(
        &mut self,
        work: impl FnOnce(&mut BatchSolver, &Judged) -> Result<T>,
    ) -> Result<T> {
        let (Some(variant), Some((listed, solution))) = (self.variants.last_mut(), &self.last)
        else {
            return Err(Error::input(say::no_position(part::script_reaches_none())));
        };
        let is_whole = listed.long_ranges.is_empty() && listed.count == listed.heaps.len() as i128;
        let judged = Judged {
            states: listed.states(),
            places: listed.heaps.iter().map(|&(_, first, copies)| (first, copies)).collect(),
            is_whole,
            is_plain: is_whole && !self.starts.gives_memory,
            solution,
            listed,
        };
        variant.solver.with_dependent_mut(|_, solver| work(solver, &judged))
    }

    /// Makes the game of the present constants the last of the variants.
    fn choose_variant(&mut self, evaluator: &Evaluator) -> Result<()> {
        let is_same = |old: &Value, new: &Value| match (old, new) {
            (Value::Seq(old), Value::Seq(new)) => Arc::ptr_eq(old, new) || old == new,
            _ => old == new,
        };
        let is_current = |variant: &Variant| {
            let mut pairs = variant.constants.iter().zip(&self.constants);
            pairs.all(|((_, old), (_, slot))| is_same(old, evaluator.get(*slot)))
        };
        if let Some(place) = self.variants.iter().rposition(is_current) {
            self.variants[place..].rotate_left(1);
            return Ok(());
        }
        let value = |(name, slot): &(String, usize)| (name.clone(), evaluator.get(*slot).clone());
        let constants: Vec<_> = self.constants.iter().map(value).collect();
        let is_large = constants.iter().any(|(_, value)| value.bytes() > 4096);
        let is_crowded = self.meter.free_memory() < self.meter.memory_limit() / 8 * 7;
        if is_large || is_crowded {
            self.variants.clear();
        } else if self.variants.len() == MOST_GAMES {
            self.variants.remove(0);
        }
        let analysis = match constants.is_empty() && self.game.rule().unset.is_none() {
            true => self.game.shared_analysis(),
            false => Arc::new(self.game.with_values(&constants, self.meter)?),
        };
        let (extent, has_one_heap) = (self.starts.extent(), self.starts.has_one_heap());
        let solver = Solver::new((analysis, self.meter), |(analysis, meter)| {
            BatchSolver::new(analysis, extent, has_one_heap, meter)
        });
        self.variants.push(Variant { constants, solver, positions: 0 });
        Ok(())
    }

    fn list(
        &self,
        position: &Position,
        analysis: &Analysis,
        evaluator: &mut Evaluator,
    ) -> Result<Listed> {
        /// Longer ranges are left to the law.
        const LONG_RANGE: i128 = 10_000;
        let (rule, results, meter) = (&analysis.rule, &position.results, self.meter);
        let needs_each = position.uses(results.length) || position.uses(results.heaps);
        let is_tame = analysis.normal_twin().is_some()
            || analysis.theorem.as_ref().is_some_and(|known| known.law.is_nim_like());
        // Three equal heaps are as good as five, unless the time to the win counts.
        let counts_time = needs_each || (analysis.may_draw && position.needs_moves());
        let cancels =
            !counts_time && (!rule.misere || is_tame) && position.prefers_first_copy().is_some();
        let adds_up =
            rule.is_unrestricted() && rule.has_one_field() && !rule.misere && !analysis.may_draw;
        let skips_ranges =
            adds_up && rule.given_arcs() == 0 && !needs_each && !position.needs_moves();
        let (mut listed, mut checker, mut state) =
            (Listed::default(), Evaluator::new(rule, meter), Vec::new());
        let mut add = |listed: &mut Listed, fields: &[i64], has_memory: bool, times: i64| {
            state.clear();
            state.extend_from_slice(fields);
            let index = listed.count.try_into().unwrap_or(usize::MAX - 1);
            if fields.iter().any(|&field| field < 0) {
                return Err(Error::input(say::negative_field(index + 1, rule.show_state(fields))));
            }
            if !has_memory {
                checker.add_defaults(&mut state)?;
            }
            checker.check_valid(index, &state)?;
            if checker.meets_goal(&state)? {
                return Err(Error::input(say::starts_at_goal(index + 1, rule.show_state(&state))));
            }
            listed.add(&state, times, if cancels { times.min(2 + times % 2) } else { times }, meter)
        };
        Heaps::each(&position.heaps, evaluator, &mut |stretch| match stretch {
            Stretch::Equal { fields, has_memory, times } => {
                add(&mut listed, fields, has_memory, times)
            }
            Stretch::Range(first, last)
                if skips_ranges && first >= 0 && i128::from(last - first) > LONG_RANGE =>
            {
                listed.long_ranges.push((first, last));
                Ok(())
            }
            Stretch::Range(first, last) if i128::from(last) - i128::from(first) > MOST_HEAPS => {
                Err(Error::fixed_limit(say::position_too_large()))
            }
            Stretch::Range(first, last) => {
                (first..=last).try_for_each(|size| add(&mut listed, &[size], false, 1))
            }
        })?;
        Ok(listed)
    }

    /// Whether the position is lost, by computing alone.
    pub(super) fn computes_lost(
        &mut self,
        position: &Position,
        evaluator: &mut Evaluator,
    ) -> Result<bool> {
        self.choose_variant(evaluator)?;
        let analysis = self.variants[self.variants.len() - 1].solver.borrow_owner().0.clone();
        let listed = self.list(position, &analysis, evaluator)?;
        if !listed.long_ranges.is_empty() {
            return Err(Error::fixed_limit(say::position_too_large()));
        }
        analysis.computes_lost(&listed.states(), self.meter)
    }

    /// The solution, and the nim-sum of the ranges that it leaves out.
    fn solve(&mut self, position: &Position, listed: &mut Listed) -> Result<(Solution, u64)> {
        let Self { meter, proved, basis, .. } = self;
        // One position of a game is best left to the race. Values are kept for those that follow.
        let expects_more = self.starts.most_positions > 1 && self.constants.is_empty();
        let Some(variant) = self.variants.last_mut() else { return Err(Error::out_of_effort()) };
        variant.positions += 1;
        let keeps = expects_more || variant.positions > 2;
        variant.solver.with_dependent_mut(|_, solver| {
            let mut ranges_sum = 0;
            if !listed.long_ranges.is_empty() {
                let known = solver.law()?.filter(|known| known.is_proved() || !*proved);
                match known.and_then(|known| Some((RangeLaw::of(known, meter)?, known))) {
                    Some((law, known)) => {
                        basis.weaken(known.basis());
                        let xor = |&(first, last): &(i64, i64)| {
                            law.xor_up_to(last) ^ law.xor_up_to(first - 1)
                        };
                        ranges_sum =
                            listed.long_ranges.iter().map(xor).fold(0, |sum, more| sum ^ more);
                    }
                    None => {
                        for (first, last) in std::mem::take(&mut listed.long_ranges) {
                            (first..=last).try_for_each(|size| listed.add(&[size], 1, 1, meter))?;
                        }
                    }
                }
            }
            let options = SolveOptions {
                all: position.lists_moves() || (position.shows_move() && !position.keys.is_empty()),
                prefer: position.prefer.unwrap_or_default(),
                outcome: !position.uses(position.results.grundy) && listed.long_ranges.is_empty(),
                length: position.uses(position.results.length),
                proved: *proved,
                guess: false,
                strict_order: position.prefer.is_some(),
                allow_draw: true,
            };
            let (states, moves) = (listed.states(), position.needs_moves());
            let mut solution = match keeps {
                true => solver.solve_states(&states, &options, moves)?,
                false => solver.solve_afresh(&states, &options, moves)?,
            };
            if !options.outcome && solution.grundy.is_none() && solution.formula.is_some() {
                solution = solver.solve_by_values(&states, &options, moves)?;
            }
            basis.weaken(&solution.basis);
            Ok((solution, ranges_sum))
        })
    }
}

impl Judge for Engine<'_> {
    fn judge(&mut self, position: &Position, evaluator: &mut Evaluator) -> Result<bool> {
        self.choose_variant(evaluator)?;
        let analysis = self.variants[self.variants.len() - 1].solver.borrow_owner().0.clone();
        let mut listed = self.list(position, &analysis, evaluator)?;
        let (solution, ranges_sum) = self.solve(position, &mut listed)?;
        let (results, has_ranges) = (position.results, !listed.long_ranges.is_empty());
        let lacks = |name| {
            solution
                .limit
                .clone()
                .unwrap_or_else(|| Error::fixed_limit(say::position_without(name)))
        };
        let mut is_won = solution.outcome() == Outcome::Won;
        let is_drawn = solution.outcome() == Outcome::Drawn;
        if position.uses(results.grundy) || has_ranges {
            let grundy = solution.grundy.ok_or_else(|| lacks("grundy"))? ^ ranges_sum;
            evaluator.set(results.grundy, grundy.try_into().map_err(|_| lacks("grundy"))?);
            is_won = grundy != 0;
        }
        evaluator.set(results.won, is_won.into());
        evaluator.set(results.drawn, is_drawn.into());
        evaluator.set(results.lost, (!is_won && !is_drawn).into());
        if position.uses(results.length) {
            let length =
                solution.length.or(is_drawn.then_some(0)).ok_or_else(|| lacks("length"))?;
            evaluator.set(results.length, length as i64);
        }
        if position.uses(results.heaps) {
            let states =
                listed.states().into_iter().map(|state| state_value(state, &analysis.rule));
            evaluator.set_value(results.heaps, Value::sequence(Kind::Tuple, states.collect()));
        }
        if position.needs_moves() {
            let moves = solution.moves.as_deref().filter(|_| is_won).unwrap_or_default();
            let is_enough = self.script.any_move && !position.lists_moves() && !moves.is_empty();
            if let Some(limit) = solution.limit.clone().filter(|_| is_won && !is_enough) {
                return Err(limit.after(say::move_unknown()));
            }
            let tuple_zeros = if self.script.flags.is_some() { listed.fields.len() } else { 0 };
            Shown { position, rule: &self.script.rule, listed: &listed, tuple_zeros, evaluator }
                .set(moves)?;
        }
        self.last = Some((listed, solution));
        Ok(true)
    }
}

pub(super) fn state_value(state: &[i64], rule: &Rule) -> Value {
    if rule.has_one_field() {
        Value::Int(state[0])
    } else {
        Value::ints(Kind::Tuple, state.iter().copied())
    }
}
