//! The three rules that say which of the text left over has to be accounted for.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::cover::Cover;
use super::{Accounting, Rule, Unclaimed};
use crate::doc::{Block, Document, Kind};
use crate::extract::{self, Part, Unit};

pub struct Rules<'a> {
    document: &'a Document,
    accounting: Accounting,
    /// For each paragraph, list or table that has one, the id of its first bound claim.
    bound: HashMap<usize, &'a str>,
    /// The first block of each footnote that is among those.
    notes: HashSet<usize>,
    /// For each block, its parts that are of a promise, and whether each is more than a label.
    promises: HashMap<usize, Vec<(&'a Part, bool)>>,
}

impl<'a> Rules<'a> {
    pub fn new(document: &'a Document, accounting: Accounting, promises: &'a [Unit]) -> Self {
        let mut by_block: HashMap<_, Vec<_>> = HashMap::new();
        for unit in promises {
            let longest = unit.parts.iter().max_by_key(|part| part.range.len());
            for part in &unit.parts {
                let parts = by_block.entry(part.block).or_default();
                let says_much = part.text(document).split(' ').nth(3).is_some();
                parts.push((part, says_much || Some(part) == longest));
            }
        }
        Self {
            document,
            accounting,
            bound: HashMap::new(),
            notes: HashSet::new(),
            promises: by_block,
        }
    }

    /// Notes that a bound claim stands here, so that what is beside it, or in a footnote to that, is
    /// asked for.
    pub fn bind(&mut self, part: &Part, id: &'a str) {
        let Document {
            blocks, footnotes, ..
        } = self.document;
        let mut groups = vec![blocks[part.block].group];
        while let Some(group) = groups.pop() {
            if let Entry::Vacant(unbound) = self.bound.entry(group) {
                unbound.insert(id);
                let notes = footnotes.get(&group).into_iter().flatten();
                let new = notes.filter(|note| self.notes.insert(note.start));
                groups.extend(
                    new.flat_map(|note| &blocks[note.clone()])
                        .map(|it| it.group),
                );
            }
        }
    }

    /// The rule that asks for all of a block. Text beside a claim needs a person, so it is first.
    fn rule_for(&self, block: &Block) -> Option<Rule> {
        let beside = self.bound.get(&block.group);
        let strict =
            self.accounting == Accounting::Strict && !matches!(block.kind, Kind::Heading { .. });
        (beside.map(|&id| Rule::Beside(id.to_owned()))).or(strict.then_some(Rule::Strict))
    }

    /// `part` as a finding, if some rule asks for it.
    pub fn ask(&self, part: &Part) -> Option<Unclaimed> {
        if self.accounting == Accounting::Off {
            return None;
        }
        let promises = self.promises.get(&part.block).map_or(&[][..], |p| p);
        let next = promises.partition_point(|(promise, _)| promise.range.end <= part.range.start);
        let promise = (promises.get(next)).filter(|(p, _)| p.range.start < part.range.end);
        let rule = self.rule_for(&self.document.blocks[part.block]);
        let rule = rule.or(promise.map(|_| Rule::Promise))?;
        let span = part.span(self.document);
        Some(Unclaimed {
            doc: self.document.name.clone(),
            line: self.document.line(span.start),
            text: part.text(self.document).to_owned(),
            span,
            rule,
            promise: promise.is_some_and(|(_, is_main)| *is_main),
        })
    }

    pub fn unclaimed(&self, cover: &Cover) -> Vec<Unclaimed> {
        if self.accounting == Accounting::Off {
            return Vec::new();
        }
        let left = pieces(self.document).flat_map(|piece| cover.left_in(&piece));
        left.filter_map(|part| self.ask(&part)).collect()
    }
}

/// Every sentence of a document, and every heading and cell whole.
pub fn pieces(document: &Document) -> impl Iterator<Item = Part> {
    (document.blocks.iter().enumerate()).flat_map(|(index, block)| {
        let ranges = match block.kind {
            Kind::Heading { .. } | Kind::Header { .. } | Kind::Cell { .. } => {
                std::iter::once(0..block.text.len()).collect()
            }
            _ => extract::sentences(block),
        };
        ranges.into_iter().map(move |range| Part {
            block: index,
            range,
        })
    })
}
