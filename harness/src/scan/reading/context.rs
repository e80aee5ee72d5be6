//! What the text around a flag says against taking it for a subject's, today and on this system.

use std::path::Path;

use super::{Reading, Setting};
use crate::doc::{Block, Kind, Style};
use crate::scan::wording::{self, Words, is_refusal};

impl<'a> Reading<'a> {
    /// The words of `text` less the subjects' names, since one called `todo` plans nothing.
    pub fn words(&self, text: &str) -> Words {
        Words::of(text).without(self.subjects)
    }

    /// The paragraph that ends last before `offset`, if it is in this section.
    pub fn text_before(&self, offset: usize, section: Option<usize>) -> &'a str {
        let blocks = &self.document.blocks;
        let above = &blocks[..blocks.partition_point(|it| it.whole_span().start < offset)];
        let is_text = |it: &&Block| matches!(it.kind, Kind::Paragraph | Kind::Item);
        let last = above
            .last()
            .filter(|it| it.section == section)
            .filter(is_text);
        last.map_or("", |it| &it.text)
    }

    /// The source from `offset` to the end of its line.
    pub fn line_at(&self, offset: usize) -> &'a str {
        self.document.source[offset..]
            .lines()
            .next()
            .unwrap_or_default()
    }

    /// For a man page, its name without the section.
    pub fn manual_name(&self) -> Option<&'a str> {
        let file = self.document.name.rsplit('/').next()?;
        let (name, rest) = file.split_once('.')?;
        rest.starts_with(|it: char| it.is_ascii_digit())
            .then_some(name)
    }

    /// Whether this is the man page of a program that is no subject.
    pub(super) fn is_manual_of_another(&self) -> bool {
        let is_related = |name: &str, it: &str| name.starts_with(it) || it.starts_with(name);
        let name = self.manual_name().map(str::to_lowercase);
        name.is_some_and(|name| {
            !self
                .subjects
                .iter()
                .any(|it| is_related(&name, &it.to_lowercase()))
        })
    }

    /// The headings over a section that name a topic: not the title, a command or an option.
    fn topics(&self, section: Option<usize>) -> impl Iterator<Item = &'a str> {
        let headings = self.document.headings(section);
        let is_topic = |(nth, heading): &(usize, &Block)| {
            let first = heading.text.split(' ').next().unwrap_or_default();
            let is_named = self.subjects.iter().any(|it| it == first);
            let is_title = *nth == 0
                && self
                    .subjects
                    .iter()
                    .any(|it| heading.text.to_lowercase().contains(it));
            let is_lower =
                heading.text.split(' ').count() < 4 && !heading.text.contains(char::is_uppercase);
            !(is_title || is_named && is_lower || heading.styled(Style::Code).iter().all(|it| *it))
        };
        headings.filter(is_topic).map(|(_, heading)| &*heading.text)
    }

    /// Why nothing in a section need exist today.
    pub fn section_withdrawal(&self, section: Option<usize>) -> Option<String> {
        let path = Path::new(&self.document.name).with_extension("");
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let file = self.manual_name().is_none().then_some(&*file);
        let of =
            |text: &str| wording::release(text).or_else(|| self.words(text).heading_withdrawal());
        self.topics(section)
            .find_map(of)
            .or_else(|| file.and_then(of))
    }

    /// A sign that a section is about another program.
    pub fn other_topic(&self, section: Option<usize>) -> Option<String> {
        let of = |text| {
            self.other_program(text)
                .or_else(|| self.words(text).other_topic())
        };
        self.topics(section).find_map(of)
    }

    /// A sign that `text` is about another program: a well-known one, or one that the document runs.
    pub fn other_program(&self, text: &str) -> Option<String> {
        let words = self.words(text);
        let run = words
            .iter()
            .find(|it| it.len() > 1 && self.other_programs.contains(*it));
        let run = run.filter(|it| !wording::is_common(it)).map(wording::other);
        run.or_else(|| words.other_program())
    }

    /// Why a command may not be meant to work.
    pub fn setting_withdrawal(&self, setting: &Setting) -> Option<String> {
        match setting {
            Setting::Sentence(text) => self.words(text).sentence_withdrawal(),
            Setting::Code { output, .. } if output.lines().take(8).any(is_complaint) => {
                Some("the document shows it being refused".to_owned())
            }
            Setting::Code {
                lead_in, comments, ..
            } => {
                let of = |text: &str| self.words(text).lead_in_withdrawal();
                of(lead_in).or_else(|| of(comments))
            }
        }
    }
}

fn is_complaint(line: &str) -> bool {
    !line.trim_start().starts_with('-') && (is_refusal(line) || Words::of(line).has("error"))
}
