//! Sequences as values: in registers when their length is fixed, and else in a buffer.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::super::host::{self, BUFFER};
use super::arithmetic::Number;
use super::code::{Body, Code, Emit, MEMORY, Unsupported};
use crate::rule::{self, Expr, Kind, Op};
use crate::syntax::Binary;

/// The longest sequence that is worked on item by item, without a loop.
pub const SHORT: usize = 8;

#[derive(Clone)]
pub enum Operand {
    Number(Number),
    Items(Kind, Vec<Operand>),
    Stored(Stored),
}

/// Numbers in memory, each in `low..=high`.
#[derive(Clone, Copy)]
pub struct Stored {
    pub kind: Kind,
    pub start: Value,
    pub len: Number,
    pub low: i64,
    pub high: i64,
}

impl From<Number> for Operand {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl Operand {
    pub fn number(&self) -> Emit<Number> {
        if let Self::Number(number) = self { Ok(*number) } else { Err(Unsupported) }
    }

    pub fn of_numbers(kind: Kind, numbers: &[Number]) -> Self {
        Self::Items(kind, numbers.iter().map(|&number| number.into()).collect())
    }

    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::Number(_) => None,
            Self::Items(kind, _) | Self::Stored(Stored { kind, .. }) => Some(*kind),
        }
    }
}

pub fn numbers(items: &[Operand]) -> Emit<Vec<Number>> {
    items.iter().map(Operand::number).collect()
}

impl<'c> Code<'c> {
    pub fn constant(&mut self, value: &rule::Value) -> Emit<Operand> {
        self.check_size()?;
        let sequence = match value {
            rule::Value::Int(number) => return Ok(self.int(*number).into()),
            rule::Value::Seq(sequence) if sequence.len <= 1 << 20 => sequence,
            rule::Value::Seq(_) => return Err(Unsupported),
        };
        match sequence.iter().map(|item| item.as_int()).collect::<Option<Vec<_>>>() {
            Some(items) if items.len() > SHORT => {
                Ok(Operand::Stored(self.constants(sequence.kind, items)))
            }
            _ => {
                let items =
                    sequence.iter().map(|item| self.constant(&item)).collect::<Emit<_>>()?;
                Ok(Operand::Items(sequence.kind, items))
            }
        }
    }

    pub fn constants(&mut self, kind: Kind, items: Vec<i64>) -> Stored {
        let (low, high) =
            (items.iter().min().map_or(0, |&x| x), items.iter().max().map_or(0, |&x| x));
        Stored { kind, len: self.int(items.len() as i64), start: self.table(items), low, high }
    }

    /// The address of a copy of `words`.
    pub fn spill(&mut self, words: &[Value]) -> Value {
        let start = self.table(vec![0; words.len()]);
        for (&word, place) in words.iter().zip(0..) {
            self.b.ins().store(MEMORY, word, start, 8 * place);
        }
        start
    }

    pub fn stored(&mut self, sequence: Operand) -> Emit<Stored> {
        let (kind, items) = match sequence {
            Operand::Number(_) => return Err(Unsupported),
            Operand::Stored(stored) => return Ok(stored),
            Operand::Items(kind, items) => (kind, numbers(&items)?),
        };
        if let Some(constants) = items.iter().map(|item| item.constant()).collect() {
            return Ok(self.constants(kind, constants));
        }
        let start = self.spill(&items.iter().map(|item| item.value).collect::<Vec<_>>());
        let low = items.iter().fold(i64::MAX, |low, item| low.min(item.low));
        let high = items.iter().fold(i64::MIN, |high, item| high.max(item.high));
        Ok(Stored { kind, start, len: self.int(items.len() as i64), low, high })
    }

    pub fn item(&mut self, stored: Stored, index: Value) -> Number {
        Number::new(self.load(stored.start, index, 8), stored.low, stored.high)
    }

    /// Stores the items that `source` gives.
    pub fn gather(
        &mut self,
        kind: Kind,
        source: impl FnOnce(&mut Self, Body<'_, 'c, Operand>) -> Emit,
    ) -> Emit<Stored> {
        let (start, len, mut low, mut high) = (self.buffer(), self.counter(0), i64::MAX, i64::MIN);
        let mut push = |code: &mut Self, item: Operand| {
            let (item, place) = (item.number()?, code.b.use_var(len));
            (low, high) = (low.min(item.low), high.max(item.high));
            code.expect(Number::new(place, 0, i64::MAX), 0, BUFFER as i64 - 1);
            code.store(start, place, 8, item.value);
            code.advance(len, 1);
            Ok(())
        };
        self.stopping(false, |code| source(code, &mut push))?;
        let len = Number::new(self.b.use_var(len), 0, BUFFER as i64);
        Ok(Stored { kind, start, len, low: low.min(high), high })
    }

    /// The items of `expr` as a value of that kind.
    pub fn collect(&mut self, expr: &'c Expr, kind: Kind) -> Emit<Operand> {
        if !self.has_fixed_length(expr) {
            return self.gather(kind, |code, push| code.each(expr, push)).map(Operand::Stored);
        }
        // One copy so far makes sure that the loop is unrolled.
        let (mut items, copies) = (Vec::new(), std::mem::replace(&mut self.copies, 1));
        self.each(expr, &mut |_, item| {
            items.push(item);
            Ok(())
        })?;
        self.copies = copies;
        Ok(Operand::Items(kind, items))
    }

    fn has_fixed_length(&mut self, expr: &'c Expr) -> bool {
        match (&expr.op, &expr.args[..]) {
            _ if self.is_hosted(expr) => false,
            (Op::Tuple | Op::List, items) => items.len() <= SHORT,
            (Op::Var(slot), _) => {
                matches!(&self.slots[*slot], Some(Operand::Items(_, items)) if items.len() <= SHORT)
            }
            (Op::Comprehension(_), [clause, _]) if clause.is_loop() => {
                let source = &clause.args[0];
                !matches!(source.op, Op::Comprehension(_)) && self.has_fixed_length(source)
            }
            (Op::Range, [first, last]) => {
                match (self.bounds_if_safe(first), self.bounds_if_safe(last)) {
                    (Some(first), Some(last)) => {
                        super::sequences::short_range(first, last, SHORT).is_some()
                    }
                    _ => false,
                }
            }
            _ => false,
        }
    }

    pub fn join(&mut self, a: Operand, b: Operand) -> Emit<Operand> {
        let kind = a.kind().filter(|_| a.kind() == b.kind()).unwrap_or(Kind::Made);
        if let (Operand::Items(_, a), Operand::Items(_, b)) = (&a, &b) {
            return Ok(Operand::Items(kind, [&a[..], b].concat()));
        }
        let both = |code: &mut Self, push: Body<'_, 'c, Operand>| {
            code.each_of(a, push)?;
            code.each_of(b, push)
        };
        self.gather(kind, both).map(Operand::Stored)
    }

    pub fn length(&mut self, sequence: &Operand) -> Emit<Number> {
        match sequence {
            Operand::Number(_) => Err(Unsupported),
            Operand::Items(_, items) => Ok(self.int(items.len() as i64)),
            Operand::Stored(stored) => Ok(stored.len),
        }
    }

    /// A negative index counts from the end.
    fn unwrapped(&mut self, index: Number, len: Number) -> Number {
        if index.low >= 0 {
            return index;
        }
        let wrapped = self.arithmetic(index, Binary::Add, len);
        if index.high < 0 {
            return wrapped;
        }
        let is_negative = self.test(index.value, IntCC::SignedLessThan, 0);
        self.select(is_negative, wrapped, index)
    }

    fn place(&mut self, sequence: &Operand, index: &'c Expr) -> Emit<Number> {
        let (len, index) = (self.length(sequence)?, self.number(index)?);
        let place = self.unwrapped(index, len);
        if place.low < 0 || place.high >= len.low {
            let outside =
                self.b.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, place.value, len.value);
            self.bail_if(outside);
        }
        Ok(place)
    }

    pub fn index(&mut self, sequence: &'c Expr, index: &'c Expr) -> Emit<Operand> {
        let sequence = self.operand(sequence)?;
        let place = self.place(&sequence, index)?;
        if let (Operand::Items(_, items), Some(place)) = (&sequence, place.constant())
            && let Some(item) = items.get(place as usize)
        {
            return Ok(item.clone());
        }
        let stored = self.stored(sequence)?;
        Ok(self.item(stored, place.value).into())
    }

    pub fn slice(&mut self, expr: &'c Expr, present: [bool; 3]) -> Emit<Operand> {
        if present[2] {
            return Err(Unsupported);
        }
        let sequence = self.operand(&expr.args[0])?;
        let (zero, len) = (self.int(0), self.length(&sequence)?);
        let mut ends = [zero, len];
        for (end, arg) in (0..2).filter(|&end| present[end]).zip(&expr.args[1..]) {
            let bound = self.number(arg)?;
            let bound = self.unwrapped(bound, len);
            let bound = self.greatest(bound, zero);
            ends[end] = self.least(bound, len);
        }
        let (from, to) = (ends[0], self.greatest(ends[0], ends[1]));
        if let (Operand::Items(kind, items), Some(from), Some(to)) =
            (&sequence, from.constant(), to.constant())
        {
            return Ok(Operand::Items(*kind, items[from as usize..to as usize].to_vec()));
        }
        let whole = self.stored(sequence)?;
        let len = self.arithmetic(to, Binary::Subtract, from).within(0, i64::MAX);
        Ok(Operand::Stored(Stored {
            start: self.address(whole.start, from.value, 8),
            len,
            ..whole
        }))
    }

    pub fn put(&mut self, args: &'c [Expr]) -> Emit<Operand> {
        let sequence = self.operand(&args[0])?;
        let (place, new) = (self.place(&sequence, &args[1])?, self.number(&args[2])?);
        if let Operand::Items(_, items) = &sequence {
            let mut items = numbers(items)?;
            for (item, at) in items.iter_mut().zip(0..) {
                let is_here = self.test(place.value, IntCC::Equal, at);
                match place.constant() {
                    Some(place) if place == at => *item = new,
                    Some(_) => {}
                    None => *item = self.select(is_here, new, *item),
                }
            }
            return Ok(Operand::of_numbers(Kind::Tuple, &items));
        }
        let copy = self.gather(Kind::Tuple, |code, push| code.each_of(sequence, push))?;
        self.store(copy.start, place.value, 8, new.value);
        Ok(Operand::Stored(Stored {
            low: copy.low.min(new.low),
            high: copy.high.max(new.high),
            ..copy
        }))
    }

    pub fn sorted(&mut self, items: &'c Expr) -> Emit<Operand> {
        match self.collect(items, Kind::Tuple)? {
            Operand::Items(_, items) => {
                let mut items = numbers(&items)?;
                self.sort(&mut items);
                Ok(Operand::of_numbers(Kind::Tuple, &items))
            }
            copy => {
                let copy = self.stored(copy)?;
                self.call(host::sort, [copy.start, copy.len.value, copy.len.value]);
                Ok(Operand::Stored(copy))
            }
        }
    }

    pub fn sort(&mut self, items: &mut [Number]) {
        for end in 1..items.len() {
            for at in (0..end).rev() {
                let (a, b) = (items[at], items[at + 1]);
                (items[at], items[at + 1]) = (self.least(a, b), self.greatest(a, b));
            }
        }
    }

    pub fn equal(&mut self, a: &Operand, b: &Operand) -> Emit<Value> {
        match (a, b) {
            (Operand::Number(a), Operand::Number(b)) => {
                Ok(self.b.ins().icmp(IntCC::Equal, a.value, b.value))
            }
            (Operand::Items(kind, a), Operand::Items(other, b))
                if kind == other && a.len() == b.len() =>
            {
                let mut all = self.truth_constant(true);
                for (a, b) in a.iter().zip(b) {
                    let same = self.equal(a, b)?;
                    all = self.b.ins().band(all, same);
                }
                Ok(all)
            }
            _ => Err(Unsupported),
        }
    }
}
