//! Git's ignore rules, as they stand in one folder.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use bstr::ByteSlice;
use gix_glob::Pattern;
use gix_glob::pattern::Case;
use gix_glob::wildmatch::Mode;
use serde::{Deserialize, Serialize};

use crate::bytes::Bytes;

/// The rules that one folder adds.
#[derive(Clone, Hash, Serialize, Deserialize)]
pub struct Source {
    pub folder: Bytes,
    /// The folder is the top of a repository, where the rules from above end.
    pub top: bool,
    pub fold_case: bool,
    pub patterns: Bytes,
}

impl Source {
    /// Joins the contents of ignore files, weakest first, less their comments.
    pub fn patterns(files: &[Vec<u8>]) -> Bytes {
        let texts = files
            .iter()
            .map(|text| text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text));
        let lines = texts.flat_map(|text| text.lines());
        let rules = lines.filter(|line| !matches!(line, [] | [b'#', ..]));
        Bytes(bstr::join("\n", rules))
    }
}

pub struct Rules {
    source: Source,
    /// Parsed on demand: the stat cache usually has every answer.
    patterns: OnceLock<Vec<Pattern>>,
    above: Option<Arc<Rules>>,
    /// Equal for equal rules.
    pub digest: u64,
}

impl Rules {
    pub fn new(source: Source, above: Option<&Arc<Self>>) -> Arc<Self> {
        let above = above.filter(|_| !source.top).cloned();
        let mut digest = DefaultHasher::new();
        (&source, above.as_ref().map(|above| above.digest)).hash(&mut digest);
        Arc::new(Self {
            source,
            patterns: OnceLock::new(),
            above,
            digest: digest.finish(),
        })
    }

    /// Judges the path's last name only: the caller knows whether its folder is ignored.
    pub fn ignores(&self, path: &[u8], is_folder: bool) -> bool {
        let Source {
            folder,
            fold_case,
            patterns,
            ..
        } = &self.source;
        let patterns = self.patterns.get_or_init(|| {
            let lines = gix_ignore::parse(patterns, false);
            lines.map(|(pattern, ..)| pattern).collect()
        });
        let below = &path[folder.len() + usize::from(!folder.is_empty())..];
        let name = below.rfind_byte(b'/').map(|slash| slash + 1);
        let case = if *fold_case {
            Case::Fold
        } else {
            Case::Sensitive
        };
        let last_match = patterns.iter().rfind(|pattern| {
            let mode = Mode::NO_MATCH_SLASH_LITERAL;
            pattern.matches_repo_relative_path(below.into(), name, Some(is_folder), case, mode)
        });
        match (last_match, &self.above) {
            (Some(pattern), _) => !pattern.is_negative(),
            (None, Some(above)) => above.ignores(path, is_folder),
            (None, None) => false,
        }
    }
}

/// All the rules of a past checkpoint, by folder.
pub struct PastRules(HashMap<Vec<u8>, Arc<Rules>>);

impl PastRules {
    /// A folder must come before those below it.
    pub fn new(sources: &[Source]) -> Self {
        let mut past = Self(HashMap::new());
        for source in sources {
            let rules = Rules::new(source.clone(), past.governing(&source.folder));
            past.0.insert(source.folder.to_vec(), rules);
        }
        past
    }

    /// Whether the path, or a folder above it, was ignored.
    pub fn ignored(&self, path: &[u8], is_folder: bool) -> bool {
        let above = path.find_iter("/").map(|slash| (&path[..slash], true));
        above.chain([(path, is_folder)]).any(|(path, is_folder)| {
            self.governing(path)
                .is_some_and(|rules| rules.ignores(path, is_folder))
        })
    }

    fn governing(&self, path: &[u8]) -> Option<&Arc<Rules>> {
        let mut ends = path.rfind_iter("/").chain([0]);
        ends.find_map(|end| self.0.get(&path[..end]))
    }
}
