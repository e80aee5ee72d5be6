//! Finds the marks that close inline markup, without searching any stretch of text twice.

/// Remembers the next closer of each kind, so that a paragraph of a million unclosed marks takes
/// one search and not a million. Searches must move forward through the text.
pub struct Closers<'a> {
    text: &'a str,
    next: Vec<(&'static str, Option<usize>)>,
}

impl<'a> Closers<'a> {
    pub fn new(text: &'a str) -> Self {
        let next = Vec::new();
        Self { text, next }
    }

    /// The first `mark` at or after `from` for which `closes` holds, given its offset. For one
    /// mark, `closes` must always be the same test.
    pub fn find(
        &mut self,
        mark: &'static str,
        from: usize,
        closes: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let known = self.next.iter().find(|(kind, _)| *kind == mark);
        if let Some(&(_, next)) = known.filter(|(_, next)| next.is_none_or(|at| at >= from)) {
            return next;
        }
        let text = self.text.as_bytes();
        let starts = memchr::memchr_iter(mark.as_bytes()[0], text.get(from..)?);
        let found = (starts.map(|at| from + at))
            .find(|&at| text[at..].starts_with(mark.as_bytes()) && closes(at));
        self.next.retain(|(kind, _)| *kind != mark);
        self.next.push((mark, found));
        found
    }
}

/// The character before `at`. The start of the text counts as a space.
pub fn before(text: &str, at: usize) -> char {
    text[..at].chars().next_back().unwrap_or(' ')
}

/// The character at `at`. The end of the text counts as a space.
pub fn after(text: &str, at: usize) -> char {
    text[at..].chars().next().unwrap_or(' ')
}
