//! Finds many quotes in a document at once, in time that grows with the document alone.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use indexmap::IndexSet;
use sha2::{Digest as _, Sha256};

use super::pattern::Match;
use super::words::{edges, runs};
use super::{Pattern, Quote};
use crate::doc::Document;

/// A quote's matches, each with its block: in order, and not overlapping.
pub type Matches = Vec<(usize, Match)>;

/// The matches of each of `quotes`.
pub fn search<'q>(quotes: &[&'q Quote], document: &Document) -> Vec<Matches> {
    let pattern = |quote: &&'q Quote| match quote {
        Quote::Text(pattern) => Some(pattern.read_in(document)),
        Quote::Digest(_) => None,
    };
    let patterns: Vec<_> = quotes.iter().filter_map(pattern).collect();
    let literals = Literals::find(patterns.iter().map(|pattern| &**pattern), document);
    let mut texts = patterns.iter().map(|text| literals.matches(text, document));
    let digests = digests(quotes, document);
    let matches = |quote: &&Quote| match quote {
        Quote::Text(_) => texts.next().unwrap_or_default(),
        Quote::Digest(digest) => digests[&(digest.words, bytes(&digest.sha256))].clone(),
    };
    quotes.iter().map(matches).collect()
}

/// Where the fixed parts of all patterns stand, as a block and an offset.
struct Literals<'a> {
    texts: IndexSet<&'a str>,
    places: Vec<Vec<(usize, usize)>>,
}

impl<'a> Literals<'a> {
    fn find(patterns: impl Iterator<Item = &'a Pattern>, document: &Document) -> Self {
        let literals = patterns.flat_map(Pattern::literals);
        let texts: IndexSet<_> = literals.filter(|text| !text.is_empty()).collect();
        // It is built for one pass, so the kind that is quickest to build is the quickest of all.
        let automaton = AhoCorasick::builder()
            .kind(Some(AhoCorasickKind::NoncontiguousNFA))
            .prefilter(false)
            .build(&texts)
            .expect("claims files are far smaller than the automaton's limit");
        let mut places = vec![Vec::new(); texts.len()];
        for (index, block) in document.blocks.iter().enumerate() {
            for found in automaton.find_overlapping_iter(&block.text) {
                places[found.pattern().as_usize()].push((index, found.start()));
            }
        }
        Self { texts, places }
    }

    /// Tries the pattern only around its rarest literal.
    fn matches(&self, pattern: &Pattern, document: &Document) -> Matches {
        let literals = pattern.literals().enumerate();
        let rarest = literals
            .filter_map(|(nth, text)| Some((nth, &self.places[self.texts.get_index_of(text)?])))
            .min_by_key(|(_, places)| places.len());
        let mut found = Matches::new();
        let Some((anchor, places)) = rarest else {
            return found;
        };
        for &(block, at) in places {
            let hit = pattern.around(&document.blocks[block], anchor, at, floor(&found, block));
            found.extend(hit.map(|hit| (block, hit)));
        }
        found
    }
}

/// The earliest offset in `block` at which another match may start.
fn floor(found: &Matches, block: usize) -> usize {
    let last = found.last().filter(|(last, _)| *last == block);
    last.map_or(0, |(_, hit)| hit.range.end)
}

fn bytes(sha256: &str) -> [u8; 32] {
    hex::FromHex::from_hex(sha256).unwrap_or_default()
}

/// Hashes every stretch that some digest's text could be.
fn digests(quotes: &[&Quote], document: &Document) -> HashMap<(usize, [u8; 32]), Matches> {
    let mut wanted = HashMap::new();
    for quote in quotes {
        if let Quote::Digest(digest) = quote {
            wanted.insert((digest.words, bytes(&digest.sha256)), Matches::new());
        }
    }
    let lengths: BTreeSet<usize> = wanted.keys().map(|(words, _)| *words).collect();
    if lengths.is_empty() {
        return wanted;
    }
    for (index, block) in document.blocks.iter().enumerate() {
        let text = block.text.as_str();
        let runs: Vec<Vec<usize>> = runs(text, 0..text.len())
            .map(|run| cuts(text, run))
            .collect();
        for (first, starts) in runs.iter().enumerate() {
            for &start in &starts[..starts.len() - 1] {
                let (mut hasher, mut fed) = (Sha256::new(), start);
                for &words in lengths.range(..=runs.len() - first) {
                    let ends = runs[first + words - 1][1..].iter();
                    for &end in ends.filter(|&&end| end > start) {
                        hasher.update(&text[fed..end]);
                        fed = end;
                        let key = (words, hasher.clone().finalize().into());
                        if let Some(found) = wanted.get_mut(&key)
                            && start >= floor(found, index)
                        {
                            let (range, values) = (start..end, Vec::new());
                            found.push((index, Match { range, values }));
                        }
                    }
                }
            }
        }
    }
    wanted
}

/// Where in a run without spaces a digest's text may start or end: at its ends, and at punctuation.
/// Every pair of them is hashed, so the middle of a run of thousands is left out.
fn cuts(text: &str, run: Range<usize>) -> Vec<usize> {
    const AT_EACH_END: usize = 64;
    let at_punctuation = |&at: &usize| {
        !(text[..at].ends_with(char::is_alphanumeric)
            && text[at..].starts_with(char::is_alphanumeric))
    };
    let mut cuts: Vec<_> = edges(text, run).filter(at_punctuation).collect();
    if cuts.len() > 2 * AT_EACH_END {
        cuts.drain(AT_EACH_END..cuts.len() - AT_EACH_END);
    }
    cuts
}
