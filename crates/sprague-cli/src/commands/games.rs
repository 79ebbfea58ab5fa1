//! `sprague games`: the built-in games.

use std::io::Write;

use sprague::api::{catalogue, shared::describe};
use sprague::{BuiltIn, Locale};

use crate::failure::Failure;
use crate::output::{Output, STRONG};

#[derive(clap::Args)]
pub struct Args {
    /// Print this game's rule, ready to save as a .game file
    name: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Failure> {
    let games = BuiltIn::all();
    match (args.name.as_deref().map(BuiltIn::named).transpose()?, args.json) {
        (Some(game), true) => out.json(&describe(&game))?,
        (Some(game), false) => out.write_all(game.text().as_bytes())?,
        (None, true) => {
            out.write_all(catalogue("games", Locale::English).unwrap_or_default().as_bytes())?
        }
        (None, false) => {
            let width = games.iter().map(|game| game.name().len()).max().unwrap_or(0);
            for game in games {
                let name = out.paint(STRONG, format!("{:width$}", game.name()));
                writeln!(out, "{name}  {}", game.description())?;
            }
        }
    }
    Ok(())
}
