//! A search from each heap that is asked about, which remembers the states that it meets.

use super::evaluation::{Evaluation, finish_test, value_name};
use super::moves::loops;
use super::table::{cell, computed};
use super::values::Values;
use super::writer::{OWN_SHARED, SketchWriter, open, put};
use crate::error::Result;
use crate::measure::Measure;

/// Where a program keeps something for each state. What is not there yet is `UNKNOWN`.
pub(super) enum Store {
    /// A plain array, for fields that end at these numbers. It grows as it is used.
    Dense(Vec<i64>),
    /// A hash table, with the place in such an array as the key.
    Packed(Vec<i64>),
    /// A hash table, with the list of all fields as the key.
    Listed { is_tuple: bool, is_unordered: bool },
}

impl Store {
    pub fn declare(&self, w: &mut SketchWriter) {
        w.include("UNKNOWN = -2\n");
        if let Self::Dense(_) = self {
            w.include("table = []\n");
        }
    }

    pub fn key(&self, fields: &[String]) -> String {
        match self {
            Self::Dense(lasts) | Self::Packed(lasts) => cell(fields, lasts),
            Self::Listed { is_tuple, is_unordered } => {
                let list =
                    if *is_tuple { fields.concat() } else { format!("[{}]", fields.join(", ")) };
                if *is_unordered { format!("sorted({list})") } else { list }
            }
        }
    }

    /// Names the key of a state, and makes room for it.
    pub fn open(&self, w: &mut SketchWriter, fields: &[String]) -> String {
        let key = self.key(fields);
        let name = if fields.contains(&key) { key.clone() } else { "key".to_owned() };
        put!(w, "{name} = {key}");
        if let Self::Dense(_) = self {
            put!(w, "while len(table) <= {name}:\n    table.append(UNKNOWN)");
        }
        name
    }

    pub fn get(&self, key: &str) -> String {
        match self {
            Self::Dense(_) => format!("table[{key}]"),
            Self::Packed(_) => format!("recall({key})"),
            Self::Listed { .. } => format!("recall_tuple({key})"),
        }
    }

    pub fn set(&self, key: &str, value: &str) -> String {
        match self {
            Self::Dense(_) => format!("table[{key}] = {value}"),
            Self::Packed(_) => format!("remember({key}, {value})"),
            Self::Listed { .. } => format!("remember_tuple({key}, {value})"),
        }
    }

    pub fn clear(&self) -> &'static str {
        match self {
            Self::Dense(_) => "table.clear()",
            Self::Packed(_) => "forget()",
            Self::Listed { .. } => "forget_tuples()",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Search<'s> {
    pub store: &'s Store,
    pub measure: Measure,
    /// How many heaps make one state.
    pub heaps: usize,
}

impl Search<'_> {
    /// `is_shallow` says that play surely ends within as many moves as any stack has room for.
    pub fn values(&self, w: &mut SketchWriter, is_shallow: bool) -> Result<Values> {
        self.store.declare(w);
        let routine = if is_shallow { self.by_recursion(w)? } else { self.by_stack(w)? };
        let values =
            computed(w, routine, self.measure, "a search of the states that the heaps can reach");
        Ok(Values {
            setup: self.store.clear().into(),
            is_searched: true,
            is_whole: self.heaps > 1,
            is_bounded: !matches!(self.store, Store::Listed { .. }) || is_shallow,
            ..values
        })
    }

    fn by_recursion(&self, w: &mut SketchWriter) -> Result<super::writer::Routine> {
        let (Self { store, measure, heaps }, wins_at_once) = (*self, finish_test(w)?);
        let name = value_name(measure);
        w.define(name, "Each state is worked out once, from its options.", |w| {
            let fields =
                Vec::from_iter((0..heaps).flat_map(|_| w.bind_fields(w.rule.field_names().len())));
            let key = store.open(w, &fields);
            put!(w, "if {0} != UNKNOWN:\n    return {0}", store.get(&key));
            let look_up = &|fields: &[String]| format!("{name}({}{OWN_SHARED})", fields.join(", "));
            let finish = &|value: &str| match value.parse::<i64>() {
                Ok(_) => format!("{}\nreturn {value}", store.set(&key, value)),
                Err(_) => format!("{}\nreturn {}", store.set(&key, value), store.get(&key)),
            };
            Evaluation { measure, heaps, wins_at_once, look_up, finish, stamp: None, waits: false }
                .write(w, &fields)?;
            Ok(fields)
        })
    }

    fn by_stack(&self, w: &mut SketchWriter) -> Result<super::writer::Routine> {
        /// A state with more options would take long to list them again for each one.
        const FEW_OPTIONS: i128 = 200;
        let (Self { store, measure, heaps }, wins_at_once) = (*self, finish_test(w)?);
        let is_tuple = w.rule.arity().is_none();
        let options: i128 =
            loops(w.rule, &w.known).iter().map(|each| w.known.under(&each.clauses).1).sum();
        let look_up = &|fields: &[String]| format!("known({})", fields.join(", "));
        let (finish, waits) =
            (&|value: &str| format!("return {value}"), is_tuple || options <= FEW_OPTIONS);
        let evaluation =
            Evaluation { measure, heaps, wins_at_once, look_up, finish, stamp: None, waits };
        w.include("OPEN = -3\n# The states that wait for their values. Play may be too long for recursion.\nstack = []\n");
        w.define("known", "The value of a state, if it has one. If not, the state is put on the stack.", |w| {
            let fields = evaluation.bind_state(w);
            let key = store.open(w, &fields);
            put!(w, "value = {}", store.get(&key));
            put!(w, "if value == OPEN:\n    give_up(\"play need not end: moves lead from a state back to it\")");
            w.scope(|w| {
                open!(w, "if value == UNKNOWN");
                match &fields[..] {
                    [tuple] if is_tuple => put!(w, "for item in {tuple}:\n    stack.append(item)\nstack.append(len({tuple}))"),
                    _ => fields.iter().for_each(|field| put!(w, "stack.append({field})")),
                }
                Ok(())
            })?;
            put!(w, "return value");
            Ok(fields)
        })?;
        let comment =
            "The value of a state, from its options. It counts only if they were all known.";
        let evaluate = w.define("evaluate", comment, |w| {
            let fields = evaluation.bind_state(w);
            evaluation.write(w, &fields).map(|()| fields)
        })?;
        w.define(value_name(measure), "", |w| {
            let start = evaluation.bind_state(w);
            put!(w, "known({})", start.join(", "));
            w.scope(|w| {
                open!(w, "while len(stack) > 0");
                put!(w, "top = len(stack)");
                let fields = Vec::from_iter(
                    start.iter().map(|field| w.local(&format!("next_{}", &field[1..]), is_tuple)),
                );
                let words = if is_tuple {
                    format!("len({}) + 1", fields[0])
                } else {
                    fields.len().to_string()
                };
                for (place, field) in fields.iter().enumerate() {
                    match is_tuple {
                        true => {
                            put!(w, "{field} = between(stack, top - 1 - stack[top - 1], top - 1)")
                        }
                        false => put!(w, "{field} = stack[top - {}]", fields.len() - place),
                    }
                }
                put!(w, "key = {}", store.key(&fields));
                w.scope(|w| {
                    open!(w, "if {} <= UNKNOWN", store.get("key"));
                    put!(w, "{}\nvalue = {}", store.set("key", "OPEN"), evaluate.call(&fields));
                    put!(w, "if len(stack) > top:\n    continue\n{}", store.set("key", "value"));
                    Ok(())
                })?;
                match &*words {
                    "1" => put!(w, "stack.pop()"),
                    _ => put!(w, "for i in range(0, {words}):\n    stack.pop()"),
                }
                Ok(())
            })?;
            put!(w, "return known({})", start.join(", "));
            Ok(start)
        })
    }
}
