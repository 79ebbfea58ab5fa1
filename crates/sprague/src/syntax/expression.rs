//! Tokens to expressions, by precedence climbing.

use super::lexer::Token;
use super::parser::{KEYWORDS, Parser};
use super::{Binary, Comparison, ENDLESS, Form, Node, Span, Unary};
use crate::error::Result;
use crate::message::say;

const OR: u8 = 1;
const AND: u8 = 2;
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const RANGE: u8 = 5;
const SIGN: u8 = 12;
const POWER: u8 = 13;

/// The operator that `token` is between two operands, and how tightly it binds.
fn infix(token: Token) -> Option<(Form, u8)> {
    let (Token::Word(text) | Token::Symbol(text)) = token else { return None };
    let binary = |operator, level| (Form::Binary(operator), level);
    Some(match text {
        "or" | "||" => (Form::Or, OR),
        "and" | "&&" => (Form::And, AND),
        ".." => (Form::Range, RANGE),
        "|" => binary(Binary::BitOr, 6),
        "^" => binary(Binary::BitXor, 7),
        "&" => binary(Binary::BitAnd, 8),
        "<<" => binary(Binary::ShiftLeft, 9),
        ">>" => binary(Binary::ShiftRight, 9),
        "+" => binary(Binary::Add, 10),
        "-" => binary(Binary::Subtract, 10),
        "*" => binary(Binary::Multiply, 11),
        "/" | "//" => binary(Binary::Divide, 11),
        "%" => binary(Binary::Remainder, 11),
        "**" => binary(Binary::Power, POWER),
        _ => return None,
    })
}

impl Parser<'_> {
    pub fn expression(&mut self) -> Result<Node> {
        self.operators(OR)
    }

    /// An expression inside brackets, where `if` can only start a conditional.
    pub fn conditional(&mut self) -> Result<Node> {
        let start = self.span();
        let value = self.expression()?;
        if !self.accept("if") {
            return Ok(value);
        }
        let condition = self.expression()?;
        self.require("else")?;
        let otherwise = self.nested(Self::conditional)?;
        self.node(Form::Conditional, vec![condition, value, otherwise], start)
    }

    /// Operands joined by operators that bind at least as tightly as `loosest`.
    fn operators(&mut self, loosest: u8) -> Result<Node> {
        self.nested(|parser| {
            let start = parser.span();
            let mut left = parser.prefixed(loosest)?;
            loop {
                if loosest <= COMPARISON && parser.comparison().is_some() {
                    left = parser.chain(left, start)?;
                    continue;
                }
                match infix(parser.peek()) {
                    Some((_, level @ (OR | AND))) if level >= loosest => {
                        let mut operands = vec![left];
                        while infix(parser.peek()).is_some_and(|(_, next)| next == level) {
                            parser.advance();
                            operands.push(parser.operators(level + 1)?);
                        }
                        left = parser.balanced(level, operands)?;
                    }
                    Some((form, level)) if level >= loosest => {
                        parser.refuse_caret_as_power()?;
                        parser.advance();
                        let right = match level {
                            RANGE if parser.is_at_until() => {
                                parser.node(Form::Number(ENDLESS), Vec::new(), start)?
                            }
                            POWER => parser.operators(SIGN)?,
                            _ => parser.operators(level + 1)?,
                        };
                        left = parser.node(form, vec![left, right], start)?;
                    }
                    _ => return Ok(left),
                }
            }
        })
    }

    /// `and` and `or` are associative, so a long run of either can be a shallow tree.
    fn balanced(&self, level: u8, mut operands: Vec<Node>) -> Result<Node> {
        if operands.len() == 1 {
            return Ok(operands.remove(0));
        }
        let later = operands.split_off(operands.len().div_ceil(2));
        let (left, right) = (self.balanced(level, operands)?, self.balanced(level, later)?);
        let (form, span) =
            (if level == OR { Form::Or } else { Form::And }, left.span.to(right.span));
        Ok(Node { span, ..self.node(form, vec![left, right], span)? })
    }

    fn refuse_caret_as_power(&self) -> Result<()> {
        let ((Token::Number(base @ (2 | 10)), span), Token::Symbol("^")) =
            (self.previous(), self.peek())
        else {
            return Ok(());
        };
        let help = say::power_or_xor(base);
        Err(self.sources.error(span.to(self.span()), say::caret_is_xor()).with_help(help))
    }

    fn comparison(&self) -> Option<Comparison> {
        Some(match self.peek() {
            Token::Symbol("<") => Comparison::Less,
            Token::Symbol("<=") => Comparison::AtMost,
            Token::Symbol(">") => Comparison::Greater,
            Token::Symbol(">=") => Comparison::AtLeast,
            Token::Symbol("==") => Comparison::Equal,
            Token::Symbol("!=") => Comparison::Unequal,
            Token::Word("in") => Comparison::In,
            Token::Word("not") if self.peek_second() == Token::Word("in") => Comparison::NotIn,
            _ => return None,
        })
    }

    fn chain(&mut self, first: Node, start: Span) -> Result<Node> {
        let (mut comparisons, mut operands) = (Vec::new(), vec![first]);
        while let Some(comparison) = self.comparison() {
            self.accept("not");
            self.advance();
            comparisons.push(comparison);
            operands.push(self.operators(RANGE)?);
        }
        self.node(Form::Chain(comparisons), operands, start)
    }

    fn prefixed(&mut self, loosest: u8) -> Result<Node> {
        let start = self.span();
        let (operator, level) = match self.peek() {
            Token::Word("not") | Token::Symbol("!") if loosest <= NOT => (Unary::Not, NOT),
            Token::Symbol("!") => (Unary::Not, SIGN),
            Token::Symbol("-") => (Unary::Negate, SIGN),
            Token::Symbol("~") => (Unary::Invert, SIGN),
            Token::Symbol("+") => {
                self.advance();
                return self.operators(SIGN);
            }
            _ => return self.indexed(),
        };
        self.advance();
        let operand = self.operators(level)?;
        self.node(Form::Unary(operator), vec![operand], start)
    }

    fn indexed(&mut self) -> Result<Node> {
        let start = self.span();
        let mut node = self.atom()?;
        while self.accept("[") {
            let (mut children, mut present, mut colons) = (vec![node], [false; 3], 0);
            loop {
                if !matches!(self.peek(), Token::Symbol(":" | "]")) {
                    children.push(self.conditional()?);
                    present[colons] = true;
                }
                if colons == 2 || !self.accept(":") {
                    break;
                }
                colons += 1;
            }
            if colons == 0 && !present[0] {
                return Err(self.expected(say::an_index()));
            }
            self.require("]")?;
            let form = if colons == 0 { Form::Index } else { Form::Slice(present) };
            node = self.node(form, children, start)?;
        }
        Ok(node)
    }

    fn atom(&mut self) -> Result<Node> {
        let start = self.span();
        match self.peek() {
            Token::Number(value) => {
                self.advance();
                self.node(Form::Number(value), Vec::new(), start)
            }
            Token::Data => {
                self.advance();
                self.node(Form::Data, Vec::new(), start)
            }
            Token::Word(word) if !KEYWORDS.contains(&word) => {
                let name = self.name()?;
                if !self.accept("(") {
                    return self.node(Form::Name(name.text), Vec::new(), start);
                }
                let (arguments, _) = self.items(")")?;
                self.node(Form::Call(name), arguments, start)
            }
            Token::Symbol("(") => {
                self.advance();
                match self.items(")")? {
                    (mut items, Items::Lone | Items::Comprehension) => Ok(items.remove(0)),
                    (items, Items::Separated) => self.node(Form::Tuple, items, start),
                }
            }
            Token::Symbol("[") => {
                self.advance();
                match self.items("]")? {
                    (mut items, Items::Comprehension) => self.node(
                        Form::Comprehension { bracketed: true },
                        items.remove(0).children,
                        start,
                    ),
                    (items, _) => self.node(Form::List, items, start),
                }
            }
            _ => Err(self.expected(say::a_value())),
        }
    }

    /// What stands between brackets, and the closing one.
    fn items(&mut self, close: &'static str) -> Result<(Vec<Node>, Items)> {
        let (open, start) = (self.previous().1, self.span());
        let (mut items, mut style) = (Vec::new(), Items::Separated);
        while self.peek() != Token::Symbol(close) {
            let item = self.conditional()?;
            if items.is_empty() && self.peek() == Token::Word("for") {
                let mut children = self.clauses()?;
                children.push(item);
                items.push(self.node(Form::Comprehension { bracketed: false }, children, start)?);
                style = Items::Comprehension;
                break;
            }
            items.push(item);
            if !self.accept(",") {
                style = if items.len() == 1 { Items::Lone } else { Items::Separated };
                break;
            }
        }
        if matches!(self.peek(), Token::End | Token::Separator) {
            let message = say::unclosed(close);
            return Err(self.sources.error(open, message));
        }
        self.require(close)?;
        Ok((items, style))
    }
}

enum Items {
    /// One item and no comma.
    Lone,
    Separated,
    Comprehension,
}
