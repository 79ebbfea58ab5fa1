//! A move that has been found, and the order of preference among such moves.

use std::cmp::{Ordering, Reverse};

use super::Prefer;
use crate::report::{Move, State};
use crate::rule::{Choice, Parts, Rule};

/// Above this many heaps, a move lists each distinct one once, with its count.
const MOST_LISTED: i128 = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Candidate {
    pub rank: Rank,
    /// The option as the rule gave it.
    pub words: Vec<i64>,
    pub to: Parts,
}

/// All that orders moves before their `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rank {
    pub amount: i128,
    pub size: i128,
    pub heap: usize,
}

impl Rank {
    /// The preferred move is the lesser.
    pub fn order(&self, other: &Self, prefer: Prefer) -> Ordering {
        match prefer {
            Prefer::Smallest => (self.amount, self.heap).cmp(&(other.amount, other.heap)),
            _ => {
                let key = |rank: &Self| (Reverse(rank.amount), Reverse(rank.size), rank.heap);
                key(self).cmp(&key(other))
            }
        }
    }
}

/// The stones in all the parts of an option.
pub(super) fn stones_left(option: Choice, rule: &Rule) -> i128 {
    option
        .parts()
        .map(|(part, times)| rule.size(part).saturating_mul(times.into()))
        .fold(0, i128::saturating_add)
}

/// The move that replaces `from`, the heap at `heap`, by `option`.
pub(crate) fn move_of(
    rule: &Rule,
    heap: usize,
    from: &[i64],
    option: Choice,
    drops_zero: bool,
) -> Move {
    Candidate::new(rule, heap, from, option, drops_zero).report(rule, from)
}

impl Candidate {
    pub fn new(rule: &Rule, heap: usize, from: &[i64], option: Choice, drops_zero: bool) -> Self {
        let mut to = option.canonical(drops_zero);
        if to.is_empty() && rule.has_one_field() {
            to.push((vec![0], 1));
        }
        let size = rule.size(from);
        let rank = Rank { amount: size - stones_left(option, rule), size, heap };
        Self { rank, words: option.0.to_vec(), to }
    }

    pub fn order(&self, other: &Self, prefer: Prefer) -> Ordering {
        self.rank.order(&other.rank, prefer).then_with(|| order_written_out(&self.to, &other.to))
    }

    pub fn report(self, rule: &Rule, from: &[i64]) -> Move {
        let state = |fields: &[i64]| State::new(fields, rule.has_one_field());
        let is_long =
            self.to.iter().map(|(_, times)| i128::from(*times)).sum::<i128>() > MOST_LISTED;
        let copies = |times: i64| if is_long { 1 } else { times as usize };
        Move {
            heap: self.rank.heap + 1,
            tuple_memory: rule.tuple_memory(),
            from: state(from),
            to: self
                .to
                .iter()
                .flat_map(|(part, times)| vec![state(part); copies(*times)])
                .collect(),
            times: is_long.then(|| self.to.iter().map(|(_, times)| *times as u64).collect()),
            take: self.rank.amount.try_into().ok().filter(|_| rule.has_one_field()),
        }
    }
}

/// The lexicographic order of two lists of heaps, as if every copy were written out.
fn order_written_out(a: &Parts, b: &Parts) -> Ordering {
    let Some(place) = a.iter().zip(b).position(|(x, y)| x != y) else {
        return a.len().cmp(&b.len());
    };
    let ((x, x_times), (y, y_times)) = (&a[place], &b[place]);
    // The list with fewer copies either ends there, or goes on with a larger heap.
    let with_fewer = if x_times < y_times { a } else { b };
    let by_copies = x_times.cmp(y_times);
    x.cmp(y).then(if with_fewer.len() == place + 1 { by_copies } else { by_copies.reverse() })
}
