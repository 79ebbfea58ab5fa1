//! Which moves an answer could be showing, and whether one of them wins.
//!
//! A template may show any part of a move in any way. So moves are guessed from the numbers in the
//! answer and written out to see if they match. Where the guesses could miss one, all winning moves
//! are written out.

use rustc_hash::FxHashSet;

use crate::budget::{MILLISECOND, Meter};
use crate::error::{Error, Result};
use crate::message::say;
use crate::report::Move;
use crate::rule::{Choice, Evaluator, Slot};
use crate::script::Template;
use crate::shape::Shape;
use crate::solver::{BatchSolver, SolveOptions, move_of};

/// Guesses take their numbers from so many tokens, beyond those of one heap.
const WINDOW: usize = 24;

#[derive(Default)]
pub(super) struct Reading {
    /// Whether the answer has the form of a move, and of a legal one.
    pub is_shown: bool,
    pub is_legal: bool,
    /// For each winning move that it starts with, where that ends.
    pub wins: Vec<usize>,
}

/// How an answer shows a move.
#[derive(Clone, Copy)]
pub(super) struct Showing<'t> {
    /// The text of a won answer, if it is just one.
    pub template: Option<&'t Template>,
    /// The variables `heap`, `from`, `to` and `take`.
    pub slots: [Slot; 4],
}

impl Showing<'_> {
    fn shows_plainly(self, slot: Slot) -> bool {
        self.template.is_some_and(|template| template.shows_as_tokens(slot))
    }

    /// Whether it shows only numbers, and `whole`.
    fn shows_numbers_and(self, whole: Slot) -> bool {
        self.template
            .is_some_and(|it| it.values().all(|value| value.is_number() || value.is_var(whole)))
    }
}

pub(super) struct MoveReader<'r, 'o> {
    pub solver: &'r mut BatchSolver<'o>,
    pub meter: &'r Meter,
    pub options: &'r SolveOptions,
    pub showing: Showing<'r>,
    pub states: &'r [&'r [i64]],
    /// For each state, the number of its heap, and how many equal heaps it stands for.
    pub places: &'r [(i128, i64)],
    /// The tokens from the start of the answer on.
    pub given: &'r [&'r [u8]],
    /// Where the answer ends, if it shows this move in the heap with this number.
    pub matches: &'r mut dyn FnMut(&Move, i128) -> Result<Option<usize>>,
}

impl MoveReader<'_, '_> {
    /// With `insists`, no winning move is missed, or else the result is a limit.
    pub fn read(&mut self, insists: bool) -> Result<Reading> {
        let number = |token: &&[u8]| str::from_utf8(token).ok()?.parse::<i64>().ok();
        let shown: Vec<i64> = self.given.iter().take(self.window()).filter_map(number).collect();
        let mut reading = self.guess(&shown)?;
        let is_settled =
            !reading.wins.is_empty() && self.showing.shows_numbers_and(self.showing.slots[1]);
        if is_settled || self.guesses_suffice() {
            return Ok(reading);
        }
        let options = SolveOptions { all: true, ..self.options.clone() };
        let work = if insists { 2000 } else { 20 } * MILLISECOND;
        let listed =
            self.meter.attempt(work, || self.solver.solve_states(self.states, &options, true))?;
        for by in listed.iter().flat_map(|solution| solution.moves.iter().flatten()) {
            reading.wins.extend(self.ends(by, &shown)?);
        }
        let is_whole = listed.is_some_and(|solution| solution.limit.is_none());
        if insists && reading.wins.is_empty() && !is_whole {
            let error = Error::fixed_limit(say::too_many_to_judge());
            return Err(error.with_help(say::show_to()));
        }
        Ok(reading)
    }

    fn window(&self) -> usize {
        WINDOW + 2 * self.states.iter().map(|state| state.len()).max().unwrap_or(0)
    }

    /// Whether every move that matches the answer is among the guesses.
    fn guesses_suffice(&self) -> bool {
        let (analysis, showing, [_, _, to, take]) =
            (self.solver.analysis(), self.showing, self.showing.slots);
        let fits = self.given.len() <= self.window()
            || (showing.template.is_some_and(|template| template.most_tokens() < WINDOW / 2)
                && showing.shows_numbers_and(to)
                && analysis.rule.arity().is_some()
                && (!analysis.rule.may_split() || matches!(analysis.shape, Shape::Breaking(_))));
        let leaves_number = analysis.rule.has_one_field() && !analysis.rule.may_split();
        let tells_all = showing.shows_plainly(to) || (leaves_number && showing.shows_plainly(take));
        fits && tells_all && (analysis.rule.arity().is_some() || !analysis.rule.may_split())
    }

    /// Where the answer ends if it shows `by`, in its heap or in one that the heap stands for.
    fn ends(&mut self, by: &Move, shown: &[i64]) -> Result<Vec<usize>> {
        let (first, copies) = self.places[by.heap - 1];
        let named = shown.iter().flat_map(|&number| [0, 1].map(|start| i128::from(number) + start));
        let others = named.filter(|heap| (first + 1..first + i128::from(copies)).contains(heap));
        let mut ends = Vec::new();
        for heap in (copies > 0).then_some(first).into_iter().chain(others) {
            self.meter.spend(300)?;
            ends.extend((self.matches)(by, heap)?);
        }
        Ok(ends)
    }

    fn guess(&mut self, shown: &[i64]) -> Result<Reading> {
        let (rule, showing, mut reading) = (self.solver.rule(), self.showing, Reading::default());
        let [heap, from, ..] = showing.slots;
        let (names_heap, names_size) = (showing.shows_plainly(heap), showing.shows_plainly(from));
        let tells_equals_apart = showing.template.is_none_or(|template| template.uses(heap));
        let mut evaluator = Evaluator::new(rule, self.meter);
        let (drops_zero, mut seen) = (evaluator.drops_zero()?, FxHashSet::default());
        for (heap, (&from, &(first, copies))) in self.states.iter().zip(self.places).enumerate() {
            let is_named =
                |&number: &i64| (first..first + i128::from(copies)).contains(&number.into());
            if (names_heap && !shown.iter().any(is_named))
                || (names_size && from.first().is_some_and(|size| !shown.contains(size)))
                || !(tells_equals_apart || seen.insert(from))
            {
                continue;
            }
            for words in self.options_from(from, shown) {
                let option = Choice(&words);
                for end in self.ends(&move_of(rule, heap, from, option, drops_zero), shown)? {
                    reading.is_shown = true;
                    if option.is_legal()
                        && !reading.wins.contains(&end)
                        && evaluator.is_legal(from, option)?
                    {
                        reading.is_legal = true;
                        if self.solver.wins_by(self.states, heap, option)? {
                            reading.wins.push(end);
                        }
                    }
                }
            }
        }
        Ok(reading)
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
            if rule.has_one_field()
                && let Some(left) = from[0].checked_sub(number)
            {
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
