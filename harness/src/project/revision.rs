//! Writes what examples printed into their documents.

use std::fs;

use super::Project;
use crate::doc::{self, Command, Document, RevisedLine};
use crate::error::{Context, Problem, Result};
use crate::step::Correction;
use crate::text;

/// A document while the output of its examples is rewritten. Nothing is on disk until it is saved.
pub struct Revision<'a> {
    project: &'a Project,
    name: &'a str,
    pub before: String,
    pub after: String,
}

impl<'a> Revision<'a> {
    pub fn of(project: &'a Project, name: &'a str) -> Result<Self> {
        let refusal =
            |why| Problem::new(format!("its examples were not updated: {why}")).in_file(name);
        if project.config.is_command(name) {
            return Err(refusal("a command prints it"));
        }
        let bytes = text::read(&project.dir.join(name), name, doc::MAX_BYTES)?;
        let before = String::from_utf8(bytes).map_err(|_| refusal("it is not UTF-8"))?;
        let after = before.clone();
        Ok(Self {
            project,
            name,
            before,
            after,
        })
    }

    /// Rewrites one command's output. Go from the end of the document to its start, since the
    /// lines after it move.
    pub fn apply(&mut self, correction: &Correction) -> Result<()> {
        let Correction {
            place,
            command,
            printed,
        } = correction;
        let line = place.line + command.line;
        let refusal = |why| {
            let problem = Problem::new(format!("this output was not updated: {why}"));
            problem
                .at(self.name, line)
                .help("edit it by hand; `...` stands for any text")
        };
        let revised = doc::revise_output(&command.output, printed)
            .ok_or_else(|| refusal("it is too long"))?;
        let edited = with_output(&self.after, line, command, &revised);
        let edited = edited.filter(|edited| self.changes_only(correction, edited));
        self.after = edited.ok_or_else(|| refusal("the document would not read it as output"))?;
        Ok(())
    }

    /// Whether `edited` reads as the document does now, but for the corrected output. Output can
    /// look like a prompt, a fence or an escape.
    fn changes_only(&self, correction: &Correction, edited: &str) -> bool {
        let config = &self.project.config;
        let read = |text: &str| config.parse_document(self.name, text.as_bytes());
        let (Ok(old), Ok(new)) = (read(&self.after), read(edited)) else {
            return false;
        };
        let commands = |document: &Document| {
            let of = |code: &doc::CodeBlock| doc::console_under(&code.body, config.rules);
            let blocks = document.code.iter();
            Vec::from_iter(
                blocks.flat_map(|code| of(code).into_iter().map(|it| (code.body_line, it))),
            )
        };
        let (were, are) = (commands(&old), commands(&new));
        let corrected = (correction.place.line, correction.command.clone());
        let is_right = |(was, (_, is)): (&(usize, Command), &(usize, Command))| {
            was.1.script == is.script
                && match *was == corrected {
                    true => doc::output_matches(&is.output, &correction.printed),
                    false => was.1.output == is.output,
                }
        };
        (old.code.len(), old.blocks.len(), were.len())
            == (new.code.len(), new.blocks.len(), are.len())
            && were.contains(&corrected)
            && were.iter().zip(&are).all(is_right)
    }

    /// A link stays a link, and the file keeps its mode.
    pub fn save(&self) -> Result<()> {
        let failed = format!("cannot write {}", self.name);
        let path = self
            .project
            .dir
            .join(self.name)
            .canonicalize()
            .context(&failed)?;
        let mode = fs::metadata(&path).context(&failed)?.permissions();
        text::replace(&path, &self.after, Some(mode)).context(&failed)
    }
}

/// `source` with other output for the command on line `number`. New lines get the margin and the
/// line end of its prompt.
fn with_output(
    source: &str,
    number: usize,
    command: &Command,
    revised: &[RevisedLine],
) -> Option<String> {
    // A file that lacks its last line end is lent one.
    if !source.ends_with('\n') {
        let end = if source.contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        };
        let edited = with_output(&format!("{source}{end}"), number, command, revised)?;
        return edited.strip_suffix(end).map(str::to_owned);
    }
    let lines = Vec::from_iter(source.split_inclusive('\n'));
    let prompt = lines.get(number - 1)?;
    // Markup before the prompt, such as a man page's `.B`, is for that line alone.
    let margin = &prompt[..prompt.find(|it| !matches!(it, ' ' | '\t' | '>'))?];
    let end = if prompt.ends_with("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    let (before, rest) = lines.split_at_checked(number - 1 + command.script.split('\n').count())?;
    let (old, after) = rest.split_at_checked(command.output.len())?;
    let new = revised.iter().map(|line| match line {
        RevisedLine::Kept(index) => old[*index].to_owned(),
        RevisedLine::New(text) => format!("{}{end}", format!("{margin}{text}").trim_end()),
    });
    Some(before.concat() + &String::from_iter(new) + &after.concat())
}
