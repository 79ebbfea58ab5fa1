//! The part of a program that finds the preferred winning move.

use super::checker::least_parts;
use super::options::Options;
use super::quotient;
use super::table::{goal_test, option_goal_test, option_value, spread};
use super::values::Values;
use super::writer::{Routine, SketchWriter, open, put};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::format::Problem;
use crate::message::{Message, say};
use crate::rule::{Evaluator, Expr, Intervals, Kind, Op, Rule, Terms};
use crate::solver::Prefer;
use crate::syntax::Binary;

/// The functions that the search calls, and what it has to tell apart.
pub(super) struct MoveSearch {
    options: Options,
    /// For options that are lists of heaps.
    value_of: Option<Routine>,
    is_goal: Option<Routine>,
    prefers_largest: bool,
    /// Whether the sum of a heap's fields may not fit in 64 bits.
    is_wide: bool,
    shows_to: bool,
    drops_zero: String,
}

/// The heap to move in, as the sketch writes it.
pub(super) struct Heap<'a> {
    fields: &'a [String],
    /// The list of all its fields, and that of the given ones.
    state: String,
    given: String,
    /// Their sum. Empty if it may not fit.
    pub size: String,
}

impl Heap<'_> {
    /// The value of `from`.
    pub fn before(&self, rule: &Rule) -> &str {
        if rule.has_one_field() { &self.size } else { &self.state }
    }
}

fn refusal(cause: Message) -> Error {
    Error::fixed_limit(cause).with_help(say::show_less())
}

/// The most heaps that a result leaves, and a bound on the stones in them.
fn extent(result: &Expr, known: &Intervals, has_one_field: bool) -> (i128, i128) {
    let of = |part: &Expr| extent(part, known, has_one_field);
    let times = |(heaps, stones): (i128, i128), by: i128| {
        (heaps.saturating_mul(by), stones.saturating_mul(by))
    };
    let plus =
        |a: (i128, i128), b: (i128, i128)| (a.0.saturating_add(b.0), a.1.saturating_add(b.1));
    match (&result.op, &result.args[..]) {
        (Op::List, parts) if parts.iter().all(Expr::is_number) => {
            let sum = parts.iter().fold(Terms::default(), |sum, part| sum.with(part, 1));
            (parts.len() as i128, known.of_terms(&sum).high)
        }
        _ if let Some((Kind::List, parts)) = result.items() => {
            parts.iter().map(of).fold((0, 0), plus)
        }
        (Op::If, [_, a, b]) => (of(a).0.max(of(b).0), of(a).1.max(of(b).1)),
        _ if result.depth == Some(u8::from(!has_one_field)) => {
            (1, if has_one_field { known.of(result).high } else { 0 })
        }
        (Op::Binary(Binary::Add), [a, b]) => plus(of(a), of(b)),
        (Op::Binary(Binary::Multiply), [copies, heaps] | [heaps, copies]) if copies.is_number() => {
            times(of(heaps), known.of(copies).high.max(0))
        }
        _ => times((1, known.of(result).high), known.length(result)),
    }
}

impl MoveSearch {
    /// Defines the functions that the search needs.
    pub fn new(
        w: &mut SketchWriter,
        problem: &Problem,
        values: &Values,
        reach: i64,
        options: impl FnOnce(&mut SketchWriter) -> Result<Options>,
        meter: &Meter,
    ) -> Result<Self> {
        /// A move that leaves more heaps lists each size only once.
        const MOST_LISTED: i128 = 1000;
        let rule = w.rule;
        if problem.prefer == Prefer::Fastest && !problem.any_move {
            return Err(Error::fixed_limit(say::fastest_in_code()).with_help(say::prefer_another()));
        }
        let fields = rule.given().map_or(w.known.lengths[0], |given| given as i128);
        // The margin is for fields that grow.
        let is_wide = fields > 1 && fields * i128::from(reach) > i128::from(i64::MAX / 4);
        let shows_to = problem.won.uses(problem.variables.to);
        let may_overflow =
            is_wide && (rule.may_split() || problem.won.uses(problem.variables.take));
        for each in rule.moves.iter().filter(|_| rule.may_split()) {
            let (heaps, stones) =
                extent(&each.result, &w.known.under(&each.clauses).0, rule.has_one_field());
            if shows_to && heaps > MOST_LISTED {
                return Err(refusal(say::too_many_parts()));
            }
            if stones > i64::MAX.into() && values.options.is_none() {
                return Err(refusal(say::parts_overflow()));
            }
        }
        if may_overflow {
            return Err(refusal(say::amount_overflows()));
        }
        let options = options(w)?;
        let (value_of, is_goal) = match options.is_plain {
            is_plain if values.is_monoid => (quotient::for_moves(w, is_plain), None),
            true => (None, goal_test(w)?),
            false => {
                let value = values.of(&spread(w, "part"));
                (Some(option_value(w, "value_of", &value, values.measure)?), option_goal_test(w)?)
            }
        };
        let drops_zero = match problem.rule_varies() && rule.has_one_field() && rule.may_split() {
            true => format!("int(len({}) == 0)", options.routine.call(&["0"])),
            false if problem.rule_varies() => "0".to_owned(),
            false => u8::from(Evaluator::new(rule, meter).drops_zero()?).to_string(),
        };
        let prefers_largest = problem.prefer != Prefer::Smallest;
        Ok(Self { options, value_of, is_goal, prefers_largest, is_wide, shows_to, drops_zero })
    }

    /// Declares the move that the search sets. With `is_shown`, it may be printed as it starts: as
    /// zeros, which stand for no move.
    pub fn declare(&self, w: &mut SketchWriter, problem: &Problem, is_shown: bool) {
        let variables = problem.variables;
        let is_number = w.rule.has_one_field();
        let zeros = |least: i64| match w.rule.arity() {
            _ if !is_shown => "[]".to_owned(),
            Some(arity) => format!("[0] * {}", least.max(arity as i64)),
            None => "[0] * len(heaps)".to_owned(),
        };
        let (before, after) = (zeros(0), zeros(least_parts(problem).unwrap_or(0)));
        let all = [
            (variables.heap, "heap", "0"),
            (variables.take, "take", "0"),
            (variables.from, "before", if is_number { "0" } else { &before }),
            (variables.to, "after", if is_number && !w.rule.may_split() { "0" } else { &after }),
        ];
        for (slot, name, start) in all {
            if problem.won.uses(slot) || (name == "take" && self.prunes(w)) {
                put!(w, "{name} = {start}");
                w.slots.insert(slot, name.to_owned());
            }
        }
    }

    /// Whether a heap that is smaller than the best amount so far can be passed over.
    fn prunes(&self, w: &SketchWriter) -> bool {
        self.prefers_largest && !self.is_wide && w.rule.given().is_some()
    }

    /// Writes the search of the heap `i`, whose state is `fields`. `set_target` comes first.
    pub fn search(
        &self,
        w: &mut SketchWriter,
        problem: &Problem,
        values: &Values,
        fields: &[String],
        set_target: &str,
    ) {
        let (rule, heap) = (w.rule, self.heap(w, fields));
        let Heap { size, given, .. } = &heap;
        if self.prunes(w) {
            put!(w, "if {size} < take:\n    continue");
        }
        w.lines(set_target);
        let (stones, left) = self.each_win(w, values, &heap);
        let mut rank = match (self.is_wide, self.prefers_largest) {
            (false, true) => format!("[{stones} - {size}, -{size}, i]"),
            (false, false) => format!("[{size} - {stones}, i]"),
            (true, is_largest) => {
                let kept = rule
                    .given()
                    .map_or(left.clone(), |given| format!("between({left}, 0, {given})"));
                match is_largest {
                    true => format!(
                        "joined(joined(wide_difference({kept}, {given}), wide_difference([0], {given})), [i])"
                    ),
                    false => format!("joined(wide_difference({given}, {kept}), [i])"),
                }
            }
        };
        let is_number = rule.has_one_field() && !rule.may_split();
        if self.shows_to && !is_number {
            rank = format!("joined({rank}, {left})");
        }
        put!(w, "rank = {rank}");
        open!(w, "if len(best) == 0 or comes_before(rank, best)");
        put!(w, "best = rank");
        let variables = problem.variables;
        let all = [
            (variables.heap, "i + 1".to_owned()),
            (variables.take, format!("{size} - {stones}")),
            (variables.from, heap.before(rule).to_owned()),
            (variables.to, if is_number { stones } else { left }),
        ];
        for (slot, value) in all {
            if let Some(name) = w.slots.get(&slot) {
                put!(w, "{name} = {value}");
            }
        }
    }

    pub fn heap<'a>(&self, w: &mut SketchWriter, fields: &'a [String]) -> Heap<'a> {
        let state = fields.join(", ");
        let (state, given) = match w.rule.given() {
            Some(given) => (format!("[{state}]"), format!("[{}]", fields[..given].join(", "))),
            None => (state.clone(), state),
        };
        let size = match w.rule.given() {
            Some(1) => fields[0].clone(),
            _ if self.is_wide => String::new(),
            _ => {
                put!(w, "size = sum_of({given})");
                "size".to_owned()
            }
        };
        Heap { fields, state, given, size }
    }

    /// Opens a loop over a heap's winning moves, once `target` is set. Gives the stones that each
    /// leaves, and the list `to`.
    pub fn each_win(&self, w: &mut SketchWriter, values: &Values, heap: &Heap) -> (String, String) {
        let target = self.options.takes_target.then(|| "target".to_owned());
        let arguments: Vec<String> = heap.fields.iter().cloned().chain(target).collect();
        let found = self.options.routine.call(&arguments);
        let (stones, left) = self.open_winning_options(w, values, &found, &heap.state);
        if self.shows_to && left.starts_with("written_out") && w.rule.has_one_field() {
            put!(w, "parts = {left}\nif len(parts) == 0:\n    parts.append(0)");
            return (stones, "parts".to_owned());
        }
        (stones, left)
    }

    /// Opens a loop over the winning options among `found`. Gives their stones, and their fields.
    fn open_winning_options(
        &self,
        w: &mut SketchWriter,
        values: &Values,
        found: &str,
        state: &str,
    ) -> (String, String) {
        let rule = w.rule;
        let given = rule.given().map_or("LARGEST".to_owned(), |given| given.to_string());
        let (arguments, stones, left) = if !self.options.is_plain {
            put!(w, "found = {found}");
            open!(w, "for at in list_starts(found)");
            put!(w, "option = list_at(found, at)");
            let left = format!("written_out(option, {})", self.drops_zero);
            (vec!["option".to_owned()], format!("stones_in(option, {given})"), left)
        } else if rule.has_one_field() {
            open!(w, "for rest in {found}");
            (vec!["rest".to_owned()], "rest".to_owned(), "[rest]".to_owned())
        } else {
            let width = rule.arity().map_or(format!("len({state})"), |arity| arity.to_string());
            put!(w, "found = {found}");
            open!(w, "for j in range(0, len(found) // {width})");
            put!(w, "option = between(found, j * {width}, (j + 1) * {width})");
            let stones = if rule.has_memory() {
                format!("sum_of(between(option, 0, {given}))")
            } else {
                "sum_of(option)".into()
            };
            (spread(w, "option"), stones, "option".to_owned())
        };
        let value = self
            .value_of
            .as_ref()
            .map_or_else(|| values.of(&arguments), |value_of| value_of.call(&arguments));
        let at_once =
            self.is_goal.as_ref().map_or(String::new(), |test| test.call(&arguments) + " or ");
        open!(w, "if {at_once}{}", values.wins(&value));
        (stones, left)
    }
}
