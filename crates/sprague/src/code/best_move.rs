//! The part of a program that finds the preferred winning move, or lists or counts them all.

use super::evaluation::goal_test;
use super::heaps::Listed;
use super::options::Options;
use super::program::Program;
use super::quotient;
use super::values::{Draws, Values};
use super::writer::{Routine, SketchWriter, open, put};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::message::{Message, say};
use crate::rule::{Evaluator, Expr, Intervals, Kind, Op, Rule, Slot, Terms};
use crate::script::{Position, Results, Script};
use crate::solver::Prefer;
use crate::syntax::Binary;

/// The functions that the search calls, and what it has to tell apart.
pub(super) struct MoveSearch {
    options: Options,
    /// For options that are lists of heaps: their value, and their length where that orders them.
    value_of: Option<Routine>,
    length_of: Option<Routine>,
    is_goal: Option<Routine>,
    /// Whether the sum of a heap's fields may not fit in 64 bits.
    is_wide: bool,
    /// Whether the fields that a move leaves are needed.
    shows_to: bool,
    drops_zero: String,
    /// The least number of them that the script can print.
    pub least_parts: i64,
    /// For flags, the variable with the numbers of the heaps.
    numbers: Option<Slot>,
}

/// Whether a position shows, lists or orders its moves by this part of them.
fn needs(position: &Position, slot: Slot) -> bool {
    position.uses(slot)
        || position.uses(position.results.order)
        || position.keys.iter().any(|key| key.uses(slot))
}

/// Whether the largest and the least winning move of each heap may not be enough.
pub(super) fn needs_every_move(position: &Position, rule: &Rule) -> bool {
    let Results { take, to, .. } = position.results;
    let is_monotone = |key: &Expr| {
        let mut rest = Terms::of(key);
        for slot in [take].into_iter().chain((Results::move_depths(rule)[2] == 0).then_some(to)) {
            rest.remove(&Expr::var(slot, Some(0), key.span));
        }
        rest.multiples().all(|(term, _)| !term.uses(take) && !term.uses(to))
    };
    let ties_by_to = |place: usize| {
        position.keys[place].is_var(to) && position.keys[..place].iter().any(|it| it.uses(take))
    };
    position.lists_moves()
        || !(0..position.keys.len()).all(|at| is_monotone(&position.keys[at]) || ties_by_to(at))
}

/// Whether the fastest win comes first.
fn hurries(position: &Position, values: &Values) -> bool {
    position.prefer == Some(Prefer::Fastest)
        || (position.prefer.is_none() && values.draws.is_some())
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
        script: &Script,
        values: &Values,
        reach: i64,
        options: impl FnOnce(&mut SketchWriter) -> Result<Options>,
        meter: &Meter,
    ) -> Result<Self> {
        /// A move that leaves more heaps lists each size only once.
        const MOST_LISTED: i128 = 1000;
        let rule = w.rule;
        let any = |test: &dyn Fn(&Position) -> bool| {
            script.positions().any(|it| it.needs_moves() && test(it))
        };
        let is_timed =
            any(&|it| hurries(it, values) && (it.shows_move() || it.uses(it.results.order)));
        if is_timed && values.length.is_none() && !script.any_move {
            return Err(match values.draws {
                Some(Draws::Sums) => {
                    Error::fixed_limit(say::fastest_in_sums()).with_help(say::add_prefer())
                }
                _ => Error::fixed_limit(say::fastest_in_code()).with_help(say::prefer_another()),
            });
        }
        if values.is_whole
            || (any(&Position::lists_moves) && rule.arity().is_none() && rule.may_split())
        {
            return Err(refusal(say::moves_beyond_code()));
        }
        let fields = rule.given().map_or(w.known.lengths[0], |given| given as i128);
        // The margin is for fields that grow.
        let is_wide = fields > 1 && fields * i128::from(reach) > i128::from(i64::MAX / 4);
        let shows_to = any(&|it| needs(it, it.results.to) || it.lists_moves());
        let may_overflow = is_wide && (rule.may_split() || any(&|it| needs(it, it.results.take)));
        for each in rule.moves.iter().filter(|_| rule.may_split()) {
            let (heaps, stones) =
                extent(&each.result, &w.known.under(&each.clauses).0, rule.has_one_field());
            if shows_to && heaps > MOST_LISTED {
                return Err(refusal(say::too_many_parts()));
            }
            if stones > i64::MAX.into() && !values.is_searched {
                return Err(refusal(say::parts_overflow()));
            }
        }
        if may_overflow {
            return Err(refusal(say::amount_overflows()));
        }
        let (options, part) = (options(w)?, w.spread("part"));
        let (value_of, is_goal) = match options.is_plain {
            is_plain if values.is_monoid => (quotient::for_moves(w, is_plain), None),
            true => (None, goal_test(w)?),
            false => (
                Some(option_value(w, "value_of", &values.of(&part), values.measure)?),
                option_goal_test(w)?,
            ),
        };
        let length = values.length_of(&part).filter(|_| is_timed && !options.is_plain);
        let length_of = length
            .map(|length| option_value(w, "length_of", &length, Measure::Length))
            .transpose()?;
        let drops_zero = match script.rule_varies() && rule.has_one_field() && rule.may_split() {
            true => format!("int(not {})", super::options::move_test(w)?.call(&["0"])),
            false if script.rule_varies() => "0".to_owned(),
            false => u8::from(Evaluator::new(rule, meter).drops_zero()?).to_string(),
        };
        Ok(Self {
            options,
            value_of,
            length_of,
            is_goal,
            is_wide,
            shows_to,
            drops_zero,
            least_parts: 0,
            numbers: script.flags.as_ref().map(|flags| flags.numbers),
        })
    }

    /// Declares the results that the search sets. With `is_shown`, the move may be printed as it
    /// starts: as zeros, which stand for no move.
    pub fn declare(&self, w: &mut SketchWriter, position: &Position, is_shown: bool) {
        let (results, depths) = (position.results, Results::move_depths(w.rule));
        let zeros = |least: i64| match w.rule.arity() {
            _ if !is_shown => "[]".to_owned(),
            Some(arity) => format!("[0] * {}", least.max(arity as i64)),
            None => self.numbers.map_or("[]".to_owned(), |slot| {
                format!("[0] * (len({}) + {})", w.slots[&slot], w.rule.tuple_memory())
                    .replace(" + 0)", ")")
            }),
        };
        let starts = [0, 0, self.least_parts, 0].map(zeros);
        for (place, (slot, name)) in results.of_move().into_iter().zip(PARTS).enumerate() {
            if position.uses(slot) || (name == "take" && self.prunes(w, position)) {
                put!(w, "{name} = {}", if depths[place] == 0 { "0" } else { &starts[place] });
                w.slots.insert(slot, name.to_owned());
            }
            if position.uses(results.order) {
                put!(w, "each_{name} = {}", if depths[place] == 0 { "[]" } else { "no_rows()" });
                w.slots.insert(results.columns[place], format!("each_{name}"));
            }
        }
        for (slot, name, start) in
            [(results.order, "winning", "[]"), (results.count, "winning_count", "0")]
        {
            if position.uses(slot) {
                put!(w, "{name} = {start}");
                w.slots.insert(slot, name.to_owned());
            }
        }
    }

    /// Whether a heap that is smaller than the best amount so far can be passed over.
    fn prunes(&self, w: &SketchWriter, position: &Position) -> bool {
        let is_largest = position.prefer.map_or(!w.rule.draws, |prefer| prefer == Prefer::Largest);
        is_largest
            && position.keys.is_empty()
            && !position.lists_moves()
            && !self.is_wide
            && w.rule.given().is_some()
    }

    /// Writes the search of a won position.
    pub fn search(
        &self,
        w: &mut SketchWriter,
        program: &Program,
        position: &Position,
    ) -> Result<Listed> {
        let results = position.results;
        let (lists, counts) = (position.uses(results.order), position.uses(results.count));
        let ranks = lists || position.shows_move();
        let keeps_copies =
            !lists && !program.values.is_monoid && position.prefers_first_copy().is_some();
        let listed = w.listed(&position.heaps, keeps_copies)?;
        if ranks {
            put!(
                w,
                "# Of two winning moves, the one with the lesser rank is preferred.\nbest = []"
            );
        }
        w.lines(if lists { "ranks = no_rows()" } else { "" });
        w.lines(&program.combination.before_moves.replace("HEAPS", &listed.name));
        let is_numbered = listed.copies.is_some() && needs(position, results.heap);
        w.lines(if is_numbered { "last_copy = 0" } else { "" });
        w.scope(|w| {
            let fields = w.each_listed(&listed)?;
            let copies = listed.copies.as_ref().map(|copies| format!("{copies}[i]"));
            let number = match (&copies, position.prefers_first_copy()) {
                (Some(copies), is_first) if is_numbered => {
                    put!(w, "last_copy = capped_add(last_copy, {copies})");
                    if is_first == Some(true) {
                        format!("last_copy - {copies} + 1")
                    } else {
                        "last_copy".to_owned()
                    }
                }
                _ => "i + 1".to_owned(),
            };
            let heap = self.heap(w, &fields);
            if self.prunes(w, position) {
                put!(w, "if {} < take:\n    continue", heap.size);
            }
            w.lines(&program.filled(program.combination.target, &fields));
            let is_number = Results::move_depths(w.rule)[2] == 0;
            w.lines(if !counts {
                ""
            } else if is_number {
                "wins = []"
            } else {
                "wins = no_rows()"
            });
            w.scope(|w| {
                let win = self.each_win(w, program.values, &heap);
                let to = if is_number { win.stones.clone() } else { win.left.clone() };
                w.lines(&if counts { format!("wins.append({to})") } else { String::new() });
                let parts = [
                    number,
                    heap.before(w.rule).to_owned(),
                    to,
                    format!("{} - {}", heap.size, win.stones),
                ];
                if ranks {
                    self.rank(w, program.values, position, &heap, &win, parts)
                } else {
                    Ok(())
                }
            })?;
            if counts {
                let distinct = if is_number { "distinct_of" } else { "distinct_of_rows" };
                put!(
                    w,
                    "winning_count += len({distinct}(wins)){}",
                    copies.map_or(String::new(), |it| format!(" * {it}"))
                );
            }
            Ok(())
        })?;
        w.lines(if lists { "winning = places_by_rank(ranks)" } else { "" });
        Ok(listed)
    }

    /// Notes a winning move, whose `heap`, `from`, `to` and `take` are `parts`.
    fn rank(
        &self,
        w: &mut SketchWriter,
        values: &Values,
        position: &Position,
        Heap { size, given, .. }: &Heap,
        Win { stones, left, arguments }: &Win,
        parts: [String; 4],
    ) -> Result<()> {
        let (rule, results) = (w.rule, position.results);
        let mut rank = Rank::default();
        for (place, slot) in results.of_move().into_iter().enumerate() {
            if position.keys.iter().any(|key| key.uses(slot)) {
                let is_atom = !parts[place].contains([' ', '(', '[']);
                let name =
                    if is_atom { parts[place].clone() } else { format!("this_{}", PARTS[place]) };
                if !is_atom {
                    put!(w, "{name} = {}", parts[place]);
                }
                w.slots.insert(slot, name);
            }
        }
        for key in &position.keys {
            match key.is_number() {
                true => rank.number(w.number(key)?.to_string()),
                false => {
                    // A sequence that ends comes before any that goes on.
                    rank.list(w.list(key)?);
                    rank.number("-LARGEST".into());
                }
            }
        }
        if hurries(position, values) {
            let length = self
                .length_of
                .as_ref()
                .map(|it| it.call(arguments))
                .or_else(|| values.length_of(arguments));
            let at_once = self
                .is_goal
                .as_ref()
                .map_or(String::new(), |it| format!("0 if {} else ", it.call(arguments)));
            length.into_iter().for_each(|length| rank.number(format!("{at_once}{length}")));
        }
        let kept =
            rule.given().map_or(left.clone(), |given| format!("between({left}, 0, {given})"));
        match (self.is_wide, position.prefer == Some(Prefer::Smallest)) {
            (false, false) => [format!("{stones} - {size}"), format!("-{size}")]
                .into_iter()
                .for_each(|it| rank.number(it)),
            (false, true) => rank.number(format!("{size} - {stones}")),
            (true, false) => {
                rank.list(format!("wide_difference({kept}, {given})"));
                rank.list(format!("wide_difference([0], {given})"));
            }
            (true, true) => rank.list(format!("wide_difference({given}, {kept})")),
        }
        rank.number("i".into());
        if self.shows_to && rule.arity().is_none() && rule.may_split() {
            rank.list("written_out(with_ends(option), 0)".into());
        } else if self.shows_to && Results::move_depths(rule)[2] > 0 {
            rank.list(left.clone());
        }
        put!(w, "rank = {}", rank.finish());
        if position.uses(results.order) {
            put!(w, "ranks.append(joined(rank, [-LARGEST, len(each_heap)]))");
            PARTS.iter().zip(&parts).for_each(|(name, part)| put!(w, "each_{name}.append({part})"));
        }
        open!(w, "if len(best) == 0 or comes_before(rank, best)");
        put!(w, "best = rank");
        for (place, slot) in results.of_move().into_iter().enumerate() {
            if position.uses(slot) || (slot == results.take && self.prunes(w, position)) {
                put!(w, "{} = {}", PARTS[place], parts[place]);
            }
        }
        Ok(())
    }

    pub fn heap<'a>(&self, w: &mut SketchWriter, fields: &'a [String]) -> Heap<'a> {
        let state = fields.join(", ");
        let (state, given) = match w.rule.given() {
            Some(given) => (format!("[{state}]"), format!("[{}]", fields[..given].join(", "))),
            None if w.rule.has_memory() => (
                state.clone(),
                format!("between({state}, 0, len({state}) - {})", w.rule.tuple_memory()),
            ),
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

    /// Opens a loop over a heap's winning moves, once `target` is set.
    pub fn each_win(&self, w: &mut SketchWriter, values: &Values, heap: &Heap) -> Win {
        let target = self.options.takes_target.then(|| "target".to_owned());
        let arguments: Vec<String> = heap.fields.iter().cloned().chain(target).collect();
        let found = self.options.routine.call(&arguments);
        let win = self.open_winning_options(w, values, &found, &heap.state);
        if self.shows_to && win.left.starts_with("written_out") {
            put!(w, "parts = {}", win.left);
            w.lines(if w.rule.has_one_field() {
                "if len(parts) == 0:\n    parts.append(0)"
            } else {
                ""
            });
            return Win { left: "parts".to_owned(), ..win };
        }
        win
    }

    /// Opens a loop over the winning options among `found`.
    fn open_winning_options(
        &self,
        w: &mut SketchWriter,
        values: &Values,
        found: &str,
        state: &str,
    ) -> Win {
        let rule = w.rule;
        let given = rule.given().map_or(-(rule.tuple_memory() as i64), |given| given as i64);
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
            (w.spread("option"), stones, "option".to_owned())
        };
        let value = self
            .value_of
            .as_ref()
            .map_or_else(|| values.of(&arguments), |value_of| value_of.call(&arguments));
        let at_once =
            self.is_goal.as_ref().map_or(String::new(), |test| test.call(&arguments) + " or ");
        open!(w, "if {at_once}{}", values.wins(&value));
        Win { stones, left, arguments }
    }
}

/// The variables for `heap`, `from`, `to` and `take`.
const PARTS: [&str; 4] = ["heap", "before", "after", "take"];

/// A winning option, as the sketch writes it.
pub(super) struct Win {
    /// The sum of the given fields that it leaves, and the list of all its fields.
    pub stones: String,
    pub left: String,
    /// What the functions of an option take.
    arguments: Vec<String>,
}

/// A list that is joined from numbers and lists.
#[derive(Default)]
struct Rank {
    lists: Vec<String>,
    numbers: Vec<String>,
}

impl Rank {
    fn number(&mut self, number: String) {
        self.numbers.push(number);
    }

    fn list(&mut self, list: String) {
        self.close_numbers();
        self.lists.push(list);
    }

    fn close_numbers(&mut self) {
        if !self.numbers.is_empty() {
            self.lists.push(format!("[{}]", std::mem::take(&mut self.numbers).join(", ")));
        }
    }

    fn finish(mut self) -> String {
        self.close_numbers();
        self.lists.into_iter().reduce(|a, b| format!("joined({a}, {b})")).unwrap_or_default()
    }
}

/// Defines `reaches_goal`, for an option that is a list of heaps.
fn option_goal_test(w: &mut SketchWriter) -> Result<Option<Routine>> {
    let Some(is_goal) = goal_test(w)? else { return Ok(None) };
    let routine = w.define("reaches_goal", "", |w| {
        put!(w, "for at in heap_starts(option):\n    part = list_at(option, at + 1)");
        put!(w, "    if {}:\n        return True", is_goal.call(&w.spread("part")));
        match w.rule.has_one_field() {
            true => put!(w, "return len(option) == 0 and {}", is_goal.call(&["0"])),
            false => put!(w, "return False"),
        }
        Ok(vec!["option: list".into()])
    });
    routine.map(Some)
}

/// Defines a function for the value of an option, from `value`, that of the heap `part`.
fn option_value(
    w: &mut SketchWriter,
    name: &str,
    value: &str,
    measure: Measure,
) -> Result<Routine> {
    w.define(name, "", |w| {
        let is_won_when_empty = w.rule.misere && measure == Measure::Outcome;
        put!(w, "total = {}", if is_won_when_empty { "int(len(option) == 0)" } else { "0" });
        w.scope(|w| {
            open!(w, "for at in heap_starts(option)");
            put!(w, "part = list_at(option, at + 1)\nvalue = {value}");
            if w.rule.goal.is_some() {
                put!(w, "if value == -1:\n    return -1");
            }
            put!(w, "if option[at] % 2 == 1:\n    total ^= value");
            Ok(())
        })?;
        put!(w, "return total");
        Ok(vec!["option: list".into()])
    })
}
