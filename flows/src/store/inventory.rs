//! Every object on disk, and which of them the checkpoints need.

use std::collections::HashMap;
use std::fs;
use std::io;

use bstr::ByteSlice;
use git2::Oid;

use super::pack::Pack;
use super::{Kind, Objects, Store, TreeEntry, damaged, disk_size, list, name_of, remove};

pub struct Inventory {
    pub objects: Objects,
    pub packs: Vec<Pack>,
    /// The one copy of each object that counts. Any other is waste.
    pub copies: HashMap<Oid, Copy>,
}

#[derive(Clone, Copy)]
pub struct Copy {
    /// An index into `packs`, or `None` for a loose file.
    pub pack: Option<usize>,
    pub size: u64,
}

impl Inventory {
    pub fn take(store: &Store) -> io::Result<Self> {
        let objects = store.objects()?;
        let packs = Pack::paths(&store.path)?.into_iter().map(Pack::open);
        let packs: Vec<_> = packs.collect::<io::Result<_>>()?;
        let mut copies = HashMap::with_capacity(packs.iter().map(|pack| pack.entries.len()).sum());
        for (index, pack) in packs.iter().enumerate() {
            for entry in &pack.entries {
                let (pack, size) = (Some(index), entry.size());
                copies.insert(entry.id, Copy { pack, size });
            }
        }
        let folders = list(&store.path.join("objects"))?.into_iter();
        for folder in folders.filter(|folder| name_of(folder).len() == 2) {
            for file in list(&folder)? {
                let hex = [name_of(&folder), name_of(&file)].concat();
                let Some(id) = hex.parse().ok().filter(|_| hex.len() == 40) else {
                    continue;
                };
                // A loose twin of a packed object may have been written to heal it.
                if copies.contains_key(&id) && !objects.is_intact(id) {
                    remove(&file)?;
                } else {
                    let size = disk_size(&fs::metadata(&file)?);
                    copies.insert(id, Copy { pack: None, size });
                }
            }
        }
        Ok(Self {
            objects,
            packs,
            copies,
        })
    }
}

/// Follows commits down to their files, visiting each object once.
pub struct Marks<'a> {
    inventory: &'a Inventory,
    /// Whether each marked object, and all below it, is there.
    whole: HashMap<Oid, bool>,
    /// Reads every file's content too, and takes what cannot be read for missing.
    verify: bool,
    /// What the marked objects take on disk.
    pub size: u64,
}

impl<'a> Marks<'a> {
    pub fn new(inventory: &'a Inventory, verify: bool) -> Self {
        Self {
            inventory,
            whole: HashMap::new(),
            verify,
            size: 0,
        }
    }

    pub fn contains(&self, id: Oid) -> bool {
        self.whole.contains_key(&id)
    }

    /// What unmarked objects, and second copies of marked ones, take in packs.
    pub fn packed_waste(&self) -> u64 {
        let Inventory { packs, copies, .. } = self.inventory;
        let mut waste = 0;
        for (index, pack) in packs.iter().enumerate() {
            let is_used = |id| self.contains(id) && copies[&id].pack == Some(index);
            let unused = pack.entries.iter().filter(|entry| !is_used(entry.id));
            waste += unused.map(|entry| entry.size()).sum::<u64>();
        }
        waste
    }

    /// Marks an object and all that it needs. False if any of that is missing.
    pub fn mark(&mut self, id: Oid) -> io::Result<bool> {
        self.visit(id, false)
    }

    fn visit(&mut self, id: Oid, is_blob: bool) -> io::Result<bool> {
        if let Some(whole) = self.whole.get(&id) {
            return Ok(*whole);
        }
        let Inventory {
            objects, copies, ..
        } = self.inventory;
        let copy = copies.get(&id);
        let Some(copy) = copy.filter(|_| !self.verify || objects.is_intact(id)) else {
            objects.ensure_in_reach(id)?;
            return Ok(false);
        };
        self.size += copy.size;
        let mut whole = true;
        if !is_blob {
            // What an unreadable tree needs is unknown, so nothing may be deleted.
            let (kind, bytes) = objects
                .read(id)
                .map_err(|cause| damaged(format_args!("object {id} cannot be read ({cause})")))?;
            for (needed, is_blob) in needs(kind, &bytes)? {
                whole &= self.visit(needed, is_blob)?;
            }
        }
        self.whole.insert(id, whole);
        Ok(whole)
    }
}

/// The objects that one refers to, and whether each is a blob.
fn needs(kind: Kind, bytes: &[u8]) -> io::Result<Vec<(Oid, bool)>> {
    let link = |line: &[u8]| {
        let (header, id) = line.to_str().ok()?.split_once(' ')?;
        matches!(header, "tree" | "parent" | "object").then_some((id.parse().ok()?, false))
    };
    let child = |entry: TreeEntry| (entry.id, entry.mode != TreeEntry::FOLDER);
    Ok(match kind {
        Kind::Tree => TreeEntry::decode(bytes)?.into_iter().map(child).collect(),
        Kind::Commit | Kind::Tag => bytes.lines().map_while(link).collect(),
        _ => Vec::new(),
    })
}
