//! One heap of a game that is like Nim, in misère play: it is lost exactly when its value is 1.

use std::sync::Arc;

use crate::budget::Meter;
use crate::error::Result;
use crate::law::{Known, Law, Line, Period, Proof, Shortlist, Wanted};
use crate::measure::Measure;
use crate::message::{Message, formula, reason};
use crate::term::Names;
use crate::values::is_value;

#[derive(Debug)]
struct LostAtOne(Arc<dyn Law>);

/// The law of one heap's outcome, from a law that settles misère play.
pub(crate) fn in_misere_play(known: Known) -> Known {
    let twin = known.law.is_nim_like().then(|| Arc::new(LostAtOne(known.law.clone())) as _);
    twin.and_then(Known::proved).unwrap_or(known)
}

impl LostAtOne {
    /// L and the modulus, if any, where the heaps of value 1 are those with a residue in L..2L.
    ///
    /// Each step rests on what `skip` rules out. Moves lead to smaller heaps, so below the first
    /// value 2 every value is 0 or 1.
    fn lost_block(&self) -> Option<(u64, Option<u64>)> {
        let Period { preperiod: 0, period, saltus: Some(saltus) } = self.0.period()? else {
            return None;
        };
        let free_of = |value: u64, from: u64| {
            let words = [1, 1, i64::try_from(from).ok()?];
            let line = Line { words: &words, step: &[0, 0, 1], last: Line::ALL, missed: 0 };
            Some(from.saturating_add(self.0.skip(&line, value)))
        };
        let first = free_of(1, 0).filter(|&first| first > 0)?;
        let (end, modulus) = (first.checked_mul(2)?, (saltus == 0).then_some(period));
        let is_block = free_of(0, first)? >= end && free_of(2, 0)? >= end;
        let is_alone = free_of(1, end)? >= modulus.unwrap_or(1 << 63);
        (is_block && is_alone).then_some((first, modulus))
    }
}

impl Law for LostAtOne {
    fn measure(&self) -> Measure {
        Measure::Outcome
    }

    fn kind(&self) -> &'static str {
        self.0.kind()
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by(reason::with_bouton(self.0.proof()?.reason))
    }

    fn wording(&self) -> Message {
        let Some((first, modulus)) = self.lost_block() else {
            return formula::lost_at_value("n", 1, self.0.wording());
        };
        let residue = modulus.map_or("n".to_owned(), |modulus| format!("n mod {modulus}"));
        formula::lost_when(match first {
            1 => format!("{residue} = 1"),
            _ => format!("{first} ≤ {residue} < {}", 2 * first),
        })
    }

    fn period(&self) -> Option<Period> {
        let (first, modulus) = self.lost_block()?;
        let (preperiod, period) = modulus.map_or((2 * first, 1), |modulus| (0, modulus));
        Some(Period { preperiod, period, saltus: Some(0) })
    }

    fn value(&self, state: &[i64], meter: &Meter) -> Result<u64> {
        let value = self.0.value(state, meter)?;
        Ok(if is_value(value) { (value != 1).into() } else { value })
    }

    fn skip(&self, line: &Line, target: u64) -> u64 {
        if target == 0 { self.0.skip(line, 1) } else { 0 }
    }

    fn shortlist(&self, state: &[i64], wanted: Wanted, meter: &Meter) -> Result<Option<Shortlist>> {
        match wanted.target {
            None => self.0.shortlist(state, wanted, meter),
            Some(0) => self.0.shortlist(state, Wanted { target: Some(1), ..wanted }, meter),
            Some(_) => Ok(None),
        }
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        let values = self.0.expression(names)?;
        Some(match values.split_once(" if ").filter(|_| self.0.kind() == "recursive") {
            // Its other case is a call of the law, which passes an outcome on as it does a value.
            Some((value, others)) => format!("{value} == 1 if {others}"),
            None => format!("({values}) == 1"),
        })
    }

    fn domain(&self, names: &mut Names) -> Option<String> {
        self.0.domain(names)
    }
}
