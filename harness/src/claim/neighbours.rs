//! Which bound claims each piece of text bears on: by standing beside them, or by withdrawing them.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use indexmap::{IndexMap, IndexSet};

use super::context::{Context, Position};
use super::standing::Standing;
use super::{Claim, Policy, Rule};
use crate::doc::Document;
use crate::extract::Part;

/// Where claims stand together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Home {
    /// A paragraph, list or table, by its [`crate::doc::Block::group`].
    Group(usize),
    /// A code block, by its offset in the source.
    Code(usize),
}

/// Text in one block that withdraws claims, and the first of them in each home.
type Withdrawals<'a> = IndexMap<Range<usize>, IndexMap<Home, &'a str>>;

pub struct Neighbours<'a> {
    document: &'a Document,
    homes: HashMap<&'a str, HashSet<Home>>,
    /// For each group that holds a bound claim or is a footnote to one: its home and first claim.
    beside: HashMap<usize, (Home, &'a str)>,
    /// The first block of each footnote that is among those.
    notes: HashSet<usize>,
    withdrawals: HashMap<usize, Withdrawals<'a>>,
    /// Each of [`Document::labels`] that withdraws a claim, with that claim's id.
    pub labels: IndexSet<(usize, &'a str)>,
}

impl<'a> Neighbours<'a> {
    pub fn new(document: &'a Document, standings: &[Standing<'a>], policy: &Policy) -> Self {
        let mut neighbours = Self {
            document,
            homes: HashMap::new(),
            beside: HashMap::new(),
            notes: HashSet::new(),
            withdrawals: HashMap::new(),
            labels: IndexSet::new(),
        };
        let bound = Vec::from_iter(standings.iter().filter(|it| it.claim.backing.is_bound()));
        for standing in &bound {
            for part in standing.parts() {
                neighbours.add(document.blocks[part.block].group, &standing.claim.id);
            }
        }
        if policy.rules.reads_context() && !bound.is_empty() {
            neighbours.read_context(&bound, &Context::new(document, policy.extractor));
        }
        neighbours
    }

    fn add(&mut self, group: usize, id: &'a str) {
        let home = Home::Group(group);
        self.homes.entry(id).or_default().insert(home);
        let mut groups = vec![group];
        while let Some(group) = groups.pop() {
            if self.beside.contains_key(&group) {
                continue;
            }
            self.beside.insert(group, (home, id));
            let notes = self.document.footnotes.get(&group).into_iter().flatten();
            let new = notes.filter(|note| self.notes.insert(note.start));
            let blocks = new.flat_map(|note| &self.document.blocks[note.clone()]);
            groups.extend(blocks.map(|block| block.group));
        }
    }

    fn read_context(&mut self, bound: &[&Standing<'a>], context: &Context) {
        let blocks = &self.document.blocks;
        let mut extents = HashMap::<usize, Range<usize>>::new();
        for (index, block) in blocks.iter().enumerate() {
            extents.entry(block.group).or_insert(index..index).end = index + 1;
        }
        // All the claims of a long list have the same text around them.
        let mut read = HashSet::new();
        for standing in bound {
            let claim: &Claim = standing.claim;
            let found = standing.occurrences.iter().map(|it| {
                let start = it.spans.first().map_or(0, |span| span.start);
                (&it.parts, start, it.section, &it.text)
            });
            // New wording is read in its context too, so that accepting it uncovers nothing more.
            let reworded = standing.became.iter().filter_map(|it| {
                let section = blocks[it.parts.first()?.block].section;
                Some((&it.parts, it.span.start, section, &it.text))
            });
            for (parts, start, section, text) in found.chain(reworded) {
                let (home, around) = match parts.first() {
                    Some(part) => {
                        let group = blocks[part.block].group;
                        (Home::Group(group), extents[&group].clone())
                    }
                    None => {
                        let next = blocks.partition_point(|it| it.whole_span().start < start);
                        (Home::Code(start), next..next)
                    }
                };
                self.homes.entry(&claim.id).or_default().insert(home);
                let position = Position {
                    section,
                    blocks: around,
                    text,
                };
                let mut holders = Vec::from_iter(parts.iter().map(|it| Some(it.block)));
                holders.extend(parts.is_empty().then_some(None));
                let labels = holders.iter().flat_map(|&it| context.labels(&position, it));
                self.labels.extend(labels.map(|label| (label, &*claim.id)));
                let is_first = read.insert((home, &claim.under));
                if is_first || position.blocks.len() == 1 {
                    for part in context.text(&position) {
                        self.withdraw(part, home, claim);
                    }
                }
            }
        }
    }

    /// Notes that `part` withdraws `claim`, unless it is a heading that the claim names.
    fn withdraw(&mut self, part: Part, home: Home, claim: &'a Claim) {
        let text = part.text(self.document);
        let is_named = |under: &String| under == text || under.split(" > ").any(|it| it == text);
        if !claim.under.as_ref().is_some_and(is_named) {
            let in_block = self.withdrawals.entry(part.block).or_default();
            let claims = in_block.entry(part.range).or_default();
            claims.entry(home).or_insert(&claim.id);
        }
    }

    /// The claims that `part` withdraws: the first in each home.
    pub fn withdrawn_by(&self, part: &Part) -> Vec<(Home, &'a str)> {
        let in_block = self.withdrawals.get(&part.block).into_iter().flatten();
        let overlapping = in_block
            .filter(|(range, _)| range.start < part.range.end && part.range.start < range.end);
        let claims = overlapping.flat_map(|(_, claims)| claims);
        claims.map(|(home, id)| (*home, *id)).collect()
    }

    /// The first bound claim in the paragraph, list or table of `part`.
    pub fn beside(&self, part: &Part) -> Option<(Home, &'a str)> {
        let group = self.document.blocks[part.block].group;
        self.beside.get(&group).copied()
    }

    /// The claims that `part` bears on in either way: the first in each home.
    pub fn claims(&self, part: &Part) -> Vec<(Home, &'a str)> {
        let mut claims = self.withdrawn_by(part);
        claims.extend(self.beside(part));
        claims
    }

    /// The rule by which a bound claim asks for `part`, if one does.
    pub fn rule(&self, part: &Part) -> Option<Rule> {
        let withdrawn = self.withdrawn_by(part).into_iter().next();
        let withdraws = withdrawn.map(|(_, id)| Rule::Withdraws(id.to_owned()));
        withdraws.or_else(|| Some(Rule::Beside(self.beside(part)?.1.to_owned())))
    }

    /// Where the bound claim of this id stands.
    pub fn homes(&self, id: &str) -> impl Iterator<Item = Home> {
        self.homes.get(id).into_iter().flatten().copied()
    }
}
