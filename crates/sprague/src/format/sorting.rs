//! The order that a problem promises for the items of a tuple.

use super::Range;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Error, Result, shorten, unless_faulty};
use crate::message::say;
use crate::rule::{Choice, Evaluator, Rule};
use crate::text::listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sorting {
    pub name: &'static str,
    rises: bool,
    /// The least difference between neighbours.
    pub gap: i64,
}

const SORTINGS: [Sorting; 4] = [
    Sorting { name: "increasing", rises: true, gap: 1 },
    Sorting { name: "decreasing", rises: false, gap: 1 },
    Sorting { name: "nondecreasing", rises: true, gap: 0 },
    Sorting { name: "nonincreasing", rises: false, gap: 0 },
];

impl Sorting {
    pub(super) fn parse(text: &str, rule: &Rule) -> Result<Self> {
        if rule.given().is_some() {
            return Err(Error::input(say::sorted_needs_tuples()));
        }
        let word = text.trim().replace('-', "").to_lowercase();
        Self::named(&word).ok_or_else(|| {
            let error = Error::input(say::unknown_order(shorten(text, 40)));
            error.with_help(say::known_orders(listed(SORTINGS.map(|each| each.name))))
        })
    }

    pub fn named(name: &str) -> Option<Self> {
        SORTINGS.into_iter().find(|each| each.name == name)
    }

    /// An order that every move keeps on a sample, so that the game is probably meant for it.
    pub fn kept_by(rule: &Rule, meter: &Meter) -> Result<Option<Self>> {
        for sorting in SORTINGS.into_iter().filter(|_| rule.given().is_none()) {
            let (mut state, mut moves, mut is_kept) = ([2, 3, 6, 9], 0, true);
            sorting.arrange(&mut state, i64::MAX);
            let mut visit = |option: Choice| {
                moves += 1;
                is_kept &= option.parts().all(|(part, _)| sorting.holds(part));
                Ok(is_kept)
            };
            let listing = || Evaluator::new(rule, meter).each_option(&state, &mut visit);
            let is_whole = unless_faulty(meter.attempt(MILLISECOND, listing))?.flatten().is_some();
            if is_whole && is_kept && moves > 4 {
                return Ok(Some(sorting));
            }
        }
        Ok(None)
    }

    /// The comparison between an item and the next one.
    pub fn sign(self) -> &'static str {
        [[">=", ">"], ["<=", "<"]][usize::from(self.rises)][self.gap as usize]
    }

    pub fn holds(self, items: &[i64]) -> bool {
        items.is_sorted_by(|a, b| (a == b && self.gap == 0) || (a != b && (a < b) == self.rises))
    }

    /// Sorts the items, and moves equal ones apart without passing `most`.
    pub fn arrange(self, items: &mut [i64], most: i64) {
        items.sort_unstable();
        let (mut floor, mut ceiling) = (0, most);
        for item in items.iter_mut() {
            *item = floor.max(*item);
            floor = item.saturating_add(self.gap);
        }
        for item in items.iter_mut().rev() {
            *item = ceiling.min(*item);
            ceiling = *item - self.gap;
        }
        if !self.rises {
            items.reverse();
        }
    }

    /// The part of `range` in which the item at `place` stays between its neighbours.
    pub fn room(self, items: &[i64], place: usize, range: &Range) -> Range {
        let (before, after) = (items.get(place.wrapping_sub(1)), items.get(place + 1));
        let (below, above) = if self.rises { (before, after) } else { (after, before) };
        let low = below.map_or(0, |item| item.saturating_add(self.gap));
        let high = above.map_or(i64::MAX, |item| item - self.gap);
        low.max(*range.start())..=high.min(*range.end())
    }
}
