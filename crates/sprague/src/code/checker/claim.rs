//! What the numbers of an output say of the move, by their places in the answer to a won position.

use super::printable;
use crate::code::writer::{SketchWriter, put};
use crate::error::{Error, Result};
use crate::message::say;
use crate::rule::{Expr, Function, Op, Terms};
use crate::script::{
    Action, Piece, Position, Print, Results, Script, Starts, Statement, flattened,
};

/// The sketch's lists of what the output may mean by `to`, and by the stones that are left.
pub(super) const SHOWN: &str = "claimed_sizes";
pub(super) const KEPT: &str = "claimed_stones";

/// A part of a move that an output can give away.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Take,
    /// All of `to`.
    To,
    /// One number of the list `to`.
    Field(usize),
}

/// What one value of the template tells.
enum Clue<'a> {
    /// It depends on the heap alone, and so rules out the others.
    Heap(&'a Expr),
    /// It is `rest` plus `factor` times a number of the move.
    Number { part: Part, factor: i64, rest: Expr },
    /// It is the list `to`.
    List,
    /// It is a list with the number `to` at the place `at`, and as long as `list`.
    Within { list: &'a Expr, at: &'a Expr },
}

/// A clue, and where it stands.
struct Placed<'a> {
    clue: Clue<'a>,
    /// Before it come so many numbers, and these lists.
    numbers: usize,
    lists: Vec<&'a Expr>,
    /// Whether the text before it ends in an odd number of dashes.
    is_negated: bool,
}

pub(in crate::code) struct Claim<'a> {
    pub(super) script: &'a Script,
    pub(super) starts: &'a Starts,
    pub(super) results: Results,
    /// What a won position prints.
    pub(super) won: Vec<&'a Piece>,
    pub(super) least_parts: i64,
    clues: Vec<Placed<'a>>,
}

/// The `print`s that a block goes on with.
pub(super) fn prints(later: &[Statement]) -> impl Iterator<Item = &Print> {
    later.iter().map_while(|statement| {
        if let Action::Print(print) = &statement.action { Some(print) } else { None }
    })
}

/// The position that shows a move, and the statements after it in its block.
fn answers(block: &[Statement]) -> Vec<(&Position, &[Statement])> {
    let found = block.iter().enumerate().map(|(place, statement)| match &statement.action {
        Action::Position(position) if position.needs_moves() => {
            vec![(&**position, &block[place + 1..])]
        }
        Action::For(each) => answers(&each.body),
        _ => Vec::new(),
    });
    found.flatten().collect()
}

impl<'a> Claim<'a> {
    /// `None` if no move is shown.
    pub fn of(script: &'a Script, starts: &'a Starts) -> Result<Option<Self>> {
        let refusal = || Error::fixed_limit(say::answer_beyond_checker());
        let (position, later) = match answers(&script.statements)[..] {
            [] => return Ok(None),
            [only] if !only.0.lists_moves() => only,
            _ => return Err(refusal()),
        };
        let (results, mut won) = (position.results, Vec::new());
        for print in prints(later) {
            let text = match &print.test {
                None => Some(&print.text),
                Some(test) if test.is_var(results.won) => Some(&print.text),
                Some(test) if test.is_var(results.lost) || test.is_var(results.drawn) => {
                    print.otherwise.as_ref()
                }
                Some(_) => return Err(refusal()),
            };
            won.extend(text.into_iter().flat_map(|text| &text.0));
        }
        let shows_move = |statement: &&Statement| {
            statement
                .expressions()
                .iter()
                .any(|expr| results.of_move().iter().any(|&slot| expr.uses(slot)))
        };
        let shown = later[..prints(later).count()].iter().filter(shows_move).count();
        if flattened(&script.statements).into_iter().filter(shows_move).count() > shown {
            return Err(refusal());
        }
        let least_parts = printable::least_parts(script)?;
        Ok(Some(Self { script, starts, results, won, least_parts, clues: Vec::new() }.with_clues()))
    }

    pub(super) fn shows(&self, slot: usize) -> bool {
        self.values().any(|value| value.uses(slot))
    }

    fn values(&self) -> impl Iterator<Item = &'a Expr> {
        self.won
            .iter()
            .filter_map(|piece| if let Piece::Value(value) = piece { Some(value) } else { None })
    }

    /// Follows the answer for as long as the place of each number is sure.
    fn with_clues(self) -> Self {
        let (pieces, mut numbers, mut lists, mut dashes) = (self.won.clone(), 0, Vec::new(), 0);
        let mut claim = self;
        for (at, piece) in pieces.iter().enumerate() {
            if pieces.get(at + 1).is_some_and(|next| run_together(piece, next)) {
                break;
            }
            let value = match piece {
                Piece::Value(value) => value,
                Piece::Text(text) => {
                    let runs = text.split(|c: char| !c.is_ascii_digit());
                    numbers += runs.filter(|digits| !digits.is_empty()).count();
                    dashes = text.len() - text.trim_end_matches('-').len();
                    continue;
                }
            };
            if let Some(clue) = claim.clue(value) {
                let is_negated = dashes % 2 == 1;
                claim.clues.push(Placed { clue, numbers, lists: lists.clone(), is_negated });
            }
            match claim.as_long_as(value) {
                _ if value.is_number() => numbers += 1,
                // An empty list would join the dashes before it to those after it.
                Some(list) if dashes == 0 => lists.push(list),
                _ => break,
            }
        }
        claim
    }

    fn uses_option(&self, expr: &Expr) -> bool {
        expr.uses(self.results.take) || expr.uses(self.results.to)
    }

    fn uses_move(&self, expr: &Expr) -> bool {
        let Results { heap, from, .. } = self.results;
        self.uses_option(expr) || expr.uses(heap) || expr.uses(from)
    }

    /// A list as long as `list` whatever the move, and whose length costs nothing.
    fn as_long_as(&self, list: &'a Expr) -> Option<&'a Expr> {
        match &list.op {
            Op::Call(Function::Put) => self.as_long_as(&list.args[0]),
            Op::Var(_) | Op::Const(_) if !self.uses_option(list) => Some(list),
            _ => None,
        }
    }

    fn clue(&self, value: &'a Expr) -> Option<Clue<'a>> {
        let Results { take, to, .. } = self.results;
        match (&value.op, &value.args[..]) {
            _ if value.is_number() => {}
            (Op::Var(slot), _) if *slot == to => return Some(Clue::List),
            (Op::Call(Function::Put), [list, at, item])
                if item.is_var(to) && !self.uses_option(at) =>
            {
                return Some(Clue::Within { list: self.as_long_as(list)?, at });
            }
            _ => return None,
        }
        if !self.uses_option(value) {
            return self.uses_move(value).then_some(Clue::Heap(value));
        }
        let mut rest = Terms::of(value);
        let moving = rest.multiples().map(|(term, _)| term).filter(|term| self.uses_option(term));
        let [term] = &Vec::from_iter(moving.cloned())[..] else { return None };
        let factor = rest.remove(term);
        let part = match (&term.op, &term.args[..]) {
            _ if term.is_var(take) => Part::Take,
            _ if term.is_var(to) => Part::To,
            (Op::Index, [list, place]) if list.is_var(to) => {
                Part::Field(place.as_int()?.try_into().ok()?)
            }
            _ => return None,
        };
        Some(Clue::Number { part, factor: factor.try_into().ok()?, rest: rest.to_expr()? })
    }

    pub(super) fn tells(&self, wanted: Part) -> bool {
        self.clues.iter().any(|placed| match placed.clue {
            Clue::Heap(_) => false,
            Clue::Number { part, .. } => part == wanted,
            Clue::List | Clue::Within { .. } => wanted == Part::To,
        })
    }

    pub(super) fn tells_heap(&self) -> bool {
        let is_place = |value| Terms::of(value).split(self.results.heap);
        self.clues.iter().any(|placed| {
            matches!(placed.clue, Clue::Heap(value) if is_place(value).is_some_and(|(by, _)| by != 0))
        })
    }

    /// Whether all winning moves print equally many tokens.
    pub(super) fn has_fixed_length(&self) -> bool {
        let mut lists = self.values().filter(|value| !value.is_number());
        lists.all(|list| !self.uses_move(list) || self.as_long_as(list).is_some())
    }

    /// The pieces that are the same for every move, and may take long to work out or to match.
    pub(super) fn costly_pieces(&self) -> Vec<usize> {
        let is_costly =
            |value: &Expr| !self.uses_move(value) && (!value.is_number() || !value.args.is_empty());
        let pieces = self.won.iter().enumerate();
        let costly = pieces.filter(|(_, piece)| matches!(piece, Piece::Value(v) if is_costly(v)));
        costly.map(|(number, _)| number).collect()
    }

    /// Passes over a heap that the output does not mean, and else sets [`SHOWN`] and [`KEPT`].
    pub(super) fn read(&self, w: &mut SketchWriter, size: &str, state: &str) -> Result<()> {
        let (mut shown, mut kept, mut list) = (Vec::new(), Vec::new(), None);
        for Placed { clue, numbers, lists, is_negated } in &self.clues {
            let mut place =
                if *numbers > 0 { format!("place + {numbers}") } else { "place".into() };
            for list in lists {
                place += &format!(" + len({})", w.list(list)?);
            }
            let number = format!("{}number_at({place})", if *is_negated { "-" } else { "" });
            match clue {
                Clue::Heap(value) => {
                    put!(w, "if {number} != ({}):\n    continue", w.number(value)?)
                }
                Clue::Number { part, factor, rest } => {
                    let meant = match (factor, rest.as_int(), w.number(rest)?) {
                        (1, Some(0), _) => number,
                        (.., rest) => {
                            format!("steps_to({rest}, wrapping_add({rest}, {factor}), {number})")
                        }
                    };
                    match part {
                        Part::Take => kept.push(format!("wrapping_add({size}, -({meant}))")),
                        _ => shown.push(meant),
                    }
                }
                Clue::Within { list, at } => {
                    let at = format!("floor_mod({}, len({}))", w.number(at)?, w.list(list)?);
                    shown.push(format!("abs(number_at({place} + {at}))"));
                }
                Clue::List => list = Some(format!("sizes_at({place}, {})", self.width(w, state))),
            }
        }
        // A heap of size 0 may go unshown.
        shown.extend(w.rule.may_split().then(|| "0".to_owned()));
        let shown = format!("[{}]", shown.join(", "));
        let shown = list.map_or(shown.clone(), |list| format!("joined({list}, {shown})"));
        put!(w, "{SHOWN} = {shown}\n{KEPT} = [{}]", kept.join(", "));
        Ok(())
    }
}

fn run_together(first: &Piece, second: &Piece) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    !matches!(first, Piece::Text(text) if !text.ends_with(is_digit))
        && !matches!(second, Piece::Text(text) if !text.starts_with(is_digit))
}
