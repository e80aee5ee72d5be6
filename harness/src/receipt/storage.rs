//! Receipts on disk.

use std::fs;
use std::path::Path;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::{Receipt, SCHEMA};
use crate::error::{Context, Problem, Result};

impl Receipt {
    /// `ok` and `complete` are believed only where the rest of the receipt bears them out.
    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            schema: u32,
        }

        let shown = path.display();
        let bytes = fs::read(path).context(format!("cannot read {shown}"))?;
        let (json, ..) = encoding_rs::UTF_8.decode(&bytes);
        let invalid = |cause: serde_json::Error| {
            Problem::new(format!("not a docanary receipt: {cause}")).at(&shown, cause.line())
        };
        let Versioned { schema } = serde_json::from_str(&json).map_err(invalid)?;
        if schema != SCHEMA {
            let message = format!("the receipt has schema {schema}; this docanary reads {SCHEMA}");
            return Err(Problem::new(message)
                .in_file(shown)
                .help("upgrade docanary"));
        }
        let mut receipt: Self = serde_json::from_str(&json).map_err(invalid)?;
        if receipt.claims.is_empty() {
            return Err(Problem::new("the receipt has no claims")
                .in_file(shown)
                .help("`docanary verify` writes a whole one"));
        }
        let (ok, complete) = (receipt.ok, receipt.complete);
        receipt.judge();
        receipt.ok &= ok;
        receipt.complete &= complete;
        Ok(receipt)
    }

    pub fn to_json(&self) -> String {
        json(self)
    }
}

/// JSON that can be printed into a CI log: a runner's `##[command]` is spelled with an escape.
pub fn json(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("the keys are all strings");
    let command = Regex::new(r"#(#[a-z]*\[)").expect("the pattern is valid");
    command.replace_all(&json, r"\u0023$1").into_owned() + "\n"
}

/// Replaces a file so that a reader finds the old text or the new, never a part.
pub fn write_atomically(path: &Path, text: &str) -> Result<()> {
    // Renaming over a link or a device such as /dev/stdout would destroy it.
    let written = match path.symlink_metadata() {
        Ok(found) if !found.is_file() => fs::write(path, text),
        found => crate::text::replace(path, text, found.ok().map(|it| it.permissions())),
    };
    written.context(format!("cannot write {}", path.display()))
}
