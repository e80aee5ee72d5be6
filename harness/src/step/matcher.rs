//! Expectations of some text: `is`, `has`, `lacks` and `matches`.

use memchr::memmem;
use regex::bytes::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::Deserialize;

use super::capture::{Capture, HELD};
use super::processes::Printed;
use super::values::Needles;
use super::{Variables, expand};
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

    /// Makes `capture` look for this matcher's words in all that follows, however long it is.
    pub fn watch(&self, capture: &mut Capture, variables: &Variables) {
        for needle in self.0.has.iter().chain(&*self.0.lacks) {
            capture.watch(&expand(needle, variables));
        }
    }

    /// Judges text that is in memory already.
    pub fn check_text(&self, what: &str, text: &[u8], variables: &Variables) -> Vec<Check> {
        let mut capture = Capture::default();
        self.watch(&mut capture, variables);
        capture.push(text);
        self.check(what, &capture, variables)
    }

    /// Gives one check for each expectation.
    pub fn check(&self, what: &str, seen: &Capture, variables: &Variables) -> Vec<Check> {
        let judged = |expected: Value, holds: Option<bool>| match holds {
            Some(ok) => Check::new(what, expected, Quotation::of(seen.start()), ok),
            None => {
                let why = format!("over {} MiB, too much to judge this way", HELD >> 20);
                Check::failed(what, expected, why)
            }
        };
        let mut checks = Vec::new();
        if let Some(Scalar(wanted)) = &self.0.is {
            let wanted = expand(wanted, variables);
            let is = |all: &[u8]| [all, without_line_ends(all)].contains(&wanted.as_bytes());
            checks.push(judged(Quotation::of(&wanted).into(), seen.whole().map(is)));
        }
        for (wanted, needles) in [(true, &self.0.has), (false, &self.0.lacks)] {
            for written in needles.iter() {
                let needle = expand(written, variables);
                let verb = if wanted { Value::Has } else { Value::Lacks };
                let holds = seen.contains(&needle).map(|found| found == wanted);
                let mut check = judged(verb(Quotation::of(&needle)), holds);
                if needle.is_empty() {
                    check.ok = false;
                    check.observed = format!("`{written}` is empty, so this checks nothing").into();
                } else if let Some(line) = line_with(seen.start(), &needle) {
                    check.observed = Quotation::of(line).into();
                }
                checks.push(check);
            }
        }
        for pattern in &self.0.matches.0 {
            let wants_line_end = ["\\n", "\n"].iter().any(|it| pattern.as_str().contains(it));
            let fits = |all: &[u8]| {
                pattern.is_match(without_line_ends(all)) || wants_line_end && pattern.is_match(all)
            };
            let expected = format!("matches /{pattern}/");
            checks.push(judged(expected.into(), seen.whole().map(fits)));
        }
        checks
    }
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

    pub fn denies(self) -> Vec<&'a str> {
        self.matchers().flat_map(Matcher::lacks).collect()
    }

    pub fn watch(self, printed: &mut Printed, variables: &Variables) {
        for (matcher, capture) in self
            .0
            .iter()
            .zip([&mut printed.stdout, &mut printed.stderr])
        {
            matcher.inspect(|it| it.watch(capture, variables));
        }
    }

    pub fn check(self, printed: &Printed, variables: &Variables) -> Vec<Check> {
        let streams = [("stdout", &printed.stdout), ("stderr", &printed.stderr)];
        let pairs = self.0.into_iter().zip(streams);
        let judged = pairs.filter_map(|(it, (name, seen))| Some(it?.check(name, seen, variables)));
        judged.flatten().collect()
    }
}

fn without_line_ends(text: &[u8]) -> &[u8] {
    let last = text.iter().rposition(|&byte| byte != b'\n');
    &text[..last.map_or(0, |at| at + 1)]
}

/// The first occurrence of `needle`, with a little of its line on either side.
fn line_with<'a>(text: &'a [u8], needle: &str) -> Option<&'a [u8]> {
    const AROUND: usize = 60;
    let start = memmem::find(text, needle.as_bytes())?;
    let end = start + needle.len();
    let in_line = |byte: &&u8| **byte != b'\n';
    let before = text[..start].iter().rev().take(AROUND).take_while(in_line);
    let after = text[end..].iter().take(AROUND).take_while(in_line);
    Some(&text[start - before.count()..end + after.count()])
}
