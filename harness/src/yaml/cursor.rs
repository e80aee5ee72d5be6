//! Walks a YAML file while it is validated, so that every fault is reported at its line.

use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;
use std::sync::Arc;

use super::outline::{Content, Node};
use super::{Segment, Source};
use crate::error::{Problem, Result};
use crate::rules::Rules;

const NO_REASONS: [&str; 7] = ["", "true", "false", "no", "n", "off", "0"];

/// A line of a file, which is named relative to the project.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: Arc<str>,
    pub line: usize,
}

impl Place {
    pub fn problem(&self, message: impl Display) -> Problem {
        Problem::new(message).at(&self.file, self.line)
    }
}

/// One position in a YAML file, whether or not anything is written there.
///
/// [`Source::parse`] gives a file's values their types. A cursor tells what those have lost: the
/// line of a value, how it was spelled, and whether a key was given or left to its default.
#[derive(Clone)]
pub struct Cursor<'a> {
    source: &'a Source,
    /// The key that leads here, if it is in the file.
    key: Option<&'a str>,
    /// The value, with any alias followed.
    content: Option<&'a Content>,
    /// The node that gives the line: this one, or its nearest parent that is written out.
    node: &'a Node,
    is_written: bool,
    rules: Rules,
    warnings: Rc<RefCell<Vec<Problem>>>,
}

impl Source {
    /// A cursor at the top of the file.
    pub fn cursor(&self) -> Cursor<'_> {
        Cursor {
            source: self,
            key: None,
            content: Some(self.root.resolved()),
            node: &self.root,
            is_written: true,
            rules: Rules::default(),
            warnings: Rc::default(),
        }
    }
}

/// Moving about, and what is here.
impl<'a> Cursor<'a> {
    /// The same position, in a file that is read under the project's rules.
    pub fn under(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The value of a key or the item at an index. One that is missing has its parent's line.
    pub fn get<'s>(&self, segment: impl Into<Segment<'s>>) -> Self {
        let segment = segment.into();
        let found = self.content.and_then(|content| content.child(segment));
        let written = self.node.child(segment).filter(|_| self.is_written);
        Self {
            key: found.and_then(|(key, _)| key),
            content: found.map(|(_, node)| node.resolved()),
            node: written.unwrap_or(self.node),
            is_written: written.is_some(),
            ..self.clone()
        }
    }

    /// The keys of the map that is here, in the file's order.
    pub fn keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.content.into_iter().flat_map(Content::keys)
    }

    /// The items of the list, or the values of the map, that is here.
    pub fn children(&self) -> Vec<Self> {
        match self.content {
            Some(Content::List(items)) => (0..items.len()).map(|n| self.get(n)).collect(),
            _ => self.keys().map(|key| self.get(key)).collect(),
        }
    }

    /// Reads each of `items`, which were parsed from the list that is here, at its own place.
    pub fn each<T, U>(
        &self,
        items: impl IntoIterator<Item = T>,
        mut read: impl FnMut(&Self, T) -> Result<U>,
    ) -> Result<Vec<U>> {
        let numbered = items.into_iter().enumerate();
        numbered.map(|(n, item)| read(&self.get(n), item)).collect()
    }

    pub fn has(&self, key: &str) -> bool {
        self.content.and_then(|it| it.child(key.into())).is_some()
    }

    /// The key whose value is here.
    pub fn key(&self) -> Option<&'a str> {
        self.key
    }

    pub fn is_list(&self) -> bool {
        matches!(self.content, Some(Content::List(_)))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.content, Some(Content::Map(_)))
    }

    /// Whether a scalar with no quotes is here, which YAML may take for more than text.
    pub fn is_plain(&self) -> bool {
        matches!(self.content, Some(Content::Plain(_)))
    }

    /// The scalar that is here, as text: `1.10` and `True` keep their spelling.
    pub fn text(&self) -> Option<&'a str> {
        match self.content? {
            Content::Plain(text) | Content::Quoted(text) => Some(text),
            _ => None,
        }
    }

    /// The file's own characters, with any quotes, anchor or `|`. Empty inside an alias.
    pub fn written(&self) -> &'a str {
        if self.is_written {
            self.source.text()[self.node.span.clone()].trim_end()
        } else {
            ""
        }
    }

    /// What follows the value on its last line, such as a comment.
    pub fn rest_of_line(&self) -> &'a str {
        let end = self.node.span.start + self.written().len();
        let rest = self.source.text()[end..].lines().next();
        rest.filter(|_| self.is_written).unwrap_or_default()
    }
}

/// Reporting.
impl Cursor<'_> {
    pub fn place(&self) -> Place {
        Place {
            file: self.source.name().into(),
            line: self.source.lines.at(self.node.offset),
        }
    }

    pub fn problem(&self, message: impl Display) -> Problem {
        self.place().problem(message)
    }

    /// Gives this line to a problem that has no file yet.
    pub fn locate(&self, problem: Problem) -> Problem {
        if problem.file.is_some() {
            return problem;
        }
        let Place { file, line } = self.place();
        problem.at(file, line)
    }

    pub fn warn(&self, warning: Problem) {
        self.warnings.borrow_mut().push(warning);
    }

    /// Removes and returns the warnings of every cursor that came from the same top.
    pub fn take_warnings(&self) -> Vec<Problem> {
        self.warnings.take()
    }
}

/// The rules that all of the project's files share.
impl Cursor<'_> {
    /// Refuses a key or list item with no value, which serde would take for one left out.
    pub fn require_value(&self) -> Result<()> {
        match self.content {
            Some(Content::Plain(text)) if ["", "~", "null", "Null", "NULL"].contains(&&**text) => {
                Err(self.problem(format!("{} has no value", self.name())).help(
                    "give it one or remove it; empty text is `\"\"`, an empty list is `[]`, \
                     and text that begins with `#` must be in quotes",
                ))
            }
            _ => Ok(()),
        }
    }

    /// Applies [`Self::require_value`] to each key here, but for those in `may_be_blank`.
    pub fn require_values(&self, may_be_blank: &[&str]) -> Result<()> {
        let mut keys = self.keys().filter(|key| !may_be_blank.contains(key));
        keys.try_for_each(|key| self.get(key).require_value())
    }

    /// Refuses more than one of `keys`, at the line of the second.
    pub fn at_most_one(&self, keys: &[&str]) -> Result<()> {
        let mut given = self.keys().filter(|key| keys.contains(key));
        match given.next().zip(given.next()) {
            Some((first, second)) => {
                let message = format!("`{first}` and `{second}` do not go together");
                Err(self.get(second).problem(message))
            }
            None => Ok(()),
        }
    }

    /// Refuses any of `keys` when `needed` is missing, since it would be ignored.
    pub fn only_with(&self, needed: &str, keys: &[&str]) -> Result<()> {
        match keys.iter().find(|key| self.has(key)) {
            Some(key) if !self.has(needed) => Err(self
                .get(*key)
                .problem(format!("`{key}` means nothing without `{needed}`"))
                .help(format!("remove it, or add `{needed}`"))),
            _ => Ok(()),
        }
    }

    /// The trimmed text that is here, if the key is given. Blank text is refused.
    pub fn filled(&self) -> Result<Option<String>> {
        self.require_value()?;
        match self.text().map(str::trim) {
            Some("") => Err(self.empty()),
            text => Ok(text.map(str::to_owned)),
        }
    }

    /// The problem that what is here is empty.
    pub fn empty(&self) -> Problem {
        let problem = self.problem(format!("{} is empty", self.name()));
        problem.help("fill it in or remove it")
    }

    /// The reason that is here, if the key is given. A truth value is none: whoever writes
    /// `uncontrolled: false` does not mean to turn the controls off.
    pub fn reason(&self) -> Result<Option<String>> {
        self.require_value()?;
        match self.text().map(str::trim) {
            Some(text) if NO_REASONS.contains(&&*text.to_ascii_lowercase()) => {
                let problem = self.problem(format!("{} needs a reason", self.name()));
                Err(problem.help("say why in a few words, or remove it to turn it off"))
            }
            text => Ok(text.map(str::to_owned)),
        }
    }

    /// What a message calls this position.
    fn name(&self) -> String {
        match self.key {
            Some(key) if !key.is_empty() => format!("`{key}`"),
            _ => "this entry".to_owned(),
        }
    }
}
