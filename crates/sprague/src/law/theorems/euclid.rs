//! Euclid's game: subtract a multiple of one number from the other.
//!
//! Let a ≥ b allow q moves, the last of which leaves (r, b), of value v. The states (r + jb, b) are
//! a Nim heap of size j on top of that one, so for j = 1, 2, … they take the values other than v in
//! rising order. Hence g = q − 1 if q ≤ v, and otherwise q. Since v is the next quotient or 1 less,
//! only a run of equal quotients has to be followed.
//!
//! With q ≥ 2 the player chooses between (r, b) and (r + b, b), whose only move leads there, so one
//! of them is lost, in misère play too. With q = 1 the move is forced.

use std::sync::Arc;

use super::listing::{complete, one_heap};
use crate::budget::Meter;
use crate::error::Result;
use crate::law::{Law, Pick, Proof, Shortlist, Wanted};
use crate::measure::Measure;
use crate::message::{Message, formula, reason};
use crate::rule::Rule;
use crate::shape::{Shape, Template};
use crate::term::Names;

/// By the least number that a move may leave.
static GAMES: [Template; 2] = [
    Template::new(
        "state a, b
        move (a - t*b, b) if b > 0 for t in 1..a/b
        move (a, b - t*a) if a > 0 for t in 1..b/a",
    ),
    Template::new(
        "state a, b
        move (a - t*b, b) if b > 0 for t in 1..(a - 1)/b
        move (a, b - t*a) if a > 0 for t in 1..(b - 1)/a",
    ),
];

#[derive(Debug)]
struct Euclid {
    least_left: i64,
    misere: bool,
    names: [String; 2],
}

pub(super) fn recognise(rule: &Rule, shape: &Shape, meter: &Meter) -> Option<Arc<dyn Law>> {
    (*shape == Shape::Other && rule.given() == Some(2)).then_some(())?;
    let least_left = GAMES.iter().position(|game| game.matches(rule, false, meter))? as i64;
    let names = [0, 1].map(|field| rule.field_names()[field].clone());
    Some(Arc::new(Euclid { least_left, misere: rule.misere, names }))
}

impl Euclid {
    /// How many multiples of `by` can be taken from `from`.
    fn moves(&self, from: i64, by: i64) -> i64 {
        (from - self.least_left).max(0).checked_div(by).unwrap_or(0)
    }

    /// The number of moves at each stage of Euclid's algorithm, and then 0 for ever.
    fn quotients(&self, a: i64, b: i64) -> impl Iterator<Item = i64> {
        let mut pair = (a.max(b), a.min(b));
        std::iter::repeat_with(move || {
            let quotient = self.moves(pair.0, pair.1);
            if quotient > 0 {
                pair = (pair.1, pair.0 - quotient * pair.1);
            }
            quotient
        })
    }
}

impl Law for Euclid {
    fn measure(&self) -> Measure {
        if self.misere { Measure::Outcome } else { Measure::Grundy }
    }

    fn kind(&self) -> &'static str {
        "recursive"
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by(reason::euclid())
    }

    fn wording(&self) -> Message {
        let [a, b] = &self.names;
        let top = if self.least_left == 0 { a.clone() } else { format!("({a} − 1)") };
        let start = formula::euclid_step(a, b, top);
        match self.misere {
            true => formula::misere_euclid(start, b),
            false => formula::euclid(start, a, b),
        }
    }

    fn value(&self, state: &[i64], _: &Meter) -> Result<u64> {
        let mut quotients = self.quotients(state[0], state[1]);
        if self.misere {
            return Ok((quotients.take_while(|&quotient| quotient == 1).count() % 2 == 0).into());
        }
        let Some(first @ 1..) = quotients.next() else { return Ok(0) };
        let other = quotients.enumerate().find(|&(_, quotient)| quotient != first);
        let is_less = other.is_some_and(|(equal, next)| (next > first) == (equal % 2 == 0));
        Ok(first as u64 - u64::from(is_less))
    }

    fn shortlist(&self, state: &[i64], wanted: Wanted, _: &Meter) -> Result<Option<Shortlist>> {
        let mut options = Vec::new();
        for (from, by) in [(0, 1), (1, 0)] {
            let most = self.moves(state[from], state[by]);
            // An option with j multiples left has the value j or j − 1, unless j is 0.
            let multiples = match wanted {
                Wanted { target: Some(target), .. } => {
                    let most_for_target = most - target.min(most as u64) as i64;
                    vec![most, most_for_target, most_for_target - 1]
                }
                Wanted { pick: Pick::SmallestAmount, .. } => vec![1],
                _ => return Ok(None),
            };
            for times in multiples.into_iter().filter(|times| (1..=most).contains(times)) {
                let mut left = [state[0], state[1]];
                left[from] -= times * state[by];
                options.push(one_heap(&left));
            }
        }
        let may_be_listed = !self.misere || wanted.target != Some(1);
        Ok(complete(options).filter(|_| may_be_listed))
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        let [a, b] = [&names.fields[0], &names.fields[1]];
        let (top, rest) = match self.least_left {
            0 => (a.clone(), format!("{a} % {b}")),
            _ => (format!("({a} - 1)"), format!("({a} - 1) % {b} + 1")),
        };
        let (q, end) = (format!("{top} / {b}"), if self.misere { "False" } else { "0" });
        let step = match self.misere {
            true => format!("{q} == 1 and not g({b}, {rest})"),
            false => format!("{q} - ({q} <= g({b}, {rest}))"),
        };
        Some(format!("g({b}, {a}) if {a} < {b} else {end} if {b} == 0 or {top} < {b} else {step}"))
    }

    fn guide(&self) -> Option<String> {
        let top = if self.least_left == 0 { "a" } else { "max(a - 1, 0)" };
        let fits = if self.misere { "not won(x, y)" } else { "grundy(x, y) == target" };
        Some(format!(
            "def multiples(a, b):
    return {top} // b if b > 0 else 0

def winning_options(a, b, target):
    found = []
    for side in range(0, 2):
        q = multiples(a, b) if side == 0 else multiples(b, a)
        for t in [q, q - target, q - target - 1]:
            if t >= 1 and t <= q:
                x = a - t * b if side == 0 else a
                y = b if side == 0 else b - t * a
                if {fits}:
                    found.append(x)
                    found.append(y)
    return found
"
        ))
    }
}
