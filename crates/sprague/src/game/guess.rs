//! Guesses at who wins one heap, from smaller starts with smaller constants.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::Game;
use crate::budget::Meter;
use crate::error::{Error, Result, unless_faulty};
use crate::law::{Family, StartLaw};
use crate::message::say;
use crate::position::Position;
use crate::report::Solution;
use crate::rule::{Evaluator, Rule, Value};
use crate::solver::{self, SolveOptions, policy};

/// A number of a question that is at most this is the same in every start of the sample.
const FIXED_UP_TO: i64 = 2;

/// The starts of one heap, whose numbers are some constants and then its open fields.
pub(crate) struct HeapStarts<'a> {
    pub game: &'a Game,
    pub numbers: Vec<(String, RangeInclusive<i64>)>,
    pub constants: usize,
    pub heap: HeapForm,
    pub rule: Rule,
}

pub(crate) enum HeapForm {
    /// The given fields, with `None` for each that is open.
    Fields(Vec<Option<i64>>),
    /// A tuple of these items, whose length is open.
    Row(i64),
}

impl Family for HeapStarts<'_> {
    fn numbers(&self) -> &[(String, RangeInclusive<i64>)] {
        &self.numbers
    }

    fn rule(&self) -> &Rule {
        &self.rule
    }

    fn is_lost(&self, numbers: &[i64], meter: &Meter) -> Result<bool> {
        let (constants, open) = numbers.split_at(self.constants);
        let values = self.numbers.iter().zip(constants);
        let values = Vec::from_iter(values.map(|((name, _), &it)| (name.clone(), Value::Int(it))));
        let (analysis, mut open) = (self.game.with_values(&values, meter)?, open.iter().copied());
        let given = match &self.heap {
            HeapForm::Fields(fields) => {
                fields.iter().flat_map(|it| it.or_else(|| open.next())).collect()
            }
            HeapForm::Row(item) => vec![*item; open.next().unwrap_or(0) as usize],
        };
        let mut evaluator = Evaluator::new(&analysis.rule, meter);
        let state = evaluator.start_state(&given)?;
        if evaluator.is_out_of_play(&state)? {
            return Err(Error::input(say::invalid_heap(1, analysis.rule.show_state(&state))));
        }
        analysis.computes_lost(&[&state], meter)
    }
}

/// Answers by `exact` if that is quick, or else by `guess`. With no guess, `exact` gets all its work.
pub(crate) fn exact_or_guessed<T>(
    exact: &mut dyn FnMut() -> Result<T>,
    guess: impl FnOnce() -> Result<Option<T>>,
    meter: &Meter,
) -> Result<T> {
    let refusal = match meter.attempt(policy::BEFORE_A_GUESS, &mut *exact) {
        Ok(Some(answer)) => return Ok(answer),
        Ok(None) => None,
        Err(error) if error.is_beyond_computing() => Some(error),
        Err(error) => return Err(error),
    };
    match (guess()?, refusal) {
        (Some(answer), _) => Ok(answer),
        (None, None) => exact().map_err(without_guess),
        (None, Some(refusal)) => Err(without_guess(refusal)),
    }
}

/// Says that a guess was sought in vain.
pub(crate) fn without_guess(error: Error) -> Error {
    if error.is_beyond_computing() { error.with_further_help(say::no_guess()) } else { error }
}

/// Says whether a guess may answer. Beside a long time limit, the moment that this takes is free.
pub(crate) fn with_advice(refusal: Error, family: &dyn Family, meter: &Meter) -> Error {
    if meter.time_limit() >= Some(Duration::from_secs(10)) {
        meter.restart_clock();
    }
    StartLaw::advise(family, refusal, meter)
}

impl Game {
    pub(super) fn solve_or_guess(
        &self,
        position: &Position,
        options: &SolveOptions,
        meter: &Meter,
    ) -> Result<Solution> {
        let analysis = self.settled()?;
        let exact = &mut || solver::solve(analysis, position, options, meter);
        if options.proved || options.length || analysis.may_draw {
            return exact();
        }
        if !options.guess {
            return exact().map_err(|error| {
                let starts = error.is_beyond_computing().then(|| self.starts_like(position));
                match starts {
                    Some(Ok(Some((family, _)))) => with_advice(error, &family, meter),
                    _ => error,
                }
            });
        }
        let guess = || {
            let Some((family, asked)) = self.starts_like(position)? else { return Ok(None) };
            let Some(law) = StartLaw::guess(&family, meter)? else { return Ok(None) };
            solver::guessed(analysis, position, &law, &asked, meter).map(Some)
        };
        exact_or_guessed(exact, guess, meter)
    }

    /// The starts that differ from `position` in its large numbers and in the large constants that
    /// were set, and the values that those have.
    fn starts_like(&self, position: &Position) -> Result<Option<(HeapStarts<'_>, Vec<i64>)>> {
        // The question's own time may be up.
        let (rule, meter) = (self.rule(), &Meter::new(&crate::Budget::default()));
        let Ok((given, lacks_memory)) = position.one_state(rule) else { return Ok(None) };
        if rule.has_memory() && !lacks_memory {
            return Ok(None);
        }
        let is_set = |name: &String| self.origin.settings.iter().any(|(set, _)| set == name);
        let values = rule.constants.iter().filter(|it| is_set(&it.0));
        let values = values.filter_map(|(name, value)| Some((name.clone(), value.as_int()?)));
        let mut asked = Vec::from_iter(values.filter(|it| it.1 > FIXED_UP_TO));
        let names = Vec::from_iter(asked.iter().map(|(name, _)| name.as_str()));
        let Some(open) = unless_faulty(self.symbolic(&names, meter))? else { return Ok(None) };
        let (constants, open_rule) = (names.len(), open.rule);
        let is_row = rule.given().is_none()
            && given.len() as i64 > FIXED_UP_TO
            && given.iter().all(|&item| item == given[0] && item <= FIXED_UP_TO);
        let heap = if is_row {
            asked.push((format!("len({})", rule.slot_names[0]), given.len() as i64));
            HeapForm::Row(given[0])
        } else {
            for (place, &field) in given.iter().enumerate().filter(|(_, it)| **it > FIXED_UP_TO) {
                let name = match rule.given() {
                    Some(_) => rule.slot_names[place].clone(),
                    None => format!("{}[{place}]", rule.slot_names[0]),
                };
                asked.push((name, field));
            }
            HeapForm::Fields(given.iter().map(|&it| (it <= FIXED_UP_TO).then_some(it)).collect())
        };
        let values = asked.iter().map(|&(_, value)| value).collect();
        let numbers =
            asked.into_iter().map(|(name, value)| (name, 1..=value.max(1 << 40))).collect();
        Ok(Some((HeapStarts { game: self, numbers, constants, heap, rule: open_rule }, values)))
    }
}
