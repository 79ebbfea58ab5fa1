//! Ctrl-C. It ends the process from its own thread, so it works whatever the command waits for.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use sprague::Budget;

use crate::failure::INTERRUPTED;
use crate::progress;

static DELAY: Mutex<()> = Mutex::new(());
/// Work that the first Ctrl-C only cancels, so that it can save.
static SAVER: Mutex<Option<Budget>> = Mutex::new(None);
/// What must not outlast the process: a running solution, or a half-written folder.
static CLEANUP: Mutex<Option<Cleanup>> = Mutex::new(None);
/// The folder of a solution's latest run.
static SCRATCH: Mutex<Option<PathBuf>> = Mutex::new(None);

type Cleanup = Box<dyn FnOnce() + Send>;

fn saver() -> MutexGuard<'static, Option<Budget>> {
    SAVER.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn install() {
    // Without a handler Ctrl-C still ends the process, only less tidily.
    let _ = ctrlc::set_handler(|| {
        if let Some(budget) = saver().take() {
            return budget.cancel();
        }
        exit()
    });
}

/// Makes the other signals that end a process clean up first, as Ctrl-C does.
pub fn catch_termination() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM, SIGXFSZ};

        // Under `nohup` there is no terminal, and a hang-up must stay ignored.
        let hang_up = io::stderr().is_terminal().then_some(SIGHUP);
        let caught = [SIGTERM, SIGQUIT, SIGXFSZ].into_iter().chain(hang_up);
        let Ok(mut signals) = signal_hook::iterator::Signals::new(caught) else { return };
        drop(std::thread::Builder::new().spawn(move || {
            // Past the limit on a file's size, it is enough that the write fails.
            for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
                let _delay = clean_up();
                drop(signal_hook::low_level::emulate_default_handler(signal));
            }
        }));
    }
}

/// Replaces what is done before a signal ends the process. Hold a [`delay`] from the step that
/// makes the cleanup necessary, or needless, until this call.
pub fn set_cleanup(cleanup: Option<Cleanup>) {
    *CLEANUP.lock().unwrap_or_else(PoisonError::into_inner) = cleanup;
}

/// Names a temporary folder that a signal must not leave behind.
pub fn set_scratch(folder: &Path) {
    *SCRATCH.lock().unwrap_or_else(PoisonError::into_inner) = Some(folder.to_owned());
}

/// The result keeps the command from starting anything new.
fn clean_up() -> MutexGuard<'static, ()> {
    let delay = delay();
    if let Some(cleanup) = CLEANUP.lock().unwrap_or_else(PoisonError::into_inner).take() {
        cleanup();
    }
    if let Some(folder) = SCRATCH.lock().unwrap_or_else(PoisonError::into_inner).take() {
        drop(std::fs::remove_dir_all(folder));
    }
    progress::end();
    delay
}

fn exit() -> ! {
    let _delay = clean_up();
    let mut stderr = io::stderr();
    if stderr.is_terminal() {
        // The output may have been cut inside a coloured cell.
        let _ = writeln!(anstream::AutoStream::auto(&mut stderr), "{}", anstyle::Reset);
    }
    std::process::exit(INTERRUPTED.into());
}

/// Ctrl-C waits for as long as the result lives. For short steps that must not be left half done.
pub fn delay() -> MutexGuard<'static, ()> {
    DELAY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work`, during which Ctrl-C cancels `budget`. A second one ends the process.
pub fn cancelling<T>(
    budget: &Budget,
    work: impl FnOnce() -> sprague::Result<T>,
) -> sprague::Result<T> {
    *saver() = Some(budget.clone());
    let result = work();
    if saver().take().is_none() && result.is_ok() {
        exit();
    }
    result
}
