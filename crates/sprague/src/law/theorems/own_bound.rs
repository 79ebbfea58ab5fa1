//! `take 1..k` and `take 1..n/k`, where every heap carries its own k as a second field.
//!
//! No move changes k, so each heap is a game of `range` or of `fraction`, with that proof.

use std::sync::Arc;

use super::fraction;
use super::listing::{complete, one_heap, order_of_fields, ordered};
use crate::budget::Meter;
use crate::error::Result;
use crate::law::{Law, Pick, Proof, Shortlist, Wanted};
use crate::message::{Message, formula, reason};
use crate::rule::Rule;
use crate::shape::{Shape, Template};
use crate::term::Names;
use crate::values::UNKNOWN;

static UP_TO_K: Template = Template::new("state n, k; move (n - t, k) for t in 1..k");
static UP_TO_FRACTION: Template =
    Template::with_positive("state n, k; move (n - t, k) for t in 1..n/k", Some(1));

#[derive(Debug)]
struct OwnBound {
    divides: bool,
    is_reversed: bool,
    /// A default may make k negative.
    has_memory: bool,
    names: [String; 2],
}

pub(super) fn recognise(rule: &Rule, shape: &Shape, meter: &Meter) -> Option<Arc<dyn Law>> {
    (*shape == Shape::Other).then_some(())?;
    let (divides, is_reversed) = [(false, &UP_TO_K), (true, &UP_TO_FRACTION)]
        .into_iter()
        .find_map(|(divides, game)| Some((divides, order_of_fields(game, rule, meter)?)))?;
    let names = ordered(is_reversed, [0, 1].map(|field| rule.field_names()[field].clone()));
    Some(Arc::new(OwnBound { divides, is_reversed, has_memory: rule.has_memory(), names }))
}

impl OwnBound {
    /// n and k, if the law covers them.
    fn fields(&self, state: &[i64]) -> Option<[u64; 2]> {
        let [heap, k] = ordered(self.is_reversed, [state[0], state[1]]);
        (k >= self.divides.into()).then_some([heap as u64, k as u64])
    }
}

impl Law for OwnBound {
    fn kind(&self) -> &'static str {
        if self.divides { "recursive" } else { "formula" }
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by(match self.divides {
            true => reason::fraction(),
            false => reason::bachet(),
        })
    }

    fn wording(&self) -> Message {
        let [n, k] = &self.names;
        let g = |heap: &str| format!("g({})", ordered(self.is_reversed, [heap, k]).join(", "));
        let below = g(&format!("{n} − ⌊{n}/{k}⌋ − 1"));
        let law = match self.divides {
            true => formula::fraction(g(n), n, k, below),
            false => format!("{} = {n} mod ({k} + 1)", g(n)).into(),
        };
        match self.divides || self.has_memory {
            true => formula::on_domain(law, format!("{k} ≥ {}", u8::from(self.divides))),
            false => law,
        }
    }

    fn value(&self, state: &[i64], meter: &Meter) -> Result<u64> {
        match self.fields(state) {
            None => Ok(UNKNOWN),
            Some([heap, k]) if self.divides => fraction::value(heap, k, meter),
            Some([heap, k]) => Ok(heap % (k + 1)),
        }
    }

    fn shortlist(&self, state: &[i64], wanted: Wanted, meter: &Meter) -> Result<Option<Shortlist>> {
        let Some([heap, k]) = self.fields(state) else { return Ok(None) };
        let most = if self.divides { heap / k } else { k.min(heap) };
        let amount = match wanted.target {
            None if wanted.pick == Pick::SmallestAmount => Some(1),
            None => return Ok(None),
            Some(target) if target > most => None,
            Some(target) if !self.divides => Some((heap - target) % (k + 1)),
            Some(target) => fraction::option_with(heap, k, target, meter)?.map(|left| heap - left),
        };
        let left = amount.filter(|amount| (1..=most).contains(amount)).map(|amount| heap - amount);
        Ok(complete(left.map(|left| one_heap(&ordered(self.is_reversed, [left as i64, k as i64])))))
    }

    fn is_nim_like(&self) -> bool {
        true
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        let [n, k] = ordered(self.is_reversed, [&names.fields[0], &names.fields[1]]);
        let below = ordered(self.is_reversed, [&format!("{n} - {n} / {k} - 1"), k])
            .map(String::as_str)
            .join(", ");
        Some(match self.divides {
            true => format!("{n} / {k} if {n} % {k} == 0 or {n} < {k} else g({below})"),
            false => format!("{n} % ({k} + 1)"),
        })
    }

    fn domain(&self, names: &mut Names) -> Option<String> {
        let k = &names.fields[usize::from(!self.is_reversed)];
        (self.divides || self.has_memory).then(|| format!("{k} >= {}", u8::from(self.divides)))
    }

    fn algorithm(&self) -> Option<String> {
        let (fields, body) =
            (ordered(self.is_reversed, ["n", "k"]).join(", "), fraction::value_sketch("k"));
        self.divides.then(|| format!("def grundy({fields}):\n    # k must be above 0.\n{body}"))
    }

    fn guide(&self) -> Option<String> {
        let fields = ordered(self.is_reversed, ["n", "k"]).join(", ");
        let option = ordered(self.is_reversed, ["left", "k"]).join(", ");
        let search = match self.divides {
            true => {
                "if target < 0 or target > n // k:
        return found
    left = target * k
    while left < n - n // k:
        step = left // (k - 1) + 1
        left += max(min(k - 1 - left % (k - 1), n - n // k - left) // step, 1) * step"
            }
            false => {
                "if target < 0 or target > min(n, k):
        return found
    left = target if n <= k else n - (n - target) % (k + 1)"
            }
        };
        Some(format!(
            "def winning_options({fields}, target):
    found = []
    {search}
    if left < n:
        found = [{option}]
    return found
"
        ))
    }
}
