//! Whether the tuples that play can reach fit in a number or two, so that a search needs no list for an option.

use super::moves::{Loop, loops, plain_states};
use super::reach::{given_memory, highest};
use super::store::count;
use super::stretches::Stretch;
use super::subtuples::{Inside, split, unflattened};
use crate::rule::{Expr, Function, Interval, Intervals, Op};
use crate::script::{Script, Starts};

#[derive(Clone, Copy)]
pub(super) enum Scheme {
    /// The items are the digits in this base, the first lowest, below a digit 1.
    Digits(i64),
    /// A bit for each place of the first tuple that is left.
    Subset,
    Stretch(Stretch),
}

pub(super) struct Packing {
    pub scheme: Scheme,
    /// Each heap that one leaves is its items, then its memory. In a stretch the items are two numbers.
    pub moves: Vec<Loop>,
    /// Here the tuple is only its items, and each memory field is a variable.
    pub known: Intervals,
    /// The bounds of the numbers that stand for the items, and of the memory.
    pub fields: Vec<Interval>,
}

impl Packing {
    /// `flat` holds for the rule as it is. An array may have `most_cells`.
    pub fn of(
        script: &Script,
        starts: &Starts,
        flat: &Intervals,
        most_cells: i128,
    ) -> Option<Self> {
        let (rule, memory) = (&script.rule, script.rule.tuple_memory());
        (rule.arity().is_none() && rule.tail().len() == memory).then_some(())?;
        let (longest, mut known) = (starts.counts?.high, flat.clone());
        (known.slots[0], known.lengths[0]) =
            (Interval::new(0, starts.sizes.first()?.high), longest);
        for (before, default) in rule.defaults().iter().enumerate() {
            let start = known.of(&unflattened(default, before)).hull(given_memory(script, before));
            known.slots[1 + before] = Interval::new(start.low.min(0), start.high.max(0));
        }
        let apart = |each: Loop| {
            let heap = |state: &Expr| {
                split(state, memory).map(|(items, tail)| [vec![items], tail].concat())
            };
            let heaps =
                plain_states(rule, &each.result)?.iter().map(heap).collect::<Option<_>>()?;
            let clauses = each.clauses.iter().map(|clause| unflattened(clause, memory)).collect();
            Some(Loop { clauses, heaps: Some(heaps), ..each })
        };
        let mut moves = loops(rule, flat).into_iter().map(apart).collect::<Option<Vec<_>>>()?;
        let is_sorted = rule.unordered.is_some();
        let all_leave =
            |moves: &[Loop], known: &Intervals, test: &dyn Fn(&Inside, &Expr) -> bool| {
                moves.iter().all(|each| {
                    let inside = Inside {
                        known: &known.under(&each.clauses).0,
                        clauses: &each.clauses,
                        is_sorted,
                    };
                    each.heaps.iter().flatten().all(|fields| test(&inside, &fields[0]))
                })
            };
        widen(&moves, &mut known)?;
        let is_subset = all_leave(&moves, &known, &|inside, items| inside.is_subsequence(items));
        let is_short = all_leave(&moves, &known, &|inside, items| inside.is_short(items));
        (is_subset || is_short).then_some(())?;
        moves.iter_mut().for_each(|each| drop_sure_tests(each, &known));
        let tail = &known.slots[1..=memory];
        let keyed = |scheme, keys: i128| {
            let fields = [&[Interval::new(0, keys - 1)], tail].concat();
            Self { scheme, moves: moves.clone(), known: known.clone(), fields }
        };
        let power = |base: i128, more: i128| {
            base.checked_pow((longest + more).try_into().ok()?).filter(|&power| power <= 1 << 62)
        };
        let base = (known.slots[0].high + 1).max(2);
        let digits =
            power(base, 1).map(|power| keyed(Scheme::Digits(base as i64), 2 * power / base));
        // Equal multisets would have different digits.
        let digits = digits.filter(|_| !is_sorted);
        let subset = power(2, 0).filter(|_| is_subset).map(|keys| keyed(Scheme::Subset, keys));
        let mut wider = known.clone();
        let stretch = Stretch::new(&mut wider);
        let cuts = moves.iter().map(|each| stretch.translated(each, &wider)).collect::<Option<_>>();
        let cuts = cuts.filter(|_| !is_sorted).map(|moves| Self {
            scheme: Scheme::Stretch(stretch),
            moves,
            known: wider.clone(),
            fields: [&[Interval::new(0, longest); 2], tail].concat(),
        });
        // Digits are the same for every first tuple, so all heaps share them.
        let all = [digits, cuts, subset].into_iter().flatten();
        all.filter(|it| count(&it.fields) <= i64::MAX.into())
            .min_by_key(|it| count(&it.fields) > most_cells)
    }

    /// Whether its keys hold only for the parts of one first tuple.
    pub fn has_root(&self) -> bool {
        !matches!(self.scheme, Scheme::Digits(_))
    }

    pub fn summary(&self) -> &'static str {
        match self.scheme {
            Scheme::Digits(_) => "a search with each tuple as the digits of a number",
            Scheme::Subset => "a search with each tuple as a set of places",
            Scheme::Stretch(_) => "a search with each tuple as a stretch of the first",
        }
    }
}

/// Raises the bounds of the items and the memory until no move leaves them, if that soon ends.
fn widen(moves: &[Loop], known: &mut Intervals) -> Option<()> {
    for _ in 0..32 {
        let before = known.clone();
        for each in moves {
            let inside = before.under(&each.clauses).0;
            for (slot, field) in each.heaps.iter().flatten().flat_map(|it| it.iter().enumerate()) {
                known.slots[slot].high =
                    known.slots[slot].high.max(highest(field, &inside, &each.clauses));
            }
        }
        if *known == before {
            return Some(());
        }
    }
    None
}

/// `valid` often asks of every item what the bounds already show. The clauses keep their places.
fn drop_sure_tests(each: &mut Loop, known: &Intervals) {
    let mut inside = known.clone();
    for clause in &mut each.clauses {
        let is_all = clause.op == Op::Call(Function::All) && clause.args[0].depth == Some(1);
        if is_all && inside.of(&clause.args[0]).low > 0 {
            *clause = Expr::int(1, clause.span);
        }
        inside.learn(clause);
    }
}
