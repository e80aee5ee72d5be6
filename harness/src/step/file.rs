//! The `file` step.

use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use bytesize::ByteSize;
use schemars::JsonSchema;
use serde::Deserialize;
use walkdir::WalkDir;

use super::capture::Capture;
use super::matcher::{Expectations, Matcher, Patterns};
use super::values::{self, Mode, Needles, Word, scalar};
use super::{Kind, Mentions, Performed, StepContext, absence};
use crate::error::Result;
use crate::receipt::Check;
use crate::yaml::{Cursor, Scalar};

/// Checks a file or a folder. With no other key, it has to exist.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub struct File {
    /// The path to check.
    file: Word,
    /// The file's whole text, with or without its last line end.
    is: Option<Scalar>,
    #[serde(default)]
    has: Needles,
    #[serde(default)]
    lacks: Needles,
    #[serde(default)]
    matches: Patterns,
    /// Whether nothing may be at the path, which may then be a pattern such as `**/*.tmp`.
    #[serde(default)]
    absent: bool,
    mode: Option<Mode>,
    max_bytes: Option<Limit>,
    /// The target of a symbolic link.
    link: Option<String>,
}

scalar!(
    /// The largest size of the file, or of all the files in the folder, such as `2MiB`.
    Limit(String),
    |text| match values::size(&text) {
        Err(why) if !text.contains('$') => Err(why),
        _ => Ok(text),
    }
);

impl Kind for File {
    fn validate(&mut self, at: &Cursor) -> Result<()> {
        if self.absent {
            for key in ["is", "has", "lacks", "matches", "mode", "max-bytes", "link"] {
                at.at_most_one(&["absent", key])?;
            }
        }
        Ok(())
    }

    fn describe(&self) -> String {
        format!("file {}", self.file.0)
    }

    fn mentions(&self) -> Mentions<'_> {
        let denied = self.lacks.iter().chain(self.absent.then_some(&self.file.0));
        Mentions {
            denies: denied.map(String::as_str).collect(),
            ..Mentions::default()
        }
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        context.settle()?;
        context.check(self.check(context));
        Ok(())
    }
}

impl File {
    /// Checks the path, having asked the sandbox for an event when it next changes.
    pub fn watch_and_check(&self, context: &mut StepContext) -> Result<Vec<Check>> {
        let (_, path) = context.locate(&self.file.0);
        context.sandbox().watch(&path)?;
        Ok(self.check(context))
    }

    fn check(&self, context: &StepContext) -> Vec<Check> {
        let (name, path) = context.locate(&self.file.0);
        let presence = match path.symlink_metadata() {
            Ok(_) => "present".to_owned(),
            Err(cause) => match cause.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory => "absent".to_owned(),
                _ => cause.to_string(),
            },
        };
        let wanted = if self.absent { "absent" } else { "present" };
        let presence = Check::equal(&name, wanted, &presence);
        if !presence.ok {
            return vec![presence];
        } else if self.absent {
            return vec![absence::objection(&self.file.0, context).unwrap_or(presence)];
        }
        match self.details(&name, &path, context) {
            Ok(checks) if checks.is_empty() => vec![presence],
            Ok(checks) => checks,
            Err(cause) => vec![Check::failed(name, "readable", cause.to_string())],
        }
    }

    fn details(&self, name: &str, path: &Path, context: &StepContext) -> io::Result<Vec<Check>> {
        let mut checks = Vec::new();
        let content = Matcher::new(Expectations {
            is: self.is.clone(),
            has: self.has.clone(),
            lacks: self.lacks.clone(),
            matches: self.matches.clone(),
        });
        if let Some(matcher) = content {
            // Opening a pipe would block.
            if !path.metadata()?.is_file() {
                return Err(io::Error::other("not a regular file"));
            }
            let mut content = Capture::default();
            matcher.watch(&mut content, context.scope());
            context.deadline().copy(path, &mut content)?;
            checks.extend(matcher.check(name, &content, context.scope()));
        }
        if let Some(Mode(mode)) = self.mode {
            let found = path.metadata()?.permissions().mode() & 0o7777;
            let [mode, found] = [mode, found].map(|bits| format!("{bits:03o}"));
            checks.push(Check::equal(format!("mode of {name}"), mode, found));
        }
        if let Some(Limit(limit)) = &self.max_bytes {
            let (limit, size) = (context.expand(limit), size(path)?);
            let ok = limit.parse().is_ok_and(|limit| ByteSize(size) <= limit);
            let (what, expected) = (format!("bytes in {name}"), format!("at most {limit}"));
            checks.push(Check::new(what, expected, size.to_string(), ok));
        }
        if let Some(target) = &self.link {
            let found = fs::read_link(path).map_or("no link".into(), |to| to.display().to_string());
            let what = format!("target of {name}");
            checks.push(Check::equal(what, context.expand_path(target), found));
        }
        Ok(checks)
    }
}

fn size(path: &Path) -> io::Result<u64> {
    let mut total = 0;
    for found in WalkDir::new(path.canonicalize()?) {
        let found = found?.metadata()?;
        total += if found.is_dir() { 0 } else { found.len() };
    }
    Ok(total)
}
