//! The function that gives a law's value, written from the law's expression.

use super::expression::Precedence;
use super::writer::{SketchWriter, open, put};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::law::{Extent, Known};
use crate::measure::Measure;
use crate::message::say;
use crate::rule::{Expr, Interval, Intervals, Op, Rule};
use crate::syntax::{Comparison, Unary};
use crate::term::{Names, Term};
use crate::text::listed;

/// No program holds a longer tuple.
const MOST_ITEMS: i128 = 1 << 30;

/// `grundy` or `won`, and the functions by which the law finds a move.
pub(super) fn sketch(known: &Known, rule: &Rule, extent: Extent, meter: &Meter) -> Result<String> {
    let unwritten = || Error::fixed_limit(say::law_without_code());
    let (law, guide) = (&known.law, known.law.guide().ok_or_else(unwritten)?);
    if let Some(algorithm) = law.algorithm() {
        return Ok(format!("{algorithm}\n{guide}"));
    }
    let extent = match law.fits_a_program(extent) {
        Some(false) => {
            return Err(
                Error::fixed_limit(say::law_overflows()).with_help(say::smaller_size_or_heaps())
            );
        }
        Some(true) => extent,
        None => Extent::ALL,
    };
    let mut names = known.names(rule);
    names.tables = Some(Vec::new());
    // The rule's own names could clash with those of the tables.
    for (own, stem) in [(&mut names.fields, "x"), (&mut names.tail, "m")] {
        if !own.iter().all(|name| name.bytes().all(|c| c.is_ascii_lowercase())) {
            *own = (1..=own.len()).map(|place| format!("{stem}{place}")).collect();
        }
    }
    let text = law.expression(&mut names).ok_or_else(unwritten)?;
    let function =
        value_function(&text, &names, law.measure(), &rule.signed_fields(), extent, meter)?;
    Ok(format!("{function}\n{guide}"))
}

fn value_function(
    text: &str,
    names: &Names,
    measure: Measure,
    signed: &[usize],
    extent: Extent,
    meter: &Meter,
) -> Result<String> {
    let (mut scope, tables) = (names.scope(meter)?, names.tables.as_deref().unwrap_or_default());
    let slots = Vec::from_iter(tables.iter().map(|(name, _)| scope.declare(name, 1)));
    let Term { scope, body } = Term::read(scope, "law", text, meter)?;
    let mut w = SketchWriter::new(&scope, Intervals::unknown(scope.slot_names.len()));
    (w.law_measure, w.known.lengths[0]) = (Some(measure), MOST_ITEMS.min(extent.items as i128));
    for field in 0..names.fields.len() {
        w.known.slots[field].low = if signed.contains(&field) { -MOST_ITEMS } else { 0 };
        w.known.slots[field].high = extent.reach.into();
    }
    if !names.tail.is_empty() {
        w.known.lengths[0] += names.tail.len() as i128;
        w.known.slots[0] = Interval::new(-extent.sum(), extent.sum());
    }
    let mut sketch = String::new();
    for (slot, (name, items)) in slots.into_iter().zip(tables) {
        let [low, high] = [items.iter().min(), items.iter().max()].map(|end| *end.unwrap_or(&0));
        w.known.slots[slot] = Interval::new(low.into(), high.into());
        w.known.lengths[slot] = items.len() as i128;
        w.slots.insert(slot, name.clone());
        sketch += &format!("{name} = [{}]\n\n", listed(items));
    }
    w.define(function_name(measure), "", |w| {
        let fields = w.bind_fields(names.fields.len());
        w.returning(&body, measure)?;
        Ok(fields)
    })?;
    Ok(sketch + &w.into_text())
}

pub(super) fn function_name(measure: Measure) -> &'static str {
    if measure == Measure::Grundy { "grundy" } else { "won" }
}

impl SketchWriter<'_> {
    /// Each case of the law is a `return` of its own.
    fn returning(&mut self, body: &Expr, measure: Measure) -> Result<()> {
        match (&body.op, &body.args[..]) {
            (Op::If, [test, yes, no]) => {
                self.scope(|w| {
                    open!(w, "if {}", w.condition(test)?);
                    w.known.learn(test);
                    w.returning(yes, measure)
                })?;
                self.known.learn(&negated(test));
                return self.returning(no, measure);
            }
            _ if measure == Measure::Grundy => put!(self, "return {}", self.value_of_law(body)?),
            (Op::Int(is_lost), _) => put!(self, "return {}", crate::term::truth(*is_lost == 0)),
            _ => {
                put!(self, "return {}", self.condition(&negated(body))?.within(Precedence::Choice))
            }
        }
        Ok(())
    }

    /// A call of `grundy` or `won`.
    pub fn call_of_law(&mut self, call: &Expr) -> Result<String> {
        let measure = self.law_measure.ok_or_else(|| self.untranslatable(call))?;
        let arguments = match &call.args[..] {
            [items] if !items.is_number() => vec![self.list(items)?],
            fields => self.numbers(fields)?,
        };
        Ok(format!("{}({})", function_name(measure), listed(arguments)))
    }
}

/// The opposite of a condition, as a person would write it.
fn negated(test: &Expr) -> Expr {
    let with = |op, args| Expr::new(op, args, test.span);
    match (&test.op, &test.args[..]) {
        // A natural number that is not 0 is positive, which bounds can hold.
        (Op::Compare(Comparison::Equal), [a, _])
            if a.is_var(0) && a.is_number() && test.args[1].as_int() == Some(0) =>
        {
            with(Op::Compare(Comparison::Greater), test.args.clone())
        }
        (Op::Compare(comparison), _) => with(Op::Compare(comparison.negated()), test.args.clone()),
        (Op::Unary(Unary::Not), [inner]) => inner.clone(),
        (Op::And, both) => with(Op::Or, both.iter().map(negated).collect()),
        (Op::Or, both) => with(Op::And, both.iter().map(negated).collect()),
        _ => with(Op::Unary(Unary::Not), vec![test.clone()]),
    }
}
