//! What `table` prints.

use serde_json::json;

use crate::run::{Ran, sprague};

/// The value of a state is the parity of `a`, so a transposed grid would show.
const FIRST_FIELD: &str = "state a, b; move (a - 1, b)";
const THREE_FIELDS: &str = "state a, b, c; move (a - 1, b, c)";

fn table(game: &str, args: &str) -> Ran {
    sprague(&["table", game].into_iter().chain(args.split(' ')).collect::<Vec<_>>())
}

#[test]
fn json_holds_the_range_asked_for() {
    let answer = table("take 1, 3, 4", "3..8 --json --no-pattern").json();
    assert_eq!(answer["start"], 3);
    assert_eq!(answer["basis"], "computed");
    assert_eq!(answer["values"], json!([1, 2, 3, 2, 0, 1]));
    assert_eq!(table(FIRST_FIELD, "1 --json").json()["values"], json!([[0, 0], [1, 1]]));
}

#[test]
fn outcomes_and_lengths() {
    let values = |args| table("take 1, 2", args).json()["values"].clone();
    assert_eq!(values("3 --json --of outcome"), json!(["second", "first", "first", "second"]));
    assert_eq!(values("3 --json --misere"), json!(["first", "second", "first", "first"]));
    assert_eq!(values("4 --json --of length"), json!([0, 1, 1, 2, 3]));
}

#[test]
fn sizes_are_typed_as_in_positions() {
    let lines = table("nim", "2^63-2..2**63-1 --format bfile").text();
    assert_eq!(lines, format!("{0} {0}\n{1} {1}\n", i64::MAX - 1, i64::MAX));
    assert_eq!(table("nim", "1e3 --summary --json").json()["last"], 1000);
}

#[test]
fn csv_has_a_layout_for_each_number_of_fields() {
    let csv = |game, args| table(game, &format!("{args} --format csv")).text();
    assert_eq!(csv("nim", "1 --of outcome"), "n,outcome\n0,second\n1,first\n");
    assert_eq!(csv(FIRST_FIELD, "2..3"), "a\\b,2,3\n2,0,0\n3,1,1\n");
    let list = csv(THREE_FIELDS, "1");
    assert!(list.starts_with("a,b,c,grundy\n0,0,0,0\n0,0,1,0\n") && list.ends_with("\n1,1,1,1\n"));
    let tuples = csv("state h...; move put(h, 0, h[0] - 1)", "1 --items 2");
    assert!(tuples.ends_with(",0,1\n0,0,0\n1,1,1\n"), "{tuples}");
}

#[test]
fn summary_in_each_format() {
    let answer = table("bash", "9 --summary --json").json();
    assert_eq!(["last", "max", "max_at", "zeros", "sum"].map(|key| &answer[key]), [1, 3, 3, 3, 13]);
    assert_eq!(answer.get("values"), None);
    let csv = table(FIRST_FIELD, "1 --summary --format csv").text();
    assert_eq!(csv, "last,max,max_at,zeros,sum\n1,1,\"(1, 0)\",2,2\n");
    assert!(table("bash", "9 --summary").text().starts_with("last    1\nmax     3\n"));
}

#[test]
fn a_summary_of_an_octal_game_has_its_rare_heaps() {
    for threads in ["1", "3", "99999999999999999999999"] {
        let answer = table("0.16", &format!("20000 --summary --json --threads {threads}")).json();
        assert_eq!(["rare", "last_rare"].map(|key| &answer[key]), [53, 13_935]);
    }
    let csv = table("0.106", "2000 --summary --format csv").text();
    assert!(csv.contains(",sum,rare,last_rare\n") && csv.ends_with(",15,1103\n"), "{csv}");
    assert!(table("0.106", "2000 --summary").text().contains("rare       15\nlast_rare  1103\n"));
    for (game, args) in [("0.16", "1..99"), ("0.16", "99 --of outcome"), ("0.33", "99")] {
        assert_eq!(table(game, &format!("{args} --summary --json")).json().get("rare"), None);
    }
}

#[test]
fn threads_are_a_whole_number_above_zero() {
    for count in ["0", "-1", "1.5", "many"] {
        table("0.6", &format!("9 --threads {count}")).refused(2, &["--threads", "1 or more"]);
        sprague(&["pattern", "0.6", "--threads", count]).refused(2, &["--threads", "1 or more"]);
    }
}

#[test]
fn text_layouts() {
    let tables = [
        ("bash", "7..23"),
        ("bash", "9 --misere"),
        ("nim", "1e18..1e18+2"),
        (FIRST_FIELD, "9..10"),
        (THREE_FIELDS, "1"),
        ("take 1, 2; goal n == 0", "9"),
    ];
    // The title and the cells, without the law that may follow them.
    let show = |(game, args)| {
        table(game, args).text().trim_end().split("\n\n").take(2).collect::<Vec<_>>().join("\n")
    };
    insta::assert_snapshot!(tables.map(show).join("\n\n"));
}

#[test]
fn a_heap_that_is_not_valid_has_no_genus() {
    let genus = |format| table("take 1, 2; valid n != 2", &format!("3 --of genus {format}"));
    assert!(genus("--format csv").text().ends_with("\n2,,\n3,0^120,true\n"));
    assert!(
        genus("--format text").text().ends_with("1^031  tame, fickle\n  3  0^120  tame, fickle\n")
    );
    assert_eq!(genus("--json").json()["tame"], json!([true, true, null, true]));
}

#[test]
fn each_field_may_have_a_range_of_its_own() {
    let answer = table(FIRST_FIELD, "1..2 5..7 --json").json();
    assert_eq!(answer["values"], json!([[1, 1, 1], [0, 0, 0]]));
    assert_eq!(answer["ranges"], json!([[1, 2], [5, 7]]));
    assert_eq!(
        table(FIRST_FIELD, "1..2 5..7 --format csv").text(),
        "a\\b,5,6,7\n1,1,1,1\n2,0,0,0\n"
    );
    assert!(table(FIRST_FIELD, "1..2 9..10").text().contains("│  9 10\n"));
    assert_eq!(table(FIRST_FIELD, "2..3 5..7 --summary --json").json()["max_at"], json!([3, 5]));
    let tuples = table("state h...; move put(h, 0, h[0] - 1)", "1 0 2 --json").json();
    assert_eq!(tuples["values"], json!([[[0, 0, 0]], [[1, 1, 1]]]));
    let by_law = table("wythoff", "3..4 1e18..1000000000000000002 --of outcome --json").json();
    assert_eq!(
        (&by_law["basis"], &by_law["values"][1]),
        (&json!("proved"), &json!(["first", "first", "first"]))
    );
    table(FIRST_FIELD, "1 2 3").refused(2, &["one for each field (a, b), but got 3"]);
    table("chomp", "1 2 --items 3").refused(2, &["but got 2"]);
}

#[test]
fn lost_states_are_listed_in_each_format() {
    let lost = |game, args| table(game, &format!("{args} --lost"));
    let answer = lost("wythoff", "3 1000 --json").json();
    assert_eq!(answer["lost"], json!([[0, 0], [1, 2], [2, 1], [3, 5]]));
    assert_eq!(answer.get("values"), None);
    assert_eq!(lost("wythoff", "2 --format csv").text(), "a,b\n0,0\n1,2\n2,1\n");
    assert_eq!(lost("bash", "3..9 --json --misere").json()["lost"], json!([5, 9]));
    assert_eq!(lost("bash", "9 --format bfile").text(), "1 0\n2 4\n3 8\n");
    assert_eq!(
        lost("take 1; valid n != 2; goal n == 5", "8 --json").json()["lost"],
        json!([0, 3, 7])
    );
    assert!(
        lost("bash", "9 --no-pattern").text().starts_with("Lost states n: 3 of 10\n\n  0 4 8\n")
    );
    lost("bash", "9 --of length").refused(2, &["not from lengths"]);
    lost("bash", "9 --summary").refused(2, &["cannot be used"]);
}
