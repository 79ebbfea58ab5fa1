//! Runs the engine off the async thread, so that long work never holds up short work.
//!
//! Nobody knows a request's cost in advance, so each starts in the quickest lane and moves to a
//! slower one when its time there is up. If that lane is full, the work is cancelled and starts
//! again when there is room. The engine's limits are the same in every lane, so the answer is too.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use sprague::Budget;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::refusal::Refusal;

/// Each lane's threads, the requests that may wait for one, and how long work may stay.
const LANES: [(usize, usize, Duration); 3] = [
    (3, 256, Duration::from_millis(25)),
    (2, 64, Duration::from_millis(500)),
    (2, 4, Duration::MAX),
];
pub const THREADS: usize = LANES[0].0 + LANES[1].0 + LANES[2].0;

/// The limits of one request.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
}

pub struct Lanes {
    lanes: [Lane; LANES.len()],
    limits: Limits,
}

struct Lane {
    threads: Arc<Semaphore>,
    queue: Semaphore,
    stay: Duration,
}

impl Lane {
    async fn wait_for_thread(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let _place = self.queue.try_acquire().map_err(|_| Refusal::busy())?;
        self.threads.clone().acquire_owned().await.map_err(|_| Refusal::busy())
    }
}

/// When a client leaves, its request is dropped, and this with it.
struct CancelOnDrop(Budget);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Lanes {
    pub fn new(limits: Limits) -> Self {
        let lanes = LANES.map(|(threads, queue, stay)| Lane {
            threads: Semaphore::new(threads).into(),
            queue: Semaphore::new(queue),
            stay,
        });
        Self { lanes, limits }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl Fn(&Budget) -> T + Send + Sync + 'static,
    ) -> Result<T, Refusal> {
        let (work, mut lane) = (Arc::new(work), 0);
        loop {
            // The thread shares the permit, which then lasts until the work has really stopped.
            let permit = Arc::new(Mutex::new(self.lanes[lane].wait_for_thread().await?));
            let Limits { time, memory } = self.limits;
            let budget = Budget::default().with_time_limit(Some(time)).with_memory_limit(memory);
            let _attempt = CancelOnDrop(budget.clone());
            let (work, held) = (work.clone(), permit.clone());
            let mut job = tokio::task::spawn_blocking(move || {
                let _held = held;
                work(&budget)
            });
            loop {
                if let Ok(ending) = timeout(self.lanes[lane].stay, &mut job).await {
                    return ending.map_err(|_| Refusal::fault("the engine failed on this request"));
                }
                lane = (lane + 1).min(LANES.len() - 1);
                match self.lanes[lane].threads.clone().try_acquire_owned() {
                    Ok(next) => *permit.lock().unwrap_or_else(PoisonError::into_inner) = next,
                    Err(_) => break,
                }
            }
        }
    }
}
