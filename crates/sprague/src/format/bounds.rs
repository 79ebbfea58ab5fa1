//! `A..B`, and the constants that each case chooses within such bounds.

use crate::budget::Meter;
use crate::error::{Error, Result, shorten};
use crate::game::Game;
use crate::message::{part, say};
use crate::position::heap_size;
use crate::rule::{
    Evaluator, Expr, Interval, Intervals, Kind, Op, Rule, Slot, Symbolic, Terms, Value,
};
use crate::syntax::Span;
use crate::text::listed;

/// Both ends are included, and may use varied constants.
#[derive(Clone, Debug)]
pub(crate) struct Bounds {
    pub first: Expr,
    pub last: Expr,
    /// All that they allow, whatever those constants are.
    pub hull: Interval,
}

impl Bounds {
    pub(super) fn exactly(number: i64) -> Self {
        let end = Expr::int(number, Span::default());
        Self { first: end.clone(), last: end, hull: Interval::new(number.into(), number.into()) }
    }

    pub(super) fn parse(
        flag: &str,
        text: &str,
        names: &mut Symbolic,
        earlier: &[Varied],
        meter: &Meter,
    ) -> Result<Self> {
        let refusal = |cause| Error::input(say::bad_bounds(&flag[2..], shown(text), cause));
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let mut end = |text: &str| {
            if text.trim().is_empty() {
                return Err(refusal(say::bound_missing()).with_help(say::write_both_ends()));
            }
            if let Ok(size) = heap_size(text.trim()) {
                return Ok(Expr::int(size, Span::default()));
            }
            let end = names.expression(flag, text, meter)?;
            let is_earlier = |slot: &Slot| earlier.iter().any(|each| each.slot == *slot);
            match end.free_slots() {
                _ if !end.is_number() => Err(refusal(say::bound_not_number())),
                slots if slots.is_empty() => {
                    Ok(Expr::int(Evaluator::new(&names.rule, meter).int(&end)?, end.span))
                }
                slots if slots.iter().all(is_earlier) => Ok(end),
                _ => Err(refusal(say::bound_uses_later())),
            }
        };
        let (first, last) = (end(first)?, end(last)?);
        let known = Varied::intervals(earlier, &names.rule);
        if known.of_terms(&Terms::of(&last).with(&first, -1)).high < 0 {
            return Err(refusal(say::bounds_empty()).with_help(say::lower_bound_first()));
        }
        Ok(Self { hull: Interval::new(known.of(&first).low, known.of(&last).high), first, last })
    }

    /// Checks the bounds of a count or a size, which must allow `least` or more.
    pub(super) fn reaching(mut self, least: i128, flag: &str) -> Result<Self> {
        if self.first.as_int().is_some_and(|first| first < 0) {
            return Err(Error::input(say::bounds_negative(&flag[2..])));
        }
        if self.hull.high < least {
            return Err(Error::input(say::bounds_too_low(&flag[2..], least)));
        }
        self.hull.low = self.hull.low.max(0);
        Ok(self)
    }

    pub fn least(&self) -> i64 {
        self.hull.low as i64
    }

    pub fn most(&self) -> i64 {
        self.hull.high as i64
    }

    /// The number, if they allow no other.
    pub fn only(&self) -> Option<i64> {
        (self.least() == self.most()).then(|| self.least())
    }

    pub(super) fn varies(&self) -> bool {
        self.first.as_int().is_none() || self.last.as_int().is_none()
    }
}

/// A constant that each case chooses.
#[derive(Clone, Debug)]
pub(crate) struct Varied {
    pub name: String,
    pub slot: Slot,
    /// Its value, or each of its items.
    pub values: Bounds,
    /// For a set of distinct numbers, how many.
    pub items: Option<Bounds>,
}

impl Varied {
    /// The constant that a case's `numbers` make.
    pub fn value(&self, numbers: &[i64]) -> Value {
        match self.items {
            Some(_) => Value::ints(Kind::List, numbers.iter().copied()),
            None => Value::Int(numbers[0]),
        }
    }

    pub(super) fn intervals(all: &[Self], rule: &Rule) -> Intervals {
        let mut known = Intervals::unknown(rule.slot_names.len());
        for each in all {
            known.slots[each.slot] = each.values.hull;
            known.lengths[each.slot] = each.items.as_ref().map_or(1, |items| items.hull.high);
        }
        known
    }
}

/// Reads the game again with the constants that `choices` name left open.
pub(super) fn open_constants(
    game: &Game,
    choices: &[String],
    meter: &Meter,
) -> Result<(Symbolic, Vec<Varied>)> {
    let choices: Vec<_> =
        choices.iter().map(|text| split(text, game.rule())).collect::<Result<_>>()?;
    let open: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
    let mut names = game.symbolic(&open, meter)?;
    let mut varied: Vec<Varied> = Vec::new();
    for (name, text) in choices {
        let symbol = names.symbols.iter().find(|(known, _)| known == name).map(|(_, expr)| expr);
        let Some(&Expr { op: Op::Var(slot), depth: Some(depth @ ..2), .. }) = symbol else {
            return Err(Error::input(say::cannot_vary(name)));
        };
        if varied.iter().any(|each| each.slot == slot) {
            return Err(Error::input(say::varied_twice(name)));
        }
        let mut bounds = |text| Bounds::parse("--vary", text, &mut names, &varied, meter);
        let (items, values) = match (text.split_once(" of "), depth) {
            (None, 0) => (None, bounds(text)?),
            (Some((items, values)), 1) => {
                (Some(bounds(items)?.reaching(0, "--vary")?), bounds(values)?)
            }
            _ => {
                let (what, model) = if depth == 0 {
                    (part::a_number(), "1..100")
                } else {
                    (part::a_list(), "1..5 of 1..100")
                };
                return Err(Error::input(say::varied_otherwise(name, what))
                    .with_help(say::vary_like(name, model)));
            }
        };
        if items
            .as_ref()
            .is_some_and(|items| items.hull.low > values.hull.high - values.hull.low + 1)
        {
            let text = shown(text);
            return Err(Error::input(say::too_few_numbers(text)));
        }
        varied.push(Varied { name: name.to_owned(), slot, values, items });
    }
    Ok((names, varied))
}

fn split<'t>(choice: &'t str, rule: &Rule) -> Result<(&'t str, &'t str)> {
    let Some((name, bounds)) = choice.split_once('=') else {
        return Err(
            Error::input(say::vary_without_equals(shown(choice))).with_help(say::vary_spelling())
        );
    };
    let (name, constants) = (name.trim(), rule.constants.iter().map(|(name, _)| name.as_str()));
    if constants.clone().all(|known| known != name) {
        let advice = match rule.constants[..] {
            [] => say::define_to_vary(shown(name)),
            _ => say::known_constants(listed(constants.clone())),
        };
        let error = Error::input(say::unknown_varied(shown(name)));
        return Err(error.with_suggestion(name, constants, advice));
    }
    Ok((name, bounds))
}

fn shown(text: &str) -> String {
    shorten(text.trim(), 60)
}
