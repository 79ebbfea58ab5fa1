//! Builds a sketch, function by function.

use rustc_hash::FxHashMap;

use super::expression::Phrase;
use super::index::Index;
use super::names::{self, FLEXIBLE};
use super::sketch::ENTRIES;
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::message::say;
use crate::rule::{Intervals, Rule, Slot};
use crate::script::Script;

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
    /// 0 for a number, 1 for a list, and 2 for rows.
    pub depth: u8,
}

impl Shared {
    pub fn number(name: &str) -> Self {
        Self { name: name.into(), depth: 0 }
    }

    pub fn list(name: &str) -> Self {
        Self { name: name.into(), depth: 1 }
    }
}

fn declared(name: &str, depth: u8) -> String {
    format!("{name}{}", ["", ": list", ": rows"][usize::from(depth.min(2))])
}

/// Stands for the shared arguments in a function's call of itself, until they are known.
pub(super) const OWN_SHARED: &str = "\u{2}";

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

pub(super) struct Hot {
    /// Numbers up to this are factored by a sieve.
    pub sieved: i128,
    /// The lists of running totals, which a change of the constants empties.
    pub totals: Vec<String>,
}

pub(super) struct SketchWriter<'a> {
    pub rule: &'a Rule,
    /// What is known of the variables at this line.
    pub known: Intervals,
    /// The variables that a function may use without naming them as parameters.
    pub shared: Vec<Shared>,
    /// How the sketch writes each variable of the rule.
    pub slots: FxHashMap<Slot, String>,
    /// The variables that are truths, as conditions.
    pub truths: FxHashMap<Slot, Phrase>,
    /// The variables that keep one name throughout `main`.
    pub lasting: FxHashMap<Slot, String>,
    /// The lists that functions look things up in. `None` where no `main` would build an index.
    pub indexes: Option<Vec<Index>>,
    /// What `main` does first.
    pub prologue: Vec<String>,
    /// The law's own sketch.
    pub law: String,
    /// What the law gives, while its own function is being written.
    pub law_measure: Option<Measure>,
    /// The tests of the goal and of a move, once they are defined.
    pub goal: Option<Routine>,
    pub has_move: Option<Routine>,
    /// Set for the functions that run for every state, where a table that saves work pays.
    pub hot: Option<Hot>,
    /// Each is a name and its items.
    tables: Vec<(String, String)>,
    functions: Vec<String>,
    body: String,
    depth: usize,
    /// The local names in use, and the depth of each name that the function ever used.
    live: Vec<String>,
    kinds: FxHashMap<String, u8>,
}

impl<'a> SketchWriter<'a> {
    pub fn new(rule: &'a Rule, known: Intervals) -> Self {
        Self {
            rule,
            known,
            shared: Vec::new(),
            slots: FxHashMap::default(),
            truths: FxHashMap::default(),
            lasting: FxHashMap::default(),
            indexes: None,
            prologue: Vec::new(),
            law: String::new(),
            law_measure: None,
            goal: None,
            has_move: None,
            hot: None,
            tables: Vec::new(),
            functions: Vec::new(),
            body: String::new(),
            depth: 1,
            live: Vec::new(),
            kinds: FxHashMap::default(),
        }
    }

    /// A writer whose functions know the constants that a script changes.
    pub fn for_script(script: &'a Script, known: Intervals) -> Result<Self> {
        let mut w = Self { indexes: Some(Vec::new()), ..Self::new(&script.rule, known) };
        let constants = script.constants.iter().map(|open| (open.slot, open.depth));
        let derived = script
            .derived
            .iter()
            .flat_map(|(name, _)| name.free_slots().pop().zip(Some(name.depth)));
        for (slot, depth) in constants.chain(derived) {
            let untyped = || {
                Error::fixed_limit(say::not_in_code(&script.rule.slot_names[slot]))
                    .with_help(say::what_code_holds())
            };
            let depth = depth.filter(|&depth| depth <= 2).ok_or_else(untyped)?;
            let name = w.bind(slot, depth);
            w.lasting.insert(slot, name.clone());
            w.shared.push(Shared { name, depth });
        }
        Ok(w)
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
    pub fn local(&mut self, wish: &str, depth: impl Into<u8>) -> String {
        let depth = depth.into();
        let base = format!("{FLEXIBLE}{}", names::plain(wish));
        let mut name = base.clone();
        for number in 2.. {
            let is_taken = self.live.contains(&name)
                || self.shared.iter().any(|each| each.name == name)
                || self.kinds.get(&name).is_some_and(|&other| other != depth);
            if !is_taken {
                break;
            }
            name = format!("{base}{number}");
        }
        self.kinds.insert(name.clone(), depth);
        self.live.push(name.clone());
        name
    }

    /// The rule's name for a variable. One that a program adds has none.
    pub fn wish(&self, slot: Slot) -> &'a str {
        self.rule.slot_names.get(slot).map_or("i", String::as_str)
    }

    /// A new local variable for one of the rule's.
    pub fn bind(&mut self, slot: Slot, depth: impl Into<u8>) -> String {
        let name = self.local(self.wish(slot), depth);
        self.slots.insert(slot, name.clone());
        name
    }

    /// Variables for the first `count` fields of a state.
    pub fn bind_fields(&mut self, count: usize) -> Vec<String> {
        (0..count).map(|slot| self.bind(slot, self.rule.arity().is_none())).collect()
    }

    /// The name of a constant list, which is `wish` in capitals if that is free.
    pub fn table(&mut self, wish: &str, items: String) -> String {
        if let Some((name, _)) = self.tables.iter().find(|(_, known)| *known == items) {
            return name.clone();
        }
        let wish = names::plain(wish).to_ascii_uppercase();
        let is_free =
            wish != "T" && !names::is_constant(&wish) && self.tables.iter().all(|it| it.0 != wish);
        let name = if is_free { wish } else { format!("LIST_{}", self.tables.len() + 1) };
        self.tables.push((name.clone(), items));
        name
    }

    fn table_lines(&self) -> String {
        self.tables.iter().map(|(name, items)| format!("{name} = {items}\n")).collect()
    }

    /// What was written, as a part of another sketch.
    pub fn into_text(self) -> String {
        self.table_lines() + &self.functions.concat()
    }

    /// Lets all functions share a new variable.
    pub fn share(&mut self, wish: &str, depth: u8) -> String {
        let name = self.local(wish, depth);
        self.shared.push(Shared { name: name.clone(), depth });
        name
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
        // One function may be defined while another is being written.
        let (body, live, kinds) = Default::default();
        let outer = (
            std::mem::replace(&mut self.body, body),
            std::mem::replace(&mut self.live, live),
            std::mem::replace(&mut self.kinds, kinds),
            std::mem::replace(&mut self.depth, 1),
        );
        let own = self.scope(write);
        let body = std::mem::replace(&mut self.body, outer.0);
        let kinds = std::mem::replace(&mut self.kinds, outer.2);
        (self.live, self.depth) = (outer.1, outer.3);
        let is_used = |each: &&Shared| {
            !ENTRIES.contains(&name) && names::words(&body).any(|word| word == each.name)
        };
        let shared: Vec<Shared> = self.shared.iter().filter(is_used).cloned().collect();
        let own = own?.into_iter().map(|name| declared(&name, *kinds.get(&name).unwrap_or(&0)));
        let parameters =
            Vec::from_iter(own.chain(shared.iter().map(|it| declared(&it.name, it.depth))));
        let comment: String = comment.lines().map(|line| format!("# {line}\n")).collect();
        let handed_on: String = shared.iter().map(|each| format!(", {}", each.name)).collect();
        let body = body.replace(OWN_SHARED, &handed_on);
        self.functions.push(format!("{comment}def {name}({}):\n{body}", parameters.join(", ")));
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
