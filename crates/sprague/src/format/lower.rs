//! The flags of a format, as the script that a problem file would give.

use super::{Bounds, Format, Piece, Problem, Step, Template, counts_heaps};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::message::say;
use crate::rule::{Expr, Function, Interval, Intervals, Op, Open, Rule, Slot};
use crate::script::{
    Action, Flags, Heaps, Loop, Position, Print, Read, Results, Script, Starts, Statement,
};
use crate::syntax::{Binary, Cell, Comparison, Entry, Item, Name, Promise, Span};

impl Script {
    /// The script of a problem file, or else the one that `format` stands for.
    pub fn of(game: &Game, format: &Format, meter: &Meter) -> Result<Self> {
        if !game.is_problem() {
            return Ok(Problem::new(game, format, meter)?.script());
        }
        match *format == Format::default().any_move(format.any_move) {
            true => Self::of_file(game, meter)
                .map(|script| Self { any_move: script.any_move || format.any_move, ..script }),
            false => Err(Error::input(say::flags_beside_file())),
        }
    }
}

fn int(number: i64) -> Expr {
    Expr::int(number, Span::default())
}

fn var(slot: Slot, depth: u8) -> Expr {
    Expr::var(slot, Some(depth), Span::default())
}

fn statement(action: Action) -> Statement {
    Statement { action, span: Span::default() }
}

struct Lowering<'p> {
    problem: &'p Problem,
    rule: Rule,
    /// One case.
    body: Vec<Statement>,
    /// The variables that have their values by now.
    read: Vec<Slot>,
    /// The bounds that could not be said when their numbers were read.
    pending: Vec<Expr>,
}

impl Problem {
    pub fn script(&self) -> Script {
        let (body, read, pending) = Default::default();
        let mut lowering = Lowering { problem: self, rule: self.rule.clone(), body, read, pending };
        lowering.read_case();
        lowering.answer();
        if let Some(bounds) = &self.cases {
            let (cases, number) = (lowering.slot("cases"), lowering.slot("number"));
            let clause = int(1).with(Op::Range, var(cases, 0)).bound_to(number);
            let body = std::mem::take(&mut lowering.body);
            let cell = lowering.cell(Some(bounds), 0, &var(cases, 0));
            lowering.read(cases, None, Entry::Cell(cell), Vec::new());
            lowering.body.push(statement(Action::For(Loop { clause, until: None, body })));
        }
        let open = |each: &super::Varied| Open {
            name: each.name.clone(),
            slot: each.slot,
            depth: Some(each.items.is_some().into()),
            initial: None,
        };
        let flags = Flags {
            filler: self.filler(),
            numbers: self.variables.heaps,
            counts_heaps: counts_heaps(&self.case, self.variables.count, self.variables.heaps),
            starts: self.starts(),
        };
        let script = Script {
            rule: lowering.rule,
            constants: self.varied.iter().map(open).collect(),
            derived: Vec::new(),
            statements: lowering.body,
            any_move: self.any_move,
            files: None,
            known: Intervals::unknown(0),
            flags: Some(flags),
        };
        script.complete()
    }

    /// Where a case has a word, any letters will do between its numbers.
    fn filler(&self) -> String {
        let texts = self.case.0.iter().filter_map(|piece| match piece {
            Piece::Text(text) => Some(text.as_str()),
            Piece::Value(_) => None,
        });
        let mut filler: String = texts.collect();
        if filler.contains(char::is_alphabetic) {
            filler.extend(('A'..='Z').chain('a'..='z'));
        }
        filler
    }

    fn starts(&self) -> Starts {
        let counts = self.heaps.as_ref().map(|heaps| heaps.hull);
        let most_heaps =
            if self.has_one_heap() { 1 } else { counts.unwrap_or(Interval::SIZES).high.max(2) };
        Starts {
            order: self.sorting.and_then(|sorting| Promise::named(sorting.name)),
            sizes: self.sizes.iter().map(|size| size.hull).collect(),
            counts,
            most_heaps,
            longest_range: 0,
            has_long_repeat: false,
            most_positions: self.cases.as_ref().map_or(1, |cases| cases.hull.high),
            gives_memory: false,
        }
    }
}

impl Lowering<'_> {
    fn slot(&mut self, name: &str) -> Slot {
        self.rule.slot_names.push(name.to_owned());
        self.rule.slot_names.len() - 1
    }

    fn set(&mut self, slot: Slot, value: Expr) {
        self.read.push(slot);
        self.body.push(statement(Action::Set(slot, value)));
    }

    fn read(
        &mut self,
        slot: Slot,
        count: Option<Expr>,
        entry: Entry<Expr>,
        promises: Vec<Promise>,
    ) {
        let (span, is_flat) = (Span::default(), matches!(entry, Entry::Tuple(_)));
        let name = Name { text: self.rule.slot_names[slot].clone(), span };
        let item = Item { name, count, entry, promises, total: None, span };
        self.read.push(slot);
        self.body.push(statement(Action::Read(vec![Read { slot, item, is_flat }])));
    }

    /// Bounds that are not given start at `least`. Those that use a later constant wait for it,
    /// and then speak of `value`.
    fn cell(&mut self, bounds: Option<&Bounds>, least: i64, value: &Expr) -> Cell<Expr> {
        let Some(bounds) = bounds else { return Cell::Number(int(least), int(i64::MAX)) };
        let slots = [bounds.first.free_slots(), bounds.last.free_slots()].concat();
        if slots.iter().all(|slot| self.read.contains(slot)) && !bounds.varies() {
            return Cell::Number(bounds.first.clone(), bounds.last.clone());
        }
        if slots.iter().all(|slot| self.read.contains(slot)) {
            let first = bounds.first.clone().with(Op::Call(Function::Max), int(bounds.least()));
            return Cell::Number(first, bounds.last.clone());
        }
        let range = bounds.first.clone().with(Op::Range, bounds.last.clone());
        if value.is_number() {
            self.pending.push(value.clone().compare(Comparison::In, range));
        } else {
            let each = self.slot("x");
            let parts =
                vec![value.clone().bound_to(each), var(each, 0).compare(Comparison::In, range)];
            let tests = Expr::new(Op::Comprehension(crate::rule::Kind::Made), parts, value.span);
            self.pending.push(Expr::new(Op::Call(Function::All), vec![tests], value.span));
        }
        Cell::Number(int(bounds.least()), int(bounds.most()))
    }

    /// Reads `slot` plus `offset`, or `factor` times `slot`.
    fn number(&mut self, slot: Slot, bounds: Option<&Bounds>, (factor, offset): (i64, i64)) {
        let cell = self.cell(bounds, 0, &var(slot, 0));
        let (Cell::Number(first, last), true) = (&cell, (factor, offset) != (1, 0)) else {
            return self.read(slot, None, Entry::Cell(cell), Vec::new());
        };
        let shifted = |end: &Expr| match end.as_int() {
            Some(end) => int(end.saturating_mul(factor).saturating_add(offset)),
            None => {
                end.clone().binary(Binary::Multiply, int(factor)).binary(Binary::Add, int(offset))
            }
        };
        let (cell, shown) = (Cell::Number(shifted(first), shifted(last)), self.slot("shown"));
        self.read(shown, None, Entry::Cell(cell), Vec::new());
        let value = match factor {
            1 => var(shown, 0).binary(Binary::Subtract, int(offset)),
            _ => var(shown, 0).binary(Binary::Divide, int(factor)),
        };
        self.set(slot, value);
    }

    fn read_case(&mut self) {
        let problem = self.problem;
        let (heaps, count, given) =
            (problem.variables.heaps, problem.variables.count, self.given());
        let varied = |slot: Slot| problem.varied.iter().find(|each| each.slot == slot);
        let (mut lengths, mut fields) = (Vec::new(), std::collections::BTreeMap::new());
        for step in &problem.reading {
            match step {
                Step::Number { slot, offset } => {
                    let bounds =
                        varied(*slot).map_or(problem.heaps.as_ref(), |each| Some(&each.values));
                    self.number(*slot, bounds, (1, *offset));
                }
                Step::Length(slot) if *slot == heaps => {
                    self.number(count, problem.heaps.as_ref(), (given, 0))
                }
                Step::Length(slot) => {
                    let length = self.slot(&format!("{}_length", self.rule.slot_names[*slot]));
                    self.number(length, varied(*slot).and_then(|each| each.items.as_ref()), (1, 0));
                    lengths.push((*slot, length));
                }
                Step::Items { slot, length } if let Some(each) = varied(*slot) => {
                    let read =
                        lengths.iter().rfind(|(of, _)| of == slot).map(|(_, it)| var(*it, 0));
                    let cell = self.cell(Some(&each.values), 0, &var(*slot, 1));
                    self.read(
                        *slot,
                        length.clone().or(read),
                        Entry::Cell(cell),
                        vec![Promise::Distinct],
                    );
                }
                Step::Items { .. } => self.read_heaps(),
                Step::Field { place, all } => {
                    let field = (place % given) as usize;
                    let slot = self.slot(&self.rule.slot_names[field].clone());
                    self.number(slot, problem.sizes.get(field), (1, 0));
                    fields.insert(*place, var(slot, 0));
                    if fields.len() as i64 == *all {
                        self.set(
                            heaps,
                            Expr::new(
                                Op::Tuple,
                                fields.values().cloned().collect(),
                                Span::default(),
                            ),
                        );
                    }
                }
                Step::Skip(numbers) => {
                    let (slot, any) =
                        (self.slot("unused"), Cell::Number(int(-i64::MAX), int(i64::MAX)));
                    let numbers = (numbers.as_int() != Some(1)).then(|| numbers.clone());
                    self.read(slot, numbers, Entry::Cell(any), Vec::new());
                }
            }
        }
        if !self.read.contains(&count) {
            let numbers = Expr::new(Op::Call(Function::Len), vec![var(heaps, 1)], Span::default());
            self.set(
                count,
                if given == 1 { numbers } else { numbers.binary(Binary::Divide, int(given)) },
            );
        }
        let pending = std::mem::take(&mut self.pending);
        self.body.extend(pending.into_iter().map(|test| statement(Action::Require(test))));
    }

    fn given(&self) -> i64 {
        self.rule.given().unwrap_or(1) as i64
    }

    fn read_heaps(&mut self) {
        let Problem { variables, sizes, heaps, sorting, .. } = self.problem;
        let (given, numbers) = (self.given(), var(variables.heaps, 1));
        let count = match heaps.as_ref().filter(|_| !self.read.contains(&variables.count)) {
            Some(fixed) => fixed.first.clone(),
            None => var(variables.count, 0),
        };
        let column = |place| {
            Expr::new(
                Op::Slice([true, false, true]),
                vec![numbers.clone(), int(place), int(given)],
                numbers.span,
            )
        };
        let mut cells =
            Vec::from_iter((0..given).map(|at| self.cell(sizes.get(at as usize), 0, &column(at))));
        let entry = if given == 1 { Entry::Cell(cells.remove(0)) } else { Entry::Tuple(cells) };
        let promises = Vec::from_iter(sorting.and_then(|sorting| Promise::named(sorting.name)));
        self.read(variables.heaps, Some(count), entry, promises);
    }

    fn answer(&mut self) {
        let Problem { variables, won, lost, drawn, prefer, .. } = self.problem;
        let numbers = var(variables.heaps, 1);
        let one = |state| vec![Heaps::Equal { state, times: None }];
        let heaps = match self.rule.given() {
            None => one(numbers),
            Some(1) => {
                let size = self.slot(&self.rule.slot_names[0].clone());
                vec![Heaps::Under(vec![numbers.bound_to(size)], one(var(size, 0)))]
            }
            Some(given) => {
                let place = self.slot("i");
                let start = var(place, 0).binary(Binary::Multiply, int(given as i64));
                let at = |field| {
                    if field == 0 {
                        start.clone()
                    } else {
                        start.clone().binary(Binary::Add, int(field))
                    }
                };
                let fields =
                    (0..given as i64).map(|field| numbers.clone().with(Op::Index, at(field)));
                let places = int(0)
                    .with(Op::Range, var(variables.count, 0).binary(Binary::Subtract, int(1)));
                let state = Expr::new(Op::Tuple, fields.collect(), Span::default());
                vec![Heaps::Under(vec![places.bound_to(place)], one(state))]
            }
        };
        let super::Variables { heap, from, take, to, .. } = *variables;
        let results = Results { heap, from, take, to, ..Results::declare(&mut self.rule) };
        let prefer = Some(*prefer).filter(|prefer| *prefer != Default::default());
        let position = Position { heaps, results, used: Vec::new(), keys: Vec::new(), prefer };
        let print = |text: &Template, slot, otherwise: Option<&Template>| {
            let (text, test) = (text.as_lines(), Some(var(slot, 0)));
            Action::Print(Print { text, test, otherwise: otherwise.map(Template::as_lines) })
        };
        let prints = match self.rule.draws {
            true => vec![
                print(won, results.won, None),
                print(lost, results.lost, None),
                print(drawn, results.drawn, None),
            ],
            false => vec![print(won, results.won, Some(lost))],
        };
        self.body.extend(
            [Action::Position(Box::new(position))].into_iter().chain(prints).map(statement),
        );
    }
}
