//! Finds the code blocks that `example` and `block` claims point at.

use indexmap::IndexMap;

use super::Case;
use super::locate::Occurrence;
use super::words::fold;
use crate::doc::{self, CodeBlock, Document};

/// What an `example` claim has to say to mean this block.
pub fn first_command(code: &CodeBlock) -> Option<String> {
    let commands = code.is_console().then(|| doc::console(&code.body))?;
    commands.first().map(|command| command_key(&command.script))
}

/// The text of a block that has a runner. An `example` claim says how it starts.
pub fn runnable_text(code: &CodeBlock) -> Option<String> {
    code.runner.as_ref().map(|_| fold(&code.body))
}

/// A command's first line, its continuation lines joined to it.
pub fn command_key(script: &str) -> String {
    let joined = script.trim().replace("\\\n", " ");
    fold(joined.lines().next().unwrap_or_default())
}

/// The code blocks that have an opening, sorted by it.
pub fn code_by(
    opening: fn(&CodeBlock) -> Option<String>,
    document: &Document,
) -> Vec<(String, usize)> {
    let blocks = document.code.iter().enumerate();
    let mut index = Vec::from_iter(blocks.filter_map(|(at, code)| Some((opening(code)?, at))));
    index.sort();
    index
}

/// The code blocks of `index` whose opening starts with `words` and `fits`.
pub fn opening_with(
    words: &str,
    index: &[(String, usize)],
    document: &Document,
    fits: impl Fn(&str) -> bool,
) -> Vec<Occurrence> {
    let from = index.partition_point(|(opening, _)| opening.as_str() < words);
    let mut blocks: Vec<_> = (index[from..].iter())
        .take_while(|(opening, _)| opening.starts_with(words))
        .filter_map(|(opening, at)| fits(opening).then_some(*at))
        .collect();
    blocks.sort_unstable();
    let occurrence = |at: usize| {
        let code = &document.code[at];
        Occurrence {
            line: code.line,
            section: code.section,
            text: code.body.trim_end().to_owned(),
            caption: None,
            parts: Vec::new(),
            values: Vec::new(),
            spans: vec![code.span.clone()],
            cases: vec![Case {
                line: code.line,
                values: IndexMap::new(),
                code_block: Some(at),
                cells: Vec::new(),
            }],
            defect: None,
        }
    };
    blocks.into_iter().map(occurrence).collect()
}
