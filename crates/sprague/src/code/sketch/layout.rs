//! What the languages share on the page: lines, comments, brackets and tables.

use super::Language;
use super::types::is_comparison;

const WIDTH: usize = 100;
/// Stands for a space at which a long line may be broken. No user's text holds it unescaped.
pub(super) const BREAK: char = '\u{1}';

/// Whether a character could end a line, or change how the text around it is shown or read.
pub(super) fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{fff9}'..='\u{ffff}')
}

pub(super) struct Page {
    language: Language,
    text: String,
    pub depth: usize,
}

impl Page {
    pub fn new(language: Language) -> Self {
        Self { language, text: String::new(), depth: 0 }
    }

    fn indent(&self, depth: usize) -> String {
        " ".repeat(depth * if self.language == Language::Pascal { 2 } else { 4 })
    }

    pub fn fits(&self, line: &str) -> bool {
        self.indent(self.depth).len() + line.chars().count() <= WIDTH
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        let mut rest: Vec<char> = (self.indent(self.depth) + line.as_ref()).chars().collect();
        let mut brackets = 0;
        while let Some((at, open)) = best_break(&rest, brackets) {
            self.push(&rest[..at]);
            if self.language == Language::Python && open == 0 {
                self.append(" \\");
            }
            rest.splice(..=at, self.indent(self.depth + 2).chars());
            brackets = open;
        }
        self.push(&rest);
    }

    fn push(&mut self, row: &[char]) {
        let row: String = row.iter().map(|&c| if c == BREAK { ' ' } else { c }).collect();
        self.text += row.trim_end();
        self.text.push('\n');
    }

    /// Writes a line, and indents those after it.
    pub fn open(&mut self, line: impl AsRef<str>) {
        self.line(line);
        self.depth += 1;
    }

    pub fn close(&mut self, line: impl AsRef<str>) {
        self.depth -= 1;
        self.line(line);
    }

    pub fn reopen(&mut self, line: impl AsRef<str>) {
        self.close(line);
        self.depth += 1;
    }

    /// Adds to the end of the last line.
    pub fn append(&mut self, text: &str) {
        self.text.insert_str(self.text.len().saturating_sub(1), text);
    }

    /// Leaves room before a definition.
    pub fn gap(&mut self) {
        self.text.truncate(self.text.trim_end().len());
        if !self.text.is_empty() {
            self.text += if self.language == Language::Python { "\n\n\n" } else { "\n\n" };
        }
    }

    pub fn header(&mut self, text: &str) {
        if !text.trim().is_empty() {
            text.trim_end().replace("\r\n", "\n").split(['\n', '\r']).for_each(|l| self.comment(l));
            self.line("");
        }
    }

    pub fn comments(&mut self, lines: &[String]) {
        lines.iter().for_each(|line| self.comment(line));
    }

    /// Any text as a comment, broken at spaces where it is too long.
    pub fn comment(&mut self, text: &str) {
        let show = |c| match c {
            '\t' => " ".to_owned(),
            c if is_hidden(c) => format!("<U+{:04X}>", u32::from(c)),
            c => c.to_string(),
        };
        let shown: String = text.trim_end().chars().map(show).collect();
        let mark = if self.language == Language::Python { "#" } else { "//" };
        let mut row = mark.to_owned();
        for word in shown.split(' ') {
            if row != mark && !self.fits(&format!("{row} {word}")) {
                self.comment_row(std::mem::replace(&mut row, mark.to_owned()));
            }
            row = format!("{row} {word}");
        }
        self.comment_row(row);
    }

    fn comment_row(&mut self, mut row: String) {
        row.truncate(row.trim_end().len());
        match self.language {
            // Either ending would join the next line to the comment.
            Language::Cpp if row.ends_with('\\') || row.ends_with("??/") => row += " .",
            // This would name the encoding of the file.
            Language::Python => {
                row = row.replace("coding:", "coding :").replace("coding=", "coding =")
            }
            _ => {}
        }
        self.line(row);
    }

    /// Items between `open` and `close`: on one line, or else in columns.
    pub fn table(&mut self, open: &str, items: &[String], close: &str) {
        let whole = format!("{open}{}{close}", items.join(", "));
        if self.fits(&whole) {
            return self.line(whole);
        }
        self.open(open);
        let widest = items.iter().map(String::len).max().unwrap_or(0);
        let room = ((WIDTH - 4) / (widest + 2)).max(1);
        // Padding is for the eye, and judges limit the size of a file.
        let (padded, columns) = (if items.len() <= 500 { widest } else { 0 }, room - room % 5);
        for row in items.chunks(if columns == 0 { room } else { columns }) {
            let cells: Vec<_> = row.iter().map(|item| format!("{item:>padded$},")).collect();
            self.line(cells.join(if items.len() <= 5000 { " " } else { "" }));
        }
        if self.language == Language::Pascal {
            self.text.remove(self.text.len() - 2);
        }
        self.close(close);
    }

    pub fn finish(self) -> String {
        self.text
    }
}

/// Where to break a row that is too long and starts within `open` brackets, and how many are
/// open there. That is within as few as possible, and otherwise as late as possible.
fn best_break(row: &[char], mut open: i32) -> Option<(usize, i32)> {
    let (mut breaks, mut in_text, mut is_escaped) = (Vec::new(), false, false);
    for (at, &c) in row.iter().enumerate().filter(|_| row.len() > WIDTH) {
        match c {
            BREAK if at >= WIDTH && !breaks.is_empty() => break,
            BREAK => breaks.push((at, open)),
            '"' if !is_escaped => in_text = !in_text,
            '(' | '[' if !in_text => open += 1,
            ')' | ']' if !in_text => open -= 1,
            _ => {}
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    breaks.into_iter().rev().min_by_key(|&(at, open)| (at < WIDTH / 3, open))
}

/// How tightly a piece of code holds together.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Atom,
    /// A sign or a cast, which binds tighter than any binary operator.
    Unary,
    /// With the operator in Python's spelling.
    Binary(&'static str),
    Loose,
}

pub(super) struct Code {
    pub text: String,
    pub form: Form,
}

fn rank(sign: &str) -> u8 {
    match sign {
        "*" | "//" | "%" => 8,
        "+" | "-" => 7,
        "<<" | ">>" => 6,
        "&" | "|" | "^" => 5,
        "not" => 3,
        "and" => 2,
        "or" => 1,
        _ => 4,
    }
}

impl Code {
    pub fn new(form: Form, text: impl Into<String>) -> Self {
        Self { text: text.into(), form }
    }

    pub fn atom(text: impl Into<String>) -> Self {
        Self::new(Form::Atom, text)
    }

    pub fn number(value: i64, suffix: &str) -> Self {
        Self::new(if value < 0 { Form::Unary } else { Form::Atom }, format!("{value}{suffix}"))
    }

    pub fn call(name: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::atom(format!("{name}({})", Self::list(arguments)))
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> String {
        items.into_iter().map(|item| item.text).collect::<Vec<_>>().join(&format!(",{BREAK}"))
    }

    pub fn bracketed_if(self, needed: bool) -> Self {
        if needed { Self::atom(format!("({})", self.text)) } else { self }
    }

    /// The text, fit to stand next to anything.
    pub fn tight(self) -> String {
        let needed = self.form != Form::Atom;
        self.bracketed_if(needed).text
    }

    pub fn prefixed(self, sign: &str) -> Self {
        Self::new(Form::Unary, format!("{sign}{}", self.tight()))
    }

    /// Joins two operands. The languages rank bit operators differently, and so do readers, so
    /// those are always bracketed among others. So is `and` within `or`.
    pub fn binary(left: Self, sign: &'static str, spelling: &str, right: Self) -> Self {
        let is_bitwise = |sign| matches!(rank(sign), 5 | 6);
        let operand = |code: Self, is_right: bool| {
            let needed = match code.form {
                Form::Atom => false,
                Form::Unary => is_comparison(sign) && code.text.starts_with('!'),
                Form::Loose => true,
                Form::Binary(inner) if inner == sign && matches!(rank(sign), 1 | 2 | 5) => false,
                Form::Binary(inner) => {
                    rank(inner) < rank(sign)
                        || rank(inner) == rank(sign) && (is_right || is_comparison(sign))
                        || is_bitwise(inner)
                        || is_bitwise(sign)
                        || (sign, inner) == ("or", "and")
                }
            };
            code.bracketed_if(needed).text
        };
        let space = if rank(sign) <= 2 { BREAK } else { ' ' };
        let text = format!("{}{space}{spelling} {}", operand(left, false), operand(right, true));
        Self::new(Form::Binary(sign), text)
    }
}

/// An operator as C++ and Rust write it.
pub(super) fn c_spelling(sign: &str) -> &str {
    match sign {
        "//" => "/",
        "and" => "&&",
        "or" => "||",
        same => same,
    }
}
