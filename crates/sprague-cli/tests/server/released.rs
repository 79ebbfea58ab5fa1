//! The paths and keys of release 0.1.0.

use crate::client::Server;
use crate::kept::{keeps, records};

#[test]
fn released_routes_answer_as_they_did() {
    let server = Server::start(&["--time-limit", "1e6", "--memory-limit", "16M"]);
    for record in records(include_str!("../cli/released/routes.jsonl")) {
        let path = record["path"].as_str().unwrap();
        let reply = match record.get("question") {
            Some(question) => server.post(path.strip_prefix("/api/").unwrap(), question),
            None => server.get(path),
        };
        // A refusal for want of a proof may give way to a proof.
        if record["json"]["kind"] == "unproved" && reply.body.contains(r#""basis":"proved""#) {
            assert_eq!(reply.status, 200);
            continue;
        }
        assert_eq!(record["status"], reply.status, "{record}\n{}", reply.body);
        assert!(record.get("text").is_none_or(|text| *text == reply.body), "{record}");
        if let Some(released) = record.get("json") {
            let now = serde_json::from_str(&reply.body).unwrap();
            assert!(keeps(released, &now), "{record}\n{now}");
        }
    }
}

#[test]
fn a_checked_answer_is_refused_in_the_released_words() {
    let server = Server::start(&["--time-limit", "1e6", "--memory-limit", "16M"]);
    let mut records = records(include_str!("../cli/released/routes.jsonl")).into_iter();
    let mut record = records.find(|record| record["json"]["kind"] == "unproved").unwrap();
    record["question"]["game"] = "take 1..(n+3)/20".into();
    let reply = server.post("solve", &record["question"]);
    assert_eq!(record["status"], reply.status, "{}", reply.body);
    assert!(keeps(&record["json"], &serde_json::from_str(&reply.body).unwrap()), "{}", reply.body);
}
