//! The rule's numbers and conditions, in the words of a sketch.

use std::fmt;

use super::closed_form::closed_form;
use super::writer::{SketchWriter, open, put};
use crate::error::Result;
use crate::measure::Measure;
use crate::rule::{Expr, Function, Op, Terms};
use crate::syntax::{Binary, Comparison, Unary};

/// The precedence of a phrase's outermost operator. Bit operators are always bracketed, for the reader.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Precedence {
    Choice,
    Or,
    And,
    Test,
    Bits,
    Sum,
    Product,
    Atom,
}

#[derive(Clone)]
pub(super) struct Phrase(pub String, pub Precedence);

impl Phrase {
    pub fn within(&self, precedence: Precedence) -> String {
        if self.1 < precedence { format!("({})", self.0) } else { self.0.clone() }
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn atom(text: String) -> Phrase {
    Phrase(text, Precedence::Atom)
}

fn symbol(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
        Comparison::Equal | Comparison::In => "==",
        Comparison::Unequal | Comparison::NotIn => "!=",
    }
}

impl SketchWriter<'_> {
    fn is_truth(&self, expr: &Expr) -> bool {
        match expr.op {
            Op::Var(slot) => self.truths.contains_key(&slot),
            Op::And | Op::Or => expr.args.iter().all(|arg| self.is_truth(arg)),
            Op::Call(Function::Law) => self.law_measure == Some(Measure::Outcome),
            Op::Call(function) => {
                matches!(function, Function::IsPrime | Function::Any | Function::All)
            }
            _ => matches!(expr.op, Op::Compare(_) | Op::Unary(Unary::Not)),
        }
    }

    /// A number. Statements that it needs are written first.
    pub fn number(&mut self, expr: &Expr) -> Result<Phrase> {
        Ok(match (&expr.op, &expr.args[..]) {
            _ if !expr.is_number() => return Err(self.untranslatable(expr)),
            _ if self.is_truth(expr) => atom(format!("int({})", self.condition(expr)?)),
            _ if let Some(closed) = closed_form(expr, &self.known) => self.number(&closed)?,
            _ if self.is_wide(expr) => return Err(self.untranslatable(expr)),
            _ if let Some(text) = self.narrowed(expr)? => atom(text),
            (Op::Int(i64::MIN), _) => Phrase(format!("-{} - 1", i64::MAX), Precedence::Sum),
            (Op::Int(number @ ..0), _) => Phrase(number.to_string(), Precedence::Sum),
            (Op::Int(number), _) => atom(number.to_string()),
            (Op::Var(_), _) => atom(self.variable(expr)?),
            (Op::Unary(operator), [a]) => {
                let lead = if *operator == Unary::Negate { "-" } else { "-1 - " };
                Phrase(
                    format!("{lead}{}", self.number(a)?.within(Precedence::Atom)),
                    Precedence::Sum,
                )
            }
            (Op::Binary(operator), [a, b]) => self.arithmetic(*operator, a, b)?,
            (Op::And, [a, b]) => self.choice(a, b, &Expr::int(0, a.span))?,
            (Op::Or, [a, b]) => self.choice(a, a, b)?,
            (Op::If, [test, yes, no]) => self.choice(test, yes, no)?,
            (Op::Index, [items, index]) => atom(self.item(items, index)?),
            (Op::Call(function), _) => atom(self.call(*function, expr)?),
            _ => return Err(self.untranslatable(expr)),
        })
    }

    pub fn variable(&self, expr: &Expr) -> Result<String> {
        let name = if let Op::Var(slot) = expr.op { self.slots.get(&slot) } else { None };
        name.cloned().ok_or_else(|| self.untranslatable(expr))
    }

    pub fn numbers(&mut self, all: &[Expr]) -> Result<Vec<String>> {
        all.iter().map(|each| Ok(self.number(each)?.0)).collect()
    }

    /// A number as one side of a comparison.
    pub fn operand(&mut self, expr: &Expr) -> Result<String> {
        Ok(self.number(expr)?.within(Precedence::Sum))
    }

    pub fn is_natural(&self, expr: &Expr) -> bool {
        self.known.of(expr).low >= 0
    }

    /// Whether a number is small enough to look its factors up.
    pub fn is_sieved(&self, expr: &Expr) -> bool {
        self.hot.as_ref().is_some_and(|hot| self.known.of(expr).high <= hot.sieved)
    }

    fn arithmetic(&mut self, operator: Binary, a: &Expr, b: &Expr) -> Result<Phrase> {
        if self.hot.is_some() && operator == Binary::Power && a.as_int() == Some(2) {
            return self.arithmetic(Binary::ShiftLeft, &Expr::int(1, a.span), b);
        }
        let are_natural = self.is_natural(a) && self.is_natural(b);
        // Compilers refuse a division by the constant 0, even in code that never runs.
        let divides_plainly = are_natural && self.known.of(b).high > 0;
        let is_short = self.is_natural(a) && (self.known.of(b).high < 63 || a.as_int() > Some(0));
        let is_short_right = are_natural && self.known.of(b).high <= 63;
        let (a, b) = (self.number(a)?, self.number(b)?);
        let infix = |symbol: &str, precedence: Precedence, left: Precedence, right: Precedence| {
            Phrase(format!("{} {symbol} {}", a.within(left), b.within(right)), precedence)
        };
        let sum = |symbol| infix(symbol, Precedence::Sum, Precedence::Sum, Precedence::Product);
        let product =
            |symbol| infix(symbol, Precedence::Product, Precedence::Product, Precedence::Atom);
        let bits = |symbol| infix(symbol, Precedence::Bits, Precedence::Atom, Precedence::Atom);
        let call = |name: &str| atom(format!("{name}({a}, {b})"));
        Ok(match operator {
            Binary::Add => sum("+"),
            Binary::Subtract => sum("-"),
            Binary::Multiply => product("*"),
            Binary::Divide if divides_plainly => product("//"),
            Binary::Divide => call("floor_div"),
            Binary::Remainder if divides_plainly => product("%"),
            Binary::Remainder => call("floor_mod"),
            Binary::Power => call("raised"),
            Binary::ShiftLeft if is_short => bits("<<"),
            Binary::ShiftLeft => call("shifted_left"),
            Binary::ShiftRight if is_short_right => bits(">>"),
            Binary::ShiftRight => call("shifted_right"),
            Binary::BitAnd => bits("&"),
            Binary::BitOr => bits("|"),
            Binary::BitXor => bits("^"),
        })
    }

    fn choice(&mut self, test: &Expr, yes: &Expr, no: &Expr) -> Result<Phrase> {
        if needs_no_statement(yes) && needs_no_statement(no) {
            let (test, yes, no) = (self.condition(test)?, self.number(yes)?, self.number(no)?);
            let [test, yes, no] = [test, yes, no].map(|each| each.within(Precedence::Or));
            return Ok(Phrase(format!("{yes} if {test} else {no}"), Precedence::Choice));
        }
        let name = self.local("choice", false);
        self.branch(test, [yes, no], |w, each| {
            put!(w, "{name} = {}", w.number(each)?);
            Ok(())
        })?;
        Ok(atom(name))
    }

    /// Writes `if test: … else: …`.
    pub fn branch(
        &mut self,
        test: &Expr,
        branches: [&Expr; 2],
        mut write: impl FnMut(&mut Self, &Expr) -> Result<()>,
    ) -> Result<()> {
        let heads = [format!("if {}", self.condition(test)?), "else".to_owned()];
        heads.iter().zip(branches).try_for_each(|(head, each)| {
            self.scope(|w| {
                w.begin(head);
                write(w, each)
            })
        })
    }

    fn call(&mut self, function: Function, call: &Expr) -> Result<String> {
        if let Some(total) = self.running_total(call)? {
            return Ok(total);
        }
        let first = &call.args[0];
        let pairwise = match function {
            Function::Law => return self.call_of_law(call),
            Function::Abs | Function::Popcount | Function::BitLength | Function::TrailingZeros
                if function == Function::Abs || self.is_natural(first) =>
            {
                return Ok(format!("{}({})", function.row().name, self.number(first)?));
            }
            Function::Len if first.op == Op::Call(Function::Primes) => {
                return Ok(format!("prime_count(max({}, 0))", self.number(&first.args[0])?));
            }
            Function::Sum | Function::Xor
                if call.args.len() == 1
                    && matches!(first.op, Op::Comprehension(_) | Op::Slice(_) | Op::Range) =>
            {
                return self.total(if function == Function::Sum { '+' } else { '^' }, first);
            }
            Function::Len if first.depth == Some(2) => {
                return Ok(format!("len({})", self.sequence(first)?));
            }
            Function::Count if first.depth == Some(2) => {
                return Ok(format!(
                    "count_of_row({}, {})",
                    self.sequence(first)?,
                    self.list(&call.args[1])?
                ));
            }
            Function::Popcount => return Ok(format!("popcount_of({})", self.number(first)?)),
            Function::Min => "min",
            Function::Max => "max",
            Function::Gcd => "gcd",
            Function::Lcm => "lcm_of",
            _ => return self.twin(function, call),
        };
        let unsigned =
            function == Function::Gcd && !call.args.iter().all(|arg| self.is_natural(arg));
        let operand = |text: String| if unsigned { format!("abs({text})") } else { text };
        if call.args.len() > 1 {
            let operands = self.numbers(&call.args)?.into_iter().map(operand);
            return Ok(operands.reduce(|a, b| format!("{pairwise}({a}, {b})")).unwrap_or_default());
        }
        let list = self.named_list(first)?;
        let (result, item) = (self.local("result", false), self.local("item", false));
        match function {
            Function::Gcd | Function::Lcm => {
                put!(self, "{result} = {}", u8::from(function == Function::Lcm))
            }
            _ => put!(self, "{result} = {list}[0]"),
        }
        put!(
            self,
            "for {item} in {list}:\n    {result} = {pairwise}({result}, {})",
            operand(item.clone())
        );
        Ok(result)
    }

    /// A value as a truth.
    pub fn condition(&mut self, expr: &Expr) -> Result<Phrase> {
        let test = |text| Phrase(text, Precedence::Test);
        Ok(match (&expr.op, &expr.args[..]) {
            (Op::Var(slot), _) if let Some(truth) = self.truths.get(slot) => truth.clone(),
            (Op::Unary(Unary::Not), [a]) if a.op == Op::Call(Function::Law) && self.is_truth(a) => {
                atom(self.call_of_law(a)?)
            }
            (Op::Call(Function::Law), _) if self.is_truth(expr) => {
                Phrase(format!("not {}", self.call_of_law(expr)?), Precedence::And)
            }
            (Op::Unary(Unary::Not), [a]) => Phrase(
                format!("not {}", self.condition(a)?.within(Precedence::Atom)),
                Precedence::And,
            ),
            (Op::And | Op::Or, [a, b]) => self.both(expr.op == Op::And, a, b)?,
            (Op::Compare(Comparison::In), [item, items]) => match closed_form(expr, &self.known) {
                Some(closed) => self.condition(&closed)?,
                None => self.membership(item, items)?,
            },
            (Op::Compare(Comparison::NotIn), [item, items]) => {
                let is_in = self.condition(&item.clone().compare(Comparison::In, items.clone()))?;
                Phrase(format!("not {}", is_in.within(Precedence::Atom)), Precedence::And)
            }
            (Op::Compare(comparison), [a, b]) if a.is_number() => {
                let [a, b] = match self.is_wide(a) || self.is_wide(b) {
                    true => self.sides(*comparison, a, b)?,
                    false => [self.operand(a)?, self.operand(b)?],
                };
                test(format!("{a} {} {b}", symbol(*comparison)))
            }
            (Op::Compare(comparison @ (Comparison::Equal | Comparison::Unequal)), [a, b])
                if let Some(tests) = item_by_item(*comparison, a, b) =>
            {
                self.condition(&tests)?
            }
            (Op::Compare(comparison @ (Comparison::Equal | Comparison::Unequal)), [a, b])
                if let Some(test) =
                    self.slice_by_item(a, b).or_else(|| self.slice_by_item(b, a)) =>
            {
                match comparison {
                    Comparison::Equal => self.condition(&test)?,
                    _ => {
                        self.condition(&Expr::new(Op::Unary(Unary::Not), vec![test], expr.span))?
                    }
                }
            }
            (Op::Compare(comparison), [a, b]) => test(format!(
                "order_of({}, {}) {} 0",
                self.list(a)?,
                self.list(b)?,
                symbol(*comparison)
            )),
            (Op::Call(Function::IsPrime), [n]) if self.is_sieved(n) => {
                atom(format!("is_sieved_prime({})", self.number(n)?))
            }
            (Op::Call(Function::Any | Function::All), _)
                if let Some(count) = self.running_total(expr)? =>
            {
                test(format!(
                    "{count} {} 0",
                    if expr.op == Op::Call(Function::All) { "==" } else { "!=" }
                ))
            }
            (Op::Call(Function::IsPrime), [n]) => {
                atom(format!("is_prime(max({}, 0))", self.number(n)?))
            }
            (Op::Call(function @ (Function::Any | Function::All)), [items]) => {
                self.quantifier(*function == Function::All, items)?
            }
            _ if expr.is_number() => {
                test(format!("{} != 0", self.number(expr)?.within(Precedence::Sum)))
            }
            _ => test(format!("len({}) > 0", self.sequence(expr)?)),
        })
    }

    /// The test that a slice is a tuple which is written out, without making either.
    fn slice_by_item(&self, slice: &Expr, tuple: &Expr) -> Option<Expr> {
        let (Op::Slice([true, true, false]), [whole, start, stop]) = (&slice.op, &slice.args[..])
        else {
            return None;
        };
        let (_, items) =
            tuple.items().filter(|it| tuple.depth == Some(1) && (1..=8).contains(&it.1.len()))?;
        let is_as_long = Terms::of(stop).with(start, -1).as_constant() == Some(items.len() as i128);
        let is_plain =
            matches!(whole.op, Op::Var(_)) && whole.depth == Some(1) && self.is_natural(start);
        (self.hot.is_some() && is_as_long && is_plain).then_some(())?;
        let length = Expr::new(Op::Call(Function::Len), vec![whole.clone()], slice.span);
        (0..).zip(items).try_fold(
            stop.clone().compare(Comparison::AtMost, length),
            |all, (at, item)| {
                let at = Terms::of(start).shifted(at)?.to_expr()?;
                Some(all.with(
                    Op::And,
                    whole.clone().with(Op::Index, at).compare(Comparison::Equal, item),
                ))
            },
        )
    }

    fn both(&mut self, is_and: bool, a: &Expr, b: &Expr) -> Result<Phrase> {
        let a = self.condition(a)?;
        if needs_no_statement(b) {
            let (word, precedence) =
                if is_and { ("and", Precedence::And) } else { ("or", Precedence::Or) };
            // `and` is bracketed within `or`, which compilers ask for.
            let (a, b) = (a.within(Precedence::Test), self.condition(b)?.within(Precedence::Test));
            return Ok(Phrase(format!("{a} {word} {b}"), precedence));
        }
        let name = self.local("holds", false) + "_test";
        put!(self, "{name} = {a}");
        self.scope(|w| {
            open!(w, "if {}{name}", if is_and { "" } else { "not " });
            put!(w, "{name} = {}", w.condition(b)?);
            Ok(())
        })?;
        Ok(atom(name))
    }

    fn membership(&mut self, item: &Expr, items: &Expr) -> Result<Phrase> {
        let compare = |comparison, other: &Expr| item.clone().compare(comparison, other.clone());
        match (&items.op, &items.args[..]) {
            (Op::Range, [first, last]) => self.both(
                true,
                &compare(Comparison::AtLeast, first),
                &compare(Comparison::AtMost, last),
            ),
            (Op::List | Op::Tuple | Op::Const(_), _)
                if let Some((_, few)) =
                    items.items().filter(|(_, few)| (1..=3).contains(&few.len()))
                    && item.is_number()
                    && needs_no_statement(item)
                    && few.iter().all(needs_no_statement) =>
            {
                let tests = few.iter().map(|other| compare(Comparison::Equal, other));
                self.condition(
                    &tests.reduce(|a, b| a.with(Op::Or, b)).unwrap_or_else(|| item.clone()),
                )
            }
            _ if let Some(places) = self.places_of(item, items)? => {
                let name = if item.is_number() { "is_at" } else { "is_row_at" };
                let (list, wanted) = (self.sequence(items)?, self.value(item)?);
                Ok(atom(format!("{name}({list}, {places}, {wanted})")))
            }
            _ if item.is_number() => {
                Ok(atom(format!("contains({}, {})", self.list(items)?, self.number(item)?)))
            }
            _ if items.depth == Some(2) => Ok(Phrase(
                format!("count_of_row({}, {}) > 0", self.sequence(items)?, self.list(item)?),
                Precedence::Test,
            )),
            _ => Err(self.untranslatable(items)),
        }
    }

    fn quantifier(&mut self, is_all: bool, items: &Expr) -> Result<Phrase> {
        let sign = if is_all { "==" } else { "!=" };
        let found = self.search(items, |each| match items.depth {
            Some(2) => format!("len({each}) {sign} 0"),
            _ => match each.strip_prefix("int(").filter(|_| is_call(each)) {
                Some(test) => format!("{}({test}", if is_all { "not " } else { "" }),
                None => format!("({each}) {sign} 0"),
            },
        })?;
        Ok(if is_all { Phrase(format!("not {found}"), Precedence::And) } else { found })
    }

    /// Whether some item passes `test`. Items after that one are not worked out.
    fn search(&mut self, items: &Expr, test: impl Fn(&str) -> String) -> Result<Phrase> {
        let name = self.local("some", false) + "_test";
        put!(self, "{name} = False");
        self.scope(|w| {
            let each = w.each_until(items, &name)?;
            put!(w, "{name} = {}", test(&each));
            Ok(())
        })?;
        Ok(atom(name))
    }
}

/// Whether the first bracket of a phrase closes at its end.
fn is_call(phrase: &str) -> bool {
    let depths = phrase.chars().scan(0, |depth, c| {
        *depth += i32::from(c == '(') - i32::from(c == ')');
        Some(*depth == 0 && c == ')')
    });
    { depths }.position(|closes| closes) == phrase.chars().count().checked_sub(1)
}

/// The comparison of two tuples that are written out, without making them.
fn item_by_item(comparison: Comparison, a: &Expr, b: &Expr) -> Option<Expr> {
    let ((_, a), (_, b)) = (a.items()?, b.items()?);
    let is_plain = a.len() == b.len() && a.len() <= 4 && a.iter().chain(&b).all(needs_no_statement);
    let tests = a.into_iter().zip(b).map(|(a, b)| a.compare(comparison, b));
    let join = if comparison == Comparison::Equal { Op::And } else { Op::Or };
    tests.reduce(|a, b| a.with(join.clone(), b)).filter(|_| is_plain)
}

/// Whether `expr` is surely written as one expression, so that it can be worked out lazily.
fn needs_no_statement(expr: &Expr) -> bool {
    let is_plain = match (&expr.op, &expr.args[..]) {
        (Op::Compare(Comparison::In | Comparison::NotIn), [item, items])
            if items.op == Op::Range =>
        {
            return needs_no_statement(item) && items.args.iter().all(needs_no_statement);
        }
        (Op::Compare(Comparison::In | Comparison::NotIn), [item, items]) => {
            item.is_number() || matches!(items.op, Op::Var(_))
        }
        (Op::Const(_), _) => expr.depth == Some(1),
        (Op::Var(_), _) => true,
        (Op::Index, [items, _]) => matches!(items.op, Op::Var(_) | Op::Const(_) | Op::Index),
        (Op::Tuple | Op::List, _) => expr.depth == Some(1),
        (Op::Call(Function::Any | Function::All), _) => false,
        (Op::Call(Function::Min | Function::Max | Function::Gcd | Function::Lcm), [_]) => false,
        _ => expr.is_number(),
    };
    is_plain && expr.args.iter().all(needs_no_statement)
}
