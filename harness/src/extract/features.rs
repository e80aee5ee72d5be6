//! Describes each unit by named features: of its wording, and of where it stands.

use super::Unit;
use super::grammar::{Parse, parse};
use super::lexicon::is_verb;
use super::token::{Sort, Token, tokens};
use crate::doc::{Block, Document, Kind};

/// How many tokens of a heading, header or lead-in are read, counted from its end.
const CUE: usize = 12;

/// Names such as `verb=v-refuse`, one to a line. A name that recurs counts once.
#[derive(Clone, Debug, Default)]
pub struct Names(String);

impl Names {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator('\n')
    }

    fn add(&mut self, family: &str, values: &[&str]) {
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

/// A document with the tokens of every block.
pub struct Reader<'a> {
    document: &'a Document,
    tokens: Vec<Vec<Token>>,
}

impl<'a> Reader<'a> {
    pub fn new(document: &'a Document) -> Self {
        let mut blocks = document.blocks.iter();
        let title = blocks.find(|block| matches!(block.kind, Kind::Heading { .. }));
        // A title of one word names the program, unless it is a word such as "Security".
        let name = title.and_then(|title| match &tokens(title, None)[..] {
            [word] if word.sort == Sort::English && word.classes.is_empty() => {
                Some(word.text.clone())
            }
            _ => None,
        });
        let name = name.as_deref();
        let tokens = document.blocks.iter().map(|b| tokens(b, name)).collect();
        Self { document, tokens }
    }

    pub fn features(&self, unit: &Unit) -> Features {
        let parts = unit.parts.iter().map(|part| {
            let tokens = &self.tokens[part.block];
            let index = |offset| tokens.partition_point(|token| token.at < offset);
            &tokens[index(part.range.start)..index(part.range.end)]
        });
        let parts: Vec<_> = parts.collect();
        // A row is read as a sentence, its wordiest cell, whose label is its first cell.
        let words = |part: &&&[Token]| part.iter().filter(|t| t.sort != Sort::Mark).count();
        let mut parsed = parse(parts.iter().max_by_key(words).unwrap_or(&parts[0]));
        if parts.len() > 1 {
            parsed.label = parts[0];
        }
        let mut features = Features::default();
        for part in &parts {
            vocabulary(part, &mut features.wording);
        }
        syntax(&parsed, &mut features.wording);
        self.setting(unit, &parsed, &mut features.setting);
        features
    }

    fn setting(&self, unit: &Unit, parsed: &Parse, names: &mut Names) {
        let part = &unit.parts[0];
        let block = &self.document.blocks[part.block];
        let kind = match block.kind {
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
            self.cue("lead-in", lead_in, parsed, names);
        }
        if let Kind::Cell { table, .. } = block.kind {
            for &header in self.document.tables[table].headers.iter().take(CUE) {
                self.cue("header", header, parsed, names);
            }
        } else if part.range.end == block.text.len() && self.code_follows(unit) {
            names.add("before-code", &[]);
            names.add("before-code", &[parsed.mood]);
        }
    }

    /// Adds what another block, which introduces the unit, says.
    fn cue(&self, family: &str, block: usize, parsed: &Parse, names: &mut Names) {
        let tokens = &self.tokens[block];
        let tokens = &tokens[tokens.len().saturating_sub(CUE)..];
        let mood = match parsed.mood {
            "order" | "fragment" => parsed.mood,
            _ => "sentence",
        };
        for token in tokens.iter().filter(|token| token.sort != Sort::Mark) {
            if token.sort == Sort::Shape && tokens.len() <= 3 && token.text != "<name>" {
                names.add(family, &["code", mood]);
            }
            names.add(family, &["word", &token.stem]);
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

    fn code_follows(&self, unit: &Unit) -> bool {
        let Document { blocks, code, .. } = self.document;
        let next_code = code.get(code.partition_point(|code| code.span.start < unit.span.end));
        let next_text = blocks.get(unit.parts[0].block + 1);
        next_code.is_some_and(|code| {
            next_text.is_none_or(|text| code.span.start < text.whole_span().start)
        })
    }
}

/// Words, their classes, and pairs of each.
fn vocabulary(tokens: &[Token], names: &mut Names) {
    for token in tokens {
        names.add("word", &[&token.stem]);
        for class in token.classes {
            if !is_verb(class) || token.inflection() != "noun" {
                names.add("class", &[class]);
            }
            if is_verb(class) {
                names.add("form", &[class, token.inflection()]);
            }
        }
        match token.sort {
            Sort::Korean => {
                names.add("ending", &[token.ending(1)]);
                names.add("ending", &[token.ending(2)]);
            }
            Sort::Shape => names.add("class", &[&token.text]),
            Sort::English | Sort::Borrowed | Sort::Mark => {}
        }
    }
    for pair in tokens.windows(2) {
        let (left, right) = (&pair[0], &pair[1]);
        let korean = left.sort == Sort::Korean;
        let before = if korean { left.ending(1) } else { &left.stem };
        names.add("pair", &[before, &right.stem]);
        if let Some(class) = right.classes.first() {
            names.add("pair", &[before, class, right.inflection()]);
        }
        if let Some(class) = left.classes.first() {
            names.add("pair", &[class, left.inflection(), &right.stem]);
        }
    }
}

/// The label, subject, mood and verb, alone and together, and how the sentence opens and ends.
fn syntax(parsed: &Parse, names: &mut Names) {
    let &Parse {
        language,
        label,
        body,
        subject,
        mood,
        verb,
    } = parsed;
    let shape = label_shape(label);
    let class = verb.and_then(Token::verb).unwrap_or("none");
    let polarity = match body.iter().any(Token::denies) {
        true => "denied",
        false => "affirmed",
    };
    let group = verb.map_or("none", Token::group);
    names.add("bias", &[]);
    names.add("clause", &[group]);
    names.add(language, &[mood]);
    names.add(
        language,
        &[
            group,
            if subject == "none" {
                "alone"
            } else {
                "with-subject"
            },
        ],
    );
    names.add("clause", &[group, mood]);
    names.add("clause", &[polarity, mood]);
    names.add("clause", &[polarity, group]);
    let acts = body
        .iter()
        .filter(|token| token.group() == "acts" && token.inflection() != "noun")
        .count();
    for least in ["1", "2", "3"].iter().take(acts) {
        names.add("acts", &[least]);
    }
    names.add("mood", &[mood]);
    names.add("subject", &[subject]);
    names.add("subject", &[subject, mood]);
    names.add("verb", &[class]);
    names.add("verb", &[class, mood]);
    names.add("label", &[shape]);
    names.add("label", &[shape, mood]);
    if let Some(verb) = verb {
        names.add("main", &[&verb.stem]);
        names.add("main", &[&verb.stem, mood]);
    }
    for class in label.iter().flat_map(|token| token.classes) {
        names.add("label", &[class]);
    }
    let words = || body.iter().filter(|token| token.sort != Sort::Mark);
    let length = match words().count() {
        0..=2 => "1-2",
        3..=4 => "3-4",
        5..=8 => "5-8",
        9..=16 => "9-16",
        _ => "17+",
    };
    names.add("length", &[length]);
    if let Some(first) = words().next() {
        names.add("first", &[&first.text]);
    }
    if let Some(last) = words()
        .next_back()
        .filter(|last| last.sort != Sort::English)
    {
        names.add("last", &[&last.text]);
        names.add("last", &[last.ending(3)]);
    }
    let stop = body.last().filter(|last| last.sort == Sort::Mark);
    let stop = stop.map_or("none", |stop| &stop.text);
    names.add("stop", &[stop]);
    names.add("stop", &[stop, mood]);
}

fn label_shape(label: &[Token]) -> &str {
    match label.first() {
        None => "none",
        Some(first) if first.sort == Sort::Shape => &first.text,
        Some(first) if first.strong => "strong",
        Some(_) => "words",
    }
}
