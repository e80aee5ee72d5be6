//! `docanary.yaml`, validated.

use std::path::{Path, PathBuf};

use globset::GlobMatcher;
use indexmap::IndexMap;

use crate::claim::{Accounting, ClaimsFile};
use crate::doc::{Document, Format};
use crate::error::Result;
use crate::extract::Extractor;
use crate::rules::Rules;
use crate::yaml::Source;

/// The file that marks a project's folder.
pub const CONFIG_FILE: &str = "docanary.yaml";

#[derive(Clone, Debug)]
pub struct Config {
    pub rules: Rules,
    pub files: Vec<FileDocs>,
    /// What `files` do not reach.
    pub(super) exclude: Vec<GlobMatcher>,
    pub commands: Vec<CommandDoc>,
    pub subjects: IndexMap<String, Subject>,
    /// Set if `verify` derives claims by scanning.
    pub scan: Option<super::ScanSettings>,
    /// For every canary.
    pub env: IndexMap<String, String>,
    /// For each language of code blocks, the shell command that runs a file of it.
    pub runners: IndexMap<String, String>,
    /// The caller's variables that canaries see.
    pub pass_env: Vec<String>,
    /// The folder of `claims/`, `canaries/` and `fixtures/`, relative to the project; empty for `.`.
    pub root: PathBuf,
    /// The extractor that accounting uses, unless it is off.
    pub extractor: Option<Extractor>,
}

/// An entry of `docs` that names files.
#[derive(Clone, Debug)]
pub struct FileDocs {
    /// A path or a glob, relative to the project.
    pub path: String,
    /// `None` if the entry does not say.
    pub accounting: Option<Accounting>,
    /// Overrides the format of the files' extension.
    pub format: Option<Format>,
    /// `path` as a glob, if it has wildcards.
    pub(super) glob: Option<GlobMatcher>,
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

impl FileDocs {
    pub fn covers(&self, doc: &str) -> bool {
        self.path == doc || self.glob.as_ref().is_some_and(|glob| glob.is_match(doc))
    }
}

impl Config {
    /// Reads the settings of the project in `dir`, and nothing else of it.
    pub fn read(dir: &Path) -> Result<Self> {
        Self::parse(&Source::read(&dir.join(CONFIG_FILE), CONFIG_FILE)?)
    }

    /// What the entries that cover a file say: a path before a glob, and else the later one.
    fn setting<T>(&self, doc: &str, of: impl Fn(&FileDocs) -> Option<T>) -> Option<T> {
        let entries = self.files.iter().filter(|entry| of(entry).is_some());
        let covering = entries.filter(|entry| entry.covers(doc));
        covering.max_by_key(|entry| entry.path == doc).and_then(&of)
    }

    /// The folders of claims, canaries and fixtures, relative to the project.
    pub fn own_folders(&self) -> [PathBuf; 3] {
        ["claims", "canaries", "fixtures"].map(|name| self.root.join(name))
    }

    /// Whether `exclude` matches a file, or a folder that it is in.
    pub fn excludes(&self, doc: &str) -> bool {
        let matches = |path| self.exclude.iter().any(|glob| glob.is_match(path));
        let mut paths = Path::new(doc).ancestors();
        paths.any(|path| path != Path::new("") && matches(path))
    }

    /// Whether an entry of `docs` covers this file, and `exclude` leaves it in.
    pub fn lists(&self, doc: &str) -> bool {
        self.files.iter().any(|entry| entry.covers(doc)) && !self.excludes(doc)
    }

    pub fn is_command(&self, doc: &str) -> bool {
        self.commands.iter().any(|command| command.name == doc)
    }

    /// How the document of this name is read.
    pub fn format_of(&self, doc: &str) -> Format {
        if self.is_command(doc) {
            return Format::Plain;
        }
        let declared = self.setting(doc, |entry| entry.format);
        Format::under(self.rules, declared, doc)
    }

    /// Reads the document of this name, and gives its code blocks their runners.
    pub fn parse_document(&self, name: &str, bytes: &[u8]) -> Result<Document> {
        let mut document = Document::new(name, bytes, self.format_of(name))?;
        for code in document.code.iter_mut().filter(|code| !code.is_console()) {
            let mut runners = self.runners.iter();
            let found =
                runners.find(|(language, _)| language.eq_ignore_ascii_case(code.language()));
            code.runner = found.map(|(_, runner)| runner.clone());
        }
        Ok(document)
    }

    /// Reads a claims file, whose text is normalised as its document's is.
    pub fn parse_claims(&self, source: &Source) -> Result<ClaimsFile> {
        ClaimsFile::parse(source, |doc| self.format_of(doc))
    }

    /// The extractor for listing and recording promises, which `extractor: off` does not stop.
    pub fn chosen_extractor(&self) -> Extractor {
        self.extractor.unwrap_or(Extractor::default_for(self.rules))
    }

    /// What is asked of the document of this name, if its format lets anything be asked.
    pub fn accounting_of(&self, doc: &str) -> Accounting {
        let declared = self.setting(doc, |entry| entry.accounting);
        declared.unwrap_or(Accounting::Promises)
    }
}
