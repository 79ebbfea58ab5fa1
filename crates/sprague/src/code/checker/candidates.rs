//! The options that a checker tries: enough to hold a winning move that prints the output, if any does.

use super::claim::{Claim, KEPT, Part, SHOWN};
use crate::code::moves::{Loop, loops};
use crate::code::options::{self, MOST_OPTIONS, Options, Turns};
use crate::code::values::Values;
use crate::code::writer::{Shared, SketchWriter};
use crate::error::{Error, Result};
use crate::message::say;
use crate::rule::{Expr, Function, Op, Slot, Terms};
use crate::script::Results;
use crate::syntax::{Binary, Span, Unary};

/// The most options in one input that a checker tries where a solution need not.
const MOST_EXTRA_WORK: i128 = 500_000_000;

impl Claim<'_> {
    /// Defines `options`.
    pub fn options(&self, w: &mut SketchWriter, values: &Values) -> Result<Options> {
        let Results { take, to, .. } = self.results;
        let (shows_take, shows_to) = (self.shows(take), self.shows(to));
        if values.is_searched || !(shows_take || shows_to) {
            return options::enough(w, values, false);
        }
        let (mut moves, mut count, mut extra) = (Vec::new(), 0i128, 0i128);
        for each in loops(w.rule, &w.known) {
            let fewest = options::fewest_turns(&each, values, &w.known, w.rule.goal.is_some());
            let is_shortened = fewest.0 != Turns::All || values.shortlist.is_some();
            let (turns, most) = match self.claimed_turns(w, &each) {
                Some(claimed) => claimed,
                // All moves of the run print the same, so any winning one will do.
                None if !shows_to && takes_one_amount(w, &each) => fewest,
                None => (Turns::All, w.known.under(&each.clauses).1),
            };
            count = count.saturating_add(most);
            if is_shortened && (turns == Turns::All || w.rule.given().is_none()) {
                extra = extra.saturating_add(most);
            }
            moves.push((each, turns));
        }
        if count > MOST_OPTIONS || extra.saturating_mul(self.searches()) > MOST_EXTRA_WORK {
            return Err(
                Error::fixed_limit(say::too_many_candidates()).with_help(say::show_plainly())
            );
        }
        let is_plain = moves.iter().all(|(each, _)| each.lone_heap().is_some());
        let outer = w.shared.len();
        w.shared.extend([SHOWN, KEPT].map(Shared::list));
        // Until the move is known, its slots stand for what the output claims.
        let options = w.scope(|w| {
            w.slots.extend([(to, SHOWN.to_owned()), (take, KEPT.to_owned())]);
            options::define(w, moves, values.inverse.as_ref(), is_plain)
        });
        w.shared.truncate(outer);
        options
    }

    /// How often one input has options listed, or for `state h...` the numbers in them.
    fn searches(&self) -> i128 {
        let is_one = self.tells_heap() && self.script.rule.given().is_some();
        self.starts.most_positions
            * self.starts.counts.filter(|_| !is_one).map_or(1, |counts| counts.high)
    }

    /// The most numbers of `to` that can tell the turn of a move.
    pub(super) fn width(&self, w: &SketchWriter, state: &str) -> String {
        if w.rule.given().is_none() {
            return format!("len({state})");
        }
        let moves = loops(w.rule, &w.known);
        let widths = moves.iter().map(|each| each.heaps.iter().flatten().flatten().count());
        widths.max().unwrap_or(0).to_string()
    }

    /// The few turns of a move's innermost range that fit the output, and how many options that is.
    fn claimed_turns(&self, w: &SketchWriter, each: &Loop) -> Option<(Turns, i128)> {
        let (place, slot, ..) = each.last_range()?;
        let Results { take, to, .. } = self.results;
        let [kept, shown] = [take, to].map(|slot| Expr::var(slot, Some(1), Span::default()));
        let mut probes: Vec<(Expr, Expr)> = Vec::new();
        probes.extend(stones(w, each).filter(|_| self.tells(Part::Take)).map(|sum| (sum, kept)));
        for (at, field) in each.heaps.iter().flatten().flatten().enumerate() {
            if self.tells(Part::To) || (each.lone_heap().is_some() && self.tells(Part::Field(at))) {
                probes.push((field.clone(), shown.clone()));
            }
        }
        if self.tells(Part::To) && w.rule.given().is_none() {
            probes.extend(changed_item(&each.result, slot).map(|(at, item)| {
                let wanted = shown.clone().with(Op::Index, at.clone());
                (item.clone(), Expr::new(Op::List, vec![wanted], at.span))
            }));
        }
        probes.retain(|(probe, _)| probe.uses(slot) && is_affine(probe, slot));
        // A step that is known beforehand is surely not 0.
        let step = |probe: &Expr| Terms::of(probe).split(slot).map(|(step, _)| step);
        probes.retain(|(probe, _)| step(probe) != Some(0));
        let (probe, wanted) = probes.into_iter().min_by_key(|(probe, _)| step(probe).is_none())?;
        Some((Turns::Claimed { probe, wanted }, w.known.under(&each.clauses[..place]).1))
    }
}

/// The sum of the given fields that a move leaves.
fn stones(w: &SketchWriter, each: &Loop) -> Option<Expr> {
    let given = w.rule.given()?;
    let fields = each.heaps.as_ref()?.iter().flat_map(|fields| &fields[..given]);
    fields.fold(Terms::default(), |sum, field| sum.with(field, 1)).to_expr()
}

fn takes_one_amount(w: &SketchWriter, each: &Loop) -> bool {
    stones(w, each).zip(each.last_range()).is_some_and(|(sum, (_, slot, ..))| !sum.uses(slot))
}

/// The place and the new item of `put(h, i, v)`, if `h` keeps its length and the place stays.
fn changed_item(result: &Expr, slot: Slot) -> Option<(&Expr, &Expr)> {
    let (Op::Call(Function::Put), [list, at, item]) = (&result.op, &result.args[..]) else {
        return None;
    };
    let mut inner = list;
    while inner.op == Op::Call(Function::Put) {
        inner = &inner.args[0];
    }
    (inner.is_var(0) && !at.uses(slot)).then_some((at, item))
}

/// Whether `expr` changes by equal steps as `slot` rises, and has a value at every turn.
fn is_affine(expr: &Expr, slot: Slot) -> bool {
    let all = || expr.args.iter().all(|part| is_affine(part, slot));
    match (&expr.op, &expr.args[..]) {
        (Op::Binary(Binary::Add | Binary::Subtract) | Op::Unary(Unary::Negate), _) => all(),
        (Op::Binary(Binary::Multiply), [a, b]) => !(a.uses(slot) && b.uses(slot)) && all(),
        (Op::Binary(Binary::Divide | Binary::Remainder), [_, by]) if by.as_int() < Some(1) => false,
        _ => expr.is_var(slot) || (!expr.uses(slot) && all()),
    }
}
