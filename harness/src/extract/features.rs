//! Describes each unit by named features: of its wording, and of where it stands.

use std::collections::{HashMap, HashSet, VecDeque};
use std::iter;

use super::grammar::{Parse, parse};
use super::token::{Sort, Token, settle, tokens};
use super::wording::{label_shape, syntax, vocabulary};
use super::{Extractor, Unit, units};
use crate::doc::{Block, Document, Kind};

/// How many tokens of a heading, header or lead-in are read, counted from its end.
const CUE: usize = 12;
/// No longer word has a weight, and one in a cue would be copied for every unit under it.
const LONGEST_WORD: usize = 256;
/// In tokens. A longer one is judged by its start, so that it cannot take gigabytes.
const LONGEST_SENTENCE: usize = 10_000;
/// With the classes `never` and `default`, these words make a promise a plain one.
const PLAIN: [&str; 19] = [
    "always",
    "only",
    "항상",
    "언제나",
    "오직",
    "始终",
    "总是",
    "永远",
    "一律",
    "只",
    "仅",
    "只有",
    "仅当",
    "常に",
    "必ず",
    "いつも",
    "のみ",
    "だけ",
    "しか",
];

/// Names such as `verb=v-refuse`, one to a line. A name that recurs counts once.
#[derive(Clone, Debug, Default)]
pub struct Names(String);

impl Names {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator('\n')
    }

    pub(super) fn add(&mut self, family: &str, values: &[&str]) {
        self.0.push_str(family);
        for (index, value) in values.iter().enumerate() {
            self.0.push(if index == 0 { '=' } else { ' ' });
            self.0.push_str(value);
        }
        self.0.push('\n');
    }
}

#[derive(Clone, Debug, Default)]
pub struct Features {
    /// What the unit would have wherever it stood.
    pub wording: Names,
    /// Its section, list, table and neighbouring code.
    pub setting: Names,
}

/// Hands `each` unit of a document over with its features. A token takes many times the room of
/// its word, so only those of one unit are held at a time.
pub fn describe(document: &Document, extractor: Extractor, mut each: impl FnMut(Unit, Features)) {
    let name = program_name(document, extractor);
    let entries = document
        .entries
        .iter()
        .filter(|_| extractor.reads_option_lists());
    let mut reader = Reader {
        document,
        extractor,
        name: name.as_deref(),
        terms: entries.map(|entry| entry.terms.end - 1).collect(),
        cues: HashMap::new(),
    };
    let mut reading = None;
    for unit in units(document, extractor) {
        let parts = unit.parts.iter().map(|part| {
            reading.take_if(|(block, _)| *block != part.block);
            let (_, rest) = reading.get_or_insert_with(|| {
                let block = &document.blocks[part.block];
                (
                    part.block,
                    tokens(block, name.as_deref(), extractor).peekable(),
                )
            });
            let mut own = iter::from_fn(|| rest.next_if(|token| token.at < part.range.end));
            let read = own.by_ref().take(LONGEST_SENTENCE).collect();
            own.for_each(drop);
            read
        });
        let features = reader.features(&unit, &mut Vec::from_iter(parts));
        each(unit, features);
    }
}

/// A title of one word names the program, unless it is a word such as "Security".
fn program_name(document: &Document, extractor: Extractor) -> Option<String> {
    let mut blocks = document.blocks.iter();
    let title = blocks.find(|block| matches!(block.kind, Kind::Heading { .. }))?;
    let mut words = tokens(title, None, extractor);
    let word = words.next().filter(|_| words.next().is_none())?;
    (word.sort == Sort::English && word.classes.is_empty()).then_some(word.text)
}

/// Whether a sentence says "never", "always", "only" or "by default".
fn is_plain(tokens: &[Token]) -> bool {
    let is_class = |class: &&str| ["never", "default"].contains(class);
    let says = |token: &Token| token.is(&PLAIN) || token.classes.iter().any(is_class);
    tokens.iter().any(says)
}

struct Reader<'a> {
    document: &'a Document,
    extractor: Extractor,
    name: Option<&'a str>,
    /// The blocks that name an entry of an option list, and lead into its description.
    terms: HashSet<usize>,
    /// The last tokens of each block that has introduced a unit.
    cues: HashMap<usize, VecDeque<Token>>,
}

impl Reader<'_> {
    fn features(&mut self, unit: &Unit, parts: &mut [Vec<Token>]) -> Features {
        if self.extractor.tells_language_by_sentence() {
            parts.iter_mut().for_each(|part| settle(part));
        }
        // Most sentences before code are instructions, which must not count against a plain promise.
        let mut leads_into_code = self.leads_into_code(unit);
        if leads_into_code && self.extractor.keeps_plain_promises() && is_plain(&parts[0]) {
            leads_into_code = false;
            if let Some(colon) = parts[0].last_mut().filter(|last| last.text == ":") {
                (colon.text, colon.stem) = (".".into(), ".".into());
            }
        }
        let parts = &*parts;
        // A row is read as a sentence, its wordiest cell, whose label is its first cell.
        let words = |part: &&Vec<Token>| part.iter().filter(|t| t.sort != Sort::Mark).count();
        let mut parsed = parse(parts.iter().max_by_key(words).unwrap_or(&parts[0]));
        if parts.len() > 1 {
            parsed.label = &parts[0];
        }
        let mut features = Features::default();
        for part in parts {
            vocabulary(part, &mut features.wording);
        }
        syntax(&parsed, &mut features.wording);
        if is_plain(parsed.body) {
            features.wording.add("plain", &[parsed.mood]);
        }
        self.setting(unit, &parsed, &mut features.setting);
        if leads_into_code {
            features.setting.add("before-code", &[]);
            features.setting.add("before-code", &[parsed.mood]);
        }
        features
    }

    fn setting(&mut self, unit: &Unit, parsed: &Parse, names: &mut Names) {
        let part = &unit.parts[0];
        let block = &self.document.blocks[part.block];
        let is_description = block.lead_in.is_some_and(|it| self.terms.contains(&it));
        let kind = match block.kind {
            _ if is_description => "text",
            Kind::Item if self.is_numbered(block) => "step",
            Kind::Item => "item",
            Kind::Cell { .. } => "row",
            _ => "text",
        };
        names.add("in", &[kind]);
        names.add("in", &[kind, parsed.mood]);
        names.add("in", &[kind, label_shape(parsed.label)]);
        for (depth, (index, heading)) in self.document.headings(block.section).enumerate() {
            match (depth, heading.section) {
                (0, None) => names.add("under-title", &[parsed.mood]),
                (0, _) => self.cue("heading", index, parsed, names),
                (_, Some(_)) => self.cue("chapter", index, parsed, names),
                (_, None) => {}
            }
        }
        if let Some(lead_in) = block.lead_in {
            let family = if is_description { "heading" } else { "lead-in" };
            self.cue(family, lead_in, parsed, names);
        }
        if let Kind::Cell { table, .. } = block.kind {
            for &header in self.document.tables[table].headers.iter().take(CUE) {
                self.cue("header", header, parsed, names);
            }
        }
    }

    /// Adds what another block, which introduces the unit, says.
    fn cue(&mut self, family: &str, block: usize, parsed: &Parse, names: &mut Names) {
        let tokens = self.cues.entry(block).or_insert_with(|| {
            let mut last = VecDeque::new();
            for token in tokens(&self.document.blocks[block], self.name, self.extractor) {
                last.push_back(token);
                last.drain(..last.len().saturating_sub(CUE));
            }
            if self.extractor.tells_language_by_sentence() {
                settle(last.make_contiguous());
            }
            last
        });
        let mood = match parsed.mood {
            "order" | "fragment" => parsed.mood,
            _ => "sentence",
        };
        for token in tokens.iter().filter(|token| token.sort != Sort::Mark) {
            if token.sort == Sort::Shape && tokens.len() <= 3 && token.text != "<name>" {
                names.add(family, &["code", mood]);
            }
            if token.stem.len() <= LONGEST_WORD {
                names.add(family, &["word", &token.stem]);
            }
            let shape = (token.sort == Sort::Shape).then_some(token.text.as_str());
            for class in token.classes.iter().copied().chain(shape) {
                names.add("topic", &[class]);
                names.add(family, &[class, mood]);
            }
        }
    }

    fn is_numbered(&self, item: &Block) -> bool {
        let before = self.document.source[..item.whole_span().start].trim_end_matches([' ', '\t']);
        let number = before.strip_suffix(['.', ')']);
        number.is_some_and(|number| number.ends_with(|c: char| c.is_ascii_digit()))
    }

    /// Whether the unit is the last sentence before a code block.
    fn leads_into_code(&self, unit: &Unit) -> bool {
        let Document { blocks, code, .. } = self.document;
        let (part, block) = (&unit.parts[0], &blocks[unit.parts[0].block]);
        if matches!(block.kind, Kind::Cell { .. }) || part.range.end != block.text.len() {
            return false;
        }
        let next_code = code.get(code.partition_point(|code| code.span.start < unit.span.end));
        let next_text = blocks.get(part.block + 1);
        next_code.is_some_and(|code| {
            next_text.is_none_or(|text| code.span.start < text.whole_span().start)
        })
    }
}
