//! The plain algorithm: a table that is filled in rising order, as far as it is needed.

use super::evaluation::{Evaluation, finish_test, validity_test, value_name};
use super::period::Window;
use super::values::Values;
use super::writer::{Routine, SketchWriter, open, put};
use crate::basis::Basis;
use crate::error::Result;
use crate::law::Known;
use crate::measure::Measure;
use crate::message::reason;

/// The place of a state in a table whose fields end at `lasts`.
pub(super) fn cell(fields: &[String], lasts: &[i64]) -> String {
    let bracketed = |text: String| if text.contains(' ') { format!("({text})") } else { text };
    let rest = fields.iter().zip(lasts).skip(1);
    rest.fold(fields[0].clone(), |row, (field, last)| {
        let start = format!("{} * {}", bracketed(row), last + 1);
        if field == "0" { start } else { format!("{start} + {}", bracketed(field.clone())) }
    })
}

/// Values that the program works out, as this measure.
pub(super) fn computed(
    w: &SketchWriter,
    routine: Routine,
    measure: Measure,
    summary: &str,
) -> Values {
    let values = Values {
        forgets: true,
        starts_ready: true,
        ..Values::new(routine, Basis::Computed, summary)
    };
    if measure != Measure::Length {
        return Values { measure, ..values };
    }
    let reading = if w.rule.misere { "(1 - CALL % 2)" } else { "CALL % 2" };
    Values { measure: Measure::Outcome, reading, length: Some("CALL"), ..values }
}

/// Defines `next_value`, for the state that the table has come to. Gives the lines that empty it.
fn filler(w: &mut SketchWriter, lasts: &[i64], measure: Measure) -> Result<(Routine, String)> {
    let (wins_at_once, is_valid) = (finish_test(w)?, validity_test(w)?);
    let mut reset = "table.clear()".to_owned();
    w.include("table = []\n");
    if measure == Measure::Grundy {
        w.include(include_str!("parts/seen.py"));
        reset += "\nseen.clear()\nseen.append(-1)\nseen.append(-1)";
    }
    let comment = "The value of the next state of the table, from those of its options.";
    let routine = w.define("next_value", comment, |w| {
        let (fields, mut stride) = (w.bind_fields(lasts.len()), 1);
        let here = if let [only] = &fields[..] { only.clone() } else { "here".to_owned() };
        put!(w, "{here} = len(table)");
        let mut lines = Vec::new();
        for (place, (field, last)) in fields.iter().zip(lasts).enumerate().rev() {
            w.known.slots[place] = crate::rule::Interval::new(0, (*last).into());
            let row = if stride == 1 { here.clone() } else { format!("{here} // {stride}") };
            lines.insert(
                0,
                if place == 0 {
                    format!("{field} = {row}")
                } else {
                    format!("{field} = {row} % {}", last + 1)
                },
            );
            stride = last.saturating_add(1).saturating_mul(stride);
        }
        w.lines(&lines.join("\n"));
        if let Some(is_valid) = &is_valid {
            put!(w, "if not {}:\n    return 0", is_valid.call(&fields));
        }
        let look_up = &|fields: &[String]| format!("table[{}]", cell(fields, lasts));
        let (finish, stamp) = (&|value: &str| format!("return {value}"), Some(&*here));
        Evaluation { measure, heaps: 1, wins_at_once, look_up, finish, stamp, waits: false }
            .write(w, &fields)?;
        Ok(Vec::new())
    })?;
    Ok((routine, reset))
}

fn grow_while(w: &mut SketchWriter, test: &str, filler: &Routine, then: &str) {
    put!(w, "while {test}:\n    value = {}\n    table.append(value){then}", filler.call(&[""; 0]));
}

/// Values from a table of the states whose fields end at `lasts`.
pub(super) fn in_order(w: &mut SketchWriter, lasts: &[i64], measure: Measure) -> Result<Values> {
    let (filler, setup) = filler(w, lasts, measure)?;
    let routine = w.define(value_name(measure), "", |w| {
        let fields = w.bind_fields(lasts.len());
        let place = if let [only] = &fields[..] { only.clone() } else { "place".to_owned() };
        put!(w, "{place} = {}", cell(&fields, lasts));
        grow_while(w, &format!("len(table) <= {place}"), &filler, "");
        put!(w, "return table[{place}]");
        Ok(fields)
    })?;
    Ok(Values { setup, is_bounded: true, ..computed(w, routine, measure, "a table of all heaps") })
}

/// Values by a periodic law, from a table that ends with the first period.
pub(super) fn folded(
    w: &mut SketchWriter,
    known: &Known,
    preperiod: u64,
    period: u64,
) -> Result<Values> {
    let measure = known.law.measure();
    let (filler, setup) = filler(w, &[(preperiod + period - 1) as i64], measure)?;
    let routine = w.define(value_name(measure), "", |w| {
        put!(w, "place = n if n < {preperiod} else {preperiod} + (n - {preperiod}) % {period}");
        grow_while(w, "len(table) <= place", &filler, "");
        put!(w, "return table[place]");
        Ok(vec!["n".into()])
    })?;
    Ok(Values { setup, starts_ready: true, ..Values::by_law(routine, known) })
}

/// Values from a table that grows until a window of its rows comes back.
pub(super) fn until_periodic(
    w: &mut SketchWriter,
    window: &Window,
    measure: Measure,
) -> Result<Values> {
    let (lasts, rows) = (&window.lasts, window.rows);
    let width: i64 = lasts[1..].iter().map(|last| last + 1).product();
    let (filler, reset) = filler(w, lasts, measure)?;
    w.include(include_str!("parts/period.py"));
    let routine = w.define(value_name(measure), "", |w| {
        let mut modulus = "1".to_owned();
        for each in &window.moduli {
            let each = w.number(each)?;
            modulus = if modulus == "1" {
                each.to_string()
            } else {
                format!("lcm_of({modulus}, {each})")
            };
        }
        let fields = w.bind_fields(lasts.len());
        let (size, done) = (
            &fields[0],
            if width == 1 { "len(table)".to_owned() } else { format!("len(table) // {width}") },
        );
        let look = format!("\n    look_for_period({width}, {rows}, {modulus})");
        grow_while(w, &format!("cycle[1] == 0 and {done} <= {size}"), &filler, &look);
        w.scope(|w| {
            open!(w, "if {size} >= {done}");
            put!(w, "{size} = cycle[0] + ({size} - cycle[0]) % cycle[1]");
            Ok(())
        })?;
        put!(w, "return table[{}]", cell(&fields, lasts));
        Ok(fields)
    })?;
    let law = "the values are periodic in the end, and the program finds the period";
    let basis = Basis::proved(reason::window_comes_back());
    let setup = format!("{reset}\ncycle[0] = 0\ncycle[1] = 0");
    Ok(Values { setup, basis, is_bounded: lasts.len() > 1, ..computed(w, routine, measure, law) })
}
