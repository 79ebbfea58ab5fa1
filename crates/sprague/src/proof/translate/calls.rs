//! The functions that automata can say. Any other is computed for each value of its arguments.

use std::sync::Arc;

use super::{Cases, Symbol, Translator, either, guarded, in_some, mapped, only};
use crate::automata::{Formula, Listed, Node, Numeration, Relation, Sum, Var};
use crate::error::Result;
use crate::rule::{Expr, Function, Kind, Op, Value};
use crate::syntax::Binary;

impl Translator<'_> {
    pub(super) fn call(&mut self, call: &Expr, function: Function) -> Result<Cases<Symbol>> {
        self.or_else(
            |this| this.said(call, function),
            |this| match function {
                Function::Law => Err(this.unsayable(call)),
                _ => this.with_arguments(call, |this, arguments| this.computed(call, arguments)),
            },
        )
    }

    fn said(&mut self, call: &Expr, function: Function) -> Result<Cases<Symbol>> {
        use Function::{
            Abs, Accepts, BitLength, Completion, Count, Digits, Gcd, Isqrt, Law, Len, Max, Min,
            OverPhi, Popcount, Put, Sorted, TrailingZeros, Tuple, Xor, Zeckendorf,
        };
        let (numeration, first) = (self.logic.numeration, &call.args[0]);
        let inner = if let Op::Call(inner) = first.op { Some(inner) } else { None };
        match (function, inner) {
            (Min | Max, _) if call.args.len() == 1 && first.items().is_none() => {
                self.extreme_item(call, first, function == Max)
            }
            (Min | Max, _) => self.fold(call, None, |this, best, item| {
                let (low, high) = if function == Max { (best, item) } else { (item, best) };
                let truths = either(this.is_below(low, high, call)?);
                Ok(mapped(truths, |is_better| if is_better { item } else { best }.clone()))
            }),
            (Function::Sum, Some(Digits)) | (Len, Some(Zeckendorf)) => {
                Ok(mapped(self.own_digits(first)?, Symbol::DigitSum))
            }
            (Len, Some(Digits)) => {
                let numbers = self.own_digits(first)?;
                self.then(numbers, |this, number| Ok(this.digit_count(number, 1)))
            }
            (Function::Sum | Xor, _) => {
                self.fold(call, Some(Symbol::int(0)), |this, total, item| {
                    this.arithmetic(
                        call,
                        if function == Xor { Binary::BitXor } else { Binary::Add },
                        total,
                        item,
                    )
                })
            }
            (Abs, _) => Ok(mapped(self.size_of(first)?, Symbol::Number)),
            (Popcount | BitLength | TrailingZeros, _) if numeration == Numeration::Base(2) => {
                let sizes = self.size_of(first)?;
                let numbers = self.then(sizes, |this, size| Ok(this.named(size)))?;
                self.then(numbers, |this, number| match function {
                    Popcount => only(Symbol::DigitSum(number)),
                    BitLength => Ok(this.digit_count(number, 0)),
                    _ => {
                        this.fault_if(Formula::zero(Sum::of(number)));
                        Ok(mapped(this.end_place(number, -1), |power| Symbol::Log {
                            power,
                            offset: 0,
                        }))
                    }
                })
            }
            (OverPhi, _) if numeration == Numeration::Fibonacci => {
                let numbers = self.natural(first)?;
                self.then(numbers, |this, number| this.times_root(number.clone(), number))
            }
            (Isqrt, _) => self.root_of_square(call),
            (Gcd, _) if let [x, modulus] = &call.args[..] => {
                let (x, modulus) =
                    if modulus.as_int().is_some() { (x, modulus) } else { (modulus, x) };
                let modulus =
                    modulus.as_int().filter(|&it| it > 0).ok_or_else(|| self.unsayable(call))?;
                let numbers = self.number(x)?;
                let rests =
                    self.then(numbers, |this, number| Ok(this.remainder(number, modulus.into())))?;
                self.then(rests, |this, rest| {
                    this.computed(call, vec![Symbol::Number(rest), Symbol::int(modulus)])
                })
            }
            (Len | Count | Tuple | Sorted | Put, _) => {
                self.with_arguments(call, |this, mut arguments| {
                    let Symbol::Items(_, items) = arguments.remove(0) else { return this.fault() };
                    this.on_items(call, function, items, &arguments)
                })
            }
            (Accepts | Completion, _) => self.by_automaton(call, function == Accepts),
            (Law, _) => self.by_law(call),
            _ => Err(self.unsayable(call)),
        }
    }

    fn on_items(
        &mut self,
        call: &Expr,
        function: Function,
        items: Vec<Symbol>,
        others: &[Symbol],
    ) -> Result<Cases<Symbol>> {
        let tuples = match function {
            Function::Len => return only(Symbol::int(items.len() as i128)),
            Function::Count => {
                let matches = self.each_of(&items, |this, item| {
                    Ok(either(this.are_equal(item, &others[0], call)?))
                })?;
                return Ok(mapped(matches, |all| {
                    Symbol::int(all.into_iter().map(i128::from).sum::<i128>())
                }));
            }
            Function::Put => mapped(self.place(items.len(), &others[0], call)?, |place| {
                [&items[..place], &others[1..], &items[place + 1..]].concat()
            }),
            Function::Sorted => items.iter().try_fold(only(Vec::new())?, |sorted, item| {
                self.then(sorted, |this, sorted| this.inserted(&sorted, item, call))
            })?,
            _ => only(items)?,
        };
        Ok(mapped(tuples, |items| Symbol::Items(Kind::Tuple, items)))
    }

    fn inserted(
        &mut self,
        sorted: &[Symbol],
        item: &Symbol,
        call: &Expr,
    ) -> Result<Cases<Vec<Symbol>>> {
        let Some((last, before)) = sorted.split_last() else { return only(vec![item.clone()]) };
        let truths = either(self.is_below(item, last, call)?);
        self.then(truths, |this, is_below| {
            let (start, end) = if is_below {
                (this.inserted(before, item, call)?, last)
            } else {
                (only(sorted.to_vec())?, item)
            };
            Ok(mapped(start, |start| [&start[..], std::slice::from_ref(end)].concat()))
        })
    }

    /// Joins several arguments, or the items of a lone one.
    fn fold(
        &mut self,
        call: &Expr,
        start: Option<Symbol>,
        join: impl Fn(&mut Self, &Symbol, &Symbol) -> Result<Cases<Symbol>>,
    ) -> Result<Cases<Symbol>> {
        self.with_arguments(call, |this, arguments| {
            let items = match &arguments[..] {
                [Symbol::Items(_, items)] => items,
                [_] => return this.fault(),
                _ => &arguments,
            };
            if start.is_some() && items.iter().any(|item| matches!(item, Symbol::Items(..))) {
                return this.fault();
            }
            let Some(first) = items.first().or(start.as_ref()) else { return this.fault() };
            items.iter().skip(1).try_fold(only(first.clone())?, |totals, item| {
                this.then(totals, |this, total| join(this, &total, item))
            })
        })
    }

    /// The item that no other is beyond.
    pub(super) fn extreme_item(
        &mut self,
        call: &Expr,
        sequence: &Expr,
        is_greatest: bool,
    ) -> Result<Cases<Symbol>> {
        let (items, others) = (self.each(sequence)?, self.each(sequence)?);
        self.fault_if(!in_some(mapped(others.clone(), |_| Formula::truth(true))));
        self.then(items, |this, item| {
            let beyond = this.then(others.clone(), |this, other| {
                let (low, high) = if is_greatest { (&item, &other) } else { (&other, &item) };
                only(this.is_below(low, high, call)?)
            })?;
            Ok(guarded([], [!in_some(beyond)], item.clone()))
        })
    }

    fn size_of(&mut self, expr: &Expr) -> Result<Cases<Sum>> {
        let numbers = self.number(expr)?;
        self.then(numbers, |this, number| Ok(this.size(number)))
    }

    /// An argument that is a fault where it is negative.
    fn natural(&mut self, expr: &Expr) -> Result<Cases<Sum>> {
        let numbers = self.number(expr)?;
        self.then(numbers, |this, number| {
            let is_natural = Formula::natural(number.clone());
            this.fault_if(!is_natural.clone());
            Ok(guarded([], [is_natural], number))
        })
    }

    /// The number of a call of `digits` or `zeckendorf`, if those are the numeration's own digits.
    pub(super) fn own_digits(&mut self, call: &Expr) -> Result<Cases<Var>> {
        let is_own = match self.logic.numeration {
            Numeration::Base(base) => {
                call.op == Op::Call(Function::Digits) && digit_base(call) == Some(base.into())
            }
            other => call.op == Op::Call(Function::Zeckendorf) && other == Numeration::Fibonacci,
        };
        let numbers =
            if is_own { self.natural(&call.args[0])? } else { return Err(self.unsayable(call)) };
        self.then(numbers, |this, number| Ok(this.named(number)))
    }

    pub(super) fn last_digit(&mut self, digits: &Expr) -> Result<Cases<Symbol>> {
        let base =
            digit_base(digits).filter(|&base| base > 1).ok_or_else(|| self.unsayable(digits))?;
        let numbers = self.natural(&digits.args[0])?;
        Ok(mapped(
            self.then(numbers, |this, number| Ok(this.remainder(number, base.into())))?,
            Symbol::Number,
        ))
    }

    /// The value of the highest place that is not 0, for the sign 1, or of the lowest, for −1.
    fn end_place(&self, number: Var, sign: i128) -> Cases<Var> {
        let [place, other] = [(); 2].map(|()| self.logic.var());
        let has = |place: Var| Formula::holds(Relation::HasPlace, [number, place]);
        let is_beyond = Formula::natural((Sum::of(other) - Sum::of(place)) * sign - 1);
        guarded([place], [has(place), !has(other).and(is_beyond).for_some(&[other])], place)
    }

    fn digit_count(&self, number: Var, of_zero: i64) -> Cases<Symbol> {
        let positive = mapped(self.end_place(number, 1), |power| Symbol::Log { power, offset: 1 });
        [guarded([], [Formula::zero(Sum::of(number))], Symbol::int(of_zero)), positive].concat()
    }

    /// ⌊xα⌋ − `less`, for the root α of the numeration and a natural x.
    fn times_root(&mut self, x: Sum, less: Sum) -> Result<Cases<Symbol>> {
        let numbers = self.named(x);
        self.then(numbers, |this, number| {
            let product = this.logic.var();
            let guard = Formula::holds(Relation::TimesRoot, [number, product]);
            Ok(guarded([product], [guard], Symbol::Number(Sum::of(product) - &less)))
        })
    }

    /// ⌊x√5⌋ = ⌊2xφ⌋ − x, and ⌊x√2⌋ = ⌊x(1 + √2)⌋ − x.
    fn root_of_square(&mut self, call: &Expr) -> Result<Cases<Symbol>> {
        let (radicand, stretch) = match self.logic.numeration {
            Numeration::Fibonacci => (5, 2),
            Numeration::Pell => (2, 1),
            _ => (1, 0),
        };
        let (mut open, mut scale, mut factors) = (vec![&call.args[0]], 1i128, Vec::new());
        while let Some(factor) = open.pop() {
            match (&factor.op, &factor.args[..]) {
                (Op::Int(by), _) => scale = scale.saturating_mul((*by).into()),
                (Op::Binary(Binary::Multiply), both) if factor.is_number() => open.extend(both),
                (Op::Binary(Binary::Power), [x, two]) if two.as_int() == Some(2) => {
                    factors.extend([x, x])
                }
                _ => factors.push(factor),
            }
        }
        let times = (scale.clamp(0, 1 << 40) / radicand).isqrt();
        if stretch == 0
            || times * times * radicand != scale
            || !matches!(factors[..], [x, y] if x == y)
        {
            return Err(self.unsayable(call));
        }
        let sizes = self.size_of(factors[0])?;
        self.then(sizes, |this, size| {
            this.times_root(size.clone() * (times * stretch), size * times)
        })
    }

    fn natural_vars(&mut self, arguments: &[Expr]) -> Result<Cases<Vec<Var>>> {
        self.each_of(arguments, |this, argument| {
            let numbers = this.natural(argument)?;
            this.then(numbers, |this, number| Ok(this.named(number)))
        })
    }

    fn by_automaton(&mut self, call: &Expr, is_test: bool) -> Result<Cases<Symbol>> {
        let (Op::Const(Value::Seq(list)), [_, numbers]) = (&call.args[0].op, &call.args[..]) else {
            return Err(self.unsayable(call));
        };
        let numbers = numbers.items().ok_or_else(|| self.unsayable(call))?.1;
        let listed = list.as_ints().and_then(Listed::of).filter(|listed| {
            (listed.numeration, listed.tracks)
                == (self.logic.numeration, numbers.len() + usize::from(!is_test))
        });
        let read = listed.map(|listed| listed.automaton(self.logic.meter)).transpose()?.flatten();
        let automaton = Arc::new(read.ok_or_else(|| self.unsayable(call))?);
        let known = self.natural_vars(&numbers)?;
        self.then(known, |this, known| {
            let accepts = |last: &[Var]| {
                Formula::new(Node::Accepted(automaton.clone(), [&known, last].concat()))
            };
            if is_test {
                return Ok(mapped(either(accepts(&[])), Symbol::int));
            }
            let [least, other] = [(); 2].map(|()| this.logic.var());
            let is_less = Formula::natural(Sum::of(least) - Sum::of(other) - 1);
            let has_lesser = accepts(&[other]).and(is_less).for_some(&[other]);
            // The automaton of a law has one completion, and then the test only costs states.
            let is_single =
                !this.logic.is_satisfiable(&accepts(&[least]).and(has_lesser.clone()))?;
            let guards = [accepts(&[least]), Formula::truth(is_single).or(!has_lesser)];
            let none = guarded([], [!accepts(&[other]).for_some(&[other])], Symbol::int(-1));
            Ok([guarded([least], guards, Symbol::Number(Sum::of(least))), none].concat())
        })
    }

    fn by_law(&mut self, call: &Expr) -> Result<Cases<Symbol>> {
        let law = self.law.clone().filter(|(law, _)| law.parameters.len() == call.args.len() + 1);
        let (law, is_log) = law.ok_or_else(|| self.unsayable(call))?;
        let states = self.natural_vars(&call.args)?;
        self.then(states, |this, state| {
            let value = this.logic.var();
            this.calls.push((this.here(), state.iter().copied().map(Sum::of).collect()));
            let has = Formula::call(&law, [&state[..], &[value]].concat());
            this.fault_if(!has.clone().for_some(&[value]));
            let symbol = if is_log {
                Symbol::Log { power: value, offset: 0 }
            } else {
                Symbol::Number(Sum::of(value))
            };
            Ok(guarded([value], [has], symbol))
        })
    }
}

fn digit_base(digits: &Expr) -> Option<i64> {
    digits.args.get(1).map_or(Some(10), Expr::as_int)
}
