//! Expectations of some text: `is`, `has`, `lacks` and `matches`.

use std::ops::Range;

use memchr::memmem;
use regex::bytes::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Scope;
use super::capture::{Capture, HELD};
use super::needle::Needle;
use super::processes::Printed;
use super::values::Needles;
use crate::ansi;
use crate::receipt::{Check, Quotation, Value};
use crate::yaml::{Scalar, TextOrKeys, Texts};

/// Text that has to be there, or expectations that must all hold.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "TextOrKeys<Expectations>")]
pub struct Matcher(Expectations);

/// Expectations of some text, all of which must hold.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Expectations {
    /// The whole text, with or without its last line end.
    pub is: Option<Scalar>,
    /// Text that has to be there.
    pub has: Needles,
    /// Text that must not be there.
    pub lacks: Needles,
    pub matches: Patterns,
}

/// Regular expressions, in which `^` and `$` match at each line.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(try_from = "Needles")]
#[schemars(inline)]
pub struct Patterns(#[schemars(with = "Needles")] Vec<Regex>);

impl TryFrom<Needles> for Patterns {
    type Error = regex::Error;

    fn try_from(texts: Needles) -> Result<Self, regex::Error> {
        let build = |text: &String| RegexBuilder::new(text).multi_line(true).build();
        texts.iter().map(build).collect::<Result<_, _>>().map(Self)
    }
}

impl TryFrom<TextOrKeys<Expectations>> for Matcher {
    type Error = &'static str;

    fn try_from(written: TextOrKeys<Expectations>) -> Result<Self, Self::Error> {
        let keys = match written {
            TextOrKeys::Keys(keys) => keys,
            TextOrKeys::Text(text) => Expectations {
                has: Texts::Text(text).try_into()?,
                ..Expectations::default()
            },
            TextOrKeys::List => return Err("a matcher is no list; put the list under `has`"),
        };
        Self::new(keys).ok_or("a matcher needs `is`, `has`, `lacks` or `matches`")
    }
}

impl Matcher {
    /// `None` if nothing is expected.
    pub fn new(keys: Expectations) -> Option<Self> {
        let matcher = Self(keys);
        (matcher.expects_text() || !matcher.0.lacks.is_empty()).then_some(matcher)
    }

    /// Whether it has more than `lacks`.
    pub fn expects_text(&self) -> bool {
        self.0.is.is_some() || !self.0.has.is_empty() || !self.0.matches.0.is_empty()
    }

    pub fn has(&self) -> &[String] {
        &self.0.has
    }

    pub fn lacks(&self) -> impl Iterator<Item = &str> {
        self.0.lacks.iter().map(String::as_str)
    }

    /// Whether text that meets it could cease to by growing.
    pub fn can_be_undone(&self, scope: &Scope) -> bool {
        let is_word = |written: &String| Needle::expected(written, scope).is_whole_word();
        self.0.is.is_some() || !self.0.lacks.is_empty() || self.0.has.iter().any(is_word)
    }

    /// Every text that it looks for, as written.
    pub fn needles(&self) -> impl Iterator<Item = &str> {
        let is = self.0.is.iter().map(|it| it.0.as_str());
        is.chain(self.has().iter().map(String::as_str))
            .chain(self.lacks())
    }

    pub fn patterns(&self) -> impl Iterator<Item = &str> {
        self.0.matches.0.iter().map(Regex::as_str)
    }

    /// Makes `capture` look for this matcher's words in all that follows, however long it is.
    pub fn watch(&self, capture: &mut Capture, scope: &Scope) {
        for needle in self.0.has.iter().chain(&*self.0.lacks) {
            capture.watch(&scope.expand(needle));
        }
    }

    /// Judges text that is in memory already.
    pub fn check_text(&self, what: &str, text: &[u8], scope: &Scope) -> Vec<Check> {
        let mut capture = Capture::default();
        self.watch(&mut capture, scope);
        capture.push(text);
        self.check(what, &capture, scope)
    }

    pub fn fits(&self, text: &[u8], scope: &Scope) -> bool {
        self.check_text("", text, scope)
            .iter()
            .all(|check| check.ok)
    }

    /// Gives one check for each expectation.
    pub fn check(&self, what: &str, seen: &Capture, scope: &Scope) -> Vec<Check> {
        let text = Text { what, seen, scope };
        let is = self.0.is.iter().map(|wanted| text.is(&wanted.0));
        is.chain(self.0.has.iter().map(|needle| text.has(needle)))
            .chain(self.lacks().map(|needle| text.lacks(needle)))
            .chain(self.0.matches.0.iter().map(|pattern| text.matches(pattern)))
            .collect()
    }
}

/// Some text while it is judged.
struct Text<'a> {
    what: &'a str,
    seen: &'a Capture,
    scope: &'a Scope,
}

impl Text<'_> {
    fn is(&self, written: &str) -> Check {
        let wanted = self.scope.expand(written);
        let is =
            |all: &[u8]| [Some(all), all.strip_suffix(b"\n")].contains(&Some(wanted.as_bytes()));
        self.judged(Quotation::of(&wanted).into(), self.seen.whole().map(is))
    }

    fn has(&self, written: &str) -> Check {
        let needle = Needle::expected(written, self.scope);
        let found = needle.find_all(self.seen.start()).next();
        let holds = match self.seen.contains(&needle.text) {
            // Past what is held, nobody knows what stands beside it.
            Some(true) if needle.is_whole_word() && found.is_none() => {
                self.seen.whole().map(|_| false)
            }
            known => known,
        };
        let mut check = self.judged(Value::Has(Quotation::of(&needle.text)), holds);
        let anywhere = || memmem::find(self.seen.start(), needle.text.as_bytes());
        if let Some(start) = found.or_else(anywhere) {
            let line = line_at(self.seen.start(), start..start + needle.text.len());
            check.observed = match found {
                Some(_) => line.into(),
                None => format!("it only as part of a longer word, in {line}").into(),
            };
        }
        unless_empty(check, written, &needle.text)
    }

    fn lacks(&self, written: &str) -> Check {
        let needle = self.scope.expand(written);
        let holds = self.seen.contains(&needle).map(|found| !found);
        let mut check = self.judged(Value::Lacks(Quotation::of(&needle)), holds);
        let held = self.seen.start();
        let has_colours = self.scope.rules.doubts_negative_checks() && held.contains(&0x1b);
        let plain = has_colours.then(|| ansi::strip(&String::from_utf8_lossy(held)).to_string());
        for text in [held].into_iter().chain(plain.iter().map(String::as_bytes)) {
            if let Some(start) = memmem::find(text, needle.as_bytes()) {
                check.observed = line_at(text, start..start + needle.len()).into();
                check.ok = false;
            }
        }
        unless_empty(check, written, &needle)
    }

    fn matches(&self, pattern: &Regex) -> Check {
        let wants_line_end = ["\\n", "\n"].iter().any(|it| pattern.as_str().contains(it));
        let fits = |all: &[u8]| {
            pattern.is_match(without_line_ends(all)) || wants_line_end && pattern.is_match(all)
        };
        let expected = format!("matches /{pattern}/");
        let mut check = self.judged(expected.into(), self.seen.whole().map(fits));
        if let Some(all) = self
            .seen
            .whole()
            .filter(|all| !check.ok && all.contains(&b'\r'))
            && let Ok(lenient) = RegexBuilder::new(pattern.as_str())
                .multi_line(true)
                .crlf(true)
                .build()
            && let Some(found) = lenient.find(without_line_ends(all))
        {
            let line = line_at(all, found.range());
            check.observed = format!("a carriage return where the line should end: {line}").into();
        }
        check
    }

    /// `holds` is `None` if that depends on bytes which are not held.
    fn judged(&self, expected: Value, holds: Option<bool>) -> Check {
        match holds {
            Some(ok) => Check::new(self.what, expected, Quotation::of(self.seen.start()), ok),
            None => {
                let why = format!("over {} MiB, too much to judge this way", HELD >> 20);
                Check::failed(self.what, expected, why)
            }
        }
    }
}

fn unless_empty(check: Check, written: &str, needle: &str) -> Check {
    if !needle.is_empty() {
        return check;
    }
    let why = format!("`{written}` is empty, so this checks nothing");
    Check::failed(check.what, check.expected, why)
}

/// A step's matchers for `stdout` and `stderr`.
#[derive(Clone, Copy)]
pub struct Outputs<'a>([Option<&'a Matcher>; 2]);

impl<'a> Outputs<'a> {
    pub fn new(stdout: &'a Option<Matcher>, stderr: &'a Option<Matcher>) -> Self {
        Self([stdout.as_ref(), stderr.as_ref()])
    }

    pub fn matchers(self) -> impl Iterator<Item = &'a Matcher> {
        self.0.into_iter().flatten()
    }

    /// Whether some text is expected on standard error, or on the terminal that takes its place.
    pub fn expects_complaint(self, has_terminal: bool) -> bool {
        self.0[usize::from(!has_terminal)].is_some_and(Matcher::expects_text)
    }

    pub fn denies(self) -> Vec<&'a str> {
        self.matchers().flat_map(Matcher::lacks).collect()
    }

    pub fn watch(self, printed: &mut Printed, scope: &Scope) {
        for (matcher, capture) in self
            .0
            .iter()
            .zip([&mut printed.stdout, &mut printed.stderr])
        {
            matcher.inspect(|it| it.watch(capture, scope));
        }
    }

    pub fn check(self, printed: &Printed, scope: &Scope) -> Vec<Check> {
        let streams = [("stdout", &printed.stdout), ("stderr", &printed.stderr)];
        let pairs = self.0.into_iter().zip(streams);
        let judged = pairs.filter_map(|(it, (name, seen))| Some(it?.check(name, seen, scope)));
        judged.flatten().collect()
    }
}

fn without_line_ends(text: &[u8]) -> &[u8] {
    let last = text.iter().rposition(|&byte| byte != b'\n');
    &text[..last.map_or(0, |at| at + 1)]
}

/// This part of `text`, with a little of its line on either side.
fn line_at(text: &[u8], Range { start, end }: Range<usize>) -> Quotation {
    const AROUND: usize = 60;
    let in_line = |byte: &&u8| **byte != b'\n';
    let before = text[..start].iter().rev().take(AROUND).take_while(in_line);
    let after = text[end..].iter().take(AROUND).take_while(in_line);
    Quotation::of(&text[start - before.count()..end + after.count()])
}
