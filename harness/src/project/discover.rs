//! Finds the documents of a folder that has no settings yet, for `init` and `scan`.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use ignore::WalkBuilder;

use crate::doc::Format;

/// The folders in which GitHub looks for a README and a security policy, besides the top one.
const GITHUB_FOLDERS: [&str; 2] = [".github", "docs"];
/// Where a project with no README keeps its manual.
const MANUAL_FOLDERS: [&str; 4] = ["", "docs", "doc", "man"];
/// Folders of other people's code, and of what a build writes.
const FOREIGN_FOLDERS: &str =
    "node_modules vendor third_party third-party target site-packages venv";
/// Files that speak of the project, and not of what its programs do.
const PAPERWORK: &str = "license licence copying notice authors contributors code_of_conduct \
    contributing changelog changes history news pull_request_template";
/// Extensions of text that is written for people, in a markup that is read as plain text.
const PLAIN_PROSE: &str = "txt text rst rest adoc asciidoc asc org pod rdoc textile wiki mediawiki";

/// The documents under a folder, as sorted paths from it.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Discovery {
    /// The README and the security policy, with their translations. With neither, the manual.
    pub chosen: Vec<String>,
    /// The other documents that were seen.
    pub others: Vec<String>,
}

/// Finds the documents under `dir`. What git ignores and what others wrote is passed over.
pub fn discover(dir: &Path) -> Discovery {
    let mut all = documents_under(dir);
    // A link, as from README.md to docs/README.md, must not have one text recorded twice.
    all.sort_by_key(|name| name.matches('/').count());
    let mut seen = HashSet::new();
    all.retain(|name| seen.insert(dir.join(name).canonicalize().ok()));
    all.sort();

    let is_usual = |name: &String| is_readme_or_policy(name);
    let manual = MANUAL_FOLDERS.into_iter().find_map(|folder| {
        let is_inside = |name: &&String| match name.split_once('/') {
            Some((top, _)) => top == folder,
            None => folder.is_empty(),
        };
        let inside = all.iter().filter(is_inside).filter(|it| !is_paperwork(it));
        Some(HashSet::<String>::from_iter(inside.cloned())).filter(|it| !it.is_empty())
    });
    let (chosen, others) = match manual {
        _ if all.iter().any(is_usual) => all.into_iter().partition(is_usual),
        Some(manual) => all.into_iter().partition(|name| manual.contains(name)),
        None => all.into_iter().partition(|name| !name.contains('/')),
    };
    Discovery { chosen, others }
}

/// Every document under `dir`, as a path from it.
pub fn documents_under(dir: &Path) -> Vec<String> {
    let walk = WalkBuilder::new(dir)
        .hidden(false)
        .ignore(false)
        .git_global(false)
        .filter_entry(|found| {
            let name = found.file_name().to_string_lossy();
            let is_hidden = name.starts_with('.') && name != ".github";
            found.depth() == 0 || !(is_hidden || is_foreign(&name))
        })
        .build();
    let name = |path: &Path| Some(path.strip_prefix(dir).ok()?.to_str()?.to_owned());
    let paths = walk.flatten().map(ignore::DirEntry::into_path);
    let documents = paths.filter(|path| is_document(path));
    documents.filter_map(|path| name(&path)).collect()
}

/// Whether a folder of this name holds what the project did not write.
pub fn is_foreign(folder: &str) -> bool {
    is_among(folder, FOREIGN_FOLDERS)
}

/// Whether a file is written for people to read, so that its sentences can be promises.
pub fn is_written_for_people(name: &str) -> bool {
    let path = Path::new(name);
    match path
        .extension()
        .map(|it| it.to_string_lossy().to_lowercase())
    {
        Some(extension) => is_among(&extension, PLAIN_PROSE) || is_man_section(&extension),
        None => !stem(name).ends_with("file"),
    }
}

fn is_document(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let is_read = Format::of(path).is_prose();
    let is_readme = stem(&name) == "readme" && is_written_for_people(&name);
    path.is_file()
        && match is_man_section(&extension) {
            // `libz.so.1` and `python3.9` have the extension too.
            true => is_read && opens_with_roff(path),
            false => is_read || is_readme,
        }
}

fn opens_with_roff(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    let text = crate::text::Decoded::new(&start).text;
    read.is_ok() && text.trim_start().starts_with(['.', '\''])
}

fn is_readme_or_policy(path: &str) -> bool {
    let names = ["readme", "security"];
    match path.rsplit_once('/') {
        None => names.iter().any(|name| stem(path).starts_with(name)),
        Some((folder, _)) => GITHUB_FOLDERS.contains(&folder) && names.contains(&&*stem(path)),
    }
}

/// Whether a file is a licence, a changelog or the like.
pub fn is_paperwork(path: &str) -> bool {
    let stem = stem(path);
    let first_word = stem.split('-').next().unwrap_or_default();
    is_among(first_word, PAPERWORK) || path.starts_with(".github/")
}

fn is_man_section(extension: &str) -> bool {
    matches!(extension.as_bytes(), [b'1'..=b'9'])
}

/// A file's name up to its first dot, in lower case.
fn stem(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.split('.').next().unwrap_or(name).to_lowercase()
}

fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|it| it == word)
}
