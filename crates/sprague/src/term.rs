//! Laws as data. A law is an expression of the rule language, in which `g(…)` is the law itself.
//!
//! So its value, its bounds and its code are those of any expression, from one table of functions.

use crate::budget::{Budget, Meter};
use crate::error::{Error, Result};
use crate::message::say;
use crate::rule::{Evaluator, Expr, Rule, Symbolic};
use crate::text::listed;

/// No longer table is written out in an expression.
const LONGEST_INLINE: usize = 1 << 18;
/// No more numbers than this fit in a source file.
const LONGEST_NAMED: usize = 24_000;

/// A Grundy value, which is −1 at a goal or next to one, or the condition for a lost state.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    /// It has the fields and the variables of the body.
    pub scope: Rule,
    pub body: Expr,
}

impl Term {
    /// Reads `text`, which messages call `name`. It may use the names of `scope`.
    pub fn read(mut scope: Symbolic, name: &str, text: &str, meter: &Meter) -> Result<Self> {
        let body = scope.law(name, text, meter)?;
        Ok(Self { scope: scope.rule, body })
    }

    pub fn at(&self, state: &[i64], meter: &Meter) -> Result<i64> {
        Evaluator::new(&self.scope, meter).law_at(&self.body, state)
    }
}

fn scope_of(state: &str, meter: &Meter) -> Result<Symbolic> {
    // The fields after a tuple are its memory, whose defaults no law reads.
    let state = match state.split_once("...,") {
        Some((items, tail)) => format!("{items}..., {} = 0", tail.replace(',', " = 0,")),
        None => state.to_owned(),
    };
    Symbolic::read("state", &format!("state {state}; move []"), &[], &[], meter)
}

/// A law as a function of states. It proves nothing: it is as true as its [`crate::Pattern`].
///
/// ```
/// use sprague::{Budget, Game, PatternOptions};
///
/// let budget = Budget::default();
/// let law = Game::new("take 1..3")?.pattern(&PatternOptions::default(), &budget)?.law()?;
/// assert_eq!(law.values([[6], [1_000_000_000_000_000_003]], &budget)?, [2, 3]);
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Law {
    body: Term,
    domain: Option<Term>,
}

impl Law {
    /// Reads the keys `state`, `expression` and `domain` of a pattern.
    pub fn new(state: &str, expression: &str, domain: Option<&str>) -> Result<Self> {
        let meter = &Meter::new(&Budget::default().with_time_limit(None));
        let read = |name, text| Term::read(scope_of(state, meter)?, name, text, meter);
        let domain = domain.map(|text| read("domain", text)).transpose()?;
        Ok(Self { body: read("expression", expression)?, domain })
    }

    /// The expression and the domain.
    pub(crate) fn terms(&self) -> (&Term, Option<&Term>) {
        (&self.body, self.domain.as_ref())
    }

    /// The number of fields of a state, or `None` for a tuple of any length, which its memory follows.
    pub fn fields(&self) -> Option<usize> {
        self.body.scope.arity()
    }

    /// The expression at each state: a Grundy value, which is −1 at a goal or next to one, or for
    /// a law of outcomes 1 if the state is lost. A state that the law does not cover is an error.
    pub fn values(
        &self,
        states: impl IntoIterator<Item = impl AsRef<[i64]>>,
        budget: &Budget,
    ) -> Result<Vec<i64>> {
        let meter = &Meter::new(budget);
        let mut body = Evaluator::new(&self.body.scope, meter);
        let mut value = |state: &[i64]| {
            let least = self.body.scope.tuple_memory();
            let fits = self.fields().map_or(state.len() >= least, |count| count == state.len());
            let is_covered = fits
                && self.body.scope.given_part(state).iter().all(|&field| field >= 0)
                && self.domain.as_ref().map_or(Ok(1), |domain| domain.at(state, meter))? != 0;
            if !is_covered {
                let (scope, fields) = (&self.body.scope, listed(self.body.scope.declared_names()));
                let shown = scope.show_state(state);
                return Err(Error::input(say::not_covered(fields, shown)));
            }
            body.law_at(&self.body.body, state)
        };
        states.into_iter().map(|state| value(state.as_ref())).collect()
    }
}

/// What the text of a law calls its fields and its tables.
pub(crate) struct Names {
    pub fields: Vec<String>,
    is_tuple: bool,
    /// The fields that follow the items of a tuple.
    pub tail: Vec<String>,
    /// A program names its tables, and these are they. Otherwise each is written where it is used.
    pub tables: Option<Vec<(String, Vec<i64>)>>,
}

impl Names {
    /// The rule's own names, for its first `count` fields.
    pub fn of(rule: &Rule, count: usize) -> Self {
        let fields = rule.field_names()[..count].to_vec();
        Self { fields, is_tuple: rule.arity().is_none(), tail: rule.tail().to_vec(), tables: None }
    }

    pub fn of_fields(fields: Vec<String>) -> Self {
        Self { fields, is_tuple: false, tail: Vec::new(), tables: None }
    }

    /// The fields with no constants and no functions of a rule.
    pub fn scope(&self, meter: &Meter) -> Result<Symbolic> {
        scope_of(&self.state(), meter)
    }

    /// The fields as `state` lists them.
    pub fn state(&self) -> String {
        let given = listed(&self.fields) + if self.is_tuple { "..." } else { "" };
        listed([&given].into_iter().chain(&self.tail))
    }

    /// The first field.
    pub fn heap(&self) -> String {
        self.fields[0].clone()
    }

    /// A name like `wish` for a loop's variable, which no field has.
    pub fn variable(&self, wish: &str) -> String {
        let mut spellings =
            std::iter::successors(Some(wish.to_owned()), |name| Some(format!("{name}{wish}")));
        spellings
            .find(|name| !self.fields.contains(name) && !self.tail.contains(name))
            .unwrap_or_default()
    }

    /// How to speak of a list. `None` if it is too long.
    pub fn table(&mut self, name: &str, items: impl IntoIterator<Item = i64>) -> Option<String> {
        let longest = if self.tables.is_some() { LONGEST_NAMED } else { LONGEST_INLINE };
        let items = Vec::from_iter(items.into_iter().take(longest + 1));
        (items.len() <= longest).then_some(())?;
        let Some(tables) = &mut self.tables else { return Some(format!("[{}]", listed(&items))) };
        tables.push((name.to_owned(), items));
        Some(name.to_owned())
    }
}

/// `term + offset`, with the sign that a person would write.
pub(crate) fn plus(term: &str, offset: i64) -> String {
    match offset {
        0 => term.to_owned(),
        1.. => format!("{term} + {offset}"),
        _ => format!("{term} - {}", -offset),
    }
}

pub(crate) fn truth(holds: bool) -> &'static str {
    if holds { "True" } else { "False" }
}
