//! A problem file's statements to a script: names, types, and what each position sets.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Action, Heaps, Loop, Piece, Position, Print, Read, Results, Script, Statement, Template,
};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::message::say;
use crate::rule::{Expr, Function, Given, Intervals, Kind, Op, Resolver, Slot, Symbolic, Value};
use crate::solver::Prefer;
use crate::syntax::{
    self, Binary, Form, Instruction, Name, Node, Span, Target, Unary, instructions,
};

const RESULTS: [&str; 11] =
    ["won", "lost", "drawn", "grundy", "length", "heaps", "heap", "from", "to", "take", "winning"];

/// The types that a reading found wrong, by the place where a variable or a constant is first named.
/// Each says whether it is final, or rests only on an empty sequence.
type Hints = FxHashMap<u32, (Option<u8>, bool)>;

impl Script {
    /// The script of a problem file.
    pub fn of_file(game: &Game, meter: &Meter) -> Result<Self> {
        let (sources, statements) = game.statements()?;
        let all = instructions(&statements);
        if all.is_empty() {
            return Err(Error::input(say::no_problem()).with_help(say::add_a_problem()));
        }
        let assigned = Vec::from_iter(all.iter().flat_map(|(each, _)| each.assigned()));
        let constants = statements.iter().filter_map(|(statement, _)| statement.constant());
        let changed = Vec::from_iter(
            constants
                .map(|(name, _)| name)
                .filter(|name| assigned.iter().any(|(other, _)| other.text == name.text)),
        );
        // A variable's type may show only after its first use. Each one is corrected at most three times.
        let mut hints = Hints::default();
        loop {
            let opening =
                |name: &&Name| (name.text.clone(), hints.get(&name.span.start).map(|hint| hint.0));
            let open = changed.iter().map(opening).collect();
            let mut resolver = Symbolic::resolver(sources.clone(), meter);
            resolver.resolve(&statements, &Given { open, names_derived: true, ..game.given() })?;
            resolver.rule.misere = game.is_misere();
            if resolver.rule.unset.is_some() {
                game.settled()?;
            }
            let mut reader = Reader::new(resolver, &changed, hints.clone());
            let script = reader.file(&statements, &all);
            if reader.hints == hints {
                return script.map(Self::complete);
            }
            hints = reader.hints;
        }
    }
}

/// A name that the file reads or sets.
#[derive(Clone, Copy)]
struct Variable {
    slot: Slot,
    depth: Option<u8>,
    /// Where it is first named, which is its key among the hints.
    place: u32,
    /// The loop that it was first named in, as the number of loops that had started by then.
    born: usize,
    /// Whether its type so far rests only on an empty sequence, or on a constant's own value.
    is_tentative: bool,
    is_constant: bool,
}

struct Reader<'r, 'm> {
    resolver: Resolver<'m>,
    hints: Hints,
    variables: FxHashMap<String, Variable>,
    /// The constants that surely have a value from the script by now, and those that may have.
    surely_set: FxHashSet<Slot>,
    maybe_set: FxHashSet<Slot>,
    /// Those that are used before that.
    used_early: FxHashSet<Slot>,
    /// How many loops have started, and how many had when the innermost open one did.
    loops: usize,
    innermost: usize,
    keys: Option<&'r [Node]>,
    /// The results that are in reach.
    results: Option<Results>,
}

impl<'r, 'm> Reader<'r, 'm> {
    fn new(mut resolver: Resolver<'m>, changed: &[&Name], hints: Hints) -> Self {
        // A script may use a derived list before the constants are all read.
        for (variable, value) in resolver.derived.clone().iter().rev() {
            let Op::Var(slot) = variable.op else { continue };
            resolver.symbols.iter_mut().for_each(|(_, expr)| *expr = expr.replacing(slot, value));
        }
        let constant = |(open, name): (&crate::rule::Open, &&Name)| {
            let (slot, depth, place) = (open.slot, open.depth, name.span.start);
            let is_tentative = !hints.get(&place).is_some_and(|hint| hint.1);
            (
                open.name.clone(),
                Variable { slot, depth, place, born: 0, is_tentative, is_constant: true },
            )
        };
        Self {
            variables: resolver.open.iter().zip(changed).map(constant).collect(),
            resolver,
            hints,
            surely_set: FxHashSet::default(),
            maybe_set: FxHashSet::default(),
            used_early: FxHashSet::default(),
            loops: 0,
            innermost: 0,
            keys: None,
            results: None,
        }
    }

    fn file(
        &mut self,
        statements: &'r [(syntax::Statement, Span)],
        all: &[(&'r Instruction, Span)],
    ) -> Result<Script> {
        let mut files = None;
        for (instruction, span) in all {
            let repeated = match instruction {
                Instruction::Prefer(keys) => self.keys.replace(keys).map(|_| "prefer"),
                Instruction::Files(names) => files.replace(names.clone()).map(|_| "files"),
                _ => None,
            };
            if let Some(word) = repeated {
                return Err(self.resolver.error(*span, say::said_twice(word)));
            }
        }
        let mut body = Vec::new();
        for (statement, span) in statements {
            if let syntax::Statement::Problem(instruction) = statement {
                self.instruction(instruction, *span, &mut body)?;
            }
        }
        let has = |test: fn(&Instruction) -> bool| all.iter().any(|(each, _)| test(each));
        let parts = [
            ("position", has(|each| matches!(each, Instruction::Position { .. }))),
            ("print", has(|each| matches!(each, Instruction::Print { .. }))),
        ];
        if let Some((word, _)) = parts.into_iter().find(|(_, is_there)| !is_there) {
            return Err(self.resolver.error(all[all.len() - 1].1, say::problem_without(word)));
        }
        body.splice(..0, self.initial_values());
        Ok(Script {
            rule: self.resolver.rule.clone(),
            constants: self.resolver.open.clone(),
            derived: self.resolver.derived.clone(),
            statements: body,
            any_move: self.keys.is_some_and(<[_]>::is_empty),
            files,
            known: Intervals::unknown(0),
            flags: None,
        })
    }

    /// Gives the constants that are used before they are read their values from the rule's text.
    fn initial_values(&mut self) -> Vec<Statement> {
        let mut statements = Vec::new();
        for open in self.resolver.open.iter().rev() {
            let Some(value) =
                open.initial.as_ref().filter(|_| self.used_early.contains(&open.slot))
            else {
                continue;
            };
            let value = self.resolver.derived.iter().rfold(value.clone(), |value, (name, list)| {
                name.free_slots().into_iter().fold(value, |value, slot| value.replacing(slot, list))
            });
            self.used_early.extend(value.free_slots());
            let (span, value) = (value.span, typed(value, open.depth));
            statements.insert(0, Statement { action: Action::Set(open.slot, value), span });
        }
        statements
    }

    fn instruction(
        &mut self,
        instruction: &Instruction,
        span: Span,
        out: &mut Vec<Statement>,
    ) -> Result<()> {
        let action = match instruction {
            Instruction::Read(items) => {
                let mut reads = Vec::new();
                for item in items {
                    let item = item.try_map(&mut |node| self.bound(node))?;
                    let slot = self.assign(&item.name, Some(item.depth()), false).slot;
                    reads.push(Read { slot, item, is_flat: false });
                }
                Action::Read(reads)
            }
            Instruction::Require(node) => Action::Require(self.expression(node)?),
            Instruction::Set(name, node) => {
                let value = self.expression(node)?;
                self.set(name, value)
            }
            Instruction::For { target, items, until, body } => {
                Action::For(self.repetition(target, items, until.clone(), body)?)
            }
            Instruction::Position { results, clauses } => {
                Action::Position(Box::new(self.position(results, clauses, span)?))
            }
            Instruction::Print { text, test, otherwise, ends_line } => {
                let mut template = |pieces: &Vec<_>| {
                    let mut template =
                        Template::resolve(pieces, &mut |node| self.expression(node))?;
                    if *ends_line {
                        template.push(Piece::Text("\n".into()));
                    }
                    Ok::<_, Error>(template)
                };
                let (text, otherwise) =
                    (template(text)?, otherwise.as_ref().map(template).transpose()?);
                let test = test.as_ref().map(|node| self.expression(node)).transpose()?;
                Action::Print(Print { text, test, otherwise })
            }
            Instruction::Prefer(_) | Instruction::Files(_) => return Ok(()),
        };
        out.push(Statement { action, span });
        Ok(())
    }

    fn set(&mut self, name: &Name, value: Expr) -> Action {
        // A list that has only been empty so far takes the type of what is joined to it.
        let growing = self.variables.get(&name.text).filter(|old| old.is_tentative);
        let telling = match (&value.op, &value.args[..], growing) {
            (Op::Binary(Binary::Add), [own, more] | [more, own], Some(old))
                if own.is_var(old.slot) && more.depth > Some(0) =>
            {
                more
            }
            _ => &value,
        };
        let variable = self.assign(name, likely_depth(telling), is_empty(&value));
        Action::Set(variable.slot, typed(value, variable.depth))
    }

    /// The variable that takes a value of this type.
    fn assign(&mut self, name: &Name, depth: Option<u8>, is_empty: bool) -> Variable {
        if let Some(old) = self.variables.get_mut(&name.text) {
            let fits = old.depth == depth || (is_empty && old.depth > Some(0));
            // A use higher up in the loop sees this value in the next turn.
            let is_carried = old.is_constant || old.born < self.innermost;
            let is_final = self.hints.get(&old.place).is_some_and(|hint| hint.1);
            let is_untyped = old.depth.is_none() && is_final;
            if fits || is_untyped || is_carried || old.is_tentative {
                if !fits && !is_untyped {
                    let is_first = old.is_tentative && !is_final;
                    self.hints
                        .insert(old.place, (depth.filter(|_| is_first), !(is_first && is_empty)));
                    old.depth = depth;
                }
                old.is_tentative &= is_empty;
                self.surely_set.insert(old.slot);
                self.maybe_set.insert(old.slot);
                return *old;
            }
        }
        let (slot, place) = (self.resolver.new_slot(&name.text), name.span.start);
        let depth = self.hints.get(&place).map_or(depth, |hint| hint.0);
        self.resolver.scope.push((slot, depth));
        let variable = Variable {
            slot,
            depth,
            place,
            born: self.loops,
            is_tentative: is_empty,
            is_constant: false,
        };
        self.variables.insert(name.text.clone(), variable);
        variable
    }

    fn repetition(
        &mut self,
        target: &Target,
        items: &Node,
        until: Option<Vec<String>>,
        instructions: &[(Instruction, Span)],
    ) -> Result<Loop> {
        let (items, outer_scope) = (self.expression(items)?, self.resolver.scope.len());
        let pattern = self.resolver.pattern_for(target, &items);
        let bound = self.resolver.scope.split_off(outer_scope);
        let outer = (self.innermost, self.surely_set.clone(), self.results);
        let mut body = Vec::new();
        self.loops += 1;
        for (name, (slot, depth)) in target.names().into_iter().zip(bound) {
            let old = self.variables.get(&name.text);
            if old.is_some_and(|old| {
                old.is_constant || (old.born < self.innermost && old.depth == depth)
            }) {
                let action = self.set(name, Expr::var(slot, depth, name.span));
                body.push(Statement { action, span: name.span });
                continue;
            }
            self.resolver.scope.push((slot, depth));
            let (place, born) = (name.span.start, self.loops);
            let variable =
                Variable { slot, depth, place, born, is_tentative: false, is_constant: false };
            self.variables.insert(name.text.clone(), variable);
        }
        self.innermost = self.loops;
        let mut judges = false;
        for (inner, span) in instructions {
            inner
                .walk(*span, &mut |each, _| judges |= matches!(each, Instruction::Position { .. }));
        }
        // The results of one turn would be another position's in the next.
        if judges {
            self.hide_results();
        }
        for (inner, span) in instructions {
            self.instruction(inner, *span, &mut body)?;
        }
        if judges {
            self.hide_results();
        }
        (self.innermost, self.surely_set) = (outer.0, outer.1);
        let span = items.span;
        Ok(Loop { clause: Expr::new(Op::For(pattern), vec![items], span), until, body })
    }

    fn is_own(&self, name: &str) -> bool {
        self.variables.contains_key(name) || self.resolver.constant(name).is_some()
    }

    fn hide_results(&mut self) {
        if self.results.take().is_some() {
            let is_result = |(_, expr): &(String, Expr)| expr.span == Span::default();
            self.resolver
                .symbols
                .retain(|symbol| !(RESULTS.contains(&&*symbol.0) && is_result(symbol)));
        }
    }

    fn position(&mut self, results: &[Node], clauses: &[Node], span: Span) -> Result<Position> {
        results.iter().chain(clauses).try_for_each(|node| self.check_names(node, clauses))?;
        let (clauses, results) = self.resolver.under_clauses(clauses, results)?;
        let rule =
            self.resolver.rule.expressions().chain(self.resolver.derived.iter().map(|it| &it.1));
        let needed =
            Vec::from_iter(rule.chain(&clauses).chain(&results).flat_map(Expr::free_slots));
        self.note_uses(&needed, span)?;
        let heaps = Heaps::of(clauses, results, &mut self.resolver)?;
        self.hide_results();
        let results = self.declare_results();
        // The keys speak of the move, even where the file has names like those of its parts.
        let (outer, depths) =
            (self.resolver.scope.len(), Results::move_depths(&self.resolver.rule));
        self.resolver.scope.extend(results.of_move().into_iter().zip(depths.map(Some)));
        let keys = self.resolver.expressions(self.keys.unwrap_or_default())?;
        self.resolver.scope.truncate(outer);
        let (keys, prefer) = plainest_order(keys, &results, self.resolver.rule.has_one_field());
        Ok(Position { heaps, results, used: Vec::new(), keys, prefer })
    }

    fn declare_results(&mut self) -> Results {
        let rule = &self.resolver.rule;
        let (depths, has_one_field) = (Results::move_depths(rule), rule.has_one_field());
        let results = Results::declare(&mut self.resolver.rule);
        let var = |slot, depth| Expr::var(slot, Some(depth), Span::default());
        let place = self.resolver.new_slot("move");
        let column =
            |(slot, depth): (Slot, u8)| var(slot, depth + 1).with(Op::Index, var(place, 0));
        let entry = results.columns.into_iter().zip(depths).map(column).collect();
        let parts = vec![
            var(results.order, 1).bound_to(place),
            Expr::new(Op::Tuple, entry, Span::default()),
        ];
        let Results { won, lost, drawn, grundy, length, heaps, .. } = results;
        let values = [won, lost, drawn, grundy, length].map(|slot| var(slot, 0)).into_iter();
        let values = values.chain([var(heaps, 2 - u8::from(has_one_field))]);
        let values = values
            .chain(results.of_move().into_iter().zip(depths).map(|(slot, depth)| var(slot, depth)));
        let winning = Expr::new(Op::Comprehension(Kind::Tuple), parts, Span::default());
        for (name, value) in RESULTS.into_iter().zip(values.chain([winning])) {
            if !self.is_own(name) && self.resolver.symbols.iter().all(|(known, _)| known != name) {
                self.resolver.symbols.push((name.to_owned(), value));
            }
        }
        let numbers = [(results.from, depths[1]), (results.to, depths[2])];
        self.resolver.singletons.extend(numbers.iter().filter(|it| it.1 == 0).map(|it| it.0));
        *self.results.insert(results)
    }

    /// A count or a bound. On the way to `2**63 - 1` it may pass 64 bits.
    fn bound(&mut self, node: &Node) -> Result<Expr> {
        if let Some(number) = wide_constant(node).and_then(|number| number.try_into().ok()) {
            return Ok(Expr::int(number, node.span));
        }
        let bound = self.expression(node)?;
        if bound.depth > Some(0) {
            let text = self.resolver.rule.sources.quote(node.span);
            return Err(self.resolver.error(node.span, say::must_be_number(text)));
        }
        if bound.free_slots().is_empty() {
            crate::rule::Evaluator::new(&self.resolver.rule, self.resolver.meter()).int(&bound)?;
        }
        Ok(bound)
    }

    fn expression(&mut self, node: &Node) -> Result<Expr> {
        self.check_names(node, &[])?;
        let mut expr = self.resolver.expression(node)?;
        if let Some(results) = self.results {
            count_winning(&mut expr, &results);
            if self.resolver.rule.misere && expr.uses(results.grundy) {
                return Err(self.resolver.error(node.span, say::misere_without_grundy()));
            }
        }
        self.note_uses(&expr.free_slots(), node.span).map(|()| expr)
    }

    /// Explains the names that are known, but out of reach. `clauses` bind more.
    fn check_names(&self, node: &Node, clauses: &[Node]) -> Result<()> {
        fn walk<'n>(node: &'n Node, used: &mut Vec<(&'n str, Span)>, bound: &mut Vec<&'n str>) {
            match &node.form {
                Form::Name(name) => used.push((name, node.span)),
                Form::For(target) => bound.extend(target.names().iter().map(|it| &*it.text)),
                _ => {}
            }
            node.children.iter().for_each(|child| walk(child, used, bound));
        }
        let (mut used, mut bound) = (Vec::new(), Vec::new());
        clauses.iter().for_each(|clause| walk(clause, &mut Vec::new(), &mut bound));
        walk(node, &mut used, &mut bound);
        let is_symbol = |name: &str| self.resolver.symbols.iter().any(|(known, _)| known == name);
        used.retain(|(name, _)| !bound.contains(name) && !self.is_own(name) && !is_symbol(name));
        for (name, span) in used {
            if RESULTS.contains(&name) {
                let error = self.resolver.error(span, say::result_without_position(name));
                return Err(error.with_help(say::position_first()));
            }
            if self.resolver.rule.field_names().iter().any(|field| field == name) {
                let error = self.resolver.error(span, say::field_in_problem(name));
                return Err(error.with_help(say::read_it_first()));
            }
        }
        Ok(())
    }

    fn note_uses(&mut self, slots: &[Slot], span: Span) -> Result<()> {
        for open in &self.resolver.open {
            if !slots.contains(&open.slot) || self.surely_set.contains(&open.slot) {
                continue;
            }
            if open.initial.is_none() && !self.maybe_set.contains(&open.slot) {
                let error = self.resolver.error(span, say::constant_without_value(&open.name));
                return Err(error.with_help(say::read_it_first()));
            }
            self.used_early.insert(open.slot);
        }
        Ok(())
    }
}

impl Results {
    pub fn declare(rule: &mut crate::rule::Rule) -> Self {
        let mut slot = |name: &str| {
            rule.slot_names.push(name.to_owned());
            rule.slot_names.len() - 1
        };
        let [won, lost, drawn, grundy, length, heaps, heap, from, to, take, count] =
            RESULTS.map(&mut slot);
        let (order, columns) =
            (slot("order"), ["heap_of", "from_of", "to_of", "take_of"].map(slot));
        Self {
            won,
            lost,
            drawn,
            grundy,
            length,
            heaps,
            heap,
            from,
            to,
            take,
            count,
            order,
            columns,
        }
    }
}

/// Lets `len(winning)` list nothing.
fn count_winning(expr: &mut Expr, results: &Results) {
    match (&expr.op, &expr.args[..]) {
        (Op::Call(Function::Len), [Expr { op: Op::Comprehension(Kind::Tuple), args, .. }])
            if args[0].args[0].is_var(results.order) =>
        {
            *expr = Expr::var(results.count, Some(0), expr.span)
        }
        _ => expr.args.iter_mut().for_each(|arg| count_winning(arg, results)),
    }
}

/// The orders that the engine has are told by their keys, since it finds those moves much faster.
fn plainest_order(
    keys: Vec<Expr>,
    results: &Results,
    has_one_field: bool,
) -> (Vec<Expr>, Option<Prefer>) {
    let var = |slot| Expr::var(slot, Some(0), Span::default());
    let falling = |slot| Expr::new(Op::Unary(Unary::Negate), vec![var(slot)], Span::default());
    let largest =
        [falling(results.take), falling(results.from), var(results.heap), var(results.to)];
    let smallest = [var(results.take), var(results.heap), var(results.to)];
    match keys.len() {
        0 => (keys, None),
        count if largest.starts_with(&keys) && (has_one_field || count == 1) => {
            (Vec::new(), Some(Prefer::Largest))
        }
        2.. if smallest.starts_with(&keys) => (Vec::new(), Some(Prefer::Smallest)),
        _ => (keys, Some(Prefer::Largest)),
    }
}

fn is_empty(value: &Expr) -> bool {
    matches!(&value.op, Op::Const(Value::Seq(items)) if items.len == 0)
}

/// An empty sequence has the type of the variable that takes it.
fn typed(value: Expr, depth: Option<u8>) -> Expr {
    if is_empty(&value) { Expr { depth, ..value } } else { value }
}

/// In `rows + [row]` the type of `rows` may rest on its first value, `[]`.
fn likely_depth(value: &Expr) -> Option<u8> {
    match (&value.op, &value.args[..]) {
        _ if value.depth.is_some() => value.depth,
        (Op::Binary(Binary::Add), [a, b]) | (Op::If, [_, a, b]) => {
            let (a, b) = (likely_depth(a)?, likely_depth(b)?);
            (a.min(b) > 0).then_some(a.max(b))
        }
        _ => None,
    }
}

fn wide_constant(node: &Node) -> Option<i128> {
    let part = |place: usize| wide_constant(&node.children[place]);
    match node.form {
        Form::Number(number) => Some(number.into()),
        Form::Unary(Unary::Negate) => part(0)?.checked_neg(),
        Form::Binary(Binary::Add) => part(0)?.checked_add(part(1)?),
        Form::Binary(Binary::Subtract) => part(0)?.checked_sub(part(1)?),
        Form::Binary(Binary::Power) => part(0)?.checked_pow(part(1)?.try_into().ok()?),
        Form::Binary(Binary::ShiftLeft) => {
            part(0)?.checked_mul(2i128.checked_pow(part(1)?.try_into().ok()?)?)
        }
        _ => None,
    }
}
