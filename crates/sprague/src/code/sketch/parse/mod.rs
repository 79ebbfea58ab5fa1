//! Reads a sketch's definitions and statements.

mod expression;

use std::collections::{BTreeMap, VecDeque};

use super::lex::{self, Line, Token};
use super::tree::{self, Block, Expr, Function, Global, Op, Program, Source, Statement, Type};
use super::{Language, built_ins, effects, fault};
use crate::error::{Error, Result};

struct Parser {
    lines: VecDeque<Line>,
    /// What is left of the current line.
    tokens: VecDeque<Token>,
    number: usize,
    /// What each name means when it is called.
    callable: BTreeMap<String, Op>,
    program: Program,
}

/// The sketch, after the built-ins that are sketches themselves.
pub(super) fn program(sketch: &str, language: Language) -> Result<Program> {
    let built_in = |name: &'static str| (name.to_owned(), Op::BuiltIn(name));
    let mut parser = Parser {
        lines: lex::lines(built_ins::PORTABLE)?.into(),
        tokens: VecDeque::new(),
        number: 0,
        callable: built_ins::names().map(built_in).collect(),
        program: Program::default(),
    };
    parser.definitions(Some(built_ins::replaced_in(language)))?;
    parser.lines = lex::lines(sketch)?.into();
    parser.definitions(None)?;
    let mut program = parser.program;
    for function in &mut program.functions {
        for Global { name, .. } in &program.globals {
            if function.parameters.contains(name) || tree::binds(&function.body, name) {
                hide_global(function, name);
            }
        }
    }
    effects::classify_globals(&mut program);
    Ok(program)
}

/// Gives a new name to the local that has a global's name.
fn hide_global(function: &mut Function, name: &str) {
    let local = format!("{name}'");
    tree::rename(&mut function.body, name, &local);
    function
        .parameters
        .iter_mut()
        .filter(|old| *old == name)
        .for_each(|old| old.clone_from(&local));
    if let Some(of) = function.types.remove(name) {
        function.types.insert(local, of);
    }
}

impl Parser {
    /// `replaced` is given for the built-ins, and names those that the language has itself.
    fn definitions(&mut self, replaced: Option<&[&str]>) -> Result<()> {
        let mut comments = Vec::new();
        while let Some(line) = self.lines.pop_front() {
            (self.tokens, self.number) = (line.tokens.into(), line.number);
            if let Some(Token::Comment(text)) = self.tokens.front() {
                comments.push(text.clone());
                continue;
            }
            let comments = std::mem::take(&mut comments);
            if self.eat("def") {
                let function = self.function(line.indent, replaced)?;
                self.program.functions.push(Function { comments, ..function });
                continue;
            }
            let name = self.word()?;
            let bits = self.eat(":").then(|| self.item_bits()).transpose()?;
            self.expect("=")?;
            let value = self.expression()?;
            self.end()?;
            let is_known = |name: &String| self.program.global(name).is_some();
            if is_known(&name) || !value.names().iter().all(is_known) {
                return Err(self.wanted("a new constant, made of earlier ones,"));
            }
            let global =
                Global { comments, name, value, is_variable: false, is_narrow: false, bits };
            self.program.globals.push(global);
        }
        Ok(())
    }

    fn function(&mut self, indent: usize, replaced: Option<&[&str]>) -> Result<Function> {
        let word = self.word()?;
        let name = if replaced.is_some() { format!("{word}'") } else { word.clone() };
        if self.program.functions.iter().any(|function| function.name == name) {
            return Err(self.wanted("a new name"));
        }
        if !replaced.is_some_and(|replaced| replaced.contains(&word.as_str())) {
            self.callable.insert(word, Op::Call(name.clone()));
        }
        let mut function = Function { name, ..Function::default() };
        self.expect("(")?;
        while !self.eat(")") {
            let parameter = self.word()?;
            let of = if self.eat(":") { self.annotation()? } else { Type::Int };
            function.types.insert(parameter.clone(), of);
            function.parameters.push(parameter);
            self.eat(",");
        }
        if self.eat("->") {
            self.annotation()?;
        }
        function.body = self.block(indent)?;
        Ok(function)
    }

    fn item_bits(&mut self) -> Result<u8> {
        match self.word()?.as_str() {
            "int8" => Ok(8),
            "int32" => Ok(32),
            _ => Err(self.wanted("a type of items")),
        }
    }

    fn annotation(&mut self) -> Result<Type> {
        match self.word()?.as_str() {
            "int" => Ok(Type::Int),
            "bool" => Ok(Type::Bool),
            "list" => Ok(Type::List),
            "rows" => Ok(Type::Rows),
            _ => Err(self.wanted("a type")),
        }
    }

    /// A colon, and the lines after it that are indented by more than `outer`.
    fn block(&mut self, outer: usize) -> Result<Block> {
        self.expect(":")?;
        if !self.tokens.is_empty() {
            return Ok(self.statement(outer)?.into_iter().collect());
        }
        let mut block = Block::new();
        while let Some(line) = self.lines.pop_front_if(|line| line.indent > outer) {
            if line.follows_blank && !block.is_empty() {
                block.push(Statement::Blank);
            }
            (self.tokens, self.number) = (line.tokens.into(), line.number);
            block.extend(self.statement(line.indent)?);
        }
        Ok(block)
    }

    fn statement(&mut self, indent: usize) -> Result<Option<Statement>> {
        let statement = if let Some(Token::Comment(text)) = self.tokens.front().cloned() {
            self.tokens.clear();
            Statement::Comment(text)
        } else if self.eat("pass") {
            return self.end().map(|()| None);
        } else if self.eat("if") {
            self.branches(indent)?
        } else if self.eat("while") {
            Statement::While(self.expression()?, self.block(indent)?)
        } else if self.eat("for") {
            Statement::For(self.word()?, self.source()?, self.block(indent)?)
        } else if self.eat("break") {
            Statement::Break
        } else if self.eat("continue") {
            Statement::Continue
        } else if self.eat("return") {
            Statement::Return((!self.tokens.is_empty()).then(|| self.expression()).transpose()?)
        } else {
            self.assignment_or_call()?
        };
        self.end().map(|()| Some(statement))
    }

    fn branches(&mut self, indent: usize) -> Result<Statement> {
        let (test, yes) = (self.expression()?, self.block(indent)?);
        let mut no = Block::new();
        let is_comment = |line: &&Line| matches!(line.tokens[0], Token::Comment(_));
        let comments = self.lines.iter().take_while(is_comment).count();
        let goes_on = self.lines.get(comments).is_some_and(|line| {
            line.indent == indent
                && matches!(&line.tokens[0], Token::Word(word) if word == "elif" || word == "else")
        });
        if goes_on {
            for line in self.lines.drain(..=comments) {
                if let Token::Comment(text) = &line.tokens[0] {
                    no.push(Statement::Comment(text.clone()));
                }
                (self.tokens, self.number) = (line.tokens.into(), line.number);
            }
            match self.word()?.as_str() {
                "elif" => no.push(self.branches(indent)?),
                _ => no.extend(self.block(indent)?),
            }
        }
        Ok(Statement::If(test, yes, no))
    }

    fn source(&mut self) -> Result<Source> {
        self.expect("in")?;
        if !self.eat("range") {
            return self.expression().map(Source::Items);
        }
        self.expect("(")?;
        let (from, to, step) = match &self.list(")")?[..] {
            [to] => (Expr::Int(0), to.clone(), Some(1)),
            [from, to] => (from.clone(), to.clone(), Some(1)),
            [from, to, step] => (from.clone(), to.clone(), self.program.constant(step)),
            _ => return Err(self.wanted("a range")),
        };
        let step = step.filter(|&step| step != 0).ok_or_else(|| self.wanted("a constant step"))?;
        Ok(Source::Range { from, to, step })
    }

    fn assignment_or_call(&mut self) -> Result<Statement> {
        let mut targets = self.expressions()?;
        if self.tokens.is_empty() && targets.len() == 1 {
            return match targets.remove(0) {
                Expr::Apply(Op::BuiltIn("write" | "write_int"), parts) => {
                    Ok(Statement::Write(parts))
                }
                call @ Expr::Apply(Op::BuiltIn(_) | Op::Call(_), _) => Ok(Statement::Do(call)),
                _ => Err(self.wanted("a statement")),
            };
        }
        let sign = match self.tokens.pop_front() {
            Some(Token::Symbol(sign)) => sign.strip_suffix('='),
            _ => None,
        };
        let mut values = self.expressions()?;
        let fits = targets.len() == values.len() && targets.iter().all(|t| t.root().is_some());
        match (sign.filter(|_| fits), targets.len()) {
            (Some(""), 1) => Ok(Statement::Assign(targets.remove(0), values.remove(0))),
            (Some(""), _) => Ok(Statement::AssignAll(targets, values)),
            (Some(sign), 1) => Ok(Statement::Update(targets.remove(0), sign, values.remove(0))),
            _ => Err(self.wanted("an assignment")),
        }
    }

    fn eat(&mut self, wanted: &str) -> bool {
        let is_wanted = |token: &mut Token| match token {
            Token::Word(word) => word == wanted,
            Token::Symbol(symbol) => *symbol == wanted,
            _ => false,
        };
        self.tokens.pop_front_if(is_wanted).is_some()
    }

    fn expect(&mut self, wanted: &str) -> Result<()> {
        if self.eat(wanted) { Ok(()) } else { Err(self.wanted(&format!("`{wanted}`"))) }
    }

    fn word(&mut self) -> Result<String> {
        match self.tokens.pop_front() {
            Some(Token::Word(word)) => Ok(word),
            _ => Err(self.wanted("a name")),
        }
    }

    fn end(&self) -> Result<()> {
        if self.tokens.is_empty() { Ok(()) } else { Err(self.wanted("the end of the line")) }
    }

    fn wanted(&self, what: &str) -> Error {
        fault(format!("{what} was expected in line {} of its sketch", self.number))
    }
}
