//! The period of a condition in a loop's variable.

use crate::numbers::gcd;
use crate::rule::{Expr, Function, Move, Op, Slot, Terms};
use crate::syntax::{Binary, Comparison, Unary};

pub const LONGEST_PERIOD: usize = 256;

/// Whether the options of a move are whole residue classes of a range that grows with the heap.
pub fn takes_by_residue(each: &Move) -> bool {
    let Some(((slot, _, last), conditions)) =
        each.clauses.split_first().and_then(|(first, rest)| Some((first.as_range_loop()?, rest)))
    else {
        return false;
    };
    let is_affine = |expr: &Expr| expr.is_number() && Terms::of(expr).split(slot).is_some();
    let is_bound = |condition: &&Expr| {
        use Comparison::{AtLeast, AtMost, Greater, Less};
        matches!(condition.op, Op::Compare(Less | AtMost | AtLeast | Greater))
            && condition.args.iter().all(is_affine)
    };
    let filters = conditions.iter().filter(|condition| !is_bound(condition));
    last.uses(0)
        && is_affine(&each.result)
        && !conditions.iter().any(Expr::is_loop)
        && common_period(filters.map(|filter| period(filter, slot))).is_some()
}

/// The least common multiple, if it is short enough for a pattern.
pub fn common_period(periods: impl IntoIterator<Item = Option<u64>>) -> Option<u64> {
    periods.into_iter().try_fold(1, |all, each| {
        (all / gcd(all, each?)).checked_mul(each?).filter(|&all| all <= LONGEST_PERIOD as u64)
    })
}

/// A number of turns after which `expr`, which has no fault, repeats its value.
pub fn period(expr: &Expr, slot: Slot) -> Option<u64> {
    let natural = |number: &Expr| u64::try_from(number.as_int()?).ok();
    let by_args = || common_period(expr.args.iter().map(|arg| period(arg, slot)));
    match (&expr.op, &expr.args[..]) {
        _ if !expr.uses(slot) => Some(1),
        (Op::Var(_), _) => None,
        (Op::Binary(Binary::Remainder), [a, b]) if let Some(modulus @ 1..) = natural(b) => {
            period_modulo(a, modulus, slot)
        }
        (Op::Binary(Binary::BitAnd), [a, b] | [b, a]) if let Some(mask) = natural(b) => {
            period_modulo(a, (mask + 1).next_power_of_two(), slot)
        }
        (Op::Call(Function::Gcd), [a, b] | [b, a]) if let Some(modulus @ 1..) = natural(b) => {
            period_modulo(a, modulus, slot)
        }
        _ => by_args(),
    }
}

/// The same for its remainder.
fn period_modulo(expr: &Expr, modulus: u64, slot: Slot) -> Option<u64> {
    use Binary::{
        Add, BitAnd, BitOr, BitXor, Divide, Multiply, Power, ShiftLeft, ShiftRight, Subtract,
    };
    let all =
        |args: &[Expr]| common_period(args.iter().map(|arg| period_modulo(arg, modulus, slot)));
    let divided =
        |a: &Expr, divisor: i64| period_modulo(a, modulus.checked_mul(divisor as u64)?, slot);
    match (&expr.op, &expr.args[..]) {
        _ if !expr.uses(slot) => Some(1),
        (Op::Var(_), _) => common_period([Some(modulus)]),
        (
            Op::Binary(Add | Subtract | Multiply) | Op::Unary(Unary::Negate | Unary::Invert),
            args,
        ) => all(args),
        (Op::Binary(BitAnd), [a, b]) if a.as_int().or(b.as_int()) >= Some(0) => period(expr, slot),
        (Op::Binary(BitAnd | BitOr | BitXor), args) if modulus.is_power_of_two() => all(args),
        (Op::Binary(Power | ShiftLeft), [a, b]) if !b.uses(slot) => period_modulo(a, modulus, slot),
        (Op::Binary(Divide), [a, b]) if let Some(divisor @ 1..) = b.as_int() => divided(a, divisor),
        (Op::Binary(ShiftRight), [a, b]) if let Some(shift @ 0..32) = b.as_int() => {
            divided(a, 1 << shift)
        }
        (Op::If, [condition, arms @ ..]) => common_period([period(condition, slot), all(arms)]),
        _ => period(expr, slot),
    }
}
