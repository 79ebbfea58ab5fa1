//! `stress` and `tests` for problem files: legal inputs, lost positions, and small failures.

use sprague::{
    Format, Game, Package, Reply, RunOptions, Stress, StressOptions, TestsOptions, Verdict,
};

const EUCLID: &str = r#"state x, y; valid x > 0 and y > 0
move (x - k*y, y) for k in 1..x/y
move (x, y - k*x) for k in 1..y/x
for case in 1..50 until "0 0"
    read X in 1..2**31-1, Y in 1..2**31-1
    position (X, Y)
    print "T" if won else "S"
end"#;

const QUERIES: &str = r#"let K = 2; take 1, K
read K in 2..8, m in 1..40
read sizes[m] in 1..1000
for size in sizes
    position size
    write "A" if won else "B"
end
print """#;

fn package(problem: &str, change: impl FnOnce(&mut TestsOptions)) -> sprague::Result<Package> {
    let mut options = TestsOptions::default();
    options.count = 7;
    change(&mut options);
    Game::new(problem)?.tests(&Format::default(), &options, &crate::unhurried())
}

fn inputs(package: &Package) -> Vec<&str> {
    let inputs = package.files.iter().filter(|file| file.path.ends_with(".in"));
    inputs.map(|file| &file.text[..]).collect()
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn stress(problem: &str, runs: u64, solution: impl Fn(&str) -> String) -> Stress {
    let mut options = StressOptions::default();
    options.runs = runs;
    let solution = &mut |input: &str| Ok(Reply::Output(solution(input).into_bytes()));
    let game = Game::new(problem).unwrap();
    game.stress(&Format::default(), &options, solution, &crate::unhurried()).unwrap()
}

#[test]
fn every_kind_of_item_is_drawn_legally_and_many_positions_are_lost() {
    let answer = "print \"won\" if won else \"lost\"";
    for problem in [
        "nim\nread n in 1..40\nread a[n] in 0..60 increasing\nposition a",
        "nim\nread n in 2..40, a[n] in 1..n distinct lines\nposition x - 1 for x in a[1:]",
        "nim\nread n in 2..30\nread E[n-1] in (1..n, 1..n) tree\nposition u for (u, v) in E",
        "nim\nread n in 3..9, E[n] in (1..n, 1..n) acyclic\nposition v % 3 for (u, v) in E",
        "kayles\nread w in 1..30\nread s[w] in \".#\"\nposition k for (c, k) in runs(s) if c",
        "nim\nread n in 1..9\nread w[n][1..5] in \"a-c\" distinct\nposition len(s) for s in w",
        "nim\nread r in 1..5, c in 1..5\nread g[r][c] in -3..3\nposition abs(sum(x)) for x in g",
        "nim\nread who in [\"Ann\", \"Bo\"], n in 2..50\nrequire n % 2 == 0\nread a[n] in 1..9\nposition a",
        "nim\nread T in 2..9\nfor t in 1..T\nread n in 1..50 total 60\nread a[n] in 1..1e9\nposition a\n@\nend",
        "nim\nfor t in 1..9 until \"0\"\nread n in 0..3\nread a[n] in 1..7\nposition a\n@\nend",
    ] {
        let problem =
            if problem.contains('@') { problem.to_owned() } else { format!("{problem}\n@") };
        let problem = problem
            .replace('@', answer)
            .replace("nim", "take 1..n")
            .replace("kayles", "octal 0.77");
        let package =
            package(&problem, |_| ()).unwrap_or_else(|error| panic!("{problem}: {error}"));
        for pair in package.files.chunks(2) {
            let game = Game::new(&problem).unwrap();
            let run = game.run(&pair[0].text, &RunOptions::default(), &crate::unhurried());
            let run = run.unwrap_or_else(|error| panic!("{problem}\n{}{error}", pair[0].text));
            assert_eq!((&run.output, run.warnings.len()), (&pair[1].text, 0), "{problem}");
        }
        assert!(package.tests == 7 && 4 * package.lost >= package.cases, "{problem}: {package:?}");
    }
}

#[test]
fn a_read_is_a_line_and_so_is_each_tuple() {
    let problem = r#"take 1..n; read n in 2..2, E[n] in (1..1, ["x"]), k in 7..7
        read none[0] in 1..1; read s[3] in "q"; read a[2] in 4..4 lines; position n; print "{won}""#;
    assert_eq!(inputs(&package(problem, |_| ()).unwrap()), ["2\n1 x\n1 x\n7\n\nqqq\n4\n4\n"]);
}

#[test]
fn subtasks_and_samples_go_by_the_file() {
    let made = package(QUERIES, |options| {
        (options.subtasks, options.samples) =
            (vec!["30 m=1..3 sizes=1..20".into()], vec!["3 2\\n5 6".into()]);
    });
    let made = made.unwrap();
    let (small, full) = (made.subtasks[0].tests, inputs(&made));
    assert_eq!((full[0], &made.files[1].text[..]), ("3 2\n5 6\n", "AB\n"));
    assert!(
        full[..small]
            .iter()
            .map(|it| numbers(it))
            .all(|it| it[1] <= 3 && it.iter().all(|&n| n <= 20))
    );
    assert!(full[small..].iter().any(|input| numbers(input)[1] == 40));
    for (subtask, phrase) in [("30 size=1..9", "`sizes`"), ("30 m=1..41", "40"), ("30 m=x", "`x`")]
    {
        let error =
            package(QUERIES, |options| options.subtasks = vec![subtask.into()]).unwrap_err();
        assert!(error.to_string().contains(phrase), "{error}");
    }
    let error = package(QUERIES, |options| options.samples = vec!["3 2 5".into()]).unwrap_err();
    assert!(error.to_string().contains("whole input"), "{error}");
}

#[test]
fn a_requirement_that_chance_misses_names_its_promise() {
    let problem = |test: &str| {
        format!(
            "take 1..n; read n in 50..90; read a[n] in 1..100; require {test}; position a; print \"{{won}}\""
        )
    };
    let made = package(&problem("all(a[i] < a[i+1] for i in 0..n-2)"), |_| ()).unwrap();
    assert!(made.warnings.concat().contains("`increasing`"), "{:?}", made.warnings);
    assert!(inputs(&made).iter().any(|input| input.starts_with("90\n")));
    let error = package(&problem("len(distinct(a)) == n + 1"), |_| ()).unwrap_err();
    assert!(error.help().unwrap().contains("`distinct`"), "{error}");
}

#[test]
fn a_graph_on_which_play_must_end_is_drawn_without_cycles() {
    let problem = r#"let E; move v for (u, v) in E if u == n
        read N in 2..30, M in 1..90; read E[M] in (1..N, 1..N); position 1; print "{won}""#;
    let made = package(problem, |_| ()).unwrap();
    assert!(made.warnings.concat().contains("`acyclic`"), "{:?}", made.warnings);
    assert!(inputs(&made).iter().any(|input| input.starts_with("30 90\n")));
}

#[test]
fn only_mistakes_that_the_output_shows_are_listed() {
    let names = |ending: &str| {
        let problem = format!("take 1..n; read a[3] in 1..9; position a; {ending}");
        Vec::from_iter(package(&problem, |_| ()).unwrap().mistakes.iter().map(|it| it.name))
    };
    assert!(names("print \"{len(winning)}\"").is_empty());
    let by_heap = names("prefer heap; print \"{heap}\" if won else \"no\"");
    assert!(
        by_heap.contains(&"always-won") && by_heap.ends_with(&["no-exceptions", "other-order"])
    );
}

#[test]
fn a_rounded_ratio_is_caught_beside_the_line() {
    let rounded = |input: &str| {
        let pairs = numbers(input);
        let wins =
            |pair: &[i64]| pair[0].max(pair[1]) as f64 > 1.618034 * pair[0].min(pair[1]) as f64;
        pairs[..pairs.len() - 2]
            .chunks(2)
            .map(|it| if wins(it) { "T\n" } else { "S\n" })
            .collect::<String>()
    };
    let made = package(EUCLID, |options| options.count = 8).unwrap();
    assert!(made.files.chunks(2).any(|pair| rounded(&pair[0].text) != pair[1].text));
    let failure = stress(EUCLID, 32, rounded).failure.unwrap();
    assert_eq!(failure.input, "6765 10946\n0 0\n");
}

#[test]
fn a_failure_is_shrunk_and_its_position_named() {
    // It is right only for an odd K.
    let by_parity =
        |input: &str| numbers(input)[2..].iter().map(|n| ['B', 'A'][*n as usize % 2]).collect();
    let failure = stress(QUERIES, 100, by_parity).failure.unwrap();
    assert_eq!((&failure.input[..], &failure.position[..]), ("2 1\n2\n", &[2][..]));
    assert_eq!(failure.set["K"].fields(), [2]);
    assert_eq!(
        failure.objection.unwrap(),
        "It calls the position lost, but the first player wins."
    );
}

#[test]
fn with_prefer_any_every_winning_move_passes_and_no_other() {
    let problem = |order: &str| {
        format!(
            "take 1..n; read a[3] in 1..99; position a; prefer {order}; print \"({{heap}},{{take}})\" if won else \"no\""
        )
    };
    let last_heap = |extra: i64| {
        move |input: &str| {
            let heaps = numbers(input);
            let sum = heaps[0] ^ heaps[1] ^ heaps[2];
            let heap = heaps.iter().rposition(|size| size ^ sum < *size);
            heap.map_or("no".into(), |at| {
                format!("({},{})", at + 1, heaps[at] - (heaps[at] ^ sum) + extra)
            })
        }
    };
    assert_eq!(stress(&problem("any"), 60, last_heap(0)).result, Verdict::Ok);
    assert_eq!(stress(&problem("any"), 60, last_heap(1)).failure.unwrap().input, "1 1 1\n");
    let objection = stress(&problem("heap"), 60, last_heap(0)).failure.unwrap().objection.unwrap();
    assert!(objection.contains("`prefer any`"), "{objection}");
}
