//! A stream of any length, held in bounded memory.

use std::io::{self, Write};

use memchr::memmem::{self, Finder};

/// How much of a stream's start is held for matchers.
pub(super) const HELD: usize = 8 << 20;
/// How much of a stream a receipt shows, half from its start and half from its end.
const SHOWN: usize = 64 << 10;
/// Room for the line that marks a cut.
const MARK: usize = 64;

#[derive(Default)]
pub struct Capture {
    head: Vec<u8>,
    /// The latest bytes, once `head` is full.
    tail: Vec<u8>,
    length: u64,
    watches: Vec<Watch>,
}

/// Text that is looked for in the bytes that are not held.
struct Watch {
    finder: Finder<'static>,
    found: bool,
    /// Whether no byte was dropped before the watch began.
    complete: bool,
}

impl Capture {
    /// Looks for `needle` in all that follows, also in the bytes that are not held.
    pub fn watch(&mut self, needle: &str) {
        self.watches.push(Watch {
            finder: Finder::new(needle).into_owned(),
            found: false,
            complete: self.whole().is_some(),
        });
    }

    pub fn push(&mut self, bytes: &[u8]) {
        let (held, beyond) = bytes.split_at(bytes.len().min(HELD - self.head.len()));
        self.head.extend_from_slice(held);
        self.length += bytes.len() as u64;
        if beyond.is_empty() {
            return;
        }
        let needles = self.watches.iter().map(|watch| watch.finder.needle().len());
        let keep = needles.fold(SHOWN, usize::max).min(HELD);
        if self.tail.is_empty() {
            self.tail.extend_from_slice(&self.head[HELD - keep..]);
        }
        let before = self.tail.len();
        self.tail.extend_from_slice(beyond);
        for watch in self.watches.iter_mut().filter(|watch| !watch.found) {
            let from = before.saturating_sub(watch.finder.needle().len());
            watch.found = watch.finder.find(&self.tail[from..]).is_some();
        }
        if self.tail.len() > 4 * keep {
            self.tail.drain(..self.tail.len() - keep);
        }
    }

    /// All of the stream, if all of it is held.
    pub fn whole(&self) -> Option<&[u8]> {
        self.tail.is_empty().then_some(&self.head)
    }

    pub fn start(&self) -> &[u8] {
        &self.head
    }

    /// `None` if the needle may be in bytes that nobody looked at.
    pub fn contains(&self, needle: &str) -> Option<bool> {
        let watches = || {
            self.watches
                .iter()
                .filter(|it| it.finder.needle() == needle.as_bytes())
        };
        if watches().any(|it| it.found) || memmem::find(&self.head, needle.as_bytes()).is_some() {
            return Some(true);
        }
        (self.whole().is_some() || watches().any(|it| it.complete)).then_some(false)
    }

    /// The stream as a receipt keeps it.
    pub fn excerpt(&self) -> String {
        let end = if self.tail.is_empty() {
            &self.head
        } else {
            &self.tail
        };
        let start = String::from_utf8_lossy(&self.head[..self.head.len().min(SHOWN + 1)]);
        // Measured as text, since a byte that is not UTF-8 grows to three.
        if start.len() <= SHOWN {
            return start.into_owned();
        }
        let half = (SHOWN - MARK) / 2;
        let end = String::from_utf8_lossy(&end[end.len().saturating_sub(half)..]);
        format!(
            "{}\n[… cut: {} bytes in all …]\n{}",
            &start[..start.floor_char_boundary(half)],
            self.length,
            &end[end.ceil_char_boundary(end.len().saturating_sub(half))..],
        )
    }
}

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.push(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_watched_needle_is_found_across_chunks_and_across_the_limit() {
        for before in [HELD - 3, HELD + 5 * SHOWN] {
            let mut capture = Capture::default();
            capture.watch("needle");
            capture.watch("other");
            capture.push(&vec![b'.'; before]);
            for byte in b"needle" {
                capture.push(&[*byte]);
            }
            capture.push(&vec![b'.'; 5 * SHOWN]);
            assert_eq!(capture.contains("needle"), Some(true));
            assert_eq!(capture.contains("other"), Some(false));
            assert_eq!(capture.contains("unwatched"), None);
            capture.watch("late");
            assert_eq!(capture.contains("late"), None);
        }
    }

    #[test]
    fn an_excerpt_keeps_both_ends_within_its_limit() {
        for (filler, length) in [(b'.', SHOWN), (0xff, SHOWN / 2), (b'.', HELD + 1)] {
            let bytes = [b"first", &vec![filler; length][..], b"last"].concat();
            let mut capture = Capture::default();
            capture.push(&bytes);
            let excerpt = capture.excerpt();
            assert!(excerpt.len() <= SHOWN);
            assert!(excerpt.starts_with("first") && excerpt.ends_with("last"));
            assert!(excerpt.contains("cut"));
        }
    }
}
