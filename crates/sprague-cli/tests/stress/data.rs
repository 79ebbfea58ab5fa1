//! The cases that `tests` writes: right, within bounds, balanced, and hard on wrong solutions.

use crate::compiled::Program;
use crate::naive::Naive;
use crate::solutions::{self, WINNER_FORMAT, on_heaps, summing};
use crate::support::{numbers, package, words};

/// The cases of an input that starts with their number. Each is `skipped` numbers, a count and
/// heaps of `fields` numbers.
fn cases(input: &str, skipped: usize, fields: usize) -> Vec<Vec<u64>> {
    let numbers = numbers(input);
    let (mut rest, mut cases) = (&numbers[1..], Vec::new());
    while !rest.is_empty() {
        let case = rest.split_off(..skipped + 1 + rest[skipped] as usize * fields);
        cases.push(case.unwrap().to_vec());
    }
    assert_eq!(cases.len() as u64, numbers[0]);
    cases
}

#[track_caller]
fn assert_answers(
    (game, flags): (&str, &str),
    (skipped, fields): (usize, usize),
    mut answer: impl FnMut(&[u64]) -> String,
) {
    let (_, tests) = package(game, &format!("{flags} --cases 1..12 --count 8"));
    assert_eq!(tests.len(), 8);
    for (input, output) in tests {
        let answers: Vec<_> = cases(&input, skipped, fields).iter().map(|c| answer(c)).collect();
        assert_eq!(words(&output), words(&answers.join(" ")), "{game} {flags} on\n{input}");
    }
}

#[test]
fn winners_are_those_of_a_naive_search() {
    for (game, flags, fields, mut naive) in [
        ("nim", "--heaps 1..4 --size 0..9", 1, Naive::nim()),
        ("nim", "--heaps 1..4 --size 0..9 --misere", 1, Naive::nim().misere()),
        ("kayles", "--heaps 1..3 --size 1..9", 1, Naive::kayles()),
        ("kayles", "--heaps 1..3 --size 1..9 --misere", 1, Naive::kayles().misere()),
        ("wythoff", "--heaps 1..2 --size 0..7 --size 2..9", 2, Naive::wythoff()),
    ] {
        assert_answers((game, flags), (0, fields), |case| naive.winner(&case[1..], fields));
    }
}

#[test]
fn moves_are_those_of_a_naive_search() {
    let (mut naive, flags) =
        (Naive::divisors(), format!("--heaps 1..3 --size 1..24 {WINNER_FORMAT}"));
    assert_answers(("divisors", &flags), (0, 1), |case| naive.best_move(&case[1..]));
}

#[test]
fn each_case_is_answered_with_its_own_constant() {
    let flags = "--case {k}~{count}~{heaps} --vary k=3..9 --heaps 1..2 --size 0..25";
    let mut seen = std::collections::BTreeSet::new();
    assert_answers(("let k = 3; take 1, 2, k", flags), (1, 1), |case| {
        let k = case[0];
        seen.insert(k);
        Naive::taking(move |amount, _| amount <= 2 || amount == k).winner(&case[2..], 1)
    });
    assert_eq!((seen.first(), seen.last()), (Some(&3), Some(&9)));
}

#[test]
fn bounds_are_kept_and_reached_and_half_of_the_large_cases_are_lost() {
    let (summary, tests) = package("nim", "--cases 2..30 --heaps 3..40 --size 5..1e15");
    let all: Vec<_> = tests.iter().map(|(input, _)| cases(input, 0, 1)).collect();
    let span = |values: Vec<u64>| (*values.iter().min().unwrap(), *values.iter().max().unwrap());
    assert!(matches!(span(all.iter().map(|test| test.len() as u64).collect()), (2.., 30)));
    let all = all.concat();
    assert_eq!(span(all.iter().map(|case| case[0]).collect()), (3, 40));
    assert_eq!(span(all.iter().flat_map(|case| case[1..].to_vec()).collect()), (5, 10u64.pow(15)));

    let is_lost = |case: &&Vec<u64>| case[1..].iter().fold(0, |sum, size| sum ^ size) == 0;
    assert_eq!(summary["cases"], all.len());
    assert_eq!(summary["lost"], all.iter().filter(is_lost).count());
    let large: Vec<_> = all.into_iter().filter(|case| case.iter().any(|&n| n > 1 << 40)).collect();
    let percent = 100 * large.iter().filter(is_lost).count() / large.len();
    assert!((35..=65).contains(&percent), "{percent}% of the large cases are lost");
}

#[test]
fn about_half_of_single_cases_are_lost() {
    for game in ["nim", "divisors", "kayles", "wythoff"] {
        let heaps = if game == "wythoff" { "1..1" } else { "1..300" };
        let (_, tests) = package(game, &format!("--heaps {heaps} --size 1..1e9"));
        let lost = tests.iter().filter(|(_, answer)| answer == "second\n").count();
        assert!(tests.len() == 20 && (7..=13).contains(&lost), "{lost} lost in {game}");
    }
}

#[test]
fn the_same_seed_gives_the_same_bytes() {
    let draw = |seed| package("kayles", &format!("--heaps 1..50 --size 1..1e9 {seed}"));
    assert_eq!(draw(""), draw(""));
    assert_eq!(draw("--seed 5"), draw("--seed 5"));
    assert_ne!(draw("--seed 5").1, draw("--seed 6").1);
}

#[test]
fn samples_come_first_and_subtasks_keep_their_bounds() {
    let flags = "--size 1..1e9 --sample 4~5~6 --subtask 40~size=1..50";
    let (summary, tests) = package("nim", flags);
    assert_eq!(tests[0].0, "3\n4 5 6\n");
    let subtasks = summary["subtasks"].as_array().unwrap();
    assert_eq!(subtasks.iter().map(|subtask| &subtask["points"]).collect::<Vec<_>>(), [40, 60]);
    let small = &tests[..subtasks[0]["tests"].as_u64().unwrap() as usize];
    assert!(small.len() > 3 && small.iter().flat_map(|test| numbers(&test.0)).all(|n| n <= 50));
}

#[test]
fn wrong_solutions_fail_and_the_right_one_passes() {
    let passes = |solution: &Program, tests: &[(String, String)]| {
        tests.iter().all(|(input, answer)| words(&solution.run(input)) == words(answer))
    };
    let winner = |size| format!("--heaps 1..100 --size 1..{size} {WINNER_FORMAT}");
    assert!(passes(&solutions::right_winner(), &package("divisors", &winner("1e9")).1));

    let wide = "--heaps 1..100 --size 1..1e18";
    let problems = [
        ("divisors", winner("1e9"), solutions::winner_by_powers_of_two()),
        ("divisors", winner("1e4"), solutions::winner_with_the_first_of_equal_amounts()),
        ("divisors", winner("1e4"), solutions::winner("++d", "!take || d < take")),
        ("nim", wide.to_owned(), on_heaps("say(true);")),
        ("nim", wide.to_owned(), summing("n % 2")),
        ("nim", wide.to_owned(), summing("int(n)")),
        ("nim", format!("{wide} --misere"), summing("n")),
        ("kayles", wide.to_owned(), summing("n")),
        ("kayles", wide.to_owned(), solutions::kayles_periodic_from_zero()),
    ];
    for (number, (game, flags, solution)) in problems.iter().enumerate() {
        assert!(!passes(solution, &package(game, flags).1), "solution {number} passes");
    }
}

#[test]
fn the_summary_names_the_tests_that_catch_plain_xor() {
    let (summary, tests) = package("kayles", "--size 1..1e9");
    let solution = summing("n");
    let failed =
        (1..=20).filter(|&number| solution.run(&tests[number - 1].0) != tests[number - 1].1);
    let mistakes = summary["mistakes"].as_array().unwrap();
    let xor = mistakes.iter().find(|mistake| mistake["name"].as_str().unwrap().contains("xor"));
    assert_eq!(xor.unwrap()["caught_by"], serde_json::json!(failed.collect::<Vec<_>>()));
}
