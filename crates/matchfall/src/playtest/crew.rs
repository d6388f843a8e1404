//! Sharing a range of games between threads.
//!
//! Each thread takes the next few numbers and counts into its own counters, which are added at the
//! end. Nothing counted depends on who played what.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::counts::Counts;
use super::player::{Halt, Player, Pulse};
use super::ranges::Ranges;
use super::run::Results;
use super::{Playtest, PlaytestError, Progress, Watcher};
use crate::game::{Level, Outcome};

type Ask<'a> = &'a mut dyn FnMut() -> ControlFlow<()>;

struct Crew<'a, const N: usize> {
    test: &'a Playtest,
    levels: [&'a Level; N],
    next: AtomicU64,
    end: u64,
    /// The games that a thread takes at once.
    helping: u64,
    games: AtomicU64,
    wins: AtomicU64,
    is_stopped: AtomicBool,
}

/// What one thread did.
struct Share<const N: usize> {
    counts: [Counts; N],
    all_won: u64,
    /// The games that it took and did not finish.
    unplayed: Range<u64>,
    error: Option<PlaytestError>,
}

/// Adds `games`, which `results` must not hold yet, and says whether the watcher asked to stop.
pub(super) fn play<const N: usize>(
    test: &Playtest,
    games: Range<u64>,
    results: &mut Results<N>,
    watcher: Watcher,
) -> Result<ControlFlow<()>, PlaytestError> {
    let levels = results.tallies.each_ref().map(|tally| tally.level());
    let work_a_game = u64::from(test.horizon_on(levels[0])) * test.bot.work_a_move();
    let count = games.end - games.start;
    let crew = Crew {
        test,
        levels,
        next: games.start.into(),
        end: games.end,
        helping: (Pulse::WORK / work_a_game).min(count / (16 * test.threads as u64)).max(1),
        games: results.tallies[0].games().into(),
        wins: results.tallies[0].wins().into(),
        is_stopped: false.into(),
    };
    let mut shares = crew.work_together(count.min(test.threads as u64), &mut || {
        let progress = Progress { games: crew.games.load(Relaxed), wins: crew.wins.load(Relaxed) };
        if crew.go_on().is_continue() && watcher(progress).is_break() {
            crew.is_stopped.store(true, Relaxed);
        }
        crew.go_on()
    });

    shares.sort_by_key(|share| share.unplayed.start);
    if let Some(error) = shares.iter_mut().find_map(|share| share.error.take()) {
        return Err(error);
    }
    let (taken, flow) = (games.start..crew.next.load(Relaxed).min(games.end), crew.go_on());
    let played =
        Ranges::with_holes(taken, shares.iter().map(|share| share.unplayed.clone()).collect());
    for (side, tally) in results.tallies.iter_mut().enumerate() {
        tally.0.ranges = tally.0.ranges.join(&played).expect("these games are new");
        shares.iter().for_each(|share| tally.0.counts.add(&share.counts[side]));
    }
    results.all_won += shares.iter().map(|share| share.all_won).sum::<u64>();
    Ok(flow)
}

impl<const N: usize> Crew<'_, N> {
    fn go_on(&self) -> ControlFlow<()> {
        if self.is_stopped.load(Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    #[cfg(not(feature = "threads"))]
    fn work_together(&self, _threads: u64, ask: Ask) -> Vec<Share<N>> {
        vec![self.work(ask)]
    }

    #[cfg(feature = "threads")]
    fn work_together(&self, threads: u64, ask: Ask) -> Vec<Share<N>> {
        use std::sync::mpsc::{RecvTimeoutError, channel};
        use std::{panic, thread, time::Duration};

        if threads == 1 {
            return vec![self.work(ask)];
        }
        // After a panic, in a custom bot or the watcher, the others must not play on to the end.
        let stop_on_panic = |work: &mut dyn FnMut()| {
            if let Err(cause) = panic::catch_unwind(panic::AssertUnwindSafe(work)) {
                self.is_stopped.store(true, Relaxed);
                panic::resume_unwind(cause);
            }
        };
        let mut shares = Vec::new();
        thread::scope(|scope| {
            let (sender, finished) = channel();
            for sender in vec![sender; threads as usize - 1] {
                let mut work = move || drop(sender.send(self.work(&mut || self.go_on())));
                // If a thread cannot start, the others play its games.
                let _ =
                    thread::Builder::new().spawn_scoped(scope, move || stop_on_panic(&mut work));
            }
            stop_on_panic(&mut || {
                shares.push(self.work(ask));
                loop {
                    match finished.recv_timeout(Duration::from_millis(10)) {
                        Ok(share) => shares.push(share),
                        Err(RecvTimeoutError::Timeout) => _ = ask(),
                        Err(RecvTimeoutError::Disconnected) => break,
                    }
                }
            });
        });
        shares
    }

    fn work(&self, ask: Ask) -> Share<N> {
        let counts = self.levels.map(Counts::new);
        let mut share = Share { counts, all_won: 0, unplayed: 0..0, error: None };
        if let Err(Halt::Failed(error)) = self.fill(&mut share, &mut Pulse::new(ask)) {
            self.is_stopped.store(true, Relaxed);
            share.error = Some(error);
        }
        share
    }

    fn fill(&self, share: &mut Share<N>, pulse: &mut Pulse) -> Result<(), Halt> {
        let mut players = self.levels.map(|level| Player::new(self.test, level));
        let has_won = |player: &Player| player.game.outcome() == Some(Outcome::Won);
        loop {
            let first = self.next.fetch_add(self.helping, Relaxed);
            if first >= self.end {
                return Ok(());
            }
            share.unplayed = first..(first + self.helping).min(self.end);
            let mut wins = 0;
            for number in share.unplayed.clone() {
                let mut won_at = [None; N];
                for (player, won_at) in players.iter_mut().zip(&mut won_at) {
                    *won_at = player.play(number, pulse)?;
                }
                for ((counts, player), won_at) in share.counts.iter_mut().zip(&players).zip(won_at)
                {
                    counts.record(number, &player.game, won_at);
                }
                wins += u64::from(has_won(&players[0]));
                share.all_won += u64::from(players.iter().all(has_won));
                share.unplayed.start += 1;
            }
            self.games.fetch_add(share.unplayed.end - first, Relaxed);
            self.wins.fetch_add(wins, Relaxed);
        }
    }
}
