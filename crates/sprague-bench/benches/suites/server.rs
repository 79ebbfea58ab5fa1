//! How long `sprague serve` takes over a small solve, alone and in a crowd.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::table;
use crate::workshop::Workshop;

const SMALL: &str = r#"{"game": "kayles", "position": "3 4 5"}"#;
const ENDLESS: [&str; 2] = [
    r#"{"game": "move n + 1", "position": "0"}"#,
    r#"{"game": "take t for t in 1..n if t * t % n % 3 == 1", "position": "1e7 1e7"}"#,
];
const DURATION: Duration = Duration::from_secs(12);
const PAUSE: Duration = Duration::from_millis(20);

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.0.kill().and_then(|()| self.0.wait()));
    }
}

pub fn run(workshop: &Workshop) -> Result<()> {
    table::header(&["small solves, wall", "answers", "median", "99th percentile", "memory"]);
    for (name, clients, endless) in [
        ("1 client", 1, 0),
        ("49 clients", 49, 0),
        ("and one that sends endless games", 49, 1),
        ("and that sends 32 at a time", 49, 32),
    ] {
        let mut command = Command::new(workshop.sprague(&[]).program());
        let mut server =
            Server(command.args(["serve", "--port", "0"]).stdout(Stdio::piped()).spawn()?);
        let mut line = String::new();
        BufReader::new(server.0.stdout.as_mut().context("no pipe")?).read_line(&mut line)?;
        let host = line.split('/').nth(2).context("no address")?;
        let end = Instant::now() + DURATION;
        let mut times = std::thread::scope(|scope| {
            for index in 0..endless {
                scope.spawn(move || {
                    repeat(end, |turn| ask(host, ENDLESS[(index + turn) % 2]).map(drop))
                });
            }
            let small = move |_| {
                let reply = ask(host, SMALL)?;
                ensure!(
                    reply.contains(r#""winner":"first","grundy":6"#),
                    "the server gave {reply}"
                );
                Ok(())
            };
            let clients =
                Vec::from_iter((0..clients).map(|_| scope.spawn(move || repeat(end, small))));
            let times =
                clients.into_iter().map(|client| client.join().ok().context("a client failed")?);
            times.collect::<Result<Vec<_>>>().map(|times| times.concat())
        })?;
        times.sort_by(f64::total_cmp);
        let [median, slow] = [50, 99].map(|share| table::time(times[times.len() * share / 100]));
        table::row(name, [times.len().to_string(), median, slow, peak_memory(&server)?]);
    }
    table::end();
    Ok(())
}

/// The seconds that each turn took.
fn repeat(end: Instant, turn: impl Fn(usize) -> Result<()>) -> Result<Vec<f64>> {
    let mut times = Vec::new();
    while Instant::now() < end {
        let start = Instant::now();
        turn(times.len())?;
        times.push(start.elapsed().as_secs_f64());
        std::thread::sleep(PAUSE);
    }
    Ok(times)
}

fn ask(host: &str, body: &str) -> Result<String> {
    let (mut stream, mut reply) = (TcpStream::connect(host)?, String::new());
    let head = format!("POST /api/solve HTTP/1.1\r\nHost: {host}\r\nConnection: close");
    stream
        .write_all(format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    stream.read_to_string(&mut reply)?;
    Ok(reply)
}

fn peak_memory(server: &Server) -> Result<String> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.0.id()))?;
    let kilobytes = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1);
    Ok(format!("{} MB", kilobytes.context("no peak")?.parse::<u64>()? >> 10))
}
