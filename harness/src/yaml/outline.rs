//! The nodes of a YAML file and where each begins, found in the one pass that enforces the limits.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;

use super::events::{Event, Events, Located, Style};
use super::explain::Fault;
use super::{MAX_BYTES, MAX_DEPTH, MAX_NODES, Segment};

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    /// For a map's value, where its key begins.
    pub offset: usize,
    pub span: Range<usize>,
    content: Content,
}

/// A node's value. It is shared, so that an alias costs no copy of what it names.
#[derive(Clone, Debug, Default)]
pub(super) enum Content {
    /// Of a file with nothing in it.
    #[default]
    None,
    /// A scalar that YAML may take for a number, a truth value or null.
    Plain(Arc<str>),
    /// A scalar in quotes or in a block, which is always text.
    Quoted(Arc<str>),
    List(Arc<[Node]>),
    Map(Arc<IndexMap<String, Node>>),
    Alias(Box<Content>),
}

impl Content {
    /// The node at `segment`, with its key if this is a map.
    pub fn child(&self, segment: Segment) -> Option<(Option<&str>, &Node)> {
        match (self, segment) {
            (Self::List(items), Segment::Index(index)) => Some((None, items.get(index)?)),
            (Self::Map(entries), Segment::Key(key)) => {
                let (key, node) = entries.get_key_value(key)?;
                Some((Some(key), node))
            }
            _ => None,
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let entries = match self {
            Self::Map(entries) => Some(entries.keys()),
            _ => None,
        };
        entries.into_iter().flatten().map(String::as_str)
    }
}

impl Node {
    /// The node that is written out at `segment`. An alias has none.
    pub fn child(&self, segment: Segment) -> Option<&Self> {
        self.content.child(segment).map(|(_, node)| node)
    }

    /// The value, or for an alias the value that it names.
    pub fn resolved(&self) -> &Content {
        match &self.content {
            Content::Alias(named) => named,
            content => content,
        }
    }

    /// Where `key` first stands as a key, at or after `from`.
    pub fn find_key(&self, key: &str, from: usize) -> Option<usize> {
        match &self.content {
            Content::List(items) => items.iter().find_map(|item| item.find_key(key, from)),
            Content::Map(entries) => match entries.get(key) {
                Some(node) if node.offset >= from => Some(node.offset),
                _ => entries.values().find_map(|node| node.find_key(key, from)),
            },
            _ => None,
        }
    }
}

/// The root of the only document in `text`.
pub(super) fn outline(text: &str) -> Result<Node, Fault> {
    let mut reader = Reader {
        events: Events::new(text),
        anchors: HashMap::new(),
        total: Weight::default(),
        end: 0,
    };
    let mut root = None;
    while let Some(next) = reader.events.pull()? {
        match (&next.event, &root) {
            (Event::Document, None) => {}
            (Event::Document, Some(_)) => {
                let fault = Fault::new(next.span.start, "a second YAML document begins here");
                return Err(fault.help("remove this `---`, or give the rest a file of its own"));
            }
            _ => root = Some(reader.node(next, 0)?.0),
        }
    }
    Ok(root.unwrap_or_default())
}

/// What some YAML amounts to once its aliases are expanded.
#[derive(Clone, Copy, Default)]
struct Weight {
    nodes: usize,
    bytes: usize,
}

/// A complete node that an alias can name.
struct Anchor {
    content: Content,
    weight: Weight,
    /// How many levels of lists and maps it has.
    height: usize,
}

struct Reader<'a> {
    events: Events<'a>,
    anchors: HashMap<String, Anchor>,
    total: Weight,
    /// Of the last scalar or closing bracket.
    end: usize,
}

impl Reader<'_> {
    /// Reads the node that `first` opens inside `depth` lists and maps, and says how deep it is.
    fn node(&mut self, first: Located, depth: usize) -> Result<(Node, usize), Fault> {
        let offset = first.span.start;
        let before = self.total;
        self.end = first.span.end;
        if let Some(anchor) = &first.anchor {
            self.anchors.remove(anchor);
        }
        let one = |bytes| Weight { nodes: 1, bytes };
        let (weight, mut height) = match &first.event {
            Event::Alias(name) => {
                let anchor = self.anchors.get(name).ok_or_else(|| {
                    let message = format!("the alias `*{name}` names no earlier value");
                    Fault::new(offset, message).help("put text that begins with `*` in quotes")
                })?;
                (anchor.weight, anchor.height)
            }
            Event::Scalar { value, .. } => (one(value.len()), 0),
            _ => (one(0), 1),
        };
        self.count(weight, depth + height, offset)?;
        let content = match first.event {
            Event::List => Content::List(self.items(depth + 1, &mut height)?.into()),
            Event::Map => Content::Map(self.entries(depth + 1, &mut height)?.into()),
            Event::Scalar {
                value,
                style: Style::Plain,
            } => Content::Plain(value.into()),
            Event::Scalar { value, .. } => Content::Quoted(value.into()),
            Event::Alias(name) => Content::Alias(Box::new(self.anchors[&name].content.clone())),
            Event::Document | Event::End => Content::None,
        };
        if let Some(anchor) = first.anchor {
            let weight = Weight {
                nodes: self.total.nodes - before.nodes,
                bytes: self.total.bytes - before.bytes,
            };
            let named = Anchor {
                content: content.clone(),
                weight,
                height,
            };
            self.anchors.insert(anchor, named);
        }
        let span = offset..self.end;
        Ok((
            Node {
                offset,
                span,
                content,
            },
            height,
        ))
    }

    fn items(&mut self, depth: usize, height: &mut usize) -> Result<Vec<Node>, Fault> {
        let mut items = Vec::new();
        while let Some(first) = self.inner()? {
            let (item, below) = self.node(first, depth)?;
            *height = (*height).max(below + 1);
            items.push(item);
        }
        Ok(items)
    }

    fn entries(
        &mut self,
        depth: usize,
        height: &mut usize,
    ) -> Result<IndexMap<String, Node>, Fault> {
        let mut entries = IndexMap::new();
        while let Some(first) = self.inner()? {
            let offset = first.span.start;
            let Event::Scalar { value: key, .. } = &first.event else {
                return Err(Fault::new(offset, "a key must be plain text")
                    .help("put text that begins with `{`, `[` or `*` in quotes"));
            };
            let key = key.clone();
            if entries.contains_key(&key) {
                return Err(Fault::new(offset, format!("duplicate key `{key}`")).help(
                    "keep one of the two; if a new list item begins here, it needs its `- `",
                ));
            }
            self.node(first, depth)?;
            let Some(first) = self.inner()? else { break };
            let (value, below) = self.node(first, depth)?;
            *height = (*height).max(below + 1);
            entries.insert(key, Node { offset, ..value });
        }
        Ok(entries)
    }

    /// The next event of the list or map that is being read.
    fn inner(&mut self) -> Result<Option<Located>, Fault> {
        match self.events.pull()? {
            Some(Located {
                event: Event::End,
                span,
                ..
            }) => {
                // A block has no bracket: its end is noticed only at whatever comes next.
                if !span.is_empty() {
                    self.end = span.end;
                }
                Ok(None)
            }
            next => Ok(next),
        }
    }

    fn count(&mut self, weight: Weight, depth: usize, offset: usize) -> Result<(), Fault> {
        self.total.nodes += weight.nodes;
        self.total.bytes += weight.bytes;
        within_depth(depth, offset)?;
        let limit = if self.total.nodes > MAX_NODES {
            format!("{MAX_NODES} keys and values")
        } else if self.total.bytes > MAX_BYTES {
            format!("{} MiB", MAX_BYTES >> 20)
        } else {
            return Ok(());
        };
        let message = format!("over {limit} with aliases expanded, the limit for a YAML file");
        Err(Fault::new(offset, message).help("use fewer aliases, or split the file"))
    }
}

pub(super) fn within_depth(depth: usize, offset: usize) -> Result<(), Fault> {
    if depth <= MAX_DEPTH {
        return Ok(());
    }
    let message = format!("nested over {MAX_DEPTH} levels deep, the limit for a YAML file");
    Err(Fault::new(offset, message).help("look for a bracket that is never closed"))
}
