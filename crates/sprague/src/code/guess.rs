//! A program whose answers are a guessed law of starts.

use std::cell::OnceCell;

use super::values::Values;
use super::writer::{SketchWriter, put};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::game::{Game, HeapForm, HeapStarts, with_advice, without_guess};
use crate::law::{Family, StartLaw};
use crate::measure::Measure;
use crate::message::say;
use crate::rule::{Expr, Slot};
use crate::script::{InputStarts, Script, Starts};
use crate::solver::policy;

pub(super) struct Guess<'a> {
    family: Box<dyn Family + 'a>,
    /// The variables that hold the family's numbers.
    slots: Vec<Slot>,
    /// Whether the last of the numbers are the heap's given fields.
    takes_fields: bool,
    law: OnceCell<Option<StartLaw>>,
}

impl<'a> Guess<'a> {
    /// `None` unless a few numbers determine the problem's start.
    pub fn of(game: &'a Game, script: &'a Script, starts: &Starts) -> Option<Self> {
        let law = OnceCell::new();
        if script.flags.is_none() {
            let family = InputStarts::of(game, script)?;
            return Some(Self {
                slots: family.slots.clone(),
                family: Box::new(family),
                takes_fields: false,
                law,
            });
        }
        let rule = &script.rule;
        let given = rule.given().filter(|_| script.asks_only_winner() && starts.has_one_heap())?;
        let constants = script.rule_constants();
        if constants.iter().any(|open| open.depth != Some(0)) || starts.sizes.len() != given {
            return None;
        }
        let bounds = constants.iter().map(|open| (&open.name, script.known.slots[open.slot]));
        let bounds = bounds.chain(rule.field_names().iter().zip(starts.sizes.iter().copied()));
        let numbers = bounds.map(|(name, it)| {
            Some((name.clone(), it.low.try_into().ok()?..=it.high.try_into().ok()?))
        });
        let family = HeapStarts {
            game,
            numbers: numbers.collect::<Option<_>>()?,
            constants: constants.len(),
            heap: HeapForm::Fields(vec![None; given]),
            rule: rule.clone(),
        };
        let slots = constants.iter().map(|open| open.slot).collect();
        Some(Self { family: Box::new(family), slots, takes_fields: true, law })
    }

    fn law(&self, meter: &Meter) -> Result<Option<&StartLaw>> {
        if let Some(law) = self.law.get() {
            return Ok(law.as_ref());
        }
        let law = StartLaw::guess(&*self.family, meter)?;
        Ok(self.law.get_or_init(|| law).as_ref())
    }

    /// Gives up a slow try at a program that computes, if a guess can take its place.
    pub fn hurry<T>(
        &self,
        mut exact: impl FnMut() -> Result<Option<T>>,
        meter: &Meter,
    ) -> Result<Option<T>> {
        match meter.attempt(policy::TABLE_BEFORE_A_GUESS, &mut exact)? {
            Some(found) => Ok(found),
            None if self.law(meter)?.is_some() => Err(Error::fixed_limit(say::guess_is_quicker())),
            None => exact(),
        }
    }

    pub fn values(&self, w: &mut SketchWriter, meter: &Meter) -> Result<Option<Values>> {
        let Some(law) = self.law(meter)? else { return Ok(None) };
        let variables = self.slots.iter().map(|&slot| Expr::var(slot, Some(0), Default::default()));
        let variables = Vec::from_iter(variables);
        let routine = w.define("guessed_outcome", "1 if the start is won.", |w| {
            let (mut names, own) = match self.takes_fields {
                true => (w.numbers(&variables)?, w.bind_fields(w.rule.given().unwrap_or(0))),
                false => {
                    let names = self.family.numbers().iter().map(|(name, _)| w.local(name, false));
                    (Vec::new(), names.collect())
                }
            };
            names.extend(own.iter().cloned());
            put!(w, "return 0 if {} else 1", law.condition(&names));
            Ok(own)
        })?;
        Ok(Some(Values {
            measure: Measure::Outcome,
            starts_only: true,
            is_bounded: true,
            is_whole: !self.takes_fields,
            inputs: (!self.takes_fields).then_some(variables),
            ..Values::new(routine, law.basis(), law.wording().english())
        }))
    }

    /// Says what a guess could do about a refusal, or that one `was_sought` in vain.
    pub fn advise(&self, refusal: Error, was_sought: bool, meter: &Meter) -> Error {
        match was_sought {
            _ if !refusal.is_limit() => refusal,
            true => without_guess(refusal),
            false => with_advice(refusal, &*self.family, meter),
        }
    }
}
