//! The rule's sequences and clauses, in the words of a sketch.
//!
//! A sketch has only lists of numbers, so a list of lists is stored flat, each after its length.

use super::expression::Precedence;
use super::writer::{SketchWriter, open, put};
use crate::error::Result;
use crate::rule::{Expr, Function, Gives, Op, Pattern, Terms};
use crate::syntax::Binary;

impl SketchWriter<'_> {
    /// A sequence of numbers.
    pub fn list(&mut self, expr: &Expr) -> Result<String> {
        if expr.depth == Some(1) { self.flat(expr) } else { Err(self.untranslatable(expr)) }
    }

    /// A sequence of numbers that costs nothing to mention again.
    pub fn named_list(&mut self, expr: &Expr) -> Result<String> {
        let list = self.list(expr)?;
        Ok(self.named(list))
    }

    fn named(&mut self, list: String) -> String {
        if !list.ends_with([')', ']']) {
            return list;
        }
        let name = self.local("items", true);
        put!(self, "{name} = {list}");
        name
    }

    fn flat(&mut self, expr: &Expr) -> Result<String> {
        let is_nested = expr.depth == Some(2);
        Ok(match (&expr.op, &expr.args[..]) {
            _ if !is_nested && expr.depth != Some(1) => return Err(self.untranslatable(expr)),
            (Op::Var(slot), _) if !is_nested => self.slots[slot].clone(),
            (Op::Const(_), _) => self.constant(expr)?,
            (Op::Tuple | Op::List, items) if !is_nested => {
                format!("[{}]", self.numbers(items)?.join(", "))
            }
            (Op::Tuple | Op::List, items) => {
                let packed = items.iter().map(|item| Ok(format!("packed({})", self.list(item)?)));
                let packed = packed.collect::<Result<Vec<_>>>()?.into_iter();
                packed.reduce(|a, b| format!("joined({a}, {b})")).unwrap_or_default()
            }
            (Op::Binary(Binary::Add), [a, b]) => {
                format!("joined({}, {})", self.flat(a)?, self.flat(b)?)
            }
            (Op::Binary(Binary::Multiply), [a, b]) => {
                let (items, times) = if a.is_number() { (b, a) } else { (a, b) };
                format!("repeated({}, {})", self.flat(items)?, self.number(times)?)
            }
            (Op::If, [test, yes, no]) => self.either(test, [yes, no])?,
            (Op::And, [a, b]) => self.either(a, [b, a])?,
            (Op::Or, [a, b]) => self.either(a, [a, b])?,
            (Op::Range | Op::Amounts | Op::Comprehension(_), _) => self.collected(expr)?,
            (Op::Slice(present), [items, given @ ..]) => self.slice(items, *present, given)?,
            (Op::Call(Function::Product), [lists]) if is_nested => {
                format!("product_of({})", self.flat(lists)?)
            }
            (Op::Call(Function::Tuple), [items]) => self.flat(items)?,
            (Op::Call(Function::Digits), args) => {
                let mut args = self.numbers(args)?;
                args.resize(2, "10".into());
                format!("digits_of({})", args.join(", "))
            }
            (Op::Call(function), _) => self.twin(*function, expr)?,
            _ => return Err(self.untranslatable(expr)),
        })
    }

    /// A call of the helper that does what `function` does.
    pub fn twin(&mut self, function: Function, call: &Expr) -> Result<String> {
        let (row, mut args) = (function.row(), Vec::new());
        // Only edges come as a list of lists.
        let is_flat = |arg: &Expr| arg.depth <= Some(1) || function == Function::Components;
        if row.twin.is_empty() || !call.args.iter().all(is_flat) {
            return Err(self.untranslatable(call));
        }
        for arg in &call.args {
            args.push(if arg.is_number() {
                self.number(arg)?.to_string()
            } else {
                self.flat(arg)?
            });
        }
        Ok(match row.gives == Gives::Summary && args.len() > 1 {
            true => format!("{}([{}])", row.twin, args.join(", ")),
            false => format!("{}({})", row.twin, args.join(", ")),
        })
    }

    fn constant(&mut self, expr: &Expr) -> Result<String> {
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
        let written = format!("[{}]", self.numbers(&numbers)?.join(", "));
        Ok(if numbers.is_empty() { "repeated([0], 0)".to_owned() } else { self.table(written) })
    }

    fn either(&mut self, test: &Expr, branches: [&Expr; 2]) -> Result<String> {
        let name = self.local("items", true);
        self.branch(test, branches, |w, each| {
            put!(w, "{name} = {}", w.flat(each)?);
            Ok(())
        })?;
        Ok(name)
    }

    fn collected(&mut self, expr: &Expr) -> Result<String> {
        let name = self.local("items", true);
        put!(self, "{name} = []");
        self.scope(|w| {
            let item = w.each(expr, "x", None)?;
            match expr.depth {
                Some(1) => put!(w, "{name}.append({item})"),
                _ => put!(w, "{name} = joined({name}, packed({item}))"),
            }
            Ok(())
        })?;
        Ok(name)
    }

    /// The sum or the xor of numbers that are not stored.
    pub fn total(&mut self, sign: char, items: &Expr) -> Result<String> {
        let Some((item, clauses)) = items.args.split_last().filter(|_| items.depth == Some(1))
        else {
            return Err(self.untranslatable(items));
        };
        let total = self.local("total", false);
        put!(self, "{total} = 0");
        self.scope(|w| {
            w.clauses(clauses)?;
            put!(w, "{total} {sign}= {}", w.number(item)?);
            Ok(())
        })?;
        Ok(total)
    }

    fn slice(&mut self, items: &Expr, present: [bool; 3], given: &[Expr]) -> Result<String> {
        let (list, mut given) = (self.list(items)?, self.numbers(given)?.into_iter());
        let [start, stop, step] = present.map(|is_there| is_there.then(|| given.next()).flatten());
        let end = |rising: &str, falling: &str| match &step {
            Some(step) => format!("{rising} if ({step}) > 0 else {falling}"),
            None => rising.to_owned(),
        };
        let start = start.unwrap_or_else(|| end("0", "LARGEST"));
        let stop = stop.unwrap_or_else(|| end("LARGEST", "-LARGEST"));
        Ok(format!("sliced({list}, {start}, {stop}, {})", step.as_deref().unwrap_or("1")))
    }

    /// Opens loops over `items` that end once the variable `flag` is true, and names the item.
    pub fn each_until(&mut self, items: &Expr, flag: &str) -> Result<String> {
        self.each(items, "x", Some(flag))
    }

    fn each(&mut self, items: &Expr, wish: &str, until: Option<&str>) -> Result<String> {
        let is_nested = items.depth == Some(2);
        if let (Op::Comprehension(_), [clauses @ .., item]) = (&items.op, &items.args[..]) {
            clauses.iter().try_for_each(|clause| self.clause_until(clause, until))?;
            let value = if is_nested { self.list(item)? } else { self.number(item)?.to_string() };
            let name = self.local(wish, is_nested);
            put!(self, "{name} = {value}");
            return Ok(name);
        }
        let name = match (&items.op, &items.args[..]) {
            (Op::Range, [first, last]) => self.count(first, last, wish)?,
            (Op::Amounts, [amounts, heap]) if are_within(amounts, heap) => {
                return self.each(amounts, wish, until);
            }
            (Op::Amounts, [amounts, heap]) => {
                let name = self.each(amounts, wish, until)?;
                let below = if self.known.of(amounts).low < 1 {
                    format!("{name} >= 1 and ")
                } else {
                    String::new()
                };
                open!(self, "if {below}{name} <= {}", self.number(heap)?);
                name
            }
            _ if is_nested => {
                let lists = self.flat(items)?;
                let (lists, at, name) =
                    (self.named(lists), self.local("at", false), self.local(wish, true));
                open!(self, "for {at} in list_starts({lists})");
                put!(self, "{name} = list_at({lists}, {at})");
                name
            }
            _ => {
                let (list, name) = (self.list(items)?, self.local(wish, false));
                open!(self, "for {name} in {list}");
                name
            }
        };
        if let Some(flag) = until {
            put!(self, "if {flag}:\n    break");
        }
        Ok(name)
    }

    /// Opens a loop over `first..last`, and names its variable.
    fn count(&mut self, first: &Expr, last: &Expr, wish: &str) -> Result<String> {
        let after = Terms::of(last).with(&Expr::int(1, last.span), 1).to_expr();
        let plain_after = last.clone().binary(Binary::Add, Expr::int(1, last.span));
        let (low, name) = (self.number(first)?, self.local(wish, false));
        if self.known.of(last).high < i64::MAX.into() {
            let after = after.filter(|after| self.known.is_safe(after)).unwrap_or(plain_after);
            open!(self, "for {name} in range({low}, {})", self.number(&after)?);
        } else {
            // One past the last number may not fit in 64 bits, so the loop runs one behind.
            let behind = self.local("behind", false);
            open!(
                self,
                "for {behind} in range({} - 1, {})",
                low.within(Precedence::Sum),
                self.number(last)?
            );
            put!(self, "{name} = {behind} + 1");
        }
        Ok(name)
    }

    /// Opens the loop or the `if` of a clause.
    pub fn clause(&mut self, clause: &Expr) -> Result<()> {
        self.clause_until(clause, None)
    }

    fn clause_until(&mut self, clause: &Expr, until: Option<&str>) -> Result<()> {
        match (&clause.op, &clause.args[..]) {
            (Op::For(Pattern::Slot(slot)), [items]) => {
                let name = self.each(items, &self.rule.slot_names[*slot], until)?;
                self.slots.insert(*slot, name);
            }
            (Op::For(pattern @ Pattern::Tuple(parts)), [items])
                if items.depth == Some(2)
                    && parts.iter().all(|part| matches!(part, Pattern::Slot(_))) =>
            {
                let tuple = self.each(items, "pair", until)?;
                for (place, slot) in pattern.slots().into_iter().enumerate() {
                    put!(self, "{} = {tuple}[{place}]", self.bind(slot, false));
                }
            }
            (Op::For(_), _) => return Err(self.untranslatable(clause)),
            _ => open!(self, "if {}", self.condition(clause)?),
        }
        self.known.learn(clause);
        Ok(())
    }
}

/// Whether a function lists only numbers from 1 to `heap`.
fn are_within(amounts: &Expr, heap: &Expr) -> bool {
    let Op::Call(function) = amounts.op else { return false };
    (function.lists_up_to_bound() || matches!(function, Function::Divisors | Function::Factors))
        && amounts.args.last() == Some(heap)
}
