//! Turns a call on a file into the writes and reads that it attempts.

use std::io;
use std::path::{Path, PathBuf};

use libc::{
    O_ACCMODE, O_CREAT, O_EXCL, O_NOFOLLOW, O_PATH, O_RDONLY, O_TMPFILE, O_TRUNC, O_WRONLY,
};
use rustix::fs::FileType;
use walkdir::WalkDir;

use super::calls::{FileCall, Name};
use super::hard_links::HardLinks;
use super::network::Address;
use super::resolve::{Landing, Request};
use super::thread::Thread;
use crate::sandbox::observe::{Access, Target};

/// Stands for the name of a file that `O_TMPFILE` makes.
const UNNAMED: &str = "(unnamed file)";

pub struct Files<'a> {
    pub thread: &'a Thread,
    pub hard_links: &'a mut HardLinks,
    pub report: &'a dyn Fn(Access),
}

impl Files<'_> {
    pub fn decode(&mut self, call: FileCall) -> io::Result<()> {
        let args = self.thread.args;
        match call {
            FileCall::Open(name, flags) => self.open(name, args[flags] as i32, false)?,
            FileCall::OpenHow(_) if args[2] == 0 => {}
            FileCall::OpenHow(name) => {
                let [flags, _mode, resolve] = self.thread.words(args[2])?;
                self.open(name, flags as i32, resolve & libc::RESOLVE_IN_ROOT != 0)?;
            }
            FileCall::OpenHandle => {
                return Err(io::Error::other(
                    "it opened a file by a handle, with no path",
                ));
            }
            FileCall::Change(name) => {
                if let Some(file) = self.locate(name)?.filter(|file| !is_special(file)) {
                    self.contents(&file, Access::Write)?;
                }
            }
            FileCall::Entry(name) => self.locate(name)?.iter().for_each(|it| self.entry(it)),
            FileCall::MakeFolder(name) => {
                // `mkdir -p` tries every ancestor, and some of those are links to folders.
                if let Some(new) = self.locate(name)?.filter(|it| !it.path.is_dir()) {
                    self.entry(&new);
                }
            }
            FileCall::Rename(from, to) => {
                if let (Some(from), Some(to)) = (self.locate(from)?, self.locate(to)?) {
                    self.rename(&from, &to)?;
                }
            }
            FileCall::HardLink(existing, new) => {
                if let (Some(existing), Some(new)) = (self.locate(existing)?, self.locate(new)?) {
                    self.hard_links.note(&existing, &new.path);
                    self.entry(&new);
                }
            }
            FileCall::Bind => {
                if let Address::Path(path) = Address::read(self.thread, args[1], args[2])? {
                    let socket = Request::new(libc::AT_FDCWD, path, false).resolve(self.thread)?;
                    socket.iter().for_each(|it| self.entry(it));
                }
            }
        }
        Ok(())
    }

    fn locate(&self, name: Name) -> io::Result<Option<Landing>> {
        let request = Request::of(self.thread, name)?;
        request.map_or(Ok(None), |request| request.resolve(self.thread))
    }

    fn open(&mut self, name: Name, flags: i32, is_rooted: bool) -> io::Result<()> {
        let has = |flag| flags & flag == flag;
        let Some(mut request) = Request::of(self.thread, name)?.filter(|_| !has(O_PATH)) else {
            return Ok(());
        };
        request.follows = !has(O_NOFOLLOW) && !has(O_CREAT | O_EXCL);
        request.is_rooted = is_rooted;
        let Some(mut file) = request.resolve(self.thread)? else {
            return Ok(());
        };
        if has(O_TMPFILE) {
            file.path.push(UNNAMED);
            self.entry(&file);
            return Ok(());
        }
        let creates = has(O_CREAT) && file.found.is_none();
        if (flags & O_ACCMODE != O_RDONLY || has(O_TRUNC) || creates) && !is_special(&file) {
            self.contents(&file, Access::Write)?;
        }
        let is_folder = has(libc::O_DIRECTORY) || file.file_type() == Some(FileType::Directory);
        if flags & O_ACCMODE != O_WRONLY && !is_folder {
            self.contents(&file, Access::Read)?;
        }
        Ok(())
    }

    /// Reports an access to the file itself, which is one to each of its names.
    fn contents(&mut self, file: &Landing, access: fn(Target) -> Access) -> io::Result<()> {
        let (path, links) = (file.path.clone(), file.links.clone());
        (self.report)(access(Target {
            path,
            links,
            is_special: is_special(file),
        }));
        for path in self.hard_links.other_names(file)? {
            (self.report)(access(stored(path, vec![file.path.clone()])));
        }
        Ok(())
    }

    /// Reports that one name is created or removed.
    fn entry(&self, entry: &Landing) {
        if !entry.is_virtual {
            let target = stored(entry.path.clone(), entry.links.clone());
            (self.report)(Access::Write(target));
        }
    }

    /// Renaming a folder moves all that is in it. Both sides are listed, since they may swap.
    fn rename(&self, from: &Landing, to: &Landing) -> io::Result<()> {
        for side in [from, to] {
            self.entry(side);
        }
        let is_folder = |it: &&Landing| it.file_type() == Some(FileType::Directory);
        for folder in [from, to].into_iter().filter(is_folder) {
            if folder.is_virtual {
                continue;
            }
            for entry in WalkDir::new(&folder.path).min_depth(1) {
                let entry = entry?;
                let below = entry.path().strip_prefix(&folder.path);
                let below = below.unwrap_or(Path::new(""));
                for side in [from, to] {
                    let links = side.links.iter().map(|link| link.join(below)).collect();
                    (self.report)(Access::Write(stored(side.path.join(below), links)));
                }
            }
        }
        Ok(())
    }
}

fn stored(path: PathBuf, links: Vec<PathBuf>) -> Target {
    Target {
        path,
        links,
        is_special: false,
    }
}

fn is_special(file: &Landing) -> bool {
    use FileType::{BlockDevice, CharacterDevice, Fifo, Socket};
    file.is_virtual
        || matches!(
            file.file_type(),
            Some(BlockDevice | CharacterDevice | Fifo | Socket)
        )
}
