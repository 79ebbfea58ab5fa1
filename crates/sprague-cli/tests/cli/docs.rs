//! The manual and the built-in help.

use crate::run::sprague;

/// `TRYCMD=overwrite` writes the current output into the pages.
#[test]
fn every_console_example_runs_as_shown() {
    let cases = |language| {
        let cases = trycmd::TestCases::new();
        cases.register_bin("sprague", std::path::Path::new(env!("CARGO_BIN_EXE_sprague")));
        cases.env("SPRAGUE_LANG", language);
        cases
    };
    cases("en").case("../../README.md").case("../../docs/*.md").skip("../../docs/vi.md");
    cases("vi").case("../../docs/vi.md");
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

#[test]
fn the_manual_page_has_every_command_and_flag() {
    let page = sprague(&["man"]).text().replace("\\-", "-");
    let help = sprague(&["--help"]).text();
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = Vec::from_iter(lines.map_while(|line| line.split_whitespace().next()));
    assert!(page.contains(".TH SPRAGUE 1") && names.len() > 12);
    for name in names.into_iter().filter(|&name| name != "help") {
        let section = page.split(".SH \"SPRAGUE ").find(|it| it.starts_with(&name.to_uppercase()));
        let help = sprague(&[name, "--help"]).text();
        let flags = help.lines().filter_map(|line| line.split_whitespace().next());
        for flag in flags.filter(|word| word.starts_with("--")) {
            assert!(section.unwrap().contains(flag), "{name} {flag}");
        }
    }
}
