//! Tells when a document is in a language that the model lacks, so that silence is not taken for
//! "no promises".

use whatlang::{Lang, Script};

use super::Extractor;
use super::token::is_hangul;
use super::unspaced::{is_han, is_kana};
use crate::doc::{Block, Document, Kind, Style};

/// Common in English, and no word of the languages that share its alphabet.
const ENGLISH: [&str; 14] = [
    "the", "and", "with", "you", "this", "that", "it", "are", "from", "when", "not", "your", "can",
    "never",
];
/// How many bytes of text the language is told from.
const SAMPLE: usize = 4096;

/// The name of the language of most of a document's sentences, if `extractor` lacks it.
pub fn unread(document: &Document, extractor: Extractor) -> Option<&'static str> {
    let (mut known, mut unknown, mut sample) = (0, 0, String::new());
    let blocks = document.blocks.iter();
    for block in blocks.filter(|it| !matches!(it.kind, Kind::Heading { .. } | Kind::Header { .. }))
    {
        let text = without_code(block);
        if is_known(&text, extractor) {
            known += text.len();
        } else if !text.is_ascii() || text.split_whitespace().nth(3).is_some() {
            // Fewer words are a name or a label, which is in no language.
            unknown += text.len();
            sample += &text[..text.floor_char_boundary(SAMPLE.saturating_sub(sample.len()))];
            sample.extend((sample.len() < SAMPLE).then_some(' '));
        }
    }
    if unknown <= known {
        return None;
    }
    let found = whatlang::detect(&sample)?;
    match found.lang() {
        Lang::Eng => None,
        Lang::Cmn => Some("Chinese"),
        language if found.is_reliable() => Some(language.eng_name()),
        // There is too little text to name the language, but maybe enough to rule English out.
        language => {
            let is_other =
                found.script() != Script::Latin || is_far_from_english(&sample, language);
            is_other.then_some("not English")
        }
    }
}

fn is_known(text: &str, extractor: Extractor) -> bool {
    if text.contains(is_hangul) {
        return true;
    }
    if text.contains(|c| is_han(c) || is_kana(c)) {
        return extractor.reads_unspaced();
    }
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| ENGLISH.iter().any(|it| it.eq_ignore_ascii_case(word)))
}

fn is_far_from_english(sample: &str, nearest: Lang) -> bool {
    let detector = whatlang::Detector::with_allowlist(vec![Lang::Eng, nearest]);
    let found = detector.detect(sample);
    found.is_some_and(|found| found.lang() != Lang::Eng && found.is_reliable())
}

fn without_code(block: &Block) -> String {
    let in_code = block.styled(Style::Code);
    let characters = block.text.char_indices().filter(|(at, _)| !in_code[*at]);
    characters.map(|(_, c)| c).collect()
}
