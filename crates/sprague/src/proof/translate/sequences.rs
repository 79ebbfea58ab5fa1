//! The items of a sequence, whose length may be unknown, and the clauses that loop over them.

use super::expression::SHORT_LIST;
use super::{Cases, Symbol, Translator, either, guarded, mapped, only};
use crate::automata::{Formula, Numeration, Relation, Sum};
use crate::error::Result;
use crate::rule::{Expr, Function, Op, Pattern, Value};
use crate::syntax::Binary;

type Inside<'f, 'a, T> = &'f mut dyn FnMut(&mut Translator<'a>) -> Result<Cases<T>>;

impl<'a> Translator<'a> {
    /// The cases of `inside`, for every binding of the variables that passes the conditions.
    pub fn clauses<T>(&mut self, clauses: &[Expr], inside: Inside<'_, 'a, T>) -> Result<Cases<T>> {
        let Some((clause, rest)) = clauses.split_first() else { return inside(self) };
        let Op::For(pattern) = &clause.op else {
            let passing = guarded([], [self.holds(clause)?], ());
            return self.then(passing, |this, ()| this.clauses(rest, inside));
        };
        let items = self.each(&clause.args[0])?;
        self.then(items, |this, item| {
            if this.bind(pattern, item) { this.clauses(rest, inside) } else { this.fault() }
        })
    }

    /// Whether the item has the pattern's shape.
    fn bind(&mut self, pattern: &Pattern, item: Symbol) -> bool {
        match (pattern, item) {
            (Pattern::Slot(slot), item) => {
                self.slots[*slot] = Some(item);
                true
            }
            (Pattern::Tuple(parts), Symbol::Items(_, items)) if parts.len() == items.len() => {
                parts.iter().zip(items).all(|(part, item)| self.bind(part, item))
            }
            _ => false,
        }
    }

    /// A comprehension as a whole. Each of its loops must have a known number of turns.
    pub(super) fn gathered(&mut self, clauses: &[Expr], item: &Expr) -> Result<Cases<Vec<Symbol>>> {
        let Some((clause, rest)) = clauses.split_first() else {
            return Ok(mapped(self.value(item)?, |item| vec![item]));
        };
        let Op::For(pattern) = &clause.op else {
            let truths = either(self.holds(clause)?);
            return self.then(truths, |this, holds| {
                if holds { this.gathered(rest, item) } else { only(Vec::new()) }
            });
        };
        let sequences = self.value(&clause.args[0])?;
        self.then(sequences, |this, sequence| {
            let Symbol::Items(_, turns) = sequence else { return this.fault() };
            let parts = this.each_of(turns, |this, turn| {
                if this.bind(pattern, turn.clone()) {
                    this.gathered(rest, item)
                } else {
                    this.fault()
                }
            })?;
            Ok(mapped(parts, |parts| parts.concat()))
        })
    }

    /// The items, in no order and perhaps more than once.
    pub(super) fn each(&mut self, sequence: &Expr) -> Result<Cases<Symbol>> {
        self.or_else(
            |this| this.members(sequence),
            |this| {
                let values = this.value(sequence)?;
                this.then(values, |this, value| match value {
                    Symbol::Items(_, items) => {
                        Ok(items.into_iter().flat_map(|item| guarded([], [], item)).collect())
                    }
                    _ => this.fault(),
                })
            },
        )
    }

    fn members(&mut self, sequence: &Expr) -> Result<Cases<Symbol>> {
        let is_sequence = |expr: &Expr| expr.depth >= Some(1);
        match (&sequence.op, &sequence.args[..]) {
            (Op::Range, [first, last]) => self.range(first, last),
            (Op::Amounts, [amounts, heap]) => {
                let items =
                    if amounts.is_number() { self.value(amounts)? } else { self.each(amounts)? };
                let numbers = self.then(items, |this, item| this.as_number(&item, amounts))?;
                self.then(numbers, |this, amount| {
                    let (is_positive, amount) =
                        (Formula::natural(amount.clone() - 1), Symbol::Number(amount));
                    Ok(guarded([], [is_positive, this.bounds(&amount, heap, 1)?], amount))
                })
            }
            (Op::Comprehension(_), [clauses @ .., item]) => {
                self.clauses(clauses, &mut |this| this.value(item))
            }
            (Op::Tuple | Op::List, items) => {
                Ok(items.iter().map(|item| self.value(item)).collect::<Result<Vec<_>>>()?.concat())
            }
            (Op::Binary(Binary::Add), [a, b]) if is_sequence(a) && is_sequence(b) => {
                Ok([self.each(a)?, self.each(b)?].concat())
            }
            (Op::If, [test, yes, no]) => {
                let truths = either(self.holds(test)?);
                self.then(truths, |this, holds| this.each(if holds { yes } else { no }))
            }
            (Op::Const(Value::Seq(items)), _)
                if let Some(numbers) =
                    items.as_ints().filter(|numbers| numbers.len() > SHORT_LIST) =>
            {
                let (item, least) =
                    (self.logic.var(), numbers.iter().fold(0, |least, &x| least.min(x.into())));
                let among =
                    Relation::Among(numbers.iter().map(|&x| vec![i128::from(x) - least]).collect());
                Ok(guarded(
                    [item],
                    [Formula::holds(among, [item])],
                    Symbol::Number(Sum::of(item) + least),
                ))
            }
            (Op::Call(Function::Tuple | Function::Sorted | Function::Distinct), [inner])
                if inner.depth == Some(1) =>
            {
                self.each(inner)
            }
            (Op::Call(Function::Powers), [base, bound])
                if let Some(modulus) = self.places_per(base) =>
            {
                self.places_up_to(modulus, bound)
            }
            (Op::Call(Function::Fibonacci), [bound])
                if self.logic.numeration == Numeration::Fibonacci =>
            {
                self.places_up_to(1, bound)
            }
            (Op::Call(function @ (Function::Digits | Function::Zeckendorf)), _) => {
                let numbers = self.own_digits(sequence)?;
                self.then(numbers, |this, number| {
                    if *function == Function::Zeckendorf {
                        let term = this.logic.var();
                        let is_term = Formula::holds(Relation::HasPlace, [number, term]);
                        return Ok(guarded([term], [is_term], Symbol::Number(Sum::of(term))));
                    }
                    let case = |digit: usize| {
                        guarded(
                            [],
                            [Formula::holds(Relation::HasDigit(digit), [number])],
                            Symbol::int(digit as i64),
                        )
                    };
                    Ok((0..this.logic.numeration.radix()).flat_map(case).collect())
                })
            }
            _ => Err(self.unsayable(sequence)),
        }
    }

    /// The exponent that makes `base` of the numeration's base.
    fn places_per(&self, base: &Expr) -> Option<u32> {
        let Numeration::Base(_) = self.logic.numeration else { return None };
        let exponent = self.logic.numeration.places().binary_search(&base.as_int()?.into()).ok()?;
        (exponent > 0).then_some(exponent as u32)
    }

    fn places_up_to(&mut self, modulus: u32, bound: &Expr) -> Result<Cases<Symbol>> {
        let place = self.logic.var();
        let value = Symbol::Number(Sum::of(place));
        let is_place = Formula::holds(Relation::Place { modulus, residue: 0 }, [place]);
        Ok(guarded([place], [is_place, self.bounds(&value, bound, 1)?], value))
    }

    fn range(&mut self, first: &Expr, last: &Expr) -> Result<Cases<Symbol>> {
        let (turn, starts) = (self.logic.var(), self.number(first)?);
        let is_exponent =
            self.value(last)?.iter().any(|case| matches!(case.value, Symbol::Log { .. }));
        self.then(starts, |this, start| {
            let (value, guard) = match start.as_constant() {
                Some(offset) if is_exponent => {
                    let is_power =
                        Formula::holds(Relation::Place { modulus: 1, residue: 0 }, [turn]);
                    (Symbol::Log { power: turn, offset }, is_power)
                }
                Some(0..) => {
                    (Symbol::Number(Sum::of(turn)), Formula::natural(Sum::of(turn) - start))
                }
                _ => (Symbol::Number(start + Sum::of(turn)), Formula::truth(true)),
            };
            let turns = guarded([turn], [guard], value);
            this.then(turns, |this, value| Ok(guarded([], [this.bounds(&value, last, 1)?], value)))
        })
    }
}
