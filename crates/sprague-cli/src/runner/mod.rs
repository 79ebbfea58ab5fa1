//! Runs someone's solution on an input, however badly it behaves.

#[cfg(unix)]
mod family;
mod folder;
#[cfg(any(not(unix), test))]
mod portable;
#[cfg(unix)]
mod unix;

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use sprague::{Game, Reply};

use self::folder::{Files, Listing, Scratch, anchored};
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
    files: Option<Files>,
    /// The current folder before the first run, until a run prints nothing.
    listing: Option<Listing>,
    /// What the first run did that put its answer in the wrong place.
    pub misplaced: Option<String>,
}

impl Runner {
    /// `words` are a program and its arguments. The runs use the `files` of the game's problem.
    pub fn new(words: &[OsString], game: &Game, timeout: Duration) -> Self {
        let files = game.files().map(|(input, output)| Files { input, output });
        let place = |word: &OsString| files.as_ref().map_or(word.clone(), |it| anchored(word, it));
        // A bare name is looked up in `PATH`, whatever this folder holds.
        let is_bare = !words[0].to_string_lossy().contains(std::path::is_separator);
        let mut command = Command::new(if is_bare { words[0].clone() } else { place(&words[0]) });
        command.args(words[1..].iter().map(place));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let (Some(_), None, Ok(here)) = (&files, env::var_os("CLASSPATH"), env::current_dir()) {
            command.env("CLASSPATH", here);
        }
        let listing = files.is_none().then(|| Listing::of(Path::new(".")));
        Self { command, timeout, files, listing, misplaced: None }
    }

    pub fn run(&mut self, input: &str) -> io::Result<Reply> {
        let room = OUTPUT_ROOM.0.saturating_add(input.len().saturating_mul(OUTPUT_ROOM.1));
        let mut heard = Heard { output: Vec::new(), errors: Vec::new(), room };
        let scratch = self.files.as_ref().map(|files| Scratch::new(files, input)).transpose();
        let scratch = scratch.map_err(|error| {
            io::Error::other(format!("cannot write the input to a new folder: {}", cause(&error)))
        })?;
        let before = scratch.as_ref().map(|scratch| {
            self.command.current_dir(scratch.path());
            Listing::of(scratch.path())
        });
        let ending = converse(&mut self.command, input.as_bytes(), self.timeout, &mut heard);
        let ending = ending.map_err(|error| self.explain(&error))?;
        let misplaced = match (&self.files, scratch.zip(before)) {
            (Some(files), Some((scratch, before))) => heard.collect(files, &scratch, &before),
            _ => self.listing.take_if(|_| heard.output.is_empty()).and_then(|before| {
                let name = Listing::of(Path::new(".")).written_since(&before)?;
                Some(format!(
                    "the solution wrote the file `{name}` instead of standard output; \
                     if the problem has files, name them in a problem file with `files \"IN\", \"OUT\"`"
                ))
            }),
        };
        self.misplaced = self.misplaced.take().or(misplaced);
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
    let exists = program.exists() || Path::new(&format!("{name}{EXE_SUFFIX}")).exists();
    let python = if cfg!(windows) { "python" } else { "python3" };
    Some(match error {
        _ if program.is_dir() => "it is a folder".to_owned(),
        ErrorKind::NotFound if !exists && name.contains(' ') => {
            "there is no shell, so give the program and its arguments as separate words".to_owned()
        }
        _ if !exists => return None,
        _ if extension == "py" => format!("try `{python} {name}`"),
        _ if ["c", "cc", "cpp", "java", "pas", "rs"].contains(&extension) => {
            "compile it, and give the program".to_owned()
        }
        ErrorKind::NotFound if !name.contains(std::path::is_separator) => {
            format!("for the file in this folder, write `./{name}`")
        }
        _ if cfg!(windows) => return None,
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
    status.code().map_or(status.to_string(), exit_status)
}

/// Windows reports a crash as an exit status, which no other system's eight bits can equal.
fn exit_status(code: i32) -> String {
    let crash = match code.cast_unsigned() {
        0xC000_0005 => "access violation",
        0xC000_0094 => "division by zero",
        0xC000_00FD => "stack overflow",
        0xC000_0135 => "a DLL was not found",
        0xC000_0374 => "heap corruption",
        0xC000_0409 => "abort",
        _ => return format!("exit status {code}"),
    };
    format!("exit status {code:#X}: {crash}")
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

    /// Takes the output from its file, or else says where it went.
    fn collect(&mut self, files: &Files, scratch: &Scratch, before: &Listing) -> Option<String> {
        let wanted = &files.output;
        if let Some(output) = scratch.read(wanted, self.room + 1).filter(|_| !self.is_flooded()) {
            self.output = output;
            return None;
        }
        let place = match Listing::of(scratch.path()).written_since(before) {
            _ if !self.output.is_empty() => "standard output".to_owned(),
            name => format!("the file `{}`", name?),
        };
        Some(format!("the solution wrote to {place}, but a judge reads only `{wanted}`"))
    }

    fn is_flooded(&self) -> bool {
        self.output.len() > self.room
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_crash_on_windows_is_named() {
        assert_eq!(super::exit_status(-1_073_741_571), "exit status 0xC00000FD: stack overflow");
        assert_eq!(super::exit_status(-1), "exit status -1");
    }
}
