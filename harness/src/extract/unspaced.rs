//! Cuts Chinese and Japanese text into words, with no dictionary but the model's own lexicon.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::lexicon;

/// The most characters of an entry in the lexicon.
const LONGEST_ENTRY: usize = 10;

/// The simplified form of each traditional character that manuals commonly use.
static SIMPLIFIED: LazyLock<HashMap<char, char>> = LazyLock::new(|| {
    let lines = include_str!("simplified.txt").lines();
    let pairs = lines.filter(|line| !line.starts_with('#'));
    let pair = |pair: &str| pair.chars().next().zip(pair.chars().nth(1));
    pairs
        .flat_map(str::split_whitespace)
        .filter_map(pair)
        .collect()
});

pub fn is_han(c: char) -> bool {
    matches!(c, '々' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}')
}

pub fn is_hiragana(c: char) -> bool {
    matches!(c, 'ぁ'..='ゖ')
}

fn is_katakana(c: char) -> bool {
    matches!(c, 'ァ'..='ヺ' | 'ー')
}

pub fn is_kana(c: char) -> bool {
    is_hiragana(c) || is_katakana(c)
}

/// `text` in simplified characters, so that one entry serves both ways of writing Chinese.
pub fn simplify(text: &str) -> String {
    let simple = |c| SIMPLIFIED.get(&c).copied().unwrap_or(c);
    text.chars().map(simple).collect()
}

/// The word that opens `text`: the longest in the lexicon, or else a run of katakana or a single
/// character. The model sees pairs of words too, which makes up for the words that it lacks.
pub fn first_word(text: &str) -> &str {
    let simple = simplify(&text[..offset_of(text, LONGEST_ENTRY)]);
    let ends = simple.char_indices().map(|(at, c)| at + c.len_utf8());
    let entries = (1..).zip(ends);
    let entries = entries.filter(|(_, end)| lexicon::unspaced(&simple[..*end]).is_some());
    let run = || text.chars().take_while(|&c| is_katakana(c)).count().max(1);
    let length = entries.last().map_or_else(run, |(length, _)| length);
    &text[..offset_of(text, length)]
}

/// Where the first `count` characters end.
fn offset_of(text: &str, count: usize) -> usize {
    text.char_indices().nth(count).map_or(text.len(), |it| it.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_by_the_longest_entry() {
        for words in [
            "它|不会|删除|文件",
            "預設|不會|刪除|檔案",
            "ファイル|を|削除|し|ません",
            "ペンギン|が|鳴|く",
        ] {
            let text = words.replace('|', "");
            let mut rest = text.as_str();
            for word in words.split('|') {
                assert_eq!(first_word(rest), word, "{words}");
                rest = &rest[word.len()..];
            }
        }
    }
}
