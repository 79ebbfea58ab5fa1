//! The half of an input validator that knows the format.
//!
//! Its `judge` takes the number of a subtask, or 0. It reads the input's numbers, requires their
//! bounds, and writes the input again as it should be spelt.

use super::cases::{count_heaps, each_heap, for_problem, read_case};
use super::evaluation::{goal_test, validity_test};
use super::reading::quoted;
use super::sketch::{self, JUDGE, Language};
use super::statements::write_template;
use super::writer::{SketchWriter, open, put};
use crate::error::Result;
use crate::format::{Bounds, Problem};

/// `subtasks` are the same problem with tighter bounds.
pub(crate) fn validator(problem: &Problem, subtasks: &[&Problem]) -> Result<String> {
    let mut w = for_problem(problem);
    let (is_goal, is_valid) = (goal_test(&mut w)?, validity_test(&mut w)?);
    w.define(JUDGE, "Requires the bounds, and writes the input as it should be spelt.", |w| {
        if problem.cases.is_some() {
            put!(w, "cases = read_int()");
            for_each_subtask(w, problem, subtasks, |w, problem| match &problem.cases {
                Some(bounds) => require_within(w, "cases", bounds, "the number of cases"),
                None => Ok(()),
            })?;
            put!(w, "write_int(cases)\nwrite(\"\\n\")");
            open!(w, "for number in range(0, cases)");
        }
        read_case(w, problem)?;
        count_heaps(w, problem);
        if let Some(given @ 2..) = problem.rule.given() {
            put!(w, "require(len(heaps) % {given} == 0, \"each heap has {given} numbers\")");
        }
        for_each_subtask(w, problem, subtasks, require_case)?;
        if let Some(sorting) = problem.sorting {
            w.scope(|w| {
                open!(w, "for i in range(1, len(heaps))");
                let (sign, name) = (sorting.sign(), sorting.name);
                put!(w, "require(heaps[i - 1] {sign} heaps[i], \"the items are {name}\")");
                Ok(())
            })?;
        }
        if let Some(is_valid) = &is_valid {
            w.scope(|w| {
                let fields = each_heap(w, true)?;
                put!(w, "require({}, \"every heap is a valid state\")", is_valid.call(&fields));
                Ok(())
            })?;
        }
        if let Some(is_goal) = &is_goal {
            w.scope(|w| {
                let fields = each_heap(w, true)?;
                put!(w, "require(not {}, \"no heap starts at the goal\")", is_goal.call(&fields));
                Ok(())
            })?;
        }
        write_template(w, &problem.case.as_lines())?;
        Ok(vec!["subtask".into()])
    })?;
    sketch::translate(
        &w.finish(&[]),
        Language::Cpp,
        "An input validator, written by Sprague.",
        sketch::Streams::default(),
    )
}

/// Writes `require` for the whole problem, and then for the subtask that is asked about.
fn for_each_subtask<'a>(
    w: &mut SketchWriter<'a>,
    whole: &'a Problem,
    subtasks: &[&'a Problem],
    require: impl Fn(&mut SketchWriter, &Problem) -> Result<()>,
) -> Result<()> {
    require(w, whole)?;
    for (number, subtask) in (1..).zip(subtasks) {
        // Its bounds are expressions of its own reading of the rule, which has the same constants.
        w.rule = &subtask.rule;
        w.scope(|w| {
            w.known = subtask.known.clone();
            open!(w, "if subtask == {number}");
            require(w, subtask)
        })?;
    }
    w.rule = &whole.rule;
    Ok(())
}

fn require_case(w: &mut SketchWriter, problem: &Problem) -> Result<()> {
    for each in &problem.varied {
        let (name, variable) = (&each.name, w.slots[&each.slot].clone());
        let Some(items) = &each.items else {
            require_within(w, &variable, &each.values, name)?;
            continue;
        };
        require_within(w, &format!("len({variable})"), items, &format!("the length of {name}"))?;
        let rule = quoted(&format!("the items of {name} are distinct"));
        put!(w, "require(are_distinct({variable}), {rule})");
        w.scope(|w| {
            open!(w, "for member in {variable}");
            require_within(w, "member", &each.values, &format!("each item of {name}"))
        })?;
    }
    if let Some(bounds) = &problem.heaps {
        require_within(w, "count", bounds, "the number of heaps")?;
    }
    for (place, bounds) in problem.sizes.iter().enumerate() {
        w.scope(|w| {
            open!(w, "for i in range({place}, len(heaps), {})", problem.sizes.len());
            put!(w, "require(heaps[i] >= 0, \"no size is negative\")");
            require_within(w, "heaps[i]", bounds, "each size")
        })?;
    }
    Ok(())
}

fn require_within(w: &mut SketchWriter, number: &str, bounds: &Bounds, what: &str) -> Result<()> {
    let (first, last) = (w.number(&bounds.first)?, w.number(&bounds.last)?);
    let rule = quoted(&format!("{what} is within its bounds"));
    put!(w, "require(({first}) <= {number} and {number} <= ({last}), {rule})");
    Ok(())
}
