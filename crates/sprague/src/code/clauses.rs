//! The rule's loops and conditions, in the words of a sketch.

use super::expression::Precedence;
use super::skips::ends_its_loop;
use super::writer::{SketchWriter, open, put};
use crate::error::Result;
use crate::rule::{Expr, Function, Kind, Op, Pattern, Terms, Value};
use crate::syntax::{Binary, Comparison};

impl SketchWriter<'_> {
    /// Opens the loops and the `if`s of some clauses.
    pub fn clauses(&mut self, clauses: &[Expr]) -> Result<()> {
        self.clauses_until(clauses, None)
    }

    /// The loops end once the variable `until` is true.
    fn clauses_until(&mut self, clauses: &[Expr], until: Option<&str>) -> Result<()> {
        for (place, clause) in clauses.iter().enumerate() {
            match &clause.op {
                Op::Int(1) => {}
                _ if self.hot.is_some() && ends_its_loop(&clauses[..=place], &self.known) => {
                    put!(
                        self,
                        "if not {}:\n    break",
                        self.condition(clause)?.within(Precedence::Atom)
                    )
                }
                _ if let Some(stride) = self.stride(&clauses[place..]) => {
                    stride.open(self, until)?
                }
                Op::For(pattern) => match self.places_that_pass(&clauses[place..])? {
                    Some(places) => {
                        let (items, at) = (self.named(&clause.args[0])?, self.local("i", false));
                        self.open_loop(&format!("for {at} in {places}"), until);
                        self.unpack(clause, pattern, format!("{items}[{at}]"))?;
                    }
                    None => self.repeat(clause, pattern, until)?,
                },
                _ => open!(self, "if {}", self.condition(clause)?),
            }
            self.known.learn(clause);
            // A divisor or an index that is not 0 is positive, which bounds can hold.
            if let (Op::Compare(Comparison::Unequal), [a, b]) = (&clause.op, &clause.args[..])
                && a.is_number()
                && b.as_int() == Some(0)
                && self.is_natural(a)
            {
                self.known.learn(&a.clone().compare(Comparison::Greater, b.clone()));
            }
        }
        Ok(())
    }

    pub fn open_loop(&mut self, head: &str, until: Option<&str>) {
        self.begin(head);
        if let Some(flag) = until {
            put!(self, "if {flag}:\n    break");
        }
    }

    fn repeat(&mut self, clause: &Expr, pattern: &Pattern, until: Option<&str>) -> Result<()> {
        let items = &clause.args[0];
        let parts = if let Pattern::Tuple(parts) = pattern { &parts[..] } else { &[] };
        let fields = |item: &Expr| item.items().map(|it| it.1).filter(|it| it.len() == parts.len());
        let written =
            items.items().and_then(|(_, all)| all.iter().map(fields).collect::<Option<Vec<_>>>());
        match (&items.op, &items.args[..], written) {
            _ if parts.is_empty() => {}
            (Op::Comprehension(_), [clauses @ .., item], _) if let Some(fields) = fields(item) => {
                self.clauses_until(clauses, until)?;
                return parts
                    .iter()
                    .zip(&fields)
                    .try_for_each(|(part, field)| self.bind_to(part, field));
            }
            (.., Some(ref rows)) if let [fields] = &rows[..] => {
                return parts
                    .iter()
                    .zip(fields)
                    .try_for_each(|(part, field)| self.bind_to(part, field));
            }
            // A list for each place reads better than rows, and is quicker.
            (.., Some(rows)) if items.depth == Some(2) && pattern.slots().len() == parts.len() => {
                let mut columns = Vec::new();
                for (place, slot) in pattern.slots().into_iter().enumerate() {
                    let column = Vec::from_iter(rows.iter().map(|row| row[place].clone()));
                    columns.push(
                        match column.iter().map(Expr::as_int).collect::<Option<Vec<_>>>() {
                            Some(numbers) => {
                                let numbers = Expr::new(
                                    Op::Const(Value::ints(Kind::List, numbers)),
                                    Vec::new(),
                                    items.span,
                                );
                                self.constant(&numbers, &self.rule.slot_names[slot])?
                            }
                            None => self.named(&Expr::new(Op::List, column, items.span))?,
                        },
                    );
                }
                let at = self.local("i", false);
                self.open_loop(&format!("for {at} in range(0, {})", rows.len()), until);
                for (slot, column) in pattern.slots().into_iter().zip(columns) {
                    self.name(slot, 0, format!("{column}[{at}]"));
                }
                return Ok(());
            }
            _ => {}
        }
        let wish = if let Pattern::Slot(slot) = pattern { self.wish(*slot) } else { "pair" };
        let item = self.each(items, wish, until)?;
        self.unpack(clause, pattern, item)
    }

    /// Gives the variables of a `for` clause their values from `item`.
    pub fn unpack(&mut self, clause: &Expr, pattern: &Pattern, item: String) -> Result<()> {
        match (pattern, clause.args[0].depth) {
            (Pattern::Slot(slot), Some(depth @ (1 | 2))) => self.name(*slot, depth - 1, item),
            (Pattern::Tuple(parts), Some(2)) if pattern.slots().len() == parts.len() => {
                let tuple = if item.starts_with('[') || item.ends_with(')') {
                    self.local("pair", true)
                } else {
                    item.clone()
                };
                if tuple != item {
                    put!(self, "{tuple} = {item}");
                }
                for (place, slot) in pattern.slots().into_iter().enumerate() {
                    self.name(slot, 0, format!("{tuple}[{place}]"));
                }
            }
            _ => return Err(self.untranslatable(clause)),
        }
        Ok(())
    }

    fn bind_to(&mut self, pattern: &Pattern, value: &Expr) -> Result<()> {
        let (Pattern::Slot(slot), Some(depth)) = (pattern, value.depth) else {
            return Err(self.untranslatable(value));
        };
        let text = self.value(value)?;
        self.name(*slot, depth, text);
        Ok(())
    }

    /// Lets a variable stand for `value`. One of some rows is not copied.
    fn name(&mut self, slot: usize, depth: u8, value: String) {
        let is_name = !value.contains([' ', '(', '[', '-']);
        let is_row = depth > 0 && value.ends_with(']') && !value.starts_with('[');
        let name = match self.lasting.get(&slot) {
            Some(name) => name.clone(),
            None if is_name || is_row => value.clone(),
            None => self.bind(slot, depth),
        };
        if name != value {
            put!(self, "{name} = {value}");
        }
        self.slots.insert(slot, name);
    }

    /// Opens loops over `items` that end once the variable `flag` is true, and gives the item.
    pub fn each_until(&mut self, items: &Expr, flag: &str) -> Result<String> {
        self.each(items, "x", Some(flag))
    }

    pub fn each(&mut self, items: &Expr, wish: &str, until: Option<&str>) -> Result<String> {
        Ok(match (&items.op, &items.args[..]) {
            (Op::Comprehension(_), [clauses @ .., item]) => {
                self.clauses_until(clauses, until)?;
                self.value(item)?
            }
            (Op::Call(Function::Tuple), [inner]) => self.each(inner, wish, until)?,
            (Op::List | Op::Tuple, [only]) => self.value(only)?,
            (Op::Range, [first, last]) => self.count(first, last, wish, until)?,
            // An early exit would leave most of these lists unread.
            (Op::Call(Function::Squares), [last]) if self.hot.is_some() => {
                let (last, root) = (self.number(last)?, self.local("root", false));
                self.open_loop(
                    &format!("for {root} in range(1, isqrt(max({last}, 0)) + 1)"),
                    until,
                );
                let square = self.local(wish, false);
                put!(self, "{square} = {root} * {root}");
                square
            }
            (Op::Call(Function::Primes), [last]) if self.is_sieved(last) => {
                let (last, at) = (self.number(last)?, self.local("i", false));
                self.open_loop(&format!("for {at} in range(0, sieve_primes({last}))"), until);
                let prime = self.local(wish, false);
                put!(self, "{prime} = sieved_primes[{at}]");
                prime
            }
            (Op::Amounts, [amounts, heap]) if are_within(amounts, heap) => {
                self.each(amounts, wish, until)?
            }
            (Op::Amounts, [amounts, heap]) => {
                let amount = self.each(amounts, wish, until)?;
                let name = if amount.contains([' ', '(', '[']) {
                    self.local(wish, false)
                } else {
                    amount.clone()
                };
                if name != amount {
                    put!(self, "{name} = {amount}");
                }
                let below = if self.known.of(amounts).low < 1 {
                    format!("{name} >= 1 and ")
                } else {
                    String::new()
                };
                open!(self, "if {below}{name} <= {}", self.number(heap)?);
                name
            }
            (Op::Slice([has_start, has_stop, false]), [whole, ends @ ..]) => {
                let (whole, at) = (self.named(whole)?, self.local("i", false));
                let mut end = |end: &Expr| {
                    Ok::<_, crate::Error>(match (self.is_natural(end), self.number(end)?) {
                        (true, end) => format!("min({end}, len({whole}))"),
                        (false, end) => format!("clamped({end}, len({whole}), 0, len({whole}))"),
                    })
                };
                let start = if *has_start { end(&ends[0])? } else { "0".to_owned() };
                let stop =
                    if *has_stop { end(&ends[ends.len() - 1])? } else { format!("len({whole})") };
                self.open_loop(&format!("for {at} in range({start}, {stop})"), until);
                format!("{whole}[{at}]")
            }
            _ if items.depth == Some(2) => {
                let (rows, at) = (self.named(items)?, self.local("i", false));
                self.open_loop(&format!("for {at} in range(0, len({rows}))"), until);
                format!("{rows}[{at}]")
            }
            _ => {
                let (list, name) = (self.list(items)?, self.local(wish, false));
                self.open_loop(&format!("for {name} in {list}"), until);
                name
            }
        })
    }

    /// Opens a loop over `first..last`, and names its variable.
    fn count(
        &mut self,
        first: &Expr,
        last: &Expr,
        wish: &str,
        until: Option<&str>,
    ) -> Result<String> {
        let after = Terms::of(last).with(&Expr::int(1, last.span), 1).to_expr();
        let plain_after = last.clone().binary(Binary::Add, Expr::int(1, last.span));
        let (low, name) = (self.number(first)?, self.local(wish, false));
        if self.known.of(last).high < i64::MAX.into() {
            // A last number that is written out stays as it is written.
            let is_plainer = |after: &Expr| {
                self.known.is_safe(after) && (last.as_int().is_none() || first.as_int() == Some(0))
            };
            let after = after.filter(is_plainer).unwrap_or(plain_after);
            let head = format!("for {name} in range({low}, {})", self.number(&after)?);
            self.open_loop(&head, until);
        } else {
            // One past the last number may not fit in 64 bits, so the loop runs one behind.
            let (behind, low) = (self.local("behind", false), low.within(Precedence::Sum));
            let head = format!("for {behind} in range({low} - 1, {})", self.number(last)?);
            self.open_loop(&head, until);
            put!(self, "{name} = {behind} + 1");
        }
        Ok(name)
    }
}

/// Whether a function lists only numbers from 1 to `heap`.
fn are_within(amounts: &Expr, heap: &Expr) -> bool {
    let Op::Call(function) = amounts.op else { return false };
    (function.lists_up_to_bound() || matches!(function, Function::Divisors | Function::Factors))
        && amounts.args.last() == Some(heap)
}
