//! Splits a block into sentences.

use std::ops::Range;

use super::unspaced::{is_han, is_hiragana, is_kana};
use crate::doc::{Block, Style};

const ABBREVIATIONS: [&str; 14] = [
    "e.g", "i.e", "eg", "ie", "vs", "cf", "approx", "incl", "resp", "dr", "mr", "mrs", "ms", "fig",
];
/// These end a sentence only when a capital follows.
const TRAILING: [&str; 6] = ["etc", "inc", "ltd", "al", "max", "min"];
/// What may follow a full stop and still belong to its sentence.
const CLOSERS: &str = "。！？｡!?」』）】》)\"'";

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

/// Cuts `sentences` further where Chinese or Japanese ends one, with no space after it.
pub fn cut_at_ideographic_stops(block: &Block, sentences: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let text = block.text.as_str();
    if text.is_ascii() {
        return sentences;
    }
    let in_code = block.styled(Style::Code);
    let mut found = Vec::new();
    for Range { mut start, end } in sentences {
        let last_closer = text[start..end]
            .rfind(['」', '』', '）'])
            .map(|at| start + at);
        let (from, mut open, mut read_to) = (start, 0_usize, start);
        for (offset, c) in text[from..end].char_indices() {
            let at = from + offset;
            match c {
                _ if in_code[at] => {}
                '「' | '『' | '（' if last_closer > Some(at) => open += 1,
                '」' | '』' | '）' => open = open.saturating_sub(1),
                _ if at >= read_to
                    && is_stop(c, &text[from..at], &text[at + c.len_utf8()..end]) =>
                {
                    let rest =
                        text[at + c.len_utf8()..end].trim_start_matches(|c| CLOSERS.contains(c));
                    read_to = end - rest.len();
                    // In 「終わり。」と表示します the quotation ends, and the sentence goes on.
                    let closed = text[at..read_to].matches(['」', '』', '）', '"']).count();
                    let goes_on = rest.starts_with(['、', '，', ',', '：', ':'])
                        || closed > 0 && rest.starts_with(is_hiragana);
                    if open <= closed && !goes_on && !rest.is_empty() {
                        found.push(start..read_to);
                        start = end - rest.trim_start().len();
                    }
                }
                _ => {}
            }
        }
        found.push(start..end);
    }
    found
}

/// Whether `c` ends a Chinese or Japanese sentence. A Latin mark does only between two such words.
fn is_stop(c: char, before: &str, after: &str) -> bool {
    let is_word = |c: char| is_han(c) || is_kana(c);
    match c {
        '。' | '｡' | '！' | '？' => true,
        '．' => !after.starts_with(char::is_numeric),
        '.' | '!' | '?' => before.ends_with(is_word) && after.starts_with(is_word),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doc::{Document, Format};

    #[test]
    fn chinese_and_japanese_need_no_space() {
        for marked in [
            "它会停止。|然后询问！|为什么？！|It stops.",
            "「終わり。次へ。」と表示します。|`a。b` は（例外。）|以上です．|版は１．５です",
            "先保存.|再打开 a.txt 文件。|（没有闭合。|结束",
        ] {
            let source = marked.replace('|', "");
            let document = Document::new("a.md", source.as_bytes(), Format::Markdown).unwrap();
            let block = &document.blocks[0];
            let cut = cut_at_ideographic_stops(block, sentences(block));
            let cut = Vec::from_iter(cut.into_iter().map(|range| &block.text[range]));
            assert_eq!(cut.join("|"), marked.replace('`', ""));
        }
    }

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
