//! The language's functions, a row each: how it is called, its value, its bounds and its code.

use super::intervals::{Call, Interval, LARGEST};
use super::{Evaluator, Expr, Kind, Value};
use crate::error::Result;
use crate::message::say;

pub(crate) struct Row {
    pub name: &'static str,
    /// A call to show in messages.
    pub model: &'static str,
    /// The least and the greatest number of arguments.
    pub arguments: (usize, usize),
    pub gives: Gives,
    /// It pays the meter for its own work.
    pub value: fn(&mut Evaluator, &Expr) -> Result<Value>,
    /// Bounds on the result, or on every number in it.
    pub bounds: fn(&Call) -> Interval,
    /// The most items of a result that is a sequence.
    pub most_items: fn(&Call) -> i128,
    /// Whether the call surely meets no fault but an overflow.
    pub is_defined: fn(&Call) -> bool,
    /// The function of `code/parts/helpers.py` that does the same. It is empty where `code` writes
    /// the call in a way of its own.
    pub twin: &'static str,
}

/// The type of a result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gives {
    /// A number at depth 0, a sequence of numbers at depth 1, and so on.
    Depth(u8),
    /// A number, from a sequence of numbers or from several.
    Summary,
    /// One of its arguments, or an item of a lone one.
    Item,
    /// A sequence like its first argument.
    Alike,
    /// Pairs of an item of its first argument and a number.
    Pairs,
}

/// What holds for any function of one argument.
const BASE: Row = Row {
    name: "",
    model: "",
    arguments: (1, 1),
    gives: Gives::Depth(0),
    value: |_, _| Ok(Value::Int(0)),
    bounds: |_| Interval::ANY,
    most_items: |_| LARGEST,
    is_defined: |_| false,
    twin: "",
};

const SEVERAL: (usize, usize) = (1, usize::MAX);
const NUMBERS: Gives = Gives::Depth(1);
/// No number below 2^63 has more.
const MOST_DIVISORS: i128 = 161_280;

fn truth(_: &Call) -> Interval {
    Interval::TRUTH
}

/// Positive numbers up to the last argument.
fn up_to_last(call: &Call) -> Interval {
    Interval::new(1, call.last().high.max(1))
}

fn first(call: &Call) -> Interval {
    call.arg(0)
}

fn as_many(call: &Call) -> i128 {
    call.length(0)
}

fn always(_: &Call) -> bool {
    true
}

fn if_natural(call: &Call) -> bool {
    call.arg(0).low >= 0
}

macro_rules! functions {
    ($($function:ident $name:literal $model:literal => $value:expr, { $($field:ident: $each:expr),* $(,)? })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Function { $($function),+ }

        impl Function {
            /// Those that a rule may call.
            pub const ALL: &[Self] = [$(Self::$function),+].split_at(Self::Law as usize).0;
        }

        #[allow(clippy::needless_update, reason = "a row may give every field")]
        static ROWS: &[Row] = &[$(Row { name: $name, model: $model, value: $value, $($field: $each,)* ..BASE }),+];
    };
}

functions! {
    Min "min" "min(a, b)" => |e, call| e.extreme(call, std::cmp::Ordering::Less), {
        arguments: SEVERAL, gives: Gives::Item, bounds: |call| call.extreme(i128::min),
        is_defined: |call| call.args.len() > 1,
    }
    Max "max" "max(a, b)" => |e, call| e.extreme(call, std::cmp::Ordering::Greater), {
        arguments: SEVERAL, gives: Gives::Item, bounds: |call| call.extreme(i128::max),
        is_defined: |call| call.args.len() > 1,
    }
    Abs "abs" "abs(x)" => |e, call| e.on_number(call, |x| x.checked_abs().ok_or_else(say::overflow)), {
        bounds: |call| call.arg(0).magnitudes(), is_defined: always,
    }
    Gcd "gcd" "gcd(a, b)" => |e, call| e.gcd(call), {
        arguments: SEVERAL, gives: Gives::Summary, is_defined: always,
        bounds: |call| Interval::new(0, call.hull().magnitudes().high),
    }
    Lcm "lcm" "lcm(a, b)" => |e, call| e.lcm(call), {
        arguments: SEVERAL, gives: Gives::Summary, bounds: |_| Interval::SIZES,
    }
    Isqrt "isqrt" "isqrt(n)" => |e, call| e.on_natural(call, |x| Value::Int(x.isqrt())), {
        bounds: |call| call.arg(0).rising(i128::isqrt), is_defined: if_natural, twin: "isqrt",
    }
    Popcount "popcount" "popcount(n)" =>
        |e, call| e.on_number(call, |x| Ok(x.unsigned_abs().count_ones().into())), {
        bounds: |call| Interval::new(0, call.arg(0).bit_lengths().high), is_defined: always,
    }
    IsPrime "is_prime" "is_prime(n)" => |e, call| e.is_prime(call), {
        bounds: truth, is_defined: always,
    }
    Len "len" "len(h)" => |e, call| e.length(call).map(Value::Int), {
        bounds: |call| Interval::new(0, call.length(0)), is_defined: always, twin: "len",
    }
    Sum "sum" "sum(h)" => |e, call| e.sum(call).map(Value::Int), {
        bounds: |call| call.arg(0).times(Interval::new(0, call.length(0))), twin: "sum_of",
    }
    Any "any" "any(x > 0 for x in h)" => |e, call| e.has_item(call, true), { bounds: truth }
    All "all" "all(x > 0 for x in h)" => |e, call| e.has_item(call, false), { bounds: truth }
    Divisors "divisors" "divisors(n)" => |e, call| e.by_factors(call, |n| made(crate::numbers::divisors(n))), {
        gives: NUMBERS, bounds: up_to_last, is_defined: if_natural, twin: "divisors_of",
        most_items: |call| MOST_DIVISORS.min(2 * call.arg(0).high.max(0).isqrt()),
    }
    Factors "factors" "factors(n)" =>
        |e, call| e.by_factors(call, |n| made(crate::numbers::factorize(n).iter().map(|each| each.0))), {
        gives: NUMBERS, bounds: up_to_last, is_defined: if_natural, twin: "distinct_factors",
        most_items: |_| 100,
    }
    Primes "primes" "primes(n)" => |e, call| e.collect(call, Kind::Made), {
        gives: NUMBERS, bounds: up_to_last, is_defined: always, twin: "primes_up_to",
        most_items: |call| call.arg(0).high,
    }
    Squares "squares" "squares(n)" => |e, call| e.squares(call), {
        gives: NUMBERS, bounds: up_to_last, is_defined: always, twin: "squares_up_to",
        most_items: |call| call.arg(0).high.max(0).isqrt(),
    }
    Fibonacci "fibonacci" "fibonacci(n)" => |e, call| e.fibonacci(call), {
        gives: NUMBERS, bounds: up_to_last, is_defined: always, twin: "fibonacci_up_to",
        most_items: |_| 100,
    }
    Powers "powers" "powers(2, n)" => |e, call| e.powers(call), {
        arguments: (2, 2), gives: NUMBERS, bounds: up_to_last, is_defined: if_natural,
        twin: "powers_up_to", most_items: |_| 100,
    }
    Digits "digits" "digits(n, 10)" => |e, call| e.digits(call), {
        arguments: (1, 2), gives: NUMBERS, most_items: |_| 100,
        bounds: |call| Interval::new(0, if call.args.len() == 1 { 9 } else { call.last().high.max(0) }),
    }
    Product "product" "product([0..a, 0..b])" => |e, call| e.product(call), {
        gives: Gives::Alike, bounds: first,
    }
    Put "put" "put(h, i, v)" => |e, call| e.put(call), {
        arguments: (3, 3), gives: Gives::Alike, most_items: as_many, twin: "replaced",
        bounds: |call| call.arg(0).hull(call.last()),
    }
    Sorted "sorted" "sorted(h)" => |e, call| e.sorted(call), {
        gives: Gives::Alike, bounds: first, most_items: as_many, twin: "sorted",
    }
    Tuple "tuple" "tuple(x for x in h)" => |e, call| e.collect(&call.args[0], Kind::Tuple), {
        gives: Gives::Alike, bounds: first, most_items: as_many,
    }
    Xor "xor" "xor(h)" => |e, call| e.xor(call), {
        arguments: SEVERAL, gives: Gives::Summary, twin: "xor_of",
        bounds: |call| match call.hull() {
            all if all.low >= 0 => Interval::new(0, (1 << all.bit_lengths().high) - 1),
            _ => Interval::ANY,
        },
    }
    Mex "mex" "mex(h)" => |e, call| e.mex(call), {
        arguments: SEVERAL, gives: Gives::Summary, twin: "mex",
        bounds: |call| Interval::new(0, call.hull().high.max(0) + 1),
    }
    Count "count" "count(h, x)" => |e, call| e.count(call), {
        arguments: (2, 2), bounds: |call| Interval::new(0, call.length(0)), twin: "count_of",
    }
    Distinct "distinct" "distinct(h)" => |e, call| e.distinct(call), {
        gives: Gives::Alike, bounds: first, most_items: as_many, twin: "distinct_of",
    }
    Runs "runs" "runs(h)" => |e, call| e.runs(call), {
        gives: Gives::Pairs, most_items: as_many, twin: "runs_of",
        bounds: |call| call.arg(0).hull(Interval::new(1, call.length(0).max(1))),
    }
    BitLength "bit_length" "bit_length(n)" =>
        |e, call| e.on_number(call, |x| Ok((64 - x.unsigned_abs().leading_zeros()).into())), {
        bounds: |call| call.arg(0).bit_lengths(), is_defined: always, twin: "bit_length_of",
    }
    TrailingZeros "trailing_zeros" "trailing_zeros(n)" =>
        |e, call| e.on_number(call, |x| (x != 0).then(|| x.trailing_zeros().into()).ok_or_else(say::zero_argument)), {
        bounds: |call| Interval::new(0, call.arg(0).bit_lengths().high), twin: "trailing_zeros_of",
        is_defined: |call| call.arg(0).low > 0,
    }
    Totient "totient" "totient(n)" => |e, call| e.by_factors(call, |n| Value::Int(crate::numbers::totient(n))), {
        bounds: |call| Interval::new(0, call.arg(0).high.max(0)), is_defined: if_natural,
        twin: "totient_of",
    }
    NimProduct "nim_product" "nim_product(a, b)" => |e, call| e.nim_product(call), {
        arguments: (2, 2), bounds: |_| Interval::SIZES, twin: "nim_product_of",
    }
    Iroot "iroot" "iroot(n, 3)" => |e, call| e.iroot(call), {
        arguments: (2, 2), twin: "iroot_of",
        is_defined: |call| if_natural(call) && call.last().low >= 1,
        bounds: |call| match (call.arg(0), call.last()) {
            (x, k) if k.low == k.high && k.low >= 1 => {
                x.rising(|x| crate::numbers::iroot(x as i64, k.low as i64).into())
            }
            (x, _) => Interval::new(0, x.high.max(0)),
        },
    }
    Components "components" "components(m, edges)" => |e, call| e.components(call), {
        arguments: (2, 2), gives: NUMBERS, twin: "components_of",
        bounds: |call| Interval::new(0, call.arg(0).high.max(0)),
        most_items: |call| call.arg(0).high + 1,
    }
    Partitions "partitions" "partitions(n)" => |e, call| e.partitions(call), {
        gives: Gives::Depth(2), bounds: up_to_last, twin: "partitions_of",
        most_items: |call| crate::numbers::partition_count(call.arg(0).high),
    }
    Exponents "exponents" "exponents(n)" =>
        |e, call| e.by_factors(call, |n| made(crate::numbers::factorize(n).iter().map(|each| each.1.into()))), {
        gives: NUMBERS, bounds: |_| Interval::new(1, 62), is_defined: if_natural,
        twin: "exponents_of", most_items: |_| 100,
    }
    Zeckendorf "zeckendorf" "zeckendorf(n)" => |e, call| e.on_natural(call, |n| made(crate::numbers::zeckendorf(n))), {
        gives: NUMBERS, bounds: up_to_last, is_defined: if_natural, twin: "zeckendorf_of",
        most_items: |_| 100,
    }
    OverPhi "over_phi" "over_phi(n)" => |e, call| e.on_natural(call, |n| Value::Int(crate::numbers::over_phi(n))), {
        bounds: |call| call.arg(0).rising(|n| crate::numbers::over_phi(n as i64).into()),
        is_defined: if_natural, twin: "over_phi",
    }
    TriangularRoot "triangular_root" "triangular_root(n)" =>
        |e, call| e.on_natural(call, |n| Value::Int(crate::numbers::triangular_root(n))), {
        bounds: |call| call.arg(0).rising(|n| crate::numbers::triangular_root(n as i64).into()),
        is_defined: if_natural, twin: "triangular_root",
    }
    Gaps "gaps" "gaps(h)" => |e, call| e.gaps(call), {
        gives: NUMBERS, bounds: |_| Interval::SIZES, most_items: as_many, twin: "gaps_of",
    }
    Accepts "accepts" "accepts(automaton, [a, b])" => |e, call| e.by_automaton(call, 0), {
        arguments: (2, 2), bounds: truth, twin: "accepts",
    }
    Completion "completion" "completion(automaton, [a, b])" => |e, call| e.by_automaton(call, 1), {
        arguments: (2, 2), bounds: |_| Interval::new(-1, LARGEST), twin: "completion",
    }
    Law "g" "g(n)" => |e, call| e.call_law(call), {}
}

/// A sequence that a function made.
pub(super) fn made(numbers: impl IntoIterator<Item = i64>) -> Value {
    Value::ints(Kind::Made, numbers)
}

impl Function {
    #[inline]
    pub fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|function| function.row().name == name)
    }

    /// Whether the function lists the members of a fixed set, up to its last argument.
    pub fn lists_up_to_bound(self) -> bool {
        matches!(self, Self::Primes | Self::Squares | Self::Fibonacci | Self::Powers)
    }
}
