//! Where each node of a YAML file begins, found in the one pass that enforces the limits.

use std::collections::HashMap;
use std::ops::Range;

use indexmap::IndexMap;

use super::events::{Event, Events, Located};
use super::explain::Fault;
use super::{MAX_BYTES, MAX_DEPTH, MAX_NODES, Segment};

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    /// For a map's value, where its key begins.
    pub offset: usize,
    pub span: Range<usize>,
    children: Children,
}

#[derive(Clone, Debug, Default)]
enum Children {
    #[default]
    None,
    List(Vec<Node>),
    Map(Box<IndexMap<String, Node>>),
}

impl Node {
    pub fn child(&self, segment: Segment) -> Option<&Self> {
        match (&self.children, segment) {
            (Children::List(items), Segment::Index(index)) => items.get(index),
            (Children::Map(entries), Segment::Key(key)) => entries.get(key),
            _ => None,
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let entries = match &self.children {
            Children::Map(entries) => Some(entries.keys()),
            _ => None,
        };
        entries.into_iter().flatten().map(String::as_str)
    }

    /// Where `key` first stands as a key, at or after `from`.
    pub fn find_key(&self, key: &str, from: usize) -> Option<usize> {
        match &self.children {
            Children::None => None,
            Children::List(items) => items.iter().find_map(|item| item.find_key(key, from)),
            Children::Map(entries) => match entries.get(key) {
                Some(node) if node.offset >= from => Some(node.offset),
                _ => entries.values().find_map(|node| node.find_key(key, from)),
            },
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

struct Reader<'a> {
    events: Events<'a>,
    /// The weight and the depth of each anchor's node, once that is complete.
    anchors: HashMap<String, (Weight, usize)>,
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
            Event::Alias(name) => *self.anchors.get(name).ok_or_else(|| {
                Fault::new(
                    offset,
                    format!("the alias `*{name}` names no earlier value"),
                )
                .help("put text that begins with `*` in quotes")
            })?,
            Event::Scalar { value, .. } => (one(value.len()), 0),
            _ => (one(0), 1),
        };
        self.count(weight, depth + height, offset)?;
        let children = match first.event {
            Event::List => Children::List(self.items(depth + 1, &mut height)?),
            Event::Map => Children::Map(Box::new(self.entries(depth + 1, &mut height)?)),
            _ => Children::None,
        };
        if let Some(anchor) = first.anchor {
            let weight = Weight {
                nodes: self.total.nodes - before.nodes,
                bytes: self.total.bytes - before.bytes,
            };
            self.anchors.insert(anchor, (weight, height));
        }
        let span = offset..self.end;
        Ok((
            Node {
                offset,
                span,
                children,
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
