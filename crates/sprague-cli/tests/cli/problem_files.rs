//! `sprague run`, and the faults of problem files and of their inputs.

use crate::run::{Ran, command, finish, sprague};

fn run(text: &str, input: impl AsRef<[u8]>) -> Ran {
    finish(&mut command(&["run", text]), input.as_ref())
}

const NIM: &str = "take 1..n\nread count in 1..5\nread a[count] in 0..1e9\nposition a\n";

#[test]
fn results_are_those_of_the_preferred_move() {
    let all = format!(
        "{NIM}print \"{{won}} {{lost}} {{grundy}} {{heaps}}: {{heap}} {{from}} {{to}} {{take}}\""
    );
    assert_eq!(run(&all, "3 3 5 7").text(), "1 0 1 3 5 7: 3 7 6 1\n");
    assert_eq!(run(&all, "2 4 4").text(), "0 1 0 4 4: 0 0 0 0\n");
    assert_eq!(run(&format!("{all}\nprefer from"), "3 5 3 7").text(), "1 0 1 5 3 7: 2 3 2 1\n");
    let listed =
        format!("{NIM}prefer heap\nprint \"{{len(winning)}} {{winning}} {{to[0]}} {{length}}\"");
    assert_eq!(run(&listed, "2 1 2").text(), "1 2 2 1 1 1 3\n");
}

#[test]
fn a_heap_with_too_many_moves_to_list_is_left_to_the_law() {
    let text = "state x, y; valid x > 0 and y > 0
                move (x - k * y, y) for k in 1..x/y; move (x, y - k * x) for k in 1..y/x
                for case in 1..2; read a in 1..2**31-1, b in 1..2**31-1; position (a, b); print \"{won}\"; end";
    let ran = finish(&mut command(&["run", text, "--time-limit", "600"]), b"1 2147483647 5 5");
    assert_eq!((ran.status, &*ran.stdout), (Some(0), "1\n0\n"), "{}", ran.stderr);
}

#[test]
fn a_files_own_names_hide_the_results_but_no_function() {
    let text = "take 1..n; read length in 1..9, count in 1..9, a[count] in 0..1
                position length; set take = take + 1; print \"{length} {take} {count(a, 1)}\"";
    assert_eq!(run(text, "4 3 1 0 1").text(), "4 5 2\n");
}

#[test]
fn a_constant_changes_the_rule_from_there_on() {
    let text = "let k = 1; let most = 2 * k; take 1..most
                position 7; write \"{grundy} \"
                for k in [2, 3]; position 7; write \"{grundy} \"; end
                read k in 1..9; position 7; print \"{grundy} {most}\"";
    assert_eq!(run(text, "5").text(), "1 2 0 7 10\n");
}

#[test]
fn a_list_may_grow_in_a_loop() {
    let text = "state h...; move h[1:] if h; set rows = []
                for i in 1..5000; set rows = rows + [(i,) * (i % 3)]; end
                position rows; print \"{len(rows)} {grundy}\"";
    assert_eq!(run(text, "").text(), "5000 1\n");
}

#[test]
fn huge_repeats_count_every_heap() {
    let text = "take 1..n; position [6] * 10**18, [7] * (10**18 + 1), 0..4 * 10**3 - 1
                prefer -heap; print \"{grundy} {heap}\"";
    assert!(run(text, "").text().starts_with("7 2000000000000004001"));
    assert_eq!(
        run("take 1..n; position 5..10**18; print \"{grundy}\"", "").text(),
        "1000000000000000004\n"
    );
}

#[test]
fn the_rule_serves_the_other_commands() {
    let text = format!("{NIM}print \"{{won}}\"");
    assert_eq!(sprague(&["solve", &text, "1", "2", "--json"]).json()["grundy"], 3);
    let open = "let S; take S; read S[2] in 1..9; position 5; print \"{won}\"";
    for question in
        [&["solve", open, "5"][..], &["table", open, "5"], &["pattern", open], &["play", open, "5"]]
    {
        sprague(question).refused(2, &["`S` has no value", "--set S="]);
    }
    assert_eq!(sprague(&["solve", open, "5", "--set", "S=[2]", "--json"]).json()["grundy"], 0);
}

#[test]
fn an_input_may_be_saved_in_any_way() {
    let text = format!("{NIM}print \"{{grundy}}\"");
    let wide: Vec<u8> =
        "\u{feff}2\r\n5 1e3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [&b"\xef\xbb\xbf2 \r\n5\t1000\r\n\r\n\x1a"[..], b"2\r5\xa01000", &wide] {
        assert_eq!(run(&text, input).text(), "1005\n");
    }
    let longer = run(&text, "1\n5\n6");
    assert_eq!((longer.status, &*longer.stdout), (Some(0), "5\n"));
    assert!(
        longer.stderr.contains("goes on") && longer.stderr.contains("input:3:1"),
        "{}",
        longer.stderr
    );
}

#[test]
fn bad_input_names_its_line_and_the_read() {
    let text = format!("{NIM}require sum(a) < 99\nprint \"{{won}}\"");
    run(&text, "2\n1\n-4")
        .refused(2, &["-4, which is not in 0..1000000000", "read a[count]", "line 3", "input:3:1"]);
    run(&text, "2\n1 x").refused(2, &["`x` is not a whole number", "input:2:3"]);
    run(&text, "2\n1,000 1").refused(2, &["not a whole number"]);
    run(&text, "2\n1 99999999999999999999").refused(2, &["not in 0.."]);
    run(&text, "2\n1").refused(2, &["ends too early", "read a[count]"]);
    run(&text, "2\n50 50").refused(2, &["after line 2", "require sum(a) < 99"]);
    for (item, input, cause) in [
        ("a[2] in 1..9 distinct", "3 3", "`distinct`"),
        ("a[2] in 1..9 increasing", "3 3", "`increasing`"),
        ("a[2] in 1..9 nonincreasing", "3 4", "`nonincreasing`"),
        ("a[2] in (1..3, 1..3) tree", "1 2 2 1", "`tree`"),
        ("a[2] in (1..3, 1..3) acyclic", "1 2 2 1", "`acyclic`"),
        ("a in 1..9 total 5", "3 3", "`total`"),
        ("a in [\"x\", \"y\"]", "z", "not one of x, y"),
        ("a[2] in \"xy\"", "xz", "letter `z`"),
        ("a[2] in \"xy\"", "xyx", "3 letters"),
        ("n in -1..1, a[n] in 0..1", "-1", "-1 items"),
        ("n in 0..1e18, a[n] in 0..1", "1e18 1", "ends too early"),
    ] {
        let text = format!("take 1; for i in 1..2; read {item}; end; position 1; print \"\"");
        run(&text, input).refused(2, &[cause]);
    }
    run("take 1; valid n != 3; read x in 0..9; position x; print \"\"", "3")
        .refused(2, &["not a valid state"]);
    run("take 1; read x in 0..9; position x - 5; print \"\"", "3").refused(2, &["negative"]);
}

#[test]
fn a_fault_in_a_file_is_shown_in_place() {
    for (statements, phrases) in [
        ("raed x in 1..9", &["did you mean `read`"][..]),
        ("read x", &["x in 1..100"]),
        ("read x in 5", &["no bounds"]),
        ("read a[2] in 1..9 distnct", &["did you mean `distinct`"]),
        ("read x in 1..9 tree", &["list of pairs"]),
        ("read s in \"ab\"", &["needs a length"]),
        ("read size in 1..9; position sise; print \"\"", &["did you mean `size`"]),
        ("position n; print \"\"", &["field of the rule"]),
        ("print \"{won}\"; position 1", &["`won` has no value here"]),
        ("position 1; print \"a {tke}\"", &["did you mean `take`", "rule:2:23"]),
        ("position 1; print \"{take\"", &["never closed"]),
        ("position 1; print \"a", &["never closed"]),
        ("position 1; print “a”", &["did you mean `\"`"]),
        ("position [(1, 2)]; print \"\"", &["neither a heap"]),
        ("for i in 1..2; position 1; print \"\"", &["no `end`"]),
        ("for i in 1..2; take 2; end", &["inside a loop"]),
        ("end", &["closes no loop"]),
        ("read x in 1..9; print \"\"", &["no `position`"]),
        ("files \"../a\", \"b\"", &["not a plain file name"]),
        ("files \"a\", \"A\"", &["different files"]),
        ("prefer take; prefer heap; position 1; print \"\"", &["only one `prefer`"]),
        ("let k; take k; position 1; read k in 1..9; print \"\"", &["`k` has no value"]),
        ("misere; position 1; print \"{grundy}\"", &["no `grundy`"]),
        ("", &["no problem's statements"]),
    ] {
        sprague(&["run", &format!("take 1\n{statements}")]).refused(2, phrases);
    }
}
