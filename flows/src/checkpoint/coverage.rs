//! Which names in a folder belong in a checkpoint.

use std::fs;
use std::sync::Arc;

use super::cache::{Basis, Name, Stamp, Stamper, Verdict};
use super::ignore::{Rules, Source};
use super::tracked::Tracked;
use crate::bytes::Bytes;
use crate::settings::Settings;
use crate::tree::GitDirs;

#[derive(Clone, Default)]
pub struct Coverage {
    rules: Option<Arc<Rules>>,
    /// `None` outside a repository.
    tracked: Option<Arc<Tracked>>,
    /// The folder itself is ignored, and no rule below it can undo that.
    ignored: bool,
}

/// The settings that all repositories in the tree share during one scan.
pub struct Common {
    /// The content of the user's own ignore file.
    excludes: Vec<u8>,
    fold_case: bool,
    pub stamper: Stamper,
}

impl Common {
    pub fn new(root: &std::path::Path, settings: &Settings) -> Self {
        let excludes = settings
            .excludes_file()
            .and_then(|file| fs::read(root.join(file)).ok());
        Self {
            excludes: excludes.unwrap_or_default(),
            fold_case: matches!(settings.raw.flag("core.ignoreCase"), Ok(Some(true))),
            stamper: Stamper::new(),
        }
    }
}

impl Coverage {
    /// The coverage inside a subfolder that was given this verdict.
    pub fn below(&self, verdict: Verdict) -> Self {
        Self {
            ignored: verdict != Verdict::Covered,
            ..self.clone()
        }
    }

    /// Takes in the folder's `.gitignore`, and returns the rules that it adds. A nested repository
    /// goes by its own rules and index, as git does there.
    pub fn enter(
        &mut self,
        folder: &Bytes,
        gitignore: Option<Vec<u8>>,
        git: Option<&GitDirs>,
        common: &Common,
    ) -> Option<Source> {
        let top = folder.is_empty() || git.is_some();
        let mut files = Vec::from_iter(top.then(|| common.excludes.clone()));
        if let Some(git) = git {
            files.extend(fs::read(git.common.join("info/exclude")));
            self.tracked = Some(Arc::new(Tracked::new(folder, git, &common.stamper)));
            self.ignored = false;
        }
        files.extend(gitignore);
        let source = (!files.is_empty()).then(|| Source {
            folder: folder.clone(),
            top,
            fold_case: common.fold_case,
            patterns: Source::patterns(&files),
        })?;
        self.rules = Some(Rules::new(source.clone(), self.rules.as_ref()));
        Some(source)
    }

    pub fn judge(&self, folder: &Bytes, name: &[u8], is_folder: bool) -> Verdict {
        let path = folder.join(name);
        let matches = |rules: &Arc<Rules>| rules.ignores(&path, is_folder);
        if !self.ignored && !self.rules.as_ref().is_some_and(matches) {
            Verdict::Covered
        } else if self
            .tracked
            .as_ref()
            .is_some_and(|tracked| tracked.holds(&path))
        {
            Verdict::Tracked
        } else {
            Verdict::Ignored
        }
    }

    /// Whether a verdict that was reached on `basis` still stands.
    pub fn upholds(&self, verdict: Verdict, basis: Basis) -> bool {
        basis.rules == self.rules_digest()
            && (verdict == Verdict::Covered || basis.index.vouches_for(self.index_stamp()))
    }

    pub fn basis_of(&self, names: &[Name]) -> Basis {
        let needs_index = names.iter().any(|name| name.verdict != Verdict::Covered);
        Basis {
            rules: self.rules_digest(),
            index: if needs_index {
                self.index_stamp()
            } else {
                Stamp::ABSENT
            },
        }
    }

    fn rules_digest(&self) -> u64 {
        self.rules.as_ref().map_or(0, |rules| rules.digest) ^ u64::from(self.ignored)
    }

    fn index_stamp(&self) -> Stamp {
        self.tracked
            .as_ref()
            .map_or(Stamp::ABSENT, |tracked| tracked.stamp)
    }
}
