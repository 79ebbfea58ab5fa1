//! A judge's tests and the verdicts of `stress` agree with the oracle on random rules.

use fastrand::Rng;
use sprague::{Format, Game, Prefer, Reply, Stress, StressOptions, TestsOptions, Verdict};

use crate::compare::rounds;
use crate::naive::{Heap, Play, Rules, Search};
use crate::random_rules::{self, Sample};

/// Each shows the winning move in its own way.
const TEMPLATES: [&str; 5] =
    ["win", "win {heap} {take}", "win {take} {from}", "win {heap} {to}", "win {heap-1} {2*take}"];

struct Problem {
    rules: Rules,
    game: Game,
    format: Format,
    template: usize,
    prefer: Prefer,
}

fn words(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")
}

impl Problem {
    fn random(rng: &mut Rng) -> (Self, String) {
        let families = [
            random_rules::any,
            random_rules::misere,
            random_rules::with_goal,
            random_rules::with_valid,
        ];
        let Sample { rule, in_sums, .. } = families[rng.usize(..6).saturating_sub(2)](rng);
        let (rules, template) = (Rules::read(&rule), rng.usize(..TEMPLATES.len()));
        let prefer = [Prefer::Largest, Prefer::Smallest, Prefer::Fastest][rng.usize(..3)];
        let format = Format::default()
            .cases("1..4")
            .heaps(if rules.is_tuple { "1..3" } else { "1..2" })
            .size(&format!("{}..{}", rng.u8(..2), in_sums.max(2)))
            .won(TEMPLATES[template])
            .lost("loss")
            .prefer(prefer);
        (Self { rules, game: Game::new(&rule).unwrap(), format, template, prefer }, rule)
    }

    fn read(&self, input: &str) -> Vec<Vec<Heap>> {
        let heaps = |line: &str| {
            let numbers: Vec<i64> = line.split(' ').map(|word| word.parse().unwrap()).collect();
            let width = if self.rules.is_tuple { numbers.len() } else { self.rules.given() };
            let heaps =
                Vec::from_iter(numbers.chunks(width).map(|it| self.rules.start(it).unwrap()));
            assert!(heaps.iter().all(|heap| self.rules.is_in_play(heap) != Some(false)), "{line}");
            heaps
        };
        input.lines().skip(2).step_by(2).map(heaps).collect()
    }

    fn show(&self, Play { heap, from, to, amount, .. }: &Play) -> String {
        match self.template {
            0 => "win\n".to_owned(),
            1 => format!("win {heap} {amount}\n"),
            2 => format!("win {amount} {}\n", words(from)),
            3 => format!("win {heap} {}\n", words(&to.concat())),
            _ => format!("win {} {}\n", heap - 1, 2 * amount),
        }
    }

    /// For each case, its right answers with the preferred one first, and its legal wrong ones.
    fn answers(&self, input: &str) -> Option<Vec<[Vec<String>; 2]>> {
        let answers = |position: Vec<Heap>| {
            let mut search = Search::new(&self.rules);
            let plays = search.plays(&position, self.prefer)?;
            let shown = |wins: bool| -> Vec<String> {
                let plays = plays.iter().filter(|play| play.ending.wins == wins);
                plays.map(|play| self.show(play)).collect()
            };
            let (mut right, mut wrong) = (shown(true), shown(false));
            if right.is_empty() {
                right.push(if search.ending(&position)?.wins { "win\n" } else { "loss\n" }.into());
            }
            wrong.retain(|answer| !right.contains(answer));
            Some([right, wrong])
        };
        self.read(input).into_iter().map(answers).collect()
    }

    /// `None` if the oracle or the engine has no opinion on some case.
    fn stress(&self, mut pick: impl FnMut([Vec<String>; 2]) -> String) -> Option<Stress> {
        let solution = &mut |input: &str| {
            let answers = self.answers(input).ok_or(std::io::ErrorKind::Other)?;
            Ok(Reply::Output(answers.into_iter().map(&mut pick).collect::<String>().into_bytes()))
        };
        let mut options = StressOptions::default();
        options.runs = 12;
        self.game.stress(&self.format, &options, solution, &crate::unhurried()).ok()
    }
}

/// Most of the problems must be ones that `check` can judge.
fn on_problems(usual: u64, check: fn(&mut Rng, Problem, &str) -> Option<()>) {
    let judged = (0..rounds(usual)).filter_map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let (problem, rule) = Problem::random(rng);
        check(rng, problem, &format!("seed {seed}: {rule}"))
    });
    let judged = judged.count() as u64;
    assert!(3 * judged >= 2 * rounds(usual), "only {judged} problems were judged");
}

#[test]
fn the_answers_of_tests_agree_with_the_oracle() {
    on_problems(30, |_, problem, name| {
        let mut options = TestsOptions::default();
        options.count = 6;
        let package = problem.game.tests(&problem.format, &options, &crate::unhurried()).ok()?;
        for pair in package.files.chunks(2) {
            let answers = problem.answers(&pair[0].text)?;
            let preferred: String = answers.iter().map(|[right, _]| &right[0][..]).collect();
            assert_eq!(pair[1].text, preferred, "{name}\n{}", pair[0].text);
        }
        Some(())
    });
}

#[test]
fn any_winning_move_passes_and_no_other() {
    on_problems(80, |rng, mut problem, name| {
        problem.format = problem.format.any_move(true);
        let stress = problem.stress(|[right, _]| rng.choice(right).unwrap())?;
        assert_eq!((stress.result, stress.failure), (Verdict::Ok, None), "{name}");
        let mut has_erred = false;
        let stress = problem.stress(|[right, wrong]| {
            has_erred |= !wrong.is_empty();
            wrong.last().unwrap_or(&right[0]).clone()
        })?;
        assert_eq!(stress.result == Verdict::Wrong, has_erred, "{name}");
        Some(())
    });
}

/// The position at which `stress` leaves a solution of the default format.
fn smallest_failure(rule: &str, format: Format, wins: impl Fn(&[u64]) -> bool) -> Vec<u64> {
    let solution = &mut |input: &str| {
        let numbers = input.split_whitespace().skip(1).map(|word| word.parse().unwrap());
        let answer = if wins(&numbers.collect::<Vec<_>>()) { "first" } else { "second" };
        Ok(Reply::Output(answer.into()))
    };
    let (game, options) = (Game::new(rule).unwrap(), StressOptions::default());
    let stress = game.stress(&format, &options, solution, &crate::unhurried()).unwrap();
    stress.failure.map_or(Vec::new(), |failure| failure.position)
}

fn nim_sum(heaps: &[u64], value: impl Fn(u64) -> u64) -> u64 {
    heaps.iter().fold(0, |sum, &heap| sum ^ value(heap))
}

#[test]
fn a_failure_is_shrunk_to_the_fewest_and_least_heaps() {
    let huge = || Format::default().heaps("1..1000").size("1..1e18");
    let clamped = |heaps: &[u64]| nim_sum(heaps, |n| n.min(i32::MAX as u64)) != 0;
    assert_eq!(smallest_failure("nim", huge(), clamped), [(1 << 31) - 1, 1 << 31]);
    let wrapped = |heaps: &[u64]| nim_sum(heaps, |n| n % (1 << 32)) != 0;
    assert_eq!(smallest_failure("nim", huge(), wrapped), [1 << 32]);
    let late = |heaps: &[u64]| nim_sum(heaps, |n| n.min(123_456_789) % 4) != 0;
    assert_eq!(smallest_failure("take 1..3", huge(), late), [123_456_792]);
    let only_ten = |heaps: &[u64]| nim_sum(&heaps[..heaps.len().min(10)], |n| n) != 0;
    assert_eq!(smallest_failure("nim", huge(), only_ten), [1; 11]);
    let large_wins = |heaps: &[u64]| nim_sum(heaps, |n| n) != 0 || heaps.iter().any(|&n| n > 7777);
    assert_eq!(smallest_failure("nim", huge(), large_wins), [7778, 7778]);
    assert_eq!(smallest_failure("nim", huge(), |heaps| nim_sum(heaps, |n| n) != 0), [0; 0]);
}

#[test]
fn a_failure_that_needs_an_earlier_case_keeps_it() {
    let solution = &mut |input: &str| {
        // The sum is never reset.
        let answers = input.lines().skip(2).step_by(2).scan(0, |sum, line| {
            line.split(' ').for_each(|word| *sum ^= word.parse::<u64>().unwrap());
            Some(if *sum == 0 { "second\n" } else { "first\n" })
        });
        Ok(Reply::Output(answers.collect::<String>().into_bytes()))
    };
    let (format, options) = (Format::default().cases("1..50"), StressOptions::default());
    let stress = Game::new("nim").unwrap().stress(&format, &options, solution, &crate::unhurried());
    let failure = stress.unwrap().failure.unwrap();
    assert_eq!((failure.case, failure.input.lines().next()), (2, Some("2")));
}

#[test]
fn half_of_the_cases_are_lost_at_huge_sizes() {
    for (rule, heaps) in [
        ("nim", "2..2"),
        ("nim", "3..3"),
        ("divisors", "101..101"),
        ("kayles", "2..50"),
        ("kayles", "1..9"),
        ("half", "1..1"),
        ("wythoff", "1..1"),
        ("fibonacci", "1..1"),
        ("staircase", "5..9"),
        ("take 1..n; misere", "2..9"),
        ("octal 0.77; misere", "2..9"),
    ] {
        let format = Format::default().cases("30..30").heaps(heaps).size("1e9..1e15");
        let mut options = TestsOptions::default();
        options.count = 4;
        let package = Game::new(rule).unwrap().tests(&format, &options, &crate::unhurried());
        let lost = package.unwrap_or_else(|error| panic!("{rule}: {error}")).lost;
        assert!((40..=80).contains(&lost), "{rule} with {heaps} heaps: {lost} of 120 are lost");
    }
}

#[test]
fn mistakes_in_moves_are_caught_among_many_heaps() {
    let format = Format::default().heaps("2e4..2e4").size("1..1e9").won("{take} {from}");
    let game = Game::new("divisors").unwrap();
    let package = game.tests(&format, &TestsOptions::default(), &crate::unhurried()).unwrap();
    let missed = package.mistakes.iter().filter(|mistake| mistake.caught_by.is_empty());
    assert_eq!(Vec::from_iter(missed.map(|mistake| mistake.name)), ["no-exceptions"]);
}

#[test]
fn no_one_theorem_is_named_for_many_games() {
    let format = Format::default().case("{heaps} {k}").heaps("1..1").size("1..1e9").vary("k=3..9");
    let game = Game::new("let k = 3; take 1, 2, k").unwrap();
    let package = game.tests(&format, &TestsOptions::default(), &crate::unhurried()).unwrap();
    assert!(format!("{:?}", package.basis).contains("each choice"), "{:?}", package.basis);
}

#[test]
fn shrinking_that_gives_up_says_so() {
    let slow_on_large = &mut |input: &str| {
        let size: u64 = input.split_whitespace().nth(1).unwrap().parse().unwrap();
        let reply = if size > 123_456_789_012_345 { Reply::Timeout } else { Reply::Output };
        Ok(reply(b"first".to_vec()))
    };
    let (game, format) = (Game::new("nim").unwrap(), Format::default().heaps("1").size("1..1e18"));
    let stress = game.stress(&format, &Default::default(), slow_on_large, &crate::unhurried());
    assert!(stress.unwrap().limit.unwrap().message().contains("time-outs"));
}

#[test]
fn stress_warns_of_other_line_breaks() {
    // A lone heap of Nim is won by taking it all.
    let warnings = |any_move: bool, between: &str| {
        let format = sprague::Format::default().heaps("1..1").size("1..9").any_move(any_move);
        let mut solution = |input: &str| {
            let heap = input.split_whitespace().last().unwrap();
            Ok(sprague::Reply::Output(format!("Bom{between}{heap} {heap}").into_bytes()))
        };
        let (game, format) = (Game::new("nim").unwrap(), format.won("Bom\n{take} {from}"));
        let stress = game.stress(&format, &Default::default(), &mut solution, &crate::unhurried());
        let stress = stress.unwrap();
        assert_eq!(stress.result, sprague::Verdict::Ok);
        Vec::from_iter(stress.warnings.into_iter().map(|warning| warning.message))
    };
    for any_move in [false, true] {
        let told = "the solution printed the line `Bom 1 1` where the answer has `Bom`";
        assert_eq!(warnings(any_move, " "), [told]);
        assert_eq!(warnings(any_move, "\n"), warnings(any_move, " \r\n\r\n\t"));
        assert!(warnings(any_move, "\n").is_empty());
    }
}
