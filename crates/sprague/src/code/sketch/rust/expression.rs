//! Rust's expressions: their casts, their borrows, and the types of their literals.

use super::super::layout::{BREAK, Form};
use super::super::types::is_comparison;
use super::{Code, Expr, MEMO, Op, RustPrinter, c_spelling, hidden_variable};

/// Whether only literals decide the type of `expr`, which Rust might then take for `i32`.
pub(super) fn is_untyped(expr: &Expr) -> bool {
    match expr {
        Expr::Int(_) => true,
        Expr::Apply(Op::Binary(sign), _) if is_comparison(sign) => false,
        Expr::Apply(Op::Binary("<<" | ">>"), _) => false,
        Expr::Apply(Op::Binary(_) | Op::Negate | Op::List, operands) => {
            operands.iter().all(is_untyped)
        }
        Expr::Apply(Op::Choice, operands) => operands[1..].iter().all(is_untyped),
        Expr::Apply(Op::Repeat, operands) => is_untyped(&operands[0]),
        _ => false,
    }
}

fn cast(code: Code, to: &str) -> Code {
    Code::new(Form::Unary, format!("{} as {to}", code.tight()))
}

impl RustPrinter<'_> {
    pub(super) fn text(&self, expr: &Expr) -> String {
        self.code(expr).text
    }

    pub(super) fn code(&self, expr: &Expr) -> Code {
        self.expression(expr, false)
    }

    /// An expression that says its own type.
    pub(super) fn typed(&self, expr: &Expr) -> Code {
        self.expression(expr, is_untyped(expr))
    }

    /// An expression that a method can be called on, which an operator's result is only
    /// if its left operand has a type.
    fn receiver(&self, expr: &Expr) -> String {
        let mut first = expr;
        while let Expr::Apply(Op::Binary(_) | Op::Negate, operands) = first {
            first = &operands[0];
        }
        self.expression(expr, is_untyped(first)).tight()
    }

    /// A variable or an item, without a cast.
    pub(super) fn place(&self, expr: &Expr) -> String {
        match expr {
            Expr::Apply(Op::Index, both) => {
                format!("{}[{}]", self.typed(&both[0]).tight(), self.size(&both[1]).text)
            }
            _ => self.text(expr),
        }
    }

    /// A value in the type that `list` stores.
    pub(super) fn item_for(&self, list: &Expr, value: &Expr) -> Code {
        match self.narrow_item(list) {
            Some(item) if !is_untyped(value) => cast(self.code(value), item),
            _ => self.code(value),
        }
    }

    /// An expression of the type `usize`.
    fn size(&self, expr: &Expr) -> Code {
        match (expr, expr.operands()) {
            (Expr::Int(0..), _) => self.code(expr),
            (Expr::Apply(Op::BuiltIn("len"), _), [list]) => {
                Code::atom(self.receiver(list) + ".len()")
            }
            (Expr::Apply(Op::Binary(sign @ ("+" | "-")), _), [a, b @ Expr::Int(0..)])
                if a.is(&Op::BuiltIn("len")) =>
            {
                Code::binary(self.size(a), sign, sign, self.code(b))
            }
            (Expr::Apply(Op::Index, _), _) => cast(Code::atom(self.place(expr)), "usize"),
            _ => cast(self.typed(expr), "usize"),
        }
    }

    fn is_reference(&self, list: &Expr) -> bool {
        let function = self.scope.function;
        matches!(list, Expr::Name(name) if function.parameters.contains(name) || function.uses.contains(name))
    }

    /// A list as a slice.
    pub(super) fn lent(&self, list: &Expr) -> Code {
        match list {
            _ if self.is_reference(list) => self.code(list),
            Expr::Apply(Op::List, items) => {
                Code::new(Form::Unary, format!("&[{}]", self.list(items, is_untyped(list))))
            }
            _ => self.typed(list).prefixed("&"),
        }
    }

    fn list(&self, items: &[Expr], says_type: bool) -> String {
        let item = |(at, item)| self.expression(item, says_type && at == 0);
        Code::list(items.iter().enumerate().map(item))
    }

    fn argument(&self, argument: &Expr, is_changed: bool) -> Code {
        match self.scope.type_of(argument) {
            of if of.is_sequence() && is_changed && !self.is_reference(argument) => {
                self.code(argument).prefixed("&mut ")
            }
            of if of.is_sequence() => self.lent(argument),
            _ => self.code(argument),
        }
    }

    fn binary(&self, a: &Expr, sign: &'static str, b: &Expr, says_type: bool) -> Code {
        if a.is(&Op::BuiltIn("len")) {
            let list = self.receiver(&a.operands()[0]);
            match (sign, b) {
                ("==", Expr::Int(0)) => return Code::atom(list + ".is_empty()"),
                ("!=" | ">", Expr::Int(0)) => {
                    return Code::atom(list + ".is_empty()").prefixed("!");
                }
                (_, Expr::Int(1..)) if is_comparison(sign) => {
                    return Code::binary(self.size(a), sign, sign, self.code(b));
                }
                _ => {}
            }
        }
        if a.is(&Op::Index) && matches!((sign, b), ("==" | "!=", Expr::Int(-127..=127))) {
            return Code::binary(Code::atom(self.place(a)), sign, sign, self.code(b));
        }
        let stands_alone = matches!(sign, "<<" | ">>") || is_comparison(sign) && is_untyped(b);
        let left = self.expression(a, is_untyped(a) && stands_alone || says_type);
        // After a type, `<` would open its arguments.
        let ends_in_type = matches!(sign, "<" | "<<") && left.text.ends_with(" as i64");
        Code::binary(left.bracketed_if(ends_in_type), sign, c_spelling(sign), self.code(b))
    }

    /// With `says_type`, the first literal gets a suffix.
    fn expression(&self, expr: &Expr, says_type: bool) -> Code {
        let (op, operands) = match expr {
            Expr::Int(value) => return Code::number(*value, if says_type { "i64" } else { "" }),
            Expr::Bool(value) => return Code::atom(value.to_string()),
            Expr::Text(text) => return Code::atom(format!("{text:?}")),
            Expr::Name(name) => return Code::atom(self.names.variable(name)),
            Expr::Apply(op, operands) => (op, &operands[..]),
        };
        let method = |owner, name: &str, rest: &[Expr]| {
            Code::atom(format!("{}.{name}({})", self.receiver(owner), self.list(rest, false)))
        };
        match (op, operands) {
            (Op::Binary(sign), [a, b]) => self.binary(a, sign, b, says_type),
            (Op::Negate, [a]) => self.expression(a, says_type).prefixed("-"),
            (Op::Not, [a]) => self.code(a).prefixed("!"),
            (Op::Choice, [test, yes, no]) => {
                let (test, yes) = (self.text(test), self.expression(yes, says_type).text);
                let no = if no.is(&Op::Choice) {
                    self.text(no)
                } else {
                    format!("{{ {} }}", self.text(no))
                };
                Code::new(Form::Loose, format!("if {test} {{ {yes} }}{BREAK}else {no}"))
            }
            (Op::Index, [list, _]) => match self.scope.program.narrow_table(list) {
                Some(_) => cast(Code::atom(self.place(expr)), "i64"),
                None => Code::atom(self.place(expr)),
            },
            (Op::Repeat, [item, count]) => {
                let item = self.expression(item, says_type).text;
                Code::atom(format!("vec![{item}; {}]", self.size(count).text))
            }
            (Op::In, [item, list]) => {
                let item = self.code(item).prefixed("&").text;
                let owner = match list {
                    Expr::Apply(Op::List, items) => format!("[{}]", self.list(items, false)),
                    _ => self.receiver(list),
                };
                Code::atom(format!("{owner}.contains({item})"))
            }
            (Op::BuiltIn("len"), _) => cast(self.size(expr), "i64"),
            (Op::BuiltIn("int"), [test]) => Code::call("i64::from", [self.code(test)]),
            (Op::BuiltIn("list"), [list]) => method(list, "to_vec", &[]),
            (Op::BuiltIn("append"), [list, item]) => {
                Code::call(&format!("{}.push", self.receiver(list)), [self.item_for(list, item)])
            }
            (Op::BuiltIn("resize"), [list, length, item]) => Code::call(
                &format!("{}.resize", self.receiver(list)),
                [self.size(length), self.item_for(list, item)],
            ),
            (Op::BuiltIn("popcount"), [n]) => cast(method(n, "count_ones", &[]), "i64"),
            (Op::BuiltIn("trailing_zeros"), [n]) => cast(method(n, "trailing_zeros", &[]), "i64"),
            (Op::BuiltIn(name @ ("min" | "max")), [Expr::Int(_), b]) => {
                method(b, name, &operands[..1])
            }
            (
                Op::BuiltIn(
                    name @ ("min" | "max" | "abs" | "pop" | "clear" | "sort" | "wrapping_add"),
                ),
                [a, rest @ ..],
            ) => method(a, name, rest),
            (Op::BuiltIn("no_rows"), _) => Code::atom("Vec::<Vec<i64>>::new()"),
            (Op::BuiltIn(name), _) => {
                let lent = hidden_variable(name).or(name.starts_with("recall").then_some(MEMO));
                let lent = lent.map(|name| Code::atom(self.names.variable(name)));
                let given = operands.iter().map(|operand| self.argument(operand, false));
                Code::call(self.needs.add(name), given.chain(lent))
            }
            (Op::Call(name), _) => {
                let callee = self.scope.callee(name);
                let given = callee.parameters.iter().zip(operands);
                let given = given.map(|(name, e)| self.argument(e, callee.changes.contains(name)));
                let lent = callee.uses.iter().map(|name| Code::atom(self.names.variable(name)));
                Code::call(self.names.function(name), given.chain(lent))
            }
            (_, []) => Code::atom("Vec::new()"),
            _ => Code::atom(format!("vec![{}]", self.list(operands, says_type))),
        }
    }
}
