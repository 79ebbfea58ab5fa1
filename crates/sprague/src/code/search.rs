//! A search from each heap that is asked about, which remembers the states that it meets.

use super::evaluation::{Evaluation, finish_test, value_name};
use super::moves::Loop;
use super::packing::Packing;
use super::store::Store;
use super::table::computed;
use super::values::Values;
use super::writer::{OWN_SHARED, Routine, SketchWriter, open, put};
use crate::error::Result;
use crate::measure::Measure;

/// A search that may go deeper than this leaves the rest to its own stack.
const DEEPEST: u32 = 1000;

#[derive(Clone, Copy)]
pub(super) struct Search<'s> {
    pub store: &'s Store,
    pub moves: &'s [Loop],
    pub measure: Measure,
    /// How many heaps make one state.
    pub heaps: usize,
    /// How a tuple becomes a few numbers, which then are the state's fields.
    pub packing: Option<&'s Packing>,
    /// Whether the order of the fields is of no account.
    pub is_symmetric: bool,
    /// Whether play surely ends within as many moves as any stack has room for.
    pub is_shallow: bool,
    /// Whether a state gets the next number in place of a value, as `numbered` gives it.
    pub numbers_states: bool,
}

impl Search<'_> {
    pub fn values(&self, w: &mut SketchWriter) -> Result<Values> {
        let name = value_name(self.measure);
        let (routine, summary) = match self.packing {
            Some(packing) => {
                let routine = self.routine(w, "value_of_key")?;
                (packing.entry(w, name, &routine, self.store)?, packing.summary())
            }
            None => (self.routine(w, name)?, "a search of the states that the heaps can reach"),
        };
        Ok(Values {
            setup: self.store.clear().into(),
            is_searched: true,
            is_whole: self.heaps > 1,
            is_bounded: self.store.is_bounded() || self.is_shallow,
            is_packed: self.packing.is_some(),
            ..computed(w, routine, self.measure, summary)
        })
    }

    /// Defines `name`, which gives the value of any state.
    pub fn routine(&self, w: &mut SketchWriter, name: &str) -> Result<Routine> {
        self.store.declare(w);
        w.define("known", "The value of a state, if it has one yet.", |w| {
            let fields = self.bind_sorted(w);
            let key = self.store.name_key(w, &fields);
            put!(w, "return {}", self.store.peek(&key));
            Ok(fields)
        })?;
        let wins_at_once = match self.packing {
            Some(packing) => packing.declare(w)?,
            None => finish_test(w)?,
        };
        match self.is_shallow {
            true => self.by_recursion(w, name, wins_at_once),
            false => self.by_stack(w, name, wins_at_once),
        }
    }

    fn is_listed_tuple(&self, w: &SketchWriter) -> bool {
        w.rule.arity().is_none() && self.packing.is_none()
    }

    /// The parameters of a function of one state.
    fn bind(&self, w: &mut SketchWriter) -> Vec<String> {
        match self.packing {
            Some(packing) => packing.bind(w),
            None => {
                (0..self.heaps).flat_map(|_| w.bind_fields(w.rule.field_names().len())).collect()
            }
        }
    }

    /// The same, in rising order where the order is of no account.
    fn bind_sorted(&self, w: &mut SketchWriter) -> Vec<String> {
        let fields = self.bind(w);
        for end in (2..=fields.len()).rev().filter(|_| self.is_symmetric) {
            for pair in fields[..end].windows(2) {
                put!(w, "{0}, {1} = min({0}, {1}), max({0}, {1})", pair[0], pair[1]);
            }
        }
        fields
    }

    fn evaluate(
        &self,
        w: &mut SketchWriter,
        fields: &[String],
        wins_at_once: Option<Routine>,
        descend: &dyn Fn(&str, &str) -> String,
        finish: &dyn Fn(&str) -> String,
    ) -> Result<()> {
        let look_up = &|w: &mut SketchWriter, fields: &[String]| {
            let (value, fields) = (w.local("option", false), fields.join(", "));
            put!(w, "{value} = known({fields})\n{}", descend(&value, &fields));
            value
        };
        Evaluation {
            heaps: self.heaps,
            packing: self.packing,
            numbers_states: self.numbers_states,
            wins_at_once,
            ..Evaluation::new(self.measure, self.moves, look_up, finish)
        }
        .write(w, fields)
    }

    fn by_recursion(
        &self,
        w: &mut SketchWriter,
        name: &str,
        wins_at_once: Option<Routine>,
    ) -> Result<Routine> {
        let store = self.store;
        w.define(name, "Each state is worked out once, from its options.", |w| {
            let fields = self.bind_sorted(w);
            let key = store.open(w, &fields);
            put!(w, "if {0} != UNKNOWN:\n    return {0}", store.get(&key));
            store.touch(w, &key);
            let descend = &|value: &str, fields: &str| {
                format!("if {value} == UNKNOWN:\n    {value} = {name}({fields}{OWN_SHARED})")
            };
            let finish = &|value: &str| match value.parse::<i64>() {
                Ok(_) => format!("{}\nreturn {value}", store.set(&key, value)),
                Err(_) => format!("value = {value}\n{}\nreturn value", store.set(&key, "value")),
            };
            self.evaluate(w, &fields, wins_at_once, descend, finish).map(|()| fields)
        })
    }

    /// Recursion that turns back at [`DEEPEST`], and goes on from the state where it stopped.
    fn by_stack(
        &self,
        w: &mut SketchWriter,
        name: &str,
        wins_at_once: Option<Routine>,
    ) -> Result<Routine> {
        let (store, is_tuple) = (self.store, self.is_listed_tuple(w));
        w.include("OPEN = -3\n# The states on the way to the one at hand. Play may be too long for recursion.\nstack = []\n");
        let width = w.scope(|w| Ok(self.bind(w).len()))?;
        w.define("settle", "Gives the last state of the stack its value.", |w| {
            let words =
                if is_tuple { "stack[len(stack) - 1] + 1".to_owned() } else { width.to_string() };
            put!(w, "{}", store.set("key", "value"));
            match &*words {
                "1" => put!(w, "stack.pop()"),
                _ => put!(w, "for i in range(0, {words}):\n    stack.pop()"),
            }
            put!(w, "return value");
            Ok(vec![if store.is_bounded() { "key" } else { "key: list" }.into(), "value".into()])
        })?;
        let comment = "The value of a state, or UNKNOWN if the search went too deep. At depth 0 the state is \
                       on the stack already.";
        let search = w.define("search", comment, |w| {
            let fields = self.bind_sorted(w);
            let key = store.open(w, &fields);
            w.scope(|w| {
                open!(w, "if depth > 0");
                put!(w, "if {} == OPEN:", store.get(&key));
                put!(w, "    give_up(\"play need not end: moves lead from a state back to it\")");
                put!(w, "{}", store.set(&key, "OPEN"));
                store.touch(w, &key);
                match &fields[..] {
                    [tuple] if is_tuple => put!(w, "for item in {tuple}:\n    stack.append(item)\nstack.append(len({tuple}))"),
                    _ => fields.iter().for_each(|field| put!(w, "stack.append({field})")),
                }
                put!(w, "if depth > {DEEPEST}:\n    return UNKNOWN");
                Ok(())
            })?;
            let descend = &|value: &str, fields: &str| {
                let call = format!("{value} = search({fields}, depth + 1{OWN_SHARED})");
                format!("if {value} <= UNKNOWN:\n    {call}\n    if {value} == UNKNOWN:\n        return UNKNOWN")
            };
            let finish = &|value: &str| format!("return settle({key}, {value})");
            self.evaluate(w, &fields, wins_at_once, descend, finish)?;
            Ok([fields, vec!["depth".into()]].concat())
        })?;
        w.define(name, "", |w| {
            let start = self.bind(w);
            let at_depth = |fields: &[String], depth: &str| {
                search.call(&[fields, &[depth.to_owned()]].concat())
            };
            put!(w, "if known({}) == UNKNOWN:\n    {}", start.join(", "), at_depth(&start, "1"));
            w.scope(|w| {
                open!(w, "while len(stack) > 0");
                put!(w, "top = len(stack)");
                let last = Vec::from_iter((0..width).map(|place| match is_tuple {
                    true => "between(stack, top - 1 - stack[top - 1], top - 1)".to_owned(),
                    false => format!("stack[top - {}]", width - place),
                }));
                w.lines(&at_depth(&last, "0"));
                Ok(())
            })?;
            put!(w, "return known({})", start.join(", "));
            Ok(start)
        })
    }
}
