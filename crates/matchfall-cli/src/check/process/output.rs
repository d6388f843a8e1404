//! Reading what a process writes, in bounded memory however much that is.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// How much is kept of each end of a stream.
const KEPT_BYTES: usize = 8 << 10;
/// Longer than any answer.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// The start and the end of what a stream printed. Clones share it.
#[derive(Clone, Default)]
pub struct Printed(Arc<Mutex<Ends>>);

#[derive(Default)]
struct Ends {
    bytes: u64,
    head: Vec<u8>,
    tail: VecDeque<u8>,
}

impl Printed {
    fn ends(&self) -> MutexGuard<'_, Ends> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn push(&self, bytes: &[u8]) {
        let ends = &mut *self.ends();
        ends.bytes += bytes.len() as u64;
        let (head, rest) = bytes.split_at(bytes.len().min(KEPT_BYTES - ends.head.len()));
        ends.head.extend_from_slice(head);
        ends.tail.extend(&rest[rest.len().saturating_sub(KEPT_BYTES)..]);
        ends.tail.drain(..ends.tail.len().saturating_sub(KEPT_BYTES));
    }

    pub fn clear(&self) {
        *self.ends() = Ends::default();
    }

    pub fn bytes(&self) -> u64 {
        self.ends().bytes
    }

    pub fn text(&self) -> String {
        let ends = self.ends();
        let (mut bytes, mut tail) = (ends.head.clone(), Vec::from(ends.tail.clone()));
        if ends.bytes > (bytes.len() + tail.len()) as u64 {
            // The lines that the gap cuts are dropped, unless they are all there is.
            bytes.truncate(memchr::memrchr(b'\n', &bytes).unwrap_or(bytes.len()));
            tail.drain(..memchr::memchr(b'\n', tail.trim_ascii_end()).map_or(0, |end| end + 1));
            bytes.extend("\n…\n".bytes());
        }
        bytes.append(&mut tail);
        String::from_utf8_lossy(&bytes).trim_end().trim_start_matches(['\r', '\n']).to_owned()
    }

    /// Reads `stream` to its end. A line that `claim` takes does not count as printed.
    pub fn drain(&self, stream: impl Read, mut claim: impl FnMut(&[u8]) -> bool) {
        let mut stream = BufReader::with_capacity(1 << 16, stream);
        let (mut line, mut starts_line) = (Vec::new(), true);
        while let Ok(1..) = stream.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
            let is_whole = starts_line && (line.len() as u64) < MAX_LINE_BYTES;
            if !(is_whole && claim(&line)) {
                self.push(&line);
            }
            starts_line = line.ends_with(b"\n");
            line.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_stream_keeps_its_ends_and_its_claimed_lines() {
        let stream = format!("first\n{}!hidden\n!claimed\nlast", "x".repeat(3 << 20));
        let (printed, mut claimed) = (Printed::default(), Vec::new());
        printed.drain(stream.as_bytes(), |line| {
            line.starts_with(b"!").then(|| claimed.push(line.to_vec())).is_some()
        });
        assert_eq!(claimed, [b"!claimed\n"]);
        assert_eq!(printed.bytes(), (stream.len() - "!claimed\n".len()) as u64);
        assert_eq!(printed.text(), "first\n…\nlast");
    }
}
