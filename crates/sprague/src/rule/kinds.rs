//! Which expressions may be tuples, and which other sequences. As in Python the two are never equal,
//! so a comparison of them is a slip, and a printed program, which has only lists, would get it wrong.

use std::ops::BitOr;

use rustc_hash::FxHashMap;

use super::{Expr, Function, Items, Kind, Op, Pattern, Slot, Value};
use crate::syntax::{Binary, Comparison, Span};

/// Bit 0 is for the value itself, bit 1 for its items, and so on.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Kinds {
    tuples: u32,
    lists: u32,
}

impl Kinds {
    /// States, and all that an input gives, are tuples at every depth.
    pub fn given(depth: Option<u8>) -> Self {
        Self { tuples: !u32::MAX.unbounded_shl(depth.map_or(32, u32::from)), lists: 0 }
    }

    fn items(self) -> Self {
        Self { tuples: self.tuples >> 1, lists: self.lists >> 1 }
    }

    /// The depths at which it may be of either kind.
    fn doubtful(self) -> u32 {
        self.tuples & self.lists
    }

    /// A sequence of such values.
    fn within(self, kind: Kind) -> Self {
        let is_tuple = u32::from(kind == Kind::Tuple);
        Self { tuples: self.tuples << 1 | is_tuple, lists: self.lists << 1 | (1 - is_tuple) }
    }

    fn of(value: &Value) -> Self {
        value.as_sequence().map_or(Self::default(), |it| Self::among(&it.items).within(it.kind))
    }

    fn among(items: &Items) -> Self {
        match items {
            Items::Ints(_) | Items::Range(..) | Items::Squares(_) => Self::default(),
            Items::Values(values) => union(values.iter().map(Self::of)),
            Items::Repeat(part, _) => Self::among(&part.items),
            Items::Join(a, b) => Self::among(&a.items) | Self::among(&b.items),
            Items::Product(parts) => {
                union(parts.iter().map(|part| Self::among(&part.items))).within(Kind::Tuple)
            }
        }
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { tuples: self.tuples | other.tuples, lists: self.lists | other.lists }
    }
}

fn union(all: impl Iterator<Item = Kinds>) -> Kinds {
    all.fold(Kinds::default(), BitOr::bitor)
}

/// Reads expressions in the order in which their variables are bound.
#[derive(Default)]
pub(crate) struct KindCheck {
    /// A variable that is not here is [`Kinds::given`].
    pub slots: FxHashMap<Slot, Kinds>,
    /// The first comparison of what may be a tuple with what may be a list, and the first where
    /// neither side can be anything else.
    pub mixed: Option<Span>,
    pub surely_mixed: Option<Span>,
}

impl KindCheck {
    pub fn read(&mut self, expr: &Expr) -> Kinds {
        let args = Vec::from_iter(expr.args.iter().map(|arg| self.read(arg)));
        let all = union(args.iter().copied());
        let compared = match (&expr.op, &args[..]) {
            (Op::Compare(Comparison::In | Comparison::NotIn), &[item, items])
            | (Op::Call(Function::Count), &[items, item]) => Some((item, items.items())),
            (Op::Compare(_), &[a, b]) => Some((a, b)),
            _ => None,
        };
        if let Some((a, b)) = compared {
            let depths = a.tuples & b.lists | a.lists & b.tuples;
            self.mixed = self.mixed.or((depths != 0).then_some(expr.span));
            let is_sure = depths & !(a.doubtful() | b.doubtful()) != 0;
            self.surely_mixed = self.surely_mixed.or(is_sure.then_some(expr.span));
        }
        match (&expr.op, &args[..]) {
            (Op::For(pattern), _) => {
                match (all.items().doubtful() != 0).then(|| expr.args[0].items()).flatten() {
                    Some((_, items)) => items.iter().for_each(|item| self.bind_to(pattern, item)),
                    None => self.bind(pattern, all.items()),
                }
                Kinds::default()
            }
            _ if expr.is_number() => Kinds::default(),
            (Op::Const(value), _) => Kinds::of(value),
            (Op::Var(slot), _) => self.slots.get(slot).copied().unwrap_or(Kinds::given(expr.depth)),
            (Op::Binary(Binary::Add), [a, b]) => {
                Kinds { tuples: all.tuples & (a.tuples & b.tuples | !1), ..all }
            }
            (Op::If, &[_, a, b]) => a | b,
            (Op::Tuple, _) => all.within(Kind::Tuple),
            (Op::List | Op::Range, _) => all.within(Kind::List),
            (Op::Comprehension(kind), [.., item]) => item.within(*kind),
            (Op::Index, _) | (Op::Call(Function::Min | Function::Max), [_]) => all.items(),
            (Op::Call(Function::Put), &[items, _, item]) => {
                (items.items() | item).within(Kind::Tuple)
            }
            (Op::Call(Function::Tuple | Function::Sorted | Function::Distinct), _) => {
                all.items().within(Kind::Tuple)
            }
            (Op::Call(Function::Components), _) => Kinds::given(Some(1)),
            (Op::Call(Function::Product), _) => {
                all.items().items().within(Kind::Tuple).within(Kind::Made)
            }
            (Op::Call(Function::Runs | Function::Partitions), _) => {
                all.items().within(Kind::Tuple).within(Kind::Made)
            }
            (Op::Call(Function::Min | Function::Max), _) => all,
            (Op::Call(_) | Op::Amounts, _) => Kinds::default().within(Kind::Made),
            _ => all,
        }
    }

    /// Notes one more value of a variable.
    pub fn add(&mut self, slot: Slot, kinds: Kinds) {
        let known = self.slots.entry(slot).or_default();
        *known = *known | kinds;
    }

    /// Each place of a written tuple keeps its own kinds, as in a list of `(vertex, [neighbours])`.
    fn bind_to(&mut self, pattern: &Pattern, item: &Expr) {
        if let (Pattern::Tuple(parts), Some((_, places))) = (pattern, item.items()) {
            return parts.iter().zip(&places).for_each(|(part, place)| self.bind_to(part, place));
        }
        let kinds = self.read(item);
        self.bind(pattern, kinds);
    }

    fn bind(&mut self, pattern: &Pattern, kinds: Kinds) {
        match pattern {
            Pattern::Slot(slot) => self.add(*slot, kinds),
            Pattern::Tuple(parts) => parts.iter().for_each(|part| self.bind(part, kinds.items())),
        }
    }
}
