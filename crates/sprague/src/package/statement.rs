//! A problem's statement in TeX, from its rule and its format.

use super::Group;
use super::{escape, script_statement};
use crate::format::{Bounds, Piece, Problem, Task, Template, Variables};
use crate::game::Game;
use crate::rule::{Expr, Op, Rule};
use crate::solver::Prefer;

pub(super) fn tex(game: &Game, name: &str, task: &Task, subtasks: &[Group]) -> String {
    // Kattis lists the problem under the name in this comment, which is no TeX.
    let plain_name = name.replace(|c: char| c.is_control() || c.is_whitespace(), " ");
    let heading = format!("\\problemname{{{}}}", escape::tex(name));
    let mut parts = vec![format!("{heading}\n%% plainproblemname: {plain_name}")];
    let (story, input, output) = match task {
        Task::Flags(_, problem) => {
            let story = story(game, &problem.rule, &game.title(), "Who wins?");
            (story, input(problem), output(problem))
        }
        Task::File(script) => {
            let names = Vec::from_iter(script.rule_constants().iter().map(|it| typed(&it.name)));
            let end = match names.join(", ") {
                names if names.is_empty() => names,
                names => format!("The input sets {names} anew."),
            };
            let story = story(game, &script.rule, &game.title(), &end);
            (story, script_statement::input(script), script_statement::output(script))
        }
    };
    parts.extend(story);
    parts.push("\\section*{Input}".to_owned());
    parts.extend(input);
    parts.push("\\section*{Output}".to_owned());
    parts.extend(output);
    if !subtasks.is_empty() {
        parts.push("\\section*{Scoring}".to_owned());
        parts.push("A subtask gives its points if all its tests are passed.".to_owned());
        parts.push(list((1..).zip(subtasks).map(|(number, Group { points, title, .. })| {
            let bounds = if title.is_empty() { "no further bounds".into() } else { typed(title) };
            format!("Subtask {number} ({points} points): {bounds}.")
        })));
    }
    parts.join("\n\n") + "\n"
}

fn story(game: &Game, rule: &Rule, text: &str, question: &str) -> [String; 3] {
    let fields = typed(&game.given_fields().unwrap_or(rule.field_names()).join(", "));
    let position = match rule.given() {
        None => format!("A position is a row of numbers, {fields}. A turn changes it"),
        Some(1) => {
            format!("A position consists of heaps. A turn changes one heap, of size {fields},")
        }
        Some(_) => format!(
            "A position consists of heaps, each given by the numbers {fields}. A turn changes one heap"
        ),
    };
    let end = match (&rule.goal, rule.misere) {
        (Some(_), _) => {
            "A player who makes a heap that meets the \\texttt{goal} wins at once. \
             Otherwise the player who cannot move loses."
        }
        (None, true) => "The player who cannot move wins.",
        (None, false) => "The player who cannot move loses.",
    };
    let draws = if rule.draws { " Play that never ends is a draw." } else { "" };
    [
        format!("Two players take turns. {position} by this rule:"),
        block(text),
        format!("{} {end}{draws} Both play as well as they can. {question}", legend(game))
            .trim()
            .to_owned(),
    ]
}

/// What the rule's words mean, for those that it has.
fn legend(game: &Game) -> String {
    let meanings = [
        (
            "take",
            "\\texttt{take} lists the amounts that may be removed: at least 1, and at most the heap.",
        ),
        (
            "move",
            "\\texttt{move} lists what may be left, which holds no negative number. Square brackets hold separate heaps.",
        ),
        (
            "octal",
            "Digit $k$ after the point of the \\texttt{octal} code says what may be left after taking $k$ stones. It is a sum of 1 (nothing), 2 (one heap), 4 (two heaps) and 8 (three heaps). Digits in parentheses repeat for ever.",
        ),
        ("..", "\\texttt{a..b} includes both ends."),
        ("/", "Division rounds down."),
    ];
    let code = game.text().lines().filter_map(|line| line.split('#').next()).collect::<String>();
    let used = meanings.iter().filter(|(word, _)| code.contains(word));
    used.map(|(_, meaning)| *meaning).collect::<Vec<_>>().join("\n")
}

fn input(problem: &Problem) -> Vec<String> {
    let within =
        |bounds: &Bounds| match [&bounds.first, &bounds.last].map(|end| spelt(problem, end)) {
            [first, last] if first == last => typed(&first),
            [first, last] => format!("from {} to {}", typed(&first), typed(&last)),
        };
    let lead = match &problem.cases {
        Some(cases) => {
            format!("The first line holds the number of cases, {}. Each case is", within(cases))
        }
        None => "The input is".to_owned(),
    };
    let counted = if problem.rule.given().is_some() { "heaps" } else { "items in the row" };
    let mut facts = Vec::new();
    facts.extend(problem.heaps.iter().map(|bounds| {
        format!("The number of {counted}, \\texttt{{count}}, is {}.", within(bounds))
    }));
    facts.push(
        "\\texttt{heaps} is all their numbers in order, with spaces between them.".to_owned(),
    );
    for (field, bounds) in problem.rule.field_names().iter().zip(&problem.sizes) {
        let each = if problem.rule.given().is_some() { "Each" } else { "Each item of" };
        facts.push(format!("{each} {} is {}.", typed(field), within(bounds)));
    }
    facts.extend(problem.sorting.map(|sorting| format!("The items are {}.", sorting.name)));
    for each in &problem.varied {
        let (name, values) = (typed(&each.name), within(&each.values));
        let bounds = match &each.items {
            Some(items) => {
                format!("distinct numbers, each {values}. Their count is {}", within(items))
            }
            None => values,
        };
        facts.push(format!("{name} takes the place of its value in the rule. It is {bounds}."));
    }
    vec![
        format!("{lead} written as follows, with a value for each pair of braces."),
        shown(problem, &problem.case),
        list(facts),
    ]
}

fn output(problem: &Problem) -> Vec<String> {
    let lead = if problem.cases.is_some() { "For each case: if" } else { "If" };
    let mut parts = vec![
        format!("{lead} the player who moves first loses, print"),
        shown(problem, &problem.lost),
        "Otherwise print".to_owned(),
        shown(problem, &problem.won),
    ];
    if !problem.shows_move() {
        return parts;
    }
    let Variables { heap, from, take, to, .. } = problem.variables;
    let meanings = [
        (heap, "\\texttt{heap} is the heap to move in, counted from 1."),
        (from, "\\texttt{from} is that heap before the move."),
        (take, "\\texttt{take} is how much the move lowers the sum of the position's numbers."),
        (
            to,
            "\\texttt{to} is what the move leaves of the heap. Several heaps stand in rising order.",
        ),
    ];
    let used = meanings.into_iter().filter(|(slot, _)| problem.won.uses(*slot));
    parts.push("This shows a winning first move.".to_owned());
    parts.push(list(used.map(|(_, meaning)| meaning.to_owned())));
    parts.push(choice(problem.any_move, problem.prefer).to_owned());
    parts
}

pub(super) fn choice(any_move: bool, prefer: Prefer) -> &'static str {
    match prefer {
        _ if any_move => "Any winning move is accepted.",
        Prefer::Smallest => {
            "Of the winning moves, show the one that takes the least. Ties go to the first heap, \
             and then to the result that comes first in lexicographic order."
        }
        _ => {
            "Of the winning moves, show the one that takes the most. Ties go to the largest heap, \
             then to the first, and then to the result that comes first in lexicographic order."
        }
    }
}

/// An expression of a template or a bound, as the user wrote it.
fn spelt(problem: &Problem, expr: &Expr) -> String {
    match expr.op {
        Op::Int(number) => number.to_string(),
        _ if expr.span.source > 0 => problem.rule.sources.text(expr.span.source).trim().to_owned(),
        Op::Var(slot) => problem.rule.slot_names[slot].clone(),
        _ => problem.rule.sources.quote(expr.span),
    }
}

fn shown(problem: &Problem, template: &Template) -> String {
    let pieces = template.0.iter().map(|piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Value(value) if value.as_int().is_some() => spelt(problem, value),
        Piece::Value(value) => format!("{{{}}}", spelt(problem, value)),
    });
    block(&pieces.collect::<String>())
}

pub(super) fn typed(text: &str) -> String {
    format!("\\texttt{{{}}}", escape::tex(text))
}

/// Not `verbatim`, which the text itself could end.
pub(super) fn block(text: &str) -> String {
    let lines: Vec<String> =
        text.lines().map(|line| format!("\\mbox{{}}{}", typed(line))).collect();
    format!("\\begin{{quote}}\n{}\n\\end{{quote}}", lines.join("\\\\\n"))
}

pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: String = items.into_iter().map(|item| format!("\\item {item}\n")).collect();
    format!("\\begin{{itemize}}\n{items}\\end{{itemize}}")
}
