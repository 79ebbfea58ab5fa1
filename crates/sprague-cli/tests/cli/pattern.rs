//! `pattern --of`, and the automaton of a learnt law.

use serde_json::{Value, json};

use crate::run::sprague;

/// Wythoff's game, in which a diagonal move must leave two stones in each pile.
const LEARNT: &str = "state a, b; move (a-t, b), (a, b-t) for t in 1..max(a, b); move (a-t, b-t) for t in 1..min(a, b)-2";

fn law(game: &str, of: &str) -> Value {
    sprague(&["pattern", game, "--of", of, "--json"]).json()
}

fn lost_states(game: &str, last: &str) -> Value {
    sprague(&["table", game, last, "--lost", "--no-pattern", "--json"]).json()["lost"].clone()
}

#[test]
fn a_law_of_outcomes_follows_from_one_of_values() {
    for game in ["nim", "bash", "kayles", "half", "take 1..n/3", "lasker", "take 1, 4; goal n == 2"]
    {
        let law = law(game, "outcome");
        assert_eq!((&law["status"], &law["of"]), (&json!("proved"), &json!("outcome")), "{game}");
        let stated = sprague::Law::new("n", law["expression"].as_str().unwrap(), None).unwrap();
        let budget = sprague::Budget::default().with_time_limit(None);
        let truths = stated.values((0..=300).map(|heap| [heap]), &budget).unwrap();
        let lost = Vec::from_iter((0..=300).filter(|&heap| truths[heap] != 0));
        assert_eq!(json!(lost), lost_states(game, "300"), "{game}");
    }
}

#[test]
fn a_law_of_values_is_never_one_of_outcomes() {
    let answer = sprague(&["pattern", "wythoff", "--of=grundy", "--up-to=30", "--json"]).json();
    assert_eq!((&answer["status"], &answer["of"]), (&json!("none"), &json!("grundy")));
    assert_eq!(law("bash", "grundy")["formula"], "g(n) = n mod 4");
    sprague(&["pattern", "bash", "--of=grundy", "--misere"]).refused(2, &["misère"]);
    sprague(&["pattern", "bash", "--of=length"]).refused(2, &["grundy, outcome"]);
}

#[test]
fn a_learnt_automaton_accepts_the_lost_states() {
    let automaton = &law(LEARNT, "outcome")["automaton"];
    assert_eq!(automaton["numeration"], "the Fibonacci numeration");
    let accepts = |state: &[u64; 2]| {
        let (mut rest, mut at) = (*state, Some(&json!(0)).cloned());
        for place in [55, 34, 21, 13, 8, 5, 3, 2, 1] {
            let digits = json!(rest.map(|number| number / place));
            rest = rest.map(|number| number % place);
            let mut steps = automaton["transitions"].as_array().unwrap().iter();
            let step = steps.find(|it| Some(&it["from"]) == at.as_ref() && it["digits"] == digits);
            at = step.map(|step| step["to"].clone());
        }
        at.is_some_and(|at| automaton["accepting"].as_array().unwrap().contains(&at))
    };
    let states = (0..=60).flat_map(|a| (0..=60).map(move |b| [a, b]));
    assert_eq!(json!(Vec::from_iter(states.filter(accepts))), lost_states(LEARNT, "60"));
}

#[test]
fn only_a_small_automaton_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("law.svg");
    let plot = |game| sprague(&["pattern", game, "--json", "--plot", file.to_str().unwrap()]);
    let formula = plot("bash");
    assert!(formula.status == Some(2) && formula.stderr.contains("no automaton") && !file.exists());
    let automaton = plot(LEARNT).json()["automaton"].clone();
    let svg = std::fs::read_to_string(&file).unwrap();
    assert_eq!(automaton["states"], svg.matches(r#"r="17""#).count());
    assert!(svg.contains("each of: a, b.</text>") && !svg.contains("NaN"));
}

#[test]
fn no_law_comes_with_clues() {
    let game = "take squares(n)";
    let answer = sprague(&["pattern", game, "--up-to=60", "--json"]).json();
    let lost = lost_states(game, "60").as_array().unwrap().clone();
    assert_eq!(answer["first_lost"], json!(lost[..12]));
    let miss = &answer["nearest_miss"];
    let stated = sprague::Law::new("n", miss["lost"].as_str().unwrap(), None).unwrap();
    let budget = sprague::Budget::default().with_time_limit(None);
    let truths = stated.values((0..=60).map(|heap| [heap]), &budget).unwrap();
    let wrong = Vec::from_iter((0..=60).filter(|&n| (truths[n] != 0) != lost.contains(&json!(n))));
    assert_eq!((&miss["fails_at"], &miss["right"]), (&json!(wrong[..5]), &json!(61 - wrong.len())));
}
