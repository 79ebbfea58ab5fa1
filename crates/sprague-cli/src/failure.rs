//! Why a command gave no full answer, and the exit status that says so.

use std::io;

use sprague::ErrorKind;

use crate::diagnostic::Diagnostic;
use crate::say;

const DIFFERENCE: u8 = 1;
pub const BAD_INPUT: u8 = 2;
const BEYOND_LIMIT: u8 = 3;
/// What a shell reports for a process that SIGINT ended.
pub const INTERRUPTED: u8 = 130;

#[derive(Debug)]
pub enum Failure {
    /// A solution or a claim failed, as the printed result shows.
    Difference,
    /// The engine refused.
    Engine(sprague::Error),
    /// A limit cut short the result that was printed.
    Partial(sprague::Error),
    /// An argument or a file is wrong.
    Input(String),
    /// A limit of the command itself was reached.
    Limit(String),
    /// The result could not be written.
    Write(io::Error),
}

impl Failure {
    pub fn input(message: impl Into<String>) -> Self {
        Self::Input(message.into())
    }

    /// Tells the user on standard error, and gives the exit status.
    pub fn report(&self) -> u8 {
        let (diagnostic, status) = match self {
            Self::Difference => return DIFFERENCE,
            Self::Engine(error) if error.kind() == ErrorKind::Input => (error.into(), BAD_INPUT),
            Self::Engine(error) if error.kind() == ErrorKind::Cancelled => {
                (Diagnostic::new(&say::interrupted()), INTERRUPTED)
            }
            Self::Engine(error) => (error.into(), BEYOND_LIMIT),
            Self::Partial(limit) => {
                (Diagnostic::from(limit).leading_to(&say::incomplete()), BEYOND_LIMIT)
            }
            Self::Input(message) => (Diagnostic::new(message), BAD_INPUT),
            Self::Limit(message) => (Diagnostic::new(message), BEYOND_LIMIT),
            // The reader has all that it wants, as with `| head`.
            Self::Write(error) if error.kind() == io::ErrorKind::BrokenPipe => return 0,
            Self::Write(error) => {
                let message = say::cannot_write(cause(error));
                (Diagnostic::new(&message), BEYOND_LIMIT)
            }
        };
        diagnostic.print_error();
        status
    }
}

impl From<sprague::Error> for Failure {
    fn from(error: sprague::Error) -> Self {
        Self::Engine(error)
    }
}

/// For writing only: a failed read names its file through [`Failure::input`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

/// The system's words for `error`, without its number.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    let words = text.split(" (os error").next().unwrap_or_default();
    // Windows ends them with a full stop, and leaves `%1` for the file's name.
    let words = words.trim_end_matches('.').replace("%1", "it").to_lowercase();
    if error.kind() == io::ErrorKind::NotFound { say::no_such_file(words) } else { words }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_words_of_windows_fit_into_a_message() {
        let error = std::io::Error::other("%1 is not a valid Win32 application. (os error 193)");
        assert_eq!(super::cause(&error), "it is not a valid win32 application");
    }
}
