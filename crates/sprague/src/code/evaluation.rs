//! How a state's value follows from those of its options. Tables and searches differ only in where
//! they find those.

use super::moves::{Left, Loop};
use super::packing::Packing;
use super::rays::Ray;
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

/// Gives the value of a state from its fields. It may write lines first.
pub(super) type LookUp<'e> = &'e dyn Fn(&mut SketchWriter, &[String]) -> String;

pub(super) struct Evaluation<'e> {
    pub measure: Measure,
    pub moves: &'e [Loop],
    /// More moves, which are not walked.
    pub rays: &'e [Ray],
    /// How many heaps make one state. More than one is a whole position, and no move may split.
    pub heaps: usize,
    pub packing: Option<&'e Packing>,
    pub wins_at_once: Option<Routine>,
    pub look_up: LookUp<'e>,
    /// The lines that end the function with a value.
    pub finish: &'e dyn Fn(&str) -> String,
    /// What marks the values of this state's options in `seen`. Without it they are kept apart.
    pub stamp: Option<&'e str>,
    /// Whether the lengths of the options stand for their numbers, and go to `numbered`.
    pub numbers_states: bool,
}

impl<'e> Evaluation<'e> {
    pub fn new(
        measure: Measure,
        moves: &'e [Loop],
        look_up: LookUp<'e>,
        finish: &'e dyn Fn(&str) -> String,
    ) -> Self {
        Self {
            measure,
            moves,
            rays: &[],
            heaps: 1,
            packing: None,
            wins_at_once: None,
            look_up,
            finish,
            stamp: None,
            numbers_states: false,
        }
    }

    fn finish_if(&self, w: &mut SketchWriter, test: &str, value: &str) {
        put!(w, "if {test}:\n    {}", (self.finish)(value).replace('\n', "\n    "));
    }

    pub fn write(&self, w: &mut SketchWriter, state: &[String]) -> Result<()> {
        let (is_misere, width) = (w.rule.misere, state.len() / self.heaps);
        if let Some(test) = &self.wins_at_once {
            let tests = Vec::from_iter(state.chunks(width).map(|fields| test.call(fields)));
            let value = if self.measure == Measure::Grundy { "-1" } else { "1" };
            self.finish_if(w, &tests.join(" or "), value);
        }
        match (self.measure, self.stamp) {
            (Measure::Outcome, _) if is_misere => put!(w, "has_options = False"),
            (Measure::Outcome, _) | (Measure::Grundy, Some(_)) => {}
            (Measure::Grundy, None) => put!(w, "small = 0\nlarge = []"),
            _ => put!(w, "values = []"),
        }
        for ray in self.rays {
            w.scope(|w| ray.test(w).map(|test| self.note_outcome(w, &test)))?;
        }
        for (place, fields) in state.chunks(width).enumerate() {
            match self.packing {
                Some(packing) => packing.open(w, fields),
                None => w.slots.extend(fields.iter().cloned().enumerate()),
            }
            let (before, after) = (&state[..place * width], &state[(place + 1) * width..]);
            for each in self.moves {
                w.scope(|w| {
                    w.clauses(&each.clauses)?;
                    let left = match self.packing {
                        Some(packing) => Left::Written(packing.heaps(w, each, fields)?),
                        None => w.legal_heaps(each)?,
                    };
                    let value = match &left {
                        _ if self.heaps == 1 && !self.numbers_states => self.of_option(w, &left)?,
                        Left::Written(heaps) if let [new] = &heaps[..] => {
                            (self.look_up)(w, &[before, new, after].concat())
                        }
                        _ => return Err(Error::fixed_limit(say::whole_search_splits())),
                    };
                    self.note(w, &value);
                    Ok(())
                })?;
            }
        }
        let value = match (self.measure, self.stamp) {
            (Measure::Outcome, _) if is_misere => "int(not has_options)".to_owned(),
            (Measure::Outcome, _) => "0".to_owned(),
            (Measure::Grundy, Some(stamp)) => format!("mex_of_seen({stamp})"),
            (Measure::Grundy, None) => "mex_of_bits(small, large)".to_owned(),
            _ if self.numbers_states => "numbered(values)".to_owned(),
            _ => format!("best_length(values, {})", u8::from(is_misere)),
        };
        w.lines(&(self.finish)(&value));
        Ok(())
    }

    /// A lost option settles the outcome.
    fn note_outcome(&self, w: &mut SketchWriter, is_lost: &str) {
        w.lines(if w.rule.misere { "has_options = True" } else { "" });
        self.finish_if(w, is_lost, "1");
    }

    fn note(&self, w: &mut SketchWriter, value: &str) {
        let has_goal = self.wins_at_once.is_some();
        match (self.measure, self.stamp) {
            (Measure::Outcome, _) => self.note_outcome(w, &format!("{value} == 0")),
            (Measure::Grundy, Some(stamp)) if has_goal => {
                put!(w, "value = {value}\nif value >= 0:\n    seen[value] = {stamp}")
            }
            (Measure::Grundy, Some(stamp)) => put!(w, "seen[{value}] = {stamp}"),
            (Measure::Grundy, None) => {
                let name = if value.contains(' ') || value == "0" { "value" } else { value };
                put!(w, "{name} = {value}\nif {name} >= 62:\n    large.append({name} - 62)");
                let otherwise = if has_goal { format!("elif {name} >= 0") } else { "else".into() };
                put!(w, "{otherwise}:\n    small |= 1 << {name}");
            }
            _ => put!(w, "values.append({value})"),
        }
    }

    fn of_option(&self, w: &mut SketchWriter, left: &Left) -> Result<String> {
        let nothing = u8::from(w.rule.misere && self.measure == Measure::Outcome).to_string();
        let has_goal = self.wins_at_once.is_some();
        let add = |a: String, b: String| {
            if has_goal { format!("added({a}, {b})") } else { format!("{a} ^ {b}") }
        };
        if let Left::Written(heaps) = left {
            let values = heaps.iter().map(|fields| (self.look_up)(w, fields));
            return Ok(values.reduce(add).unwrap_or(nothing));
        }
        let total = w.local("total", false);
        put!(w, "{total} = {nothing}");
        w.each_heap_left(left, &mut |w, fields, times| {
            let is_repeated = self.measure == Measure::Grundy && times != "1";
            // Equal heaps cancel, but one that is a move from the goal never does.
            if is_repeated && !has_goal {
                open!(w, "if {times} % 2 == 1");
            }
            let value = (self.look_up)(w, fields);
            match (self.measure, has_goal) {
                (Measure::Grundy, true) if is_repeated => put!(
                    w,
                    "{total} = added({total}, {value} if {times} % 2 == 1 else min({value}, 0))"
                ),
                (Measure::Grundy, true) => put!(w, "{total} = added({total}, {value})"),
                (Measure::Grundy, false) => put!(w, "{total} ^= {value}"),
                _ => put!(w, "{total} = {value}"),
            }
            Ok(())
        })?;
        Ok(total)
    }
}
