//! The macros of the mdoc language that give a page its sections, lists and examples.

mod phrase;

use self::phrase::Phrases;
use super::tokens::Request;
use super::writer::Writer;
use crate::doc::builder::Container;

#[derive(Default)]
pub struct Mdoc {
    phrases: Phrases,
    lists: Vec<List>,
    /// Whether the term of an entry is being read, which `Xo` carries over several lines.
    in_term: bool,
    in_synopsis: bool,
}

enum List {
    Items(Container),
    Entries(Entry),
    Columns,
}

/// How far the open entry of a list has come.
#[derive(Clone, Copy, PartialEq)]
enum Entry {
    None,
    /// It has a description, which began when the document had this many blocks and examples.
    Described(usize),
}

impl Mdoc {
    /// Runs `request`, and says whether it is a macro of this language.
    pub fn request(&mut self, request: &Request, writer: &mut Writer) -> bool {
        let (start, end) = (request.span.start, request.span.end);
        match &*request.name {
            "Dd" | "Os" | "Bk" | "Ek" | "Bf" | "Ef" | "Tg" | "Db" => {}
            "Dt" | "Sh" | "Ss" => self.heading(request, writer),
            "Pp" | "Lp" | "Rs" | "Re" => writer.blank_line(start),
            "Bd" if request.has("-literal") || request.has("-unfilled") => writer.begin_code(start),
            "Bd" | "Ed" => {
                writer.end_code();
                writer.end_paragraph(start);
            }
            "D1" | "Dl" if writer.in_code() => self.phrases.words(&request.args, writer),
            "D1" | "Dl" => {
                writer.end_paragraph(start);
                if request.name == "Dl" {
                    writer.begin_code(start);
                }
                self.phrases.words(&request.args, writer);
                writer.end_code();
                writer.end_paragraph(end);
            }
            "Bl" => self.open_list(request, writer),
            "It" => self.item(request, writer),
            "El" => self.close_list(start, writer),
            name => {
                if self.in_synopsis && matches!(name, "Nm" | "In" | "Ft" | "Fd") {
                    writer.blank_line(start);
                }
                if !self.phrases.call(request, writer) {
                    return false;
                }
            }
        }
        if self.in_term && !self.phrases.is_extended {
            self.in_term = false;
            writer.end_paragraph(end);
            writer.out.open(Container::Description, end);
            if let Some(List::Entries(entry)) = self.lists.last_mut() {
                *entry = Entry::Described(parts_read(writer));
            }
        }
        true
    }

    fn heading(&mut self, request: &Request, writer: &mut Writer) {
        let start = request.span.start;
        while !self.lists.is_empty() {
            self.close_list(start, writer);
        }
        let (level, words) = match &*request.name {
            "Dt" => (1, &request.args[..request.args.len().min(1)]),
            "Sh" => (2, &request.args[..]),
            _ => (3, &request.args[..]),
        };
        self.in_synopsis = request.word(0) == "SYNOPSIS";
        writer.begin_heading(level, start);
        self.phrases.words(words, writer);
        writer.out.end_kind(request.span.end);
    }

    fn open_list(&mut self, request: &Request, writer: &mut Writer) {
        let start = request.span.start;
        let has_any = |kinds: &[&str]| kinds.iter().any(|kind| request.has(kind));
        writer.end_code();
        writer.end_paragraph(start);
        let list = if request.has("-column") && !writer.out.in_table() {
            writer.out.open_table(start);
            List::Columns
        } else if has_any(&["-tag", "-hang", "-ohang", "-inset", "-diag"]) {
            List::Entries(Entry::None)
        } else {
            let container = match request.has("-enum") {
                true => Container::Numbers { first: 1 },
                false => Container::Bullets,
            };
            writer.out.open(container, start);
            List::Items(container)
        };
        self.lists.push(list);
    }

    fn item(&mut self, request: &Request, writer: &mut Writer) {
        let start = request.span.start;
        writer.end_code();
        writer.end_paragraph(start);
        match self.lists.last() {
            Some(List::Columns) => {
                writer.out.close_row(start);
                writer.out.doubt_header();
                writer.out.open_row(start);
                writer.out.open_cell(start);
            }
            Some(List::Entries(entry)) => {
                if let Entry::Described(since) = *entry {
                    // Terms with nothing between them share the description that follows.
                    if since == parts_read(writer) {
                        writer.out.withdraw(Container::Description);
                    } else {
                        close_entry(start, writer);
                        writer.out.open(Container::Entry, start);
                    }
                } else {
                    writer.out.open(Container::Entry, start);
                }
                self.in_term = true;
            }
            Some(List::Items(_)) => writer.out.open(Container::Item, start),
            None => {}
        }
        self.phrases.words(&request.args, writer);
    }

    fn close_list(&mut self, offset: usize, writer: &mut Writer) {
        writer.end_code();
        writer.end_paragraph(offset);
        (self.in_term, self.phrases.is_extended) = (false, false);
        match self.lists.pop() {
            Some(List::Columns) => writer.out.close_table(offset),
            Some(List::Items(container)) => writer.out.close(container, offset),
            Some(List::Entries(Entry::Described(_))) => close_entry(offset, writer),
            _ => {}
        }
    }
}

fn parts_read(writer: &Writer) -> usize {
    writer.out.blocks.len() + writer.out.code.len()
}

fn close_entry(offset: usize, writer: &mut Writer) {
    writer.out.close(Container::Description, offset);
    writer.out.close(Container::Entry, offset);
}
