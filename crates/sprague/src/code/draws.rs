//! Values of a game in which play need not end: the program lists the states that a heap can reach,
//! and works back from those without moves.

use super::evaluation::{finish_test, goal_test};
use super::moves::Left;
use super::store::Store;
use super::values::{Draws, Values};
use super::writer::{SketchWriter, open, put};
use crate::basis::Basis;
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::message::say;

pub(super) fn values(w: &mut SketchWriter, store: &Store, draws: Draws) -> Result<Values> {
    if w.rule.may_split() || (draws == Draws::Sums && w.rule.goal.is_some()) {
        return Err(Error::fixed_limit(say::draws_beyond_code()));
    }
    let (is_goal, wins_at_once) = (goal_test(w)?, finish_test(w)?);
    let width = w.rule.field_names().len();
    store.declare(w);
    w.include(include_str!("parts/graph.py"));
    w.include(match draws {
        Draws::Outcomes => include_str!("parts/work_back.py"),
        Draws::Sums => include_str!("parts/smith.py"),
    });
    let is_tuple = w.rule.arity().is_none();
    w.define("number_of", "The number of a state. A new one gets the next, and is listed.", |w| {
        let fields = w.bind_fields(width);
        let key = store.open(w, &fields);
        w.scope(|w| {
            open!(w, "if {} == UNKNOWN", store.get(&key));
            put!(w, "number = new_state()\n{}", store.set(&key, "number"));
            store.touch(w, &key);
            fields.iter().for_each(|field| put!(w, "listed.append({field})"));
            Ok(())
        })?;
        put!(w, "return {}", store.get(&key));
        Ok([fields, vec![format!("listed: {}", if is_tuple { "rows" } else { "list" })]].concat())
    })?;
    let number_of = |fields: &[String]| format!("number_of({}, listed)", fields.join(", "));
    let comment = "The number of a state, once all that it can reach is settled.";
    let routine = w.define("settled", comment, |w| {
        let start = w.bind_fields(width);
        if let Some(is_goal) = &is_goal {
            put!(w, "if {}:\n    return 0", is_goal.call(&start));
        }
        put!(
            w,
            "first = len(first_arc) - 1\nlisted = {}",
            if is_tuple { "no_rows()" } else { "[]" }
        );
        put!(w, "start = {}\nif start < first:\n    return start\ndone = 0", number_of(&start));
        w.scope(|w| {
            open!(w, "while done < len(listed)");
            let fields = w.bind_fields(width);
            for (place, field) in fields.iter().enumerate() {
                put!(
                    w,
                    "{field} = listed[done{}]",
                    if place == 0 { String::new() } else { format!(" + {place}") }
                );
            }
            put!(w, "done += {width}");
            w.scope(|w| {
                if let Some(test) = &wins_at_once {
                    put!(w, "if {}:\n    arcs.append(0)", test.call(&fields));
                    open!(w, "else");
                }
                w.each_option(|w, left| {
                    put!(
                        w,
                        "option = {}",
                        match left {
                            Left::Written(heaps) =>
                                heaps.first().map_or("0".to_owned(), |fields| number_of(fields)),
                            Left::Many(result) => return Err(w.untranslatable(result)),
                        }
                    );
                    put!(w, "arcs.append(option)");
                    Ok(())
                })
            })?;
            put!(w, "first_arc.append(len(arcs))");
            Ok(())
        })?;
        put!(w, "settle(first)\nreturn start");
        Ok(start)
    })?;
    let (measure, reading, length, summary) = match draws {
        Draws::Outcomes => (
            Measure::Outcome,
            "outcomes[CALL]",
            Some("lengths[CALL]"),
            "working back from the ends",
        ),
        Draws::Sums => (Measure::Grundy, "labels[CALL]", None, "Smith's rule for games with draws"),
    };
    Ok(Values {
        measure,
        reading,
        length,
        draws: Some(draws),
        is_searched: true,
        is_bounded: store.is_bounded(),
        setup: format!("{}\nstart_graph()", store.clear()),
        forgets: true,
        ..Values::new(routine, Basis::Computed, summary)
    })
}
