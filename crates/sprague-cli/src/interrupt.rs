//! Ctrl-C. It ends the process from its own thread, so it works whatever the command waits for.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use sprague::Budget;

use crate::failure::INTERRUPTED;
use crate::progress;

static DELAY: Mutex<()> = Mutex::new(());
/// Work that the first Ctrl-C only cancels, so that it can save.
static SAVER: Mutex<Option<Budget>> = Mutex::new(None);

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

fn exit() -> ! {
    let _delay = delay();
    progress::end();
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
