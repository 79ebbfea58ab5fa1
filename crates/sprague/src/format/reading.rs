//! How a solution reads a case back, number by number.

use super::{Bounds, Piece, Template, Variables, Varied};
use crate::error::{Error, Result};
use crate::message::{Message, say};
use crate::rule::{Expr, Function, Op, Rule, Slot, Terms};
use crate::syntax::{Binary, Span};

#[derive(Clone, Debug)]
pub(crate) enum Step {
    /// The next number is a variable plus `offset`.
    Number { slot: Slot, offset: i64 },
    /// The next number is the length of a sequence that comes later.
    Length(Slot),
    /// The next numbers are a sequence: so many, or as many as its `Length` said.
    Items { slot: Slot, length: Option<Expr> },
    /// The next number is this one among the heaps' numbers, of which there are `all`.
    Field { place: i64, all: i64 },
    /// The next numbers, so many of them, tell nothing new.
    Skip(Expr),
}

/// Whether a case says how many heaps it has.
pub(crate) fn counts_heaps(case: &Template, count: Slot, heaps: Slot) -> bool {
    case.uses(count) || case.values().any(|value| length_of(value) == Some(heaps))
}

fn length_of(value: &Expr) -> Option<Slot> {
    match (&value.op, &value.args[..]) {
        (Op::Call(Function::Len), [Expr { op: Op::Var(slot), .. }]) => Some(*slot),
        _ => None,
    }
}

fn int(number: i64) -> Expr {
    Expr::int(number, Span::default())
}

fn refusal(cause: impl Into<Message>) -> Error {
    Error::input(say::unreadable_case(cause))
}

struct Reader<'a> {
    rule: &'a Rule,
    varied: &'a [Varied],
    heaps: Option<&'a Bounds>,
    variables: Variables,
    steps: Vec<Step>,
    /// The variables whose values are known by now.
    read: Vec<Slot>,
}

pub(super) fn steps(
    case: &Template,
    rule: &Rule,
    varied: &[Varied],
    heaps: Option<&Bounds>,
    variables: Variables,
) -> Result<Vec<Step>> {
    let mut reader = Reader { rule, varied, heaps, variables, steps: Vec::new(), read: Vec::new() };
    let mut in_number = false;
    for piece in &case.0 {
        let (starts_number, ends_number) = match piece {
            Piece::Text(text) => {
                reader.text(text);
                let is_in_number = |c: char| c.is_ascii_digit() || c == '-';
                (text.starts_with(is_in_number), text.ends_with(is_in_number))
            }
            Piece::Value(value) => reader.value(value).map(|()| (true, true))?,
        };
        if in_number && starts_number {
            return Err(refusal(say::numbers_run_together()).with_help(say::put_a_space()));
        }
        in_number = ends_number;
    }
    if !reader.read.contains(&variables.heaps) {
        return Err(refusal(say::case_without_heaps()).with_help(say::add_heaps()));
    }
    match varied.iter().find(|each| !reader.read.contains(&each.slot)) {
        Some(Varied { name, .. }) => {
            Err(refusal(say::case_without_varied(name)).with_help(say::add_to_case(name)))
        }
        None => Ok(reader.steps),
    }
}

impl Reader<'_> {
    /// A reader passes over words and signs, but takes any digits for a number.
    fn text(&mut self, text: &str) {
        let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
        self.steps.extend(numbers.map(|_| Step::Skip(int(1))));
    }

    fn is_known(&self, expr: &Expr) -> bool {
        expr.free_slots().iter().all(|slot| self.read.contains(slot))
    }

    fn value(&mut self, value: &Expr) -> Result<()> {
        let step = match value.op {
            _ if value.is_number() && self.is_known(value) => Step::Skip(int(1)),
            _ if value.is_number() => self.number(value),
            _ if self.is_known(value) => {
                Step::Skip(Expr::new(Op::Call(Function::Len), vec![value.clone()], value.span))
            }
            Op::Var(slot) => {
                let length = self.length(slot)?;
                self.read.push(slot);
                Step::Items { slot, length }
            }
            _ => {
                let shown = self.rule.sources.quote(value.span);
                return Err(refusal(say::unknown_length(shown)));
            }
        };
        self.steps.push(step);
        Ok(())
    }

    fn number(&mut self, value: &Expr) -> Step {
        let terms = Terms::of(value);
        if let Some(slot) = length_of(value) {
            return Step::Length(slot);
        }
        if let ([(Expr { op: Op::Var(slot), .. }, 1)], Ok(offset)) =
            (&Vec::from_iter(terms.multiples())[..], terms.constant.try_into())
        {
            self.read.push(*slot);
            return Step::Number { slot: *slot, offset };
        }
        self.field(value).unwrap_or(Step::Skip(int(1)))
    }

    /// `heaps[i]`, where the number of heaps is fixed.
    fn field(&mut self, value: &Expr) -> Option<Step> {
        let (Op::Index, [list, place]) = (&value.op, &value.args[..]) else { return None };
        let all = self.heaps?.only()?.checked_mul(self.fields())?;
        let place = place.as_int().filter(|place| (0..all).contains(place))?;
        list.is_var(self.variables.heaps).then_some(())?;
        let is_read = |wanted: i64| {
            self.steps
                .iter()
                .any(|step| matches!(step, Step::Field { place, .. } if *place == wanted))
        };
        if (0..all).all(|each| each == place || is_read(each)) {
            self.read.push(self.variables.heaps);
        }
        Some(Step::Field { place, all })
    }

    fn fields(&self) -> i64 {
        self.rule.given().unwrap_or(1) as i64
    }

    fn length(&self, slot: Slot) -> Result<Option<Expr>> {
        if self.steps.iter().any(|step| matches!(step, Step::Length(of) if *of == slot)) {
            return Ok(None);
        }
        let fixed = |bounds: Option<&Bounds>| {
            let bounds =
                bounds.filter(|each| each.first == each.last && self.is_known(&each.first));
            bounds.map(|bounds| bounds.first.clone())
        };
        if let Some(Varied { name, items, .. }) = self.varied.iter().find(|each| each.slot == slot)
        {
            return fixed(items.as_ref()).map(Some).ok_or_else(|| {
                refusal(say::unknown_length(name)).with_help(say::put_length(name))
            });
        }
        let count = Expr::var(self.variables.count, Some(0), Span::default());
        let count = self.is_known(&count).then_some(count).or_else(|| fixed(self.heaps));
        let count =
            count.ok_or_else(|| refusal(say::unknown_heap_count()).with_help(say::put_count()))?;
        Ok(Some(match (self.fields(), count.as_int()) {
            (1, _) => count,
            (fields, Some(count)) => int(count.saturating_mul(fields)),
            (fields, None) => int(fields).binary(Binary::Multiply, count),
        }))
    }
}
