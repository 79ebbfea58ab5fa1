//! The API gives the command line's reports.

use serde_json::json;

use crate::client::{Reply, Server};
use crate::run::sprague;

#[test]
fn every_report_is_the_commands_own() {
    let server = Server::start(&[]);
    for (question, args) in [
        (json!({"game": "kayles", "position": "3 4 5"}), "solve kayles 3 4 5 --json"),
        (json!({"game": "nim", "position": [i64::MAX, 1]}), "solve nim 2^63-1 1 --json"),
        (json!({"game": "wythoff", "position": [[3, 5], [4, 8]]}), "solve wythoff 3 5 4 8 --json"),
        (
            json!({"game": "bash", "position": 30, "set": {"m": 6}}),
            "solve bash 30 --set m=6 --json",
        ),
        (
            json!({"game": "bash", "position": "9 4", "set": ["m=2*3"], "misere": true, "all": true,
                "prefer": "smallest", "length": true}),
            "solve bash 9 4 --set m=6 --misere --all --prefer smallest --length --json",
        ),
        (json!({"game": "cut", "n": "1..6"}), "table cut 1..6 --json"),
        (json!({"game": "cut", "n": ["1..3", 9]}), "table cut 1..3 9 --json"),
        (json!({"game": "wythoff", "n": 2000, "lost": true}), "table wythoff 2000 --lost --json"),
        (json!({"game": "0.77", "n": 20, "of": "genus"}), "table 0.77 20 --of genus --json"),
        (
            json!({"game": "chomp", "n": 4, "items": 2, "format": "csv"}),
            "table chomp 4 --items 2 --format csv",
        ),
        (json!({"game": "kayles", "up_to": "1e3"}), "pattern kayles --up-to 1e3 --json"),
        (json!({"game": "kayles"}), "quotient kayles --json"),
        (json!({"game": "bash", "grundy": "n%4"}), "prove bash --grundy n%4 --json"),
        (
            json!({"game": "bash", "lost": "n%4==0", "export": "mona"}),
            "prove bash --lost n%4==0 --export mona",
        ),
        (json!({"game": "nim", "export": "mona"}), "pattern nim --export mona"),
    ] {
        let args: Vec<&str> = args.split(' ').collect();
        assert_eq!(server.post(args[0], &question).body, sprague(&args).text());
    }
    assert_eq!(server.get("/api/games").body, sprague(&["games", "--json"]).text());
    assert!(server.get("/api/examples?locale=vi").body.contains("bốc một ước của một đống"));
    assert!(server.get("/api/games?locale=fr").body.contains("must be one of en, vi"));
    let code =
        server.post("code", &json!({"game": "nim", "lang": "py", "size": "1..9", "won": "A"}));
    let printed = sprague(&["code", "nim", "--lang", "py", "--size", "1..9", "--won", "A"]).text();
    assert_eq!(
        (&code.json()["source"], &code.json()["basis"]),
        (&json!(printed), &json!("proved"))
    );
}

#[test]
fn a_game_is_replayed_from_its_moves() {
    let server = Server::start(&[]);
    let mut question = json!({"game": "fibonacci", "position": "8", "moves": ["take 1"]});
    assert_eq!(server.post("solve", &question).json()["moves"][0]["to"], json!([[5, 4]]));
    question["reply"] = json!("perfect");
    let board = server.post("play", &question).json();
    assert_eq!((&board["heaps"], &board["to_move"]), (&json!([[5, 4]]), &json!("first")));
    assert_eq!(board["options"][0]["moves"].as_array().unwrap().len(), 4);
    question["moves"] = json!(["take 8"]);
    server.post("play", &question).refused(400, "does not allow taking 8");
}

#[test]
fn a_bad_request_gets_its_cause() {
    let server = Server::start(&[]);
    for (question, cause) in [
        (json!({"game": "nim"}), "needs `position`"),
        (json!({"game": "nim", "position": "3", "misère": true}), "unknown key `misère`"),
        (json!({"game": "nim", "position": "3", "misere": "yes"}), "true or false"),
        (json!({"game": "nim", "position": [1e18]}), "plain digits"),
        (json!({"game": "nim", "position": "-1"}), "negative"),
        (json!({"game": "nim", "position": "3", "prefer": "best"}), "largest, smallest"),
        (json!({"game": "bash", "position": "3", "set": "m"}), "`=`"),
        (json!([]), "JSON object"),
    ] {
        server.post("solve", &question).refused(400, cause);
    }
    let report = server.post("check", &json!({"game": "take sqares(n)"})).refused(400, "sqares");
    assert_eq!((&report["location"]["column"], &report["kind"]), (&json!(6), &json!("input")));
    let deep = json!({"game": format!("take {}1", "(".repeat(100_000))});
    server.post("check", &deep).refused(422, "nested deeper");
    Reply::read(server.ask("POST /api/solve", &"[".repeat(100_000))).refused(400, "JSON");
    server.get("/api/solve").refused(405, "POST");
    server.get("/../Cargo.toml").refused(404, "nothing");
}

#[test]
fn the_manuals_requests_get_the_answers_shown() {
    let server = Server::start(&[]);
    let lines: Vec<&str> = include_str!("../../../../docs/api.md").lines().collect();
    let examples =
        lines.windows(2).filter_map(|pair| Some((pair[0].strip_prefix("$ curl ")?, pair[1])));
    let check = |(command, shown): (&str, &str)| {
        let (url, body) = command.split_once(" -d ").unwrap();
        let line = format!("POST {}", &url[url.find("/api").unwrap()..]);
        assert_eq!(Reply::read(server.ask(&line, body.trim_matches('\''))).body.trim(), shown);
    };
    assert!(examples.map(check).count() >= 2);
}

#[test]
fn every_answer_carries_the_slips_of_its_question() {
    let server = Server::start(&[]);
    for (path, key, value, codes) in [
        ("check", "position", "0011", &["minus_as_range", "leading_zero"][..]),
        ("solve", "position", "1 000", &["minus_as_range", "thousands_separator"]),
        ("play", "position", "0011", &["minus_as_range", "leading_zero"]),
        ("table", "n", "5", &["minus_as_range"]),
        ("pattern", "up_to", "50", &["minus_as_range"]),
        ("quotient", "up_to", "5", &["minus_as_range"]),
        ("code", "size", "1..9", &["minus_as_range"]),
    ] {
        let body = server.post(path, &json!({"game": "take 1, 3-5", key: value})).body;
        let answer: serde_json::Value = serde_json::from_str(&body).unwrap();
        let found = answer["warnings"].as_array().unwrap().iter().map(|each| &each["code"]);
        assert!(found.eq(codes), "{path}: {body}");
    }
}

#[test]
fn an_explanation_comes_with_an_answer_and_with_a_refusal() {
    let server = Server::start(&[]);
    let served = |path, question| {
        let reply = server.post(path, &question);
        let answer = if reply.status == 200 { reply.json() } else { reply.refused(400, "cycle") };
        let attempts = answer["explanation"].as_array().unwrap().iter();
        Vec::from_iter(
            attempts.filter(|each| each["served"] == true).map(|each| each["method"].clone()),
        )
    };
    assert_eq!(
        served("solve", json!({"game": "kayles", "position": 9, "explain": true})),
        ["table"]
    );
    assert_eq!(served("table", json!({"game": "nim", "n": 9, "explain": true})), ["theorem"]);
    assert_eq!(served("pattern", json!({"game": "kayles", "explain": true})), ["law"]);
    assert_eq!(served("code", json!({"game": "kayles", "explain": true})), ["law"]);
    assert!(served("solve", json!({"game": "move n", "position": 1, "explain": true})).is_empty());
}

#[test]
fn a_refusal_has_a_code_and_names_keys_where_the_command_names_flags() {
    let server = Server::start(&[]);
    let fault = server.post("solve", &json!({"game": "take 1/(n-n)", "position": 3}));
    let fault = fault.refused(400, "division by zero");
    assert_eq!(fault["code"], "fault_at");
    assert_eq!(fault["arguments"]["cause"]["code"], "division_by_zero");
    assert_eq!(fault["arguments"]["bindings"], "n = 3");

    let items = server.post("table", &json!({"game": "chomp", "n": 3})).refused(400, "length");
    assert_eq!(items["help"], r#"give it as in `"items": "2"`"#);
    assert!(sprague(&["table", "chomp", "3"]).stderr.contains("give it as in `--items 2`"));
    // Dashes in the user's own text are no flag.
    let sorted = json!({"game": "chomp", "sorted": "--any-move"});
    server.post("code", &sorted).refused(400, r#"`"sorted": "--any-move"` is no order"#);
}
