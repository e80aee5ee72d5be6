//! `docanary.yaml`, validated.

use std::path::PathBuf;

use indexmap::IndexMap;

use crate::claim::Accounting;
use crate::doc::Format;

/// The file that marks a project's folder.
pub const CONFIG_FILE: &str = "docanary.yaml";

#[derive(Clone, Debug)]
pub struct Config {
    pub files: Vec<FileDocs>,
    pub commands: Vec<CommandDoc>,
    pub subjects: IndexMap<String, Subject>,
    /// For every canary.
    pub env: IndexMap<String, String>,
    /// The caller's variables that canaries see.
    pub pass_env: Vec<String>,
    /// The folder of `claims/`, `canaries/` and `fixtures/`, relative to the project; empty for `.`.
    pub root: PathBuf,
    /// The version of the extractor that accounting uses, unless it is off.
    pub extractor: Option<u32>,
}

/// An entry of `docs` that names files.
#[derive(Clone, Debug)]
pub struct FileDocs {
    /// A path or a glob, relative to the project.
    pub path: String,
    pub accounting: Accounting,
    /// Overrides the format of the files' extension.
    pub format: Option<Format>,
    /// `None` for a default entry, which need not match anything.
    pub line: Option<usize>,
}

/// A document that a command prints.
#[derive(Clone, Debug)]
pub struct CommandDoc {
    pub name: String,
    pub command: String,
    /// In `docanary.yaml`.
    pub line: usize,
}

/// A program under test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A binary of this Cargo package.
    Cargo { package: String },
    /// A file relative to the project or, with no path, the program of that name on `PATH`.
    Path {
        build: Option<String>,
        path: Option<PathBuf>,
    },
    /// A shell command to which the arguments are added.
    Command {
        build: Option<String>,
        command: String,
    },
}

impl Config {
    /// How the document of this name is read.
    pub fn format_of(&self, doc: &str) -> Format {
        Format::of(doc)
    }
}
