//! What `table --plot` draws, and where.

use std::fs;

use crate::run::{Ran, sprague};

const LOST: &str = "#d7301f";

fn run(game: &str, args: &str, file: &std::path::Path) -> Ran {
    let start = ["table", game, "--plot", file.to_str().unwrap()];
    sprague(&start.into_iter().chain(args.split(' ')).collect::<Vec<_>>())
}

fn plot(game: &str, args: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("plot.svg");
    assert!(run(game, args, &file).text().starts_with("Wrote "));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    let svg = fs::read_to_string(file).unwrap();
    assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n") && !svg.contains("NaN"));
    svg
}

/// The start and length of each stroke in `colour`.
fn strokes(svg: &str, colour: &str) -> Vec<[i64; 3]> {
    let line = svg.lines().find(|line| line.contains(&format!("stroke=\"{colour}\""))).unwrap();
    let path = line.split(" d=\"").nth(1).unwrap().trim_end_matches("\"/>");
    let (mut x, mut y) = (0, 0);
    let read = |stroke: &str| {
        let numbers: Vec<i64> = stroke.split([' ', 'h']).map(|n| n.parse().unwrap()).collect();
        (x, y) = (x + numbers[0] + numbers[2], y + numbers[1]);
        [x - numbers[2], y, numbers[2]]
    };
    path.split('m').skip(1).map(read).collect()
}

#[test]
fn lost_heaps_are_marked_where_they_are() {
    // Eight heaps share 880 pixels.
    let dots = strokes(&plot("bash", "7"), LOST);
    assert_eq!(dots.iter().map(|dot| dot[0] / 110).collect::<Vec<_>>(), [0, 4]);
    for of in ["grundy", "outcome"] {
        let svg = plot("state a, b; move (a - 1, b)", &format!("2 --of {of}"));
        assert_eq!(strokes(&svg, LOST), [[0, 0, 3], [0, 2, 3]]);
        assert!(svg.contains(">a</text>") && svg.contains(">b</text>"));
    }
}

#[test]
fn a_million_values_take_under_two_megabytes() {
    let noise = "state a, b; move (a - 1, b), (a, b - 1) if (a*a*7 + b*b*b) % 1009 % 5 > 0";
    for (game, args) in [("half", "1e6"), ("bash", "1e6 --of outcome"), (noise, "1000 --of length")]
    {
        assert!(plot(game, args).len() < 2_000_000, "{game}");
    }
}

#[test]
fn odd_tables_are_drawn() {
    assert!(plot("nim", "1e18..1e18+50").contains(">n − 1000000000000000000<"));
    assert!(plot("nim", "2^63-1..2^63-1").contains(">Grundy value − 9223372036854775807<"));
    assert!(plot("cut", "1..9").contains(">no value"));
    assert!(plot("take 1, 2; goal n == 0", "2").contains("without a value"));
    assert_eq!(strokes(&plot("wythoff", "0"), LOST), [[0, 0, 1]]);
}

#[test]
fn rule_text_stays_text() {
    let svg = plot("take 1 if 0<n>0 & 1 # </title><script>\u{1}", "3");
    assert!(svg.contains("take 1 if 0&lt;n&gt;0 &amp; 1<") && !svg.contains("script"));
}

#[test]
fn other_outputs_are_still_printed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("plot.SVG");
    assert_eq!(run("nim", "1 --json", &file).json()["values"][1], 1);
    assert!(file.is_file());
}

#[test]
fn a_refusal_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::write(at("old.svg"), "old").unwrap();
    run("nim", "3", &at("none/a.svg")).refused(2, &["cannot write", "a.svg"]);
    run("nim", "3", &at("a.png")).refused(2, &["`.svg`"]);
    run("moore", "3 --items 3", &at("old.svg")).refused(2, &["one or two fields"]);
    run("take 1 / (n - 2)", "3", &at("old.svg")).refused(2, &["division by zero"]);
    assert_eq!(fs::read_to_string(at("old.svg")).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_no_half_file() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" table nim 9 --plot a.svg"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_sprague")]).current_dir(&folder);
    let output = shell.output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write a.svg"));
    assert!(output.stdout.starts_with(b"Grundy values"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn the_colour_bar_leaves_out_a_zero_that_has_its_own_colour() {
    let svg = plot("state a, b; move (a - 1, b)", "5..8");
    assert!(svg.contains(">1</text>") && !svg.contains(">0</text>"));
    assert!(!plot("wythoff", "0").contains(">Grundy value</text>"));
}

#[test]
fn a_strip_has_a_square_for_each_heap() {
    let svg = plot("wythoff", "3 1000");
    assert_eq!(strokes(&svg, LOST), [[0, 0, 1], [2, 1, 1], [1, 2, 1], [5, 3, 1]]);
    assert!(plot("wythoff", "1000 3").contains("in a block of 2 × 1"));
}
