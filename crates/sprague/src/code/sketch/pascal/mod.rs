//! Writes Free Pascal, for 32-bit compilers too.

mod expression;
mod loops;

use super::built_ins::Needs;
use super::effects::{INPUT, OUTPUT};
use super::layout::{Code, Page};
use super::names::Names;
use super::tree::{self, Expr, Function, Global, Op, Program, Set, Source, Statement, Type};
use super::types::Scope;
use super::width::Widths;
use super::{Language, Streams};

const ITEM_TYPES: [&str; 4] = ["ShortInt", "SmallInt", "LongInt", "Int64"];

struct PascalPrinter<'a> {
    scope: Scope<'a>,
    widths: Widths<'a>,
    names: Names,
    needs: Needs,
    page: Page,
    streams: Streams<'a>,
}

pub(super) fn source(program: &Program, streams: Streams) -> String {
    let mut functions = program.functions.clone();
    let counters: Vec<_> = functions.iter_mut().map(|f| loops::rewrite(program, f)).collect();
    let (names, outside) = (Names::new(program, Language::Pascal), Function::default());
    let mut writer = PascalPrinter {
        scope: Scope::new(program, &outside),
        widths: Widths { program, counters: Set::new() },
        names: names.clone(),
        needs: Needs::default(),
        page: Page::new(Language::Pascal),
        streams,
    };
    for (word, is_variable) in [("const", false), ("var", true)] {
        let mut globals =
            program.globals.iter().filter(|g| g.is_variable == is_variable).peekable();
        if globals.peek().is_some() {
            writer.page.gap();
            writer.page.open(word);
            globals.for_each(|global| writer.global(global));
            writer.page.depth -= 1;
        }
    }
    for (function, counters) in functions.iter().zip(counters) {
        (writer.scope.function, writer.names) = (function, names.inside(function));
        writer.widths.counters = counters;
        writer.function(function);
    }
    let mut top = Page::new(Language::Pascal);
    top.line("program Solution;");
    top.line("{$mode objfpc}{$H+}");
    if writer.needs.has("Math") {
        top.gap();
        top.line("uses Math;");
    }
    writer.needs.write(Language::Pascal, streams, &mut top);
    top.gap();
    top.finish() + &writer.page.finish()
}

impl PascalPrinter<'_> {
    fn type_name(&self, of: Type) -> &'static str {
        match of {
            Type::Bool => "Boolean",
            Type::List => self.needs.add("TList"),
            Type::Rows => self.needs.add("TRows"),
            _ => "Int64",
        }
    }

    /// The type of a list, and the procedures that lengthen it.
    fn list_names(&self, list: &Expr) -> [&'static str; 3] {
        match self.scope.program.narrow_table(list).and_then(|table| table.bits) {
            Some(8) => ["TList8", "Push8", "Resize8"],
            Some(_) => ["TList32", "Push32", "Resize32"],
            None => ["TList", "Push", "Resize"],
        }
    }

    fn global(&mut self, global: &Global) {
        self.page.comments(&global.comments);
        let (name, value) = (self.names.variable(&global.name), &global.value);
        if global.is_variable {
            let [of, ..] = self.list_names(&Expr::name(&global.name));
            return self.page.line(format!("{name}: {};", self.needs.add(of)));
        }
        if !value.is(&Op::List) {
            return self.page.line(format!("{name} = {};", self.text(value)));
        }
        let of = ITEM_TYPES[self.scope.program.item_size(global)];
        let items: Vec<_> = value.operands().iter().map(|item| self.text(item)).collect();
        self.page.table(
            &format!("{name}: array[0..{}] of {of} = (", items.len() - 1),
            &items,
            ");",
        );
    }

    /// Declarations in which neighbours of one type share it.
    fn grouped(&self, names: &[&String]) -> Vec<String> {
        let function = self.scope.function;
        let kind = |name: &String| match function.types[name] {
            _ if self.widths.counters.contains(name) => ("", "LongInt"),
            of if of.is_sequence() && function.changes.contains(name) => {
                ("var ", self.type_name(of))
            }
            Type::Rows if function.parameters.contains(name) => {
                ("const ", self.type_name(Type::Rows))
            }
            Type::List if function.parameters.contains(name) => ("const ", "array of Int64"),
            other => ("", self.type_name(other)),
        };
        let declare = |group: &[&String]| {
            let (mode, of) = kind(group[0]);
            let names = Code::list(group.iter().map(|name| Code::atom(self.names.variable(name))));
            format!("{mode}{names}: {of}")
        };
        names.chunk_by(|a, b| kind(a) == kind(b)).map(declare).collect()
    }

    fn function(&mut self, function: &Function) {
        self.page.gap();
        self.page.comments(&function.comments);
        let is_main = function.name == "main";
        if !is_main {
            let mut head = self.names.function(&function.name).to_owned();
            if !function.parameters.is_empty() {
                head += &format!(
                    "({})",
                    self.grouped(&Vec::from_iter(&function.parameters)).join("; ")
                );
            }
            self.page.line(match function.result {
                Type::Nothing => format!("procedure {head};"),
                result => format!("function {head}: {};", self.type_name(result)),
            });
        }
        let mut locals = Vec::new();
        for name in tree::statements(&function.body).into_iter().flat_map(Statement::bound) {
            if !locals.contains(&name) && !function.parameters.contains(name) {
                locals.push(name);
            }
        }
        locals.sort_by_key(|name| {
            (function.types[*name] as u8, self.widths.counters.contains(*name))
        });
        if !locals.is_empty() {
            self.page.open("var");
            self.grouped(&locals).into_iter().for_each(|group| self.page.line(group + ";"));
            self.page.depth -= 1;
        }
        if is_main {
            self.page.gap();
        }
        self.page.open("begin");
        if is_main {
            self.set_up();
        }
        self.block(&function.body, true);
        self.page.close(if is_main { "end." } else { "end;" });
    }

    fn set_up(&mut self) {
        if self.streams.files.is_some() {
            self.page.line(format!("{};", self.needs.add("UseFiles")));
        }
        if self.streams.filler.is_none() && self.scope.function.uses.contains(INPUT) {
            self.page.line(format!("{};", self.needs.add("LoadInput")));
        }
        if self.scope.function.uses.contains(OUTPUT) {
            self.page.line(format!("SetTextBuf(Output, {});", self.needs.add("OutputBuffer")));
        }
        for global in self.scope.program.globals.iter().filter(|global| global.is_variable) {
            self.block(&[Statement::Assign(Expr::name(&global.name), global.value.clone())], false);
        }
    }

    /// `is_last` tells whether the function ends with the block.
    fn block(&mut self, block: &[Statement], is_last: bool) {
        for (at, statement) in block.iter().enumerate() {
            match statement {
                Statement::Comment(text) => self.page.comment(text),
                Statement::Blank => self.page.line(""),
                Statement::Declare { value: None, .. } => {}
                _ => {
                    self.statement("", statement, is_last && at + 1 == block.len());
                    self.page.append(";");
                }
            }
        }
    }

    /// Writes `lead` and a statement, without a semicolon.
    fn statement(&mut self, lead: &str, statement: &Statement, is_last: bool) {
        match statement {
            Statement::If(test, yes, no) => {
                let head = format!("{lead}if {} then", self.text(test));
                if no.is_empty() {
                    return self.controlled(head, yes, is_last, true);
                }
                if let (Some(yes), Some(no)) = (self.only(yes, is_last), self.only(no, is_last))
                    && let line = format!("{head} {yes} else {no}")
                    && lead.is_empty()
                    && self.page.fits(&line)
                {
                    return self.page.line(line);
                }
                self.controlled(head, yes, is_last, false);
                match &no[..] {
                    [next @ Statement::If(..)] => self.statement("else ", next, is_last),
                    _ => self.controlled("else".to_owned(), no, is_last, true),
                }
            }
            Statement::While(test, body) => {
                self.controlled(format!("while {} do", self.text(test)), body, false, true);
            }
            Statement::For(name, source, body) => {
                let values = match source {
                    Source::Range { from, to, step } => {
                        let word = if *step > 0 { "to" } else { "downto" };
                        format!(":= {} {word} {}", self.text(from), self.text(&to.plus(-step)))
                    }
                    Source::Items(list) => format!("in {}", self.text(list)),
                };
                let head = format!("for {} {values} do", self.names.variable(name));
                self.controlled(head, body, false, true);
            }
            simple => self.page.line(self.simple(simple, is_last).unwrap_or_default()),
        }
    }

    /// `may_nest` is false before an `else`, which an inner `if` would take for its own.
    fn controlled(&mut self, head: String, body: &[Statement], is_last: bool, may_nest: bool) {
        let only = self.only(body, is_last);
        if let Some(line) = only.as_ref().map(|only| format!("{head} {only}"))
            && self.page.fits(&line)
        {
            return self.page.line(line);
        }
        match body {
            [one] if only.is_some() || may_nest && !one.blocks().is_empty() => {
                self.page.open(head);
                self.statement("", one, is_last);
                self.page.depth -= 1;
            }
            _ => {
                self.page.line(head);
                self.page.open("begin");
                self.block(body, is_last);
                self.page.close("end");
            }
        }
    }

    fn only(&self, block: &[Statement], is_last: bool) -> Option<String> {
        if let [only] = block { self.simple(only, is_last) } else { None }
    }

    /// A statement that takes one line.
    fn simple(&self, statement: &Statement, is_last: bool) -> Option<String> {
        Some(match statement {
            Statement::Declare { name, value: Some(value), .. } => {
                format!("{} := {}", self.names.variable(name), self.text(value))
            }
            Statement::Assign(target, value) => {
                format!("{} := {}", self.text(target), self.text(value))
            }
            Statement::Update(target, sign @ ("+" | "-"), value) => {
                let amount = (*value != Expr::Int(1)).then(|| self.code(value));
                let name = if *sign == "+" { "Inc" } else { "Dec" };
                Code::call(name, [self.code(target)].into_iter().chain(amount)).text
            }
            Statement::Update(target, sign, value) => {
                format!("{} := {}", self.text(target), self.binary(target, sign, value).text)
            }
            Statement::Break => "Break".to_owned(),
            Statement::Continue => "Continue".to_owned(),
            Statement::Return(None) => "Exit".to_owned(),
            Statement::Return(Some(value)) if is_last => format!("Result := {}", self.text(value)),
            Statement::Return(Some(value)) => format!("Exit({})", self.text(value)),
            Statement::Do(call) => self.text(call),
            Statement::Write(parts) => {
                let (parts, ends_line) = Expr::without_line_end(parts);
                let name = if ends_line { "WriteLn" } else { "Write" };
                expression::call(name, parts.iter().map(|part| self.code(part)).collect()).text
            }
            _ => return None,
        })
    }
}
