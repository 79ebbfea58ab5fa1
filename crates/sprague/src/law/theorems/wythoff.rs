//! Wythoff's game is lost exactly at the pairs (⌊dφ⌋, ⌊dφ⌋ + d), where φ is the golden ratio.
//!
//! As 1/φ + 1/φ² = 1, Beatty's theorem puts every positive number in exactly one pair. So do the
//! differences d, and no move joins two pairs. From any other a ≤ b, either a's partner is below b,
//! and b is cut to it, or a is the lesser of a pair whose difference is above b − a, and both are
//! cut to the pair with the difference b − a.
//!
//! In misère play (0, 1) and (2, 2) replace (0, 0) and (1, 2). They use up the same numbers and
//! the same differences, so all later pairs stay.

use std::sync::Arc;

use super::listing::{complete, one_heap, outcome_word};
use crate::budget::Meter;
use crate::error::Result;
use crate::law::{Law, Pick, Proof, Shortlist, Wanted};
use crate::measure::Measure;
use crate::message::{Message, formula, reason};
use crate::numbers::over_phi;
use crate::rule::Rule;
use crate::shape::Shape;
use crate::term::Names;

#[derive(Debug)]
struct Wythoff {
    misere: bool,
    names: [String; 2],
}

pub(super) fn recognise(rule: &Rule, shape: &Shape, _: &Meter) -> Option<Arc<dyn Law>> {
    let Shape::Rays(moves) = shape else { return None };
    (moves.steps.is_empty() && moves.rays == [[0, 1], [1, 0], [1, 1]]).then_some(())?;
    let names = [0, 1].map(|field| rule.field_names()[field].clone());
    Some(Arc::new(Wythoff { misere: rule.misere, names }))
}

impl Wythoff {
    fn is_lost(&self, a: i64, b: i64) -> bool {
        let (least, gap) = (a.min(b), (a - b).abs());
        match a.max(b) {
            0..=2 if self.misere => matches!((least, gap), (0, 1) | (2, 0)),
            _ => least - gap == over_phi(gap),
        }
    }
}

impl Law for Wythoff {
    fn measure(&self) -> Measure {
        Measure::Outcome
    }

    fn kind(&self) -> &'static str {
        "formula"
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by(reason::wythoff())
    }

    fn wording(&self) -> Message {
        let [a, b] = &self.names;
        let pairs = formula::wythoff(a, b);
        if self.misere { formula::misere_wythoff(pairs) } else { pairs }
    }

    fn value(&self, state: &[i64], _: &Meter) -> Result<u64> {
        Ok(outcome_word(self.is_lost(state[0], state[1])))
    }

    fn shortlist(&self, state: &[i64], wanted: Wanted, _: &Meter) -> Result<Option<Shortlist>> {
        let (a, b) = (state[0], state[1]);
        let mut options = Vec::new();
        match wanted {
            Wanted { target: None, pick: Pick::SmallestAmount } => {
                options.extend([[a - 1, b], [a, b - 1]]);
            }
            Wanted { target: Some(0), .. } => {
                // A number's partner is ⌊n/φ⌋ if that is lost, and otherwise ⌊nφ⌋ + 1.
                let partners = |n: i64| [over_phi(n), n.saturating_add(over_phi(n) + 1), 0, 1, 2];
                options.extend(partners(b).into_iter().filter(|&x| x < a).map(|x| [x, b]));
                options.extend(partners(a).into_iter().filter(|&y| y < b).map(|y| [a, y]));
                let (least, gap) = (a.min(b), (a - b).abs());
                let amounts = [gap.saturating_add(over_phi(gap)), 0, 2].map(|left| least - left);
                options.extend(amounts.into_iter().filter(|&t| t > 0).map(|t| [a - t, b - t]));
                options.retain(|&[a, b]| self.is_lost(a, b));
            }
            _ => return Ok(None),
        }
        Ok(complete(options.iter().filter(|[a, b]| *a.min(b) >= 0).map(|pair| one_heap(pair))))
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        let [a, b] = [&names.fields[0], &names.fields[1]];
        let pairs = format!("min({a}, {b}) - abs({a} - {b}) == over_phi(abs({a} - {b}))");
        Some(match self.misere {
            true => format!("{a} + {b} == 1 or {a} + {b} == 4 if max({a}, {b}) <= 2 else {pairs}"),
            false => pairs,
        })
    }

    fn guides_to_every_move(&self) -> bool {
        true
    }

    fn guide(&self) -> Option<String> {
        let extra = if self.misere { ", 0, 1, 2" } else { "" };
        Some(format!(
            "def times_phi(n):
    # Stops short of overflow, where no heap is large enough anyway.
    return n + min(over_phi(n), LARGEST - n)

def winning_options(a, b, target):
    found = []
    for x in [over_phi(b), min(times_phi(b), a - 1) + 1{extra}]:
        if x < a and not won(x, b):
            found.append(x)
            found.append(b)
    for y in [over_phi(a), min(times_phi(a), b - 1) + 1{extra}]:
        if y < b and not won(a, y):
            found.append(a)
            found.append(y)
    for left in [times_phi(abs(a - b)){extra}]:
        t = min(a, b) - left
        if t > 0 and not won(a - t, b - t):
            found.append(a - t)
            found.append(b - t)
    return found
"
        ))
    }
}
