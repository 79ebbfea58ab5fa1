//! What a rule is, however it was spelt.
//!
//! A one-field move is read as linear constraints, and rewritten in terms of the amount that it
//! takes and the heaps that it leaves. A rule has a shape only when that rewriting is exact.

mod blocks;
mod cases;
mod cuts;
mod divisors;
mod fractions;
mod open;
mod periods;
mod piece;
mod rays;
mod rising;
mod spans;
mod system;
mod template;
mod window;

pub(crate) use blocks::{Block, BlockMove};
#[cfg(feature = "jit")]
pub(crate) use cases::cases_of;
pub(crate) use cuts::most_piles_cut;
pub(crate) use divisors::{DivisorFilter, DivisorMoves};
pub(crate) use fractions::Fraction;
pub(crate) use periods::{LONGEST_PERIOD, takes_by_residue};
#[cfg(feature = "jit")]
pub(crate) use periods::{common_period, period};
pub(crate) use rays::Rays;
pub(crate) use rising::RisingSet;
pub(crate) use spans::Spans;
pub(crate) use template::{Template, is_stuck_below_zero};
pub(crate) use window::Window;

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
    /// Take any amount from a set that has no end, or is too long to list, such as the squares.
    /// The options of a heap show the set up to that heap.
    OpenSubtraction,
    /// `take 1..n/k`, for k ≥ 2.
    Fraction(i64),
    Breaking(Breaking),
    Divisors(DivisorMoves),
    /// Several fields.
    Rays(Rays),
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
        if rule.arity().is_none() || !rule.is_unrestricted() {
            return Ok(Self::Other);
        }
        let shape = meter.attempt(500 * MILLISECOND, || {
            let mut evaluator = Evaluator::new(rule, meter);
            let reader = &mut Reader::new(&mut evaluator);
            let shape = if rule.has_one_field() {
                recognise(rule, reader).or_else(|| open_subtraction(rule, reader))
            } else {
                Rays::of(rule, reader).map(Shape::Rays)
            };
            // The reader gives up at a limit as it does at any obstacle, so ask again.
            meter.spend(0).map(|()| shape)
        })?;
        Ok(shape.flatten().unwrap_or(Self::Other))
    }

    /// For a listed game without splits, the amounts that may take a whole heap, and those that
    /// may leave one.
    pub fn amounts(&self) -> Option<(&Spans, &Spans)> {
        match self {
            Self::Subtraction(amounts) => Some((amounts, amounts)),
            Self::Breaking(Breaking { leaves: [whole, rest, two, three], unequal }) => {
                [two, three, unequal].into_iter().all(Spans::is_empty).then_some((whole, rest))
            }
            _ => None,
        }
    }

    /// The fewest stones that any move takes, if that is known.
    pub fn least_amount(&self, rule: &Rule) -> Option<i64> {
        match self {
            Self::Subtraction(amounts) => amounts.least(),
            Self::Breaking(game) => {
                game.leaves.iter().chain([&game.unequal]).filter_map(Spans::least).min()
            }
            Self::Fraction(_) | Self::OpenSubtraction => Some(1),
            _ => (rule.has_one_field() && rule.moves.iter().all(takes_something)).then_some(1),
        }
    }

    /// Whether it is plain that no play goes on for ever.
    pub fn always_ends(&self, rule: &Rule) -> bool {
        matches!(self, Self::Breaking(_) | Self::Rays(_)) || self.least_amount(rule) >= Some(1)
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
    if let [first, others @ ..] = &rule.moves[..]
        && let Some(moves) = DivisorMoves::of(first, reader)
        && others.iter().all(|each| DivisorMoves::of(each, reader) == Some(moves))
    {
        return Some(Shape::Divisors(moves));
    }
    let mut pieces = Vec::new();
    for each in &rule.moves {
        pieces.extend(reader.read_move(each, Piece::of)?);
    }
    // The smallest k allows every move of the others.
    let fraction = |piece: &Piece| if let Piece::Fraction(k) = piece { Some(*k) } else { None };
    if let Some(Some(k)) = pieces.iter().map(fraction).min() {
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

fn open_subtraction(rule: &Rule, reader: &mut Reader) -> Option<Shape> {
    let subtracts = |piece: &Piece| matches!(piece, Piece::Leaves { amounts, fewest: 0, most: 1, .. } if amounts.least() > Some(0));
    let mut others = rule.moves.iter().filter(|each| !open::takes_from_a_set(each));
    others
        .all(|each| reader.read_move(each, Piece::of).is_some_and(|all| all.iter().all(subtracts)))
        .then_some(Shape::OpenSubtraction)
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
