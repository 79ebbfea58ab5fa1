//! The turns of a loop that its conditions are sure to rule out.

use super::guarded::{call, guarded, int};
use super::writer::{SketchWriter, put};
use crate::error::Result;
use crate::rule::{Expr, Function, Intervals, Op, Slot, Terms};
use crate::syntax::{Binary, Comparison, Unary};

/// A loop over a range, with a condition that holds in at most one of every `step` turns.
pub(super) struct Stride<'e> {
    pub slot: Slot,
    pub first: &'e Expr,
    pub last: &'e Expr,
    pub step: Expr,
    /// The remainder of the turns that may pass.
    pub residue: Expr,
}

impl<'e> Stride<'e> {
    /// For `clauses` that start with the loop.
    pub fn of(clauses: &'e [Expr], known: &Intervals) -> Option<Self> {
        /// A shorter loop, or one with shorter steps, is quick enough.
        const SHORTEST: i128 = 64;
        const LEAST_STEP: i128 = 4;
        let (slot, first, last) = clauses[0].as_range_loop()?;
        (known.length(&clauses[0].args[0]) >= SHORTEST).then_some(())?;
        clauses[1..].iter().take_while(|test| !test.is_loop()).find_map(|test| {
            let (Op::Compare(Comparison::Equal), [left, wanted]) = (&test.op, &test.args[..])
            else {
                return None;
            };
            let (Op::Binary(Binary::Remainder), [whole, modulus]) = (&left.op, &left.args[..])
            else {
                return None;
            };
            let is_unsigned = whole.op == Op::Call(Function::Abs) && wanted.as_int() == Some(0);
            let whole = if is_unsigned { &whole.args[0] } else { whole };
            (wanted.is_number() && !wanted.uses(slot) && !modulus.uses(slot)).then_some(())?;
            let residue = match Terms::of(whole).with(wanted, -1).split(slot)? {
                (1, rest) => rest.negated(),
                (-1, rest) => rest,
                _ => return None,
            };
            let mut wider = known.clone();
            let residue = guarded(&residue.to_expr()?, &mut wider)?;
            let size = guarded(&call(Function::Abs, vec![modulus.clone()]), &mut wider)?;
            let step = call(Function::Max, vec![size, int(1)]);
            (wider.slots.len() == known.slots.len()).then_some(())?;
            let fits = |part: &Expr| known.of(part).magnitudes().high < 1 << 61;
            ([first, last, &step, &residue].into_iter().all(fits)
                && known.of(&step).high >= LEAST_STEP)
                .then_some(Self { slot, first, last, step, residue })
        })
    }

    /// Opens the loop. Its conditions are still to be tested.
    pub fn open(&self, w: &mut SketchWriter, until: Option<&str>) -> Result<()> {
        let [step, start, turn] = ["step", "start", "turn"].map(|wish| w.local(wish, false));
        put!(w, "{step} = {}\n{start} = {}", w.number(&self.step)?, w.number(self.first)?);
        put!(w, "{start} += floor_mod({} - {start}, {step})", w.operand(&self.residue)?);
        let turns = format!("floor_div({} - {start}, {step}) + 1", w.operand(self.last)?);
        w.open_loop(&format!("for {turn} in range(0, {turns})"), until);
        put!(w, "{} = {start} + {turn} * {step}", w.bind(self.slot, false));
        Ok(())
    }
}

impl SketchWriter<'_> {
    pub fn stride<'e>(&self, clauses: &'e [Expr]) -> Option<Stride<'e>> {
        self.hot.as_ref().and_then(|_| Stride::of(clauses, &self.known))
    }
}

/// Whether the last clause, once it fails, fails in all later turns of the loop before it: it asks
/// something of every item of a stretch that only grows.
pub(super) fn ends_its_loop(clauses: &[Expr], known: &Intervals) -> bool {
    let Some((test, before)) = clauses.split_last() else { return false };
    let items = match (&test.op, &test.args[..]) {
        (Op::Call(Function::All), [items]) => items,
        (Op::Unary(Unary::Not), [any])
        | (Op::Compare(Comparison::Equal), [any, Expr { op: Op::Int(0), .. }])
            if any.op == Op::Call(Function::Any) =>
        {
            &any.args[0]
        }
        _ => return false,
    };
    let innermost = before.iter().rfind(|clause| clause.is_loop());
    innermost.and_then(Expr::as_range_loop).is_some_and(|(slot, ..)| only_grows(items, slot, known))
}

fn only_grows(items: &Expr, slot: Slot, known: &Intervals) -> bool {
    let rises = |end: &Expr| Terms::of(end).split(slot).is_some_and(|(factor, _)| factor > 0);
    let are_fixed = |parts: &[Expr]| !parts.iter().any(|part| part.uses(slot));
    match (&items.op, &items.args[..]) {
        (Op::Range, [fixed @ .., last]) => are_fixed(fixed) && rises(last),
        (Op::Slice([_, true, false]), [fixed @ .., stop]) => {
            are_fixed(fixed) && rises(stop) && known.of(stop).low >= 0
        }
        (Op::Comprehension(_), [head, rest @ ..]) => {
            head.is_loop() && are_fixed(rest) && only_grows(&head.args[0], slot, known)
        }
        _ => false,
    }
}
