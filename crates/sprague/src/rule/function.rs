//! The names and signatures of the language's functions.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Min,
    Max,
    Abs,
    Gcd,
    Lcm,
    Isqrt,
    Popcount,
    IsPrime,
    Len,
    Sum,
    Any,
    All,
    Divisors,
    Factors,
    Primes,
    Squares,
    Fibonacci,
    Powers,
    Digits,
    Product,
    Put,
    Sorted,
    Tuple,
}

/// A function, its name, its least and greatest number of arguments, and a model call.
pub(super) type Signature = (Function, &'static str, usize, usize, &'static str);

pub(super) const SIGNATURES: [Signature; 23] = [
    (Function::Min, "min", 1, usize::MAX, "min(a, b)"),
    (Function::Max, "max", 1, usize::MAX, "max(a, b)"),
    (Function::Abs, "abs", 1, 1, "abs(x)"),
    (Function::Gcd, "gcd", 1, usize::MAX, "gcd(a, b)"),
    (Function::Lcm, "lcm", 1, usize::MAX, "lcm(a, b)"),
    (Function::Isqrt, "isqrt", 1, 1, "isqrt(n)"),
    (Function::Popcount, "popcount", 1, 1, "popcount(n)"),
    (Function::IsPrime, "is_prime", 1, 1, "is_prime(n)"),
    (Function::Len, "len", 1, 1, "len(h)"),
    (Function::Sum, "sum", 1, 1, "sum(h)"),
    (Function::Any, "any", 1, 1, "any(x > 0 for x in h)"),
    (Function::All, "all", 1, 1, "all(x > 0 for x in h)"),
    (Function::Divisors, "divisors", 1, 1, "divisors(n)"),
    (Function::Factors, "factors", 1, 1, "factors(n)"),
    (Function::Primes, "primes", 1, 1, "primes(n)"),
    (Function::Squares, "squares", 1, 1, "squares(n)"),
    (Function::Fibonacci, "fibonacci", 1, 1, "fibonacci(n)"),
    (Function::Powers, "powers", 2, 2, "powers(2, n)"),
    (Function::Digits, "digits", 1, 2, "digits(n, 10)"),
    (Function::Product, "product", 1, 1, "product([0..a, 0..b])"),
    (Function::Put, "put", 3, 3, "put(h, i, v)"),
    (Function::Sorted, "sorted", 1, 1, "sorted(h)"),
    (Function::Tuple, "tuple", 1, 1, "tuple(x for x in h)"),
];

impl Function {
    pub fn gives_sequence(self) -> bool {
        self as u8 >= Self::Divisors as u8
    }

    /// Whether the function lists the members of a fixed set, up to its last argument.
    pub fn lists_up_to_bound(self) -> bool {
        matches!(self, Self::Primes | Self::Squares | Self::Fibonacci | Self::Powers)
    }
}
