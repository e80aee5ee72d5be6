//! The word-level difference between two wordings.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};

/// Runs of words that were kept, removed or added, in reading order.
pub fn changes(old: &str, new: &str) -> Vec<(ChangeTag, String)> {
    let (old, new): (Vec<_>, Vec<_>) = (
        old.split_whitespace().collect(),
        new.split_whitespace().collect(),
    );
    let diff = TextDiff::configure()
        .timeout(Duration::from_secs(1))
        .diff_slices(&old, &new);
    let words: Vec<_> = diff.iter_all_changes().collect();
    let runs = words.chunk_by(|a, b| a.tag() == b.tag()).map(|run| {
        let words: Vec<_> = run.iter().map(|word| word.value()).collect();
        (run[0].tag(), words.join(" "))
    });
    runs.collect()
}

/// The difference as `git diff --word-diff` writes it, each run passed through `paint`.
pub fn marked(old: &str, new: &str, paint: impl Fn(ChangeTag, String) -> String) -> String {
    let runs = changes(old, new).into_iter().map(|(tag, words)| {
        let run = match tag {
            ChangeTag::Equal => words,
            ChangeTag::Delete => format!("[-{words}-]"),
            ChangeTag::Insert => format!("{{+{words}+}}"),
        };
        paint(tag, run)
    });
    runs.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_whole_runs_of_words() {
        assert_eq!(
            marked("It never pushes.", "It now and then pushes.", |_, run| run),
            "It [-never-] {+now and then+} pushes."
        );
    }
}
