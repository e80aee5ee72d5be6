//! Records unclaimed text in claims files: promises as claims, and the rest as prose.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path};

use indexmap::IndexMap;

use super::Project;
use crate::claim::{self, Accounting, ClaimsFile, Rule, Unclaimed};
use crate::doc::{self, Document};
use crate::error::{Problem, Result};
use crate::extract;
use crate::yaml::Source;
use crate::yaml::edit::{Editor, Item, scalar};

/// What recording comes to. Nothing is on disk until it is saved.
#[derive(Default)]
pub struct Recording {
    pub files: Vec<Recorded>,
    /// Text that only a person can judge.
    pub left: Vec<Unclaimed>,
}

/// A claims file with its new entries.
pub struct Recorded {
    pub source: Source,
    pub claims: usize,
    pub prose: usize,
}

impl Recording {
    pub fn save(&self, dir: &Path) -> Result<()> {
        self.files.iter().try_for_each(|file| file.source.save(dir))
    }
}

impl Project {
    /// Records the unclaimed text of the documents `named`, or else of all that are accounted for.
    /// What stands beside a bound claim is left, unless a person has read it and says `beside`.
    pub fn record(&self, named: &[String], beside: bool) -> Result<Recording> {
        let names = match named {
            [] => self.document_names()?,
            _ => named.iter().cloned().collect(),
        };
        let by_document = self.claims_by_document();
        let mut ids = Names::new(self.all_claims().map(|claim| claim.id.clone()));
        let mut paths = Names::new(
            self.claims
                .iter()
                .map(|file| stem(&file.path).to_lowercase()),
        );
        let mut recording = Recording::default();
        for name in names.iter().filter(|name| !self.config.is_command(name)) {
            let accounting = self.config.accounting_of(name);
            let is_asked =
                accounting != Accounting::Off && self.config.format_of(name).is_accounted();
            if named.is_empty() && !is_asked {
                continue;
            }
            let Some(document) = self.document(name)? else {
                if named.is_empty() {
                    continue;
                }
                return Err(Problem::new("no such file").in_file(name));
            };
            let files = by_document.get(&**name).map_or(&[][..], |files| files);
            let accounting = accounting.max(Accounting::Promises);
            let binding = claim::bind(&document, files, accounting, &extract::promises(&document));
            let (left, open): (Vec<_>, Vec<_>) =
                (binding.unclaimed.into_iter()).partition(|text| match text.rule {
                    Rule::Beside(_) => !beside,
                    Rule::Reworded(_) => true,
                    Rule::Strict | Rule::Promise => false,
                });
            let (claims, prose) = entries(&document, &open, &left, &mut ids);
            recording.left.extend(left);
            if claims.is_empty() && prose.is_empty() {
                continue;
            }
            let source = match files.first() {
                Some(file) => self.read_yaml(&file.path)?,
                None => self.new_claims_file(name, &mut paths)?,
            };
            let mut editor = Editor::new(&source);
            editor.append(&[], "claims", &claims)?;
            editor.append(&[], "prose", &prose)?;
            let source = editor.finish()?;
            ClaimsFile::parse(&source, |_| document.format)?;
            recording.files.push(Recorded {
                source,
                claims: claims.len(),
                prose: prose.len(),
            });
        }
        Ok(recording)
    }

    /// A file at the document's own path under `claims/`, where it would not be hidden.
    fn new_claims_file(&self, doc: &str, taken: &mut Names) -> Result<Source> {
        let mut path = self.config.root.join("claims");
        for part in Path::new(doc).components() {
            if let Component::Normal(part) = part {
                path.push(part.to_string_lossy().trim_start_matches('.'));
            }
        }
        let wanted = stem(&path.to_string_lossy());
        // Some file systems do not tell `README` from `readme`.
        let folded = wanted.to_lowercase();
        let suffix = taken.fresh(folded.clone()).split_off(folded.len());
        Source::new(
            format!("{wanted}{suffix}.yaml"),
            format!("doc: {}\n", scalar(doc)),
        )
    }
}

fn stem(path: &str) -> String {
    Path::new(path)
        .with_extension("")
        .to_string_lossy()
        .into_owned()
}

/// The new claims and the new prose for the `open` text, each once.
fn entries(
    document: &Document,
    open: &[Unclaimed],
    left: &[Unclaimed],
    ids: &mut Names,
) -> (Vec<Item>, Vec<Item>) {
    // An entry covers every occurrence, so it would also answer for a copy that is left.
    let withheld: HashSet<&str> = left.iter().map(|text| &*text.text).collect();
    let mut texts = IndexMap::<&str, bool>::new();
    for text in open.iter().filter(|text| !withheld.contains(&*text.text)) {
        *texts.entry(&text.text).or_default() |= text.promise;
    }
    let of_kind = |promise| {
        texts
            .iter()
            .filter(move |(_, p)| **p == promise)
            .map(|(t, _)| *t)
    };
    let written = |text: &str| scalar(&doc::escape(text, document.format));
    let promises: Vec<_> = of_kind(true).collect();
    let counts = claim::count(&promises, document);
    let claim = |(text, occurs): (&str, usize)| {
        let id = ids.fresh(id_for(&document.name, text));
        let mut keys = vec![("id", scalar(&id)), ("text", written(text))];
        keys.extend((occurs > 1).then(|| ("occurs", occurs.to_string())));
        keys.push(("not-inspected", "no canary yet".to_owned()));
        Item::Map(keys)
    };
    let prose = of_kind(false).map(|text| Item::Scalar(written(text)));
    let claims = promises.into_iter().zip(counts).map(claim);
    (claims.collect(), prose.collect())
}

/// The document's name and the first telling words of the text, as in `readme-keeps-last-3-copies`.
fn id_for(doc: &str, text: &str) -> String {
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
    id.extend(words(text).into_iter().take(5));
    if id.is_empty() {
        "claim".to_owned()
    } else {
        id.join("-")
    }
}

/// Hands out names that are not taken, numbering those that are.
struct Names(HashMap<String, usize>);

impl Names {
    fn new(taken: impl Iterator<Item = String>) -> Self {
        Self(taken.map(|name| (name, 1)).collect())
    }

    fn fresh(&mut self, wanted: String) -> String {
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
