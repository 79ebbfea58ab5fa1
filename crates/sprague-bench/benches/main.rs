//! The benchmark: `cargo bench -p sprague-bench -- [SUITE…]` prints Markdown tables.

mod measure;
mod suites;
mod table;
mod workshop;

use anyhow::{Context, Result};

use crate::suites::SUITES;
use crate::workshop::Workshop;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if let Some((measure::STOPWATCH, command)) = args.split_first().map(|(a, b)| (a.as_str(), b)) {
        return measure::stopwatch(command);
    }
    let names: Vec<_> = SUITES.iter().map(|suite| suite.0).collect();
    let find = |name: &String| {
        let unknown = || format!("there is no suite `{name}`; the suites are {}", names.join(", "));
        SUITES.iter().find(|suite| suite.0 == name).with_context(unknown)
    };
    let chosen: Vec<_> = match args.is_empty() {
        true => SUITES.iter().collect(),
        false => args.iter().map(find).collect::<Result<_>>()?,
    };
    let workshop = Workshop::build()?;
    for (name, run) in chosen {
        println!("## {name}\n");
        run(&workshop).with_context(|| format!("the suite `{name}` failed"))?;
    }
    Ok(())
}
