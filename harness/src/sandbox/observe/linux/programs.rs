//! Turns an `execve` into the names of the program that it starts.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rustix::fs::FileType;

use super::calls::Name;
use super::resolve::{Landing, Request};
use super::thread::Thread;
use crate::sandbox::observe::Access;
use crate::sandbox::spawn::BASH_OPTIONS;
use crate::sandbox::{LAUNCHERS, OWN_FOLDER};

/// How much of a file the kernel reads for its `#!` line.
const FIRST_LINE: u64 = 256;

/// `root` is the sandbox's.
pub fn decode(thread: &Thread, name: Name, root: &Path) -> io::Result<Option<Access>> {
    let Some(request) = Request::of(thread, name)? else {
        return Ok(None);
    };
    let Some(program) = request.resolve(thread)? else {
        return Ok(None);
    };
    let is_stand_in = is_own_script(&program.path, root);
    let mut interpreter = Vec::new();
    // The language of a script that the step itself runs is the canary's choice, like its shell.
    if let Some(path) = interpreter_of(&program).filter(|_| !is_stand_in)
        && !is_a_steps_shell(thread, root)?
        && let Some(found) = Request::new(libc::AT_FDCWD, path, true).resolve(thread)?
    {
        interpreter = file_names(&found);
    }
    let names = file_names(&program);
    Ok(Some(Access::Program { names, interpreter }))
}

/// Leaves out links under `/proc` and `/dev/fd`, whose names, such as `exe`, say nothing.
fn file_names(program: &Landing) -> Vec<PathBuf> {
    let is_named = |link: &&PathBuf| !link.starts_with("/proc") && !link.starts_with("/dev/fd");
    let paths = program.links.iter().filter(is_named).chain([&program.path]);
    let mut names = Vec::from_iter(paths.map(|it| it.file_name().unwrap_or_default().into()));
    names.dedup();
    names
}

/// The kernel starts the program on a `#!` line with no further system call.
fn interpreter_of(program: &Landing) -> Option<PathBuf> {
    if program.is_virtual || program.file_type() != Some(FileType::RegularFile) {
        return None;
    }
    let mut start = Vec::new();
    let file = File::open(&program.path).ok()?;
    file.take(FIRST_LINE).read_to_end(&mut start).ok()?;
    let line = start.strip_prefix(b"#!")?.split(|&it| it == b'\n').next()?;
    let mut words = line.split(|byte| b" \t".contains(byte));
    let path = words.find(|word| !word.is_empty())?;
    Some(OsStr::from_bytes(path).into())
}

/// Whether docanary wrote its command line: it is a step's bash, or one of docanary's scripts.
fn is_a_steps_shell(thread: &Thread, root: &Path) -> io::Result<bool> {
    let line = fs::read(thread.proc("cmdline"))?;
    let args = line.split(|&byte| byte == 0).skip(1).map(OsStr::from_bytes);
    let first = Path::new(args.clone().next().unwrap_or_default());
    Ok(args.take(BASH_OPTIONS.len()).eq(BASH_OPTIONS) || is_own_script(first, root))
}

fn is_own_script(path: &Path, root: &Path) -> bool {
    path.starts_with(root.join(OWN_FOLDER)) || is_launcher(path)
}

pub fn is_launcher(path: &Path) -> bool {
    path.parent().is_some_and(|it| it.ends_with(LAUNCHERS))
}
