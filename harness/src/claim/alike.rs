//! Measures how alike two texts are, and finds the most alike among many.

use std::collections::HashMap;

use indexmap::IndexMap;
use similar::{Algorithm, DiffOp};

use super::words::words;

/// How many places of a text's rarest words are looked up. It keeps the search linear when
/// every claim of a long document is stale.
pub const LOOKUPS: usize = 64;
/// How many of the likeliest places are compared word by word.
pub const TRIES: usize = 3;

/// A word without its case and the punctuation around it.
pub fn key(word: &str) -> String {
    let bare = word.trim_matches(|c: char| !c.is_alphanumeric());
    bare.to_lowercase()
}

pub fn keys(text: &str) -> Vec<String> {
    let words = words(text, 0..text.len()).into_iter();
    words.map(|word| key(&text[word])).collect()
}

/// From 0 to 1: the share of the two texts' letters that are in words they have in common, in order.
pub fn likeness(old: &str, new: &str) -> f64 {
    let (old_keys, new_keys) = (keys(old), keys(new));
    let letters = |words: &[String]| words.iter().map(|w| w.chars().count()).sum::<usize>() as f64;
    let mut shared = 0.0;
    for change in similar::capture_diff_slices(Algorithm::Myers, &old_keys, &new_keys) {
        let (was, now) = (&old_keys[change.old_range()], &new_keys[change.new_range()]);
        let kept = match change {
            DiffOp::Equal { .. } => 1.0,
            // A corrected slip or a changed ending leaves most of a word.
            DiffOp::Replace { .. } if was.len().max(now.len()) <= 2 && letters(was) < 64.0 => {
                let alike = strsim::normalized_levenshtein(&was.concat(), &now.concat());
                if alike >= 0.5 { alike } else { 0.0 }
            }
            _ => 0.0,
        };
        shared += kept * (letters(was) + letters(now));
    }
    shared / (letters(&old_keys) + letters(&new_keys)).max(1.0)
}

/// Whole texts, indexed by their words.
pub struct Texts<'a> {
    texts: Vec<&'a str>,
    holders: HashMap<String, Vec<usize>>,
}

impl<'a> Texts<'a> {
    pub fn new(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let texts = Vec::from_iter(texts);
        let mut holders = HashMap::<_, Vec<_>>::new();
        for (index, text) in texts.iter().enumerate() {
            for key in keys(text).into_iter().filter(|key| !key.is_empty()) {
                let holding = holders.entry(key).or_default();
                holding.extend((holding.last() != Some(&index)).then_some(index));
            }
        }
        Self { texts, holders }
    }

    /// The index and likeness of the texts most like `wanted`: a few, and `more` besides.
    pub fn like(&self, wanted: &str, more: usize) -> Vec<(usize, f64)> {
        let keys = keys(wanted);
        let mut rarest = Vec::from_iter(keys.iter().filter_map(|key| self.holders.get(key)));
        rarest.sort_by_key(|holding| holding.len());
        let mut lookups = LOOKUPS.saturating_add(more);
        let mut votes = IndexMap::<usize, f64>::new();
        for holding in rarest {
            for &index in holding.iter().take(lookups) {
                *votes.entry(index).or_default() += 1.0 / holding.len() as f64;
            }
            lookups = lookups.saturating_sub(holding.len());
        }
        votes.sort_by(|_, one, _, other| other.total_cmp(one));
        // A text of one word shares none with its own misspelling, so the first few are tried too.
        let likeliest = votes.into_keys().chain(0..self.texts.len());
        let tried: indexmap::IndexSet<_> = likeliest.take(TRIES.saturating_add(more)).collect();
        let compared = |index: usize| (index, likeness(wanted, self.texts[index]));
        tried.into_iter().map(compared).collect()
    }
}
