//! Giving space back: deleting objects that nothing needs, and packing the rest.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;

use git2::Oid;

use super::inventory::Inventory;
use super::pack::{self, Entry, Pack, PackWriter};
use super::{LARGE, Objects, Store, list, name_of, remove};

/// The limit on packs. Every checkpoint opens every pack's index, so it must not grow with the
/// number of projects.
const MOST_PACKS: usize = 8;
/// A pack below this size joins any new one, which saves its two partly filled blocks.
const SMALL_PACK: u64 = 256 << 10;

impl Store {
    /// Deletes the objects that are not needed, and packs the small loose ones.
    /// It rewrites a pack if a tenth of it is waste or, when `thorough`, any of it.
    pub(super) fn compact(
        &self,
        inventory: &Inventory,
        is_needed: impl Fn(Oid) -> bool,
        thorough: bool,
    ) -> io::Result<()> {
        let objects = &inventory.objects;
        self.remove_git_summaries()?;
        // Deleting comes first: on a full disk it makes the room for the new pack.
        let mut small = Vec::new();
        for (&id, copy) in &inventory.copies {
            match copy.pack {
                None if !is_needed(id) => remove(&objects.loose_path(id))?,
                None if copy.size < LARGE => small.push(id),
                _ => {}
            }
        }
        let (mut rewritten, mut little) = (Vec::new(), Vec::new());
        for (index, pack) in inventory.packs.iter().enumerate() {
            let (needed, waste): (Vec<Entry>, _) = pack.entries.iter().partition(|entry| {
                is_needed(entry.id) && inventory.copies[&entry.id].pack == Some(index)
            });
            let [size, waste] =
                [&needed, &waste].map(|part| part.iter().map(Entry::size).sum::<u64>());
            if needed.is_empty() {
                Pack::remove(&pack.path)?;
            } else if waste > 0 && (thorough || waste * 9 >= size || size < SMALL_PACK) {
                rewritten.push((pack, needed));
            } else if size < SMALL_PACK {
                little.push((pack, needed));
            }
        }
        // A large file of zeros is small on disk, and must still be streamed.
        small.retain(|id| objects.size(*id).is_ok_and(|size| size < LARGE));
        if !small.is_empty() || !rewritten.is_empty() || little.len() > 1 {
            rewritten.extend(little);
            self.repack(objects, &rewritten, &small)?;
        }
        for folder in list(&self.path.join("objects"))? {
            if name_of(&folder).len() == 2 {
                // Fails, as it should, unless the folder is empty.
                let _ = fs::remove_dir(folder);
            }
        }
        self.merge_packs()
    }

    /// Joins the smallest packs. Sizes then grow geometrically, so a byte is rarely copied again.
    pub(super) fn merge_packs(&self) -> io::Result<()> {
        let mut paths = Pack::paths(&self.path)?;
        if paths.len() <= MOST_PACKS {
            return Ok(());
        }
        let size = |path: &_| fs::metadata(path).map_or(0, |file| file.len());
        paths.sort_by_cached_key(|path| size(path.as_path()));
        let (mut packs, mut total) = (Vec::new(), 0);
        for path in &paths {
            let few_enough = paths.len() - packs.len() < MOST_PACKS;
            if few_enough && size(path) > total {
                break;
            }
            total += size(path);
            packs.push(Pack::open(path.clone())?);
        }
        let whole: Vec<_> = packs
            .iter()
            .map(|pack| (pack, pack.entries.clone()))
            .collect();
        self.remove_git_summaries()?;
        self.repack(&self.objects()?, &whole, &[])
    }

    /// Writes one pack, and only then removes the packs and loose files that it replaces.
    fn repack(
        &self,
        objects: &Objects,
        packs: &[(&Pack, Vec<Entry>)],
        loose: &[Oid],
    ) -> io::Result<()> {
        let encode = |id| {
            objects
                .read(id)
                .and_then(|(kind, bytes)| pack::encode(kind, &bytes))
        };
        let mut writer = PackWriter::new(&self.path)?;
        let mut written = HashSet::new();
        for (pack, entries) in packs {
            let file = File::open(&pack.path)?;
            for entry in entries.iter().filter(|entry| written.insert(entry.id)) {
                let copy = entry.copy_from(&file)?;
                writer.append(entry.id, &copy.map_or_else(|| encode(entry.id), Ok)?)?;
            }
        }
        for &id in loose {
            writer.append(id, &encode(id)?)?;
        }
        let (new, _) = writer.finish()?;
        // A repack that was killed before this point has already made the same pack.
        for (old, _) in packs.iter().filter(|(old, _)| old.path != new) {
            Pack::remove(&old.path)?;
        }
        loose
            .iter()
            .try_for_each(|id| remove(&objects.loose_path(*id)))
    }

    /// Removes the summaries that `git gc` writes, which are wrong once any pack or commit goes.
    fn remove_git_summaries(&self) -> io::Result<()> {
        remove(&self.path.join("objects/info"))?;
        remove(&self.path.join("objects/pack/multi-pack-index"))
    }
}
