//! Recognises moves that take a divisor of the heap, or leave one.

use super::linear::Linear;
use super::system::Reader;
use crate::rule::{Expr, Function, Move, Op, Pattern, Slot};
use crate::syntax::Binary;

/// The moves that take a divisor d of the heap n, or that leave d.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DivisorMoves {
    pub takes: bool,
    pub allows_one: bool,
    pub allows_whole: bool,
}

impl DivisorMoves {
    pub(super) fn of(each: &Move, reader: &mut Reader) -> Option<Self> {
        let (first, conditions) = each.clauses.split_first()?;
        let (&Op::For(Pattern::Slot(slot)), [sequence]) = (&first.op, &first.args[..]) else {
            return None;
        };
        let sequence = if sequence.op == Op::Amounts { &sequence.args[0] } else { sequence };
        (sequence.op == Op::Call(Function::Divisors) && sequence.args[0].is_var(0)).then_some(())?;

        let (takes, divisor) = match (&each.result.op, &each.result.args[..]) {
            (Op::Binary(Binary::Subtract), [heap, taken]) if heap.is_var(0) => (true, taken),
            _ => (false, &each.result),
        };
        let (mut allows_one, mut allows_whole) = allowed_ends(conditions, slot, reader)?;
        match (&divisor.op, &divisor.args[..]) {
            (Op::Binary(Binary::Divide), [heap, other]) if heap.is_var(0) && other.is_var(slot) => {
                std::mem::swap(&mut allows_one, &mut allows_whole);
            }
            _ => divisor.is_var(slot).then_some(())?,
        }
        Some(Self { takes, allows_one, allows_whole })
    }
}

/// Whether the divisors 1 and n pass, for conditions that let every other divisor through.
fn allowed_ends(conditions: &[Expr], slot: Slot, reader: &mut Reader) -> Option<(bool, bool)> {
    let system = reader.read_conditions(conditions)?;
    let factors = |form: &Linear| {
        let is_plain = form.terms.keys().all(|&each| each == 0 || each == slot);
        is_plain.then(|| (form.factor_of(0), form.factor_of(slot), form.constant))
    };
    let (mut one, mut whole) = (true, true);
    // Each row is the factor of n, the factor of the divisor, and the constant.
    for form in &system.nonnegative {
        match factors(form)? {
            (0, 1, -1..) | (1, -1, 0) | (1, 0, -1..) => {}
            (0, 1, -2) => one = false,
            (1, -1, -1) | (1, -2, 0) => whole = false,
            _ => return None,
        }
    }
    for form in &system.nonzero {
        match factors(form)? {
            (0, 1, -1) | (0, -1, 1) => one = false,
            (1, -1, 0) | (-1, 1, 0) => whole = false,
            _ => return None,
        }
    }
    system.zero.is_empty().then_some((one, whole))
}
