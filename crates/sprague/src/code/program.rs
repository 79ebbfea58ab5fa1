//! The part of a program that judges a script's positions.

use super::best_move::MoveSearch;
use super::combine::{Combination, NIM_SUM};
use super::expression::{Phrase, Precedence};
use super::heaps::{Leaf, Listed, fixed_states};
use super::statements::{Role, Statements, write_template};
use super::values::Values;
use super::writer::{Routine, SketchWriter, open, put};
use crate::error::{Error, Result};
use crate::message::say;
use crate::rule::Expr;
use crate::script::{Action, Heaps, Position, Script, Statement, Template, flattened};

/// Everything that was decided about a program.
pub(super) struct Program<'a> {
    pub script: &'a Script,
    pub values: &'a Values,
    pub combination: &'a Combination,
    pub search: Option<MoveSearch>,
    /// The largest value of each given field that the program answers for, where it tests that.
    pub lasts: Option<Vec<i64>>,
    /// The most numbers of heaps, where more would get a wrong or an untested answer.
    pub most_numbers: Option<i64>,
    /// Whether a case may be won without a move, as in misère play.
    pub wins_at_the_end: bool,
    /// Tells whether a heap has a move, where the search for a move cannot tell.
    pub has_move: Option<Routine>,
}

impl Role for Program<'_> {
    fn prepare(&self, w: &mut SketchWriter) -> Result<()> {
        let Some(constants) = self.kept_for() else {
            let is_once = self
                .script
                .most_turns(&self.script.statements, &|it| matches!(it, Action::Prepare))
                <= 1;
            w.lines(if is_once && self.values.starts_ready { "" } else { &self.values.setup });
            return Ok(());
        };
        let (lists, numbers): (Vec<_>, Vec<_>) =
            constants.iter().partition(|each| !each.is_number());
        let numbers = numbers.iter().map(|each| w.variable(each)).collect::<Result<Vec<_>>>()?;
        let mut all = format!("[{}]", numbers.join(", "));
        for list in lists {
            all = format!("joined({all}, packed({}))", w.variable(list)?);
        }
        put!(
            w,
            "# The values are kept for as long as the constants stay the same.\nconstants = {all}"
        );
        w.scope(|w| {
            open!(w, "if order_of(constants, last_constants) != 0");
            put!(w, "last_constants = constants\n{}", self.values.setup);
            Ok(())
        })
    }

    fn position(
        &self,
        w: &mut SketchWriter,
        position: &Position,
        _: &[Statement],
    ) -> Result<usize> {
        let in_loop = self.script.statements.iter().any(|it| matches!(it.action, Action::For(_)));
        let give_up = |w: &mut SketchWriter, cause: &str| match self.script.flags {
            Some(_) => put!(
                w,
                "write(\"no answer: {cause}\\n\")\n{}",
                if in_loop { "continue" } else { "return" }
            ),
            None => put!(w, "give_up(\"no answer: {cause}\")"),
        };
        self.judge(w, position, &give_up)?;
        let Some(search) = self.search.as_ref().filter(|_| position.needs_moves()) else {
            return Ok(0);
        };
        search.declare(w, position, self.wins_at_the_end || self.script.flags.is_none());
        w.scope(|w| {
            open!(w, "if is_won");
            let listed = search.search(w, self, position)?;
            if self.values.basis.is_checked() {
                let found = if position.uses(position.results.count) {
                    "winning_count"
                } else {
                    "len(best)"
                };
                let goes_on = self
                    .has_a_move(w, &listed)?
                    .map_or(String::new(), |test| format!(" and {test}"));
                open!(w, "if {found} == 0{goes_on}");
                give_up(w, "the law fails here");
            }
            Ok(())
        })?;
        Ok(0)
    }

    fn output(&self, w: &mut SketchWriter, text: &Template) -> Result<()> {
        write_template(w, text)
    }
}

type GiveUp<'g> = &'g dyn Fn(&mut SketchWriter, &str);

impl Program<'_> {
    pub fn write(&self, w: &mut SketchWriter) -> Result<()> {
        w.define("main", "", |w| self.statements(w, self).map(|()| Vec::new())).map(drop)
    }

    pub fn statements(&self, w: &mut SketchWriter, role: &dyn Role) -> Result<()> {
        if self.kept_for().is_some() {
            put!(w, "last_constants = []");
        }
        Statements::write(w, self.script, role)
    }

    /// The constants that change from case to case, if they are few enough to compare each time.
    fn kept_for(&self) -> Option<Vec<Expr>> {
        let (script, all) = (self.script, flattened(&self.script.statements));
        let is_prepare = |statement: &&Statement| matches!(statement.action, Action::Prepare);
        let outer = script.statements.iter().map(|it| flattened(std::slice::from_ref(it)));
        let within = { outer }.find(|inner| inner.iter().any(is_prepare))?;
        let assigned = Vec::from_iter(within.iter().flat_map(|statement| statement.assigned()));
        let changing =
            script.rule_constants().into_iter().filter(|open| assigned.contains(&open.slot));
        let changing = Vec::from_iter(
            changing.map(|open| Expr::var(open.slot, open.depth, Default::default())),
        );
        let is_short = |each: &Expr| {
            each.is_number() || (each.depth == Some(1) && script.known.length(each) <= 1000)
        };
        let is_alone = all.into_iter().filter(is_prepare).count() == 1;
        (self.values.forgets && is_alone && !changing.is_empty() && changing.iter().all(is_short))
            .then_some(changing)
    }

    /// Sets `is_won`, and the other results that take no move.
    pub fn judge(&self, w: &mut SketchWriter, position: &Position, give_up: GiveUp) -> Result<()> {
        let (values, combination, results) = (self.values, self.combination, position.results);
        self.check_bounds(w, give_up)?;
        let states =
            fixed_states(&position.heaps).filter(|states| values.is_whole || states.len() == 1);
        let needs_sum = position.needs_moves() || position.uses(results.grundy);
        let mut whole = None;
        if let Some(inputs) = &values.inputs {
            whole = Some(w.numbers(inputs)?);
        } else if let Some(states) = &states {
            let fields = states.iter().map(|state| w.state(state, !values.starts_only));
            whole = Some(fields.collect::<Result<Vec<_>>>()?.concat());
        }
        let knows_length = position.uses(results.length) && values.length == Some("CALL");
        if position.uses(results.length) {
            let length = whole.as_ref().and_then(|fields| values.length_of(fields));
            let length = length.ok_or_else(|| Error::fixed_limit(say::length_of_any_heaps()))?;
            put!(w, "length = {length}");
            w.slots.insert(results.length, "length".into());
        }
        match (&whole, combination.lone) {
            (_, Some(lone)) if knows_length && !needs_sum => {
                put!(
                    w,
                    "is_won = {}",
                    lone.replace("VALUE", &values.reading.replace("CALL", "length"))
                )
            }
            (Some(fields), Some(lone)) if !needs_sum => {
                put!(w, "is_won = {}", self.filled(lone, fields))
            }
            _ => {
                w.lines(combination.start);
                match &whole {
                    Some(fields) => w.lines(&self.filled(combination.add, fields)),
                    None => self.add_up(w, &position.heaps)?,
                }
                if let Some((fails, bound)) = combination.limit {
                    w.scope(|w| {
                        open!(w, "if {fails}");
                        give_up(w, &format!("this program needs that {}", bound().english()));
                        Ok(())
                    })?;
                }
                put!(w, "is_won = {}", combination.is_won);
            }
        }
        let truth = |text: &str, precedence| Phrase(text.to_owned(), precedence);
        let (drawn, lost) = match combination.is_drawn {
            Some(test) => {
                put!(w, "is_drawn = {test}");
                ("is_drawn", "not is_won and not is_drawn")
            }
            None => ("False", "not is_won"),
        };
        w.truths.extend([
            (results.won, truth("is_won", Precedence::Atom)),
            (results.drawn, truth(drawn, Precedence::Atom)),
        ]);
        w.truths.insert(results.lost, truth(lost, Precedence::And));
        if position.uses(results.grundy) {
            match (values.draws, &w.rule.goal) {
                (Some(_), _) => {
                    put!(w, "if endless > 0:\n    give_up(\"the position has no Grundy value\")")
                }
                (_, Some(_)) => {
                    put!(w, "if hot > 0:\n    give_up(\"the position has no Grundy value\")")
                }
                _ => {}
            }
            w.slots.insert(results.grundy, "nim_sum".into());
        }
        if position.uses(results.heaps) {
            // The variable that held them may change before they are used.
            let in_a_list =
                [position.heaps.clone(), vec![Heaps::Under(Vec::new(), Vec::new())]].concat();
            let listed = w.listed(&in_a_list, false)?;
            w.slots.insert(results.heaps, listed.name);
        }
        Ok(())
    }

    /// A piece of the combination, for the heap with these fields.
    pub fn filled(&self, piece: &str, fields: &[String]) -> String {
        let call = self.values.routine.call(fields);
        let filled = piece.split("VALUE").map(|part| part.replace("CALL", &call));
        let lines = filled.collect::<Vec<_>>().join(&self.values.of(fields));
        match lines.strip_prefix("int(").and_then(|test| test.strip_suffix(") != 0")) {
            Some(test) => test.to_owned(),
            None => lines,
        }
    }

    fn add_up(&self, w: &mut SketchWriter, heaps: &[Heaps]) -> Result<()> {
        let (values, add) = (self.values, self.combination.add);
        w.each_leaf(heaps, !values.starts_only, values.ranges.is_some(), &mut |w, leaf| {
            let (fields, times) = match leaf {
                Leaf::Equal(fields, times) => (fields, times),
                Leaf::Range(first, last) => {
                    let (first, last) = (w.operand(first)?, w.operand(last)?);
                    put!(w, "if {first} <= {last}:\n    nim_sum ^= xor_up_to({last}) ^ xor_up_to({first} - 1)");
                    return Ok(());
                }
            };
            match times {
                None => {}
                Some(times) if add == NIM_SUM.add => open!(w, "if {times} % 2 == 1"),
                Some(times) if values.is_monoid => open!(w, "for {} in range(0, {times})", w.local("copy", false)),
                Some(times) => {
                    put!(w, "# Of many equal heaps, two or three do as much as all.");
                    open!(w, "for {} in range(0, min({times}, 2 + {times} % 2))", w.local("copy", false));
                }
            }
            w.lines(&self.filled(add, &fields));
            Ok(())
        })
    }

    /// The truth that some heap has a move, if the program can tell.
    pub fn has_a_move(
        &self,
        w: &mut SketchWriter,
        listed: &Listed,
    ) -> Result<Option<&'static str>> {
        let Some(has_move) = &self.has_move else { return Ok(None) };
        put!(w, "# In misere play, a player who has no move has won.\ncan_move = False");
        w.scope(|w| {
            let fields = w.each_listed(listed)?;
            put!(w, "can_move = can_move or {}", has_move.call(&fields));
            Ok(Some("can_move"))
        })
    }

    /// Flags may leave bounds open, so their programs test those that they need.
    fn check_bounds(&self, w: &mut SketchWriter, give_up: GiveUp) -> Result<()> {
        let Some(flags) = &self.script.flags else { return Ok(()) };
        let numbers = w.slots[&flags.numbers].clone();
        if let Some(most) = self.most_numbers {
            w.scope(|w| {
                open!(w, "if len({numbers}) > {most}");
                give_up(w, "there are more heaps than this program allows");
                Ok(())
            })?;
        }
        let Some(lasts) = &self.lasts else { return Ok(()) };
        w.scope(|w| {
            if lasts.iter().all(|last| *last == lasts[0]) {
                open!(w, "if largest_of({numbers}) > {}", lasts[0]);
            } else {
                let last =
                    format!("{}[i % {}]", w.table("lasts", format!("{lasts:?}")), lasts.len());
                put!(w, "fits = True\nfor i in range(0, len({numbers})):");
                put!(w, "    fits = fits and {numbers}[i] <= {last}");
                open!(w, "if not fits");
            }
            give_up(w, "a heap is larger than this program allows");
            Ok(())
        })
    }
}
