//! Finds every occurrence of what claims point at: text, tables and code blocks.

use std::cell::OnceCell;
use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::code::{code_by, first_command, opening_with, runnable_text};
use super::pattern::Match;
use super::rows::{Row, RowIndex};
use super::search::search;
use super::tables::{caption, drop_twins, tabled, tables_by_header};
use super::words::{fold, is_edge};
use super::{Case, Claim, Found, Pattern, Quote, Rows, Target, variable};
use crate::doc::{Document, Kind, Span};
use crate::extract::Part;
use crate::rules::Rules;

/// One place where a target stands.
#[derive(Debug)]
pub struct Occurrence {
    pub line: usize,
    pub section: Option<usize>,
    /// The block that introduces its table or list, which `under` may name like a heading.
    pub caption: Option<usize>,
    pub text: String,
    /// The text that it accounts for.
    pub parts: Vec<Part>,
    /// The text that reaches canaries as values, and the headers by which they are found.
    pub values: Vec<Part>,
    pub spans: Vec<Span>,
    pub cases: Vec<Case>,
    /// Why a table that has the headers cannot be run.
    pub defect: Option<String>,
}

/// The occurrences of some targets in one document. Equal targets are looked for once.
pub struct Located<'a> {
    pub document: &'a Document,
    /// Empty under rules by which a row is only its cells.
    pub rows: RowIndex<'a>,
    targets: IndexSet<&'a Target>,
    occurrences: Vec<Vec<Occurrence>>,
    /// For each target, which of its occurrences stand under a heading of each text.
    by_heading: Vec<OnceCell<HashMap<&'a str, Vec<usize>>>>,
}

impl<'a> Located<'a> {
    pub fn new(
        targets: impl IntoIterator<Item = &'a Target>,
        document: &'a Document,
        rules: Rules,
    ) -> Self {
        let targets: IndexSet<_> = targets.into_iter().collect();
        let quotes = targets.iter().filter_map(|target| match target {
            Target::Quote(quote) => Some(quote),
            _ => None,
        });
        let rows = if rules.ties_text_to_place() {
            RowIndex::new(document)
        } else {
            RowIndex::default()
        };
        let mut matches = search(&quotes.collect::<Vec<_>>(), document).into_iter();
        let (examples, blocks, tables) = (OnceCell::new(), OnceCell::new(), OnceCell::new());
        let snippets = OnceCell::new();
        let find = |target: &&Target| match target {
            Target::Quote(quote) => {
                let mut hits = matches.next().unwrap_or_default();
                if rules.matches_code_spans_whole() {
                    hits.retain(|(at, hit)| !quote.cuts_code(&document.blocks[*at], &hit.range));
                }
                let hits = hits.into_iter();
                let hits = hits.map(|(block, hit)| quoted(quote, block, hit, document));
                let whole = rows.matches(quote, document).into_iter();
                hits.chain(whole.map(|(row, hit)| whole_row(quote, row, &hit, document)))
                    .collect()
            }
            Target::Table(table) => {
                let index = tables.get_or_init(|| tables_by_header(document));
                let holders = table.headers().map(|h| index.get(h).map_or(&[][..], |t| t));
                let rarest = holders.min_by_key(|tables| tables.len()).unwrap_or(&[]);
                let read = |&at: &usize| tabled(table, &document.tables[at], document);
                let mut found = rarest.iter().filter_map(read).collect();
                if matches!(table.rows, Rows::Only(_)) {
                    drop_twins(&mut found);
                }
                found
            }
            Target::Example(command) => {
                let index = examples.get_or_init(|| code_by(first_command, document));
                let found = opening_with(command, index, document, |opening| opening == command);
                if !found.is_empty() {
                    return found;
                }
                let index = snippets.get_or_init(|| code_by(runnable_text, document));
                opening_with(command, index, document, |body| {
                    is_edge(body, command.len())
                })
            }
            Target::Block(words) => {
                let index = blocks.get_or_init(|| code_by(|code| Some(fold(&code.body)), document));
                opening_with(words, index, document, |body| is_edge(body, words.len()))
            }
        };
        let occurrences = targets.iter().map(find).collect();
        Self {
            document,
            rows,
            occurrences,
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
                for heading in occurrence.path(self.document) {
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
        let inside = |found: &&Occurrence| is_on_path(under, &found.path(self.document));
        candidates.filter(inside).collect()
    }
}

impl Occurrence {
    /// The headings over it, outermost first, and then its caption.
    fn path<'a>(&self, document: &'a Document) -> Vec<&'a str> {
        let mut path = document.heading_path(self.section);
        path.extend(self.caption.map(|block| &*document.blocks[block].text));
        path
    }
}

/// Whether a section lies under a heading, or under each heading of a path such as `A > B`.
pub fn is_under(under: &str, section: Option<usize>, document: &Document) -> bool {
    is_on_path(under, &document.heading_path(section))
}

fn is_on_path(under: &str, path: &[&str]) -> bool {
    let mut outward = path.iter();
    path.contains(&under) || (under.split(" > ")).all(|wanted| outward.any(|h| *h == wanted))
}

impl Found {
    /// `None` if the occurrences ask for no run at all.
    pub(super) fn of(occurrences: &[&Occurrence], document: &Document) -> Option<Self> {
        let first = occurrences.first()?;
        let cases: Vec<_> = occurrences.iter().flat_map(|o| o.cases.clone()).collect();
        (!cases.is_empty()).then(|| Self {
            line: first.line,
            text: first.text.clone(),
            section: first.section,
            option: (first.parts.first()).and_then(|part| option_over(part.block, document)),
            spans: occurrences.iter().flat_map(|o| o.spans.clone()).collect(),
            cases,
        })
    }
}

/// The terms of the entry that `block` describes, if they name an option, as `-k, --keep N` does.
fn option_over(block: usize, document: &Document) -> Option<String> {
    let term = document.blocks[block].lead_in?;
    let entries = &document.entries;
    let entry = entries[..entries.partition_point(|it| it.terms.start <= term)].last()?;
    if !entry.terms.contains(&term) {
        return None;
    }
    let terms = document.blocks[entry.terms.clone()]
        .iter()
        .map(|it| &*it.text);
    Some(Vec::from_iter(terms).join(", ")).filter(|names| names.starts_with('-'))
}

/// Every occurrence of each claim's target, whatever its `occurs` and `under` say.
pub fn locate(claims: &[&Claim], document: &Document, rules: Rules) -> Vec<Option<Found>> {
    let located = Located::new(claims.iter().map(|claim| &claim.target), document, rules);
    let found =
        |claim: &&Claim| Found::of(&Vec::from_iter(located.anywhere(&claim.target)), document);
    claims.iter().map(found).collect()
}

/// How often each normalised text occurs.
pub fn count(texts: &[&str], document: &Document, rules: Rules) -> Vec<usize> {
    let target = |text: &&str| Target::Quote(Quote::Text(Pattern::literal(*text)));
    count_targets(&Vec::from_iter(texts.iter().map(target)), document, rules)
}

/// How often each target occurs.
pub fn count_targets(targets: &[Target], document: &Document, rules: Rules) -> Vec<usize> {
    let located = Located::new(targets, document, rules);
    targets
        .iter()
        .map(|it| located.anywhere(it).len())
        .collect()
}

fn quoted(quote: &Quote, block: usize, hit: Match, document: &Document) -> Occurrence {
    let values = named_values(quote, &hit, &document.blocks[block].text);
    let part = |range| Part { block, range };
    let found = part(hit.range);
    let text = found.text(document).to_owned();
    Occurrence {
        values: hit.values.into_iter().map(part).collect(),
        ..of_parts(vec![found], text, values, document)
    }
}

fn whole_row(quote: &Quote, row: &Row, hit: &Match, document: &Document) -> Occurrence {
    let values = named_values(quote, hit, &row.text);
    of_parts(row.parts(document), row.text.clone(), values, document)
}

fn named_values(quote: &Quote, hit: &Match, text: &str) -> IndexMap<String, String> {
    let Quote::Text(pattern) = quote else {
        return IndexMap::new();
    };
    let named = pattern.hole_names().zip(hit.values.iter().cloned());
    named
        .map(|(name, at)| (variable(name), text[at].to_owned()))
        .collect()
}

fn of_parts(
    parts: Vec<Part>,
    text: String,
    values: IndexMap<String, String>,
    document: &Document,
) -> Occurrence {
    let spans = Vec::from_iter(parts.iter().map(|part| part.span(document)));
    let (line, block) = (
        document.line(spans[0].start),
        &document.blocks[parts[0].block],
    );
    Occurrence {
        line,
        section: block.section,
        caption: match block.kind {
            Kind::Cell { table, .. } => caption(&document.tables[table], document),
            _ => block.lead_in,
        },
        text,
        parts,
        values: Vec::new(),
        spans,
        cases: vec![Case {
            line,
            values,
            code_block: None,
            cells: Vec::new(),
        }],
        defect: None,
    }
}
