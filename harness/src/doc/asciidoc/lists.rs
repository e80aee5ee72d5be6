//! Keeps track of the lists that are open. A list's marker, not its indent, says how deep it is.

use super::markers::Item;
use crate::doc::builder::{Builder, Container};

#[derive(Default)]
pub struct Lists(Vec<List>);

struct List {
    marker: String,
    container: Container,
    /// Whether it is a description list whose open entry has only terms so far.
    lacks_description: bool,
}

impl Lists {
    pub fn is_open(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn lacks_description(&self) -> bool {
        self.0.last().is_some_and(|list| list.lacks_description)
    }

    /// Opens an item, or an entry up to its term.
    pub fn open_item(&mut self, item: &Item, offset: usize, out: &mut Builder) {
        let is_entry = item.container == Container::Entry;
        match self.0.iter().position(|list| list.marker == item.marker) {
            // Terms with nothing between them share the description that follows.
            Some(depth) if depth + 1 == self.0.len() && self.lacks_description() => return,
            Some(depth) => self.close(depth + usize::from(!is_entry), offset, out),
            None => self.describe(offset, out),
        }
        if self.0.last().is_none_or(|list| list.marker != item.marker) {
            out.open(item.container, offset);
            self.0.push(List {
                marker: item.marker.to_owned(),
                container: item.container,
                lacks_description: is_entry,
            });
        }
        if !is_entry {
            out.open(Container::Item, offset);
        }
    }

    /// Lets what comes next be the description of the open entry.
    pub fn describe(&mut self, offset: usize, out: &mut Builder) {
        if let Some(list) = self.0.last_mut().filter(|list| list.lacks_description) {
            list.lacks_description = false;
            out.open(Container::Description, offset);
        }
    }

    /// Closes all but the `kept` outermost lists.
    pub fn close(&mut self, kept: usize, offset: usize, out: &mut Builder) {
        for list in self.0.drain(kept..).rev() {
            if list.container == Container::Entry && !list.lacks_description {
                out.close(Container::Description, offset);
            }
            out.close(list.container, offset);
        }
    }
}
