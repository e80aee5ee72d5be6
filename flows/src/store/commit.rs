//! A checkpoint as a git commit.
//!
//! It has no parent, so that it can be dropped without changing any other id. Its tree is the
//! working tree, and headers that git carries along hold the rest.

use std::io;
use std::time::SystemTime;

use git2::Oid;

use super::{Objects, damaged};
use crate::bytes::Bytes;
use crate::clock;

pub struct Commit {
    pub tree: Oid,
    pub time: SystemTime,
    /// Counts the working tree's checkpoints, so that no two have one id.
    pub serial: u64,
    pub root: Bytes,
    /// One line of JSON with the exact modes and what was left out.
    pub manifest: String,
    pub message: String,
    /// Taken by belay itself, and not by `belay checkpoint`.
    pub automatic: bool,
}

impl Commit {
    pub fn encode(&self) -> Vec<u8> {
        let belay = format!(
            "belay <belay@localhost> {} +0000",
            clock::seconds(self.time)
        );
        let text = format!(
            "tree {}\nauthor {belay}\ncommitter {belay}\nbelay 1 {} {}\nbelay-manifest {}\n{}\n{}\n",
            self.tree,
            self.serial,
            String::from(self.root.clone()),
            self.manifest,
            if self.automatic {
                "belay-origin automatic\n"
            } else {
                ""
            },
            self.message.replace('\0', " "),
        );
        text.into()
    }

    pub fn read(objects: &Objects, id: Oid) -> io::Result<Self> {
        let text = String::from_utf8(objects.read(id)?.1);
        let commit = text.ok().and_then(|text| Self::decode(&text));
        commit.ok_or_else(|| damaged(format_args!("object {id} is not a checkpoint")))
    }

    fn decode(text: &str) -> Option<Self> {
        let (headers, message) = text.strip_suffix('\n')?.split_once("\n\n")?;
        let header = |name| headers.lines().find_map(|line| line.strip_prefix(name));
        let (serial, root) = header("belay 1 ")?.split_once(' ')?;
        let seconds = header("committer ")?.rsplit(' ').nth(1)?;
        Some(Self {
            tree: header("tree ")?.parse().ok()?,
            time: clock::from_seconds(seconds.parse().ok()?),
            serial: serial.parse().ok()?,
            root: root.to_owned().into(),
            manifest: header("belay-manifest ")?.into(),
            message: message.into(),
            automatic: header("belay-origin ") == Some("automatic"),
        })
    }
}
