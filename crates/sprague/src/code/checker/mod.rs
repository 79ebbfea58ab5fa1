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
use super::program::Program;
use super::reading::quoted;
use super::sketch::JUDGE;
use super::statements::{Role, flat, write_print};
use super::writer::{SketchWriter, open, put};
use crate::error::Result;
use crate::script::{Piece, Position, Results, Statement, Template};

pub(super) struct Checker<'a> {
    pub program: &'a Program<'a>,
    /// `None` if no move is shown.
    pub claim: Option<&'a Claim<'a>>,
}

impl Role for Checker<'_> {
    fn prepare(&self, w: &mut SketchWriter) -> Result<()> {
        self.program.prepare(w)
    }

    fn position(
        &self,
        w: &mut SketchWriter,
        position: &Position,
        later: &[Statement],
    ) -> Result<usize> {
        self.program.judge(w, position, &|w, _| put!(w, "return []"))?;
        let Some((claim, search)) =
            self.claim.zip(self.program.search.as_ref()).filter(|_| position.needs_moves())
        else {
            return Ok(0);
        };
        put!(w, "shown = []\nis_plain = not is_won");
        w.scope(|w| {
            open!(w, "if is_won");
            let listed = w.listed(&position.heaps, false)?;
            w.scope(|w| self.with_move(w, claim, search, &listed))?;
            if let Some(can_move) = self.program.has_a_move(w, &listed)? {
                put!(w, "is_plain = not {can_move}");
            }
            put!(w, "if not is_plain:\n    places = shown");
            Ok(())
        })?;
        w.scope(|w| {
            open!(w, "if is_plain");
            search.declare(w, position, true);
            claim::prints(later)
                .try_for_each(|print| write_print(w, self, print, print.otherwise.as_ref()))
        })?;
        Ok(claim::prints(later).count())
    }

    fn output(&self, w: &mut SketchWriter, text: &Template) -> Result<()> {
        put!(w, "ends = []");
        w.scope(|w| {
            open!(w, "for start in places");
            accept(w, &Vec::from_iter(&text.0), &[], "ends")
        })?;
        put!(w, "places = ends");
        Ok(())
    }
}

impl Checker<'_> {
    pub fn write(&self, w: &mut SketchWriter) -> Result<()> {
        let judge = |w: &mut SketchWriter| {
            put!(w, "places = list(starts)");
            self.program.statements(w, self)?;
            put!(w, "return after_gaps(places)");
            Ok(vec!["starts: list".into()])
        };
        w.define(JUDGE, "Where the right outputs end, if they start at one of `starts`.", judge)
            .map(drop)
    }

    /// Adds to `shown` where the answers end that show a winning move.
    fn with_move(
        &self,
        w: &mut SketchWriter,
        claim: &Claim,
        search: &MoveSearch,
        listed: &super::heaps::Listed,
    ) -> Result<()> {
        let (Program { values, combination, .. }, rule) = (self.program, w.rule);
        w.lines(&combination.before_moves.replace("HEAPS", &listed.name));
        open!(w, "for start in places");
        put!(w, "place = number_place(start)\nearlier_ends = len(shown)");
        let kept = claim.costly_pieces();
        kept.iter().for_each(|piece| put!(w, "from_{piece}, to_{piece} = -1, -1"));
        let fields = w.each_listed(listed)?;
        if rule.given().is_some() && claim.has_fixed_length() {
            put!(w, "if len(shown) > earlier_ends:\n    break");
        }
        let heap = search.heap(w, &fields);
        let set = |w: &mut SketchWriter, slot, name: &str, value: &str| {
            if claim.shows(slot) {
                put!(w, "{name} = {value}");
                w.slots.insert(slot, name.to_owned());
            }
        };
        let results = claim.results;
        set(w, results.heap, "heap", "i + 1");
        set(w, results.from, "before", heap.before(rule));
        claim.read(w, &heap.size, &fields[0])?;
        w.lines(&self.program.filled(combination.target, &fields));
        let win = search.each_win(w, values, &heap);
        set(w, results.take, "take", &format!("{} - {}", heap.size, win.stones));
        set(
            w,
            results.to,
            "after",
            if Results::move_depths(rule)[2] == 0 { &win.stones } else { &win.left },
        );
        if let least @ 1.. = claim.least_parts {
            open!(w, "if len(after) >= {least}");
        }
        accept(w, &claim.won, &kept, "shown")
    }
}

/// Notes in the list `ends` where the pieces end, if the output has them at `start`. Those in
/// `kept` are matched once for all moves.
fn accept(w: &mut SketchWriter, pieces: &[&Piece], kept: &[usize], ends: &str) -> Result<()> {
    put!(w, "cursor = start");
    for (number, piece) in pieces.iter().enumerate() {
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
    put!(w, "if cursor >= 0 and not contains({ends}, cursor):\n    {ends}.append(cursor)");
    Ok(())
}

/// The place after a piece that stands at `cursor`.
fn matched(w: &mut SketchWriter, piece: &Piece) -> Result<String> {
    Ok(match piece {
        Piece::Text(text) if text.trim_ascii().is_empty() => "match_gap(cursor)".to_owned(),
        Piece::Text(text) => format!("match_text(cursor, {})", quoted(text)),
        Piece::Value(value) if value.is_number() => {
            format!("match_number(cursor, {})", w.number(value)?)
        }
        Piece::Value(values) => format!("match_all(cursor, {})", flat(w, values)?),
    })
}
