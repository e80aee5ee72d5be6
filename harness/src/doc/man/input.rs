//! Runs the requests that decide which lines a page has: definitions, conditions and macro calls.

use std::collections::HashMap;

use super::condition::{condition, number};
use super::glyphs::predefined;
use super::tokens::{Argument, Escape, Request, arguments, split_name};
use crate::doc::Span;
use crate::doc::builder::Builder;
use crate::doc::excerpt::Excerpt;

/// Macros that pages define for old formatters. We know better than the definition what they mean.
const BUILT_IN: [&str; 8] = ["EX", "EE", "TQ", "TS", "TE", "IX", "INDENT", "UNINDENT"];
/// No macro takes more. The limit keeps one long line from filling the memory.
const MAX_ARGUMENTS: usize = 10_000;

pub enum Line {
    Text(Excerpt),
    Request(Request),
}

/// A macro that is being run, with its arguments filled in.
struct Call {
    body: String,
    at: usize,
    /// All of its text is traced to the line that called it.
    span: Span,
}

pub struct Input<'a> {
    source: &'a Excerpt,
    at: usize,
    calls: Vec<Call>,
    /// Strings and macros, which share their names in roff.
    defined: HashMap<String, String>,
    registers: HashMap<String, i64>,
    /// For each `.ie` whose `.el` is still to come, whether that is to be run.
    otherwise: Vec<bool>,
}

impl<'a> Input<'a> {
    pub fn new(source: &'a Excerpt) -> Self {
        // By these a page learns that it has groff's extensions, and is shown on a terminal.
        let registers = [(".g", 1), (".H", 24), (".V", 40)];
        Self {
            source,
            at: 0,
            calls: Vec::new(),
            defined: HashMap::new(),
            registers: registers.map(|(name, it)| (name.to_owned(), it)).into(),
            otherwise: Vec::new(),
        }
    }

    pub fn next(&mut self, out: &mut Builder) -> Option<Line> {
        while !out.is_refused() {
            let line = self.joined_line()?;
            let line = self.interpolated(line, out);
            if let Some(line) = self.run(line, out) {
                return Some(line);
            }
        }
        None
    }

    /// The next line without its comment, and with the lines that a last backslash joins to it.
    fn joined_line(&mut self) -> Option<Excerpt> {
        let mut line = Excerpt::default();
        loop {
            while self.calls.pop_if(|it| it.at >= it.body.len()).is_some() {}
            let (text, at) = match self.calls.last() {
                Some(call) => (&call.body, call.at),
                None => (&self.source.text, self.at),
            };
            let Some(written) = text[at..].split_inclusive('\n').next() else {
                return (!line.text.is_empty()).then_some(line);
            };
            let next = at + written.len();
            let (kept, goes_on) = without_comment(written.trim_end_matches('\n'));
            if let Some(call) = self.calls.last_mut() {
                line.push_all(&call.body[at..at + kept], call.span.clone());
                call.at = next;
            } else {
                line.copy(self.source, at..at + kept);
                self.at = next;
            }
            if !goes_on {
                return Some(line);
            }
        }
    }

    /// `line` with the values of its strings and registers.
    pub fn interpolated(&self, line: Excerpt, out: &mut Builder) -> Excerpt {
        if !line.text.contains("\\*") && !line.text.contains("\\n") {
            return line;
        }
        let mut filled = Excerpt::default();
        self.interpolate(&line, 0, &mut filled, out);
        filled
    }

    fn interpolate(&self, text: &Excerpt, depth: usize, filled: &mut Excerpt, out: &mut Builder) {
        let (mut at, mut copied) = (0, 0);
        while let Some(found) = text.text[at..].find('\\') {
            let start = at + found;
            at = text.text.ceil_char_boundary(start + 2);
            if !matches!(&text.text[start..at], "\\*" | "\\n") {
                continue;
            }
            let escape = Escape::parse(&text.text[start..]);
            let name = escape.argument;
            let value = match (escape.letter, self.defined.get(name)) {
                ('n', _) => &self.registers.get(name).unwrap_or(&0).to_string(),
                (_, Some(value)) => value,
                (_, None) => predefined(name).unwrap_or_default(),
            };
            filled.copy(text, copied..start);
            at = start + escape.len;
            copied = at;
            let span = text.span(start..at);
            if !out.may_nest(depth, span.start) || !out.may_expand(value.len(), span.start) {
                return;
            }
            self.interpolate(&Excerpt::generated(value, span), depth + 1, filled, out);
        }
        filled.copy(text, copied..text.text.len());
    }

    /// Runs a line, and returns it if it is for the formatter.
    fn run(&mut self, line: Excerpt, out: &mut Builder) -> Option<Line> {
        let span = line.whole_span();
        let mut rest = line.text.as_str();
        let mut called = rest.strip_prefix(['.', '\'']);
        while let Some((name, args)) = called.map(split_name) {
            let holds;
            (holds, rest) = match name {
                "do" => {
                    called = Some(args);
                    continue;
                }
                "if" | "ie" => condition(args, |name| {
                    self.defined.contains_key(name) || self.registers.contains_key(name)
                }),
                "el" => (self.otherwise.pop().unwrap_or(false), args),
                "nop" => (true, args),
                "while" => (false, args),
                _ => return self.request(name, args, &line, out).map(Line::Request),
            };
            if name == "ie" {
                self.otherwise.push(!holds);
            }
            if !holds {
                self.skip_branch(rest, span.start, out);
                return None;
            }
            rest = rest.trim_start().trim_start_matches("\\{").trim_start();
            if rest.is_empty() {
                return None;
            }
            called = rest.strip_prefix(['.', '\'']);
        }
        Some(Line::Text(match line.text.len() - rest.len() {
            0 => line,
            start => line.slice(start..line.text.len()),
        }))
    }

    /// Runs a request whose `args` end `line`, and returns it if it is for the formatter.
    fn request(
        &mut self,
        name: &str,
        args: &str,
        line: &Excerpt,
        out: &mut Builder,
    ) -> Option<Request> {
        let span = line.whole_span();
        let (first, rest) = split_name(args);
        match name {
            "ds" | "ds1" | "as" | "as1" => {
                let value = rest.strip_prefix('"').unwrap_or(rest).replace("\\\\", "\\");
                self.define(first, &value, name.starts_with('a'));
            }
            "de" | "de1" | "am" | "am1" => {
                let body = self.lines_until(split_name(rest).0, span.start, out);
                self.define(first, &body, name.starts_with('a'));
            }
            "ig" => drop(self.lines_until(first, span.start, out)),
            "EQ" => drop(self.lines_until("EN", span.start, out)),
            "als" | "rn" => {
                let other = split_name(rest).0;
                let (new, old) = match name {
                    "als" => (first, other),
                    _ => (other, first),
                };
                let body = self.defined.get(old)?.clone();
                if out.may_expand(body.len(), span.start) {
                    self.define(new, &body, false);
                }
            }
            "rm" => drop(self.defined.remove(first)),
            "nr" => {
                let register = self.registers.entry(first.to_owned()).or_default();
                let base = if rest.starts_with(['+', '-']) {
                    *register
                } else {
                    0
                };
                *register = base.saturating_add(number(rest, 0).0);
            }
            "so" => out.include(args, span.start),
            "" => {}
            _ => {
                let args = arguments(line, line.text.len() - args.len());
                let args = Vec::from_iter(args.take(MAX_ARGUMENTS + 1));
                if args.len() > MAX_ARGUMENTS {
                    let message = format!("arguments past {MAX_ARGUMENTS} are unguarded");
                    out.warn(span.start, &message, "split the line");
                }
                let Some(body) = self.defined.get(name).filter(|_| !BUILT_IN.contains(&name))
                else {
                    let name = name.to_owned();
                    return Some(Request { name, args, span });
                };
                if out.may_nest(self.calls.len(), span.start) {
                    let body = with_arguments(body, &args, span.start, out);
                    self.registers.insert(".$".into(), args.len() as i64);
                    self.calls.push(Call { body, at: 0, span });
                }
            }
        }
        None
    }

    fn define(&mut self, name: &str, text: &str, appends: bool) {
        match self.defined.get_mut(name) {
            Some(old) if appends => old.push_str(text),
            // What is added to a macro of the formatter's own only changes its layout.
            None if appends && text.ends_with('\n') => {}
            _ => drop(self.defined.insert(name.to_owned(), text.to_owned())),
        }
    }

    /// Takes the lines up to the request `end`, or else up to `..`, as the body of a macro.
    fn lines_until(&mut self, end: &str, start: usize, out: &mut Builder) -> String {
        let end = if end.is_empty() { "." } else { end };
        let mut body = String::new();
        while let Some(line) = self.joined_line() {
            if line.text.strip_prefix('.').map(|it| split_name(it).0) == Some(end) {
                return body.replace("\\\\", "\\");
            }
            body.extend([&line.text, "\n"]);
        }
        out.never_closed("definition or comment", start);
        String::new()
    }

    /// Passes over the lines of a branch that is not taken, up to the brace that ends it.
    fn skip_branch(&mut self, first: &str, start: usize, out: &mut Builder) {
        let opened = |line: &str| {
            line.matches("\\{").count() as isize - line.matches("\\}").count() as isize
        };
        let mut open = opened(first);
        while open > 0 {
            let Some(line) = self.joined_line() else {
                return out.never_closed("condition", start);
            };
            open += opened(&line.text);
        }
    }
}

/// The length of `line` up to its comment, and whether the next line goes on with it.
fn without_comment(line: &str) -> (usize, bool) {
    let mut at = 0;
    while let Some(found) = line[at..].find('\\') {
        at += found;
        match line.as_bytes().get(at + 1) {
            Some(b'"') => return (at, false),
            Some(b'#') | None => return (at, true),
            _ => at = line.ceil_char_boundary(at + 2),
        }
    }
    (line.len(), false)
}

/// The body of a macro, with its arguments in place of `\$1`, `\$*` and the like.
fn with_arguments(body: &str, args: &[Argument], offset: usize, out: &mut Builder) -> String {
    let mut filled = String::new();
    let mut rest = body;
    out.may_expand(body.len(), offset);
    while let Some(at) = rest.find("\\$").filter(|_| !out.is_refused()) {
        let escape = Escape::parse(&rest[at..]);
        let all = args.iter().map(|arg| &*arg.text.text);
        let value = match (escape.argument, escape.argument.parse::<usize>()) {
            (_, Ok(nth @ 1..)) => all.skip(nth - 1).take(1).collect(),
            ("*", _) => Vec::from_iter(all).join(" "),
            ("@", _) => all.map(|arg| format!("\"{arg}\" ")).collect(),
            _ => String::new(),
        };
        out.may_expand(value.len(), offset);
        filled.extend([&rest[..at], &value]);
        rest = &rest[at + escape.len..];
    }
    filled + rest
}
