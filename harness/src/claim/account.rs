//! The rules that say which of the text left over has to be accounted for.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;

use super::code::first_command;
use super::cover::Cover;
use super::neighbours::Neighbours;
use super::pinned::Pinned;
use super::rows::{Row, RowIndex};
use super::{Accounting, Draft, Policy, Rule, Unclaimed};
use crate::doc::{Document, Kind, Label, LabelKind, Span};
use crate::extract::{Extractor, Part};

/// Turns text that nothing covers into findings.
pub struct Accountant<'a> {
    document: &'a Document,
    policy: &'a Policy<'a>,
    neighbours: &'a Neighbours<'a>,
    /// For each block, its parts that are of a promise, and whether each is more than a label.
    promises: HashMap<usize, Vec<(&'a Part, bool)>>,
}

impl<'a> Accountant<'a> {
    pub fn new(document: &'a Document, policy: &'a Policy, neighbours: &'a Neighbours) -> Self {
        let mut promises: HashMap<_, Vec<_>> = HashMap::new();
        for unit in policy.promises {
            let longest = unit.parts.iter().max_by_key(|part| part.range.len());
            for part in &unit.parts {
                let says_much = part.text(document).split(' ').nth(3).is_some();
                let parts = promises.entry(part.block).or_default();
                parts.push((part, says_much || Some(part) == longest));
            }
        }
        Self {
            document,
            policy,
            neighbours,
            promises,
        }
    }

    /// `None` if `part` is of no promise. Otherwise whether it is the promise itself, which a short
    /// cell such as "yes" is not.
    fn promise_in(&self, part: &Part) -> Option<bool> {
        let promises = self.promises.get(&part.block)?;
        let next = promises.partition_point(|(promise, _)| promise.range.end <= part.range.start);
        let (promise, is_main) = promises.get(next)?;
        (promise.range.start < part.range.end).then_some(*is_main)
    }

    /// The rule that asks for `part`. Text that bears on a claim needs a person, so that is first.
    fn rule(&self, part: &Part) -> Option<Rule> {
        let is_heading = matches!(self.document.blocks[part.block].kind, Kind::Heading { .. });
        let is_strict = self.policy.accounting == Accounting::Strict && !is_heading;
        let rule = self.neighbours.rule(part);
        rule.or(is_strict.then_some(Rule::Strict))
            .or_else(|| self.promise_in(part).map(|_| Rule::Promise))
    }

    fn finding(&self, text: &str, span: Span, rule: Rule, draft: Draft) -> Unclaimed {
        Unclaimed {
            doc: self.document.name.clone(),
            line: self.document.line(span.start),
            text: text.to_owned(),
            span,
            rule,
            draft,
            replaces: None,
        }
    }

    fn draft(&self, part: &Part, is_promise: bool) -> Draft {
        if is_promise {
            return Draft::Promise;
        }
        let mut claims = self.neighbours.claims(part);
        claims.retain(|_| self.policy.rules.ties_text_to_place());
        let beside: IndexSet<_> = claims.into_iter().map(|(_, id)| id.to_owned()).collect();
        Draft::Prose(beside.into_iter().collect())
    }

    /// `part` as a finding, if some rule asks for it.
    pub fn ask(&self, part: &Part) -> Option<Unclaimed> {
        let rule = self.rule(part)?;
        let draft = self.draft(part, self.promise_in(part) == Some(true));
        Some(self.finding(
            part.text(self.document),
            part.span(self.document),
            rule,
            draft,
        ))
    }

    /// The text that `cover` leaves and a rule asks for. One of `rows` is asked for whole.
    pub fn text(&self, cover: &Cover, rows: &RowIndex) -> Vec<Unclaimed> {
        let is_open = |part: &Part| !cover.left_in(part).is_empty();
        let mut found = Vec::new();
        let mut header = None;
        for row in &rows.rows {
            let parts = row.parts(self.document);
            let mut open = parts.iter().filter(|part| is_open(part));
            let rule = open.clone().find_map(|part| self.rule(part));
            if row.is_header {
                header = (rule.is_none() && open.next().is_some()).then_some(row);
            }
            let Some(rule) = rule else { continue };
            // The headers give the cells their meaning, so they are recorded with the first row.
            let header = header.take_if(|it| self.policy.is_recording && it.table == row.table);
            found.extend(header.map(|header| self.row(header, rule.clone())));
            found.push(self.row(row, rule));
        }
        let in_rows: HashSet<usize> = rows.rows.iter().flat_map(|it| it.cells).copied().collect();
        let pieces = pieces(self.document, self.policy.extractor);
        let pieces = pieces.filter(|piece| !in_rows.contains(&piece.block));
        let left = pieces.flat_map(|piece| cover.left_in(&piece));
        found.extend(left.filter_map(|part| self.ask(&part)));
        found
    }

    fn row(&self, row: &Row, rule: Rule) -> Unclaimed {
        let first = &row.parts(self.document)[0];
        let draft = self.draft(first, self.promise_in(first).is_some());
        self.finding(&row.text, row.span(self.document), rule, draft)
    }

    /// The finding for a row or item that no entry records. `cover` tells the promises in it.
    pub fn pinned(&self, pinned: &Pinned, cover: &Cover) -> Unclaimed {
        let pieces = pinned.parts.iter();
        let pieces =
            pieces.flat_map(|it| pieces_of(it.block, self.document, self.policy.extractor));
        let left = pieces.flat_map(|piece| cover.left_in(&piece));
        let promises = left.filter(|part| self.promise_in(part) == Some(true));
        let draft = Draft::Pinned {
            text: pinned.recorded.clone(),
            beside: pinned.claim.to_owned(),
            item: pinned.item,
            promises: promises
                .map(|it| it.text(self.document).to_owned())
                .collect(),
        };
        let rule = match pinned.item {
            Some(number) => Rule::Item(pinned.claim.to_owned(), number),
            None => Rule::Row(pinned.claim.to_owned()),
        };
        let span = super::rows::span_of(&pinned.parts, self.document);
        self.finding(&pinned.text, span, rule, draft)
    }

    /// The finding for a label that withdraws the claim `id`.
    pub fn label(&self, label: &Label, id: &str) -> Unclaimed {
        let (rule, draft) = (Rule::Withdraws(id.into()), Draft::Prose(vec![id.into()]));
        self.finding(&label_text(label), label.span.clone(), rule, draft)
    }

    /// The console blocks that are asked for, other than those that start at the offsets `taken`.
    pub fn examples(&self, taken: &HashSet<usize>) -> Vec<Unclaimed> {
        let is_asked = self.policy.is_recording || self.policy.accounting == Accounting::Strict;
        if !is_asked || !self.policy.rules.records_console_blocks() {
            return Vec::new();
        }
        let free = self.document.code.iter();
        let free = free.filter(|code| !taken.contains(&code.span.start));
        let found = free.filter_map(|code| {
            let command = first_command(code).filter(|command| !command.is_empty())?;
            Some(self.finding(&command, code.span.clone(), Rule::Strict, Draft::Example))
        });
        found.collect()
    }
}

/// The words by which a `prose` entry records a label.
pub fn label_text(label: &Label) -> String {
    match label.kind {
        LabelKind::Unticked => "unticked box".to_owned(),
        LabelKind::Admonition | LabelKind::Badge => super::words::fold(&label.text),
    }
}

/// Every sentence of a document, and every heading and cell whole.
pub fn pieces(document: &Document, extractor: Extractor) -> impl Iterator<Item = Part> {
    (0..document.blocks.len()).flat_map(move |block| pieces_of(block, document, extractor))
}

pub fn pieces_of(block: usize, document: &Document, extractor: Extractor) -> Vec<Part> {
    match document.blocks[block].kind {
        Kind::Heading { .. } | Kind::Header { .. } | Kind::Cell { .. } => {
            vec![Part::whole(block, document)]
        }
        _ => {
            let sentences = extractor.sentences(&document.blocks[block]).into_iter();
            sentences.map(|range| Part { block, range }).collect()
        }
    }
}
