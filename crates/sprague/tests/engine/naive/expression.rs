//! What expressions mean, with every sequence written out and every function by trial.

use Value::{List, Number, Tuple};

/// The oracle gives up on a sequence that is longer.
const LONGEST: i64 = 5000;

#[derive(Debug)]
pub enum Expr {
    Number(i64),
    Name(String),
    /// An operator or a function.
    Apply(String, Vec<Expr>),
    Chain(Box<Expr>, Vec<(&'static str, Expr)>),
    /// The list of these items for every binding of the clauses.
    Each(Vec<Expr>, Vec<Clause>),
}

#[derive(Debug)]
pub enum Clause {
    For(Expr, Expr),
    If(Expr),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Number(i64),
    Tuple(Vec<Value>),
    List(Vec<Value>),
}

/// The variables, innermost last.
pub type Scope<'r> = Vec<(&'r str, Value)>;

impl Value {
    pub fn number(&self) -> Option<i64> {
        if let Number(number) = self { Some(*number) } else { None }
    }

    pub fn items(&self) -> &[Value] {
        match self {
            Tuple(items) | List(items) => items,
            Number(number) => panic!("{number} is used as a sequence"),
        }
    }

    pub fn numbers(&self) -> Option<Vec<i64>> {
        self.items().iter().map(Value::number).collect()
    }

    pub fn is_true(&self) -> bool {
        self.number().map_or_else(|| !self.items().is_empty(), |number| number != 0)
    }

    fn of_same_kind(&self, items: Vec<Value>) -> Value {
        if matches!(self, Tuple(_)) { Tuple(items) } else { List(items) }
    }
}

impl Expr {
    pub fn value<'r>(&'r self, scope: &mut Scope<'r>) -> Option<Value> {
        Some(match self {
            Self::Number(number) => Number(*number),
            Self::Name(name) => {
                scope.iter().rfind(|(known, _)| known == name).expect(name).1.clone()
            }
            Self::Apply(name, args) => match name.as_str() {
                "if" => args[2 - usize::from(args[0].value(scope)?.is_true())].value(scope)?,
                "and" | "or" => match args[0].value(scope)? {
                    first if first.is_true() == (name == "or") => first,
                    _ => args[1].value(scope)?,
                },
                _ => apply(name, args.iter().map(|arg| arg.value(scope)).collect::<Option<_>>()?)?,
            },
            Self::Chain(first, links) => {
                let mut left = first.value(scope)?;
                for (comparison, next) in links {
                    let right = next.value(scope)?;
                    if !compare(comparison, &left, &right) {
                        return Some(Number(0));
                    }
                    left = right;
                }
                Number(1)
            }
            Self::Each(items, clauses) => List(each(items, clauses, scope)?),
        })
    }
}

fn each<'r>(items: &'r [Expr], clauses: &'r [Clause], scope: &mut Scope<'r>) -> Option<Vec<Value>> {
    let mut found = Vec::new();
    match clauses {
        [] => return items.iter().map(|item| item.value(scope)).collect(),
        [Clause::If(condition), rest @ ..] => {
            if condition.value(scope)?.is_true() {
                found = each(items, rest, scope)?;
            }
        }
        [Clause::For(target, sequence), rest @ ..] => {
            let outer = scope.len();
            for item in sequence.value(scope)?.items() {
                bind(target, item, scope);
                found.extend(each(items, rest, scope)?);
                scope.truncate(outer);
            }
        }
    }
    Some(found)
}

fn bind<'r>(target: &'r Expr, value: &Value, scope: &mut Scope<'r>) {
    match target {
        Expr::Name(name) => scope.push((name, value.clone())),
        Expr::Apply(_, parts) => {
            parts.iter().zip(value.items()).for_each(|(part, item)| bind(part, item, scope));
        }
        _ => panic!("{target:?} is not a target"),
    }
}

fn compare(comparison: &str, a: &Value, b: &Value) -> bool {
    match comparison {
        "<" => a < b,
        "<=" => a <= b,
        ">" => a > b,
        ">=" => a >= b,
        "==" => a == b,
        "!=" => a != b,
        _ => b.items().contains(a) == (comparison == "in"),
    }
}

fn apply(name: &str, args: Vec<Value>) -> Option<Value> {
    let truth = |holds: bool| Number(holds.into());
    Some(match (name, &args[..]) {
        ("()", _) => Tuple(args),
        ("[]", _) => List(args),
        ("not", [a]) => truth(!a.is_true()),
        ("min", [all]) => all.items().iter().min()?.clone(),
        ("max", [all]) => all.items().iter().max()?.clone(),
        ("min" | "max", _) => apply(name, vec![List(args)])?,
        ("len", [all]) => Number(all.items().len() as i64),
        ("sum", [all]) => {
            Number(all.numbers()?.into_iter().map(i128::from).sum::<i128>().try_into().ok()?)
        }
        ("any", [all]) => truth(all.items().iter().any(Value::is_true)),
        ("all", [all]) => truth(all.items().iter().all(Value::is_true)),
        ("xor" | "mex", [_, _, ..]) => apply(name, vec![List(args)])?,
        ("xor", [all]) => Number(all.numbers()?.iter().fold(0, |xor, x| xor ^ x)),
        ("mex", [all]) => (0..).map(Number).find(|least| !all.items().contains(least))?,
        ("count", [all, item]) => Number(all.items().iter().filter(|x| *x == item).count() as i64),
        ("distinct", [all]) => {
            Tuple(std::collections::BTreeSet::from_iter(all.items().to_vec()).into_iter().collect())
        }
        ("runs", [all]) => {
            let pair = |run: &[Value]| Tuple(vec![run[0].clone(), Number(run.len() as i64)]);
            List(all.items().chunk_by(PartialEq::eq).map(pair).collect())
        }
        ("components", [Number(last), edges]) => {
            let mut least = Vec::from_iter(span(0, *last)?);
            for edge in edges.items().iter().cycle().take(edges.items().len() * least.len()) {
                let [a, b] = edge.numbers()?[..] else { return None };
                let both = *least.get(a as usize)?.min(least.get(b as usize)?);
                (least[a as usize], least[b as usize]) = (both, both);
            }
            Tuple(least.into_iter().map(Number).collect())
        }
        ("partitions", [Number(sum @ 0..20)]) => {
            List(partitions(*sum, 1).into_iter().map(Tuple).collect())
        }
        ("gaps", [all]) => {
            let items = [vec![0], all.numbers()?].concat();
            List(items.windows(2).map(|pair| Number((pair[1] - pair[0]).abs())).collect())
        }
        ("tuple", [all]) => Tuple(all.items().to_vec()),
        ("sorted", [all]) => {
            let mut items = all.items().to_vec();
            items.sort();
            Tuple(items)
        }
        ("product", [factors]) => {
            let mut tuples = vec![Vec::new()];
            for factor in factors.items() {
                let longer = |start: Vec<Value>| {
                    factor
                        .items()
                        .iter()
                        .map(move |item| [&start[..], std::slice::from_ref(item)].concat())
                };
                tuples = tuples.into_iter().flat_map(longer).collect();
            }
            List(tuples.into_iter().map(Tuple).collect())
        }
        ("index", [all, Number(index)]) => all.items()[place(all, *index)?].clone(),
        ("put", [all, Number(index), item]) => {
            let mut items = all.items().to_vec();
            items[place(all, *index)?] = item.clone();
            Tuple(items)
        }
        ("slice", [all, Number(start), Number(stop)]) => {
            let len = all.items().len() as i64;
            let from_start = |end: i64| if end < 0 { end + len } else { end };
            let kept = (0..len).filter(|i| (from_start(*start)..from_start(*stop)).contains(i));
            all.of_same_kind(kept.map(|i| all.items()[i as usize].clone()).collect())
        }
        ("+", [a @ (Tuple(_) | List(_)), b]) => a.of_same_kind([a.items(), b.items()].concat()),
        ("*", [all @ (Tuple(_) | List(_)), Number(times)])
        | ("*", [Number(times), all @ (Tuple(_) | List(_))]) => {
            all.of_same_kind(span(1, *times)?.flat_map(|_| all.items().to_vec()).collect())
        }
        _ => on_numbers(name, &List(args).numbers()?)?,
    })
}

fn partitions(sum: i64, least: i64) -> Vec<Vec<Value>> {
    let with = |first: i64| {
        partitions(sum - first, first)
            .into_iter()
            .map(move |rest| [vec![Number(first)], rest].concat())
    };
    if sum == 0 { vec![Vec::new()] } else { (least..=sum).flat_map(with).collect() }
}

/// Conway's definition: the mex of a′·b + a·b′ + a′·b′.
fn nim_product(a: usize, b: usize) -> i128 {
    let mut table = vec![vec![0; b + 1]; a + 1];
    for (x, y) in (0..=a).flat_map(|x| (0..=b).map(move |y| (x, y))) {
        let pairs = (0..x).flat_map(|i| (0..y).map(move |j| (i, j)));
        let seen = Vec::from_iter(pairs.map(|(i, j)| table[i][y] ^ table[x][j] ^ table[i][j]));
        table[x][y] = (0..).find(|value| !seen.contains(value)).unwrap();
    }
    table[a][b]
}

fn place(all: &Value, index: i64) -> Option<usize> {
    let len = all.items().len() as i64;
    (-len..len).contains(&index).then(|| index.rem_euclid(len) as usize)
}

fn span(first: i64, last: i64) -> Option<std::ops::RangeInclusive<i64>> {
    (last.checked_sub(first)? < LONGEST).then_some(first..=last)
}

fn is_prime(n: i64) -> bool {
    n > 1 && (2..).take_while(|d| d * d <= n).all(|d| n % d != 0)
}

fn on_numbers(name: &str, args: &[i64]) -> Option<Value> {
    let up_to = |bound: i64, keep: &dyn Fn(i64) -> bool| {
        Some(List(span(1, bound)?.filter(|&k| keep(k)).map(Number).collect()))
    };
    let is_square = |k: i64| k.isqrt().pow(2) == k;
    match (name, args) {
        ("..", &[first, last]) => Some(List(span(first, last)?.map(Number).collect())),
        ("divisors", &[n @ 0..=i64::MAX]) => up_to(n, &|d| n % d == 0),
        ("factors", &[n @ 0..=i64::MAX]) => up_to(n, &|d| n % d == 0 && is_prime(d)),
        ("exponents", &[n @ 0..=i64::MAX]) => {
            let exponent = |p: i64| Number((1..).take_while(|&k| n % p.pow(k) == 0).count() as i64);
            Some(List(on_numbers("factors", args)?.numbers()?.into_iter().map(exponent).collect()))
        }
        ("zeckendorf", &[0]) => Some(List(Vec::new())),
        ("zeckendorf", &[n @ 1..=i64::MAX]) => {
            let largest = *on_numbers("fibonacci", args)?.numbers()?.last()?;
            Some(List([&[Number(largest)], on_numbers(name, &[n - largest])?.items()].concat()))
        }
        ("primes", &[bound]) => up_to(bound, &is_prime),
        ("squares", &[bound]) => up_to(bound, &is_square),
        // Gessel's test.
        ("fibonacci", &[bound]) => {
            up_to(bound, &|k| is_square(5 * k * k + 4) || is_square(5 * k * k - 4))
        }
        ("powers", &[base @ 2..=i64::MAX, bound]) => up_to(bound, &|k| base.pow(k.ilog(base)) == k),
        ("digits", &[n]) => on_numbers(name, &[n, 10]),
        ("digits", &[n @ 0..=i64::MAX, base @ 2..=i64::MAX]) => {
            let places = 0..=n.max(1).ilog(base);
            Some(List(places.map(|place| Number(n / base.pow(place) % base)).collect()))
        }
        ("is_prime", &[n @ i64::MIN..=1_000_000_000]) => Some(Number(is_prime(n).into())),
        _ => {
            let wide: Vec<i128> = args.iter().map(|&arg| arg.into()).collect();
            arithmetic(name, &wide)?.try_into().ok().map(Number)
        }
    }
}

fn arithmetic(name: &str, args: &[i128]) -> Option<i128> {
    let power = |base: i128, exponent: i128| base.checked_pow(exponent.try_into().ok()?);
    Some(match (name, args) {
        ("+", &[a]) => a,
        ("-", &[a]) => -a,
        ("~", &[a]) => -a - 1,
        ("+", &[a, b]) => a + b,
        ("-", &[a, b]) => a - b,
        ("*", &[a, b]) => a * b,
        ("/" | "//", &[a, b]) => (a * b.signum()).checked_div_euclid(b.abs())?,
        ("%", &[a, b]) => a - b * arithmetic("/", args)?,
        ("**", &[a, b]) => power(a, b)?,
        ("<<", &[a, b]) => a.checked_mul(power(2, b)?)?,
        (">>", &[a, b]) => a.div_euclid(power(2, b)?),
        ("&", &[a, b]) => a & b,
        ("|", &[a, b]) => a | b,
        ("^", &[a, b]) => a ^ b,
        ("abs", &[a]) => a.abs(),
        ("isqrt", &[a]) => a.checked_isqrt()?,
        ("popcount", &[a]) => a.abs().count_ones().into(),
        ("bit_length", &[a]) => (0..).find(|&bits| a.abs() < 1 << bits)?,
        ("trailing_zeros", &[a]) => (0..64).find(|&bits| a % (2 << bits) != 0)?,
        ("totient", &[a @ 0..5000]) => {
            (1..=a).filter(|&k| arithmetic("gcd", &[a, k]) == Some(1)).count() as i128
        }
        ("over_phi", &[a @ 0..1_000_000_000]) => ((5 * a * a).isqrt() - a) / 2,
        ("triangular_root", &[a @ 0..5000]) => (0..=a).rfind(|k| k * (k + 1) / 2 <= a)?,
        ("iroot", &[a @ 0..5000, k @ 1..9]) => (0..=a).rfind(|&root| power(root, k) <= Some(a))?,
        ("nim_product", &[a @ 0..20, b @ 0..20]) => nim_product(a as usize, b as usize),
        ("gcd", &[a, 0]) => a.abs(),
        ("gcd", &[a, b]) => arithmetic(name, &[b, a % b])?,
        ("lcm", &[a, b]) => (a * b).abs() / arithmetic("gcd", args)?.max(1),
        _ => return None,
    })
}
