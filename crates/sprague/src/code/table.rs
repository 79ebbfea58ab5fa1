//! The plain algorithm: a table filled in rising order, or a search that remembers its states.

use super::moves::loops;
use super::options;
use super::search_size::MOST_IN_ALL;
use super::values::Values;
use super::writer::{Routine, Shared, SketchWriter, open, put};
use crate::basis::Basis;
use crate::error::Result;
use crate::law::Known;
use crate::measure::Measure;

/// The arguments for a state that the list `list` holds.
pub(super) fn spread(w: &SketchWriter, list: &str) -> Vec<String> {
    match w.rule.arity() {
        Some(arity) => (0..arity).map(|place| format!("{list}[{place}]")).collect(),
        None => vec![list.to_owned()],
    }
}

/// Defines `is_goal`, for the fields of a state.
pub(super) fn goal_test(w: &mut SketchWriter) -> Result<Option<Routine>> {
    let Some(goal) = &w.rule.goal else { return Ok(None) };
    if w.goal.is_none() {
        w.goal = Some(w.define("is_goal", "", |w| {
            let fields = w.bind_fields(w.rule.field_names().len());
            put!(w, "return {}", w.condition(goal)?);
            Ok(fields)
        })?);
    }
    Ok(w.goal.clone())
}

/// Defines `is_valid`, for the fields of a state.
pub(super) fn validity_test(w: &mut SketchWriter) -> Result<Option<Routine>> {
    let Some(valid) = &w.rule.valid else { return Ok(None) };
    let routine = w.define("is_valid", "", |w| {
        let fields = w.bind_fields(w.rule.field_names().len());
        put!(w, "return {}", w.condition(valid)?);
        Ok(fields)
    });
    routine.map(Some)
}

/// Defines `reaches_goal`, for an option that is a list of heaps.
pub(super) fn option_goal_test(w: &mut SketchWriter) -> Result<Option<Routine>> {
    let Some(is_goal) = goal_test(w)? else { return Ok(None) };
    if w.option_goal.is_none() {
        w.option_goal = Some(w.define("reaches_goal", "", |w| {
            put!(w, "for at in heap_starts(option):\n    part = list_at(option, at + 1)");
            put!(w, "    if {}:\n        return True", is_goal.call(&spread(w, "part")));
            match w.rule.has_one_field() {
                true => put!(w, "return len(option) == 0 and {}", is_goal.call(&["0"])),
                false => put!(w, "return False"),
            }
            Ok(vec!["option: list".into()])
        })?);
    }
    Ok(w.option_goal.clone())
}

/// Defines a function for the value of an option, from `value`, that of the heap `part`.
pub(super) fn option_value(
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

/// Sets `value` from the list `seen`, which holds `mark` at each value that an option has.
fn settle(w: &mut SketchWriter, mark: &str) {
    if w.rule.misere {
        put!(w, "# A heap is won if it has a lost option, or none at all.");
        put!(w, "value = int(seen[0] == {mark} or seen[1] != {mark})");
    } else {
        put!(w, "value = 0\nwhile seen[value] == {mark}:\n    value += 1");
        put!(w, "while len(seen) < 2 * value + 2:\n    seen.append(-1)");
    }
}

fn computed(w: &SketchWriter, routine: Routine, summary: &str) -> Values {
    let measure = if w.rule.misere { Measure::Outcome } else { Measure::Grundy };
    Values { measure, ..Values::new(routine, Basis::Computed, summary) }
}

fn value_name(w: &SketchWriter) -> &'static str {
    if w.rule.misere { "outcome" } else { "grundy" }
}

/// The place of a state in a table whose fields end at `lasts`.
fn cell(fields: &[String], lasts: &[i64]) -> String {
    let bracketed = |text: String| if text.contains(' ') { format!("({text})") } else { text };
    let rest = fields.iter().zip(lasts).skip(1);
    rest.fold(fields[0].clone(), |row, (field, last)| {
        format!("{} * {} + {}", bracketed(row), last + 1, bracketed(field.clone()))
    })
}

/// Defines `make_table`, which takes the last value of the first field.
fn filler(w: &mut SketchWriter, lasts: &[i64]) -> Result<Routine> {
    let (is_goal, is_valid) = (goal_test(w)?, validity_test(w)?);
    let comment = "The values of all heaps, each from those of its options.";
    let routine = w.define("make_table", comment, |w| {
        put!(w, "values = []\nseen = [-1, -1]");
        w.scope(|w| {
            let fields = w.bind_fields(lasts.len());
            for (place, (field, last)) in fields.iter().zip(lasts).enumerate() {
                w.known.slots[place].high = (*last).into();
                open!(
                    w,
                    "for {field} in range(0, {})",
                    if place == 0 { "last + 1".into() } else { (last + 1).to_string() }
                );
            }
            if let Some(is_valid) = &is_valid {
                put!(w, "if not {}:\n    values.append(0)\n    continue", is_valid.call(&fields));
            }
            let mark =
                if let [only] = &fields[..] { only.clone() } else { "len(values)".to_owned() };
            if is_goal.is_some() {
                put!(w, "wins_at_once = False");
            }
            for each in loops(w.rule, &w.known) {
                w.scope(|w| {
                    w.clauses(&each.clauses)?;
                    let heaps = w.legal_heaps(&each)?;
                    mark_option(w, &heaps, lasts, &mark, is_goal.as_ref());
                    Ok(())
                })?;
            }
            settle(w, &mark);
            put!(
                w,
                "values.append({}value)",
                if is_goal.is_some() { "-1 if wins_at_once else " } else { "" }
            );
            Ok(())
        })?;
        put!(w, "return values");
        Ok(vec!["last".into()])
    })?;
    w.shared.push(Shared::list("table"));
    Ok(routine)
}

fn mark_option(
    w: &mut SketchWriter,
    heaps: &[Vec<String>],
    lasts: &[i64],
    mark: &str,
    is_goal: Option<&Routine>,
) {
    let values: Vec<String> =
        heaps.iter().map(|fields| format!("values[{}]", cell(fields, lasts))).collect();
    if let Some(is_goal) = is_goal {
        let nothing = [vec!["0".to_owned()]];
        let tested = if heaps.is_empty() && w.rule.has_one_field() { &nothing } else { heaps };
        let tests: Vec<String> = tested.iter().map(|fields| is_goal.call(fields)).collect();
        if !tests.is_empty() {
            put!(w, "if {}:\n    wins_at_once = True", tests.join(" or "));
        }
        if !values.is_empty() {
            open!(w, "if {} >= 0", values.join(" >= 0 and "));
        }
    }
    let value =
        if values.is_empty() { u8::from(w.rule.misere).to_string() } else { values.join(" ^ ") };
    put!(w, "seen[{value}] = {mark}");
}

/// Values from a table of all the states whose fields end at `lasts`.
pub(super) fn in_order(w: &mut SketchWriter, lasts: &[i64], rule_varies: bool) -> Result<Values> {
    let filler = filler(w, lasts)?;
    let routine = w.define(value_name(w), "", |w| {
        let fields = w.bind_fields(lasts.len());
        put!(w, "return table[{}]", cell(&fields, lasts));
        Ok(fields)
    })?;
    let last = if rule_varies { "largest_of(heaps)".to_owned() } else { lasts[0].to_string() };
    let setup = format!("table = {}", filler.call(&[last]));
    let values = computed(w, routine, "a table of all heaps");
    Ok(Values { setup, is_setup_by_case: rule_varies, is_bounded: true, ..values })
}

/// Values by a periodic law, from a table that the program fills to the end of the first period.
pub(super) fn folded(
    w: &mut SketchWriter,
    known: &Known,
    preperiod: u64,
    period: u64,
) -> Result<Values> {
    let last = (preperiod + period - 1) as i64;
    let filler = filler(w, &[last])?;
    let routine = w.define(value_name(w), "", |w| {
        put!(
            w,
            "return table[n if n < {preperiod} else {preperiod} + (n - {preperiod}) % {period}]"
        );
        Ok(vec!["n".into()])
    })?;
    let setup = format!("table = {}", filler.call(&[last.to_string()]));
    Ok(Values { setup, ..Values::by_law(routine, known) })
}

/// Values by a search from each heap that is asked about.
pub(super) fn by_search(w: &mut SketchWriter) -> Result<Values> {
    w.include(&format!("MOST_STATES = {MOST_IN_ALL}\n\n{}", include_str!("parts/memo.py")));
    let options = options::all(w)?;
    let reaches_goal = option_goal_test(w)?;
    let measure = if w.rule.misere { Measure::Outcome } else { Measure::Grundy };
    w.include("def remembered(state: list):\n    at = place_of(state)\n    return memo[at]\n");
    let value_of = option_value(w, "known_value", "remembered(part)", measure)?;
    let comment = "Works out a state after all its options, with a stack in place of recursion.";
    let search = w.define("search", comment, |w| {
        put!(w, "root = place_of(start)\nstack = [root]\ntop = 1\nseen = [-1, -1]");
        w.scope(|w| {
            open!(w, "while top > 0");
            put!(w, "place = stack[top - 1]\nif memo[place] >= -1:\n    top -= 1\n    continue");
            put!(
                w,
                "state = list_at(memo, place + 2)\nfound = {}",
                options.routine.call(&spread(w, "state"))
            );
            if let Some(test) = &reaches_goal {
                put!(
                    w,
                    "for at in list_starts(found):\n    if {}:",
                    test.call(&["list_at(found, at)"])
                );
                put!(w, "        memo[place] = -1\nif memo[place] == -1:\n    continue");
            }
            w.lines(include_str!("parts/expand.py"));
            put!(
                w,
                "for at in list_starts(found):\n    value = {}",
                value_of.call(&["list_at(found, at)"])
            );
            put!(w, "    while len(seen) < value + 2:\n        seen.append(-1)");
            put!(w, "    if value >= 0:\n        seen[value] = place");
            settle(w, "place");
            put!(w, "memo[place] = value");
            Ok(())
        })?;
        put!(w, "return memo[root]");
        Ok(vec!["start: list".into()])
    })?;
    let routine = w.define(value_name(w), "", |w| {
        let fields = w.bind_fields(w.rule.field_names().len());
        let state = if w.rule.arity().is_some() {
            format!("[{}]", fields.join(", "))
        } else {
            fields.concat()
        };
        put!(w, "return {}", search.call(&[state]));
        Ok(fields)
    })?;
    let summary = "a search of the states that the heaps can reach";
    Ok(Values { setup: "forget()".into(), options: Some(options), ..computed(w, routine, summary) })
}
