use std::collections::BTreeSet;

use super::{formula, part, reason, say, vi};
use crate::{BuiltIn, Example, Locale};

/// The arguments of a message, its English and its Vietnamese.
pub(super) type Line = (&'static [&'static str], &'static str, &'static str);

#[test]
fn each_flag_is_reworded_with_its_value() {
    let wording = |flag: &str, value: Option<&str>| Some(format!("{flag}:{}", value?));
    let both = say::may_need(60, "4GB");
    assert!(both.english().ends_with("`--time-limit 60 --memory-limit 4GB`"));
    for locale in [Locale::English, Locale::Vietnamese] {
        assert!(both.worded(locale, wording).ends_with("`time-limit:60, memory-limit:4GB`"));
        assert!(say::vary_like("k", "1..9").worded(locale, wording).ends_with("`vary:k=1..9`"));
    }
    assert_eq!(say::add_to_case("k").worded(Locale::English, wording), "add `{k}` to --case");
}

#[test]
fn both_templates_have_every_argument_and_the_same_gaps_and_flags() {
    let after = |text: &'static str, mark| {
        let name = |rest: &'static str| rest.split(|c: char| !c.is_alphabetic() && c != '-').next();
        BTreeSet::from_iter(text.split(mark).skip(1).map(name))
    };
    for (arguments, english, vietnamese) in
        [say::ALL, part::ALL, formula::ALL, reason::ALL].concat()
    {
        for gap in arguments.iter().map(|name| format!("{{{name}}}")) {
            assert!(english.contains(&gap) && vietnamese.contains(&gap), "{gap} in {english}");
        }
        for mark in ["{", "--"] {
            assert_eq!(after(english, mark), after(vietnamese, mark), "{english}");
        }
    }
}

#[test]
fn advice_works_in_every_shell() {
    for (_, english, vietnamese) in say::ALL {
        for text in [english, vietnamese] {
            assert!(!text.contains(" '") && !text.contains("10^"), "{text}");
        }
    }
}

#[test]
fn every_game_and_example_has_a_vietnamese_description() {
    assert!(BuiltIn::all().iter().map(BuiltIn::name).eq(vi::GAMES.iter().map(|it| it.0)));
    assert!(Example::all().iter().map(|it| it.name).eq(vi::EXAMPLES.iter().map(|it| it.0)));
}
