//! Records unclaimed text in claims files: promises as claims, and the rest as prose.

use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};

use super::discover::is_written_for_people;
use super::edits::Edits;
use super::names::{Names, id_for};
use super::{Outputs, Project};
use crate::claim::{self, Accounting, ClaimsFile, Draft, Gone, Rule, Unclaimed};
use crate::doc::{self, Document};
use crate::error::{Problem, Result};
use crate::yaml::edit::{Item, scalar};
use crate::yaml::route;

/// How alike a sentence must be to the prose that it replaces, to stay prose whatever it reads as.
const STILL_PROSE: f64 = 0.85;

/// What recording comes to. Nothing is on disk until it is saved.
pub struct Recording<'a> {
    pub files: Vec<Recorded>,
    /// Text that only a person can judge.
    pub left: Vec<Unclaimed>,
    /// What the user should know of the documents that were read.
    pub warnings: Vec<Problem>,
    edits: Edits<'a>,
    ids: Names,
    project: &'a Project,
}

/// What a claims file gains.
pub struct Recorded {
    pub name: String,
    /// The id of each new claim on text.
    pub claims: Vec<String>,
    pub examples: usize,
    pub prose: usize,
    /// How many entries were removed, since a new one takes their place or they cover nothing.
    pub removed: usize,
}

impl Project {
    /// Records the unclaimed text of the documents `named`, or else of all that are accounted for.
    /// What bears on a bound claim is left, unless a person has read it and says `beside`.
    pub fn record(&self, named: &[String], beside: bool) -> Result<Recording<'_>> {
        let listed = self.document_names();
        let names = match named {
            [] => listed.clone()?,
            _ => named.iter().cloned().collect(),
        };
        let listed = listed.unwrap_or_default();
        let by_document = self.claims_by_document();
        // A sentence that moved here keeps its claim. Only the named documents have to be readable.
        let may_move = !self.claims.is_empty();
        let bound = may_move.then(|| self.bind(&Outputs::new()).ok()).flatten();
        let moves = bound.map(|bound| bound.moves).unwrap_or_default();
        let mut recording = Recording::new(self);
        for name in names.iter().filter(|name| !self.config.is_command(name)) {
            let accounting = self.config.accounting_of(name);
            let is_asked =
                accounting != Accounting::Off && self.config.format_of(name).is_accounted();
            if named.is_empty() && !is_asked {
                continue;
            }
            if !self.config.format_of(name).is_accounted() && !is_written_for_people(name) {
                let problem = Problem::new("this is not prose, so nothing was recorded from it");
                let help = "claims that you write can quote it, but new text in it is unguarded";
                recording.warnings.push(problem.in_file(name).help(help));
                continue;
            }
            let Some(document) = self.document(name)? else {
                if named.is_empty() {
                    continue;
                }
                return Err(Problem::new("no such file").in_file(name));
            };
            (recording.warnings).extend(self.warnings_of(&document, &listed));
            let own = by_document.get(&**name).map_or(&[][..], |files| files);
            let arriving = moves.iter().filter(|it| it.to == *name);
            let files = Vec::from_iter(own.iter().copied().chain(arriving.map(|it| &it.entries)));
            let binding = self.bind_to_record(&document, &files);
            let is_left = |text: &Unclaimed| {
                matches!(text.rule, Rule::Reworded(_)) || !beside && text.rule.bears_on().is_some()
            };
            let (left, open): (Vec<_>, Vec<_>) = binding.unclaimed.into_iter().partition(is_left);
            // An old record of a row would let its old value come back unseen.
            let mut outdated = binding.gone;
            outdated.retain(|entry| beside && entry.beside.is_some());
            recording.add(&document, own, &open, &left, &outdated)?;
            recording.left.extend(left);
        }
        Ok(recording)
    }
}

/// A `prose` entry: its text, the claim that it is beside, and its number as an item.
type ProseEntry<'a> = (&'a str, Option<&'a str>, Option<usize>);

/// The entries that some findings call for, each once.
#[derive(Default)]
struct Wanted<'a> {
    promises: IndexSet<&'a str>,
    /// The first command of each console block, and how many blocks open with it.
    examples: IndexMap<&'a str, usize>,
    /// Each with the entry whose place in the file it takes.
    prose: IndexMap<ProseEntry<'a>, Option<&'a Gone>>,
}

impl<'a> Wanted<'a> {
    fn add(&mut self, found: &'a Unclaimed) {
        let (text, old) = (found.text.as_str(), found.replaces.as_ref());
        match &found.draft {
            Draft::Example => *self.examples.entry(text).or_default() += 1,
            Draft::Promise => match old.filter(|old| is_still_prose(&old.text, text)) {
                Some(old) => self.add_prose((text, old.beside.as_deref(), None), Some(old)),
                None => drop(self.promises.insert(text)),
            },
            Draft::Prose(ties) => {
                self.add_prose((text, ties.first().map(String::as_str), None), old);
                for id in ties.iter().skip(1) {
                    self.add_prose((text, Some(id), None), None);
                }
            }
            Draft::Pinned {
                text,
                beside,
                item,
                promises,
            } => {
                let is_new = |it: &&String| old.is_none_or(|old| !old.text.contains(it.as_str()));
                let new = promises.iter().filter(is_new);
                self.promises.extend(new.map(String::as_str));
                self.add_prose((text, Some(beside), *item), old);
            }
        }
    }

    fn add_prose(&mut self, entry: ProseEntry<'a>, replaces: Option<&'a Gone>) {
        self.prose.entry(entry).or_insert(replaces);
    }
}

/// Whether `new` is the prose `old` with a slip mended, so that a person's verdict on it stands.
fn is_still_prose(old: &str, new: &str) -> bool {
    old != new
        && claim::likeness(old, new) >= STILL_PROSE
        && claim::negations(old) == claim::negations(new)
}

impl<'a> Recording<'a> {
    pub(super) fn new(project: &'a Project) -> Self {
        Self {
            files: Vec::new(),
            left: Vec::new(),
            warnings: Vec::new(),
            edits: Edits::new(project),
            ids: Names::new(project.all_claims().map(|claim| claim.id.clone())),
            project,
        }
    }

    pub fn adds_claims(&self) -> bool {
        (self.files.iter()).any(|file| !file.claims.is_empty() || file.examples > 0)
    }

    pub fn save(&self) -> Result<()> {
        self.edits.save()
    }

    /// Records the `open` text of a document whose claims are in `files`, and removes the entries
    /// that it replaces and those that are `outdated`.
    pub(super) fn add(
        &mut self,
        document: &Document,
        files: &[&ClaimsFile],
        open: &[Unclaimed],
        left: &[Unclaimed],
        outdated: &[Gone],
    ) -> Result<()> {
        // An entry that is tied to no place would also answer for a copy that is left.
        let withheld: HashSet<&str> = left.iter().map(|text| &*text.text).collect();
        let open = Vec::from_iter(open.iter().filter(|it| !withheld.contains(&*it.text)));
        let mut wanted = Wanted::default();
        open.iter().for_each(|found| wanted.add(found));
        let existing = files.iter().flat_map(|file| &file.prose);
        let tied = existing.filter(|entry| entry.beside.is_some());
        let tied: HashSet<_> = tied
            .map(|it| (it.quote.to_string(), it.beside.as_deref(), it.item))
            .collect();
        let promises = &wanted.promises;
        wanted.prose.retain(|&(text, beside, item), _| {
            let is_promise = item.is_none() && promises.contains(text);
            !is_promise && !tied.contains(&(text.to_owned(), beside, item))
        });

        let is_own = |entry: &&Gone| files.iter().any(|file| file.path == entry.file);
        let replaced = open.iter().flat_map(|found| &found.replaces);
        let mut removals = HashMap::<&str, BTreeSet<usize>>::new();
        for entry in replaced.chain(outdated).filter(is_own) {
            removals.entry(&entry.file).or_default().insert(entry.index);
        }
        let removed = removals.values().map(BTreeSet::len).sum();
        let (mut appended, mut in_place) = (Vec::new(), HashMap::<&str, Vec<_>>::new());
        for (&entry, old) in &wanted.prose {
            let written = prose_yaml(entry, document);
            match old.filter(is_own) {
                Some(old) => {
                    removals.entry(&old.file).or_default().remove(&old.index);
                    in_place
                        .entry(&old.file)
                        .or_default()
                        .push((old.index, written));
                }
                None => appended.push(Item::Scalar(written)),
            }
        }
        let (ids, claims) = self.claims_yaml(&wanted, document);
        if claims.is_empty() && wanted.prose.is_empty() && removed == 0 {
            return Ok(());
        }

        let name = self.edits.file_for(&document.name)?;
        self.edits.edit(&name, |editor| {
            editor.append(&[], "claims", &claims)?;
            editor.append(&[], "prose", &appended)
        })?;
        for (file, indices) in removals {
            self.edits.edit(file, |editor| {
                for (index, written) in in_place.get(file).into_iter().flatten() {
                    editor.replace(&route!["prose", *index], None, written)?;
                }
                indices
                    .iter()
                    .try_for_each(|&it| editor.remove(&route!["prose"], it))
            })?;
        }
        self.files.push(Recorded {
            name,
            claims: ids,
            examples: wanted.examples.len(),
            prose: wanted.prose.len(),
            removed,
        });
        Ok(())
    }

    /// The ids of the new claims on text, and all the new claims.
    fn claims_yaml(&mut self, wanted: &Wanted, document: &Document) -> (Vec<String>, Vec<Item>) {
        let promises = Vec::from_iter(wanted.promises.iter().copied());
        let counts = claim::count(&promises, document, self.project.config.rules);
        let texts = promises.iter().zip(counts).map(|(text, occurs)| {
            let written = doc::escape(text, document.format);
            ("text", written, *text, occurs, "no canary yet")
        });
        let examples = wanted.examples.iter().map(|(&command, &occurs)| {
            let reason = "not run until this line is removed";
            ("example", command.to_owned(), command, occurs, reason)
        });
        let (mut ids, mut items) = (Vec::new(), Vec::new());
        for (key, written, text, occurs, reason) in texts.chain(examples) {
            let id = self.ids.fresh(id_for(&document.name, text));
            let mut keys = vec![("id", scalar(&id)), (key, scalar(&written))];
            keys.extend((occurs > 1).then(|| ("occurs", occurs.to_string())));
            keys.push(("not-inspected", reason.to_owned()));
            items.push(Item::Map(keys));
            ids.push(id);
        }
        ids.truncate(promises.len());
        (ids, items)
    }
}

fn prose_yaml((text, beside, item): ProseEntry, document: &Document) -> String {
    let text = scalar(&doc::escape(text, document.format));
    match (beside.map(scalar), item) {
        (Some(id), Some(number)) => format!("{{text: {text}, beside: {id}, item: {number}}}"),
        (Some(id), None) => format!("{{text: {text}, beside: {id}}}"),
        (None, _) => text,
    }
}
