//! The functions that read a problem's cases and answer them.

use super::best_move::MoveSearch;
use super::combine::Combination;
use super::values::Values;
use super::writer::{Routine, Writer, open, put};
use crate::error::Result;
use crate::format::{Piece, Problem, Step, Template};
use crate::rule::{Expr, Layout};

/// Everything that was decided about a program.
pub(super) struct Program<'a> {
    pub problem: &'a Problem,
    pub values: &'a Values,
    pub combination: &'a Combination,
    pub search: Option<MoveSearch>,
    /// The largest value of each given field that the program answers for, where it has one.
    pub lasts: Option<Vec<i64>>,
}

impl Program<'_> {
    pub fn write(&self, w: &mut Writer) -> Result<()> {
        let solve = w.define("solve", "Writes the answer to one case.", |w| self.solve(w))?;
        w.define("main", "", |w| self.main(w, &solve)).map(drop)
    }

    fn solve(&self, w: &mut Writer) -> Result<Vec<String>> {
        let (problem, combination) = (self.problem, self.combination);
        w.slots.insert(problem.variables.count, "count".into());
        if w.rule.given().is_some()
            || [&problem.won, &problem.lost].iter().any(|each| each.uses(problem.variables.count))
        {
            put!(w, "count = len(heaps){}", self.per_heap("//"));
        }
        w.lines(combination.start);
        w.scope(|w| {
            let fields = self.each_heap(w)?;
            w.lines(&combination.add.replace("VALUE", &self.values.of(&fields)));
            Ok(())
        })?;
        if let Some((fails, bound)) = combination.limit {
            put!(
                w,
                "if {fails}:\n    write(\"no answer: this program needs that {bound}\\n\")\n    return"
            );
        }
        w.scope(|w| {
            open!(w, "if {}", combination.is_lost);
            answer(w, &problem.lost)?;
            put!(w, "return");
            Ok(())
        })?;
        if let Some(search) = &self.search {
            search.declare(w, problem);
            w.lines(combination.before_moves);
            w.scope(|w| {
                let fields = self.each_heap(w)?;
                if w.rule.given().is_none() {
                    put!(w, "i = 0");
                }
                let set_target = combination.target.replace("VALUE", &self.values.of(&fields));
                search.search(w, problem, self.values, &fields, &set_target);
                Ok(())
            })?;
            if self.values.basis.is_checked() {
                put!(
                    w,
                    "if len(best) == 0:\n    write(\"no answer: the law fails here\\n\")\n    return"
                );
            }
        }
        answer(w, &problem.won)?;
        Ok(vec!["heaps: list".into()])
    }

    /// ` * 2` or the like, for heaps of several fields.
    fn per_heap(&self, operator: &str) -> String {
        let given = self.problem.rule.given().filter(|&given| given > 1);
        given.map_or(String::new(), |given| format!(" {operator} {given}"))
    }

    /// Opens a loop over the heaps, and names the fields of each.
    fn each_heap(&self, w: &mut Writer) -> Result<Vec<String>> {
        let Layout::Fields { given, defaults } = &w.rule.layout else {
            return Ok(vec!["heaps".to_owned()]);
        };
        open!(w, "for i in range(0, count)");
        let mut fields = w.bind_fields(*given);
        for (place, field) in fields.iter().enumerate() {
            let offset = if place == 0 { String::new() } else { format!(" + {place}") };
            put!(w, "{field} = heaps[i{}{offset}]", self.per_heap("*"));
        }
        for default in defaults.iter().filter(|_| !self.values.starts_only) {
            let (value, field) = (w.number(default)?, w.bind(fields.len(), false));
            put!(w, "{field} = {value}");
            fields.push(field);
        }
        Ok(fields)
    }

    fn main(&self, w: &mut Writer, solve: &Routine) -> Result<Vec<String>> {
        let (problem, setup) = (self.problem, &self.values.setup);
        let is_for_each_case = problem.rule_varies() || setup.contains("heaps");
        if !is_for_each_case {
            w.lines(setup);
        }
        if problem.cases.is_some() {
            put!(w, "cases = read_int()");
            open!(w, "for number in range(0, cases)");
        }
        self.read_case(w)?;
        if let Some(lasts) = &self.lasts {
            if lasts.iter().all(|last| *last == lasts[0]) {
                put!(w, "if largest_of(heaps) > {}:", lasts[0]);
            } else {
                let last = format!("{}[i % {}]", w.table(format!("{lasts:?}")), lasts.len());
                put!(w, "fits = True\nfor i in range(0, len(heaps)):");
                put!(w, "    fits = fits and heaps[i] <= {last}\nif not fits:");
            }
            put!(w, "    write(\"no answer: a heap is larger than this program allows\\n\")");
            put!(w, "    {}", if problem.cases.is_some() { "continue" } else { "return" });
        }
        if is_for_each_case {
            w.lines(setup);
        }
        put!(w, "{}", solve.call(&["heaps"]));
        Ok(Vec::new())
    }

    fn read_case(&self, w: &mut Writer) -> Result<()> {
        w.slots.insert(self.problem.variables.count, "count".into());
        let mut has_fields = false;
        for step in &self.problem.reading {
            match step {
                Step::Number { slot, offset: 0 } => put!(w, "{} = read_int()", w.slots[slot]),
                Step::Number { slot, offset } => {
                    put!(w, "{} = read_int() - ({offset})", w.slots[slot])
                }
                Step::Length(slot) => put!(w, "{}_length = read_int()", w.slots[slot]),
                Step::Items { slot, length } => {
                    let name = w.slots[slot].clone();
                    let length = match length {
                        Some(length) => w.number(length)?.to_string(),
                        None => format!("{name}_length"),
                    };
                    put!(w, "{name} = read_ints({length})");
                }
                Step::Field { all: 1, .. } => put!(w, "heaps = [read_int()]"),
                Step::Field { place, all } => {
                    if !std::mem::replace(&mut has_fields, true) {
                        put!(w, "heaps = [0] * {all}");
                    }
                    put!(w, "heaps[{place}] = read_int()");
                }
                Step::Skip(count) => put!(w, "read_ints({})", w.number(count)?),
            }
        }
        Ok(())
    }
}

/// Writes a template and a line end.
fn answer(w: &mut Writer, template: &Template) -> Result<()> {
    let mut text = String::new();
    for piece in &template.0 {
        match piece {
            Piece::Text(more) => text += more,
            Piece::Value(value) => {
                write_text(w, &std::mem::take(&mut text));
                write_value(w, value)?;
            }
        }
    }
    write_text(w, &if text.ends_with('\n') { text } else { text + "\n" });
    Ok(())
}

fn write_text(w: &mut Writer, text: &str) {
    let escapes = [('\\', "\\\\"), ('"', "\\\""), ('\n', "\\n"), ('\t', "\\t")];
    let escaped = escapes.iter().fold(text.to_owned(), |text, (from, to)| text.replace(*from, to));
    if !text.is_empty() {
        put!(w, "write(\"{escaped}\")");
    }
}

fn write_value(w: &mut Writer, value: &Expr) -> Result<()> {
    match value.is_number() {
        true => put!(w, "write_int({})", w.number(value)?),
        false => put!(w, "write_all({})", w.list(value)?),
    }
    Ok(())
}
