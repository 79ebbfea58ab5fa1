//! A rule as the oracle reads it: a list of every option of a heap.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::Heap;
use super::expression::{Expr, Scope, Value};
use super::reader::Reader;

/// Each option is the heaps that it leaves, rising.
pub type Options = Rc<[Vec<Heap>]>;

#[derive(Default)]
pub struct Rules {
    pub misere: bool,
    /// For `state h...`.
    pub is_tuple: bool,
    fields: Vec<(String, Option<Expr>)>,
    constants: Vec<(String, Value)>,
    takes: Vec<Expr>,
    moves: Vec<Expr>,
    codes: Vec<String>,
    goal: Option<Expr>,
    valid: Vec<Expr>,
    known: RefCell<HashMap<Heap, Option<Options>>>,
}

/// The number that `expression` gives at `n`.
pub fn evaluate(expression: &str, n: i64) -> Option<i64> {
    Reader::new(expression).expression().value(&mut vec![("n", Value::Number(n))])?.number()
}

impl Rules {
    /// Reads statements with `;` between them. Panics on any that is not well formed.
    pub fn read(text: &str) -> Self {
        let mut rules = Self::default();
        for statement in text.split(';').map(str::trim) {
            match statement.strip_prefix("octal ") {
                Some(code) => rules.codes.push(code.to_owned()),
                None => rules.statement(&mut Reader::new(statement)),
            }
        }
        if rules.fields.is_empty() {
            rules.fields.push(("n".to_owned(), None));
        }
        rules
    }

    fn statement(&mut self, reader: &mut Reader) {
        match reader.word().as_str() {
            keyword @ ("take" | "move") => {
                let mut items = vec![reader.expression()];
                while reader.eat(",") {
                    items.push(reader.expression());
                }
                let list = if keyword == "take" { &mut self.takes } else { &mut self.moves };
                list.push(Expr::Each(items, reader.clauses()));
            }
            "state" => {
                while self.fields.is_empty() || reader.eat(",") {
                    self.fields.push((reader.word(), reader.eat("=").then(|| reader.expression())));
                    self.is_tuple |= reader.eat("...");
                }
            }
            "let" => {
                let name = reader.word();
                reader.expect("=");
                let expression = reader.expression();
                let value = expression.value(&mut self.scope(&[])).expect("a constant");
                self.constants.push((name, value));
            }
            "goal" => self.goal = Some(reader.expression()),
            "valid" => self.valid.push(reader.expression()),
            "misere" => self.misere = true,
            other => assert_eq!(other, "unordered"),
        }
        assert!(reader.is_done());
    }

    pub fn has_one_field(&self) -> bool {
        self.fields.len() == 1 && !self.is_tuple
    }

    /// The number of fields without a default.
    pub fn given(&self) -> usize {
        self.fields.iter().filter(|(_, default)| default.is_none()).count()
    }

    pub fn size(&self, heap: &[i64]) -> i64 {
        heap[..heap.len() + self.given() - self.fields.len()].iter().sum()
    }

    fn scope(&self, heap: &[i64]) -> Scope<'_> {
        self.scope_with(heap, self.fields.len() - self.given())
    }

    /// `heap` ends in the first `memory` memory fields.
    fn scope_with(&self, heap: &[i64], memory: usize) -> Scope<'_> {
        let mut values: Vec<Value> = heap.iter().map(|&field| Value::Number(field)).collect();
        if self.is_tuple {
            let after = values.split_off(heap.len().saturating_sub(memory));
            values = [vec![Value::Tuple(values)], after].concat();
        }
        let constants = self.constants.iter().map(|(name, value)| (name.as_str(), value.clone()));
        constants.chain(self.fields.iter().map(|(name, _)| name.as_str()).zip(values)).collect()
    }

    /// The given fields, and then the defaults.
    pub fn start(&self, given: &[i64]) -> Option<Heap> {
        let mut heap = given.to_vec();
        for default in self.fields.iter().filter_map(|(_, default)| default.as_ref()) {
            let scope = &mut self.scope_with(&heap, heap.len() - given.len());
            heap.push(default.value(scope)?.number()?);
        }
        Some(heap)
    }

    pub fn meets_goal(&self, heap: &[i64]) -> Option<bool> {
        let Some(goal) = &self.goal else { return Some(false) };
        Some(goal.value(&mut self.scope(heap))?.is_true())
    }

    pub fn is_valid(&self, heap: &[i64]) -> Option<bool> {
        for condition in &self.valid {
            if !condition.value(&mut self.scope(heap))?.is_true() {
                return Some(false);
            }
        }
        Some(true)
    }

    /// Whether a position may hold this heap.
    pub fn is_in_play(&self, heap: &[i64]) -> Option<bool> {
        Some(self.is_valid(heap)? && !self.meets_goal(heap)?)
    }

    /// Whether leaving these heaps wins at once.
    pub fn wins_at_once(&self, option: &[Heap]) -> Option<bool> {
        if option.is_empty() && self.has_one_field() {
            return self.meets_goal(&[0]);
        }
        option.iter().try_fold(false, |wins, heap| Some(wins | self.meets_goal(heap)?))
    }

    pub fn options(&self, heap: &[i64]) -> Option<Options> {
        let mut known = self.known.borrow_mut();
        known.entry(heap.to_vec()).or_insert_with(|| self.list_options(heap)).clone()
    }

    /// The numbers of a state. A tuple's memory follows its items.
    fn heap(&self, state: &Value) -> Option<Heap> {
        if !self.is_tuple || self.fields.len() == 1 {
            return fields(state);
        }
        let (items, memory) = state.items().split_first()?;
        let memory: Vec<i64> = memory.iter().map(Value::number).collect::<Option<_>>()?;
        Some([items.numbers()?, memory].concat())
    }

    fn list_options(&self, heap: &[i64]) -> Option<Options> {
        if !self.is_valid(heap)? {
            return Some([].into());
        }
        let (scope, mut options) = (&mut self.scope(heap), Vec::<Vec<Heap>>::new());
        for take in &self.takes {
            for item in take.value(scope)?.items() {
                let amounts = fields(item)?.into_iter().filter(|t| (1..=heap[0]).contains(t));
                options.extend(amounts.map(|amount| vec![vec![heap[0] - amount]]));
            }
        }
        for each in &self.moves {
            for result in each.value(scope)?.items() {
                options.push(match result {
                    Value::List(parts) => {
                        parts.iter().map(|part| self.heap(part)).collect::<Option<_>>()?
                    }
                    state => vec![self.heap(state)?],
                });
            }
        }
        for code in &self.codes {
            for amount in 0..=heap[0] {
                let counts = (0..4).filter(|count| digit(code, amount as usize) >> count & 1 == 1);
                options.extend(counts.flat_map(|count| partitions(heap[0] - amount, count, 1)));
            }
        }
        options.retain(|option| option.iter().flatten().all(|&field| field >= 0));
        options.iter().flatten().try_for_each(|part| self.is_valid(part).map(drop))?;
        options.retain(|option| option.iter().all(|part| self.is_valid(part) == Some(true)));
        options.iter_mut().for_each(|option| option.sort());
        options.sort();
        options.dedup();
        Some(options.into())
    }
}

fn fields(value: &Value) -> Option<Vec<i64>> {
    value.number().map_or_else(|| value.numbers(), |number| Some(vec![number]))
}

/// The digit of `code` for taking `amount`.
fn digit(code: &str, amount: usize) -> u32 {
    let (head, tail) = code.trim_end_matches(')').split_once('(').unwrap_or((code, "0"));
    let zero = head.starts_with('.').then_some('0');
    let mut digits =
        zero.into_iter().chain(head.chars().filter(|&c| c != '.')).chain(tail.chars().cycle());
    digits.nth(amount).and_then(|digit| digit.to_digit(16)).expect("a digit")
}

/// Every way to make `total` of `count` heaps of at least `least`, largest first.
fn partitions(total: i64, count: i64, least: i64) -> Vec<Vec<Heap>> {
    match count {
        0 if total == 0 => vec![vec![]],
        1 if total >= least => vec![vec![vec![total]]],
        0 | 1 => vec![],
        _ => (least..=total)
            .flat_map(|size| {
                let others = partitions(total - size, count - 1, size);
                others.into_iter().map(move |parts| [parts, vec![vec![size]]].concat())
            })
            .collect(),
    }
}
