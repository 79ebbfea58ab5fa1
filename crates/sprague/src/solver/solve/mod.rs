//! Chooses how a position is settled, and writes the answer.

use super::candidate::Candidate;
use super::evaluation::{Evaluation, MoveTest};
use super::finder::{Finder, Found};
use super::heaps::Heaps;
use super::nim_sum::{NimSum, Source};
use super::race::{Race, Step};
use super::whole::Whole;
use super::{Analysis, Prefer, SolveOptions, policy};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::law::StartLaw;
use crate::measure::Measure;
use crate::message::say;
use crate::method::Method;
use crate::position::Position;
use crate::report::{Heap, Move, Outcome, Player, Solution, State};
use crate::rule::{Choice, Evaluator};

#[cfg(test)]
mod automata_tests;
mod by_law;
mod contenders;
mod draws;
mod forecast;
mod goal;
mod misere;
mod standing;
#[cfg(test)]
mod tests;

pub(super) use draws::Graphs;
pub(super) use forecast::bits;
pub(super) use misere::MisereMethods;
pub(super) use standing::Standing;

/// A report lists this many of the position's heaps.
const LISTED_HEAPS: usize = 64;

pub(crate) fn solve(
    analysis: &Analysis,
    position: &Position,
    options: &SolveOptions,
    meter: &Meter,
) -> Result<Solution> {
    let heaps = &Heaps::of(position, &analysis.rule, meter)?;
    Solver::new(analysis, heaps, options, meter).solve_with(|| Ok(None))
}

/// The winner of a start whose `numbers` a law has guessed at. No move is known.
pub(crate) fn guessed(
    analysis: &Analysis,
    position: &Position,
    law: &StartLaw,
    numbers: &[i64],
    meter: &Meter,
) -> Result<Solution> {
    let (heaps, options) = (&Heaps::of(position, &analysis.rule, meter)?, &SolveOptions::default());
    let is_won = !law.is_lost(numbers);
    Ok(Solution {
        moves: (!is_won).then(Vec::new),
        limit: is_won.then(|| Error::fixed_limit(say::law_of_the_start())),
        ..Solver::new(analysis, heaps, options, meter).verdict(is_won, None)
    }
    .by_law(law.basis(), law.wording()))
}

/// Solves heaps that play has reached.
pub(crate) fn solve_states(
    analysis: &Analysis,
    states: &[State],
    options: &SolveOptions,
    meter: &Meter,
) -> Result<Solution> {
    let gone = State::Size(0);
    if states.contains(&gone) && !Evaluator::new(&analysis.rule, meter).is_valid(&[0])? {
        let (places, kept): (Vec<usize>, Vec<State>) =
            (1..).zip(states.iter().cloned()).filter(|(_, state)| *state != gone).unzip();
        let solution = solve_states(analysis, &kept, options, meter)?;
        return Ok(among_gone_heaps(solution, states, &places));
    }
    let heaps = &Heaps::in_play(&Vec::from_iter(states.iter().map(State::fields)), meter)?;
    Solver::new(analysis, heaps, options, meter).solve_with(|| Ok(None))
}

/// Play shows a heap that is gone as 0, even where that is not valid. `solution` is that of the
/// other heaps, whose numbers among `states` are `places`.
fn among_gone_heaps(mut solution: Solution, states: &[State], places: &[usize]) -> Solution {
    for each in solution.moves.iter_mut().flatten().chain(&mut solution.stall) {
        each.heap = places[each.heap - 1];
    }
    let (mut others, grundy) = (solution.heaps.into_iter(), solution.grundy.map(|_| 0));
    let heap = |state: &State| match state {
        State::Size(0) => Some(Heap { state: state.clone(), tuple_memory: 0, grundy }),
        _ => others.next(),
    };
    let heaps = states.iter().take(LISTED_HEAPS).map_while(heap).collect();
    Solution { heaps, heap_count: states.len(), ..solution }
}

/// Separates running into a limit, which leaves a partial answer standing, from other errors.
pub(super) fn limit_of(ending: Result<()>) -> Result<Option<Error>> {
    match ending {
        Err(error) if error.is_limit() => Ok(Some(error)),
        other => other.map(|()| None),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Solver<'a> {
    pub analysis: &'a Analysis,
    pub heaps: &'a Heaps<'a>,
    pub options: &'a SolveOptions,
    pub meter: &'a Meter,
    /// Without it, an exact answer comes with no moves.
    pub needs_moves: bool,
    /// The most work for testing a checked law at the position.
    pub trial_work: u64,
}

impl<'a> Solver<'a> {
    pub fn new(
        analysis: &'a Analysis,
        heaps: &'a Heaps<'a>,
        options: &'a SolveOptions,
        meter: &'a Meter,
    ) -> Self {
        Self { analysis, heaps, options, meter, needs_moves: true, trial_work: u64::MAX }
    }

    /// `shortcut` may answer from what earlier positions left behind.
    pub fn solve_with(
        &self,
        shortcut: impl FnOnce() -> Result<Option<Solution>>,
    ) -> Result<Solution> {
        if self.heaps.len() == 0 {
            let length = self.options.length.then_some(0);
            return Ok(Solution { length, ..self.verdict(self.analysis.rule.misere, Some(&[])) });
        }
        let Solver { analysis, options, meter, .. } = *self;
        if analysis.may_draw {
            return self.by_working_back(&mut Graphs::new(&analysis.rule, meter));
        }
        let solution = self.solve_to_the_end(shortcut)?;
        let is_won = solution.outcome == Outcome::Won;
        if !(analysis.rule.draws && is_won && self.needs_moves && options.is_order_open()) {
            return Ok(solution);
        }
        let options = &SolveOptions { prefer: Prefer::Fastest, ..options.clone() };
        let fastest =
            || Solver { options, ..*self }.solve_to_the_end(|| Ok(Some(solution.clone())));
        match meter.attempt(policy::UNASKED_FASTEST, fastest) {
            Ok(Some(fastest)) if fastest.limit.is_none() => Ok(fastest),
            Err(error) if !error.is_limit() && !error.is_input() => Err(error),
            _ => Ok(solution),
        }
    }

    /// The answer, if a move reaches the goal at once.
    fn goal_turn(&self, race: &mut Race) -> Result<Option<Solution>> {
        let mut at_once = None;
        if self.analysis.rule.goal.is_some() {
            race.turn(Method::Goal, || {
                at_once = self.by_reaching_goal()?;
                Ok(match at_once {
                    Some(_) => Step::Won("a move reaches the goal".into()),
                    None => Step::stopped("no move reaches the goal"),
                })
            })?;
        }
        Ok(at_once)
    }

    /// For a game whose play always ends.
    fn solve_to_the_end(
        &self,
        shortcut: impl FnOnce() -> Result<Option<Solution>>,
    ) -> Result<Solution> {
        let mut race = Race::new(self.meter);
        if let Some(solution) = self.goal_turn(&mut race)? {
            return Ok(solution);
        }
        let mut solution = shortcut()?.map_or_else(|| Standing::solve(self, &mut race), Ok)?;
        let is_fastest = self.options.prefer == Prefer::Fastest;
        if (self.options.length || is_fastest) && solution.limit.is_none() {
            solution.limit = limit_of(self.add_length(&mut solution))?;
            if solution.limit.is_some() && is_fastest && solution.winner == Player::First {
                solution.moves = None;
            }
        }
        Ok(solution)
    }

    fn finder<'f>(&self, test: &'f mut dyn MoveTest, prefer: Prefer) -> Finder<'f, 'a>
    where
        'a: 'f,
    {
        Finder::new(self.analysis, self.heaps, test, prefer, self.meter)
    }

    /// `None` if some heap has no value.
    pub fn by_values<'k>(&self, source: Source<'k>) -> Result<Option<Solution>>
    where
        'a: 'k,
    {
        let sum = NimSum::new(source, self.heaps, self.analysis.rule.misere, self.meter)?;
        sum.map(|mut sum| self.answer(&mut sum)).transpose()
    }

    pub fn answer<'k>(&self, evaluation: &mut dyn Evaluation<'k>) -> Result<Solution> {
        let (mut solution, law) =
            (self.verdict(evaluation.is_won(), evaluation.values()), evaluation.law());
        if let Some(known) = law {
            solution = solution.by_law(known.basis().clone(), known.law.wording());
        }
        // A checked law that calls a position won has to show the move.
        let is_on_trial = solution.basis.is_checked() && evaluation.is_won();
        if !self.needs_moves && !is_on_trial {
            return Ok(solution);
        }
        if evaluation.is_won() {
            self.add_moves(&mut solution, self.winning_moves(evaluation))?;
        } else {
            let any_move = &mut |_: usize, _: Choice| Ok(true);
            let (mut found, ending) =
                self.finder(any_move, Prefer::Smallest).guided_by(law).find(false);
            solution.stall = found.pop().map(|stall| self.report(stall));
            solution.limit = limit_of(ending)?;
        }
        Ok(solution)
    }

    fn winning_moves<'k>(&self, evaluation: &mut dyn Evaluation<'k>) -> Found {
        let law = evaluation.law();
        if law.is_some_and(|known| known.starts_only) {
            return (Vec::new(), Err(Error::fixed_limit(say::law_of_the_start())));
        }
        if !self.options.all && self.options.prefer != Prefer::Smallest {
            match evaluation.largest_take() {
                Ok(None) => {}
                Ok(Some((heap, amount))) => {
                    let from = self.heaps.get(heap);
                    let best = Candidate::new(
                        &self.analysis.rule,
                        heap,
                        from,
                        Choice(&[1, 1, from[0] - amount]),
                        true,
                    );
                    return (vec![best], Ok(()));
                }
                Err(error) => return (Vec::new(), Err(error)),
            }
        }
        self.finder(evaluation, self.options.prefer).guided_by(law).find(self.options.all)
    }

    /// An answer that has no moves yet.
    fn verdict(&self, is_won: bool, values: Option<&[u64]>) -> Solution {
        let rule = &self.analysis.rule;
        let heap = |(index, state)| Heap {
            state: State::new(state, rule.has_one_field()),
            tuple_memory: rule.tuple_memory(),
            grundy: values.map(|values| values[index]),
        };
        Solution {
            winner: Player::first_if(is_won),
            outcome: Outcome::won_if(is_won),
            grundy: values
                .filter(|_| !rule.misere)
                .map(|values| values.iter().fold(0, |sum, value| sum ^ value)),
            basis: crate::Basis::Computed,
            moves: Some(Vec::new()),
            stall: None,
            length: None,
            formula: None,
            words: None,
            heap_count: self.heaps.len(),
            heaps: self.heaps.iter().take(LISTED_HEAPS).enumerate().map(heap).collect(),
            limit: None,
        }
    }

    fn add_moves(&self, solution: &mut Solution, (found, ending): Found) -> Result<()> {
        solution.limit = limit_of(ending)?;
        let is_missing = solution.limit.is_some() && found.is_empty();
        solution.moves =
            (!is_missing).then(|| found.into_iter().map(|each| self.report(each)).collect());
        Ok(())
    }

    fn report(&self, candidate: Candidate) -> Move {
        let from = self.heaps.get(candidate.rank.heap);
        candidate.report(&self.analysis.rule, from)
    }

    /// Adds the length, and the moves that depend on it.
    fn add_length(&self, solution: &mut Solution) -> Result<()> {
        self.analysis.check_within_reach(self.heaps.iter(), self.meter)?;
        let mut lengths = Whole::new(self.analysis, Measure::Length, self.heaps, self.meter)?;
        lengths.settle()?;
        let length = lengths.cell;
        solution.length = self.options.length.then_some(length);
        let mut is_best =
            |heap: usize, option: Choice| Ok(lengths.after(heap, option)? + 1 == length);
        match (solution.winner, self.options.prefer) {
            (Player::Second, _) if self.options.length => {
                solution.stall = self
                    .finder(&mut is_best, Prefer::Smallest)
                    .best()?
                    .map(|stall| self.report(stall));
            }
            (Player::First, Prefer::Fastest) if self.options.all => {
                self.add_moves(solution, (self.fastest_first(&mut lengths)?, Ok(())))?;
            }
            (Player::First, Prefer::Fastest) => {
                let best = self.finder(&mut is_best, Prefer::Largest).best()?;
                self.add_moves(solution, (best.into_iter().collect(), Ok(())))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Every winning move, by the length that it leaves.
    fn fastest_first(&self, lengths: &mut Whole) -> Result<Vec<Candidate>> {
        let misere = self.analysis.rule.misere;
        let mut wins =
            |heap: usize, option: Choice| Ok((lengths.after(heap, option)? % 2 == 1) == misere);
        let (found, ending) = self.finder(&mut wins, Prefer::Largest).find(true);
        ending?;
        let timed =
            |each: Candidate| Ok((lengths.after(each.rank.heap, Choice(&each.words))?, each));
        let mut moves = found.into_iter().map(timed).collect::<Result<Vec<_>>>()?;
        moves.sort_by_key(|(length, _)| *length);
        Ok(moves.into_iter().map(|(_, each)| each).collect())
    }
}
