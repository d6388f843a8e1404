//! A solver's verdict in words, for any game.

use anstyle::AnsiColor;
use matchfall::search::{Stop, Verdict};

use super::{Screen, counted};

/// Says what is proved. `noun` is what the game calls a move.
pub fn headline<M>(out: &mut String, screen: Screen, verdict: &Verdict<M>, noun: &str) {
    let (colour, word, rest) = match verdict {
        Verdict::Optimal { par: 0, .. } => {
            (AnsiColor::Green, "Par 0:".to_owned(), "there is nothing to clear.".to_owned())
        }
        Verdict::Optimal { par, .. } => {
            let rest = format!("cleared in {}, and no fewer will do.", counted(*par, noun));
            (AnsiColor::Green, format!("Par {par}:"), rest)
        }
        Verdict::Impossible => {
            (AnsiColor::Red, "Impossible:".to_owned(), format!("no sequence of {noun}s clears it."))
        }
        Verdict::Unknown { lower_bound, moves, stopped_by, .. } => {
            let least = counted(*lower_bound, noun);
            let known = match moves {
                Some(moves) => format!("It takes at least {least}, and {} will do.", moves.len()),
                None => format!("It takes at least {least}, if it can be done at all."),
            };
            let advice = match stopped_by {
                Stop::Time => "; raise it with --time-limit",
                Stop::Memory => "; raise it with --memory-limit",
                _ => "",
            };
            (AnsiColor::Yellow, "Unknown:".to_owned(), format!("{stopped_by}{advice}.\n{known}"))
        }
    };
    screen.paint(out, colour.on_default().bold(), word);
    out.push(' ');
    out.push_str(&rest);
    out.push('\n');
}
