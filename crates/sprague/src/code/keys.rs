//! The parts of a search that turn tuples into the numbers of a [`Packing`], and back.

use super::guarded::{by_sign, call};
use super::moves::Loop;
use super::packing::{Packing, Scheme};
use super::store::Store;
use super::subtuples::{pieces, tuple};
use super::writer::{Routine, SketchWriter, open, put};
use crate::error::Result;
use crate::rule::{Expr, Function, Op};
use crate::syntax::Binary;

impl Packing {
    /// How many of a state's fields stand for its items.
    fn width(&self) -> usize {
        if let Scheme::Stretch(_) = self.scheme { 2 } else { 1 }
    }

    /// The parameters of a function of one state.
    pub fn bind(&self, w: &mut SketchWriter) -> Vec<String> {
        let wishes = if self.width() == 2 { &["start", "length"][..] } else { &["state"] };
        let mut fields = Vec::from_iter(wishes.iter().map(|wish| w.local(wish, false)));
        fields.extend((1..=w.rule.tuple_memory()).map(|slot| w.bind(slot, false)));
        fields
    }

    /// Gives the rule's variables their values.
    pub fn open(&self, w: &mut SketchWriter, fields: &[String]) {
        match self.scheme {
            Scheme::Stretch(it) => w.slots.extend(
                [0, it.start, it.length]
                    .into_iter()
                    .zip(["root", &fields[0], &fields[1]].map(String::from)),
            ),
            _ => put!(w, "{} = items_of({})", w.bind(0, true), fields[0]),
        }
        w.slots.extend((1..).zip(fields[self.width()..].iter().cloned()));
    }

    fn powers(&self, w: &mut SketchWriter, base: i64) -> String {
        let powers = (0..self.known.lengths[0] as u32 + 2).map(|exponent| base.pow(exponent));
        w.table("weights", format!("{:?}", Vec::from_iter(powers)))
    }

    /// Defines what the search needs. Gives `wins_at_once`, if the rule has a goal.
    pub fn declare(&self, w: &mut SketchWriter) -> Result<Option<Routine>> {
        match self.scheme {
            Scheme::Digits(base) => {
                let powers = self.powers(w, base);
                w.include(
                    &include_str!("parts/digits.py")
                        .replace("BASE", &base.to_string())
                        .replace("WEIGHTS", &powers),
                );
            }
            Scheme::Subset => w.include(include_str!("parts/subset.py")),
            Scheme::Stretch(_) => w.include(include_str!("parts/stretch.py")),
        }
        let Some(is_goal) = w.goal.clone() else { return Ok(None) };
        let comment = "Whether a move reaches the goal. No state there has a value.";
        let routine = w.define("wins_at_once", comment, |w| {
            let fields = self.bind(w);
            self.open(w, &fields);
            for each in &self.moves {
                w.scope(|w| {
                    w.clauses(&each.clauses)?;
                    for new in self.heaps(w, each, &fields)? {
                        let (items, memory) = new.split_at(self.width());
                        let mut state = format!("items_of({})", items.join(", "));
                        if !memory.is_empty() {
                            state = format!("joined({state}, [{}])", memory.join(", "));
                        }
                        put!(
                            w,
                            "if known({}) == UNKNOWN and {}:\n    return True",
                            new.join(", "),
                            is_goal.call(&[state])
                        );
                    }
                    Ok(())
                })?;
            }
            put!(w, "return False");
            Ok(fields)
        });
        routine.map(Some)
    }

    /// Defines `name`, which gives the value of a flat tuple by `search`.
    pub fn entry(
        &self,
        w: &mut SketchWriter,
        name: &str,
        search: &Routine,
        store: &Store,
    ) -> Result<Routine> {
        w.define(name, "", |w| {
            let (memory, longest) = (w.rule.tuple_memory(), self.known.lengths[0]);
            let items = if memory == 0 && w.rule.unordered.is_none() { "heap" } else { "items" };
            match memory {
                0 => w.lines(if items == "heap" { "" } else { "items = sorted(heap)" }),
                _ => put!(w, "items = between(heap, 0, len(heap) - {memory})"),
            }
            put!(
                w,
                "if len({items}) > {longest} or largest_of({items}) > {}:",
                self.known.slots[0].high
            );
            put!(w, "    give_up(\"a heap is larger than this program allows\")");
            if self.has_root() {
                put!(w, "if key_of({items}) < 0:\n    {}\n    root.clear()", store.clear());
                put!(w, "    for item in {items}:\n        root.append(item)");
            }
            let mut fields = vec![format!("key_of({items})"), format!("len({items})")];
            fields.truncate(self.width());
            fields.extend((1..=memory).rev().map(|back| format!("heap[len(heap) - {back}]")));
            put!(w, "return {}", search.call(&fields));
            Ok(vec!["heap: list".into()])
        })
    }

    /// Opens the test that a move is legal, and gives the fields of each heap that it leaves.
    pub fn heaps(
        &self,
        w: &mut SketchWriter,
        each: &Loop,
        state: &[String],
    ) -> Result<Vec<Vec<String>>> {
        let mut heaps = Vec::new();
        for fields in each.heaps.iter().flatten() {
            let (items, memory) = fields.split_at(self.width());
            let mut new = match self.scheme {
                Scheme::Digits(base) => vec![self.digits(w, &items[0], base, &state[0])?],
                Scheme::Subset => vec![subset(w, &items[0])?],
                Scheme::Stretch(_) => {
                    items.iter().map(|it| named(w, it, "part")).collect::<Result<_>>()?
                }
            };
            for field in memory {
                new.push(named(w, field, "memory")?);
                if !w.is_natural(field) {
                    open!(w, "if {} >= 0", new[new.len() - 1]);
                }
            }
            heaps.push(new);
        }
        Ok(heaps)
    }

    /// Opens the test that no item is negative, and names the key of `items`.
    fn digits(&self, w: &mut SketchWriter, items: &Expr, base: i64, state: &str) -> Result<String> {
        let (key, is_sure) = (w.local("next", false), w.is_natural(items));
        let is_legal = w.local("is_legal", false) + "_test";
        w.lines(&if is_sure { String::new() } else { format!("{is_legal} = True") });
        let digit = |w: &mut SketchWriter, item: String| {
            let digit = w.local("digit", false);
            put!(w, "{digit} = {item}");
            if !is_sure {
                put!(w, "if {digit} < 0:\n    {is_legal}, {digit} = False, 0");
            }
            digit
        };
        let (mut whole, mut puts) = (items, Vec::new());
        while let (Op::Call(Function::Put), [inner, at, item]) = (&whole.op, &whole.args[..]) {
            puts.push((at, item));
            whole = inner;
        }
        if whole.is_var(0) {
            put!(w, "{key} = {state}");
            let (powers, list, mut later) = (self.powers(w, base), w.variable(whole)?, Vec::new());
            for (at, item) in puts {
                let from_end = call(Function::Len, vec![tuple()]).binary(Binary::Add, at.clone());
                let at = named(w, &by_sign(at, at.clone(), from_end, &w.known), "place")?;
                w.scope(|w| {
                    // Of two items for one place, the later one stays.
                    later.iter().for_each(|other| open!(w, "if {at} != {other}"));
                    let item = w.number(item)?.to_string();
                    put!(w, "{key} += ({} - {list}[{at}]) * {powers}[{at}]", digit(w, item));
                    Ok(())
                })?;
                later.push(at);
            }
        } else {
            let weight = w.local("weight", false);
            put!(w, "{key}, {weight} = 0, 1");
            each_item(w, items, &|w, item| {
                put!(w, "{key} += {} * {weight}\n{weight} *= {base}", digit(w, item))
            })?;
            put!(w, "{key} += {weight}");
        }
        if !is_sure {
            open!(w, "if {is_legal}");
        }
        Ok(key)
    }
}

/// Names the key of `items`, each of which takes the first place of the root that it can.
fn subset(w: &mut SketchWriter, items: &Expr) -> Result<String> {
    let (key, at) = (w.local("next", false), w.local("at", false));
    put!(w, "{key}, {at} = 0, 0");
    each_item(w, items, &|w, item| {
        put!(w, "while root[{at}] != ({item}):\n    {at} += 1\n{key} |= 1 << {at}\n{at} += 1")
    })?;
    Ok(key)
}

fn each_item(
    w: &mut SketchWriter,
    items: &Expr,
    visit: &dyn Fn(&mut SketchWriter, String),
) -> Result<()> {
    for piece in pieces(items) {
        match piece.items().filter(|(_, few)| few.len() <= 8) {
            Some((_, few)) => {
                few.iter().try_for_each(|item| w.scope(|w| w.value(item).map(|it| visit(w, it))))?
            }
            None => w.scope(|w| w.each(piece, "x", None).map(|item| visit(w, item)))?,
        }
    }
    Ok(())
}

/// A number that costs nothing to mention again.
fn named(w: &mut SketchWriter, number: &Expr, wish: &str) -> Result<String> {
    let text = w.number(number)?.to_string();
    if matches!(number.op, Op::Var(_)) && !text.contains('(') {
        return Ok(text);
    }
    let name = w.local(wish, false);
    put!(w, "{name} = {text}");
    Ok(name)
}
