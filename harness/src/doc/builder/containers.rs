//! Keeps track of the quotes, lists and entries that the reader is inside.

use std::mem;

use super::{Builder, Family, Layout};
use crate::doc::{Entry, NumberedList};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Quote,
    Bullets,
    Numbers {
        first: u64,
    },
    Item,
    /// An option or a definition: its terms, and then one [`Self::Description`].
    Entry,
    Description,
}

pub(super) struct OpenContainer {
    container: Container,
    family: Option<Family>,
    first_block: usize,
    /// For a numbered list, its index in [`Builder::numbered`].
    numbered: Option<usize>,
    /// The label that ends with it.
    pub label: Option<usize>,
}

impl Builder {
    pub(super) fn list(&self) -> Option<Family> {
        self.containers.last()?.family
    }

    pub fn open(&mut self, container: Container, offset: usize) {
        self.separate(offset);
        if self.in_cell() {
            return;
        }
        if container == Container::Item {
            // HTML lets an item go unclosed.
            self.close_if(|open| open == Container::Item);
        }
        let family = self.family_of(container);
        let numbered = matches!(container, Container::Numbers { .. }).then(|| {
            self.numbered.push(NumberedList {
                lead_in: family.and_then(|family| family.lead_in),
                items: Vec::new(),
            });
            self.numbered.len() - 1
        });
        self.count(offset);
        self.containers.push(OpenContainer {
            container,
            family,
            first_block: self.blocks.len(),
            numbered,
            label: None,
        });
        self.layout.push(Layout::Open(container));
    }

    /// The group and lead-in of the blocks in a container that opens here.
    fn family_of(&mut self, container: Container) -> Option<Family> {
        match (container, self.list()) {
            (Container::Quote | Container::Item, list) => list,
            (Container::Entry, Some(outer)) => Some(outer),
            // An entry is a group of its own: a manual's options would otherwise all be beside
            // the first one that is claimed.
            (Container::Entry, None) => Some(Family {
                group: self.new_group(),
                lead_in: None,
            }),
            (_, Some(outer)) => {
                let parent = self.blocks.len().checked_sub(1);
                let lead_in = parent.filter(|&at| self.blocks[at].group == outer.group);
                Some(Family { lead_in, ..outer })
            }
            (_, None) => {
                let lead_in = self.lead_in();
                let shared = lead_in.map(|at| self.blocks[at].group);
                let group = shared.unwrap_or_else(|| self.new_group());
                Some(Family { group, lead_in })
            }
        }
    }

    pub fn close(&mut self, container: Container, offset: usize) {
        self.separate(offset);
        if !self.in_cell() {
            self.close_if(|open| open == Container::Item && container != open);
            self.close_if(|open| mem::discriminant(&open) == mem::discriminant(&container));
        }
    }

    /// Takes back the opening of `container`, if nothing has come since.
    pub fn withdraw(&mut self, container: Container) {
        let is_it = |last: &mut Layout| matches!(last, Layout::Open(it) if *it == container);
        if self.layout.pop_if(is_it).is_some() {
            self.containers.pop();
        }
    }

    pub(super) fn close_if(&mut self, matches: impl Fn(Container) -> bool) {
        let Some(closed) = self.containers.pop_if(|open| matches(open.container)) else {
            return;
        };
        self.layout.push(Layout::Close(closed.container));
        if let Some(label) = closed.label {
            self.close_label(label);
        }
        let blocks = closed.first_block..self.blocks.len();
        let Some(outer) = self.containers.last() else {
            return;
        };
        match (closed.container, outer.container, outer.numbered) {
            (Container::Item, _, Some(list)) => self.numbered[list].items.push(blocks),
            (Container::Description, Container::Entry, _) if outer.first_block < blocks.start => {
                self.entries.push(Entry {
                    terms: outer.first_block..blocks.start,
                    description: blocks,
                });
            }
            _ => {}
        }
    }
}
