//! The JSON API for a page with no server. `web/single/worker.js` is its only caller.
//!
//! The caller writes a path under `api/`, a line end and a body into the buffer. The answer
//! replaces them.

#![cfg(target_arch = "wasm32")]
#![allow(unsafe_code, reason = "an export needs `no_mangle`, and no other symbol has these names")]

use std::cell::RefCell;
use std::time::Duration;

use sprague::{Budget, Locale, api};

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Gives the buffer this length, and says where it is.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|bytes| {
        bytes.resize(length, 0);
        bytes.as_mut_ptr()
    })
}

/// The length of the answer, which is negated for a refusal.
#[unsafe(no_mangle)]
pub extern "C" fn answer(seconds: f64, megabytes: u32) -> isize {
    let budget = Budget::default()
        .with_time_limit(Duration::try_from_secs_f64(seconds).ok())
        .with_memory_limit(u64::from(megabytes) << 20);
    let request = BUFFER.take();
    let (body, is_refusal) = respond(&String::from_utf8_lossy(&request), &budget);
    let length = body.len() as isize;
    BUFFER.set(body.into_bytes());
    if is_refusal { -length } else { length }
}

fn respond(request: &str, budget: &Budget) -> (String, bool) {
    let (path, body) = request.split_once('\n').unwrap_or((request, ""));
    let (name, locale) = match path.strip_suffix("?locale=vi") {
        Some(name) => (name, Locale::Vietnamese),
        None => (path, Locale::English),
    };
    api::catalogue(name, locale).map(|list| (list, false)).unwrap_or_else(|| {
        let response = api::answer(name, body, budget);
        (response.body, response.refusal.is_some())
    })
}
