//! `sprague serve`: the web page and its JSON API.

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use crate::args::{bytes, seconds};
use crate::failure::{Failure, cause};
use crate::output::Output;
use crate::server::{self, Limits};

#[derive(clap::Args)]
pub struct Args {
    /// The port on 127.0.0.1; 0 picks a free one [default: 7777, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Stop a request's work after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    time_limit: Duration,
    /// Let a request use at most this much
    #[arg(long, value_name = "SIZE", value_parser = bytes, default_value = "256M")]
    memory_limit: u64,
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Failure> {
    const USUAL_PORT: u16 = 7777;
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = args.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
    let listener = listener.map_err(|error| {
        let (port, cause) = (args.port.unwrap_or(0), cause(&error));
        Failure::input(format!(
            "cannot listen on port {port}: {cause}; `--port 0` picks a free one"
        ))
    })?;
    writeln!(out, "Sprague is at http://{}/\nCtrl-C stops it.", listener.local_addr()?)?;
    out.flush()?;
    server::run(listener, Limits { time: args.time_limit, memory: args.memory_limit })
        .map_err(|error| Failure::Limit(format!("the server stopped: {}", cause(&error))))
}
