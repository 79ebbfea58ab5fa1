//! Recognises moves that leave whole blocks of states, as turning a row or a rectangle of coins does.

use crate::rule::{Expr, Kind, Move, Op, Rule, Slot, Terms};
use crate::syntax::{Binary, Comparison, Unary};

/// One heap for each state of a box.
pub(crate) struct Block {
    /// The least and the greatest value of each field.
    pub ends: Vec<[Expr; 2]>,
    /// Whether the state that is moved from is left out. That is exact where no field of the box
    /// is above the state's own.
    pub skips_own: bool,
}

/// A move whose result is a few blocks.
pub(crate) struct BlockMove<'r> {
    /// All clauses, but for `last_loop`.
    pub clauses: &'r [Expr],
    /// The last clause, if it is a range in whose variable every end is affine.
    pub last_loop: Option<(Slot, &'r Expr, &'r Expr)>,
    pub blocks: Vec<Block>,
}

impl<'r> BlockMove<'r> {
    /// One for each move of a rule with one or two fields, if some block may hold many states.
    pub fn of_rule(rule: &'r Rule) -> Option<Vec<Self>> {
        let is_plain = rule.is_unrestricted() && !rule.has_memory() && rule.unordered.is_none();
        let fields = rule.arity().filter(|fields| is_plain && (1..=2).contains(fields))?;
        let moves: Vec<Self> =
            rule.moves.iter().map(|each| Self::of(each, fields)).collect::<Option<_>>()?;
        let mut ends = moves.iter().flat_map(|each| &each.blocks).flat_map(|block| &block.ends);
        ends.any(|[low, high]| low != high).then_some(moves)
    }

    fn of(each: &'r Move, fields: usize) -> Option<Self> {
        let blocks = blocks_of(&each.result, fields)?;
        let last_loop = each.clauses.last().and_then(Expr::as_range_loop).filter(|(slot, ..)| {
            let mut ends = blocks.iter().flat_map(|block| &block.ends).flatten();
            ends.all(|end| Terms::of(end).split(*slot).is_some())
        });
        let clauses = &each.clauses[..each.clauses.len() - usize::from(last_loop.is_some())];
        Some(Self { clauses, last_loop, blocks })
    }
}

fn blocks_of(result: &Expr, fields: usize) -> Option<Vec<Block>> {
    if let Some(lone) = block(&[], result, fields) {
        return Some(vec![lone]);
    }
    list_of_blocks(result, fields)
}

fn list_of_blocks(list: &Expr, fields: usize) -> Option<Vec<Block>> {
    match (&list.op, &list.args[..]) {
        (Op::Comprehension(Kind::List), [clauses @ .., item]) => {
            Some(vec![block(clauses, item, fields)?])
        }
        (Op::Binary(Binary::Add), [a, b]) => {
            let mut blocks = list_of_blocks(a, fields)?;
            blocks.extend(list_of_blocks(b, fields)?);
            Some(blocks)
        }
        _ => {
            let (_, states) = list.items().filter(|(kind, _)| *kind == Kind::List)?;
            states.iter().map(|state| block(&[], state, fields)).collect()
        }
    }
}

fn fields_of(state: &Expr, fields: usize) -> Option<Vec<Expr>> {
    let items = match fields {
        1 => vec![state.clone()],
        _ => state.items().filter(|(kind, _)| *kind == Kind::Tuple)?.1,
    };
    (items.len() == fields && items.iter().all(Expr::is_number)).then_some(items)
}

/// `[state clauses]`, where each loop is a range that steps one field of its own by 1 or −1.
fn block(clauses: &[Expr], state: &Expr, fields: usize) -> Option<Block> {
    let items = fields_of(state, fields)?;
    let (loops, conditions): (Vec<&Expr>, Vec<&Expr>) =
        clauses.iter().partition(|clause| clause.is_loop());
    let loops: Vec<_> = loops.into_iter().map(Expr::as_range_loop).collect::<Option<_>>()?;
    let mut ends = Vec::from_iter(items.iter().map(|item| [item.clone(), item.clone()]));
    let mut is_stepped = vec![false; fields];
    for &(slot, first, last) in &loops {
        let users = Vec::from_iter((0..fields).filter(|&field| items[field].uses(slot)));
        let [field] = users[..] else { return None };
        let is_free = loops.iter().all(|(other, ..)| !first.uses(*other) && !last.uses(*other));
        (is_free && !std::mem::replace(&mut is_stepped[field], true)).then_some(())?;
        ends[field] = match Terms::of(&items[field]).split(slot)?.0 {
            1 => [first, last],
            -1 => [last, first],
            _ => return None,
        }
        .map(|end| items[field].replacing(slot, end));
    }
    let is_not_own = |test: &&Expr| differing(test, true, &items) == Some((1 << fields) - 1);
    conditions.iter().all(is_not_own).then_some(Block { ends, skips_own: !conditions.is_empty() })
}

/// The set of fields, as bits, such that `test` has this truth exactly when one of those `items`
/// differs from its field. No item may be above its field.
fn differing(test: &Expr, truth: bool, items: &[Expr]) -> Option<u32> {
    let field = |slot: Slot| Expr::var(slot, Some(0), test.span);
    match (&test.op, &test.args[..]) {
        (Op::Unary(Unary::Not), [inner]) => differing(inner, !truth, items),
        (Op::And | Op::Or, [a, b]) if (test.op == Op::Or) == truth => {
            Some(differing(a, truth, items)? | differing(b, truth, items)?)
        }
        (&Op::Compare(comparison), [a, b]) => {
            let sides: &[_] = match if truth { comparison } else { comparison.negated() } {
                Comparison::Unequal if a.op == Op::Tuple && b.op == Op::Tuple => {
                    let own = Vec::from_iter((0..items.len()).map(field));
                    let is_match = |a: &Expr, b: &Expr| a.args == items && b.args == own;
                    return (is_match(a, b) || is_match(b, a)).then_some((1 << items.len()) - 1);
                }
                Comparison::Unequal => &[(a, b), (b, a)],
                Comparison::Less => &[(a, b)],
                Comparison::Greater => &[(b, a)],
                _ => return None,
            };
            (1..1 << items.len()).find(|set| {
                let chosen = (0..items.len()).filter(|slot| set >> slot & 1 == 1);
                let gap = chosen.fold(Terms::default(), |gap, slot| {
                    gap.with(&items[slot], 1).with(&field(slot), -1)
                });
                sides.iter().any(|(less, more)| Terms::of(less).with(more, -1) == gap)
            })
        }
        _ => None,
    }
}
