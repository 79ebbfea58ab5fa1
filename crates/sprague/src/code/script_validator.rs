//! The half of an input validator that knows a problem file.
//!
//! Its `judge` takes the number of a subtask, or 0. It reads the items, and has the fixed half
//! check each one's bounds and promises and spell it again.

use super::reading::{Wariness, quoted};
use super::sketch::{self, JUDGE, Language, Streams};
use super::statements::{Role, Statements};
use super::writer::{SketchWriter, open, put};
use crate::error::Result;
use crate::rule::{Expr, Function, Op, Slot};
use crate::script::{Action, Position, Read, Script, Statement, Template, flattened};
use crate::syntax::{Cell, Entry, Promise};

struct Validator<'s> {
    /// The same script with tighter bounds.
    subtasks: &'s [&'s Script],
}

pub(crate) fn script_validator(script: &Script, subtasks: &[&Script]) -> Result<String> {
    let statements = of_input(&script.statements, script);
    let script =
        &Script { statements, derived: Vec::new(), constants: Vec::new(), ..script.clone() };
    super::kinds::check(script)?;
    let mut w = SketchWriter::for_script(script, script.known.clone())?;
    w.define(JUDGE, "Requires the bounds and the promises, and spells the input again.", |w| {
        Statements::write(w, script, &Validator { subtasks }).map(|()| vec!["subtask".into()])
    })?;
    let comment = "An input validator, written by Sprague.";
    sketch::translate(&w.finish(&[]), Language::Cpp, comment, Streams::default())
}

/// The statements that say what a legal input is, as far as that needs no position solved.
fn of_input(statements: &[Statement], script: &Script) -> Vec<Statement> {
    let all = flattened(&script.statements);
    let mut known = Vec::from_iter(all.iter().flat_map(|statement| statement.assigned()));
    known.extend(script.constants.iter().map(|open| open.slot));
    let is_known = |slots: Vec<Slot>| script.sources_of(slots).iter().all(|it| known.contains(it));
    let is_check = |statement: &Statement| match &statement.action {
        Action::Require(test) => is_known(test.free_slots()),
        other => matches!(other, Action::Read(_)),
    };
    let has_check = |it: &Statement| flattened(std::slice::from_ref(it)).into_iter().any(is_check);
    let checks = all.iter().copied().filter(|statement| has_check(statement));
    let needed = checks.flat_map(Statement::expressions).flat_map(Expr::free_slots).collect();
    let needed = script.sources_of(needed);
    let kept = statements.iter().filter_map(|statement| {
        let mut statement = statement.clone();
        let is_kept =
            has_check(&statement) || statement.assigned().iter().any(|it| needed.contains(it));
        let Action::For(each) = &mut statement.action else { return is_kept.then_some(statement) };
        each.body = of_input(&each.body, script);
        (is_kept || !each.body.is_empty()).then_some(statement)
    });
    kept.collect()
}

impl Role for Validator<'_> {
    fn checks_input(&self) -> bool {
        true
    }

    fn read(&self, w: &mut SketchWriter, name: &str, read: &Read, _: Wariness) -> Result<()> {
        // The bounds may speak of the item's own earlier value.
        let (item, mut checks) = (&read.item, bounds(w, read)?);
        checks.extend(promises(w, read)?);
        let lines = item.count.as_ref().filter(|_| read.has_lines());
        let lines = lines.map_or(Ok("-1".to_owned()), |count| held(w, count))?;
        let mut tighter = Vec::new();
        for (number, subtask) in (1..).zip(self.subtasks) {
            let reads =
                flattened(&subtask.statements).into_iter().flat_map(|it| match &it.action {
                    Action::Read(reads) => &reads[..],
                    _ => &[],
                });
            let is_tighter = |it: &&Read| {
                it.item.span == item.span && !it.item.expressions().eq(item.expressions())
            };
            for other in reads.filter(is_tighter) {
                tighter.push((number, bounds(w, other)?));
            }
        }
        w.read(name, read, Wariness::Trusting)?;
        w.lines(&checks.join("\n"));
        for (number, checks) in tighter {
            w.scope(|w| {
                open!(w, "if subtask == {number}");
                w.lines(&checks.join("\n"));
                Ok(())
            })?;
        }
        put!(w, "end_item({lines})");
        Ok(())
    }

    fn check(&self, w: &mut SketchWriter, statement: &Statement) -> Result<()> {
        match &statement.action {
            Action::Require(test) => w.scope(|w| {
                let line = w.rule.sources.locate(statement.span).line;
                put!(w, "require({}, \"the `require` in line {line} is met\")", w.condition(test)?);
                Ok(())
            })?,
            _ => put!(w, "end_read()"),
        }
        Ok(())
    }

    fn prepare(&self, _: &mut SketchWriter) -> Result<()> {
        Ok(())
    }

    fn position(&self, _: &mut SketchWriter, _: &Position, _: &[Statement]) -> Result<usize> {
        Ok(0)
    }

    fn output(&self, _: &mut SketchWriter, _: &Template) -> Result<()> {
        Ok(())
    }
}

/// The present value of `expr`.
fn held(w: &mut SketchWriter, expr: &Expr) -> Result<String> {
    let value = w.number(expr)?.to_string();
    if expr.as_int().is_some() {
        return Ok(value);
    }
    let name = w.local("bound", false);
    put!(w, "{name} = {value}");
    Ok(name)
}

fn bounds(w: &mut SketchWriter, Read { item, .. }: &Read) -> Result<Vec<String>> {
    let (rule, cells) =
        (quoted(&format!("{} is within its bounds", item.name.text)), item.entry.cells());
    let mut checks = Vec::new();
    if let Entry::Word { shortest, longest, .. } = &item.entry {
        checks.push(format!(
            "require_lengths({}, {}, {rule})",
            held(w, shortest)?,
            held(w, longest)?
        ));
    }
    for (column, cell) in cells.iter().enumerate() {
        if let Cell::Number(first, last) = cell {
            let (first, last, width) = (held(w, first)?, held(w, last)?, cells.len());
            checks.push(format!("require_column({column}, {width}, {first}, {last}, {rule})"));
        }
    }
    Ok(checks)
}

fn promises(w: &mut SketchWriter, Read { item, .. }: &Read) -> Result<Vec<String>> {
    let rule = |promise: &str| quoted(&format!("{} keeps the promise `{promise}`", item.name.text));
    let mut checks = Vec::new();
    if let Some(total) = &item.total {
        let (item, total) = (item.span.start, held(w, total)?);
        checks.push(format!("require_total({item}, {total}, {})", rule("total")));
    }
    for promise in item.promises.iter().filter(|&&promise| promise != Promise::Lines) {
        let (name, rule) = (promise.name(), rule(promise.name()));
        // The promises of one word or tuple speak of its numbers.
        let width = match &item.entry {
            _ if item.count.is_none() => "1".to_owned(),
            Entry::Row(width, _) => held(w, width)?,
            entry => entry.cells().len().to_string(),
        };
        checks.push(match (promise, item.entry.cells()) {
            (Promise::Tree, [Cell::Number(a, b), Cell::Number(c, d)]) => {
                let first = held(w, &a.clone().with(Op::Call(Function::Min), c.clone()))?;
                let last = held(w, &b.clone().with(Op::Call(Function::Max), d.clone()))?;
                format!("require_tree({first}, {last}, {rule})")
            }
            _ => format!("require_promise(\"{name}\", {width}, {rule})"),
        });
    }
    Ok(checks)
}
