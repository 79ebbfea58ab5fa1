//! The parts of a program that walk the heaps of a position.

use super::writer::{SketchWriter, open, put};
use crate::error::Result;
use crate::rule::{Expr, Op, Pattern};
use crate::script::Heaps;

/// Heaps that stand together in a position.
pub(super) enum Leaf<'e> {
    /// The fields of a state, and its number of copies if that is not 1.
    Equal(Vec<String>, Option<String>),
    Range(&'e Expr, &'e Expr),
}

type Visit<'v, 'a> = &'v mut dyn FnMut(&mut SketchWriter<'a>, Leaf) -> Result<()>;

/// A position in a variable: a list of sizes, or else rows.
pub(super) struct Listed {
    pub name: String,
    /// The list of how many heaps each entry stands for.
    pub copies: Option<String>,
    /// Whether the entries have their memory fields.
    has_memory: bool,
}

/// The states of a position that always has so many.
pub(super) fn fixed_states(all: &[Heaps]) -> Option<Vec<&Expr>> {
    let state = |heaps| {
        if let &Heaps::Equal { ref state, times: None } = heaps { Some(state) } else { None }
    };
    all.iter().map(state).collect()
}

impl<'a> SketchWriter<'a> {
    /// Writes `visit` for each stretch of heaps. Ranges are walked unless they are `kept_whole`.
    pub fn each_leaf(
        &mut self,
        all: &[Heaps],
        with_memory: bool,
        kept_whole: bool,
        visit: Visit<'_, 'a>,
    ) -> Result<()> {
        all.iter().try_for_each(|heaps| {
            self.scope(|w| match heaps {
                Heaps::Under(clauses, inner) => {
                    w.clauses(clauses)?;
                    w.each_leaf(inner, with_memory, kept_whole, visit)
                }
                Heaps::Equal { state, times } => {
                    let times = times.as_ref().map(|times| w.atom(times, "copies")).transpose()?;
                    times.iter().for_each(|times| open!(w, "if {times} > 0"));
                    let fields = w.state(state, with_memory)?;
                    visit(w, Leaf::Equal(fields, times))
                }
                Heaps::Range(first, last) if kept_whole => visit(w, Leaf::Range(first, last)),
                Heaps::Range(first, last) => {
                    let size =
                        w.each(&first.clone().with(Op::Range, last.clone()), "size", None)?;
                    let fields = w.with_defaults(vec![size], with_memory)?;
                    visit(w, Leaf::Equal(fields, None))
                }
            })
        })
    }

    /// A number that may stand anywhere without brackets.
    fn atom(&mut self, expr: &Expr, wish: &str) -> Result<String> {
        let number = self.number(expr)?.to_string();
        if matches!(expr.op, Op::Var(_) | Op::Index | Op::Int(0..)) {
            return Ok(number);
        }
        let name = self.local(wish, false);
        put!(self, "{name} = {number}");
        Ok(name)
    }

    /// The fields of a state in a position. A tuple is one list.
    pub fn state(&mut self, state: &Expr, with_memory: bool) -> Result<Vec<String>> {
        let rule = self.rule;
        let parts = state.items().map(|(_, parts)| parts);
        let given = match (rule.given(), parts) {
            (Some(1), _) => vec![self.atom(state, &rule.slot_names[0])?],
            (Some(_), Some(fields)) => {
                let named =
                    fields.iter().zip(&rule.slot_names).map(|(field, name)| self.atom(field, name));
                named.collect::<Result<_>>()?
            }
            (Some(given), None) => {
                let row = self.known.as_row(state);
                let width = match row.columns.len() {
                    _ if !rule.has_memory() || row.length <= given as i128 => given,
                    width if Some(width) == rule.arity() => width,
                    _ => return Err(self.untranslatable(state)),
                };
                let list = self.named_list(state)?;
                (0..width).map(|place| format!("{list}[{place}]")).collect()
            }
            (None, Some(parts))
                if state.depth.is_none() && parts.len() == 1 + rule.tuple_memory() =>
            {
                let (items, memory) = (self.list(&parts[0])?, self.numbers(&parts[1..])?);
                let whole = self.local("state", true);
                put!(self, "{whole} = joined({items}, [{}])", memory.join(", "));
                return Ok(vec![whole]);
            }
            (None, _) => vec![self.named_list(state)?],
        };
        self.with_defaults(given, with_memory)
    }

    fn with_defaults(&mut self, mut fields: Vec<String>, with_memory: bool) -> Result<Vec<String>> {
        let rule = self.rule;
        if !with_memory || !rule.has_memory() || Some(fields.len()) == rule.arity() {
            return Ok(fields);
        }
        if rule.arity().is_none() {
            let whole = self.bind(0, true);
            put!(self, "{whole} = {}", fields[0]);
            for default in rule.defaults() {
                let (value, memory) = (self.number(default)?, self.local("memory", false));
                put!(self, "{memory} = {value}\n{whole}.append({memory})");
            }
            return Ok(vec![whole]);
        }
        for default in rule.defaults() {
            self.slots.extend(fields.iter().cloned().enumerate());
            fields.push(self.atom(default, &rule.slot_names[fields.len()])?);
        }
        Ok(fields)
    }

    /// Puts the heaps in a variable, unless they are in one. Copies are written out unless `counts`.
    pub fn listed(&mut self, all: &[Heaps], counts: bool) -> Result<Listed> {
        let has_one_field = self.rule.has_one_field();
        if let [Heaps::Under(clauses, inner)] = all
            && let ([Expr { op: Op::For(Pattern::Slot(slot)), args, .. }], Some([state])) =
                (&clauses[..], fixed_states(inner).as_deref())
            && state.is_var(*slot)
            && matches!(args[0].op, Op::Var(_))
            && (self.rule.given() == Some(1) || !self.rule.has_memory())
        {
            return Ok(Listed { name: self.sequence(&args[0])?, copies: None, has_memory: false });
        }
        let has_copies = counts
            && Heaps::leaves(all)
                .iter()
                .any(|leaf| matches!(leaf, Heaps::Equal { times: Some(_), .. }));
        let name = self.local("heaps", 2 - u8::from(has_one_field));
        let copies = has_copies.then(|| self.local("copies", true));
        put!(self, "{name} = {}", if has_one_field { "[]" } else { "no_rows()" });
        copies.iter().for_each(|copies| put!(self, "{copies} = []"));
        self.each_leaf(all, true, false, &mut |w, leaf| {
            let Leaf::Equal(fields, times) = leaf else { return Ok(()) };
            match (&copies, times) {
                (Some(copies), times) => {
                    put!(w, "{copies}.append({})", times.as_deref().unwrap_or("1"))
                }
                (None, Some(times)) => {
                    open!(w, "for {} in range(0, {times})", w.local("copy", false))
                }
                (None, None) => {}
            }
            put!(
                w,
                "{name}.append({})",
                if has_one_field { fields.concat() } else { w.gathered(&fields) }
            );
            Ok(())
        })?;
        Ok(Listed { name, copies, has_memory: true })
    }

    /// Opens a loop over the places `i` of the listed heaps, and gives the fields of each.
    pub fn each_listed(&mut self, listed: &Listed) -> Result<Vec<String>> {
        let (rule, name) = (self.rule, &listed.name);
        open!(self, "for i in range(0, len({name}))");
        let Some(count) = (if listed.has_memory { rule.arity() } else { rule.given() }) else {
            return Ok(vec![format!("{name}[i]")]);
        };
        let fields = self.bind_fields(count);
        for (place, field) in fields.iter().enumerate() {
            put!(
                self,
                "{field} = {name}[i]{}",
                if count == 1 { String::new() } else { format!("[{place}]") }
            );
        }
        self.with_defaults(fields, true)
    }
}
