//! Recognises moves that take a divisor of the heap, or leave one.

use super::system::Reader;
use crate::error::Result;
use crate::numbers::Primes;
use crate::rule::{Evaluator, Expr, Function, Linear, Move, Op, Pattern, Slot};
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
        let (moves, filter) = Self::read(each, reader)?;
        filter.is_none().then_some(moves)
    }

    /// The moves of a one-field rule that may also choose among the divisors.
    pub fn filtered<'r>(
        evaluator: &mut Evaluator<'r>,
    ) -> Option<(Self, Option<DivisorFilter<'r>>)> {
        let rule = evaluator.rule;
        let [only] = &rule.moves[..] else { return None };
        (rule.has_one_field() && rule.is_unrestricted()).then_some(())?;
        Self::read(only, &mut Reader::new(evaluator))
    }

    fn read<'r>(each: &'r Move, reader: &mut Reader) -> Option<(Self, Option<DivisorFilter<'r>>)> {
        let (first, clauses) = each.clauses.split_first()?;
        let (&Op::For(Pattern::Slot(slot)), [sequence]) = (&first.op, &first.args[..]) else {
            return None;
        };
        let sequence = if sequence.op == Op::Amounts { &sequence.args[0] } else { sequence };
        let only_primes = sequence.op == Op::Call(Function::Factors);
        (only_primes || sequence.op == Op::Call(Function::Divisors)).then_some(())?;
        sequence.args[0].is_var(0).then_some(())?;

        let (takes, divisor) = match (&each.result.op, &each.result.args[..]) {
            (Op::Binary(Binary::Subtract), [heap, taken]) if heap.is_var(0) => (true, taken),
            _ => (false, &each.result),
        };
        let (mut allows_one, mut allows_whole, mut is_plain) = (true, true, !only_primes);
        for clause in clauses {
            match allowed_ends(std::slice::from_ref(clause), slot, reader) {
                Some((one, whole)) => {
                    (allows_one, allows_whole) = (allows_one && one, allows_whole && whole)
                }
                None if clause.is_loop() || clause.uses(0) => return None,
                None => is_plain = false,
            }
        }
        let is_cofactor = match (&divisor.op, &divisor.args[..]) {
            (Op::Binary(Binary::Divide), [heap, other]) if heap.is_var(0) && other.is_var(slot) => {
                true
            }
            _ => divisor.is_var(slot).then_some(false)?,
        };
        let conditions = clauses.iter().filter(|clause| !clause.uses(0)).collect();
        if is_cofactor {
            std::mem::swap(&mut allows_one, &mut allows_whole);
        }
        let filter =
            (!is_plain).then_some(DivisorFilter { is_cofactor, only_primes, slot, conditions });
        Some((Self { takes, allows_one, allows_whole }, filter))
    }
}

/// A test of a loop's divisor that does not look at the heap, such as `is_prime(d)`.
pub(crate) struct DivisorFilter<'r> {
    /// Whether the move takes or leaves `n / d` for the d that is tested.
    pub is_cofactor: bool,
    only_primes: bool,
    slot: Slot,
    conditions: Vec<&'r Expr>,
}

impl DivisorFilter<'_> {
    pub fn allows(&self, divisor: i64, evaluator: &mut Evaluator) -> Result<bool> {
        if divisor >= evaluator.primes.end() && divisor < Primes::LARGEST_SIEVE && self.only_primes
        {
            evaluator
                .primes
                .extend_to(2 * divisor.min(Primes::LARGEST_SIEVE / 2 - 1), evaluator.meter)?;
        }
        if divisor < 1 || (self.only_primes && !evaluator.primes.contains(divisor)) {
            return Ok(false);
        }
        evaluator.set(self.slot, divisor);
        self.conditions.iter().try_fold(true, |holds, each| Ok(holds && evaluator.holds(each)?))
    }
}

/// Whether the divisors 1 and n pass, for conditions that let every other divisor through.
fn allowed_ends(conditions: &[Expr], slot: Slot, reader: &mut Reader) -> Option<(bool, bool)> {
    let system = reader.read_conditions(conditions)?;
    let factors = |form: &Linear| {
        let is_plain = form.slots().all(|each| each == 0 || each == slot);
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
