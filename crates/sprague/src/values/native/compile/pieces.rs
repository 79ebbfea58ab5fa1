//! Splits a move that is affine in its last loop only piece by piece, such as one to `min(c, t)`.
//! Each piece is a move with linear conditions, which cut its loop down to a run.

use super::mirror::written_fields;
use crate::rule::{Expr, Move, Op, Rule, Slot, Terms};
use crate::shape::cases_of;

/// `None` if no move has pieces.
pub fn in_pieces(rule: &Rule) -> Option<Rule> {
    let pieces: Vec<_> = rule.moves.iter().map(|each| pieces_of(each, rule)).collect();
    pieces.iter().any(Option::is_some).then(|| {
        let moves = rule
            .moves
            .iter()
            .zip(pieces)
            .flat_map(|(each, pieces)| pieces.unwrap_or_else(|| vec![each.clone()]));
        Rule { moves: moves.collect(), ..rule.clone() }
    })
}

fn pieces_of(each: &Move, rule: &Rule) -> Option<Vec<Move>> {
    const MOST_PIECES: usize = 4;
    let (slot, _, last) = each.clauses.iter().rfind(|clause| clause.is_loop())?.as_range_loop()?;
    let mut has_list = false;
    each.result.walk(&mut |node| has_list |= matches!(node.op, Op::Comprehension(_)));
    (last.as_int().is_none() && !has_list).then_some(())?;
    let (mut open, mut pieces) = (vec![each.clone()], Vec::new());
    while let Some(piece) = open.pop() {
        let Some(cases) = cases_of(&piece.result, &|part| !part.uses(slot)) else {
            written_fields(rule, &piece.result)?
                .into_iter()
                .flatten()
                .all(|field| is_affine(field, slot))
                .then_some(())?;
            pieces.push(piece);
            continue;
        };
        for (conditions, result) in cases {
            conditions
                .iter()
                .flat_map(|condition| &condition.args)
                .all(|side| is_affine(side, slot))
                .then_some(())?;
            open.push(Move { clauses: [piece.clauses.clone(), conditions].concat(), result });
        }
        (open.len() + pieces.len() <= MOST_PIECES).then_some(())?;
    }
    (pieces.len() > 1).then_some(pieces)
}

fn is_affine(expr: &Expr, slot: Slot) -> bool {
    expr.is_number() && Terms::of(expr).split(slot).is_some()
}
