//! Splits a block into sentences.

use std::ops::Range;

use crate::doc::{Block, Style};

const ABBREVIATIONS: [&str; 14] = [
    "e.g", "i.e", "eg", "ie", "vs", "cf", "approx", "incl", "resp", "dr", "mr", "mrs", "ms", "fig",
];
/// These end a sentence only when a capital follows.
const TRAILING: [&str; 6] = ["etc", "inc", "ltd", "al", "max", "min"];

/// The sentences of a block, as ranges of its text. Only the spaces between them are left out.
///
/// Unicode's sentence rules do not serve here: they never break before a lower-case letter, and
/// a program's name opens many a sentence in its manual.
pub fn sentences(block: &Block) -> Vec<Range<usize>> {
    let text = block.text.as_str();
    let in_code = block.styled(Style::Code);
    let mut found = Vec::new();
    let mut start = None;
    let mut at = 0;
    for word in text.split(' ') {
        let end = at + word.len();
        if !word.is_empty() {
            let first = *start.get_or_insert(at);
            let bare = word.trim_end_matches(['"', '\'', ')', ']', '」', '』', '）']);
            let last = end == text.len();
            if last || closes(bare, &text[end + 1..], first == at) && !in_code[at + bare.len() - 1]
            {
                found.push(first..end);
                start = None;
            }
        }
        at = end + 1;
    }
    found.extend(start.map(|first| first..text.trim_end().len()));
    found
}

/// Whether `word` ends its sentence, given the text that follows it.
fn closes(word: &str, rest: &str, opens: bool) -> bool {
    let capital_follows = !rest.starts_with(char::is_lowercase);
    let Some(stem) = word.strip_suffix('.') else {
        return word.ends_with(['!', '?', '。', '！', '？']);
    };
    let stem = stem.trim_start_matches(['(', '[', '"', '\'']);
    let among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(stem));
    if stem.ends_with('.') || among(&TRAILING) {
        return capital_follows;
    }
    let numbers_a_step = opens && stem.bytes().all(|byte| byte.is_ascii_digit());
    // "50 ms." is a unit, and "Ms. Lee" a title.
    !numbers_a_step && (stem == "ms" || !among(&ABBREVIATIONS))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doc::{Document, Format};

    #[test]
    fn cuts_only_where_a_sentence_ends() {
        for marked in [
            "It stops.|belay then asks!|Why?|",
            "Use a tool, e.g. git, v1.2 or later.|It takes 50 ms.|Done|",
            "It says \"no.\"|Then `a. B` runs (twice.)|Logs, etc. are kept.|",
            "저장합니다.|지우지 않습니다.|",
        ] {
            let source = marked.replace('|', " ");
            let document = Document::new("a.md", source.as_bytes(), Format::Markdown).unwrap();
            let block = &document.blocks[0];
            let cut = sentences(block).into_iter().map(|range| &block.text[range]);
            let expected = marked.replace('`', "");
            assert_eq!(
                Vec::from_iter(cut),
                Vec::from_iter(expected.split_terminator('|'))
            );
        }
    }
}
