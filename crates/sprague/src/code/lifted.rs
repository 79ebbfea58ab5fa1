//! One law for all the values of a problem's constants. They become fields that no move changes.

use super::values::{self, Values};
use super::writer::{SketchWriter, put};
use crate::budget::Meter;
use crate::error::Result;
use crate::law::{Extent, Known};
use crate::rule::{Expr, Function, Kind, Layout, Move, Op, Pattern, Rule, Slot, over_flat};
use crate::script::{Action, Script, flattened};
use crate::solver::Analysis;
use crate::syntax::{Binary, Cell, Comparison, Entry};

const MOST_FIELDS: usize = 5;
const MOST_BESIDE_A_TUPLE: usize = 2;
/// A constant with no more values than this keeps its upper bound. A law must hold beyond any other.
const FEW_VALUES: i128 = 8;

pub(super) struct Lifted {
    /// Its fields are the given ones, the constants, and then the memory. A tuple ends in the constants.
    pub analysis: Analysis,
    constants: Vec<Slot>,
    /// The largest constant.
    pub reach: i64,
}

impl PartialEq for Lifted {
    fn eq(&self, other: &Self) -> bool {
        self.constants == other.constants
    }
}

impl Lifted {
    /// `None` unless a state has a few fields or is a plain tuple, and the constants are numbers that are not negative.
    pub fn of(script: &Script, meter: &Meter) -> Result<Option<Self>> {
        let (rule, open) = (&script.rule, script.rule_constants());
        let constants = Vec::from_iter(open.iter().map(|open| open.slot));
        let is_plain =
            open.iter().all(|it| it.depth == Some(0) && script.known.slots[it.slot].low >= 0);
        let fits = match rule.arity() {
            Some(arity) => arity + open.len() <= MOST_FIELDS,
            None => !rule.has_memory() && open.len() <= MOST_BESIDE_A_TUPLE,
        };
        let is_lone = rule.goal.is_none() && !rule.draws && script.derived.is_empty();
        let lifted = (is_plain && fits && is_lone).then(|| lift(script, &constants)).flatten();
        let Some(rule) = lifted else { return Ok(None) };
        let reach = constants.iter().map(|&slot| script.known.slots[slot].high as i64).max();
        Ok(Some(Self {
            analysis: Analysis::of(rule, meter)?,
            constants,
            reach: reach.unwrap_or(0),
        }))
    }

    /// The lifted states, where the script's own lie in `extent`.
    pub fn extent(&self, extent: Extent) -> Extent {
        let items = extent.items.saturating_add(self.analysis.rule.tail().len());
        Extent { reach: extent.reach.max(self.reach), items }
    }

    /// The values of the script's own states, which lie in `extent`.
    pub fn values(
        &self,
        w: &mut SketchWriter,
        known: &Known,
        extent: Extent,
        meter: &Meter,
    ) -> Result<Values> {
        let law =
            values::from_law(w, &self.analysis.rule, known, false, self.extent(extent), meter)?;
        let (rule, span) = (w.rule, Default::default());
        let routine = w.define("value_of_heap", "", |w| {
            let fields = w.bind_fields(rule.arity().unwrap_or(1));
            let constants =
                Vec::from_iter(self.constants.iter().map(|&slot| Expr::var(slot, Some(0), span)));
            let state = match rule.given().map(|given| fields.split_at(given)) {
                Some((given, memory)) => [given, &w.numbers(&constants)?, memory].concat(),
                None => vec![w.list(&followed_by(Expr::var(0, Some(1), span), constants))?],
            };
            put!(w, "return {}", law.of(&state));
            Ok(fields)
        })?;
        Ok(Values {
            is_nim_like: false,
            is_bounded: true,
            period: None,
            ..Values::by_law(routine, known)
        })
    }
}

fn lift(script: &Script, constants: &[Slot]) -> Option<Rule> {
    let rule = &script.rule;
    let (given, tail) = rule.given().map_or((1, constants.len()), |given| (given, 0));
    let rest = (given..rule.slot_names.len()).filter(|slot| !constants.contains(slot));
    let order = Vec::from_iter((0..given).chain(constants.iter().copied()).chain(rest));
    let mut places = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &slot)| places[slot] = place);
    let fields =
        Vec::from_iter(constants.iter().map(|&slot| Expr::var(slot, Some(0), Default::default())));
    let lifting = Lifting { rule, given, fields: &fields };
    let lowered = |expr: &Expr| over_flat(&renumbered(expr, &places), tail);
    let moves = rule.moves.iter().map(|Move { clauses, result }| {
        let clauses = clauses.iter().map(lowered).collect();
        Some(Move { clauses, result: lowered(&lifting.result(result)?) })
    });
    // A flat tuple that is shorter than its tail has fewer than no items.
    let length = call(Function::Len, Expr::var(0, Some(1), Default::default()));
    let has_tail = length.compare(Comparison::AtLeast, Expr::int(0, Default::default()));
    let tests = (tail > 0).then_some(has_tail).into_iter();
    let tests = tests.chain(bounds(script, &fields)).chain(rule.valid.clone());
    let defaults = rule.defaults().iter().map(lowered).collect();
    Some(Rule {
        layout: match tail {
            0 => Layout::Fields { given: given + constants.len(), defaults },
            lifted => Layout::Tuple { defaults, lifted },
        },
        moves: moves.collect::<Option<_>>()?,
        valid: tests.reduce(|all, test| all.with(Op::And, test)).as_ref().map(lowered),
        unordered: None,
        slot_names: order.iter().map(|&slot| rule.slot_names[slot].clone()).collect(),
        ..rule.clone()
    })
}

fn followed_by(items: Expr, fields: Vec<Expr>) -> Expr {
    let fields = Expr::new(Op::Tuple, fields, items.span);
    items.binary(Binary::Add, fields)
}

fn call(function: Function, argument: Expr) -> Expr {
    let span = argument.span;
    Expr::new(Op::Call(function), vec![argument], span)
}

/// What the input promises of the constants: their small bounds, and those by each other in one `read`.
fn bounds(script: &Script, constants: &[Expr]) -> Vec<Expr> {
    let mut tests = Vec::new();
    for constant in constants {
        let (range, int) =
            (script.known.of(constant), |end: i128| Expr::int(end as i64, constant.span));
        tests.extend((range.low > 0).then(|| {
            constant.clone().compare(Comparison::AtLeast, int(range.low.min(FEW_VALUES)))
        }));
        tests.extend(
            (range.high <= FEW_VALUES)
                .then(|| constant.clone().compare(Comparison::AtMost, int(range.high))),
        );
    }
    let all = flattened(&script.statements);
    let is_fixed = |slot: &Slot| {
        let reads = all.iter().flat_map(|it| it.assigned()).filter(|it| it == slot);
        constants.iter().any(|it| it.is_var(*slot)) && reads.count() == 1
    };
    for statement in all.iter().filter(|it| script.precedes_positions(it)) {
        let Action::Read(reads) = &statement.action else { continue };
        for (place, read) in reads.iter().enumerate().filter(|(_, read)| is_fixed(&read.slot)) {
            let is_earlier = |slot: &Slot| reads[..place].iter().any(|it| it.slot == *slot);
            let Entry::Cell(Cell::Number(first, last)) = &read.item.entry else { continue };
            for (comparison, end) in [(Comparison::AtLeast, first), (Comparison::AtMost, last)] {
                let (slots, is_small) =
                    (end.free_slots(), end.numbers().iter().all(|it| it.unsigned_abs() <= 8));
                if is_small
                    && !slots.is_empty()
                    && slots.iter().all(|it| is_fixed(it) && is_earlier(it))
                {
                    tests.push(
                        Expr::var(read.slot, Some(0), end.span).compare(comparison, end.clone()),
                    );
                }
            }
        }
    }
    tests
}

fn renumbered(expr: &Expr, places: &[Slot]) -> Expr {
    fn pattern(old: &Pattern, places: &[Slot]) -> Pattern {
        match old {
            Pattern::Slot(slot) => Pattern::Slot(places[*slot]),
            Pattern::Tuple(parts) => {
                Pattern::Tuple(parts.iter().map(|it| pattern(it, places)).collect())
            }
        }
    }
    let op = match &expr.op {
        Op::Var(slot) => Op::Var(places[*slot]),
        Op::For(old) => Op::For(pattern(old, places)),
        other => other.clone(),
    };
    Expr { op, args: expr.args.iter().map(|arg| renumbered(arg, places)).collect(), ..*expr }
}

/// Puts the constants into each state that a move leaves.
struct Lifting<'l> {
    rule: &'l Rule,
    given: usize,
    fields: &'l [Expr],
}

impl Lifting<'_> {
    fn result(&self, result: &Expr) -> Option<Expr> {
        let args = match (&result.op, &result.args[..]) {
            _ if let Some(state) = self.state(result) => return Some(state),
            (Op::If, [test, yes, no]) => vec![test.clone(), self.result(yes)?, self.result(no)?],
            (Op::Comprehension(Kind::List), [clauses @ .., state]) => {
                [clauses, &[self.state(state)?]].concat()
            }
            (Op::Binary(Binary::Add), [a, b]) if self.rule.has_one_field() => {
                vec![self.result(a)?, self.result(b)?]
            }
            (Op::Binary(Binary::Multiply), [heaps, copies] | [copies, heaps])
                if copies.is_number() && self.rule.has_one_field() =>
            {
                vec![self.result(heaps)?, copies.clone()]
            }
            _ => {
                let (_, states) = result.items().filter(|(kind, _)| *kind == Kind::List)?;
                let states = states.iter().map(|state| self.state(state)).collect::<Option<_>>()?;
                return Some(Expr::new(Op::List, states, result.span));
            }
        };
        Some(Expr::new(result.op.clone(), args, result.span))
    }

    fn state(&self, state: &Expr) -> Option<Expr> {
        if self.rule.arity().is_none() {
            let is_no_heap = state.items().is_some_and(|it| it.0 == Kind::List && it.1.is_empty());
            return (state.depth == Some(1) && state.op != Op::If && !is_no_heap)
                .then(|| followed_by(call(Function::Tuple, state.clone()), self.fields.to_vec()));
        }
        let own = match state.items() {
            None if self.rule.has_one_field() && state.is_number() => vec![state.clone()],
            Some((Kind::Tuple, own))
                if !self.rule.has_one_field() && own.iter().all(Expr::is_number) =>
            {
                own
            }
            _ => return None,
        };
        let (given, memory) =
            own.split_at_checked(self.given).filter(|_| Some(own.len()) == self.rule.arity())?;
        Some(Expr::new(Op::Tuple, [given, self.fields, memory].concat(), state.span))
    }
}
