//! Finds every occurrence of what claims point at: text, tables and code blocks.

use std::cell::OnceCell;
use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::pattern::Match;
use super::search::search;
use super::words::{fold, is_edge};
use super::{Case, Claim, Found, Pattern, Quote, Rows, Table, Target, variable};
use crate::doc::{self, CodeBlock, Document, Span};
use crate::extract::Part;

/// One place where a target stands.
#[derive(Debug)]
pub struct Occurrence {
    pub line: usize,
    pub section: Option<usize>,
    pub text: String,
    /// The text that it accounts for.
    pub parts: Vec<Part>,
    pub spans: Vec<Span>,
    pub cases: Vec<Case>,
    /// Why a table that has the headers cannot be run.
    pub defect: Option<String>,
}

/// The occurrences of some targets in one document. Equal targets are looked for once.
pub struct Located<'a> {
    document: &'a Document,
    targets: IndexSet<&'a Target>,
    occurrences: Vec<Vec<Occurrence>>,
    /// For each target, which of its occurrences stand under a heading of each text.
    by_heading: Vec<OnceCell<HashMap<&'a str, Vec<usize>>>>,
}

impl<'a> Located<'a> {
    pub fn new(targets: impl IntoIterator<Item = &'a Target>, document: &'a Document) -> Self {
        let targets: IndexSet<_> = targets.into_iter().collect();
        let quotes = targets.iter().filter_map(|target| match target {
            Target::Quote(quote) => Some(quote),
            _ => None,
        });
        let mut matches = search(&quotes.collect::<Vec<_>>(), document).into_iter();
        let (examples, blocks, tables) = (OnceCell::new(), OnceCell::new(), OnceCell::new());
        let find = |target: &&Target| match target {
            Target::Quote(quote) => (matches.next().into_iter().flatten())
                .map(|(block, hit)| quoted(quote, block, hit, document))
                .collect(),
            Target::Table(table) => {
                let index = tables.get_or_init(|| tables_by_header(document));
                let holders = table.headers().map(|h| index.get(h).map_or(&[][..], |t| t));
                let rarest = holders.min_by_key(|tables| tables.len()).unwrap_or(&[]);
                let read = |&at: &usize| tabled(table, &document.tables[at], document);
                rarest.iter().filter_map(read).collect()
            }
            Target::Example(command) => {
                let index = examples.get_or_init(|| code_by(first_command, document));
                opening_with(command, index, document, |opening| opening == command)
            }
            Target::Block(words) => {
                let index = blocks.get_or_init(|| code_by(|code| Some(fold(&code.body)), document));
                opening_with(words, index, document, |body| is_edge(body, words.len()))
            }
        };
        Self {
            document,
            occurrences: targets.iter().map(find).collect(),
            by_heading: vec![OnceCell::new(); targets.len()],
            targets,
        }
    }

    pub fn anywhere(&self, target: &Target) -> &[Occurrence] {
        let index = self.targets.get_index_of(target);
        index.map_or(&[], |index| &self.occurrences[index])
    }

    /// The occurrences that count for a claim: all, or those under its heading.
    pub fn counted(&self, claim: &Claim) -> Vec<&Occurrence> {
        let all = self.anywhere(&claim.target);
        let (Some(under), Some(index)) = (&claim.under, self.targets.get_index_of(&claim.target))
        else {
            return all.iter().collect();
        };
        let by_heading = self.by_heading[index].get_or_init(|| {
            let mut by_heading: HashMap<_, Vec<_>> = HashMap::new();
            for (at, occurrence) in all.iter().enumerate() {
                for heading in self.document.heading_path(occurrence.section) {
                    by_heading.entry(heading).or_default().push(at);
                }
            }
            by_heading
        });
        let headings = under.split(" > ").chain([under.as_str()]);
        let below = headings.filter_map(|heading| by_heading.get(heading));
        let mut candidates: Vec<usize> = below.flatten().copied().collect();
        candidates.sort_unstable();
        candidates.dedup();
        let candidates = candidates.into_iter().map(|at| &all[at]);
        let inside = |found: &&Occurrence| is_under(under, found.section, self.document);
        candidates.filter(inside).collect()
    }
}

/// Whether a section lies under a heading, or under each heading of a path such as `A > B`.
pub fn is_under(under: &str, section: Option<usize>, document: &Document) -> bool {
    let path = document.heading_path(section);
    let mut outward = path.iter();
    path.contains(&under) || (under.split(" > ")).all(|wanted| outward.any(|h| *h == wanted))
}

impl Found {
    /// `None` if the occurrences ask for no run at all.
    pub(super) fn of(occurrences: &[&Occurrence]) -> Option<Self> {
        let first = occurrences.first()?;
        let cases: Vec<_> = occurrences.iter().flat_map(|o| o.cases.clone()).collect();
        (!cases.is_empty()).then(|| Self {
            line: first.line,
            text: first.text.clone(),
            spans: occurrences.iter().flat_map(|o| o.spans.clone()).collect(),
            cases,
        })
    }
}

/// Every occurrence of each claim's target, whatever its `occurs` and `under` say.
pub fn locate(claims: &[&Claim], document: &Document) -> Vec<Option<Found>> {
    let located = Located::new(claims.iter().map(|claim| &claim.target), document);
    let found = |claim: &&Claim| Found::of(&Vec::from_iter(located.anywhere(&claim.target)));
    claims.iter().map(found).collect()
}

/// How often each normalised text occurs.
pub fn count(texts: &[&str], document: &Document) -> Vec<usize> {
    let quote = |text: &&str| Quote::Text(Pattern::literal(*text));
    let quotes: Vec<_> = texts.iter().map(quote).collect();
    let matches = search(&Vec::from_iter(&quotes), document);
    matches.iter().map(Vec::len).collect()
}

fn quoted(quote: &Quote, block: usize, hit: Match, document: &Document) -> Occurrence {
    let text = &document.blocks[block].text;
    let values = match quote {
        Quote::Text(pattern) => (pattern.hole_names().zip(hit.values))
            .map(|(name, value)| (variable(name), text[value].to_owned()))
            .collect(),
        Quote::Digest(_) => IndexMap::new(),
    };
    let range = hit.range;
    let part = Part { block, range };
    let span = part.span(document);
    let line = document.line(span.start);
    Occurrence {
        line,
        section: document.blocks[block].section,
        text: part.text(document).to_owned(),
        parts: vec![part],
        spans: vec![span],
        cases: vec![Case {
            line,
            values,
            code_block: None,
        }],
        defect: None,
    }
}

fn tables_by_header(document: &Document) -> HashMap<&str, Vec<usize>> {
    let mut index: HashMap<_, Vec<usize>> = HashMap::new();
    for (at, table) in document.tables.iter().enumerate() {
        for &header in &table.headers {
            let holders = index.entry(&*document.blocks[header].text).or_default();
            if holders.last() != Some(&at) {
                holders.push(at);
            }
        }
    }
    index
}

/// A table read as a claim asks, if it has all of the claim's headers.
pub fn tabled(wanted: &Table, table: &doc::Table, document: &Document) -> Option<Occurrence> {
    let text = |&block: &usize| document.blocks[block].text.as_str();
    let headers: Vec<_> = table.headers.iter().map(text).collect();
    let column_of = |header| headers.iter().position(|other| *other == header);
    let columns: Vec<_> = wanted.headers().map(column_of).collect::<Option<_>>()?;
    let is_named = |row: &[usize], name: &String| row.iter().any(|cell| text(cell) == name);
    let rows = table.rows.iter().filter(|row| match &wanted.rows {
        Rows::Only(names) => names.iter().any(|name| is_named(row, name)),
        Rows::AllExcept(names) => !names.iter().any(|name| is_named(row, name)),
    });

    let whole = |block: usize| Part {
        block,
        range: 0..text(&block).len(),
    };
    let mut parts: Vec<_> = table.headers.iter().copied().map(whole).collect();
    let mut cases = Vec::new();
    for row in rows {
        let cells = columns.iter().map(|&column| row[column]);
        parts.extend(cells.clone().map(whole));
        let names = wanted.columns.iter().map(|(name, _)| variable(name));
        let shown = row.iter().find(|cell| !text(cell).is_empty());
        let start = shown.map_or(table.span.start, |&cell| whole(cell).span(document).start);
        cases.push(Case {
            line: document.line(start),
            values: names.zip(cells.map(|c| text(&c).to_owned())).collect(),
            code_block: None,
        });
    }
    parts.retain(|part| !part.range.is_empty());

    let is_twice = |header: &&str| headers.iter().filter(|h| *h == header).count() > 1;
    let lost_row = match &wanted.rows {
        Rows::Only(names) => (names.iter()).find(|n| !table.rows.iter().any(|r| is_named(r, n))),
        Rows::AllExcept(_) => None,
    };
    let defect = (wanted.headers().find(is_twice))
        .map(|header| format!("its table has two columns headed `{header}`"))
        .or(lost_row.map(|name| format!("its table has no row `{name}`")))
        .or(cases.is_empty().then(|| "its table has no rows".to_owned()));
    Some(Occurrence {
        line: document.line(table.span.start),
        section: table.section,
        text: headers.join(" | "),
        spans: parts.iter().map(|part| part.span(document)).collect(),
        parts,
        cases,
        defect,
    })
}

/// What an `example` claim has to say to mean this block.
pub fn first_command(code: &CodeBlock) -> Option<String> {
    let commands = code.is_console().then(|| doc::console(&code.body))?;
    commands.first().map(|command| command_key(&command.script))
}

/// A command's first line, its continuation lines joined to it.
pub fn command_key(script: &str) -> String {
    let joined = script.trim().replace("\\\n", " ");
    fold(joined.lines().next().unwrap_or_default())
}

/// The code blocks that have an opening, sorted by it.
fn code_by(opening: fn(&CodeBlock) -> Option<String>, document: &Document) -> Vec<(String, usize)> {
    let blocks = document.code.iter().enumerate();
    let mut index = Vec::from_iter(blocks.filter_map(|(at, code)| Some((opening(code)?, at))));
    index.sort();
    index
}

fn opening_with(
    words: &str,
    index: &[(String, usize)],
    document: &Document,
    fits: impl Fn(&str) -> bool,
) -> Vec<Occurrence> {
    let from = index.partition_point(|(opening, _)| opening.as_str() < words);
    let mut blocks: Vec<_> = (index[from..].iter())
        .take_while(|(opening, _)| opening.starts_with(words))
        .filter_map(|(opening, at)| fits(opening).then_some(*at))
        .collect();
    blocks.sort_unstable();
    let occurrence = |at: usize| {
        let code = &document.code[at];
        Occurrence {
            line: code.line,
            section: code.section,
            text: code.body.trim_end().to_owned(),
            parts: Vec::new(),
            spans: vec![code.span.clone()],
            cases: vec![Case {
                line: code.line,
                values: IndexMap::new(),
                code_block: Some(at),
            }],
            defect: None,
        }
    };
    blocks.into_iter().map(occurrence).collect()
}
