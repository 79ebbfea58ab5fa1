//! Pascal's expressions.

use super::super::layout::{Form, is_hidden};
use super::super::types::is_comparison;
use super::{Code, Expr, Op, PascalPrinter, Type};

/// A call, which has no brackets if it has no arguments.
pub(super) fn call(name: &str, arguments: Vec<Code>) -> Code {
    if arguments.is_empty() { Code::atom(name) } else { Code::call(name, arguments) }
}

fn literal(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    let run = |run: &[char]| {
        let text = String::from_iter(run);
        if is_hidden(run[0]) {
            return text.bytes().map(|byte| format!("#{byte}")).collect();
        }
        format!("'{}'", text.replace('\'', "''"))
    };
    if chars.is_empty() {
        return "''".to_owned();
    }
    chars.chunk_by(|&a, &b| is_hidden(a) == is_hidden(b)).map(run).collect()
}

/// The name of a built-in, if it is a function of the same arguments.
fn built_in(name: &str) -> &'static str {
    match name {
        "min" => "Min",
        "max" => "Max",
        "abs" => "Abs",
        "len" => "Length",
        "int" => "Ord",
        "sorted" => "Sorted",
        "list" => "ListOf",
        "sort" => "Sort",
        "isqrt" => "Isqrt",
        "popcount" => "PopCount",
        "trailing_zeros" => "TrailingZeros",
        "bit_length" => "BitLength",
        "mul_mod" => "MulMod",
        "compare_products" => "CompareProducts",
        "wrapping_add" => "WrappingAdd",
        "give_up" => "GiveUp",
        "recall" => "Recall",
        "remember" => "Remember",
        "forget" | "forget_tuples" => "Forget",
        "recall_tuple" => "RecallTuple",
        "remember_tuple" => "RememberTuple",
        "read_choice" => "ReadChoice",
        "read_letters" => "ReadLetters",
        "is_at_end" => "IsAtEnd",
        _ => "ReadInt",
    }
}

impl PascalPrinter<'_> {
    pub(super) fn text(&self, expr: &Expr) -> String {
        self.code(expr).text
    }

    fn wide(&self, expr: &Expr) -> Code {
        match self.widths.narrow(expr) {
            Some(_) => Code::call("Int64", [self.code(expr)]),
            None => self.code(expr),
        }
    }

    /// An argument, where a list may be an open array.
    fn argument(&self, expr: &Expr) -> Code {
        match expr {
            Expr::Apply(Op::List, items) => {
                Code::atom(format!("[{}]", Code::list(items.iter().map(|item| self.code(item)))))
            }
            _ => self.code(expr),
        }
    }

    pub(super) fn binary(&self, a: &Expr, sign: &'static str, b: &Expr) -> Code {
        // `shr` would shift zeros into a negative number.
        if sign == ">>" && self.scope.program.constant(a).is_none_or(|value| value < 0) {
            return Code::call("SarInt64", [self.code(a), self.code(b)]);
        }
        let spelling = match sign {
            "//" => "div",
            "%" => "mod",
            "&" => "and",
            "|" => "or",
            "^" => "xor",
            "<<" => "shl",
            ">>" => "shr",
            "==" => "=",
            "!=" => "<>",
            same => same,
        };
        // `Ord` has no sign, and arithmetic on it might have none either.
        let is_unsigned = a.is(&Op::BuiltIn("int")) && self.widths.narrow(b).is_some();
        let widens = self.widths.overflows(sign, a, b) || is_unsigned && !is_comparison(sign);
        let left = if widens { self.wide(a) } else { self.code(a) };
        let [left, right] = [left, self.code(b)].map(|code| {
            let is_test = matches!(code.form, Form::Binary(inner) if is_comparison(inner));
            let is_signed = code.form == Form::Unary && code.text.starts_with('-');
            code.bracketed_if(is_test || is_signed && !is_comparison(sign))
        });
        Code::binary(left, sign, spelling, right)
    }

    pub(super) fn code(&self, expr: &Expr) -> Code {
        let (op, operands) = match expr {
            Expr::Int(value) => return Code::number(*value, ""),
            Expr::Bool(value) => return Code::atom(if *value { "True" } else { "False" }),
            Expr::Text(text) => return Code::atom(literal(text)),
            Expr::Name(name) => return Code::atom(self.names.variable(name)),
            Expr::Apply(op, operands) => (op, &operands[..]),
        };
        let arguments =
            || operands.iter().map(|operand| self.argument(operand)).collect::<Vec<_>>();
        match (op, operands) {
            (Op::Binary("-"), [length, Expr::Int(1)]) if length.is(&Op::BuiltIn("len")) => {
                Code::call("High", [self.code(&length.operands()[0])])
            }
            (Op::Binary(sign), [a, b]) => self.binary(a, sign, b),
            (Op::Negate, [a]) => self.code(a).prefixed("-"),
            (Op::Not, [a]) => self.code(a).prefixed("not "),
            (Op::Index, [list, at]) => {
                Code::atom(format!("{}[{}]", self.text(list), self.text(at)))
            }
            (Op::Repeat, _) => call(self.needs.add("Repeated"), arguments()),
            (Op::In, _) => Code::call(self.needs.add("Contains"), arguments().into_iter().rev()),
            (Op::BuiltIn("len"), [list]) => Code::call("Length", [self.code(list)]),
            (Op::BuiltIn("no_rows"), _) => Code::atom("nil"),
            (Op::BuiltIn("clear"), [list]) => {
                Code::atom(format!("SetLength({}, 0)", self.text(list)))
            }
            (Op::BuiltIn("pop"), [list]) => {
                Code::atom(format!("SetLength({0}, High({0}))", self.text(list)))
            }
            (Op::BuiltIn(name), [rows, ..]) if self.scope.type_of(rows) == Type::Rows => {
                match *name {
                    "append" => call(self.needs.add("PushRow"), arguments()),
                    "sort" => call(self.needs.add("SortRows"), arguments()),
                    _ => call("Copy", arguments()),
                }
            }
            (Op::BuiltIn(name @ ("append" | "resize")), [list, ..]) => {
                let [_, push, resize] = self.list_names(list);
                call(self.needs.add(if *name == "append" { push } else { resize }), arguments())
            }
            (Op::BuiltIn(name), _) => {
                if matches!(*name, "min" | "max") {
                    self.needs.add("Math");
                }
                call(self.needs.add(built_in(name)), arguments())
            }
            // Without brackets, a function's own name is its result.
            (Op::Call(name), _) if *name == self.scope.function.name => {
                Code::call(self.names.function(name), arguments())
            }
            (Op::Call(name), _) => call(self.names.function(name), arguments()),
            (_, []) => Code::atom("nil"),
            _ => Code::call(self.needs.add("ListOf"), [self.argument(expr)]),
        }
    }
}
