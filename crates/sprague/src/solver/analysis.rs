//! A rule, with what can be said of it before any position is given.

use super::cache::Cache;
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::law::{self, Known};
use crate::measure::Measure;
use crate::message::{part, say};
use crate::rule::{Evaluator, Expr, Move, Op, Rule};
use crate::shape::Shape;
use crate::syntax::Binary;
use crate::values::HeapValues;

#[derive(Debug)]
pub(crate) struct Analysis {
    pub rule: Rule,
    pub shape: Shape,
    pub theorem: Option<Known>,
    /// The rule has `draws`, and it is not plain that play ends. It then has no shape and no law.
    pub may_draw: bool,
    pub(super) cache: Cache,
    normal_twin: Option<Box<Analysis>>,
}

impl Analysis {
    pub fn of(rule: Rule, meter: &Meter) -> Result<Self> {
        if rule.unset.is_some() {
            let (shape, cache) = (Shape::Other, Cache::default());
            return Ok(Self {
                rule,
                shape,
                theorem: None,
                may_draw: false,
                cache,
                normal_twin: None,
            });
        }
        let shape = Shape::of(&rule, meter)?;
        let theorem = law::theorem_for(&rule, &shape, meter);
        let may_draw = rule.draws && theorem.is_none() && !shape.always_ends(&rule);
        let shape = if may_draw { Shape::Other } else { shape };
        let is_tame =
            rule.misere && matches!(shape, Shape::Subtraction(_) | Shape::OpenSubtraction);
        let twin =
            is_tame.then(|| Self::of(Rule { misere: false, ..rule.clone() }, meter).map(Box::new));
        Ok(Self {
            normal_twin: twin.transpose()?,
            rule,
            shape,
            theorem,
            may_draw,
            cache: Cache::default(),
        })
    }

    /// Refuses a question whose methods take for granted that play ends.
    pub fn check_play_ends(&self) -> Result<()> {
        match self.may_draw {
            true => Err(Error::input(say::needs_play_to_end()).with_help(say::what_draws_allow())),
            false => Ok(()),
        }
    }

    /// For a subtraction game in misère play, the same game in normal play. Its Grundy values settle
    /// misère sums as in Nim, because every heap of value 0 that has a move has one to the value 1
    /// (Ferguson's pairing: g(n) = 1 exactly when g(n − s) = 0, for the least amount s).
    pub fn normal_twin(&self) -> Option<&Analysis> {
        self.normal_twin.as_deref()
    }

    pub(super) fn values<'a>(&'a self, measure: Measure, meter: &'a Meter) -> Box<HeapValues<'a>> {
        Box::new(HeapValues::new(&self.rule, &self.shape, measure, meter))
    }

    /// Refuses to compute the values of `states` where that plainly cannot fit: a move that always
    /// takes the same amount leads through a chain of heaps, which all need a value.
    pub(super) fn check_within_reach<'s>(
        &self,
        states: impl Iterator<Item = &'s [i64]>,
        meter: &Meter,
    ) -> Result<()> {
        let step = match &self.shape {
            Shape::Subtraction(amounts) => amounts.least(),
            Shape::OpenSubtraction => {
                let mut evaluator = Evaluator::new(&self.rule, meter);
                (1..=64).find(|&heap| evaluator.has_options(&[heap]).unwrap_or(false))
            }
            Shape::Breaking(game) => {
                game.leaves[1..].iter().filter_map(|spans| spans.least()).min()
            }
            _ if self.rule.has_one_field() && self.rule.goal.is_none() => {
                self.rule.moves.iter().filter_map(fixed_amount).min()
            }
            _ => None,
        };
        let Some(step) = step else { return Ok(()) };
        let chain =
            (states.map(|state| state[0]).max().unwrap_or(0) / step.saturating_add(3)) as u64;
        meter.reserve(part::the_table, chain)?;
        meter.expect_work(part::the_table, chain)
    }
}

fn fixed_amount(each: &Move) -> Option<i64> {
    match (&each.clauses[..], &each.result) {
        ([], Expr { op: Op::Binary(Binary::Subtract), args, .. }) if args[0].is_var(0) => {
            args[1].as_int().filter(|&amount| amount > 0)
        }
        _ => None,
    }
}
