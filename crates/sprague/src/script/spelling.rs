//! An input as Sprague writes it: a line for each `read`, and for each tuple, row or word of a list.

use super::{Action, Loop, Read, Script, flattened};
use crate::rule::Value;
use crate::syntax::{Cell, Entry, Promise};

#[derive(Default)]
pub(crate) struct Spelling {
    pub text: String,
    /// The last item of each `read`, once it is needed.
    last_items: Vec<*const Read>,
    /// Whether the present `read` has had a list with a line for each entry.
    has_lines: bool,
    /// Where a turn starts that must not look like the end of its loop, with the words of that end.
    turns: Vec<(usize, Vec<String>)>,
}

impl Read {
    /// Whether each of its entries stands on a line of its own.
    pub fn has_lines(&self) -> bool {
        self.item.depth() == 2 || self.item.promises.contains(&Promise::Lines)
    }
}

impl Spelling {
    pub fn item(&mut self, script: &Script, read: &Read, entries: &[Value]) {
        if self.last_items.is_empty() {
            let all = flattened(&script.statements).into_iter();
            self.last_items.extend(all.filter_map(|statement| match &statement.action {
                Action::Read(reads) => reads.last().map(std::ptr::from_ref),
                _ => None,
            }));
        }
        let has_lines = read.has_lines();
        self.has_lines |= has_lines;
        if has_lines && self.is_in_line() {
            self.text.push('\n');
        }
        for entry in entries {
            self.entry(&read.item.entry, entry);
            self.text.extend(has_lines.then_some('\n'));
        }
        if self.last_items.contains(&std::ptr::from_ref(read))
            && (!std::mem::take(&mut self.has_lines) || self.is_in_line())
        {
            self.text.push('\n');
        }
    }

    /// Notes that a loop with `until` goes on, or writes its end.
    pub fn turn(&mut self, each: &Loop, stops: bool) {
        match each.until.as_deref() {
            None | Some([]) => {}
            Some(words) if stops => self.text += &(words.join(" ") + "\n"),
            Some(words) => self.turns.push((self.text.len(), words.to_vec())),
        }
    }

    /// Whether a reader would take some turn for the end of its loop.
    pub fn ends_early(&self) -> bool {
        self.turns.iter().any(|(start, words)| {
            self.text[*start..].split_whitespace().take(words.len()).eq(words)
        })
    }

    fn is_in_line(&self) -> bool {
        !self.text.is_empty() && !self.text.ends_with('\n')
    }

    fn token(&mut self, token: &str) {
        if self.is_in_line() && !token.is_empty() {
            self.text.push(' ');
        }
        self.text += token;
    }

    fn cell<E>(&mut self, cell: &Cell<E>, number: i64) {
        match cell {
            Cell::Number(..) => self.token(itoa::Buffer::new().format(number)),
            Cell::Choice(words) => self.token(&words[number as usize]),
        }
    }

    fn entry<E>(&mut self, entry: &Entry<E>, value: &Value) {
        let items = match value {
            Value::Int(number) => return self.cell(&entry.cells()[0], *number),
            Value::Seq(items) => items.iter().filter_map(|item| item.as_int()),
        };
        match entry {
            Entry::Word { alphabet, .. } => {
                self.token(&String::from_iter(items.map(|place| alphabet[place as usize])))
            }
            _ => entry.cells().iter().cycle().zip(items).for_each(|(cell, it)| self.cell(cell, it)),
        }
    }
}
