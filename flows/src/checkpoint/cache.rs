//! The stat cache: what the last scan learnt, so that the next reads only what has changed.
//!
//! Each folder's record nests inside its parent's. Every id in the file is therefore reachable
//! from the root's tree, and the whole is valid for as long as a checkpoint holds that tree.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{SystemTime, UNIX_EPOCH};

use git2::Oid;
use rustix::fs::Stat;

use crate::store::crc;

const MAGIC: &[u8] = b"belay stat cache 1\n";

/// A digest of a file's metadata. It includes the change time, which no program can set.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp(u64);

impl Stamp {
    /// For a file that changed so lately that another edit might leave its times the same.
    pub const UNSETTLED: Self = Self(0);
    pub const ABSENT: Self = Self(1);

    pub fn vouches_for(self, now: Self) -> bool {
        self == now && self != Self::UNSETTLED
    }
}

/// Makes the stamps of one scan. It knows when the scan began, to tell which files are unsettled.
pub struct Stamper {
    began: i128,
}

impl Stamper {
    pub fn new() -> Self {
        let began = SystemTime::now().duration_since(UNIX_EPOCH);
        let began = began.unwrap_or_default().as_nanos() as i128;
        Self { began }
    }

    pub fn stamp(&self, stat: &Stat) -> Stamp {
        const MILLISECOND: i128 = 1_000_000;
        let changed = i128::from(stat.st_ctime) * 1000 * MILLISECOND + stat.st_ctime_nsec as i128;
        // File times advance in ticks of up to 10 ms, or of 2 s where they have no fraction.
        let tick = if stat.st_ctime_nsec == 0 { 2050 } else { 50 } * MILLISECOND;
        if changed + tick > self.began {
            return Stamp::UNSETTLED;
        }
        let mut digest = DefaultHasher::new();
        let modified = (stat.st_mtime, stat.st_mtime_nsec);
        (changed, modified, stat.st_size, stat.st_ino, stat.st_mode).hash(&mut digest);
        Stamp(digest.finish())
    }
}

/// What the ignore rules and the index say of a name.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Covered,
    /// Ignored, but in the index.
    Tracked,
    Ignored,
}

/// What a folder's verdicts depend on.
#[derive(Clone, Copy)]
pub struct Basis {
    pub rules: u64,
    /// `ABSENT` if no verdict needed the index.
    pub index: Stamp,
}

/// One folder's record.
pub struct Record<'a> {
    pub basis: Basis,
    pub tree: Oid,
    /// Sorted by name.
    pub names: Vec<Name<'a>>,
}

#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub name: &'a [u8],
    pub verdict: Verdict,
    pub is_folder: bool,
    /// A file's stamp and id, or a folder's record. Empty for what was left out.
    pub detail: &'a [u8],
}

impl<'a> Record<'a> {
    /// The root's record in a cache file, if that is whole and describes `tree`.
    pub fn root(file: &'a [u8], tree: Oid) -> Option<&'a [u8]> {
        let (sum, root) = file.strip_prefix(MAGIC)?.split_first_chunk()?;
        let valid = root.starts_with(tree.as_bytes()) && u32::from_le_bytes(*sum) == crc(root);
        valid.then_some(root)
    }

    pub fn file(root: &[u8]) -> Vec<u8> {
        [MAGIC, &crc(root).to_le_bytes(), root].concat()
    }

    pub fn decode(mut bytes: &'a [u8]) -> Option<Self> {
        let bytes = &mut bytes;
        let tree = Oid::from_bytes(bytes.split_off(..20)?).ok()?;
        let basis = Basis {
            rules: u64::from_le_bytes(take(bytes)?),
            index: Stamp(u64::from_le_bytes(take(bytes)?)),
        };
        let mut names = Vec::new();
        while let Some([flags]) = take(bytes) {
            let verdicts = [Verdict::Covered, Verdict::Tracked, Verdict::Ignored];
            let name = u16::from_le_bytes(take(bytes)?).into();
            let detail = u32::from_le_bytes(take(bytes)?) as usize;
            names.push(Name {
                verdict: *verdicts.get(usize::from(flags >> 1))?,
                is_folder: flags & 1 == 1,
                name: bytes.split_off(..name)?,
                detail: bytes.split_off(..detail)?,
            });
        }
        Some(Self { basis, tree, names })
    }

    pub fn encode(&self) -> Vec<u8> {
        let sizes = self
            .names
            .iter()
            .map(|one| 7 + one.name.len() + one.detail.len());
        let mut bytes = Vec::with_capacity(36 + sizes.sum::<usize>());
        bytes.extend(self.tree.as_bytes());
        bytes.extend(self.basis.rules.to_le_bytes());
        bytes.extend(self.basis.index.0.to_le_bytes());
        for one in &self.names {
            bytes.push((one.verdict as u8) << 1 | u8::from(one.is_folder));
            bytes.extend((one.name.len() as u16).to_le_bytes());
            bytes.extend((one.detail.len() as u32).to_le_bytes());
            bytes.extend(one.name);
            bytes.extend(one.detail);
        }
        bytes
    }

    pub fn get(&self, name: &[u8]) -> Option<&Name<'a>> {
        let found = self.names.binary_search_by(|one| one.name.cmp(name));
        Some(&self.names[found.ok()?])
    }
}

impl Name<'_> {
    pub fn file_detail(stamp: Stamp, id: Oid) -> [u8; 28] {
        let mut detail = [0; 28];
        detail[..8].copy_from_slice(&stamp.0.to_le_bytes());
        detail[8..].copy_from_slice(id.as_bytes());
        detail
    }

    /// The id of the file's content, if the file has not changed.
    pub fn id_if(&self, now: Stamp) -> Option<Oid> {
        let (stamp, id) = self.detail.split_first_chunk()?;
        let unchanged = Stamp(u64::from_le_bytes(*stamp)).vouches_for(now);
        unchanged.then(|| Oid::from_bytes(id).ok())?
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_changed_within_a_tick_of_the_scan_is_never_trusted() {
        let mut stat = rustix::fs::stat(".").unwrap();
        let trusted = |stat: &Stat, milliseconds: i128| {
            let began = milliseconds * 1_000_000;
            let stamp = Stamper { began }.stamp(stat);
            stamp.vouches_for(stamp)
        };
        (stat.st_ctime, stat.st_ctime_nsec) = (100, 1);
        assert!(!trusted(&stat, 99_000) && !trusted(&stat, 100_020) && trusted(&stat, 100_100));
        stat.st_ctime_nsec = 0;
        assert!(!trusted(&stat, 101_999) && trusted(&stat, 103_000));
    }
}
