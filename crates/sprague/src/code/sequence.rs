//! The rule's sequences, in the words of a sketch: lists of numbers, and rows of such lists.

use super::writer::{SketchWriter, put};
use crate::error::Result;
use crate::rule::{Expr, Function, Gives, Op};
use crate::syntax::{Binary, Comparison};

impl SketchWriter<'_> {
    /// A number or a sequence.
    pub fn value(&mut self, expr: &Expr) -> Result<String> {
        if expr.is_number() { Ok(self.number(expr)?.to_string()) } else { self.sequence(expr) }
    }

    /// A sequence of numbers.
    pub fn list(&mut self, expr: &Expr) -> Result<String> {
        if expr.depth == Some(1) { self.sequence(expr) } else { Err(self.untranslatable(expr)) }
    }

    /// A sequence of numbers that costs nothing to mention again.
    pub fn named_list(&mut self, expr: &Expr) -> Result<String> {
        if expr.depth == Some(1) { self.named(expr) } else { Err(self.untranslatable(expr)) }
    }

    /// The same for any sequence.
    pub fn named(&mut self, expr: &Expr) -> Result<String> {
        let items = self.sequence(expr)?;
        if matches!(expr.op, Op::Index | Op::Var(_)) || !items.ends_with([')', ']']) {
            return Ok(items);
        }
        let name = self.local("items", expr.depth.unwrap_or(1));
        put!(self, "{name} = {items}");
        Ok(name)
    }

    /// A list, or rows.
    pub fn sequence(&mut self, expr: &Expr) -> Result<String> {
        let Some(depth @ (1 | 2)) = expr.depth else { return Err(self.untranslatable(expr)) };
        let kind = if depth == 2 { "_rows" } else { "" };
        Ok(match (&expr.op, &expr.args[..]) {
            (Op::Var(_), _) => self.variable(expr)?,
            (Op::Const(_), _) => self.constant(expr, "")?,
            (Op::Tuple | Op::List, items) if depth == 1 => {
                format!("[{}]", self.numbers(items)?.join(", "))
            }
            (Op::Binary(Binary::Add), [a, b]) => {
                format!("joined{kind}({}, {})", self.sequence(a)?, self.sequence(b)?)
            }
            (Op::Binary(Binary::Multiply), [a, b]) => {
                let (items, times) = if a.is_number() { (b, a) } else { (a, b) };
                format!("repeated{kind}({}, {})", self.sequence(items)?, self.number(times)?)
            }
            (Op::If, [test, yes, no]) => self.either(test, [yes, no], depth)?,
            (Op::And, [a, b]) => self.either(a, [b, a], depth)?,
            (Op::Or, [a, b]) => self.either(a, [a, b], depth)?,
            (Op::Index, [rows, index]) => self.item(rows, index)?,
            (Op::Slice(present), [items, given @ ..]) => {
                self.slice(items, *present, given, kind)?
            }
            (Op::Call(Function::Product), [lists]) if depth == 2 => {
                format!("product_of({})", self.sequence(lists)?)
            }
            (Op::Call(Function::Tuple), [items]) => self.sequence(items)?,
            (Op::Call(Function::Digits), args) => {
                let mut args = self.numbers(args)?;
                args.resize(2, "10".into());
                format!("digits_of({})", args.join(", "))
            }
            (Op::Call(function @ (Function::Min | Function::Max)), args) if depth == 1 => {
                let all = Expr::new(Op::List, args.to_vec(), expr.span);
                let rows = if let [only] = args { only.clone() } else { all };
                let sorted = Expr::new(Op::Call(Function::Sorted), vec![rows], expr.span);
                self.item(
                    &sorted,
                    &Expr::int(if *function == Function::Min { 0 } else { -1 }, expr.span),
                )?
            }
            (Op::Call(function), _) => self.twin(*function, expr)?,
            _ => self.collected(expr, depth)?,
        })
    }

    /// An item of a list, or one of some rows.
    pub fn item(&mut self, items: &Expr, index: &Expr) -> Result<String> {
        let (items, at) = (self.named(items)?, self.number(index)?);
        Ok(match index.as_int() {
            Some(back @ -999..0) => format!("{items}[len({items}) - {}]", -back),
            _ if self.is_natural(index) => format!("{items}[{at}]"),
            _ => format!("{items}[place_in({at}, len({items}))]"),
        })
    }

    /// A call of the helper that does what `function` does.
    pub fn twin(&mut self, function: Function, call: &Expr) -> Result<String> {
        let row = function.row();
        let is_of_rows = call.args[0].depth == Some(2);
        let kind = match function {
            Function::Sorted | Function::Distinct | Function::Put if is_of_rows => "_rows",
            Function::Components => "",
            _ if row.twin.is_empty() || call.args.iter().any(|arg| arg.depth > Some(1)) => {
                return Err(self.untranslatable(call));
            }
            _ => "",
        };
        let args = call.args.iter().map(|arg| self.value(arg)).collect::<Result<Vec<_>>>()?;
        if matches!(function, Function::Divisors | Function::Factors | Function::Exponents)
            && self.is_sieved(&call.args[0])
        {
            return Ok(format!("sieved_{}({})", row.name, args[0]));
        }
        Ok(match row.gives == Gives::Summary && args.len() > 1 {
            true => format!("{}([{}])", row.twin, args.join(", ")),
            false => format!("{}{kind}({})", row.twin, args.join(", ")),
        })
    }

    /// A constant sequence, under its name in the rule, or else under `wish`.
    pub fn constant(&mut self, expr: &Expr, wish: &str) -> Result<String> {
        let items = |expr: &Expr| match (expr.items(), &expr.args[..]) {
            (Some((_, items)), _) => Some(items),
            (None, [first, last]) => {
                let (first, last) = (first.as_int()?, last.as_int()?);
                (last.saturating_sub(first) < 1000)
                    .then(|| (first..=last).map(|item| Expr::int(item, expr.span)).collect())
            }
            _ => None,
        };
        let mut numbers = Vec::new();
        for item in items(expr).ok_or_else(super::too_long)? {
            if item.is_number() {
                numbers.push(item);
            } else {
                let inner: Vec<Expr> = items(&item).ok_or_else(super::too_long)?;
                numbers.push(Expr::int(inner.len() as i64, expr.span));
                numbers.extend(inner);
            }
        }
        if numbers.is_empty() {
            return Ok(
                if expr.depth == Some(2) { "no_rows()" } else { "repeated([0], 0)" }.to_owned()
            );
        }
        let is_it = |(_, value): &&(String, _)| matches!(&expr.op, Op::Const(own) if own == value);
        let wish = self.rule.constants.iter().find(is_it).map_or(wish, |(name, _)| name);
        let written = format!("[{}]", self.numbers(&numbers)?.join(", "));
        let table = self.table(wish, written);
        if expr.depth == Some(1) {
            return Ok(table);
        }
        let rows = format!("unpacked({table})");
        if self.indexes.is_none() {
            return Ok(rows);
        }
        let made = self.prologue.iter().find_map(|line| line.strip_suffix(&format!(" = {rows}")));
        Ok(made.map(str::to_owned).unwrap_or_else(|| {
            let name = self.share(&format!("{table}_rows"), 2);
            self.prologue.push(format!("{name} = {rows}"));
            name
        }))
    }

    fn either(&mut self, test: &Expr, branches: [&Expr; 2], depth: u8) -> Result<String> {
        let name = self.local("items", depth);
        self.branch(test, branches, |w, each| {
            put!(w, "{name} = {}", w.sequence(each)?);
            Ok(())
        })?;
        Ok(name)
    }

    fn collected(&mut self, expr: &Expr, depth: u8) -> Result<String> {
        let name = self.local("items", depth);
        put!(self, "{name} = {}", if depth == 2 { "no_rows()" } else { "[]" });
        self.append_all(&name, expr).map(|()| name)
    }

    /// Appends the items of `expr` to the variable `name`.
    pub fn append_all(&mut self, name: &str, expr: &Expr) -> Result<()> {
        if let Op::Tuple | Op::List = expr.op {
            return expr.args.iter().try_for_each(|item| {
                self.scope(|w| w.value(item).map(|item| put!(w, "{name}.append({item})")))
            });
        }
        self.scope(|w| w.each(expr, "x", None).map(|item| put!(w, "{name}.append({item})")))
    }

    /// The sum or the xor of numbers that are not stored.
    pub fn total(&mut self, sign: char, items: &Expr) -> Result<String> {
        if items.depth != Some(1) {
            return Err(self.untranslatable(items));
        }
        let total = self.local("total", false);
        put!(self, "{total} = 0");
        self.scope(|w| w.each(items, "x", None).map(|item| put!(w, "{total} {sign}= {item}")))?;
        Ok(total)
    }

    fn slice(
        &mut self,
        items: &Expr,
        present: [bool; 3],
        given: &[Expr],
        kind: &str,
    ) -> Result<String> {
        let (list, mut given) = (self.sequence(items)?, self.numbers(given)?.into_iter());
        let [start, stop, step] = present.map(|is_there| is_there.then(|| given.next()).flatten());
        let end = |rising: &str, falling: &str| match &step {
            Some(step) => format!("{rising} if ({step}) > 0 else {falling}"),
            None => rising.to_owned(),
        };
        let start = start.unwrap_or_else(|| end("0", "LARGEST"));
        let stop = stop.unwrap_or_else(|| end("LARGEST", "-LARGEST"));
        Ok(format!("sliced{kind}({list}, {start}, {stop}, {})", step.as_deref().unwrap_or("1")))
    }

    /// The test that no number of `expr` is negative, unless that is sure.
    pub fn unless_natural(&self, expr: &Expr) -> Option<Expr> {
        (!self.is_natural(expr))
            .then(|| expr.clone().compare(Comparison::AtLeast, Expr::int(0, expr.span)))
    }
}
