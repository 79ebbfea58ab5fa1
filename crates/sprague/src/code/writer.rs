//! Builds a sketch, function by function.

use rustc_hash::FxHashMap;

use super::names::{self, FLEXIBLE};
use super::sketch::ENTRIES;
use crate::error::{Error, Result};
use crate::format::Problem;
use crate::measure::Measure;
use crate::message::say;
use crate::rule::{Intervals, Rule, Slot};

/// Adds formatted lines to a [`SketchWriter`].
macro_rules! put {
    ($writer:expr, $($format:tt)*) => {{
        let text = format!($($format)*);
        $writer.lines(&text)
    }};
}

/// Adds a line that ends in a colon. What follows is inside it, until the scope ends.
macro_rules! open {
    ($writer:expr, $($format:tt)*) => {{
        let text = format!($($format)*);
        $writer.begin(&text)
    }};
}

pub(super) use {open, put};

/// A variable that functions hand on to each other under one name.
#[derive(Clone)]
pub(super) struct Shared {
    pub name: String,
    pub is_list: bool,
}

impl Shared {
    pub fn number(name: &str) -> Self {
        Self { name: name.into(), is_list: false }
    }

    pub fn list(name: &str) -> Self {
        Self { name: name.into(), is_list: true }
    }

    pub fn declared(&self) -> String {
        format!("{}{}", self.name, if self.is_list { ": list" } else { "" })
    }
}

/// A function of the sketch.
#[derive(Clone)]
pub(super) struct Routine {
    pub name: String,
    /// What it takes after its own arguments.
    pub shared: Vec<Shared>,
}

impl Routine {
    pub fn call(&self, arguments: &[impl AsRef<str>]) -> String {
        let shared = self.shared.iter().map(|each| each.name.as_str());
        let all: Vec<&str> = arguments.iter().map(AsRef::as_ref).chain(shared).collect();
        format!("{}({})", self.name, all.join(", "))
    }
}

pub(super) struct SketchWriter<'a> {
    pub rule: &'a Rule,
    /// What is known of the variables at this line.
    pub known: Intervals,
    /// The variables that a function may use without naming them as parameters.
    pub shared: Vec<Shared>,
    /// How the sketch writes each variable of the rule.
    pub slots: FxHashMap<Slot, String>,
    /// The law's own sketch.
    pub law: String,
    /// What the law gives, while its own function is being written.
    pub law_measure: Option<Measure>,
    /// The tests of the goal for a state and for an option, once they are defined.
    pub goal: Option<Routine>,
    pub option_goal: Option<Routine>,
    tables: Vec<String>,
    functions: Vec<String>,
    body: String,
    depth: usize,
    /// The local names in use, and whether each name that the function ever used is a list.
    live: Vec<String>,
    kinds: FxHashMap<String, bool>,
}

impl<'a> SketchWriter<'a> {
    pub fn new(rule: &'a Rule, known: Intervals) -> Self {
        Self {
            rule,
            known,
            shared: Vec::new(),
            slots: FxHashMap::default(),
            law: String::new(),
            law_measure: None,
            goal: None,
            option_goal: None,
            tables: Vec::new(),
            functions: Vec::new(),
            body: String::new(),
            depth: 1,
            live: Vec::new(),
            kinds: FxHashMap::default(),
        }
    }

    /// A writer that knows the heaps and the varied constants by name.
    pub fn for_problem(problem: &'a Problem, known: Intervals) -> Self {
        let mut w = Self::new(&problem.rule, known);
        w.slots.insert(problem.variables.heaps, "heaps".into());
        for each in &problem.varied {
            let is_list = each.items.is_some();
            let name = w.bind(each.slot, is_list);
            w.shared.push(Shared { name, is_list });
        }
        w
    }

    pub fn lines(&mut self, text: &str) {
        for line in text.lines() {
            self.body += &format!("{}{line}\n", "    ".repeat(self.depth));
        }
    }

    pub fn begin(&mut self, head: &str) {
        put!(self, "{head}:");
        self.depth += 1;
    }

    /// Ends the blocks that `write` opens, and forgets its variables.
    pub fn scope<T>(&mut self, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = (self.depth, self.live.len(), self.known.clone(), self.slots.clone());
        let result = write(self);
        self.live.truncate(outer.1);
        (self.depth, self.known, self.slots) = (outer.0, outer.2, outer.3);
        if self.body.len() > 2 * super::LONGEST_SOURCE { Err(super::too_long()) } else { result }
    }

    /// A new local variable, called as much like `wish` as it can be.
    pub fn local(&mut self, wish: &str, is_list: bool) -> String {
        let base = format!("{FLEXIBLE}{}", names::plain(wish));
        let mut name = base.clone();
        for number in 2.. {
            let is_taken = self.live.contains(&name)
                || self.shared.iter().any(|each| each.name == name)
                || self.kinds.get(&name) == Some(&!is_list);
            if !is_taken {
                break;
            }
            name = format!("{base}{number}");
        }
        self.kinds.insert(name.clone(), is_list);
        self.live.push(name.clone());
        name
    }

    /// A new local variable for one of the rule's.
    pub fn bind(&mut self, slot: Slot, is_list: bool) -> String {
        let name = self.local(&self.rule.slot_names[slot], is_list);
        self.slots.insert(slot, name.clone());
        name
    }

    /// Variables for the first `count` fields of a state.
    pub fn bind_fields(&mut self, count: usize) -> Vec<String> {
        (0..count).map(|slot| self.bind(slot, self.rule.arity().is_none())).collect()
    }

    /// The name of a constant list.
    pub fn table(&mut self, items: String) -> String {
        let place = self.tables.iter().position(|table| *table == items).unwrap_or_else(|| {
            self.tables.push(items);
            self.tables.len() - 1
        });
        format!("LIST_{}", place + 1)
    }

    fn table_lines(&self) -> String {
        (1..)
            .zip(&self.tables)
            .map(|(number, items)| format!("LIST_{number} = {items}\n"))
            .collect()
    }

    /// What was written, as a part of another sketch.
    pub fn into_text(self) -> String {
        self.table_lines() + &self.functions.concat()
    }

    /// Adds finished functions.
    pub fn include(&mut self, sketch: &str) {
        self.functions.push(sketch.to_owned());
    }

    /// Adds a function. `write` gives its body and returns its own parameters.
    pub fn define(
        &mut self,
        name: &str,
        comment: &str,
        write: impl FnOnce(&mut Self) -> Result<Vec<String>>,
    ) -> Result<Routine> {
        let own = self.scope(write);
        let body = std::mem::take(&mut self.body);
        let own = own.inspect_err(|_| self.kinds.clear())?;
        let is_used = |each: &&Shared| {
            !ENTRIES.contains(&name) && names::words(&body).any(|word| word == each.name)
        };
        let shared: Vec<Shared> = self.shared.iter().filter(is_used).cloned().collect();
        let own = own.into_iter().map(|name| match self.kinds.get(&name) {
            Some(true) => format!("{name}: list"),
            _ => name,
        });
        let parameters: Vec<String> = own.chain(shared.iter().map(Shared::declared)).collect();
        let comment: String = comment.lines().map(|line| format!("# {line}\n")).collect();
        self.functions.push(format!("{comment}def {name}({}):\n{body}", parameters.join(", ")));
        self.kinds.clear();
        Ok(Routine { name: name.into(), shared })
    }

    /// The whole sketch, with the helpers that it calls.
    pub fn finish(self, law_interface: &[&str]) -> String {
        let helpers = names::needed_helpers(self.functions.iter().chain([&self.law]));
        let first = [vec![self.table_lines()], helpers].concat();
        names::joined(&first, &self.law, law_interface, &self.functions)
    }

    /// The refusal for a part of a rule that no sketch can say.
    pub fn untranslatable(&self, expr: &crate::rule::Expr) -> Error {
        let shown = self.rule.sources.quote(expr.span);
        Error::fixed_limit(say::not_in_code(shown))
            .at(self.rule.sources.locate(expr.span))
            .with_help(say::what_code_holds())
    }
}
