//! The plain algorithm: a table that is filled in rising order, as far as it is needed.

use super::evaluation::{Evaluation, finish_test, validity_test, value_name};
use super::moves::{Loop, loops};
use super::period::Window;
use super::rays::{self, Ray};
use super::store::{Cell, fields_at, place};
use super::values::Values;
use super::writer::{Routine, SketchWriter, open, put};
use crate::basis::Basis;
use crate::error::Result;
use crate::law::Known;
use crate::measure::Measure;
use crate::message::reason;
use crate::rule::Interval;

/// A table of the states whose fields end at `lasts`.
#[derive(Clone)]
pub(super) struct Table {
    pub lasts: Vec<i64>,
    pub measure: Measure,
    pub cell: Cell,
    /// The moves that are walked for each state.
    pub moves: Vec<Loop>,
    pub rays: Vec<Ray>,
    /// Whether the order of the fields is of no account.
    pub is_symmetric: bool,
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

impl Table {
    /// One that walks every move.
    fn plain(w: &mut SketchWriter, lasts: &[i64], measure: Measure) -> Self {
        let mut known = w.known.clone();
        known
            .slots
            .iter_mut()
            .zip(lasts)
            .for_each(|(it, &last)| *it = Interval::new(0, last.into()));
        Self {
            lasts: lasts.to_vec(),
            measure,
            cell: if measure == Measure::Outcome { Cell::Byte } else { Cell::Word },
            moves: loops(w.rule, &known),
            rays: Vec::new(),
            is_symmetric: false,
        }
    }

    /// Binds the fields, and sets them to those of the state at the place `here`.
    pub fn fields_at(&self, w: &mut SketchWriter, here: &str) -> Vec<String> {
        let (fields, values) = (w.bind_fields(self.lasts.len()), fields_at(here, &self.lasts));
        for (slot, &last) in self.lasts.iter().enumerate() {
            w.known.slots[slot] = Interval::new(0, last.into());
            put!(w, "{} = {}", fields[slot], values[slot]);
        }
        fields
    }

    /// Defines `next_value`, for the state that the table has come to. Gives the lines that empty it.
    fn filler(&self, w: &mut SketchWriter) -> Result<(Routine, String)> {
        let (wins_at_once, is_valid) = (finish_test(w)?, validity_test(w)?);
        let (lasts, mut reset) = (&self.lasts, "table.clear()".to_owned());
        w.include(&self.cell.declare("table"));
        if self.measure == Measure::Grundy {
            w.include(include_str!("parts/seen.py"));
            reset += "\nseen.clear()\nresize(seen, 2, -1)";
        }
        reset += &rays::declare(w, &self.rays)?;
        let comment = "The value of the next state of the table, from those of its options.";
        let routine = w.define("next_value", comment, |w| {
            let fields = self.fields_at(w, "len(table)");
            let here = if let [only] = &fields[..] { only } else { "here" };
            w.lines(if fields.len() > 1 { "here = len(table)" } else { "" });
            if let Some(is_valid) = &is_valid {
                put!(w, "if not {}:\n    return 0", is_valid.call(&fields));
            }
            // With two fields swapped, it is an earlier state.
            for at in (1..fields.len()).filter(|_| self.is_symmetric) {
                let (a, mut swapped) = (&fields[at - 1], fields.clone());
                swapped.swap(at - 1, at);
                let fits = if lasts[at] < lasts[at - 1] {
                    format!(" and {a} <= {}", lasts[at])
                } else {
                    String::new()
                };
                put!(
                    w,
                    "if {a} > {}{fits}:\n    return table[{}]",
                    fields[at],
                    place(&swapped, lasts)
                );
            }
            let look_up = &|_: &mut SketchWriter, fields: &[String]| {
                format!("table[{}]", place(fields, lasts))
            };
            let finish = &|value: &str| format!("return {value}");
            let plain = Evaluation::new(self.measure, &self.moves, look_up, finish);
            Evaluation { wins_at_once, stamp: Some(here), rays: &self.rays, ..plain }
                .write(w, &fields)?;
            Ok(Vec::new())
        })?;
        Ok((routine, reset))
    }

    /// Values from the states in rising order.
    pub fn in_order(&self, w: &mut SketchWriter) -> Result<Values> {
        let (filler, setup) = self.filler(w)?;
        let (then, summary) = match self.rays.is_empty() {
            true => ("", "a table of all heaps"),
            false => (
                "\n    note_lost()",
                "a table of all heaps, with the nearest lost state along each move",
            ),
        };
        self.grown_by(w, &filler, then, setup, summary)
    }

    /// Values that `filler` gives one after the other. The lines `then` follow each.
    pub fn grown_by(
        &self,
        w: &mut SketchWriter,
        filler: &Routine,
        then: &str,
        setup: String,
        summary: &str,
    ) -> Result<Values> {
        let routine = w.define(value_name(self.measure), "", |w| {
            let fields = w.bind_fields(self.lasts.len());
            let at = if let [only] = &fields[..] { only.clone() } else { "place".to_owned() };
            put!(w, "{at} = {}", place(&fields, &self.lasts));
            grow_while(w, &format!("len(table) <= {at}"), filler, then);
            put!(w, "return table[{at}]");
            Ok(fields)
        })?;
        Ok(Values { setup, is_bounded: true, ..computed(w, routine, self.measure, summary) })
    }
}

fn grow_while(w: &mut SketchWriter, test: &str, filler: &Routine, then: &str) {
    put!(w, "while {test}:\n    value = {}\n    table.append(value){then}", filler.call(&[""; 0]));
}

/// Values by a periodic law, from a table that ends with the first period.
pub(super) fn folded(
    w: &mut SketchWriter,
    known: &Known,
    preperiod: u64,
    period: u64,
) -> Result<Values> {
    let measure = known.law.measure();
    let (filler, setup) = Table::plain(w, &[(preperiod + period - 1) as i64], measure).filler(w)?;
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
    let (filler, reset) = Table::plain(w, lasts, measure).filler(w)?;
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
        put!(w, "return table[{}]", place(&fields, lasts));
        Ok(fields)
    })?;
    let law = "the values are periodic in the end, and the program finds the period";
    let basis = Basis::proved(reason::window_comes_back());
    let setup = format!("{reset}\ncycle[0] = 0\ncycle[1] = 0");
    Ok(Values { setup, basis, is_bounded: lasts.len() > 1, ..computed(w, routine, measure, law) })
}
