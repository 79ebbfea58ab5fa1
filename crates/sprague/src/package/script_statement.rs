//! The input and the output of a problem file, in the words of a statement.

use super::statement::{block, list, typed};
use crate::rule::{Expr, Op, Pattern, Slot};
use crate::script::{
    Action, Loop, Piece, Position, Print, Read, Script, Statement, Template, flattened,
};
use crate::solver::Prefer;
use crate::syntax::{Cell, ENDLESS, Entry, Promise, Span};

/// TeX nests lists only so deep.
const MOST_LEVELS: usize = 4;

pub(super) fn input(script: &Script) -> Vec<String> {
    let section = Section::new(script, |it| matches!(it, Action::Read(_) | Action::Require(_)));
    vec!["The input holds, in this order:".to_owned(), list(section.items(&script.statements, 1))]
}

pub(super) fn output(script: &Script) -> Vec<String> {
    let section = Section::new(script, |it| matches!(it, Action::Position(_) | Action::Print(_)));
    let lead = "Print what these steps print, with a value for each pair of braces. \
                A sequence has spaces between its numbers.";
    let mut parts = vec![lead.to_owned(), list(section.items(&script.statements, 1))];
    let mut meanings: Vec<String> = Vec::new();
    for meaning in script.positions().flat_map(results) {
        meanings.extend((!meanings.contains(&meaning)).then_some(meaning));
    }
    if !meanings.is_empty() {
        parts.extend(["Of the position that was considered last:".to_owned(), list(meanings)]);
    }
    parts.extend(script.positions().find(|it| it.needs_moves()).map(|it| section.choice(it)));
    parts
}

/// What the results mean that the script shows.
fn results(position: &Position) -> Vec<String> {
    let results = &position.results;
    let meanings = [
        (results.won, "won", "is 1 if the player to move wins, and otherwise 0"),
        (results.lost, "lost", "is 1 if the player to move loses, and otherwise 0"),
        (results.drawn, "drawn", "is 1 if neither player can force a win, and otherwise 0"),
        (results.grundy, "grundy", "is its Sprague--Grundy value"),
        (
            results.length,
            "length",
            "is the number of moves left, if the winner hurries and the loser stalls",
        ),
        (results.heaps, "heaps", "is its heaps"),
        (results.heap, "heap", "is the heap of a winning move, counted from 1"),
        (results.from, "from", "is that heap before the move"),
        (
            results.to,
            "to",
            "is what the move leaves of the heap, with several heaps in rising order",
        ),
        (results.take, "take", "is how much the move lowers the sum of the position's numbers"),
        (results.count, "len(winning)", "is the number of winning moves"),
        (results.order, "winning", "lists \\texttt{(heap, from, to, take)} for every winning move"),
    ];
    let used = meanings.into_iter().filter(|(slot, ..)| position.uses(*slot));
    used.map(|(_, name, meaning)| format!("{} {meaning}.", typed(name))).collect()
}

/// The statements of one kind, with the loops around them and the names that they need.
struct Section<'s> {
    script: &'s Script,
    is_wanted: fn(&Action) -> bool,
    needed: Vec<Slot>,
}

impl<'s> Section<'s> {
    fn new(script: &'s Script, is_wanted: fn(&Action) -> bool) -> Self {
        let wanted = flattened(&script.statements).into_iter().filter(|it| is_wanted(&it.action));
        let mut slots =
            Vec::from_iter(wanted.flat_map(Statement::expressions).flat_map(Expr::free_slots));
        if !is_wanted(&Action::Read(Vec::new())) {
            slots.extend(script.rule_constants().iter().map(|open| open.slot));
        }
        Self { script, is_wanted, needed: script.sources_of(slots) }
    }

    fn text(&self, span: Span) -> &str {
        &self.script.rule.sources.text(span.source)[span.start as usize..span.end as usize]
    }

    /// A statement without its first word.
    fn rest(&self, statement: &Statement) -> String {
        let text = self.text(statement.span);
        typed(text.trim_start_matches(char::is_alphabetic).trim())
    }

    fn spelt(&self, expr: &Expr) -> String {
        match expr.op {
            Op::Int(number) => number.to_string(),
            Op::Var(slot) => self.script.rule.slot_names[slot].clone(),
            _ if expr.span == Span::default() => "winning".to_owned(),
            _ => self.text(expr.span).to_owned(),
        }
    }

    fn within(&self, first: &Expr, last: &Expr) -> String {
        match [first, last].map(|end| typed(&self.spelt(end))) {
            [first, last] if first == last => first,
            [first, last] => format!("from {first} to {last}"),
        }
    }

    fn items(&self, statements: &[Statement], level: usize) -> Vec<String> {
        let mut items = Vec::new();
        for statement in statements {
            match &statement.action {
                Action::For(each) => {
                    let (head, inner) = (self.repetition(each), self.items(&each.body, level + 1));
                    match level < MOST_LEVELS {
                        _ if inner.is_empty() => {}
                        true => items.push(format!("{head}:\n{}", list(inner))),
                        false => items.push(format!("{head}: [{}]", inner.join(" "))),
                    }
                }
                Action::Set(slot, value) if self.needed.contains(slot) => {
                    let name = typed(&self.script.rule.slot_names[*slot]);
                    items.push(format!("Let {name} be {}.", typed(&self.spelt(value))));
                }
                other if !(self.is_wanted)(other) => {}
                Action::Read(reads) => items.push(self.line(reads)),
                Action::Require(_) => {
                    items.push(format!("It holds that {}.", self.rest(statement)))
                }
                Action::Position(_) => {
                    items.push(format!("Consider the position {}.", self.rest(statement)))
                }
                Action::Print(print) => items.push(self.print(print)),
                Action::Set(..) | Action::Prepare => {}
            }
        }
        items
    }

    fn repetition(&self, each: &Loop) -> String {
        fn names(pattern: &Pattern, all: &[String]) -> String {
            match pattern {
                Pattern::Slot(slot) => all[*slot].clone(),
                Pattern::Tuple(parts) => {
                    format!(
                        "({})",
                        Vec::from_iter(parts.iter().map(|it| names(it, all))).join(", ")
                    )
                }
            }
        }
        let Op::For(pattern) = &each.clause.op else { return String::new() };
        let items = match (&each.clause.args[0].op, &each.clause.args[0].args[..]) {
            (Op::Range, [first, last]) if last.as_int() == Some(ENDLESS) => {
                format!("from {} on", typed(&self.spelt(first)))
            }
            (Op::Range, [first, last]) => self.within(first, last),
            _ => format!("in {}", typed(&self.spelt(&each.clause.args[0]))),
        };
        let end = match each.until.as_deref() {
            None => String::new(),
            Some([]) => ", until the input ends".to_owned(),
            Some(words) => format!(", until a line that says {}", typed(&words.join(" "))),
        };
        format!("For each {} {items}{end}", typed(&names(pattern, &self.script.rule.slot_names)))
    }

    fn line(&self, reads: &[Read]) -> String {
        let lines = reads.chunk_by(|a, b| !a.has_lines() && !b.has_lines()).map(|line| {
            let items = Vec::from_iter(line.iter().map(|read| self.item(read))).join("; then ");
            if line[0].has_lines() { format!("{items}.") } else { format!("A line with {items}.") }
        });
        Vec::from_iter(lines).join(" ")
    }

    fn item(&self, read: &Read) -> String {
        let item = &read.item;
        let cell = |cell: &Cell<Expr>| match cell {
            Cell::Number(first, last) => format!("an integer {}", self.within(first, last)),
            Cell::Choice(words) => {
                let words = Vec::from_iter(words.iter().map(|word| typed(word))).join(", ");
                format!("one of the words {words}, which stand for 0, 1 and so on")
            }
        };
        let entry = match &item.entry {
            Entry::Cell(only) => cell(only),
            Entry::Tuple(cells) => Vec::from_iter(cells.iter().map(cell)).join(" and "),
            Entry::Row(width, only) => {
                format!("{} items, each {}", typed(&self.spelt(width)), cell(only))
            }
            Entry::Word { alphabet, shortest, longest } => format!(
                "a word whose length is {}, of the letters {}, which stand for 0, 1 and so on",
                self.within(shortest, longest),
                typed(&String::from_iter(alphabet)),
            ),
        };
        let name = typed(&item.name.text);
        let mut text = match item.count.as_ref().map(|count| typed(&self.spelt(count))) {
            None => format!("{name}, {entry}"),
            Some(count) if read.has_lines() => {
                format!("{count} lines, the list {name}, each with {entry}")
            }
            Some(count) => format!("the {count} items of {name}, each {entry}"),
        };
        for promise in &item.promises {
            text += &match promise {
                Promise::Lines => String::new(),
                Promise::Tree => " (they are the edges of a tree)".to_owned(),
                Promise::Acyclic => " (they are arcs that form no cycle)".to_owned(),
                other => format!(" (they are {})", other.name()),
            };
        }
        let total = item.total.iter().map(|total| typed(&self.spelt(total)));
        text.extend(total.map(|total| format!(" (its sum in the whole input is at most {total})")));
        text
    }

    fn print(&self, Print { text, test, otherwise }: &Print) -> String {
        let Some(test) = test else { return format!("Print {}", self.shown(text)) };
        let outcomes = self.script.positions().flat_map(|Position { results, .. }| {
            [
                (results.won, "the player to move wins"),
                (results.lost, "the player to move loses"),
                (results.drawn, "it is a draw"),
            ]
        });
        let outcome = { outcomes }.find(|(slot, _)| test.is_var(*slot));
        let condition =
            outcome.map_or_else(|| typed(&self.spelt(test)), |(_, words)| words.to_owned());
        let otherwise =
            otherwise.iter().map(|text| format!(" Otherwise print {}", self.shown(text)));
        format!("If {condition}, print {}{}", self.shown(text), String::from_iter(otherwise))
    }

    fn shown(&self, template: &Template) -> String {
        let text = String::from_iter(template.0.iter().map(|piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Value(value) if value.as_int().is_some() => self.spelt(value),
            Piece::Value(value) => format!("{{{}}}", self.spelt(value)),
        }));
        match text.strip_suffix('\n') {
            Some("") => "a line end.".to_owned(),
            Some(line) if !line.contains('\n') => format!("{} and a line end.", typed(line)),
            Some(lines) => format!("these lines:\n{}", block(lines)),
            None if text.contains('\n') => {
                format!("this, with no line end after it:\n{}", block(&text))
            }
            None => format!("{} with no line end.", typed(&text)),
        }
    }

    fn choice(&self, position: &Position) -> String {
        if self.script.any_move || position.keys.is_empty() {
            return super::statement::choice(
                self.script.any_move,
                position.prefer.unwrap_or_default(),
            )
            .to_owned();
        }
        let keys = Vec::from_iter(position.keys.iter().map(|key| typed(&self.spelt(key))));
        let ties = super::statement::choice(false, Prefer::Largest).replacen(
            "the winning moves",
            "those",
            1,
        );
        format!("Keep the winning moves with the least {}. {ties}", keys.join(", then the least "))
    }
}
