//! The value of an expression, and whether it is true.

use super::{Cases, Symbol, Translator, either, guarded, in_some, mapped, only};
use crate::automata::{Formula, Relation, Sum};
use crate::error::{Result, unless_faulty};
use crate::rule::{Evaluator, Expr, Function, Kind, Op, Value};
use crate::syntax::Unary;

/// A list up to this long is read item by item, and a longer one as a relation.
pub(super) const SHORT_LIST: usize = 6;

impl Translator<'_> {
    pub fn value(&mut self, expr: &Expr) -> Result<Cases<Symbol>> {
        match (&expr.op, &expr.args[..]) {
            (Op::Int(number), _) => only(Symbol::int(*number)),
            (Op::Const(value), _) => only(Symbol::of(value).ok_or_else(|| self.unsayable(expr))?),
            (Op::Var(slot), _) => {
                only(self.slots[*slot].clone().ok_or_else(|| self.unsayable(expr))?)
            }
            (
                Op::Compare(_) | Op::Unary(Unary::Not) | Op::Call(Function::Any | Function::All),
                _,
            ) => Ok(mapped(either(self.holds(expr)?), Symbol::int)),
            (Op::Unary(Unary::Negate), [a]) => Ok(mapped(self.number(a)?, |a| Symbol::Number(-a))),
            (Op::Unary(Unary::Invert), [a]) => {
                Ok(mapped(self.number(a)?, |a| Symbol::Number(-a - 1)))
            }
            (Op::Binary(operator), _) => self.with_arguments(expr, |this, pair| {
                this.arithmetic(expr, *operator, &pair[0], &pair[1])
            }),
            (Op::And | Op::Or, [a, b]) => {
                let firsts = self.value(a)?;
                self.then(firsts, |this, first| {
                    let truths = either(this.is_true(&first, a)?);
                    this.then(truths, |this, holds| {
                        if holds == (expr.op == Op::Or) {
                            only(first.clone())
                        } else {
                            this.value(b)
                        }
                    })
                })
            }
            (Op::If, [test, yes, no]) => {
                let truths = either(self.holds(test)?);
                self.then(truths, |this, holds| this.value(if holds { yes } else { no }))
            }
            (Op::Tuple, _) => {
                self.with_arguments(expr, |_, items| only(Symbol::Items(Kind::Tuple, items)))
            }
            (Op::List, _) => {
                self.with_arguments(expr, |_, items| only(Symbol::Items(Kind::List, items)))
            }
            (Op::Comprehension(kind), [clauses @ .., item]) => {
                Ok(mapped(self.gathered(clauses, item)?, |items| Symbol::Items(*kind, items)))
            }
            (Op::Index, [sequence, index]) => self.index(expr, sequence, index),
            (Op::Slice(_), _) => {
                self.with_arguments(expr, |this, arguments| this.slice(expr, arguments))
            }
            (Op::Call(function), _) => self.call(expr, *function),
            (Op::Range, _) => self.with_arguments(expr, |this, ends| this.computed(expr, ends)),
            _ => Err(self.unsayable(expr)),
        }
    }

    pub(super) fn with_arguments<T>(
        &mut self,
        expr: &Expr,
        next: impl FnMut(&mut Self, Vec<Symbol>) -> Result<Cases<T>>,
    ) -> Result<Cases<T>> {
        let arguments = self.each_of(&expr.args, |this, argument| this.value(argument))?;
        self.then(arguments, next)
    }

    pub fn number(&mut self, expr: &Expr) -> Result<Cases<Sum>> {
        let symbols = self.value(expr)?;
        self.then(symbols, |this, symbol| this.as_number(&symbol, expr))
    }

    pub fn as_number(&mut self, symbol: &Symbol, expr: &Expr) -> Result<Cases<Sum>> {
        match *symbol {
            Symbol::Number(ref sum) => only(sum.clone()),
            Symbol::Log { power, offset } => {
                let (powers, numeration) =
                    (self.constants(Sum::of(power), expr)?, self.logic.numeration);
                Ok(mapped(powers, |power| Sum::from(numeration.length(power) as i128 - 1 + offset)))
            }
            Symbol::DigitSum(var) => {
                let (numbers, numeration) =
                    (self.constants(Sum::of(var), expr)?, self.logic.numeration);
                Ok(mapped(numbers, |number| {
                    let mut sum = 0;
                    numeration.each_digit(number, |_, digit| sum += digit as i128);
                    Sum::from(sum)
                }))
            }
            Symbol::Items(..) => self.fault(),
        }
    }

    pub(super) fn as_constant(&mut self, symbol: &Symbol, expr: &Expr) -> Result<Cases<i128>> {
        let numbers = self.as_number(symbol, expr)?;
        self.then(numbers, |this, number| this.constants(number, expr))
    }

    pub fn holds(&mut self, test: &Expr) -> Result<Formula> {
        match (&test.op, &test.args[..]) {
            (Op::Compare(comparison), [a, b]) => self.comparison(test, *comparison, a, b),
            (Op::Unary(Unary::Not), [inner]) => Ok(!self.holds(inner)?),
            (Op::And | Op::Or, [a, b]) => {
                let (first, is_and) = (self.holds(a)?, test.op == Op::And);
                let second =
                    self.holds_where(if is_and { first.clone() } else { !first.clone() }, b)?;
                Ok(if is_and { first.and(second) } else { first.or(second) })
            }
            (Op::If, [test, yes, no]) => {
                let test = self.holds(test)?;
                let (yes, no) =
                    (self.holds_where(test.clone(), yes)?, self.holds_where(!test.clone(), no)?);
                Ok(test.and(yes).or((!test).and(no)))
            }
            (Op::Call(function @ (Function::Any | Function::All)), [sequence]) => {
                let (items, is_all) = (self.each(sequence)?, *function == Function::All);
                let flipped = |formula: Formula| if is_all { !formula } else { formula };
                let tests =
                    self.then(items, |this, item| only(flipped(this.is_true(&item, test)?)))?;
                Ok(flipped(in_some(tests)))
            }
            _ => {
                let values = self.value(test)?;
                Ok(in_some(self.then(values, |this, value| only(this.is_true(&value, test)?))?))
            }
        }
    }

    /// The same for a test that is only evaluated where `guard` holds.
    fn holds_where(&mut self, guard: Formula, test: &Expr) -> Result<Formula> {
        let mut cases = self.then(guarded([], [guard], ()), |this, ()| only(this.holds(test)?))?;
        Ok(cases.pop().map_or(Formula::truth(false), |case| case.value))
    }

    fn is_true(&mut self, symbol: &Symbol, expr: &Expr) -> Result<Formula> {
        if let Symbol::Items(_, items) = symbol {
            return Ok(Formula::truth(!items.is_empty()));
        }
        Ok(!self.are_equal(symbol, &Symbol::int(0), expr)?)
    }

    /// Has the interpreter apply the operator of `expr` to each value that the arguments can have.
    pub(super) fn computed(
        &mut self,
        expr: &Expr,
        arguments: Vec<Symbol>,
    ) -> Result<Cases<Symbol>> {
        let choices = self.each_of(arguments, |this, argument| this.as_value(argument, expr))?;
        self.then(choices, |this, values| {
            let arguments =
                values.into_iter().map(|value| Expr::constant(value, expr.span)).collect();
            let constant = Expr::new(expr.op.clone(), arguments, expr.span);
            match unless_faulty(Evaluator::new(this.rule, this.logic.meter).value(&constant))? {
                Some(value) => only(Symbol::of(&value).ok_or_else(|| this.unsayable(expr))?),
                None => this.fault(),
            }
        })
    }

    fn as_value(&mut self, symbol: &Symbol, expr: &Expr) -> Result<Cases<Value>> {
        if let Symbol::Items(kind, items) = symbol {
            let choices = self.each_of(items, |this, item| this.as_value(item, expr))?;
            return Ok(mapped(choices, |items| {
                Value::sequence(*kind, items.into_iter().collect())
            }));
        }
        let constants = self.as_constant(symbol, expr)?;
        self.then(constants, |this, constant| {
            only(Value::Int(constant.try_into().map_err(|_| this.unsayable(expr))?))
        })
    }

    fn index(&mut self, expr: &Expr, sequence: &Expr, index: &Expr) -> Result<Cases<Symbol>> {
        let table = match &sequence.op {
            Op::Const(Value::Seq(items)) => {
                items.as_ints().filter(|table| table.len() > SHORT_LIST)
            }
            Op::Call(Function::Zeckendorf) if let Some(end @ (-1 | 0)) = index.as_int() => {
                return self.extreme_item(expr, sequence, end == 0);
            }
            Op::Call(Function::Digits) if index.as_int() == Some(0) => {
                return self.last_digit(sequence);
            }
            _ => None,
        };
        let Some(table) = table else {
            return self.with_arguments(expr, |this, pair| {
                let Symbol::Items(_, items) = &pair[0] else { return this.fault() };
                let places = this.place(items.len(), &pair[1], expr)?;
                Ok(mapped(places, |place| items[place].clone()))
            });
        };
        let (len, least) = (table.len() as i128, table.iter().copied().min().unwrap_or(0).min(0));
        let pairs = (0..)
            .zip(table)
            .map(|(place, &item)| vec![place, i128::from(item) - i128::from(least)]);
        let (relation, indexes) = (Relation::Among(pairs.collect()), self.number(index)?);
        self.then(indexes, |this, index| {
            this.fault_if(
                Formula::natural(index.clone() - len).or(!Formula::natural(index.clone() + len)),
            );
            let signs = either(Formula::natural(index.clone()));
            let places = this.then(signs, |this, is_natural| {
                Ok(this.named(index.clone() + if is_natural { 0 } else { len }))
            })?;
            this.then(places, |this, place| {
                let item = this.logic.var();
                let value = Symbol::Number(Sum::of(item) + i128::from(least));
                Ok(guarded([item], [Formula::holds(relation.clone(), [place, item])], value))
            })
        })
    }

    /// Where an index points among `len` items.
    pub(super) fn place(
        &mut self,
        len: usize,
        index: &Symbol,
        expr: &Expr,
    ) -> Result<Cases<usize>> {
        let (indexes, len) = (self.as_constant(index, expr)?, len as i128);
        self.then(indexes, |this, index| match (-len..len).contains(&index) {
            true => only(index.rem_euclid(len) as usize),
            false => this.fault(),
        })
    }

    /// The interpreter slices the places, and the items follow them.
    fn slice(&mut self, expr: &Expr, mut arguments: Vec<Symbol>) -> Result<Cases<Symbol>> {
        let Symbol::Items(kind, items) = arguments[0].clone() else { return self.fault() };
        arguments[0] = Symbol::Items(kind, (0..items.len() as i64).map(Symbol::int).collect());
        let slices = self.computed(expr, arguments)?;
        self.then(slices, |this, slice| {
            let Symbol::Items(kind, places) = slice else { return this.fault() };
            let places =
                this.each_of(places, |this, place| this.place(items.len(), place, expr))?;
            Ok(mapped(places, |places| {
                Symbol::Items(kind, places.into_iter().map(|place| items[place].clone()).collect())
            }))
        })
    }
}
