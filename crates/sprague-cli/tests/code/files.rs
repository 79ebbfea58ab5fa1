//! Programs for problem files. Each is compared with `run`, whose answers come from the engine and
//! share no code with a program's.

use std::fs;

use fastrand::Rng;
use sprague::{Budget, CodeOptions, Example, Format, Game, Language, RunOptions};

use crate::compiled::Program;
use crate::problem::LANGUAGES;
use crate::run::sprague;

fn unhurried() -> Budget {
    Budget::default().with_time_limit(None)
}

fn source(text: &str, language: &str) -> String {
    let all = [Language::Cpp, Language::Python, Language::Rust, Language::Pascal];
    let options = CodeOptions::new(all[LANGUAGES.iter().position(|it| *it == language).unwrap()]);
    let code = Game::new(text).unwrap().code(&Format::default(), &options, &unhurried());
    code.unwrap_or_else(|error| panic!("{error}\n{text}")).source
}

/// Checks the program on seeded inputs, and that its source has all the `marks` of its method.
#[track_caller]
fn check(text: &str, language: &str, marks: &[&str], input: impl Fn(&mut Rng) -> String) {
    let (source, game) = (source(text, language), Game::new(text).unwrap());
    let plain = source.to_lowercase().replace('_', "");
    for mark in marks {
        assert!(plain.contains(&mark.replace('_', "")), "no `{mark}` in\n{source}");
    }
    let (program, mut outputs) = (Program::compile(language, &source), Vec::new());
    for seed in 0..6 {
        let input = input(&mut Rng::with_seed(seed));
        let run = game.run(&input, &RunOptions::default(), &unhurried());
        let run = run.unwrap_or_else(|error| panic!("{error}\n{text}\n{input}"));
        assert_eq!(run.warnings, [], "{input}");
        assert_eq!(program.run(&input), run.output, "on\n{input}\nby\n{source}");
        outputs.push(run.output);
    }
    assert!(outputs.iter().any(|output| *output != outputs[0]), "{text}");
}

fn numbers(rng: &mut Rng, count: usize, range: std::ops::RangeInclusive<i64>) -> String {
    (0..count).map(|_| format!("{} ", rng.i64(range.clone()))).collect::<String>() + "\n"
}

/// So many cases, after their count.
fn cases(rng: &mut Rng, count: usize, case: impl Fn(&mut Rng) -> String) -> String {
    (0..count).fold(format!("{count}\n"), |all, _| all + &case(rng))
}

/// A count, and then a list that long.
fn counted(
    rng: &mut Rng,
    most: usize,
    width: usize,
    range: std::ops::RangeInclusive<i64>,
) -> String {
    let count = rng.usize(1..=most);
    format!("{count}\n{}", numbers(rng, count * width, range))
}

/// Wraps one case in a loop over cases.
fn many(rule: &str, case: &str) -> String {
    format!("{rule}\nread cases in 1..50\nfor case in 1..cases\n{case}\nend")
}

#[test]
fn the_examples_print_their_samples() {
    let examples = Example::all();
    assert!(examples.len() >= 12);
    for (place, example) in examples.iter().enumerate() {
        let run = Game::new(example.text).unwrap().run(
            example.input,
            &RunOptions::default(),
            &unhurried(),
        );
        assert_eq!(run.unwrap().output, example.output, "{}", example.name);
        let language = LANGUAGES[place % LANGUAGES.len()];
        let program = Program::compile(language, &source(example.text, language));
        assert_eq!(program.run(example.input), example.output, "{} in {language}", example.name);
    }
    assert_eq!(sprague(&["examples", "Maze"]).text(), examples[examples.len() - 1].text);
    sprague(&["examples", "knight"]).refused(2, &["did you mean `knights`"]);
}

const EVERY_ITEM: &str = r#"
    take 1..n
    files "G.INP", "G.OUT"
    read who in ["Bờm", "x\"y"], low in -9..0
    for case in 1.. until "0 end"
        read n in 1..3, word[1..5] in "a-z.", grid[n][2] in ".#", rows[2][n] in low..9
        read pairs[n] in (1..9, ["L", "R"]), marks[n] in ["-", "+"]
        position sum(word), count(grid, (0, 1))
        print "{{{case}}} \"{who}\" ??/ {word}|{grid}|{rows}|{pairs}|{marks}|{won}"
    end
    for rest in 1..2 until eof
        read x in 0..2**63 - 1
        write "{x};"
    end"#;

#[test]
fn every_kind_of_item_is_read_in_every_language() {
    let input =
        "Bờm -3\n1 az. .# -3\n9 5 R +\n2 b ## .# 1 2 3 4 1 L 2 R - -\n0 end\n9223372036854775807";
    let output = "{1} \"0\" ??/ 0 25 26|0 1|-3 9|5 1|1|1\n\
                  {2} \"0\" ??/ 1|1 1 0 1|1 2 3 4|1 0 2 1|0 0|0\n9223372036854775807;";
    let run = Game::new(EVERY_ITEM).unwrap().run(input, &RunOptions::default(), &unhurried());
    assert_eq!(run.unwrap().output, output);
    for language in LANGUAGES {
        let program = Program::compile(language, &source(EVERY_ITEM, language));
        assert_eq!(program.run(input), output, "{language}");
        assert_eq!(program.run(&format!("\u{feff}{}\r\n", input.replace('\n', " \r\n"))), output);
        for bad in ["", "Bom 0", "Bờm 1.5", "Bờm 0 1 A", "Bờm 0 1 a .# 1 1 1 X", "Bờm 0 1 a .# 1"]
        {
            program.refuses(bad, "the input");
        }
        let folder = std::path::Path::new(program.path()).parent().unwrap();
        fs::write(folder.join("G.INP"), input).unwrap();
        assert_eq!(program.run("no"), "", "{language}");
        assert_eq!(fs::read_to_string(folder.join("G.OUT")).unwrap(), output, "{language}");
    }
}

const GRAPH: &str = "read N in 1..40, M in 0..99\nread E[M] in (1..N, 1..N)";

fn graph(rng: &mut Rng, tokens: usize) -> String {
    let (vertices, arcs) = (rng.i64(1..=14), rng.usize(0..=22));
    let queries = cases(rng, 6, |rng| numbers(rng, tokens, 1..=vertices));
    format!("{vertices} {arcs}\n{}{queries}", numbers(rng, 2 * arcs, 1..=vertices))
}

fn queries(rule: &str, tokens: usize, answer: &str) -> String {
    let query = format!("read at[{tokens}] in 1..N\n{answer}");
    many(rule, &format!("{GRAPH}\nread Q in 1..9\nfor query in 1..Q\n{query}\nend"))
}

#[test]
fn draws_are_worked_back_and_added_up() {
    const ARCS: &str = "let E; draws; move v for (u, v) in E if u == n";
    let lone = queries(ARCS, 1, "position at[0]\nprint \"{won} {lost} {drawn} {length} {to}\"");
    let sums = queries(
        ARCS,
        3,
        "position at\nprefer heap, to\nprint \"{won} {drawn} {heap} {to} {len(winning)}\"",
    );
    let goal = "let E; draws; move v for (u, v) in E if u == n; goal n == 3";
    let goal = queries(goal, 1, "position at[0] + (at[0] == 3)\nprint \"{won} {drawn} {length}\"");
    for language in LANGUAGES {
        check(&lone, language, &["work", "make_index"], |rng| cases(rng, 9, |rng| graph(rng, 1)));
        check(&sums, language, &["label_with"], |rng| cases(rng, 9, |rng| graph(rng, 3)));
    }
    check(&goal, "python", &["wins_at_once"], |rng| cases(rng, 9, |rng| graph(rng, 1)));
}

#[test]
fn arcs_and_members_are_looked_up() {
    let both_ways = "let E; move u + v - n for (u, v) in E if u == n or v == n if u + v - n < n";
    let banned = "let E; take t for t in 1..3 if (n, t) not in E";
    let derived = "let E; let N; let next = [[v for (u, v) in E if u == x and v < x] for x in 0..N]\n\
                   move v for v in next[n]";
    for (rule, mark) in [(both_ways, "make_index_2"), (banned, "is_row_at"), (derived, "next")] {
        let text = queries(rule, 2, "position at\nprint \"{grundy} {heap} {to}\"");
        check(&text, "python", &[mark], |rng| cases(rng, 9, |rng| graph(rng, 2)));
    }
}

#[test]
fn an_index_is_built_once_its_list_is_whole() {
    let case = "read N in 1..50\nset E = []\nfor u in 1..N\nread out[2] in 0..u-1\n\
                set E = E + [(u, v) for v in out]\nend\nposition N, 1\nprint \"{grundy}\"";
    let text = many("let E; move v for (u, v) in E if u == n", case);
    let lists =
        |rng: &mut Rng| (0..9).fold("9\n".to_owned(), |all, u| all + &numbers(rng, 2, 0..=u));
    check(&text, "python", &["\n        lookup = make_index("], |rng| cases(rng, 9, lists));
}

#[test]
fn a_token_on_every_vertex_of_a_large_graph_is_not_refused() {
    let case = "read N in 1..1e5, M in 0..5e5\nread E[M] in (1..N, 1..N) acyclic\nposition 1..N\nprint \"{grundy}\"";
    let text = format!("let E; move v for (u, v) in E if u == n\n{case}");
    let (program, game) =
        (Program::compile("python", &source(&text, "python")), Game::new(&text).unwrap());
    for (arcs, nim_sum) in [("1 2\n3 9", "0\n"), ("1 2\n2 9", "1\n")] {
        let input = format!("20000 2\n{arcs}\n");
        let run = game.run(&input, &RunOptions::default(), &unhurried()).unwrap();
        assert_eq!([program.run(&input), run.output], [nim_sum; 2]);
        assert_ne!(run.basis.name(), "checked");
    }
}

#[test]
fn a_law_may_hold_the_constants() {
    let rule = "let k = 1; state a, b; move (a - t, b), (a, b - t) for t in 1..k";
    let case = "read k in 1..1e9, x in 0..1e9, y in 0..1e9\nposition (x, y)\nprint \"W\" if won else \"L\"";
    let small = |rng: &mut Rng| format!("{} {}", rng.i64(1..=4), numbers(rng, 2, 0..=30));
    check(&many(rule, case), "python", &["value_of_heap("], |rng| cases(rng, 12, small));
}

#[test]
fn a_law_of_tuples_may_hold_constants_or_memory() {
    let case = "read k in 1..1e9, N in 1..1e5\nread a[N] in 0..1e9\nposition a\nprint \"W\" if won else \"L\"";
    let small = |rng: &mut Rng| format!("{} {}", rng.i64(1..=3), counted(rng, 4, 1, 0..=6));
    for (rule, language, mark) in [
        (
            "let k; state h...; move put(h, i, h[i] - t) for i in 0..len(h)-1 for t in 1..k",
            "cpp",
            "law: g(h, k)",
        ),
        ("state h..., last = 0; move (h[1:], h[0]) if h and h[0] > last", "python", "law: "),
    ] {
        check(&many(rule, case), language, &[mark], |rng| cases(rng, 12, small));
    }
}

#[test]
fn a_law_need_cover_only_what_the_input_can_give() {
    let rule = "state h...; move h[1:] if len(h) > 0; move put(h, 0, left) if len(h) > 0 for left in 1..h[0]-1";
    let case = "read N in 1..1e5\nread a[N] in 1..1e9\nposition a\nprint \"W\" if won else \"L\"";
    let small = |rng: &mut Rng| format!("5 {}", numbers(rng, 5, 1..=2));
    check(&many(rule, case), "python", &["for min(h) > 0"], |rng| cases(rng, 12, small));
}

#[test]
fn a_law_of_sorted_tuples_serves_where_a_flag_promises_the_order() {
    let flags = ["code", "silver-dollar", "--lang", "python", "--size", "0..1e9"];
    sprague(&flags).refused(3, &["does not cover"]);
    let source = sprague(&[&flags[..], &["--sorted", "increasing"]].concat()).stdout;
    let program = Program::compile("python", &source);
    assert_eq!(["2\n7 8\n", "2\n7 9\n"].map(|input| program.run(input)), ["second\n", "first\n"]);
}

#[test]
fn a_header_leaves_out_the_comments_of_the_problems_statements() {
    let text = "take 1  # own\nread n in 1..9  # other\nposition n\nprint \"{won}\"";
    let source = source(text, "cpp");
    assert!(source.contains("# own") && !source.contains("# other"), "{source}");
}

#[test]
fn a_period_is_found_as_the_program_runs() {
    let case = "read k in 2..5, count in 1..3\nread a[count] in 0..1e18\nposition a\nprint \"{grundy} {take} {to}\"";
    let input = |rng: &mut Rng| {
        let most = [20, 10i64.pow(18)][rng.usize(..2)];
        format!("{} {}", rng.u8(2..=5), counted(rng, 3, 1, 0..=most))
    };
    for (rule, language) in [
        ("let k; state n, last = 0; move (n - t, t) for t in 1..k if t != last", "cpp"),
        ("let k; take 1, 2 if n % k != 1; take 4", "pascal"),
        ("let k; move max(n - k, 0) if n > 0; move n - 1 if n > 7", "rust"),
    ] {
        let marks = ["look_for_period", "last_constants"];
        check(&many(rule, case), language, &marks, |rng| cases(rng, 12, input));
    }
}

#[test]
fn each_way_to_keep_values_agrees_with_the_engine() {
    let pair = "read k in 1..3, x in 0..12, y in 0..12\nposition (x, y)";
    let input = |rng: &mut Rng| {
        cases(rng, 15, |rng| format!("{} {}", rng.u8(1..=3), numbers(rng, 2, 0..=12)))
    };
    let answers =
        ["print \"{won} {to}\"", "print \"{grundy} {take}\"", "print \"{won} {length} {to}\""];
    for (moves, mark) in [
        ("move (a - 1, b), (a, b - k), (a - k, b - 1)", "next_value"),
        ("move (a - 2, b + 1), (a + k - 3, b - k - 1)", "worked out once"),
        ("move (b - k, a), (a - 1, b - 1), (b / 2, a - 1)", "table["),
        ("move (a + b, b - k), (b - 1, b) if a > b; move (a - 1, b / 2)", "stack"),
        ("move (a * a % 97, b - 1), (a + b, b - k); goal a == 50", "wins_at_once"),
    ] {
        for (answer, language) in answers.into_iter().zip(["python", "python", "cpp"]) {
            let answer = if moves.contains("goal") {
                answer.replace("grundy", "lost")
            } else {
                answer.to_owned()
            };
            let text = many(&format!("let k; state a, b; {moves}"), &format!("{pair}\n{answer}"));
            check(&text, language, &[mark], input);
        }
    }
    let far = many(
        "let k; move n / 2, n / (k + 2) if n > 0",
        "read k in 1..3, x in 0..1e18\nposition x, 9\nprint \"{grundy}\"",
    );
    let word = "let k; state h...; move h[:i] + h[i + k:] for i in 0..len(h)-k if h[i] <= h[0]";
    let word = many(
        word,
        "read k in 1..2, w[2][1..5] in \"abc\"\nposition w\nprint \"{grundy} {heap}: {to}\"",
    );
    let letters =
        |rng: &mut Rng| (0..rng.u8(1..=5)).map(|_| rng.char('a'..='c')).collect::<String>();
    for language in LANGUAGES {
        check(&far, language, &["recall("], |rng| {
            cases(rng, 5, |rng| format!("{} {}\n", rng.u8(1..=3), rng.u32(..)))
        });
        check(&word, language, &["items_of("], |rng| {
            cases(rng, 9, |rng| format!("{} {} {}\n", rng.u8(1..=2), letters(rng), letters(rng)))
        });
    }
}

#[test]
fn a_few_heaps_are_searched_as_one_position() {
    let case = "read k in 1..4, x in 0..15, y in 0..15\nposition x, y";
    let input = |rng: &mut Rng| {
        cases(rng, 20, |rng| format!("{} {}", rng.u8(1..=4), numbers(rng, 2, 0..=15)))
    };
    check(
        &many("let k; take 1, k + 1", &format!("{case}\nprint \"{{length}}\"")),
        "python",
        &["moves_left"],
        input,
    );
    let misere =
        many("let k; misere; move n / 2, n - k if n > 0", &format!("{case}\nprint \"{{won}}\""));
    check(&misere, "python", &["has_options"], input);
}

#[test]
fn a_tuple_may_have_memory() {
    let rule = "state h..., least = 0\nmove (h[1:], h[0] + 1) if h and h[0] >= least\n\
                move (h[:-1], h[-1] + 1) if h and h[-1] >= least";
    let case = "read count in 1..5\nread a[count] in 0..4\nposition a\nwrite \"{won} {take} {to}|\"\n\
                position (a[1:], a[0]), a\nprint \"{grundy}\"";
    check(&many(rule, case), "python", &["items_of("], |rng| {
        cases(rng, 20, |rng| counted(rng, 5, 1, 0..=4))
    });
}

#[test]
fn moves_are_ordered_listed_and_counted() {
    let listing = "print \"{len(winning)}: {heap} {from} {to} {take}\"\nfor m in winning\nwrite \"{m[0]}/{m[2]} \"\nend\n\
                   print \"{[amount for (place, before, after, amount) in winning]}\"";
    for (rule, keys, language) in [
        ("take 1..n", "prefer -heap", "cpp"),
        ("take 1..3", "prefer (to - 5) * (to - 5)", "python"),
        ("octal 0.77", "prefer to, heap", "rust"),
        ("take 1..n; misere", "prefer take", "pascal"),
        ("move [n / d] * d for d in 2..3 if n % d == 0 and n > 0; take 1", "", "python"),
    ] {
        let case =
            format!("read count in 1..4\nread a[count] in 0..25\nposition a\n{keys}\n{listing}");
        check(&many(rule, &case), language, &["places_by_rank"], |rng| {
            cases(rng, 20, |rng| counted(rng, 4, 1, 0..=25))
        });
    }
    for (rule, mark) in [
        (
            "state a, b; move (a - t, b), (a, b - t), (a - t, b - t) for t in 1..max(a, b)",
            "winning_options",
        ),
        ("state a, b; move (a - t, 2 * t) for t in 1..min(a, b)", "winning_options"),
    ] {
        let text =
            many(rule, &format!("read x in 0..1e9, y in 0..1e9\nposition (x, y)\n{listing}"));
        check(&text, "python", &[mark], |rng| cases(rng, 40, |rng| numbers(rng, 2, 0..=40)));
    }
}

#[test]
fn repeats_and_ranges_are_not_written_out() {
    let input = |rng: &mut Rng| {
        let most = [5, 10i64.pow(15)][rng.usize(..2)];
        numbers(rng, 6, 0..=most)
    };
    let repeats = "read c[6] in 0..1e15\nposition [i] * c[i] for i in 0..5";
    for (rule, keys) in [
        ("take 1..n", ""),
        ("take 1..3; misere", "prefer -heap"),
        ("octal 0.77", "prefer heap, take"),
    ] {
        let text = many(
            rule,
            &format!("{repeats}\n{keys}\nprint \"{{won}} {{heap}} {{to}} {{len(winning)}}\""),
        );
        check(&text, "python", &["copies"], |rng| cases(rng, 20, input));
    }
    let ranges =
        "read c[3] in (0..1e15, 0..1e15)\nposition x..x+m-1 for (x, m) in c\nprint \"{grundy}\"";
    for rule in ["take 1..n", "octal 0.77"] {
        check(&many(rule, ranges), "python", &["xor_up_to"], |rng| cases(rng, 20, input));
    }
}

#[test]
fn what_no_program_can_say_is_refused() {
    for (text, cause) in [
        ("take 1..3; read n in 1..9, a[n] in 1..9; position a; print \"{length}\"", "`length`"),
        (
            "draws; move (n + 1) % 5, n - 2; read a[2] in 0..4; position a; print \"{to}\"",
            "fastest",
        ),
        ("take squares(n); read n in 1..1e15; position 1..n; print \"{won}\"", "law"),
        (
            "let N; state h...; move h + (0,) if len(h) < N; read N in 1..1e18; position (); print \"{won}\"",
            "too large",
        ),
        ("take 1; read w[3] in \"đa\"; position w; print \"{won}\"", "ASCII"),
    ] {
        sprague(&["code", text, "--proved"]).refused(3, &[cause]);
    }
    let text = "take 1; read n in 1..9; position n; print \"{won}\"";
    sprague(&["code", text, "--won=yes"]).refused(2, &["its own format"]);
}

#[test]
fn flags_have_a_word_for_a_draw() {
    let flags = " --cases=1..9 --case={n} --size=0..5 --drawn=tie";
    let rule = "draws; move n - 1 if n < 3; move 7 - n if 3 <= n <= 4";
    assert_eq!(crate::formats::output(rule, flags, "3 1 2 3"), "first\nsecond\ntie\n");
}

#[test]
fn a_program_goes_to_the_file_that_is_named() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("sol.cpp");
    assert_eq!(sprague(&["code", "nim", "--out", path.to_str().unwrap()]).text(), "");
    assert_eq!(fs::read_to_string(&path).unwrap(), sprague(&["code", "nim"]).text());
}

#[test]
fn a_comparison_of_a_tuple_with_a_list_is_refused() {
    let code = |rule: &str, lines: &str| {
        let case = format!("read m in 1..5, a[m] in 0..3\nposition a\n{lines}");
        let game =
            Game::new(&format!("state h...; {rule}\nset b = (0,)\nfor case in 1..2\n{case}\nend"));
        game.unwrap().code(&Format::default(), &CodeOptions::new(Language::Python), &unhurried())
    };
    for (rule, lines, text) in [
        ("move h[1:] if h[:2] == [1, 0]", "print \"{won}\"", "h[:2] == [1, 0]"),
        ("move h[1:] if h", "print \"{won} {a == [1]}\"", "a == [1]"),
        ("move h[1:] if h", "print \"{won} {a == b}\"\nset b = b + [m]", "a == b"),
    ] {
        let error = code(rule, lines).unwrap_err();
        assert!(error.message().starts_with(&format!("`{text}` may compare a tuple")), "{error}");
    }
    let keyed =
        "take t for (k, ts) in [((1, 2), [3, 4]), ((2, 2), [1])] if k == (n % 3, 2) for t in ts";
    source(&format!("{keyed}\nread x in 0..99\nposition x\nprint \"{{won}}\""), "python");
    code("move h[1:] if h[:2] == (1, 0)", "print \"{won} {a == b}\"\nset b = b + (m,)").unwrap();
}

#[test]
fn splits_of_a_tuple_are_ranked_heap_by_heap() {
    let rule = "state h...; move [h[:i], h[i+1:]] for i in 0..len(h)-1 if h[i] == 2";
    let text = many(rule, "read m in 1..8, a[m] in 0..2\nposition a\nprint \"{won} {to}\"");
    for language in LANGUAGES {
        check(&text, language, &["with_ends"], |rng| {
            cases(rng, 30, |rng| counted(rng, 6, 1, 0..=2))
        });
    }
}

#[test]
fn a_table_meets_no_fault_that_play_avoids() {
    let listed = "let A; misere; move n - t*t for t in 1..1000 if t*t <= n if A[n] > 0";
    let case = "read z in 1..1000000, A[z] in 0..5, x in 0..z-1\nposition x\nprint \"{won}\"";
    check(&many(listed, case), "python", &["sieve(", "may_be_marked"], |rng| {
        cases(rng, 5, |rng| format!("9 {}{}\n", numbers(rng, 9, 0..=5), rng.u8(..9)))
    });
    let dividing = "let k; move m if k > 0 for m in n/3..n - 10/k";
    let case = "read k in 0..10, x in 0..3000\nposition x\nprint \"{grundy}\"";
    check(&many(dividing, case), "python", &[], |rng| {
        cases(rng, 5, |rng| format!("{} {}\n", rng.u8(..3), rng.u8(..60)))
    });
}

#[test]
fn values_are_computed_where_the_law_gives_only_outcomes() {
    let rule =
        "state h..., s = 0; move (h[t:-1], t), (h[-t:][1:], h[0]%3) for t in 1..3 if h and t != s";
    let text = many(rule, "read m in 1..100, a[m] in 0..500\nposition a\nprint \"{grundy}\"");
    check(&text, "cpp", &[], |rng| cases(rng, 6, |rng| counted(rng, 14, 1, 0..=5)));
}

#[test]
fn loops_and_ranges_of_huge_numbers_are_right_in_every_language() {
    let case = r#"read a in -1e18..1e18, b in a..a+9, x in 1..1e18, i in -1..0
        position max(y, 0) for y in a..b-1
        print "{grundy} {sum(y % 7 for y in a..b-1)} {sum(1 for y in 0..min(a, 3)-1)}"
        print "{x in squares(x)} {x not in squares(9)} {x in primes(x)} {a in squares(b)}"
        print "{len(squares(x))} {max(squares(x))} {min(squares(x))} {squares(x)[i]}"
        print "{len(a..x)} {min(1..x)} {max(1..x)} {(1..x)[i]} {len([1, 2] * x)} {sum(a..b)}"
        print "{lcm(x, x - 1, 0)} {popcount(min(a, 0) * 0 - 9223372036854775807 - (x > 0))}""#;
    for language in LANGUAGES {
        check(&many("take 1..n", case), language, &[], |rng| {
            cases(rng, 8, |rng| {
                let a = rng.i64(-9..9) * [1, 1 << 31, 1 << 32, 10i64.pow(16)][rng.usize(..4)];
                let x = rng.i64(1..1_000_000_000).pow(rng.u32(1..3));
                format!("{a} {} {x} {}\n", a + rng.i64(1..9), rng.i64(-1..=0))
            })
        });
    }
}

#[test]
fn a_division_by_zero_that_never_runs_compiles() {
    let rule = "let k = 0; take 1, 2; take n / k, n % k if n > 100";
    for language in LANGUAGES {
        let text = many(rule, "read x in 0..100\nposition x\nprint \"{won}\"");
        check(&text, language, &[], |rng| counted(rng, 9, 1, 0..=100));
    }
}

#[test]
fn bounds_by_a_constant_that_is_read_again_are_not_trusted() {
    let rule = "let l; let r; move n - t for t in 1..r; move 0 if l > r and n > 0";
    let case = "read r in 1..1e9, l in 1..r, r in 1..1e9, x in 0..1e9\nposition x\nprint \"{won}\"";
    let game = Game::new(&format!("{rule}\n{case}")).unwrap();
    match game.code(&Format::default(), &CodeOptions::new(Language::Python), &unhurried()) {
        Ok(code) => assert_eq!(Program::compile("python", &code.source).run("9 2 1 2"), "1\n"),
        Err(error) => assert!(error.message().contains("no law"), "{error}"),
    }
}
