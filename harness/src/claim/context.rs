//! Finds the headings, labels and remarks that withdraw a promise from outside its paragraph.

use std::collections::HashMap;
use std::ops::Range;

use super::caveat::Words;
use crate::doc::{Block, Document, Kind, LabelKind, Style};
use crate::extract::{Extractor, Part};

/// A remark is judged by its first sentences, so that a long paragraph costs no more than a short.
const SENTENCES: usize = 8;
/// The most words of a paragraph that serves as a label, or of a sentence that only opens a remark.
const BRIEF: usize = 6;

/// Where a promise stands.
pub struct Position<'a> {
    pub section: Option<usize>,
    /// Its paragraph, list or table. For a code block, an empty range at the block that follows.
    pub blocks: Range<usize>,
    /// The promise's words, by which a remark on something else is told from one on it.
    pub text: &'a str,
}

/// What in one document can withdraw a promise.
pub struct Context<'a> {
    document: &'a Document,
    extractor: Extractor,
    /// The headings that withdraw their section, and the remarks that open one and withdraw it.
    of_section: HashMap<usize, Vec<Part>>,
    /// For each block, the paragraph over it in its section that serves as a heading and withdraws.
    label_above: Vec<Option<usize>>,
    /// For each block, the [`Document::labels`] on it that withdraw it.
    labels_on: HashMap<usize, Vec<usize>>,
    /// For each block, the labels that begin at it or stand alone before it.
    labels_at: HashMap<usize, Vec<usize>>,
}

impl<'a> Context<'a> {
    pub fn new(document: &'a Document, extractor: Extractor) -> Self {
        let mut context = Self {
            document,
            extractor,
            of_section: HashMap::new(),
            label_above: Vec::new(),
            labels_on: HashMap::new(),
            labels_at: HashMap::new(),
        };
        let mut above = None;
        for (index, block) in document.blocks.iter().enumerate() {
            context.label_above.push(above);
            if matches!(block.kind, Kind::Heading { .. }) {
                above = None;
                let found = context.withdrawing_section(index);
                context.of_section.insert(index, found);
            } else if serves_as_heading(block) {
                above = whole(block).withdraws_as_label().then_some(index);
            }
        }
        for (index, label) in document.labels.iter().enumerate() {
            let at = context.labels_at.entry(label.blocks.start).or_default();
            at.push(index);
            if context.is_withdrawing(index) {
                for block in label.blocks.clone() {
                    context.labels_on.entry(block).or_default().push(index);
                }
            }
        }
        context
    }

    /// The text that withdraws a promise: a heading over it, or a remark before or after it.
    pub fn text(&self, position: &Position) -> Vec<Part> {
        let headings = self.document.headings(position.section);
        let mut found: Vec<Part> = headings
            .flat_map(|(heading, _)| self.of_section[&heading].clone())
            .collect();
        let above = self.label_above.get(position.blocks.start).copied();
        found.extend(above.flatten().map(|it| Part::whole(it, self.document)));
        if let Some(before) = position.blocks.start.checked_sub(1) {
            found.extend(self.remarks(before, |nth, words| {
                let is_label = nth == 0 && words.count() <= BRIEF && words.opens_with_status();
                let is_ours = !self.follows_text(before) || !self.ends_sentence(before);
                is_label && is_ours || words.points_ahead() && words.denies(position.text)
            }));
        }
        found.extend(self.text_after(position));
        found.retain(|part| !position.blocks.contains(&part.block));
        found
    }

    /// The labels that withdraw a promise in `block`, as indices in [`Document::labels`].
    pub fn labels(&self, position: &Position, block: Option<usize>) -> Vec<usize> {
        let labels = &self.document.labels;
        let lead_in = block.and_then(|block| self.document.blocks[block].lead_in);
        let headings = Vec::from_iter(self.document.headings(position.section).map(|(at, _)| at));
        let holders = block.iter().chain(&lead_in).chain(&headings);
        let mut found = Vec::from_iter(holders.flat_map(|at| self.labels_on.get(at)).flatten());
        // An admonition that opens a section speaks for all of it, and so does a lone badge.
        let opening = headings.iter().flat_map(|at| self.labels_at.get(&(at + 1)));
        let opening = opening.flatten().filter(|&&it| {
            labels[it].kind == LabelKind::Admonition || labels[it].blocks.is_empty()
        });
        let around = [position.blocks.start, position.blocks.end];
        let around = around.iter().flat_map(|at| self.labels_at.get(at));
        let alone = around.flatten().filter(|&&it| labels[it].blocks.is_empty());
        found.extend(opening.chain(alone).filter(|&&it| self.is_withdrawing(it)));
        found.into_iter().copied().collect()
    }

    fn is_withdrawing(&self, label: usize) -> bool {
        let label = &self.document.labels[label];
        label.kind == LabelKind::Unticked || Words::of(&label.text).withdraws_as_label()
    }

    fn withdrawing_section(&self, heading: usize) -> Vec<Part> {
        let words = whole(&self.document.blocks[heading]);
        // A title of one word is the program's name, which may well be `todo`.
        let is_name = self.document.blocks[heading].kind == Kind::Heading { level: 1 }
            && heading == 0
            && words.count() == 1
            && !self.document.blocks[heading]
                .text
                .starts_with(char::is_uppercase);
        let mut found = self.remarks(heading + 1, |nth, words| {
            let speaks_for_all = words.points_ahead() || words.opens_with_this();
            nth == 0 && words.opens_with_status() || speaks_for_all && words.denies("")
        });
        if words.withdraws_as_label() && !is_name {
            found.push(Part::whole(heading, self.document));
        }
        found
    }

    fn text_after(&self, position: &Position) -> Vec<Part> {
        let Document { blocks, labels, .. } = self.document;
        let next = position.blocks.end;
        let starting = self.labels_at.get(&next).into_iter().flatten();
        let admonitions = starting.filter(|&&it| labels[it].kind == LabelKind::Admonition);
        let mut reach = next + 1;
        for &index in admonitions {
            let label = &labels[index];
            if self.is_withdrawing(index) || Words::of(&label.text).opens_with_warning() {
                let warned = label.blocks.clone();
                return warned.map(|it| Part::whole(it, self.document)).collect();
            }
            reach = reach.max(label.blocks.end);
        }
        let Some(first) = blocks.get(next).filter(|block| is_prose(block)) else {
            return Vec::new();
        };
        // "Planned:" speaks of the list that it leads into, and "Except:" of both.
        let leads = first.text.ends_with([':', '：']);
        if whole(first).opens_with_warning() {
            let body = next + 1..blocks.len().min(next + 2);
            let body = body.filter(|&at| whole(first).count() <= 2 && is_prose(&blocks[at]));
            let warned = [next].into_iter().chain(body);
            return warned.map(|it| Part::whole(it, self.document)).collect();
        }
        if whole(first).count() == 1 {
            reach = reach.max(next + 2);
        }
        let mut found = Vec::new();
        for block in next..reach {
            let mut is_near = true;
            found.extend(self.remarks(block, |_, words| {
                // "`--old` is deprecated" is about `--old`, and "Deprecated: use `sync`" is not.
                let is_status = words.opens_with_status()
                    && !(words.opens_with_code() && words.is_about_other(position.text));
                let withdraws = words.takes_exception()
                    || words.denies(position.text) && !words.points_ahead()
                    || !leads && is_status;
                let counts = is_near || words.points_back();
                is_near &= words.count() <= BRIEF;
                withdraws && counts
            }));
        }
        let items = (reach..blocks.len()).take_while(|&at| blocks[at].group == first.group);
        for item in items {
            found.extend(self.remarks(item, |nth, words| nth == 0 && words.takes_exception()));
        }
        found
    }

    /// The sentences of a paragraph or item that `withdraws` picks, given the place of each.
    fn remarks(&self, block: usize, mut withdraws: impl FnMut(usize, &Words) -> bool) -> Vec<Part> {
        let Some(text) = self.document.blocks.get(block).filter(|it| is_prose(it)) else {
            return Vec::new();
        };
        let mut sentences = self.extractor.sentences(text);
        sentences.truncate(SENTENCES);
        let words = Words::in_block(text, &sentences);
        let picked = (sentences.into_iter().zip(words).enumerate())
            .filter(|(nth, (_, words))| withdraws(*nth, words));
        picked
            .map(|(_, (range, _))| Part { block, range })
            .collect()
    }

    /// Whether a paragraph or item stands just before `block`, on which it may be a remark.
    fn follows_text(&self, block: usize) -> bool {
        let opens_admonition = self.labels_at.contains_key(&block);
        !opens_admonition && block > 0 && is_prose(&self.document.blocks[block - 1])
    }

    fn ends_sentence(&self, block: usize) -> bool {
        self.document.blocks[block].text.ends_with(['.', '。'])
    }
}

fn is_prose(block: &Block) -> bool {
    matches!(block.kind, Kind::Paragraph | Kind::Item)
}

/// Whether a block is a short paragraph that is all in bold.
fn serves_as_heading(block: &Block) -> bool {
    let is_all = |(style, range): &(Style, Range<usize>)| {
        *style == Style::Strong && range.start == 0 && range.end + 1 >= block.text.len()
    };
    block.kind == Kind::Paragraph
        && block.styles.iter().any(is_all)
        && whole(block).count() <= BRIEF
}

fn whole(block: &Block) -> Words {
    let all = 0..block.text.len();
    Words::in_block(block, std::slice::from_ref(&all)).remove(0)
}
