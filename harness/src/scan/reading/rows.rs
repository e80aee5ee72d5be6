//! Reads the options that a document lists: in items, entries, headings, tables and a synopsis.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use super::command::subject_named;
use super::{List, Reading, Row};
use crate::doc::{Block, Kind, Span, Style, Table};
use crate::scan::help::is_command_word;
use crate::scan::wording::{self, Words};
use crate::scan::{defaults, flag};

/// How many blocks after an option's name are taken for its description.
const LONGEST_DESCRIPTION: usize = 6;
/// The words of a header that says what a column holds, and not whose it is.
const PLAIN_HEADERS: &str = "option|options|flag|flags|switch|switches|argument|arguments|arg|args|\
    parameter|parameters|param|name|long|short|form|alias|aliases|shorthand|cli|command|line|s|or";

impl<'a> Reading<'a> {
    /// Gives, for each block, how many bytes at its start were read as the names of a row.
    pub(super) fn read_rows(&mut self) -> Vec<usize> {
        let blocks = &self.document.blocks;
        let mut taken = vec![0; blocks.len()];
        let mut lists = HashMap::<(Option<usize>, Discriminant<Kind>), usize>::new();
        for (nth, block) in blocks.iter().enumerate() {
            if matches!(block.kind, Kind::Cell { .. } | Kind::Header { .. }) {
                continue;
            }
            let (rows, length) = self.synopsis(block).unwrap_or_else(|| self.row_at(nth));
            let subcommand = self.subcommand(block);
            if rows.is_empty() && subcommand.is_none() {
                continue;
            }
            taken[nth] = length;
            let key = (block.section, discriminant(&block.kind));
            let list = *lists.entry(key).or_insert(self.lists.len());
            if list == self.lists.len() {
                self.lists.push(List {
                    section: block.section,
                    lead_in: self.text_before(block.whole_span().start, block.section),
                    ..List::default()
                });
            }
            self.lists[list].rows.extend(rows);
            self.lists[list].subcommands.extend(subcommand);
        }
        for table in &self.document.tables {
            self.read_table(table, &mut taken);
        }
        taken
    }

    /// The subcommand that a block names: a heading such as `tool add`, or one of the headings
    /// or marked words under "Commands".
    fn subcommand(&self, block: &Block) -> Option<(String, Span)> {
        let is_heading = matches!(block.kind, Kind::Heading { .. });
        let opening = block
            .styles
            .iter()
            .find(|(style, span)| span.start == 0 && matches!(style, Style::Code | Style::Strong));
        let text = opening
            .map(|(_, span)| &block.text[span.clone()])
            .or(is_heading.then_some(&*block.text))?;
        let words = Vec::from_iter(text.split(' ').take_while(|it| is_command_word(it)));
        let is_named = self.subjects.iter().any(|it| Some(&&**it) == words.first());
        let is_listed = || {
            let heading = Words::of(&self.document.blocks[block.section?].text);
            Some(heading.has("commands|subcommands") && block.kind != Kind::Paragraph)
        };
        let is_plain = !words
            .iter()
            .any(|it| wording::is_function_word(it) || flag::is_placeholder(it));
        let is_one = if is_named {
            is_heading && words.len() > 1
        } else {
            !words.is_empty() && is_listed()?
        };
        let name = words.join(" ");
        (is_one && is_plain).then(|| (name.clone(), block.span(0..name.len())))
    }

    /// A row for each flag of a paragraph such as `tool [-v] [--out FILE]`.
    fn synopsis(&self, block: &Block) -> Option<(Vec<Row>, usize)> {
        let heading = &self.document.blocks[block.section?].text;
        let (name, rest) = block.text.split_once(' ')?;
        subject_named(name, self.subjects)?;
        let is_synopsis = heading.eq_ignore_ascii_case("synopsis") || rest.starts_with(['[', '{']);
        let rows = flag::all(&block.text).into_iter().map(|flag| Row {
            flags: vec![placed(block, flag)],
            description: String::new(),
            default: None,
        });
        is_synopsis.then(|| (rows.collect(), block.text.len()))
    }

    /// The row that the block at `nth` opens, if it starts with a flag.
    fn row_at(&self, nth: usize) -> (Vec<Row>, usize) {
        let blocks = &self.document.blocks;
        let block = &blocks[nth];
        let flags = flag::leading(&block.text);
        let Some(end) = flags.last().map(|it| it.span.end) else {
            return (Vec::new(), 0);
        };
        let rest = &block.text[end..];
        let is_heading = matches!(block.kind, Kind::Heading { .. });
        let is_only_names = is_heading || rest.split_whitespace().count() < 3;
        // "`--force` skips the question" is a sentence like any other.
        let is_sentence = block.kind == Kind::Paragraph
            && !is_only_names
            && rest.trim_start().starts_with(char::is_lowercase)
            && flags.len() == 1
            && !rest
                .split_whitespace()
                .nth(1)
                .is_some_and(|it| it.starts_with(char::is_uppercase));
        if is_sentence {
            return (Vec::new(), 0);
        }
        let section = if is_heading { Some(nth) } else { block.section };
        let describes = |next: &&Block| {
            (is_only_names || next.lead_in == Some(nth))
                && next.section == section
                && matches!(next.kind, Kind::Paragraph | Kind::Item)
                && flag::leading(&next.text).is_empty()
        };
        let below = blocks[nth + 1..].iter().take(LONGEST_DESCRIPTION);
        let below = Vec::from_iter(below.take_while(describes));
        // Only what is surely a part of the row can state its default.
        let is_inside =
            |(at, it): &(usize, &&Block)| *at == 0 || is_heading || it.lead_in == Some(nth);
        let inside = below
            .iter()
            .enumerate()
            .filter(is_inside)
            .map(|(_, it)| &*it.text);
        let mut stated = std::iter::once(rest)
            .chain(inside)
            .filter_map(defaults::documented);
        let row = Row {
            default: stated.next().filter(|first| stated.all(|it| it == *first)),
            description: below
                .iter()
                .fold(rest.to_owned(), |all, it| all + " " + &it.text),
            flags: flags.into_iter().map(|it| placed(block, it)).collect(),
        };
        (vec![row], end)
    }

    /// Each column of flags is a list of its own, since a table may compare programs or versions.
    fn read_table(&mut self, table: &Table, taken: &mut [usize]) {
        let blocks = &self.document.blocks;
        let headers = Vec::from_iter(table.headers.iter().map(|it| Words::of(&blocks[*it].text)));
        let defaults = headers.iter().position(|it| it.has("default|defaults"));
        let has_long_flags = |column: usize| {
            let rows = table
                .rows
                .iter()
                .filter(|cells| blocks[cells[column]].text.starts_with("--"));
            3 * rows.count() >= table.rows.len()
        };
        let new_list = |reading: &Self| List {
            section: table.section,
            lead_in: reading.text_before(table.span.start, table.section),
            ..List::default()
        };
        for (column, header) in headers.iter().enumerate() {
            let mut list = new_list(self);
            let lists_commands =
                header.has("command|commands|subcommand|subcommands") && column == 0;
            for cells in &table.rows {
                let cell = &blocks[cells[column]];
                let flags = flag::leading(&cell.text);
                let Some(last) = flags.last() else {
                    let words = cell.text.split(' ').take_while(|it| is_command_word(it));
                    let name = Vec::from_iter(words).join(" ");
                    if lists_commands && !name.is_empty() {
                        list.subcommands
                            .push((name.clone(), cell.span(0..name.len())));
                    }
                    continue;
                };
                taken[cells[column]] = last.span.end;
                let texts = Vec::from_iter(cells.iter().map(|it| &*blocks[*it].text));
                let is_first = texts[..column].iter().all(|it| !it.contains("--"));
                let default = match defaults {
                    Some(at) => defaults::in_cell(texts[at]),
                    None => texts[column + 1..]
                        .iter()
                        .find_map(|it| defaults::documented(it)),
                };
                list.rows.push(Row {
                    flags: flags.into_iter().map(|it| placed(cell, it)).collect(),
                    description: texts.join(" | "),
                    default: default.filter(|_| is_first && defaults != Some(column)),
                });
            }
            let title = &blocks[table.headers[column]].text;
            list.is_incidental = !header.are_among(PLAIN_HEADERS, self.subjects);
            let has_rivals = (0..headers.len()).filter(|it| has_long_flags(*it)).count() > 1;
            let words = self.words(title);
            let is_telling = has_rivals
                || words
                    .other_program()
                    .or(words.lead_in_withdrawal())
                    .is_some();
            if is_telling && list.is_incidental {
                list.other_owner = Some(title.clone());
            }
            if !list.rows.is_empty() || !list.subcommands.is_empty() {
                self.lists.push(list);
            }
        }
    }
}

/// `flag` with its span moved from the block's text to the source.
pub fn placed(block: &Block, flag: flag::Flag) -> flag::Flag {
    flag::Flag {
        span: block.span(flag.span),
        ..flag
    }
}
