//! What one document says about command lines. Nothing is run to find that out.

pub mod code;
pub mod command;
mod context;
mod prose;
mod rows;

use std::collections::HashSet;
use std::ops::Range;

use super::flag::Flag;
use crate::doc::{Document, Format, Span};

pub struct Reading<'a> {
    pub document: &'a Document,
    pub subjects: &'a [String],
    pub invocations: Vec<Invocation<'a>>,
    pub lists: Vec<List<'a>>,
    pub remarks: Vec<Remark>,
    /// The other programs to which the document's commands give flags, and those flags.
    pub other_programs: HashSet<String>,
    pub other_flags: HashSet<String>,
}

/// A command line that starts a subject.
pub struct Invocation<'a> {
    /// An index in the subjects.
    pub subject: usize,
    pub arguments: Vec<Argument>,
    pub section: Option<usize>,
    pub setting: Setting<'a>,
}

/// The text around a command, which may say that it is not meant to work.
#[derive(Clone)]
pub enum Setting<'a> {
    Sentence(&'a str),
    Code {
        lead_in: &'a str,
        comments: String,
        output: String,
    },
}

impl Setting<'_> {
    /// What the document says that the command does.
    pub fn about(&self) -> &str {
        match self {
            Self::Code { comments, .. } if !comments.is_empty() => comments,
            Self::Sentence(text) | Self::Code { lead_in: text, .. } => text,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Argument {
    /// Without its quotes. A placeholder such as `<file>` is a run of `X`.
    pub text: String,
    pub span: Span,
    pub is_quoted: bool,
}

/// Options or subcommands that are described together, and so are likely to be one command's.
#[derive(Default)]
pub struct List<'a> {
    pub rows: Vec<Row>,
    /// Each as it is written, such as `remote add`.
    pub subcommands: Vec<(String, Span)>,
    pub section: Option<usize>,
    pub lead_in: &'a str,
    /// For pasted help, its subject and the words after the name that may be subcommands.
    pub pasted: Option<(usize, Vec<String>)>,
    /// The name of another program or version that the list itself gives, as a column's header may.
    pub other_owner: Option<String>,
    /// Whether its flags only happen to stand in a column that is about something else.
    pub is_incidental: bool,
}

/// One option under all its names, whose spans lie in the source.
pub struct Row {
    pub flags: Vec<Flag>,
    pub description: String,
    pub default: Option<String>,
}

/// A flag in a sentence, with no program before it.
pub struct Remark {
    pub flag: Flag,
    /// The flags that are named in one breath with it, as in "`-n` or `--number`".
    pub partners: Vec<String>,
    pub block: usize,
    /// In the block's text.
    pub sentence: Range<usize>,
    /// Whether it is set as code, or in bold.
    pub is_marked: bool,
    /// The subject whose name stands just before it.
    pub follows: Option<usize>,
    /// Any other word just before it that is marked or quoted, as a program's name would be.
    pub after_name: Option<String>,
    pub default: Option<String>,
}

impl<'a> Reading<'a> {
    pub fn of(document: &'a Document, subjects: &'a [String]) -> Self {
        let mut reading = Self {
            document,
            subjects,
            invocations: Vec::new(),
            lists: Vec::new(),
            remarks: Vec::new(),
            other_programs: HashSet::new(),
            other_flags: HashSet::new(),
        };
        let taken = match document.format {
            Format::Json | Format::Yaml => return reading,
            Format::Plain => {
                reading.read_plain_text();
                Vec::new()
            }
            _ => {
                reading.read_code_blocks();
                reading.read_rows()
            }
        };
        reading.read_prose(&taken);
        if reading.is_manual_of_another() {
            reading.lists.retain(|list| list.pasted.is_some());
            reading.remarks.retain(|remark| remark.follows.is_some());
        }
        reading
    }

    /// Every flag that the document may give to a subject.
    pub fn flags(&self) -> impl Iterator<Item = &str> {
        let rows = self.lists.iter().flat_map(|list| &list.rows);
        let remarked = self.remarks.iter().map(|remark| &remark.flag);
        let bare = rows.flat_map(|row| &row.flags).chain(remarked);
        let typed = self.invocations.iter().flat_map(|it| &it.arguments);
        let typed = typed.filter_map(|it| it.text.split('=').next());
        bare.map(|flag| &*flag.name).chain(typed)
    }
}
