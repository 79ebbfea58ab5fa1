//! Generated rules, bent to their extremes, through every command that takes a rule.

use std::process::{Command, Stdio};

use fastrand::Rng;

use crate::random_rules::{self, fields, near_miss};

const EXTREMES: [&str; 14] = [
    "0",
    "1",
    "-1",
    "-7",
    "63",
    "64",
    "255",
    "65536",
    "1000003",
    "2147483648",
    "4294967296",
    "1000000000000000000",
    "4611686018427387904",
    "9223372036854775807",
];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// Each of `flags` with a chance of one in four, split at its spaces.
fn some_of(rng: &mut Rng, flags: &[&str]) -> Vec<String> {
    let chosen = flags.iter().filter(|_| rng.u8(..4) == 0);
    chosen.flat_map(|flag| flag.split(' ')).map(str::to_owned).collect()
}

fn rule(rng: &mut Rng) -> String {
    let families = [
        random_rules::any,
        random_rules::any,
        random_rules::misere,
        random_rules::with_goal,
        fields::memory,
        fields::tuples,
        near_miss::of_a_shape,
    ];
    let mut rule = families[rng.usize(..families.len())](rng).rule;
    for _ in 0..rng.u8(..3) {
        let is_number = |at: &usize| {
            rule.as_bytes()[*at].is_ascii_digit() && " (,[".contains(&rule[at - 1..*at])
        };
        let starts: Vec<usize> = (1..rule.len()).filter(is_number).collect();
        if let Some(&start) = rng.choice(&starts).filter(|_| !rule.contains("octal")) {
            let len = rule[start..].bytes().take_while(u8::is_ascii_digit).count();
            rule.replace_range(start..start + len, pick(rng, &EXTREMES));
        }
    }
    rule
}

fn size(rng: &mut Rng, scale: u8) -> String {
    match scale {
        0..4 => rng.u8(..12).to_string(),
        4..6 => rng.u16(..400).to_string(),
        6 => (rng.i64(0..) >> rng.u8(..63)).to_string(),
        _ => pick(rng, &EXTREMES).trim_start_matches('-').to_owned(),
    }
}

fn position(rng: &mut Rng, rule: &str) -> Vec<String> {
    let fields = ["state a, b", "state a, b, c"].iter().filter(|s| rule.starts_with(**s)).count();
    let heaps = if rng.u8(..25) == 0 { [70, 1200, 7000][rng.usize(..3)] } else { rng.usize(1..5) };
    let scale = rng.u8(..8);
    (0..heaps * (1 + fields)).map(|_| size(rng, scale)).collect()
}

fn format(rng: &mut Rng, rule: &str) -> Vec<String> {
    let won = pick(rng, &["W", "W", "W {take}", "{heap} {to}", "{from} {to[0]}", "{count}"]);
    let (heaps, scale) = (pick(rng, &["1..1", "1..1", "1..3", "2..9", "1..1e5"]), rng.u8(..8));
    let size = format!("{}..{}", rng.u8(..2), size(rng, scale));
    let mut flags = Vec::from(["--won", won, "--heaps", heaps, "--size", &size].map(String::from));
    flags.extend(some_of(rng, &["--cases 1..3", "--prefer smallest", "--any-move"]));
    if rule.starts_with("state h") {
        flags.extend(some_of(rng, &["--sorted nondecreasing"]));
    }
    flags
}

fn claim(rng: &mut Rng, rule: &str) -> String {
    let field = match rule.strip_prefix("state ") {
        Some(fields) if fields.starts_with('h') => "sum(h)",
        Some(fields) => &fields[..1],
        None => "n",
    };
    let forms = [
        "N % 2",
        "N % C == 0",
        "N + (N == C)",
        "N / (N - C)",
        "N * N > C",
        "trailing_zeros(N) ^ C",
        "N if N < C else g(N / 2)",
        "N == 0 or not g(N - C)",
    ];
    pick(rng, &forms).replace('N', field).replace('C', pick(rng, &EXTREMES))
}

fn arguments(rng: &mut Rng) -> Vec<String> {
    let rule = rule(rng);
    let commands = ["solve", "solve", "solve", "table", "table", "pattern", "code", "code"];
    let commands =
        [&commands[..], &["prove", "prove", "quotient", "play", "stress", "tests"]].concat();
    let (command, scale) = (pick(rng, &commands), rng.u8(..8));
    let mut args = vec![command.to_owned(), rule.clone()];
    let prefer = format!("--prefer {}", pick(rng, &["smallest", "fastest"]));
    let up_to = format!("--up-to {}", size(rng, scale));
    match command {
        "solve" => {
            args.extend(position(rng, &rule));
            args.extend(some_of(rng, &["--all", &prefer, "--outcome", "--length", "--proved"]));
        }
        "table" => {
            let last: u64 = size(rng, scale).parse().unwrap();
            let is_whole = last < 400 && rng.bool();
            let first = if is_whole { 0 } else { last.saturating_sub(rng.u64(..30)) };
            let of = format!("--of {}", pick(rng, &["outcome", "outcome", "length", "genus"]));
            let form = pick(rng, &["--format csv", "--format bfile", "--summary", "--plot a.svg"]);
            args.push(format!("{first}..{last}"));
            args.extend(some_of(rng, &[&of, form, "--no-pattern", "--checkpoint a.ckpt"]));
            if rule.starts_with("state h") {
                args.extend(["--items".to_owned(), rng.u8(1..4).to_string()]);
            }
        }
        "pattern" => args.extend(some_of(rng, &[&up_to, "--proved", "--export mona"])),
        "prove" => {
            args.extend([pick(rng, &["--lost", "--grundy"]).to_owned(), claim(rng, &rule)]);
            args.extend(some_of(rng, &["--export mona"]));
        }
        "quotient" => args.extend(some_of(rng, &[&up_to])),
        "play" => args.extend(position(rng, &rule)),
        _ => args.extend(format(rng, &rule)),
    }
    if command == "code" {
        args.extend(["--lang", pick(rng, &["cpp", "python", "rust", "pascal"])].map(String::from));
    }
    let has_report = !matches!(command, "play" | "code") && !args.contains(&"--export".to_owned());
    if has_report && rng.u8(..3) == 0 {
        args.push("--json".to_owned());
    }
    let seconds = pick(rng, &["0.1", "0.3", if rounds() > 1 { "1.5" } else { "0.1" }]);
    let memory = pick(rng, &["200M", "200M", "2M"]);
    let last: &[&str] = match command {
        "stress" => &["--runs", "5", "--", "echo", "W"],
        "tests" => &["--out", "tests"],
        _ => &[],
    };
    let limits = ["--time-limit", seconds, "--memory-limit", memory];
    args.extend(limits.iter().chain(last).map(|&word| word.to_owned()));
    args
}

fn rounds() -> u64 {
    std::env::var("SPRAGUE_TEST_ROUNDS").map_or(1, |text| text.parse().unwrap())
}

/// What is wrong with a run, and its status. A limit of CPU time ends one that ignores its own.
fn run(args: &[String]) -> Result<i32, String> {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"ulimit -t 60; printf 'hint\nmoves\n1\nwhy\n1 1\nundo\n2\n' | "$@""#;
    let mut command = Command::new("sh");
    command.args(["-c", script, "sh", env!("CARGO_BIN_EXE_sprague")]).args(args);
    command.env("SPRAGUE_LANG", "en");
    let output = command.current_dir(&folder).stdin(Stdio::null()).output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    let is_json = args.contains(&"--json".to_owned()) && !output.stdout.is_empty();
    match output.status.code() {
        _ if stderr.contains("panicked") || stderr.contains("internal error") => Err(stderr.into()),
        _ if is_json && serde_json::from_slice::<serde_json::Value>(&output.stdout).is_err() => {
            Err("the JSON is broken".to_owned())
        }
        Some(2 | 3) if stderr.is_empty() => Err("it gave no reason".to_owned()),
        Some(status @ 0..=3) => Ok(status),
        _ => Err(format!("{}: {stderr}", output.status)),
    }
}

/// `SPRAGUE_TEST_ROUNDS` multiplies the runs, and `SPRAGUE_TEST_SEED` is the first seed.
#[test]
fn no_command_panics_on_a_generated_rule() {
    let first = std::env::var("SPRAGUE_TEST_SEED").map_or(0, |text| text.parse().unwrap());
    let (mut statuses, mut failures) = ([0; 4], 0);
    for seed in first..first + 120 * rounds() {
        let args = arguments(&mut Rng::with_seed(seed));
        match run(&args) {
            Ok(status) => statuses[status as usize] += 1,
            Err(cause) => {
                failures += 1;
                let cause: String = cause.chars().take(400).collect();
                println!("seed {seed}: {:?}\n{cause}", &args[..args.len().min(24)]);
            }
        }
        if seed % 500 == 499 {
            println!("after seed {seed}: statuses {statuses:?}, {failures} failures");
        }
    }
    assert_eq!(failures, 0);
    assert!(statuses[0] > 0 && statuses[2] < 60 * rounds(), "{statuses:?}");
}
