//! Games that are Nim on some piles of one state: Nim itself, staircase Nim and the silver dollar
//! game. The value is the xor of the piles that count.
//!
//! Every move changes exactly one of those piles, so it changes the xor, and each can be cut to any
//! smaller size, so every smaller xor is reached as in Nim. On a staircase the odd steps count. On
//! a strip of coins the piles are the gaps before the coins, and every other one counts, from the
//! last. In misère play only Nim is settled: with no pile above 1, the outcome is reversed.

use std::cmp::Reverse;
use std::sync::Arc;

use super::listing::{complete, one_heap, outcome_word};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::law::{Law, Pick, Proof, Shortlist, Wanted};
use crate::measure::Measure;
use crate::message::{Message, formula, part, reason, say};
use crate::rule::Rule;
use crate::shape::{Shape, Template};
use crate::term::Names;
use crate::values::UNKNOWN;

static GAMES: [(Board, Template); 4] = [
    (
        Board::Nim,
        Template::new("state h...; move put(h, i, v) for i in 0..len(h)-1 for v in 0..h[i]-1"),
    ),
    (
        Board::Staircase,
        Template::new(
            "state h...
            move put(put(h, i, h[i] - t), i - 1, h[i-1] + t) for i in 1..len(h)-1 for t in 1..h[i]",
        ),
    ),
    (
        Board::Strip { first_cell: 0 },
        Template::new(
            "state h...
            move put(h, i, v) for i in 0..len(h)-1 for v in (h[i-1] + 1 if i else 0)..h[i]-1",
        ),
    ),
    (
        Board::Strip { first_cell: 1 },
        Template::new(
            "state h...
            move put(h, i, v) for i in 0..len(h)-1 for v in (h[i-1] + 1 if i else 1)..h[i]-1",
        ),
    ),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Board {
    Nim,
    Staircase,
    Strip { first_cell: i64 },
}

#[derive(Debug)]
struct Piles {
    board: Board,
    misere: bool,
    is_tuple: bool,
    names: Vec<String>,
}

pub(super) fn recognise(rule: &Rule, shape: &Shape, meter: &Meter) -> Option<Arc<dyn Law>> {
    let board = match shape {
        Shape::Rays(moves) => {
            let is_unit = |ray: &Vec<i64>| ray.iter().filter(|&&taken| taken != 0).eq([&1]);
            let is_each_field = Some(moves.rays.len()) == rule.arity();
            (moves.steps.is_empty() && is_each_field && moves.rays.iter().all(is_unit))
                .then_some(Board::Nim)?
        }
        _ if rule.arity().is_some() => return None,
        _ => GAMES.iter().find(|(_, game)| game.matches(rule, false, meter))?.0,
    };
    (board == Board::Nim || !(rule.misere || rule.unordered.is_some())).then_some(())?;
    let (is_tuple, names) = (rule.arity().is_none(), rule.field_names().to_vec());
    Some(Arc::new(Piles { board, misere: rule.misere, is_tuple, names }))
}

impl Piles {
    /// The most that a move at `place` can take. It is negative for coins that are out of order.
    fn pile(&self, state: &[i64], place: usize) -> i64 {
        match (self.board, place) {
            (Board::Staircase, 0) => 0,
            (Board::Strip { first_cell }, 0) => state[0] - first_cell,
            (Board::Strip { .. }, _) => state[place] - state[place - 1] - 1,
            _ => state[place],
        }
    }

    /// The place of the counted pile that a move at `place` changes: itself, or one that grows.
    fn counted(&self, place: usize, places: usize) -> usize {
        match self.board {
            Board::Nim => place,
            Board::Staircase => place.saturating_sub(1) | usize::from(place > 0),
            Board::Strip { .. } => place + (places - 1 - place) % 2,
        }
    }

    fn nim_sum(&self, state: &[i64]) -> Option<i64> {
        (0..state.len()).try_fold(0, |sum, place| match self.pile(state, place) {
            ..0 => None,
            pile if self.counted(place, state.len()) == place => Some(sum ^ pile),
            _ => Some(sum),
        })
    }

    /// `None` if a step would overflow.
    fn after(&self, state: &[i64], (place, amount): (usize, i64)) -> Option<Vec<i64>> {
        let mut left = state.to_vec();
        left[place] -= amount;
        if self.board == Board::Staircase {
            left[place - 1] = left[place - 1].checked_add(amount)?;
        }
        Some(one_heap(&left))
    }
}

impl Law for Piles {
    fn measure(&self) -> Measure {
        if self.misere { Measure::Outcome } else { Measure::Grundy }
    }

    fn kind(&self) -> &'static str {
        "formula"
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by(match self.board {
            Board::Nim => reason::bouton(),
            Board::Staircase => reason::staircase(),
            Board::Strip { .. } => reason::silver_dollar(),
        })
    }

    fn wording(&self) -> Message {
        let h = self.names.join(", ");
        let sum = match self.board {
            Board::Nim if !self.is_tuple => self.names.join(" xor ").into(),
            Board::Nim => format!("{h}[0] xor {h}[1] xor …").into(),
            Board::Staircase => format!("{h}[1] xor {h}[3] xor {h}[5] xor …").into(),
            Board::Strip { .. } => formula::silver_dollar(),
        };
        match self.misere {
            true => formula::misere_piles(sum),
            false => formula::value_of(h, sum),
        }
    }

    fn value(&self, state: &[i64], meter: &Meter) -> Result<u64> {
        meter.spend(state.len() as u64)?;
        Ok(match self.nim_sum(state) {
            None => UNKNOWN,
            Some(sum) if self.misere => {
                outcome_word(sum == i64::from(state.iter().all(|&x| x < 2)))
            }
            Some(sum) => sum as u64,
        })
    }

    fn shortlist(&self, state: &[i64], wanted: Wanted, meter: &Meter) -> Result<Option<Shortlist>> {
        let is_covered = match wanted.target {
            None => wanted.pick == Pick::SmallestAmount,
            Some(target) => target <= if self.misere { 0 } else { i64::MAX as u64 },
        };
        let Some(sum) = self.nim_sum(state).filter(|_| is_covered) else { return Ok(None) };
        meter.spend(5 * state.len() as u64)?;
        let large = state.iter().filter(|&&pile| pile > 1).count();
        let moves = (0..state.len()).filter_map(|place| {
            let amount = wanted.target.map_or(1, |target| {
                let counted = self.counted(place, state.len());
                let old = self.pile(state, counted);
                let is_reversed = self.misere && large == usize::from(old > 1);
                let new = old ^ sum ^ target as i64 ^ i64::from(is_reversed);
                if counted == place { old - new } else { new - old }
            });
            (1..=self.pile(state, place)).contains(&amount).then_some((place, amount))
        });
        let fits = |&(place, amount): &(usize, i64)| state[place - 1].checked_add(amount).is_some();
        let moves: Vec<_> = match wanted.pick {
            Pick::All => moves.collect(),
            // No coin leaves a staircase, so the least option that can be written decides.
            _ if self.board == Board::Staircase => {
                Vec::from_iter(moves.clone().rfind(fits).or(moves.clone().next_back()))
            }
            Pick::LargestAmount => Vec::from_iter(moves.min_by_key(|each| Reverse(each.1))),
            Pick::SmallestAmount => Vec::from_iter(moves.min_by_key(|each| each.1)),
        };
        meter.check_room(part::the_list_of_moves, (8 * moves.len() as u64) * state.len() as u64)?;
        let options: Option<Vec<_>> =
            moves.into_iter().map(|each| self.after(state, each)).collect();
        let overflow = || Error::fixed_limit(say::too_many_coins());
        options.map(complete).ok_or_else(overflow)
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        let (h, i) = (crate::text::listed(&names.fields), names.variable("i"));
        let sum = match self.board {
            Board::Nim if !self.is_tuple => names.fields.join(" ^ "),
            Board::Nim => format!("xor({h})"),
            Board::Staircase => format!("xor({h}[1::2])"),
            Board::Strip { first_cell } => {
                let free = crate::term::plus(&format!("{h}[{i}] - {i}"), -first_cell);
                format!("xor(gaps([{free} for {i} in 0..len({h}) - 1])[::-2])")
            }
        };
        Some(match (self.misere, self.is_tuple) {
            (false, _) => sum,
            (true, true) => format!("{sum} == all({i} <= 1 for {i} in {h})"),
            (true, false) => format!("({sum}) == (max({h}) <= 1)"),
        })
    }

    fn domain(&self, names: &mut Names) -> Option<String> {
        let Board::Strip { first_cell } = self.board else { return None };
        let (h, i, wall) = (names.heap(), names.variable("i"), first_cell - 1);
        Some(format!(
            "all({h}[{i}] > ({h}[{i} - 1] if {i} else {wall}) for {i} in 0..len({h}) - 1)"
        ))
    }

    fn guide(&self) -> Option<String> {
        let (fields, gather) = match self.is_tuple {
            true => ("h: list".to_owned(), String::new()),
            false => {
                let names: Vec<_> = (1..=self.names.len()).map(|at| format!("h{at}")).collect();
                (names.join(", "), format!("    h = [{}]\n", names.join(", ")))
            }
        };
        let arguments = fields.trim_end_matches(": list");
        let (start, pile, amount) = match self.board {
            Board::Nim => (String::new(), "h[i]", "t = h[i] - (h[i] ^ change)"),
            Board::Staircase => (
                String::new(),
                "h[i]",
                "t = 0
        if i % 2 == 1:
            t = h[i] - (h[i] ^ change)
        elif i > 0:
            t = (h[i - 1] ^ change) - h[i - 1]",
            ),
            Board::Strip { first_cell } => (
                format!(
                    "def gap(h: list, i):
    # The coins must be in rising order, from cell {first_cell} on.
    return h[i] - (h[i - 1] + 1 if i > 0 else {first_cell})\n\n"
                ),
                "gap(h, i)",
                "t = gap(h, i) - (gap(h, i) ^ change)
        if (len(h) - i) % 2 == 0:
            t = (gap(h, i + 1) ^ change) - gap(h, i + 1)",
            ),
        };
        let totals = "    total = 0\n    large = 0\n    for x in h:\n        total ^= x\n        large += int(x > 1)\n";
        let (change, amount) = match self.misere {
            true => (
                format!("{gather}{totals}"),
                "t = h[i] - (h[i] ^ total ^ int(large == int(h[i] > 1)))",
            ),
            false => (format!("{gather}    change = grundy({arguments}) ^ target\n"), amount),
        };
        let (keep, arrive) = match self.board {
            Board::Staircase => (
                "places = [i]\n            amounts = [t]",
                "        found[len(found) - len(h) + places[k] - 1] += amounts[k]\n",
            ),
            _ => (
                "if len(places) == 0:
                places = [i, i]
                amounts = [t, t]
            if t > amounts[0]:
                places[0] = i
                amounts[0] = t
            if t < amounts[1]:
                places[1] = i
                amounts[1] = t",
                "",
            ),
        };
        Some(format!(
            "{start}def winning_options({fields}, target):
{change}    places = []
    amounts = []
    for i in range(0, len(h)):
        {amount}
        if t > 0 and t <= {pile}:
            {keep}
    found = []
    for k in range(0, len(places)):
        for i in range(0, len(h)):
            found.append(h[i] - amounts[k] if i == places[k] else h[i])
{arrive}    return found
"
        ))
    }
}
