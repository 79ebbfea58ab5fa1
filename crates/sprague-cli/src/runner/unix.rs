//! One `poll` loop feeds a solution, reads both its streams and sees it end.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::family::Family;
use super::{Heard, Stream};

/// Some systems refuse to wait much longer in one call.
const LONGEST_WAIT: Duration = Duration::from_secs(3600);
const CHUNK: usize = 1 << 16;
/// A pipe holds at most a megabyte, unless the system is set up otherwise.
const CHUNKS_IN_PIPE: usize = 64;

/// The solution's exit status, or `None` if it was stopped.
pub fn converse(
    command: &mut Command,
    input: &[u8],
    timeout: Duration,
    heard: &mut Heard,
) -> io::Result<Option<ExitStatus>> {
    let mut family = Family::start(command)?;
    let started = Instant::now();
    let exit = family.exit_notice()?;
    let mut pipes = Pipes {
        unsent: input,
        stdin: unblocked(family.leader.stdin.take())?,
        sources: [
            (Stream::Output, unblocked(family.leader.stdout.take())?),
            (Stream::Errors, unblocked(family.leader.stderr.take())?),
        ],
        buffer: [0; CHUNK],
    };
    pipes.send();
    let has_exited = loop {
        let time_left = timeout.saturating_sub(started.elapsed());
        if pipes.wait(&exit, time_left)? {
            break true;
        }
        pipes.send();
        pipes.receive(heard);
        if time_left.is_zero() || heard.is_flooded() {
            break false;
        }
    };
    let status = family.end()?;
    // The end of a pipe is not awaited: a process that escaped could hold it open for ever.
    for _ in 0..CHUNKS_IN_PIPE {
        if !pipes.receive(heard) {
            break;
        }
    }
    Ok(has_exited.then_some(status))
}

fn unblocked(pipe: Option<impl Into<OwnedFd>>) -> io::Result<Option<File>> {
    let pipe = pipe.map(|pipe| File::from(pipe.into()));
    pipe.iter().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
    Ok(pipe)
}

/// Our ends of the solution's streams. Each is `None` once it is closed.
struct Pipes<'i> {
    unsent: &'i [u8],
    stdin: Option<File>,
    sources: [(Stream, Option<File>); 2],
    buffer: [u8; CHUNK],
}

impl Pipes<'_> {
    /// Sleeps until a pipe is ready, and tells whether the solution has exited.
    fn wait(&self, exit: &OwnedFd, time: Duration) -> io::Result<bool> {
        let mut watched = vec![PollFd::new(exit, PollFlags::IN)];
        watched.extend(self.stdin.iter().map(|pipe| PollFd::new(pipe, PollFlags::OUT)));
        let sources = self.sources.iter().flat_map(|(_, pipe)| pipe);
        watched.extend(sources.map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        let time = Timespec::try_from(time.min(LONGEST_WAIT)).map_err(io::Error::other)?;
        match poll(&mut watched, Some(&time)) {
            Ok(_) | Err(Errno::INTR) => Ok(!watched[0].revents().is_empty()),
            Err(error) => Err(error.into()),
        }
    }

    fn send(&mut self) {
        let Some(pipe) = &mut self.stdin else { return };
        match pipe.write(self.unsent) {
            Ok(sent) if sent < self.unsent.len() => self.unsent = &self.unsent[sent..],
            Err(error) if is_passing(&error) => {}
            // All is sent, or the solution wants no more.
            _ => self.stdin = None,
        }
    }

    /// Reads a chunk of each stream, and tells whether there was any.
    fn receive(&mut self, heard: &mut Heard) -> bool {
        let mut has_read = false;
        for (stream, source) in &mut self.sources {
            match source.as_mut().map(|pipe| pipe.read(&mut self.buffer)) {
                Some(Ok(length @ 1..)) => {
                    heard.add(*stream, &self.buffer[..length]);
                    has_read = true;
                }
                Some(Err(error)) if is_passing(&error) => {}
                _ => *source = None,
            }
        }
        has_read
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
