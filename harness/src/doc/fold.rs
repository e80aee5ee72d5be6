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
        if let (Some(gap), Some(before)) = (gap.take(), folded.text.chars().next_back()) {
            // Chinese and Japanese wrap anywhere, so there a line break is not a space.
            if !(line_broke && is_unspaced(before) && is_unspaced(character)) {
                folded.push(' ', gap);
            }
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

/// Of a script that puts no spaces between words: Han, kana and their punctuation.
fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{3001}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}'
        | '\u{f900}'..='\u{faff}' | '\u{ff01}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}

pub fn is_cjk(character: char) -> bool {
    is_unspaced(character)
        || matches!(character, '\u{1100}'..='\u{11ff}' | '\u{3130}'..='\u{318f}' | '가'..='\u{d7ff}')
}
