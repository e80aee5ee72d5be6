//! The `write` step, whose way of describing files a fixture shares.

use std::io::{self, ErrorKind};
use std::path::{Component, Path};

use bytesize::ByteSize;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::values::{self, Age, Mode, scalar};
use super::{Kind, Mentions, Performed, StepContext};
use crate::error::{Problem, Result};
use crate::receipt::Check;
use crate::sandbox::{Body, Entry};
use crate::yaml::{Cursor, Scalar, TextOrKeys};

const LARGEST_FILE: ByteSize = ByteSize::gib(4);

/// Makes files, links and folders.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Write {
    write: Files,
    #[serde(skip)]
    entries: Vec<Entry>,
}

/// What to make at each path: a file's text, or keys such as `size`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Files(IndexMap<String, TextOrKeys<EntryKeys>>);

/// A file, link or folder to make.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct EntryKeys {
    text: Option<Scalar>,
    /// Text in which `$NAME` is expanded.
    template: Option<Scalar>,
    size: Option<Size>,
    /// The target of a symbolic link.
    link: Option<String>,
    folder: bool,
    mode: Option<Mode>,
    /// How long ago it was last modified, such as `31d`.
    age: Option<Age>,
}

scalar!(
    /// That many bytes that do not compress, such as `2MiB`.
    Size(u64),
    |text| match values::size(&text)? {
        size if size <= LARGEST_FILE => Ok(size.as_u64()),
        _ => Err(format!("a sized file is at most {LARGEST_FILE}")),
    }
);

impl Files {
    /// Validates the files, which are written at `at`.
    pub fn into_entries(self, at: &Cursor) -> Result<Vec<Entry>> {
        let read = |(path, written): (String, _)| entry(&at.get(&*path), &path, written);
        self.0.into_iter().map(read).collect()
    }
}

fn entry(at: &Cursor, path: &str, written: TextOrKeys<EntryKeys>) -> Result<Entry> {
    let keys = match written {
        TextOrKeys::Keys(keys) => keys,
        TextOrKeys::Text(text) => EntryKeys {
            text: Some(text),
            ..EntryKeys::default()
        },
        TextOrKeys::List => {
            let problem = at.problem("found a list, expected a file's text");
            return Err(problem.help("put its lines under a `|`"));
        }
    };
    at.at_most_one(&["text", "template", "size", "link", "folder"])?;
    at.at_most_one(&["link", "mode"])?;
    at.at_most_one(&["link", "age"])?;
    let body = if let Some(text) = keys.template {
        Body::Template(text.0)
    } else if let Some(Size(bytes)) = keys.size {
        Body::Noise(bytes)
    } else if let Some(target) = keys.link {
        Body::Link(target.into())
    } else if keys.folder {
        Body::Folder
    } else {
        Body::Bytes(keys.text.map(|text| text.0.into()).unwrap_or_default())
    };
    Ok(Entry {
        path: path.into(),
        body,
        mode: keys.mode.map(|mode| mode.0),
        age: keys.age.map(|age| age.0),
    })
}

impl Kind for Write {
    fn validate(&mut self, at: &Cursor) -> Result<()> {
        self.entries = std::mem::take(&mut self.write).into_entries(&at.get("write"))?;
        if self.entries.is_empty() {
            return Err(at.problem("`write` needs a file"));
        }
        Ok(())
    }

    fn describe(&self) -> String {
        format!("write {}", self.entries[0].path.display())
    }

    fn mentions(&self) -> Mentions<'_> {
        Mentions::default()
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        for entry in &self.entries {
            let (name, target) = context.locate(&entry.path.to_string_lossy());
            let body = match &entry.body {
                Body::Template(text) => Body::Bytes(context.expand(text).into()),
                Body::Link(to) => Body::Link(context.expand_path(&to.to_string_lossy()).into()),
                other => other.clone(),
            };
            let entry = Entry {
                path: name.clone().into(),
                body,
                ..*entry
            };
            match inside(context.sandbox().root(), &target).and_then(|()| entry.create(&target)) {
                Ok(()) => {}
                Err(cause) if cause.kind() == ErrorKind::StorageFull => {
                    return Err(Problem::new(format!("cannot write {name}: {cause}")).into());
                }
                Err(cause) => {
                    return Err(context.fail(Check::failed(name, "written", cause.to_string())));
                }
            }
        }
        Ok(())
    }
}

/// Refuses a target outside `root`. docanary does the writing itself, so no boundary would.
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
