//! The basic relations in WS1S.

use super::{Mona, applied, bracketed, joined};
use crate::automata::Relation;
use crate::error::{Error, Result};
use crate::message::reason;
use crate::text::listed;

const PLUS: &str = "\
ex2 carry: 0 notin carry & all1 p:
  (p + 1 in carry <=> ((p in x & p in y) | (p in carry & (p in x | p in y)))) &
  (p in z <=> (p in x <=> (p in y <=> p in carry)))";
const LESS: &str = "ex1 p: p notin x & p in y & all1 q: q > p => (q in x <=> q in y)";

/// Multiples of numbers, and a constant. None is negative.
struct Side<'n>(Vec<(i128, &'n str)>, i128);

/// The sums that a comparison needs first, and the variables that hold them.
#[derive(Default)]
struct Working {
    vars: Vec<String>,
    steps: Vec<String>,
}

fn set_of(number: i128) -> String {
    match number {
        0 => "empty".to_owned(),
        _ => format!("{{{}}}", listed((0..127).filter(|place| number >> place & 1 == 1))),
    }
}

fn owned<const N: usize>(parameters: [&str; N], body: &str) -> Result<(Vec<String>, String)> {
    Ok((parameters.map(str::to_owned).into(), body.to_owned()))
}

impl<'n> Side<'n> {
    /// The positive terms of a sum, and the negative ones.
    fn both(factors: &[i128], constant: i128, names: &'n [String]) -> [Self; 2] {
        [1, -1].map(|sign| {
            let terms = factors.iter().zip(names).map(|(factor, name)| (sign * factor, &name[..]));
            Self(terms.filter(|term| term.0 > 0).collect(), (sign * constant).max(0))
        })
    }

    fn shown(&self) -> String {
        let term = |&(factor, name): &(i128, &str)| match factor {
            1 => name.to_owned(),
            _ => format!("{factor}*{name}"),
        };
        let constant = (self.1 > 0 || self.0.is_empty()).then(|| self.1.to_string());
        Vec::from_iter(self.0.iter().map(term).chain(constant)).join(" + ")
    }

    /// How many sums and multiples make it.
    fn steps(&self) -> usize {
        let multiples = self.0.iter().filter(|term| term.0 > 1).count();
        multiples + (self.0.len() + usize::from(self.1 > 0)).saturating_sub(1)
    }
}

impl Working {
    /// The steps as one formula, after a comment with their meaning.
    fn text(self, meaning: &str) -> String {
        let steps = self.steps.join(" & ");
        match self.vars.is_empty() {
            true if !steps.contains(" = ") => format!("/* {meaning} */ {steps}"),
            true => format!("/* {meaning} */ ({steps})"),
            false => format!("/* {meaning} */ (ex2 {}: {steps})", self.vars.join(", ")),
        }
    }
}

impl Mona<'_> {
    fn plus(&mut self) -> Result<String> {
        self.predicate("plus".to_owned(), ("plus", "x + y = z"), |_| owned(["x", "y", "z"], PLUS))
    }

    fn less(&mut self) -> Result<String> {
        self.predicate("less".to_owned(), ("less", "x < y"), |_| owned(["x", "y"], LESS))
    }

    /// The factor is at least 2.
    fn times(&mut self, factor: i128) -> Result<String> {
        let name = format!("times{factor}");
        self.predicate(name.clone(), (&name, &format!("{factor}*x = y")), |this| {
            let plus = this.plus()?;
            let body = match factor {
                2 => format!("{plus}(x, x, y)"),
                _ if factor % 2 == 0 => {
                    format!("ex2 z: {}(x, z) & {plus}(z, z, y)", this.times(factor / 2)?)
                }
                _ => format!("ex2 z: {}(x, z) & {plus}(z, x, y)", this.times(factor - 1)?),
            };
            owned(["x", "y"], &body)
        })
    }

    /// The modulus is at least 2.
    fn congruent(&mut self, modulus: i128) -> Result<String> {
        let name = format!("same_mod{modulus}");
        self.predicate(name.clone(), (&name, &format!("{modulus} divides x - y")), |this| {
            let (plus, times) = (this.plus()?, this.times(modulus)?);
            let gap = format!("(ex2 q: {times}(q, d)) & ({plus}(x, d, y) | {plus}(y, d, x))");
            owned(["x", "y"], &format!("ex2 d: {gap}"))
        })
    }

    /// A term for the side's value. Its last step, if it has any, gives `result`.
    fn total(&mut self, side: &Side, result: Option<&str>, work: &mut Working) -> Result<String> {
        let mut left = side.steps();
        let mut step = |name: String, mut arguments: Vec<String>| {
            left -= 1;
            let given = result.filter(|_| left == 0).map(str::to_owned);
            let value = given.unwrap_or_else(|| {
                work.vars.push(format!("s{}", work.vars.len() + 1));
                format!("s{}", work.vars.len())
            });
            arguments.push(value.clone());
            work.steps.push(applied(&name, &arguments));
            value
        };
        let constant = set_of(side.1);
        let mut total = None;
        for (factor, name) in side.0.iter().copied().chain((side.1 > 0).then_some((1, &*constant)))
        {
            let term = match factor {
                1 => name.to_owned(),
                _ => step(self.times(factor)?, vec![name.to_owned()]),
            };
            total = Some(match total {
                Some(total) => step(self.plus()?, vec![total, term]),
                None => term,
            });
        }
        Ok(total.unwrap_or(constant))
    }

    fn equation(&mut self, [left, right]: [Side; 2]) -> Result<String> {
        let meaning = format!("{} = {}", left.shown(), right.shown());
        let (mut work, mut sides) = (Working::default(), [left, right]);
        sides.sort_by_key(Side::steps);
        let first = self.total(&sides[0], None, &mut work)?;
        let second = self.total(&sides[1], Some(&first), &mut work)?;
        if sides[1].steps() == 0 {
            work.steps.push(format!("{first} = {second}"));
        }
        let is_plain = work.steps == [meaning.clone()];
        Ok(if is_plain { format!("({meaning})") } else { work.text(&meaning) })
    }

    /// The predicate `name` holds of the two sides, which `sign` says in the comment.
    fn comparison(&mut self, name: &str, sides: [Side; 2], sign: [&str; 2]) -> Result<String> {
        let mut work = Working::default();
        let totals =
            [self.total(&sides[0], None, &mut work)?, self.total(&sides[1], None, &mut work)?];
        work.steps.push(applied(name, &totals));
        Ok(work.text(&format!("{} {} {}{}", sides[0].shown(), sign[0], sides[1].shown(), sign[1])))
    }

    fn table(&mut self, tuples: &[Vec<i128>], names: &[String]) -> String {
        let row = |tuple: &Vec<i128>| {
            let equal =
                names.iter().zip(tuple).map(|(name, &it)| format!("{name} = {}", set_of(it)));
            format!("/* {} */ ({})", listed(tuple), joined(&Vec::from_iter(equal), "&"))
        };
        joined(&Vec::from_iter(tuples.iter().map(row)), "|")
    }

    /// A formula that can stand beside an operator.
    pub(super) fn relation(&mut self, relation: &Relation, names: &[String]) -> Result<String> {
        let key = || format!("{relation:?}");
        let (name, x) = (|at: usize| &names[at], || vec!["x".to_owned()]);
        let predicate = match *relation {
            Relation::Zero { ref factors, constant } => {
                return self.equation(Side::both(factors, constant, names));
            }
            Relation::Natural { ref factors, constant: constant @ ..0 } => {
                let ([larger, smaller], less) =
                    (Side::both(factors, constant + 1, names), self.less()?);
                return self.comparison(&less, [smaller, larger], ["<", ""]);
            }
            Relation::Natural { ref factors, constant } => {
                let not_less = format!("~{}", self.less()?);
                return self.comparison(
                    &not_less,
                    Side::both(factors, constant, names),
                    [">=", ""],
                );
            }
            Relation::Multiple { modulus: 1, .. } => return Ok("true".to_owned()),
            Relation::Multiple { ref factors, constant, modulus } => {
                let factors = Vec::from_iter(factors.iter().map(|factor| factor % modulus));
                let (sides, same) =
                    (Side::both(&factors, constant, names), self.congruent(modulus)?);
                return self.comparison(&same, sides, ["=", &format!(" mod {modulus}")]);
            }
            Relation::Bits(truths) => {
                let (a, b) = (name(0), name(1));
                let kinds =
                    [format!("({b} \\ {a})"), format!("({a} \\ {b})"), format!("({a} inter {b})")];
                let chosen = (1..).zip(kinds).filter(|(bit, _)| truths >> bit & 1 == 1);
                let all =
                    chosen.map(|(_, kind)| kind).reduce(|all, it| format!("{all} union {it}"));
                return Ok(format!("({} = {})", name(2), all.unwrap_or_else(|| set_of(0))));
            }
            Relation::Among(ref tuples) if tuples.len() < 2 => {
                return Ok(bracketed(&self.table(tuples, names)));
            }
            Relation::Among(ref tuples) => {
                self.meter.spend(2000 * tuples.len() as u64)?;
                let parameters = Vec::from_iter((1..=names.len()).map(|at| format!("x{at}")));
                self.predicate(key(), ("table", "One of these."), |this| {
                    Ok((parameters.clone(), this.table(tuples, &parameters)))
                })?
            }
            Relation::Place { modulus: 1, .. } => {
                let about = ("is_power", "x is a power of 2.");
                self.predicate(key(), about, |_| owned(["x"], "ex1 p: x = {p}"))?
            }
            Relation::Place { modulus, residue } => {
                let note = format!("x = 2^k, where k mod {modulus} = {residue}.");
                // The state counts the zeros so far, and is `None` after the 1.
                let step = |zeros: &Option<u32>, bit| match (*zeros, bit) {
                    (zeros, 0) => Some(zeros.map(|zeros| (zeros + 1) % modulus)),
                    (zeros, _) => (zeros == Some(residue)).then_some(None),
                };
                self.predicate(key(), ("is_such_power", &note), |this| {
                    this.machine(x(), Some(0), step, Option::is_none)
                })?
            }
            Relation::HasPlace => {
                let about = ("has_bit", "y is one of the 1 bits of x.");
                self.predicate(key(), about, |_| owned(["x", "y"], "ex1 p: y = {p} & p in x"))?
            }
            Relation::HasDigit(0) => {
                let body = "x = empty | ex1 p, q: p < q & p notin x & q in x";
                let about = ("has_zero", "x is written with a digit 0.");
                self.predicate(key(), about, |_| owned(["x"], body))?
            }
            Relation::HasDigit(1) => return Ok(format!("({} ~= empty)", name(0))),
            Relation::HasDigit(_) => return Ok("false".to_owned()),
            Relation::DigitSumFrom(least) => {
                let step = |&sum: &u32, bit| Some(least.min(sum + bit as u32));
                let about = ("has_ones", &*format!("x has at least {least} bits that are 1."));
                self.predicate(key(), about, |this| this.machine(x(), 0, step, |&it| it == least))?
            }
            Relation::DigitSum { modulus, residue } => {
                let note = format!("The number of 1 bits of x is {residue} mod {modulus}.");
                let step = |&sum: &u32, bit| Some((sum + bit as u32) % modulus);
                self.predicate(key(), ("ones_leave", &note), |this| {
                    this.machine(x(), 0, step, |&sum| sum == residue)
                })?
            }
            Relation::TimesRoot => return Err(Error::fixed_limit(reason::root_not_automatic())),
        };
        Ok(applied(&predicate, names))
    }
}
