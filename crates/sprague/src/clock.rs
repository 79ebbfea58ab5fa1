//! The time, which only limits and reports use.

#[cfg(all(target_arch = "wasm32", feature = "host-clock"))]
pub(crate) use host::Instant;
#[cfg(not(all(target_arch = "wasm32", feature = "host-clock")))]
pub(crate) use web_time::Instant;

/// `web_time` needs wasm-bindgen's tool to be run on the module. This needs one import.
#[cfg(all(target_arch = "wasm32", feature = "host-clock"))]
mod host {
    use std::ops::{Add, Sub};
    use std::time::Duration;

    #[allow(unsafe_code, reason = "the import takes nothing, and any number that it gives will do")]
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn milliseconds() -> f64;
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub(crate) struct Instant(Duration);

    impl Instant {
        pub fn now() -> Self {
            Self(Duration::from_micros((milliseconds() * 1000.0) as u64))
        }

        pub fn elapsed(self) -> Duration {
            Self::now() - self
        }
    }

    impl Add<Duration> for Instant {
        type Output = Self;

        fn add(self, wait: Duration) -> Self {
            Self(self.0.saturating_add(wait))
        }
    }

    impl Sub for Instant {
        type Output = Duration;

        fn sub(self, earlier: Self) -> Duration {
            self.0.saturating_sub(earlier.0)
        }
    }
}
