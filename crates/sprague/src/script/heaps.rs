//! What follows `position`, as heaps. Repeats and ranges are not written out.

use crate::error::Result;
use crate::message::{Message, part, say, so_many};
use crate::rule::{Evaluator, Expr, Items, Kind, Op, Resolver, Rule, Value};
use crate::syntax::{Binary, Unary};

#[derive(Clone)]
pub(crate) enum Heaps {
    /// So many equal heaps. A state whose type is not known may turn out to be several.
    Equal {
        state: Expr,
        times: Option<Expr>,
    },
    /// One heap of each size from the first to the last.
    Range(Expr, Expr),
    Under(Vec<Expr>, Vec<Heaps>),
}

/// Heaps that stand together in a position.
pub(crate) enum Stretch<'a> {
    /// The given fields of a state, perhaps with its memory, and its copies.
    Equal {
        fields: &'a [i64],
        has_memory: bool,
        times: i64,
    },
    Range(i64, i64),
}

type Visit<'v> = &'v mut dyn FnMut(Stretch) -> Result<()>;

impl Heaps {
    pub(super) fn of(
        clauses: Vec<Expr>,
        results: Vec<Expr>,
        resolver: &mut Resolver,
    ) -> Result<Vec<Self>> {
        let parts = results.into_iter().map(|result| Self::of_result(result, resolver));
        let parts = parts.collect::<Result<Vec<_>>>()?.concat();
        Ok(if clauses.is_empty() { parts } else { vec![Self::Under(clauses, parts)] })
    }

    fn of_result(result: Expr, resolver: &mut Resolver) -> Result<Vec<Self>> {
        let (rule, span) = (&resolver.rule, result.span);
        let state_depth = u8::from(rule.given() != Some(1));
        let one = |state| vec![Self::Equal { state, times: None }];
        let is_nothing =
            result.items().is_some_and(|(kind, items)| kind == Kind::List && items.is_empty());
        let holds_memory = rule.given().is_none()
            && result.items().is_some_and(|(_, parts)| {
                parts.len() > 1 && parts[0].depth == Some(1) && parts[1].is_number()
            });
        let width =
            result.items().map(|(_, fields)| fields.len()).filter(|_| result.depth == Some(1));
        let misfits = state_depth == 1
            && width.is_some_and(|width| {
                rule.given().is_some_and(|given| width != given) && rule.arity() != Some(width)
            });
        Ok(match (&result.op, &result.args[..]) {
            _ if is_nothing => Vec::new(),
            _ if misfits
                || result.depth.is_some_and(|it| it < state_depth || it > state_depth + 1) =>
            {
                return Err(resolver
                    .error(span, say::not_a_state(rule.sources.quote(span), spelling(rule))));
            }
            _ if result.depth == Some(state_depth) || holds_memory => one(result),
            (Op::Range, [first, last]) => vec![Self::Range(first.clone(), last.clone())],
            (Op::Tuple | Op::List, parts) => Self::of(Vec::new(), parts.to_vec(), resolver)?,
            (Op::Comprehension(_), [clauses @ .., state]) => {
                Self::of(clauses.to_vec(), vec![state.clone()], resolver)?
            }
            (Op::If, [test, yes, no]) => {
                let fails = Expr::new(Op::Unary(Unary::Not), vec![test.clone()], test.span);
                let yes = Self::of(vec![test.clone()], vec![yes.clone()], resolver)?;
                [yes, Self::of(vec![fails], vec![no.clone()], resolver)?].concat()
            }
            (Op::Binary(Binary::Add), parts) if result.depth.is_some() => {
                Self::of(Vec::new(), parts.to_vec(), resolver)?
            }
            (Op::Binary(Binary::Multiply), [heaps, times] | [times, heaps])
                if times.is_number()
                    && heaps.depth == Some(state_depth + 1)
                    && let Some((_, states)) = heaps.items()
                    && let [state] = &states[..] =>
            {
                vec![Self::Equal { state: state.clone(), times: Some(times.clone()) }]
            }
            (Op::Const(Value::Seq(heaps)), _)
                if let Items::Repeat(part, times) = &heaps.items
                    && part.len == 1 =>
            {
                let (state, times) = (Expr::constant(part.get(0), span), Expr::int(*times, span));
                vec![Self::Equal { state, times: Some(times) }]
            }
            _ if result.depth.is_none() => one(result),
            _ => {
                let name =
                    if state_depth == 0 { rule.slot_names[0].clone() } else { "heap".into() };
                let slot = resolver.new_slot(&name);
                let state = Expr::var(slot, Some(state_depth), span);
                vec![Self::Under(vec![result.bound_to(slot)], one(state))]
            }
        })
    }

    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Equal { state, times } => [state].into_iter().chain(times).collect(),
            Self::Range(first, last) => vec![first, last],
            Self::Under(clauses, inner) => {
                clauses.iter().chain(inner.iter().flat_map(Self::expressions)).collect()
            }
        }
    }

    /// The parts that are no loop and no condition.
    pub fn leaves(all: &[Self]) -> Vec<&Self> {
        let leaves = all.iter().map(|each| match each {
            Self::Under(_, inner) => Self::leaves(inner),
            leaf => vec![leaf],
        });
        leaves.flatten().collect()
    }

    /// Visits the heaps of `all` in order.
    pub fn each(all: &[Self], evaluator: &mut Evaluator, visit: Visit) -> Result<()> {
        all.iter().try_for_each(|heaps| match heaps {
            Self::Equal { state, times } => {
                let times = times.as_ref().map_or(Ok(1), |times| evaluator.int(times))?;
                let value = evaluator.value(state)?;
                if times > 0 { each_in(&value, state, times, evaluator, visit) } else { Ok(()) }
            }
            Self::Range(first, last) => {
                let (first, last) = (evaluator.int(first)?, evaluator.int(last)?);
                if first <= last { visit(Stretch::Range(first, last)) } else { Ok(()) }
            }
            Self::Under(clauses, inner) => evaluator
                .clauses(clauses, &mut |this, ()| Self::each(inner, this, visit).map(|()| true))
                .map(drop),
        })
    }
}

fn each_in(
    value: &Value,
    source: &Expr,
    times: i64,
    evaluator: &mut Evaluator,
    visit: Visit,
) -> Result<()> {
    let (rule, meter) = (evaluator.rule, evaluator.meter);
    let misfit = || rule.sources.error(source.span, say::not_a_state(value, spelling(rule)));
    let items = match value {
        Value::Int(size) if rule.given() == Some(1) => {
            return visit(Stretch::Equal { fields: &[*size], has_memory: false, times });
        }
        Value::Int(_) => return Err(misfit()),
        Value::Seq(items) => items,
    };
    let len = u64::try_from(items.len).unwrap_or(u64::MAX);
    meter.check_room(part::the_position, len.saturating_mul(8))?;
    meter.spend(len)?;
    let is_number = |place: u128| place < items.len && items.get(place).as_int().is_some();
    let is_nothing = len == 0 && items.kind == Kind::List && source.depth.is_none();
    let (numbers, has_memory): (Vec<Value>, _) =
        match (rule.given(), (len > 0).then(|| items.get(0))) {
            (None, Some(Value::Seq(tuple))) if is_number(1) => {
                if len - 1 != rule.tuple_memory() as u64 {
                    return Err(misfit());
                }
                meter.check_room(
                    part::the_position,
                    u64::try_from(tuple.len).unwrap_or(u64::MAX).saturating_mul(16),
                )?;
                (tuple.iter().chain(items.iter().skip(1)).collect(), true)
            }
            (None, None | Some(Value::Int(_))) if !is_nothing => (items.iter().collect(), false),
            (Some(given @ 2..), Some(Value::Int(_)))
                if len == given as u64 || Some(len) == rule.arity().map(|all| all as u64) =>
            {
                (items.iter().collect(), len > given as u64)
            }
            (Some(2..), Some(Value::Int(_))) => return Err(misfit()),
            _ => {
                return items
                    .iter()
                    .try_for_each(|item| each_in(&item, source, times, evaluator, visit));
            }
        };
    let fields =
        numbers.iter().map(Value::as_int).collect::<Option<Vec<_>>>().ok_or_else(misfit)?;
    visit(Stretch::Equal { fields: &fields, has_memory, times })
}

fn spelling(rule: &Rule) -> Message {
    match rule.given() {
        Some(1) => part::a_number(),
        Some(given) => part::a_tuple_of(so_many(given, part::number)),
        None => part::numbers_in_sequence(),
    }
}
