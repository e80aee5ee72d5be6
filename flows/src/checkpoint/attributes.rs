//! Carrying a file's extended attributes, and with them its ACL, over to the file that replaces it.

use std::fs::File;
use std::io;

use bstr::ByteSlice;
use rustix::fs::{XattrFlags, fgetxattr, flistxattr, fremovexattr, fsetxattr};
use rustix::io::Errno;

/// Linux's limit on a value, and on the list of names.
const MOST_BYTES: usize = 64 << 10;
/// These vouch for the old content. The kernel too drops or renews them when a file is written.
const OF_THE_CONTENT: [&[u8]; 3] = [b"security.capability", b"security.ima", b"security.evm"];

/// Gives `new` the attributes of `old`, and removes any others, such as an ACL that it inherited
/// from its folder. A failure is an error, since a lost ACL can open a file to more people.
pub fn copy(old: &File, new: &File) -> io::Result<()> {
    let wanted = names(old)?;
    for name in names(new)?.iter().filter(|name| !wanted.contains(name)) {
        judge(name, fremovexattr(new, &name[..]))?;
    }
    for name in &wanted {
        let value = read(|buffer| fgetxattr(old, &name[..], buffer));
        let set = |value: Vec<u8>| fsetxattr(new, &name[..], &value, XattrFlags::empty());
        judge(name, value.and_then(set))?;
    }
    Ok(())
}

fn names(file: &File) -> io::Result<Vec<Vec<u8>>> {
    let list = match read(|buffer| flistxattr(file, buffer)) {
        Err(Errno::NOTSUP) => Vec::new(),
        list => list?,
    };
    let names = list.split(|byte| *byte == 0);
    let names = names.filter(|name| !name.is_empty() && !OF_THE_CONTENT.contains(name));
    Ok(names.map(Vec::from).collect())
}

/// The bytes that `fill` writes into a buffer.
fn read(fill: impl Fn(&mut [u8]) -> rustix::io::Result<usize>) -> rustix::io::Result<Vec<u8>> {
    let mut buffer = vec![0; MOST_BYTES];
    let length = fill(&mut buffer)?;
    buffer.truncate(length);
    Ok(buffer)
}

/// Turns a failure into an error, unless the attribute is a label that the system sets itself.
fn judge(name: &[u8], result: rustix::io::Result<()>) -> io::Result<()> {
    match result {
        Err(cause) if !name.starts_with(b"security.") && !name.starts_with(b"com.apple.") => {
            let message = format!("cannot keep its attribute {}: {cause}", name.as_bstr());
            Err(io::Error::new(cause.kind(), message))
        }
        _ => Ok(()),
    }
}
