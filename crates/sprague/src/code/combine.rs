//! How the values of heaps add up to the outcome of a position.

use super::values::Values;
use crate::basis::Basis;
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::message::say;
use crate::rule::Rule;

/// Pieces of a sketch, in which `VALUE` stands for the value of the heap at hand.
pub(super) struct Combination {
    /// Before the heaps, and for each of them.
    pub start: &'static str,
    pub add: &'static str,
    pub is_lost: &'static str,
    /// Once, before the search for a move.
    pub before_moves: &'static str,
    /// Sets `target`: a move in this heap wins exactly if its option passes [`Values::wins`], or
    /// reaches the goal.
    pub target: &'static str,
    /// For a method that does not settle every position: when it fails, and the bound in words.
    pub limit: Option<(&'static str, &'static str)>,
}

const NIM_SUM: Combination = Combination {
    start: "nim_sum = 0",
    add: "nim_sum ^= VALUE",
    is_lost: "nim_sum == 0",
    before_moves: "",
    target: "target = nim_sum ^ VALUE",
    limit: None,
};

const WITH_GOAL: Combination = Combination {
    start: "# A hot heap, of value -1, is one move from the goal.\nnim_sum, hot = 0, 0",
    add: "value = VALUE\nhot += int(value == -1)\nnim_sum ^= max(value, 0)",
    is_lost: "hot == 0 and nim_sum == 0",
    target: "value = VALUE\ntarget = nim_sum ^ max(value, 0) if hot == int(value == -1) else -2",
    ..NIM_SUM
};

const MISERE_NIM: Combination = Combination {
    start: "# Misere play is as normal play, until no heap has a value above 1.\nnim_sum, large = 0, 0",
    add: "value = VALUE\nnim_sum ^= value\nlarge += int(value != 0 and value != 1)",
    is_lost: "nim_sum == int(large == 0)",
    target: "value = VALUE\ntarget = nim_sum ^ value ^ int(large == int(value != 0 and value != 1))",
    ..NIM_SUM
};

const QUOTIENT: Combination = Combination {
    start: "product = 0",
    add: "product = multiply(product, VALUE)",
    is_lost: "IS_LOST[product] == 1",
    before_moves: "others = other_images(heaps)",
    target: "target = others[i]",
    limit: None,
};

const ONE_HEAP: Combination = Combination {
    start: "won_heaps = 0",
    add: "won_heaps += VALUE",
    is_lost: "won_heaps == 0",
    target: "target = 0",
    ..NIM_SUM
};

/// In normal play a lost heap has the value 0, and changes nothing.
const ONE_WON_HEAP: Combination = Combination {
    limit: Some(("won_heaps > 1", "at most one heap is won on its own")),
    ..ONE_HEAP
};

const FIRST_HEAP_ONLY: Combination =
    Combination { limit: Some(("count != 1", "there is one heap")), ..ONE_HEAP };

/// For a subtraction game in misère play, from its values in normal play.
pub(super) fn by_ferguson(values: &mut Values) -> Result<Combination> {
    if let Basis::Proved { reason } = &mut values.basis {
        *reason += ", and Ferguson's theorem for misère play";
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
        Measure::Grundy if rule.misere && values.is_nim_like => Ok(MISERE_NIM),
        Measure::Grundy if rule.misere => refusal(say::law_misses_misere()),
        Measure::Grundy if rule.goal.is_some() => Ok(WITH_GOAL),
        Measure::Grundy => Ok(NIM_SUM),
        _ if rule.may_split() && (rule.misere || shows_move) => {
            refusal(say::outcomes_miss_splits())
        }
        _ if has_one_heap => Ok(ONE_HEAP),
        _ if rule.misere || rule.goal.is_some() || shows_move => Ok(FIRST_HEAP_ONLY),
        _ => Ok(ONE_WON_HEAP),
    }
}
