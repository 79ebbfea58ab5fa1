//! `sprague examples`: problem files to start from.

use std::io::Write;

use serde_json::json;
use sprague::Example;

use crate::failure::Failure;
use crate::output::{Output, STRONG};

#[derive(clap::Args)]
pub struct Args {
    /// Print this problem file, ready to save as a .game file
    name: Option<String>,
    /// Print its sample input instead
    #[arg(long, requires = "name")]
    input: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Failure> {
    let all = Example::all();
    match (args.name.as_deref().map(Example::named).transpose()?, args.json) {
        (Some(example), true) => out.json(&example)?,
        (Some(example), false) if args.input => out.write_all(example.input.as_bytes())?,
        (Some(example), false) => out.write_all(example.text.as_bytes())?,
        (None, true) => out.json(&json!({ "examples": all }))?,
        (None, false) => {
            let width = all.iter().map(|example| example.name.len()).max().unwrap_or(0);
            for example in all {
                let name = out.paint(STRONG, format!("{:width$}", example.name));
                writeln!(out, "{name}  {}", example.description)?;
            }
        }
    }
    Ok(())
}
