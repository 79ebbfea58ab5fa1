//! What a rule is, however it was spelt.
//!
//! A one-field move is read as linear constraints, and rewritten in terms of the amount that it
//! takes and the heaps that it leaves. A rule has a shape only when that rewriting is exact.

mod divisors;
mod linear;
mod piece;
mod spans;
mod system;

pub(crate) use divisors::DivisorMoves;
pub(crate) use spans::Spans;

use crate::budget::{MILLISECOND, Meter};
use crate::error::Result;
use crate::rule::{Evaluator, Expr, Move, Op, Pattern, Rule};
use crate::syntax::{Binary, Comparison};
use piece::Piece;
use system::Reader;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Take any of these amounts.
    Subtraction(Spans),
    /// `take 1..n/k`, for k ≥ 2.
    Fraction(i64),
    Breaking(Breaking),
    Divisors(DivisorMoves),
    Other,
}

/// A take-and-break game: octal and hexadecimal codes, and unequal splits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Breaking {
    /// The amounts after which the rest may be left in exactly 0, 1, 2 or 3 heaps, none empty.
    pub leaves: [Spans; 4],
    /// The other amounts after which it may be left in two heaps, if their sizes differ.
    pub unequal: Spans,
}

impl Shape {
    pub fn of(rule: &Rule, meter: &Meter) -> Result<Self> {
        if !rule.has_one_field() || rule.goal.is_some() {
            return Ok(Self::Other);
        }
        let shape = meter.attempt(500 * MILLISECOND, || {
            let shape = recognise(rule, &mut Reader::new(&mut Evaluator::new(rule, meter)));
            // The reader gives up at a limit as it does at any obstacle, so ask again.
            meter.spend(0).map(|()| shape)
        })?;
        Ok(shape.flatten().unwrap_or(Self::Other))
    }

    /// The fewest stones that any move takes, if that is known.
    pub fn least_amount(&self, rule: &Rule) -> Option<i64> {
        match self {
            Self::Subtraction(amounts) => amounts.least(),
            Self::Breaking(game) => {
                game.leaves.iter().chain([&game.unequal]).filter_map(Spans::least).min()
            }
            Self::Fraction(_) => Some(1),
            _ => (rule.has_one_field() && rule.moves.iter().all(takes_something)).then_some(1),
        }
    }

    /// No move takes more than this from a heap of `size`.
    pub fn greatest_amount(&self, size: i128) -> i128 {
        let most = match self {
            Self::Subtraction(amounts) => amounts.greatest(),
            Self::Breaking(game) => {
                game.leaves.iter().chain([&game.unequal]).filter_map(Spans::greatest).max()
            }
            Self::Fraction(k) => Some(size as i64 / k),
            _ => None,
        };
        most.map_or(size, |most| size.min(most.into()))
    }
}

fn recognise(rule: &Rule, reader: &mut Reader) -> Option<Shape> {
    if let [only] = &rule.moves[..]
        && let Some(moves) = DivisorMoves::of(only, reader)
    {
        return Some(Shape::Divisors(moves));
    }
    let mut pieces = Vec::new();
    for each in &rule.moves {
        pieces.extend(reader.read_move(each, Piece::of)?);
    }
    if let [Piece::Fraction(k)] = pieces[..] {
        return Some(Shape::Fraction(k));
    }
    let (mut leaves, mut unequal_splits) = ([const { Vec::new() }; 4], Vec::new());
    for piece in pieces {
        let Piece::Leaves { amounts, fewest, most, unequal } = piece else { return None };
        for (heaps, spans) in leaves.iter_mut().enumerate().take(most + 1).skip(fewest) {
            let spans = if unequal && heaps == 2 { &mut unequal_splits } else { spans };
            spans.extend_from_slice(amounts.as_slice());
        }
    }
    let leaves: [Spans; 4] = leaves.map(Spans::from_iter);
    let unequal = Spans::from_iter(unequal_splits).without(&leaves[2]);
    // Taking nothing without splitting is a cycle, or gives the empty heap a move.
    (leaves[0].least() != Some(0) && leaves[1].least() != Some(0)).then_some(())?;
    Some(match leaves {
        [whole, rest, two, three]
            if whole == rest && two.is_empty() && three.is_empty() && unequal.is_empty() =>
        {
            Shape::Subtraction(rest)
        }
        leaves => Shape::Breaking(Breaking { leaves, unequal }),
    })
}

/// Whether the move is `n - t` for a t that its clauses keep above 0, as every `take` is.
fn takes_something(each: &Move) -> bool {
    let (Op::Binary(Binary::Subtract), [heap, taken]) = (&each.result.op, &each.result.args[..])
    else {
        return false;
    };
    let is_positive = |bound: &Expr| bound.as_int() >= Some(1);
    let keeps_positive = |clause: &Expr| match (&clause.op, &clause.args[..]) {
        (Op::For(Pattern::Slot(slot)), [items]) if taken.is_var(*slot) => {
            items.op == Op::Amounts || (items.op == Op::Range && is_positive(&items.args[0]))
        }
        (Op::Compare(Comparison::AtLeast), [left, bound]) => left == taken && is_positive(bound),
        _ => false,
    };
    heap.is_var(0) && (is_positive(taken) || each.clauses.iter().any(keeps_positive))
}

#[cfg(test)]
mod tests;
