//! Receipts on disk.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::{Receipt, SCHEMA};
use crate::error::{Context, Problem, Result};

impl Receipt {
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
        serde_json::from_str(&json).map_err(invalid)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a receipt's keys are all strings") + "\n"
    }
}

/// Replaces a file so that a reader finds the old text or the new, never a part.
pub fn write_atomically(path: &Path, text: &str) -> Result<()> {
    // Renaming over a link or a device such as /dev/stdout would destroy it.
    let written = if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        fs::write(path, text)
    } else {
        crate::text::replace(path, text, None)
    };
    written.context(format!("cannot write {}", path.display()))
}
