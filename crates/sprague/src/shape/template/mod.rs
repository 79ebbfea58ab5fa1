//! Proves that a rule of several fields, or of a tuple, has exactly the moves of a model rule.
//!
//! Each move becomes its changes to the state and some sets of inequalities. Two rules are the
//! same when every set of either implies a set of the other that has the same changes. That speaks
//! only of states with no negative field.

mod form;
mod reader;

use std::sync::OnceLock;

use crate::budget::Meter;
use crate::rule::{Expr, Op, Rule, Slot};
use form::{Atom, Form};
use reader::{Changes, Facts, Reader};

/// A rule past any of these sizes is not read.
const MOST_MOVES: usize = 6;
const MOST_NODES: usize = 100;
const MOST_BRANCHINGS: usize = 6;

type Piece = (Changes, Facts);

pub(crate) struct Template {
    text: &'static str,
    /// Only states in which this field is above 0 are compared.
    positive_field: Option<usize>,
    model: OnceLock<(Option<usize>, Vec<Piece>)>,
}

impl Template {
    pub const fn new(text: &'static str) -> Self {
        Self::with_positive(text, None)
    }

    pub const fn with_positive(text: &'static str, positive_field: Option<usize>) -> Self {
        Self { text, positive_field, model: OnceLock::new() }
    }

    /// Whether `rule` is this game, with its fields in the same or in the reverse order.
    pub fn matches(&self, rule: &Rule, is_reversed: bool, meter: &Meter) -> bool {
        self.compare(rule, is_reversed, meter) == Some(true)
    }

    fn compare(&self, rule: &Rule, is_reversed: bool, meter: &Meter) -> Option<bool> {
        (rule.is_unrestricted() && !rule.has_one_field()).then_some(())?;
        let mut readers = readers(rule, is_reversed)?;
        if self.model.get().is_none() {
            let model = Rule::read("model", self.text, &[], meter).ok()?;
            let pieces = self.pieces(self::readers(&model, false)?)?;
            self.model.get_or_init(|| (model.arity(), pieces));
        }
        let (arity, model) = self.model.get()?;
        (*arity == rule.arity()).then_some(())?;
        for reader in &mut readers {
            let changes = reader.changes(None)?;
            model.iter().any(|piece| piece.0 == changes).then_some(())?;
        }
        let pieces = self.pieces(readers)?;
        Some(are_within(&pieces, model) && are_within(model, &pieces))
    }

    fn pieces(&self, readers: Vec<Reader>) -> Option<Vec<Piece>> {
        let positive = |field| Form::from(Atom::Field(field)).shifted(-1);
        let domain = Vec::from_iter(self.positive_field.and_then(positive));
        let mut pieces = Vec::new();
        for mut reader in readers {
            let changes = reader.changes(None)?;
            pieces.extend(reader.cases(&domain)?.into_iter().map(|facts| (changes.clone(), facts)));
        }
        Some(pieces)
    }
}

/// Proves that no state has a move while this field is negative.
pub(crate) fn is_stuck_below_zero(rule: &Rule, field: Slot) -> bool {
    let has_no_case = |reader: Reader| Some(reader.below_zero(field)?.cases(&[])?.is_empty());
    readers(rule, false)
        .is_some_and(|all| all.into_iter().all(|reader| has_no_case(reader) == Some(true)))
}

fn readers(rule: &Rule, is_reversed: bool) -> Option<Vec<Reader<'_>>> {
    (rule.moves.len() <= MOST_MOVES).then_some(())?;
    let is_small = |each: &crate::rule::Move| {
        let (mut nodes, mut branchings) = (0, 0);
        let mut count = |node: &Expr| {
            nodes += 1;
            branchings += usize::from(
                matches!(node.op, Op::If | Op::And | Op::Or)
                    || (matches!(node.op, Op::Call(_)) && node.args.len() == 2),
            );
        };
        each.clauses.iter().chain([&each.result]).for_each(|expr| expr.walk(&mut count));
        nodes <= MOST_NODES && branchings <= MOST_BRANCHINGS
    };
    rule.moves.iter().all(is_small).then_some(())?;
    rule.moves.iter().map(|each| Reader::new(rule, each, is_reversed)).collect()
}

fn are_within(inner: &[Piece], outer: &[Piece]) -> bool {
    inner.iter().all(|(changes, known)| {
        let mut alike = outer.iter().filter(|piece| piece.0 == *changes);
        alike.any(|(_, needed)| needed.iter().all(|fact| fact.follows_from(known)))
    })
}
