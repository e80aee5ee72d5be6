//! Reads a help text, whether a program printed it or a document pasted it.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::flag::{self, Flag};
use super::wording::{Words, is_refusal};

/// What rich, and so typer, draws around its lists.
const FRAME: &str = "│┃║╭╮╰╯─━┌┐└┘";

#[derive(Clone, Debug, Default)]
pub struct Help {
    pub rows: Vec<Row>,
    /// What follows each `Usage:`, with the lines that continue it.
    pub usages: Vec<Range<usize>>,
    /// The flags of the usage lines.
    pub usage_flags: Vec<Flag>,
    pub subcommands: Vec<Subcommand>,
    /// Every flag that the text names anywhere, descriptions included.
    pub mentioned: BTreeSet<String>,
    pub text: String,
    /// The flags that it gives as its own, each with the index of its row if it has one.
    declared: HashMap<String, Option<usize>>,
}

/// One option, under all its names.
#[derive(Clone, Debug)]
pub struct Row {
    pub flags: Vec<Flag>,
    pub takes_value: bool,
    /// On one line.
    pub description: String,
}

#[derive(Clone, Debug)]
pub struct Subcommand {
    pub name: String,
    pub span: Range<usize>,
    pub is_alias: bool,
}

/// A line without its indent and frame.
#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    at: usize,
    indent: usize,
    follows_backslash: bool,
}

impl Help {
    /// `program` is its name, which some parsers put before each subcommand.
    pub fn read(text: &str, program: &str) -> Self {
        let lines = lines(text);
        let usages = usages(&lines);
        let in_usages = usages.iter().flat_map(|usage| {
            let found = flag::all(&text[usage.clone()]).into_iter();
            found.map(|it| moved(it, usage.start))
        });
        let mut subcommands = listed_subcommands(&lines, program);
        subcommands.extend(usages.iter().flat_map(|it| choices(text, it)));
        let told = lines.iter().filter(|it| !is_complaint(it.text));
        let mut help = Self {
            declared: HashMap::new(),
            rows: rows(&lines),
            usage_flags: in_usages.collect(),
            usages,
            subcommands,
            mentioned: told
                .flat_map(|it| flag::all(it.text))
                .map(|it| it.name)
                .collect(),
            text: text.to_owned(),
        };
        help.declared = help.declared();
        help
    }

    fn declared(&self) -> HashMap<String, Option<usize>> {
        let mut declared = HashMap::new();
        // With so few rows the layout was not understood, and any flag that it names may be one.
        let named = self.mentioned.iter().filter(|_| self.rows.len() < 2);
        let in_usages = self.usage_flags.iter().map(|it| &it.name);
        declared.extend(named.chain(in_usages).map(|name| (name.clone(), None)));
        let takes_both_forms =
            self.has_single_dash_names() && !self.flags().any(|it| it.starts_with("--"));
        for (nth, row) in self.rows.iter().enumerate().rev() {
            for flag in &row.flags {
                declared.insert(flag.name.clone(), Some(nth));
                if takes_both_forms {
                    declared.insert(format!("-{}", flag.name), Some(nth));
                }
            }
        }
        declared
    }

    /// Whether this is a help at all, and not an error or the program's ordinary output.
    pub fn is_help(&self) -> bool {
        !(self.usages.is_empty() && self.rows.is_empty() && self.subcommands.is_empty())
    }

    pub fn flags(&self) -> impl Iterator<Item = &str> {
        let in_rows = self.rows.iter().flat_map(|row| &row.flags);
        in_rows.chain(&self.usage_flags).map(|it| &*it.name)
    }

    pub fn declares(&self, name: &str) -> bool {
        self.declared.contains_key(name)
    }

    pub fn row(&self, name: &str) -> Option<&Row> {
        Some(&self.rows[(*self.declared.get(name)?)?])
    }

    /// Whether its flags are words after one dash, as Go's and find's are.
    pub fn has_single_dash_names(&self) -> bool {
        let names = self.rows.iter().flat_map(|row| &row.flags);
        names
            .filter(|it| !it.is_long() && it.name.len() > 3)
            .count()
            > 1
    }

    pub fn has_word(&self, word: &str) -> bool {
        let mut words = self
            .text
            .split(|it: char| !it.is_alphanumeric() && !"-_".contains(it));
        words.any(|it| it == word)
    }

    pub fn usage_has(&self, phrases: &str) -> bool {
        (self.usages.iter()).any(|usage| Words::of(&self.text[usage.clone()]).has(phrases))
    }

    /// Whether its operands may be another program and that one's flags.
    pub fn runs_commands(&self) -> bool {
        self.usages.is_empty()
            || self.usage_has("command*|cmd|program|script|args|arg|arguments|executable")
    }

    /// Whether it takes a subcommand, and lists none that could be read.
    pub fn hides_subcommands(&self) -> bool {
        let has_title = || {
            self.text
                .lines()
                .any(|it| it.trim_end().to_lowercase().ends_with("commands:"))
        };
        let points_on =
            || Words::of(&self.text).has("help command|command for more|for each command");
        self.subcommands.is_empty()
            && (self.usage_has("subcommand|action|verb")
                || self.usage_has("command") && (has_title() || points_on()))
    }

    pub fn lists(&self, subcommand: &str) -> bool {
        self.subcommands.iter().any(|it| it.name == subcommand)
    }

    /// Whether the first word that is no flag is, or may be, a subcommand.
    pub fn takes_subcommand(&self) -> bool {
        !self.subcommands.is_empty() || self.usage_has("command|subcommand|action|verb")
    }
}

pub fn moved(mut flag: Flag, by: usize) -> Flag {
    flag.span = flag.span.start + by..flag.span.end + by;
    flag
}

/// "unknown option --help" does not show that there is such a flag.
fn is_complaint(line: &str) -> bool {
    line.contains("-h") && !line.starts_with('-') && is_refusal(line)
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let is_margin = |it: char| it.is_whitespace() || FRAME.contains(it);
    let (mut at, mut follows_backslash) = (0, false);
    Vec::from_iter(text.split_inclusive('\n').map(|whole| {
        let mut rest = whole.trim_start_matches(is_margin);
        // A star marks a required option, or is a bullet.
        if let Some(starred) = rest.strip_prefix("* ").map(str::trim_start) {
            rest = if starred.starts_with('-') {
                starred
            } else {
                rest
            };
        }
        let margin = &whole[..whole.len() - rest.len()];
        let line = Line {
            text: rest.trim_end_matches(is_margin),
            at: at + margin.len(),
            indent: width(margin),
            follows_backslash,
        };
        (at, follows_backslash) = (at + whole.len(), line.text.ends_with('\\'));
        line
    }))
}

fn width(text: &str) -> usize {
    (text.chars()).fold(0, |at, it| if it == '\t' { at / 8 * 8 + 8 } else { at + 1 })
}

fn usages(lines: &[Line]) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    let mut is_open = false;
    for line in lines {
        let end = line.at + line.text.len();
        let title = ["usage:", "usage of", "usage", "synopsis:", "synopsis"]
            .into_iter()
            .find(|title| {
                let start = line.text.get(..title.len());
                start.is_some_and(|it| it.eq_ignore_ascii_case(title))
                    && (title.ends_with([':', 'f']) || line.text.len() == title.len())
            });
        match (title, found.last_mut()) {
            (Some(title), _) => {
                found.push(line.at + title.len()..end);
                is_open = true;
            }
            (None, Some(usage)) if is_open => {
                let is_row = line.text.starts_with('-') && line.text.contains("  ");
                is_open = match line.text {
                    "" => usage.start == usage.end,
                    text => {
                        !is_row
                            && !text.ends_with(':')
                            && (line.indent > 0 || usage.start == usage.end)
                    }
                };
                if is_open && !line.text.is_empty() {
                    usage.end = end;
                }
            }
            _ => {}
        }
    }
    found
}

fn rows(lines: &[Line]) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    // The indent of the row that is being read, and that of its description once it is known.
    let mut open: Option<(usize, Option<usize>)> = None;
    for line in lines.iter().filter(|it| !it.text.is_empty()) {
        let is_description = open.is_some_and(|(row, description)| {
            line.indent >= description.unwrap_or(usize::MAX).min(row + 10).max(row + 1)
        });
        let flags = flag::leading(line.text);
        if let Some(last) = flags
            .last()
            .filter(|_| !is_description && !line.follows_backslash)
        {
            let (value, description) = split_value(&line.text[last.span.end..]);
            let head = &line.text[..line.text.len() - description.len()];
            let column = (!description.is_empty()).then(|| line.indent + width(head));
            open = Some((line.indent, column));
            rows.push(Row {
                takes_value: !value.is_empty() && !value.starts_with('['),
                description: description.to_owned(),
                flags: flags.into_iter().map(|it| moved(it, line.at)).collect(),
            });
        } else if let (Some((indent, column)), Some(row)) = (&mut open, rows.last_mut())
            && line.indent > *indent
        {
            column.get_or_insert(line.indent);
            row.description.extend([" ", line.text]);
        } else {
            open = None;
        }
    }
    for row in &mut rows {
        row.description = Vec::from_iter(row.description.split_whitespace()).join(" ");
    }
    rows
}

/// Splits what follows a row's last flag into the name of its value and its description.
fn split_value(rest: &str) -> (&str, &str) {
    let gap = [rest.find("  "), rest.find('\t')]
        .into_iter()
        .flatten()
        .min();
    let (near, far) = rest.split_at(gap.unwrap_or(rest.len()));
    let near = near.trim();
    match near.split_once(' ') {
        Some((first, others)) if gap.is_none() && flag::is_value(first) => (first, others),
        Some(_) if gap.is_none() => ("", near),
        _ => (near, far.trim_start()),
    }
}

pub fn is_command_word(word: &str) -> bool {
    let is_part = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || "-_:".contains(it);
    word.starts_with(|it: char| it.is_ascii_lowercase())
        && word.chars().all(is_part)
        && !word.ends_with(':')
}

/// The rows under a title such as `Commands:`.
fn listed_subcommands(lines: &[Line], program: &str) -> Vec<Subcommand> {
    let mut found = Vec::new();
    // The indent of the title, and that of its first row.
    let mut open: Option<(usize, Option<usize>)> = None;
    for (nth, line) in lines.iter().enumerate().filter(|it| !it.1.text.is_empty()) {
        let is_framed = lines.get(nth + 1).is_some_and(|it| it.indent < line.indent);
        let is_title = line.text.ends_with(':')
            || !line.text.contains(char::is_lowercase)
            || line.text.starts_with(char::is_uppercase) && line.text.split(' ').count() < 4;
        if is_title
            && !line.text.contains("  ")
            && open.is_none_or(|(title, _)| line.indent <= title)
        {
            let words = Words::of(line.text);
            let lists = words.has("commands|subcommands|actions|command|subcommand")
                && !words.has("options|flags|line|usage|example*");
            open = lists.then_some((line.indent, None));
        } else if let Some((title, first)) = &mut open {
            if line.indent <= *title
                && first.map_or(!is_framed && !line.text.contains("  "), |it| {
                    line.indent < it
                })
            {
                open = None;
            } else if line.text.starts_with('{') {
                continue;
            } else if *first.get_or_insert(line.indent) == line.indent {
                found.extend(subcommands_in(line, program));
            }
        }
    }
    found
}

/// The names in `add, a  Adds`, `add|a <file>` or `tool remote add <name>`.
fn subcommands_in(line: &Line, program: &str) -> Vec<Subcommand> {
    let head = line.text.split("  ").next().unwrap_or_default();
    let mut head = head.split('\t').next().unwrap_or_default();
    let mut names = Vec::new();
    if let Some(rest) = head.strip_prefix(program).filter(|it| it.starts_with(' ')) {
        names.extend(
            rest.split_whitespace()
                .take_while(|it| is_command_word(it))
                .last(),
        );
    } else {
        head = head.split(" - ").next().unwrap_or_default();
        let mut is_name = true;
        for word in head.split(' ') {
            if !is_name {
                break;
            }
            is_name = word.ends_with(',');
            let parts = word.trim_end_matches([',', ':', '*']).split(['|', ',']);
            names.extend(parts.filter(|it| is_command_word(it)));
        }
    }
    let located = names.into_iter().enumerate().map(|(nth, name)| {
        let at = line.at + (name.as_ptr().addr() - line.text.as_ptr().addr());
        Subcommand {
            name: name.to_owned(),
            span: at..at + name.len(),
            is_alias: nth > 0,
        }
    });
    located.collect()
}

/// argparse's `{add,remove} ...`.
fn choices(text: &str, usage: &Range<usize>) -> Vec<Subcommand> {
    let written = &text[usage.clone()];
    let closes = written.match_indices('}').map(|(at, _)| at);
    let mut closes = closes.filter(|at| written[at + 1..].trim_start().starts_with("..."));
    let braces = closes
        .next()
        .and_then(|end| Some(written[..end].rfind('{')? + 1..end));
    let Some(braces) = braces else {
        return Vec::new();
    };
    let mut at = usage.start + braces.start;
    let names = written[braces].split(',').map(|name| {
        at += name.len() + 1;
        Subcommand {
            name: name.to_owned(),
            span: at - name.len() - 1..at - 1,
            is_alias: false,
        }
    });
    names.filter(|it| is_command_word(&it.name)).collect()
}
