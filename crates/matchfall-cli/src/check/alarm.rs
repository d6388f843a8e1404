//! What ends a check early: a signal, or a save while watching.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, SystemTime};

use signal_hook::consts::TERM_SIGNALS;

use super::Halt;

const WATCH_INTERVAL: Duration = Duration::from_millis(100);

/// A file's last write and size, unless it is missing.
type Stamp = Option<(SystemTime, u64)>;

/// Everything that waits asks this often, and unwinds on an error. So destructors end the
/// solution's processes and remove its files, which dying of the signal would not.
pub struct Alarm {
    signalled: Arc<AtomicBool>,
    watched: Vec<PathBuf>,
    stamps: Vec<Stamp>,
}

impl Alarm {
    pub fn new(watched: Vec<PathBuf>) -> Self {
        let signalled = Arc::default();
        let mut signals = TERM_SIGNALS.to_vec();
        #[cfg(unix)]
        signals.push(signal_hook::consts::SIGHUP);
        signals.dedup();
        for signal in signals {
            // Should this fail, the signal still ends the program, as it does by default.
            let _ = signal_hook::flag::register(signal, Arc::clone(&signalled));
        }
        Self { signalled, stamps: stamps(&watched), watched }
    }

    pub fn check(&self) -> Result<(), Halt> {
        if self.signalled.load(Ordering::Relaxed) {
            Err(Halt::Interrupted)
        } else if stamps(&self.watched) != self.stamps {
            Err(Halt::Saved)
        } else {
            Ok(())
        }
    }

    /// Waits until a watched file has changed and is at rest again, as editors save in steps.
    pub fn wait_for_save(&mut self) -> Result<(), Halt> {
        let mut saved = false;
        loop {
            thread::sleep(WATCH_INTERVAL);
            match self.check() {
                Ok(()) if saved && self.stamps.iter().all(Option::is_some) => return Ok(()),
                Ok(()) => {}
                Err(Halt::Saved) => (saved, self.stamps) = (true, stamps(&self.watched)),
                Err(halt) => return Err(halt),
            }
        }
    }
}

fn stamps(paths: &[PathBuf]) -> Vec<Stamp> {
    let stamp = |path| {
        let metadata = fs::metadata(path).ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    };
    paths.iter().map(stamp).collect()
}
