//! Run-time values. Long sequences with a short description are stored as that description.

use std::cmp::Ordering;
use std::fmt;
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::expr::sequence_depth;
use super::lookup::Notes;
use super::lookup::SHORTEST_INDEXED;
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::message::{part, say};
use crate::syntax::data::{self, Datum};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Int(i64),
    Seq(Arc<Sequence>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Tuple,
    /// Written with `[…]`. After `move`, only this kind means several heaps.
    List,
    /// A range, or a list that a function made.
    Made,
}

#[derive(Debug)]
pub(crate) struct Sequence {
    pub kind: Kind,
    pub len: u128,
    pub items: Items,
    /// Bytes held, counting shared items each time they occur.
    bytes: u64,
    /// How far the description nests, which bounds every recursion over it.
    nesting: u8,
    depth: Option<u8>,
    notes: OnceLock<Box<Notes>>,
}

impl PartialEq for Sequence {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.items == other.items
    }
}

/// With this, two pointers to one sequence are equal without a look at its items.
impl Eq for Sequence {}

pub(crate) type Ints = SmallVec<[i64; 8]>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Items {
    Ints(Ints),
    Values(Vec<Value>),
    /// The first and the last number.
    Range(i64, i64),
    /// The first so many squares.
    Squares(i64),
    Repeat(Arc<Sequence>, i64),
    Join(Arc<Sequence>, Arc<Sequence>),
    Product(Vec<Arc<Sequence>>),
}

impl Value {
    pub fn sequence(kind: Kind, items: Items) -> Self {
        let measure = |parts: &mut dyn Iterator<Item = &Arc<Sequence>>| {
            parts.fold((0u64, 0u8), |(bytes, nesting), part| {
                (bytes.saturating_add(part.bytes), nesting.max(part.nesting))
            })
        };
        let (len, stored, (bytes, nesting)) = match &items {
            Items::Ints(numbers) => (numbers.len() as u128, numbers.len(), (0, 0)),
            Items::Values(values) => (
                values.len() as u128,
                2 * values.len(),
                measure(&mut values.iter().filter_map(Self::as_sequence)),
            ),
            Items::Range(first, last) => {
                ((i128::from(*last) - i128::from(*first) + 1).max(0) as u128, 0, (0, 0))
            }
            Items::Squares(count) => (*count as u128, 0, (0, 0)),
            Items::Repeat(part, times) => {
                (part.len.saturating_mul(*times as u128), 0, (part.bytes, part.nesting))
            }
            Items::Join(a, b) => (a.len.saturating_add(b.len), 0, measure(&mut [a, b].into_iter())),
            Items::Product(parts) => {
                let len = parts.iter().fold(1u128, |len, part| len.saturating_mul(part.len));
                (len, parts.len(), measure(&mut parts.iter()))
            }
        };
        let bytes = bytes.saturating_add((size_of::<Sequence>() + 32 + 8 * stored) as u64);
        Self::Seq(Arc::new(Sequence {
            kind,
            len,
            depth: items.depth(),
            notes: OnceLock::new(),
            items,
            bytes,
            nesting: nesting.saturating_add(1),
        }))
    }

    pub fn ints(kind: Kind, numbers: impl IntoIterator<Item = i64>) -> Self {
        Self::sequence(kind, Items::Ints(numbers.into_iter().collect()))
    }

    /// The value of a [long list of plain numbers](data).
    pub fn of_data(text: &str, meter: &Meter) -> Result<Self> {
        // The items of all open brackets, and where those of each one start.
        let (mut items, mut starts) = (Vec::<Self>::new(), Vec::new());
        let (mut lease, mut bytes, mut ending) = (meter.lease(part::a_sequence), 0, Ok(()));
        data::walk(text, |datum| match datum {
            _ if ending.is_err() => {}
            Datum::Open => starts.push(items.len()),
            Datum::Number(number) => items.push(Self::Int(number)),
            Datum::EndOfTuple | Datum::EndOfList => {
                let kind = if matches!(datum, Datum::EndOfList) { Kind::List } else { Kind::Tuple };
                let start = starts.pop().unwrap_or(0);
                let own = &items[start..];
                bytes += size_of::<Sequence>() + 16 * (own.len() + 2);
                let value = match own.iter().all(|item| item.as_int().is_some()) {
                    true => Self::ints(kind, own.iter().filter_map(Self::as_int)),
                    false => Self::sequence(kind, Items::Values(items.split_off(start))),
                };
                items.truncate(start);
                items.push(value);
                ending = lease.cover(bytes).and_then(|()| meter.spend(100));
            }
        });
        ending?;
        items.pop().unwrap_or(Self::Int(0)).within_limits(meter)
    }

    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(number) = self { Some(*number) } else { None }
    }

    pub fn as_sequence(&self) -> Option<&Arc<Sequence>> {
        if let Self::Seq(sequence) = self { Some(sequence) } else { None }
    }

    pub fn as_range(&self) -> Option<(i64, i64)> {
        if let Items::Range(first, last) = self.as_sequence()?.items {
            Some((first, last))
        } else {
            None
        }
    }

    pub fn is_true(&self) -> bool {
        match self {
            Self::Int(number) => *number != 0,
            Self::Seq(sequence) => sequence.len > 0,
        }
    }

    pub fn depth(&self) -> Option<u8> {
        self.as_sequence().map_or(Some(0), |sequence| sequence.depth)
    }

    /// The numbers in it, at any depth. A range gives its ends, and a long sequence the extremes.
    pub fn numbers(&self) -> Vec<i64> {
        const LONGEST: u128 = 1 << 16;
        match (self, self.as_range()) {
            (Self::Int(number), _) => vec![*number],
            (_, Some((first, last))) => vec![first, last],
            (Self::Seq(items), _) if items.len > LONGEST => {
                [items.get(0).numbers(), vec![i64::MIN, i64::MAX]].concat()
            }
            (Self::Seq(items), _) => items.iter().flat_map(|item| item.numbers()).collect(),
        }
    }

    /// The least and the greatest of [`Self::numbers`], or zeros if there are none.
    pub fn bounds(&self) -> (i64, i64) {
        let find = || {
            let ends = self.numbers().into_iter().map(|number| (number, number));
            ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
        };
        match self {
            Self::Seq(items) if items.len >= SHORTEST_INDEXED => {
                *items.notes().bounds.get_or_init(find)
            }
            _ => find(),
        }
    }

    /// Whether an index finds one of its items sooner than even native code could scan them.
    pub fn is_long_table(&self) -> bool {
        let is_long = |items: &Sequence| items.len > super::lookup::LONGEST_QUICK_SCAN;
        self.as_sequence().is_some_and(|items| items.may_be_indexed() && is_long(items))
    }

    pub fn bytes(&self) -> u64 {
        self.as_sequence().map_or(8, |sequence| sequence.bytes + 16)
    }

    /// Refuses a value that is too large or too deep to work with.
    pub fn within_limits(self, meter: &Meter) -> Result<Self> {
        if self.as_sequence().is_some_and(|sequence| sequence.nesting > 200) {
            return Err(Error::fixed_limit(say::sequence_too_deep()));
        }
        meter.check_room(part::a_sequence, self.bytes())?;
        Ok(self)
    }

    /// The same value, written out if sums of sequences have nested it deeply.
    pub fn stored(self, meter: &Meter) -> Result<Self> {
        let Some(items) = self.as_sequence().filter(|items| items.nesting > 32) else {
            return Ok(self);
        };
        let len = u64::try_from(items.len).unwrap_or(u64::MAX);
        meter.check_room(part::a_sequence, len.saturating_mul(16))?;
        meter.spend(len.saturating_mul(20))?;
        Ok(Self::sequence(items.kind, items.iter().collect()))
    }

    /// Python's order. `None` for values that it does not order, such as a number and a tuple.
    pub fn order(&self, other: &Self, meter: &Meter) -> Result<Option<Ordering>> {
        let (a, b) = match (self, other) {
            (Self::Int(a), Self::Int(b)) => return Ok(Some(a.cmp(b))),
            (Self::Seq(a), Self::Seq(b)) if (a.kind == Kind::Tuple) == (b.kind == Kind::Tuple) => {
                (a, b)
            }
            _ => return Ok(None),
        };
        for (x, y) in a.iter().zip(b.iter()) {
            meter.spend(10)?;
            match x.order(&y, meter)? {
                Some(Ordering::Equal) => {}
                decided => return Ok(decided),
            }
        }
        Ok(Some(a.len.cmp(&b.len)))
    }
}

impl Sequence {
    /// The item at `index`, which must be less than the length.
    pub fn get(&self, index: u128) -> Value {
        match &self.items {
            Items::Ints(numbers) => Value::Int(numbers[index as usize]),
            Items::Values(values) => values[index as usize].clone(),
            Items::Range(first, _) => Value::Int(first.wrapping_add(index as i64)),
            Items::Squares(_) => Value::Int((index as i64 + 1).pow(2)),
            Items::Repeat(part, _) => part.get(index % part.len),
            Items::Join(a, _) if index < a.len => a.get(index),
            Items::Join(a, b) => b.get(index - a.len),
            Items::Product(parts) => {
                let mut rest = index;
                let mut items: SmallVec<[Value; 8]> = SmallVec::new();
                for part in parts.iter().rev() {
                    items.push(part.get(rest % part.len));
                    rest /= part.len;
                }
                Value::sequence(Kind::Tuple, items.into_iter().rev().collect())
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Value> {
        (0..self.len).map(|index| self.get(index))
    }

    pub fn as_ints(&self) -> Option<&[i64]> {
        if let Items::Ints(numbers) = &self.items { Some(numbers) } else { None }
    }

    /// Whether it is long, and holds its items and not a short description of them.
    #[inline]
    pub(super) fn may_be_indexed(&self) -> bool {
        (SHORTEST_INDEXED..1 << 32).contains(&self.len) && self.len <= (self.bytes / 8).into()
    }

    /// Reads the items at `places` ahead of their use, so that their cache misses overlap.
    pub(super) fn fetch(&self, places: &[u32]) {
        let Items::Values(values) = &self.items else { return };
        for item in places.iter().filter_map(|&place| values[place as usize].as_sequence()) {
            let first = item.as_ints().and_then(<[i64]>::first).copied();
            std::hint::black_box((Arc::strong_count(item), item.len, first));
        }
    }

    pub(super) fn notes(&self) -> &Notes {
        self.notes.get_or_init(Box::default)
    }
}

impl Items {
    #[inline]
    fn depth(&self) -> Option<u8> {
        match self {
            Self::Ints(_) | Self::Range(..) | Self::Squares(_) => Some(1),
            Self::Values(values) => sequence_depth(values.iter().map(Value::depth)),
            Self::Repeat(part, _) => part.depth,
            Self::Join(a, b) => a.depth.filter(|&depth| b.depth == Some(depth)),
            Self::Product(parts) => sequence_depth(parts.iter().map(|part| part.depth)),
        }
    }
}

/// Gathers items, as plain numbers for as long as they all are.
#[derive(Default)]
pub(super) struct Collector {
    numbers: Ints,
    values: Vec<Value>,
    bytes: u64,
}

impl Collector {
    fn add(&mut self, item: Value) {
        self.bytes += item.bytes();
        match item {
            Value::Int(number) if self.values.is_empty() => self.numbers.push(number),
            _ => self.values.extend(self.numbers.drain(..).map(Value::Int).chain([item])),
        }
    }

    pub fn push(&mut self, item: Value, meter: &Meter) -> Result<()> {
        self.add(item);
        if self.bytes > 1 << 12 { meter.check_room(part::a_sequence, self.bytes) } else { Ok(()) }
    }

    pub fn finish(self) -> Items {
        if self.values.is_empty() { Items::Ints(self.numbers) } else { Items::Values(self.values) }
    }
}

impl FromIterator<Value> for Items {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        let mut collector = Collector::default();
        items.into_iter().for_each(|item| collector.add(item));
        collector.finish()
    }
}

/// As the value would be written in a rule, shortened when it is long.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 8;
        let sequence = match self {
            Self::Int(number) => return write!(f, "{number}"),
            Self::Seq(sequence) => sequence,
        };
        if let Items::Range(first, last) = sequence.items {
            return write!(f, "{first}..{last}");
        }
        let shown = if sequence.nesting > 3 { 0 } else { SHOWN };
        let mut items: Vec<_> = sequence.iter().take(shown).map(|item| item.to_string()).collect();
        items.extend((sequence.len > shown as u128).then(|| "…".to_owned()));
        match (sequence.kind, items.join(", ")) {
            (Kind::Tuple, item) if sequence.len == 1 => write!(f, "({item},)"),
            (Kind::Tuple, items) => write!(f, "({items})"),
            (_, items) => write!(f, "[{items}]"),
        }
    }
}
