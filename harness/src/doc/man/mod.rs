//! Manual pages in the man and mdoc languages.
//!
//! `input` runs roff's own requests, such as macro definitions and conditions. The lines that it
//! leaves go to `man`, `mdoc` or `tbl`, which say what they are, and `writer` decodes their text.

mod condition;
mod glyphs;
mod input;
#[expect(
    clippy::module_inception,
    reason = "it is the name of the language too"
)]
mod man;
mod mdoc;
mod tbl;
mod tokens;
mod writer;

use std::collections::HashSet;

use self::input::{Input, Line};
use self::man::Man;
use self::mdoc::Mdoc;
use self::tbl::Tbl;
use self::tokens::Request;
use self::writer::Writer;
use super::builder::Builder;
use super::excerpt::Excerpt;
use super::syntax::{Definitions, Syntax};

pub const MAN: Syntax = Syntax {
    read: |_, text, out| {
        read(text, out);
        Ok(Definitions::default())
    },
    read_claim: |text, _, out| {
        let text = Input::new(text).interpolated(text.clone(), out);
        Writer::new(out).write(&text);
    },
    spellings: |text| vec![text.to_owned(), text.replace('\\', "\\e")],
};

fn read(text: &Excerpt, out: &mut Builder) {
    let mut input = Input::new(text);
    let mut page = Page {
        writer: Writer::new(out),
        man: Man::default(),
        mdoc: None,
        unknown: HashSet::new(),
    };
    let mut table: Option<Tbl> = None;
    while let Some(line) = input.next(page.writer.out) {
        match (line, &mut table) {
            (Line::Request(it), Some(open)) if matches!(&*it.name, "TE" | "SH" | "Sh") => {
                open.close(it.name == "TE", it.span.start, &mut page.writer);
                table = None;
                page.request(&it);
            }
            (Line::Request(it), None) if it.name == "TS" => {
                page.man.begin_text(it.span.start, &mut page.writer);
                table = Some(Tbl::open(it.span.start, &mut page.writer));
            }
            (Line::Request(it), Some(open)) => {
                if !open.takes_request(&it) {
                    page.request(&it);
                }
            }
            (Line::Request(it), None) => page.request(&it),
            (Line::Text(line), Some(open)) => open.text(&line, &mut page.writer),
            (Line::Text(line), None) => page.text(&line),
        }
    }
    let end = text.whole_span().end;
    if let Some(open) = &mut table {
        open.close(false, end, &mut page.writer);
    }
    if let Some(start) = page.writer.end_code() {
        page.writer.out.never_closed("example", start);
    }
}

struct Page<'a> {
    writer: Writer<'a>,
    man: Man,
    /// Set once the page has shown itself to be in mdoc.
    mdoc: Option<Mdoc>,
    /// The macros that have been warned of.
    unknown: HashSet<String>,
}

impl Page<'_> {
    fn text(&mut self, line: &Excerpt) {
        if line.text.trim().is_empty() {
            self.writer.blank_line(line.whole_span().start);
        } else if self.mdoc.is_some() {
            self.writer.write(line);
            self.writer.end_line();
        } else {
            self.man.text(line, &mut self.writer);
        }
    }

    fn request(&mut self, request: &Request) {
        let (writer, start) = (&mut self.writer, request.span.start);
        if matches!(&*request.name, "Dd" | "Dt" | "Sh") && !self.man.has_title {
            self.mdoc.get_or_insert_default();
        }
        let is_known = match &mut self.mdoc {
            Some(mdoc) => mdoc.request(request, writer),
            None => self.man.request(request, writer),
        };
        match &*request.name {
            _ if is_known => {}
            "nf" => writer.begin_code(start),
            "fi" => drop(writer.end_code()),
            "sp" | "bp" => writer.blank_line(start),
            "br" => writer.separate('\n'),
            "ft" => writer.select_font(request.word(0), start..start),
            "tr" => writer.translate(request.args.first().map(|arg| &arg.text)),
            "TE" | "T&" => {}
            // Roff's other requests, which are in lower case, only lay the page out.
            name if !name.starts_with(char::is_uppercase) || request.args.is_empty() => {}
            name => {
                if self.unknown.insert(name.to_owned()) {
                    let message =
                        format!("the macro `.{name}` is not known, so its words are unguarded");
                    let help = "define it in the page, or use a macro of man or mdoc";
                    writer.out.warn(start, &message, help);
                }
            }
        }
    }
}
