//! Writes Python 3.6.

use super::built_ins::Needs;
use super::layout::{BREAK, Code, Form, Page, is_hidden};
use super::names::Names;
use super::tree::{self, Expr, Op, Program, Source, Statement};
use super::{Language, Streams};

struct PythonPrinter<'a> {
    names: Names,
    needs: &'a Needs,
    page: Page,
}

pub(super) fn source(program: &Program, streams: Streams) -> String {
    let (names, needs) = (Names::new(program, Language::Python), Needs::default());
    let page = Page::new(Language::Python);
    let mut writer = PythonPrinter { names: names.clone(), needs: &needs, page };
    for global in &program.globals {
        writer.page.comments(&global.comments);
        writer.statement(&Statement::Assign(Expr::name(&global.name), global.value.clone()));
    }
    let (mut recurses, mut is_ascii) = (false, true);
    for function in &program.functions {
        writer.names = names.inside(function);
        writer.page.gap();
        writer.page.comments(&function.comments);
        let parameters = function.parameters.iter().map(|p| Code::atom(writer.names.variable(p)));
        let head = Code::call(names.function(&function.name), parameters);
        writer.block(format!("def {}", head.text), &function.body);
        for part in tree::parts(&function.body) {
            recurses |= part.is(&Op::Call(function.name.clone()));
            is_ascii &= !matches!(part, Expr::Text(text) if !text.is_ascii());
        }
    }
    writer.page.gap();
    if recurses {
        writer.page.line(format!("{}.setrecursionlimit(100000)", needs.add("sys")));
    }
    if !is_ascii {
        let (sys, io) = (needs.add("sys"), needs.add("io"));
        let stream = format!("{io}.TextIOWrapper({sys}.stdout.buffer, encoding=\"utf-8\")");
        writer.page.line(format!("{sys}.stdout = {stream}"));
    }
    writer.page.line("main()");
    let mut top = Page::new(Language::Python);
    if streams.files.is_some() {
        needs.add("files");
    }
    needs.write(Language::Python, streams, &mut top);
    top.gap();
    top.finish() + &writer.page.finish()
}

fn escaped(text: &str) -> String {
    let escape = |c| match c {
        '\n' | '\t' | '\r' | '"' | '\\' => c.escape_default().to_string(),
        c if is_hidden(c) => format!("\\u{:04x}", u32::from(c)),
        c => c.to_string(),
    };
    text.chars().map(escape).collect()
}

impl PythonPrinter<'_> {
    fn block(&mut self, head: String, block: &[Statement]) {
        self.page.open(head + ":");
        block.iter().for_each(|statement| self.statement(statement));
        if block.iter().all(Statement::is_remark) {
            self.page.line("pass");
        }
        self.page.depth -= 1;
    }

    fn statement(&mut self, statement: &Statement) {
        let line = match statement {
            Statement::Comment(text) => return self.page.comment(text),
            Statement::Blank | Statement::Declare { .. } => String::new(),
            Statement::Assign(target, Expr::Apply(Op::List, items)) => {
                let items: Vec<_> = items.iter().map(|item| self.text(item)).collect();
                return self.page.table(&format!("{} = [", self.text(target)), &items, "]");
            }
            Statement::Assign(target, value) => {
                format!("{} = {}", self.text(target), self.text(value))
            }
            Statement::AssignAll(targets, values) => {
                format!("{} = {}", self.list(targets), self.list(values))
            }
            Statement::Update(target, sign, value) => {
                format!("{} {sign}= {}", self.text(target), self.text(value))
            }
            Statement::If(test, yes, no) => return self.branches("if", test, yes, no),
            Statement::While(test, body) => {
                return self.block(format!("while {}", self.text(test)), body);
            }
            Statement::For(name, source, body) => {
                let source = match source {
                    Source::Range { from: Expr::Int(0), to, step: 1 } => {
                        format!("range({})", self.text(to))
                    }
                    Source::Range { from, to, step } => {
                        let step = if *step == 1 { String::new() } else { format!(", {step}") };
                        format!("range({}, {}{step})", self.text(from), self.text(to))
                    }
                    Source::Items(list) => self.text(list),
                };
                return self.block(format!("for {} in {source}", self.names.variable(name)), body);
            }
            Statement::Break => "break".to_owned(),
            Statement::Continue => "continue".to_owned(),
            Statement::Return(value) => format!("return {}", self.list(value.as_slice())),
            Statement::Do(call) => self.text(call),
            Statement::Write(parts) => self.print(parts),
        };
        self.page.line(line);
    }

    fn branches(&mut self, word: &str, test: &Expr, yes: &[Statement], no: &[Statement]) {
        self.block(format!("{word} {}", self.text(test)), yes);
        match no {
            [] => {}
            [Statement::If(test, yes, no)] => self.branches("elif", test, yes, no),
            _ => self.block("else".to_owned(), no),
        }
    }

    fn print(&self, parts: &[Expr]) -> String {
        let (mut parts, ends_line) = Expr::without_line_end(parts);
        let closes = |last: &mut Expr| matches!(last, Expr::Text(_));
        let end = if !ends_line && parts.len() > 1 { parts.pop_if(closes) } else { None };
        let space = Expr::Text(" ".to_owned());
        let is_spaced =
            parts.len() % 2 == 1 && parts.iter().skip(1).step_by(2).all(|p| *p == space);
        let mut arguments: Vec<_> =
            parts.iter().step_by(1 + usize::from(is_spaced)).map(|part| self.code(part)).collect();
        if !is_spaced && parts.len() > 1 {
            arguments.push(Code::atom("sep=\"\""));
        }
        if !ends_line {
            let end = end.unwrap_or(Expr::Text(String::new()));
            arguments.push(Code::atom(format!("end={}", self.text(&end))));
        }
        Code::call("print", arguments).text
    }

    fn text(&self, expr: &Expr) -> String {
        self.code(expr).text
    }

    fn list(&self, items: &[Expr]) -> String {
        Code::list(items.iter().map(|item| self.code(item)))
    }

    fn binary(&self, a: &Expr, sign: &'static str, b: &Expr) -> Code {
        Code::binary(self.code(a), sign, sign, self.code(b))
    }

    fn code(&self, expr: &Expr) -> Code {
        let (op, operands) = match expr {
            Expr::Int(value) => return Code::number(*value, ""),
            Expr::Bool(value) => return Code::atom(if *value { "True" } else { "False" }),
            Expr::Text(text) => return Code::atom(format!("\"{}\"", escaped(text))),
            Expr::Name(name) => return Code::atom(self.names.variable(name)),
            Expr::Apply(op, operands) => (op, &operands[..]),
        };
        let call = |name| Code::call(name, operands.iter().map(|operand| self.code(operand)));
        match (op, operands) {
            (Op::Binary(sign), [a, b]) => self.binary(a, sign, b),
            (Op::BuiltIn("floor_div"), [a, b]) => self.binary(a, "//", b),
            (Op::BuiltIn("floor_mod"), [a, b]) => self.binary(a, "%", b),
            (Op::In, [item, list]) => self.binary(item, "in", list),
            (Op::Negate, [a]) => self.code(a).prefixed("-"),
            (Op::Not, [Expr::Apply(Op::In, both)]) => self.binary(&both[0], "not in", &both[1]),
            (Op::Not, [a]) => Code::new(Form::Binary("not"), self.code(a).prefixed("not ").text),
            (Op::Choice, [test, yes, no]) => {
                let [test, yes] =
                    [test, yes].map(|e| self.code(e).bracketed_if(e.is(&Op::Choice)).text);
                Code::new(Form::Loose, format!("{yes} if {test}{BREAK}else {}", self.text(no)))
            }
            (Op::Index, [list, at]) => {
                Code::atom(format!("{}[{}]", self.code(list).tight(), self.text(at)))
            }
            (Op::Repeat, [item, count]) => self.binary(&Op::List.of([item.clone()]), "*", count),
            (Op::BuiltIn("mul_mod"), [a, b, modulus]) => {
                Code::binary(self.binary(a, "*", b), "%", "%", self.code(modulus))
            }
            (
                Op::BuiltIn(method @ ("append" | "pop" | "clear" | "sort" | "bit_length")),
                [owner, rest @ ..],
            ) => {
                let owner = self.code(owner).bracketed_if(matches!(owner, Expr::Int(_))).tight();
                Code::atom(format!("{owner}.{method}({})", self.list(rest)))
            }
            (Op::BuiltIn("resize"), [list, length, item]) => {
                let more =
                    Op::Binary("-").of([length.clone(), Op::BuiltIn("len").of([list.clone()])]);
                let items = self.text(&Op::Repeat.of([item.clone(), more]));
                Code::atom(format!("{}.extend({items})", self.text(list)))
            }
            (Op::BuiltIn("no_rows"), _) => Code::atom("[]"),
            (Op::BuiltIn("pow_mod"), _) => call("pow"),
            (Op::BuiltIn("gcd"), _) => call(&format!("{}.gcd", self.needs.add("math"))),
            (Op::BuiltIn(name), _) => call(self.needs.add(name)),
            (Op::Call(name), _) => call(self.names.function(name)),
            _ => Code::atom(format!("[{}]", self.list(operands))),
        }
    }
}
