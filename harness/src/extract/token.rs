//! Turns a block's text into words, marks and the shapes of code, links and numbers.

use super::Extractor;
use super::lexicon::{self, Classes, Form, is_verb};
use super::unspaced::{first_word, is_han, is_hiragana, is_kana, simplify};
use crate::doc::{Block, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    English,
    Korean,
    /// A word of Chinese or Japanese.
    Unspaced,
    /// An English word in a sentence of one of those languages.
    Borrowed,
    /// Code, a link, a number or the program's name, whose `text` says only which: `<flag>`.
    Shape,
    Mark,
}

#[derive(Clone, Debug)]
pub struct Token {
    /// Where it starts in the block's text.
    pub at: usize,
    pub sort: Sort,
    /// In lower case, and in simplified characters.
    pub text: String,
    /// Of a Korean word, its first two syllables.
    pub stem: String,
    pub form: Form,
    pub classes: Classes,
    pub strong: bool,
    /// Of a Chinese or Japanese word, whether its neighbours show that it is no verb here.
    is_noun: bool,
}

impl Token {
    pub fn is(&self, words: &[&str]) -> bool {
        words.contains(&self.text.as_str())
    }

    /// Its class as a verb, if it can be one.
    pub fn verb(&self) -> Option<&'static str> {
        let mut classes = self.classes.iter().copied();
        classes.find(|class| is_verb(class))
    }

    /// Verbs in three groups: what programs do, what people do, and what both do.
    pub fn group(&self) -> &'static str {
        match self.verb() {
            None => "none",
            Some("v-do" | "v-use" | "v-offer" | "v-fetch") => "either",
            Some("v-refer" | "v-advise" | "v-aim" | "v-join") => "talks",
            Some(_) => "acts",
        }
    }

    pub fn denies(&self) -> bool {
        self.classes
            .iter()
            .any(|class| ["never", "not"].contains(class))
    }

    /// How the word is inflected. Outside English, only whether it is used as a verb.
    pub fn inflection(&self) -> &'static str {
        let verbal = [
            '하', '합', '한', '해', '할', '되', '됩', '된', '돼', '될', '다', '지', '고', '며',
        ];
        match (self.sort, self.form) {
            (Sort::Korean, _) if self.text.chars().skip(1).any(|c| verbal.contains(&c)) => "verb",
            (Sort::Korean, _) => "noun",
            (Sort::Unspaced, _) if self.is_noun => "noun",
            (Sort::Unspaced, _) => "verb",
            (_, Form::Base) => "base",
            (_, Form::S) => "-s",
            (_, Form::Ed) => "-ed",
            (_, Form::Ing) => "-ing",
        }
    }

    /// The last `count` characters, which in Korean hold the grammar.
    pub fn ending(&self, count: usize) -> &str {
        let start = self.text.char_indices().rev().nth(count - 1);
        &self.text[start.map_or(0, |(at, _)| at)..]
    }

    fn new(at: usize, sort: Sort, text: &str, strong: bool) -> Self {
        let text = match sort {
            Sort::Unspaced => simplify(text),
            _ => text.to_lowercase(),
        };
        let (stem, form) = match sort {
            Sort::English | Sort::Borrowed => lexicon::stem(&text),
            Sort::Korean => (text.chars().take(2).collect(), Form::Base),
            Sort::Unspaced | Sort::Shape | Sort::Mark => (text.clone(), Form::Base),
        };
        let classes = match sort {
            Sort::English | Sort::Borrowed => lexicon::english(&stem),
            Sort::Korean => lexicon::korean(&text),
            Sort::Unspaced => lexicon::unspaced(&text).unwrap_or_default(),
            Sort::Shape | Sort::Mark => &[],
        };
        Self {
            at,
            sort,
            text,
            stem,
            form,
            classes,
            strong,
            is_noun: false,
        }
    }

    /// Manuals in other languages are full of English terms, which are nouns there whatever they
    /// are in English.
    fn borrow_if_english(&mut self) {
        if self.sort == Sort::English {
            let verbs = self.classes.iter().take_while(|class| is_verb(class));
            self.classes = &self.classes[verbs.count()..];
            self.sort = Sort::Borrowed;
            self.stem = "<term>".to_owned();
        }
    }
}

/// The tokens of a block. `name` is what the document calls its program.
pub fn tokens<'a>(
    block: &'a Block,
    name: Option<&'a str>,
    extractor: Extractor,
) -> impl Iterator<Item = Token> {
    let borrows = !extractor.tells_language_by_sentence()
        && block.text.contains(is_hangul)
        && !is_english(pieces(block, name, extractor).map(|(_, sort, _)| sort));
    let strong = block.styled(Style::Strong);
    pieces(block, name, extractor).map(move |(at, sort, text)| {
        let mut token = Token::new(at, sort, text, strong[at]);
        if borrows {
            token.borrow_if_english();
        }
        token
    })
}

/// Whether English words outweigh those of the other languages, which borrow many of them.
fn is_english(sorts: impl Iterator<Item = Sort>) -> bool {
    let share = |sort| match sort {
        Sort::Korean => 4,
        Sort::Unspaced => 2,
        Sort::English => -1,
        Sort::Borrowed | Sort::Shape | Sort::Mark => 0,
    };
    sorts.map(share).sum::<i64>() < 0
}

/// Settles what only a whole sentence tells: which words are borrowed, and which serve as nouns.
pub fn settle(sentence: &mut [Token]) {
    if is_english(sentence.iter().map(|token| token.sort)) {
        return;
    }
    sentence.iter_mut().for_each(Token::borrow_if_english);
    let is_japanese = is_japanese(sentence);
    for at in 0..sentence.len() {
        let before = at.checked_sub(1).map(|before| &sentence[before]);
        sentence[at].is_noun = match (is_japanese, sentence.get(at + 1)) {
            // A Japanese verb is followed by its ending, and a noun by a particle or another noun.
            (true, Some(next)) if next.sort == Sort::Unspaced => next
                .text
                .starts_with(|c| !is_hiragana(c) || "はがをのにともへや".contains(c)),
            (true, _) => !sentence[at].text.ends_with(is_hiragana),
            (false, _) => before.is_some_and(|it| it.is(&["的", "该", "此", "这个", "一个"])),
        };
    }
}

/// Only its kana tell Japanese from Chinese.
pub fn is_japanese(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.text.contains(is_kana))
}

/// Where each token starts, its sort, and its text as written or the name of its shape.
fn pieces<'a>(
    block: &'a Block,
    name: Option<&'a str>,
    extractor: Extractor,
) -> impl Iterator<Item = (usize, Sort, &'a str)> {
    let text = block.text.as_str();
    let [code, link] = [Style::Code, Style::Link].map(|style| block.styled(style));
    let is_unspaced = move |c: char| extractor.reads_unspaced() && (is_han(c) || is_kana(c));
    let mut next = 0;
    let pieces = std::iter::from_fn(move || {
        let at = next;
        let first = text[at..].chars().next()?;
        let run = |goes_on: &dyn Fn(usize, char) -> bool| {
            let mut rest = text[at..].char_indices().skip(1);
            let end = rest.find(|&(offset, c)| !goes_on(at + offset, c));
            &text[at..end.map_or(text.len(), |(offset, _)| at + offset)]
        };
        let opens_flag = first == '-'
            && text[at + 1..].starts_with(|c: char| c == '-' || c.is_ascii_alphabetic());
        let (piece, mut sort, mut shown) = if link[at] {
            (run(&|i, _| link[i]), Sort::Shape, Some("<link>"))
        } else if code[at] {
            let piece = run(&|i, _| code[i]);
            (piece, Sort::Shape, Some(code_shape(piece)))
        } else if is_hangul(first) {
            (run(&|i, c| is_hangul(c) && !code[i]), Sort::Korean, None)
        } else if is_unspaced(first) {
            let word = first_word(&text[at..]).char_indices();
            let plain = word.take_while(|(offset, _)| !code[at + offset] && !link[at + offset]);
            let length: usize = plain.map(|(_, c)| c.len_utf8()).sum();
            (&text[at..at + length], Sort::Unspaced, None)
        } else if first.is_alphanumeric() || opens_flag {
            let is_letter = |c: char| c.is_alphanumeric() && !is_hangul(c) && !is_unspaced(c);
            let joins = |c: char| is_letter(c) || "-_'./@:".contains(c);
            let piece = run(&|i, c| joins(c) && !code[i]);
            let piece = piece.trim_end_matches(['.', ':', '\'']);
            let shape = word_shape(piece);
            (piece, shape.map_or(Sort::English, |_| Sort::Shape), shape)
        } else {
            let wide = wide_mark(first).filter(|_| extractor.reads_unspaced());
            (run(&|_, _| false), Sort::Mark, mark(first).or(wide))
        };
        if name.is_some_and(|name| name.eq_ignore_ascii_case(piece)) {
            (sort, shown) = (Sort::Shape, Some("<name>"));
        }
        next += piece.len();
        let is_kept = sort != Sort::Mark || shown.is_some();
        Some(is_kept.then(|| (at, sort, shown.unwrap_or(piece))))
    });
    pieces.flatten()
}

pub fn is_hangul(c: char) -> bool {
    ('가'..='힣').contains(&c)
}

/// The marks that say something of a sentence. The rest, like white space, are dropped.
fn mark(c: char) -> Option<&'static str> {
    Some(match c {
        '.' | '。' => ".",
        ',' => ",",
        ';' => ";",
        ':' | '：' => ":",
        '-' | '–' | '—' => "-",
        '!' | '！' => "!",
        '?' | '？' => "?",
        '(' => "(",
        ')' => ")",
        '"' => "\"",
        '→' => "→",
        '✓' | '✔' | '✅' | '✗' | '✘' | '❌' => "✓",
        _ => return None,
    })
}

/// The same marks as Chinese and Japanese write them.
fn wide_mark(c: char) -> Option<&'static str> {
    Some(match c {
        '．' | '｡' => ".",
        '，' | '、' => ",",
        '；' => ";",
        '（' => "(",
        '）' => ")",
        '「' | '」' => "\"",
        _ => return None,
    })
}

fn code_shape(code: &str) -> &'static str {
    let constant = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || "_$".contains(c);
    match code {
        "true" | "false" | "null" | "none" => "<literal>",
        _ if code.starts_with('-') => "<flag>",
        _ if code.starts_with(|c: char| c.is_ascii_digit()) => "<literal>",
        _ if code.chars().all(constant) => "<variable>",
        _ if code.contains(' ') => "<command>",
        _ if code.contains(['/', '.']) => "<path>",
        _ => "<code>",
    }
}

/// What a word outside code marks stands for, if it is not a word of the language.
fn word_shape(word: &str) -> Option<&'static str> {
    let digits = word.strip_prefix('v').unwrap_or(word);
    Some(match word {
        "--" => return None,
        _ if word.contains("://") => "<link>",
        _ if word.contains('@') => "<address>",
        _ if word.starts_with('-') => "<flag>",
        _ if digits.starts_with(|c: char| c.is_ascii_digit()) => match word.contains(['.', 'v']) {
            true => "<version>",
            false => "<number>",
        },
        _ if word.contains('_') => "<code>",
        _ => return None,
    })
}
