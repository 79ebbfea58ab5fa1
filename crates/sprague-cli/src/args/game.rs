//! The game and the position.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use sprague::api::shared::setting;
use sprague::{Budget, Game, GameBuilder, Position};

use crate::diagnostic::Diagnostic;
use crate::failure::Failure;
use crate::input::{read_text, source_name};
use crate::output::Output;
use crate::say;

#[derive(clap::Args)]
pub struct GameArgs {
    /// A name from `sprague games`, an octal code, a .game file, or a rule such as "take 1,3,4"
    game: OsString,
    /// Replace a constant of the rule (repeatable)
    #[arg(long, value_name = "NAME=EXPR", value_parser = setting)]
    set: Vec<(String, String)>,
    /// Whoever cannot move wins
    #[arg(long)]
    misere: bool,
}

impl GameArgs {
    /// Reads the game, and warns of its slips.
    pub fn load(&self, budget: &Budget, out: &mut Output) -> Result<Game, Failure> {
        let builder = self.builder()?.misere(self.misere);
        let builder = self.set.iter().fold(builder, |all, (name, value)| all.set(name, value));
        let game = builder.build(budget).inspect(|game| out.note(game.warnings()));
        game.map_err(|error| match self.game.to_str() {
            Some(name) if !self.names_file() && name.contains(['.', '/']) && self.is_file() => {
                Failure::input(say::needs_extension(name))
            }
            _ => error.into(),
        })
    }

    /// The game as the user named it, on one line.
    pub fn title(&self) -> String {
        let game = self.game.to_string_lossy();
        let lines = game.lines().map(|line| match line.split_once('#') {
            Some((code, _)) if !self.names_file() => code.trim(),
            _ => line.trim(),
        });
        let settings = self.set.iter().map(|(name, value)| format!("{name} = {value}"));
        let parts = lines.filter(|line| !line.is_empty()).map(str::to_owned).chain(settings);
        parts.chain(self.misere.then(|| "misère".to_owned())).collect::<Vec<_>>().join("; ")
    }

    fn builder(&self) -> Result<GameBuilder, Failure> {
        if self.names_file() {
            let path = Path::new(&self.game);
            return Ok(Game::builder(&read_text(path)?).file_name(&source_name(path)));
        }
        let not_text = || Failure::input(say::game_not_text());
        Ok(Game::builder(self.game.to_str().ok_or_else(not_text)?))
    }

    fn names_file(&self) -> bool {
        let name = self.game.to_string_lossy().to_ascii_lowercase();
        // Rule text can end in `.game` too, but only inside a comment.
        name.trim_end_matches('/').ends_with(".game") && (!name.contains('#') || self.is_file())
    }

    fn is_file(&self) -> bool {
        Path::new(&self.game).is_file()
    }
}

#[derive(clap::Args)]
pub struct PositionArgs {
    /// The heaps: sizes such as 12 or 1e18, or tuples such as "(3,5)"
    #[arg(value_name = "HEAP")]
    heaps: Vec<String>,
    /// Read the heaps from a file; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "heaps")]
    input: Option<PathBuf>,
}

impl PositionArgs {
    pub fn reads_standard_input(&self) -> bool {
        self.input.as_ref().is_some_and(|path| path.as_os_str() == "-")
    }

    /// Reads the position, and warns of its slips.
    pub fn load(&self, out: &mut Output) -> Result<Position, Failure> {
        self.read().inspect(|position| out.note(position.warnings()))
    }

    fn read(&self) -> Result<Position, Failure> {
        let Some(path) = &self.input else {
            let words: Vec<_> = self.heaps.iter().map(|word| word.trim()).collect();
            return Ok(Position::parse(&words.join(" "))?);
        };
        let name = source_name(path);
        Position::parse_named(&name, &read_text(path)?).map_err(|error| match error.location() {
            Some(_) => error.into(),
            None => Failure::input(format!("{name}: {}", Diagnostic::from(&error).one_line())),
        })
    }
}
