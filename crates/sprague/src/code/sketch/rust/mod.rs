//! Writes Rust that every edition takes. The streams and the variable globals belong to `main`,
//! which lends them to the functions that use them.

mod expression;

use super::built_ins::Needs;
use super::effects::{INPUT, MEMO, OUTPUT, hidden_variable};
use super::layout::{Code, Page, c_spelling, is_hidden};
use super::names::Names;
use super::tree::{self, Expr, Function, Global, Op, Program, Source, Statement, Type};
use super::types::Scope;
use super::{Language, Streams};

const ITEM_TYPES: [&str; 4] = ["i8", "i16", "i32", "i64"];

struct RustPrinter<'a> {
    scope: Scope<'a>,
    names: Names,
    needs: Needs,
    page: Page,
    streams: Streams<'a>,
}

pub(super) fn source(program: &Program, streams: Streams) -> String {
    let (names, outside) = (Names::new(program, Language::Rust), Function::default());
    let mut writer = RustPrinter {
        scope: Scope::new(program, &outside),
        names: names.clone(),
        needs: Needs::default(),
        page: Page::new(Language::Rust),
        streams,
    };
    program.globals.iter().filter(|g| !g.is_variable).for_each(|global| writer.constant(global));
    for function in &program.functions {
        (writer.scope.function, writer.names) = (function, names.inside(function));
        writer.function(function);
    }
    let mut top = Page::new(Language::Rust);
    let uses = &writer.scope.function.uses;
    match (uses.contains(INPUT) && streams.filler.is_some(), uses.contains(OUTPUT)) {
        (true, true) => top.line("use std::io::{self, BufReader, BufWriter, Read, Write};"),
        (true, false) => top.line("use std::io::{self, BufReader, Read};"),
        (false, true) => top.line("use std::io::{self, BufWriter, Write};"),
        (false, false) => {}
    }
    writer.needs.write(Language::Rust, streams, &mut top);
    top.gap();
    top.finish() + &writer.page.finish()
}

fn type_name(of: Type) -> &'static str {
    match of {
        Type::Bool => "bool",
        Type::List => "Vec<i64>",
        Type::Rows => "Vec<Vec<i64>>",
        _ => "i64",
    }
}

/// Text as a part of a format string.
fn escaped(text: &str) -> String {
    let escape = |c| match c {
        '{' | '}' => format!("{c}{c}"),
        c if c == '"' || c == '\\' || is_hidden(c) => c.escape_default().to_string(),
        c => c.to_string(),
    };
    text.chars().map(escape).collect()
}

impl RustPrinter<'_> {
    fn constant(&mut self, global: &Global) {
        self.page.comments(&global.comments);
        let (name, value) = (self.names.variable(&global.name), &global.value);
        if !value.is(&Op::List) {
            return self.page.line(format!("const {name}: i64 = {};", self.text(value)));
        }
        let of = ITEM_TYPES[self.scope.program.item_size(global)];
        let item = |item| match self.scope.program.constant(item) {
            Some(value) => value.to_string(),
            None => self.text(item),
        };
        let items: Vec<_> = value.operands().iter().map(item).collect();
        self.page.table(&format!("static {name}: [{of}; {}] = [", items.len()), &items, "];");
    }

    /// The type of the items of a list, if that is not `i64`.
    fn narrow_item(&self, list: &Expr) -> Option<&'static str> {
        let program = self.scope.program;
        program.narrow_table(list).map(|table| ITEM_TYPES[program.item_size(table)])
    }

    fn parameter(&self, name: &String) -> Code {
        let function = self.scope.function;
        if let Some(item) = self.narrow_item(&Expr::name(name)) {
            let name_here = self.names.variable(name);
            return Code::atom(match function.changes.contains(name) {
                true => format!("{name_here}: &mut Vec<{item}>"),
                false => format!("{name_here}: &[{item}]"),
            });
        }
        let of = match (name.as_str(), self.scope.type_of(&Expr::name(name))) {
            (INPUT, _) => "&mut Input",
            (MEMO, _) => "&mut Memo",
            (OUTPUT, _) => "&mut impl Write",
            (_, Type::List) if function.changes.contains(name) => "&mut Vec<i64>",
            (_, Type::List) => "&[i64]",
            (_, Type::Rows) if function.changes.contains(name) => "&mut Vec<Vec<i64>>",
            (_, Type::Rows) => "&[Vec<i64>]",
            (_, other) => type_name(other),
        };
        let mark = if !function.uses.contains(name) && !tree::mentions(&function.body, name) {
            "_"
        } else if !of.starts_with('&') && self.scope.changed_in(&function.body).contains(name) {
            "mut "
        } else {
            ""
        };
        Code::atom(format!("{mark}{}: {of}", self.names.variable(name)))
    }

    fn function(&mut self, function: &Function) {
        self.page.gap();
        self.page.comments(&function.comments);
        if function.name == "main" {
            self.page.open("fn main() {");
            function.uses.iter().for_each(|name| self.own(name));
        } else {
            let parameters = function.parameters.iter().chain(&function.uses);
            let parameters = parameters.map(|name| self.parameter(name));
            let head = Code::call(self.names.function(&function.name), parameters).text;
            self.page.open(match function.result {
                Type::Nothing => format!("fn {head} {{"),
                result => format!("fn {head} -> {} {{", type_name(result)),
            });
        }
        self.block(&function.body, true);
        self.page.close("}");
    }

    /// Makes a stream or a variable global.
    fn own(&mut self, name: &str) {
        let list = format!(": &mut Vec<{}>", self.narrow_item(&Expr::name(name)).unwrap_or("i64"));
        let (of, value) = match self.scope.program.global(name) {
            Some(global) => {
                self.page.comments(&global.comments);
                (&*list, self.text(&global.value))
            }
            None if name == MEMO => ("", "Memo::default()".to_owned()),
            None if name == INPUT && self.streams.filler.is_none() => {
                let source = match self.streams.files {
                    Some(_) => format!("{}()", self.needs.add("input_file")),
                    None => "std::io::stdin()".to_owned(),
                };
                ("", format!("{}({source})", self.needs.add("words_of")))
            }
            None if name == OUTPUT && self.streams.files.is_some() => {
                ("", format!("BufWriter::new({}())", self.needs.add("output_file")))
            }
            None if name == INPUT => ("", "BufReader::new(io::stdin()).bytes()".to_owned()),
            None => ("", "BufWriter::new(io::stdout())".to_owned()),
        };
        self.page.line(format!("let {}{of} = &mut {value};", self.names.variable(name)));
    }

    /// `is_last` tells whether the function ends with the block.
    fn block(&mut self, block: &[Statement], is_last: bool) {
        for (at, statement) in block.iter().enumerate() {
            self.statement(statement, is_last && at + 1 == block.len());
        }
    }

    fn statement(&mut self, statement: &Statement, is_last: bool) {
        let line = match statement {
            Statement::Comment(text) => return self.page.comment(text),
            Statement::Blank | Statement::AssignAll(..) => String::new(),
            Statement::Declare { name, value, is_mutable } => {
                let mut line = format!("let {}", if *is_mutable { "mut " } else { "" });
                line += self.names.variable(name);
                if value.as_ref().is_none_or(expression::is_untyped) {
                    line = format!("{line}: {}", type_name(self.scope.function.types[name]));
                }
                value.iter().fold(line, |line, value| format!("{line} = {}", self.text(value)))
                    + ";"
            }
            Statement::Assign(target, value) => {
                format!("{} = {};", self.place(target), self.item_for(target, value).text)
            }
            Statement::Update(target, sign, value) => {
                format!("{} {}= {};", self.place(target), c_spelling(sign), self.text(value))
            }
            Statement::If(test, yes, no) => {
                self.page.open(format!("if {} {{", self.text(test)));
                return self.branches(yes, no, is_last);
            }
            Statement::While(Expr::Bool(true), body) => {
                return self.repeat("loop".to_owned(), body);
            }
            Statement::While(test, body) => {
                return self.repeat(format!("while {}", self.text(test)), body);
            }
            Statement::For(name, source, body) => {
                let variable = match (tree::mentions(body, name), source) {
                    (false, _) => "_".to_owned(),
                    (true, Source::Items(list)) if is_borrowed(list) => {
                        format!("&{}", self.names.variable(name))
                    }
                    (true, _) => self.names.variable(name).to_owned(),
                };
                return self.repeat(format!("for {variable} in {}", self.items(source)), body);
            }
            Statement::Break => "break;".to_owned(),
            Statement::Continue => "continue;".to_owned(),
            Statement::Return(None) => "return;".to_owned(),
            Statement::Return(Some(value)) if is_last => return self.result(value),
            Statement::Return(Some(value)) => format!("return {};", self.text(value)),
            Statement::Do(call) => self.text(call) + ";",
            Statement::Write(parts) => self.write(parts),
        };
        self.page.line(line);
    }

    fn result(&mut self, value: &Expr) {
        let text = self.text(value);
        match value {
            Expr::Apply(Op::Choice, operands) if !self.page.fits(&text) => {
                let branch = |at: usize| vec![Statement::Return(Some(operands[at].clone()))];
                self.statement(&Statement::If(operands[0].clone(), branch(1), branch(2)), true);
            }
            _ => self.page.line(text),
        }
    }

    fn repeat(&mut self, head: String, body: &[Statement]) {
        self.page.open(head + " {");
        self.branches(body, &[], false);
    }

    fn branches(&mut self, yes: &[Statement], no: &[Statement], is_last: bool) {
        self.block(yes, is_last);
        match no {
            [] => self.page.close("}"),
            [Statement::If(test, yes, no)] => {
                self.page.reopen(format!("}} else if {} {{", self.text(test)));
                self.branches(yes, no, is_last);
            }
            _ => {
                self.page.reopen("} else {");
                self.branches(no, &[], is_last);
            }
        }
    }

    fn items(&self, source: &Source) -> String {
        let (from, to, step) = match source {
            Source::Range { from, to, step } => (from, to, *step),
            Source::Items(list) if !is_borrowed(list) => return self.text(list),
            Source::Items(list @ Expr::Name(name))
                if self.scope.function.changes.contains(name)
                    || self.scope.function.uses.contains(name) =>
            {
                return format!("{}.iter()", self.text(list));
            }
            Source::Items(list) => return self.lent(list).text,
        };
        let (low, dots, high) = match to.inclusive(step) {
            _ if step < 0 => (to.plus(1), "..=", from.clone()),
            Some(last) => (from.clone(), "..=", last),
            None => (from.clone(), "..", to.clone()),
        };
        let end = if expression::is_untyped(&low) { self.typed(&high) } else { self.code(&high) };
        let range = format!("{}{dots}{}", self.text(&low), end.text);
        match step {
            1 => range,
            -1 => format!("({range}).rev()"),
            ..=0 => format!("({range}).rev().step_by({})", step.unsigned_abs()),
            _ => format!("({range}).step_by({step})"),
        }
    }

    fn write(&self, parts: &[Expr]) -> String {
        let (parts, ends_line) = Expr::without_line_end(parts);
        let (mut format, mut values) = (String::new(), Vec::new());
        for part in &parts {
            if let Expr::Text(text) = part {
                format += &escaped(text);
            } else {
                format += "{}";
                values.push(self.typed(part));
            }
        }
        let format = (!parts.is_empty()).then(|| Code::atom(format!("\"{format}\"")));
        let arguments = [Code::atom(self.names.variable(OUTPUT))].into_iter().chain(format);
        let name = if ends_line { "writeln!" } else { "write!" };
        Code::call(name, arguments.chain(values)).text + ".unwrap();"
    }
}

/// Whether a loop over `list` gets references to its items.
fn is_borrowed(list: &Expr) -> bool {
    matches!(list, Expr::Name(_) | Expr::Apply(Op::List | Op::Index, _))
}
