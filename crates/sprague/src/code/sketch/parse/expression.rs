//! Reads expressions, with Python's precedence.

use super::{Expr, Op, Parser, Result, Token};

/// From the loosest to the tightest.
const LEVELS: [&[&str]; 9] = [
    &["or"],
    &["and"],
    &["==", "!=", "<", "<=", ">", ">=", "in", "not"],
    &["|"],
    &["^"],
    &["&"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "//", "%"],
];
const COMPARISONS: usize = 2;

impl Parser {
    pub(super) fn expression(&mut self) -> Result<Expr> {
        let value = self.level(0)?;
        if !self.eat("if") {
            return Ok(value);
        }
        let test = self.level(0)?;
        self.expect("else")?;
        Ok(Op::Choice.of([test, value, self.expression()?]))
    }

    pub(super) fn expressions(&mut self) -> Result<Vec<Expr>> {
        let mut all = vec![self.expression()?];
        while self.eat(",") {
            all.push(self.expression()?);
        }
        Ok(all)
    }

    /// Expressions up to the closing bracket.
    pub(super) fn list(&mut self, close: &str) -> Result<Vec<Expr>> {
        let mut all = Vec::new();
        while !self.eat(close) {
            all.push(self.expression()?);
            if !self.eat(",") {
                return self.expect(close).map(|()| all);
            }
        }
        Ok(all)
    }

    fn level(&mut self, level: usize) -> Result<Expr> {
        let Some(signs) = LEVELS.get(level) else { return self.signed() };
        if level == COMPARISONS && self.eat("not") {
            return Ok(Op::Not.of([self.level(level)?]));
        }
        let mut left = self.level(level + 1)?;
        while let Some(&sign) = signs.iter().find(|sign| self.eat(sign)) {
            if sign == "not" {
                self.expect("in")?;
            }
            let right = self.level(level + 1)?;
            left = match (sign, left.operands()) {
                ("in", _) => Op::In.of([left, right]),
                ("not", _) => Op::Not.of([Op::In.of([left, right])]),
                ("*", [item]) if left.is(&Op::List) => Op::Repeat.of([item.clone(), right]),
                _ => Op::Binary(sign).of([left, right]),
            };
            if level == COMPARISONS {
                break;
            }
        }
        Ok(left)
    }

    fn signed(&mut self) -> Result<Expr> {
        if !self.eat("-") {
            return self.suffixed();
        }
        if self.tokens.pop_front_if(|token| *token == Token::Number(1 << 63)).is_some() {
            return Ok(Op::Binary("-").of([Expr::Int(-i64::MAX), Expr::Int(1)]));
        }
        Ok(match self.signed()? {
            Expr::Int(value) => Expr::Int(-value),
            other => Op::Negate.of([other]),
        })
    }

    fn suffixed(&mut self) -> Result<Expr> {
        let mut value = self.atom()?;
        while self.eat("[") {
            let index = match self.expression()? {
                Expr::Int(back @ ..0) => Op::BuiltIn("len").of([value.clone()]).plus(back),
                index => index,
            };
            self.expect("]")?;
            value = Op::Index.of([value, index]);
        }
        if value.root().is_some() && self.eat(".") {
            let method =
                ["append", "pop", "clear", "sort"].into_iter().find(|method| self.eat(method));
            let method = method.ok_or_else(|| self.wanted("a method of lists"))?;
            self.expect("(")?;
            value = Expr::Apply(Op::BuiltIn(method), [vec![value], self.list(")")?].concat());
        }
        Ok(value)
    }

    fn atom(&mut self) -> Result<Expr> {
        match self.tokens.pop_front() {
            Some(Token::Number(value)) => {
                value.try_into().map(Expr::Int).map_err(|_| self.wanted("a number below 2^63"))
            }
            Some(Token::Text(text)) => Ok(Expr::Text(text)),
            Some(Token::Word(word)) if word == "True" || word == "False" => {
                Ok(Expr::Bool(word == "True"))
            }
            Some(Token::Word(word)) if self.eat("(") => {
                let unknown = || self.wanted(&format!("a known function, and not `{word}`,"));
                let op = self.callable.get(&word).cloned().ok_or_else(unknown)?;
                Ok(Expr::Apply(op, self.list(")")?))
            }
            Some(Token::Word(word)) => Ok(Expr::Name(word)),
            Some(Token::Symbol("[")) => Ok(Expr::Apply(Op::List, self.list("]")?)),
            Some(Token::Symbol("(")) => {
                let inner = self.expression()?;
                self.expect(")").map(|()| inner)
            }
            _ => Err(self.wanted("a value")),
        }
    }
}
