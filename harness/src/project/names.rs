//! Chooses ids for new claims, and names for new claims files.

use std::collections::HashMap;
use std::path::Path;

/// A path without its extension.
pub fn stem(path: &str) -> String {
    Path::new(path)
        .with_extension("")
        .to_string_lossy()
        .into_owned()
}

/// The document's name and the first telling words of the text, as in `readme-keeps-last-3-copies`.
pub fn id_for(doc: &str, text: &str) -> String {
    const FILLER: [&str; 10] = [
        "a", "an", "the", "it", "is", "are", "of", "to", "that", "and",
    ];
    let words = |text: &str| -> Vec<String> {
        let text = text.to_lowercase().replace('\'', "");
        let words = text.split(|c: char| !c.is_alphanumeric());
        let telling = words.filter(|word| !word.is_empty() && !FILLER.contains(word));
        telling
            .map(|word| word.chars().take(16).collect())
            .collect()
    };
    let name = Path::new(doc).file_stem().unwrap_or_default();
    let mut id = words(&name.to_string_lossy());
    id.truncate(2);
    // A man page's sentences often open with the page's own name.
    let text = words(text);
    let rest = text.strip_prefix(&id[..]).unwrap_or(&text);
    id.extend(rest.iter().take(5).cloned());
    if id.is_empty() {
        "claim".to_owned()
    } else {
        id.join("-")
    }
}

/// Hands out names that are not taken, numbering those that are.
pub struct Names(HashMap<String, usize>);

impl Names {
    pub fn new(taken: impl Iterator<Item = String>) -> Self {
        Self(taken.map(|name| (name, 1)).collect())
    }

    pub fn fresh(&mut self, wanted: String) -> String {
        let mut name = wanted.clone();
        while self.0.contains_key(&name) {
            let number = self.0.entry(wanted.clone()).or_default();
            *number += 1;
            name = format!("{wanted}-{number}");
        }
        self.0.insert(name.clone(), 1);
        name
    }
}
