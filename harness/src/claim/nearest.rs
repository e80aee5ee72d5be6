//! Finds the text that a stale claim most likely became, among what nothing accounts for.

use std::collections::HashMap;
use std::ops::Range;

use super::account::pieces;
use super::alike::{LOOKUPS, TRIES, key, keys, likeness};
use super::cover::Cover;
use super::words::words;
use crate::doc::{Document, Kind};
use crate::extract::{Extractor, Part};

/// The most words that are aligned, since alignment takes their square.
const LONGEST: usize = 1000;
/// The most words that a sentence of plain text is taken to have gained at its end.
const LONGEST_CLAUSE: usize = 30;
const STOPS: [char; 6] = ['.', '!', '?', '。', '！', '？'];

struct Word {
    block: usize,
    range: Range<usize>,
    /// Equal for words that differ only in case and in the punctuation around them.
    key: usize,
    /// The words of its sentence, as far as they are not accounted for.
    sentence: Range<usize>,
}

/// The words that nothing accounts for.
pub struct Leftovers<'a> {
    document: &'a Document,
    words: Vec<Word>,
    keys: HashMap<String, usize>,
    /// For each key, where it stands in `words`.
    places: Vec<Vec<usize>>,
}

pub struct Candidate {
    pub part: Part,
    pub likeness: f64,
}

impl<'a> Leftovers<'a> {
    pub fn new(document: &'a Document, cover: &Cover, extractor: Extractor) -> Self {
        let (mut all, mut keys, mut places) = (Vec::new(), HashMap::new(), Vec::<Vec<_>>::new());
        for Part { block, range } in
            pieces(document, extractor).flat_map(|piece| cover.left_in(&piece))
        {
            let text = &document.blocks[block].text;
            let ranges = words(text, range);
            let sentence = all.len()..all.len() + ranges.len();
            for range in ranges {
                let key = *keys.entry(key(&text[range.clone()])).or_insert_with(|| {
                    places.push(Vec::new());
                    places.len() - 1
                });
                places[key].push(all.len());
                let sentence = sentence.clone();
                all.push(Word {
                    block,
                    range,
                    key,
                    sentence,
                });
            }
        }
        Self {
            document,
            words: all,
            keys,
            places,
        }
    }

    /// The stretches most like `wanted`, of which `copies` are lost. They may overlap.
    pub fn like(&self, wanted: &str, copies: usize) -> Vec<Candidate> {
        let known = |word: &String| self.keys.get(word).copied();
        let wanted_keys: Vec<_> = keys(wanted).iter().take(LONGEST).map(known).collect();
        let mut starts = self.likely_places(&wanted_keys, LOOKUPS.saturating_add(copies));
        starts.truncate(TRIES.saturating_add(copies));
        let candidate = |at: usize| {
            let aligned = self.align(&wanted_keys, self.window(at, wanted_keys.len()))?;
            let found = self.round_off(aligned, wanted);
            let likeness = likeness(wanted, self.part(found.clone()).text(self.document));
            let part = self.part(found.start..self.end_of_clause(found.end, wanted));
            Some(Candidate { part, likeness })
        };
        starts.into_iter().filter_map(candidate).collect()
    }

    fn part(&self, words: Range<usize>) -> Part {
        let (first, last) = (&self.words[words.start], &self.words[words.end - 1]);
        let (block, range) = (first.block, first.range.start..last.range.end);
        Part { block, range }
    }

    /// A word of each place that has some of the wanted words, those with the rarest first.
    fn likely_places(&self, wanted: &[Option<usize>], mut lookups: usize) -> Vec<usize> {
        let mut rarest: Vec<usize> = wanted.iter().flatten().copied().collect();
        rarest.sort_by_key(|&key| (self.places[key].len(), key));
        rarest.dedup();
        let mut votes = indexmap::IndexMap::new();
        for places in rarest.into_iter().map(|key| &self.places[key]) {
            for &at in places.iter().take(lookups) {
                // Plain text may run on for pages without a full stop.
                let sentence = self.words[at].sentence.start;
                let place = (sentence, (at - sentence) / (2 * wanted.len()));
                votes.entry(place).or_insert((at, 0.0)).1 += 1.0 / places.len() as f64;
            }
            lookups = lookups.saturating_sub(places.len());
        }
        votes.sort_by(|_, (_, one): &(usize, f64), _, (_, other)| other.total_cmp(one));
        votes.into_values().map(|(at, _)| at).collect()
    }

    /// The words within reach of the one at `at` that follow each other with nothing between.
    fn window(&self, at: usize, length: usize) -> Range<usize> {
        let follows = |next: &usize| {
            let (one, other) = (&self.words[next - 1], &self.words[*next]);
            one.block == other.block && other.range.start <= one.range.end + 1
        };
        let reach = length + length / 2 + 2;
        let before = (1..=at).rev().take(reach).take_while(follows).count();
        let after = (at + 1..self.words.len()).take(reach).take_while(follows);
        at - before..at + 1 + after.count()
    }

    /// The stretch of `window` that the fewest changes of a word turn into `wanted`.
    fn align(&self, wanted: &[Option<usize>], window: Range<usize>) -> Option<Range<usize>> {
        // For each end: the cost of the best stretch that ends there, and where that one starts.
        // A changed word costs less than a dropped one, so a changed first or last word is kept,
        // but not if it takes a step into another sentence.
        let mut row: Vec<(usize, usize)> = (window.start..=window.end).map(|at| (0, at)).collect();
        for key in wanted {
            let mut diagonal = row[0];
            row[0].0 += 3;
            for (column, at) in window.clone().enumerate() {
                let word = &self.words[at];
                let step = |(cost, start): (usize, usize), more: usize| {
                    let crosses = start < at && word.sentence.start == at;
                    (cost + more + 2 * usize::from(crosses), start)
                };
                let changed = step(diagonal, if *key == Some(word.key) { 0 } else { 2 });
                let added = step(row[column], 2);
                diagonal = row[column + 1];
                row[column + 1] = changed.min(added).min((diagonal.0 + 3, diagonal.1));
            }
        }
        let stretches = row.into_iter().zip(window.start..);
        let best = stretches.filter(|((_, start), end)| start < end).min()?;
        Some(best.0.1..best.1)
    }

    /// Widens a stretch to whole sentences where the wanted text looks like whole sentences.
    fn round_off(&self, found: Range<usize>, wanted: &str) -> Range<usize> {
        let start = self.words[found.start].sentence.start;
        let end = self.words[found.end - 1].sentence.end;
        let closed = wanted.ends_with(STOPS);
        let slack = (found.len() / 2).max(3);
        let plain = self.document.blocks[self.words[start].block].kind == Kind::Plain;
        let opens = !plain && found.start - start <= if closed { 2 * slack } else { slack };
        let closes =
            closed && (!plain || end - found.end <= slack) || !plain && end - found.end <= slack;
        (if opens { start } else { found.start })..(if closes { end } else { found.end })
    }

    /// Where the sentence of plain text that runs up to the word `end` stops. A line that opens
    /// with a capital or a flag is taken for the next one, since help text leaves out full stops.
    fn end_of_clause(&self, end: usize, wanted: &str) -> usize {
        if !wanted.ends_with(STOPS) {
            return end;
        }
        let line = |word: &Word| {
            let span = self.document.blocks[word.block].span(word.range.clone());
            self.document.line(span.start)
        };
        let goes_on = |&at: &usize| {
            let word = &self.words[at];
            let text = &self.document.blocks[word.block].text[word.range.clone()];
            line(&self.words[at - 1]) == line(word) || text.starts_with(char::is_lowercase)
        };
        let rest = (end..self.words[end - 1].sentence.end).take(LONGEST_CLAUSE);
        end + rest.take_while(goes_on).count()
    }
}
