//! One heap of a game that is like Nim, in misère play: it is lost exactly when its value is 1.

use std::sync::Arc;

use crate::budget::Meter;
use crate::error::Result;
use crate::law::{Known, Law, Line, Proof};
use crate::report::{Measure, Period};

#[derive(Debug)]
struct LostAtOne(Arc<dyn Law>);

/// The law of one heap's outcome, from a law that settles misère play.
pub(crate) fn in_misere_play(known: Known) -> Known {
    let twin = known.law.is_nim_like().then(|| Arc::new(LostAtOne(known.law.clone())) as _);
    twin.and_then(Known::proved).unwrap_or(known)
}

impl Law for LostAtOne {
    fn measure(&self) -> Measure {
        Measure::Outcome
    }

    fn kind(&self) -> &'static str {
        self.0.kind()
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by(format!("{}, and Bouton's rule for misère Nim", self.0.proof()?.reason))
    }

    fn formula(&self) -> String {
        match self.period() {
            Some(Period { period: 1, .. }) => "lost exactly when n = 1".to_owned(),
            Some(Period { period, .. }) => format!("lost exactly when n mod {period} = 1"),
            None => format!("lost exactly when g(n) = 1, where {}", self.0.formula()),
        }
    }

    /// Only for g(n) = n and g(n) = n mod m.
    fn period(&self) -> Option<Period> {
        match self.0.formula().strip_prefix("g(n) = n")? {
            "" => Some(Period { preperiod: 2, period: 1, saltus: Some(0) }),
            rest => rest.strip_prefix(" mod ")?.parse::<u64>().ok().and(self.0.period()),
        }
    }

    fn value(&self, state: &[i64], meter: &Meter) -> Result<u64> {
        Ok((self.0.value(state, meter)? != 1).into())
    }

    fn skip(&self, line: &Line, target: u64) -> u64 {
        if target == 0 { self.0.skip(line, 1) } else { 0 }
    }
}
