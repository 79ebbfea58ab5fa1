//! Formulas as text for MONA, which decides WS1S. A number is the set of the places of its 1 bits.
//!
//! Relations are written from their meaning and not from their automata, so MONA checks those too.

mod arithmetic;
mod machine;

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::formula::Shared;
use super::{Definition, Formula, Node, Var};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::message::{part, reason};

const WIDTH: usize = 96;
const LONGEST_FILE: usize = 16 << 20;
/// A formula with this many relations that stands in several places gets a name.
const LEAST_SHARED: usize = 6;
/// MONA nests a list of parts, and joins them one by one. So a longer list is cut into groups.
const LONGEST_LIST: usize = 64;

pub(crate) struct Mona<'a> {
    /// The comment for each name of a definition.
    notes: &'a [(&'a str, &'a str)],
    meter: &'a Meter,
    /// The predicates so far, each before its uses.
    text: String,
    /// The name of each predicate, by what it says, and how many have each stem.
    predicates: BTreeMap<String, String>,
    stems: BTreeMap<String, usize>,
    /// For each formula, how many places it stands in, and how many relations it holds.
    uses: FxHashMap<*const Shared, (usize, usize)>,
    wishes: BTreeMap<Var, String>,
    /// The variables in reach, innermost last.
    scope: Vec<(Var, String)>,
}

/// Each line of `text` as a comment. No character of it can end one early.
fn comment(text: &str) -> String {
    let mut lines = String::new();
    for line in text.lines() {
        let letters = Vec::from_iter(line.chars().map(|c| if c.is_control() { ' ' } else { c }));
        for piece in letters.chunks(WIDTH + 2).chain(letters.is_empty().then_some(&[][..])) {
            lines += format!("# {}", String::from_iter(piece)).trim_end();
            lines += "\n";
        }
    }
    lines
}

fn indented(text: &str) -> String {
    text.replace('\n', "\n  ")
}

fn is_short(text: &str) -> bool {
    text.len() < WIDTH - 16 && !text.contains('\n')
}

fn bracketed(text: &str) -> String {
    if is_short(text) { format!("({text})") } else { format!("( {})", indented(text)) }
}

/// `parts` with `sign` between them, on one line if they fit.
fn joined(parts: &[String], sign: &str) -> String {
    if parts.len() > LONGEST_LIST {
        let groups = parts.chunks(parts.len().div_ceil(8)).map(|it| bracketed(&joined(it, sign)));
        return joined(&Vec::from_iter(groups), sign);
    }
    match parts.join(&format!(" {sign} ")) {
        _ if parts.is_empty() => (sign == "&").to_string(),
        line if is_short(&line) => line,
        _ => parts.join(&format!(" {sign}\n")),
    }
}

/// `head: body`, where the head binds variables.
fn bound(head: &str, body: &str) -> String {
    if is_short(body) { format!("{head}: {body}") } else { format!("{head}:\n{body}") }
}

fn applied(name: &str, arguments: &[impl ToString]) -> String {
    format!("{name}({})", crate::text::listed(arguments.iter().map(ToString::to_string)))
}

impl<'a> Mona<'a> {
    pub fn new(notes: &'a [(&'a str, &'a str)], meter: &'a Meter) -> Self {
        let (text, predicates, stems, uses, wishes, scope) = Default::default();
        Self { notes, meter, text, predicates, stems, uses, wishes, scope }
    }

    /// Calls a variable by `name` and some primes, as far as MONA allows. No word of MONA's or of
    /// this file's is one letter, or ends in `_`.
    pub fn name(&mut self, var: Var, name: &str, primes: usize) {
        let is_plain = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_')
            && name.len() < 40;
        if is_plain && primes < 4 {
            let mark = if name.len() > 1 { "_" } else { "" };
            self.wishes.insert(var, format!("{name}{mark}{}", "'".repeat(primes)));
        }
    }

    /// The file that is valid if `formula` holds for all values of `free`.
    pub fn file(mut self, heading: &str, free: &[Var], formula: &Formula) -> Result<String> {
        self.count(formula)?;
        let names = self.bind(free);
        let last = self.formula(formula)?;
        let declared = (!free.is_empty()).then(|| format!("var2 {};\n", names.join(", ")));
        let (heading, declared) = (comment(heading), declared.unwrap_or_default());
        Ok(format!("{heading}\nws1s;\n\n{}# The theorem.\n{declared}{last};\n", self.text))
    }

    /// Notes a use of `formula`, and gives the number of its relations.
    fn count(&mut self, formula: &Formula) -> Result<usize> {
        self.meter.spend(50)?;
        if let Some((uses, size)) = self.uses.get_mut(&Rc::as_ptr(&formula.0)) {
            *uses += 1;
            return Ok(*size);
        }
        let size = match formula.node() {
            Node::Not(inner) | Node::Exists(_, inner) => self.count(inner)?,
            Node::All(parts) | Node::Any(parts) => {
                parts.iter().try_fold(0, |size: usize, part| {
                    self.count(part).map(|more| size.saturating_add(more))
                })?
            }
            Node::Call(definition, _)
                if self.uses.contains_key(&Rc::as_ptr(&definition.body.0)) =>
            {
                1
            }
            Node::Call(definition, _) => self.count(&definition.body).map(|_| 1)?,
            Node::Truth(_) | Node::Holds(..) | Node::Accepted(..) => 1,
        };
        self.uses.insert(Rc::as_ptr(&formula.0), (1, size));
        Ok(size)
    }

    /// Brings `vars` into reach, with names that hide no other.
    fn bind(&mut self, vars: &[Var]) -> Vec<String> {
        let mut names = Vec::new();
        for &var in vars {
            let choices = self.wishes.get(&var).cloned().into_iter();
            let mut choices = choices.chain((1..).map(|number| format!("v{number}")));
            let name = choices.find(|name| self.scope.iter().all(|(_, taken)| taken != name));
            names.push(name.unwrap_or_default());
            self.scope.extend(names.last().map(|name| (var, name.clone())));
        }
        names
    }

    fn names(&self, vars: &[Var]) -> Vec<String> {
        let name = |var: &Var| self.scope.iter().rfind(|(own, _)| own == var);
        vars.iter().map(|var| name(var).expect("a variable is bound").1.clone()).collect()
    }

    /// The name of the predicate that `key` stands for. The first time, `write` gives its
    /// parameters and its body.
    fn predicate(
        &mut self,
        key: String,
        (stem, note): (&str, &str),
        write: impl FnOnce(&mut Self) -> Result<(Vec<String>, String)>,
    ) -> Result<String> {
        if let Some(name) = self.predicates.get(&key) {
            return Ok(name.clone());
        }
        let outer = std::mem::take(&mut self.scope);
        let (parameters, body) = write(self)?;
        self.scope = outer;
        let count = self.stems.entry(stem.to_owned()).or_default();
        *count += 1;
        let name =
            if *count == 1 && stem.len() > 1 { stem.to_owned() } else { format!("{stem}_{count}") };
        let kind = if parameters.is_empty() { "" } else { "var2 " };
        let (note, parameters, body) = (comment(note), parameters.join(", "), indented(&body));
        self.text += &format!("{note}pred {name}({kind}{parameters}) =\n  {body};\n\n");
        self.check_length(&self.text)?;
        self.predicates.insert(key, name.clone());
        Ok(name)
    }

    fn check_length(&self, text: &str) -> Result<()> {
        if text.len() > LONGEST_FILE {
            return Err(Error::fixed_limit(reason::file_too_long()));
        }
        self.meter.check_room(part::the_file, text.len() as u64)
    }

    fn definition(&mut self, definition: &Rc<Definition>) -> Result<String> {
        let note = self.notes.iter().find(|(name, _)| *name == definition.name);
        let about = (definition.name, note.map_or("", |note| note.1));
        self.predicate(
            format!("{definition:p}", definition = Rc::as_ptr(definition)),
            about,
            |this| Ok((this.bind(&definition.parameters), this.formula(&definition.body)?)),
        )
    }

    fn is_shared(&self, formula: &Formula) -> bool {
        let uses = self.uses.get(&Rc::as_ptr(&formula.0));
        uses.is_some_and(|&(uses, size)| uses > 1 && size >= LEAST_SHARED)
    }

    /// The same as [`Self::formula`], fit to stand beside an operator.
    fn operand(&mut self, formula: &Formula) -> Result<String> {
        let text = self.formula(formula)?;
        let is_open = matches!(formula.node(), Node::All(_) | Node::Any(_) | Node::Exists(..));
        Ok(if is_open && !self.is_shared(formula) { bracketed(&text) } else { text })
    }

    fn formula(&mut self, formula: &Formula) -> Result<String> {
        if !self.is_shared(formula) {
            return self.spelt_out(formula);
        }
        let name =
            self.predicate(format!("{:p}", Rc::as_ptr(&formula.0)), ("part", ""), |this| {
                Ok((this.bind(formula.free()), this.spelt_out(formula)?))
            })?;
        Ok(applied(&name, &self.names(formula.free())))
    }

    fn spelt_out(&mut self, formula: &Formula) -> Result<String> {
        let text = match formula.node() {
            Node::Truth(holds) => holds.to_string(),
            Node::Holds(relation, vars) => self.relation(relation, &self.names(vars))?,
            Node::Accepted(automaton, vars) => {
                applied(&self.reversed(automaton)?, &self.names(vars))
            }
            Node::Call(definition, vars) => {
                applied(&self.definition(definition)?, &self.names(vars))
            }
            Node::Not(inner) => match self.operand(inner)? {
                text if text.starts_with("/*") => format!("~({text})"),
                text => format!("~{text}"),
            },
            Node::All(parts) | Node::Any(parts) => {
                let parts: Result<Vec<_>> = parts.iter().map(|part| self.operand(part)).collect();
                joined(&parts?, if matches!(formula.node(), Node::All(_)) { "&" } else { "|" })
            }
            Node::Exists(vars, body) => {
                let (depth, names) = (self.scope.len(), self.bind(vars));
                let body = self.formula(body)?;
                self.scope.truncate(depth);
                bound(&format!("ex2 {}", names.join(", ")), &body)
            }
        };
        self.meter.spend(500 + 2 * text.len() as u64)?;
        self.check_length(&text).map(|()| text)
    }
}
