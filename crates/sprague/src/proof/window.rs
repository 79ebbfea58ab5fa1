//! Levine's theorem for taking 1..f(n), where f starts at 0 and rises by 0 or 1 at each step:
//! g(n) = f(n) where f rises, and g(n − f(n) − 1) elsewhere. No automaton holds such values.
//!
//! By induction, the window of heaps n − f(n)..n holds each value in 0..f(n) once. Where f rises,
//! the options are the last window, so the mex is f(n). Elsewhere they are that window without its
//! first heap, n − f(n) − 1, whose value is the mex. (Levine, *Fractal sequences and restricted Nim*.)
//!
//! Automata show that a rule is of this kind, and that a law is this recursion. Both are written as
//! one number for each heap: 2v for the value v, and 2m + 1 for a call of g(m).

use super::Arena;
use super::translate::{in_some, mapped};
use crate::automata::{Formula, Sum};
use crate::error::{Result, unless_faulty};
use crate::rule::{Expr, Function, Op};
use crate::syntax::Binary;
use crate::term::Term;

/// Below this heap a law may list its values, and they are compared one by one.
const LISTED: usize = 64;

/// `None` unless each call of the law is the whole of a case.
fn coded(law: &Expr) -> Option<Expr> {
    let is_plain = |part: &Expr| {
        let mut calls = 0;
        part.walk(&mut |node| calls += usize::from(node.op == Op::Call(Function::Law)));
        calls == 0 && part.is_number()
    };
    let int = |number| Expr::int(number, law.span);
    let (number, is_call) = match (&law.op, &law.args[..]) {
        (Op::If, [test, yes, no]) if is_plain(test) => {
            return Some(Expr::new(Op::If, vec![test.clone(), coded(yes)?, coded(no)?], law.span));
        }
        (Op::Call(Function::Law), [heap]) => (heap, 1),
        _ => (law, 0),
    };
    is_plain(number)
        .then(|| number.clone().binary(Binary::Multiply, int(2)).binary(Binary::Add, int(is_call)))
}

impl Arena<'_> {
    /// Whether the theorem holds for the rule, and gives the values of `law`.
    pub(super) fn is_window_law(&self, law: &Term) -> Result<bool> {
        let (rule, logic) = (self.rule, &self.logic);
        let is_plain =
            rule.has_one_field() && !rule.misere && rule.goal.is_none() && self.domain.is(true);
        let Some(coded) = coded(&law.body)
            .filter(|_| is_plain && self.moves.iter().all(|case| case.value.len() == 1))
        else {
            return Ok(false);
        };
        let (heap, [option, first, before, code]) = (self.tracks[0], [(); 4].map(|()| logic.var()));
        let [n, y, low, last_low, c] = [heap, option, first, before, code].map(Sum::of);
        let is_option = self.some_option(|parts| Formula::zero(parts[0][0].clone() - &y));
        let is_within =
            Formula::natural(y.clone() - &low).and(Formula::natural(n.clone() - &y - 1));
        let differs = is_option.and(!is_within.clone()).or(is_within.and(!is_option.clone()));
        let window = Formula::natural(n.clone() - &low)
            .and(!differs.for_some(&[option]))
            .named("window", [heap, first]);
        let rises =
            Formula::zero(low.clone() - &last_low).and(Formula::zero((n.clone() - &low) * 2 - &c));
        let slides = Formula::zero(low - &last_low - 1).and(Formula::zero(last_low * 2 + 1 - &c));
        let windows = window.body.and(self.at(&window, &[n.clone() - 1], &[before]));
        let theorem = windows.and(rises.or(slides)).for_some(&[first, before]);
        if logic.is_satisfiable(
            &Formula::natural(n.clone() - 1).and(!theorem.clone().for_some(&[code])),
        )? {
            return Ok(false);
        }
        let is_late = Formula::natural(n - LISTED as i128);
        let mut translator = self.translator(&law.scope, is_late.clone());
        let says = in_some(mapped(translator.number(&coded)?, |number| Formula::zero(number - &c)));
        if logic
            .is_satisfiable(&Formula::any(translator.faults).or(is_late.and(theorem.and(!says))))?
        {
            return Ok(false);
        }
        let (theorem, mut values) = (logic.automaton(&theorem, &[heap, code])?, vec![0]);
        for heap in 1..LISTED as i128 {
            let Some(code) = theorem.least(&[heap], usize::MAX, logic.meter, Ord::cmp)? else {
                return Ok(false);
            };
            values.push(if code[0] % 2 == 0 {
                code[0] as i64 / 2
            } else {
                values[code[0] as usize / 2]
            });
        }
        for (heap, value) in (0..).zip(values) {
            if unless_faulty(law.at(&[heap], logic.meter))? != Some(value) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
