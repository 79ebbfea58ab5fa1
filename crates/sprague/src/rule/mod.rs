//! The checked game: names resolved, constants folded, every statement lowered to plain moves.

mod calls;
mod constants;
mod definitions;
mod draw;
mod eval;
mod expr;
mod function;
mod intervals;
mod kinds;
mod lookup;
mod lower;
mod memory;
mod moves;
mod nearby;
mod number_calls;
mod operators;
mod options;
mod polynomial;
mod products;
mod recursion;
mod resolve;
mod runs;
mod sampled;
mod symbolic;
mod unordered;
mod validity;
mod value;
mod watch;
mod written;

pub(crate) use constants::{Given, Open};
pub(crate) use draw::{Draw, Draws};
pub(crate) use eval::Evaluator;
pub(crate) use expr::{Expr, Op, Pattern, Slot};
pub(crate) use function::{Function, Gives};
pub(crate) use intervals::{Interval, Intervals, Row};
pub(crate) use kinds::{KindCheck, Kinds};
pub(crate) use lookup::Lookup;
pub(crate) use memory::over_flat;
pub(crate) use moves::Parts;
#[cfg(feature = "jit")]
pub(crate) use operators::arithmetic;
pub(crate) use options::{Choice, Options};
pub(crate) use polynomial::{Linear, Polynomial, Terms};
pub(crate) use products::Aim;
pub(crate) use resolve::Resolver;
pub(crate) use runs::Run;
pub(crate) use symbolic::Symbolic;
pub(crate) use unordered::OrderCheck;
pub(crate) use value::{Items, Kind, Value};
pub(crate) use watch::Watcher;

use crate::syntax::Sources;
use crate::text::listed;

/// How one heap may change.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub sources: Sources,
    pub layout: Layout,
    pub moves: Vec<Move>,
    pub goal: Option<Expr>,
    /// The states that the game has. The moves hold it too, so they lead to no other.
    pub valid: Option<Expr>,
    pub misere: bool,
    /// Whether states may recur. Play that never ends is then a draw.
    pub draws: bool,
    /// The `unordered` statement, if there is one.
    pub unordered: Option<crate::syntax::Span>,
    pub constants: Vec<(String, Value)>,
    /// The first constant that has no value, and so is a variable.
    pub unset: Option<crate::syntax::Name>,
    /// The name of every variable. The fields come first.
    pub slot_names: Vec<String>,
}

/// The fields of a state.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Layout {
    /// `given` fields that the user supplies, then one memory field for each default.
    Fields { given: usize, defaults: Vec<Expr> },
    /// `state h...`, then one memory field for each default. Slot 0 holds one flat tuple: the items,
    /// then the memory. A default reads it with the memory fields that come before its own. Where a problem's
    /// constants are `lifted` into the state, they stand there instead, and are given with the items.
    Tuple { defaults: Vec<Expr>, lifted: usize },
}

/// `move result clauses`, with one result.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Move {
    /// Each is an [`Op::For`] or a condition.
    pub clauses: Vec<Expr>,
    pub result: Expr,
}

impl Rule {
    /// The number of fields, or `None` for a tuple of any length.
    pub fn arity(&self) -> Option<usize> {
        match &self.layout {
            Layout::Fields { given, defaults } => Some(given + defaults.len()),
            Layout::Tuple { .. } => None,
        }
    }

    /// The number of fields that the user gives, or `None` for a tuple of any length.
    pub fn given(&self) -> Option<usize> {
        match self.layout {
            Layout::Fields { given, .. } => Some(given),
            Layout::Tuple { .. } => None,
        }
    }

    pub fn has_one_field(&self) -> bool {
        self.arity() == Some(1)
    }

    pub fn has_memory(&self) -> bool {
        !self.defaults().is_empty()
    }

    /// How each memory field starts.
    pub fn defaults(&self) -> &[Expr] {
        let (Layout::Fields { defaults, .. } | Layout::Tuple { defaults, .. }) = &self.layout;
        defaults
    }

    /// How many memory fields follow the items of a tuple.
    pub fn tuple_memory(&self) -> usize {
        if self.given().is_none() { self.defaults().len() } else { 0 }
    }

    /// The names of the fields that follow the items of a flat tuple: its memory, or lifted constants.
    pub fn tail(&self) -> &[String] {
        match &self.layout {
            Layout::Tuple { defaults, lifted } => &self.slot_names[1..=defaults.len() + lifted],
            Layout::Fields { .. } => &[],
        }
    }

    /// A whole state without its memory.
    #[inline]
    pub fn given_part<'s>(&self, state: &'s [i64]) -> &'s [i64] {
        &state[..self.given().unwrap_or(state.len().saturating_sub(self.defaults().len()))]
    }

    /// Whether every state has a value, as shapes, kernels and theorems take for granted.
    pub fn is_unrestricted(&self) -> bool {
        self.goal.is_none() && self.valid.is_none()
    }

    /// Whether every memory field starts at a constant.
    pub fn has_fixed_defaults(&self) -> bool {
        self.defaults().iter().all(|each| each.as_int().is_some())
    }

    /// The memory fields whose defaults may be negative. No move makes a field so.
    pub fn signed_fields(&self) -> Vec<usize> {
        let Layout::Fields { given, defaults } = &self.layout else { return Vec::new() };
        let mut known = Intervals::unknown(self.slot_names.len());
        known.slots[..*given].fill(Interval::SIZES);
        (*given..).zip(defaults).for_each(|(slot, default)| known.slots[slot] = known.of(default));
        (*given..given + defaults.len()).filter(|&slot| known.slots[slot].low < 0).collect()
    }

    /// Whether both have the same states, moves and goal, whatever their names and comments.
    pub fn is_written_like(&self, other: &Self) -> bool {
        (&self.layout, &self.moves, &self.goal) == (&other.layout, &other.moves, &other.goal)
            && (&self.valid, self.draws) == (&other.valid, other.draws)
            && self.unordered.is_some() == other.unordered.is_some()
    }

    pub fn field_names(&self) -> &[String] {
        &self.slot_names[..self.arity().unwrap_or(1)]
    }

    /// The same, with the memory fields of a tuple, whose own variables no expression uses.
    pub fn declared_names(&self) -> &[String] {
        &self.slot_names[..self.arity().unwrap_or(1 + self.tail().len())]
    }

    /// The sum of the given fields.
    pub fn size(&self, state: &[i64]) -> i128 {
        self.given_part(state).iter().map(|&field| i128::from(field)).sum()
    }

    /// Every expression that the rule holds.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let moves = self.moves.iter().flat_map(|each| each.clauses.iter().chain([&each.result]));
        moves.chain(&self.goal).chain(&self.valid).chain(self.defaults())
    }

    /// Whether bounds are quick to work out. That takes twice as long for each nested loop.
    pub fn is_short(&self) -> bool {
        self.expressions().nth(256).is_none() && self.expressions().all(|expr| expr.height() <= 20)
    }

    /// Whether some move might leave more than one heap.
    pub fn may_split(&self) -> bool {
        self.moves.iter().any(|each| !self.leaves_one_heap_at_most(&each.result))
    }

    fn leaves_one_heap_at_most(&self, result: &Expr) -> bool {
        match (&result.op, &result.args[..]) {
            (Op::If, [_, yes, no]) => {
                self.leaves_one_heap_at_most(yes) && self.leaves_one_heap_at_most(no)
            }
            (Op::List, items) => items.len() <= 1,
            (Op::Const(Value::Seq(items)), _) => items.kind != Kind::List || items.len <= 1,
            (Op::Tuple, _) => true,
            // Heaps of several fields are tuples, so a flat sequence can only be one of them.
            _ => result.depth == Some(0) || (result.depth == Some(1) && !self.has_one_field()),
        }
    }

    /// `5`, `(3, 5)`, or `((3, 5), 0)` for a tuple and its memory.
    pub fn show_state(&self, state: &[i64]) -> String {
        match state {
            [only] if self.has_one_field() => only.to_string(),
            _ if self.tuple_memory() > 0 => {
                let items = self.given_part(state);
                format!("({}, {})", show_tuple(items), listed(&state[items.len()..]))
            }
            _ => show_tuple(state),
        }
    }
}

fn show_tuple(items: &[i64]) -> String {
    const LONGEST: usize = 20;
    match items.len() > LONGEST {
        true => format!("({}, …)", listed(&items[..LONGEST])),
        false => format!("({})", listed(items)),
    }
}
