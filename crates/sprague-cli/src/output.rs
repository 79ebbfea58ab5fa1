//! Standard output or a file, buffered, with colour only where a person sees it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, StdoutLock, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use serde::Serialize;
use sprague::Warning;

use crate::diagnostic::Diagnostic;
use crate::{locale, progress};

pub const STRONG: Style = Style::new().bold();
pub const LOSS: Style = AnsiColor::Red.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default();

/// Where a command writes its result.
pub struct Output {
    stream: BufWriter<Box<dyn Write>>,
    coloured: bool,
    /// What the JSON report will carry as `warnings`.
    warnings: Vec<Warning>,
}

/// A report with one more key, unless there is nothing to warn of.
#[derive(Serialize)]
pub struct WithWarnings<'w, Report> {
    #[serde(flatten)]
    pub report: Report,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub warnings: &'w [Warning],
}

impl Output {
    pub fn stdout() -> Self {
        let stdout = io::stdout().lock();
        let coloured = AutoStream::choice(&stdout) != ColorChoice::Never;
        // Without colour no escape is written, so large tables need not be scanned for them.
        let choice = if coloured { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
        Self::new(Box::new(Screen(AutoStream::new(stdout, choice))), coloured)
    }

    pub fn file(file: File) -> Self {
        Self::new(Box::new(file), false)
    }

    fn new(sink: Box<dyn Write>, coloured: bool) -> Self {
        Self { stream: BufWriter::with_capacity(1 << 16, sink), coloured, warnings: Vec::new() }
    }

    /// `text` in `style` on a terminal, and plain elsewhere or under `NO_COLOR`.
    pub fn paint(&self, style: Style, text: impl Display) -> String {
        if self.coloured { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    /// From here on, text for people is in the user's language.
    pub fn localize(&mut self) -> io::Result<()> {
        locale::adopt().map_or(Ok(()), |warning| self.warn(&Diagnostic::new(&warning)))
    }

    /// Prints a warning on standard error, after what has been written so far.
    pub fn warn(&mut self, warning: &Diagnostic) -> io::Result<()> {
        self.flush()?;
        warning.print_warning();
        Ok(())
    }

    /// Prints `warnings` on standard error at once, and keeps them for the JSON report.
    pub fn note(&mut self, warnings: &[Warning]) {
        warnings.iter().for_each(|warning| Diagnostic::from(warning).print_warning());
        self.warnings.extend_from_slice(warnings);
    }

    /// Hands over the warnings that were noted, for a report that lists them itself.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings)
    }

    /// Writes one line of JSON.
    pub fn json(&mut self, report: &impl Serialize) -> io::Result<()> {
        let warnings = &self.take_warnings();
        serde_json::to_writer(&mut *self, &WithWarnings { report, warnings })?;
        self.write_all(b"\n")
    }
}

/// Standard output, which may share its terminal with a progress bar.
struct Screen(AutoStream<StdoutLock<'static>>);

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::clear();
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
