//! From expressions to formulas of automata, with the interpreter's meaning on whole numbers.
//!
//! An expression becomes a list of cases. Each has guards, which may bring in new variables, and a
//! value that is linear in the variables. For a value, some case holds wherever the expression has
//! no fault, and all that hold agree. For the items of a sequence, each case that holds is an item.

mod arithmetic;
mod calls;
mod comparison;
mod expression;
mod sequences;

pub(super) use arithmetic::XOR;

use std::rc::Rc;

use crate::automata::{Definition, Formula, Logic, Sum, Var};
use crate::error::{Error, Result};
use crate::message::reason;
use crate::rule::{Expr, Kind, Rule, Value};

const MOST_CASES: usize = 2048;
/// Where only a constant will do, a number with this few values is tried at each.
const MOST_CONSTANTS: usize = 128;
const MOST_ITEMS: u128 = 1 << 12;

#[derive(Clone, Debug)]
pub(super) enum Symbol {
    Number(Sum),
    /// The exponent of a power of the base, plus an offset. Only the power is automatic.
    Log {
        power: Var,
        offset: i128,
    },
    DigitSum(Var),
    Items(Kind, Vec<Symbol>),
}

#[derive(Clone, Debug)]
pub(super) struct Case<T> {
    pub vars: Vec<Var>,
    pub guards: Vec<Formula>,
    pub value: T,
}

pub(super) type Cases<T> = Vec<Case<T>>;

pub(super) struct Translator<'a> {
    pub logic: &'a Logic<'a>,
    rule: &'a Rule,
    slots: Vec<Option<Symbol>>,
    /// What holds wherever the expression in hand is evaluated.
    path: Vec<Formula>,
    /// Where the interpreter may report a fault.
    pub faults: Vec<Formula>,
    /// What `g` means: a relation of the fields and a last number, which is 2^g if the flag is set.
    pub law: Option<(Rc<Definition>, bool)>,
    /// The arguments of each call of `g`, with the condition for it.
    pub calls: Vec<(Formula, Vec<Sum>)>,
}

impl Symbol {
    pub fn int(number: impl Into<i128>) -> Self {
        Self::Number(Sum::from(number.into()))
    }

    fn of(value: &Value) -> Option<Self> {
        let Value::Seq(items) = value else { return value.as_int().map(Self::int) };
        (items.len <= MOST_ITEMS).then_some(())?;
        Some(Self::Items(
            items.kind,
            items.iter().map(|item| Self::of(&item)).collect::<Option<_>>()?,
        ))
    }
}

impl<T> Case<T> {
    /// The case holds, and so does `more`.
    pub fn with(&self, more: Formula) -> Formula {
        Formula::all(self.guards.iter().cloned().chain([more])).for_some(&self.vars)
    }
}

pub(super) fn only<T>(value: T) -> Result<Cases<T>> {
    Ok(guarded([], [], value))
}

pub(super) fn guarded<T>(
    vars: impl Into<Vec<Var>>,
    guards: impl IntoIterator<Item = Formula>,
    value: T,
) -> Cases<T> {
    let guards = Vec::from_iter(guards.into_iter().filter(|guard| !guard.is(true)));
    let is_possible = !guards.iter().any(|guard| guard.is(false));
    Vec::from_iter(is_possible.then(|| Case { vars: vars.into(), guards, value }))
}

/// True where `test` holds, and false elsewhere.
fn either(test: Formula) -> Cases<bool> {
    [guarded([], [test.clone()], true), guarded([], [!test], false)].concat()
}

pub(super) fn mapped<T, U>(cases: Cases<T>, change: impl Fn(T) -> U) -> Cases<U> {
    let case = |Case { vars, guards, value }| Case { vars, guards, value: change(value) };
    cases.into_iter().map(case).collect()
}

/// Some case holds, and its value is true.
pub(super) fn in_some(cases: Cases<Formula>) -> Formula {
    Formula::any(cases.iter().map(|case| case.with(case.value.clone())))
}

impl<'a> Translator<'a> {
    /// For the expressions of `rule`, at the states that have these fields and meet `domain`.
    pub fn new(logic: &'a Logic<'a>, rule: &'a Rule, fields: &[Sum], domain: Formula) -> Self {
        let mut slots = Vec::from_iter(fields.iter().cloned().map(Symbol::Number).map(Some));
        slots.resize(rule.slot_names.len().max(fields.len()), None);
        let (faults, calls) = Default::default();
        Self { logic, rule, slots, path: vec![domain], faults, law: None, calls }
    }

    /// Goes on from each case.
    pub fn then<T, U>(
        &mut self,
        cases: Cases<T>,
        mut next: impl FnMut(&mut Self, T) -> Result<Cases<U>>,
    ) -> Result<Cases<U>> {
        let mut all = Vec::new();
        for Case { vars, guards, value } in cases {
            let depth = self.path.len();
            self.logic.meter.spend(400)?;
            self.path.extend_from_slice(&guards);
            let inner = next(self, value);
            self.path.truncate(depth);
            all.extend(inner?.into_iter().map(|case| Case {
                vars: [&vars[..], &case.vars].concat(),
                guards: [&guards[..], &case.guards].concat(),
                value: case.value,
            }));
            if all.len() > MOST_CASES {
                return Err(Error::fixed_limit(reason::too_many_cases()));
            }
        }
        Ok(all)
    }

    /// Every way to choose one case for each of `items`.
    pub fn each_of<I, T: Clone>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut cases_of: impl FnMut(&mut Self, &I) -> Result<Cases<T>>,
    ) -> Result<Cases<Vec<T>>> {
        items.into_iter().try_fold(only(Vec::new())?, |chosen, item| {
            self.then(chosen, |this, before: Vec<T>| {
                this.logic.meter.spend(20 * before.len() as u64)?;
                Ok(mapped(cases_of(this, &item)?, |last| [&before[..], &[last]].concat()))
            })
        })
    }

    fn here(&self) -> Formula {
        Formula::all(self.path.iter().cloned())
    }

    /// Notes a fault wherever `test` holds.
    pub fn fault_if(&mut self, test: Formula) {
        if !test.is(false) {
            self.faults.push(self.here().and(test));
        }
    }

    /// A fault here, which has no case.
    pub fn fault<T>(&mut self) -> Result<Cases<T>> {
        self.fault_if(Formula::truth(true));
        Ok(Vec::new())
    }

    pub fn unsayable(&self, expr: &Expr) -> Error {
        Error::fixed_limit(reason::unsayable(format!("`{}`", self.rule.sources.quote(expr.span))))
    }

    /// The number as a variable, where it is natural.
    pub fn named(&self, sum: Sum) -> Cases<Var> {
        if let Some(var) = sum.as_var() {
            return guarded([], [], var);
        }
        let var = self.logic.var();
        guarded([var], [Formula::zero(sum - Sum::of(var))], var)
    }

    /// One case for each value that the number can have here. The automata themselves say which.
    fn constants(&mut self, sum: Sum, expr: &Expr) -> Result<Cases<i128>> {
        if let Some(constant) = sum.as_constant() {
            return only(constant);
        }
        let values = self.logic.values(&sum, &self.here(), MOST_CONSTANTS)?;
        let case = |value: i128| guarded([], [Formula::zero(sum.clone() - value)], value);
        Ok(values.ok_or_else(|| self.unsayable(expr))?.into_iter().flat_map(case).collect())
    }

    /// Tries `first`, and `second` if automata cannot say that.
    fn or_else<T>(
        &mut self,
        first: impl FnOnce(&mut Self) -> Result<T>,
        second: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (faults, calls) = (self.faults.len(), self.calls.len());
        match first(self) {
            Err(error) if super::is_beyond(&error) => {
                self.faults.truncate(faults);
                self.calls.truncate(calls);
                second(self)
            }
            other => other,
        }
    }
}
