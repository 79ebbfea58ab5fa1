//! How a state's value follows from those of its options. Tables and searches differ only in where
//! they find those.

use super::moves::Left;
use super::writer::{Routine, SketchWriter, open, put};
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::message::say;

/// Defines `is_goal`, for the fields of a state.
pub(super) fn goal_test(w: &mut SketchWriter) -> Result<Option<Routine>> {
    let Some(goal) = &w.rule.goal else { return Ok(None) };
    if w.goal.is_none() {
        w.goal = Some(w.define("is_goal", "", |w| {
            let fields = w.bind_fields(w.rule.field_names().len());
            w.known.slots[..fields.len()].iter_mut().for_each(|field| field.high = i64::MAX.into());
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

/// Defines `wins_at_once`, for the fields of a state.
pub(super) fn finish_test(w: &mut SketchWriter) -> Result<Option<Routine>> {
    let Some(is_goal) = goal_test(w)? else { return Ok(None) };
    let routine = w.define("wins_at_once", "Whether a move reaches the goal.", |w| {
        let fields = w.bind_fields(w.rule.field_names().len());
        w.each_option(|w, left| {
            // For a heap of one field, a move that leaves nothing leaves the size 0.
            let may_be_empty = !matches!(left, Left::Written(heaps) if !heaps.is_empty());
            let counts = may_be_empty && w.rule.has_one_field();
            if counts {
                put!(w, "parts = 0");
            }
            w.each_heap_left(left, &mut |w, fields, _| {
                put!(
                    w,
                    "if {}:\n    return True{}",
                    is_goal.call(fields),
                    if counts { "\nparts += 1" } else { "" }
                );
                Ok(())
            })?;
            if counts {
                put!(w, "if parts == 0 and {}:\n    return True", is_goal.call(&["0"]));
            }
            Ok(())
        })?;
        put!(w, "return False");
        Ok(fields)
    });
    routine.map(Some)
}

pub(super) fn value_name(measure: Measure) -> &'static str {
    match measure {
        Measure::Grundy => "grundy",
        Measure::Outcome => "outcome",
        _ => "moves_left",
    }
}

pub(super) struct Evaluation<'e> {
    pub measure: Measure,
    /// How many heaps make one state. More than one is a whole position, and no move may split.
    pub heaps: usize,
    pub wins_at_once: Option<Routine>,
    /// The value of a state, from its fields.
    pub look_up: &'e dyn Fn(&[String]) -> String,
    /// The lines that end the function with a value.
    pub finish: &'e dyn Fn(&str) -> String,
    /// What marks the values of this state's options in `seen`. Without it they are listed.
    pub stamp: Option<&'e str>,
    /// Whether an outcome waits for one option at a time, so that a lost one spares it the rest.
    pub waits: bool,
}

impl Evaluation<'_> {
    /// The parameters of a function of one such state.
    pub fn bind_state(&self, w: &mut SketchWriter) -> Vec<String> {
        (0..self.heaps).flat_map(|_| w.bind_fields(w.rule.field_names().len())).collect()
    }

    pub fn write(&self, w: &mut SketchWriter, state: &[String]) -> Result<()> {
        let (is_misere, width) = (w.rule.misere, state.len() / self.heaps);
        let finish_if = |w: &mut SketchWriter, test: &str, value: &str| {
            put!(w, "if {test}:\n    {}", (self.finish)(value).replace('\n', "\n    "));
        };
        if let Some(test) = &self.wins_at_once {
            let tests = Vec::from_iter(state.chunks(width).map(|fields| test.call(fields)));
            finish_if(
                w,
                &tests.join(" or "),
                if self.measure == Measure::Grundy { "-1" } else { "1" },
            );
        }
        match (self.measure, self.stamp) {
            (Measure::Outcome, _) if is_misere => put!(w, "has_options = False"),
            (Measure::Outcome, _) | (Measure::Grundy, Some(_)) => {}
            _ => put!(w, "values = []"),
        }
        for (place, fields) in state.chunks(width).enumerate() {
            w.slots.extend(fields.iter().cloned().enumerate());
            w.each_option(|w, left| {
                let value = match left {
                    _ if self.heaps == 1 => self.of_option(w, left)?,
                    Left::Written(heaps) if let [new] = &heaps[..] => (self.look_up)(
                        &[&state[..place * width], new, &state[(place + 1) * width..]].concat(),
                    ),
                    _ => return Err(Error::fixed_limit(say::whole_search_splits())),
                };
                match (self.measure, self.stamp) {
                    (Measure::Outcome, _) => {
                        w.lines(if is_misere { "has_options = True" } else { "" });
                        finish_if(
                            w,
                            &format!("{value} {} 0", if self.waits { "<=" } else { "==" }),
                            "1",
                        );
                    }
                    (Measure::Grundy, Some(stamp)) if self.wins_at_once.is_some() => {
                        put!(w, "value = {value}\nif value >= 0:\n    seen[value] = {stamp}")
                    }
                    (Measure::Grundy, Some(stamp)) => put!(w, "seen[{value}] = {stamp}"),
                    _ => put!(w, "values.append({value})"),
                }
                Ok(())
            })?;
        }
        let value = match (self.measure, self.stamp) {
            (Measure::Outcome, _) if is_misere => "int(not has_options)".to_owned(),
            (Measure::Outcome, _) => "0".to_owned(),
            (Measure::Grundy, Some(stamp)) => format!("mex_of_seen({stamp})"),
            (Measure::Grundy, None) => "mex(values)".to_owned(),
            _ => format!("best_length(values, {})", u8::from(is_misere)),
        };
        w.lines(&(self.finish)(&value));
        Ok(())
    }

    fn of_option(&self, w: &mut SketchWriter, left: &Left) -> Result<String> {
        let nothing = u8::from(w.rule.misere && self.measure == Measure::Outcome).to_string();
        let has_goal = self.wins_at_once.is_some();
        let add = |a: String, b: String| {
            if has_goal { format!("added({a}, {b})") } else { format!("{a} ^ {b}") }
        };
        if let Left::Written(heaps) = left {
            return Ok(heaps
                .iter()
                .map(|fields| (self.look_up)(fields))
                .reduce(add)
                .unwrap_or(nothing));
        }
        let total = w.local("total", false);
        put!(w, "{total} = {nothing}");
        w.each_heap_left(left, &mut |w, fields, times| {
            let mut value = (self.look_up)(fields);
            if self.measure != Measure::Grundy {
                put!(w, "{total} = {value}");
                return Ok(());
            }
            // Equal heaps cancel, but one that is a move from the goal never does.
            if times != "1" && has_goal {
                value = format!("{value} if {times} % 2 == 1 else min({value}, 0)");
            } else if times != "1" {
                open!(w, "if {times} % 2 == 1");
            }
            match has_goal {
                true => put!(w, "{total} = added({total}, {value})"),
                false => put!(w, "{total} ^= {value}"),
            }
            Ok(())
        })?;
        Ok(total)
    }
}
