//! A claim's expression, and what it says of one state.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::ProveOptions;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Error, Result, unless_faulty};
use crate::game::Game;
use crate::law::Law;
use crate::measure::Measure;
use crate::message::{Message, say};
use crate::proof::{Statement, unless_beyond};
use crate::rule::{Evaluator, Expr, Function, Op, Rule};
use crate::syntax::Unary;
use crate::term::{Names, Term};
use crate::values::{GOAL, HOT, UNKNOWN};

/// The most work for the claim at one state.
const ONE_STATE: u64 = 2 * MILLISECOND;

#[derive(Debug)]
pub(super) struct Guess<'r> {
    pub rule: &'r Rule,
    pub measure: Measure,
    pub text: String,
    pub term: Term,
    /// How many cells it has given.
    pub answers: AtomicU64,
    /// The first state whose cell was asked for, and where it is no value.
    pub faulty: OnceLock<Vec<i64>>,
}

pub(super) enum Said {
    /// A Grundy value, or 0 for a lost state and 1 for a won one.
    Cell(u64),
    Negative(i64),
    Fault(Error),
    /// It takes too long, or more than 64 bits. That is no fault of a claim about whole numbers.
    Nothing,
}

fn calls_law(expr: &Expr) -> bool {
    expr.op == Op::Call(Function::Law) || expr.args.iter().any(calls_law)
}

/// The same condition as 1 or 0, so that `g` gives those too. A call that decides it stays last.
fn as_truth(expr: Expr) -> Expr {
    let span = expr.span;
    let choice = |test: &Expr, yes: Expr, no: Expr| {
        Expr::new(Op::If, vec![test.clone(), as_truth(yes), as_truth(no)], span)
    };
    let not = |inner| Expr::new(Op::Unary(Unary::Not), vec![inner], span);
    match (&expr.op, &expr.args[..]) {
        (Op::Call(Function::Law) | Op::Compare(_) | Op::Int(0 | 1), _) => expr,
        (Op::If, [test, yes, no]) if calls_law(&expr) => choice(test, yes.clone(), no.clone()),
        (Op::And, [first, last]) if calls_law(last) => {
            choice(first, last.clone(), Expr::int(0, span))
        }
        (Op::Or, [first, last]) if calls_law(last) => {
            choice(first, Expr::int(1, span), last.clone())
        }
        _ => not(not(expr)),
    }
}

impl<'r> Guess<'r> {
    pub fn read(game: &'r Game, options: &ProveOptions, meter: &Meter) -> Result<Self> {
        let (measure, name, text) = match (&options.lost, &options.grundy) {
            (Some(text), None) => (Measure::Outcome, "--lost", text.clone()),
            (None, Some(_)) if game.is_misere() => {
                return Err(Error::input(say::misere_values()).with_help(say::claim_lost_states()));
            }
            (None, Some(text)) => (Measure::Grundy, "--grundy", text.clone()),
            _ => return Err(Error::input(say::one_claim())),
        };
        let mut term = Term::read(game.symbolic(&[], meter)?, name, &text, meter)?;
        if measure == Measure::Outcome {
            term.body = as_truth(term.body);
        } else if term.body.depth > Some(0) {
            return Err(term.scope.sources.error(term.body.span, say::claim_is_no_number()));
        }
        let (answers, faulty) = Default::default();
        Ok(Self { rule: game.rule(), measure, text, term, answers, faulty })
    }

    pub fn calls_itself(&self) -> bool {
        calls_law(&self.term.body)
    }

    pub fn statement(&self) -> Statement<'_> {
        // To automata a goal is never lost, so a claim that may ask itself there has to agree.
        let ignores_goal = self.measure == Measure::Grundy || !self.calls_itself();
        Statement { measure: self.measure, body: &self.term, domain: None, ignores_goal }
    }

    pub fn at(&self, state: &[i64], meter: &Meter) -> Result<Said> {
        meter.spend(100)?;
        let is_out_of_range = |error: &Error| {
            let causes = [say::overflow(), say::recursion_too_deep()];
            causes.iter().any(|cause| error.message().starts_with(&cause.english()))
        };
        Ok(match unless_beyond(meter.attempt(ONE_STATE, || self.term.at(state, meter))) {
            Ok(value) => match value.flatten() {
                Some(is_lost) if self.measure == Measure::Outcome => {
                    Said::Cell((is_lost == 0).into())
                }
                Some(value @ 0..) => Said::Cell(value as u64),
                Some(value) => Said::Negative(value),
                None => Said::Nothing,
            },
            Err(error) if !error.is_input() => return Err(error),
            Err(error) if is_out_of_range(&error) => Said::Nothing,
            Err(error) => Said::Fault(error),
        })
    }

    /// The mark of a state that the claim does not speak of. It is `UNKNOWN` if that is not settled.
    pub fn mark(&self, state: &[i64], meter: &Meter) -> Result<Option<u64>> {
        let evaluator = &mut Evaluator::new(self.rule, meter);
        let mark = meter.attempt(ONE_STATE, || {
            if evaluator.is_out_of_play(state)? {
                return Ok(Some(GOAL));
            }
            if self.measure == Measure::Outcome || self.rule.goal.is_none() {
                return Ok(None);
            }
            let other = &mut Evaluator::new(self.rule, meter);
            let is_cold = evaluator.each_option(state, |to| Ok(!other.reaches_goal(to)?))?;
            Ok((!is_cold).then_some(HOT))
        });
        Ok(unless_faulty(mark)?.flatten().unwrap_or(Some(UNKNOWN)))
    }
}

impl Law for Guess<'_> {
    fn measure(&self) -> Measure {
        self.measure
    }

    fn kind(&self) -> &'static str {
        "formula"
    }

    fn wording(&self) -> Message {
        self.text.as_str().into()
    }

    /// The text may use the rule's constants, which a law's expression lacks.
    fn expression(&self, _: &mut Names) -> Option<String> {
        None
    }

    fn value(&self, state: &[i64], meter: &Meter) -> Result<u64> {
        if self.rule.arity().is_some_and(|arity| arity != state.len()) {
            return Ok(UNKNOWN);
        }
        if let Some(mark) = self.mark(state, meter)? {
            return Ok(mark);
        }
        match self.at(state, meter)? {
            Said::Cell(cell) => {
                self.answers.fetch_add(1, Relaxed);
                return Ok(cell);
            }
            Said::Negative(_) | Said::Fault(_) if state.iter().all(|&field| field >= 0) => {
                self.faulty.get_or_init(|| state.to_vec());
            }
            _ => {}
        }
        Ok(UNKNOWN)
    }
}
