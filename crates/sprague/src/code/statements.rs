//! A script's statements, as the body of a program's `main`.

use super::reading::{Wariness, quoted};
use super::writer::{SketchWriter, open, put};
use crate::error::Result;
use crate::rule::{Expr, Op, Pattern, Slot};
use crate::script::{
    Action, Loop, Piece, Position, Print, Read, Script, Statement, Template, flattened,
};
use crate::syntax::{Binary, ENDLESS};

/// What a solution, a checker and a validator do differently.
pub(super) trait Role {
    /// The constants have their values for the positions that follow.
    fn prepare(&self, w: &mut SketchWriter) -> Result<()>;

    /// Gives how many of the `later` statements it has dealt with too.
    fn position(
        &self,
        w: &mut SketchWriter,
        position: &Position,
        later: &[Statement],
    ) -> Result<usize>;

    fn output(&self, w: &mut SketchWriter, text: &Template) -> Result<()>;

    /// Whether it needs the bounds and the requirements, and reads to the very end.
    fn checks_input(&self) -> bool {
        false
    }

    fn read(
        &self,
        w: &mut SketchWriter,
        name: &str,
        read: &Read,
        wariness: Wariness,
    ) -> Result<()> {
        w.read(name, read, wariness)
    }

    /// Gets each `require`, and each `read` after its items.
    fn check(&self, _: &mut SketchWriter, _: &Statement) -> Result<()> {
        Ok(())
    }
}

pub(super) struct Statements<'s> {
    script: &'s Script,
    role: &'s dyn Role,
    /// The variables that some statement uses.
    used: Vec<Slot>,
    /// For each index, its list and the line that builds it.
    builds: Vec<(Slot, String)>,
}

fn free_slots(statements: &[Statement], role: &dyn Role) -> Vec<Slot> {
    let all = flattened(statements);
    if role.checks_input() {
        return all
            .into_iter()
            .flat_map(Statement::expressions)
            .flat_map(Expr::free_slots)
            .collect();
    }
    let keys = all.iter().flat_map(|statement| match &statement.action {
        Action::Position(position) => &position.keys[..],
        _ => &[],
    });
    let needed = all.iter().filter(|statement| !matches!(statement.action, Action::Require(_)));
    let exprs = needed.flat_map(|statement| match &statement.action {
        Action::Read(reads) => reads.iter().flat_map(|read| read.item.sizes()).collect(),
        _ => statement.expressions(),
    });
    exprs.chain(keys).flat_map(Expr::free_slots).collect()
}

impl<'s> Statements<'s> {
    /// Writes all of them.
    pub fn write(w: &mut SketchWriter, script: &'s Script, role: &'s dyn Role) -> Result<()> {
        let mut used = free_slots(&script.statements, role);
        used.extend(script.rule_constants().iter().map(|open| open.slot));
        used.extend(script.flags.iter().map(|flags| flags.numbers));
        // An index that `main` asked for would be built too late.
        let indexes = w.indexes.take().unwrap_or_default();
        let builds =
            indexes.iter().flat_map(|index| index.list.free_slots().pop().zip(Some(index.build())));
        let this = Self { script, role, used, builds: builds.collect() };
        w.lines(&w.prologue.join("\n"));
        this.name_variables(w)?;
        this.block(w, &script.statements, &[])
    }

    /// Names those that outlive a turn of a loop.
    fn name_variables(&self, w: &mut SketchWriter) -> Result<()> {
        let all = flattened(&self.script.statements);
        let count =
            |slots: &[Slot], slot: Slot| slots.iter().filter(|&&other| other == slot).count();
        let assigned = Vec::from_iter(all.iter().flat_map(|statement| statement.assigned()));
        for statement in &all {
            let inside = match &statement.action {
                Action::For(each) => Some(free_slots(&each.body, self.role)),
                _ => None,
            };
            for slot in statement.assigned() {
                let is_local = inside.as_ref().is_some_and(|inside| {
                    count(inside, slot) == count(&self.used, slot) && count(&assigned, slot) == 1
                });
                if is_local || w.lasting.contains_key(&slot) {
                    continue;
                }
                let depth = self.depth_of(statement, slot).filter(|&depth| depth <= 2);
                let Some(depth) = depth else {
                    if self.used.contains(&slot) {
                        return Err(w.untranslatable(&Expr::var(slot, None, statement.span)));
                    }
                    continue;
                };
                let name = w.bind(slot, depth);
                w.lasting.insert(slot, name.clone());
                // A loop may have no turn.
                let leaves_loop = self.script.statements.iter().any(|outer| {
                    let Action::For(_) = outer.action else { return false };
                    let within = std::slice::from_ref(outer);
                    let is_first =
                        flattened(within).iter().any(|inner| std::ptr::eq(*inner, *statement));
                    is_first
                        && count(&free_slots(within, self.role), slot) < count(&self.used, slot)
                });
                if leaves_loop && self.script.flags.is_none() {
                    put!(w, "{name} = {}", ["0", "[]", "no_rows()"][usize::from(depth)]);
                }
            }
        }
        Ok(())
    }

    fn depth_of(&self, statement: &Statement, slot: Slot) -> Option<u8> {
        match &statement.action {
            Action::Read(reads) => reads
                .iter()
                .find(|read| read.slot == slot)
                .map(|read| read.item.depth() - u8::from(read.is_flat)),
            Action::Set(_, value) => value.depth,
            _ => {
                let mut depth = None;
                for expr in
                    flattened(&self.script.statements).iter().flat_map(|it| it.expressions())
                {
                    expr.walk(&mut |part| {
                        depth = part.depth.filter(|_| part.is_var(slot)).or(depth)
                    });
                }
                depth
            }
        }
    }

    fn block(
        &self,
        w: &mut SketchWriter,
        mut statements: &[Statement],
        stale: &[Slot],
    ) -> Result<()> {
        let mut stale = stale.to_vec();
        while let [statement, later @ ..] = statements {
            statements = later;
            // An index is built as seldom as it can be: outside every loop that leaves its list alone.
            let all = flattened(std::slice::from_ref(statement));
            let mut changed = Vec::from_iter(all.iter().flat_map(|inner| inner.assigned()));
            if all.iter().any(|inner| matches!(inner.action, Action::Prepare)) {
                changed.extend(self.script.derived.iter().flat_map(|(name, _)| name.free_slots()));
            }
            if all.iter().any(|inner| matches!(inner.action, Action::Position(_))) {
                for (slot, build) in &self.builds {
                    w.lines(if stale.contains(slot) && !changed.contains(slot) {
                        build
                    } else {
                        ""
                    });
                }
                stale.clear();
            }
            stale.extend(changed);
            match &statement.action {
                Action::Read(reads) => {
                    for read in reads {
                        let name = w.lasting[&read.slot].clone();
                        self.role.read(w, &name, read, self.wariness(read.slot))?;
                    }
                    self.role.check(w, statement)?;
                }
                Action::Set(slot, value) if self.used.contains(slot) => set(w, *slot, value)?,
                Action::Require(_) => self.role.check(w, statement)?,
                Action::Set(..) => {}
                Action::For(each) => self.repeat(w, statement, each, &stale)?,
                Action::Prepare => {
                    for (name, value) in &self.script.derived {
                        for slot in name.free_slots() {
                            set(w, slot, value)?;
                        }
                    }
                    self.role.prepare(w)?;
                }
                Action::Position(position) => {
                    statements = &later[self.role.position(w, position, later)?..]
                }
                Action::Print(print) => {
                    let other = later.first().and_then(|next| self.opposite(print, next));
                    statements = &later[usize::from(other.is_some())..];
                    write_print(w, self.role, print, other.or(print.otherwise.as_ref()))?;
                }
            }
        }
        Ok(())
    }

    /// The text of `next`, if it is printed exactly when `print` is not.
    fn opposite<'n>(&self, print: &Print, next: &'n Statement) -> Option<&'n Template> {
        let Action::Print(next @ Print { otherwise: None, .. }) = &next.action else { return None };
        let tests = [print.test.as_ref()?, next.test.as_ref()?];
        let are_both = |position: &Position| {
            [position.results.won, position.results.lost]
                .iter()
                .all(|&slot| tests.iter().any(|it| it.is_var(slot)))
        };
        (print.otherwise.is_none()
            && !self.script.rule.draws
            && self.script.positions().any(are_both))
        .then_some(&next.text)
    }

    fn wariness(&self, slot: Slot) -> Wariness {
        let counts = |statement: &&Statement| match &statement.action {
            Action::Read(reads) => {
                reads.iter().flat_map(|read| read.item.sizes()).any(|size| size.is_var(slot))
            }
            Action::For(each) => each.clause.uses(slot),
            _ => false,
        };
        let is_constant = self.script.constants.iter().any(|open| open.slot == slot);
        match self.script.flags {
            None => Wariness::Trusting,
            _ if !is_constant && flattened(&self.script.statements).iter().any(counts) => {
                Wariness::OfCounts
            }
            _ => Wariness::OfSizes,
        }
    }

    fn repeat(
        &self,
        w: &mut SketchWriter,
        statement: &Statement,
        each: &Loop,
        stale: &[Slot],
    ) -> Result<()> {
        let (items, assigned) = (
            &each.clause.args[0],
            Vec::from_iter(flattened(&each.body).iter().flat_map(|it| it.assigned())),
        );
        let at_end =
            each.until.as_ref().map(|words| format!("is_at_end({})", quoted(&words.join(" "))));
        let is_endless =
            each.clause.as_range_loop().is_some_and(|(.., last)| last.as_int() == Some(ENDLESS));
        // A loop that has had all its turns leaves its closing words, which a later `read` would meet.
        let is_last = self.script.statements.iter().rfind(|outer| {
            flattened(std::slice::from_ref(outer))
                .iter()
                .any(|it| matches!(it.action, Action::Read(_)))
        });
        let needs_flag = at_end.is_some()
            && !is_endless
            && (self.role.checks_input() || !is_last.is_some_and(|it| std::ptr::eq(it, statement)));
        let flag = needs_flag.then(|| w.local("has_ended", false) + "_test");
        flag.iter().for_each(|flag| put!(w, "{flag} = False"));
        w.scope(|w| {
            let Op::For(pattern) = &each.clause.op else { return Ok(()) };
            match (each.clause.as_range_loop(), &at_end) {
                (Some((slot, first, _)), Some(at_end)) if is_endless => {
                    let (first, turn) =
                        (w.operand(first)?, w.local(&w.rule.slot_names[slot], false));
                    let is_counted = self.used.contains(&slot);
                    w.lines(&if is_counted {
                        format!("{turn} = {first} - 1")
                    } else {
                        String::new()
                    });
                    open!(w, "while not {at_end}");
                    if is_counted {
                        put!(w, "{turn} += 1");
                        w.unpack(&each.clause, &Pattern::Slot(slot), turn)?;
                    }
                    return self.block(w, &each.body, stale);
                }
                // The loop goes through the items as they were at its start.
                (None, _)
                    if items.free_slots().iter().any(|slot| assigned.contains(slot))
                        || at_end.is_some() =>
                {
                    let depth = items.depth.ok_or_else(|| w.untranslatable(items))?;
                    let (value, copy, at) =
                        (w.sequence(items)?, w.local("items", depth), w.local("i", false));
                    put!(w, "{copy} = {value}");
                    open!(w, "for {at} in range(0, len({copy}))");
                    w.unpack(&each.clause, pattern, format!("{copy}[{at}]"))?;
                }
                _ => w.clauses(std::slice::from_ref(&each.clause))?,
            }
            let Some(at_end) = &at_end else { return self.block(w, &each.body, stale) };
            put!(w, "if {at_end}:");
            flag.iter().for_each(|flag| put!(w, "    {flag} = True"));
            put!(w, "    break");
            self.block(w, &each.body, stale)
        })?;
        if let Some((flag, at_end)) = flag.zip(at_end) {
            put!(w, "if not {flag}:\n    {at_end}");
        }
        Ok(())
    }
}

fn set(w: &mut SketchWriter, slot: Slot, value: &Expr) -> Result<()> {
    let name = w.lasting[&slot].clone();
    w.scope(|w| {
        match (&value.op, &value.args[..]) {
            (Op::Binary(Binary::Add), [old, more])
                if old.is_var(slot) && !more.uses(slot) && value.depth > Some(0) =>
            {
                return w.append_all(&name, more);
            }
            (Op::Const(_), _)
                if value.depth == Some(1) && value.items().is_some_and(|it| it.1.is_empty()) =>
            {
                put!(w, "{name} = []")
            }
            _ => put!(w, "{name} = {}", w.value(value)?),
        }
        Ok(())
    })
}

pub(super) fn write_print(
    w: &mut SketchWriter,
    role: &dyn Role,
    print: &Print,
    otherwise: Option<&Template>,
) -> Result<()> {
    let is_empty = |text: &&Template| text.0.is_empty();
    let Some(test) = &print.test else { return w.scope(|w| role.output(w, &print.text)) };
    w.scope(|w| {
        let heads = [format!("if {}", w.condition(test)?), "else".to_owned()];
        let texts = [Some(&print.text), otherwise.filter(|text| !is_empty(text))];
        heads.iter().zip(texts.into_iter().flatten()).try_for_each(|(head, text)| {
            w.scope(|w| {
                w.begin(head);
                w.lines(if is_empty(&text) { "pass" } else { "" });
                role.output(w, text)
            })
        })
    })
}

/// The numbers of a sequence at any depth, as one list.
pub(super) fn flat(w: &mut SketchWriter, value: &Expr) -> Result<String> {
    match (&value.op, value.depth) {
        (_, Some(2)) => Ok(format!("flattened({})", w.sequence(value)?)),
        (Op::Tuple | Op::List, None) => {
            let part = |part: &Expr| {
                if part.is_number() { Ok(format!("[{}]", w.number(part)?)) } else { flat(w, part) }
            };
            let parts = value.args.iter().map(part).collect::<Result<Vec<_>>>()?;
            Ok(parts.into_iter().reduce(|a, b| format!("joined({a}, {b})")).unwrap_or_default())
        }
        _ => w.list(value),
    }
}

pub(super) fn write_template(w: &mut SketchWriter, template: &Template) -> Result<()> {
    for piece in &template.0 {
        match piece {
            Piece::Text(text) => put!(w, "write({})", quoted(text)),
            Piece::Value(value) if value.is_number() => put!(w, "write_int({})", w.number(value)?),
            Piece::Value(values) => put!(w, "write_all({})", flat(w, values)?),
        }
    }
    Ok(())
}
