//! Long calls: they let go of the GIL, and still answer Ctrl-C.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// Taking the GIL from a busy thread costs 5 ms, so signals are not looked for more often.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// A smaller batch takes less time than it can take to get the GIL back.
const LARGE_BATCH: usize = 512;

/// Runs Python's signal handlers now and then, and keeps what one raised.
#[derive(Default)]
pub struct Signals {
    last_look: Option<Instant>,
    raised: Option<PyErr>,
}

impl Signals {
    pub fn poll(&mut self) -> ControlFlow<()> {
        let last_look = self.last_look.get_or_insert_with(Instant::now);
        if self.raised.is_none() && last_look.elapsed() >= BETWEEN_LOOKS {
            self.raised = Python::try_attach(|py| py.check_signals().err()).flatten();
            *last_look = Instant::now();
        }
        if self.raised.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Runs `work` without the GIL. If a signal handler raises, that replaces the result.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&mut Signals) -> PyResult<T> + Send,
) -> PyResult<T> {
    let mut signals = Signals::default();
    let result = py.detach(|| work(&mut signals));
    signals.raised.map_or(result, Err)
}

/// Runs `work` on a batch of games, without the GIL if there are many.
pub fn for_batch(py: Python<'_>, games: usize, work: impl FnOnce() + Send) {
    if games < LARGE_BATCH { work() } else { py.detach(work) }
}
