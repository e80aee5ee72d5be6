//! Reads a project's documents and binds its claims to them.

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexSet;

use super::history::History;
use super::{CONFIG_FILE, FileDocs, Move, Project, files};
use crate::claim::{self, Accounting, Binding, ClaimsFile, Policy};
use crate::digest::sha256;
use crate::doc::{self, Document};
use crate::error::{Problem, Result};
use crate::{extract, text};

/// What each command document printed, by its name.
pub type Outputs = BTreeMap<String, Vec<u8>>;

/// A project's documents as they are now, with its claims bound to them.
#[derive(Debug, Default)]
pub struct Bound {
    pub documents: Vec<Document>,
    pub binding: Binding,
    /// The SHA-256 of `docanary.yaml` and of each document, claims file, canary and fixture.
    pub digests: BTreeMap<String, String>,
    /// Command documents without an output. Their claims are not in `binding`.
    pub skipped: Vec<String>,
    /// The entries whose text now stands in another document.
    pub moves: Vec<Move>,
}

impl Project {
    /// Every document: as `docs` lists them, then any other that a claims file names.
    pub fn document_names(&self) -> Result<IndexSet<String>> {
        let mut listed = Vec::new();
        for entry in &self.config.files {
            let mut names = files::documents(&self.dir, &self.config, entry)?;
            if let Some(name) = names.iter().find(|name| self.config.is_command(name)) {
                let problem = Problem::new(format!("`{name}` names both a file and a command"));
                let problem = problem.at(CONFIG_FILE, entry.line.unwrap_or(1));
                return Err(problem.help("give the command another `name`"));
            }
            if names.is_empty() {
                let claimed = self.all_claims().filter(|claim| entry.covers(&claim.doc));
                names.extend(claimed.map(|claim| claim.doc.clone()));
            }
            if let (true, Some(line)) = (names.is_empty(), entry.line) {
                return Err(self.matches_nothing(entry).at(CONFIG_FILE, line));
            }
            names.retain(|name| !self.config.excludes(name));
            listed.extend(names.into_iter().map(|name| (entry.line, name)));
        }
        let commands = self.commands().iter();
        listed.extend(commands.map(|command| (Some(command.line), command.name.clone())));
        listed.sort_by_key(|(line, _)| *line);
        let claimed = self.claims.iter().map(|file| file.doc.clone());
        let listed = listed.into_iter().map(|(_, name)| name);
        Ok(listed.chain(claimed).collect())
    }

    fn matches_nothing(&self, entry: &FileDocs) -> Problem {
        let path = &entry.path;
        let help = match self.dir.join(path).is_dir() {
            true => format!("it is a folder: write `{path}/**/*.md`"),
            false => "correct the entry or remove it".to_owned(),
        };
        Problem::new(format!("`{path}` matches no file")).help(help)
    }

    /// The bytes of the file document of this name, unless it is gone.
    fn bytes_of(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.dir.join(name);
        let read = || text::read(&path, name, doc::MAX_BYTES);
        path.is_file().then(read).transpose()
    }

    /// The file document of this name, unless it is gone.
    pub fn document(&self, name: &str) -> Result<Option<Document>> {
        let parse = |bytes: Vec<u8>| self.config.parse_document(name, &bytes);
        self.bytes_of(name)?.map(parse).transpose()
    }

    pub fn claims_by_document(&self) -> HashMap<&str, Vec<&ClaimsFile>> {
        let mut by_document: HashMap<_, Vec<_>> = HashMap::new();
        for file in &self.claims {
            by_document.entry(&*file.doc).or_default().push(file);
        }
        by_document
    }

    pub fn bind(&self, outputs: &Outputs) -> Result<Bound> {
        let mut bound = Bound {
            digests: self.digests.clone(),
            ..Bound::default()
        };
        bound.digests.extend(self.library.digests.clone());
        let warnings = self.warnings.iter().chain(&self.library.warnings);
        bound.binding.warnings.extend(warnings.cloned());
        let by_document = self.claims_by_document();
        let names = self.document_names()?;
        for name in names.iter().cloned() {
            let files = by_document.get(&*name).map_or(&[][..], |files| files);
            let bytes = match (self.config.is_command(&name), outputs.get(&name)) {
                (true, None) => {
                    bound.skipped.push(name);
                    continue;
                }
                (true, output) => output.cloned(),
                (false, _) => self.bytes_of(&name)?,
            };
            let Some(bytes) = bytes else {
                bound.binding.extend(claim::bind_missing(files));
                continue;
            };
            let document = self.config.parse_document(&name, &bytes)?;
            bound.binding.extend(self.bind_one(&document, files));
            (bound.binding.warnings).extend(self.warnings_of(&document, &names));
            bound.digests.insert(name, sha256(&bytes));
            bound.documents.push(document);
        }
        (bound.binding.warnings).extend(self.warning_of_docstrings(&bound.documents));
        self.follow_moves(&mut bound);
        Ok(bound)
    }

    /// Binds a document as `extract --write` does: its promises are asked for whatever the settings.
    pub(super) fn bind_to_record(&self, document: &Document, files: &[&ClaimsFile]) -> Binding {
        let accounting = self.config.accounting_of(&document.name);
        let policy = Policy {
            accounting: accounting.max(Accounting::Promises),
            promises: &self.promises(document),
            is_recording: true,
            ..Policy::matching(self.config.rules)
        };
        self.bind_with(document, files, policy)
    }

    /// The text of a document that counts as a promise.
    fn promises(&self, document: &Document) -> Vec<extract::Unit> {
        let mut promises = self.config.chosen_extractor().promises(document);
        if self.config.rules.records_defaults_in_headings() {
            promises.extend(extract::headings_with_defaults(document));
        }
        promises
    }

    fn bind_with(&self, document: &Document, files: &[&ClaimsFile], policy: Policy) -> Binding {
        let history = History::new(self, &document.name);
        let is_file = !self.config.is_command(&document.name);
        let policy = Policy {
            extractor: self.config.chosen_extractor(),
            earlier: &|nth| is_file.then(|| history.version(nth)).flatten(),
            ..policy
        };
        claim::bind(document, files, &policy)
    }

    pub(super) fn bind_one(&self, document: &Document, files: &[&ClaimsFile]) -> Binding {
        let asked = self.config.accounting_of(&document.name);
        let accounting = match document.format.is_accounted() {
            true => asked,
            false => Accounting::Off,
        };
        let promises = match self.config.extractor {
            Some(_) if accounting != Accounting::Off => self.promises(document),
            _ => Vec::new(),
        };
        let policy = Policy {
            accounting,
            promises: &promises,
            ..Policy::matching(self.config.rules)
        };
        self.bind_with(document, files, policy)
    }
}
