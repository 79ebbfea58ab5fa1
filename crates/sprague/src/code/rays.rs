//! Moves whose options lie evenly along a line of the table, and so need not be walked.

use super::guarded::{call, int, is_total, number};
use super::moves::{Loop, margin};
use super::store::{Cell, place};
use super::table::Table;
use super::values::Values;
use super::writer::{SketchWriter, open, put};
use crate::error::Result;
use crate::rule::{Expr, Function, Intervals, Terms};
use crate::syntax::{Binary, Comparison};

#[derive(Clone)]
pub(super) struct Ray {
    /// The move without its innermost loop. It leaves the option that is latest in the table.
    pub latest: Loop,
    /// The fields of the earliest option, and the ends of that loop.
    earliest: Vec<Expr>,
    ends: [Expr; 2],
    /// The conditions within that loop, which are the same for all its turns.
    tests: Vec<Expr>,
    /// How far apart in the table the options are.
    pub stride: i128,
    lasts: Vec<i64>,
}

impl Ray {
    pub fn of(each: &Loop, lasts: &[i64], known: &Intervals) -> Option<Self> {
        let ((at, slot, first, last), fields) = (each.last_range()?, each.lone_heap()?);
        let (mut first, mut last) = (first.clone(), last.clone());
        let known = known.under(&each.clauses[..at]).0;
        // The conditions on the turns become ends of the loop.
        let (of_turns, mut tests): (Vec<_>, Vec<_>) =
            each.clauses[at + 1..].iter().cloned().partition(|test| test.uses(slot));
        let margins = of_turns.iter().map(margin);
        for margin in margins.chain(each.unsure.iter().map(|field| Some(Terms::of(field)))) {
            let (factor, rest) = margin?.split(slot)?;
            let rest = rest.to_expr().filter(|rest| is_total(rest, &known))?;
            let share = || rest.clone().binary(Binary::Divide, int(factor.abs() as i64));
            match factor {
                0 => tests.push(rest.compare(Comparison::AtLeast, int(0))),
                ..0 => last = call(Function::Min, vec![last, share()]),
                _ => {
                    first =
                        call(Function::Max, vec![first, int(0).binary(Binary::Subtract, share())])
                }
            }
        }
        let (first, last) = (&first, &last);
        let mut stride: i128 = 0;
        for (field, &last) in fields.iter().zip(lasts) {
            stride = stride * (i128::from(last) + 1) + Terms::of(field).split(slot)?.0;
        }
        let at_end = |end: &Expr| {
            let field = |field: &Expr| Terms::of(&field.replacing(slot, end)).to_expr();
            fields.iter().map(field).collect::<Option<Vec<_>>>()
        };
        let (low, high) = if stride > 0 { (first, last) } else { (last, first) };
        let (clauses, heaps) = (each.clauses[..at].to_vec(), Some(vec![at_end(high)?]));
        (1..1 << 31).contains(&stride.abs()).then_some(Self {
            latest: Loop { clauses, heaps, unsure: Vec::new(), ..each.clone() },
            tests,
            earliest: at_end(low)?,
            ends: [first.clone(), last.clone()],
            stride: stride.abs(),
            lasts: lasts.to_vec(),
        })
    }

    /// Opens the test that the move has an option. Gives the places of the earliest and the latest.
    fn open(&self, w: &mut SketchWriter) -> Result<[String; 2]> {
        w.clauses(&self.latest.clauses)?;
        open!(w, "if {} <= {}", w.operand(&self.ends[0])?, w.operand(&self.ends[1])?);
        for test in &self.tests {
            open!(w, "if {}", w.condition(test)?);
        }
        let latest = self.latest.lone_heap().unwrap_or_default();
        Ok([
            place(&w.numbers(&self.earliest)?, &self.lasts),
            place(&w.numbers(latest)?, &self.lasts),
        ])
    }

    /// The same, but gives the test that some option is lost.
    pub fn test(&self, w: &mut SketchWriter) -> Result<String> {
        let [earliest, latest] = self.open(w)?;
        Ok(format!("last_lost_{}[{latest}] >= ({earliest})", self.stride))
    }

    /// For one field: how far below the heap the latest option is, if that is the same for all heaps.
    pub fn gap(&self) -> Option<Expr> {
        let [latest] = self.latest.lone_heap()? else { return None };
        let is_alone = !self.latest.clauses.iter().any(Expr::is_loop);
        let gap = Terms::of(&number(0)).with(latest, -1).to_expr()?;
        (self.stride == 1 && is_alone && !gap.uses(0)).then_some(gap)
    }
}

pub(super) fn strides(rays: &[Ray]) -> Vec<i128> {
    let mut strides = Vec::from_iter(rays.iter().map(|ray| ray.stride));
    strides.sort_unstable();
    strides.dedup();
    strides
}

/// Defines `note_lost`, which is to follow each new outcome of the table. Gives the lines that undo it.
pub(super) fn declare(w: &mut SketchWriter, rays: &[Ray]) -> Result<String> {
    let strides = strides(rays);
    if strides.is_empty() {
        return Ok(String::new());
    }
    for stride in &strides {
        let comment = format!("# The last lost state up to each, in steps of {stride}.\n");
        w.include(&(comment + &Cell::Word.declare(&format!("last_lost_{stride}"))));
    }
    w.define("note_lost", "", |w| {
        put!(w, "here = len(table) - 1");
        for stride in &strides {
            put!(w, "before = last_lost_{stride}[here - {stride}] if here >= {stride} else -1");
            put!(w, "last_lost_{stride}.append(here if table[here] == 0 else before)");
        }
        Ok(Vec::new())
    })?;
    Ok(strides.iter().map(|stride| format!("\nlast_lost_{stride}.clear()")).collect())
}

/// Grundy values of one field, whose only move is `ray`. It ends at `gap` below the heap.
pub(super) fn by_latest(
    w: &mut SketchWriter,
    table: &Table,
    ray: &Ray,
    gap: &Expr,
) -> Result<Values> {
    w.include(&table.cell.declare("table"));
    w.include(include_str!("parts/latest.py"));
    let comment =
        "The value of the next heap of the table. Its options are all the heaps of a stretch.";
    let filler = w.define("next_value", comment, |w| {
        let heap = table.fields_at(w, "len(table)").remove(0);
        put!(w, "newest = {heap} - ({})", w.number(gap)?);
        put!(w, "if newest >= 0 and newest < {heap}:\n    note_latest(table[newest], newest)");
        w.scope(|w| ray.open(w).map(|[earliest, _]| put!(w, "return mex_from({earliest})")))?;
        put!(w, "return 0");
        Ok(Vec::new())
    })?;
    let summary = "a table of all heaps, with a tree of the latest heap of each value";
    table.grown_by(w, &filler, "", "table.clear()\nlatest.clear()".into(), summary)
}
