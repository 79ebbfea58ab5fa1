//! Runs someone's solution on an input, however badly it behaves.

#[cfg(unix)]
mod family;
#[cfg(any(not(unix), test))]
mod portable;
#[cfg(unix)]
mod unix;

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use sprague::Reply;

#[cfg(not(unix))]
use self::portable::converse;
#[cfg(unix)]
use self::unix::converse;
use crate::failure::cause;

/// Output is cut off after this many bytes, and so many more for each byte of input.
const OUTPUT_ROOM: (usize, usize) = (4 << 20, 16);
/// How many bytes are kept from the end of standard error.
const ERRORS_KEPT: usize = 2000;

pub struct Runner {
    command: Command,
    timeout: Duration,
}

impl Runner {
    pub fn new(program: &OsStr, args: &[OsString], timeout: Duration) -> Self {
        let mut command = Command::new(program);
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self { command, timeout }
    }

    pub fn run(&mut self, input: &str) -> io::Result<Reply> {
        let room = OUTPUT_ROOM.0.saturating_add(input.len().saturating_mul(OUTPUT_ROOM.1));
        let mut heard = Heard { output: Vec::new(), errors: Vec::new(), room };
        let ending = converse(&mut self.command, input.as_bytes(), self.timeout, &mut heard);
        let ending = ending.map_err(|error| self.explain(&error))?;
        Ok(match ending {
            _ if heard.is_flooded() => Reply::Flood(heard.output),
            None => Reply::Timeout(heard.output),
            Some(status) if status.success() => Reply::Output(heard.output),
            Some(status) => {
                let errors = String::from_utf8_lossy(&heard.errors);
                let cause = format!("{}\n{errors}", describe(status)).trim_end().to_owned();
                Reply::Crash { output: heard.output, cause }
            }
        })
    }

    fn explain(&self, error: &io::Error) -> io::Error {
        let program = Path::new(self.command.get_program());
        let hint = hint(program, error.kind()).map_or(String::new(), |hint| format!("; {hint}"));
        io::Error::other(format!("cannot start `{}`: {}{hint}", program.display(), cause(error)))
    }
}

/// The likely reason why `program` did not start.
fn hint(program: &Path, error: ErrorKind) -> Option<String> {
    let name = program.to_string_lossy();
    let extension = program.extension().and_then(OsStr::to_str).unwrap_or_default();
    Some(match error {
        _ if program.is_dir() => "it is a folder".to_owned(),
        ErrorKind::NotFound if !program.exists() && name.contains(' ') => {
            "there is no shell, so give the program and its arguments as separate words".to_owned()
        }
        _ if !program.exists() => return None,
        _ if extension == "py" => format!("try `python3 {name}`"),
        _ if ["c", "cc", "cpp", "java", "pas", "rs"].contains(&extension) => {
            "compile it, and give the program".to_owned()
        }
        ErrorKind::NotFound if !name.contains(std::path::is_separator) => {
            format!("for the file in this folder, write `./{name}`")
        }
        ErrorKind::NotFound => "the file is there, so check its `#!` line".to_owned(),
        ErrorKind::PermissionDenied => {
            format!("it may lack execute permission, which `chmod +x {name}` gives")
        }
        _ => return None,
    })
}

fn describe(status: ExitStatus) -> String {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        let name = signal_hook::low_level::signal_name(signal);
        return format!("signal {}", name.map_or(signal.to_string(), str::to_owned));
    }
    status.code().map_or(status.to_string(), |code| format!("exit status {code}"))
}

/// What a solution has written, in bounded memory.
struct Heard {
    output: Vec<u8>,
    errors: Vec<u8>,
    room: usize,
}

#[derive(Clone, Copy)]
enum Stream {
    Output,
    Errors,
}

impl Heard {
    fn add(&mut self, stream: Stream, bytes: &[u8]) {
        match stream {
            Stream::Output if self.is_flooded() => {}
            Stream::Output => self.output.extend(bytes),
            Stream::Errors => {
                self.errors.extend(bytes);
                self.errors.drain(..self.errors.len().saturating_sub(ERRORS_KEPT));
            }
        }
    }

    fn is_flooded(&self) -> bool {
        self.output.len() > self.room
    }
}
