//! The `write` step.

use std::io::{self, ErrorKind};
use std::path::{Component, Path};

use super::stage::{Performed, Stage};
use crate::canary::{Body, Entry};
use crate::check::Check;
use crate::error::Problem;
use crate::receipt::StepRecord;

impl Stage<'_> {
    pub fn write(&mut self, entries: &[Entry], record: &mut StepRecord) -> Performed {
        for entry in entries {
            let (name, target) = self.locate(&entry.path.to_string_lossy());
            let body = match &entry.body {
                Body::Template(text) => Body::Bytes(self.expand(text).into()),
                Body::Link(to) => Body::Link(self.expand(&to.to_string_lossy()).into()),
                other => other.clone(),
            };
            let path = name.clone().into();
            let entry = Entry {
                path,
                body,
                ..*entry
            };
            let root = self.processes.sandbox.root();
            match inside(root, &target).and_then(|()| entry.create(&target)) {
                Ok(()) => {}
                Err(cause) if cause.kind() == ErrorKind::StorageFull => {
                    return Err(Problem::new(format!("cannot write {name}: {cause}")).into());
                }
                Err(cause) => {
                    record.checks.push(Check::failed(name, "written", cause));
                    break;
                }
            }
        }
        Ok(())
    }
}

/// docanary does the writing itself, so no boundary of the sandbox would stop it.
fn inside(root: &Path, target: &Path) -> io::Result<()> {
    let parent = target.file_name().and(target.parent());
    let resolved = parent
        .into_iter()
        .flat_map(Path::ancestors)
        .find_map(|above| {
            let missing = target.strip_prefix(above).ok()?;
            Some((above.canonicalize().ok()?, missing))
        });
    let is_name = |part| matches!(part, Component::Normal(_));
    match resolved {
        Some((above, rest)) if above.starts_with(root) && rest.components().all(is_name) => Ok(()),
        _ => Err(io::Error::other("it is not a path inside the sandbox")),
    }
}
