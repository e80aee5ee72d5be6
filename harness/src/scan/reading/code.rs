//! Reads code blocks and plain text: their commands, and the help that is pasted in them.

use std::ops::Range;

use super::command::{subject_named, without_notation};
use super::{List, Reading, Row, Setting};
use crate::doc::Span;
use crate::scan::defaults;
use crate::scan::flag::Flag;
use crate::scan::help::{Help, is_command_word};
use crate::shell::{self, SyntaxError};

/// A block in any other language holds a program's source or data, and no command line.
const LANGUAGES: &str = "sh bash zsh fish ksh shell console terminal shell-session shellsession \
    sh-session bash-session shell-script shellscript text txt plain plaintext none default \
    nohighlight output help usage man cli cmd bat powershell pwsh";
/// No command in a document goes on for more lines.
const LONGEST_COMMAND: usize = 40;

/// Some lines of code, and how to find their ranges in the source.
#[derive(Clone, Copy)]
struct Code<'t, 'a> {
    text: &'t str,
    locate: &'t dyn Fn(Range<usize>) -> Span,
    section: Option<usize>,
    lead_in: &'a str,
}

impl<'a> Reading<'a> {
    pub(super) fn read_code_blocks(&mut self) {
        for block in &self.document.code {
            let language = block.language().to_ascii_lowercase();
            let is_shell = LANGUAGES.split_whitespace().any(|it| it == language);
            if is_shell || language.is_empty() || block.is_console() {
                let code = Code {
                    text: &block.body,
                    locate: &|range| block.body_span(range),
                    section: block.section,
                    lead_in: self.text_before(block.span.start, block.section),
                };
                self.read_code(code);
            }
        }
    }

    /// Plain text does not say what is code, so only lines that are indented or have a prompt count.
    pub(super) fn read_plain_text(&mut self) {
        let (source, mut lead_in) = (&self.document.source, "");
        let lines = Vec::from_iter(source.split_inclusive('\n'));
        let is_code = |line: &str| {
            line.starts_with([' ', '\t', '\r', '\n', '-', '$'])
                || line.to_ascii_lowercase().starts_with("usage:")
        };
        let mut at = 0;
        for run in lines.chunk_by(|one, next| is_code(one) == is_code(next)) {
            let text = &source[at..at + run.iter().map(|line| line.len()).sum::<usize>()];
            if is_code(run[0]) {
                self.read_code(Code {
                    text: &text.replace('\r', " "),
                    locate: &|range| at + range.start..at + range.end,
                    section: None,
                    lead_in,
                });
            }
            (lead_in, at) = (text, at + text.len());
        }
    }

    fn read_code(&mut self, code: Code<'_, 'a>) {
        let lines = Vec::from_iter(code.text.split_inclusive('\n'));
        let is_session = lines.iter().any(|line| prompt_length(line).is_some());
        let (mut nth, mut at, mut comments) = (0, 0, String::new());
        if !is_session {
            self.read_help(code, 0..code.text.len(), None);
        }
        while let Some(line) = lines.get(nth) {
            let (prompt, mut taken) = (prompt_length(line), 1);
            if line.trim_start().starts_with('#') {
                comments.push_str(line);
            } else if line.trim().is_empty() {
                comments.clear();
            } else if prompt.is_some() || !is_session {
                let (command, typed) = typed(&lines[nth..], prompt.unwrap_or(0));
                let rest = lines[nth + typed..].iter();
                let shown = rest.take_while(|it| is_session && prompt_length(it).is_none());
                let output = String::from_iter(shown.copied());
                let end = at + command.len();
                let printed = end..end + output.len();
                let trailing = command.split_once(" #").map_or("", |(_, it)| it);
                let setting = Setting::Code {
                    lead_in: code.lead_in,
                    comments: format!("{comments}{trailing}"),
                    output,
                };
                let locate = |range: Range<usize>| (code.locate)(at + range.start..at + range.end);
                let read = self.read_command(&command, &locate, code.section, &setting);
                if let Some(asked) = read.and_then(|it| it.first()).and_then(asks_for_help) {
                    self.read_help(code, printed, Some(asked));
                }
                taken = typed;
                if is_session {
                    comments.clear();
                }
            }
            at += lines[nth..nth + taken]
                .iter()
                .map(|it| it.len())
                .sum::<usize>();
            nth += taken;
        }
    }

    /// Reads a part of `code` as a help. `asked` is the command that printed it, if one is shown.
    fn read_help(
        &mut self,
        code: Code<'_, 'a>,
        part: Range<usize>,
        asked: Option<(usize, Vec<String>)>,
    ) {
        let text = &code.text[part.clone()];
        let locate =
            |span: &Range<usize>| (code.locate)(part.start + span.start..part.start + span.end);
        let name = self.subjects.iter().find(|name| text.contains(*name));
        let help = Help::read(text, name.map_or("", String::as_str));
        let usage = help.usages.first().map(|it| &text[it.clone()]);
        let mut words = usage
            .unwrap_or_default()
            .split_whitespace()
            .filter(|it| *it != "$");
        let program = words.next().map(|it| it.trim_end_matches(':'));
        let subject = program.and_then(|it| subject_named(it, self.subjects));
        let is_one_command = help.usages.len() == 1;
        let path = words.take_while(|it| is_one_command && is_command_word(it));
        let pasted = asked.or(subject.map(|it| (it, path.map(str::to_owned).collect())));

        let placed = |flag: &Flag| Flag {
            span: locate(&flag.span),
            ..flag.clone()
        };
        let mut rows = Vec::from_iter(help.rows.iter().map(|row| Row {
            flags: row.flags.iter().map(placed).collect(),
            default: defaults::stated(&row.description),
            description: row.description.clone(),
        }));
        let mut subcommands = Vec::new();
        if pasted.is_some() {
            let only_there = help
                .usage_flags
                .iter()
                .filter(|it| help.row(&it.name).is_none());
            rows.extend(only_there.map(|flag| Row {
                flags: vec![placed(flag)],
                description: String::new(),
                default: None,
            }));
            let listed = help.subcommands.iter().filter(|it| !it.is_alias);
            subcommands.extend(listed.map(|it| (it.name.clone(), locate(&it.span))));
        }
        if !rows.is_empty() || !subcommands.is_empty() {
            self.lists.push(List {
                rows,
                subcommands,
                section: code.section,
                lead_in: code.lead_in,
                other_owner: program.filter(|_| pasted.is_none()).map(str::to_owned),
                pasted,
                is_incidental: false,
            });
        }
    }
}

/// The subject and subcommands whose help a command prints.
fn asks_for_help(invocation: &super::Invocation) -> Option<(usize, Vec<String>)> {
    let words = invocation.arguments.iter().map(|it| it.text.clone());
    let (asking, path): (Vec<_>, Vec<_>) = words.partition(|it| is_call_for_help(it));
    let is_plain = !asking.is_empty() && path.iter().all(|it| is_command_word(it));
    is_plain.then_some((invocation.subject, path))
}

pub fn is_call_for_help(word: &str) -> bool {
    ["--help", "-help", "-h", "help", "-?"].contains(&word)
}

/// The length of a prompt such as `$ `, `% ` or `me@host:~$ `, with its indent.
fn prompt_length(line: &str) -> Option<usize> {
    let text = line.trim_start();
    let (first, _) = text.split_once([' ', '\t'])?;
    let has_host = first.ends_with('$') && first.contains(['@', '~']);
    let is_prompt = has_host || ["$", "%", "❯", "➜", "λ", "$>"].contains(&first);
    is_prompt.then_some(line.len() - text.len() + first.len())
}

/// The command that starts on the first of `lines`, with spaces in place of its prompts, and the
/// number of its lines.
fn typed(lines: &[&str], prompt: usize) -> (String, usize) {
    // A `>` that opens a line is a prompt, and no redirection.
    let blanked = |line: &str| match line.trim_start().starts_with("> ") {
        true => line.replacen('>', " ", 1),
        false => line.to_owned(),
    };
    let first = " ".repeat(prompt) + &blanked(&lines[0][prompt..]);
    let mut command = first.clone();
    for count in 1..=lines.len().min(LONGEST_COMMAND) {
        let is_open = matches!(
            shell::parse(&without_notation(&command)),
            Err(SyntaxError::Unfinished | SyntaxError::OpenHereDocument(_))
        );
        if !is_open && !command.ends_with("\\\n") {
            return (command, count);
        }
        command.extend(lines.get(count).map(|line| blanked(line)));
    }
    (first, 1)
}
