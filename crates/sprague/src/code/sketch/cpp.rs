//! Writes C++11.

use super::built_ins::Needs;
use super::layout::{BREAK, Code, Form, Page, c_spelling, is_hidden};
use super::names::Names;
use super::tree::{self, Expr, Function, Global, Op, Program, Set, Source, Statement, Type};
use super::types::Scope;
use super::width::Widths;
use super::{JUDGE, Language, Streams};

const ITEM_TYPES: [&str; 4] = ["signed char", "short", "int", "long long"];

struct CppPrinter<'a> {
    scope: Scope<'a>,
    widths: Widths<'a>,
    names: Names,
    needs: Needs,
    page: Page,
    streams: Streams<'a>,
}

pub(super) fn source(program: &Program, streams: Streams) -> String {
    let (names, outside) = (Names::new(program, Language::Cpp), Function::default());
    let mut writer = CppPrinter {
        scope: Scope::new(program, &outside),
        widths: Widths { program, counters: Set::new() },
        names: names.clone(),
        needs: Needs::default(),
        page: Page::new(Language::Cpp),
        streams,
    };
    program.globals.iter().for_each(|global| writer.global(global));
    for function in &program.functions {
        (writer.scope.function, writer.names) = (function, names.inside(function));
        writer.function(function);
    }
    let mut top = Page::new(Language::Cpp);
    writer.needs.write(Language::Cpp, streams, &mut top);
    top.gap();
    top.finish() + &writer.page.finish()
}

/// What `<<` has to be given to print `text`.
fn literal(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '\n' | '\t' | '\r' | '"' | '\\' => escaped.extend(c.escape_default()),
            '\0' => escaped += "\" << '\\0' << \"",
            // Two question marks could start a trigraph.
            '?' if escaped.ends_with('?') => escaped += "\\?",
            c if is_hidden(c) => {
                escaped.extend(c.to_string().bytes().map(|b| format!("\\{b:03o}")))
            }
            c => escaped.push(c),
        }
    }
    if text == " " || text == "\n" { format!("'{escaped}'") } else { format!("\"{escaped}\"") }
}

impl CppPrinter<'_> {
    fn type_name(&self, of: Type) -> &'static str {
        match of {
            Type::Bool => "bool",
            Type::List => self.needs.add("List"),
            Type::Rows => self.needs.add("Rows"),
            Type::Nothing => "void",
            _ => "long long",
        }
    }

    fn is_half(&self) -> bool {
        self.scope.program.functions.last().is_some_and(|entry| entry.name == JUDGE)
    }

    fn global(&mut self, global: &Global) {
        self.page.comments(&global.comments);
        let (name, value) = (self.names.variable(&global.name), &global.value);
        if global.bits.is_some() {
            self.needs.add("<vector>");
            let of = ITEM_TYPES[self.scope.program.item_size(global)];
            return self.page.line(format!("std::vector<{of}> {name};"));
        }
        if global.is_variable {
            return self.page.line(self.declaration(&global.name, Some(value)));
        }
        if !value.is(&Op::List) {
            return self.page.line(format!("const long long {name} = {};", self.text(value)));
        }
        let head = if global.is_narrow {
            format!("const {} {name}[] = {{", ITEM_TYPES[self.scope.program.item_size(global)])
        } else {
            format!("const {} {name} = {{", self.type_name(Type::List))
        };
        let items: Vec<_> = value.operands().iter().map(|item| self.text(item)).collect();
        self.page.table(&head, &items, "};");
    }

    fn function(&mut self, function: &Function) {
        self.page.gap();
        self.page.comments(&function.comments);
        let parameters = function.parameters.iter().map(|name| {
            let of = self.type_name(function.types[name]);
            let of = match function.types[name] {
                Type::List | Type::Rows if function.changes.contains(name) => format!("{of}&"),
                Type::List | Type::Rows => format!("const {of}&"),
                _ => of.to_owned(),
            };
            let spelling = self.names.variable(name);
            let is_used = tree::mentions(&function.body, name);
            Code::atom(if is_used {
                format!("{of} {spelling}")
            } else {
                format!("{of} /* {spelling} */")
            })
        });
        let head = Code::call(self.names.function(&function.name), parameters).text;
        let is_main = function.name == "main";
        let result = if is_main { "int" } else { self.type_name(function.result) };
        self.page.open(format!("{result} {head} {{"));
        if is_main && self.streams.files.is_some() {
            self.page.line(format!("{}();", self.needs.add("use_files")));
        }
        if is_main && self.streams.filler.is_none() {
            self.page.line(format!("{}();", self.needs.add("open_input")));
        } else if is_main {
            self.needs.add("<iostream>");
            self.page.line("std::ios::sync_with_stdio(false);");
        }
        self.block(&function.body);
        self.page.close("}");
    }

    fn block(&mut self, block: &[Statement]) {
        let is_short = |statement: &Statement| {
            matches!(statement, Statement::Declare { value: Some(Expr::Int(_)), .. })
        };
        for run in block.chunk_by(|a, b| is_short(a) && is_short(b)) {
            match &run[0] {
                _ if run.len() > 1 => {
                    let lines: String = run.iter().filter_map(|one| self.simple(one)).collect();
                    self.page.line(lines.replace(";long long ", &format!(",{BREAK}")));
                }
                Statement::Comment(text) => self.page.comment(text),
                Statement::If(test, yes, no) if no.is_empty() => {
                    self.controlled(format!("if ({})", self.text(test)), yes);
                }
                Statement::If(test, yes, no) => {
                    self.page.open(format!("if ({}) {{", self.text(test)));
                    self.branches(yes, no);
                }
                Statement::While(test, body) => {
                    self.controlled(format!("while ({})", self.text(test)), body);
                }
                Statement::For(name, source, body) => {
                    let head = self.loop_head(name, source, body);
                    self.controlled(format!("for ({head})"), body);
                }
                simple => self.page.line(self.simple(simple).unwrap_or_default()),
            }
        }
    }

    fn branches(&mut self, yes: &[Statement], no: &[Statement]) {
        self.block(yes);
        match no {
            [] => self.page.close("}"),
            [Statement::If(test, yes, no)] => {
                self.page.reopen(format!("}} else if ({}) {{", self.text(test)));
                self.branches(yes, no);
            }
            _ => {
                self.page.reopen("} else {");
                self.branches(no, &[]);
            }
        }
    }

    fn controlled(&mut self, head: String, body: &[Statement]) {
        if let [only] = body
            && let Some(line) = self.simple(only).map(|only| format!("{head} {only}"))
            && self.page.fits(&line)
        {
            return self.page.line(line);
        }
        self.page.open(head + " {");
        self.branches(body, &[]);
    }

    fn loop_head(&mut self, name: &str, source: &Source, body: &[Statement]) -> String {
        let variable = self.names.variable(name).to_owned();
        let (from, to, step) = match source {
            Source::Range { from, to, step } => (self.text(from), to, *step),
            Source::Items(list) if tree::mentions(body, name) => {
                return format!("long long {variable} : {}", self.text(list));
            }
            Source::Items(list) => ("0".to_owned(), &Op::BuiltIn("len").of([list.clone()]), 1),
        };
        let (end, sign) = to.as_limit(step);
        let mut start = format!("long long {variable} = {from}");
        let mut limit = self.code(&end);
        if !self.scope.is_steady(&end, body) {
            let kept = self.names.fresh(if sign.len() == 2 { "last" } else { "end" });
            start = format!("{start}, {kept} = {}", limit.text);
            limit = Code::atom(kept);
        }
        let advance = match step {
            1 => "++".to_owned(),
            -1 => "--".to_owned(),
            ..=0 => format!(" -= {}", step.unsigned_abs()),
            _ => format!(" += {step}"),
        };
        let test = Code::binary(Code::atom(&variable), sign, sign, limit).text;
        format!("{start}; {test}; {variable}{advance}")
    }

    fn declaration(&self, name: &str, value: Option<&Expr>) -> String {
        let of = self.type_name(self.scope.type_of(&Expr::name(name)));
        let name = self.names.variable(name);
        match value.filter(|value| ![Type::List, Type::Rows].map(Expr::zero).contains(value)) {
            None => format!("{of} {name};"),
            Some(Expr::Apply(Op::Repeat, both)) => {
                format!("{of} {name}({}, {});", self.text(&both[1]), self.text(&both[0]))
            }
            Some(value) => format!("{of} {name} = {};", self.stored(value).text),
        }
    }

    /// A statement that takes one line.
    fn simple(&self, statement: &Statement) -> Option<String> {
        Some(match statement {
            Statement::Declare { name, value, .. } => self.declaration(name, value.as_ref()),
            Statement::Assign(target, value) => {
                format!("{} = {};", self.text(target), self.stored(value).text)
            }
            Statement::Update(target, sign @ ("+" | "-"), Expr::Int(1)) => {
                format!("{}{sign}{sign};", self.text(target))
            }
            Statement::Update(target, sign, value) => {
                format!("{} {}= {};", self.text(target), c_spelling(sign), self.text(value))
            }
            Statement::Break => "break;".to_owned(),
            Statement::Continue => "continue;".to_owned(),
            Statement::Return(Some(value)) => format!("return {};", self.stored(value).text),
            Statement::Return(None) if self.scope.function.name == "main" => "return 0;".to_owned(),
            Statement::Return(None) => "return;".to_owned(),
            Statement::Do(call) => self.text(call) + ";",
            Statement::Write(parts) => {
                self.needs.add("<iostream>");
                // A `signed char` would be printed as a letter.
                let may_be_char = |part: &Expr| part.is(&Op::Index) || part.is(&Op::Choice);
                let part = |part| match if may_be_char(part) {
                    self.wide(part)
                } else {
                    self.code(part)
                } {
                    Code { form: Form::Unary, text } => text,
                    other => other.tight(),
                };
                format!("std::cout << {};", parts.iter().map(part).collect::<Vec<_>>().join(" << "))
            }
            _ => return None,
        })
    }

    fn text(&self, expr: &Expr) -> String {
        self.code(expr).text
    }

    /// An expression in a place whose type is known, and converts it.
    fn stored(&self, expr: &Expr) -> Code {
        match expr {
            Expr::Apply(Op::List, items) => {
                Code::atom(format!("{{{}}}", Code::list(items.iter().map(|item| self.code(item)))))
            }
            Expr::Apply(Op::BuiltIn("list"), operands) => self.code(&operands[0]),
            Expr::Apply(Op::BuiltIn("len"), operands) => self.size(&operands[0]),
            _ => self.code(expr),
        }
    }

    fn size(&self, list: &Expr) -> Code {
        let table = list.root().and_then(|name| self.scope.program.global(name));
        let list = self.code(list).tight();
        match table.filter(|table| table.is_narrow) {
            Some(_) => Code::new(Form::Binary("//"), format!("sizeof {list} / sizeof *{list}")),
            None => Code::atom(list + ".size()"),
        }
    }

    /// An expression of the type `long long`.
    fn wide(&self, expr: &Expr) -> Code {
        match expr {
            Expr::Int(value) => Code::number(*value, "LL"),
            Expr::Apply(Op::BuiltIn("len"), list) => self.size(&list[0]).prefixed("(long long)"),
            Expr::Apply(..) if self.widths.narrow(expr).is_some() => {
                self.code(expr).prefixed("(long long)")
            }
            _ => self.code(expr),
        }
    }

    fn code(&self, expr: &Expr) -> Code {
        let (op, operands) = match expr {
            Expr::Int(value) => {
                return Code::number(
                    *value,
                    if value.unsigned_abs() < 1 << 31 { "" } else { "LL" },
                );
            }
            Expr::Bool(value) => return Code::atom(value.to_string()),
            Expr::Text(text) => return Code::atom(literal(text)),
            Expr::Name(name) => return Code::atom(self.names.variable(name)),
            Expr::Apply(op, operands) => (op, &operands[..]),
        };
        let call = |name| Code::call(name, operands.iter().map(|operand| self.stored(operand)));
        match (op, operands) {
            (Op::Binary("=="), [Expr::Apply(Op::BuiltIn("len"), list), Expr::Int(0)])
                if !self.size(&list[0]).text.starts_with("sizeof ") =>
            {
                Code::atom(self.code(&list[0]).tight() + ".empty()")
            }
            (Op::Binary(sign), [a, b]) => {
                let left =
                    if self.widths.overflows(sign, a, b) { self.wide(a) } else { self.code(a) };
                Code::binary(left, sign, c_spelling(sign), self.code(b))
            }
            (Op::Negate, [a]) => self.code(a).prefixed("-"),
            (Op::Not, [a]) => self.code(a).prefixed("!"),
            (Op::Choice, [test, yes, no]) => {
                let [test, yes] =
                    [test, yes].map(|e| self.code(e).bracketed_if(e.is(&Op::Choice)).text);
                Code::new(Form::Loose, format!("{test} ? {yes}{BREAK}: {}", self.text(no)))
            }
            (Op::Index, [list, at]) => {
                Code::atom(format!("{}[{}]", self.code(list).tight(), self.text(at)))
            }
            (Op::Repeat, [item, count]) => {
                Code::call(self.type_name(Type::List), [self.code(count), self.code(item)])
            }
            (Op::In, [item, list]) => {
                Code::call(self.needs.add("contains"), [self.code(list), self.code(item)])
            }
            (Op::BuiltIn("len"), [list]) => Code::call("int", [self.size(list)]),
            (Op::BuiltIn("list"), [list]) => self.code(list),
            (Op::BuiltIn("append"), [list, item]) => {
                Code::call(&format!("{}.push_back", self.text(list)), [self.stored(item)])
            }
            (Op::BuiltIn("resize"), [list, rest @ ..]) => Code::call(
                &format!("{}.resize", self.text(list)),
                rest.iter().map(|e| self.code(e)),
            ),
            (Op::BuiltIn("pop"), [list]) => Code::atom(self.text(list) + ".pop_back()"),
            (Op::BuiltIn("clear"), [list]) => Code::atom(self.text(list) + ".clear()"),
            (Op::BuiltIn("no_rows"), _) => Code::atom(format!("{}()", self.type_name(Type::Rows))),
            (Op::BuiltIn("sort"), [list]) => {
                self.needs.add("<algorithm>");
                Code::atom(format!("std::sort({0}.begin(), {0}.end())", self.text(list)))
            }
            (Op::BuiltIn(name @ ("min" | "max" | "abs")), _) => {
                self.needs.add(if *name == "abs" { "<cstdlib>" } else { "<algorithm>" });
                Code::call(&format!("std::{name}"), operands.iter().map(|e| self.wide(e)))
            }
            (Op::BuiltIn("read_int"), _) if self.is_half() => call(self.needs.add("next_number")),
            (Op::BuiltIn("read_choice"), _) if self.is_half() => {
                call(self.needs.add("next_choice"))
            }
            (Op::BuiltIn("read_letters"), _) if self.is_half() => {
                call(self.needs.add("next_letters"))
            }
            (Op::BuiltIn("is_at_end"), _) if self.is_half() => call(self.needs.add("next_is_end")),
            (Op::BuiltIn("is_at_end"), [Expr::Text(mark)]) if mark.is_empty() => {
                Code::atom("(std::cin >> std::ws).eof()")
            }
            (Op::BuiltIn("give_up"), _) if self.is_half() => call(self.needs.add("reject")),
            (Op::BuiltIn(name), _) => call(self.needs.add(name)),
            (Op::Call(name), _) => call(self.names.function(name)),
            _ => Code::atom(format!("{}{}", self.type_name(Type::List), self.stored(expr).text)),
        }
    }
}
