//! Fibonacci Nim: take at most twice the last amount.
//!
//! Write n as Zeckendorf's sum of Fibonacci numbers, no two of them neighbours, and let z(n) be its
//! least term, with z(0) = ∞. A state is lost exactly when the limit is below z(n). Taking z(n)
//! leaves a least term above 2z(n). And if taking t leaves a least term above 2t, the sums of t and
//! of the rest join to the sum of n, so t ≥ z(n). The winning amounts are thus tails of that sum.
//!
//! In misère play nobody takes the last stone by choice, which leaves the normal game on n − 1.

use std::sync::Arc;

use super::listing::{complete, one_heap, order_of_fields, ordered, outcome_word};
use crate::budget::Meter;
use crate::error::Result;
use crate::law::{Law, Pick, Proof, Shortlist, Wanted};
use crate::measure::Measure;
use crate::message::{Message, formula, reason};
use crate::numbers::zeckendorf;
use crate::rule::Rule;
use crate::shape::{Shape, Template, is_stuck_below_zero};
use crate::term::Names;
use crate::values::UNKNOWN;

static WITH_LIMIT: Template =
    Template::new("state n, limit; move (n - t, 2*t) for t in 1..min(n, limit)");
/// A limit that would overflow is the largest number instead. Either is above what is left.
static WITH_CAPPED_LIMIT: Template = Template::new(
    "state n, limit
    move (n - t, 2*t) for t in 1..min(n, limit) if t < 2**62
    move (n - t, 9223372036854775807) for t in 2**62..min(n, limit)",
);
static WITH_LAST: Template =
    Template::new("state n, last; move (n - t, t) for t in 1..min(n, 2*last)");

#[derive(Debug)]
struct FibonacciNim {
    /// The limit is this many times the second field.
    scale: i64,
    is_capped: bool,
    has_memory: bool,
    is_reversed: bool,
    misere: bool,
    names: [String; 2],
}

pub(super) fn recognise(rule: &Rule, shape: &Shape, meter: &Meter) -> Option<Arc<dyn Law>> {
    (*shape == Shape::Other).then_some(())?;
    let games = [(1, false, &WITH_LIMIT), (1, true, &WITH_CAPPED_LIMIT), (2, false, &WITH_LAST)];
    let (scale, is_capped, is_reversed) =
        games.into_iter().find_map(|(scale, is_capped, game)| {
            Some((scale, is_capped, order_of_fields(game, rule, meter)?))
        })?;
    // A default such as `n - 1` may be negative, where the templates say nothing.
    (!rule.has_memory() || is_stuck_below_zero(rule, 1)).then_some(())?;
    let names = ordered(is_reversed, [0, 1].map(|field| rule.field_names()[field].clone()));
    Some(Arc::new(FibonacciNim {
        scale,
        is_capped,
        has_memory: rule.has_memory(),
        is_reversed,
        misere: rule.misere,
        names,
    }))
}

/// `number`, and what is left of it after each term of its Zeckendorf sum but the last.
fn tails(number: i64) -> impl Iterator<Item = i64> {
    zeckendorf(number).scan(number, |rest, term| Some(std::mem::replace(rest, *rest - term)))
}

impl Law for FibonacciNim {
    fn measure(&self) -> Measure {
        Measure::Outcome
    }

    fn kind(&self) -> &'static str {
        "formula"
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by(reason::whinihan())
    }

    fn wording(&self) -> Message {
        let [n, memory] = &self.names;
        let limit = if self.scale == 1 { memory.clone() } else { format!("2·{memory}") };
        match self.misere {
            true => formula::misere_fibonacci(formula::no_small_term(format!("{n} − 1"), limit)),
            false => formula::fibonacci(formula::no_small_term(n, limit), n),
        }
    }

    fn value(&self, state: &[i64], _: &Meter) -> Result<u64> {
        let [heap, memory] = ordered(self.is_reversed, [state[0], state[1]]);
        let limit = memory.saturating_mul(self.scale);
        Ok(match heap {
            1.. if memory < 0 => UNKNOWN,
            _ if heap == 0 || limit == 0 => outcome_word(!self.misere),
            _ => {
                outcome_word(tails(heap - i64::from(self.misere)).last().is_none_or(|z| z > limit))
            }
        })
    }

    fn shortlist(&self, state: &[i64], wanted: Wanted, _: &Meter) -> Result<Option<Shortlist>> {
        let [heap, memory] = ordered(self.is_reversed, [state[0], state[1]]);
        let most = heap.min(memory.saturating_mul(self.scale));
        let amounts = match wanted {
            Wanted { target: Some(0), .. } => tails(heap - i64::from(self.misere)).collect(),
            // Where the second field is given, it counts towards the amount.
            Wanted { target: None, pick: Pick::SmallestAmount } => vec![1, most],
            _ => return Ok(None),
        };
        // An option whose limit overflows is an error of the rule, and not a move to offer.
        let option = |amount: i64| {
            let memory =
                amount.checked_mul(2 / self.scale).or(self.is_capped.then_some(i64::MAX))?;
            Some(one_heap(&ordered(self.is_reversed, [heap - amount, memory])))
        };
        let amounts: Vec<i64> = amounts.into_iter().filter(|t| (1..=most).contains(t)).collect();
        let is_faulty = amounts.iter().any(|&t| t == heap && option(t).is_none());
        Ok(complete(amounts.into_iter().filter_map(option)).filter(|_| !is_faulty))
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        let [n, memory] = ordered(self.is_reversed, [&names.fields[0], &names.fields[1]]);
        let (term, twice) = (names.variable("f"), if self.scale == 1 { "" } else { "2 * " });
        let terms = |stones: &str| {
            format!("all({term} > {twice}{memory} for {term} in zeckendorf({stones}))")
        };
        Some(match self.misere {
            true => {
                format!("False if {n} == 0 or {memory} == 0 else {}", terms(&format!("{n} - 1")))
            }
            false => terms(n),
        })
    }

    fn domain(&self, names: &mut Names) -> Option<String> {
        let [n, memory] = ordered(self.is_reversed, [&names.fields[0], &names.fields[1]]);
        self.has_memory.then(|| format!("{memory} >= 0 or {n} == 0"))
    }

    fn guides_to_every_move(&self) -> bool {
        true
    }

    fn guide(&self) -> Option<String> {
        let (memory, fits, next) = match self.scale {
            1 => ("limit", "t <= limit", "t + min(t, LARGEST - t)"),
            _ => ("last", "t - last <= last", "t"),
        };
        let fields = ordered(self.is_reversed, ["n", memory]).join(", ");
        let option = ordered(self.is_reversed, ["n - t", next]);
        let stones = if self.misere { "n - 1" } else { "n" };
        Some(format!(
            "def winning_options({fields}, target):
    found = []
    t = {stones}
    for term in zeckendorf_of(t):
        if {fits} and not won({0}, {1}):
            found.append({0})
            found.append({1})
        t -= term
    return found
",
            option[0], option[1]
        ))
    }
}
