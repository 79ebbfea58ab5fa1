//! The function that lists a heap's options: all of them, or enough to hold the preferred move.

use super::moves::{Left, Loop, loops};
use super::values::Values;
use super::writer::{Routine, SketchWriter, open, put};
use crate::error::{Error, Result};
use crate::message::say;
use crate::rule::{Expr, Intervals, Op, Slot, Terms};
use crate::syntax::{Binary, Comparison};

/// More options than this are not listed for one heap.
pub(super) const MOST_OPTIONS: i128 = 20_000_000;

#[derive(Clone)]
pub(super) struct Options {
    pub routine: Routine,
    /// Whether it takes the value that is wanted, after the state.
    pub takes_target: bool,
    /// Whether each option is just the fields of one heap. If not, the result is a list of lists.
    pub is_plain: bool,
}

/// Which turns of a move's innermost range are tried.
#[derive(PartialEq)]
pub(super) enum Turns {
    All,
    /// Only the least and the greatest heap of the wanted value.
    Inverted,
    /// Every heap of the wanted value.
    EachInverted,
    /// So many at each end, since the values repeat in between.
    Ends(i128),
    /// Only those at which `probe`, which changes by equal steps, is in the list `wanted`.
    Claimed {
        probe: Expr,
        wanted: Expr,
    },
}

/// Defines `has_move`, for the fields of a state.
pub(super) fn move_test(w: &mut SketchWriter) -> Result<Routine> {
    if let Some(routine) = &w.has_move {
        return Ok(routine.clone());
    }
    let routine = test_of_moves(w, "has_move", |w| loops(w.rule, &w.known))?;
    Ok(w.has_move.insert(routine).clone())
}

/// Defines the test that one of `moves` gives a state an option.
pub(super) fn test_of_moves(
    w: &mut SketchWriter,
    name: &str,
    moves: impl Fn(&SketchWriter) -> Vec<Loop>,
) -> Result<Routine> {
    w.define(name, "", |w| {
        w.known.slots[0].low = w.known.slots[0].low.min(0);
        let fields = w.bind_fields(w.rule.field_names().len());
        for each in moves(w) {
            w.scope(|w| {
                w.clauses(&each.clauses)?;
                w.legal_heaps(&each).map(|_| put!(w, "return True"))
            })?;
        }
        put!(w, "return False");
        Ok(fields)
    })
}

/// A function whose options include the largest and the least of a given value, or `every` one.
pub(super) fn enough(w: &mut SketchWriter, values: &Values, every: bool) -> Result<Options> {
    let (mut moves, mut count) = (Vec::new(), 0);
    for each in loops(w.rule, &w.known) {
        let all = w.known.under(&each.clauses).1;
        let (turns, most) = match fewest_turns(&each, values, &w.known, w.rule.goal.is_some()) {
            _ if values.is_searched => (Turns::All, 0),
            fewest if !every => fewest,
            // Values that never repeat have few heaps each.
            (Turns::Inverted, ends) => {
                (Turns::EachInverted, values.period.map_or(ends, |it| all / i128::from(it.1)))
            }
            _ => (Turns::All, all),
        };
        moves.push((each, turns));
        count += most;
    }
    match &values.shortlist {
        Some((routine, turns)) if count > *turns && (values.shortlists_all || !every) => {
            Ok(Options { routine: routine.clone(), takes_target: true, is_plain: true })
        }
        _ if count > MOST_OPTIONS => {
            Err(Error::fixed_limit(say::too_many_options())
                .with_help(say::smaller_size_or_no_move()))
        }
        _ => {
            let is_plain = moves.iter().all(|(each, _)| each.lone_heap().is_some());
            define(w, moves, values.inverse.as_ref(), is_plain)
        }
    }
}

pub(super) fn fewest_turns(
    each: &Loop,
    values: &Values,
    known: &Intervals,
    has_goal: bool,
) -> (Turns, i128) {
    /// A loop this short is simpler than a way around it.
    const SHORT: i128 = 16;
    let all = (Turns::All, known.under(&each.clauses).1);
    let (Some((place, slot, first, _)), Some(heaps)) = (each.last_range(), &each.heaps) else {
        return all;
    };
    let (known, outer) = known.under(&each.clauses[..place]);
    let is_linear =
        |field: &Expr| Terms::of(field).split(slot).is_some_and(|(by, _)| by.abs() <= 1);
    let is_run = heaps.iter().all(|fields| matches!(&fields[..], [field] if is_linear(field)))
        && !each.unsure.iter().any(|field| field.uses(slot));
    if has_goal || !is_run || all.1 <= SHORT * outer {
        return all;
    }
    let filters = each.clauses[place + 1..].iter().filter(|filter| filter.uses(slot));
    let moves_heap = each.lone_heap().is_some_and(|heap| factor(&heap[0], slot) != 0);
    if values.inverse.is_some() && moves_heap && filters.clone().next().is_none() {
        return (Turns::Inverted, 2 * outer);
    }
    let ends =
        values.period.filter(|_| known.of(first).low >= 0).and_then(|(preperiod, period)| {
            let mut cycle = i128::from(period);
            for filter in filters {
                cycle = cycle.saturating_mul(filter_factor(filter, slot)?).min(i64::MAX.into());
            }
            Some(i128::from(preperiod) + cycle)
        });
    match ends.map(|ends| (Turns::Ends(ends), (2 * ends).saturating_mul(outer))) {
        Some(fewer) if fewer.1 < all.1 => fewer,
        _ => all,
    }
}

fn factor(field: &Expr, slot: Slot) -> i128 {
    Terms::of(field).split(slot).map_or(0, |(factor, _)| factor)
}

/// How many times more periods must be tried, for a filter that repeats or bars one turn only.
fn filter_factor(filter: &Expr, slot: Slot) -> Option<i128> {
    let (Op::Compare(comparison), [a, b]) = (&filter.op, &filter.args[..]) else { return None };
    match (&a.op, &a.args[..]) {
        (Op::Binary(Binary::Remainder), [whole, modulus]) if !b.uses(slot) => {
            Terms::of(whole).split(slot)?;
            modulus.as_int().filter(|&modulus| modulus > 0).map(i128::from)
        }
        _ if *comparison == Comparison::Unequal && a.is_number() => {
            Terms::of(a).with(b, -1).split(slot).map(|_| 2)
        }
        _ => None,
    }
}

pub(super) fn define(
    w: &mut SketchWriter,
    moves: Vec<(Loop, Turns)>,
    inverse: Option<&[Routine; 2]>,
    is_plain: bool,
) -> Result<Options> {
    let takes_target =
        moves.iter().any(|(_, turns)| matches!(turns, Turns::Inverted | Turns::EachInverted));
    let comment = match moves.iter().all(|(_, turns)| *turns == Turns::All) {
        true => "What a move can leave of a heap.",
        false => {
            "What a move can leave of a heap. Of a long run of moves, only those that may matter."
        }
    };
    let routine = w.define("options", comment, |w| {
        let mut parameters = w.bind_fields(w.rule.field_names().len());
        parameters.extend(takes_target.then(|| "target".to_owned()));
        put!(w, "found = []");
        for (each, turns) in &moves {
            w.scope(|w| {
                let heaps = match (turns, inverse) {
                    (Turns::Inverted | Turns::EachInverted, Some(inverse)) => {
                        inverted(w, each, inverse, *turns == Turns::EachInverted)?
                    }
                    (Turns::Ends(count), _) => ends(w, each, *count)?,
                    (Turns::Claimed { probe, wanted }, _) => claimed(w, each, probe, wanted)?,
                    _ => w.clauses(&each.clauses).and_then(|()| w.legal_heaps(each))?,
                };
                record(w, &heaps, is_plain)
            })?;
        }
        put!(w, "return found");
        Ok(parameters)
    })?;
    Ok(Options { routine, takes_target, is_plain })
}

fn record(w: &mut SketchWriter, left: &Left, is_plain: bool) -> Result<()> {
    match left {
        Left::Written(heaps) if is_plain => {
            heaps[0].iter().for_each(|field| put!(w, "found.append({field})"));
            return Ok(());
        }
        Left::Written(heaps) if w.rule.arity().is_some() => {
            let words =
                heaps.iter().map(|fields| format!("1, {}, {}", fields.len(), fields.join(", ")));
            put!(w, "option = [{}]", words.collect::<Vec<_>>().join(", "));
        }
        _ => {
            put!(w, "option = []");
            w.each_heap_left(left, &mut |w, fields, times| {
                put!(w, "option = with_heap(option, {times}, {})", w.gathered(fields));
                Ok(())
            })?;
        }
    }
    put!(w, "found.append(len(option))\nfor word in option:\n    found.append(word)");
    Ok(())
}

/// Opens the clauses around the innermost range, and binds its ends to `start` and `end`.
fn around_range<'l>(w: &mut SketchWriter, each: &'l Loop) -> Result<(Slot, &'l [Expr])> {
    let (place, slot, first, last) =
        each.last_range().ok_or_else(|| w.untranslatable(&each.result))?;
    w.clauses(&each.clauses[..place])?;
    put!(w, "start, end = {}, {}", w.number(first)?, w.number(last)?);
    open!(w, "if start <= end");
    w.known.learn(&each.clauses[place]);
    Ok((slot, &each.clauses[place + 1..]))
}

fn inverted<'e>(
    w: &mut SketchWriter,
    each: &'e Loop,
    [least, greatest]: &[Routine; 2],
    wants_each: bool,
) -> Result<Left<'e>> {
    let (slot, filters) = around_range(w, each)?;
    w.clauses(filters)?;
    let heap = &each.lone_heap().ok_or_else(|| w.untranslatable(&each.result))?[0];
    let mut at = |turn: &str| {
        w.slots.insert(slot, turn.to_owned());
        w.number(heap)
    };
    let (a, b) = (at("start")?, at("end")?);
    let (fewest, most) = if factor(heap, slot) > 0 { (a, b) } else { (b, a) };
    put!(w, "fewest, most = {fewest}, {most}");
    let left = Left::Written(vec![vec!["rest".to_owned()]]);
    if wants_each {
        open!(w, "while fewest <= most");
        put!(w, "rest = {}", least.call(&["target", "fewest"]));
        put!(w, "if rest < fewest or rest > most:\n    break\nfewest = rest + 1");
        return Ok(left);
    }
    open!(
        w,
        "for rest in [{}, {}]",
        least.call(&["target", "fewest"]),
        greatest.call(&["target", "most"])
    );
    open!(w, "if fewest <= rest and rest <= most");
    Ok(left)
}

fn ends<'e>(w: &mut SketchWriter, each: &'e Loop, count: i128) -> Result<Left<'e>> {
    let (slot, filters) = around_range(w, each)?;
    open!(w, "for turn in range(0, min(end - start, {}) + 1)", 2 * count - 1);
    put!(w, "{} = start + turn if turn < {count} else end - (turn - {count})", w.bind(slot, false));
    w.clauses(filters)?;
    w.legal_heaps(each)
}

fn claimed<'e>(
    w: &mut SketchWriter,
    each: &'e Loop,
    probe: &Expr,
    wanted: &Expr,
) -> Result<Left<'e>> {
    let (slot, filters) = around_range(w, each)?;
    put!(w, "second = start + int(start < end)");
    let mut at = |turn: &str| {
        w.slots.insert(slot, turn.to_owned());
        w.number(probe)
    };
    let (first, second) = (at("start")?, at("second")?);
    open!(w, "for turn in turns_to({first}, {second}, {}, end - start)", w.list(wanted)?);
    put!(w, "{} = start + turn", w.bind(slot, false));
    w.clauses(filters)?;
    w.legal_heaps(each)
}
