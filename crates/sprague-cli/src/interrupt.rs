//! Ctrl-C. It ends the process from its own thread, so it works whatever the command waits for.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::progress;

/// What a shell reports for a process that SIGINT ended.
const INTERRUPTED: i32 = 130;

static DELAY: Mutex<()> = Mutex::new(());

pub fn install() {
    // Without a handler Ctrl-C still ends the process, only less tidily.
    let _ = ctrlc::set_handler(|| {
        let _delay = delay();
        progress::end();
        let mut stderr = io::stderr();
        if stderr.is_terminal() {
            // The output may have been cut inside a coloured cell.
            let _ = writeln!(anstream::AutoStream::auto(&mut stderr), "{}", anstyle::Reset);
        }
        std::process::exit(INTERRUPTED);
    });
}

/// Ctrl-C waits for as long as the result lives. For short steps that must not be left half done.
pub fn delay() -> MutexGuard<'static, ()> {
    DELAY.lock().unwrap_or_else(PoisonError::into_inner)
}
