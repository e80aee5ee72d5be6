//! Normalises characters: white space folded, Unicode NFC, straight quotes, nothing invisible.

use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::Span;
use super::excerpt::Excerpt;

pub fn fold(characters: impl Iterator<Item = (char, Span)>) -> Excerpt {
    let mut folded = Excerpt::default();
    let mut cluster = Vec::new();
    let mut gap: Option<Span> = None;
    let mut line_broke = false;
    for (character, span) in characters {
        if character.is_whitespace() {
            gap.get_or_insert(span);
            line_broke |= character == '\n';
            continue;
        }
        if is_invisible(character) {
            continue;
        }
        if gap.is_some() || starts_cluster(character) {
            compose(&mut cluster, &mut folded);
        }
        if let (Some(gap), Some(before)) = (gap.take(), folded.text.chars().next_back())
            && !(line_broke && wraps_anywhere(before) && wraps_anywhere(character))
        {
            folded.push(' ', gap);
        }
        line_broke = false;
        cluster.push((straighten(character), span));
    }
    compose(&mut cluster, &mut folded);
    folded
}

/// Whether NFC can leave what stands before `character` as it is.
fn starts_cluster(character: char) -> bool {
    character.is_ascii()
        || canonical_combining_class(character) == 0
            && is_nfc_quick(std::iter::once(character)) == IsNormalized::Yes
}

fn compose(cluster: &mut Vec<(char, Span)>, folded: &mut Excerpt) {
    match &cluster[..] {
        [] => {}
        [(only, span)] if starts_cluster(*only) => folded.push(*only, span.clone()),
        [(_, first), ..] => {
            let span = first.start..cluster[cluster.len() - 1].1.end;
            for character in cluster.iter().map(|(character, _)| *character).nfc() {
                folded.push(character, span.clone());
            }
        }
    }
    cluster.clear();
}

fn straighten(character: char) -> char {
    match character {
        '‘' | '’' | '‚' | '‛' => '\'',
        '“' | '”' | '„' | '‟' => '"',
        other => other,
    }
}

/// Soft hyphens, zero-width spaces and control codes. Joiners stay: they change a word.
fn is_invisible(character: char) -> bool {
    character.is_control() || matches!(character, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// Whether `c` is of a script that puts no spaces between words: Thai, Lao, Khmer, kana or Han.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{1780}'..='\u{17ff}' | '\u{3005}'..='\u{30ff}'
        | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

/// Whether `c` is a letter or punctuation of Chinese or Japanese, whose lines may wrap anywhere.
fn wraps_anywhere(c: char) -> bool {
    c > '\u{3000}' && (c < '\u{3005}' || is_unspaced(c) || matches!(c, '\u{ff01}'..='\u{ff9f}'))
}

/// Whether `c` is Chinese, Japanese or Korean.
pub fn is_cjk(c: char) -> bool {
    wraps_anywhere(c)
        || matches!(c, '\u{1100}'..='\u{11ff}' | '\u{3130}'..='\u{318f}' | '가'..='\u{d7ff}')
}
