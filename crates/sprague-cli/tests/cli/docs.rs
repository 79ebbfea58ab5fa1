//! The manual and the built-in help.

use crate::run::sprague;

/// `TRYCMD=overwrite` writes the current output into the pages.
#[test]
fn every_console_example_runs_as_shown() {
    trycmd::TestCases::new()
        .register_bin("sprague", std::path::Path::new(env!("CARGO_BIN_EXE_sprague")))
        .case("../../README.md")
        .case("../../docs/*.md");
}

#[test]
fn every_listed_game_prints_its_rule() {
    let (text, json) = (sprague(&["games"]).text(), sprague(&["games", "--json"]).json());
    let games = json["games"].as_array().unwrap();
    assert!(games.len() >= 10);
    assert_eq!(text.lines().count(), games.len());
    for (line, game) in text.lines().zip(games) {
        let name = game["name"].as_str().unwrap();
        assert!(line.starts_with(name) && line.ends_with(game["description"].as_str().unwrap()));
        assert_eq!(sprague(&["games", &name.to_uppercase()]).text(), game["rule"]);
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(sprague(&["completions", shell]).text().contains("memory-limit"));
    }
}
