//! Running totals, by which a sum over a stretch of a constant list is the difference of two numbers.

use super::guarded::{Total, guarded};
use super::store::{count, fields_at, place};
use super::writer::{SketchWriter, open, put};
use crate::error::Result;
use crate::rule::{Expr, Interval, Intervals, Slot};

/// A shorter stretch is added up each time.
const SHORTEST: i128 = 16;
const MOST_TOTALS: i128 = 1 << 23;

pub(super) struct Running {
    /// Its term is guarded.
    total: Total,
    /// The other variables of the term. Each choice of them has a row of totals.
    parameters: Vec<Slot>,
    known: Intervals,
}

impl Running {
    /// `None` unless many states can share the totals for `whole`.
    pub fn of(whole: &Expr, known: &Intervals, is_constant: &dyn Fn(Slot) -> bool) -> Option<Self> {
        let mut known = known.clone();
        let mut total = Total::of(whole, &mut known)?;
        let mut parameters = total.term.free_slots();
        parameters.retain(|&slot| slot != total.slot && !is_constant(slot));
        let mut are_numbers = true;
        total.term.walk(&mut |part| {
            are_numbers &= part.is_number() || !parameters.iter().any(|&slot| part.is_var(slot))
        });
        let of_ends = [total.first.free_slots(), total.last.free_slots()].concat();
        let is_shared =
            of_ends.iter().any(|slot| !is_constant(*slot) && !parameters.contains(slot));
        let turns = count(&[known.slots[total.slot]]);
        let rows = count(&Vec::from_iter(parameters.iter().map(|&slot| known.slots[slot])));
        let is_near = |slot: &Slot| known.slots[*slot].magnitudes().high < 1 << 32;
        (are_numbers && is_shared && turns >= SHORTEST).then_some(())?;
        (rows.saturating_mul(turns + 1) <= MOST_TOTALS).then_some(())?;
        parameters.iter().chain([&total.slot]).all(is_near).then_some(())?;
        total.term = guarded(&total.term, &mut known)?;
        let fits = known.of(&total.term).magnitudes().high * turns < 1 << 62;
        fits.then_some(Self { total, parameters, known })
    }
}

/// `number + by`.
fn shifted(number: &str, by: i128) -> String {
    match by {
        0 => number.to_owned(),
        _ => format!("{number} {} {}", if by > 0 { '+' } else { '-' }, by.abs()),
    }
}

impl SketchWriter<'_> {
    /// The value of a sum, or the count of exceptions to `any` or `all`, if running totals serve.
    pub fn running_total(&mut self, whole: &Expr) -> Result<Option<String>> {
        let Some(number) = self.hot.as_ref().map(|hot| hot.totals.len() + 1) else {
            return Ok(None);
        };
        let is_constant = &|slot| self.lasting.contains_key(&slot);
        let Some(Running { total, parameters, known }) =
            Running::of(whole, &self.known, is_constant)
        else {
            return Ok(None);
        };
        let list = format!("totals_{number}");
        self.hot.iter_mut().for_each(|hot| hot.totals.push(list.clone()));
        let (add, subtract) = if total.is_xor { ('^', '^') } else { ('+', '-') };
        self.include(&format!("{list} = []\n"));
        // Each row starts with the total of no terms.
        let own = known.slots[total.slot];
        let mut bounds = Vec::from_iter(parameters.iter().map(|&slot| known.slots[slot]));
        bounds.push(Interval::new(own.low - 1, own.high));
        let lasts = Vec::from_iter(bounds.iter().map(|it| (it.high - it.low) as i64));
        let extend = self.define(&format!("extend_{list}"), "", |w| {
            w.known = known;
            open!(w, "for at in range(len({list}), last + 1)");
            let slots = parameters.iter().chain([&total.slot]);
            for ((&slot, it), field) in slots.zip(&bounds).zip(fields_at("at", &lasts)) {
                put!(w, "{} = {}", w.bind(slot, false), shifted(&field, it.low));
            }
            put!(
                w,
                "if {} < {}:\n    {list}.append(0)\n    continue",
                w.slots[&total.slot],
                own.low
            );
            put!(w, "term = {}\n{list}.append({list}[at - 1] {add} term)", w.number(&total.term)?);
            Ok(vec!["last".into()])
        })?;
        let comment = "The total of the terms from `first` to `last`, by running totals.";
        let routine = self.define(&format!("total_{number}"), comment, |w| {
            let names = Vec::from_iter(parameters.iter().map(|&slot| w.bind(slot, false)));
            let fields = names.iter().map(String::as_str).chain(["last"]).zip(&bounds);
            let fields = Vec::from_iter(fields.map(|(name, it)| shifted(name, -it.low)));
            put!(w, "if last < first:\n    return 0\nend = {}", place(&fields, &lasts));
            put!(w, "if len({list}) <= end:\n    {}", extend.call(&["end"]));
            put!(w, "return {list}[end] {subtract} {list}[end - (last - first) - 1]");
            Ok([names, vec!["first".into(), "last".into()]].concat())
        })?;
        let variables = parameters.iter().map(|&slot| super::guarded::number(slot));
        let arguments = Vec::from_iter(variables.chain([total.first, total.last]));
        Ok(Some(routine.call(&self.numbers(&arguments)?)))
    }
}
