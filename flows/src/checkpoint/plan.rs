//! What must change for the working tree to be as a checkpoint holds it.

use git2::Oid;

use super::ignore::PastRules;
use super::manifest::Manifest;
use super::selection::Selection;
use super::snapshot::{Entry, Folder, LeftOut, Node};
use crate::bytes::Bytes;

#[derive(Default, PartialEq)]
pub struct Plan {
    /// A folder comes before what is in it.
    pub changes: Vec<Change>,
    /// Not in the checkpoint, but perhaps only because it was ignored or unreadable.
    pub left_alone: Vec<Bytes>,
    /// Paths that cannot be restored, and why.
    pub blocked: Vec<(Bytes, String)>,
}

#[derive(PartialEq)]
pub struct Change {
    pub path: Bytes,
    pub from: Option<Item>,
    pub to: Option<Item>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    File { mode: u32, id: Oid },
    Link { id: Oid },
    Folder { mode: u32 },
}

impl Item {
    fn of(node: &Node) -> Option<Self> {
        match *node {
            Node::File { mode, id } => Some(Self::File { mode, id }),
            Node::Link { id } => Some(Self::Link { id }),
            Node::Folder { mode, .. } => Some(Self::Folder { mode }),
            Node::LeftOut(_) => None,
        }
    }

    /// The content of a file or a link.
    pub fn blob(self) -> Option<Oid> {
        match self {
            Self::File { id, .. } | Self::Link { id } => Some(id),
            Self::Folder { .. } => None,
        }
    }
}

/// What a checkpoint and those after it left out.
///
/// The later ones count because a rollback also restores `.gitignore`: what it thereby stops
/// ignoring must not be removed by the next.
#[derive(Default)]
pub struct Omissions {
    rules: Vec<PastRules>,
    unreadable: Vec<Bytes>,
}

impl Omissions {
    pub fn add(&mut self, manifest: &Manifest) {
        self.rules.push(PastRules::new(&manifest.ignore));
        self.unreadable.extend_from_slice(&manifest.unreadable);
    }

    fn include(&self, path: &Bytes, is_folder: bool) -> bool {
        self.unreadable.iter().any(|above| path.is_within(above))
            || self
                .rules
                .iter()
                .any(|rules| rules.ignored(path, is_folder))
    }
}

pub struct Planner<'a> {
    pub selection: &'a Selection,
    pub omissions: &'a Omissions,
    pub plan: Plan,
}

impl Planner<'_> {
    pub fn folder(&mut self, path: &Bytes, present: Option<&Folder>, target: Option<&Folder>) {
        let entries = [present, target]
            .into_iter()
            .flatten()
            .flat_map(|folder| &folder.entries);
        let mut names: Vec<_> = entries.map(|entry| &*entry.name).collect();
        names.sort();
        names.dedup();
        for name in names {
            let path = path.join(name);
            if self.selection.reaches(&path) {
                let [present, target] = [present, target].map(|folder| folder?.get(name));
                self.entry(path, present, target);
            }
        }
    }

    fn entry(&mut self, path: Bytes, present: Option<&Node>, target: Option<&Node>) {
        let chosen = self.selection.covers(&path);
        // Above a chosen path, only the folders that lead to something to restore are wanted.
        let target = target.filter(|target| chosen || self.leads_to_chosen(&path, target));
        let Some(target) = target else {
            return present
                .into_iter()
                .for_each(|present| self.remove(&path, present, chosen));
        };
        let (from, to) = (present.and_then(Item::of), Item::of(target));
        let folders = (present.and_then(Node::folder), target.folder());
        if let Some((obstacle, why)) = present.and_then(|present| obstacle(&path, present, target))
        {
            return self.plan.blocked.push((path, format!("{obstacle} {why}")));
        }
        if from != to && (chosen || folders.0.is_none()) {
            self.plan.changes.push(Change {
                path: path.clone(),
                from,
                to,
            });
        }
        match folders {
            (present, Some(target)) => self.folder(&path, present, Some(target)),
            (Some(displaced), None) => displaced.walk(&path, &mut |folder, entry| {
                self.plan
                    .changes
                    .push(removal(folder.join(&entry.name), &entry.node));
            }),
            (None, None) => {}
        }
    }

    fn leads_to_chosen(&self, path: &Bytes, node: &Node) -> bool {
        let below = |chosen: &Bytes| {
            node.folder()?
                .find(chosen.strip_prefix(&*path.join(b""))?)
                .map(drop)
        };
        self.selection
            .0
            .iter()
            .any(|chosen| below(chosen).is_some())
    }

    /// Plans the removal of something that the checkpoint lacks, unless it may only have been left out.
    fn remove(&mut self, path: &Bytes, present: &Node, chosen: bool) {
        if matches!(present, Node::LeftOut(_) | Node::Folder { id: None, .. }) {
            return;
        }
        if chosen && self.omissions.include(path, present.folder().is_some()) {
            return self.plan.left_alone.push(path.clone());
        }
        let start = self.plan.changes.len();
        let mut staying = 0;
        if let Some(folder) = present.folder() {
            self.folder(path, Some(folder), None);
            folder.walk(path, &mut |_, _| staying += 1);
            staying -= self.plan.changes.len() - start;
        }
        if chosen && staying == 0 {
            self.plan
                .changes
                .insert(start, removal(path.clone(), present));
        }
    }
}

fn removal(path: Bytes, node: &Node) -> Change {
    let from = Item::of(node);
    Change {
        path,
        from,
        to: None,
    }
}

/// Something that no checkpoint can hold and that restoring `target` would destroy.
fn obstacle(path: &Bytes, present: &Node, target: &Node) -> Option<(Bytes, LeftOut)> {
    match present {
        Node::LeftOut(why) => Some((path.clone(), *why)),
        Node::Folder { folder, .. } if target.folder().is_none() => {
            let within = |Entry { name, node }: &Entry| obstacle(&path.join(name), node, target);
            folder.entries.iter().find_map(within)
        }
        _ => None,
    }
}
