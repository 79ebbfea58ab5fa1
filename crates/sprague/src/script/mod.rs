//! A problem as a script: what to read, which positions to judge, and what to print.
//!
//! A problem file is one, and `format` lowers the flags to one. `code` translates it, and
//! [`Interpreter`] runs it over any [`Source`] of input and any [`Judge`] of positions.

mod bounds;
mod drawing;
mod engine;
mod guess;
mod heaps;
mod input;
mod interpreter;
mod promises;
mod ranges;
mod resolve;
mod run;
mod shown;
mod spelling;
mod template;
mod tighten;

pub(crate) use bounds::Starts;
pub(crate) use drawing::Drawing;
pub(crate) use engine::{Engine, Judged};
pub(crate) use guess::InputStarts;
pub(crate) use heaps::{Heaps, Stretch};
pub(crate) use input::Input;
pub(crate) use interpreter::{Interpreter, Judge, Limits, Source};
pub(crate) use promises::is_kept;
pub(crate) use ranges::RangeLaw;
pub use run::{Run, RunOptions};
pub(crate) use spelling::Spelling;
pub(crate) use template::{Piece, Template};

use crate::rule::{Expr, Intervals, Op, Open, Rule, Slot};
use crate::solver::Prefer;
use crate::syntax::{Item, Span, Unary};

#[derive(Clone)]
pub(crate) struct Script {
    /// The game's rule, in which each constant that the script changes is a variable.
    pub rule: Rule,
    pub constants: Vec<Open>,
    /// The lists that are made from those, each as a variable and its value.
    pub derived: Vec<(Expr, Expr)>,
    pub statements: Vec<Statement>,
    /// Whether any winning move is a right answer.
    pub any_move: bool,
    pub files: Option<[String; 2]>,
    /// Sure bounds on its variables, for any legal input.
    pub known: Intervals,
    pub flags: Option<Flags>,
}

/// What a script that was lowered from flags has besides. Its programs do not trust the bounds.
#[derive(Clone)]
pub(crate) struct Flags {
    /// The characters that may stand between the numbers of a case.
    pub filler: String,
    /// The variable with the numbers of all heaps.
    pub numbers: Slot,
    /// Whether a case says how many heaps it has.
    pub counts_heaps: bool,
    pub starts: Starts,
}

#[derive(Clone)]
pub(crate) struct Statement {
    pub action: Action,
    pub span: Span,
}

#[derive(Clone)]
pub(crate) enum Action {
    Read(Vec<Read>),
    Require(Expr),
    /// A variable and its new value, which has the variable's type.
    Set(Slot, Expr),
    For(Loop),
    /// The constants keep their values from here up to the next positions.
    Prepare,
    Position(Box<Position>),
    Print(Print),
}

#[derive(Clone)]
pub(crate) struct Read {
    pub slot: Slot,
    pub item: Item<Expr>,
    /// Whether a list of tuples becomes one sequence of all their numbers.
    pub is_flat: bool,
}

#[derive(Clone)]
pub(crate) struct Loop {
    /// An [`Op::For`].
    pub clause: Expr,
    /// The words that end it. `until eof` has none.
    pub until: Option<Vec<String>>,
    pub body: Vec<Statement>,
}

#[derive(Clone)]
pub(crate) struct Print {
    pub text: Template,
    pub test: Option<Expr>,
    pub otherwise: Option<Template>,
}

#[derive(Clone)]
pub(crate) struct Position {
    pub heaps: Vec<Heaps>,
    pub results: Results,
    /// Those of the results that the script uses.
    pub used: Vec<Slot>,
    /// The move to show has the least of these. They use the results `heap`, `from`, `to` and `take`.
    pub keys: Vec<Expr>,
    /// The order among moves with equal keys, if the problem asks for any order.
    pub prefer: Option<Prefer>,
}

/// The variables that a position sets.
#[derive(Clone, Copy)]
pub(crate) struct Results {
    pub won: Slot,
    pub lost: Slot,
    pub drawn: Slot,
    pub grundy: Slot,
    pub length: Slot,
    pub heaps: Slot,
    pub heap: Slot,
    /// A number for one field, or else all the fields.
    pub from: Slot,
    /// A number if every move leaves just that, or else the fields of all that is left.
    pub to: Slot,
    pub take: Slot,
    /// `len(winning)`.
    pub count: Slot,
    /// `winning` is the entries of `columns` at the places that `order` lists.
    pub order: Slot,
    pub columns: [Slot; 4],
}

impl Results {
    pub fn of_move(&self) -> [Slot; 4] {
        [self.heap, self.from, self.to, self.take]
    }

    /// The types of `heap`, `from`, `to` and `take`.
    pub fn move_depths(rule: &Rule) -> [u8; 4] {
        let has_one_field = rule.has_one_field();
        [0, (!has_one_field).into(), (!has_one_field || rule.may_split()).into(), 0]
    }
}

impl Position {
    pub fn uses(&self, slot: Slot) -> bool {
        self.used.contains(&slot)
    }

    pub fn shows_move(&self) -> bool {
        self.results.of_move().into_iter().any(|slot| self.uses(slot))
    }

    /// Whether it needs every winning move.
    pub fn lists_moves(&self) -> bool {
        self.uses(self.results.order) || self.uses(self.results.count)
    }

    pub fn needs_moves(&self) -> bool {
        self.shows_move() || self.lists_moves()
    }

    /// Whether the preferred move is in the first of equal heaps, or else in the last. `None` if
    /// it may be in any.
    pub fn prefers_first_copy(&self) -> Option<bool> {
        let heap = self.results.heap;
        match self.keys.iter().find(|key| key.uses(heap)) {
            None => Some(true),
            Some(key) if key.is_var(heap) => Some(true),
            Some(key) => {
                (key.op == Op::Unary(Unary::Negate) && key.args[0].is_var(heap)).then_some(false)
            }
        }
    }
}

impl Statement {
    /// Its own expressions, without those of a loop's body and the keys of a position.
    pub fn expressions(&self) -> Vec<&Expr> {
        match &self.action {
            Action::Read(reads) => reads.iter().flat_map(|read| read.item.expressions()).collect(),
            Action::Require(value) | Action::Set(_, value) => vec![value],
            Action::For(each) => vec![&each.clause],
            Action::Prepare => Vec::new(),
            Action::Position(position) => {
                position.heaps.iter().flat_map(Heaps::expressions).collect()
            }
            Action::Print(Print { text, test, otherwise }) => text
                .values()
                .chain(test)
                .chain(otherwise.iter().flat_map(Template::values))
                .collect(),
        }
    }

    /// The variables that it reads or sets itself.
    pub fn assigned(&self) -> Vec<Slot> {
        match &self.action {
            Action::Read(reads) => reads.iter().map(|read| read.slot).collect(),
            Action::Set(slot, _) => vec![*slot],
            Action::For(Loop { clause: Expr { op: Op::For(pattern), .. }, .. }) => pattern.slots(),
            _ => Vec::new(),
        }
    }
}

/// Every statement at any depth, in the order of the text.
pub(crate) fn flattened(statements: &[Statement]) -> Vec<&Statement> {
    let mut all = Vec::new();
    for statement in statements {
        all.push(statement);
        if let Action::For(each) = &statement.action {
            all.extend(flattened(&each.body));
        }
    }
    all
}

impl Script {
    pub fn positions(&self) -> impl Iterator<Item = &Position> {
        flattened(&self.statements).into_iter().filter_map(|statement| match &statement.action {
            Action::Position(position) => Some(&**position),
            _ => None,
        })
    }

    /// Whether one of its statements has surely run whenever a position is judged. A loop may make no turn.
    pub fn precedes_positions(&self, statement: &Statement) -> bool {
        fn precedes(statement: &Statement, block: &[Statement]) -> bool {
            let mut before = block.iter().take_while(|it| !std::ptr::eq(*it, statement));
            before.all(|it| match &it.action {
                Action::Position(_) => false,
                Action::For(each) => precedes(statement, &each.body),
                _ => true,
            })
        }
        precedes(statement, &self.statements)
    }

    /// The constants on which the game itself depends.
    pub fn rule_constants(&self) -> Vec<&Open> {
        let all = || self.rule.expressions().chain(self.derived.iter().map(|(_, value)| value));
        self.constants.iter().filter(|open| all().any(|expr| expr.uses(open.slot))).collect()
    }

    /// `slots`, and every variable that `set` and `for` make them from.
    pub fn sources_of(&self, mut slots: Vec<Slot>) -> Vec<Slot> {
        let mut all = flattened(&self.statements);
        all.retain(|statement| matches!(statement.action, Action::Set(..) | Action::For(_)));
        while let Some(place) =
            all.iter().position(|it| it.assigned().iter().any(|slot| slots.contains(slot)))
        {
            slots.extend(
                all.swap_remove(place).expressions().into_iter().flat_map(Expr::free_slots),
            );
        }
        slots
    }

    pub fn rule_varies(&self) -> bool {
        !self.rule_constants().is_empty()
    }

    /// Notes what each position has to work out, places [`Action::Prepare`], and finds the bounds.
    pub fn complete(mut self) -> Self {
        let all = flattened(&self.statements);
        let exprs = all.iter().flat_map(|statement| statement.expressions());
        let keys = self.positions().flat_map(|position| &position.keys);
        let mut used: Vec<Slot> = exprs.flat_map(Expr::free_slots).collect();
        let own = Vec::from_iter(self.positions().flat_map(|it| it.results.of_move()));
        used.extend(keys.flat_map(Expr::free_slots).filter(|slot| !own.contains(slot)));
        let constants = Vec::from_iter(self.rule_constants().iter().map(|open| open.slot));
        self.statements = prepared(self.statements, &constants, &used, &mut false);
        self.known = bounds::of_variables(&self);
        self
    }
}

/// Prepares as seldom as it can: outside every loop that changes no constant.
fn prepared(
    old: Vec<Statement>,
    constants: &[Slot],
    used: &[Slot],
    is_ready: &mut bool,
) -> Vec<Statement> {
    let mut new = Vec::new();
    for mut statement in old {
        let all = flattened(std::slice::from_ref(&statement));
        let changes = all.iter().flat_map(|it| it.assigned()).any(|slot| constants.contains(&slot));
        let judges = all.iter().any(|it| matches!(it.action, Action::Position(_)));
        if judges && !changes && !std::mem::replace(is_ready, true) {
            new.push(Statement { action: Action::Prepare, span: statement.span });
        }
        *is_ready &= !changes;
        match &mut statement.action {
            Action::For(each) => {
                let body = std::mem::take(&mut each.body);
                each.body = prepared(body, constants, used, &mut is_ready.clone());
            }
            Action::Position(position) => position.used = used.to_vec(),
            _ => {}
        }
        new.push(statement);
    }
    new
}
