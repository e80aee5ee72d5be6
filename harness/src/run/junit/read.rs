//! Streams the cases of one JUnit file, holding no more than one tag in memory.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read};
use std::sync::LazyLock;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use regex::bytes::Regex;
use sha2::{Digest, Sha256};

use super::case::{Case, NodeCounts, Suite};
use super::files::Report;
use super::result::TestResult;
use crate::error::{Context, Problem, Result};

/// The longest tag, comment or CDATA section. Plain text of any length is skipped.
const MOST_MARKUP_BYTES: u64 = 64 << 20;
/// How much of the text that explains a failure is looked at.
const MOST_TEXT_BYTES: usize = 4096;
const MOST_DEPTH: usize = 64;

pub enum Item<'a> {
    /// With the suites around it, from the outermost.
    Case(Case, &'a [Suite]),
    SuiteEnd(&'a Suite),
}

/// What is known once a file is read.
pub struct Summary {
    pub sha256: String,
    /// Whether node:test's closing comments count more failures than its elements show. It writes
    /// nothing else for a test that fails after its subtests have passed.
    pub hides_failures: bool,
}

/// Hands each case of `report` to `each`. `None` for other XML that lay in a folder of reports.
pub fn read(report: &Report, each: &mut dyn FnMut(Item)) -> Result<Option<Summary>> {
    let unreadable = format!("cannot read {}", report.name);
    let mut digest = Sha256::new();
    let file = File::open(&report.path).context(&unreadable)?;
    let mut bytes = BufReader::new(Inspect(file, |read: &[u8]| digest.update(read)));
    let text = DecodeReaderBytesBuilder::new()
        .encoding(Some(declared_encoding(
            bytes.fill_buf().context(&unreadable)?,
        )))
        .bom_override(true)
        .build(bytes);
    let mut parser = Parser::default();
    let mut xml = Reader::from_reader(BufReader::new(text).take(0));
    let is_junit = parser.parse(&mut xml, each);
    drop(xml);
    let invalid = |cause: &str| Problem::new(format!("not a JUnit file: {cause}"));
    match is_junit {
        Ok(true) => Ok(Some(Summary {
            sha256: hex::encode(digest.finalize()),
            hides_failures: parser.node.hides_failures(),
        })),
        Ok(false) if !report.is_named => Ok(None),
        Ok(false) => Err(invalid(
            "its root element is not <testsuites> or <testsuite>",
        )),
        Err(cause) => Err(invalid(&cause.to_string())),
    }
    .map_err(|problem| problem.at(&report.name, parser.newlines + 1))
}

fn declared_encoding(start: &[u8]) -> &'static Encoding {
    static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?-u)^\s*<\?xml[^>]*encoding\s*=\s*["']([\w-]+)"#).expect("it is valid")
    });
    let label = DECLARATION.captures(start);
    let declared = label.and_then(|found| Encoding::for_label(&found[1]));
    // A declaration of UTF-16 that could be read as ASCII is wrong.
    declared.map_or(UTF_8, Encoding::output_encoding)
}

/// Shows a function everything that is read.
struct Inspect<R, F>(R, F);

impl<R: Read, F: FnMut(&[u8])> Read for Inspect<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        (self.1)(&buffer[..count]);
        Ok(count)
    }
}

type Fallible<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Default)]
struct Parser {
    /// What each open element is.
    open: Vec<Element>,
    suites: Vec<Suite>,
    opened_suites: usize,
    newlines: usize,
    hasher: RandomState,
    node: NodeCounts,
}

enum Element {
    Suite,
    Case(Case),
    /// A child of a case or suite, such as `<failure>`: its tag and its message.
    Mark(String, String),
    Other,
}

impl Parser {
    /// Says whether the file is a JUnit report.
    fn parse(
        &mut self,
        xml: &mut Reader<io::Take<impl BufRead>>,
        each: &mut dyn FnMut(Item),
    ) -> Fallible<bool> {
        xml.config_mut().expand_empty_elements = true;
        let mut buffer = Vec::new();
        loop {
            xml.get_mut().set_limit(u64::MAX);
            let text = self.skip_text(&mut xml.stream())?;
            self.explain(&unescaped(&text));
            xml.get_mut().set_limit(MOST_MARKUP_BYTES);
            buffer.clear();
            let event = xml.read_event_into(&mut buffer);
            if xml.get_ref().limit() == 0 {
                return Err(format!(
                    "a tag or CDATA section is over {} MiB",
                    MOST_MARKUP_BYTES >> 20
                )
                .into());
            }
            match event? {
                Event::Start(tag) => {
                    let name = String::from_utf8_lossy(tag.local_name().into_inner());
                    if self.open.is_empty() && !matches!(&*name, "testsuites" | "testsuite") {
                        return Ok(false);
                    }
                    self.start(&name, &tag)?;
                }
                Event::End(_) => self.end(each),
                Event::CData(text) => self.explain(&String::from_utf8_lossy(&text)),
                Event::Comment(text) => self.node.read_comment(&String::from_utf8_lossy(&text)),
                Event::DocType(text) if memchr::memmem::find(&text, b"<!ENTITY").is_some() => {
                    return Err("it declares entities, which are not expanded".into());
                }
                Event::Eof if self.opened_suites == 0 => return Err("it has no element".into()),
                Event::Eof if !self.open.is_empty() => {
                    return Err("it ends in the middle, as when a run is cut short".into());
                }
                Event::Eof => return Ok(true),
                _ => {}
            }
            self.newlines += memchr::memchr_iter(b'\n', &buffer).count();
        }
    }

    /// Reads up to the next `<` and returns how the text began. The parser would buffer it all.
    fn skip_text(&mut self, input: &mut impl BufRead) -> io::Result<Vec<u8>> {
        let mut start = Vec::new();
        loop {
            let ready = input.fill_buf()?;
            let text = &ready[..memchr::memchr(b'<', ready).unwrap_or(ready.len())];
            if text.is_empty() {
                return Ok(start);
            }
            self.newlines += memchr::memchr_iter(b'\n', text).count();
            start.extend(text.iter().take(MOST_TEXT_BYTES - start.len()));
            let length = text.len();
            input.consume(length);
        }
    }

    /// Takes the first line of `text` as the message of an open mark that has none.
    fn explain(&mut self, text: &str) {
        if let Some(Element::Mark(_, message)) = self.open.last_mut()
            && message.is_empty()
        {
            let line = text.trim().lines().next().unwrap_or_default();
            *message = line[..line.floor_char_boundary(MOST_TEXT_BYTES)].to_owned();
        }
    }

    fn start(&mut self, name: &str, tag: &BytesStart) -> Fallible<()> {
        if self.open.len() >= MOST_DEPTH {
            return Err(format!("it is nested over {MOST_DEPTH} levels deep").into());
        }
        let mut attributes = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let key = String::from_utf8_lossy(attribute.key.into_inner());
            attributes.push((key, unescaped(&attribute.value)));
        }
        // Jest puts a space before the name of a test that is in no `describe`.
        let get = |wanted: &str| {
            let found = attributes.iter().find(|(key, _)| key == wanted);
            found.map_or("", |(_, value)| value.trim())
        };
        if name == "property" {
            self.worsen_open_case(TestResult::of_property(get("name"), get("value")));
        }
        let element = match (name, self.open.last(), self.suites.last_mut()) {
            ("testsuites" | "testsuite", _, parent) => {
                let is_pytest = parent.is_some_and(|it| it.is_pytest)
                    || matches!(get("name"), "pytest" | "pytest tests");
                self.opened_suites += 1;
                self.suites.push(Suite {
                    name: if name == "testsuite" { get("name") } else { "" }.to_owned(),
                    number: self.opened_suites,
                    is_pytest,
                    counted: get("tests").parse().ok(),
                    ..Suite::default()
                });
                Element::Suite
            }
            ("testcase", _, Some(suite)) => {
                let (class, name) = (get("classname"), get("name"));
                let mut result = TestResult::Passed;
                for (key, value) in &attributes {
                    result.worsen(TestResult::of_attribute(key, value));
                }
                suite.listed += 1;
                Element::Case(Case {
                    name: name.to_owned(),
                    class: class.to_owned(),
                    result,
                    suite: suite.number,
                    took_no_time: get("time") == "0",
                    is_repeat: !suite.seen.insert(self.hasher.hash_one((class, name))),
                    is_excused: false,
                })
            }
            (_, Some(Element::Case(_)), _) | ("failure" | "error", Some(Element::Suite), _) => {
                Element::Mark(name.to_owned(), String::new())
            }
            _ => Element::Other,
        };
        self.open.push(element);
        self.explain(get("message"));
        Ok(())
    }

    /// Counts what a property or a nested case says against the case that holds it, if any does.
    fn worsen_open_case(&mut self, result: TestResult) {
        let is_case = |it: &&mut Element| matches!(it, Element::Case(_));
        if let Some(Element::Case(case)) = self.open.iter_mut().rfind(is_case) {
            case.result.worsen(result);
        }
    }

    fn end(&mut self, each: &mut dyn FnMut(Item)) {
        match (self.open.pop(), self.open.last_mut()) {
            (Some(Element::Suite), _) => {
                let suite = self.suites.pop().expect("each open suite is listed");
                self.node.failed_suites += usize::from(suite.has_failure && !suite.name.is_empty());
                each(Item::SuiteEnd(&suite));
            }
            (Some(Element::Case(case)), _) => {
                if matches!(case.result, TestResult::Failed(_)) && !case.is_excused {
                    self.node.failed_cases += 1;
                    self.suites.iter_mut().for_each(|it| it.has_failure = true);
                    self.worsen_open_case(case.result.clone());
                }
                each(Item::Case(case, &self.suites));
            }
            (Some(Element::Mark(tag, message)), Some(Element::Case(case))) => {
                case.is_excused |= tag == "skipped";
                case.result.worsen(TestResult::of_element(&tag, message));
            }
            // A suite's own failure counts against whoever names that suite.
            (Some(Element::Mark(_, message)), _) => {
                let case = Case {
                    name: String::new(),
                    class: "test".to_owned(),
                    result: TestResult::Failed(message),
                    suite: self.suites.last().map_or(0, |it| it.number),
                    took_no_time: false,
                    is_repeat: false,
                    is_excused: false,
                };
                each(Item::Case(case, &self.suites));
            }
            _ => {}
        }
    }
}

/// Text with its references resolved. Runners write ones that XML forbids, and those stay as text.
fn unescaped(raw: &[u8]) -> String {
    let raw = String::from_utf8_lossy(raw);
    quick_xml::escape::unescape(&raw).map_or_else(|_| raw.to_string(), String::from)
}
