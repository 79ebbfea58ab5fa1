//! Which moves an answer could be showing, and whether one of them wins.
//!
//! A template may show any part of a move in any way. So moves are guessed from the numbers in the
//! answer and written out to see if they match. Where the guesses could miss one, all winning moves
//! are written out.

use rustc_hash::FxHashSet;

use super::referee::leading;
use super::workshop::Answerer;
use crate::budget::MILLISECOND;
use crate::error::{Error, Result, unless_faulty};
use crate::format::{Case, Problem};
use crate::message::say;
use crate::report::Move;
use crate::rule::{Choice, Evaluator, Slot};
use crate::shape::Shape;
use crate::solver::{BatchSolver, SolveOptions, move_of};

/// Guesses take their numbers from so many tokens, beyond those of one heap.
const WINDOW: usize = 24;

#[derive(Default)]
pub(super) struct Reading {
    /// Whether the answer has the form of a move, and of a legal one.
    pub is_shown: bool,
    pub is_legal: bool,
    /// For each winning move that it starts with, the number of its tokens.
    pub wins: Vec<usize>,
}

pub(super) struct MoveReader<'r, 'o, 'w> {
    pub solver: &'r mut BatchSolver<'o>,
    pub answerer: &'r mut Answerer<'w>,
    pub case: &'r Case,
    /// The tokens from the start of the answer on.
    pub given: &'r [&'r [u8]],
}

impl MoveReader<'_, '_, '_> {
    /// With `insists`, no winning move is missed, or else the result is a limit.
    pub fn read(&mut self, insists: bool) -> Result<Reading> {
        let mut reading = Reading::default();
        self.answerer.case_format.load(self.case);
        self.guess(&mut reading)?;
        let is_settled = !reading.wins.is_empty() && !self.problem().answers_vary_in_length();
        if is_settled || self.guesses_suffice() {
            return Ok(reading);
        }
        let options = SolveOptions { all: true, ..self.answerer.options.clone() };
        let work = if insists { 2000 } else { 20 } * MILLISECOND;
        let meter = self.answerer.meter;
        let listed =
            meter.attempt(work, || self.solver.solve(&self.case.numbers, &options, true))?;
        for by in listed.iter().flat_map(|solution| solution.moves.iter().flatten()) {
            reading.wins.extend(self.matches(by)?);
        }
        let is_whole = listed.is_some_and(|solution| solution.limit.is_none());
        if insists && reading.wins.is_empty() && !is_whole {
            let error = Error::fixed_limit(say::too_many_to_judge());
            return Err(error.with_help(say::show_to()));
        }
        Ok(reading)
    }

    fn problem(&self) -> &Problem {
        self.answerer.case_format.problem
    }

    fn shows_plainly(&self, slot: Slot) -> bool {
        self.problem().won.shows_as_tokens(slot)
    }

    fn window(&self) -> usize {
        let rule = self.solver.rule();
        WINDOW + 2 * rule.arity().unwrap_or(self.case.numbers.len())
    }

    /// Whether every move that matches the answer is among the guesses.
    fn guesses_suffice(&self) -> bool {
        let (analysis, Problem { variables, won, .. }) = (self.solver.analysis(), self.problem());
        let fits = self.given.len() <= self.window()
            || (won.most_tokens() < WINDOW / 2
                && won.values().all(|value| value.is_number() || value.is_var(variables.to))
                && analysis.rule.arity().is_some()
                && (!analysis.rule.may_split() || matches!(analysis.shape, Shape::Breaking(_))));
        let leaves_number = analysis.rule.has_one_field() && !analysis.rule.may_split();
        let tells_all = self.shows_plainly(variables.to)
            || (leaves_number && self.shows_plainly(variables.take));
        fits && tells_all && (analysis.rule.arity().is_some() || !analysis.rule.may_split())
    }

    fn matches(&mut self, by: &Move) -> Result<Option<usize>> {
        self.answerer.meter.spend(300)?;
        let answer = unless_faulty(self.answerer.case_format.won(Some(by)))?;
        Ok(answer.and_then(|answer| leading(&answer, self.given)))
    }

    fn guess(&mut self, reading: &mut Reading) -> Result<()> {
        let (rule, meter) = (self.solver.rule(), self.answerer.meter);
        let number = |token: &&[u8]| str::from_utf8(token).ok()?.parse::<i64>().ok();
        let shown: Vec<i64> = self.given.iter().take(self.window()).filter_map(number).collect();
        let variables = self.problem().variables;
        let names_heap = self.shows_plainly(variables.heap);
        let names_size = self.shows_plainly(variables.from);
        let tells_equals_apart = self.problem().won.uses(variables.heap);
        let mut evaluator = Evaluator::new(rule, meter);
        let (drops_zero, mut seen) = (evaluator.drops_zero()?, FxHashSet::default());
        let numbers = &self.case.numbers;
        for (heap, given) in numbers.chunks(rule.given().unwrap_or(numbers.len())).enumerate() {
            if (names_heap && !shown.contains(&(heap as i64 + 1)))
                || (names_size && !shown.contains(&given[0]))
                || !(tells_equals_apart || seen.insert(given))
            {
                continue;
            }
            let from = evaluator.start_state(given)?;
            for words in self.options_from(&from, &shown) {
                let option = Choice(&words);
                let by = move_of(rule, heap, &from, option, drops_zero);
                let Some(length) = self.matches(&by)? else { continue };
                reading.is_shown = true;
                if option.is_legal()
                    && !reading.wins.contains(&length)
                    && evaluator.is_legal(&from, option)?
                {
                    reading.is_legal = true;
                    if self.solver.wins_by(numbers, heap, option)? {
                        reading.wins.push(length);
                    }
                }
            }
        }
        Ok(())
    }

    /// The options that `shown` could give as `{take}` or as `{to}`.
    fn options_from(&self, from: &[i64], shown: &[i64]) -> FxHashSet<Vec<i64>> {
        let rule = self.solver.rule();
        let mut options = FxHashSet::from_iter([Vec::new()]);
        let mut add = |fields: &[i64], width: usize| {
            let mut words = Vec::new();
            fields.chunks(width).for_each(|part| Choice::push_part(&mut words, part, 1));
            options.insert(words);
        };
        for (start, &number) in shown.iter().enumerate() {
            if let (true, Some(left)) = (rule.has_one_field(), from[0].checked_sub(number)) {
                add(&[left], 1);
            }
            for fields in (start + 1..=shown.len()).map(|end| &shown[start..end]) {
                match rule.arity() {
                    Some(width) if fields.len() == width => add(fields, width),
                    Some(width) if rule.may_split() && fields.len() % width == 0 => {
                        add(fields, width)
                    }
                    None => add(fields, fields.len()),
                    _ => {}
                }
            }
        }
        options
    }
}
