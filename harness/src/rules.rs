//! The rule sets that `version` in `docanary.yaml` chooses between.
//!
//! A stricter rule can turn a green project red, so it applies only once the project asks for it.
//! This is the only place that knows which version has which rule: the rest of the code asks a
//! method that is named for the behaviour.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// How a project is read and judged. A later version is stricter, and compares as greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u64", into = "u64")]
pub enum Rules {
    /// `version: 1`, or no version at all.
    #[default]
    V1 = 1,
    V2 = 2,
}

impl Rules {
    /// What `init` writes, and what applies where there is no project.
    pub const NEWEST: Self = Self::V2;

    /// The number that `docanary.yaml` gives for these rules.
    pub fn version(self) -> u64 {
        self as u64
    }

    /// Whether the null control replaces each subject by itself, and not all of them at once.
    pub fn nulls_one_subject_at_a_time(self) -> bool {
        self >= Self::V2
    }

    /// Whether a canary has to notice a nonsense word in each cell, and the loss of each flag
    /// that its sentence names.
    pub fn controls_cells_and_flags(self) -> bool {
        self >= Self::V2
    }

    /// Whether `--base` follows a claim by its id too, and misses one that was never bound.
    pub fn follows_claims_from_base(self) -> bool {
        self >= Self::V2
    }

    /// Whether an extension can name reStructuredText, AsciiDoc or a manual page, and Markdown has
    /// the marks of site generators. Otherwise such a file is plain text, and such marks are words.
    pub fn reads_more_markup(self) -> bool {
        self >= Self::V2
    }

    /// Whether a document's value under `has` is found only as a whole word.
    pub fn values_are_whole_words(self) -> bool {
        self >= Self::V2
    }

    /// Whether the null control passes over a `send`, `kill` or first `await` that only finds
    /// its process gone.
    pub fn passes_over_ended_stand_ins(self) -> bool {
        self >= Self::V2
    }

    /// Whether a step's matchers see the variables of its own `env`.
    pub fn matchers_see_step_env(self) -> bool {
        self >= Self::V2
    }

    /// Whether a check that something does not happen is refused where it would hold for another
    /// reason: a variable that is not set, a script that is missing, or colours within the text.
    pub fn doubts_negative_checks(self) -> bool {
        self >= Self::V2
    }

    /// Whether a sandbox whose fixture is a repository has git's identity in `~/.gitconfig` too.
    pub fn puts_identity_in_home(self) -> bool {
        self >= Self::V2
    }

    /// Whether `#` lines before a command of a console block are a comment, and not output.
    pub fn reads_console_comments(self) -> bool {
        self >= Self::V2
    }

    /// Whether `{event: NAME, data: DATA}` among a reply's `events` is a named event. Otherwise it
    /// is data like any other.
    pub fn names_events(self) -> bool {
        self >= Self::V2
    }

    /// Whether a table's row is one statement, a numbered list keeps its order, and what is
    /// recorded beside a claim is tied to that claim.
    pub fn ties_text_to_place(self) -> bool {
        self >= Self::V2
    }

    /// Whether a heading, label or remark that withdraws a bound claim has to be recorded.
    pub fn reads_context(self) -> bool {
        self >= Self::V2
    }

    /// Whether a claim has to hold all of a code span or none of it.
    pub fn matches_code_spans_whole(self) -> bool {
        self >= Self::V2
    }

    /// Whether console blocks are recorded as examples, and asked for in a strict document.
    pub fn records_console_blocks(self) -> bool {
        self >= Self::V2
    }

    /// Whether a heading that states a default counts as a promise.
    pub fn records_defaults_in_headings(self) -> bool {
        self >= Self::V2
    }

    /// Whether a project that pins no extractor gets the second.
    pub fn defaults_to_extractor_2(self) -> bool {
        self >= Self::V2
    }

    /// Whether a project warns of a document in a language that the extractor lacks.
    pub fn warns_of_unknown_language(self) -> bool {
        self >= Self::V2
    }

    /// Whether a glob follows linked folders, and finds what git tracks although it is ignored.
    pub fn globs_find_every_page(self) -> bool {
        self >= Self::V2
    }

    /// Whether old and new wording are one finding, where they would be one for each.
    pub fn reports_rewording_once(self) -> bool {
        self >= Self::V2
    }
}

impl TryFrom<u64> for Rules {
    type Error = String;

    fn try_from(version: u64) -> Result<Self, String> {
        match version {
            1 => Ok(Self::V1),
            2 => Ok(Self::V2),
            _ => Err(format!(
                "this file is in format version {version}, and this docanary reads versions 1 and 2"
            )),
        }
    }
}

impl From<Rules> for u64 {
    fn from(rules: Rules) -> Self {
        rules.version()
    }
}

impl JsonSchema for Rules {
    fn schema_name() -> Cow<'static, str> {
        "Rules".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "The rules by which the project is judged. Version 2 is stricter, and the default is 1.",
            "enum": [1, 2],
        })
    }
}
