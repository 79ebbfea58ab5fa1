//! Tokens to statements.

use super::lexer::{Token, tokens};
use super::problem::INSTRUCTIONS;
use super::{Field, Form, Name, Node, OctalCode, Sources, Span, Statement, Target};
use crate::error::{Error, Result};
use crate::message::{Message, say};

/// Every later stage recurses over the tree, so its height is bounded here, once.
pub(crate) const DEEPEST_NESTING: usize = 200;

const STATEMENTS: [&str; 10] =
    ["take", "move", "octal", "state", "unordered", "valid", "let", "goal", "misere", "draws"];
pub(super) const KEYWORDS: [&str; 7] = ["for", "in", "if", "else", "and", "or", "not"];

impl Sources {
    /// A rule's text, which messages call `name`, and its statements.
    pub fn parse(name: &str, text: &str) -> Result<(Self, Vec<(Statement, Span)>)> {
        let mut sources = Self::default();
        let source = sources.add(name, text);
        parse_rule(&sources, source).map(|statements| (sources, statements))
    }
}

pub(crate) fn parse_rule(sources: &Sources, source: u32) -> Result<Vec<(Statement, Span)>> {
    let mut parser = Parser::new(sources, sources.whole(source))?;
    let mut statements = Vec::new();
    loop {
        match parser.peek() {
            Token::End => return Ok(statements),
            Token::Separator => drop(parser.advance()),
            _ => {
                let start = parser.span();
                statements.push((parser.statement()?, start.to(parser.previous().1)));
                parser.end_of_statement()?;
            }
        }
    }
}

/// Parses a text that is one expression, such as the value in `--set`.
pub(crate) fn parse_expression(sources: &Sources, source: u32) -> Result<Node> {
    parse_expression_at(sources, sources.whole(source))
}

pub(super) fn parse_expression_at(sources: &Sources, span: Span) -> Result<Node> {
    let mut parser = Parser::new(sources, span)?;
    let node = parser.conditional()?;
    while parser.peek() == Token::Separator {
        parser.advance();
    }
    match parser.peek() {
        Token::End => Ok(node),
        Token::Symbol(",") => {
            Err(parser.expected(say::end_of_expression()).with_help(say::list_needs_brackets()))
        }
        _ => Err(parser.expected(say::end_of_expression())),
    }
}

pub(super) struct Parser<'a> {
    pub sources: &'a Sources,
    tokens: Vec<(Token<'a>, Span)>,
    next: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn new(sources: &'a Sources, span: Span) -> Result<Self> {
        Ok(Self { sources, tokens: tokens(sources, span)?, next: 0, depth: 0 })
    }

    pub fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
    }

    pub fn peek_second(&self) -> Token<'a> {
        self.tokens.get(self.next + 1).map_or(Token::End, |(token, _)| *token)
    }

    /// The tokens that are still to be read.
    pub fn rest(&self) -> impl Iterator<Item = Token<'a>> {
        self.tokens[self.next..].iter().map(|(token, _)| *token)
    }

    pub fn span(&self) -> Span {
        self.tokens[self.next].1
    }

    pub fn previous(&self) -> (Token<'a>, Span) {
        self.tokens[self.next.saturating_sub(1)]
    }

    pub fn advance(&mut self) -> Span {
        let span = self.span();
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        span
    }

    /// Steps over the word or symbol `text`, if it comes next.
    pub fn accept(&mut self, text: &str) -> bool {
        let found = matches!(self.peek(), Token::Word(next) | Token::Symbol(next) if next == text);
        if found {
            self.advance();
        }
        found
    }

    pub fn require(&mut self, text: &str) -> Result<()> {
        if self.accept(text) { Ok(()) } else { Err(self.expected(format!("`{text}`"))) }
    }

    pub fn expected(&self, what: impl Into<Message>) -> Error {
        let what = what.into();
        let found = match self.peek() {
            Token::End | Token::Separator => say::end_of_statement(),
            _ => format!("`{}`", self.sources.quote(self.span())).into(),
        };
        let error = self.sources.error(self.span(), say::expected(what.clone(), found));
        match self.peek() {
            Token::Symbol("=") => error.with_help(say::did_you_mean("==")),
            Token::Symbol("...") => error.with_help(say::did_you_mean("..")),
            Token::Symbol(",") if what == say::end_of_statement() => {
                error.with_help(say::list_needs_brackets())
            }
            Token::Word("else") => error.with_help(say::conditional_needs_brackets()),
            Token::Word(word) if !KEYWORDS.contains(&word) => {
                error.with_suggestion(word, KEYWORDS, say::separators())
            }
            _ => error,
        }
    }

    /// Runs `parse` one level further down.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        self.check_depth(self.depth, self.span())?;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    fn check_depth(&self, depth: usize, span: Span) -> Result<()> {
        if depth <= DEEPEST_NESTING {
            return Ok(());
        }
        let message = say::rule_too_deep(DEEPEST_NESTING);
        Err(Error::fixed_limit(message)
            .with_help(say::name_inner_parts())
            .at(self.sources.locate(span)))
    }

    /// A node that runs from `start` to the last token read.
    pub fn node(&self, form: Form, children: Vec<Node>, start: Span) -> Result<Node> {
        let span = start.to(self.previous().1);
        // Clauses nest, though they are stored side by side.
        let levels = if matches!(form, Form::Comprehension { .. } | Form::Chain(_)) {
            children.len()
        } else {
            1
        };
        let height = levels + children.iter().map(|child| child.height).max().unwrap_or(0);
        self.check_depth(height, span)?;
        Ok(Node { form, children, span, height })
    }

    pub fn name(&mut self) -> Result<Name> {
        match self.peek() {
            Token::Word(word) if !KEYWORDS.contains(&word) => {
                Ok(Name { text: word.to_owned(), span: self.advance() })
            }
            _ => Err(self.expected(say::a_name())),
        }
    }

    pub fn separated<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.accept(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn statement(&mut self) -> Result<Statement> {
        let Token::Word(word) = self.peek() else {
            return Err(self.expected(say::a_statement()));
        };
        let span = self.advance();
        Ok(match word {
            "take" => Statement::Take {
                amounts: self.separated(Self::expression)?,
                clauses: self.clauses()?,
            },
            "move" => Statement::Move {
                results: self.separated(Self::expression)?,
                clauses: self.clauses()?,
            },
            "octal" => Statement::Octal(self.code()?),
            "state" if self.peek_second() == Token::Symbol("...") => {
                let name = self.name()?;
                self.advance();
                let memory = self.accept(",").then(|| self.separated(Self::field)).transpose()?;
                Statement::TupleState(name, memory.unwrap_or_default())
            }
            "state" => Statement::State(self.separated(Self::field)?),
            "unordered" => Statement::Unordered,
            "let" => {
                let name = self.name()?;
                if matches!(self.peek(), Token::End | Token::Separator) {
                    return Ok(Statement::Unset(name));
                }
                let parameters = self.accept("(").then(|| self.parameters()).transpose()?;
                self.require("=")?;
                match parameters {
                    Some(parameters) => Statement::Define(name, parameters, self.expression()?),
                    None => Statement::Let(name, self.expression()?),
                }
            }
            "goal" => Statement::Goal(self.expression()?),
            "valid" => Statement::Valid(self.expression()?),
            "misere" | "misère" => Statement::Misere,
            "draws" => Statement::Draws,
            "end" => return Err(self.sources.error(span, say::end_without_loop())),
            _ if INSTRUCTIONS.contains(&word) => Statement::Problem(self.instruction(word, span)?),
            _ => {
                let message = say::unknown_statement(self.sources.quote(span));
                let known = say::known_statements(STATEMENTS.join(", "));
                let all = STATEMENTS.into_iter().chain(INSTRUCTIONS).chain(["end"]);
                return Err(self.sources.error(span, message).with_suggestion(word, all, known));
            }
        })
    }

    fn parameters(&mut self) -> Result<Vec<Name>> {
        if self.accept(")") {
            return Ok(Vec::new());
        }
        let names = self.separated(Self::name)?;
        self.require(")").map(|()| names)
    }

    pub fn end_of_statement(&self) -> Result<()> {
        match self.peek() {
            Token::End | Token::Separator => Ok(()),
            _ => Err(self.expected(say::end_of_statement())),
        }
    }

    fn code(&mut self) -> Result<OctalCode> {
        let Token::Code(code) = self.peek() else {
            return Err(self.expected(say::a_code()));
        };
        let span = self.advance();
        OctalCode::parse(code).map_err(|cause| {
            let message = say::bad_code(self.sources.quote(span), cause);
            self.sources.error(span, message).with_help(say::code_examples())
        })
    }

    fn field(&mut self) -> Result<Field> {
        let name = self.name()?;
        let default = if self.accept("=") { Some(self.expression()?) } else { None };
        Ok(Field { name, default })
    }

    pub fn clauses(&mut self) -> Result<Vec<Node>> {
        let mut clauses = Vec::new();
        loop {
            let start = self.span();
            self.check_depth(clauses.len(), start)?;
            if self.accept("for") {
                let target = self.targets()?;
                self.require("in")?;
                let sequence = self.expression()?;
                clauses.push(self.node(Form::For(target), vec![sequence], start)?);
            } else if self.accept("if") {
                clauses.push(self.expression()?);
            } else {
                return Ok(clauses);
            }
        }
    }

    /// What stands between `for` and `in`.
    pub fn targets(&mut self) -> Result<Target> {
        let mut targets = self.separated(Self::target)?;
        Ok(if targets.len() == 1 { targets.remove(0) } else { Target::Tuple(targets) })
    }

    fn target(&mut self) -> Result<Target> {
        if !self.accept("(") {
            return Ok(Target::Name(self.name()?));
        }
        let mut targets = vec![self.nested(Self::target)?];
        if self.accept(")") {
            return Ok(targets.remove(0));
        }
        while self.accept(",") && self.peek() != Token::Symbol(")") {
            targets.push(self.nested(Self::target)?);
        }
        self.require(")")?;
        Ok(Target::Tuple(targets))
    }
}
