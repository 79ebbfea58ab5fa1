//! The progress bar: on standard error, only on a terminal, and only for long work.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use console::Term;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle, TermLike};
use sprague::{Budget, Progress};

const PATIENCE: Duration = Duration::from_secs(1);

/// There is one terminal, which the work, the output and Ctrl-C all reach.
static SCREEN: Mutex<Screen> = Mutex::new(Screen { bar: None, has_ended: false });

struct Screen {
    bar: Option<ProgressBar>,
    has_ended: bool,
}

fn screen() -> MutexGuard<'static, Screen> {
    SCREEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows the progress of the work under `budget`, which starts now.
pub fn watch(budget: Budget) -> Budget {
    if !is_seen() {
        return budget;
    }
    let started = Instant::now();
    budget.with_watcher(move |progress| show(progress, started.elapsed()))
}

/// Counts steps that the engine only waits for. Call the result after each.
pub fn counter(unit: &'static str) -> impl FnMut() {
    let (is_seen, started) = (is_seen(), Instant::now());
    let mut progress = Progress::default();
    progress.unit = unit;
    move || {
        progress.done += 1;
        if is_seen {
            show(progress, started.elapsed());
        }
    }
}

fn is_seen() -> bool {
    io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

fn show(Progress { unit, done, total, .. }: Progress, elapsed: Duration) {
    let mut screen = screen();
    if elapsed < PATIENCE || screen.has_ended {
        return;
    }
    let bar = screen.bar.get_or_insert_with(|| {
        let target =
            ProgressDrawTarget::term_like_with_hz(Box::new(Line(Term::buffered_stderr())), 10);
        ProgressBar::with_draw_target(None, target).with_elapsed(elapsed)
    });
    let template = match total {
        Some(_) => "{spinner} {elapsed} {wide_bar} {human_pos} of {human_len} {msg}",
        None if unit.is_empty() => "{spinner} {elapsed} working",
        None => "{spinner} {elapsed} {human_pos} {msg}",
    };
    bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
    bar.update(|state| {
        state.set_len(total.unwrap_or(0));
        state.set_pos(done);
    });
    bar.set_message(unit);
}

/// Wipes the bar, before anything else is written. More work brings it back.
pub fn clear() {
    if let Some(bar) = screen().bar.take() {
        bar.finish_and_clear();
    }
}

/// Wipes the bar for good.
pub fn end() {
    screen().has_ended = true;
    clear();
}

/// The terminal, less a few columns. After a full line, the echo of `^C` would start a new one,
/// and the bar would stay behind.
#[derive(Debug)]
struct Line(Term);

impl TermLike for Line {
    fn width(&self) -> u16 {
        self.0.size().1.saturating_sub(4).clamp(1, 76)
    }

    fn move_cursor_up(&self, n: usize) -> io::Result<()> {
        self.0.move_cursor_up(n)
    }

    fn move_cursor_down(&self, n: usize) -> io::Result<()> {
        self.0.move_cursor_down(n)
    }

    fn move_cursor_right(&self, n: usize) -> io::Result<()> {
        self.0.move_cursor_right(n)
    }

    fn move_cursor_left(&self, n: usize) -> io::Result<()> {
        self.0.move_cursor_left(n)
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.0.write_line(text)
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.0.write_str(text)
    }

    fn clear_line(&self) -> io::Result<()> {
        self.0.clear_line()
    }

    fn flush(&self) -> io::Result<()> {
        self.0.flush()
    }
}
