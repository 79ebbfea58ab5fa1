//! How the values of heaps add up to the outcome of a position.

use super::values::{Draws, Values};
use crate::basis::Basis;
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::message::{Name, part, reason, say};
use crate::rule::Rule;

/// Pieces of a sketch, in which `VALUE` stands for the value of the heap at hand, and `CALL` for
/// the call that it is read from.
pub(super) struct Combination {
    /// Before the heaps, and for each of them.
    pub start: &'static str,
    pub add: &'static str,
    pub is_won: &'static str,
    pub is_drawn: Option<&'static str>,
    /// Whether a position of one heap is won, where that has a shorter way.
    pub lone: Option<&'static str>,
    /// Once, before the search for a move. `HEAPS` is the list of all sizes.
    pub before_moves: &'static str,
    /// Sets `target`: a move in this heap wins exactly if its option passes [`Values::wins`], or
    /// reaches the goal.
    pub target: &'static str,
    /// For a method that does not settle every position: when it fails, and the bound in words.
    pub limit: Option<(&'static str, Name)>,
}

pub(super) const NIM_SUM: Combination = Combination {
    start: "nim_sum = 0",
    add: "nim_sum ^= VALUE",
    is_won: "nim_sum != 0",
    is_drawn: None,
    lone: Some("VALUE != 0"),
    before_moves: "",
    target: "target = nim_sum ^ VALUE",
    limit: None,
};

const WITH_GOAL: Combination = Combination {
    start: "# A hot heap, of value -1, is one move from the goal.\nnim_sum, hot = 0, 0",
    add: "value = VALUE\nhot += int(value == -1)\nnim_sum ^= max(value, 0)",
    is_won: "hot > 0 or nim_sum != 0",
    target: "value = VALUE\ntarget = nim_sum ^ max(value, 0) if hot == int(value == -1) else -2",
    ..NIM_SUM
};

const MISERE_NIM: Combination = Combination {
    start: "# Misere play is as normal play, until no heap has a value above 1.\nnim_sum, large = 0, 0",
    add: "value = VALUE\nnim_sum ^= value\nlarge += int(value != 0 and value != 1)",
    is_won: "nim_sum != int(large == 0)",
    lone: Some("VALUE != 1"),
    target: "value = VALUE\ntarget = nim_sum ^ value ^ int(large == int(value != 0 and value != 1))",
    ..NIM_SUM
};

const QUOTIENT: Combination = Combination {
    start: "product = 0",
    add: "product = multiply(product, VALUE)",
    is_won: "IS_LOST[product] == 0",
    is_drawn: None,
    lone: Some("IS_LOST[VALUE] == 0"),
    before_moves: "others = other_images(HEAPS)",
    target: "target = others[i]",
    limit: None,
};

const ONE_HEAP: Combination = Combination {
    start: "won_heaps = 0",
    add: "won_heaps += VALUE",
    is_won: "won_heaps > 0",
    target: "target = 0",
    ..NIM_SUM
};

/// In normal play a lost heap has the value 0, and changes nothing.
const ONE_WON_HEAP: Combination =
    Combination { lone: None, limit: Some(("won_heaps > 1", part::one_heap_won)), ..ONE_HEAP };

/// In misère play a position without heaps is won.
const LAST_HEAP: Combination =
    Combination { start: "won_heaps = 1", add: "won_heaps = VALUE", ..ONE_HEAP };

const FIRST_HEAP_ONLY: Combination = Combination {
    start: "won_heaps, heap_count = 0, 0",
    add: "won_heaps += VALUE\nheap_count += 1",
    limit: Some(("heap_count != 1", part::one_heap)),
    lone: None,
    ..ONE_HEAP
};

const ONE_HEAP_OR_DRAW: Combination = Combination {
    start: "result = LOST",
    add: "result = VALUE",
    is_won: "result == WON",
    is_drawn: Some("result == DRAWN"),
    lone: None,
    target: "target = LOST",
    ..NIM_SUM
};

/// Smith's rule: a sum with one infinite value is won if that heap can move to the nim-sum of the
/// others, and any other sum with an infinite value is drawn.
const SUM_OR_DRAW: Combination = Combination {
    start: "nim_sum, endless, endless_state = 0, 0, 0",
    add: "state = CALL\nif labels[state] == ENDLESS:\n    endless += 1\n    endless_state = state\nelse:\n    nim_sum ^= labels[state]",
    is_won: "(endless == 0 and nim_sum != 0) or (endless == 1 and has_option(endless_state, nim_sum))",
    is_drawn: Some("endless > 0 and not is_won"),
    lone: None,
    target: "value = VALUE\ntarget = nim_sum ^ max(value, 0) if endless == int(value == ENDLESS) else -3",
    ..NIM_SUM
};

/// For a subtraction game in misère play, from its values in normal play.
pub(super) fn by_ferguson(values: &mut Values) -> Result<Combination> {
    if let Basis::Proved { words, .. } = &values.basis {
        values.basis = Basis::proved(reason::with_ferguson(&words.0));
    }
    match values.measure {
        Measure::Grundy => Ok(MISERE_NIM),
        _ => {
            Err(Error::fixed_limit(say::outcomes_miss_misere()).with_help(say::size_for_a_table()))
        }
    }
}

pub(super) fn choose(
    rule: &Rule,
    values: &Values,
    has_one_heap: bool,
    shows_move: bool,
) -> Result<Combination> {
    let refusal = |cause| Err(Error::fixed_limit(cause));
    match values.measure {
        _ if values.is_monoid => Ok(QUOTIENT),
        _ if values.draws == Some(Draws::Sums) => Ok(SUM_OR_DRAW),
        _ if values.draws == Some(Draws::Outcomes) => Ok(ONE_HEAP_OR_DRAW),
        Measure::Grundy if rule.misere && values.is_nim_like => Ok(MISERE_NIM),
        Measure::Grundy if rule.misere => refusal(say::law_misses_misere()),
        Measure::Grundy if rule.goal.is_some() => Ok(WITH_GOAL),
        Measure::Grundy => Ok(NIM_SUM),
        _ if rule.may_split() && (rule.misere || shows_move) => {
            refusal(say::outcomes_miss_splits())
        }
        _ if has_one_heap || values.is_whole => Ok(if rule.misere { LAST_HEAP } else { ONE_HEAP }),
        _ if rule.misere || rule.goal.is_some() || shows_move => Ok(FIRST_HEAP_ONLY),
        _ => Ok(ONE_WON_HEAP),
    }
}
