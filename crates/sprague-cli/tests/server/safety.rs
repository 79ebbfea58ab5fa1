//! What the server refuses.

use serde_json::json;

use crate::client::{Reply, Server};
use crate::run::sprague;

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start(&[]);
    let (host, port) = (&server.host, server.host.split_once(':').unwrap().1);
    assert!(host.starts_with("127.0.0.1:"));
    let status = |headers: &str| {
        Reply::read(server.send("POST /api/check", headers, r#"{"game":"nim"}"#)).status
    };
    assert_eq!(
        status(&format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}\r\n")),
        200
    );
    assert_eq!(status(""), 403);
    for foreign in [
        &format!("example.test:{port}"),
        &format!("{host}.example.test"),
        "127.0.0.1:1",
        "localhost",
    ] {
        assert_eq!(status(&format!("Host: {foreign}\r\n")), 403, "{foreign}");
        assert_eq!(
            status(&format!("Host: {host}\r\nOrigin: http://{foreign}\r\n")),
            403,
            "{foreign}"
        );
    }
    assert_eq!(status(&format!("Host: {host}\r\nOrigin: null\r\n")), 403);
    Reply::read(server.send("GET /", "Host: example.test\r\n", "")).refused(403, "Host");
}

#[test]
fn every_reply_has_the_policy() {
    let server = Server::start(&[]);
    for path in ["/", "/main.js", "/api/games", "/missing"] {
        let head = server.get(path).head;
        assert!(
            head.contains("content-security-policy: default-src 'none'")
                && !head.contains("unsafe")
        );
    }
}

#[test]
fn a_game_is_never_a_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("secret.game");
    std::fs::write(&path, "take 1").unwrap();
    sprague(&["solve", path.to_str().unwrap(), "1"]).text();
    Server::start(&[])
        .post("solve", &json!({"game": path, "position": "1"}))
        .refused(400, "reads no file");
}

#[test]
fn each_limit_is_named() {
    let server = Server::start(&["--time-limit", "0.2", "--memory-limit", "1G"]);
    let slow = json!({"game": "take t for t in 1..n if t * t % n % 3 == 1", "position": "1e7 1e7"});
    assert_eq!(
        server.post("solve", &slow).refused(422, "time limit of 0.2 s")["kind"],
        "time_limit"
    );
    server.post("table", &json!({"game": "wythoff", "n": 2000})).refused(422, "at most");
    server.post("check", &json!({"game": " ".repeat(3 << 20)})).refused(413, "1 MB");
    let endless = json!({"game": "move n + 1", "position": "0"});
    Server::start(&["--memory-limit", "8M"])
        .post("solve", &endless)
        .refused(422, "memory limit of 8 MB");
}

#[test]
fn a_taken_port_is_an_input_error() {
    let server = Server::start(&[]);
    let port = server.host.split_once(':').unwrap().1;
    sprague(&["serve", "--port", port]).refused(2, &[port, "--port 0"]);
}
