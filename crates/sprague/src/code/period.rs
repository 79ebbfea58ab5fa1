//! Whether the values of a rule must repeat as its first field grows, whatever its constants are.
//!
//! They must if, from some size on, every move lowers that field by a bounded amount, and all else
//! about it is the same at every size, or depends on the size only by remainders.

use super::moves::loops;
use crate::rule::{Expr, Function, Intervals, Op, Rule};
use crate::syntax::Binary;

pub(super) struct Window {
    /// The last value of each field.
    pub lasts: Vec<i64>,
    /// From this size on, a state's value depends only on so many sizes before it.
    pub rows: i64,
    /// The size counts modulo these too. They depend on constants alone.
    pub moduli: Vec<Expr>,
}

/// How an expression goes on once the size is large.
#[derive(Clone, Copy, PartialEq)]
enum Trend {
    Fixed,
    /// It is the size plus something fixed.
    Shifted,
}

struct Settling<'a> {
    rule: &'a Rule,
    known: Intervals,
    /// The sum of the fixed numbers that the size meets. Past it, every comparison has settled.
    margin: i128,
    moduli: Vec<Expr>,
}

impl Window {
    /// For a rule whose moves all lower the first field. `known` bounds the others by `lasts`.
    pub fn of(rule: &Rule, known: &Intervals, lasts: &[i64]) -> Option<Self> {
        const MOST_WORK: i128 = 100_000_000;
        let mut settling = Settling { rule, known: known.clone(), margin: 0, moduli: Vec::new() };
        for test in rule.goal.iter().chain(&rule.valid) {
            (settling.trend(test)? == Trend::Fixed).then_some(())?;
        }
        let (of_tests, mut widest, mut turns) = (settling.margin, 0, 0);
        for each in loops(rule, known) {
            (settling.known, settling.margin) = (known.clone(), of_tests);
            for clause in &each.clauses {
                (settling.trend(clause)? == Trend::Fixed).then_some(())?;
                settling.known.learn(clause);
            }
            let fields = match each.heaps.as_deref()? {
                [] => &[][..],
                [fields] => fields,
                _ => return None,
            };
            for (place, field) in fields.iter().enumerate() {
                ((settling.trend(field)? == Trend::Shifted) == (place == 0)).then_some(())?;
            }
            (widest, turns) = (widest.max(settling.margin), turns + known.under(&each.clauses).1);
        }
        let cells = lasts[1..]
            .iter()
            .fold(widest + 1, |cells, &last| cells.saturating_mul(i128::from(last) + 1));
        let cycles = settling
            .moduli
            .iter()
            .fold(1, |all: i128, each| all.saturating_mul(known.of(each).high));
        let work = cells.saturating_mul(turns.max(1)).saturating_mul(cycles);
        (work <= MOST_WORK).then(|| Self {
            lasts: lasts.to_vec(),
            rows: widest as i64 + 1,
            moduli: settling.moduli,
        })
    }
}

impl Settling<'_> {
    fn trend(&mut self, expr: &Expr) -> Option<Trend> {
        use Trend::{Fixed, Shifted};
        if !expr.uses(0) || expr.is_var(0) {
            return Some(if expr.is_var(0) { Shifted } else { Fixed });
        }
        // Its variables have no bounds yet.
        if let Op::Comprehension(_) = expr.op {
            return None;
        }
        let trends = expr.args.iter().map(|arg| self.trend(arg)).collect::<Option<Vec<_>>>()?;
        if !trends.contains(&Shifted) {
            return Some(Fixed);
        }
        let compared = expr.args.iter().zip(&trends).skip(usize::from(expr.op == Op::If));
        for (arg, _) in compared.filter(|(_, trend)| **trend == Fixed) {
            self.margin += self.known.of(arg).magnitudes().high;
        }
        Some(match (&expr.op, &trends[..]) {
            (Op::Binary(Binary::Add), [Shifted, Fixed] | [Fixed, Shifted])
            | (Op::Binary(Binary::Subtract), [Shifted, Fixed])
            | (Op::If, [Fixed, Shifted, Shifted])
            | (Op::Call(Function::Max), [_, _, ..]) => Shifted,
            (Op::Call(Function::Min), [_, _, ..]) if !trends.contains(&Fixed) => Shifted,
            (Op::Call(Function::Min), [_, _, ..]) | (Op::Compare(_) | Op::Amounts, _) => Fixed,
            (Op::Binary(Binary::Remainder), [Shifted, Fixed]) => {
                let modulus = &expr.args[1];
                let mut bound = Vec::from_iter(0..self.rule.field_names().len());
                for part in self.rule.expressions() {
                    part.walk(&mut |node| {
                        bound.extend(if let Op::For(it) = &node.op {
                            it.slots()
                        } else {
                            Vec::new()
                        })
                    });
                }
                let is_constant = modulus.free_slots().iter().all(|slot| !bound.contains(slot));
                (is_constant && self.known.of(modulus).low > 0).then_some(())?;
                if !self.moduli.contains(modulus) {
                    self.moduli.push(modulus.clone());
                }
                Fixed
            }
            _ => return None,
        })
    }
}
