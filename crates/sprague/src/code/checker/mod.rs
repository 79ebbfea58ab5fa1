//! The half of a checker that knows the game.
//!
//! Its `judge` takes places in the outputs, reads the input, and gives the places at which right
//! answers to all its cases end. Answers may differ in length, so one start can have several ends.
//! A move counts only if the rule allows it, the law says that it wins, and it prints the output.
//! What the output claims serves only to find that move among very many.

mod candidates;
mod claim;
mod printable;

pub(super) use claim::Claim;
pub(super) use printable::least_parts;

use super::best_move::MoveSearch;
use super::cases::quoted;
use super::program::Program;
use super::sketch::JUDGE;
use super::writer::{SketchWriter, open, put};
use crate::error::Result;
use crate::format::{Piece, Template};

pub(super) struct Checker<'a> {
    pub program: &'a Program<'a>,
    pub claim: &'a Claim<'a>,
}

impl Checker<'_> {
    pub fn write(&self, w: &mut SketchWriter) -> Result<()> {
        let comment = "Where the right answers to one case end, if they start at one of `starts`.";
        let answer_ends = w.define("answer_ends", comment, |w| self.answer_ends(w))?;
        let judge = |w: &mut SketchWriter| {
            put!(w, "places = list(starts)");
            w.scope(|w| {
                self.program.each_case(w, |w, _| put!(w, "return []"))?;
                put!(w, "places = {}", answer_ends.call(&["heaps", "places"]));
                Ok(())
            })?;
            put!(w, "return places");
            Ok(vec!["starts: list".into()])
        };
        w.define(JUDGE, "The same for the whole input.", judge).map(drop)
    }

    fn answer_ends(&self, w: &mut SketchWriter) -> Result<Vec<String>> {
        let Program { problem, combination, search, .. } = self.program;
        self.program.add_up(w)?;
        put!(w, "ends = []");
        if let Some((fails, _)) = combination.limit {
            put!(w, "if {fails}:\n    return ends");
        }
        w.scope(|w| {
            open!(w, "if {}", combination.is_lost);
            self.without_move(w, &problem.lost)?;
            put!(w, "return ends");
            Ok(())
        })?;
        match search {
            Some(search) => w.scope(|w| self.with_move(w, search))?,
            None => self.without_move(w, &problem.won)?,
        }
        if let (Some(search), Some(is_over)) = (search, &self.program.is_over) {
            w.scope(|w| {
                open!(w, "if len(ends) == 0 and {}", is_over.call(&["heaps"]));
                search.declare(w, problem, true);
                self.without_move(w, &problem.won)
            })?;
        }
        put!(w, "return ends");
        Ok(vec!["heaps: list".into(), "starts: list".into()])
    }

    fn without_move(&self, w: &mut SketchWriter, template: &Template) -> Result<()> {
        w.scope(|w| {
            open!(w, "for start in starts");
            self.accept(w, template, &[])
        })
    }

    fn with_move(&self, w: &mut SketchWriter, search: &MoveSearch) -> Result<()> {
        let Program { problem, values, combination, .. } = *self.program;
        let (rule, variables) = (w.rule, problem.variables);
        w.lines(combination.before_moves);
        open!(w, "for start in starts");
        put!(w, "place = number_place(start)\nearlier_ends = len(ends)");
        let kept = self.claim.costly_pieces();
        kept.iter().for_each(|piece| put!(w, "from_{piece}, to_{piece} = -1, -1"));
        let (fields, set_target) = self.program.each_heap_to_move(w)?;
        if rule.given().is_some() && self.claim.has_fixed_length() {
            put!(w, "if len(ends) > earlier_ends:\n    break");
        }
        let heap = search.heap(w, &fields);
        let set = |w: &mut SketchWriter, slot, name: &str, value: &str| {
            if problem.won.uses(slot) {
                put!(w, "{name} = {value}");
                w.slots.insert(slot, name.to_owned());
            }
        };
        set(w, variables.heap, "heap", "i + 1");
        set(w, variables.from, "before", heap.before(rule));
        self.claim.read(w, &heap.size)?;
        w.lines(&set_target);
        let (stones, left) = search.each_win(w, values, &heap);
        set(w, variables.take, "take", &format!("{} - {stones}", heap.size));
        let is_number = rule.has_one_field() && !rule.may_split();
        set(w, variables.to, "after", if is_number { &stones } else { &left });
        if let least @ 1.. = self.claim.least_parts {
            open!(w, "if len(after) >= {least}");
        }
        self.accept(w, &problem.won, &kept)
    }

    /// Notes where the template ends, if the output has it at `start`. The pieces in `kept` are
    /// matched once for all moves.
    fn accept(&self, w: &mut SketchWriter, template: &Template, kept: &[usize]) -> Result<()> {
        put!(w, "cursor = start");
        for (number, piece) in template.0.iter().enumerate() {
            w.scope(|w| {
                if kept.contains(&number) {
                    w.scope(|w| {
                        open!(w, "if cursor >= 0 and cursor != from_{number}");
                        put!(w, "from_{number} = cursor\nto_{number} = {}", matched(w, piece)?);
                        Ok(())
                    })?;
                    put!(w, "cursor = to_{number} if cursor >= 0 else -1");
                } else {
                    put!(w, "cursor = {}", matched(w, piece)?);
                }
                Ok(())
            })?;
        }
        put!(w, "cursor = match_gap(cursor)");
        put!(w, "if cursor >= 0 and not contains(ends, cursor):\n    ends.append(cursor)");
        Ok(())
    }
}

/// The place after a piece that stands at `cursor`.
fn matched(w: &mut SketchWriter, piece: &Piece) -> Result<String> {
    Ok(match piece {
        Piece::Text(text) if text.trim_ascii().is_empty() => "match_gap(cursor)".to_owned(),
        Piece::Text(text) => format!("match_text(cursor, {})", quoted(text)),
        Piece::Value(value) if value.is_number() => {
            format!("match_number(cursor, {})", w.number(value)?)
        }
        Piece::Value(values) => format!("match_all(cursor, {})", w.list(values)?),
    })
}
