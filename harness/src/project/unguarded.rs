//! Says which of a document's text can change without the gate noticing.

use std::path::Path;

use indexmap::IndexSet;

use super::Project;
use crate::claim::Accounting;
use crate::doc::{Document, Format, Include, docstring_warning};
use crate::error::Problem;

impl Project {
    /// What its reader said of `document`, and what is unguarded in it. `listed` names the
    /// project's documents. A document that asks for no accounting hears nothing of the second.
    pub(super) fn warnings_of(
        &self,
        document: &Document,
        listed: &IndexSet<String>,
    ) -> Vec<Problem> {
        let name = &document.name;
        let mut warnings = document.warnings.clone();
        let asked = self.config.accounting_of(name);
        if asked == Accounting::Off || self.config.is_command(name) {
            return warnings;
        }
        if !document.format.is_accounted() {
            warnings.push(plain_text(name, asked));
        } else if let Some(extractor) = self.config.extractor
            && asked == Accounting::Promises
            && self.config.rules.warns_of_unknown_language()
        {
            warnings.extend(extractor.language_warning(document));
        }
        let is_guarded = |include: &&Include| {
            let folder = Path::new(name).parent().unwrap_or(Path::new(""));
            let Ok(file) = self.dir.join(folder).join(&include.path).canonicalize() else {
                return false;
            };
            let namesakes = (listed.iter().map(Path::new))
                .filter(|other| other.file_name() == file.file_name());
            namesakes
                .filter_map(|other| self.dir.join(other).canonicalize().ok())
                .any(|other| other == file)
        };
        let unguarded = document.includes.iter().filter(|it| !is_guarded(it));
        warnings.extend(unguarded.map(|include| include.warning(name)));
        warnings
    }

    /// The one warning about docstrings, for those of `documents` that ask for accounting.
    pub(super) fn warning_of_docstrings(&self, documents: &[Document]) -> Option<Problem> {
        let is_accounted = |it: &&Document| self.config.accounting_of(&it.name) != Accounting::Off;
        docstring_warning(documents.iter().filter(is_accounted))
    }
}

fn plain_text(name: &str, asked: Accounting) -> Problem {
    let message = match asked {
        Accounting::Strict => "`strict` has no effect on plain text, so new text is unguarded",
        _ => "this is read as plain text, so new text in it is unguarded",
    };
    let help = match Format::of(name).is_accounted() {
        true => "give its entry in `docs` a `format`, or move to `version: 2`",
        false => "give its entry in `docs` a `format`, or `accounting: false` to only match claims",
    };
    Problem::new(message).in_file(name).help(help)
}
