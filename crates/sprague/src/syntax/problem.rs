//! The statements of a problem file: what a judge's input is, and what to print.

use super::item::Item;
use super::lexer::Token;
use super::parser::Parser;
use super::text::{Piece, parse_text};
use super::{Name, Node, Span, Statement, Target};
use crate::error::Result;
use crate::message::say;
use crate::text::is_blank;

pub(super) const INSTRUCTIONS: [&str; 9] =
    ["read", "require", "set", "for", "position", "print", "write", "prefer", "files"];

#[derive(Debug)]
pub(crate) enum Instruction {
    Read(Vec<Item>),
    Require(Node),
    Set(Name, Node),
    For {
        target: Target,
        items: Node,
        /// The words that end the loop. `until eof` has none.
        until: Option<Vec<String>>,
        body: Vec<(Instruction, Span)>,
    },
    Position {
        results: Vec<Node>,
        clauses: Vec<Node>,
    },
    Print {
        text: Vec<Piece<Node>>,
        test: Option<Node>,
        otherwise: Option<Vec<Piece<Node>>>,
        ends_line: bool,
    },
    /// `prefer any` has no keys.
    Prefer(Vec<Node>),
    Files([String; 2]),
}

/// The end of a range that was written without one. No input has so many turns.
pub(crate) const ENDLESS: i64 = 1_000_000_000_000_000_001;

impl Instruction {
    /// Visits it and all that stands inside it.
    pub fn walk<'a>(&'a self, span: Span, visit: &mut impl FnMut(&'a Self, Span)) {
        visit(self, span);
        if let Self::For { body, .. } = self {
            body.iter().for_each(|(inner, span)| inner.walk(*span, visit));
        }
    }

    /// The names that it gives values itself, each with its depth if that is written.
    pub fn assigned(&self) -> Vec<(&Name, Option<u8>)> {
        match self {
            Self::Read(items) => items.iter().map(|it| (&it.name, Some(it.depth()))).collect(),
            Self::Set(name, _) => vec![(name, None)],
            Self::For { target, .. } => target.names().into_iter().map(|it| (it, None)).collect(),
            _ => Vec::new(),
        }
    }
}

/// The problem's statements among those of a file, at any depth.
pub(crate) fn instructions(statements: &[(Statement, Span)]) -> Vec<(&Instruction, Span)> {
    let mut all = Vec::new();
    for (statement, span) in statements {
        if let Statement::Problem(instruction) = statement {
            instruction.walk(*span, &mut |each, span| all.push((each, span)));
        }
    }
    all
}

impl Parser<'_> {
    /// The rest of a statement that starts with `word`, one of [`INSTRUCTIONS`].
    pub(super) fn instruction(&mut self, word: &str, start: Span) -> Result<Instruction> {
        Ok(match word {
            "read" => Instruction::Read(self.separated(Self::item)?),
            "require" => Instruction::Require(self.expression()?),
            "set" => {
                let name = self.name()?;
                self.require("=")?;
                Instruction::Set(name, self.conditional()?)
            }
            "for" => self.nested(|parser| parser.repetition(start))?,
            "position" => Instruction::Position {
                results: self.separated(Self::expression)?,
                clauses: self.clauses()?,
            },
            "prefer" if self.peek() == Token::Word("any") && self.ends_after_next() => {
                self.advance();
                Instruction::Prefer(Vec::new())
            }
            "prefer" => Instruction::Prefer(self.separated(Self::expression)?),
            "files" => {
                let input = self.file_name()?;
                self.require(",")?;
                let output = self.file_name()?;
                if input.eq_ignore_ascii_case(&output) {
                    return Err(self.sources.error(self.previous().1, say::same_files()));
                }
                Instruction::Files([input, output])
            }
            _ => {
                let text = self.template()?;
                let test = self.accept("if").then(|| self.expression()).transpose()?;
                let has_other = test.is_some() && self.accept("else");
                let otherwise = has_other.then(|| self.template()).transpose()?;
                Instruction::Print { text, test, otherwise, ends_line: word == "print" }
            }
        })
    }

    fn ends_after_next(&self) -> bool {
        matches!(self.peek_second(), Token::End | Token::Separator)
    }

    fn repetition(&mut self, start: Span) -> Result<Instruction> {
        let target = self.targets()?;
        self.require("in")?;
        let items = self.expression()?;
        let until = match self.accept("until") {
            false => None,
            true if self.accept("eof") => Some(Vec::new()),
            true => {
                let (text, span) = self.quoted()?;
                let words = text.split(is_blank).filter(|word| !word.is_empty());
                let words: Vec<String> = words.map(str::to_owned).collect();
                if words.is_empty() {
                    return Err(self.sources.error(span, say::until_nothing()));
                }
                Some(words)
            }
        };
        let (head, mut body) = (start.to(self.previous().1), Vec::new());
        loop {
            self.end_of_statement()?;
            while self.peek() == Token::Separator {
                self.advance();
            }
            if self.accept("end") {
                return Ok(Instruction::For { target, items, until, body });
            }
            if self.peek() == Token::End {
                return Err(self.sources.error(head, say::loop_without_end()));
            }
            let first = self.span();
            match (self.statement()?, first.to(self.previous().1)) {
                (Statement::Problem(inner), span) => body.push((inner, span)),
                (_, span) => {
                    let error = self.sources.error(span, say::rule_in_loop());
                    return Err(error.with_help(say::set_in_loop()));
                }
            }
        }
    }

    /// Whether the range that is being read stops here, before `until`.
    pub(super) fn is_at_until(&self) -> bool {
        self.peek() == Token::Word("until")
            && matches!(self.peek_second(), Token::Text(_) | Token::Word("eof"))
    }

    /// What stands between quotes, and the place of that.
    fn text(&mut self) -> Result<Span> {
        let Token::Text(_) = self.peek() else { return Err(self.expected(say::a_text())) };
        let span = self.advance();
        Ok(Span { start: span.start + 1, end: span.end - 1, ..span })
    }

    fn template(&mut self) -> Result<Vec<Piece<Node>>> {
        parse_text(self.sources, self.text()?, true)
    }

    /// A text in which braces mean nothing.
    pub(super) fn quoted(&mut self) -> Result<(String, Span)> {
        let span = self.text()?;
        let raw = &self.sources.text(span.source)[span.start as usize..span.end as usize];
        let parts = raw.split("\\\\").map(|part| part.replace("\\\"", "\"").replace("\\n", "\n"));
        let text = parts.collect::<Vec<_>>().join("\\");
        if text.contains(|c: char| c.is_control() && !c.is_whitespace()) {
            return Err(self.sources.error(span, say::control_character()));
        }
        Ok((text, span))
    }

    fn file_name(&mut self) -> Result<String> {
        let (name, span) = self.quoted()?;
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
            && name.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
            && name.len() <= 100;
        let refusal = || self.sources.error(span, say::bad_file_name());
        is_plain.then_some(name).ok_or_else(|| refusal().with_help(say::file_name_spelling()))
    }
}
