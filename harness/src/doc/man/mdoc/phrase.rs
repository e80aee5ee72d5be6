//! The macros of mdoc that mark or generate words, any number of which can share a line.

use crate::doc::Style;
use crate::doc::man::glyphs::named;
use crate::doc::man::tokens::{Argument, Request};
use crate::doc::man::writer::Writer;

const CODE: &str = "Cd Cm Dv Er Ev Fa Fl Fn Fo Ft Ic In Li Nm Pa Va Vt";
const EMPHASISED: &str = "Ad Ar Em Fr Sx";
const OTHERS: &str = "An Ap At Bsx Bx Dx Ec Eo Fc Fx Lk Ms Mt No Ns Nx Ox Pf St Sy Ta Tn Ux Xc \
    Xo Xr";
/// Macros that only count at the start of a line.
const LEADING: &str = "Bt Ex Fd Lb Nd Rv Sm Ud %A %B %C %D %I %J %N %O %P %Q %R %T %U %V";
/// Macros that enclose the rest of their line, those that open, and those that close.
const ENCLOSURES: [([&str; 3], [&str; 2]); 9] = [
    (["Aq", "Ao", "Ac"], ["⟨", "⟩"]),
    (["Bq", "Bo", "Bc"], ["[", "]"]),
    (["Brq", "Bro", "Brc"], ["{", "}"]),
    (["Dq", "Do", "Dc"], ["“", "”"]),
    (["Op", "Oo", "Oc"], ["[", "]"]),
    (["Pq", "Po", "Pc"], ["(", ")"]),
    (["Qq", "Qo", "Qc"], ["\"", "\""]),
    (["Sq", "So", "Sc"], ["‘", "’"]),
    (["Ql", "Ql", "Ql"], ["‘", "’"]),
];
const SYSTEMS: &str = "Bsx BSD/OS Dx DragonFly Fx FreeBSD Nx NetBSD Ox OpenBSD Ux UNIX";

#[derive(Default)]
pub struct Phrases {
    /// What the page is about, which a bare `Nm` stands for.
    name: String,
    /// Whether `Sm off` has taken away the spaces between words.
    is_unspaced: bool,
    /// Whether an `Xo` is open.
    pub is_extended: bool,
    /// How many arguments the function that `Fo` opened has so far.
    parameters: Option<usize>,
}

impl Phrases {
    /// Runs `request`, and says whether it is one of these macros.
    pub fn call(&mut self, request: &Request, writer: &mut Writer) -> bool {
        let (name, start) = (&*request.name, request.span.start);
        match name {
            "Sm" => {
                self.is_unspaced = request.has("off") || !request.has("on") && !self.is_unspaced;
                writer.separate(' ');
            }
            "Ex" | "Rv" => {
                let subject = request.args.get(1).map_or(&self.name, |it| &it.text.text);
                let sentence = standard_sentence(name, subject);
                if writer.out.may_expand(sentence.len(), start) {
                    writer.end_paragraph(start);
                    writer.stand_for(&sentence, request.span.clone());
                    writer.end_line();
                }
            }
            "An" if request.word(0).ends_with("split") => {}
            _ if is_callable(name) || is_among(LEADING, name) => {
                // The parts of a reference, such as its authors and title, are listed with commas.
                if name.starts_with('%') && !writer.out.inline.written().is_empty() {
                    writer.join();
                    self.generate(",", start, writer);
                }
                self.line(name, &request.args, (start, request.span.end), writer);
            }
            _ => return false,
        }
        true
    }

    /// Writes the arguments of a macro that is not one of these, such as a list's `It`.
    pub fn words(&mut self, args: &[Argument], writer: &mut Writer) {
        if let Some((first, last)) = args.first().zip(args.last()) {
            let ends = (first.text.whole_span().start, last.text.whole_span().end);
            self.line("No", args, ends, writer);
        }
    }

    fn line(&mut self, first: &str, args: &[Argument], ends: (usize, usize), to: &mut Writer) {
        // Punctuation at the end of the line stands outside whatever the line encloses.
        let punctuation = args.iter().rev().take_while(|arg| closes(arg)).count();
        let (mut rest, punctuation) = args.split_at(args.len() - punctuation);
        let (mut name, mut offset) = (first, ends.0);
        let mut closers = Vec::new();
        loop {
            let is_macro = |arg: &Argument| !arg.is_quoted && is_callable(&arg.text.text);
            // The prefix that `Pf` takes is never a macro.
            let skipped = usize::from(name == "Pf").min(rest.len());
            let count = rest[skipped..].iter().position(is_macro);
            let (own, others) = rest.split_at(count.map_or(rest.len(), |it| it + skipped));
            closers.extend(self.phrase(name, own, offset, to));
            let Some((next, others)) = others.split_first() else {
                break;
            };
            if name == "Fl" && own.is_empty() {
                to.join();
            }
            (name, offset, rest) = (&next.text.text, next.text.whole_span().start, others);
        }
        let end = punctuation.first();
        let end = end.map_or(ends.1, |it| it.text.whole_span().start);
        for closer in closers.into_iter().rev() {
            to.join();
            self.generate(closer, end, to);
        }
        punctuation.iter().for_each(|it| self.word(it, None, to));
        if !self.is_unspaced {
            to.end_line();
        }
    }

    /// Writes one macro with its own arguments. Returns what has to close it at the line's end.
    fn phrase(
        &mut self,
        name: &str,
        mut args: &[Argument],
        mut offset: usize,
        to: &mut Writer,
    ) -> Option<&'static str> {
        while let Some(bracket) = args.first().filter(|it| opens(it) && name != "Pf") {
            self.word(bracket, None, to);
            (args, offset) = (&args[1..], bracket.text.whole_span().end);
        }
        let count = args.iter().take_while(|arg| !is_delimiter(arg)).count();
        let word = |index: usize| args[..count].get(index).map_or("", |it| &*it.text.text);
        let mut closer = None;
        // How many of the arguments have been written, or are not to be.
        let mut done = 0;
        match name {
            "Ns" => to.join(),
            "Ap" => {
                to.join();
                to.generate("'", offset);
                to.join();
            }
            "Pf" if !args.is_empty() => {
                to.write(&args[0].text);
                to.join();
                done = 1;
            }
            "Xo" | "Xc" => self.is_extended = name == "Xo",
            "Ta" => to.out.open_cell(offset),
            "Nd" => self.generate("—", offset, to),
            "Nm" if count == 0 && to.out.may_expand(self.name.len(), offset) => {
                to.set_font(Some(Style::Code), offset..offset);
                to.stand_for(&self.name, offset..offset);
                to.set_font(None, offset..offset);
                self.space(to);
            }
            "Nm" if self.name.is_empty() => self.name = word(0).to_owned(),
            "Fl" if count == 0 => self.generate("-", offset, to),
            "Ar" if count == 0 => self.generate("file ...", offset, to),
            "Xr" | "Fn" | "Fo" if count > 0 => {
                done = if name == "Xr" { count.min(2) } else { count };
                self.with_parentheses(name, &args[..done], to);
            }
            "Fa" if self.parameters.is_some() => {
                args[..count].iter().for_each(|it| self.parameter(it, to));
                done = count;
            }
            "Fc" => self.close_parenthesis(offset, to),
            "In" if count > 0 => {
                to.generate("<", offset);
                to.write(&args[0].text);
                self.generate(">", args[0].text.whole_span().end, to);
                done = 1;
            }
            "Lk" if count > 1 => done = 1,
            "Bx" | "At" | "St" => {
                let (words, used) = product(name, word(0), word(1));
                self.generate(&words, offset, to);
                done = used.min(count);
            }
            _ => {
                if let Some(system) = named(SYSTEMS, name) {
                    self.generate(system, offset, to);
                }
                closer = self.enclose(name, offset, to);
            }
        }
        let style = match name {
            "Sy" => Some(Style::Strong),
            "Lk" | "Mt" => Some(Style::Link),
            _ if is_among(EMPHASISED, name) => Some(Style::Emphasis),
            _ if is_among(CODE, name) && done == 0 || name == "Ql" => Some(Style::Code),
            _ => None,
        };
        for arg in &args[done..] {
            if name == "Fl" && !is_delimiter(arg) {
                let start = arg.text.whole_span().start;
                to.set_font(style, start..start);
                to.generate("-", start);
            }
            self.word(arg, style, to);
        }
        closer
    }

    /// Writes the mark of `name`, if it is an enclosure. Returns the mark that ends the line.
    fn enclose(&self, name: &str, offset: usize, to: &mut Writer) -> Option<&'static str> {
        let (names, [open, close]) = ENCLOSURES.iter().find(|(it, _)| it.contains(&name))?;
        if name == names[0] || name == names[1] {
            to.generate(open, offset);
            to.join();
        } else {
            to.join();
            self.generate(close, offset, to);
        }
        (name == names[0]).then_some(close)
    }

    /// Writes `ls(1)` or `open(path, flags)`. After `Fo`, more parameters are to come.
    fn with_parentheses(&mut self, name: &str, args: &[Argument], to: &mut Writer) {
        to.write_in(Some(Style::Code), &args[0].text);
        if name == "Xr" && args.len() == 1 {
            return self.space(to);
        }
        to.generate("(", args[0].text.whole_span().end);
        to.join();
        self.parameters = Some(0);
        args[1..].iter().for_each(|arg| self.parameter(arg, to));
        if name != "Fo" {
            self.close_parenthesis(args[args.len() - 1].text.whole_span().end, to);
        }
    }

    fn parameter(&mut self, arg: &Argument, to: &mut Writer) {
        if self.parameters.replace(1) != Some(0) {
            to.join();
            to.generate(", ", arg.text.whole_span().start);
        }
        to.write(&arg.text);
    }

    fn close_parenthesis(&mut self, offset: usize, to: &mut Writer) {
        self.parameters = None;
        to.join();
        self.generate(")", offset, to);
    }

    fn word(&self, arg: &Argument, style: Option<Style>, to: &mut Writer) {
        if closes(arg) {
            to.join();
        }
        // In a list of columns, a tab does what `Ta` does.
        let mut at = 0;
        for cell in arg.text.text.split('\t') {
            if at > 0 && to.out.in_table() {
                to.out.open_cell(arg.text.span(at..at).start);
            } else if at > 0 {
                to.separate(' ');
            }
            let style = style.filter(|_| !is_delimiter(arg));
            to.write_in(style, &arg.text.slice(at..at + cell.len()));
            at += cell.len() + 1;
        }
        if opens(arg) {
            to.join();
        }
        self.space(to);
    }

    fn generate(&self, words: &str, offset: usize, to: &mut Writer) {
        to.generate(words, offset);
        self.space(to);
    }

    fn space(&self, to: &mut Writer) {
        if !self.is_unspaced {
            to.separate(' ');
        }
    }
}

/// What `Ex -std` and `Rv -std` stand for.
fn standard_sentence(name: &str, subject: &str) -> String {
    match name {
        "Ex" => format!("The {subject} utility exits 0 on success, and >0 if an error occurs."),
        _ => format!(
            "The {subject}() function returns the value 0 if successful; otherwise the value -1 \
            is returned and the global variable errno is set to indicate the error."
        ),
    }
}

/// The name of a system or a standard, and how many arguments that takes.
fn product(name: &str, first: &str, second: &str) -> (String, usize) {
    match (name, first.strip_prefix("-p1003")) {
        ("Bx", _) if second.is_empty() => (format!("{first}BSD"), 1),
        ("Bx", _) => (format!("{first}BSD-{second}"), 2),
        ("At", _) => match first.strip_prefix('v') {
            Some(version) => (format!("Version {version} AT&T UNIX"), 1),
            None => ("AT&T UNIX".into(), 0),
        },
        (_, Some(part)) => {
            let family = part.split('-').next().unwrap_or_default();
            (format!("IEEE Std 1003{part} (“POSIX{family}”)"), 1)
        }
        (_, None) => (first.trim_start_matches('-').to_owned(), 1),
    }
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|each| each == name)
}

fn is_callable(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..] if word.len() < 4)
        && ([CODE, EMPHASISED, OTHERS]
            .iter()
            .any(|it| is_among(it, word))
            || ENCLOSURES.iter().any(|(names, _)| names.contains(&word)))
}

fn opens(arg: &Argument) -> bool {
    matches!(&*arg.text.text, "(" | "[")
}

fn closes(arg: &Argument) -> bool {
    matches!(
        &*arg.text.text,
        "." | "," | ":" | ";" | ")" | "]" | "?" | "!"
    )
}

fn is_delimiter(arg: &Argument) -> bool {
    opens(arg) || closes(arg) || arg.text.text == "|"
}
