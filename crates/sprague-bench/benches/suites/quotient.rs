//! `sprague quotient` on games whose quotients are published.

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::table;
use crate::workshop::Workshop;

/// The arguments, and the order that Plambeck and Siegel give.
const GAMES: [(&[&str], u64); 3] =
    [(&["0.77"], 40), (&["0.644"], 172), (&["0.07", "--up-to", "33"], 638)];

pub fn run(workshop: &Workshop) -> Result<()> {
    table::header(&["game", "order", "time", "memory"]);
    for (args, order) in GAMES {
        let cost = workshop.sprague(&["quotient", "--json"]).args(args).runs(3).measure()?;
        let answer: Value = serde_json::from_str(&cost.output)?;
        ensure!(answer["order"] == order, "{args:?} gave order {}, not {order}", answer["order"]);
        let cells = [order.to_string(), table::time(cost.cpu), table::memory(&cost)];
        table::row(&args.join(" "), cells);
    }
    table::end();
    Ok(())
}
