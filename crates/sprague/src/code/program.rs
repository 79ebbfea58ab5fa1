//! The functions that read a problem's cases and answer them.

use super::best_move::MoveSearch;
use super::cases::{READ_COUNT, count_heaps, each_heap, read_case, write_template};
use super::combine::Combination;
use super::values::Values;
use super::writer::{Routine, SketchWriter, open, put};
use crate::error::Result;
use crate::format::Problem;

/// Everything that was decided about a program.
pub(super) struct Program<'a> {
    pub problem: &'a Problem,
    pub values: &'a Values,
    pub combination: &'a Combination,
    pub search: Option<MoveSearch>,
    /// The largest value of each given field that the program answers for, where it has one.
    pub lasts: Option<Vec<i64>>,
    /// The most numbers in `heaps`, where more would get a wrong or an untested answer.
    pub most_numbers: Option<i64>,
    /// Whether a case may be won without a move, as in misère play.
    pub wins_at_the_end: bool,
    /// Tells that no heap has a move, where the search for a move cannot tell.
    pub is_over: Option<Routine>,
}

impl Program<'_> {
    pub fn write(&self, w: &mut SketchWriter) -> Result<()> {
        let solve = w.define("solve", "Writes the answer to one case.", |w| self.solve(w))?;
        let main = |w: &mut SketchWriter| {
            self.each_case(w, |w, excess| {
                put!(w, "write(\"no answer: {excess} than this program allows\\n\")");
                put!(w, "{}", if self.problem.cases.is_some() { "continue" } else { "return" });
            })?;
            put!(w, "{}", solve.call(&["heaps"]));
            Ok(Vec::new())
        };
        w.define("main", "", main).map(drop)
    }

    /// Adds up the values of the heaps.
    pub fn add_up(&self, w: &mut SketchWriter) -> Result<()> {
        let Problem { won, lost, variables, .. } = self.problem;
        if w.rule.given().is_some() || won.uses(variables.count) || lost.uses(variables.count) {
            count_heaps(w, self.problem);
        }
        w.lines(self.combination.start);
        w.scope(|w| {
            let fields = each_heap(w, !self.values.starts_only)?;
            w.lines(&self.combination.add.replace("VALUE", &self.values.of(&fields)));
            Ok(())
        })
    }

    /// Opens a loop over the heaps to move in. Gives their fields, and the lines that set `target`.
    pub fn each_heap_to_move(&self, w: &mut SketchWriter) -> Result<(Vec<String>, String)> {
        let fields = each_heap(w, true)?;
        if w.rule.given().is_none() {
            put!(w, "i = 0");
        }
        let set_target = self.combination.target.replace("VALUE", &self.values.of(&fields));
        Ok((fields, set_target))
    }

    fn solve(&self, w: &mut SketchWriter) -> Result<Vec<String>> {
        let (problem, combination) = (self.problem, self.combination);
        self.add_up(w)?;
        if let Some((fails, bound)) = combination.limit {
            put!(
                w,
                "if {fails}:\n    write(\"no answer: this program needs that {bound}\\n\")\n    return"
            );
        }
        w.scope(|w| {
            open!(w, "if {}", combination.is_lost);
            write_template(w, &problem.lost)?;
            put!(w, "return");
            Ok(())
        })?;
        if let Some(search) = &self.search {
            search.declare(w, problem, self.wins_at_the_end);
            put!(
                w,
                "# Of two winning moves, the one with the lesser rank is preferred.\nbest = []"
            );
            w.lines(combination.before_moves);
            w.scope(|w| {
                let (fields, set_target) = self.each_heap_to_move(w)?;
                search.search(w, problem, self.values, &fields, &set_target);
                Ok(())
            })?;
            if self.values.basis.is_checked() {
                let goes_on =
                    self.is_over.iter().map(|test| format!(" and not {}", test.call(&["heaps"])));
                put!(w, "if len(best) == 0{}:", goes_on.collect::<String>());
                put!(w, "    write(\"no answer: the law fails here\\n\")\n    return");
            }
        }
        write_template(w, &problem.won)?;
        Ok(vec!["heaps: list".into()])
    }

    /// Opens the loop over the cases, and reads one. `give_up` is for a case beyond the bounds.
    pub fn each_case(
        &self,
        w: &mut SketchWriter,
        give_up: impl Fn(&mut SketchWriter, &str),
    ) -> Result<()> {
        let (problem, setup) = (self.problem, &self.values.setup);
        let is_for_each_case = problem.rule_varies() || self.values.is_setup_by_case;
        if !is_for_each_case {
            w.lines(setup);
        }
        if problem.cases.is_some() {
            put!(w, "cases = {READ_COUNT}");
            open!(w, "for number in range(0, cases)");
        }
        read_case(w, problem)?;
        if let Some(most) = self.most_numbers {
            w.scope(|w| {
                open!(w, "if len(heaps) > {most}");
                give_up(w, "there are more heaps");
                Ok(())
            })?;
        }
        if let Some(lasts) = &self.lasts {
            w.scope(|w| {
                if lasts.iter().all(|last| *last == lasts[0]) {
                    open!(w, "if largest_of(heaps) > {}", lasts[0]);
                } else {
                    let last = format!("{}[i % {}]", w.table(format!("{lasts:?}")), lasts.len());
                    put!(w, "fits = True\nfor i in range(0, len(heaps)):");
                    put!(w, "    fits = fits and heaps[i] <= {last}");
                    open!(w, "if not fits");
                }
                give_up(w, "a heap is larger");
                Ok(())
            })?;
        }
        if is_for_each_case {
            w.lines(setup);
        }
        Ok(())
    }
}
