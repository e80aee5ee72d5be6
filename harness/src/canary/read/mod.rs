//! Validates what a canary or fixture file says, with a line for every fault.

mod canary;
mod facts;
mod files;
mod reply;
mod step;

use std::cell::RefCell;
use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_yaml::Value;

pub(super) use self::canary::{canary, fixture};
use super::Place;
use super::syntax::{Env, Scalar, TextOr};
use super::variables::is_name;
use crate::error::{Problem, Result};
use crate::yaml::{Segment, Source};

/// Keys whose values are the user's own JSON, in which a null means something.
const FREE_FORM: [&str; 3] = ["json", "events", "arguments"];

/// A file, with the keys that were really written: a type cannot tell a default from a value.
pub(super) struct Written<'a> {
    source: &'a Source,
    tree: Value,
    warnings: RefCell<Vec<Problem>>,
}

impl<'a> Written<'a> {
    pub fn parse<T: DeserializeOwned>(source: &'a Source) -> Result<(Self, T)> {
        let written = Self {
            source,
            tree: source.parse()?,
            warnings: RefCell::default(),
        };
        written.root().refuse_what_yaml_drops()?;
        Ok((written, source.parse()?))
    }

    pub fn root(&self) -> At<'_> {
        At {
            file: self,
            route: Vec::new(),
            value: &self.tree,
        }
    }

    pub fn into_warnings(self) -> Vec<Problem> {
        self.warnings.into_inner()
    }
}

/// One node of a file.
#[derive(Clone)]
pub(super) struct At<'a> {
    file: &'a Written<'a>,
    route: Vec<Segment<'a>>,
    value: &'a Value,
}

impl<'a> At<'a> {
    pub fn get(&self, segment: impl Into<Segment<'a>>) -> Self {
        let segment = segment.into();
        let value = match segment {
            Segment::Key(key) => &self.value[key],
            Segment::Index(index) => &self.value[index],
        };
        self.child(segment, value)
    }

    fn child(&self, segment: Segment<'a>, value: &'a Value) -> Self {
        Self {
            file: self.file,
            route: [&self.route[..], &[segment]].concat(),
            value,
        }
    }

    fn keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let entries = self.value.as_mapping().into_iter().flatten();
        entries.filter_map(|(key, _)| key.as_str())
    }

    fn has(&self, key: &str) -> bool {
        self.value.get(key).is_some()
    }

    fn written(&self) -> &'a str {
        self.file.source.written(&self.route).unwrap_or_default()
    }

    /// Where text may also be a list or map, YAML hands over `True` as `true` and `0x10` as `16`.
    fn as_written<T>(&self, read: TextOr<T>) -> TextOr<T> {
        let is_typed = self.value.is_bool() || self.value.is_number();
        // Any anchor comes first.
        match self.written().rsplit(' ').next() {
            Some(word) if is_typed && !word.starts_with('*') => TextOr::Text(Scalar(word.into())),
            _ => read,
        }
    }

    fn place(&self) -> Place {
        Place {
            file: self.file.source.name().into(),
            line: self.file.source.line_of(&self.route),
        }
    }

    pub fn problem(&self, message: impl Display) -> Problem {
        self.place().problem(message)
    }

    /// Gives this node's line to a problem that has none.
    pub fn locate(&self, problem: Problem) -> Problem {
        let Place { file, line } = self.place();
        match problem.file {
            Some(_) => problem,
            None => problem.at(file, line),
        }
    }

    fn warn(&self, warning: Problem) {
        self.file.warnings.borrow_mut().push(warning);
    }

    /// Reads each item of the list that is here.
    fn each<T, U>(&self, items: Vec<T>, read: impl Fn(&Self, T) -> Result<U>) -> Result<Vec<U>> {
        let numbered = items.into_iter().enumerate();
        numbered.map(|(n, item)| read(&self.get(n), item)).collect()
    }

    /// Refuses more than one of `keys`.
    fn at_most_one(&self, keys: &[&str]) -> Result<()> {
        let mut given = self.keys().filter(|key| keys.contains(key));
        match (given.next(), given.next()) {
            (Some(first), Some(second)) => {
                let message = format!("`{second}` cannot stand beside `{first}`");
                Err(self.get(second).problem(message))
            }
            _ => Ok(()),
        }
    }

    fn variable(&self, name: String) -> Result<String> {
        if is_name(&name) {
            return Ok(name);
        }
        Err(self
            .problem(format!("`{name}` cannot name a variable"))
            .help("use letters, digits and `_`"))
    }

    fn env(&self, env: Env) -> Result<Vec<(String, String)>> {
        let named = env.into_iter();
        named.map(|(k, v)| Ok((self.variable(k)?, v.0))).collect()
    }

    /// A key with no value would skip its check, and a tag would swallow the `!` of a script.
    fn refuse_what_yaml_drops(&self) -> Result<()> {
        if self.written().starts_with('!') {
            return Err(self
                .problem("YAML takes a leading `!` for a tag and drops it")
                .help(
                    "to expect a script to fail, use `exit: nonzero`; put other text in quotes",
                ));
        }
        match (self.value, self.route.last()) {
            (_, Some(Segment::Key(key))) if FREE_FORM.contains(key) => Ok(()),
            (Value::Null, Some(last)) => {
                let what = match last {
                    Segment::Key(key) if !key.is_empty() => format!("`{key}`"),
                    _ => "this entry".to_owned(),
                };
                Err(self
                    .problem(format!("{what} has no value"))
                    .help("give it one or remove it; empty text is `\"\"`, an empty list `[]`"))
            }
            (Value::Sequence(items), _) => {
                (0..items.len()).try_for_each(|n| self.get(n).refuse_what_yaml_drops())
            }
            (Value::Mapping(entries), _) => entries.iter().try_for_each(|(key, value)| {
                let key = Segment::Key(key.as_str().unwrap_or_default());
                self.child(key, value).refuse_what_yaml_drops()
            }),
            _ => Ok(()),
        }
    }
}
