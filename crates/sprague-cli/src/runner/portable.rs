//! Where there is no `poll`: a thread for each of the solution's streams.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::{Heard, Stream};

/// How long to listen before looking whether the solution has exited.
const GLANCE: Duration = Duration::from_millis(50);
/// The same once its streams are closed, when the exit is about to come.
const LAST_GLANCE: Duration = Duration::from_micros(200);

/// The solution's exit status, or `None` if it was stopped.
pub fn converse(
    command: &mut Command,
    input: &[u8],
    timeout: Duration,
    heard: &mut Heard,
) -> io::Result<Option<ExitStatus>> {
    let mut child = command.spawn()?;
    let started = Instant::now();
    let (stdin, input) = (child.stdin.take(), input.to_owned());
    thread::spawn(move || stdin.map(|mut pipe| pipe.write_all(&input)));
    let (sender, chunks) = sync_channel(4);
    forward(child.stdout.take(), Stream::Output, sender.clone());
    forward(child.stderr.take(), Stream::Errors, sender);
    while started.elapsed() < timeout && !heard.is_flooded() {
        let status = child.try_wait()?;
        match chunks.recv_timeout(GLANCE) {
            Ok((stream, bytes)) => heard.add(stream, &bytes),
            Err(_) if status.is_some() => return Ok(status),
            Err(RecvTimeoutError::Disconnected) => thread::sleep(LAST_GLANCE),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    let status = child.try_wait()?;
    if status.is_none() {
        kill(&mut child)?;
    }
    Ok(status)
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    stream: Stream,
    sender: SyncSender<(Stream, Vec<u8>)>,
) {
    let Some(mut pipe) = pipe else { return };
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send((stream, buffer[..length].to_vec())).is_ok()
        {}
    });
}

fn kill(child: &mut Child) -> io::Result<()> {
    if cfg!(windows) {
        // This ends its children too.
        drop(Command::new("taskkill").args(["/F", "/T", "/PID", &child.id().to_string()]).output());
    }
    drop(child.kill());
    child.wait().map(drop)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::runner::Runner;

    /// The exit code and the length of the output, for a megabyte of input.
    fn run(program: &str, argument: &str, seconds: f64) -> (Option<i32>, usize) {
        let timeout = Duration::from_secs_f64(seconds);
        let game = sprague::Game::new("nim").unwrap();
        let mut runner = Runner::new(&[program.into(), argument.into()], &game, timeout);
        let mut heard = Heard { output: Vec::new(), errors: Vec::new(), room: 2 << 20 };
        let status = converse(&mut runner.command, &vec![b'1'; 1 << 20], timeout, &mut heard);
        (status.unwrap().and_then(|status| status.code()), heard.output.len())
    }

    #[test]
    fn it_survives_an_echo_a_crash_a_hang_and_a_flood() {
        assert_eq!(run("cat", "-", 60.0), (Some(0), 1 << 20));
        assert_eq!(run("false", "-", 60.0), (Some(1), 0));
        assert_eq!(run("sleep", "60", 0.1), (None, 0));
        assert!(matches!(run("yes", "y", 60.0), (None, length) if length >> 20 == 2));
    }
}
